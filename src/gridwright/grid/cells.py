"""Cells and the points between them, their names, and moves."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

Move = tuple[int, int]

# The moves of a square grid. For those of any board, ask its tiling.
ORTHOGONAL: tuple[Move, ...] = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL: tuple[Move, ...] = ((-1, -1), (-1, 1), (1, -1), (1, 1))
KING: tuple[Move, ...] = tuple(sorted(ORTHOGONAL + DIAGONAL))
KNIGHT: tuple[Move, ...] = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
COMPASS: dict[str, Move] = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}

_NAME = re.compile(r"r([0-9]{1,4})c([0-9]{1,4})", re.IGNORECASE)
_POINT = re.compile(r"r([0-9]{1,4}(?:\.5)?)c([0-9]{1,4}(?:\.5)?)", re.IGNORECASE)


class Cell(NamedTuple):
    """A row and a column, counted from 1. Cells sort in reading order.

    A point on the grid's lines is held in the same way, with a half in its row or column. See `point`.
    """

    row: int
    col: int

    def __repr__(self) -> str:
        return f"r{self.row}c{self.col}"

    @property
    def is_point(self) -> bool:
        return type(self[0]) is float or type(self[1]) is float

    def step(self, move: Move) -> Cell:
        """One move away on flat squares, as other tools' formats have them. For any board, use `Grid.step`."""
        return tuple.__new__(Cell, (self[0] + move[0], self[1] + move[1]))  # twice as fast as Cell(...)

    def touches(self, other: Cell) -> bool:
        """Whether the two share an edge or a corner on flat squares. For any board, use `Grid.touch`."""
        return max(abs(self.row - other.row), abs(self.col - other.col)) == 1


def point(row: float, col: float) -> Cell:
    """The middle of a cell, of a side or a corner. Lines and moves then treat all three alike.

    >>> point(1.5, 2.5), point(1.0, 2.5), point(1.0, 2.0) == Cell(1, 2)
    (r1.5c2.5, r1c2.5, True)
    """
    return tuple.__new__(Cell, [int(number) if number == int(number) else number for number in (row, col)])


def names(cells: Iterable[Cell]) -> str:
    """The cells as a puzzle file lists them."""
    return " ".join(map(str, cells))


def parse_cell(name: str) -> Cell | None:
    """The cell that `name` names, if it names one.

    >>> parse_cell("R4c7"), parse_cell("circles")
    (r4c7, None)
    """
    match = _NAME.fullmatch(name)
    return Cell(int(match[1]), int(match[2])) if match else None


def parse_point(name: str) -> Cell | None:
    """The cell or the point, such as r1.5c2.5, that `name` names."""
    match = _POINT.fullmatch(name)
    return point(float(match[1]), float(match[2])) if match else None


_SPELLINGS: dict[Move, str] = {
    (-1, 0): "up u n north ^ ↑", (1, 0): "down d s south v ↓", (0, -1): "left l w west < ←",
    (0, 1): "right r e east > →", (-1, -1): "up-left ul nw ↖", (-1, 1): "up-right ur ne ↗",
    (1, -1): "down-left dl sw ↙", (1, 1): "down-right dr se ↘",
}  # fmt: skip
WAYS: dict[str, Move] = {name: move for move, spelt in _SPELLINGS.items() for name in spelt.split()}
"""Each way to write a direction among squares."""
DIRECTIONS: dict[Move, str] = {move: spelt.split()[0] for move, spelt in _SPELLINGS.items()}
"""The usual name of each."""
ARROWS: dict[Move, str] = {move: spelt.split()[-1] for move, spelt in _SPELLINGS.items()}
