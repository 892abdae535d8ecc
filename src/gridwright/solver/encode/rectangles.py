"""Parts that are rectangles. A connected part is one when it never holds just three cells of a 2x2 block."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import product

from gridwright.grid.cells import ORTHOGONAL, Cell
from gridwright.solver.encode.clauses import FALSE, TRUE, Clauses
from gridwright.solver.encode.floods import Flood
from gridwright.solver.encode.network import Network


def bends(network: Network) -> Iterator[tuple[Cell, int, int, int, int]]:
    """Each corner of a 2x2 block: its cell, its two steps in the block, and the two steps to the far corner.

    The part of the cell bends there when it takes the first two, but not both of the others. For that, a step must be
    taken whenever its two cells are in one part.
    """
    links = {cell: dict(steps) for cell, steps in network.steps.items()}
    for cell, out in links.items():
        for a in out:
            for b in out if a.row != cell.row else ():
                if b.col != cell.col:
                    far = Cell(a.row, b.col)
                    yield cell, out[a], out[b], links[a].get(far, FALSE), links[b].get(far, FALSE)


def never_bend(clauses: Clauses, network: Network) -> None:
    for cell, one, other, *onward in bends(network):
        for step in onward:
            clauses.add(-network.members[cell], -one, -other, step)


def bent(clauses: Clauses, network: Network) -> dict[Cell, int]:
    """The literal that a part bends at each cell."""
    ways: dict[Cell, list[int]] = {}
    for cell, one, other, *onward in bends(network):
        ways.setdefault(cell, []).append(clauses.all_of((one, other, -clauses.all_of(onward))))
    return {cell: clauses.any_of(some) for cell, some in ways.items()}


def any_round(clauses: Clauses, network: Network, root: Cell) -> Flood:
    """The flood of a part that is known to be a rectangle: it has a cell just when it has the two in line with both.

    Those are the cell in the root's row and the one in the root's column. In that row and column it has no gaps.
    """
    arms = {root: network.members[root]}
    for move in ORTHOGONAL:
        here = root
        while (step := dict(network.steps[here]).get(there := here.step(move))) is not None:
            arms[there] = clauses.all_of((arms[here], step))
            here = there
    flood = {}
    for row in [cell for cell in arms if cell.col == root.col]:
        for column in [cell for cell in arms if cell.row == root.row]:
            cell = Cell(row.row, column.col)
            if cell in arms:
                flood[cell] = arms[cell]
            elif cell in network.members:
                flood[cell] = clauses.all_of((arms[row], arms[column]))
            else:
                clauses.add(-arms[row], -arms[column])
    return flood


def one_round(clauses: Clauses, network: Network, root: Cell, size: int, barred: Collection[Cell]) -> Flood:
    """The flood of a part that is known to be a rectangle of that size: one of those that fit is chosen."""
    fitting: list[list[Cell]] = []
    for height in range(1, size + 1):
        if size % height == 0:
            fitting += _placed(network, root, height, size // height, barred)
    chosen = clauses.several(len(fitting)) if len(fitting) != 1 else [TRUE]
    clauses.add(FALSE, *chosen)
    clauses.at_most_one(chosen)
    covers: dict[Cell, list[int]] = {root: [TRUE]}
    for literal, cells in zip(chosen, fitting, strict=True):
        for cell in cells:
            covers.setdefault(cell, []).append(literal)
    return {cell: TRUE if len(some) >= len(chosen) else clauses.any_of(some) for cell, some in covers.items()}


def _placed(network: Network, root: Cell, height: int, width: int, barred: Collection[Cell]) -> Iterator[list[Cell]]:
    def reach(row: int, way: int) -> int:
        """How many cells of the row are free, going one way from the root's column."""
        for free in range(width):
            if (spot := (row, root.col + way * free)) in barred or spot not in network.members:
                return free
        return width

    room = {root.row: (reach(root.row, -1), reach(root.row, 1))}
    for way in (-1, 1):
        for row in range(root.row + way, root.row + way * height, way):
            room[row] = reach(row, -1), reach(row, 1)
            if sum(room[row]) <= width:
                break
    for top in range(min(room), min(root.row, max(room) - height + 1) + 1):
        rows = range(top, top + height)
        left, right = (min(room[row][side] for row in rows) for side in (0, 1))
        for first in range(root.col - left + 1, root.col + right - width + 1):
            yield list(map(Cell._make, product(rows, range(first, first + width))))
