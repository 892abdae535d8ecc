"""Literals, clauses and the gates built from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, combinations
from math import isqrt
from typing import TypeAlias

from gridwright import limits
from gridwright.budget import Budget
from gridwright.meter import TooMuch

TRUE, FALSE = 1, -1
Unless: TypeAlias = tuple[int, ...]
"""Relaxation literals. They join each clause of a constraint, so it need not hold where one of them is true."""
Truth: TypeAlias = Callable[[int], bool]
"""Whether a literal holds in the solver's latest model."""

_PAIRWISE = 16
_BATCH = 20_000
_LARGE = 400_000  # clauses, from which a forecast of the rest is worth its time


def _check_count(clauses: int) -> None:
    if clauses > limits.CLAUSES:
        cause = f"This puzzle is too large: it needs more than {limits.CLAUSES:,} clauses."
        raise TooMuch(cause, suggestion="Look for a rule that compares or adds very many things, or very many digits.")


class Clauses:
    """A growing formula. Clauses wait in `pending` until they are handed to `sink`."""

    def __init__(self, sink: Callable[[Sequence[Sequence[int]]], None], budget: Budget) -> None:
        self.variables = TRUE
        self.pending: list[Sequence[int]] = [(TRUE,)]
        self.count = 0
        self.budget, self._sink = budget, sink
        self._gates: dict[tuple[int, ...], int] = {}
        self._forecast: Callable[[], Iterable[int]] | None = None
        self._forecast_at = 0

    def new(self) -> int:
        self.variables += 1
        return self.variables

    def several(self, count: int) -> list[int]:
        self.variables += count
        return list(range(self.variables - count + 1, self.variables + 1))

    def add(self, *clause: int) -> None:
        if TRUE not in clause:
            self.pending.append(clause)

    def flush_if_due(self) -> None:
        """Hand over what has piled up, and look at the limits. Long encodings call this as they go."""
        if len(self.pending) > _BATCH:
            self.flush()
            self.budget.check("encoding")
            if self._forecast and self.count > self._forecast_at:
                forecast, self._forecast = self._forecast, None
                for total in accumulate(forecast()):
                    _check_count(total)

    def look_ahead(self, forecast: Callable[[], Iterable[int]]) -> None:
        """Should the coming clauses prove many, refuse the puzzle if the parts of this forecast add up to too many."""
        self._forecast, self._forecast_at = forecast, self.count + _LARGE

    def flush(self) -> None:
        self.expect(len(self.pending))
        self.count += len(self.pending)
        self._sink(self.pending)
        self.pending.clear()

    def expect(self, more: int) -> None:
        """Refuse the puzzle if that many more clauses would be too many."""
        _check_count(self.count + more)

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal that holds exactly when all of these do."""
        kept = set(literals)
        kept.discard(TRUE)
        if len(kept) < 2 or FALSE in kept:
            return FALSE if FALSE in kept else kept.pop() if kept else TRUE
        key = tuple(sorted(kept))
        gate = self._gates.get(key)
        if gate is None:
            gate = self._gates[key] = self.new()
            self.pending += [(-gate, literal) for literal in key]
            self.pending.append([gate, *[-literal for literal in key]])
        return gate

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of([-literal for literal in literals])

    def at_most_one(self, literals: Sequence[int], unless: Unless = ()) -> None:
        """Many literals are laid out in a square, of which at most one row and one column may be in use."""
        if TRUE in unless:
            return
        absent = [-literal for literal in literals if literal != FALSE]
        if FALSE in absent:
            absent.remove(FALSE)
            self.pending += [(*unless, other) for other in absent]
        elif len(absent) <= _PAIRWISE:
            pairs = combinations(absent, 2)
            self.pending += [(*unless, *pair) for pair in pairs] if unless else pairs
        else:
            side = isqrt(len(absent) - 1) + 1
            rows, columns = self.several(side), self.several(side)
            for i, literal in enumerate(absent):
                self.pending += ((literal, rows[i // side]), (literal, columns[i % side]))
            self.at_most_one(rows, unless)
            self.at_most_one(columns, unless)

    def each_needs(self, literals: Sequence[int], needed: Sequence[int]) -> None:
        """If one of the literals holds, so does one of those needed."""
        if TRUE in needed:
            return
        if len(literals) > 2 and len(needed) > 3:
            self.pending.append([-(gate := self.new()), *needed])
            needed = (gate,)
        for literal in literals:
            self.add(-literal, *needed)
