"""Where a board's cells, points and sides lie in a picture. What crosses a wrapped edge shows on both sides."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, product
from math import dist, hypot

from gridwright.draw.geometry import Polyline
from gridwright.draw.marks import Heading, Point
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell, Move, point
from gridwright.grid.tilings import SQUARE


class Layout:
    def __init__(self, grid: Grid) -> None:
        self.grid, self._tiling = grid, grid.tiling
        down, across = grid.wraps
        rows, columns = (0, -grid.height, grid.height)[: 1 + 2 * down], (0, -grid.width, grid.width)[: 1 + 2 * across]
        self._rounds = list(product(rows, columns))  # how far a place lies from itself, once round the board

    def at(self, place: Cell) -> Point:
        return Point(*self._tiling.position(place))

    def _nearest(self, place: Cell, to: Cell) -> Cell:
        """The place as it lies on a sheet with many copies of the board, in the copy that is nearest to another."""
        if not self.grid.wrap:
            return place
        copies = (point(place.row + down, place.col + across) for down, across in self._rounds)
        return min(copies, key=lambda copy: round(dist(self.at(copy), self.at(to)), 6))

    def centre(self, *places: Cell) -> Point:
        """The middle of a place, or of several."""
        points = [self.at(self._nearest(place, places[0])) for place in places]
        return Point(sum(at.x for at in points) / len(points), sum(at.y for at in points) / len(points))

    def centres(self, *places: Cell) -> list[Point]:
        """The middle of some neighbours, on each side of a wrapped edge that parts them."""
        found = [self.centre(first, *[other for other in places if other != first]) for first in places]
        return [at for n, at in enumerate(found) if all(dist(at, earlier) > 0.1 for earlier in found[:n])]

    def along(self, move: Move) -> Heading:
        """A move as a picture has it."""
        across, down = self._tiling.heading(move)
        return down, across

    def heading(self, start: Cell, end: Cell) -> Heading:
        """The direction from one place to another. Among squares it is one of the king's eight."""
        here, there = self.at(start), self.at(self._nearest(end, start))
        down, across = there.y - here.y, there.x - here.x
        if self._tiling is SQUARE:
            return (down > 0) - (down < 0), (across > 0) - (across < 0)
        return down / (hypot(down, across) or 1), across / (hypot(down, across) or 1)

    def line(self, places: Sequence[Cell]) -> list[Polyline]:
        """The stretches of a line through some places. It breaks off where it leaves over a wrapped edge."""
        stretches = [[self.at(places[0])]]
        for here, there in pairwise(places):
            if self._nearest(there, here) != there:
                stretches[-1].append(self.centre(here, there))
                stretches.append([self.centre(there, here)])
            stretches[-1].append(self.at(there))
        return [tuple(stretch) for stretch in stretches]

    def side(self, one: Cell, other: Cell) -> list[Polyline]:
        """The side between two neighbours, with its top or left end first."""
        found = []
        for here, there in ((one, other), (other, one)):
            shared = set(self._tiling.corners(here)).intersection(self._tiling.corners(self._nearest(there, here)))
            found += [tuple(map(self.at, sorted(shared)))] if len(shared) == 2 else []
        return list(dict.fromkeys(found))

    def cell_at(self, at: Point) -> Cell:
        """The cell, on the board or off it, that holds a point."""
        if self._tiling is SQUARE:
            return at.cell
        row = round(at.y / self.along((1, 0))[0])
        near = (Cell(row + down, round(at.x) + across) for down in (0, 1) for across in (0, 1))
        return min(near, key=lambda cell: dist(self.at(cell), at))

    def seat(self, cell: Cell, seat: Heading, reach: float) -> Point:
        """That far towards a side or corner of a cell. A hexagon's corners are cut off, so seats there lie closer."""
        down, across = (1, 1) if self._tiling is SQUARE or not all(seat) else (0.62, 0.92)
        return self.at(cell).moved((seat[0] * down, seat[1] * across), reach)

    @property
    def corner(self) -> Point:
        """The bottom right of the whole board."""
        ends = [self.at(corner) for row in self.grid.frame[-2:] for corner in self._tiling.corners(row[-1])]
        return Point(max(at.x for at in ends), max(at.y for at in ends))
