"""How Penpa+ numbers the centres, vertices, edges, corners and sides of a square grid."""

from __future__ import annotations

from typing import NamedTuple

from gridwright.grid.cells import Cell

CORNERS = ("top-left", "top-right", "bottom-left", "bottom-right")
SIDES = ("top", "right", "left", "bottom")
_WHOLE = ("centre", "vertex", "bottom-edge", "right-edge")


class Anchor(NamedTuple):
    """A spot of a cell: `centre`, `vertex` (its bottom-right one), `bottom-edge`, `right-edge`, a corner or a side."""

    cell: Cell
    spot: str = "centre"


class Numbering(NamedTuple):
    """The numbering for a canvas of that many rows and columns, of which `top` and `left` are margin before r1c1.

    >>> Numbering(5, 5).number(Cell(1, 1)), Numbering(5, 5).point(101)
    (20, Anchor(cell=r1c1, spot='vertex'))
    """

    rows: int
    columns: int
    top: int = 0
    left: int = 0

    @property
    def _block(self) -> int:
        return (self.rows + 4) * (self.columns + 4)

    def number(self, cell: Cell, spot: str = "centre") -> int:
        """The number of that spot. The cell may lie in the margin, or up to two cells beyond it."""
        index = (cell.row + self.top + 1) * (self.columns + 4) + cell.col + self.left + 1
        if spot in _WHOLE:
            return _WHOLE.index(spot) * self._block + index
        if spot in CORNERS:
            return 4 * (self._block + index) + CORNERS.index(spot)
        return 4 * (2 * self._block + index) + SIDES.index(spot)

    def point(self, number: int) -> Anchor | None:
        """The spot with that number, if there is one."""
        if not 0 <= number < 12 * self._block:
            return None
        block, index = divmod(number, self._block)
        if block < 4:
            spot = _WHOLE[block]
        else:
            block, index = divmod(number // 4, self._block)
            spot = (CORNERS if block == 1 else SIDES)[number % 4]
        row, column = divmod(index, self.columns + 4)
        return Anchor(Cell(row - self.top - 1, column - self.left - 1), spot)
