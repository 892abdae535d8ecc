"""A rectangle of cells, perhaps with holes, and the lists of cells that it offers."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import NamedTuple

from gridwright.grid.cells import ORTHOGONAL, Cell, Move

Cells = tuple[Cell, ...]

SIDES: dict[str, Move] = {"left": (0, 1), "right": (0, -1), "top": (1, 0), "bottom": (-1, 0)}
SLANTS: dict[str, Move] = {"down-right": (1, 1), "down-left": (1, -1), "up-right": (-1, 1), "up-left": (-1, -1)}


class Outside(NamedTuple):
    """A clue's place outside the grid: it looks in at `first`, and on by `move`."""

    first: Cell
    move: Move

    def __str__(self) -> str:
        for side, move in SIDES.items():
            if move == self.move:
                return f"{side} r{self.first.row}" if move[1] else f"{side} c{self.first.col}"
        return f"{next(name for name, move in SLANTS.items() if move == self.move)} {self.first}"


@dataclass(frozen=True)
class Grid:
    """The cells of a puzzle. A hole is no cell: it is in no row, window or view."""

    height: int
    width: int
    holes: frozenset[Cell] = frozenset()

    def __str__(self) -> str:
        return f"{self.height}x{self.width}"

    def spans(self, cell: Cell) -> bool:
        """Whether the cell lies in the rectangle, be it a hole or not."""
        return 1 <= cell.row <= self.height and 1 <= cell.col <= self.width

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._known

    @cached_property
    def _known(self) -> dict[tuple[int, int], Cell]:
        return {cell: cell for cell in self.cells}

    @cached_property
    def frame(self) -> tuple[Cells, ...]:
        """The rows of the whole rectangle, holes included."""
        return tuple(tuple(Cell(r, k) for k in range(1, self.width + 1)) for r in range(1, self.height + 1))

    @cached_property
    def rows(self) -> tuple[Cells, ...]:
        return tuple(tuple(c for c in row if c not in self.holes) for row in self.frame)

    @cached_property
    def columns(self) -> tuple[Cells, ...]:
        return tuple(tuple(c for c in column if c not in self.holes) for column in zip(*self.frame, strict=True))

    @cached_property
    def cells(self) -> Cells:
        return tuple(c for row in self.rows for c in row)

    @cached_property
    def border(self) -> Cells:
        return tuple(c for c in self.cells if c.row in (1, self.height) or c.col in (1, self.width))

    @cached_property
    def edges(self) -> tuple[tuple[Cell, Cell], ...]:
        return tuple((c, d) for c in self.cells for d in self.neighbours(c) if c < d)

    def neighbours(self, cell: Cell, moves: tuple[Move, ...] = ORTHOGONAL) -> list[Cell]:
        (row, col), known = cell, self._known.get
        return [d for down, across in moves if (d := known((row + down, col + across)))]

    def ray(self, start: Cell, move: Move) -> Cells:
        """`start` and the cells beyond it up to the frame, passing over holes."""
        cells = []
        while self.spans(start):
            if start not in self.holes:
                cells.append(start)
            start = start.step(move)
        return tuple(cells)

    def blocks(self, height: int, width: int) -> tuple[Cells, ...]:
        """Every window of that size that has no hole, in reading order."""
        windows = (
            tuple(c for row in self.frame[r : r + height] for c in row[k : k + width])
            for r in range(self.height - height + 1)
            for k in range(self.width - width + 1)
        )
        return tuple(window for window in windows if self.holes.isdisjoint(window))

    def outside(self, side: str, number: int) -> Outside:
        """The place on that side of row or column `number`."""
        first = {"left": (number, 1), "right": (number, self.width), "top": (1, number)}.get(side)
        return Outside(Cell(*(first or (self.height, number))), SIDES[side])

    def standard_boxes(self, size: int) -> tuple[Cells, ...]:
        """The usual boxes of `size` cells: the squarest that tile the grid, wide before tall. Empty if none do."""
        for short in range(isqrt(size), 1, -1):
            for height, width in ((short, size // short), (size // short, short)):
                if height * width == size and self.height % height == 0 and self.width % width == 0:
                    boxes = (
                        tuple([cell for row in self.frame[r : r + height] for cell in row[k : k + width]])
                        for r in range(0, self.height, height)
                        for k in range(0, self.width, width)
                    )
                    return tuple(box for box in boxes if self.holes.isdisjoint(box))
        return ()
