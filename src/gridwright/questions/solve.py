"""Whether a puzzle has one solution, several or none."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from gridwright.budget import Budget, OutOfTime
from gridwright.puzzle.code import solution_code
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution
from gridwright.questions.hidden import HiddenValue, hidden_values
from gridwright.questions.proof import Proof
from gridwright.questions.result import Outcome, Status
from gridwright.solver.portfolio import Portfolio


@dataclass(frozen=True)
class Verdict(Outcome):
    """The outcome of `solve`. A `solution` may be known even if time ran out before the verdict was."""

    solution: Solution | None = None
    other: Solution | None = None  # a second solution
    code: str | None = None
    hidden: tuple[HiddenValue, ...] = ()
    differs: tuple[str, ...] = ()  # the layers in which the second solution differs

    def as_json(self) -> dict[str, object]:
        found = super().as_json()
        for key, solution in (("solution", self.solution), ("other", self.other)):
            if solution:
                found[key] = {name: list(rows) for name, rows in solution.items()}
        optional = {"differs": list(self.differs), "code": self.code, "hidden": [v.as_json() for v in self.hidden]}
        return found | {key: value for key, value in optional.items() if value}


def solve(model: Model, budget: Budget | None = None, details: bool = True) -> Verdict:
    """The verdict on a model. Without `details` it does not ask whether each hidden value is determined."""
    try:
        proof = Proof(Portfolio(model, budget or Budget()))
    except OutOfTime:
        return Verdict(unread=model.document.unread, model=model)
    hidden: tuple[HiddenValue, ...] = ()
    with suppress(OutOfTime):
        proof.run()
        if proof.first:
            hidden = hidden_values(proof.portfolio, proof.first, details and not proof.second)
    first, second = proof.first, proof.second
    solution = first.solution() if first else None
    return Verdict(
        proof.status,
        solution,
        other=second.solution() if second else None,
        code=solution_code(model, solution) if solution and proof.status is Status.UNIQUE else None,
        hidden=hidden,
        differs=first.differs_in(second) if first and second else (),
        unread=proof.unread,
        model=model,
    )
