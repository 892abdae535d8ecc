"""A graph's members and steps as literals, and its parts in a model."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from gridwright.grid.cells import Cell
from gridwright.ir.nodes import Graph
from gridwright.solver.encode.clauses import FALSE, Truth
from gridwright.solver.encode.encoding import Encoding


class Network:
    """Cells that cannot be members, and steps that cannot be taken, are left out. `bonds` keeps those steps."""

    def __init__(self, encoder: Encoding, graph: Graph) -> None:
        self.plain, self.tidy = graph.plain, graph.tidy
        self.members = {cell: one for cell, test in graph.members.items() if (one := encoder.literal(test)) != FALSE}
        members = self.members
        self.bonds = {
            cell: [
                (d, members[d] if self.plain else encoder.literal(test))
                for d, test in graph.steps[cell]
                if d in members
            ]
            for cell in members
        }
        self.steps = {cell: [step for step in bonds if step[1] != FALSE] for cell, bonds in self.bonds.items()}
        # On a chessboard each step changes the colour, so a cell is reached in an even or an odd number, never both.
        self.alternates = graph.flat or graph.is_bipartite()

    def around(self, root: Cell, radius: int | None, barred: Collection[Cell] = ()) -> dict[Cell, int]:
        """The cells within so many steps, each with its least distance."""
        distances, queue = {root: 0}, [root]
        for cell in queue:
            if distances[cell] != radius:
                for other, _ in self.steps[cell]:
                    if other not in distances and other not in barred:
                        distances[other] = distances[cell] + 1
                        queue.append(other)
        return distances

    def parts(self, truth: Truth, cells: Iterable[Cell]) -> list[list[Cell]]:
        """The parts that these cells form among themselves in a model."""
        left = dict.fromkeys(cells)
        found = []
        while left:
            part = [left.popitem()[0]]
            for cell in part:
                for other, step in self.steps[cell]:
                    if other in left and truth(step):
                        del left[other]
                        part.append(other)
            found.append(part)
        return found

    def whole_parts(self, truth: Truth) -> list[list[Cell]]:
        return self.parts(truth, [cell for cell, member in self.members.items() if truth(member)])

    def exits(self, part: Iterable[Cell]) -> list[tuple[Cell, int]]:
        """Each step out of the cells: where it leads, and its literal."""
        inside = dict.fromkeys(part)
        return list(dict.fromkeys(step for cell in inside for step in self.steps[cell] if step[0] not in inside))
