"""Counting the cells of a flood, and what the counts of one graph say of each other."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.grid.cells import Cell
from gridwright.solver.encode import ladders
from gridwright.solver.encode.clauses import FALSE, TRUE, Clauses, Truth, Unless
from gridwright.solver.encode.floods import Flood
from gridwright.solver.encode.ladders import Ladder
from gridwright.solver.encode.network import Network


def counted(clauses: Clauses, flood: Flood, low: int, high: int) -> Ladder:
    """How many cells are flooded, clipped. Each partial sum is that of a compact patch, which the solver can reuse."""
    settled = list(flood.values()).count(TRUE)
    bits = [ladders.bit(flood[cell]) for cell in _by_patches([c for c in flood if flood[c] not in (TRUE, FALSE)])]
    return ladders.summed(clauses, bits, low - settled, high - settled).scaled(1, settled)


def _by_patches(cells: list[Cell]) -> list[Cell]:
    """The cells in an order whose halves, quarters and so on each lie close together."""
    if len(cells) < 3:
        return cells
    rows, columns = zip(*cells, strict=True)
    wide = max(columns) - min(columns) > max(rows) - min(rows)
    cells = sorted(cells, key=lambda cell: cell[::-1]) if wide else sorted(cells)
    return _by_patches(cells[: len(cells) // 2]) + _by_patches(cells[len(cells) // 2 :])


class Counts:
    """Two cells of one part count the same. Without being told, a solver would have to find that out by counting."""

    def __init__(self, clauses: Clauses) -> None:
        self._clauses = clauses
        self._known: list[tuple[Cell, Flood, Ladder]] = []

    def add(self, root: Cell, flood: Flood, size: Ladder) -> None:
        for other, its_flood, its_size in self._known:
            for together in {flood.get(other, FALSE), its_flood.get(root, FALSE)} - {FALSE}:
                for one, two in ((size, its_size), (its_size, size)):
                    for value, rung in zip(one.values[1:], one.rungs[1:], strict=False):
                        self._clauses.add(-together, -rung, two.at_least(min(value, two.values[-1])))
        self._known.append((root, flood, size))


class LateCount:
    """A large size that a part must have only in some cases. Its count is made once a model gets that size wrong."""

    def __init__(self, network: Network, cell: Cell, size: int, unless: Unless, count: Callable[[], None]) -> None:
        self._network, self._cell, self._size, self._unless = network, cell, size, unless
        self._count: Callable[[], None] | None = count

    def refine(self, truth: Truth) -> None:
        if self._count and not any(map(truth, self._unless)):
            part = next((part for part in self._network.whole_parts(truth) if self._cell in part), ())
            if len(part) != self._size:
                count, self._count = self._count, None
                count()


def hitting_set(network: Network, size: int) -> set[Cell]:
    """Few cells, such that every connected set of that size holds one.

    Where all parts have that size, only these cells' parts need counting: every other cell must be in one of them.
    """
    free: dict[Cell, list[Cell]] = {}
    for cell in sorted(network.members, key=lambda cell: sum(cell) % 2):
        patches = {id(free[other]): free[other] for other, _ in network.steps[cell] if other in free}
        patch = [cell, *[other for some in patches.values() for other in some]]
        if len(patch) < size:
            free |= dict.fromkeys(patch, patch)
    return set(network.members) - set(free)
