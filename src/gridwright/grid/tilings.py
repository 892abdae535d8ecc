"""How cells fit together: as squares, or as hexagons.

A move is (down, across). Among hexagons, `down` slants to the right, so that moves still add up.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import sqrt

from gridwright.grid.cells import DIAGONAL, KING, KNIGHT, ORTHOGONAL, Cell, Move, point

Position = tuple[float, float]
"""Where something is drawn: x and y, in cells' widths from the top-left corner."""

NO_PLACE = Cell(-99, -99)


class Tiling:
    """Squares. `moves` holds the moves that have a name and a meaning here."""

    name = "square"
    plural = "squares"
    orthogonal: tuple[Move, ...] = ORTHOGONAL
    touching: tuple[Move, ...] = KING
    column_moves: tuple[Move, ...] = ((1, 0),)
    moves: Mapping[str, Move | tuple[Move, ...]] = {
        "ORTHOGONAL": ORTHOGONAL, "DIAGONAL": DIAGONAL, "KING": KING, "KNIGHT": KNIGHT,
        "CLOCKWISE": ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)),
        "UP": (-1, 0), "DOWN": (1, 0), "LEFT": (0, -1), "RIGHT": (0, 1),
        "UP_LEFT": (-1, -1), "UP_RIGHT": (-1, 1), "DOWN_LEFT": (1, -1), "DOWN_RIGHT": (1, 1),
    }  # fmt: skip

    def __reduce__(self) -> str:
        return self.name.upper()  # there is one of each, in every process

    def step(self, place: Cell, move: Move) -> Cell:
        return place.step(move)

    def offset(self, cell: Cell) -> Move:
        """The move to the cell from r0c0."""
        return cell.row, cell.col

    def symmetries(self, offsets: Iterable[Move]) -> list[list[Move]]:
        """The offsets, turned and mirrored in every way."""
        flips = [[(r * down, k * across) for r, k in offsets] for down in (1, -1) for across in (1, -1)]
        return [*flips, *[[(k, r) for r, k in flip] for flip in flips]]

    def corners(self, cell: Cell) -> tuple[Cell, ...]:
        """Clockwise from the top left."""
        r, k = cell
        return point(r - 0.5, k - 0.5), point(r - 0.5, k + 0.5), point(r + 0.5, k + 0.5), point(r + 0.5, k - 0.5)

    def position(self, place: Cell) -> Position:
        return place.col - 0.5, place.row - 0.5

    def heading(self, move: Move) -> Position:
        """How far a move goes in a picture."""
        return move[1], move[0]


_SIX: tuple[Move, ...] = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))
_RADIUS = 1 / sqrt(3)  # from the middle of a hexagon to a corner
_PITCH = 1.5 * _RADIUS  # from one row to the next


class Hexagons(Tiling):
    """Rows 2, 4 and so on lie half a cell to the right. A corner's column counts as in the odd rows."""

    name = "hex"
    plural = "hexagons"
    orthogonal = touching = _SIX
    column_moves = ((1, 0), (1, -1))
    moves: Mapping[str, Move | tuple[Move, ...]] = {
        "ORTHOGONAL": _SIX, "KING": _SIX, "CLOCKWISE": ((-1, 1), (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0)),
        "LEFT": (0, -1), "RIGHT": (0, 1),
        "UP_LEFT": (-1, 0), "UP_RIGHT": (-1, 1), "DOWN_LEFT": (1, -1), "DOWN_RIGHT": (1, 0),
    }  # fmt: skip

    def step(self, place: Cell, move: Move) -> Cell:
        if place.is_point:
            return self._along_a_line(place, move)
        row, across = self.offset(place)
        return Cell(row + move[0], across + move[1] + (row + move[0] - 1) // 2)

    def _along_a_line(self, corner: Cell, move: Move) -> Cell:
        """Three lines meet at a corner: one to the left, one to the right, and one either up or down."""
        if move in ((0, -1), (0, 1)):
            return point(corner.row, corner.col + move[1] / 2)
        upright = (1, 0) if self._is_lowest(corner) else (-1, 0)
        return point(corner.row + move[0], corner.col) if move == upright else NO_PLACE

    def _is_lowest(self, corner: Cell) -> bool:
        """Whether the corner is the lowest of the cell above it."""
        return (corner.col + _shift(int(corner.row - 0.5))) % 1 == 0

    def offset(self, cell: Cell) -> Move:
        return cell.row, cell.col - (cell.row - 1) // 2

    def symmetries(self, offsets: Iterable[Move]) -> list[list[Move]]:
        turns = [list(offsets)]
        for _ in range(5):
            turns.append([(r + k, -r) for r, k in turns[-1]])
        return [*turns, *[[(k, r) for r, k in turn] for turn in turns]]

    def corners(self, cell: Cell) -> tuple[Cell, ...]:
        x = cell.col + _shift(cell.row)
        above = [point(cell.row - 0.5, x + half) for half in (-0.5, 0, 0.5)]
        return (*above, *[point(cell.row + 0.5, x + half) for half in (0.5, 0, -0.5)])

    def position(self, place: Cell) -> Position:
        if not place.is_point:
            return place.col - 0.5 + _shift(place.row), _RADIUS + (place.row - 1) * _PITCH
        return place.col - 0.5, (place.row - 1.5) * _PITCH + _RADIUS * (2 if self._is_lowest(place) else 1.5)

    def heading(self, move: Move) -> Position:
        return move[1] + move[0] / 2, move[0] * _PITCH


def _shift(row: int) -> float:
    return 0 if row % 2 else 0.5


SQUARE, HEX = Tiling(), Hexagons()
TILINGS = {tiling.name: tiling for tiling in (SQUARE, HEX)}
