"""A board: its cells, how they adjoin, and the lists of cells that it offers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isqrt
from typing import NamedTuple, TypeAlias

from gridwright.grid.cells import ORTHOGONAL, Cell, Move, point
from gridwright.grid.parts import components
from gridwright.grid.tilings import NO_PLACE, SQUARE, Tiling

Cells = tuple[Cell, ...]

SIDES: dict[str, Move] = {"left": (0, 1), "right": (0, -1), "top": (1, 0), "bottom": (-1, 0)}
SLANTS: dict[str, Move] = {"down-right": (1, 1), "down-left": (1, -1), "up-right": (-1, 1), "up-left": (-1, -1)}


class Outside(NamedTuple):
    """A clue's place outside the grid: it looks in at `first`, and on by `move`."""

    first: Cell
    move: Move

    @property
    def spot(self) -> Cell:
        """Where the clue itself stands, on flat squares."""
        return self.first.step(opposite(self.move))

    def __str__(self) -> str:
        for side, move in SIDES.items():
            if move == self.move:
                return f"{side} r{self.first.row}" if move[1] else f"{side} c{self.first.col}"
        return f"{next(name for name, move in SLANTS.items() if move == self.move)} {self.first}"


class Subgrid(NamedTuple):
    """One of several grids on a board, by its top-left and bottom-right cells."""

    name: str
    first: Cell
    last: Cell


WRAPS = ("rows", "columns", "both")


@dataclass(frozen=True)
class Grid:
    """The cells of a puzzle, and how they adjoin. A hole is no cell: it is in no row, window or view.

    With `wrap` "rows", the two ends of each row touch. With `subgrids`, rows, columns and boxes are those of each.
    """

    height: int
    width: int
    holes: frozenset[Cell] = frozenset()
    tiling: Tiling = SQUARE
    wrap: str = ""
    subgrids: tuple[Subgrid, ...] = ()
    origin: Cell = field(default=Cell(1, 1))  # the top-left cell, which is another for a subgrid

    def __str__(self) -> str:
        return f"{self.height}x{self.width}"

    @cached_property
    def is_flat(self) -> bool:
        """Whether the cells are squares and no edge wraps round, so that a move is plain arithmetic."""
        return self.tiling is SQUARE and not self.wrap

    @property
    def wraps(self) -> tuple[bool, bool]:
        """Whether moves wrap round downwards, and whether they do across."""
        return self.wrap in ("columns", "both"), self.wrap in ("rows", "both")

    def spans(self, cell: Cell) -> bool:
        """Whether the cell lies in the rectangle, be it a hole or not."""
        return 0 <= cell.row - self.origin.row < self.height and 0 <= cell.col - self.origin.col < self.width

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._known

    @cached_property
    def _known(self) -> dict[tuple[int, int], Cell]:
        return {cell: cell for cell in self.cells}

    @cached_property
    def frame(self) -> tuple[Cells, ...]:
        """The rows of the whole rectangle, holes included."""
        top, left = self.origin
        return tuple(tuple(Cell(top + r, left + k) for k in range(self.width)) for r in range(self.height))

    @cached_property
    def rectangle(self) -> Cells:
        """The cells and the holes, in reading order."""
        return tuple(cell for row in self.frame for cell in row)

    @cached_property
    def cells(self) -> Cells:
        return tuple(cell for cell in self.rectangle if cell not in self.holes)

    @cached_property
    def grids(self) -> dict[str, Grid]:
        """Each subgrid as a grid of its own. Its cells keep their names."""
        return {
            name: Grid(last.row - first.row + 1, last.col - first.col + 1, self.holes, self.tiling, origin=first)
            for name, first, last in self.subgrids
        }

    def part(self, names: Sequence[str]) -> Grid:
        """The board as if it had only those of its subgrids. With no names, that is all of it."""
        if len(names) < 2:
            return self.grids[names[0]] if names else self
        cells = {cell for name in names for cell in self.grids[name].cells}
        subgrids = tuple(subgrid for subgrid in self.subgrids if subgrid.name in names)
        return replace(self, holes=self.holes.union(set(self.cells) - cells), subgrids=subgrids)

    @property
    def usual_digits(self) -> tuple[int, ...]:
        """From 1 to the longer side."""
        return tuple(range(1, max(self.height, self.width) + 1))

    @cached_property
    def longest_line(self) -> int:
        return max(map(len, (*self.rows, *self.columns)))

    @cached_property
    def outer_cells(self) -> Cells:
        """The cells that lie outside every subgrid."""
        grids = self.grids.values()
        return tuple(cell for cell in self.cells if grids and not any(cell in grid for grid in grids))

    @cached_property
    def rows(self) -> tuple[Cells, ...]:
        if self.subgrids:
            return tuple(row for grid in self.grids.values() for row in grid.rows)
        return tuple(tuple(cell for cell in row if cell not in self.holes) for row in self.frame)

    @cached_property
    def columns(self) -> tuple[Cells, ...]:
        """Among hexagons they slant: first come those that run down to the right, then those down to the left."""
        if self.subgrids:
            return tuple(column for grid in self.grids.values() for column in grid.columns)
        return tuple(line for move in self.tiling.column_moves for line in self._lines(move))

    def _lines(self, move: Move) -> list[Cells]:
        firsts = [cell for cell in self.rectangle if not self.spans(self.step(cell, opposite(move)))]
        lines: dict[frozenset[Cell], Cells] = {}
        for first in sorted(firsts or self.frame[0], key=lambda cell: (cell.col, cell.row * (-1 - 2 * move[1]))):
            line = self.ray(first, move)
            lines.setdefault(frozenset(line or [first]), line)
        return [line for line in lines.values() if line or self.tiling is SQUARE]

    @cached_property
    def border(self) -> Cells:
        """The cells on the board's outline."""
        return tuple(c for c in self.cells if any(not self.spans(d) or d in self.gaps for d in self._beside(c)))

    @cached_property
    def gaps(self) -> frozenset[Cell]:
        """The holes that lie outside the board's outline. In a lone grid of squares, holes are black cells instead."""
        if self.tiling is SQUARE and not self.subgrids:
            return frozenset()
        holes = (
            self.holes if not self.subgrids else self.holes.difference(*[g.holes_within for g in self.grids.values()])
        )
        on_edge = [hole for hole in holes if self.subgrids or not all(map(self.spans, self._beside(hole)))]
        parts = components(on_edge, lambda hole: holes.intersection(self._beside(hole)))
        return frozenset(hole for part in parts for hole in part)

    @property
    def holes_within(self) -> Cells:
        return tuple(sorted(filter(self.spans, self.holes)))

    def _beside(self, cell: Cell) -> list[Cell]:
        return [self.step(cell, move) for move in self.tiling.orthogonal]

    @cached_property
    def edges(self) -> tuple[tuple[Cell, Cell], ...]:
        return tuple((c, d) for c in self.cells for d in sorted(self.neighbours(c)) if c < d)

    def wrapped(self, place: Cell) -> Cell:
        """The place that lies there once the board is wrapped round."""
        if not self.wrap or place == NO_PLACE:
            return place
        (row, col), (down, across) = place, self.wraps
        return point((row - 1) % self.height + 1 if down else row, (col - 1) % self.width + 1 if across else col)

    def step(self, place: Cell, move: Move) -> Cell:
        """Where a move leads. That may be a hole, or off the board.

        >>> from gridwright.grid.tilings import HEX
        >>> Grid(4, 4, wrap="rows").step(Cell(1, 4), (0, 1)), Grid(4, 4, tiling=HEX).step(Cell(2, 2), (1, 0))
        (r1c1, r3c3)
        """
        return place.step(move) if self.is_flat else self.wrapped(self.tiling.step(place, move))

    def neighbours(self, place: Cell, moves: tuple[Move, ...] | None = None) -> list[Cell]:
        """The other cells that one of the moves reaches, by default across a side. From a point, they reach points."""
        moves = self.tiling.orthogonal if moves is None else moves
        if self.is_flat and not place.is_point:
            (row, col), known = place, self._known.get
            return [d for down, across in moves if (d := known((row + down, col + across))) and d != place]
        reached = dict.fromkeys(self.step(place, move) for move in moves)
        return [other for other in reached if other != place and self.has(other)]

    def steps(self, moves: tuple[Move, ...] | None = None) -> Steps:
        return Steps(self, self.tiling.orthogonal if moves is None else moves)

    def touch(self, one: Cell, other: Cell) -> bool:
        """Whether two cells share a side or a corner."""
        return other in self.neighbours(one, self.tiling.touching)

    def ray(self, start: Cell, move: Move) -> Cells:
        """`start` and the places beyond it, passing over holes, up to the edge or until they come round again."""
        found, here = [], start
        while self.has(here) if start.is_point else self.spans(here):
            if here not in self.holes:
                found.append(here)
            if (here := self.step(here, move)) == start:
                break
        return tuple(found)

    def beyond(self, start: Cell, move: Move) -> Cells:
        """A ray without its start."""
        return tuple(place for place in self.ray(self.step(start, move), move) if place != start)

    def blocks(self, height: int, width: int) -> tuple[Cells, ...]:
        """Every window of that size that has no hole, in reading order. On a wrapped board some cross the edge."""
        if height > self.height or width > self.width:
            return ()
        down, across = self.wraps
        tops = self.height if down and height < self.height else self.height - height + 1
        lefts = self.width if across and width < self.width else self.width - width + 1
        rows = [row * 2 for row in self.frame] * 2
        windows = (
            tuple(cell for row in rows[r : r + height] for cell in row[k : k + width])
            for r in range(tops)
            for k in range(lefts)
        )
        return tuple(window for window in windows if self.holes.isdisjoint(window))

    def outside(self, side: str, number: int) -> Outside:
        """The place on that side of row or column `number`. Of several grids, it is beside the outermost."""
        places = [
            grid.outside(side, number) for grid in self.grids.values() if grid.spans(grid.outside(side, number)[0])
        ]
        if places:
            return min(places) if side in ("left", "top") else max(places)
        (top, left), (bottom, right) = self.origin, self.frame[-1][-1]
        first = {"left": (number, left), "right": (number, right), "top": (top, number)}.get(side)
        return Outside(Cell(*(first or (bottom, number))), SIDES[side])

    def inwards(self, outside: Outside) -> Move:
        """The move by which a clue outside the grid looks in."""
        if self.tiling is SQUARE or outside.move not in SLANTS.values():
            return outside.move
        down, across = outside.move
        return down, across if down != across else 0

    def view_from(self, outside: Outside) -> Cells:
        """What a clue outside sees. On a board with several grids, that ends with the grid that it stands beside."""
        if not self.subgrids:
            return self.ray(outside.first, self.inwards(outside))
        behind = self.step(outside.first, opposite(self.inwards(outside)))
        holders = [grid for grid in self.grids.values() if grid.spans(outside.first)]
        return min(holders, key=lambda grid: grid.spans(behind)).view_from(outside) if holders else ()

    def standard_boxes(self, size: int | None = None) -> tuple[Cells, ...]:
        """The usual boxes of `size` cells: the squarest that tile the grid, wide before tall. Empty if none do.

        By default a box has as many cells as the longer side of its grid.
        """
        if self.subgrids:
            return tuple(sorted({box for grid in self.grids.values() for box in grid.standard_boxes(size)}))
        size = max(self.height, self.width) if size is None else size
        for short in range(isqrt(size), 1, -1) if self.tiling is SQUARE and 0 < size <= len(self.cells) else ():
            for height, width in ((short, size // short), (size // short, short)):
                if height * width == size and self.height % height == 0 and self.width % width == 0:
                    boxes = (
                        tuple([cell for row in self.frame[r : r + height] for cell in row[k : k + width]])
                        for r in range(0, self.height, height)
                        for k in range(0, self.width, width)
                    )
                    return tuple(box for box in boxes if self.holes.isdisjoint(box))
        return ()

    @cached_property
    def cells_at(self) -> dict[Cell, Cells]:
        """For each point on the grid's lines, the cells that touch it. Among hexagons only corners are points."""
        found: dict[Cell, dict[Cell, None]] = {}
        for cell in self.cells:
            sides = [point(cell.row + r / 2, cell.col + k / 2) for r, k in ORTHOGONAL] if self.tiling is SQUARE else []
            for place in (*self.tiling.corners(cell), *sides):
                found.setdefault(self.wrapped(place), {})[cell] = None
        return {place: tuple(found[place]) for place in sorted(found)}

    def cells_around(self, place: Cell) -> Cells:
        """The cells that touch a point. For a cell, that is itself."""
        return self.cells_at.get(place, ()) if place.is_point else (place,) * (place in self)

    def corners_of(self, cell: Cell) -> Cells:
        """Clockwise from the top left."""
        return tuple(map(self.wrapped, self.tiling.corners(cell)))

    @cached_property
    def corners(self) -> Cells:
        return tuple(sorted({corner for cell in self.cells for corner in self.corners_of(cell)}))

    def middle(self, one: Cell, other: Cell) -> Cell | None:
        """The place half way between two others, if there is one. Round a wrapped board, it is on the shorter way."""
        (first, second), sizes = sorted((one, other)), (self.height, self.width)
        apart = [b - a for a, b in zip(first, second, strict=True)]
        for axis, size in enumerate(sizes):
            if self.wraps[axis] and 2 * abs(apart[axis]) > size:
                apart[axis] -= size if apart[axis] > 0 else -size
        found = self.wrapped(point(first.row + apart[0] / 2, first.col + apart[1] / 2))
        return found if self.has(found) else None

    def mirrored(self, place: Cell, centre: Cell) -> Cell | None:
        """The place as far beyond the centre as this one is before it, if there is one."""
        if self.tiling is SQUARE:
            found = self.wrapped(point(2 * centre.row - place.row, 2 * centre.col - place.col))
        elif place.is_point or centre.is_point:
            return None
        else:
            (row, across), (to_row, to_across) = self.tiling.offset(place), self.tiling.offset(centre)
            found = self.step(centre, (to_row - row, to_across - across))
        return found if self.has(found) else None

    def has(self, place: Cell) -> bool:
        """Whether it is one of the grid's cells or points."""
        return place in (self.cells_at if place.is_point else self._known)


def opposite(move: Move) -> Move:
    return -move[0], -move[1]


@dataclass(frozen=True)
class Steps:
    """Some moves on a board, as the function from a place to those that it reaches. They may be holes."""

    grid: Grid
    moves: tuple[Move, ...]

    def __call__(self, place: Cell) -> list[Cell]:
        step = self.grid.step
        return [step(place, move) for move in self.moves]

    def both_ways(self) -> Steps:
        return Steps(self.grid, tuple(sorted({*self.moves, *map(opposite, self.moves)})))


Onward: TypeAlias = Callable[[Cell], Iterable[Cell]]
"""The places that one step leads to."""
