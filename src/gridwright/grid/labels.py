"""The labels by which regions are told apart in a grid of text."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase

from gridwright.grid.cells import Cell

_LETTERS = ascii_uppercase + ascii_lowercase


def labels(count: int) -> Sequence[str]:
    """That many labels: letters while they suffice, and otherwise numbers throughout.

    >>> labels(28)[25:], labels(53)[:2]
    (['Z', 'a', 'b'], ['1', '2'])
    """
    return list(_LETTERS[:count]) if count <= len(_LETTERS) else [str(number + 1) for number in range(count)]


def labelled(parts: Iterable[Collection[Cell]]) -> dict[Cell, str]:
    """The label of each cell's part. Both the parts and the cells come in reading order.

    >>> labelled([[Cell(2, 1)], [Cell(1, 2), Cell(1, 1)]])
    {r1c1: 'A', r1c2: 'A', r2c1: 'B'}
    """
    ordered = sorted(filter(None, parts), key=min)
    names = labels(len(ordered))
    return dict(sorted((cell, names[number]) for number, part in enumerate(ordered) for cell in part))


def relabelled(owners: Mapping[Cell, Hashable]) -> dict[Cell, str]:
    """As `labelled`, where the cells with one owner make a part."""
    parts: dict[Hashable, list[Cell]] = {}
    for cell, owner in owners.items():
        parts.setdefault(owner, []).append(cell)
    return labelled(parts.values())
