"""Random lines and cages that look drawn by hand."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import pairwise
from random import Random

from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell


def crossings(line: Sequence[Cell], grid: Grid) -> list[Cell]:
    """The corners that the line's diagonal steps pass through."""
    return [corner for a, b in pairwise(line) if b not in grid.neighbours(a) and (corner := grid.middle(a, b))]


def walk(
    start: Sequence[Cell],
    length: int,
    grid: Grid,
    random: Random,
    taken: Collection[Cell] = (),
    crossed: Collection[Cell] = (),
    slant: float = 0.5,
) -> Cells:
    """`start`, carried on up to `length` cells. It never crosses a line, doubles back sharply or lies against itself.

    `slant` is how welcome a diagonal step is, beside 1 for a straight one.

    >>> len(walk([Cell(1, 1)], 4, Grid(1, 9), Random(0)))
    4
    """
    line, tiling = list(start), grid.tiling
    while len(line) < length:
        here, steps, weights = line[-1], [], []
        last = next((move for move in tiling.touching if line[1:] and grid.step(line[-2], move) == here), None)
        for move in tiling.touching if slant else tiling.orthogonal:
            there = grid.step(here, move)
            if there not in grid or there in taken or there in line:
                continue
            turn = sum(a * b for a, b in zip(tiling.heading(last), tiling.heading(move), strict=True)) if last else 0
            diagonal = move not in tiling.orthogonal
            if turn < 0 or (diagonal and grid.middle(here, there) in (*crossed, *crossings(line, grid))):
                continue
            against = sum(other in line[:-1] for other in grid.neighbours(there))
            room = sum(other not in line and other not in taken for other in grid.neighbours(there, tiling.touching))
            crowded = 0.1 if room < 2 and len(line) + 1 < length else 1
            wraps = 0.3 if there != tiling.step(here, move) else 1
            steps.append(there)
            weights.append((slant if diagonal else 1) * (1.8 if move == last else 1) * 0.12**against * crowded * wraps)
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
