"""How many answers a puzzle has."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from gridwright.budget import Budget, OutOfTime
from gridwright.puzzle.model import Model
from gridwright.questions.result import Result
from gridwright.solver.session import Session


@dataclass(frozen=True)
class Count(Result):
    """There are at least `count` answers, and with `complete` no more."""

    count: int
    complete: bool

    def as_json(self) -> dict[str, object]:
        return {"count": self.count, "complete": self.complete}


def count(model: Model, budget: Budget | None = None, limit: int | None = None) -> Count:
    """Count the answers, stopping once there are more than `limit`."""
    budget = budget or Budget()
    found = 0
    with suppress(OutOfTime):
        session = Session(model, budget)
        while session.solve():
            filling = session.verified()
            if found == limit:
                break
            found += 1
            session.require_one(session.differences(filling))
            budget.check(f"counting: {found:,} so far")
        else:
            return Count(found, True, model=model)
    return Count(found, False, model=model)
