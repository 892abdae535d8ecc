"""Arithmetic on numbers that may be unknown or blank."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from math import lcm

from gridwright import limits
from gridwright.ir.logic import any_of, both, defined, negate
from gridwright.ir.nodes import (
    Case,
    Contains,
    Node,
    Periodic,
    Sum,
    Test,
    Unbounded,
    Unknown,
    Value,
    beneath,
    bounds,
    check_number,
    check_span,
    interned,
    is_wide,
    nodes_in,
    too_many_values,
)
from gridwright.ir.scalars import choose_between, compare, equals, linear, only, select
from gridwright.ir.tables import SMALL, over, small_leaves, tabulate
from gridwright.meter import TooMuch
from gridwright.shortcuts import OFF, Shortcut


def _bare(value: Value) -> tuple[Test, Value]:
    """A value's guard, and what it is where that holds."""
    return value.branches[0] if type(value) is Case and len(value.branches) == 1 else (True, value)


def _apply(function: Callable[[int, int], int | None], one: Value, other: Value) -> Value:
    (guard, one), (other_guard, other) = _bare(one), _bare(other)
    result = tabulate(lambda a, b: None if a is None or b is None else function(a, b), one, other)
    return only(both(guard, other_guard), result)


def _weighted(one: Value, weight: int, other: Value, other_weight: int) -> Value:
    if one is None or other is None:
        return None
    if not isinstance(one, Node) and not isinstance(other, Node):
        return check_number(weight * one + other_weight * other)
    exists = both(defined(one), defined(other))
    one, other = _bare(one)[1], _bare(other)[1]
    if exists is not True and not is_wide(one) and not is_wide(other) and (leaves := small_leaves((one, other))):

        def function(a: int | None, b: int | None) -> int | None:
            return None if a is None or b is None else weight * a + other_weight * b

        table = over(leaves, function, (one, other), False)
        return table if exists is both(defined(one), defined(other)) else only(exists, table)
    return only(exists, linear(((weight, one), (other_weight, other))))


def add(one: Value, other: Value) -> Value:
    return _weighted(one, 1, other, 1)


def subtract(one: Value, other: Value) -> Value:
    return _weighted(one, 1, other, -1)


def multiply(one: Value, other: Value) -> Value:
    if one is None or other is None:
        return None
    if not isinstance(one, Node):
        return _weighted(other, one, 0, 0)
    if not isinstance(other, Node):
        return _weighted(one, other, 0, 0)
    if is_unbounded(one) or is_unbounded(other):
        return _by_bounds(one, other, bounds(one)[0] * bounds(other)[0], Unbounded.ENDLESS)
    if one.span * other.span > SMALL:
        return Product((one, other), both(defined(one), defined(other)))
    return _apply(lambda a, b: a * b, one, other)


def is_unbounded(number: Value) -> bool:
    """Whether this rests on the stand-in for a very large hidden number."""
    return is_wide(number) and _rests_on_unbounded(number)


def _rests_on_unbounded(value: Value) -> bool:
    return any(type(node) is Unbounded for node in beneath([value]))


def _by_bounds(one: Value, other: Value, low: int, high: int) -> Value:
    """The result of an operation on an unbounded number, of which only bounds are needed."""
    if bounds(one)[0] < 0 or bounds(other)[0] < 0:
        raise too_many_values()
    return _by_bounds_of((one, other), both(defined(one), defined(other)), low, high)


def _by_bounds_of(values: Sequence[Value], exists: Test, low: int, high: int = Unbounded.ENDLESS) -> Value:
    return only(exists, Unbounded(low, high, nodes_in(values)))


def _divided_unbounded(one: Value, other: Value, whole: bool) -> Value:
    """The quotient or, without `whole`, the remainder."""
    (low, high), (least, most) = bounds(one), bounds(other)
    if least < 1:
        raise too_many_values()
    if low >= 0 and high < least:
        return only(both(defined(one), defined(other)), 0 if whole else one)
    return _by_bounds(one, other, *((low // most, Unbounded.ENDLESS) if whole else (0, most - 1)))


def _cycling(one: Value, other: Value) -> Value | None:
    """The remainder of an unbounded number by a small one, if it comes round again as the hidden numbers in it grow."""
    guard, total = _bare(one)
    terms = [term for term in (total.operands if type(total) is Sum else (total,)) if _rests_on_unbounded(term)]
    hidden = [term for term in terms if isinstance(term, Unbounded) and not term.operands]
    if _rests_on_unbounded(other) or len(hidden) < len(terms):
        return None
    divisors = [d for d in possible([other]) if d]
    if not divisors or min(divisors) < 0:
        return None
    check_span(max(divisors))
    return only(both(guard, compare("!=", other, 0)), Periodic(range(max(*divisors, 2)), hidden, lcm(*divisors)))


def divide(one: Value, other: Value) -> Value:
    if None not in (one, other) and (is_unbounded(one) or is_unbounded(other)):
        return _divided_unbounded(one, other, whole=True)
    return _apply(lambda a, b: a // b if b else None, one, other)


def remainder(one: Value, other: Value) -> Value:
    if None not in (one, other) and (is_unbounded(one) or is_unbounded(other)):
        cycling = _cycling(one, other)
        return _divided_unbounded(one, other, whole=False) if cycling is None else cycling
    guard, total = _bare(one)
    if type(total) is Sum and type(other) is int and other > 0 and total.span > SMALL:
        # Only the weights' remainders matter, which keeps a number read from many digits small.
        weights = [weight % other for weight in total.weights]
        one = only(guard, linear([(1, total.constant % other), *zip(weights, total.operands, strict=True)]))
    return _apply(lambda a, b: a % b if b else None, one, other)


def power(one: Value, other: Value) -> Value:
    def raised(base: int, exponent: int) -> int | None:
        if abs(base) > 1 and exponent > limits.NUMBER.bit_length():
            raise TooMuch(f"This power can be larger than {limits.NUMBER:,}, the most that a rule may compute.")
        return check_number(base**exponent) if exponent >= 0 else None

    if None not in (one, other) and (is_unbounded(one) or is_unbounded(other)):
        base, exponent = max(bounds(one)[0], 0), min(max(bounds(other)[0], 0), Unbounded.ENDLESS.bit_length())
        return _by_bounds(one, other, base and base**exponent, Unbounded.ENDLESS)
    return _apply(raised, one, other)


def absolute(number: Value) -> Value:
    if number is None or bounds(number)[0] >= 0:
        return number
    if is_unbounded(number):
        return subtract(0, number) if bounds(number)[1] <= 0 else _by_bounds_of([number], defined(number), 0)
    return _apply(lambda a, _: abs(a), number, 0)


def contains(values: Sequence[Value], wanted: Value) -> Test:
    """Whether one of the values is the known value `wanted`."""
    nodes = nodes_in(values)
    if len(nodes) < len(values) and any(v == wanted for v in values if not isinstance(v, Node)):
        return True
    if len(nodes) < 3 or any(map(is_wide, nodes)):
        return any_of([equals(node, wanted) for node in nodes])
    return any(wanted in node.domain for node in nodes) and interned(nodes, Contains, nodes, wanted)


def possible(values: Sequence[Value]) -> list[Value]:
    """Every known value that one of these can take, other than blank."""
    found = dict.fromkeys(v for value in values for v in (value.domain if isinstance(value, Node) else (value,)))
    return [value for value in found if value is not None]


def extreme(values: Sequence[Value], largest: bool) -> Value:
    """The largest or smallest of the numbers that are not blank."""
    pick = max if largest else min
    known = [value for value in values if value is not None and not isinstance(value, Node)]
    values = [*nodes_in(values), *([pick(known)] if known else [])]
    if any(map(is_unbounded, values)):
        return _unbounded_extreme(values, largest)
    if len(values) < 3:

        def function(a: int | None, b: int | None) -> int | None:
            return b if a is None else a if b is None else pick(a, b)

        return tabulate(function, *(*values, None, None)[:2])
    branches = []
    none_yet: Test = True
    for number in sorted(possible(values), reverse=largest):
        present = contains(values, number)
        branches.append((both(none_yet, present), number))
        none_yet = both(none_yet, negate(present))
    return select(branches, complete=any(defined(value) is True for value in values))


def _unbounded_extreme(values: Sequence[Value], largest: bool) -> Value:
    """Those that a certain value always beats are left out, which may leave nothing unbounded."""
    certain = [bounds(value) for value in values if defined(value) is True]
    lows, highs = zip(*map(bounds, values), strict=True)
    low = max([min(lows), *[least for least, _ in certain]]) if largest else min(lows)
    high = max(highs) if largest else min([max(highs), *[most for _, most in certain]])
    left = [value for value in values if bounds(value)[1] >= low and bounds(value)[0] <= high]
    if len(left) == 1:
        return left[0]
    if not any(map(is_unbounded, left)):
        return extreme(left, largest)
    return _by_bounds_of(left, any_of(map(defined, left)), low, high)


class Product(Unknown):
    """A product of unknown numbers, where blanks count as 1.

    It is multiplied out only when needed: a comparison need not tell apart the many values that are too large.
    """

    kind = int

    def __init__(self, factors: Sequence[Value], exists: Test = True) -> None:
        self.factors, self.exists = factors, exists

    @cached_property
    def whole(self) -> Value:
        return self._folded(check_number)

    def _folded(self, keep: Callable[[int], int]) -> Value:
        def times(so_far: int, factor: int | None) -> int:
            return keep(so_far * (1 if factor is None else factor))

        return only(self.exists, reduce(lambda so_far, factor: tabulate(times, so_far, factor), self.factors, 1))

    def compared(self, how: str, other: Value) -> Test:
        if other is None or Shortcut.PRODUCTS in OFF or any(bounds(factor)[0] < 0 for factor in self.factors):
            return compare(how, self.whole, other)
        if (
            how == "=="
            and type(other) is int
            and other > 0
            and len(self.factors) == 2
            and any(map(is_wide, self.factors))
        ):
            one, rest = (
                factor if defined(factor) is True else choose_between(defined(factor), _bare(factor)[1], 1)
                for factor in self.factors
            )
            divisors = [d for d in range(1, min(bounds(one)[1], other, limits.VALUES) + 1) if other % d == 0]
            if min(bounds(one)[1], other) <= limits.VALUES:
                return both(self.exists, any_of([both(equals(one, d), equals(rest, other // d)) for d in divisors]))
        past = max(bounds(other)[1], 0) + 1
        if how in ("==", "!=") and not isinstance(other, Node):
            return compare(how, self._folded(lambda n: n if n == 0 or 0 == other % n < other else past), other)
        return compare(how, self._folded(lambda n: min(n, past)), other)
