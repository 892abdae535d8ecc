"""An ISS puzzle as a document: its items get their meanings, and each meaning its place in the file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gridwright.errors import Notice, Place
from gridwright.formats.iss.calls import Alternatives, Custom, IssCall, Meaning, NotUnderstood
from gridwright.formats.iss.constraints import allowed_digits, meaning
from gridwright.formats.iss.entries import entries, fits, is_on_grid, place_type
from gridwright.formats.iss.geometry import GRID, REGIONS, Geometry, Variable
from gridwright.formats.iss.items import Item, comments, every_kind, read_items
from gridwright.formats.iss.layout import IssBoard
from gridwright.grid.cells import Cell
from gridwright.language.source import Source
from gridwright.puzzle.document import Document, Entry, Unread

if TYPE_CHECKING:
    from gridwright.formats.iss.definitions import Definitions

# These mean something else under another range of digits.
_READ_THE_RANGE = {"EqualityCage", "DutchFlatmates", "Entropic", "GlobalEntropy", "Doppelganger", "ChaosConstruction"}
# ISS keeps only the last of two such clues in one place.
_ONE_TO_A_PLACE = {
    "sandwich",
    "little_killer",
    "x_sum",
    "skyscraper",
    "hidden_skyscraper",
    "numbered_room",
    "full_rank",
    "quadruple",
}


def read(text: str) -> Document:
    """The puzzle in the Interactive Sudoku Solver's text, or in a link to it.

    >>> document = read(".Shape~4x4.Cage~3~R1C1~R1C2.~R4C4_2")
    >>> [(entry.rule, entry.arguments) for entry in document.rules], document.givens
    ([('sudoku', None), ('cage', {'r1c1 r1c2': 3})], {r4c4: 2})
    """
    outermost = read_items(text)
    geometry = Geometry(outermost)
    items = list(geometry.flattened(outermost))
    allowed = _allowed(items, geometry)
    layout = IssBoard(items, geometry, _grid_digits(items, geometry, allowed))
    meanings: list[Meaning] = list(layout.houses())
    unread = []
    for item in items:
        try:
            meanings += meaning(item, layout)
        except NotUnderstood as why:
            unread.append(Unread(str(item), str(why)))
    sheet = _Sorter(layout, allowed)
    for member in meanings:
        sheet.add(member)
    rules = tuple(sheet.entries())
    define, unknowns = sheet.defined()
    beyond_digits = ("regions", *unknowns) if layout.chaos else unknowns
    return Document(
        grid=geometry.grid,
        rules=rules,
        notes=comments(text),
        digits=() if layout.digits == geometry.grid.usual_digits and not geometry.raw else layout.digits,
        regions=layout.regions(),
        givens=sheet.givens,
        define=Source(define) if define else None,
        # ISS counts two solutions as different if any variable differs.
        answer=("digits", *beyond_digits) if beyond_digits else (),
        unread=tuple(dict.fromkeys(unread)),
        origin="iss",
        notices=tuple(_doubled(meanings)),
        places=sheet.places,
    )


def _allowed(items: Sequence[Item], geometry: Geometry) -> dict[Variable, list[int]]:
    """The shortest list of pencil marks that each variable has. A single digit is a clue, and is left out."""
    marks = (mark for item in items if item.kind == "Given" for mark in allowed_digits(item, geometry))
    return {spot: digits for spot, digits in sorted(marks, key=lambda mark: -len(mark[1])) if len(digits) > 1}


def _grid_digits(items: Sequence[Item], geometry: Geometry, allowed: dict[Variable, list[int]]) -> tuple[int, ...]:
    """ISS has one range for all variables, so setters widen it and pencil the grid's own range into every cell."""
    if not _READ_THE_RANGE.isdisjoint(every_kind(items)):
        return geometry.digits
    used = sorted({digit for spot in geometry.members(GRID) for digit in allowed.get(spot, geometry.digits)})
    enough = len(used) >= max(geometry.grid.height, geometry.grid.width)
    return tuple(used) if enough else geometry.digits


def _doubled(meanings: Sequence[Meaning]) -> Iterator[Notice]:
    seen: dict[tuple[object, str], IssCall] = {}
    for call in meanings:
        if isinstance(call, IssCall) and isinstance(call.rule, str) and call.rule in _ONE_TO_A_PLACE:
            earlier = seen.setdefault((call.rule, str(next(iter(call.arguments.values())))), call)
            if earlier.arguments != call.arguments:
                name = call.rule.replace("_", "-")
                yield Notice(f"Two {name} clues stand in one place. Both are kept; ISS keeps the last.", call.place)


class _Sorter:
    """Sorts meanings into givens, entries under `rules`, and claims under `define`."""

    def __init__(self, layout: IssBoard, allowed: dict[Variable, list[int]]) -> None:
        self._layout, self._allowed = layout, allowed
        self.givens: dict[Cell, int] = {}
        self.places: dict[str | Cell, Place] = {}
        self._calls: dict[str, list[IssCall]] = defaultdict(list)
        self._claims: dict[object, list[Meaning]] = defaultdict(list)
        self._definitions: Definitions | None = None
        if layout.geometry.groups.keys() - {GRID, REGIONS}:
            self._define()

    def _define(self) -> Definitions:
        from gridwright.formats.iss.definitions import Definitions

        self._definitions = self._definitions or Definitions(self._layout.geometry, self._allowed)
        return self._definitions

    def defined(self) -> tuple[str, list[str]]:
        """The `define` block, and the names of its unknowns."""
        return (self._definitions.text(), self._definitions.unknowns) if self._definitions else ("", [])

    def add(self, member: Meaning) -> None:
        if isinstance(member, Alternatives):
            self._claims[len(self._claims)].append(member)
        elif member.rule == "pencil_marks":
            self._add_marks(member)
        elif isinstance(member.rule, Custom) and is_on_grid(member):
            self._add_custom(member.rule, member)
        else:
            self._add_call(member)

    def _add_call(self, call: IssCall) -> None:
        if fits(call):
            self._calls[str(call.rule)].append(call)
        else:
            self._claims[call.rule].append(call)

    def _add_custom(self, custom: Custom, call: IssCall) -> None:
        if kind := place_type(call.arguments["line"]):
            self._calls[self._define().custom_rule(custom, kind)].append(call)
        else:
            self._claims[custom].append(call)

    def _add_marks(self, call: IssCall) -> None:
        spot, marks = call.arguments["c"], call.arguments["allowed"]
        assert isinstance(spot, Variable) and isinstance(marks, list)
        digits = self._layout.digits if spot.group == GRID else self._define().domains[spot]
        parity = next((i for i in (0, 1) if marks == [digit for digit in digits if digit % 2 == i]), None)
        if spot.group != GRID:
            if not set(digits) <= set(marks):
                self._add_call(call)
        elif len(marks) == 1 and marks[0] in digits and self.givens.setdefault(spot.cell, marks[0]) == marks[0]:
            self.places[spot.cell] = call.place
        elif parity is not None:
            self._add_call(IssCall(("even", "odd")[parity], {"c": spot}, call.place))
        elif not set(digits) <= set(marks):
            self._add_call(call)

    def entries(self) -> Iterator[Entry]:
        for rule, calls in self._calls.items():
            yield from entries(rule, calls)
        for meanings in self._claims.values():
            yield Entry(self._define().claims(meanings).replace("_", "-"), place=meanings[0].place)
