"""Turns a scene into the marks that Penpa+ has, which stand only on its numbered points."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, dist, floor
from typing import Any

from gridwright.draw.colours import BLACK, WHITE, is_dark
from gridwright.draw.geometry import outline
from gridwright.draw.marks import Border, Fill, Heading, Level, Mark, Point, Shape, Stroke, Text, centre
from gridwright.formats.penpa.points import Numbering
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell

_MAPS = ("surface", "number", "numberS", "symbol", "line", "lineE", "wall", "cage", "deletelineE")
_LISTS = ("thermo", "nobulbthermo", "arrows", "direction", "squareframe", "polygon", "killercages")
_CORNERS = {(-1, -1): "top-left", (-1, 1): "top-right", (1, -1): "bottom-left", (1, 1): "bottom-right"}
_SEATS = _CORNERS | {(-1, 0): "top", (1, 0): "bottom", (0, -1): "left", (0, 1): "right"}
_ARROWS: dict[Heading, int] = {
    (-1, 0): 0,
    (0, -1): 1,
    (0, 1): 2,
    (1, 0): 3,
    (-1, -1): 4,
    (-1, 1): 5,
    (1, -1): 6,
    (1, 1): 7,
}
_CHEVRONS: dict[Heading, int] = {(0, -1): 5, (-1, 0): 6, (0, 1): 7, (1, 0): 8}
_PILLS = {(0, 1): 1, (1, 0): 2, (0, 2): 3, (2, 0): 4}
_EIGHT_WAYS = ((0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1))
_SIZES = {"SS": 0.26, "S": 0.44, "M": 0.7, "L": 0.86}
_FIXED_SYMBOLS = {"star": (2, "star"), "bulb": (3, "sun_moon"), "cross": (4, "ox_B"), "split": (1, "kakuro")}

# Penpa's numbers for the styles of lines, surfaces and text.
_BOLD, _GREY_LINE, _THICK, _DASHED, _THICK_DASHED, _CAGE, _SOLID_CAGE = 2, 5, 21, 14, 17, 10, 16
_BLACK_SURFACE, _PALE_SURFACE = 4, 99  # no answer check takes the pale one for shading
_BLACK_TEXT, _WHITE_TEXT, _TEXT_ON_WHITE = 1, 4, 5


def _sign(number: float, dead: float = 0.1) -> int:
    return (number > dead) - (number < -dead)


def _is_whole(number: float) -> bool:
    return abs(number - round(number)) < 1e-6


class Board:
    """The puzzle object of a link (`marks`), and the object of the same shape that holds its `colours`."""

    def __init__(self, grid: Grid, marks: Sequence[Mark]) -> None:
        spots = [mark.figure.at for mark in marks if isinstance(mark.figure, Text | Shape) and mark.role != "grid"]
        xs, ys = [0, grid.width, *(p.x for p in spots)], [0, grid.height, *(p.y for p in spots)]
        top, left = -floor(min(ys)), -floor(min(xs))
        self.margins = [top, ceil(max(ys)) - grid.height, left, ceil(max(xs)) - grid.width]
        self.points = Numbering(top + ceil(max(ys)), left + ceil(max(xs)), top, left)
        self.middle = self.nearest(Point(self.points.columns / 2 - left, self.points.rows / 2 - top))
        self.marks, self.colours = self._empty(), self._empty()
        self.crowded: set[Cell] = set()  # where a mark had to be left out
        self._with_lines = {mark.clue for mark in marks if isinstance(mark.figure, Stroke)}
        for mark in marks:
            if mark.role != "grid":
                self._add(mark)

    @staticmethod
    def _empty() -> dict[str, Any]:
        return {name: {} for name in _MAPS} | {name: [] for name in _LISTS}

    def nearest(self, at: Point) -> int:
        """The nearest centre, vertex or middle of a side."""
        x, y = round(at.x * 2), round(at.y * 2)
        spot = (("vertex", "right-edge"), ("bottom-edge", "centre"))[x % 2][y % 2]
        return self.points.number(Cell((y + 1) // 2, (x + 1) // 2), spot)

    def segment(self, start: Point, end: Point) -> str:
        return ",".join(map(str, sorted(map(self.nearest, (start, end)))))

    def has_number(self, cell: Cell) -> bool:
        """Whether the cell shows a number that the answer check takes as given."""
        _, style, mode = self.marks["number"].get(str(self.points.number(cell)), ("", 0, ""))
        return bool(style == _BLACK_TEXT and mode in ("1", "10"))

    def is_black(self, cell: Cell) -> bool:
        return bool(self.marks["surface"].get(str(self.points.number(cell))) == _BLACK_SURFACE)

    def is_bold(self, segment: str) -> bool:
        return bool(self.marks["lineE"].get(segment) == _BOLD)

    def _put(self, table: str, keys: Iterable[object], value: object, near: Point, colour: str = "") -> None:
        """Set the first of the keys that is free."""
        for key in map(str, keys):
            if self.marks[table].get(key, value) == value and self.colours[table].get(key, colour) == colour:
                self.marks[table][key] = value
                if colour:
                    self.colours[table][key] = colour
                return
        self.crowded.add(near.cell)

    def _append(self, table: str, points: list[int], colour: str) -> None:
        self.marks[table].append(points)
        self.colours[table].append(colour)

    def _add(self, mark: Mark) -> None:
        figure = mark.figure
        if isinstance(figure, Fill):
            for cell in figure.cells:
                style, colour = (_BLACK_SURFACE, "") if is_dark(figure.colour) else (_PALE_SURFACE, figure.colour)
                self._put("surface", [self.points.number(cell)], style, centre(cell), colour)
        elif isinstance(figure, Border) and figure.inset:
            self._cage(figure)
        elif isinstance(figure, Border):
            for corners in outline(figure.cells):
                self._edges(corners, figure.colour)
        elif isinstance(figure, Stroke) and mark.level == Level.OUTLINES:
            self._edges(figure.points, figure.colour)
        elif isinstance(figure, Stroke):
            self._line(figure)
        elif isinstance(figure, Shape):
            self._shape(figure, mark)
        else:
            self._text(figure)

    def _edges(self, corners: Sequence[Point], colour: str) -> None:
        for start, end in pairwise(corners):
            move = (_sign(end.y - start.y), _sign(end.x - start.x))
            for one, other in pairwise(start.moved(move, i) for i in range(round(dist(start, end)) + 1)):
                self.marks["lineE"][self.segment(one, other)] = _BOLD
                if colour != BLACK:
                    self.colours["lineE"][self.segment(one, other)] = colour

    def _seat(self, at: Point) -> int:
        """The corner or side of its cell that the point lies towards."""
        middle = centre(at.cell)
        seat = _SEATS.get((_sign(at.y - middle.y), _sign(at.x - middle.x)), "centre")
        return self.points.number(at.cell, seat)

    def _cage(self, border: Border) -> None:
        colour = border.colour * (border.colour != BLACK)
        for corners in outline(border.cells, 0.25):
            for start, end in pairwise(corners):
                move = (_sign(end.y - start.y), _sign(end.x - start.x))
                for step in pairwise(start.moved(move, i / 2) for i in range(round(dist(start, end) * 2) + 1)):
                    low, high = sorted(map(self._seat, step))
                    # Penpa+ has one inset for all cages, so those that overlap cannot be told apart.
                    self._put("cage", [f"{low},{high}"], _CAGE if border.dash else _SOLID_CAGE, start, colour)
        if border.dash and border.inset > 0.1:
            self.crowded.add(border.cells[0])

    def _line(self, stroke: Stroke) -> None:
        # A line that stops at the rim of a circle runs on to its centre, under the circle.
        points = [self.nearest(p if _is_whole(p.x) and _is_whole(p.y) else centre(p.cell)) for p in stroke.points]
        if stroke.head or stroke.width >= 0.3:
            self._append("direction" if stroke.head else "nobulbthermo", points, stroke.colour)
            return
        styles = (_DASHED, _THICK_DASHED) if stroke.dash else (_GREY_LINE, _THICK)
        for step, near in zip(pairwise(points), stroke.points, strict=False):
            low, high = sorted(step)
            self._put("line", [f"{low},{high}", f"{high},{low}"], styles[stroke.width > 0.15], near, stroke.colour)

    def _shape(self, shape: Shape, mark: Mark) -> None:
        on_point = _is_whole(shape.at.x * 2) and _is_whole(shape.at.y * 2)
        point = (
            self.nearest(shape.at)
            if on_point or (mark.level == Level.OVER and self._on_side(shape.at))
            else self._seat(shape.at)
        )
        layer = 1 if mark.level <= Level.SHAPES else 2
        colour = ""
        if shape.end:
            self._pill(*sorted((shape.at.cell, shape.end.cell)))
            return
        if shape.form == "chevron":
            style, name = _CHEVRONS.get(shape.towards or (0, 1), 7), "inequality"
        elif mark.role == "hole":
            style, name = 2, "kakuro"
        elif shape.form in _FIXED_SYMBOLS:
            style, name = _FIXED_SYMBOLS[shape.form]
        else:
            name = f"{shape.form}_{min(_SIZES, key=lambda size: abs(_SIZES[size] - shape.size))}"
            if not shape.fill:
                style, colour = 10 if mark.clue is not None and mark.clue in self._with_lines else 13, shape.rim
            elif shape.fill in (WHITE, BLACK):
                style = 1 if shape.fill == WHITE else 2
            else:
                style, colour = 5 if shape.rim else 3, shape.fill
        self._put("symbol", [point, f"{point}E"], [style, name, layer], shape.at, colour)

    def _pill(self, first: Cell, last: Cell) -> None:
        point = self.points.number(first)
        if style := _PILLS.get((last.row - first.row, last.col - first.col)):
            self._put("symbol", [point, f"{point}E"], [style, "sudokumore", 2], centre(first))
        else:
            self._append("squareframe", [point, self.points.number(last)], "#dcdcdc")

    @staticmethod
    def _on_side(at: Point) -> bool:
        return _is_whole(at.x) or _is_whole(at.y)

    def _text(self, text: Text) -> None:
        style = _WHITE_TEXT if text.colour == WHITE else _BLACK_TEXT
        at, words = text.at, text.text
        if text.anchor != "middle":
            at = Point(floor(at.x) + (0.25 if text.anchor == "start" else 0.75), at.y)
        central = dist(at, centre(at.cell)) < 0.01
        if not central and not self._on_side(at):
            self._put("numberS", [self._seat(at)], [f" {words}" if len(words) == 1 else words, style], at)
            return
        items = words.split()
        point = self.nearest(at)
        if text.towards and all(text.towards):
            arrow = [[int(way == text.towards) for way in _EIGHT_WAYS], "arrow_eight", 1]
            self._put("symbol", [point, f"{point}E"], arrow, at)
            mode = "6"
        elif text.towards:
            words, mode = f"{words}_{_ARROWS[text.towards]}", "2"
        elif 1 < len(items) <= 4 and all(len(item) == 1 for item in items) and central:
            words, mode = "".join(items), "4"
        else:
            words, mode = " ".join(items), "1" if text.size > 0.55 else "6" if text.size > 0.3 else "5"
        self._put("number", [point, f"{point}E"], [words, _TEXT_ON_WHITE if text.patch else style, mode], at)
