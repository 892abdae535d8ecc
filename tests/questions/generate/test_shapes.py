"""Lines do not tangle, and cages and regions hang together."""

from functools import partial
from itertools import pairwise
from random import Random

import pytest

from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.grid.parts import components
from gridwright.questions.generate.regions import RegionStyle, with_holes, with_short_runs
from gridwright.questions.generate.shapes import blob, crossings, walk
from gridwright.questions.generate.symmetry import Symmetry

GRID = Grid(6, 6)
SEEDS = range(20)


def is_connected(cells, grid=GRID):
    return len(components(cells, lambda cell: [other for other in grid.neighbours(cell) if other in cells])) == 1


def parts(regions):
    return [[cell for cell in regions if regions[cell] == label] for label in set(regions.values())]


def test_a_line_keeps_off_itself_and_others():
    for seed in SEEDS:
        random = Random(seed)
        first = walk([Cell(3, 3)], 12, GRID, random)
        start = next(cell for cell in GRID.cells if cell not in first)
        second = walk([start], 12, GRID, random, first, crossings(first, GRID))
        corners = crossings(first, GRID) + crossings(second, GRID)
        assert len({*first, *second}) == len(first + second) and len(set(corners)) == len(corners)
        assert all(a.touches(b) for line in (first, second) for a, b in pairwise(line))
        assert not crossings(walk([start], 12, GRID, random, slant=0), GRID)


def test_a_cage_is_connected_and_keeps_off_others():
    for seed in SEEDS:
        cage = blob(Cell(2, 2), 5, GRID, Random(seed), GRID.rows[2])
        assert len(cage) == 5 and is_connected(cage) and all(cell.row < 3 for cell in cage)


@pytest.mark.parametrize("side", [5, 6])
def test_regions_as_large_as_a_row_stay_so(side):
    grid = Grid(side, side)
    drawn = parts(RegionStyle(Grid(4, 4).standard_boxes(4), Grid(4, 4), grid).draw(Random(1)))
    assert [len(part) for part in drawn] == [side] * side and all(is_connected(part, grid) for part in drawn)


def test_rectangles_stay_rectangles():
    old = Grid(2, 3)
    for seed in SEEDS:
        for part in parts(
            RegionStyle([old.columns[0], (*old.columns[1], *old.columns[2])], old, GRID).draw(Random(seed))
        ):
            assert len({cell.row for cell in part}) * len({cell.col for cell in part}) == len(part)


def test_other_regions_keep_their_size_and_stay_whole_when_a_border_moves():
    old = Grid(3, 5)
    style, random = RegionStyle([old.cells[:7], old.cells[7:]], old, GRID), Random(1)
    regions = style.draw(random)
    assert len(parts(regions)) == 5 and min(map(len, parts(regions))) >= 6
    moves = list(style.moves(regions, GRID.cells, random))
    assert moves and all(is_connected(part) for moved in (regions, *moves) for part in parts(moved))


def test_holes_are_symmetric_and_leave_the_grid_whole():
    grid = with_holes(GRID, 0.2, Symmetry("rotational", GRID), Random(1))
    assert grid.holes == {Cell(7 - r, 7 - k) for r, k in grid.holes} != set() and is_connected(grid.cells, grid)


def test_a_region_is_split_or_two_are_cut_anew_into_whole_ones():
    old = Grid(3, 4)
    style, random = RegionStyle([old.cells[:3], old.cells[3:]], old, GRID), Random(1)
    regions = style.draw(random)
    split = [found for cell in GRID.cells if (found := style.split(regions, cell, random))]
    recut = [found for cell in GRID.cells if (found := style.recut(regions, cell, GRID.cells, random))]
    assert {len(parts(one)) for one in split} == {len(parts(regions)) + 1}
    assert {len(parts(one)) for one in recut} == {len(parts(regions))}
    assert all(is_connected(part) for one in (*split, *recut) for part in parts(one))


def test_holes_cut_a_large_grid_into_short_runs():
    large = Grid(10, 10)
    grid = with_short_runs(large, Grid(3, 3), Symmetry("none", large), Random(1))
    for moves in (((0, 1), (0, -1)), ((1, 0), (-1, 0))):
        lengths = [len(run) for run in components(grid.cells, partial(grid.neighbours, moves=moves))]
        assert min(lengths) >= 2 and sum(lengths) / len(lengths) < 4
