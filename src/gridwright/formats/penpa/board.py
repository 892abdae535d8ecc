"""Turns a scene into the marks that Penpa+ has, which stand only on its numbered points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil, dist, floor
from typing import Any

from gridwright.draw.colours import BLACK, WHITE, is_dark
from gridwright.draw.geometry import BOLD, Polyline, outline
from gridwright.draw.layout import Layout
from gridwright.draw.marks import Border, Fill, Heading, Level, Mark, Point, Shape, Stroke, Text, centre
from gridwright.draw.style import SEATS
from gridwright.formats.penpa.points import Numbering
from gridwright.formats.penpa.styles import EIGHT_WAYS, SIZES, TEXT_ARROWS
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell

_MAPS = ("surface", "number", "numberS", "symbol", "line", "lineE", "wall", "cage", "deletelineE")
_LISTS = ("thermo", "nobulbthermo", "arrows", "direction", "squareframe", "polygon", "killercages")
_SEATS = {move: seat for seat, move in SEATS.items()}
_CHEVRONS: dict[Heading, int] = {(0, -1): 5, (-1, 0): 6, (0, 1): 7, (1, 0): 8}
_PILLS = {(0, 1): 1, (1, 0): 2, (0, 2): 3, (2, 0): 4}
_FIXED_SYMBOLS = {"star": (2, "star"), "bulb": (3, "sun_moon"), "cross": (4, "ox_B"), "split": (1, "kakuro")}
_FIXED_SYMBOLS |= {"tree": (1, "tents"), "tent": (2, "tents"), "mine": (4, "sun_moon")}

# Penpa's numbers for the styles of lines, surfaces and text.
_BOLD, _GREY_LINE, _THICK, _DASHED, _THICK_DASHED, CAGE, SOLID_CAGE = 2, 5, 21, 14, 17, 10, 16
_DOTTED = 11
_BLACK_SURFACE, _PALE_SURFACE = 4, 99  # no answer check takes the pale one for shading
_BLACK_TEXT, _WHITE_TEXT, _TEXT_ON_WHITE = 1, 4, 5


def _sign(number: float, dead: float = 0.1) -> int:
    return (number > dead) - (number < -dead)


def _is_whole(number: float) -> bool:
    return abs(number - round(number)) < 1e-6


def _spots(mark: Mark) -> Sequence[Point]:
    """The points of a mark that may lie beyond the grid."""
    if isinstance(mark.figure, Stroke):
        return mark.figure.points if mark.role == "decoration" else ()
    return [mark.figure.at] if isinstance(mark.figure, Text | Shape) else ()


class Board:
    """The puzzle object of a link (`marks`), and the object of the same shape that holds its `colours`."""

    kind = "square"

    def __init__(self, grid: Grid, marks: Sequence[Mark], framed: bool) -> None:
        """Penpa+ draws a bold line round the cells of a board that is `framed`."""
        self._grid, self._layout = grid, Layout(grid)
        # Cells outside the grids are left off the board, so that the frame passes them by. They can still be filled.
        off = grid.gaps.union(grid.outer_cells)
        self.cells = tuple(cell for cell in grid.rectangle if cell not in off)
        spots = [Point(0, 0), self._layout.corner, *(spot for mark in marks for spot in _spots(mark))]
        xs, ys = [spot.x for spot in spots], [spot.y for spot in spots]
        self._lay_out(Point(min(xs), min(ys)), Point(max(xs), max(ys)))
        self._frame = set(self._segments(outline(self.cells, 0, grid.tiling))) if framed else set()
        self.marks, self.colours = self._empty(), self._empty()
        self.crowded: set[Cell] = set()  # where a mark had to be left out
        self._with_lines = {mark.clue for mark in marks if isinstance(mark.figure, Stroke)}
        for cell in grid.outer_cells:
            self.marks["lineE"] |= dict.fromkeys(self._segments(outline([cell], 0, grid.tiling)), _DOTTED)
        for mark in marks:
            if mark.role != "grid" or self._is_extra(mark):
                self._add(mark)

    def _lay_out(self, low: Point, high: Point) -> None:
        """Choose a canvas that has room from one corner to the other."""
        top, left = -floor(low.y), -floor(low.x)
        self.margins = [top, ceil(high.y) - self._grid.height, left, ceil(high.x) - self._grid.width]
        self._points = Numbering(top + ceil(high.y), left + ceil(high.x), top, left)
        self.sides = (self._points.columns, self._points.rows)
        self.canvas = (self._points.columns + 1, self._points.rows + 1)
        self.middle = self.nearest(Point(self._points.columns / 2 - left, self._points.rows / 2 - top))

    def _is_extra(self, mark: Mark) -> bool:
        """Whether it is a part of the board that Penpa+ does not draw by itself."""
        if isinstance(mark.figure, Border | Stroke):
            return mark.figure.width == BOLD and bool(self._grid.wrap or self._grid.subgrids)
        return isinstance(mark.figure, Shape) and mark.figure.form == "chevron"

    def number(self, cell: Cell) -> int:
        return self._points.number(cell)

    @staticmethod
    def _empty() -> dict[str, Any]:
        return {name: {} for name in _MAPS} | {name: [] for name in _LISTS}

    def nearest(self, at: Point) -> int:
        """The nearest centre, vertex or middle of a side."""
        x, y = round(at.x * 2), round(at.y * 2)
        spot = (("vertex", "right-edge"), ("bottom-edge", "centre"))[x % 2][y % 2]
        return self._points.number(Cell((y + 1) // 2, (x + 1) // 2), spot)

    def segment(self, start: Point, end: Point) -> str:
        return ",".join(map(str, sorted(map(self.nearest, (start, end)))))

    def has_number(self, cell: Cell) -> bool:
        """Whether the cell shows a number that the answer check takes as given."""
        _, style, mode = self.marks["number"].get(str(self.number(cell)), ("", 0, ""))
        return bool(style == _BLACK_TEXT and mode in ("1", "10"))

    def is_black(self, cell: Cell) -> bool:
        return bool(self.marks["surface"].get(str(self.number(cell))) == _BLACK_SURFACE)

    def is_bold(self, segment: str) -> bool:
        return bool(self.marks["lineE"].get(segment) == _BOLD) or segment in self._frame

    def _put(self, table: str, keys: Iterable[object], value: object, near: Point, colour: str = "") -> None:
        """Set the first of the keys that is free."""
        for key in map(str, keys):
            if self.marks[table].get(key, value) == value and self.colours[table].get(key, colour) == colour:
                self.marks[table][key] = value
                if colour:
                    self.colours[table][key] = colour
                return
        self.crowded.add(self._layout.cell_at(near))

    def _append(self, table: str, points: list[int], colour: str) -> None:
        self.marks[table].append(points)
        self.colours[table].append(colour)

    def _add(self, mark: Mark) -> None:
        figure = mark.figure
        if isinstance(figure, Fill):
            for cell in figure.cells:
                style, colour = (_BLACK_SURFACE, "") if is_dark(figure.colour) else (_PALE_SURFACE, figure.colour)
                self._put("surface", [self.number(cell)], style, self._layout.at(cell), colour)
        elif isinstance(figure, Border) and figure.inset:
            self._cage(figure)
        elif isinstance(figure, Border):
            for corners in outline(figure.cells, 0, self._grid.tiling):
                self._edges(corners, figure.colour)
        elif isinstance(figure, Stroke) and mark.level == Level.OUTLINES:
            self._edges(figure.points, figure.colour)
        elif isinstance(figure, Stroke) and figure.fill:
            self._append("polygon", [self.nearest(at) for at in figure.points[1:]], figure.fill)
        elif isinstance(figure, Stroke):
            self._line(figure, mark)
        elif isinstance(figure, Shape):
            self._shape(figure, mark)
        else:
            self._text(figure)

    def _steps(self, start: Point, end: Point) -> list[Point]:
        """The corners along a straight stretch of the grid's lines."""
        move = (_sign(end.y - start.y), _sign(end.x - start.x))
        return [start.moved(move, i) for i in range(round(dist(start, end)) + 1)]

    def _segments(self, lines: Iterable[Polyline]) -> Iterator[str]:
        stretches = (self._steps(*stretch) for line in lines for stretch in pairwise(line))
        return (self.segment(*step) for corners in stretches for step in pairwise(corners))

    def _edges(self, corners: Polyline, colour: str) -> None:
        for segment in self._segments([corners]):
            self.marks["lineE"][segment] = _BOLD
            if colour != BLACK:
                self.colours["lineE"][segment] = colour

    def _seat(self, at: Point) -> int:
        """The corner or side of its cell that the point lies towards."""
        middle = centre(at.cell)
        seat = _SEATS.get((_sign(at.y - middle.y), _sign(at.x - middle.x)), "centre")
        return self._points.number(at.cell, seat)

    def _cage(self, border: Border) -> None:
        colour = "" if border.colour == BLACK else border.colour
        for corners in outline(border.cells, 0.25):
            for start, end in pairwise(corners):
                move = (_sign(end.y - start.y), _sign(end.x - start.x))
                for step in pairwise(start.moved(move, i / 2) for i in range(round(dist(start, end) * 2) + 1)):
                    low, high = sorted(map(self._seat, step))
                    # Penpa+ has one inset for all cages, so those that overlap cannot be told apart.
                    self._put("cage", [f"{low},{high}"], CAGE if border.dash else SOLID_CAGE, start, colour)
        if border.dash and border.inset > 0.1:
            self.crowded.add(border.cells[0])

    def _line(self, stroke: Stroke, mark: Mark) -> None:
        # A clue's line that stops at the rim of a circle runs on to its centre, under the circle.
        layout, free = self._layout, mark.role == "decoration"
        spots = (at if free or self._is_point(at) else layout.at(layout.cell_at(at)) for at in stroke.points)
        points = [number for number, _ in groupby(map(self.nearest, spots))]
        if len(points) < 2:
            self.crowded.add(layout.cell_at(stroke.points[0]))
            return
        if stroke.head or stroke.width >= 0.3:
            self._append("direction" if stroke.head else "nobulbthermo", points, stroke.colour)
            return
        styles = (_DASHED, _THICK_DASHED) if stroke.dash else (_GREY_LINE, _THICK)
        for step, near in zip(pairwise(points), stroke.points, strict=False):
            low, high = sorted(step)
            self._put("line", [f"{low},{high}", f"{high},{low}"], styles[stroke.width > 0.15], near, stroke.colour)

    def _shape(self, shape: Shape, mark: Mark) -> None:
        on_point = self._is_point(shape.at)
        point = (
            self.nearest(shape.at)
            if on_point or (mark.level == Level.OVER and self._on_side(shape.at))
            else self._seat(shape.at)
        )
        layer = 1 if mark.level <= Level.SHAPES else 2
        colour = ""
        if shape.end:
            self._pill(*sorted(map(self._layout.cell_at, (shape.at, shape.end))))
            return
        if shape.form == "chevron":
            style, name = self._chevron(shape.towards or (0, 1)), "inequality"
        elif mark.role == "hole":
            style, name = 2, "kakuro"
        elif shape.form in _FIXED_SYMBOLS:
            style, name = _FIXED_SYMBOLS[shape.form]
        else:
            size = min(SIZES, key=lambda size: abs(SIZES[size] - shape.size))
            name = f"{shape.form.replace('triangle', 'triup')}_{size}"
            if not shape.fill:
                style, colour = 10 if mark.clue is not None and mark.clue in self._with_lines else 13, shape.rim
            elif shape.fill in (WHITE, BLACK):
                style = 1 if shape.fill == WHITE else 2
            else:
                style, colour = 5 if shape.rim else 3, shape.fill
        self._put("symbol", [point, f"{point}E"], [style, name, layer], shape.at, colour)

    def _pill(self, first: Cell, last: Cell) -> None:
        point = self.number(first)
        if style := _PILLS.get((last.row - first.row, last.col - first.col)):
            self._put("symbol", [point, f"{point}E"], [style, "sudokumore", 2], centre(first))
        else:
            self._append("squareframe", [point, self.number(last)], "#dcdcdc")

    def _chevron(self, way: Heading) -> int:
        return _CHEVRONS.get(way, 7)

    def _is_point(self, at: Point) -> bool:
        return _is_whole(at.x * 2) and _is_whole(at.y * 2)

    def _on_side(self, at: Point) -> bool:
        return _is_whole(at.x) or _is_whole(at.y)

    def _text(self, text: Text) -> None:
        style = _WHITE_TEXT if text.colour == WHITE else _BLACK_TEXT
        at, words = text.at, text.text
        if text.anchor != "middle":
            at = Point(floor(at.x) + (0.25 if text.anchor == "start" else 0.75), at.y)
        central = dist(at, self._layout.at(self._layout.cell_at(at))) < 0.01
        if not central and not self._on_side(at):
            self._put("numberS", [self._seat(at)], [f" {words}" if len(words) == 1 else words, style], at)
            return
        items = words.split()
        point = self.nearest(at)
        if text.towards and all(text.towards):
            arrow = [[int(way == text.towards) for way in EIGHT_WAYS], "arrow_eight", 1]
            self._put("symbol", [point, f"{point}E"], arrow, at)
            mode = "6"
        elif text.towards:
            words, mode = f"{words}_{TEXT_ARROWS.index(text.towards)}", "2"
        elif 1 < len(items) <= 4 and all(len(item) == 1 for item in items) and central:
            words, mode = "".join(items), "4"
        else:
            words, mode = " ".join(items), "1" if text.size > 0.55 else "6" if text.size > 0.3 else "5"
        self._put("number", [point, f"{point}E"], [words, _TEXT_ON_WHITE if text.patch else style, mode], at)
