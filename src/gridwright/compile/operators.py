"""What each operator compiles to. The type checker has seen to it that the operands suit it."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.compile.values import comparing
from gridwright.compile.values.cases import by_cases
from gridwright.compile.values.choices import as_members, for_each_option, plain
from gridwright.compile.values.distances import shifted
from gridwright.compile.values.lists import check_length, gather
from gridwright.compile.values.partitions import as_partition
from gridwright.compile.values.positions import arranged, concatenated, element
from gridwright.compile.values.unknowns import Layer
from gridwright.compile.values.value import Value, as_int, as_number, as_test
from gridwright.grid.cells import Cell
from gridwright.ir import arithmetic
from gridwright.ir.logic import both, defined, negate
from gridwright.ir.nodes import Node, Number, Test, kind_of

Operation = Callable[[Value, Value], Value]


def _repeated(xs: Value, times: Value) -> Value:
    if kind_of(xs) is not tuple:
        xs, times = times, xs
    if isinstance(times, Node):
        return by_cases(times, lambda known: _repeated(xs, known))
    found = arranged(xs)
    check_length(len(found) * max(as_int(times), 0))
    return gather(list(found) * as_int(times) if found else (), defined(xs))


def _both(one: Number, other: Number) -> Value:
    """A test that may be blank is held as a number."""
    if kind_of(one) is bool and kind_of(other) is bool:
        return both(as_test(one), as_test(other))
    return arithmetic.multiply(one, other)


_ON_NUMBERS: dict[str, Callable[[Number, Number], Value]] = {
    "+": arithmetic.add,
    "-": arithmetic.subtract,
    "*": arithmetic.multiply,
    "//": arithmetic.divide,
    "%": arithmetic.remainder,
    "**": arithmetic.power,
    "&": _both,
}
_ON_LISTS: dict[str, Operation] = {"+": concatenated, "-": comparing.without, "&": comparing.common, "*": _repeated}


def operation(symbol: str, on_lists: bool) -> Operation:
    def operate(one: Value, other: Value) -> Value:
        if one is None or other is None:
            return None
        if on_lists:
            return _ON_LISTS[symbol](as_members(plain(one)), as_members(plain(other)))
        if symbol in ("+", "-") and (distance := shifted(one, 1 if symbol == "+" else -1, other)):
            return distance
        return _ON_NUMBERS[symbol](as_number(plain(one)), as_number(plain(other)))

    return operate


def relate(symbol: str, one: Value, other: Value) -> Test:
    if symbol == "in":
        return comparing.is_in(plain(one), other)
    if symbol == "not in":
        return comparing.is_not_in(plain(one), other)
    if symbol in ("is", "is not"):
        return defined(one) if symbol == "is not" else negate(defined(one))
    return comparing.related(symbol, one, other)


def subscript(whole: Value, key: Value) -> Value:
    """`digit[c]`, `digit[S]`, `boxes[c]` and `xs[i]`."""
    if whole is None or key is None:
        return None
    if isinstance(whole, Layer):
        return whole[key]
    if kind_of(key) is not Cell:
        return element(whole, as_number(plain(key)))
    holding = as_partition(whole).holding
    return holding(key) if type(key) is Cell else for_each_option(key, holding)
