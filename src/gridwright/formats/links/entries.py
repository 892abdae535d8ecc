"""Clues gathered into the entries of a tidy puzzle file."""

from __future__ import annotations

from collections.abc import Iterable

from gridwright.formats.links.sketch import Ban, Call, names
from gridwright.grid.board import Cells, Outside
from gridwright.puzzle.document import Data, Entry

_PLACE_NAMES = {"sandwich": "view", "grouped-line": "line"}


def entries(calls: Iterable[Call]) -> tuple[Entry, ...]:
    """One entry for each rule, or two where only some of its clues have a number.

    >>> from gridwright.grid.cells import Cell
    >>> [entry[:2] for entry in entries([Call("sudoku"), Call("cage", (Cell(1, 1), Cell(1, 2)), 3)])]
    [('sudoku', None), ('cage', {'r1c1 r1c2': 3})]
    """
    calls = list({repr(call): call for call in calls}.values())
    summed = {call.place for call in calls if call.rule == "cage" and call.value is not None}
    gathered: dict[tuple[str, object], list[Data] | dict[str, Data] | None] = {}
    for i, call in enumerate(calls):
        place = str(call.place) if isinstance(call.place, Outside) else names(call.place or ())
        if call.named is not None:
            gathered[call.rule, i] = {**({_PLACE_NAMES[call.rule]: place} if place else {}), **call.named}
        elif not place:
            gathered[call.rule, i] = None
        elif call.value is not None:
            table = gathered.setdefault((call.rule, "values"), {})
            if isinstance(table, dict) and table.setdefault(place, call.value) != call.value:
                gathered[call.rule, i] = {place: call.value}
        elif call.rule != "cage" or (call.place not in summed and " " in place):
            places = gathered.setdefault((call.rule, "places"), [])
            if isinstance(places, list):
                places.append(place)
    return tuple(Entry(rule, arguments) for (rule, _), arguments in gathered.items())


def ban_calls(bans: Iterable[Ban], calls: list[Call]) -> list[Call]:
    """The negative rules, under their usual names where they exempt just the usual marks."""
    exempt = {(ban.relation, ban.number): frozenset(tuple(sorted(e)) for e in ban.exempt) for ban in bans}
    found = []
    for rule, keys, marks in (
        ("kropki-negative", [("difference", 1), ("ratio", 2)], ("white-dot", "black-dot")),
        ("xv-negative", [("sum", 5), ("sum", 10)], ("x-pair", "v-pair")),
        ("nonconsecutive", [("difference", 1)], ("white-dot",)),
    ):
        if all(exempt.get(key) == edges_of(calls, *marks) for key in keys):
            found.append(Call(rule))
            exempt = {key: edges for key, edges in exempt.items() if key not in keys}
    for (relation, number), edges in exempt.items():
        named: dict[str, Data] = {"total" if relation == "sum" else "n": number}
        found.append(
            Call(f"no-{relation}", named=named | ({"exempt": list(map(names, sorted(edges)))} if edges else {}))
        )
    return found


def edges_of(calls: Iterable[Call], *rules: str) -> frozenset[Cells]:
    places = (call.place for call in calls if call.rule in rules)
    return frozenset(tuple(sorted(place)) for place in places if place and not isinstance(place, Outside))
