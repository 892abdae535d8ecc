"""A puzzle in the making, and the document that it comes to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell
from gridwright.language.rule import Rule
from gridwright.puzzle.document import Document, Entry, Fact
from gridwright.puzzle.writing import data_of, entries_for
from gridwright.questions.generate.kinds import Call, Kind, ListArgument, Orbit, Piece
from gridwright.questions.generate.plan import Plan


@dataclass(frozen=True)
class Draft:
    """The layout and the pieces so far. The setter's own pieces are in the plan."""

    plan: Plan
    grid: Grid
    regions: Mapping[Cell, str]
    lit: Cells | None = None  # at the start, under fog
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

    @property
    def givens(self) -> int:
        return sum(piece.kind.is_givens for piece in self.pieces)

    def adding(self, *orbits: Orbit) -> Draft:
        return replace(self, orbits=(*self.orbits, *orbits))

    def without(self, orbits: Iterable[Orbit]) -> Draft:
        gone = set(orbits)
        return replace(self, orbits=tuple(orbit for orbit in self.orbits if orbit not in gone))

    def frame(self) -> Document:
        """The document without the loose pieces, whose answer they do not change."""
        return self.without(self.loose).so_far()

    def so_far(self) -> Document:
        """The document, with the answer that it is to have, whatever kinds of clue it still lacks."""
        return replace(self.document(), answer=self.plan.answer, renamed=self.plan.renamed, code="")

    def document(self) -> Document:
        plan, pieces = self.plan, self.pieces
        placed: dict[Kind, list[Piece]] = {kind: [] for kind in plan.known}
        for piece in (*plan.kept, *sorted(pieces[len(plan.kept) :], key=lambda piece: piece.cells(self.grid))):
            placed[piece.kind].append(piece)
        marks = {k.name: tuple(p.place for p in found) for k, found in placed.items() if k.mark and not k.listed_in}
        givens = [(k.layer, p.place, p.arguments[1][1]) for k, found in placed.items() if k.layer for p in found]
        return replace(
            plan.blank,
            grid=self.grid,
            regions=self.regions,
            marks={**plan.blank.marks, **marks},
            givens={cell: value for layer, cell, value in givens if layer == "digits"},
            layer_givens=tuple(Fact(*given) for given in givens if given[0] != "digits"),
            fog=self.lit,
            rules=tuple(_entries(plan, placed)),
        )


def _entries(plan: Plan, placed: Mapping[Kind, Sequence[Piece]]) -> Iterator[Entry]:
    lists: dict[ListArgument, Any] = {
        k.listed_in: tuple(p.item for p in found) for k, found in placed.items() if k.listed_in
    }
    for target, kinds in plan.exempt_lists.items():
        own = plan.calls[target.entry][1].get(target.parameter, ()) if plan.wishes.keep else ()
        lists[target] = (*own, *[p.place for kind in kinds for p in placed[kind] if p not in plan.kept])
    entries = {number: [entry] for number, entry in plan.standing.items()}
    for number, (rule, call) in plan.calls.items():
        anew = {
            **call,
            **{target.parameter: items for target, items in lists.items() if target.entry == number},
        }
        if not plan.wishes.keep or any(call.get(name, ()) != value for name, value in anew.items()):
            given = [p.name for p in rule.parameters if p.name in anew and (anew[p.name] != () or not p.default)]
            written = _written(rule, [{name: anew[name] for name in given}])
            entries[number] = [entry._replace(grids=plan.standing[number].grids) for entry in written]
    if plan.wishes.keep:
        typed = enumerate(plan.source.rules)
        entries |= {n: [entry] for n, entry in typed if n not in entries and (entry.arguments or entry.all_given)}
    for kind, found in placed.items():
        if kind.rule and kind.entry is not None and not kind.listed_in:
            calls = [dict(piece.arguments) for piece in found if not (plan.wishes.keep and piece in plan.kept)]
            written = _written(kind.rule, calls)
            if kind.all_given and not plan.wishes.keep:
                written = [entry._replace(all_given=True) for entry in written or [Entry(kind.rule.name)]]
            entries.setdefault(kind.entry, []).extend(entry._replace(grids=kind.grids) for entry in written)
    return (entry for number in sorted(entries) for entry in entries[number])


def _written(rule: Rule, calls: Iterable[Call]) -> list[Entry]:
    types = {parameter.name: parameter.type for parameter in rule.parameters}
    data = [{name: data_of(argument, types[name]) for name, argument in call.items()} for call in calls]
    return entries_for(rule.name, rule.parameters, data)
