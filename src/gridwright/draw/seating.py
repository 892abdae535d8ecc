"""Finds room for text and small shapes, so that two clues in one place do not hide each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from math import ceil, sqrt

from gridwright.draw.colours import BLACK
from gridwright.draw.geometry import LEADING, text_width
from gridwright.draw.layout import Layout
from gridwright.draw.marks import Point, Text
from gridwright.draw.style import SEATS
from gridwright.grid.cells import Cell, Move

MIDDLE: Move = (0, 0)
CORNER_TEXT = 0.31


def fitted(text: str, size: float, width: float, height: float = 0.86) -> float:
    """The largest font size up to `size` at which the text fits."""
    return min(size, width / (text_width(text, 1) or 1), height / LEADING / (text.count("\n") + 1))


def in_rows(text: str) -> str:
    """A list of short items set in a square block; other text as it is.

    >>> in_rows("1 1 3")
    '1 1\\n3'
    """
    items = text.split()
    if len(items) < 3 or max(map(len, items)) > 2:
        return text
    across = ceil(sqrt(len(items)))
    return "\n".join(" ".join(items[i : i + across]) for i in range(0, len(items), across))


def seated(layout: Layout, words: str, cell: Cell, seat: Move, size: float = CORNER_TEXT, colour: str = BLACK) -> Text:
    """Small text against a side or corner of its cell."""
    size = fitted(words, size, 0.86)
    at = layout.seat(cell, (seat[0] * (0.45 - size * 0.42), seat[1] * 0.43), 1)
    return Text(words, at, size, colour, ("start", "middle", "end")[seat[1] + 1])


class Seating:
    """What has been taken so far in one picture."""

    def __init__(self) -> None:
        self._taken: Counter[Hashable] = Counter()

    def copy(self) -> Seating:
        other = Seating()
        other._taken = self._taken.copy()
        return other

    def taken(self, cell: Cell, seat: Move = MIDDLE) -> bool:
        return self._taken[cell, seat] > 0

    def depth(self, places: Iterable[Hashable]) -> int:
        """How many figures already lie on the busiest of these places. One more then lies on them all."""
        places = list(places)
        depth = max((self._taken[place] for place in places), default=0)
        for place in places:
            self._taken[place] = depth + 1
        return depth

    def seat(self, cell: Cell, wish: Move) -> Move:
        """The seat wished for if it is free, else the least crowded corner or side."""
        seat = min((wish, *SEATS.values()), key=lambda seat: self._taken[cell, seat])
        self._taken[cell, seat] += 1
        return seat

    def first_free(self, points: list[Point]) -> Point:
        point = min(points, key=lambda point: self._taken["point", point])
        self._taken["point", point] += 1
        return point
