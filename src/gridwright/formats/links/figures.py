"""Strokes and shapes as a link draws them, and the cells that they touch."""

from __future__ import annotations

from itertools import pairwise
from math import ceil, dist, floor
from typing import NamedTuple

from gridwright.draw.marks import Point, centre
from gridwright.formats.links.hues import Colour
from gridwright.formats.links.node import Field
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, Move

_REACH = 0.37  # how near a stroke must come to a cell's centre to be on that cell
_MARGIN = 20  # cells; whatever is drawn further from the grid is out of sight


class DrawnStroke(NamedTuple):
    points: tuple[Point, ...]
    colour: Colour
    width: float
    head: bool = False

    @property
    def length(self) -> float:
        return sum(dist(a, b) for a, b in pairwise(self.points))

    @property
    def heading(self) -> Move:
        """The nearest of the eight directions to that of its last stretch."""
        a, b = self.points[-2:]
        span = dist(a, b) or 1
        return round((b.y - a.y) / span * 1.3), round((b.x - a.x) / span * 1.3)

    def cells(self) -> Cells:
        """The cells whose centres it passes, in order."""
        passed: list[Cell] = []
        for a, b in pairwise(self.points):
            steps = ceil(dist(a, b) * 5) or 1
            for step in range(steps + 1):
                spot = a.moved((b.y - a.y, b.x - a.x), step / steps)
                if passed[-1:] != [spot.cell] and dist(spot, centre(spot.cell)) < _REACH:
                    passed.append(spot.cell)
        return tuple(passed)

    def sides(self) -> list[Cells] | None:
        """The two cells at each side that it runs along, once its points are rounded to corners. None if it slants."""
        corners = [(round(point.y), round(point.x)) for point in self.points]
        if any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(corners)):
            return None
        return [side for a, b in pairwise(corners) for side in sides_between(a, b)]


class DrawnShape(NamedTuple):
    """A rectangle or a rounded one, text, or both."""

    at: Point
    height: float = 0
    width: float = 0
    rounded: bool = False
    fill: Colour | None = None
    rim: Colour | None = None
    text: str = ""
    angle: float = 0
    font: float = 0  # the height of the text, if the link gives one
    ink: Colour | None = None

    @property
    def size(self) -> float:
        return max(self.height, self.width)

    @property
    def visible(self) -> bool:
        """Whether there is more to it than its text and a white patch."""
        return min(self.height, self.width) > 0 and any(c and c.word != "white" for c in (self.fill, self.rim))

    @property
    def form(self) -> str:
        return "circle" if self.rounded else "diamond" if round(self.angle) % 90 == 45 else "square"

    def covers(self, grid: Grid) -> Cells:
        """The cells whose centres lie under it."""
        height, width = (self.width, self.height) if round(self.angle) % 180 == 90 else (self.height, self.width)
        rows = range(
            max(1, ceil(self.at.y - height / 2 + 0.5)), min(grid.height, floor(self.at.y + height / 2 + 0.5)) + 1
        )
        cols = range(max(1, ceil(self.at.x - width / 2 + 0.5)), min(grid.width, floor(self.at.x + width / 2 + 0.5)) + 1)
        return tuple(Cell(r, k) for r in rows for k in cols if Cell(r, k) in grid)


def spot(y: Field, x: Field, grid: Grid) -> Point:
    """The point with these coordinates, pulled in if it is far out of sight."""
    down = min(max(y.number(), -_MARGIN), grid.height + _MARGIN)
    across = min(max(x.number(), -_MARGIN), grid.width + _MARGIN)
    return Point(across, down)


def is_path(cells: Cells) -> bool:
    return len(cells) > 1 and all(a != b and a.touches(b) for a, b in pairwise(cells))


def sides_between(one: tuple[int, int], other: tuple[int, int]) -> list[Cells]:
    """The two cells at each side that lies between two corners on one line of the grid."""
    (top, left), (bottom, right) = sorted((one, other))
    sides: list[Cells] = [(Cell(top, k + 1), Cell(top + 1, k + 1)) for k in range(left, right)]
    return sides + [(Cell(r + 1, left), Cell(r + 1, left + 1)) for r in range(top, bottom)]
