"""A scene: the plain marks that pictures, links and the web page all show.

Lengths are in cells, measured from the grid's top-left corner. Colours are `#rrggbb`, or "" for none.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell, Move


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, move: tuple[float, float], distance: float = 1) -> Point:
        """This point, `distance` times a move of (rows, columns) away."""
        return Point(self.x + move[1] * distance, self.y + move[0] * distance)

    @property
    def cell(self) -> Cell:
        return Cell(int(self.y // 1) + 1, int(self.x // 1) + 1)


def centre(*cells: Cell) -> Point:
    """The middle of a cell, or of several.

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
    """A circle, square, diamond, star, bulb, cross, chevron or split cell, `size` across.

    A circle with an `end` is stretched to there, which makes a pill. A chevron points `towards`.
    """

    form: str
    at: Point
    size: float
    fill: str
    rim: str = ""
    end: Point | None = None
    towards: Move | None = None


class Text(NamedTuple):
    """Lines of text, centred on `at` from top to bottom, on a `patch` of colour and with an arrow if `towards`."""

    text: str
    at: Point
    size: float
    colour: str
    anchor: str = "middle"  # or start, end
    bold: bool = False
    patch: str = ""
    towards: Move | None = None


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

    `role` is clue, tag, given, hole, outline, grid, fog, key, highlight, candidates, hidden, or the name of
    the layer that it shows. `clue` is a position in the model's clues.
    """

    figure: Figure
    level: Level
    role: str
    clue: int | None = None

    def as_json(self) -> dict[str, object]:
        fields = {name: _plain(value) for name, value in self.figure._asdict().items()}
        return {"figure": type(self.figure).__name__.lower(), "role": self.role, "clue": self.clue, **fields}


def _plain(value: object) -> object:
    if isinstance(value, Cell):
        return str(value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return round(value, 4) if isinstance(value, float) else value


@dataclass(frozen=True)
class Scene:
    """The marks of one picture, in the order that they are painted, and the words above and below it."""

    height: int
    width: int
    marks: tuple[Mark, ...]
    title: str = ""
    author: str = ""
    caption: str = ""

    def as_json(self) -> dict[str, object]:
        """The scene in the four figures that every painter has: fill, stroke, shape (a circle) and text."""
        from gridwright.draw.geometry import basics

        marks = [mark._replace(figure=figure).as_json() for mark in self.marks for figure in basics(mark.figure)]
        return {**vars(self), "marks": marks}

    def __repr__(self) -> str:
        return f"<Scene {self.height}x{self.width}, {len(self.marks)} marks>"

    def _repr_svg_(self) -> str:
        from gridwright.draw.svg import svg

        return svg(self)
