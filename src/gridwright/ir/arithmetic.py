"""Arithmetic on numbers that may be unknown or blank."""

from __future__ import annotations

from collections.abc import Callable

from gridwright import limits
from gridwright.ir import unbounded
from gridwright.ir.logic import both, defined
from gridwright.ir.nodes import Node, Number, Sum, bounds, check_number, is_wide
from gridwright.ir.products import Product
from gridwright.ir.scalars import linear, only, unguarded
from gridwright.ir.tables import SMALL, over, small_leaves, tabulate
from gridwright.ir.unbounded import is_unbounded
from gridwright.meter import TooMuch


def _apply(function: Callable[[int, int], int | None], one: Number, other: Number) -> Number:
    if one is None or other is None:
        return None
    (guard, one), (other_guard, other) = unguarded(one), unguarded(other)
    result: Number = tabulate(lambda a, b: None if a is None or b is None else function(a, b), one, other)
    return only(both(guard, other_guard), result)


def _weighted(one: Number, weight: int, other: Number, other_weight: int) -> Number:
    if one is None or other is None:
        return None
    if not isinstance(one, Node) and not isinstance(other, Node):
        return check_number(weight * one + other_weight * other)
    exists = both(defined(one), defined(other))
    one, other = unguarded(one)[1], unguarded(other)[1]
    if exists is not True and not is_wide(one) and not is_wide(other) and (leaves := small_leaves((one, other))):

        def function(a: int | None, b: int | None) -> int | None:
            return None if a is None or b is None else weight * a + other_weight * b

        table = over(leaves, function, (one, other))
        return table if exists is both(defined(one), defined(other)) else only(exists, table)
    return only(exists, linear(((weight, one), (other_weight, other))))


def add(one: Number, other: Number) -> Number:
    return _weighted(one, 1, other, 1)


def subtract(one: Number, other: Number) -> Number:
    return _weighted(one, 1, other, -1)


def multiply(one: Number, other: Number) -> Number | Product:
    if one is None or other is None:
        return None
    if not isinstance(one, Node):
        return _weighted(other, one, 0, 0)
    if not isinstance(other, Node):
        return _weighted(one, other, 0, 0)
    if is_unbounded(one) or is_unbounded(other):
        return unbounded.multiply(one, other)
    if one.span * other.span > SMALL:
        return Product((one, other), both(defined(one), defined(other)))
    return _apply(lambda a, b: a * b, one, other)


def divide(one: Number, other: Number) -> Number:
    if one is None or other is None:
        return None
    if is_unbounded(one) or is_unbounded(other):
        return unbounded.divide(one, other)
    return _apply(lambda a, b: a // b if b else None, one, other)


def remainder(one: Number, other: Number) -> Number:
    if one is None or other is None:
        return None
    if is_unbounded(one) or is_unbounded(other):
        return unbounded.remainder(one, other)
    guard, total = unguarded(one)
    if type(total) is Sum and type(other) is int and other > 0 and total.span > SMALL:
        # Only the weights' remainders matter, which keeps a number read from many digits small.
        weights = [weight % other for weight in total.weights]
        one = only(guard, linear([(1, total.constant % other), *zip(weights, total.operands, strict=True)]))
    return _apply(lambda a, b: a % b if b else None, one, other)


def power(one: Number, other: Number) -> Number:
    def raised(base: int, exponent: int) -> int | None:
        if abs(base) > 1 and exponent > limits.NUMBER.bit_length():
            raise TooMuch(f"This power can be larger than {limits.NUMBER:,}, the most that a rule may compute.")
        return check_number(base**exponent) if exponent >= 0 else None

    if one is None or other is None:
        return None
    if is_unbounded(one) or is_unbounded(other):
        return unbounded.power(one, other)
    return _apply(raised, one, other)


def absolute(number: Number) -> Number:
    if number is None or bounds(number)[0] >= 0:
        return number
    if is_unbounded(number):
        return subtract(0, number) if bounds(number)[1] <= 0 else unbounded.between([number], defined(number), 0)
    return _apply(lambda a, _: abs(a), number, 0)
