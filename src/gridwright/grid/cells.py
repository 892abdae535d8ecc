"""Cells, their names, and the moves between them."""

from __future__ import annotations

import re
from typing import NamedTuple

Move = tuple[int, int]

ORTHOGONAL: tuple[Move, ...] = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL: tuple[Move, ...] = ((-1, -1), (-1, 1), (1, -1), (1, 1))
KING: tuple[Move, ...] = tuple(sorted(ORTHOGONAL + DIAGONAL))
KNIGHT: tuple[Move, ...] = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
COMPASS: dict[str, Move] = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}

_NAME = re.compile(r"r([0-9]{1,4})c([0-9]{1,4})", re.IGNORECASE)


class Cell(NamedTuple):
    """A row and a column, counted from 1. Cells sort in reading order."""

    row: int
    col: int

    def __repr__(self) -> str:
        return f"r{self.row}c{self.col}"

    def step(self, move: Move) -> Cell:
        return tuple.__new__(Cell, (self[0] + move[0], self[1] + move[1]))  # twice as fast as Cell(...)

    def touches(self, other: Cell) -> bool:
        """Whether the two share an edge or a corner."""
        return max(abs(self.row - other.row), abs(self.col - other.col)) == 1


def parse_cell(name: str) -> Cell | None:
    """The cell that `name` names, if it names one.

    >>> parse_cell("R4c7"), parse_cell("circles")
    (r4c7, None)
    """
    match = _NAME.fullmatch(name)
    return Cell(int(match[1]), int(match[2])) if match else None
