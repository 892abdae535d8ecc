"""Finding direct steps: those that one point makes, or a point with its closest neighbours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.questions.explain import hardness
from gridwright.questions.explain.deduction import Deduction, Notes
from gridwright.questions.explain.lens import Desk, Lens, Reason
from gridwright.questions.explain.points import Point
from gridwright.questions.explain.slots import Kind, Options, Slot, Unknowns, members

_ENOUGH = 4  # steps on offer, after which no more are looked for
_MOST_UNSEEN = 8  # times as many steps as were found
_TARGETS = 3  # slots of one lens that are given a reason
_NEIGHBOURS = 7
_SMALL, _MIDDLING = 5, 14  # cells


def distance(cells: Cells | frozenset[Cell], focus: Cell) -> int:
    return min([abs(cell.row - focus.row) + abs(cell.col - focus.col) for cell in cells], default=0)


class Lenses:
    """The lenses of a puzzle, in bands from the easiest to use to the hardest."""

    BANDS = 4

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.routine: list[Lens] = []
        self._bands: list[list[Lens]] = [[] for _ in range(self.BANDS)]
        self._single: dict[Point, Lens] = {}
        self._plains: dict[Unknowns, Lens] = {}
        self._seen: list[Point] = []
        self._lonely: list[Point] = []  # those whose neighbours have not been gathered
        self._wide: set[frozenset[Point]] = set()
        self._offers: dict[Lens, tuple[Options, Deduction | None]] = {}
        for point in desk.points.structural:
            lens = self.alone(point)
            kinds, layers = {slot.kind for slot in lens.slots}, {slot.layer for slot in lens.slots}
            # What only ties one layer to another goes without saying.
            if Kind.PLACEMENT in kinds or (Kind.ABSENT in kinds and len(layers) > 1):
                self.routine.append(lens)
            else:
                self._file(lens)

    def obvious(self) -> list[Deduction]:
        """What structure rules out before any clue is read, outside the answer: a group has no size 0."""
        slots = self._desk.slots
        lenses = [lens for band in self._bands for lens in band if any(s.layer == "sizes" for s in lens.slots)]
        found = [(lens, lens.refuted(slots.everything) & ~slots.answers) for lens in lenses]
        return [Deduction("tie", lens.points, kills, 0, 0) for lens, kills in found if kills]

    def alone(self, point: Point) -> Lens:
        if point not in self._single:
            self._single[point] = Lens(self._desk, [point])
        return self._single[point]

    def add(self, points: Sequence[Point], houses: Sequence[Point]) -> None:
        """Take in points that have come to light. Plain `houses` have patterns of their own."""
        self._seen += [*points, *houses]
        self._lonely = [point for point in self._seen if point.clue and point.clue.cells and point not in houses]
        alike: dict[tuple[object, Unknowns], list[Point]] = {}
        for point in points:
            alike.setdefault((point.clue, point.unknowns), []).append(point)
        for some in alike.values():
            self._file(Lens(self._desk, some) if len(some) > 1 else self.alone(some[0]))

    def _file(self, lens: Lens) -> None:
        if _watched(lens):
            self._bands[(len(lens.cells) > _SMALL) + (len(lens.cells) > _MIDDLING)].append(lens)

    def learn(self, points: Sequence[Point]) -> None:
        """Keep an eye on points that have worked together."""
        if (key := frozenset(points)) not in self._wide and len(key) > 1:
            self._wide.add(key)
            self._bands[-1] += [lens for lens in [Lens(self._desk, points)] if lens.scope and not lens.bulky]

    def _gather(self) -> None:
        by_cell: dict[Cell, list[Point]] = {}
        for point in self._seen if self._lonely else ():
            for cell in point.cells:
                by_cell.setdefault(cell, []).append(point)
        for point in self._lonely:
            near = dict.fromkeys(other for cell in sorted(point.cells) for other in by_cell[cell] if other is not point)
            closeness = {other: _closeness(point, other) for other in near}
            best = sorted([other for other in near if closeness[other]], key=lambda other: -closeness[other])
            self.learn([point, *best[:_NEIGHBOURS]])
        self._lonely = []

    def offers(self, notes: Notes, band: int, focus: Cell) -> list[Deduction]:
        """Some steps of a band, nearest to the last step. They are repeated to stand for those not looked for."""
        if band == self.BANDS - 1:
            self._gather()
        alive = notes.alive
        lenses = self._bands[band] = [lens for lens in self._bands[band] if lens.scope & ~notes.entered]
        waiting = [lens for lens in lenses if not lens.is_current(alive) or lens.refuted(alive)]
        found: list[Deduction] = []
        waiting.sort(key=lambda lens: (distance(lens.points[0].cells, focus), len(lens.cells)))
        for tried, lens in enumerate(waiting, 1):
            self._desk.budget.check()
            if offer := self._offer(lens, notes):
                found.append(replace(offer, routine=[]))
                if len(found) == _ENOUGH:
                    return found * min(len(waiting) // tried, _MOST_UNSEEN)
        return found

    def _offer(self, lens: Lens, notes: Notes) -> Deduction | None:
        alive = notes.alive & lens.scope
        seen, offer = self._offers.get(lens, (-1, None))
        if offer and lens.costly and offer.kills & alive:  # it still holds, though an easier one may have come up
            return replace(offer, kills=offer.kills & alive)
        if seen != alive:
            # A point must not take the credit for what holds without it, such as that a group has one colour.
            plain = self._plain(lens) if lens.refuted(alive) else None
            offer = self._best(plain if plain.refuted(alive) else lens, notes) if plain else None
            self._offers[lens] = alive, offer
        return offer

    def _plain(self, lens: Lens) -> Lens:
        """The lens on the same unknowns, with only their structure."""
        if all(point.structural for point in lens.points) or not lens.entangled:
            return lens
        if lens.unknowns not in self._plains:
            owner = self._desk.points.owner(lens.unknowns)
            self._plains[lens.unknowns] = Lens(self._desk, [Point(owner, lens.unknowns, True)])
        return self._plains[lens.unknowns]

    def _best(self, lens: Lens, notes: Notes) -> Deduction | None:
        """The easiest of the reasons for what the lens rules out in its most promising slots."""
        alive, refuted = notes.alive, lens.refuted(notes.alive)
        home = min(lens.points[0].cells or lens.cells, default=Cell(1, 1))

        def promise(slot: Slot) -> tuple[bool, bool, int, int]:
            left = (slot.mask & alive & ~refuted).bit_count()
            return left > 1, not slot.answer, distance(slot.cells, home), left

        steps = []
        for slot in sorted(self._desk.slots.touched(refuted), key=promise)[: 1 if lens.costly else _TARGETS]:
            kills = refuted & slot.mask
            reason = lens.reason(alive, kills)
            if len(lens.points) > 1 and kills.bit_count() > 1 and (not reason or len(reason.points) > 2):
                kills = 1 << next(members(kills))  # one at a time may take fewer points
                reason = lens.reason(alive, kills)
            if reason:
                steps.append(direct(self._desk, lens, notes, reason, kills))
                if not reason.needs:
                    break
        if best := min(steps, key=lambda one: one.hardness, default=None):
            best.kills |= lens.also(Reason(best.points, best.needs), refuted & ~best.kills)
            best.points = best.points or tuple(point for point in lens.points if point.structural) or lens.points[:1]
        return best


def direct(desk: Desk, lens: Lens, notes: Notes, reason: Reason, kills: Options) -> Deduction:
    """The step that a reason makes."""
    premises = [s for s in desk.slots.touched(reason.needs) if not (lens.bulky and s.kind is Kind.PLACEMENT)]
    cells = {cell for point in reason.points for cell in point.cells} or lens.cells
    waiting = {cell for slot in lens.slots if not slot.mask & notes.entered for cell in slot.cells}
    cost = hardness.direct(reason.points, len(premises), len(cells & waiting))
    looked_at = tuple(sorted({cell for slot in premises for cell in slot.cells}))
    technique = ("layout", "one claim", "several claims")[min(len(reason.points), 2)]
    return Deduction(technique, reason.points, kills, reason.needs, cost, looked_at)


def _watched(lens: Lens) -> bool:
    """Trials find what a bulky lens has to say more cheaply, unless it is about areas, which they see late."""
    return bool(lens.scope) and (not lens.bulky or lens.areas)


def _closeness(point: Point, other: Point) -> float:
    """How likely two points are to say more together than apart."""
    shared = len(point.cells & other.cells)
    if shared < 2 and point.clue is not other.clue:
        return 0
    return shared / len(point.cells | other.cells) + (point.clue is other.clue) / 4
