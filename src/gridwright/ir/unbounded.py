"""Arithmetic on `Unbounded` numbers, of whose results only the bounds are needed."""

from __future__ import annotations

from collections.abc import Sequence
from math import lcm

from gridwright.ir.logic import all_of, both, defined
from gridwright.ir.nodes import (
    Node,
    Number,
    Periodic,
    Sum,
    Term,
    Test,
    Unbounded,
    beneath,
    bounds,
    check_span,
    is_wide,
    nodes_in,
    too_many_values,
)
from gridwright.ir.scalars import compare, only, possible, unguarded


def is_unbounded(number: Term) -> bool:
    """Whether this rests on the stand-in for a very large hidden number."""
    return is_wide(number) and _rests_on_unbounded(number)


def _rests_on_unbounded(number: Term) -> bool:
    return any(type(node) is Unbounded for node in beneath([number]))


def between(operands: Sequence[Number], exists: Test, low: int, high: int = Unbounded.ENDLESS) -> Number:
    """Some function of the operands, which lies from `low` to `high`."""
    return only(exists, Unbounded(low, high, nodes_in(operands)))


def _result(one: Node | int, other: Node | int, low: int, high: int = Unbounded.ENDLESS) -> Number:
    if bounds(one)[0] < 0 or bounds(other)[0] < 0:
        raise too_many_values()
    return between((one, other), all_of((defined(one), defined(other))), low, high)


def multiply(one: Node, other: Node) -> Number:
    return _result(one, other, one.low * other.low)


def power(one: Node | int, other: Node | int) -> Number:
    base, exponent = max(bounds(one)[0], 0), min(max(bounds(other)[0], 0), Unbounded.ENDLESS.bit_length())
    return _result(one, other, base and base**exponent)


def _is_below_divisor(one: Node | int, divisor: Node | int) -> bool:
    (low, high), least = bounds(one), bounds(divisor)[0]
    if least < 1:
        raise too_many_values()
    return low >= 0 and high < least


def divide(one: Node | int, other: Node | int) -> Number:
    if _is_below_divisor(one, other):
        return only(both(defined(one), defined(other)), 0)
    return _result(one, other, bounds(one)[0] // bounds(other)[1])


def remainder(one: Node | int, other: Node | int) -> Number:
    if (periodic := _periodic(one, other)) is not None:
        return periodic
    if _is_below_divisor(one, other):
        return only(both(defined(one), defined(other)), one)
    return _result(one, other, 0, bounds(other)[1] - 1)


def _periodic(one: Node | int, other: Node | int) -> Number:
    """The remainder by a small number, if it repeats as the hidden numbers in the dividend grow."""
    guard, total = unguarded(one)
    terms = [term for term in (total.operands if type(total) is Sum else (total,)) if _rests_on_unbounded(term)]
    hidden = [term for term in terms if isinstance(term, Unbounded) and not term.operands]
    if _rests_on_unbounded(other) or len(hidden) < len(terms):
        return None
    divisors = [d for d in possible([other]) if d]
    if not divisors or min(divisors) < 0:
        return None
    check_span(max(divisors))
    return only(both(guard, compare("!=", other, 0)), Periodic(range(max(*divisors, 2)), hidden, lcm(*divisors)))
