"""A count of work that does not depend on the machine, so that one seed always gives one puzzle."""

from __future__ import annotations

from gridwright.budget import Budget


class Effort:
    """Work in ticks, which are roughly microseconds on a laptop. The budget only ever cuts work short."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.ticks = 0

    def spend(self, ticks: int) -> None:
        self.ticks += ticks
        self.budget.check()

    def encoded(self, clauses: int) -> None:
        self.spend(3 * clauses + 500)

    def solved(self, clauses: int, conflicts: int) -> None:
        self.spend(clauses // 16 + conflicts * (20 + clauses // 1200))
