"""A layer of values that stand in no cell: a number, a list in its order, or lists of those."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.ir.nodes import Reader, Scalar, Term, Test, nodes_in
from gridwright.puzzle.layers import EMPTY, Layer, Role, token_of

Tree: TypeAlias = "Term | Branch"
Read: TypeAlias = "Scalar | tuple[Read, ...]"
"""A tree in one solution."""


class Branch(NamedTuple):
    """A list that may be blank. Its members are single values or branches.

    Those of a `list` are its first, its second and so on. Those of a `layer` are its cells' values. Those of `cells`
    are each cell that it may hold, or blank.
    """

    exists: Test
    members: tuple[Tree, ...]
    kind: str = "list"


class Listing(Layer):
    """Each member of a list of lists makes a row, and anything else one row in all. It has no atoms."""

    role = Role.LISTING

    def __init__(self, name: str, grid: Grid, tree: Tree) -> None:
        super().__init__(name, grid)
        self.places = ()
        self.tree, self.terms = tree, tuple(dict.fromkeys(nodes_in(_leaves(tree))))

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        return {}

    def identity(self, reader: Reader) -> Hashable:
        found: Hashable = _read(self.tree, reader)
        return found

    def rows(self, reader: Reader) -> list[str]:
        found = _read(self.tree, reader)
        if isinstance(found, Cell) or not isinstance(found, tuple):
            return [token_of(found)]
        rows = found if any(type(member) is tuple for member in found) else (found,)
        return [(" ".join(map(_shown, row)) if type(row) is tuple else _shown(row)) or EMPTY for row in rows]


def _leaves(tree: Tree) -> Iterator[Term]:
    if isinstance(tree, Branch):
        yield tree.exists
        for member in tree.members:
            yield from _leaves(member)
    else:
        yield tree


def _read(tree: Tree, reader: Reader) -> Read:
    if not isinstance(tree, Branch):
        return reader(tree)
    if not reader(tree.exists):
        return None
    members = [_read(member, reader) for member in tree.members]
    while tree.kind == "list" and members and members[-1] is None:
        members.pop()
    return tuple(member for member in members if member is not None or tree.kind != "cells")


def _shown(value: Read) -> str:
    if isinstance(value, Cell) or not isinstance(value, tuple):
        return token_of(value)
    return f"({','.join(map(_shown, value))})"
