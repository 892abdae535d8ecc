"""From what is typed after a rule's name to the arguments of its calls, as its parameter types read it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias, cast

from gridwright import limits
from gridwright.errors import Notice, Place, PuzzleError, did_you_mean
from gridwright.grid.board import SIDES, SLANTS, Cells, Grid, Outside
from gridwright.grid.cells import DIRECTIONS, WAYS, Cell, Move, parse_cell, parse_point
from gridwright.grid.tilings import SQUARE
from gridwright.language.clue import Argument, Direction, Hidden, Named, Size
from gridwright.language.rule import Parameter, Rule, Type
from gridwright.puzzle.document import TRUTHS, Data, Document, Entry, place_of

Call: TypeAlias = dict[str, Argument]

SINGLES = ("Cell", "Vertex", "Point")
AREAS = ("Cells", "Line", "Edge", "Corner")
_CELL = re.compile(r"r\s?[0-9]{1,4}(?:\.5)?\s?c\s?[0-9]{1,4}(?:\.5)?|[^\s,;]+", re.IGNORECASE)
_NUMBER = r"([-+]?[0-9]{1,15})"
_EXAMPLES = {
    "Cell": "a cell such as r1c2",
    "Cells": "cells such as r1c1 r1c2",
    "Line": "the cells of a line, such as r1c1 r2c2 r2c3",
    "Edge": "two cells, such as r1c1 r1c2",
    "Corner": "four cells, such as r1c1 r1c2 r2c1 r2c2",
    "Outside": "a place such as 'left r3', 'top c5' or 'down-right r1c2'",
    "Vertex": "a corner such as r1.5c2.5",
    "Point": "a cell, a side or a corner, such as r1c2, r1c2.5 or r1.5c2.5",
    "int": "a whole number, or a hidden one such as '?' or '<20'",
    "str": "a word",
    "bool": "true or false",
    "Size": "a size such as 3x3",
    "Direction": "a direction such as up or down-left",
}


def _is_list(data: Data) -> bool:
    return isinstance(data, list | tuple) and not isinstance(data, Cell)


def _is_cell(data: Data) -> bool:
    return isinstance(data, str) and parse_cell(data.strip()) is not None


class Arguments:
    """The reader for one puzzle. `is_shared` tells the names of lists that rules declare."""

    def __init__(self, document: Document, is_shared: Callable[[str], bool]) -> None:
        self._board, self._marks, self._is_shared = document.grid, document.marks, is_shared
        self.notices: list[Notice] = []
        self.marks_used: set[str] = set()

    def calls(self, entry: Entry, rule: Rule) -> list[tuple[Call, Place]]:
        """Each call that the entry makes, and where it was typed."""
        self._rule, self._place = rule, entry.place
        for name in entry.grids:
            if name not in self._board.grids:
                advice = did_you_mean(name, self._board.grids) or "Name it under the key 'grids'."
                raise PuzzleError(f"There is no grid '{name[:40]}'.", entry.place, advice)
        self._grid = self._board.part(entry.grids)
        if not rule.parameters and entry.arguments not in (None, [], {}, "", True, "true"):
            raise self._error(entry.arguments, f"'{rule.name}' takes no arguments.", f"Write just '- {rule.name}'.")
        if entry.arguments is None and entry.all_given:
            return []
        return self._calls(entry.arguments if rule.parameters else None)

    def _error(self, data: Data, cause: str, suggestion: str | None = None) -> PuzzleError:
        return PuzzleError(cause, place_of(data, self._place), suggestion)

    def _calls(self, data: Data) -> list[tuple[Call, Place]]:
        if data is None:
            return self._bound({}, None)
        first = self._rule.parameters[0]
        if isinstance(data, Mapping):
            return self._from_mapping(_rejoined(data))
        if isinstance(data, str) or not isinstance(data, Sequence) or self._fills(first.type, data):
            return self._bound({first.name: data}, data)
        return [call for item in data for call in self._calls(item)]

    def _fills(self, kind: Type, data: Sequence[Data]) -> bool:
        """Whether a list is one argument, rather than several calls."""
        if kind.kind in AREAS:
            return bool(data) and all(map(_is_cell, data))
        if kind.kind in ("list", "tuple"):
            inner = kind.of[0]
            mappings = any(isinstance(item, Mapping) for item in data) and inner.kind != "tuple"
            deeper = any(_is_list(x) and inner.kind != "any" and not self._fills(inner, x) for x in data)  # type: ignore[arg-type]
            return not mappings and not deeper
        return False

    def _from_mapping(self, data: Mapping[str, Data]) -> list[tuple[Call, Place]]:
        parameters = self._rule.parameters
        names = {spelling(parameter.name): parameter.name for parameter in parameters}
        first, rest = parameters[0], parameters[1:]
        keyed = first.type.kind in ("int", "str", "any", "Outside") or first.type.kind == "list"
        if any(spelling(key) in names for key in data) or not (keyed or all(map(self._names_cells, data))):
            for key in data:
                if spelling(key) not in names:
                    known = [*names.values(), *self._marks]
                    advice = did_you_mean(str(key), known) or f"It takes {_signature(parameters)}."
                    raise self._error(key, f"'{self._rule.name}' has no argument '{key}'.", advice)
            return self._bound({names[spelling(key)]: value for key, value in data.items() if value is not None}, data)
        if first.type.kind == "list" and first.type.of[0].kind == "tuple":
            return self._bound({first.name: data}, data)
        found = []
        for key, value in data.items():
            if isinstance(value, Mapping) and any(spelling(name) in names for name in value):
                found += self._from_mapping({first.name: key, **value})
                continue
            spread = _is_list(value) and len(rest) > 1 and not self._fills(rest[0].type, value)  # type: ignore[arg-type]
            values: list[Data] = [] if value is None else list(value) if spread else [value]  # type: ignore[arg-type]
            if len(values) > len(rest):
                raise self._error(key, f"'{self._rule.name}' takes only {_signature(parameters)}.")
            found += self._bound({p.name: x for p, x in zip(parameters, (key, *values), strict=False)}, key)
        return found

    def _names_cells(self, key: str) -> bool:
        return bool(re.match(r"\s*r\s?\d", str(key), re.IGNORECASE)) or self._named(str(key)) is not None

    def _bound(self, given: Mapping[str, Data], at: Data) -> list[tuple[Call, Place]]:
        parameters, place = self._rule.parameters, place_of(at, self._place)
        for name, kind, default in parameters:
            if name not in given and not default:
                wanted = _EXAMPLES.get(kind.kind, str(kind))
                advice = f"Write {{{', '.join(f'{p.name}: ...' for p in parameters if not p.default)}}}."
                raise PuzzleError(f"'{self._rule.name}' needs '{name}': {wanted}.", place, advice)
        if parameters and parameters[0].type.kind in SINGLES and (first := parameters[0].name) in given:
            rest = {p.name: self._read(p.type, given[p.name]) for p in parameters[1:] if p.name in given}
            return [({first: cell, **rest}, place) for cell in self._cells(given[first], parameters[0].type.kind)]
        return [({p.name: self._read(p.type, given[p.name]) for p in parameters if p.name in given}, place)]

    def _read(self, kind: Type, data: Data) -> Argument:
        if kind.kind == "list":
            return self._list(kind.of[0], data)
        if kind.kind == "tuple":
            if isinstance(data, Mapping) and len(data) == 1:
                data = next(iter(data.items()))
            if not isinstance(data, list | tuple) or len(data) != len(kind.of):
                raise self._error(data, f"Expected {len(kind.of)} values in square brackets.")
            return tuple(self._read(inner, item) for inner, item in zip(kind.of, data, strict=True))
        if kind.kind in AREAS:
            return self._area(kind.kind, data)
        if kind.kind == "any":
            return self._guess(data)
        text = str(data).strip()
        found = None if isinstance(data, Mapping | list | tuple | None) else self._single(kind.kind, data, text)
        if found is None:
            shown = "a list" if isinstance(data, Mapping | list | tuple) else f"'{text[:40]}'"
            raise self._error(data, f"'{self._rule.name}' needs {_EXAMPLES[kind.kind]}, but is given {shown}.")
        return found

    def _single(self, kind: str, data: Data, text: str) -> Argument:
        if kind in SINGLES:
            return cells[0] if len(cells := self._cells(data, kind)) == 1 else None
        if kind == "Size":
            match = re.fullmatch(r"0*([1-9][0-9]?)\s*[x×*]\s*0*([1-9][0-9]?)", text.lower())
            return match and Size(int(match[1]), int(match[2]))
        if kind == "Direction":
            return self._direction(data, spelling(text).replace("_", "-"))
        if kind == "Outside":
            return self._outside(data, text.lower())
        return _number(text) if kind == "int" else TRUTHS.get(text.lower()) if kind == "bool" else text

    def _direction(self, data: Data, text: str) -> Direction | None:
        if text not in WAYS:
            return None
        name, tiling = DIRECTIONS[WAYS[text]], self._grid.tiling
        move = tiling.moves.get(name.upper().replace("-", "_"))
        if move is None:
            raise self._error(data, f"'{name}' has no meaning among {tiling.plural}.")
        return Direction(name, cast(Move, move))

    def _list(self, inner: Type, data: Data) -> Argument:
        items: Sequence[Data]
        if isinstance(data, Mapping):
            items = pairs = list(_rejoined(data).items())
            if inner.kind == "tuple" and (kind := inner.of[0].kind) in SINGLES:
                return tuple(self._read(inner, (str(c), x)) for key, x in pairs for c in self._cells(key, kind))
        elif inner.kind in SINGLES:
            return self._cells(data, inner.kind)
        elif isinstance(data, list | tuple):
            items = [data] if inner.kind in ("Line", "Edge", "Corner") and self._fills(inner, data) else data
        else:
            items = re.findall(r"[^\s,]+", str(data)) if inner.kind in ("int", "str", "Direction") else [data]
        return tuple(self._read(inner, item) for item in items)

    def _guess(self, data: Data) -> Argument:
        if isinstance(data, list | tuple):
            return tuple(map(self._guess, data))
        if isinstance(data, Mapping | None):
            raise self._error(data, f"'{self._rule.name}' cannot tell what this is.", "Give its parameter a type.")
        text = str(data).strip()
        if re.match(r"r\d+c\d", text, re.IGNORECASE):
            return cells[0] if len(cells := self._cells(data)) == 1 else cells
        if text.lower() in ("true", "false"):
            return TRUTHS[text.lower()]
        number = _number(text)
        return number if number is not None else self._outside(data, text.lower()) or self._named(text) or text

    def _named(self, text: str) -> Named | None:
        text = text.strip()
        for name in self._marks if text not in self._marks else (text,):
            if spelling(name) == spelling(text):
                self.marks_used.add(name)
                return Named(name, self._marks[name])
        return next((Named(name) for name in (text, text.lower().replace("-", "_")) if self._is_shared(name)), None)

    def _cells(self, data: Data, kind: str = "Cell") -> Cells:
        if isinstance(data, list | tuple):
            return tuple(cell for item in data for cell in self._cells(item, kind))
        if not isinstance(data, str):
            raise self._error(data, f"'{self._rule.name}' needs {_EXAMPLES['Cells']} here.")
        found: list[Cell] = []
        for word in _CELL.findall(data):
            if cell := parse_point("".join(word.split())):
                found.append(self._checked(self._grid.wrapped(cell) if cell.is_point else cell, kind, data))
            elif (named := self._named(word)) and named.name in self._marks:
                found += named.cells
            elif word not in ("-", "->", ">"):
                advice = did_you_mean(word, self._marks) or "Cells are written r4c7: the row, then the column."
                raise self._error(data, f"'{word[:40]}' is neither a cell nor the name of some marks.", advice)
        return tuple(found)

    def _checked(self, place: Cell, kind: str, data: Data) -> Cell:
        grid = self._grid
        if (
            kind != "Point"
            and (place.is_point or kind == "Vertex")
            and not (kind == "Vertex" and place in grid.corners)
        ):
            raise self._error(data, f"'{self._rule.name}' needs {_EXAMPLES[kind]} of this grid, but is given {place}.")
        if not grid.has(place):
            why = "is a hole in" if grid.spans(place) and not place.is_point else "is not on"
            (top, left), (bottom, right) = grid.origin, grid.frame[-1][-1]
            advice = f"Rows run from {top} to {bottom}, and columns from {left} to {right}."
            raise self._error(data, f"{place} {why} the {grid} grid.", advice)
        return place

    def _area(self, kind: str, data: Data) -> Argument:
        named = self._named(data) if isinstance(data, str) and not _is_cell(data) else None
        if named and named.name not in self._marks:
            return named
        if isinstance(data, str) and data.isalpha() and not named:
            advice = did_you_mean(data, [*self._marks, "shaded", "unshaded", "filled", "loop", "border"])
            raise self._error(data, f"'{data[:40]}' is neither a cell nor the name of some marks.", advice)
        cells, place = self._cells(data), place_of(data, self._place)
        count = {"Edge": 2, "Corner": 4 if self._grid.tiling is SQUARE else 3}.get(kind)
        if len(cells) != (count or len(cells)) or (kind == "Line" and not cells):
            wanted = "the three cells round a corner" if count == 3 else _EXAMPLES[kind]
            raise self._error(data, f"'{self._rule.name}' needs {wanted}, but is given {len(cells)}.")
        if kind == "Cells" and len(once := tuple(dict.fromkeys(cells))) < len(cells):
            self.notices.append(Notice(f"A cell is listed twice for '{self._rule.name}'; it counts once.", place))
            return once
        if doubt := _doubt(kind, cells, self._grid):
            self.notices.append(Notice(f"{doubt} Is this '{self._rule.name}' typed rightly?", place))
        return named or cells

    def _outside(self, data: Data, text: str) -> Outside | None:
        match = re.fullmatch(r"([a-z]+(?:[- ](?:left|right))?)[ :-]*(r\d{1,4}c\d{1,4}|([rc]?)[a-z]* ?(\d{1,4}))", text)
        side = match[1].replace(" ", "-") if match else ""
        if match and side in SLANTS and not match[4]:
            first = parse_cell(match[2])
            found = Outside(first, SLANTS[side]) if first else None
        elif match and side in ("top", "bottom") and self._grid.tiling is not SQUARE:
            cause = "Among hexagons no line runs straight up or down."
            raise self._error(data, cause, "Give a slant and its first cell, as in 'down-right r1c2'.")
        elif match and side in SIDES and match[4] and match[3] in ("", "r" if SIDES[side][1] else "c"):
            found = self._grid.outside(side, int(match[4]))
        else:
            return None
        if found and not self._grid.spans(found.first):
            raise self._error(data, f"'{text}' is not on the {self._grid} grid.")
        return found


def _doubt(kind: str, cells: Cells, grid: Grid) -> str | None:
    if kind == "Line":
        return next((f"{a} and {b} do not touch." for a, b in pairwise(cells) if not grid.touch(a, b)), None)
    if kind == "Edge" and cells[1] not in grid.neighbours(cells[0]):
        return f"{cells[0]} and {cells[1]} do not share an edge."
    if kind == "Corner" and not any(set(grid.cells_at[at]) == set(cells) for at in grid.corners_of(cells[0])):
        return "These cells do not share a corner."
    return None


def _number(text: str) -> int | Hidden | None:
    text = text.replace(" ", "").replace("≤", "<=").replace("≥", ">=").replace("−", "-")
    if re.fullmatch(_NUMBER, text):
        return int(text) if abs(int(text)) <= limits.NUMBER else None
    if text.lower() in ("?", "any"):
        return Hidden(text, 0, None)
    if match := re.fullmatch(rf"([<>]=?){_NUMBER}", text):
        bound = int(match[2]) + {"<": -1, ">": 1}.get(match[1], 0)
        return Hidden(text, bound, None) if text[0] == ">" else Hidden(text, 0, bound)
    match = re.fullmatch(rf"{_NUMBER}(?:-|\.\.){_NUMBER}", text)
    return match and Hidden(text, int(match[1]), int(match[2]))


def _rejoined(data: Mapping[str, Data]) -> dict[str, Data]:
    """A mapping in which commas between cells have split a value, as in {line: r1c1, r1c2, gap: 4}, made whole."""
    joined: dict[str, Data] = {}
    for key, value in data.items():
        last = next(reversed(joined), None)
        if value is None and last and _is_cell(key) and re.match(r"r\d+c\d", str(joined[last]), re.IGNORECASE):
            joined[last] = [joined[last], key]
        elif value is None and last and _is_cell(key) and _is_list(joined[last]) and not _is_cell(last):
            joined[last] = [*joined[last], key]  # type: ignore[misc]
        else:
            joined[key] = value
    return joined


def spelling(name: object) -> str:
    return re.sub(r"[-\s]", "_", str(name).strip().lower())


def _signature(parameters: Sequence[Parameter]) -> str:
    return " and ".join(f"'{parameter.name}'" for parameter in parameters)
