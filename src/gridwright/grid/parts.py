"""The connected parts of a graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gridwright.grid.cells import Cell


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
