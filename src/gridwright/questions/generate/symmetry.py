"""The images of a clue's place under a symmetry of the grid."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from gridwright.errors import PuzzleError
from gridwright.grid.board import Grid, Outside
from gridwright.grid.cells import Cell, point
from gridwright.grid.tilings import SQUARE


class Turn(NamedTuple):
    """A way to lay the grid on itself: first swap rows with columns, then reverse either."""

    swap: bool
    down: bool
    across: bool

    def of(self, cell: Cell, grid: Grid) -> Cell:
        row, col = (cell.col, cell.row) if self.swap else cell
        if grid.tiling is not SQUARE:
            return self._among_hexagons(cell, grid)
        return point(grid.height + 1 - row if self.down else row, grid.width + 1 - col if self.across else col)

    def _among_hexagons(self, cell: Cell, grid: Grid) -> Cell:
        """Every other row is shifted, so the turn is made in the picture. Its result may be no cell."""
        position = grid.tiling.position
        across = [position(one)[0] for one in grid.cells]
        x = min(across) + max(across) - position(cell)[0] if self.across else position(cell)[0]
        row = grid.height + 1 - cell.row if self.down else cell.row
        return point(row, x - position(Cell(row, 0))[0])


_HALF = Turn(False, True, True)
_TURNS = {
    "none": (),
    "rotational": (_HALF,),
    "quarter": (Turn(True, False, True), _HALF, Turn(True, True, False)),
    "mirror": (Turn(False, False, True),),
    "flip": (Turn(False, True, False),),
    "diagonal": (Turn(True, False, False),),
}


def moved(argument: Any, move: Callable[[Cell], Cell]) -> Any:
    """The argument with each of its cells moved."""
    if isinstance(argument, Cell):
        return move(argument)
    if isinstance(argument, Outside):
        first, second = move(argument.first), move(argument.first.step(argument.move))
        return Outside(first, (second.row - first.row, second.col - first.col))
    return tuple(moved(item, move) for item in argument) if type(argument) is tuple else argument


class Symmetry:
    """One of the named symmetries, on one grid.

    >>> Symmetry("rotational", Grid(4, 4)).images(Cell(1, 2))
    [r4c3]
    """

    def __init__(self, name: str, grid: Grid) -> None:
        self._turns, self._grid = _TURNS[name], grid
        if grid.height != grid.width and any(turn.swap for turn in self._turns):
            raise PuzzleError(f"The symmetry '{name}' needs a square grid, and this one is {grid}.")
        if grid.tiling is not SQUARE and not all(
            not turn.swap and turn.of(cell, grid) in grid for turn in self._turns for cell in grid.cells
        ):
            raise PuzzleError(f"This board of {grid.tiling.plural} does not have the symmetry '{name}'.")

    def __len__(self) -> int:
        """How many places an orbit has at most."""
        return 1 + len(self._turns)

    def images(self, argument: Any) -> list[Any]:
        return [moved(argument, lambda cell, turn=turn: turn.of(cell, self._grid)) for turn in self._turns]  # type: ignore[misc]
