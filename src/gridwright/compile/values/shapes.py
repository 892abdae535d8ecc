"""The shapes of lists of cells."""

from __future__ import annotations

from gridwright.compile.values.choices import Either, Shape
from gridwright.compile.values.lists import mask
from gridwright.compile.values.partitions import Part
from gridwright.compile.values.value import Outline, Value
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.grid.shapes import Form, form_of, placements
from gridwright.ir.logic import all_of, any_of, both, defined, implies, negate
from gridwright.ir.nodes import Congruent, Figure, Number, Test, interned, nodes_in, serial_of
from gridwright.ir.scalars import equals, linear, within
from gridwright.meter import spend


def _figure(grid: Grid, cells: tuple[tuple[Cell, Test], ...], size: Number) -> Figure:
    return Figure(grid, dict(cells), size)


def shape(grid: Grid, cells: Value) -> Value:
    if isinstance(cells, Either):
        return cells.each(lambda branch: shape(grid, branch))
    tests = mask(cells)
    nodes = nodes_in(tests.values())
    if not nodes:
        outline = Outline(form_of(grid, tests))
        return outline if defined(cells) is True else Shape([(defined(cells), outline)])
    size = cells.size if isinstance(cells, Part) else linear([(1, test) for test in tests.values()])
    return Shape([(defined(cells), interned(nodes, _figure, grid, tuple(tests.items()), size))])


def congruent(one: Value, other: Value) -> Test:
    """Whether two shapes that exist are equal."""
    these = one.branches if isinstance(one, Shape) else [(True, one)]
    those = other.branches if isinstance(other, Shape) else [(True, other)]
    return any_of([all_of((g, h, test)) for g, a in these for h, b in those if (test := _alike(a, b)) is not False])


def _alike(one: Value, other: Value) -> Test:
    assert isinstance(one, Figure | Outline) and isinstance(other, Figure | Outline)
    if isinstance(one, Outline):
        return one == other if isinstance(other, Outline) else has_form(other, one.form)
    if isinstance(other, Outline):
        return has_form(one, other.form)
    return one is other or interned((one, other), Congruent, *sorted((one, other), key=serial_of))


def has_form(figure: Figure, form: Form) -> Test:
    """Whether a figure has a known shape: it is as large, and holds some placement of it."""
    found: Test | None = figure.memo.get(form)
    if found is None:
        grid = figure.grid
        spend(len(form) * len(figure.mask))
        # A shape that meets itself round a wrapped board may count as another.
        laid = [some for some in placements(grid, form, figure.mask) if not grid.wrap or form_of(grid, some) == form]
        placed = any_of([all_of([figure.mask[cell] for cell in some]) for some in laid])
        found = figure.memo[form] = both(equals(figure.size, len(form)), placed if form else True)
    return found


def rectangle(grid: Grid, cells: Value) -> Test:
    """Whether the cells fill a rectangle: all those where one band of rows meets one band of columns."""
    if isinstance(cells, Either):
        return any_of([both(guard, rectangle(grid, branch)) for guard, branch in cells.branches])
    if isinstance(cells, Part) and grid.is_flat and (test := cells.rectangular()) is not None:
        return test
    tests = mask(cells)
    if not tests:
        return False
    rows, columns = (
        {
            line: any_of([test for cell, test in tests.items() if cell[axis] == line])
            for line in sorted({c[axis] for c in tests})
        }
        for axis in (0, 1)
    )
    tops = [both(used, negate(rows.get(grid.step(Cell(r, 1), (-1, 0)).row, False))) for r, used in rows.items()]
    lefts = [both(used, negate(columns.get(grid.step(Cell(1, k), (0, -1)).col, False))) for k, used in columns.items()]
    bands = [within(linear([(1, start) for start in starts]), None, 1) for starts in (tops, lefts)]
    filled = [implies(both(rows[r], columns[k]), tests.get(Cell(r, k), False)) for r in rows for k in columns]
    return all_of([any_of(tests.values()), *bands, *filled])
