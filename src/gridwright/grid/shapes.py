"""Shapes of sets of cells, and the ways to lay one on a board."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import product

from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, Move, point
from gridwright.grid.tilings import SQUARE, Tiling

Form = tuple[Move, ...]
"""The moves from a shape's first cell to each of its cells."""


def _at_origin(offsets: Iterable[Move]) -> Form:
    ordered = sorted(offsets)
    moves = [(r - ordered[0][0], k - ordered[0][1]) for r, k in ordered]
    # Between two points there are whole moves too, and they must be written as such.
    return tuple((r, k) if type(r) is type(k) is int else (point(r, k).row, point(r, k).col) for r, k in moves)


@lru_cache(maxsize=4096)
def _turns(form: Form, tiling: Tiling) -> tuple[Form, ...]:
    return tuple(sorted(set(map(_at_origin, tiling.symmetries(form)))))


def orientations(offsets: Iterable[Move], tiling: Tiling = SQUARE) -> tuple[Form, ...]:
    """Each way to turn or mirror a shape. The first is the same for all shapes that are congruent.

    >>> orientations([(1, 1), (1, 2)])
    (((0, 0), (0, 1)), ((0, 0), (1, 0)))
    """
    return _turns(_at_origin(set(offsets)), tiling)


def form_of(grid: Grid, cells: Iterable[Cell]) -> Form:
    """A value that is equal for congruent sets of cells."""
    return orientations(offsets_of(grid, cells), grid.tiling)[0]


def offsets_of(grid: Grid, cells: Iterable[Cell]) -> list[Move]:
    """The cells as they lie on a flat sheet.

    A wrapped board is cut open where that parts the fewest neighbours, and then where it keeps the cells closest.
    """
    inside = set(cells)
    if not grid.wrap or not inside:
        return [grid.tiling.offset(cell) for cell in inside]
    tiling, (down, across) = grid.tiling, grid.wraps
    tops = sorted({cell.row for cell in inside}) if down else [0]
    lefts = sorted({cell.col for cell in inside}) if across else [0]

    def cut_open(top: int, left: int) -> list[Move]:
        moved = (Cell(r + grid.height * (r < top), k + grid.width * (k < left)) for r, k in inside)
        return [tiling.offset(cell) for cell in moved]

    def rank(offsets: list[Move]) -> tuple[int, int, Form]:
        steps = [(a[0] - b[0], a[1] - b[1]) for a, b in product(offsets, repeat=2)]
        spread = sum(round(4 * (x * x + y * y)) for x, y in map(tiling.heading, steps))
        return -sum(step in tiling.orthogonal for step in steps), spread, orientations(offsets, tiling)[0]

    return min((cut_open(top, left) for top in tops for left in lefts), key=rank)


def placements(grid: Grid, offsets: Iterable[Move], room: Collection[Cell]) -> list[Cells]:
    """Every way to lay a shape within some cells, turned or mirrored. The ways and their cells are in reading order."""
    known = {cell: cell for cell in room}
    found: set[Cells] = set()
    for turn in orientations(offsets, grid.tiling):
        starts = list(known)
        for move in turn:
            starts = [start for start in starts if grid.step(start, move) in known]
        laid = (sorted({known[grid.step(start, move)] for move in turn}) for start in starts)
        found.update(tuple(cells) for cells in laid if len(cells) == len(turn))
    return sorted(found)
