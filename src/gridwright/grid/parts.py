"""The connected parts of a graph."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Member = TypeVar("Member", bound=Hashable)


def components(cells: Iterable[Member], linked: Callable[[Member], Iterable[Member]]) -> list[list[Member]]:
    """The connected parts that hold `cells`, where `linked` gives a cell's neighbours."""
    seen: set[Member] = set()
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
