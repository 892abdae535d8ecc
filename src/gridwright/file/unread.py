"""The key `unread` of a puzzle file: what an import gave no meaning, with the marks that wait for a rule."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from gridwright.errors import Place, PuzzleError
from gridwright.file.values import items_of, read_truth
from gridwright.file.yaml_text import inline, quoted
from gridwright.grid.cells import WAYS, names, parse_cell
from gridwright.puzzle.document import Data, DrawnMark, Unread, place_of

_EXAMPLE = 'Write it as {kind: line, cells: r1c1 r1c2, colour: "#ff0000"}, or delete it.'


def read_unread(data: Data, place: Place) -> tuple[Unread, ...]:
    """Texts, or mappings with `text` and `why`."""
    found = []
    for item in items_of(data):
        parts = item if isinstance(item, Mapping) else {"text": item}
        text, why = parts.get("text"), parts.get("why", "it is listed under 'unread'")
        if not (isinstance(text, str) and isinstance(why, str)):
            raise PuzzleError("Each item of 'unread' needs a 'text' and a 'why'.", place_of(item, place))
        marks = tuple(_mark(mark, place_of(mark, place)) for mark in items_of(parts.get("marks")))
        found.append(Unread(str(text), str(why), marks, str(parts.get("name") or "")))
    return tuple(found)


def _mark(data: Data, place: Place) -> DrawnMark:
    refusal = PuzzleError("This unread mark cannot be understood.", place, _EXAMPLE)
    if not isinstance(data, Mapping) or not all(key in DrawnMark._fields for key in data):
        raise refusal
    if not all(isinstance(value, str) for value in data.values()):
        raise refusal
    fields: dict[str, Any] = {str(key): str(value) for key, value in data.items()}
    cells, size = tuple(map(parse_cell, fields.get("cells", "").split())), fields.get("size", "0")
    ways = {fields[key] for key in ("towards", "inward") if key in fields}
    if None in cells or not ways <= WAYS.keys() or not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", size):
        raise refusal
    if "kind" not in fields or (ways and not cells):
        raise refusal
    switches: dict[str, bool] = {
        key: read_truth(fields[key], key, place) for key in ("hollow", "forked", "part") if key in fields
    }
    fields |= {**switches, "cells": cells, "size": float(size)}
    return DrawnMark(**fields)


def unread_lines(item: Unread) -> list[str]:
    lines = [f"  - text: {quoted(item.text)}", f"    why: {quoted(item.why)}"]
    lines += [f"    name: {inline(item.name)}"] * bool(item.name) + ["    marks:"] * bool(item.marks)
    for mark in item.marks:
        fields = mark._asdict() | {"cells": names(mark.cells), "size": mark.size and f"{mark.size:.2f}"}
        lines.append(f"      - {inline({key: value for key, value in fields.items() if value})}")
    return lines
