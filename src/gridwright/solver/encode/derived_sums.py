"""Sums that follow from the fixed ones. They cost time to find and encode, so only a hard search gets them.

Each is a sum or difference of equations that always hold, so adding it changes no answer.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from gridwright.ir.nodes import Node, Test, is_wide
from gridwright.ir.scalars import linear, within
from gridwright.solver.encode import digit_sets
from gridwright.solver.encode.encoding import Encoding

_LEFT_OVER = 4  # a longer remainder slows the search more than it helps
_MOST_HOUSES = 80
_MOST_JOINED = 24
_GAIN = 0.9  # the share of their slack that two sums may keep, for their union to be worth adding


class _Equation(NamedTuple):
    """Some terms, as a set of bits, and their sum."""

    terms: int
    total: int


def add(encoder: Encoding) -> None:
    for test in _Derived(encoder).tests():
        encoder.force(test)


class _Derived:
    def __init__(self, encoder: Encoding) -> None:
        self._encoder = encoder
        self._bits: dict[Node, int] = {}
        plain = [test for test in encoder.facts.sums if test.least == test.most and set(test.total.weights) == {1}]
        stated = [test for test in plain if all(map(self._is_digit, test.total.operands))]
        self._sums = list(dict.fromkeys(self._equation(test.total.operands, test.least) for test in stated))
        houses = dict.fromkeys(house for term in list(self._bits) for house in encoder.facts.houses.of(term))
        totals = ((house, digit_sets.house_total(encoder, house)) for house in houses)
        self._full = [self._equation(house.operands, total) for house, total in totals if total is not None]
        self._houses = [self._equation(house.operands, 0).terms for house in houses]

    def _is_digit(self, term: Node) -> bool:
        return bool(self._encoder.facts.houses.of(term)) and not is_wide(term) and not term.blankable

    def _equation(self, terms: Sequence[Node], total: int) -> _Equation:
        return _Equation(sum(self._bits.setdefault(term, 1 << len(self._bits)) for term in terms), total)

    def _terms(self, bits: int) -> list[Node]:
        return sorted((term for term, bit in self._bits.items() if bits & bit), key=lambda term: term.serial)

    def tests(self) -> Iterator[Test]:
        for inside, outside, total in dict.fromkeys([*self._remainders(), *self._unions()]):
            terms = [(1, term) for term in self._terms(inside)] + [(-1, term) for term in self._terms(outside)]
            yield within(linear(terms), total, total)

    def _areas(self) -> Iterator[_Equation]:
        """Unions of full houses that do not overlap: runs of them, and any two or three."""
        families: list[list[_Equation]] = []
        for house in sorted(self._full[:_MOST_HOUSES], key=lambda house: self._order(house.terms)):
            family = next((some for some in families if not any(house.terms & other.terms for other in some)), None)
            if family is None:
                families.append(family := [])
            family.append(house)
        for family in families:
            runs = [family[i:j] for i, j in combinations(range(len(family) + 1), 2)]
            for some in (*runs, *combinations(family, 2), *combinations(family, 3)):
                yield _Equation(sum(house.terms for house in some), sum(house.total for house in some))

    def _order(self, bits: int) -> tuple[int, int]:
        """Rows, columns and boxes each span their own number of terms, so each kind comes together and in order."""
        terms = self._terms(bits)
        return terms[-1].serial - terms[0].serial, terms[0].serial

    def _remainders(self) -> Iterator[tuple[int, int, int]]:
        """The rule of 45: an area's total, less the sums mostly inside it, leaves a few terms inside and outside."""
        for area, total in dict.fromkeys(self._areas()):
            covered = 0
            for terms, part in self._sums:
                if not terms & covered and 2 * (terms & area).bit_count() > terms.bit_count():
                    covered |= terms
                    total -= part
            if covered and (area ^ covered).bit_count() <= _LEFT_OVER:
                yield area & ~covered, covered & ~area, total
            self._encoder.clauses.budget.check()

    def _unions(self) -> Iterator[tuple[int, int, int]]:
        """Two sums that both need high digits, or both low ones, compete for them where they share a house."""

        @cache
        def slack(equation: _Equation) -> int:
            low, high = digit_sets.reach(self._encoder, self._terms(equation.terms))
            return min(equation.total - low, high - equation.total)

        def joined(one: _Equation, other: _Equation) -> _Equation:
            return _Equation(one.terms | other.terms, one.total + other.total)

        spread = [s for s in self._sums if s.terms.bit_count() > 3 and all(s.terms & ~house for house in self._houses)]
        spread = spread[:_MOST_JOINED]
        while True:
            apart = (pair for pair in combinations(spread, 2) if not pair[0].terms & pair[1].terms)
            tighter = [pair for pair in apart if slack(joined(*pair)) < _GAIN * (slack(pair[0]) + slack(pair[1]))]
            if not tighter:
                return
            best = min(tighter, key=lambda pair: slack(joined(*pair)) / joined(*pair).terms.bit_count())
            spread = [*(equation for equation in spread if equation not in best), joined(*best)]
            yield spread[-1].terms, 0, spread[-1].total
            self._encoder.clauses.budget.check()
