"""The order encoding of numbers: a ladder of literals, one for each "at least". Sums are totalizers."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from gridwright.ir.nodes import check_span
from gridwright.solver.encode.clauses import FALSE, TRUE, Clauses

Values: TypeAlias = tuple[int, ...]
Pick: TypeAlias = Callable[[Sequence[int]], tuple[int, ...]]
_PATTERN = 600  # pairs of values, up to which the clauses of a sum are kept for the next one like it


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
    ones, others = tuple(one.values), tuple(other.values)
    least, most = max(ones[0] + others[0], low), min(ones[-1] + others[-1], high)
    if least >= most:
        return constant(min(least, high))
    small = len(ones) * min(most - least, len(ones) * len(others)) <= _PATTERN
    values, picks = _kept_pattern(ones, others, least, most) if small else _pattern(ones, others, least, most)
    total = fresh(clauses, values)
    literals = [*one.rungs, *other.rungs, *total.rungs]
    literals += [-literal for literal in reversed(literals)]
    for pick in picks:
        picked = iter(pick(literals))
        clauses.pending += zip(picked, picked, picked, strict=False)
        clauses.flush_if_due()
    return total


def _pattern(ones: Values, others: Values, least: int, most: int) -> tuple[Sequence[int], Iterable[Pick]]:
    """The values of a sum, and its clauses of three literals each.

    They are picked from the rungs of the one, the other and the sum. The negation of the one at place n is at ~n.
    """
    values: Sequence[int] = range(least, most + 1)
    if others[-1] - others[0] >= len(others) or ones[-1] - ones[0] >= len(ones):
        inside = {a + b for a in ones for b in others[bisect_right(others, least - a) : bisect_left(others, most - a)]}
        check_span(len(inside))
        values = [least, *sorted(inside), most]
    always = len(ones) + 1
    never = always + len(others)

    def picks() -> Iterator[Pick]:
        for reached, a in enumerate(ones):
            places: list[int] = []
            for rung, k in enumerate(values[1:], never + 2):
                rest = always + bisect_left(others, k - a)
                places += (~reached, ~rest, rung) if rest != never else ()
                places += (reached + 1, rest, ~rung) if rest != always else ()
            yield itemgetter(*places)

    return values, picks()


@lru_cache(maxsize=512)
def _kept_pattern(ones: Values, others: Values, least: int, most: int) -> tuple[Sequence[int], Iterable[Pick]]:
    values, picks = _pattern(ones, others, least, most)
    return values, list(picks)


def summed(clauses: Clauses, parts: Sequence[Ladder], low: int, high: int) -> Ladder:
    """The sum of any number of parts, clipped.

    Each half is clipped too, as far as the other half's range cannot bring the sum back between `low` and `high`.
    """
    lows, highs = ([0, *accumulate(part.values[end] for part in parts)] for end in (0, -1))

    def between(start: int, stop: int, low: int, high: int) -> Ladder:
        if stop - start == 1:
            return parts[start].clipped(low, high)
        middle = (start + stop) // 2
        left_low, left_high = lows[middle] - lows[start], highs[middle] - highs[start]
        right_low, right_high = lows[stop] - lows[middle], highs[stop] - highs[middle]
        if left_low + right_low >= high or left_high + right_high <= low:
            return constant(high if left_low + right_low >= high else low)
        left = between(start, middle, max(low - right_high, left_low), min(high - right_low, left_high))
        right = between(middle, stop, max(low - left_high, right_low), min(high - left_low, right_high))
        return added(clauses, left, right, low, high)

    return between(0, len(parts), low, high) if parts else constant(0).clipped(low, high)
