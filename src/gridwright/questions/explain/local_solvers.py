"""Finding direct steps: those that one premise makes, or a premise with its closest neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.questions.explain import hardness
from gridwright.questions.explain.deduction import Deduction, Notes
from gridwright.questions.explain.local_solver import Context, LocalSolver, Reason
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Kind, Options, Slot, Unknowns, members

_ENOUGH = 4  # steps on offer, after which no more are looked for
_MOST_UNSEEN = 8  # times as many steps as were found
_TARGETS = 3  # slots of one local solver that are given a reason
_NEIGHBOURS = 7
_SMALL, _MIDDLING = 5, 14  # cells


def distance(cells: Cells | frozenset[Cell], focus: Cell) -> int:
    return min([abs(cell.row - focus.row) + abs(cell.col - focus.col) for cell in cells], default=0)


class LocalSolvers:
    """The solvers of a puzzle, in bands from the easiest to use to the hardest."""

    BANDS = 4

    def __init__(self, context: Context) -> None:
        self._context = context
        self.routine: list[LocalSolver] = []
        self._bands: list[list[LocalSolver]] = [[] for _ in range(self.BANDS)]
        self._single: dict[Premise, LocalSolver] = {}
        self._plains: dict[Unknowns, LocalSolver] = {}
        self._seen: list[Premise] = []
        self._lonely: list[Premise] = []  # those whose neighbours have not been gathered
        self._wide: set[frozenset[Premise]] = set()
        self._offers: dict[LocalSolver, tuple[Options, Deduction | None]] = {}
        for premise in context.premises.structural:
            local = self.alone(premise)
            kinds, layers = {slot.kind for slot in local.slots}, {slot.layer for slot in local.slots}
            # What only ties one layer to another goes without saying.
            if Kind.PLACEMENT in kinds or (Kind.ABSENT in kinds and len(layers) > 1):
                self.routine.append(local)
            else:
                self._file(local)

    def obvious(self) -> list[Deduction]:
        """What structure rules out before any clue is read, outside the answer: a group has no size 0."""
        slots = self._context.slots
        solvers = [local for band in self._bands for local in band if any(s.layer == "sizes" for s in local.slots)]
        found = [(local, local.refuted(slots.everything) & ~slots.answers) for local in solvers]
        return [Deduction("tie", local.premises, kills, 0, 0) for local, kills in found if kills]

    def alone(self, premise: Premise) -> LocalSolver:
        if premise not in self._single:
            self._single[premise] = LocalSolver(self._context, [premise])
        return self._single[premise]

    def add(self, premises: Sequence[Premise], houses: Sequence[Premise]) -> None:
        """Take in premises that have come to light. Plain `houses` have patterns of their own."""
        self._seen += [*premises, *houses]
        self._lonely = [
            premise for premise in self._seen if premise.clue and premise.clue.cells and premise not in houses
        ]
        alike: dict[tuple[object, Unknowns], list[Premise]] = {}
        for premise in premises:
            alike.setdefault((premise.clue, premise.unknowns), []).append(premise)
        for some in alike.values():
            self._file(LocalSolver(self._context, some) if len(some) > 1 else self.alone(some[0]))

    def _file(self, local: LocalSolver) -> None:
        if _watched(local):
            self._bands[(len(local.cells) > _SMALL) + (len(local.cells) > _MIDDLING)].append(local)

    def learn(self, premises: Sequence[Premise]) -> None:
        """Keep an eye on premises that have worked together."""
        if (key := frozenset(premises)) not in self._wide and len(key) > 1:
            self._wide.add(key)
            self._bands[-1] += [
                local for local in [LocalSolver(self._context, premises)] if local.scope and not local.bulky
            ]

    def _gather(self) -> None:
        by_cell: dict[Cell, list[Premise]] = {}
        for premise in self._seen if self._lonely else ():
            for cell in premise.cells:
                by_cell.setdefault(cell, []).append(premise)
        for premise in self._lonely:
            near = dict.fromkeys(
                other for cell in sorted(premise.cells) for other in by_cell[cell] if other is not premise
            )
            closeness = {other: _closeness(premise, other) for other in near}
            best = sorted([other for other in near if closeness[other]], key=lambda other: -closeness[other])
            self.learn([premise, *best[:_NEIGHBOURS]])
        self._lonely = []

    def offers(self, notes: Notes, band: int, focus: Cell) -> list[Deduction]:
        """Some steps of a band, nearest to the last step. They are repeated to stand for those not looked for."""
        if band == self.BANDS - 1:
            self._gather()
        alive = notes.alive
        solvers = self._bands[band] = [local for local in self._bands[band] if local.scope & ~notes.entered]
        waiting = [local for local in solvers if not local.is_current(alive) or local.refuted(alive)]
        found: list[Deduction] = []
        waiting.sort(key=lambda local: (distance(local.premises[0].cells, focus), len(local.cells)))
        for tried, local in enumerate(waiting, 1):
            self._context.budget.check()
            if offer := self._offer(local, notes):
                found.append(replace(offer, routine=[]))
                if len(found) == _ENOUGH:
                    return found * min(len(waiting) // tried, _MOST_UNSEEN)
        return found

    def _offer(self, local: LocalSolver, notes: Notes) -> Deduction | None:
        alive = notes.alive & local.scope
        seen, offer = self._offers.get(local, (-1, None))
        if offer and local.costly and offer.kills & alive:  # it still holds, though an easier one may have come up
            return replace(offer, kills=offer.kills & alive)
        if seen != alive:
            # A premise must not take the credit for what holds without it, such as that a group has one colour.
            plain = self._plain(local) if local.refuted(alive) else None
            offer = self._best(plain if plain.refuted(alive) else local, notes) if plain else None
            self._offers[local] = alive, offer
        return offer

    def _plain(self, local: LocalSolver) -> LocalSolver:
        """The local solver on the same unknowns, with only their structure."""
        if all(premise.structural for premise in local.premises) or not local.entangled:
            return local
        if local.unknowns not in self._plains:
            owner = self._context.premises.owner(local.unknowns)
            self._plains[local.unknowns] = LocalSolver(self._context, [Premise(owner, local.unknowns, True)])
        return self._plains[local.unknowns]

    def _best(self, local: LocalSolver, notes: Notes) -> Deduction | None:
        """The easiest of the reasons for what the local rules out in its most promising slots."""
        alive, refuted = notes.alive, local.refuted(notes.alive)
        home = min(local.premises[0].cells or local.cells, default=Cell(1, 1))

        def promise(slot: Slot) -> tuple[bool, bool, int, int]:
            left = (slot.mask & alive & ~refuted).bit_count()
            return left > 1, not slot.answer, distance(slot.cells, home), left

        steps = []
        for slot in sorted(self._context.slots.touched(refuted), key=promise)[: 1 if local.costly else _TARGETS]:
            kills = refuted & slot.mask
            reason = local.reason(alive, kills)
            if len(local.premises) > 1 and kills.bit_count() > 1 and (not reason or len(reason.premises) > 2):
                kills = 1 << next(members(kills))  # one at a time may take fewer premises
                reason = local.reason(alive, kills)
            if reason:
                steps.append(direct(self._context, local, notes, reason, kills))
                if not reason.needs:
                    break
        if best := min(steps, key=lambda one: one.hardness, default=None):
            best.kills |= local.also(Reason(best.premises, best.needs), refuted & ~best.kills)
            best.premises = (
                best.premises
                or tuple(premise for premise in local.premises if premise.structural)
                or local.premises[:1]
            )
        return best


def direct(context: Context, local: LocalSolver, notes: Notes, reason: Reason, kills: Options) -> Deduction:
    """The step that a reason makes."""
    findings = [s for s in context.slots.touched(reason.needs) if not (local.bulky and s.kind is Kind.PLACEMENT)]
    cells = {cell for premise in reason.premises for cell in premise.cells} or local.cells
    waiting = {cell for slot in local.slots if not slot.mask & notes.entered for cell in slot.cells}
    cost = hardness.direct(reason.premises, len(findings), len(cells & waiting))
    looked_at = tuple(sorted({cell for slot in findings for cell in slot.cells}))
    technique = ("layout", "one claim", "several claims")[min(len(reason.premises), 2)]
    return Deduction(technique, reason.premises, kills, reason.needs, cost, looked_at)


def _watched(local: LocalSolver) -> bool:
    """Trials find what a bulky local solver has to say more cheaply, unless it is about areas, which they see late."""
    return bool(local.scope) and (not local.bulky or local.areas)


def _closeness(premise: Premise, other: Premise) -> float:
    """How likely two premises are to say more together than apart."""
    shared = len(premise.cells & other.cells)
    if shared < 2 and premise.clue is not other.clue:
        return 0
    return shared / len(premise.cells | other.cells) + (premise.clue is other.clue) / 4
