"""What an expression compiles to.

The language's type checker has already proved each expression's type, which Python's cannot see. The `as_` functions
pass that knowledge on, and fail loudly should it ever be wrong.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from gridwright.grid.cells import Cell
from gridwright.grid.shapes import Form
from gridwright.ir.nodes import Node, Number, Scalar, Term, Test, Unknown
from gridwright.language.rule import Rule
from gridwright.language.words import Word


class Outline(NamedTuple):
    """A known shape."""

    form: Form


Value: TypeAlias = "Scalar | tuple[Value, ...] | Outline | Rule | Word | Unknown"
"""The unknown ones are nodes, products, lists (`Items`), shapes and layers."""

_TERMS = (Node, int, Cell, str, type(None))


def as_term(value: Value) -> Term:
    assert isinstance(value, _TERMS), value
    return value


def as_number(value: Value) -> Number:
    assert value is None or isinstance(value, (Node, int)), value
    return value


def as_test(value: Value) -> Test:
    assert isinstance(value, (Node, bool)), value
    return value


def as_present(value: Value) -> Node | int:
    """A number that is not known to be blank."""
    assert isinstance(value, (Node, int)), value
    return value


def as_int(value: Value) -> int:
    assert isinstance(value, int), value
    return int(value)


def as_cell(value: Value) -> Cell:
    assert isinstance(value, Cell), value
    return value


def as_tuple(value: Value) -> tuple[Value, ...]:
    assert isinstance(value, tuple), value
    return value
