"""Whether some linear equations contradict each other, as those of a counting argument do.

A search takes very long to see that loops, which are all of even length, cannot cover an odd number of cells. Gaussian
elimination sees it at once. Each row that it makes is a sum of multiples of the given ones, so it holds if they do.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from math import gcd
from typing import TypeAlias

from gridwright.ir.logic import any_of, implies, negate
from gridwright.ir.nodes import And, Node, Not, Test, TruthTable, Within

Row: TypeAlias = dict["Node | None", int]
"""Terms with their weights, whose sum is 0. None stands for the number 1."""

_WORK = 100_000  # weights that are worked out before it gives up
_SIGNS = {(True, False, False, True): -1, (False, True, True, False): 1}  # of two tests that agree, or disagree


def _row(terms: Iterable[tuple[Node, int]], total: int) -> Row:
    """A test and its opposite add up to 1, so the older of the two stands for both."""
    row: Counter[Node | None] = Counter({None: -total})
    for term, weight in terms:
        if term.opposite is not None and term.opposite.serial < term.serial:
            row[None] += weight
            term, weight = term.opposite, -weight
        row[term] += weight
    return {term: weight for term, weight in row.items() if weight}


def _rows(tests: Collection[Node]) -> Iterator[Row]:
    for test in tests:
        if type(test) is Within and test.least == test.most:
            yield _row(zip(test.total.operands, test.total.weights, strict=True), test.least)
        elif type(test) is TruthTable and [x.kind for x in test.operands] == [bool, bool] and test.outputs in _SIGNS:
            sign = _SIGNS[test.outputs]
            yield _row(zip(test.operands, (1, sign), strict=True), int(sign > 0))
        elif type(test) is TruthTable and len(test.operands) == 1 and len(test.outputs) == 2:
            yield _row([(test, 1)], 1)
        elif type(test) is Not and type(test.operands[0]) is And and len(pair := test.operands[0].operands) == 2:
            yield from _all_or_none(pair[0], negate(pair[1]), tests)
            yield from _all_or_none(pair[1], negate(pair[0]), tests)


def _all_or_none(guard: Node, claimed: Test, tests: Collection[Node]) -> Iterator[Row]:
    """If n of some tests hold under a guard and none without it, as a cell's links do, they add up to n guards."""
    if type(claimed) is And:
        counted, count = claimed.operands, len(claimed.operands)
    elif type(claimed) is Within and claimed.least == claimed.most and set(claimed.total.weights) == {1}:
        counted, count = claimed.total.operands, claimed.least
    else:
        return
    if all(term.kind is bool for term in counted) and implies(any_of(counted), guard) in tests:
        yield _row([*[(term, 1) for term in counted], (guard, -count)], 0)


def _is_impossible(row: Mapping[Node | None, int]) -> bool:
    """Whether no whole numbers within the terms' bounds make the sum 0."""
    low = high = row.get(None, 0)
    divisor = 0
    for term, weight in row.items():
        if term is not None:
            ends = [weight * end for end in (term.low, term.high, *[0] * term.blankable)]
            low, high, divisor = low + min(ends), high + max(ends), gcd(divisor, weight)
    return not low <= 0 <= high or bool(divisor and row.get(None, 0) % divisor)


def contradict(tests: Iterable[Node]) -> bool:
    """Whether the equations among these tests are found to have no solution. False proves nothing."""
    rows = sorted(_rows(dict.fromkeys(tests)), key=len)
    uses = Counter(term for row in rows for term in row)
    pivots: list[tuple[Node, Row]] = []
    turn_of: dict[Node | None, int] = {}
    work = 0
    for row in rows:
        # A pivot's row holds no earlier pivot, so taking them in turn removes each for good.
        heapify(due := [turn_of[term] for term in row if term in turn_of])
        while due and work < _WORK:
            pivot, other = pivots[heappop(due)]
            if pivot in row:
                for term in other.keys() - row.keys():
                    if term in turn_of:
                        heappush(due, turn_of[term])
                work += len(other) + (0 if abs(other[pivot]) == 1 else len(row))
                row = _without(row, pivot, other)
        if _is_impossible(row):
            return True
        if work >= _WORK:
            break
        if terms := [term for term in row if term is not None]:
            pivot = min(terms, key=lambda term: (abs(row[term]), uses[term]))
            turn_of[pivot] = len(pivots)
            pivots.append((pivot, row))
    return False


def _without(row: Row, pivot: Node, other: Row) -> Row:
    """The sum of multiples of two rows in which the pivot cancels. It may be the first row, changed."""
    common = gcd(row[pivot], other[pivot]) * (1 if other[pivot] > 0 else -1)
    scale, times = other[pivot] // common, row[pivot] // common
    if scale != 1:
        row = {term: weight * scale for term, weight in row.items()}
    for term, weight in other.items():
        row[term] = row.get(term, 0) - times * weight
        if not row[term]:
            del row[term]
    return row
