"""What follows because the grid is flat: two areas that share no cell cannot cross.

A lemma's clauses carry the `unless` literals of all its premises, so it switches off with any of those claims.
"""

from __future__ import annotations

from collections.abc import Mapping

from gridwright.grid.cells import Cell
from gridwright.solver.encode.clauses import FALSE, Clauses, Unless
from gridwright.solver.encode.network import Network


def are_apart(one: Network, other: Network) -> bool:
    """Whether no cell can be a member of both."""
    return all(other.members.get(cell, -member) == -member for cell, member in one.members.items())


def rim(one: Network, other: Network) -> list[Cell]:
    """The cells round the rectangle that holds both, in order."""
    cells = [*one.members, *other.members]
    top, left = min(c.row for c in cells), min(c.col for c in cells)
    bottom, right = max(c.row for c in cells), max(c.col for c in cells)
    way = [(top, k) for k in range(left, right + 1)] + [(r, right) for r in range(top, bottom + 1)]
    way += [(bottom, k) for k in range(right, left - 1, -1)] + [(r, left) for r in range(bottom, top - 1, -1)]
    return [Cell(*spot) for spot in dict.fromkeys(way)]


def no_checkerboard(clauses: Clauses, whole: Network, held: Mapping[Cell, int], unless: Unless) -> None:
    """No 2x2 block has two `held` cells on one diagonal and two of the connected area on the other.

    Held cells are joined to each other, or to the outside, so with the corner between them they make a closed curve
    that parts the other two.
    """
    for cell, literal in held.items():
        for side in (1, -1):
            far, across, below = cell.step((1, side)), cell.step((0, side)), cell.step((1, 0))
            others = (-whole.members.get(across, FALSE), -whole.members.get(below, FALSE))
            clauses.add(*unless, -literal, -held.get(far, FALSE), *others)


def one_stretch_each(clauses: Clauses, one: Network, other: Network, unless: Unless) -> None:
    """Two connected areas change places on the rim at most twice, or they would cross.

    A cell that is in neither may count for either, and so can go with the one before it.
    """
    cells, sides = rim(one, other), []
    if any(cell not in one.members and cell not in other.members for cell in cells):
        return  # it would still hold, but says too little of areas that lie in different places
    for cell in cells:
        inside, outside = one.members.get(cell, FALSE), other.members.get(cell, FALSE)
        sides.append(side := inside if inside == -outside else clauses.new())
        if side != inside:
            clauses.add(-inside, side)
            clauses.add(-outside, -side)
    starts = [clauses.all_of((side, -before)) for before, side in zip([sides[-1], *sides], sides, strict=False)]
    clauses.at_most_one(starts, unless)
