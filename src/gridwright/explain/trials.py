"""Finding a step when no direct one is on offer: suppose something, and follow it to a contradiction."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from gridwright.engine.session import Session, Switch
from gridwright.explain import hardness
from gridwright.explain.chains import chain
from gridwright.explain.deduction import Deduction, Notes
from gridwright.explain.lens import Desk, Lens
from gridwright.explain.lenses import Lenses, direct, distance
from gridwright.explain.points import Point
from gridwright.explain.slots import Options, members, union
from gridwright.grid.cells import Cell
from gridwright.puzzle.clue import Clue

_CORES = 30  # options whose refutation is looked at
_POLISHED = 4  # and of those, how many are made as small as possible
_LARGEST = 60  # points in a refutation that is worth polishing
_ROUNDS = ((30, 40), (200, 16))  # conflicts for each option, and how many options; then ever longer searches
_LONG_SEARCHES = 6


class Refutation(NamedTuple):
    option: int
    points: tuple[Point, ...]
    conflicts: int


class _Whole:
    """A solver for the whole puzzle that is kept up to date with the notes."""

    def __init__(self, desk: Desk, points: Sequence[Point] = ()) -> None:
        claims = [claim for point in points for claim in point.claims]
        self.session = Session(desk.slots.model, desk.budget, claims, bare=True)
        self.literals = [self.session.holds(test) for slot in desk.slots.all for test in slot.tests]
        self.switches: dict[Point, Switch] = {}
        self._gone: Options = 0

    def catch_up(self, gone: Options) -> None:
        for option in members(gone & ~self._gone):
            self.session.require_one([-self.literals[option]])
        self._gone = gone


class Trials:
    """`possible` holds the options that are known to fit every point in sight."""

    def __init__(self, desk: Desk, lenses: Lenses) -> None:
        self._desk, self._lenses = desk, lenses
        self._points = list(desk.points.structural)
        self._probe: _Whole | None = None
        self._pool: dict[int, Refutation] = {}
        self._failures = Counter[int]()
        self._by_clue: dict[Clue | None, Switch] = {}
        self._depth = 0  # the round that last gave a step
        self.possible: Options = 0

    def add(self, points: Sequence[Point]) -> None:
        """Take in points that have come to light."""
        self._points += points
        self._probe, self.possible = None, 0

    @cached_property
    def _prover(self) -> _Whole:
        return _Whole(self._desk)

    def find(self, notes: Notes, focus: Cell) -> Deduction | None:
        """A step, or None once every living option of the answer is known to be possible."""
        self._pool = {option: found for option, found in self._pool.items() if notes.alive >> option & 1}
        failing, reach = self._look_ahead(notes)
        self._wire(notes)
        of_option = self._desk.slots.of_option
        for option in sorted(failing, key=lambda option: distance(of_option[option].cells, focus))[:_CORES]:
            self._try(notes, option, _ROUNDS[0][0])
        reach |= dict.fromkeys(failing, len(of_option))
        for depth in count(max(0, self._depth - 1)):
            if self._pool:
                break
            doubted = self._doubted(notes)
            if not doubted & self._desk.slots.answers:
                return None
            self._depth = depth
            effort, most = _ROUNDS[depth] if depth < len(_ROUNDS) else (200 * 4 ** (depth - 1), _LONG_SEARCHES)
            ranked = sorted(members(doubted), key=lambda option: -reach.get(option, 0) / (1 + self._failures[option]))
            for option in ranked[:most]:
                if not self.possible >> option & 1:
                    self._try(notes, option, effort, finely=depth < len(_ROUNDS))
                if len(self._pool) >= (3 if depth == 0 else 1):
                    break
        smallest = sorted(self._pool.values(), key=lambda found: _size(found.points))[:_POLISHED]
        steps = [self._polished(notes, found) for found in smallest]
        best = min(steps, key=lambda step: step.hardness)
        if not best.supposed:
            self._lenses.learn(self._pool[next(o for o in members(best.kills) if o in self._pool)].points)
        return best

    def _doubted(self, notes: Notes) -> Options:
        return notes.alive & ~notes.entered & ~self.possible & ~self._desk.solution

    def _look_ahead(self, notes: Notes) -> tuple[list[int], dict[int, int]]:
        """The options that fail without any search, and how much each of the others leads to."""
        probe = self._probe = self._probe or _Whole(self._desk, self._points)
        probe.catch_up(self._desk.slots.everything & ~notes.alive)
        failing, reach = [], {}
        for option in members(self._doubted(notes)):
            self._desk.budget.check()
            implied = probe.session.implied([probe.literals[option]])
            if implied is None:
                failing.append(option)
            else:
                # Ruling out one of two options decides the slot, which is worth more than ruling out one of nine.
                reach[option] = len(implied) // (self._desk.slots.of_option[option].mask & notes.alive).bit_count()
        return failing, reach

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
            if option not in self._pool or _size(points) < _size(self._pool[option].points):
                self._pool[option] = Refutation(option, tuple(points), session.effort - before)

    def _nearest(self, spot: Cell) -> list[Point]:
        known = vars(self).setdefault("_orders", {})
        if len(known.get(spot, ())) != len(self._points):
            known[spot] = sorted(self._points, key=lambda point: (not point.structural, distance(point.cells, spot)))
        found: list[Point] = known[spot]
        return found

    def _polished(self, notes: Notes, found: Refutation) -> Deduction:
        """The smallest step that can be made of a refutation."""
        desk, option = self._desk, 1 << found.option
        slot = desk.slots.of_option[found.option]
        own = Point(None, slot.unknowns, True)  # says nothing, but brings the slot into view
        points, needs = [point for point in found.points if not point.structural], desk.slots.everything & ~notes.alive
        structure = [point for point in found.points if point.structural]
        if len(points) <= _LARGEST:
            lens = Lens(desk, [*found.points, own])
            if reason := lens.reason(notes.alive, option):
                points, needs = list(reason.points), reason.needs
                self._pool[found.option] = found._replace(points=(*points, *structure))
                if points and hardness.weight(points) <= 2:
                    step = direct(desk, lens, notes, reason, option)
                    step.kills |= lens.also(reason, lens.scope & notes.alive & ~desk.solution & ~option)
                    return step
                lenses = [self._lenses.alone(point) for point in (*structure, *points)]
                if links := chain(desk, lenses, notes.alive, option):
                    used = tuple(dict.fromkeys(point for link in links for point in link.points))
                    needs = union(link.needs for link in links) & ~notes.alive & ~slot.mask
                    cost = hardness.trial(sum(not link.points[0].structural for link in links))
                    return Deduction("trial", used, option, needs, cost, supposed=option, chain=links)
        cost = hardness.search(found.conflicts) + min(_size(points), _LARGEST)
        return Deduction("search", tuple(points or structure), option, needs, cost, supposed=option)


def _size(points: Sequence[Point]) -> float:
    stated = [point for point in points if not point.structural]
    return hardness.weight(stated) + len({point.clue for point in stated}) / 2
