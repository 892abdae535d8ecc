"""The plain marks that pictures, links and the web page all show.

Lengths are in cells, measured from the grid's top-left corner. Colours are `#rrggbb`, or "" for none.
"""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple, TypeAlias

from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell

Heading: TypeAlias = tuple[float, float]
"""A direction in the picture: down, then across."""


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, move: Heading, distance: float = 1) -> Point:
        """This point, `distance` times a move of (rows, columns) away."""
        return Point(self.x + move[1] * distance, self.y + move[0] * distance)

    @property
    def cell(self) -> Cell:
        """The square that holds the point."""
        return Cell(int(self.y // 1) + 1, int(self.x // 1) + 1)

    def around(self, slack: float = 0.2) -> Cells:
        """The one, two or four squares whose centre, edge or corner this is.

        >>> Point(1, 0.5).around()
        (r1c1, r1c2)
        """
        return tuple(sorted({self.moved((dy, dx), slack).cell for dy in (-1, 1) for dx in (-1, 1)}))

    def around_in(self, grid: Grid) -> Cells:
        """Those of the squares around it that the grid has."""
        return tuple(cell for cell in self.around() if cell in grid)


def centre(*cells: Cell) -> Point:
    """The middle of a cell or of several, on flat squares. For any board, use `Layout`.

    >>> centre(Cell(1, 1), Cell(1, 2))
    Point(x=1.0, y=0.5)
    """
    return Point(sum(c.col for c in cells) / len(cells) - 0.5, sum(c.row for c in cells) / len(cells) - 0.5)


class Fill(NamedTuple):
    """The background of some cells."""

    cells: Cells
    colour: str


class Border(NamedTuple):
    """An outline round some cells, set in from their edges by `inset`."""

    cells: Cells
    colour: str
    width: float
    inset: float = 0
    dash: tuple[float, ...] = ()


class Stroke(NamedTuple):
    """A line through points. One that ends where it starts is closed, and may have a `fill`."""

    points: tuple[Point, ...]
    colour: str
    width: float
    dash: tuple[float, ...] = ()
    head: bool = False
    fill: str = ""


class Shape(NamedTuple):
    """A circle, a cross, a chevron or one of the polygons that `geometry` knows, `size` across.

    A circle with an `end` is stretched to there, which makes a pill. A chevron points `towards`.
    """

    form: str
    at: Point
    size: float
    fill: str
    rim: str = ""
    end: Point | None = None
    towards: Heading | None = None


class Text(NamedTuple):
    """Lines of text, centred on `at` from top to bottom, on a `patch` of colour and with an arrow if `towards`."""

    text: str
    at: Point
    size: float
    colour: str
    anchor: str = "middle"  # or start, end
    bold: bool = False
    patch: str = ""
    towards: Heading | None = None


Figure: TypeAlias = Fill | Border | Stroke | Shape | Text


class Level(IntEnum):
    """What is painted over what."""

    GROUND = 0
    TINT = 1
    SHAPES = 2
    LINES = 3
    COVER = 4
    GRID = 5
    OUTLINES = 6
    OVER = 7
    WRITING = 8


class Mark(NamedTuple):
    """A figure, and where it came from.

    `role` is clue, tag, given, decoration, hole, outline, grid, fog, key, highlight, candidates, hidden, or the name
    of the layer that it shows. `clue` is a position in the model's clues.
    """

    figure: Figure
    level: Level
    role: str
    clue: int | None = None
