"""The shapes of lists of cells."""

from __future__ import annotations

from gridwright.compile.values.choices import Either, Outline, Shape
from gridwright.compile.values.lists import Mask, mask
from gridwright.compile.values.partitions import Part
from gridwright.grid.cells import Cell
from gridwright.grid.shapes import Form, form_of, orientations
from gridwright.ir.logic import all_of, any_of, both, defined, implies
from gridwright.ir.nodes import Congruent, Cover, Test, Value, interned, nodes_in, serial_of
from gridwright.ir.scalars import equals, linear
from gridwright.meter import spend


def _cover(cells: tuple[tuple[Cell, Test], ...], size: Value) -> Cover:
    return Cover(dict(cells), size)


def shape(cells: Value) -> Value:
    if isinstance(cells, Either):
        return cells.each(shape)
    tests = mask(cells)
    nodes = nodes_in(tests.values())
    if not nodes:
        return Outline(form_of(tests)) if defined(cells) is True else Shape([(defined(cells), Outline(form_of(tests)))])
    size = cells.size if isinstance(cells, Part) else linear([(1, test) for test in tests.values()])
    return Shape([(defined(cells), interned(nodes, _cover, tuple(tests.items()), size))])


def congruent(one: Value, other: Value) -> Test:
    """Whether two shapes that exist are equal."""
    these = one.branches if isinstance(one, Shape) else [(True, one)]
    those = other.branches if isinstance(other, Shape) else [(True, other)]
    return any_of([all_of((g, h, test)) for g, a in these for h, b in those if (test := _alike(a, b)) is not False])


def _alike(one: Cover | Outline, other: Cover | Outline) -> Test:
    if isinstance(one, Outline):
        return one == other if isinstance(other, Outline) else has_form(other, one.form)
    if isinstance(other, Outline):
        return has_form(one, other.form)
    return one is other or interned((one, other), Congruent, *sorted((one, other), key=serial_of))


def has_form(cover: Cover, form: Form) -> Test:
    """Whether a cover has a known shape: it is as large, and holds some placement of it."""
    found: Test | None = cover.memo.get(form)
    if found is None:
        placed = any_of([all_of([cover.mask[c] for c in cells]) for cells in placements(form, cover.mask)])
        found = cover.memo[form] = both(equals(cover.size, len(form)), placed if form else True)
    return found


def placements(offsets: Form, room: Mask) -> list[tuple[Cell, ...]]:
    """Every way to lay the shape on the cells, turned or mirrored, in reading order."""
    spend(len(offsets) * len(room))
    known: dict[tuple[int, int], Cell] = {cell: cell for cell in room}
    found = []
    for turn in orientations(offsets):
        starts = list(known)
        for i, j in turn:
            starts = [(r, k) for r, k in starts if (r + i, k + j) in known]
        found += [tuple([known[r + i, k + j] for i, j in turn]) for r, k in starts]
    return sorted(found)


def rectangle(cells: Value) -> Test:
    """Whether the cells fill a rectangle."""
    if isinstance(cells, Either):
        return any_of([both(guard, rectangle(branch)) for guard, branch in cells.branches])
    if isinstance(cells, Part) and (test := cells.rectangular()) is not None:
        return test
    tests = mask(cells)
    if not tests:
        return False
    ranges = []
    for axis in (0, 1):
        lines = range(min(c[axis] for c in tests), max(c[axis] for c in tests) + 1)
        used = [any_of([test for c, test in tests.items() if c[axis] == line]) for line in lines]
        ranges.append({line: both(any_of(used[: i + 1]), any_of(used[i:])) for i, line in enumerate(lines)})
    rows, columns = ranges
    filled = [implies(both(rows[r], columns[k]), tests.get(Cell(r, k), False)) for r in rows for k in columns]
    return all_of([any_of(tests.values()), *filled])
