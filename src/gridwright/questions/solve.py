"""Whether a puzzle has one solution, several or none."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from gridwright.budget import Budget, OutOfTime
from gridwright.puzzle.code import solution_code
from gridwright.puzzle.document import Solution, Unread
from gridwright.puzzle.model import Model
from gridwright.questions.hidden import HiddenValue, hidden_values
from gridwright.questions.pictured import Pictured
from gridwright.solver.filling import Filling
from gridwright.solver.session import Session


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Verdict(Pictured):
    """The outcome of `solve`. With anything `unread` the status is unknown, and `partial` judges what was read."""

    status: Status
    solution: Solution | None = None
    other: Solution | None = None  # a second solution
    code: str | None = None
    hidden: tuple[HiddenValue, ...] = ()
    unread: tuple[Unread, ...] = ()
    partial: Status | None = None
    differs: tuple[str, ...] = ()  # the layers in which the second solution differs
    model: Model | None = field(default=None, repr=False, compare=False)

    def as_json(self) -> dict[str, object]:
        found: dict[str, object] = {"status": str(self.status)}
        for key, solution in (("solution", self.solution), ("other", self.other)):
            if solution:
                found[key] = {name: list(rows) for name, rows in solution.items()}
        optional = {
            "differs": list(self.differs),
            "code": self.code,
            "hidden": [value.as_json() for value in self.hidden],
            "unread": [entry._asdict() for entry in self.unread],
            "partial": self.partial and str(self.partial),
        }
        return found | {key: value for key, value in optional.items() if value}


def solve(model: Model, budget: Budget | None = None, details: bool = True) -> Verdict:
    """The verdict on a model. Without `details` it does not ask whether each hidden value is determined."""
    budget = budget or Budget()
    verdict = Verdict(Status.UNKNOWN, model=model)
    unread = model.document.unread
    with suppress(OutOfTime):
        session = Session(model, budget)
        budget.check("solving")
        if not session.solve():
            verdict = replace(verdict, status=Status.NONE)
        else:
            first = _checked(session)
            verdict = replace(verdict, solution=first.solution())
            budget.check("proving that there is no other solution")
            if session.solve([session.exclude(first)]):
                second = _checked(session)
                differs = first.differs_in(second)
                verdict = replace(verdict, status=Status.MULTIPLE, other=second.solution(), differs=differs)
            else:
                assert verdict.solution
                verdict = replace(verdict, status=Status.UNIQUE, code=solution_code(model, verdict.solution))
            verdict = replace(verdict, hidden=hidden_values(session, first, details and not verdict.other))
        if model.document.stored:
            from gridwright.questions.stored import doubts

            # Until the stored solution has been tried, the verdict may be about the wrong puzzle.
            found, verdict = verdict, replace(verdict, status=Status.UNKNOWN)
            unread = (*unread, *doubts(session, found.status is Status.NONE, model.document.stored))
            verdict = found
    return replace(verdict, status=Status.UNKNOWN, unread=unread, partial=verdict.status) if unread else verdict


def _checked(session: Session) -> Filling:
    filling = session.filling()
    filling.verify(session.fixed)
    return filling
