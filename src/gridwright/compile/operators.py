"""What each operator compiles to. The type checker has seen to it that the operands suit it."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.compile.values import comparing
from gridwright.compile.values.cases import by_cases
from gridwright.compile.values.choices import as_members, for_each_option, plain
from gridwright.compile.values.lists import check_length, gather
from gridwright.compile.values.partitions import as_partition
from gridwright.compile.values.positions import arranged, concatenated, element
from gridwright.compile.values.unknowns import Layer
from gridwright.grid.cells import Cell
from gridwright.ir import arithmetic
from gridwright.ir.logic import both, defined, negate
from gridwright.ir.nodes import Node, Test, Value, kind_of

Operation = Callable[[Value, Value], Value]


def _repeated(xs: Value, times: Value) -> Value:
    if kind_of(xs) is not tuple:
        xs, times = times, xs
    if isinstance(times, Node):
        return by_cases(times, lambda known: _repeated(xs, known))
    found = arranged(xs)
    check_length(len(found) * max(times, 0))
    return gather(list(found) * times if found else (), defined(xs))


def _both(one: Value, other: Value) -> Value:
    """A test that may be blank is held as a number."""
    return both(one, other) if kind_of(one) is kind_of(other) is bool else arithmetic.multiply(one, other)


_ON_NUMBERS: dict[str, Operation] = {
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
    function, prepared = (_ON_LISTS[symbol], as_members) if on_lists else (_ON_NUMBERS[symbol], plain)
    return lambda one, other: (
        None if one is None or other is None else function(prepared(plain(one)), prepared(plain(other)))
    )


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
        return element(whole, plain(key))
    holding = as_partition(whole).holding
    return holding(key) if type(key) is Cell else for_each_option(key, holding)
