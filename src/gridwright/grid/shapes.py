"""Shapes of sets of cells, and the connected parts of a graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

from gridwright.grid.cells import Cell, Move

Form = tuple[Move, ...]


def _at_origin(points: Iterable[Move]) -> Form:
    ordered = sorted(points)
    return tuple((r - ordered[0][0], k - ordered[0][1]) for r, k in ordered)


@lru_cache(maxsize=4096)
def _turns(form: Form) -> tuple[Form, ...]:
    flips = [[(r * down, k * across) for r, k in form] for down in (1, -1) for across in (1, -1)]
    return tuple(sorted({_at_origin(p) for flip in flips for p in (flip, [(k, r) for r, k in flip])}))


def orientations(cells: Iterable[Move]) -> tuple[Form, ...]:
    """Each way to turn or mirror the cells, as offsets from its first cell in reading order."""
    return _turns(_at_origin(set(cells)))


def form_of(cells: Iterable[Move]) -> Form:
    """A value that is equal for congruent sets of cells.

    >>> form_of([(1, 1), (1, 2)]) == form_of([(5, 3), (4, 3)])
    True
    """
    return orientations(cells)[0]


def components(cells: Iterable[Cell], linked: Callable[[Cell], Iterable[Cell]]) -> list[list[Cell]]:
    """The connected parts that hold `cells`, where `linked` gives a cell's neighbours."""
    seen: set[Cell] = set()
    parts = []
    for start in cells:
        if start not in seen:
            seen.add(start)
            part = [start]
            for cell in part:
                for other in linked(cell):
                    if other not in seen:
                        seen.add(other)
                        part.append(other)
            parts.append(part)
    return parts
