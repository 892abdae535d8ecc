"""A small solver that sees only a few points, and finds everything that they rule out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.engine.session import Session, Switch
from gridwright.explain.points import Point, Points
from gridwright.explain.slots import Options, Slot, Slots, members, union

_EFFORT = 300  # conflicts for one question. What takes more is no small step.
_PREMISES_TRIED = 40  # slots


class Spent(Exception):
    """The effort allowed for a path is used up."""


class Desk:
    """What all the solvers of one path share. `effort` is the number of conflicts left to them."""

    def __init__(self, slots: Slots, budget: Budget, effort: int | None) -> None:
        self.slots, self.points, self.budget, self.effort = slots, Points(slots), budget, effort
        self.solution: Options = 0  # the options of one solution, when one is known

    def ask(self, session: Session, assumed: Sequence[Switch], conflicts: int | None) -> bool | None:
        if self.effort is None:
            return session.solve(assumed, conflicts)
        if self.effort <= 0:
            raise Spent
        before = session.effort
        found = session.solve(assumed, min(conflicts or self.effort, self.effort))
        self.effort -= session.effort - before
        return found


class Reason(NamedTuple):
    points: tuple[Point, ...]
    needs: Options


class Lens:
    """Some points, with the structure of their unknowns. `scope` is the options that depend on those unknowns alone.

    It keeps the fillings that it has found. An option needs no new question while one of those that has it stands.
    """

    def __init__(self, desk: Desk, points: Sequence[Point]) -> None:
        self._desk, self.points = desk, tuple(points)
        self._unknowns = union(point.unknowns for point in points)
        self.slots = desk.slots.within(self._unknowns)
        self.scope = union(slot.mask for slot in self.slots)
        self.cells = frozenset(cell for slot in self.slots for cell in slot.cells)
        self._fillings: list[Options] = []
        self._seen, self._found = -1, 0
        self._switches: dict[Point, Switch] = {}
        self._literals: dict[int, Switch] = {}

    @cached_property
    def _session(self) -> Session:
        desk = self._desk
        stated = [point for point in self.points if not point.structural]
        fixed = desk.points.structure_within(self._unknowns) + (stated[0].claims if len(stated) == 1 else [])
        session = Session(desk.slots.model, desk.budget, fixed, bare=True)
        self._switches = {point: session.switch(point.claims) for point in stated} if len(stated) > 1 else {}
        for slot in self.slots:
            self._literals.update(enumerate(map(session.holds, slot.tests), slot.first))
        return session

    def is_current(self, alive: Options) -> bool:
        """Whether `refuted` has nothing new to work out."""
        return alive & self.scope == self._seen

    def refuted(self, alive: Options, supposing: bool = False) -> Options:
        """The living options that these points rule out. When `supposing`, the notes will be taken back."""
        alive &= self.scope
        if alive == self._seen:
            return self._found
        gone = self.scope & ~alive
        fillings = [one for one in (*self._fillings, self._desk.solution & self.scope) if one and not one & gone]
        doubted, found = alive & ~union(fillings), 0
        if doubted:
            session = self._session
            known = [*self._switches.values(), *self._absent(gone)]
            if not fillings and self._desk.ask(session, known, _EFFORT) is False:
                return alive
        while doubted:
            option = (doubted & -doubted).bit_length() - 1
            session.prefer([self._literals[one] for one in members(doubted)])
            answer = self._desk.ask(session, [*known, self._literals[option]], _EFFORT)
            doubted &= ~(1 << option)
            if answer:
                has = session.filling().has
                fillings.append(union(1 << one for one in members(alive) if has(self._literals[one])))
                session.prefer([-self._literals[one] for one in members(fillings[-1] & (doubted | 1 << option))])
                doubted &= ~fillings[-1]
            elif answer is False:
                found |= 1 << option
        if not supposing:
            self._fillings, self._seen, self._found = list(dict.fromkeys(fillings)), alive, found
        return found

    def reason(self, alive: Options, kills: Options, fewest: bool = True) -> Reason | None:
        """Few points and few gone options that together rule out `kills`: options of one slot, or with 0, everything."""
        slots, session = self._desk.slots, self._session
        target = next(slots.touched(kills), None)
        tried = self._absent(target.mask & ~kills) if target else []
        gone = self.scope & ~alive & ~(target.mask if target else 0)
        premises = {slot: self._absent(gone & slot.mask) for slot in slots.touched(gone)}
        points = list(self._switches)

        def holds(points: list[Point], premises: dict[Slot, list[Switch]]) -> set[Switch] | None:
            assumed = [*tried, *[self._switches[p] for p in points], *[s for some in premises.values() for s in some]]
            return set(session.core()) if self._desk.ask(session, assumed, 3 * _EFFORT) is False else None

        if (core := holds(points, premises)) is None:
            return None
        points = [point for point in points if self._switches[point] in core]
        for point in points[::-1]:
            rest = [other for other in points if other is not point]
            if point in points and (smaller := holds(rest, premises)) is not None:
                points, core = [other for other in rest if self._switches[other] in smaller], smaller
        premises = _within(premises, core)
        for slot in list(premises)[::-1] if fewest and len(premises) <= _PREMISES_TRIED else ():
            others = {other: some for other, some in premises.items() if other is not slot}
            if slot in premises and (smaller := holds(points, others)) is not None:
                premises = _within(others, smaller)
        needs = 0
        for slot, some in premises.items():
            left = alive & slot.mask
            chosen = (1 << one for one in members(gone & slot.mask) if -self._literals[one] in some)
            needs |= union(chosen) if left & (left - 1) else gone & slot.mask
        stated = [point for point in self.points if not point.structural]
        return Reason(tuple(points if self._switches else stated), needs)

    def also(self, reason: Reason, options: Options) -> Options:
        """Those of the options that the same reason rules out."""
        known = [*[self._switches[point] for point in reason.points if self._switches], *self._absent(reason.needs)]
        found = 0
        while options:
            option = (options & -options).bit_length() - 1
            answer = self._desk.ask(self._session, [*known, self._literals[option]], _EFFORT)
            options &= ~(1 << option)
            if answer:
                has = self._session.filling().has
                options &= ~union(1 << one for one in members(options) if has(self._literals[one]))
            elif answer is False:
                found |= 1 << option
        return found

    def _absent(self, gone: Options) -> list[Switch]:
        """Assumptions that say that these options are gone: a single one for a slot that has one option left."""
        found = []
        for slot in self._desk.slots.touched(gone):
            left = slot.mask & ~gone
            if left and not left & (left - 1):
                found.append(self._literals[left.bit_length() - 1])
            else:
                found += [-self._literals[one] for one in members(gone & slot.mask)]
        return found


def _within(premises: dict[Slot, list[Switch]], core: set[Switch]) -> dict[Slot, list[Switch]]:
    return {slot: kept for slot, some in premises.items() if (kept := [switch for switch in some if switch in core])}
