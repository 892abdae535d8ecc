"""Finding a step when no direct one is on offer: suppose something, and follow it to a contradiction."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from gridwright.grid.cells import Cell
from gridwright.questions.explain import hardness
from gridwright.questions.explain.chains import chain
from gridwright.questions.explain.deduction import Deduction, Notes
from gridwright.questions.explain.local_solver import Context, LocalSolver
from gridwright.questions.explain.local_solvers import LocalSolvers, direct, distance
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.probe import FullSolver, Probe
from gridwright.questions.explain.slots import Options, members, union

_CORES = 30  # options whose refutation is looked at
_POLISHED = 3  # and of those, how many are made as small as possible
_LARGE_PUZZLE = 60_000  # clauses, from which on one fewer is
_LARGEST = 60  # premises in a refutation that is worth polishing
_ROUNDS = ((30, 40), (200, 12), (800, 3))  # conflicts for each option, and how many options
_MOST_FUTILE = 4  # sprawling searches that each rule out one option, before one that settles a slot


class Refutation(NamedTuple):
    option: int
    premises: tuple[Premise, ...]
    conflicts: int
    step: Deduction | None = None  # once it is polished


class Trials:
    """`possible` holds the options that are known to fit every premise in sight."""

    def __init__(self, context: Context, solvers: LocalSolvers) -> None:
        self._context, self._solvers = context, solvers
        self._premises = list(context.premises.structural)
        self._probe: Probe | None = None
        self._pool: dict[int, Refutation] = {}
        self._failures = Counter[int]()
        self._futile = 0
        self._entered: Options = 0  # when it last probed
        self._orders: dict[Cell, list[Premise]] = {}
        self._depth = 0  # the round that last gave a step
        self.possible: Options = 0

    def add(self, premises: Sequence[Premise]) -> None:
        """Take in premises that have come to light."""
        self._premises += premises
        self._probe, self._orders, self.possible = None, {}, 0

    @cached_property
    def _prover(self) -> FullSolver:
        return FullSolver(self._context)

    def find(self, notes: Notes, focus: Cell) -> Deduction | None:
        """A step, or None once every living option of the answer is known to be possible."""
        gc.collect(0)  # the solvers of earlier trials hold solvers, and are freed only by the collector
        self._pool = {option: found for option, found in self._pool.items() if notes.alive >> option & 1}
        probe = self._probe = self._probe or Probe(self._context, self._premises)
        self._wire(notes)
        # Until something is entered, the trials already at hand are about as short as any new ones.
        if notes.entered != self._entered or not self._pool:
            self._entered, of_option = notes.entered, self._context.slots.of_option
            failing = probe.failing(notes, self._doubted(notes))
            for option in sorted(failing, key=lambda option: distance(of_option[option].cells, focus))[:_CORES]:
                self._try(option, _ROUNDS[0][0])
        if not self._doubted(notes) & self._context.slots.answers:
            return None
        if not self._pool and self._futile < _MOST_FUTILE:
            self._search(notes, probe)
        best = self._best(notes)
        if not (best and best.step) or (hardness.sprawls(best.step) and self._futile >= _MOST_FUTILE):
            self._futile, self._pool = 0, {}
            return self._leap(notes, probe)
        self._futile += hardness.sprawls(best.step)
        if not best.step.supposed:
            self._solvers.learn(best.premises)
        best.step.kills &= notes.alive
        return best.step

    def _search(self, notes: Notes, probe: Probe) -> None:
        """Give the most promising options ever more effort, starting a little below what last worked."""
        reach = probe.reach(notes, self._doubted(notes))
        for depth in range(max(0, self._depth - 1), len(_ROUNDS)):
            self._depth, (effort, most) = depth, _ROUNDS[depth]
            ranked = sorted(members(self._doubted(notes)), key=lambda one: -reach[one] / (1 + self._failures[one]))
            for option in ranked[:most]:
                if len(self._pool) < (1 if depth else 3) and not self.possible >> option & 1:
                    self._try(option, effort)
            if self._pool:
                return

    def _best(self, notes: Notes) -> Refutation | None:
        polished = _POLISHED if self._prover.session.size < _LARGE_PUZZLE else _POLISHED - 1
        for found in sorted(self._pool.values(), key=lambda found: _size(found.premises))[:polished]:
            if found.step is None:
                self._pool[found.option] = self._polished(notes, found)
        return min(self._pool.values(), key=lambda found: found.step.hardness if found.step else inf, default=None)

    def _leap(self, notes: Notes, probe: Probe) -> Deduction | None:
        """Settle, by a search of any length, the slot that leads furthest. One such step reads better than dozens."""
        context, slots = self._context, self._context.slots
        probe.catch_up(slots.everything & ~notes.alive)
        while doubted := self._doubted(notes) & slots.answers:
            open_slots = list(slots.touched(doubted))
            reach = probe.reach(notes, context.solution & union(slot.mask for slot in open_slots))
            slot = slots.of_option[max(reach, key=reach.__getitem__)] if reach else open_slots[0]
            kills, before = doubted & slot.mask, probe.session.effort
            answer = context.ask(probe.session, [-probe.literals[one] for one in members(slot.mask & ~kills)], None)
            if answer:
                self._note_possible(probe)
            elif answer is False:
                premises = tuple(premise for premise in self._premises if not premise.structural) or tuple(
                    self._premises
                )
                cost = hardness.LEAP * hardness.search(max(probe.session.effort - before, _ROUNDS[-1][0]))
                needs = context.granted | notes.entered & ~notes.alive
                return Deduction("search", premises, kills, needs, cost, supposed=kills)
        return None

    def _note_possible(self, solver: FullSolver) -> None:
        self.possible |= union(1 << one for one, on in enumerate(solver.session.are_on(solver.literals)) if on)

    def _doubted(self, notes: Notes) -> Options:
        return notes.alive & ~notes.entered & ~self.possible & ~self._context.solution

    def _wire(self, notes: Notes) -> None:
        prover = self._prover
        for premise in self._premises[len(prover.switches) :]:
            prover.switches[premise] = prover.session.switch(premise.claims)
        prover.catch_up(self._context.slots.everything & ~notes.alive)

    def _try(self, option: int, effort: int) -> None:
        """Try to refute an option. Premises are switched on nearest first, so that a refutation tends to stay close."""
        prover, cells = self._prover, self._context.slots.of_option[option].cells
        session, nearest = prover.session, self._nearest(cells[len(cells) // 2] if cells else Cell(1, 1))
        before = session.effort
        answer = self._context.ask(
            session, [prover.literals[option], *map(prover.switches.__getitem__, nearest)], effort
        )
        if answer:
            self._note_possible(prover)
        elif answer is None:
            self._failures[option] += 1
        else:
            core = set(session.core())
            premises = [premise for premise in nearest if prover.switches[premise] in core]
            if option not in self._pool or _size(premises) + 1 < _size(self._pool[option].premises):
                self._pool[option] = Refutation(option, tuple(premises), session.effort - before)

    def _nearest(self, spot: Cell) -> list[Premise]:
        if spot not in self._orders:
            self._orders[spot] = sorted(self._premises, key=lambda p: (not p.structural, distance(p.cells, spot)))
        return self._orders[spot]

    def _polished(self, notes: Notes, found: Refutation) -> Refutation:
        """The refutation with the smallest step that can be made of it."""
        context, option = self._context, 1 << found.option
        premises, needs = (
            [premise for premise in found.premises if not premise.structural],
            context.slots.everything & ~notes.alive,
        )
        structure = [premise for premise in found.premises if premise.structural]
        slot = context.slots.of_option[found.option]
        own = Premise(None, slot.unknowns, True)  # says nothing, but brings the slot into view
        local = LocalSolver(context, [*found.premises, own]) if len(premises) <= _LARGEST else None
        step = None
        if local and (reason := local.reason(notes.alive, option, fewest=False)):
            premises, needs = list(reason.premises), reason.needs
            if hardness.weight(premises) <= 2:
                reason = local.reason(notes.alive, option, among=premises) or reason
                step = direct(context, local, notes, reason, option)
                like = slot.mask | union(1 << one for one in self._pool) if local.bulky else local.scope
                step.kills |= local.also(reason, like & local.scope & notes.alive & ~context.solution & ~option)
                step.premises = step.premises or tuple(structure)
            # The fewest premises may need a split into cases, where the ones first found make a plain chain.
            step = step or self._trial(notes, option, [*structure, *premises])
            if len(premises) < len(found.premises) - len(structure) <= _LARGEST // 2:
                step = step or self._trial(notes, option, found.premises)
        cost = hardness.search(found.conflicts) + min(_size(premises), _LARGEST)
        step = step or Deduction("search", tuple(premises or structure), option, needs, cost, supposed=option)
        return found._replace(premises=(*premises, *structure), step=step)

    def _trial(self, notes: Notes, option: Options, premises: Sequence[Premise]) -> Deduction | None:
        if not (
            links := chain(self._context, [self._solvers.alone(premise) for premise in premises], notes.alive, option)
        ):
            return None
        used = tuple(dict.fromkeys(premise for link in links for premise in link.premises))
        needs = union(link.needs for link in links) & ~notes.alive & ~next(self._context.slots.touched(option)).mask
        cost = hardness.trial(sum(not link.premises[0].structural for link in links))
        return Deduction("trial", used, option, needs, cost, supposed=option, chain=links)


def _size(premises: Sequence[Premise]) -> float:
    stated = [premise for premise in premises if not premise.structural]
    return hardness.weight(stated) + len({premise.clue for premise in stated}) / 2
