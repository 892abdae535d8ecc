"""Clues gathered into the entries of a tidy puzzle file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from gridwright.formats.links.sketch import Ban, Call
from gridwright.grid.board import Cells, Outside
from gridwright.grid.cells import names
from gridwright.puzzle.document import Data, Entry
from gridwright.puzzle.writing import catalogue_entries


def entries(calls: Iterable[Call]) -> tuple[Entry, ...]:
    """One entry for each rule, or two where only some of its clues have a number.

    >>> from gridwright.grid.cells import Cell
    >>> [entry[:2] for entry in entries([Call("sudoku"), Call("cage", (Cell(1, 1), Cell(1, 2)), 3)])]
    [('sudoku', None), ('cage', {'r1c1 r1c2': 3})]
    """
    calls = list({repr(call): call for call in calls}.values())
    summed = {call.place for call in calls if call.rule == "cage" and call.value is not None}
    by_rule: dict[str, list[Call]] = {}
    for call in calls:
        idle = call.rule == "cage" and call.value is None and (call.place in summed or len(call.place or ()) < 2)
        if not idle:
            by_rule.setdefault(call.rule, []).append(call)
    return tuple(entry for rule, some in by_rule.items() for entry in catalogue_entries(rule, map(_arguments, some)))


def _arguments(call: Call) -> tuple[list[Data], Mapping[str, Data]]:
    place = str(call.place) if isinstance(call.place, Outside) else names(call.place or ())
    return [argument for argument in (place or None, call.value) if argument is not None], call.named or {}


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
