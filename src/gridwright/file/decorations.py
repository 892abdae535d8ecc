"""The key `decorations` of a puzzle file: free marks that carry no logic."""

from __future__ import annotations

import re
from collections.abc import Mapping

from gridwright import limits
from gridwright.draw.colours import NAMED, find_colour
from gridwright.errors import Place, PuzzleError, did_you_mean
from gridwright.file import values
from gridwright.file.typography import excerpt, plain_name
from gridwright.file.yaml_text import inline
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, names, point
from gridwright.puzzle.document import AREAS, KINDS, STROKES, Data, Decoration, place_of

_OPTIONS = ("at", "text", "colour", "rim", "size", "dashed", "mark")
_NUMBER = r"[0-9]{1,3}(?:\.[0-9]{1,3})?"
_PLACE = re.compile(rf"r(-?{_NUMBER})c(-?{_NUMBER})", re.IGNORECASE)
_EXAMPLE = "Write '- circle: r1c1', '- line: r1c1 r2c2' or '- {text: Start, at: r1c1}'."


def read_decorations(data: Data, grid: Grid, place: Place) -> tuple[Decoration, ...]:
    items = values.items_of(data)
    if len(items) > limits.LINK_MARKS:
        raise PuzzleError(f"There are more decorations than the limit of {limits.LINK_MARKS:,}.", place)
    return tuple(read_decoration(item, grid, place_of(item, place)) for item in items)


def read_decoration(item: Data, grid: Grid, place: Place) -> Decoration:
    """
    >>> read_decoration({"star": "r1c1 r2.5c0", "color": "Gray"}, Grid(4, 4), Place())[:3]
    ('star', (r1c1, r2.5c0), 'grey')
    """
    if not isinstance(item, Mapping):
        raise PuzzleError("A decoration needs a kind and a place.", place, _EXAMPLE)
    fields = {plain_name(key).replace("color", "colour"): value for key, value in item.items()}
    for key, value in fields.items():
        if key not in (*KINDS, *_OPTIONS):
            advice = did_you_mean(key, (*KINDS, *_OPTIONS)) or f"The kinds are {', '.join(KINDS)}."
            raise PuzzleError(f"A decoration has no {excerpt(key)}.", place, advice)
        if not isinstance(value, str):
            advice = "Put it in quotes if it starts with '#' or a bracket."
            raise PuzzleError(f"The decoration's '{key}' should be plain text.", place_of(value, place), advice)
    words = {key: str(value) for key, value in fields.items()}
    kind, *others = [key for key in words if key in KINDS and key != "text"] or ["text"]
    where = words.get("at" if kind == "text" else kind, "")
    if others or kind not in words or not where or (kind != "text" and "at" in words):
        raise PuzzleError("A decoration needs one kind and its place.", place, _EXAMPLE)
    if kind in STROKES and "text" in words:
        raise PuzzleError(f"A decoration of the kind '{kind}' has no text.", place, "Give the text an item of its own.")
    if len(text := words.get("text", "")) > limits.DECORATION_TEXT:
        raise PuzzleError(f"A decoration's text is longer than {limits.DECORATION_TEXT} characters.", place)
    colour, rim = (_colour(words.get(key, ""), place) for key in ("colour", "rim"))
    size, dashed = _size(words.get("size", ""), place), values.read_truth(words.get("dashed", "no"), "dashed", place)
    return Decoration(kind, _places(where, kind, grid, place), colour, text, size, rim, dashed, words.get("mark", ""))


def fits(place: Cell, kind: str, grid: Grid) -> bool:
    """Whether a decoration of that kind can stand there. Only areas must keep to the board's cells."""
    if kind in AREAS:
        return grid.spans(place) and not place.is_point
    reach = limits.DECORATION_REACH
    return -reach <= place.row <= grid.height + reach and -reach <= place.col <= grid.width + reach


def fewest_places(kind: str) -> int:
    return {"line": 2, "arrow": 2, "pill": 2, "polygon": 3}.get(kind, 1)


def _places(text: str, kind: str, grid: Grid, place: Place) -> Cells:
    found = []
    for word in re.findall(r"[^\s,;]+", text):
        if not (match := _PLACE.fullmatch(word)):
            raise PuzzleError(f"{excerpt(word)} is not a place.", place, "Write a cell as r4c7, or a point as r4.5c7.")
        found.append(point(float(match[1]), float(match[2])))
        if not fits(found[-1], kind, grid):
            why = "is not a cell of" if kind in AREAS else "is too far from"
            raise PuzzleError(f"{found[-1]} {why} the {grid} grid.", place)
    if len(found) < fewest_places(kind):
        raise PuzzleError(f"A decoration of the kind '{kind}' needs at least {fewest_places(kind)} places.", place)
    return tuple(found)


def _colour(text: str, place: Place) -> str:
    name = text.strip().lower().replace("gray", "grey")
    if name and not find_colour(name):
        advice = did_you_mean(name, NAMED) or f'Write one such as "#ff8800", or choose from: {", ".join(NAMED)}.'
        raise PuzzleError(f"There is no colour {excerpt(text)}.", place, advice)
    return name


def _size(text: str, place: Place) -> float:
    if text and not (re.fullmatch(_NUMBER, text) and 0 < float(text) <= limits.DECORATION_REACH):
        cause = f"A decoration's size is a number of cells up to {limits.DECORATION_REACH}, not {excerpt(text)}."
        raise PuzzleError(cause, place, "Write 0.5 for half a cell.")
    return float(text or 0)


def decoration_line(decoration: Decoration) -> str:
    """
    >>> decoration_line(Decoration("text", (Cell(1, 1),), "red", "No: 1", 0.5))
    '  - {text: "No: 1", at: r1c1, colour: red, size: 0.5}'
    """
    kind, places, colour, text, size, rim, dashed, mark = decoration
    where = names(places)
    fields = {"text": text, "at": where} if kind == "text" else {kind: where, "text": text}
    fields |= {"colour": colour, "rim": rim}
    pairs = [f"{key}: {inline(value)}" for key, value in fields.items() if value or key == kind]
    pairs += [f"size: {size:g}"] * bool(size) + ["dashed: true"] * dashed + [f"mark: {inline(mark)}"] * bool(mark)
    return f"  - {pairs[0]}" if len(pairs) == 1 else f"  - {{{', '.join(pairs)}}}"
