"""Lines that share cells, taken as one branching line."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import pairwise

from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell

Network = Mapping[Cell, list[Cell]]
"""Each cell of some lines, and the cells that are next to it on any of them."""


def network(lines: Iterable[Cells]) -> Network:
    linked: dict[Cell, list[Cell]] = {}
    for line in lines:
        for a, b in pairwise(line):
            linked.setdefault(a, []).append(b)
            linked.setdefault(b, []).append(a)
    return linked


def round_trip(linked: Network, start: Cell) -> Cells:
    """A way along every step of the lines that are joined to `start`. It turns back at the end of each branch.

    >>> a, b, c, d = Cell(1, 1), Cell(1, 2), Cell(1, 3), Cell(2, 2)
    >>> round_trip(network([(a, b, c), (b, d)]), a)
    (r1c1, r1c2, r1c3, r1c2, r2c2)
    """
    way, trail, needed = [start], [start], 1
    walked: set[frozenset[Cell]] = set()
    while trail:
        ahead = next((cell for cell in linked[trail[-1]] if frozenset((trail[-1], cell)) not in walked), None)
        if ahead is None:
            trail.pop()
            way += trail[-1:]
        else:
            walked.add(frozenset((trail[-1], ahead)))
            trail.append(ahead)
            way.append(ahead)
            needed = len(way)
    return tuple(way[:needed])
