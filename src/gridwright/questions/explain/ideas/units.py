"""Choosing how to watch some statements: as one table if their fillings can be listed, and else piece by piece."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import prod

from gridwright.questions.explain.conflicts import house_of
from gridwright.questions.explain.ideas.bounds import Bounds, Groups
from gridwright.questions.explain.ideas.clues import WholeClue
from gridwright.questions.explain.ideas.equations import equation_of
from gridwright.questions.explain.ideas.glance import AtAGlance
from gridwright.questions.explain.inference import Standing
from gridwright.questions.explain.slots import Options, Slot, Slots, union
from gridwright.questions.explain.statements import Statement
from gridwright.questions.explain.tables.evaluation import leaves
from gridwright.questions.explain.tables.listing import fillings

QUICK, PATIENT = 16_000, 400_000  # fillings that are looked at for one table
_HOPELESS = 3000  # times the fillings allowed, before any conflict is heeded
_MOST_OPEN = 26  # slots


class Derived:
    """The slots whose tests can be worked out from other slots, each with those."""

    def __init__(self, slots: Slots) -> None:
        self.sources: dict[Slot, tuple[Slot, ...]] = {}
        self.opaque: list[Slot] = []  # those that depend on something else
        self._by_first: dict[Slot, list[Slot]] = {}
        for slot in (slot for slot in slots.all if slot.derived):
            found = leaves(slots, slot.tests, beneath=slot)
            if found.opaque:
                self.opaque.append(slot)
            elif found.slots:
                self.sources[slot] = found.slots
                self._by_first.setdefault(found.slots[0], []).append(slot)

    def decided_by(self, some: Sequence[Slot]) -> list[Slot]:
        known = set(some)
        found = (slot for first in some for slot in self._by_first.get(first, ()))
        return [slot for slot in found if slot not in known and known.issuperset(self.sources[slot])]


class Unit:
    """Statements that are looked at together. With `ties`, what they give goes without saying."""

    def __init__(self, stated: Sequence[Statement], slots: Sequence[Slot] = (), ties: bool = False) -> None:
        self.stated, self.ties = stated, ties
        self.slots = tuple(slots or dict.fromkeys(slot for one in stated for slot in one.slots))
        self.scope = union(slot.mask for slot in self.slots)
        self.reset()

    def reset(self) -> None:
        self._watcher: Standing | None = None
        self._pieces: list[Unit] = []
        self._failed = (0, 0)  # the size of the space, and the most fillings allowed

    def watchers(self) -> Iterator[Standing]:
        if self._watcher:
            yield self._watcher
        for piece in self._pieces:
            yield from piece.watchers()

    def build(self, groups: Groups, derived: Derived, alive: Options, most: int, listed: bool = True) -> bool:
        """List its fillings if that has become possible. True if it has new watchers."""
        if isinstance(self._watcher, WholeClue):
            self._watcher.narrow(alive)
            return False
        if listed and (whole := self._whole(groups, derived, alive, most)):
            self._watcher, self._pieces = whole, []
            return True
        new = not self._watcher and not self._pieces
        if new and len(self.stated) == 1:
            slots = groups.conflicts.slots
            equation = equation_of(slots, self.stated[0])
            self._watcher = Bounds(groups, equation) if equation else AtAGlance(slots, self.stated)
        elif new:
            self._pieces = [Unit(some, ties=self.ties) for some in self._halves(groups.conflicts.slots)]
        changed = [piece.build(groups, derived, alive, most, piece.scope != self.scope) for piece in self._pieces]
        return new or any(changed)

    def _whole(self, groups: Groups, derived: Derived, alive: Options, most: int) -> WholeClue | None:
        conflicts, slots = groups.conflicts, groups.conflicts.slots
        counts = [(slot.mask & alive).bit_count() for slot in self.slots]
        space, (failed, allowed) = prod(counts), self._failed
        hopeless = space > most * _HOPELESS or len(counts) - counts.count(1) > _MOST_OPEN
        if hopeless or (failed and 2 * space * allowed > failed * most):
            return None
        telling = [one for one in self.stated if not self._is_crossed_off(groups, one)]
        if not (found := fillings(conflicts, self.slots, telling, alive, most)):
            self._failed = space, most
            return None
        whole = WholeClue(conflicts, self.stated, found, derived.decided_by(self.slots), alive)
        whole.routine = self.ties
        if len(telling) == 1 and len(self.slots) > 2 and (equation := equation_of(slots, telling[0])):
            whole.bounds = Bounds(groups, equation)
        return whole

    def _is_crossed_off(self, groups: Groups, stated: Statement) -> bool:
        house = house_of(groups.conflicts.slots, stated)
        known = groups.conflicts.houses_of.get(stated.slots[0], ()) if house else ()
        return bool(house and not house.unless and any(other.mask == house.mask for other in known))

    def _halves(self, slots: Slots) -> list[Sequence[Statement]]:
        """They share a premise if there are enough, so that each cell of a line is seen with both its neighbours."""
        stated = [one for one in self.stated if len(one.slots) < 3 or not house_of(slots, one) or one.guard is not True]
        runs = [list(some) for _, some in groupby(stated, key=lambda one: one.premise)]
        if len(runs) == 1:
            runs = [[one] for one in stated]
        if len(runs) < 3:
            return list(runs)
        middle = len(runs) // 2
        shared = sum(len(one.slots) for one in runs[middle]) <= 3 and len(runs) < 16
        return [[one for run in some for one in run] for some in (runs[: middle + shared], runs[middle:])]
