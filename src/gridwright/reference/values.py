"""The values of the language, and what its operators do to them. None is the one blank."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from gridwright.grid.cells import Cell
from gridwright.grid.shapes import Form
from gridwright.language.rule import Rule
from gridwright.language.words import Word


class List(tuple[Any, ...]):
    """Members in order, none of them blank. The type checker has seen to it that they are of one kind."""

    @cached_property
    def as_set(self) -> frozenset[Value]:
        return frozenset(self)

    @cached_property
    def homes(self) -> dict[Cell, int]:
        """Of a list of lists of cells, the position of the first that holds each cell."""
        return {cell: i for i in reversed(range(len(self))) for cell in members(self[i])}

    @cached_property
    def as_parts(self) -> Parts:
        return Parts(self)


class Pair(List):
    """What round brackets make. It keeps a blank in its place, and is otherwise the list of its members."""


class Set(List):
    """A list without repeats, which compares with another set by its members alone."""


class Ring(List):
    """A list whose last member is followed by its first."""


class Parts(List):
    """A list of lists of cells, for a word that must tell it from a list of cells even when it is empty."""


@dataclass(frozen=True)
class Shape:
    form: Form


@dataclass(frozen=True)
class Layer:
    at: Callable[[Cell], Value]
    places: tuple[Cell, ...] | None = None  # where it has values, if not in the grid's cells
    second: Layer | None = None  # whose values a list of cells gives too


Value: TypeAlias = "int | str | Cell | List | Shape | Layer | Rule | Word | None"


def listed(values: Iterable[Value], like: List | None = None) -> List:
    """The list of the values that are not blank. What is worked out from a ring is a ring."""
    return (Ring if isinstance(like, Ring) else List)([value for value in values if value is not None])


def members(xs: List) -> List:
    return listed(xs) if type(xs) is Pair else xs


def truth(value: Value) -> bool:
    return bool(members(value) if isinstance(value, List) else value)


def is_whole(value: Value) -> bool:
    """Whether a value is not blank, and holds no pair with a blank."""
    return all(map(is_whole, value)) if isinstance(value, List) else value is not None


def equal(one: Value, other: Value) -> bool:
    if isinstance(one, Set) and isinstance(other, Set):
        return _within(one, other) and _within(other, one)
    if isinstance(one, List) and isinstance(other, List):
        return len(one) == len(other) and all(map(equal, one, other))
    return one is not None and one == other


def _within(one: List, other: List) -> bool:
    return all(contains(other, member) for member in one)


def contains(xs: List, value: Value) -> bool:
    if isinstance(value, List):
        return any(equal(member, value) for member in xs)
    return value is not None and value in xs.as_set


def less(one: Any, other: Any) -> bool:
    """Numbers by size, cells in reading order, a set within a larger one, and lists by their first difference."""
    if isinstance(one, Set) and isinstance(other, Set):
        return _within(one, other) and not _within(other, one)
    if isinstance(one, List):
        return next((less(a, b) for a, b in zip(one, other, strict=False) if not equal(a, b)), len(one) < len(other))
    return bool(one < other)


_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def related(symbol: str, one: Value, other: Any) -> bool:
    """Every comparison with a blank is false."""
    if type(one) is type(other) and type(one) in (int, Cell) and symbol in _COMPARISONS:
        return _COMPARISONS[symbol](one, other)
    if symbol in ("is", "is not"):
        return (one is None) == (symbol == "is")
    if symbol in ("in", "not in"):
        return is_whole(one) and other is not None and contains(other, one) == (symbol == "in")
    if not (is_whole(one) and is_whole(other)):
        return False
    if symbol in ("==", "!="):
        return equal(one, other) == (symbol == "==")
    lower = less(one, other) if symbol[0] == "<" else less(other, one)
    return lower or (symbol in ("<=", ">=") and equal(one, other))


_ARITHMETIC: dict[str, Callable[[int, int], int | None]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "//": lambda a, b: a // b if b else None,
    "%": lambda a, b: a % b if b else None,
    "**": lambda a, b: a**b if b >= 0 else None,
}


def operated(symbol: str, one: Any, other: Any) -> Value:
    if one is None or other is None:
        return None
    if not isinstance(one, List) and not isinstance(other, List):
        return _ARITHMETIC[symbol](one, other)
    if symbol == "*":
        xs, times = (one, other) if isinstance(one, List) else (other, one)
        return List(members(xs) * times)
    if symbol == "+":
        return listed((*one, *other))
    xs = members(one)
    return type(xs)([member for member in xs if contains(other, member) == (symbol == "&")])


def picked(xs: List | None, key: Any) -> Value:
    """`xs[i]`, or `parts[c]`: the first list that holds the cell."""
    if xs is None or key is None:
        return None
    if isinstance(key, Cell):
        xs = members(xs)
        key = xs.homes.get(key, len(xs))
    found: Value = xs[key] if -len(xs) <= key < len(xs) else None
    return found


def sliced(xs: List, start: int | None, stop: int | None, step: int | None) -> List | None:
    """None stands for an end that is left out. A slice has two ends, but `xs[::-1]` is `reversed(xs)`."""
    if step == 0:
        return None
    return listed(members(xs)[start:stop:step], like=xs if (start, stop, step) == (None, None, -1) else None)


def unpacked(xs: List | None, count: int) -> Iterable[Value]:
    """All are blank if the list has more members than that, or fewer."""
    return xs if xs is not None and len(xs) == count else [None] * count
