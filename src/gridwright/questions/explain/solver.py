"""Working through a puzzle as a person would: always the easiest kind of step, and near the last one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from gridwright.errors import InternalError
from gridwright.grid.cells import Cell
from gridwright.puzzle.layers import EMPTY
from gridwright.questions.explain.deduction import Deduction
from gridwright.questions.explain.fog import lighting_layer, lit_cells
from gridwright.questions.explain.houses import Houses
from gridwright.questions.explain.local_solver import Context
from gridwright.questions.explain.local_solvers import LocalSolvers, distance
from gridwright.questions.explain.naming import Naming
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slot, Unknowns, union
from gridwright.questions.explain.totals import leftovers
from gridwright.questions.explain.trials import Trials

_A_STEP_AWAY = 0.02  # how much harder a step is for each cell of distance from the last


class Solver:
    """Gives deductions one at a time. Raises Contradiction, Spent and OutOfTime."""

    def __init__(self, context: Context, houses: Houses) -> None:
        self._context, self._slots = context, context.slots
        self.notes = context.notes
        self._houses, self._solvers = houses, LocalSolvers(context)
        self._trials, self._naming = Trials(context, self._solvers), Naming(context.slots)
        self._answers = self.notes.open_answers
        self.unseen = list(context.premises.stated)  # under the fog
        self._seen: list[Premise] = []
        self._derived: dict[Unknowns, Premise] = {}
        self._correct: list[Cell] = []
        self._lighting = lighting_layer(context.slots.model)
        self._focus = Cell(1, 1)
        self._looked = -1

    def deductions(self, entered: Options = 0) -> Iterator[Deduction]:
        """Every step until the answer is entered or nothing more follows. `entered` is what an attempt rules out."""
        start = self._solvers.obvious()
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
        notes, houses, solvers = self.notes, self._houses, self._solvers
        self._context.budget.check(f"{notes.open_answers:,} entries to explain")
        return (
            houses.singles(notes)
            or solvers.offers(notes, 0, self._focus)
            or solvers.offers(notes, 1, self._focus)
            or [*houses.patterns(notes, 1), *houses.patterns(notes, 2)]
            or solvers.offers(notes, 2, self._focus)
            or self._name()
            or [*houses.patterns(notes, 3), *solvers.offers(notes, 3, self._focus)]
            or [*houses.patterns(notes, 4)]
            or [*filter(None, [self._trials.find(notes, self._focus)])]
        )

    def _name(self) -> list[Deduction]:
        if not (found := self._naming.find(self.notes)):
            return []
        naming, slot = found
        if naming.kills & self._context.solution:  # rename the known solution to suit
            one, other = slot.tokens_in(self._context.solution)[0], slot.tokens_in(self.notes.alive & ~naming.kills)[0]
            for each in self._slots.all:
                if (both := each.option(one) | each.option(other)) & self._context.solution:
                    self._context.solution ^= both
        return [naming]

    def _light(self) -> Deduction | None:
        """Take in the premises that can now be seen. Those that simply state an option make one step."""
        self._looked = len(self._correct)
        lit = lit_cells(self._slots.model, self._correct)
        seen = self.unseen if lit is None else self._context.premises.lit(self.unseen, set(lit))
        if not seen:
            return None
        self.unseen = [] if lit is None else [premise for premise in self.unseen if premise not in seen]
        givens = {premise: kills for premise in seen if (kills := self._stated(premise))}
        known = len(self._houses.all)
        others = {premise: self._houses.add(premise) for premise in seen if premise not in givens}
        self._seen += others
        for premise in leftovers(self._slots, self._houses.all, self._seen):
            if self._derived.setdefault(premise.unknowns, premise) is premise:
                others[premise] = False
        self._solvers.add([p for p, plain in others.items() if not plain], [p for p, plain in others.items() if plain])
        self._trials.add(list(others))
        # A given that was worked out in the dark is no news when the fog lifts.
        found = 0 if lit is None else self.notes.entered & ~self.notes.alive
        step = Deduction("givens", tuple(givens), union(givens.values()) & ~found, 0, 0)
        for house in self._houses.all[known:]:
            self._cross(step, self._houses.catch_up(self.notes, house))
        return step

    def _stated(self, premise: Premise) -> Options:
        if premise.clue and premise.clue.definition is None:
            for slot in self._slots.within(premise.unknowns):
                for at, test in enumerate(slot.tests, slot.first):
                    if premise.claims[0].test is test:
                        return slot.mask & ~(1 << at)
                    if premise.claims[0].test is getattr(test, "opposite", None):
                        return 1 << at
        return 0

    def _take(self, step: Deduction) -> Deduction:
        """Apply a step, and all that goes with it as a matter of routine."""
        notes = self.notes
        self._entered(step, notes.take(step))
        if step.technique in ("givens", "attempt", "naming"):
            self._context.granted |= step.kills
        while stale := [
            local for local in self._solvers.routine if not local.is_current(notes.alive) or local.refuted(notes.alive)
        ]:
            for local in stale:
                if kills := local.refuted(notes.alive):
                    reasons = (
                        local.reason(notes.alive, kills & slot.mask, False) for slot in self._slots.touched(kills)
                    )
                    needs = union(reason.needs if reason else local.scope & ~notes.alive for reason in reasons)
                    step.routine.append(tie := Deduction("tie", local.premises, kills, needs, 0))
                    self._entered(step, notes.take(tie))
        if self._context.solution & ~notes.alive:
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
