"""Finding a step when no direct one is on offer: suppose something, and follow it to a contradiction."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from math import inf
from typing import NamedTuple

from gridwright.engine.session import Switch
from gridwright.explain import hardness
from gridwright.explain.chains import chain
from gridwright.explain.deduction import Deduction, Notes
from gridwright.explain.lens import Desk, Lens
from gridwright.explain.lenses import Lenses, direct, distance
from gridwright.explain.points import Point
from gridwright.explain.probe import Probe, Whole
from gridwright.explain.slots import Options, members, union
from gridwright.grid.cells import Cell
from gridwright.puzzle.clue import Clue

_CORES = 30  # options whose refutation is looked at
_POLISHED = 4  # and of those, how many are made as small as possible
_LARGE_PUZZLE = 60_000  # clauses, from which on half as many are
_LARGEST = 60  # points in a refutation that is worth polishing
_ROUNDS = ((30, 40), (200, 16))  # conflicts for each option, and how many options; then ever longer searches
_LONG_SEARCHES = 6


class Refutation(NamedTuple):
    option: int
    points: tuple[Point, ...]
    conflicts: int
    step: Deduction | None = None  # once it is polished


class Trials:
    """`possible` holds the options that are known to fit every point in sight."""

    def __init__(self, desk: Desk, lenses: Lenses) -> None:
        self._desk, self._lenses = desk, lenses
        self._points = list(desk.points.structural)
        self._probe: Probe | None = None
        self._pool: dict[int, Refutation] = {}
        self._failures = Counter[int]()
        self._by_clue: dict[Clue | None, Switch] = {}
        self._orders: dict[Cell, list[Point]] = {}
        self._depth = 0  # the round that last gave a step
        self.possible: Options = 0

    def add(self, points: Sequence[Point]) -> None:
        """Take in points that have come to light."""
        self._points += points
        self._probe, self._orders, self.possible = None, {}, 0

    @cached_property
    def _prover(self) -> Whole:
        return Whole(self._desk)

    def find(self, notes: Notes, focus: Cell) -> Deduction | None:
        """A step, or None once every living option of the answer is known to be possible."""
        gc.collect(0)  # the lenses of earlier trials hold solvers, and are freed only by the collector
        self._pool = {option: found for option, found in self._pool.items() if notes.alive >> option & 1}
        probe = self._probe = self._probe or Probe(self._desk, self._points)
        failing = probe.failing(notes, self._doubted(notes))
        self._wire(notes)
        of_option = self._desk.slots.of_option
        for option in sorted(failing, key=lambda option: distance(of_option[option].cells, focus))[:_CORES]:
            self._try(notes, option, _ROUNDS[0][0])

        reach: dict[int, float] = {}
        for depth in count(max(0, self._depth - 1)):
            if self._pool:
                break
            doubted = self._doubted(notes)
            if not doubted & self._desk.slots.answers:
                return None
            self._depth = depth
            effort, most = _ROUNDS[depth] if depth < len(_ROUNDS) else (200 * 4 ** (depth - 1), _LONG_SEARCHES)
            reach = reach or probe.reach(notes, doubted)
            ranked = sorted(members(doubted), key=lambda option: -reach[option] / (1 + self._failures[option]))
            for option in ranked[:most]:
                if not self.possible >> option & 1:
                    self._try(notes, option, effort, finely=depth < len(_ROUNDS))
                if len(self._pool) >= (3 if depth == 0 else 1):
                    break
        polished = _POLISHED if self._prover.session.size < _LARGE_PUZZLE else _POLISHED // 2
        for found in sorted(self._pool.values(), key=lambda found: _size(found.points))[:polished]:
            if found.step is None:
                self._pool[found.option] = self._polished(notes, found)
        best = min(self._pool.values(), key=lambda found: found.step.hardness if found.step else inf)
        assert best.step
        if not best.step.supposed:
            self._lenses.learn(best.points)
        best.step.kills &= notes.alive
        return best.step

    def _doubted(self, notes: Notes) -> Options:
        return notes.alive & ~notes.entered & ~self.possible & ~self._desk.solution

    def _wire(self, notes: Notes) -> None:
        prover = self._prover
        for point in self._points[len(prover.switches) :]:
            prover.switches[point] = switch = prover.session.switch(point.claims)
            owner = None if point.structural else point.clue
            if owner not in self._by_clue:
                self._by_clue[owner] = prover.session.new_switch()
            prover.session.require_one([-self._by_clue[owner], switch])
        prover.catch_up(self._desk.slots.everything & ~notes.alive)

    def _try(self, notes: Notes, option: int, effort: int, finely: bool = True) -> None:
        """Try to refute an option. Points are switched on nearest first, so that a refutation tends to stay close."""
        prover, cells = self._prover, self._desk.slots.of_option[option].cells
        session, spot = prover.session, cells[len(cells) // 2] if cells else Cell(1, 1)
        switches = [prover.switches[point] for point in self._nearest(spot)] if finely else [*self._by_clue.values()]
        before = session.effort
        answer = self._desk.ask(session, [prover.literals[option], *switches], effort)
        if answer:
            has = session.filling().has
            self.possible |= union(1 << one for one in members(notes.alive) if has(prover.literals[one]))
        elif answer is None:
            self._failures[option] += 1
        else:
            core = set(session.core())
            points = [
                point
                for point in self._nearest(spot)
                if prover.switches[point] in core or self._by_clue[None if point.structural else point.clue] in core
            ]
            if option not in self._pool or _size(points) + 1 < _size(self._pool[option].points):
                self._pool[option] = Refutation(option, tuple(points), session.effort - before)

    def _nearest(self, spot: Cell) -> list[Point]:
        if spot not in self._orders:
            self._orders[spot] = sorted(self._points, key=lambda p: (not p.structural, distance(p.cells, spot)))
        return self._orders[spot]

    def _polished(self, notes: Notes, found: Refutation) -> Refutation:
        """The refutation with the smallest step that can be made of it."""
        desk, option = self._desk, 1 << found.option
        points, needs = [point for point in found.points if not point.structural], desk.slots.everything & ~notes.alive
        structure = [point for point in found.points if point.structural]
        slot = desk.slots.of_option[found.option]
        own = Point(None, slot.unknowns, True)  # says nothing, but brings the slot into view
        lens = Lens(desk, [*found.points, own]) if len(points) <= _LARGEST else None
        step = None
        if lens and (reason := lens.reason(notes.alive, option)):
            points, needs = list(reason.points), reason.needs
            if hardness.weight(points) <= 2:
                step = direct(desk, lens, notes, reason, option)
                like = slot.mask | union(1 << one for one in self._pool) if lens.bulky else lens.scope
                step.kills |= lens.also(reason, like & lens.scope & notes.alive & ~desk.solution & ~option)
                step.points = step.points or tuple(structure)
            # The fewest points may need a split into cases, where the ones first found make a plain chain.
            step = step or self._trial(notes, option, [*structure, *points])
            if len(points) < len(found.points) - len(structure) <= _LARGEST // 2:
                step = step or self._trial(notes, option, found.points)
        cost = hardness.search(found.conflicts) + min(_size(points), _LARGEST)
        step = step or Deduction("search", tuple(points or structure), option, needs, cost, supposed=option)
        return found._replace(points=(*points, *structure), step=step)

    def _trial(self, notes: Notes, option: Options, points: Sequence[Point]) -> Deduction | None:
        if not (links := chain(self._desk, [self._lenses.alone(point) for point in points], notes.alive, option)):
            return None
        used = tuple(dict.fromkeys(point for link in links for point in link.points))
        needs = union(link.needs for link in links) & ~notes.alive & ~next(self._desk.slots.touched(option)).mask
        cost = hardness.trial(sum(not link.points[0].structural for link in links))
        return Deduction("trial", used, option, needs, cost, supposed=option, chain=links)


def _size(points: Sequence[Point]) -> float:
    stated = [point for point in points if not point.structural]
    return hardness.weight(stated) + len({point.clue for point in stated}) / 2
