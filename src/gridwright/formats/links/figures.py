"""Strokes and shapes as a link draws them, and the cells that they touch."""

from __future__ import annotations

from itertools import pairwise
from math import ceil, dist, floor
from typing import NamedTuple

from gridwright.formats.links.hues import Colour
from gridwright.formats.links.node import Field
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, Move

_REACH = 0.37  # how near a stroke must come to a cell's centre to be on that cell
_MARGIN = 20  # cells; whatever is drawn further from the grid is out of sight


class Location(NamedTuple):
    """A point, in cells from the grid's top left corner."""

    y: float
    x: float

    @property
    def cell(self) -> Cell:
        return Cell(floor(self.y) + 1, floor(self.x) + 1)

    def moved(self, move: tuple[float, float], times: float = 1) -> Location:
        return Location(self.y + move[0] * times, self.x + move[1] * times)

    def around(self, slack: float = 0.2) -> Cells:
        """The one, two or four cells whose centre, edge or corner this is."""
        return tuple(sorted({self.moved((dy, dx), slack).cell for dy in (-1, 1) for dx in (-1, 1)}))

    def around_in(self, grid: Grid) -> Cells:
        """Those of the cells around it that the grid has."""
        return tuple(cell for cell in self.around() if cell in grid)


class DrawnStroke(NamedTuple):
    points: tuple[Location, ...]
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
                if passed[-1:] != [spot.cell] and dist(spot, middle(spot.cell)) < _REACH:
                    passed.append(spot.cell)
        return tuple(passed)


class DrawnShape(NamedTuple):
    """A rectangle or a rounded one, text, or both."""

    at: Location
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

    def covers(self, grid: Grid) -> Cells:
        """The cells whose centres lie under it."""
        height, width = (self.width, self.height) if round(self.angle) % 180 == 90 else (self.height, self.width)
        rows = range(
            max(1, ceil(self.at.y - height / 2 + 0.5)), min(grid.height, floor(self.at.y + height / 2 + 0.5)) + 1
        )
        cols = range(max(1, ceil(self.at.x - width / 2 + 0.5)), min(grid.width, floor(self.at.x + width / 2 + 0.5)) + 1)
        return tuple(Cell(r, k) for r in rows for k in cols if Cell(r, k) in grid)


def middle(*cells: Cell) -> Location:
    """The centre of a cell, or of several.

    >>> middle(Cell(1, 1), Cell(1, 2)).around()
    (r1c1, r1c2)
    """
    return Location(sum(c.row for c in cells) / len(cells) - 0.5, sum(c.col for c in cells) / len(cells) - 0.5)


def spot(y: Field, x: Field, grid: Grid) -> Location:
    """The point with these coordinates, pulled in if it is far out of sight."""
    return Location(
        min(max(y.number(), -_MARGIN), grid.height + _MARGIN), min(max(x.number(), -_MARGIN), grid.width + _MARGIN)
    )


def is_path(cells: Cells) -> bool:
    return len(cells) > 1 and all(a != b and a.touches(b) for a, b in pairwise(cells))


def sides_between(one: tuple[int, int], other: tuple[int, int]) -> list[Cells]:
    """The two cells at each side that lies between two corners on one line of the grid."""
    (top, left), (bottom, right) = sorted((one, other))
    sides: list[Cells] = [(Cell(top, k + 1), Cell(top + 1, k + 1)) for k in range(left, right)]
    return sides + [(Cell(r + 1, left), Cell(r + 1, left + 1)) for r in range(top, bottom)]
