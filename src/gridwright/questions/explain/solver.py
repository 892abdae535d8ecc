"""Working through a puzzle as a person would: always the easiest kind of step, and near the last one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from gridwright.errors import InternalError
from gridwright.grid.cells import Cell
from gridwright.puzzle.layers import EMPTY
from gridwright.questions.explain.deduction import Deduction
from gridwright.questions.explain.fog import lighting_layer, lit_cells
from gridwright.questions.explain.houses import Houses
from gridwright.questions.explain.lens import Desk
from gridwright.questions.explain.lenses import Lenses, distance
from gridwright.questions.explain.naming import Naming
from gridwright.questions.explain.points import Point
from gridwright.questions.explain.slots import Options, Slot, Unknowns, union
from gridwright.questions.explain.totals import leftovers
from gridwright.questions.explain.trials import Trials

_A_STEP_AWAY = 0.02  # how much harder a step is for each cell of distance from the last


class Solver:
    """Gives deductions one at a time. Raises Contradiction, Spent and OutOfTime."""

    def __init__(self, desk: Desk, houses: Houses) -> None:
        self._desk, self._slots = desk, desk.slots
        self.notes = desk.notes
        self._houses, self._lenses = houses, Lenses(desk)
        self._trials, self._naming = Trials(desk, self._lenses), Naming(desk.slots)
        self._answers = self.notes.open_answers
        self.unseen = list(desk.points.stated)  # under the fog
        self._seen: list[Point] = []
        self._derived: dict[Unknowns, Point] = {}
        self._correct: list[Cell] = []
        self._lighting = lighting_layer(desk.slots.model)
        self._focus = Cell(1, 1)
        self._looked = -1

    def deductions(self, entered: Options = 0) -> Iterator[Deduction]:
        """Every step until the answer is entered or nothing more follows. `entered` is what an attempt rules out."""
        start = self._lenses.obvious()
        for tie in start:
            self.notes.take(tie)
        if entered:
            yield self._take(Deduction("attempt", (), entered, 0, 0, routine=start))
        first = self._light() or Deduction("givens", (), 0, 0, 0)
        first.routine[:0] = [] if entered else start
        yield self._take(first)
        while True:
            while self.unseen and self._looked != len(self._correct):
                if givens := self._light():
                    yield self._take(givens)
            if not self.notes.open_answers or not (offers := self._offers()):
                return
            best = min(offers, key=lambda offer: offer.hardness * (1 + _A_STEP_AWAY * self._distance(offer)))
            best.on_offer = tuple(offer.hardness for offer in offers)
            best.open_share = self.notes.open_answers / self._answers
            yield self._take(best)

    def _distance(self, deduction: Deduction) -> int:
        return distance(next(self._slots.touched(deduction.kills)).cells, self._focus)

    def _offers(self) -> Sequence[Deduction]:
        notes, houses, lenses = self.notes, self._houses, self._lenses
        self._desk.budget.check(f"{notes.open_answers:,} entries to explain")
        return (
            houses.singles(notes)
            or lenses.offers(notes, 0, self._focus)
            or lenses.offers(notes, 1, self._focus)
            or [*houses.patterns(notes, 1), *houses.patterns(notes, 2)]
            or lenses.offers(notes, 2, self._focus)
            or self._name()
            or [*houses.patterns(notes, 3), *lenses.offers(notes, 3, self._focus)]
            or [*houses.patterns(notes, 4)]
            or [*filter(None, [self._trials.find(notes, self._focus)])]
        )

    def _name(self) -> list[Deduction]:
        if not (found := self._naming.find(self.notes)):
            return []
        naming, slot = found
        if naming.kills & self._desk.solution:  # rename the known solution to suit
            one, other = slot.tokens_in(self._desk.solution)[0], slot.tokens_in(self.notes.alive & ~naming.kills)[0]
            for each in self._slots.all:
                if (both := each.option(one) | each.option(other)) & self._desk.solution:
                    self._desk.solution ^= both
        return [naming]

    def _light(self) -> Deduction | None:
        """Take in the points that can now be seen. Those that simply state an option make one step."""
        self._looked = len(self._correct)
        lit = lit_cells(self._slots.model, self._correct)
        seen = self.unseen if lit is None else self._desk.points.lit(self.unseen, set(lit))
        if not seen:
            return None
        self.unseen = [] if lit is None else [point for point in self.unseen if point not in seen]
        givens = {point: kills for point in seen if (kills := self._stated(point))}
        known = len(self._houses.all)
        others = {point: self._houses.add(point) for point in seen if point not in givens}
        self._seen += others
        for point in leftovers(self._slots, self._houses.all, self._seen):
            if self._derived.setdefault(point.unknowns, point) is point:
                others[point] = False
        self._lenses.add([p for p, plain in others.items() if not plain], [p for p, plain in others.items() if plain])
        self._trials.add(list(others))
        # A given that was worked out in the dark is no news when the fog lifts.
        found = 0 if lit is None else self.notes.entered & ~self.notes.alive
        step = Deduction("givens", tuple(givens), union(givens.values()) & ~found, 0, 0)
        for house in self._houses.all[known:]:
            self._cross(step, self._houses.catch_up(self.notes, house))
        return step

    def _stated(self, point: Point) -> Options:
        if point.clue and point.clue.definition is None:
            for slot in self._slots.within(point.unknowns):
                for at, test in enumerate(slot.tests, slot.first):
                    if point.claims[0].test is test:
                        return slot.mask & ~(1 << at)
                    if point.claims[0].test is getattr(test, "opposite", None):
                        return 1 << at
        return 0

    def _take(self, step: Deduction) -> Deduction:
        """Apply a step, and all that goes with it as a matter of routine."""
        notes = self.notes
        self._entered(step, notes.take(step))
        if step.technique in ("givens", "attempt", "naming"):
            self._desk.granted |= step.kills
        while stale := [
            lens for lens in self._lenses.routine if not lens.is_current(notes.alive) or lens.refuted(notes.alive)
        ]:
            for lens in stale:
                if kills := lens.refuted(notes.alive):
                    reasons = (
                        lens.reason(notes.alive, kills & slot.mask, False) for slot in self._slots.touched(kills)
                    )
                    needs = union(reason.needs if reason else lens.scope & ~notes.alive for reason in reasons)
                    step.routine.append(tie := Deduction("tie", lens.points, kills, needs, 0))
                    self._entered(step, notes.take(tie))
        if self._desk.solution & ~notes.alive:
            raise InternalError("A step of the solve path rules out a solution.")
        self._focus = next((slot.cells[0] for slot in self._slots.touched(step.kills) if slot.cells), self._focus)
        return step

    def _entered(self, step: Deduction, slots: Sequence[Slot]) -> None:
        for slot in slots:
            self._cross(step, self._houses.crossings(self.notes, slot))
            empty = slot.layer == "digits" and slot.option(EMPTY) & self.notes.alive
            if slot.layer == self._lighting and slot.public and not empty:
                read = self._slots.model.document.givens if step.technique == "givens" else ()
                self._correct += [cell for cell in slot.cells if cell not in read]

    def _cross(self, step: Deduction, crossings: Iterable[Deduction]) -> None:
        for crossing in crossings:
            self.notes.take(crossing, enters=False)
            step.routine.append(crossing)
