"""The order encoding of numbers: a ladder of literals, one for each "at least". Sums are totalizers."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gridwright.ir.nodes import check_span
from gridwright.solver.encode.clauses import FALSE, TRUE, Clauses


class Ladder(NamedTuple):
    """A number that is one of `values`. `rungs[i]` holds when it is at least `values[i]`, and the last rung never."""

    values: Sequence[int]
    rungs: Sequence[int]

    def at_least(self, number: int) -> int:
        return self.rungs[bisect_left(self.values, number)]

    def clipped(self, low: int, high: int) -> Ladder:
        """The number with everything below `low` counted as `low`, and everything above `high` as `high`."""
        values = self.values
        if low <= values[0] and values[-1] <= high:
            return self
        if low >= high or values[-1] <= low or values[0] >= high:
            return constant(high if values[0] >= high else low)
        start, stop = bisect_right(values, low), bisect_left(values, high)
        kept, rungs = list(values[start:stop]), list(self.rungs[start:stop])
        if start > 0:
            kept, rungs = [low, *kept], [TRUE, *rungs]
        if stop < len(values):
            kept.append(high)
            rungs.append(self.rungs[stop])
        return Ladder(kept, [*rungs, FALSE])

    def scaled(self, weight: int, shift: int = 0) -> Ladder:
        if weight > 0:
            return Ladder([weight * value + shift for value in self.values], self.rungs)
        return Ladder([weight * value + shift for value in reversed(self.values)], [-r for r in reversed(self.rungs)])


def constant(number: int) -> Ladder:
    return Ladder((number,), (TRUE, FALSE))


def bit(literal: int) -> Ladder:
    return constant(int(literal == TRUE)) if literal in (TRUE, FALSE) else Ladder((0, 1), (TRUE, literal, FALSE))


def fresh(clauses: Clauses, values: Sequence[int]) -> Ladder:
    """A number that may be any of the values."""
    inner = clauses.several(len(values) - 1)
    clauses.pending += [(lower, -higher) for lower, higher in pairwise(inner)]
    return Ladder(values, [TRUE, *inner, FALSE])


def over(clauses: Clauses, exactly: dict[int, int]) -> Ladder:
    """The ladder of a number that has a literal for each value, of which exactly one holds."""
    values = sorted(value for value, literal in exactly.items() if literal != FALSE) or [0]
    if len(values) < 3:
        return Ladder(values, [TRUE, *[exactly[value] for value in values[1:]], FALSE])
    rungs = [TRUE, -exactly[values[0]], *clauses.several(len(values) - 3), exactly[values[-1]], FALSE]
    for value, rung, higher in zip(values[1:-1], rungs[1:], rungs[2:], strict=False):
        here = exactly[value]
        clauses.pending += ((-here, rung), (-here, -higher), (rung, -higher), (here, -rung, higher))
    return Ladder(values, rungs)


def added(clauses: Clauses, one: Ladder, other: Ladder, low: int, high: int) -> Ladder:
    """The sum of two numbers, clipped.

    For each value a of the one and k of the sum: a or more, with k - a or more of the other, reaches k; and a or less,
    with less than k - a of the other, does not. Whatever the one is, its own value settles every rung of the sum.
    """
    if len(one.values) > len(other.values):
        one, other = other, one
    if len(one.values) == 1:
        return other.scaled(1, one.values[0]).clipped(low, high)
    ones, others, rungs = one.values, other.values, other.rungs
    least, most = max(ones[0] + others[0], low), min(ones[-1] + others[-1], high)
    if least >= most:
        return constant(min(least, high))
    values: Sequence[int] = range(least, most + 1)
    if others[-1] - others[0] >= len(others) or ones[-1] - ones[0] >= len(ones):
        inside = {a + b for a in ones for b in others[bisect_right(others, least - a) : bisect_left(others, most - a)]}
        check_span(len(inside))
        values = [least, *sorted(inside), most]
    total = fresh(clauses, values)
    steps = list(zip(values[1:], total.rungs[1:], strict=False))
    for a, reached, passed in zip(ones, one.rungs, one.rungs[1:], strict=False):
        needed = [(rungs[bisect_left(others, k - a)], rung) for k, rung in steps]
        clauses.pending += [(-reached, -rest, rung) for rest, rung in needed if rest != FALSE]
        clauses.pending += [(passed, rest, -rung) for rest, rung in needed if rest != TRUE]
        clauses.flush_if_due()
    return total


def summed(clauses: Clauses, parts: Sequence[Ladder], low: int, high: int) -> Ladder:
    """The sum of any number of parts, clipped.

    Each half is clipped too, as far as the other half's range cannot bring the sum back between `low` and `high`.
    """
    if len(parts) < 2:
        return (parts[0] if parts else constant(0)).clipped(low, high)
    middle = len(parts) // 2
    (left_low, left_high), (right_low, right_high) = (_range(half) for half in (parts[:middle], parts[middle:]))
    if left_low + right_low >= high or left_high + right_high <= low:
        return constant(high if left_low + right_low >= high else low)
    left = summed(clauses, parts[:middle], max(low - right_high, left_low), min(high - right_low, left_high))
    right = summed(clauses, parts[middle:], max(low - left_high, right_low), min(high - left_low, right_high))
    return added(clauses, left, right, low, high)


def _range(parts: Sequence[Ladder]) -> tuple[int, int]:
    return sum([part.values[0] for part in parts]), sum([part.values[-1] for part in parts])
