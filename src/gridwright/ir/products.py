"""Products of several unknown numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from gridwright import limits
from gridwright.ir.logic import any_of, both, defined
from gridwright.ir.nodes import Deferred, Node, Number, Test, bounds, check_number, is_wide
from gridwright.ir.scalars import choose_between, compare, equals, only, unguarded
from gridwright.ir.tables import tabulate
from gridwright.shortcuts import OFF, Shortcut


class Product(Deferred):
    """A product of unknown numbers, where blanks count as 1.

    It is multiplied out only when needed: a comparison need not tell apart the many values that are too large.
    """

    def __init__(self, factors: Sequence[Node | int], exists: Test = True) -> None:
        self.factors, self.exists = factors, exists

    @cached_property
    def whole(self) -> Number:
        return self._folded(check_number)

    def _folded(self, keep: Callable[[int], int]) -> Number:
        def times(so_far: int, factor: int | None) -> int:
            return keep(so_far * (1 if factor is None else factor))

        result: Node | int = 1
        for factor in self.factors:
            result = tabulate(times, result, factor)
        return only(self.exists, result)

    def compared(self, how: str, other: Number) -> Test:
        if other is None or Shortcut.PRODUCTS in OFF or any(bounds(factor)[0] < 0 for factor in self.factors):
            return compare(how, self.whole, other)
        if how == "==" and type(other) is int and (test := self._by_divisors(other)) is not None:
            return test
        past = max(bounds(other)[1], 0) + 1
        if how in ("==", "!=") and not isinstance(other, Node):
            return compare(how, self._folded(lambda n: n if n == 0 or 0 == other % n < other else past), other)
        return compare(how, self._folded(lambda n: min(n, past)), other)

    def _by_divisors(self, wanted: int) -> Test | None:
        """That two factors, of which one is wide, are a divisor of `wanted` and its quotient."""
        if wanted < 1 or len(self.factors) != 2 or not any(map(is_wide, self.factors)):
            return None
        one, other = (_blank_as_one(factor) for factor in self.factors)
        largest = min(bounds(one)[1], wanted)
        if largest > limits.VALUES:
            return None
        divisors = [d for d in range(1, largest + 1) if wanted % d == 0]
        return both(self.exists, any_of([both(equals(one, d), equals(other, wanted // d)) for d in divisors]))


def _blank_as_one(factor: Node | int) -> Node | int:
    return factor if defined(factor) is True else choose_between(defined(factor), unguarded(factor)[1], 1)
