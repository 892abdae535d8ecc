"""A puzzle in the making, and the document that it comes to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.language.rule import Rule
from gridwright.puzzle.document import Data, Document, Entry
from gridwright.questions.generate.kinds import Call, Home, Kind, Orbit, Piece
from gridwright.questions.generate.plan import Plan


@dataclass(frozen=True)
class Draft:
    """The layout and the pieces so far. The setter's own pieces are in the plan."""

    plan: Plan
    grid: Grid
    regions: Mapping[Cell, str]
    orbits: tuple[Orbit, ...] = ()

    @property
    def pieces(self) -> list[Piece]:
        return [*self.plan.kept, *[piece for orbit in self.orbits for piece in orbit]]

    @property
    def loose(self) -> list[Orbit]:
        """The orbits that can be switched on and off."""
        return [orbit for orbit in self.orbits if not orbit[0].kind.in_frame]

    def count(self, kind: Kind | None) -> int:
        return sum(piece.kind is kind for piece in self.pieces)

    def adding(self, *orbits: Orbit) -> Draft:
        return replace(self, orbits=(*self.orbits, *orbits))

    def without(self, orbits: Iterable[Orbit]) -> Draft:
        gone = set(orbits)
        return replace(self, orbits=tuple(orbit for orbit in self.orbits if orbit not in gone))

    def frame(self) -> Document:
        """The document without the loose pieces, whose answer they do not change."""
        return replace(self.without(self.loose).document(), answer=self.plan.answer, renamed=self.plan.renamed, code="")

    def document(self) -> Document:
        plan, pieces = self.plan, self.pieces
        placed: dict[Kind, list[Piece]] = {kind: [] for kind in plan.known}
        for piece in (*plan.kept, *sorted(pieces[len(plan.kept) :], key=lambda piece: piece.cells(self.grid))):
            placed[piece.kind].append(piece)
        marks = {k.name: tuple(p.place for p in found) for k, found in placed.items() if k.mark and not k.home}
        return replace(
            plan.blank,
            grid=self.grid,
            regions=self.regions,
            marks={**plan.blank.marks, **marks},
            givens={p.place: p.arguments[1][1] for kind, found in placed.items() if kind.is_givens for p in found},
            rules=tuple(_entries(plan, placed)),
        )


def _entries(plan: Plan, placed: Mapping[Kind, Sequence[Piece]]) -> Iterator[Entry]:
    lists: dict[Home, Any] = {k.home: tuple(p.item for p in found) for k, found in placed.items() if k.home}
    for home, kinds in plan.echoes.items():
        own = plan.calls[home.entry][1].get(home.parameter, ()) if plan.wishes.keep else ()
        lists[home] = (*own, *[p.place for kind in kinds for p in placed[kind] if p not in plan.kept])
    entries = {number: [entry] for number, entry in plan.standing.items()}
    for number, (rule, call) in plan.calls.items():
        anew = {**call, **{home.parameter: items for home, items in lists.items() if home.entry == number}}
        if not plan.wishes.keep or any(call.get(name, ()) != value for name, value in anew.items()):
            entries[number] = [Entry(rule.name, _standing_call(rule, anew))]
    if plan.wishes.keep:
        typed = enumerate(plan.source.rules)
        entries |= {n: [entry] for n, entry in typed if n not in entries and (entry.arguments or entry.all_given)}
    for kind, found in placed.items():
        if kind.rule and kind.entry is not None and not kind.home:
            calls = [dict(piece.arguments) for piece in found if not (plan.wishes.keep and piece in plan.kept)]
            negated = kind.all_given and not plan.wishes.keep
            entries.setdefault(kind.entry, []).extend(_clue_entries(kind.rule, calls, negated))
    return (entry for number in sorted(entries) for entry in entries[number])


def _standing_call(rule: Rule, call: Call) -> Data:
    given = {p.name: call[p.name] for p in rule.parameters if p.name in call and (call[p.name] != () or not p.default)}
    if list(given) == [rule.parameters[0].name]:
        value = given[rule.parameters[0].name]
        return _data(value) if value != () else {rule.parameters[0].name: []}
    return {name: _data(value) for name, value in given.items()} or None


def _clue_entries(rule: Rule, calls: Sequence[Call], all_given: bool) -> list[Entry]:
    """The calls in the shortest syntax that reads back the same."""
    first, *rest = rule.parameters
    arguments: Data
    if not calls:
        return [Entry(rule.name, None, True)] if all_given else []
    if first.type.kind == "list" and all(len(call) == 1 for call in calls):
        return [Entry(rule.name, _data(call[first.name])) for call in calls]
    places = [_data(call[first.name]) for call in calls]
    plain = all(isinstance(place, str) for place in places) and len(set(map(str, places))) == len(places)
    if plain and all(len(call) == 1 for call in calls):
        arguments = places
    elif plain and all(list(call) == [first.name, rest[0].name] for call in calls):
        arguments = {str(place): _data(call[rest[0].name]) for place, call in zip(places, calls, strict=True)}
    else:
        arguments = [{name: _data(value) for name, value in call.items()} for call in calls]
    return [Entry(rule.name, arguments, all_given)]


def _data(argument: Any) -> Data:
    if type(argument) is not tuple:
        return argument if isinstance(argument, int) else str(argument)
    if argument and all(isinstance(item, Cell) for item in argument):
        return " ".join(map(str, argument))
    pairs = all(type(item) is tuple and len(item) == 2 and isinstance(item[0], Cell) for item in argument)
    if argument and pairs and not any(isinstance(item[1], Cell) for item in argument):
        return {str(cell): _data(value) for cell, value in argument}
    return [_data(item) for item in argument]
