"""The proof that a puzzle has one answer: find a solution, rule its answer out, and look for another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from gridwright.puzzle.claim import Claim
from gridwright.questions.result import Status
from gridwright.solver.filling import Filling
from gridwright.solver.session import Session, Switch


class Proof:
    """What one session has shown so far, which still stands if time runs out. Each solution is checked as it is found.

    A `first` solution may come from another session of the same model. `conflicts` caps the effort of a search, which
    then gives None.
    """

    def __init__(self, session: Session, first: Filling | None = None) -> None:
        self.session, self.first = session, first
        self.second: Filling | None = None
        self.status, self.unread = Status.UNKNOWN, session.model.document.unread

    def run(self) -> Status:
        """The verdict on the rules that were read. Raises OutOfTime."""
        session = self.session
        session.budget.check("solving")
        status = Status.NONE
        if self.find_first():
            session.budget.check("proving that there is no other solution")
            status = Status.MULTIPLE if self.find_second() else Status.UNIQUE
        if stored := session.model.document.stored:
            from gridwright.questions.stored import doubts

            # Until the stored solution has been tried, the verdict may be about the wrong puzzle.
            self.unread += doubts(session, status is Status.NONE, stored)
        self.status = status
        return status

    def find_first(self, assumed: Sequence[Switch] = (), conflicts: int | None = None) -> bool | None:
        """Whether there is a solution."""
        if found := self.session.solve(assumed, conflicts):
            self.first = self.session.verified()
        return found

    def find_second(
        self, assumed: Sequence[Switch] = (), conflicts: int | None = None, switched_on: Iterable[Claim] = ()
    ) -> bool | None:
        """Whether there is a solution with another answer than the first. It must also meet those claims."""
        if found := self.session.solve([self.another_answer, *assumed], conflicts):
            self.second = self.session.verified(switched_on)
        return found

    @cached_property
    def another_answer(self) -> Switch:
        """The switch that rules out the first solution's answer."""
        assert self.first, "there is no answer to rule out"
        return self.session.exclude(self.first)
