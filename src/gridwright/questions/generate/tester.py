"""The explainer as a test solver: it follows a draft as far as a person could, and says how hard that was."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log2
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.compile.build import Compiled
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.meter import bulk_work
from gridwright.puzzle.claim import Claim
from gridwright.questions.explain.difficulty import stars
from gridwright.questions.explain.notes import Deduction
from gridwright.questions.explain.path import Explanation, rated
from gridwright.questions.explain.premises import with_sources
from gridwright.questions.explain.pruning import pruned
from gridwright.questions.explain.repertoire import Level
from gridwright.questions.explain.run import Run
from gridwright.questions.explain.slots import COMMON_SUM, Options, union
from gridwright.questions.explain.step import STARTS, TRIALS
from gridwright.questions.generate.kinds import Orbit, Piece
from gridwright.questions.generate.prover import Answer, keyed

_CHECK, _CONFLICT, _STEP, _OPTION = 25, 30, 150, 10  # ticks
_UNLIMITED = 10**12  # conflicts
_SIDE_NOTE = 0.2  # what a note on a hidden value is worth, beside one on the answer


class Grade(NamedTuple):
    """What a finished path is like. One that was too long to follow has no difficulty."""

    difficulty: float | None = None
    trials: int | None = None
    opening: float = 0.0  # the share of the answer that singles alone fill in at the start
    tail: float = 0.0  # the share that is still open after the last idea
    unused: tuple[str, ...] = ()  # rules that no step cites

    @property
    def stars(self) -> int | None:
        return None if self.difficulty is None else stars(self.difficulty)


class Gain(NamedTuple):
    """What a clue would settle, in bits: by itself, and with the plain steps that follow from it."""

    at_once: float
    in_all: float


class Tester:
    """One solve path. Its work is counted in the budget's ticks. Without `conflicts`, it may take any effort."""

    def __init__(self, compiled: Compiled, budget: Budget, conflicts: int | None = None) -> None:
        self._compiled, self._budget = compiled, budget
        self._own = budget.part(reports=lambda doing: False)
        self._conflicts = conflicts or _UNLIMITED
        self._run = Run(compiled.model, self._own, self._conflicts)
        # No step is taken for granted because of this. It only spares the search for options that are possible.
        self._run.context.is_unique = True
        self._slots, self._claims = self._run.slots, dict[Piece, list[Claim]]()
        self._answer: Answer | None = None
        self.cost = 0  # ticks
        self._count()

    def _count(self) -> None:
        run = self._run
        conflicts = self._conflicts - (run.context.effort or 0)
        options = len(self._slots.of_option)
        cost = _CHECK * self._own.checks + _CONFLICT * conflicts + _STEP * len(run.path) + _OPTION * options
        cost += self._slots.ticks
        more, self.cost = cost - self.cost, cost
        self._budget.spend(more)

    def go(self, deepest: Level, answer: Answer | None = None) -> bool:
        """Whether the path reaches the end with steps up to that level. Knowing the answer spares it work."""
        run = self._run
        if answer and answer is not self._answer:
            self._answer, solution = answer, self._options_of(answer)
            # The path may have given the colours other names than the answer does.
            run.context.solution = 0 if solution & ~run.solver.notes.alive else solution
        run.work(deepest=deepest)
        if deepest < Level.SUMS and run.finished and not run.solved and run.solver.has_wide_claims:
            run.work(deepest=Level.SUMS)
        self._count()
        return self.solved

    def _options_of(self, answer: Answer) -> Options:
        slots = self._slots
        self._budget.spend(10 * len(slots.of_option))
        # Where clues have unknowns of their own, the hidden slots are not those of the frame.
        same = len(slots.model.unknowns) == len(answer.model.unknowns)
        known = (pair for pair in keyed(slots) if pair[1].public or (same and not pair[1].layer.startswith(COMMON_SUM)))
        return union(slot.option(answer.options.get(key, "")) for key, slot in known)

    def go_as_explained(self) -> bool:
        """Whether the path reaches the end, with just the steps that `explain` takes."""
        self._run.judge()
        self._run.work()
        self._count()
        return self.solved

    @property
    def solved(self) -> bool:
        return self._run.finished and self._run.solved

    @property
    def is_broken(self) -> bool:
        """Whether the path has met a contradiction."""
        return not self._run.finished

    def _bits(self, before: Options, kills: Options) -> float:
        found = 0.0
        for slot in self._slots.touched(kills):
            left = (slot.mask & before & ~kills).bit_count()
            found += log2((slot.mask & before).bit_count() / max(1, left)) * (1 if slot.answer else _SIDE_NOTE)
        return found

    @cached_property
    def all_bits(self) -> float:
        """How much there is to settle in the empty grid."""
        return sum(log2(len(slot.tests)) for slot in self._slots.all if slot.answer) or 1

    @property
    def progress(self) -> float:
        """The share of the answer that is settled, with pencil marks counted."""
        everything = self._slots.everything
        return self._bits(everything, self._slots.answers & ~self._run.solver.notes.alive) / self.all_bits

    def open_cells(self) -> dict[Cell, float]:
        """The cells that are not finished, each with the share of it that is still to be settled."""
        alive = self._run.solver.notes.alive
        whole: dict[Cell, float] = {}
        left: dict[Cell, float] = {}
        for slot in (slot for slot in self._slots.all if slot.answer):
            for cell in self._cells(slot.cells):
                whole[cell] = whole.get(cell, 0) + log2(len(slot.tests))
                left[cell] = left.get(cell, 0) + log2(max(1, (slot.mask & alive).bit_count()))
        return {cell: bits / whole[cell] for cell, bits in left.items() if bits}

    def _cells(self, places: Cells) -> Iterator[Cell]:
        return (cell for place in places for cell in self._slots.model.grid.cells_around(place))

    @property
    def lit(self) -> Cells | None:
        return self._run.solver.lit

    def _claims_of(self, orbit: Orbit) -> list[Claim] | None:
        """None if they bring unknowns of their own, for which this path has no notes."""
        for piece in orbit:
            if piece not in self._claims:
                self._claims[piece] = self._compiled.claims_of(piece.clue(self._slots.model.grid), self._budget)
                self._budget.spend(100 + 30 * len(self._claims[piece]))
        claims = [claim for piece in orbit for claim in self._claims[piece]]
        hiding = any(claim.structural or self._compiled.hides(claim.clue) for claim in claims if claim.clue)
        return None if hiding else [claim for claim in claims if not claim.structural]

    def gain(self, orbit: Orbit) -> Gain | None:
        """None if the pieces cannot hold, cannot be seen, or are only about what is finished."""
        if (claims := self._claims_of(orbit)) is None:
            return Gain(0, 0)
        slots, alive = self._slots, self._run.solver.notes.alive
        unknowns = slots.unknowns_of(claim.whole for claim in claims)
        if not any(slot.unknowns & unknowns and slot.is_open(alive) for slot in slots.all):
            return None
        with bulk_work():
            found = self._run.solver.preview(claims)
        self._budget.spend(1000)
        self._count()
        return Gain(*[self._bits(alive, kills) for kills in found]) if found else None

    def add(self, orbit: Orbit) -> bool:
        """Let the pieces count from here on. False if the path would have to start again for that."""
        claims = self._claims_of(orbit)
        # A clue may name a colour to which the path has already given a name of its own.
        named = any(isinstance(value, str) for piece in orbit for _, value in piece.arguments)
        if claims is None or (named and any(step.technique == "naming" for step in self._run.path)):
            return False
        self._run.solver.add(claims)
        return True

    @cached_property
    def _steps(self) -> Sequence[Deduction]:
        """Those that the finished path needs."""
        with bulk_work():
            steps = pruned(self._slots, self._run.path, self._slots.answers)
        self._budget.spend(3 * _STEP * len(steps))
        return steps

    @cached_property
    def _cited(self) -> set[tuple[str, frozenset[Cell]]]:
        """The rule and the places of each clue that some step uses."""
        found = set()
        for one in (one for step in self._steps for one in (step, *step.routine) if one.kills):
            for premise in with_sources(one.inference.cited(one.before, one.kills)):
                if premise.clue:
                    found.add((premise.clue.rule, frozenset(premise.clue.cells)))
        return found

    def uses(self, orbit: Orbit) -> bool:
        """Whether some step of the finished path cites one of the pieces."""
        if orbit[0].kind.mark:
            return True
        clues = [piece.clue(self._slots.model.grid) for piece in orbit]
        return any((clue.rule, frozenset(clue.cells)) in self._cited for clue in clues)

    @cached_property
    def grade(self) -> Grade:
        """Of the path once it is finished."""
        if not self.solved:
            return Grade()
        steps = [step for step in self._steps if step.technique not in STARTS]
        ideas = [step.open_share for step in steps if not step.technique.endswith("single")]
        start = steps[0].open_share if steps else 1
        used = {rule for rule, _ in self._cited}
        stated = (claim.clue for claim in self._slots.model.claims if not claim.structural)
        unused = dict.fromkeys(clue.rule for clue in stated if clue and clue.definition and clue.rule not in used)
        trials = sum(step.technique in TRIALS for step in steps)
        opening, tail = (1 - ideas[0] / start, ideas[-1] / start) if ideas and start else (1, 1)
        return Grade(rated(self._steps), trials, opening, tail, tuple(unused))

    def hardest_places(self) -> list[Cell]:
        """A cell for each step of the finished path, from the step that takes longest to spot."""
        steps = sorted(self._steps, key=lambda step: -rated([step]))
        places = (next(self._cells(self._slots.cells(step.kills)), None) for step in steps if step.on_offer)
        return list(dict.fromkeys(filter(None, places)))

    def break_in(self) -> Cells:
        """Where the first real idea of the finished path is, as `explain` has it."""
        steps = self._run.told(self._slots.answers)[1]
        self._budget.spend(3 * _STEP * len(steps))
        at = Explanation(steps=steps, model=self._slots.model).break_in
        return () if at is None else tuple(self._cells(steps[at].cells or steps[at].grounds))
