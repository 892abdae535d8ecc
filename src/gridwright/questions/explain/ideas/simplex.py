"""The dual simplex method, for a small linear program whose constraints are found as they are broken."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import hypot
from typing import Generic, NamedTuple, TypeVar

Name = TypeVar("Name")
_TINY = 1e-7


class Constraint(NamedTuple, Generic[Name]):
    """The sum of each variable times its weight is at least `least`."""

    name: Name
    weights: Mapping[int, float]
    least: float


class Simplex(Generic[Name]):
    """Minimises the sum of each variable times its cost, which is above 0. `values` is the best point so far.

    It keeps each variable, and that sum, as a function of the slacks of the constraints that are `tight`.
    """

    def __init__(self, lowest: Sequence[float], costs: Sequence[float]) -> None:
        count = len(lowest)
        self.values = list(lowest)
        self.tight: list[Constraint[Name] | None] = [None] * count
        self.prices = list(costs)  # how many times each tight constraint counts in the proof that no point is better
        self._rows = [[float(at == own) for at in range(count)] for own in range(count)]

    def shortfall(self, constraint: Constraint[Name]) -> float:
        values = self.values
        return constraint.least - sum([weight * values[at] for at, weight in constraint.weights.items()])

    def slopes(self, constraint: Constraint[Name]) -> list[float]:
        rows = self._rows
        scaled = [rows[at] if by == 1 else [by * one for one in rows[at]] for at, by in constraint.weights.items()]
        return list(map(sum, zip(*scaled, strict=False)))

    def fix(self, equation: Constraint[Name]) -> bool:
        """Meet a constraint exactly from now on. False if the equations so far already decide its sum."""
        slopes, short = self.slopes(equation), self.shortfall(equation)
        column = self._entering(slopes, 1 if short >= 0 else -1)
        if (column := self._entering(slopes, -1 if short >= 0 else 1) if column is None else column) is None:
            return False
        self._pivot(column, slopes, short)
        for row in (*self._rows, self.prices):
            del row[column]
        del self.tight[column]
        return True

    def mend(self, broken: Iterable[Constraint[Name]]) -> bool:
        """Move to the best point that meets the steepest of some constraints. False if there is none."""
        tried = [(self.shortfall(one), self.slopes(one), one) for one in broken]
        short, slopes, constraint = max(tried, key=lambda entry: entry[0] / hypot(_TINY, *entry[1]))
        if (column := self._entering(slopes, 1)) is None:
            return False
        self._pivot(column, slopes, short)
        self.tight[column] = constraint
        return True

    def _entering(self, slopes: Sequence[float], sign: int) -> int | None:
        able = [at for at, slope in enumerate(slopes) if sign * slope > _TINY]
        return min(able, key=lambda at: self.prices[at] / abs(slopes[at]), default=None)

    def _pivot(self, column: int, slopes: Sequence[float], short: float) -> None:
        pivot, changed = slopes[column], [(at, slope) for at, slope in enumerate(slopes) if abs(slope) > _TINY]
        for own, row in enumerate([*self._rows, self.prices]):
            if not -1e-12 < (factor := row[column] / pivot) < 1e-12:
                for at, slope in changed:
                    row[at] -= factor * slope
                row[column] = factor
                if own < len(self.values):
                    self.values[own] += factor * short


def combination(
    vectors: Sequence[Mapping[int, float]], wanted: Mapping[int, float]
) -> tuple[list[float], list[list[float]]]:
    """How many times to take each vector for their sum to be the one wanted; and the ways for it to be nothing.

    >>> combination([{0: 1}, {1: 1}, {0: 1, 1: 1}], {0: 2, 1: 1})
    ([2.0, 1.0, 0.0], [[-1.0, -1.0, 1.0]])
    """
    basis: list[tuple[int, dict[int, float], list[float]]] = []

    def reduced(vector: Mapping[int, float], times: list[float]) -> tuple[dict[int, float], list[float]]:
        left = dict(vector)
        for at, other, theirs in basis:
            if abs(factor := left.get(at, 0) / other[at]) > _TINY:
                left |= {one: left.get(one, 0) - factor * by for one, by in other.items()}
                times = [own - factor * by for own, by in zip(times, theirs, strict=True)]
        return {at: by for at, by in left.items() if abs(by) > _TINY}, times

    nothing = []
    for own, vector in enumerate(vectors):
        left, times = reduced(vector, [float(at == own) for at in range(len(vectors))])
        if left:
            basis.append((max(left, key=lambda at: abs(left[at])), left, times))
        else:
            nothing.append(times)
    return [0 - by for by in reduced(wanted, [0.0] * len(vectors))[1]], nothing
