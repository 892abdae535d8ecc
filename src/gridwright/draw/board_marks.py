"""Draws the empty board: its lines, outlines and holes, and arrows where an edge wraps round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil, dist

from gridwright.draw.colours import BLACK, FAINT, HOLE, WHITE, mixed
from gridwright.draw.geometry import BOLD, outline
from gridwright.draw.layout import Layout
from gridwright.draw.marks import Border, Fill, Level, Mark, Point, Shape, Stroke
from gridwright.grid.board import Cells, Grid, opposite
from gridwright.grid.tilings import SQUARE

_THIN = 1 / 48
_CLIPPING = 0.02  # how closely a line is cut off at the board's edge
_GRID_LINE = "#555a62"


def board_marks(grid: Grid, outlines: Sequence[Cells], dotted: bool) -> Iterator[Mark]:
    """A `dotted` board is one on whose lines the solver draws. It has dots at the corners, and no bold frame."""
    layout, colour = Layout(grid), mixed(_GRID_LINE, WHITE, 0.75) if dotted else _GRID_LINE
    shown = tuple(cell for cell in grid.rectangle if cell not in grid.gaps)
    yield Mark(Fill(tuple(sorted(grid.holes - grid.gaps)), HOLE), Level.TINT, "hole")
    yield from (Mark(figure, Level.GRID, "grid") for figure in _thin_lines(grid, shown, colour))
    if dotted:
        corners = sorted({corner for cell in shown for corner in grid.tiling.corners(cell)})
        yield from (Mark(Shape("circle", layout.at(at), 0.13, BLACK), Level.OUTLINES, "grid") for at in corners)
    elif not grid.wrap:
        frames = [one.rectangle for one in grid.grids.values()] or [shown]
        yield from (Mark(Border(frame, BLACK, BOLD), Level.OUTLINES, "grid") for frame in frames)
    if grid.wrap:
        yield from _wrapped_edges(grid, layout, bold=not dotted)
    for cells in outlines:
        yield from (Mark(figure, Level.OUTLINES, "outline") for figure in _outline(grid, layout, cells))


def _thin_lines(grid: Grid, shown: Cells, colour: str) -> Iterator[Stroke | Border]:
    if grid.tiling is SQUARE and not grid.subgrids:
        yield from (Stroke((Point(0, y), Point(grid.width, y)), colour, _THIN) for y in range(grid.height + 1))
        yield from (Stroke((Point(x, 0), Point(x, grid.height)), colour, _THIN) for x in range(grid.width + 1))
        return
    outer = set(grid.outer_cells)
    yield from (Border((cell,), colour, _THIN, dash=(0.06, 0.08) if cell in outer else ()) for cell in shown)


def _outline(grid: Grid, layout: Layout, cells: Cells) -> Iterator[Stroke | Border]:
    """A region that goes on across a wrapped edge is left open there."""
    if not grid.wrap:
        yield Border(tuple(cells), BLACK, BOLD)
        return
    sides = [layout.side(cell, other) for cell in cells for other in grid.steps()(cell) if other not in cells]
    yield from (Stroke(side, BLACK, BOLD) for some in sides for side in some)


def left_open(border: Border, layout: Layout) -> Iterator[Stroke | Border]:
    """An inset border, with an opening wherever its cells go on across a wrapped edge."""
    grid, inside = layout.grid, set(border.cells)
    beside = (grid.tiling.step(cell, move) for cell in inside if grid.wrap for move in grid.tiling.orthogonal)
    beyond = {cell for cell in beside if not grid.spans(cell) and grid.wrapped(cell) in inside}
    if not beyond:
        yield border
        return
    for points in outline(inside | beyond, border.inset, grid.tiling):
        for start, end in pairwise(points):
            steps = ceil(dist(start, end) / _CLIPPING)
            along = (start.moved((end.y - start.y, end.x - start.x), n / steps) for n in range(steps + 1))
            for on_board, stretch in groupby(along, lambda at: grid.spans(layout.cell_at(at))):
                if on_board:
                    run = list(stretch)
                    yield Stroke((run[0], run[-1]), border.colour, border.width, border.dash)


def _wrapped_edges(grid: Grid, layout: Layout, bold: bool) -> Iterator[Mark]:
    """An edge that wraps is thin, and has a small arrow at every row or column. One that does not is bold."""
    for cell in grid.rectangle:
        for move in grid.tiling.orthogonal:
            if bold and not grid.spans(other := grid.step(cell, move)):
                yield from (
                    Mark(Stroke(side, BLACK, BOLD), Level.OUTLINES, "grid") for side in layout.side(cell, other)
                )
    down, across = grid.wraps
    ends = [(row[-1], row[0], (0, 1)) for row in grid.frame if across]
    ends += [(last, first, (1, 0)) for first, last in zip(grid.frame[0], grid.frame[-1], strict=True) if down]
    for last, first, way in ends:
        for cell, outwards in ((last, way), (first, opposite(way))):
            at = layout.at(cell).moved(outwards, 0.64 if grid.tiling is SQUARE or way[1] else 0.72)
            yield Mark(Shape("chevron", at, 0.16, FAINT, towards=outwards), Level.GRID, "grid")
