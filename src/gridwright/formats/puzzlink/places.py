"""The places that a body goes through, in its order."""

from __future__ import annotations

from gridwright.formats.puzzlink.codecs import Signs
from gridwright.formats.sheet import rooms_of
from gridwright.grid.board import Cells, Grid, Outside
from gridwright.grid.cells import point


def cells(grid: Grid, _: Signs) -> list[Cells]:
    return [(cell,) for cell in grid.cells]


def rooms(grid: Grid, signs: Signs) -> list[Cells]:
    """The first cell of each room."""
    return [(room[0],) for room in rooms_of(grid, signs)]


def edges_across(grid: Grid, _: Signs) -> list[Cells]:
    return [(a, b) for a, b in grid.edges if a.row == b.row]


def edges_down(grid: Grid, _: Signs) -> list[Cells]:
    return [(a, b) for a, b in grid.edges if a.col == b.col]


def edges(grid: Grid, signs: Signs) -> list[Cells]:
    return edges_across(grid, signs) + edges_down(grid, signs)


def corners(grid: Grid, _: Signs) -> list[Cells]:
    return [(corner,) for corner in grid.corners]


def inner_points(grid: Grid, _: Signs) -> list[Cells]:
    """The middles of cells and of edges, and the corners, but for those on the frame."""
    return [(point(r / 2, k / 2),) for r in range(2, 2 * grid.height + 1) for k in range(2, 2 * grid.width + 1)]


def _beside(grid: Grid, *sides: str) -> list[Outside]:
    counts = {"top": grid.width, "bottom": grid.width, "left": grid.height, "right": grid.height}
    return [grid.outside(side, number + 1) for side in sides for number in range(counts[side])]


def two_sides(grid: Grid, _: Signs) -> list[Outside]:
    return _beside(grid, "top", "left")


def four_sides(grid: Grid, _: Signs) -> list[Outside]:
    return _beside(grid, "top", "bottom", "left", "right")
