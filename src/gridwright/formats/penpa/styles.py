"""Penpa+'s numbers for directions and sizes, which its links are both read and written with."""

from gridwright.grid.cells import Move

EIGHT_WAYS: tuple[Move, ...] = ((0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1))  # of a symbol
TEXT_ARROWS: tuple[Move, ...] = ((-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1))  # as in "3_1"
SIZES = {"SS": 0.26, "S": 0.44, "M": 0.7, "L": 0.86}
