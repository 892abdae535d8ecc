"""What all the parts of one path share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from gridwright.budget import Budget
from gridwright.questions.explain.premises import Premises
from gridwright.questions.explain.slots import Options, Slots
from gridwright.questions.explain.telling.wording import Wording
from gridwright.solver.session import Session, Switch


class Spent(Exception):
    """The effort allowed for a path is used up."""


class Context:
    """`effort` is the number of conflicts left to the path's solvers."""

    def __init__(self, slots: Slots, budget: Budget, effort: int | None) -> None:
        self.slots, self.premises, self.budget, self.effort = slots, Premises(slots), budget, effort
        self.words = Wording(slots)
        self.solution: Options = 0  # the options of one solution, when one is known
        self.is_unique = False

    def spend(self, conflicts: int) -> None:
        """Count other work as so many conflicts."""
        self.budget.check()
        if self.effort is not None:
            if self.effort <= 0:
                raise Spent
            self.effort -= conflicts

    def ask(self, session: Session, assumed: Sequence[Switch], conflicts: int | None) -> bool | None:
        return self._paid(session, partial(session.solve, assumed), conflicts)

    def glance(self, session: Session, assumed: Sequence[Switch], conflicts: int) -> bool | None:
        """A question of which only the answer False is relied on."""
        return self._paid(session, partial(session.is_plausible, assumed), conflicts)

    def _paid(
        self, session: Session, question: Callable[[int | None], bool | None], conflicts: int | None
    ) -> bool | None:
        self.slots.ticks += 50 + session.size // 30
        if self.effort is None:
            return question(conflicts)
        if self.effort <= 0:
            raise Spent
        before = session.effort
        found = question(min(conflicts or self.effort, self.effort))
        self.effort -= session.effort - before
        return found
