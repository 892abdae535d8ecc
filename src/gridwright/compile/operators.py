"""What each operator does to each kind of value."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.compile.values import comparing
from gridwright.compile.values.choices import by_cases, for_each_option, plain
from gridwright.compile.values.lists import Items, as_set, check_length, gather, member_kind, named
from gridwright.compile.values.partitions import Part, as_partition
from gridwright.compile.values.positions import arranged, concatenated, element
from gridwright.compile.values.unknowns import Layer
from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.ir import arithmetic
from gridwright.ir.logic import both, defined
from gridwright.ir.nodes import Case, Node, Test, Value, kind_of

Operation = Callable[[Value, Value], Value]
NUMBERS = ("number", "test")
COORDINATES = "A cell's row and column are row(c) and col(c)."


def _repeated(xs: Value, times: Value) -> Value:
    if kind_of(xs) != "list":
        xs, times = times, xs
    if isinstance(times, Node):
        return by_cases(times, lambda known: _repeated(xs, known))
    found = arranged(xs)
    check_length(len(found) * max(times, 0))
    return gather(list(found) * times if found else (), defined(xs))


_ON_NUMBERS: dict[str, Operation] = {
    "+": arithmetic.add,
    "-": arithmetic.subtract,
    "*": arithmetic.multiply,
    "//": arithmetic.divide,
    "%": arithmetic.remainder,
    "**": arithmetic.power,
}
_ON_LISTS: dict[str, Operation] = {"+": concatenated, "-": comparing.without, "&": comparing.common}


def operate(symbol: str, one: Value, other: Value) -> Value:
    kind, other_kind = kind_of(one), kind_of(other)
    if kind in NUMBERS and other_kind in NUMBERS and symbol != "&":
        return _ON_NUMBERS[symbol](plain(one), plain(other))
    if one is None or other is None:
        return None
    if kind == other_kind == "list" and symbol in _ON_LISTS:
        found = _ON_LISTS[symbol](one, other)
        return as_set(found) if symbol != "+" and getattr(one, "is_set", False) else found
    if symbol == "*" and {kind, other_kind} == {"list", "number"}:
        return _repeated(plain(one), plain(other))
    if symbol == "&" and kind == other_kind == "test":
        return both(one, other)
    advice = None
    if {kind, other_kind} == {"list", "cell"}:
        advice = "Put the cell in a list: [c]."
    elif "cell" in (kind, other_kind):
        advice = "For a cell's digit, write digit[...]."
    raise PuzzleError(f"'{symbol}' does not work on {named(kind)} and {named(other_kind)}.", suggestion=advice)


def _needs_list(xs: Value) -> Value:
    if kind_of(xs) not in ("list", "blank"):
        advice = "A layer has a list for some cells: digit[grid]." if kind_of(xs) == "layer" else None
        raise PuzzleError(f"A list is needed here, but this is {named(kind_of(xs))}.", suggestion=advice)
    return xs


def as_list(xs: Value) -> Value:
    return xs if type(xs) is tuple else _needs_list(xs)


def relate(symbol: str, one: Value, other: Value) -> Test:
    if symbol == "in":
        return comparing.is_in(plain(one), as_list(other))
    if symbol == "not in":
        return comparing.is_not_in(plain(one), as_list(other))
    return comparing.related(symbol, one, other)


def subscript(whole: Value, key: Value) -> Value:
    """`digit[c]`, `digit[S]`, `boxes[c]` and `xs[i]`."""
    if isinstance(whole, Layer):
        return whole[key]
    kind = kind_of(key)
    if whole is None or key is None:
        return None
    if kind_of(whole) != "list":
        cause = f"Square brackets follow a layer or a list, but this is {named(kind_of(whole))}."
        raise PuzzleError(cause, suggestion=COORDINATES if kind_of(whole) == "cell" else None)
    if kind in NUMBERS:
        found = element(whole, plain(key))
        if type(found) is Case and key == 0 and isinstance(whole, Items) and found.head_of is None:
            found.head_of = None if isinstance(whole, Part) and whole.first else whole
        return found
    if kind == "cell" and (hasattr(whole, "holding") or member_kind(whole) in ("list", "blank")):
        holding = as_partition(whole).holding
        return holding(key) if type(key) is Cell else for_each_option(key, holding)
    advice = "To ask whether a cell is in a list, write 'c in ...'." if kind == "cell" else None
    raise PuzzleError(f"A position in this list is a number, but this is {named(kind)}.", suggestion=advice)
