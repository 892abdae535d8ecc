"""Values as layers of a solution. Each keeps what makes it the same or different, as `reference.identity` has it."""

from __future__ import annotations

from collections.abc import Iterator

from gridwright.compile.interpreter import Interpreter
from gridwright.compile.run import Made
from gridwright.compile.values import unknowns
from gridwright.compile.values.choices import Either, as_members, plain
from gridwright.compile.values.comparing import in_order
from gridwright.compile.values.links import Linked
from gridwright.compile.values.lists import (
    SCALARS,
    Items,
    Ring,
    Set,
    entries,
    guarded_values,
    in_reading_order,
    is_a,
    mask,
)
from gridwright.compile.values.partitions import Listed, Partition, as_partition
from gridwright.compile.values.paths import Path, links_of
from gridwright.compile.values.positions import packed
from gridwright.compile.values.value import Value, as_cell, as_term
from gridwright.errors import PuzzleError
from gridwright.grid.board import Grid
from gridwright.ir.logic import both, defined
from gridwright.ir.nodes import Test, kind_of
from gridwright.language.rule import Rule
from gridwright.language.value_types import LISTS, READABLE, ValueType
from gridwright.puzzle.layers import Layer, Parts, Role, Shading, Values
from gridwright.puzzle.lines import Drawn, Links, Paths
from gridwright.puzzle.listing import Branch, Listing, Tree

_UNLABELLED = ("groups", "regions", "boxes")


def shading_of(name: str, run: Interpreter, source: str) -> Layer:
    if not run.checked.meaning(source).holds("cell"):
        raise _no_answer(name)
    return Shading(
        name, run.grid, {cell: test for cell, test in mask(run.shared("shaded")).items() if cell in run.grid}
    )


def layer_of(name: str, value: Value, found: ValueType, run: Interpreter) -> Layer:
    """`found` is the value's type."""
    grid = run.grid
    compared = run.checked.as_layer(value).result if isinstance(value, Rule) else found
    if compared.says_there_is() or _has_no_identity(compared):
        raise _no_answer(name)
    if found.kind in READABLE:
        layer = run.shown(value) if isinstance(value, Rule) else value
        if not isinstance(layer, unknowns.Layer):
            raise _no_answer(name)
        if isinstance(layer, Linked):
            return Links(name, grid, layer.places, layer.links)
        values = {cell: plain(layer[cell]) for cell in grid.cells}
        if all(kind_of(one) in SCALARS for one in values.values()):
            role = Role.COLOUR if name == "colours" else Role.VALUE
            return Values(name, grid, {cell: as_term(one) for cell, one in values.items()}, role=role)
    elif found.kind == "line":
        return Paths(name, grid, list(_drawn(True, value)))
    elif found.kind in LISTS and found.member.kind == "line":
        return Paths(name, grid, [one for there, line in entries(value) for one in _drawn(there, line)])
    elif found.is_parts and name in _UNLABELLED:
        return _parts(name, grid, as_partition(as_members(value)))
    elif isinstance(value, Partition) and value.exists is True and getattr(value, "in_reading_order", True):
        return _parts(name, grid, value)
    elif found.holds("cell") and _is_shading(value, grid):
        return Shading(name, grid, mask(value))
    return Listing(name, grid, _tree(value, run))


def _no_answer(name: str) -> PuzzleError:
    advice = "List under 'answer' what must be unique: layers, numbers, texts, cells or lists of those."
    return PuzzleError(f"'{name}' cannot be an answer.", suggestion=advice)


def _has_no_identity(found: ValueType) -> bool:
    nested_set = found.kind == "set" and found.member.kind in LISTS
    return nested_set or found.kind in ("shape", "mixed") or any(map(_has_no_identity, found.members))


def _is_shading(cells: Value, grid: Grid) -> bool:
    """Whether the list is known by its members alone."""
    if not isinstance(cells, Items) or cells.exists is not True or isinstance(cells, Either):
        return False
    return (
        (isinstance(cells, Set) or type(cells) is Items) and _by_members(cells) and all(c in grid for c in cells.mask)
    )


def _by_members(cells: Items) -> bool:
    return isinstance(cells, Set) or in_reading_order(cells)


def _parts(name: str, grid: Grid, partition: Partition) -> Parts:
    if not isinstance(partition, Listed):
        return Parts(name, grid, partition)
    known = [(there, tuple(map(as_cell, part))) for there, part in partition.entries if type(part) is tuple and part]
    lists = [(there, cells) for (there, _), cells in zip(partition.entries, partition.masks, strict=True)]
    return Parts(name, grid, partition, known, lists if partition.overlaps else ())


def _drawn(there: Test, line: Value) -> Iterator[Drawn]:
    if isinstance(line, Either):
        for guard, branch in line.branches:
            yield from _drawn(both(there, guard), branch)
    elif there is not False and line is not None:
        yield Drawn(there, mask(line), links_of(line), isinstance(line, Path) and isinstance(line, Ring))


def _tree(value: Value, run: Interpreter) -> Tree:
    value = run.shown(value)
    if isinstance(value, unknowns.Layer):
        places = value.places if isinstance(value, Linked) else run.grid.cells
        return Branch(True, tuple(_tree(plain(value[place]), run) for place in places), "layer")
    if kind_of(value) not in SCALARS and kind_of(value) is not tuple:
        raise _no_answer("This")
    if kind_of(value) is not tuple:
        return as_term(value)
    value = _sets_sorted(value)
    if isinstance(value, Items) and type(value) is Items and in_reading_order(value):
        return Branch(value.exists, tuple(guarded_values(value)), "cells")
    return Branch(defined(value), tuple(_tree(member, run) for member in packed(value)))


def _sets_sorted(xs: Value) -> Value:
    if is_a(xs, Set) is False:
        return xs
    return xs.each(_sets_sorted) if isinstance(xs, Either) else in_order(xs)


def hidden_layer(made: Made, grid: Grid) -> Layer | None:
    """An unknown that a rule made, as it is shown when it is no part of the answer."""
    name, value = made.name, made.value
    if isinstance(value, Linked):
        return Links(name, grid, value.places, value.links)
    if isinstance(value, unknowns.Layer):
        parts = None if value.per is None else Parts(name, grid, value.per)
        return Values(name, grid, {cell: as_term(value.at(cell)) for cell in grid.cells}, parts)
    if isinstance(value, Path):
        return Paths(name, grid, list(_drawn(True, value)), value.read)
    if isinstance(value, Partition):
        return _parts(name, grid, value)
    return None if value is None else Listing(name, grid, as_term(value))
