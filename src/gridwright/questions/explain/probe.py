"""Solvers for the whole puzzle, and a quick look at where each option leads."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.questions.explain.deduction import Notes
from gridwright.questions.explain.local_solver import Context
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, members
from gridwright.solver.session import Session, Switch

# `Session.implied` passes over every clause, so a large puzzle can afford only so many calls at a time.
_CLAUSE_VISITS = 6_000_000


class FullSolver:
    """A solver that has every option, and is kept up to date with the notes."""

    def __init__(self, context: Context, premises: Sequence[Premise] = ()) -> None:
        claims = [claim for premise in premises for claim in premise.claims]
        self.context, self.session = context, Session(context.slots.model, context.budget, claims, bare=True)
        self.literals = [self.session.holds(test) for slot in context.slots.all for test in slot.tests]
        self.switches: dict[Premise, Switch] = {}
        self._gone: Options = 0

    def catch_up(self, gone: Options) -> None:
        for option in members(gone & ~self._gone):
            self.session.require_one([-self.literals[option]])
        self._gone = gone


class Probe(FullSolver):
    """The solver with every premise in sight fixed. It is the fastest, but cannot tell which premises it used."""

    def __init__(self, context: Context, premises: Sequence[Premise]) -> None:
        super().__init__(context, premises)
        self._failing: dict[int, None] = {}
        self._reach: dict[int, int] = {}  # the longest unmeasured come first

    def failing(self, notes: Notes, doubted: Options) -> list[int]:
        """The options that fail with no search, or next to none."""
        session = self.session
        self.catch_up(self.context.slots.everything & ~notes.alive)
        small = session.size * doubted.bit_count() <= _CLAUSE_VISITS
        for option in members(doubted):
            self.context.budget.check()
            if option in self._failing:
                continue
            before = session.effort
            if small:
                self._measure(option)
            # One that fails without a conflict only follows from another, which the solver has learnt.
            elif session.solve([self.literals[option]], 1) is False and session.effort > before:
                self._failing[option] = None
        return [option for option in self._failing if doubted >> option & 1]

    def _measure(self, option: int) -> None:
        implied = self.session.implied([self.literals[option]])
        self._reach.pop(option, None)
        self._reach[option] = len(self.literals) if implied is None else len(implied)
        if implied is None:
            self._failing[option] = None

    def reach(self, notes: Notes, doubted: Options) -> dict[int, float]:
        """How much would come of trying each option. Ruling out one of two is worth more than one of nine."""
        of_option = self.context.slots.of_option
        left = {option: (of_option[option].mask & notes.alive).bit_count() for option in members(doubted)}
        due = sorted(left.keys() - self._reach.keys(), key=lambda option: (left[option], option))
        for option in [*due, *[one for one in self._reach if one in left]][: _CLAUSE_VISITS // self.session.size + 1]:
            self.context.budget.check()
            self._measure(option)
        return {option: self._reach.get(option, 1) / count for option, count in left.items()}
