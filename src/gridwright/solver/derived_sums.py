"""Sums that follow from stated sums and from houses, such as those of the rule of 45.

Each is a sum or difference of equations that always hold, so adding it changes no answer. Terms are known by numbers
that follow reading order.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from gridwright.budget import Budget

_LEFT_OVER = 4  # a longer remainder slows the search more than it helps
_MOST_HOUSES = 80
_MOST_JOINED = 24
_GAIN = 0.9  # the share of their slack that two sums may keep, for their union to be worth adding


class Derived(NamedTuple):
    """Some terms, less some others, make a total."""

    added: Sequence[int]
    taken: Sequence[int]
    total: int


class _Equation(NamedTuple):
    """Some terms, as a set of bits, and their sum."""

    terms: int
    total: int


def derived_sums(
    digits: Mapping[int, Collection[int]],
    houses: Iterable[Sequence[int]],
    sums: Iterable[tuple[Sequence[int], int]],
    budget: Budget,
) -> list[Derived]:
    """`digits` are those that each term can be, which is never blank. The terms of a house all differ."""
    deriver = _Deriver(digits, houses, sums, budget)
    found = dict.fromkeys([*deriver.remainders(), *deriver.unions()])
    return [Derived(_members(added), _members(taken), total) for added, taken, total in found]


def _bits(terms: Iterable[int]) -> int:
    return sum([1 << term for term in terms])


def _members(bits: int) -> list[int]:
    found = []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return found


class _Deriver:
    def __init__(
        self,
        digits: Mapping[int, Collection[int]],
        houses: Iterable[Sequence[int]],
        sums: Iterable[tuple[Sequence[int], int]],
        budget: Budget,
    ) -> None:
        self._digits, self._budget = digits, budget
        stated = [_Equation(_bits(terms), total) for terms, total in sums if all(term in digits for term in terms)]
        self._sums = list(dict.fromkeys(stated))
        summed = _bits({term for equation in self._sums for term in _members(equation.terms)})
        plain = {_bits(house): house for house in houses if all(term in digits for term in house)}
        self._houses = [bits for bits in plain if bits & summed]
        used = {bits: self._digits_of(plain[bits]) for bits in self._houses}
        self._full = [_Equation(bits, sum(some)) for bits, some in used.items() if len(some) == bits.bit_count()]

    def _digits_of(self, terms: Iterable[int]) -> list[int]:
        return sorted(set().union(*[self._digits[term] for term in terms]))

    def _areas(self) -> Iterator[tuple[int, int]]:
        """Unions of full houses that do not overlap: runs of them, and any two or three."""
        families: list[list[_Equation]] = []
        for house in sorted(self._full[:_MOST_HOUSES], key=_order):
            family = next((some for some in families if not any(house.terms & other.terms for other in some)), None)
            if family is None:
                families.append(family := [])
            family.append(house)
        for family in families:
            runs = [family[i:j] for i, j in combinations(range(len(family) + 1), 2)]
            for some in (*runs, *combinations(family, 2), *combinations(family, 3)):
                terms, totals = zip(*some, strict=True)
                yield sum(terms), sum(totals)

    def remainders(self) -> Iterator[tuple[int, int, int]]:
        """The rule of 45: an area's total, less the sums mostly inside it, leaves a few terms inside and outside."""
        sums = [(terms, total, terms.bit_count() // 2) for terms, total in self._sums]
        for area, total in dict.fromkeys(self._areas()):
            covered = 0
            for terms, part, half in sums:
                if (terms & area).bit_count() > half and not terms & covered:
                    covered |= terms
                    total -= part
            if covered and (area ^ covered).bit_count() <= _LEFT_OVER:
                yield area & ~covered, covered & ~area, total
            self._budget.check()

    def _reach(self, terms: int) -> tuple[int, int]:
        """Bounds on the sum of the terms, given that those in one house differ."""
        low = high = 0
        while terms:
            group = max([terms & -terms, *[terms & house for house in self._houses]], key=int.bit_count)
            digits, size = self._digits_of(_members(group)), group.bit_count()
            low, high, terms = low + sum(digits[:size]), high + sum(digits[-size:]), terms & ~group
        return low, high

    def unions(self) -> Iterator[tuple[int, int, int]]:
        """Two sums that both need high digits, or both low ones, compete for them where they share a house."""

        @cache
        def slack(equation: _Equation) -> int:
            low, high = self._reach(equation.terms)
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
            self._budget.check()


def _order(house: _Equation) -> tuple[int, int]:
    """Rows, columns and boxes each span their own number of terms, so each kind comes together and in order."""
    first = (house.terms & -house.terms).bit_length()
    return house.terms.bit_length() - first, first
