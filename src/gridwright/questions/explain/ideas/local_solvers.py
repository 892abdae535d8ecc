"""Choosing the local solvers of a puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from gridwright.grid.parts import components
from gridwright.puzzle.layers import Role
from gridwright.questions.explain.conflicts import Conflicts
from gridwright.questions.explain.context import Context
from gridwright.questions.explain.ideas.local_solver import LocalSolver, asks_about_areas
from gridwright.questions.explain.inference import Finding, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Kind, Options, Slot, Unknowns, members, union

_WORTH_AGAIN = 0.85  # of the options
_TIE = 5  # unknowns, in a claim that ties a link to its two directions
_TANGLE = 40  # unknowns, which one local solver can take in


class LocalSolvers:
    """`all` are those for premises that no other idea makes full use of."""

    def __init__(self, context: Context, tangled: Iterable[Slot]) -> None:
        """The `tangled` slots depend on unknowns that have no slot, as a border does on its cells' labels."""
        self._context = context
        self.all: list[LocalSolver] = []
        self._thorough: dict[Premise, LocalSolver] = {}
        self._seen: list[Premise] = []
        near: dict[int, Unknowns] = {}
        for slot in tangled:
            near |= {one: near.get(one, 0) | slot.unknowns for one in members(slot.unknowns)}
        parts = components(near, lambda one: members(near[one]))
        slots = context.slots
        noted = union(slot.unknowns for slot in slots.all)
        links = union(slot.unknowns for slot in slots.all if slot.kind is Kind.LINK)
        small = (one.unknowns for one in context.premises.structural if one.unknowns.bit_count() <= _TIE)
        self._link_ties = [unknowns for unknowns in small if unknowns & links and unknowns & ~noted]
        self._directions = union(self._link_ties) & ~noted
        self._tangles = [union(1 << one for one in part) for part in parts if len(part) <= _TANGLE]

    def add(self, premises: Sequence[Premise], opaque: Iterable[Premise]) -> None:
        """Take in premises, of which the `opaque` ones need a solver."""
        self._seen += premises
        alike: dict[object, list[Premise]] = {}
        for premise in dict.fromkeys(opaque):
            alike.setdefault((premise.clue, premise.unknowns), []).append(premise)
        for some in alike.values():
            self._add([*some, *self._ties(some[0])])
        for tangle in self._tangles:
            general = (one for one in premises if not one.structural and not one.is_placed)
            inside = [one for one in general if not one.unknowns & ~tangle]
            if inside or all(premise.structural for premise in premises):
                self._add([Premise(None, tangle, True), *inside])

    def _ties(self, premise: Premise) -> list[Premise]:
        """A claim about a path's direction has a bearing on its links, which it does not mention."""
        if premise.structural or not premise.unknowns & self._directions:
            return []
        ties = union(tie for tie in self._link_ties if tie & premise.unknowns & self._directions)
        return [Premise(None, ties, True)]

    def _add(self, premises: Sequence[Premise]) -> None:
        if (solver := LocalSolver(self._context, premises)).scope:
            self.all.append(solver)

    def worth_asking(self, solvers: Iterable[LocalSolver], alive: Options) -> Iterator[Watcher]:
        """A wide solver that has found nothing only propagates, until a good part of its options have gone."""
        for solver in solvers:
            # A search finds what a bulky solver has to say more cheaply, unless it is about areas, which it sees late.
            slow = solver.is_bulky and not solver.has_areas
            resting = solver.is_wide and (solver.scope & alive).bit_count() > _WORTH_AGAIN * solver.in_vain
            yield solver.quick if slow or resting else solver

    def of_size(self, fewest: int, most: int) -> list[LocalSolver]:
        return [solver for solver in self.all if fewest <= len(solver.cells) <= most]

    def thorough(self, premises: Iterable[Premise], conflicts: Conflicts) -> dict[Premise, LocalSolver]:
        """For premises with too many fillings to list: their clue's claims on those cells, and the houses there."""
        by_clue: dict[object, list[Premise]] = {}
        for premise in premises:
            by_clue.setdefault(premise.clue, []).append(premise)
        for clue, some in by_clue.items():
            if any(premise not in self._thorough for premise in some):
                unknowns = union(premise.unknowns for premise in some)
                own = [one for one in self._seen if one.clue is clue and not one.unknowns & ~unknowns]
                own = [one for one in own if not asks_about_areas([one])] or some
                houses = (
                    house.premise for house in conflicts.houses if not house.premise.needs and len(house.slots) > 2
                )
                inside = [one for one in houses if not one.unknowns & ~unknowns and one not in own]
                self._thorough |= dict.fromkeys([*own, *some], LocalSolver(self._context, own, inside))
        return {premise: self._thorough[premise] for some in by_clue.values() for premise in some}

    def obvious(self) -> Iterator[Finding]:
        """What structure rules out before any clue is read, outside the answer: a group has no size 0."""
        slots = self._context.slots
        for solver in self.all:
            if solver.technique == "layout" and any(slot.role is Role.SIZE for slot in solver.slots):
                yield solver, solver.refuted(slots.everything) & ~slots.answers
