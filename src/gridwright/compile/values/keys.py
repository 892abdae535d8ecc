"""The keys by which words sort and group the members of a list."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.compile.values.choices import for_each_option
from gridwright.compile.values.comparing import membership, related
from gridwright.compile.values.partitions import Partition
from gridwright.compile.values.value import Value, as_test
from gridwright.grid.cells import Cell
from gridwright.ir.logic import agree, defined
from gridwright.ir.nodes import Test


class Key:
    """`of` gives a member's key. `source` is the layer, formula or list that the rule named."""

    def __init__(self, of: Callable[[Value], Value], source: Value) -> None:
        self.of, self.source = of, source

    def has(self, member: Value) -> Test:
        return defined(self.of(member))

    def alike(self, one: Value, other: Value) -> Test:
        return related("==", self.of(one), self.of(other))


class _Inside(Key):
    def alike(self, one: Value, other: Value) -> Test:
        return agree(as_test(self.of(one)), as_test(self.of(other)))


class _OnePart(Key):
    source: Partition

    def alike(self, one: Value, other: Value) -> Test:
        if type(one) is Cell and type(other) is Cell and self.source.whole_parts:
            return self.source.together(one, other)
        return super().alike(one, other)


def grouping(xs: Value) -> Key:
    """A list as the key of `runs` or `areas`: the part that holds a cell, or whether a member is in the list."""
    if isinstance(xs, Partition):
        return _OnePart(lambda cell: for_each_option(cell, xs.holding), xs)
    return _Inside(membership(xs), xs)
