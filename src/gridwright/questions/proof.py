"""The proof that a puzzle has one answer: find a solution, rule its answer out, and look for another."""

from __future__ import annotations

from gridwright.questions.result import Status
from gridwright.solver.filling import Filling
from gridwright.solver.portfolio import Portfolio


class Proof:
    """What has been shown so far, which still stands if time runs out. Each solution is checked as it is found."""

    def __init__(self, portfolio: Portfolio) -> None:
        self.portfolio = portfolio
        self.first: Filling | None = None
        self.second: Filling | None = None
        self.status, self.unread = Status.UNKNOWN, portfolio.model.document.unread

    def run(self) -> Status:
        """The verdict on the rules that were read. Raises OutOfTime."""
        portfolio = self.portfolio
        portfolio.budget.check("solving")
        status = Status.NONE
        self.first = portfolio.find() or None
        if self.first:
            portfolio.budget.check("proving that there is no other solution")
            self.second = portfolio.find_beside(self.first) or portfolio.find() or None
            status = Status.MULTIPLE if self.second else Status.UNIQUE
        if portfolio.model.document.stored:
            from gridwright.questions.stored import doubts

            # Until the stored solution has been tried, the verdict may be about the wrong puzzle.
            self.unread += doubts(portfolio.model, lambda: portfolio.session, status is Status.NONE, self.first)
        self.status = status
        return status
