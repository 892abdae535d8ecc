"""A scene on Penpa+'s hexagonal grid, whose cells lie as ours do and may be any of those in a large square."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, product
from math import atan2, ceil, degrees, dist, sqrt

from gridwright.draw.colours import BLACK
from gridwright.draw.marks import Border, Heading, Mark, Point, Shape, Text
from gridwright.errors import PuzzleError
from gridwright.formats.penpa.board import CAGE, SOLID_CAGE, Board
from gridwright.grid.cells import Cell

_LONGEST_SIDE = 20  # of the hexagon that Penpa+ makes room for
_MARGIN = 4  # rows and columns before the first. It is even, so that the same rows are shifted
_PITCH = sqrt(3) / 2
# Each block of numbers has points at these distances, across and down, from the middle of every cell.
_ON_LINES = ((0, 0), (0, _PITCH * 2 / 3), (-0.5, _PITCH / 3), (-0.25, _PITCH / 2), (0.25, _PITCH / 2), (0.5, 0))
_BY_SIDES = [(x / 6, y * _PITCH / 3) for x, y in ((-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1))]
_BY_CORNERS = [(x * _PITCH / 3, y / 6) for x, y in ((-1, -1), (0, -2), (1, -1), (-1, 1), (0, 2), (1, 1))]
_ARROWS = "→↘↙←↖↗"


def _sixth(way: Heading) -> int:
    """Which of the six directions it is, clockwise from the right."""
    return round(degrees(atan2(*way)) / 60) % 6


class HexBoard(Board):
    kind = "hex"

    def _lay_out(self, low: Point, high: Point) -> None:
        side = ceil((max(self._grid.height, self._grid.width) + 2 * _MARGIN) / 3)
        if side > _LONGEST_SIDE:
            raise PuzzleError(f"Penpa+ has no room for {self._grid} hexagons.", suggestion="Render a picture.")
        self._span, self.sides, self.margins = 3 * side + 1, (side, side), [0]
        self.canvas = (ceil(high.x - low.x) + 1, ceil(high.y - low.y) + 1)
        self.middle = self.nearest(Point((low.x + high.x) / 2, (low.y + high.y) / 2))

    def number(self, cell: Cell) -> int:
        row, col = (min(max(number - 1 + _MARGIN, 0), self._span - 1) for number in cell)
        return row * self._span + col

    def _closest(self, at: Point) -> tuple[float, int]:
        row, col = self._layout.cell_at(at)
        near = (Cell(row + down, col + across) for down, across in product((-1, 0, 1), repeat=2))
        return min(
            (dist(self._layout.at(cell).moved((y, x)), at), block * self._span**2 + self.number(cell))
            for cell in near
            for block, (x, y) in enumerate(_ON_LINES)
        )

    def nearest(self, at: Point) -> int:
        return self._closest(at)[1]

    def _is_point(self, at: Point) -> bool:
        return self._closest(at)[0] < 1e-6

    def _on_side(self, at: Point) -> bool:
        distance, number = self._closest(at)
        return distance < 1e-6 and number >= self._span**2

    def _inner(self, cell: Cell, towards: Point, block: int, offsets: Sequence[tuple[float, float]]) -> int:
        which = min(range(6), key=lambda n: dist(self._layout.at(cell).moved(offsets[n][::-1]), towards))
        return block * self._span**2 + 6 * self.number(cell) + which

    def _seat(self, at: Point) -> int:
        return self._inner(self._layout.cell_at(at), at, 6, _BY_SIDES)

    def _steps(self, start: Point, end: Point) -> list[Point]:
        return [start, end]

    def _cage(self, border: Border) -> None:
        grid, cells = self._grid, set(border.cells)
        corners = grid.tiling.corners

        def inside(cell: Cell, corner: Cell) -> int:
            return self._inner(cell, self._layout.at(corner), 12, _BY_CORNERS)

        for cell in border.cells:
            beside = [other for move in grid.tiling.orthogonal if (other := grid.tiling.step(cell, move)) in cells]
            sharing = {corner: {other for other in beside if corner in corners(other)} for corner in corners(cell)}
            sides = pairwise((*corners(cell), corners(cell)[0]))
            steps = [(inside(cell, a), inside(cell, b)) for a, b in sides if not sharing[a] & sharing[b]]
            steps += [(inside(cell, a), inside(min(some), a)) for a, some in sharing.items() if len(some) == 1]
            for low, high in map(sorted, steps):
                colour = "" if border.colour == BLACK else border.colour
                self._put("cage", [f"{low},{high}"], CAGE if border.dash else SOLID_CAGE, self._layout.at(cell), colour)

    def _chevron(self, way: Heading) -> int:
        return (_sixth(way) + 3) % 6 + 1

    def _pill(self, first: Cell, last: Cell) -> None:
        self._append("squareframe", [self.number(first), self.number(last)], "#dcdcdc")

    def _shape(self, shape: Shape, mark: Mark) -> None:
        if mark.role != "hole":
            super()._shape(shape, mark)

    def _text(self, text: Text) -> None:
        arrow = _ARROWS[_sixth(text.towards)] if text.towards else ""
        super()._text(text._replace(text=text.text + arrow, towards=None, anchor="middle"))
