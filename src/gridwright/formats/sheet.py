"""A pencil puzzle as it is printed, and the document that its signs make under a genre."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from gridwright.draw.colours import NAMED
from gridwright.errors import PuzzleError
from gridwright.file.decorations import fits
from gridwright.formats.genres import WAYS, Genre
from gridwright.grid.board import Cells, Grid, Outside
from gridwright.grid.cells import Cell, point
from gridwright.grid.labels import labelled
from gridwright.grid.parts import components
from gridwright.grid.tilings import SQUARE
from gridwright.language import catalogue
from gridwright.puzzle.document import SHAPES, Data, Decoration, Document, Entry, Fact, Unread
from gridwright.puzzle.writing import catalogue_entries

Value = int | str | tuple[int | str | None, ...] | None
"""A number, `?`, a word, nothing, or several of those: a list, or all the further arguments of a rule."""

_SHOWN = 6  # places named in one line about unread signs


class Sign(NamedTuple):
    """Something printed. `kind` is a key of some genre's meanings, or words for a sign that no genre has."""

    kind: str
    cells: Cells = ()
    value: Value = None
    outside: Outside | None = None

    @property
    def place(self) -> str:
        return str(self.outside) if self.outside else " ".join(map(str, self.cells))


def rooms_of(grid: Grid, signs: Iterable[Sign]) -> list[list[Cell]]:
    """The areas that the borders enclose, each starting with its first cell, in reading order."""
    borders = {sign.cells for sign in signs if sign.kind == "border"}
    return components(grid.cells, lambda c: [d for d in grid.neighbours(c) if (min(c, d), max(c, d)) not in borders])


def document_of(genre: Genre | None, grid: Grid, signs: Sequence[Sign], origin: str) -> Document:
    """The puzzle that the signs state. Those that the genre gives no meaning are unread, and kept as marks.

    >>> from gridwright.formats.genres import GENRES
    >>> document_of(GENRES["cave"], Grid(3, 3), [Sign("number", (Cell(1, 1),), 3)], "penpa").rules[1][:2]
    ('sight-count', {'r1c1': 3})
    """
    meanings = genre.meanings if genre else {"border": "regions"}
    whole = genre.rules if genre else ()
    meant: dict[str, list[Sign]] = {rule: [] for rule in whole}
    for sign in signs:
        meant.setdefault(meanings.get(sign.kind, ""), []).append(sign)
    grid = Grid(grid.height, grid.width, grid.holes | {sign.cells[0] for sign in meant.pop("holes", [])})
    if not grid.cells:
        raise PuzzleError("This puzzle has no cells left to fill.")
    stray = meant.pop("", [])
    for rule, some in meant.items():
        stray += [sign for sign in some if not all(map(grid.has, sign.cells)) and sign.kind != "border"]
        meant[rule] = [sign for sign in some if all(map(grid.has, sign.cells))]

    borders = meant.pop("regions", [])
    rooms = rooms_of(grid, borders) if "regions" in meanings.values() else []
    regions = labelled(rooms)
    inner = [sign for sign in borders if regions[sign.cells[0]] == regions[sign.cells[1]]]
    (meant.setdefault(meanings["inner-border"], []) if "inner-border" in meanings else stray).extend(inner)
    usual = {frozenset(box) for box in grid.standard_boxes(max(grid.height, grid.width))}
    if ("sudoku" in whole and set(map(frozenset, rooms)) == usual) or (whole in ((), ("sudoku",)) and len(rooms) == 1):
        regions = {}

    numbers = meant.pop("givens", [])  # a question mark among them says nothing
    givens = {sign.cells[0]: sign.value for sign in numbers if isinstance(sign.value, int)}
    layer = genre.written if genre else ""
    letters = [Fact(layer, sign.cells[0], str(sign.value)) for sign in numbers if layer and sign.kind == "letter"]
    rules = [entry for rule in whole for entry in catalogue_entries(rule, [(_arguments(meant.pop(rule)), {})])]
    rules += [entry for rule, some in meant.items() for entry in _entries(rule, some)]
    why = f"It has no meaning in {genre.name}." if genre else "The link names no genre."
    return Document(
        grid,
        tuple(rules),
        digits=_printed_digits(grid, givens.values()) if genre and genre.answer else (),
        regions=regions,
        marks=_marks(grid, stray),
        givens=givens,
        layer_givens=tuple(letters),
        decorations=tuple(filter(None, (_decoration(grid, sign) for sign in stray))),
        answer=genre.answer if genre else (),
        unread=tuple(Unread(text, why) for text in _described(stray)),
        origin=origin,
    )


def _printed_digits(grid: Grid, numbers: Collection[int]) -> tuple[int, ...]:
    """Where digits are only clues, there may be any."""
    usual = all(1 <= number <= max(grid.height, grid.width) for number in numbers)
    return () if usual else tuple(sorted(set(numbers)))


def _arguments(signs: Sequence[Sign]) -> list[Data]:
    """What signs give to a whole rule, if there are any: their cells, their edges, or a value."""
    if not signs or not signs[0].cells:
        return [sign.value for sign in signs[:1]]
    places = [sign.place for sign in signs]
    return [places if len(signs[0].cells) > 1 else " ".join(places)]


def _entries(rule: str, signs: Sequence[Sign]) -> list[Entry]:
    definition = catalogue.find(rule)
    names = [parameter.name for parameter in definition.parameters[1:]] if definition else []

    def call(sign: Sign) -> tuple[list[Data], dict[str, Data]]:
        values = sign.value if len(names) > 1 and isinstance(sign.value, tuple) else (sign.value,)
        return [sign.place], {name: value for name, value in zip(names, values, strict=False) if value is not None}

    return catalogue_entries(rule, map(call, signs)) if signs else []


def _written(value: Value) -> str:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return "" if value is None else str(value)


def _name(sign: Sign) -> str:
    kind = {"white": "white circle", "black": "black circle", "dark": "dark cell"}.get(sign.kind, sign.kind)
    return kind if sign.value is None else f"{kind} {_written(sign.value)}"


def _described(signs: Sequence[Sign]) -> Iterable[str]:
    """A line for each name of sign."""
    places: dict[str, list[str]] = {}
    for sign in signs:
        places.setdefault(_name(sign), []).append(sign.place)
    for name, some in places.items():
        shown = ", ".join(place for place in some[:_SHOWN] if place)
        more = f" and {len(some) - _SHOWN} more" if len(some) > _SHOWN else ""
        yield f"{name} at {shown}{more}" if shown else name


def _marks(grid: Grid, signs: Sequence[Sign]) -> dict[str, Cells]:
    """Signs of one cell share a mark; a longer one has its own, with a number."""
    marks: dict[str, list[Cell]] = {}
    longer = 0
    for sign in signs:
        if cells := [c for c in sign.cells if c in grid]:
            words = "".join(ch if ch.isascii() and ch.isalnum() else " " for ch in _name(sign)[:40].lower()).split()
            longer += len(sign.cells) > 1
            name = "_".join(["drawn", *words, *([str(longer)] if len(sign.cells) > 1 else [])])
            marks.setdefault(name, []).extend(cells)
    return {name: tuple(dict.fromkeys(cells)) for name, cells in marks.items()}


def _decoration(grid: Grid, sign: Sign) -> Decoration | None:
    """A plain likeness of a sign that got no meaning, if it has a place."""
    cells = (sign.outside.spot,) if sign.outside else sign.cells
    if not cells or not all(fits(cell, "text", grid) for cell in cells):
        return None
    text = _written(sign.value)
    words = sign.kind.replace("-", " ").split()
    colour = next((word for word in words if word in NAMED), "")
    middle = (point(*(round(sum(numbers) / len(cells), 2) for numbers in zip(*cells, strict=True))),)
    if sign.kind in ("dark", "colour", "cage") and all(map(grid.spans, cells)):
        return Decoration("cage" if sign.kind == "cage" else "fill", cells, "grey" * (sign.kind == "dark"), text)
    if sign.kind == "border" and len(cells) == 2:
        ends = sorted(set(SQUARE.corners(cells[0])) & set(SQUARE.corners(cells[1])))
        return Decoration("line", tuple(ends), size=0.07) if len(ends) == 2 else None
    if len(cells) > 1 and {"line", "thermo", "arrow"}.intersection(words):
        return Decoration("arrow" if "arrow" in words else "line", cells, colour)
    if sign.kind in WAYS:
        text += "↑↓←→"[WAYS.index(sign.kind)]
    if shape := "circle" if sign.kind in ("white", "black") else next((word for word in words if word in SHAPES), ""):
        return Decoration(shape, middle, colour, text)
    return Decoration("text", middle, text=text) if text else None
