"""Random lines and cages that look drawn by hand."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import pairwise
from random import Random

from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import KING, ORTHOGONAL, Cell

Crossing = tuple[int, int]
"""The corner that a diagonal step passes through, as twice its coordinates."""


def crossings(line: Sequence[Cell]) -> list[Crossing]:
    return [(a.row + b.row, a.col + b.col) for a, b in pairwise(line) if a.row != b.row and a.col != b.col]


def walk(
    start: Sequence[Cell],
    length: int,
    grid: Grid,
    random: Random,
    taken: Collection[Cell] = (),
    crossed: Collection[Crossing] = (),
    slant: float = 0.5,
) -> Cells:
    """`start`, carried on up to `length` cells. It never crosses a line, doubles back sharply or lies against itself.

    `slant` is how welcome a diagonal step is, beside 1 for a straight one.

    >>> len(walk([Cell(1, 1)], 4, Grid(1, 9), Random(0)))
    4
    """
    line = list(start)
    while len(line) < length:
        here, steps, weights = line[-1], [], []
        last = (here.row - line[-2].row, here.col - line[-2].col) if line[1:] else None
        for move in KING if slant else ORTHOGONAL:
            there = here.step(move)
            if there not in grid or there in taken or there in line:
                continue
            turn = last[0] * move[0] + last[1] * move[1] if last else 0
            diagonal = move not in ORTHOGONAL
            if turn < 0 or (diagonal and crossings([here, there])[0] in (*crossed, *crossings(line))):
                continue
            against = sum(other in line[:-1] for other in grid.neighbours(there))
            room = sum(other not in line and other not in taken for other in grid.neighbours(there, KING))
            crowded = 0.1 if room < 2 and len(line) + 1 < length else 1
            steps.append(there)
            weights.append((slant if diagonal else 1) * (1.6 if move == last else 1) * 0.12**against * crowded)
        if not steps:
            break
        line += random.choices(steps, weights)
    return tuple(line)


def blob(start: Cell, size: int, grid: Grid, random: Random, taken: Collection[Cell] = ()) -> Cells:
    """A compact connected area of up to `size` cells around `start`, which tends to take in cells left on their own.

    >>> blob(Cell(1, 1), 9, Grid(2, 2), Random(0))
    (r1c1, r1c2, r2c1, r2c2)
    """
    cells = [start]

    def weight(cell: Cell) -> float:
        around = grid.neighbours(cell)
        stranded = all(other in cells or other in taken for other in around)
        return float(3 ** sum(other in cells for other in around) * (4 if stranded else 1))

    while len(cells) < size:
        rim = list(dict.fromkeys(d for c in cells for d in grid.neighbours(c) if d not in cells and d not in taken))
        if not rim:
            break
        cells += random.choices(rim, [weight(cell) for cell in rim])
    return tuple(sorted(cells))
