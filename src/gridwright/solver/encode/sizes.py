"""The size of every cell's part at once, for rules that compare the sizes of neighbours, as Fillomino does.

Each cell has a literal for each small size and one for being large, and every step keeps them. A large size gets
literals too, once it is asked about. That a part is as large as its cells say is left to cuts, so nothing is built for
the parts that never come up.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations

from gridwright.grid.cells import Cell
from gridwright.solver.encode.clauses import FALSE, TRUE, Clauses, Truth, Unless
from gridwright.solver.encode.network import Network

_SMALL = 9
_LARGE = 0  # stands for every size that is not small
_PATIENCE = 6  # cuts of a size that was asked about, after which it is counted in full


class Sizes:
    """Every cell of the network must be a member."""

    def __init__(
        self, clauses: Clauses, network: Network, stated: Mapping[Cell, int], counted: Callable[[Cell, int], int]
    ) -> None:
        """`stated` are the sizes that always hold. `counted` gives the literal of a size from a full count."""
        self._clauses, self._network, self._stated, self._counted = clauses, network, stated, counted
        self._compared: list[tuple[Cell, Cell, bool, Unless]] = []
        self._asked: set[tuple[Cell, int]] = set()
        self._cuts: Counter[tuple[Cell, int]] = Counter()
        self._has: dict[int, dict[Cell, int]] = {}
        for size in range(_SMALL + 1):
            self._add_size(size)
        for cell, steps in network.steps.items():
            literals = [has[cell] for has in self._has.values()]
            clauses.add(*literals)
            clauses.at_most_one(literals)
            clauses.add(literals[1], *[step for _, step in steps])
            clauses.pending += [(-literals[1], -step) for _, step in steps]
            for (_, one), (_, two) in combinations(steps, 2):
                clauses.add(-literals[2], -one, -two)
            clauses.flush_if_due()

    def _add_size(self, size: int) -> None:
        clauses = self._clauses

        def literal(stated: int | None) -> int:
            if stated is None:
                return clauses.new()
            return TRUE if stated == size or (size == _LARGE and stated > _SMALL) else FALSE

        has = self._has[size] = {cell: literal(self._stated.get(cell)) for cell in self._network.members}
        larger = [other for known, other in self._has.items() if size != known > _SMALL]
        for cell, steps in self._network.steps.items():
            if (here := has[cell]) != FALSE:
                clauses.pending += [(-here, -step, has[other]) for other, step in steps if has[other] != TRUE]
                if size != 1:
                    clauses.add(-here, *[has[other] for other, _ in steps])
                if size > _SMALL:
                    clauses.pending += [(-here, self._has[_LARGE][cell]), *[(-here, -other[cell]) for other in larger]]
        for compared in self._compared:
            self._compare([size], *compared)
        clauses.flush_if_due()

    def _compare(self, sizes: Iterable[int], cell: Cell, other: Cell, equal: bool, unless: Unless) -> None:
        """Whichever of the sizes the cell has, the other has too, or has not. Two large parts may differ."""
        for size in sizes:
            if equal or size != _LARGE:
                has = self._has[size]
                self._clauses.add(*unless, -has[cell], has[other] if equal else -has[other])

    def force_equal(self, cell: Cell, other: Cell, holds: bool, unless: Unless) -> None:
        self._compare(self._has, cell, other, holds, unless)
        self._compared.append((cell, other, holds, unless))

    def exactly(self, cell: Cell, size: int) -> int:
        """The literal that the cell's part has that many cells."""
        if size not in self._has:
            self._add_size(size)
        self._asked.add((cell, size))
        return self._has[size][cell]

    def refine(self, truth: Truth) -> None:
        large: dict[Cell, list[Cell]] = {}
        settled = True
        for part in self._network.whole_parts(truth):
            said = [size for size, has in self._has.items() if truth(has[part[0]])][-1]
            if len(part) > _SMALL:
                large |= dict.fromkeys(part, part)
            if said == _LARGE and len(part) > _SMALL:
                if len(part) in self._has:
                    self._clauses.add(self._has[len(part)][part[0]], *self._changed(truth, part))
            elif said != len(part):
                settled = False
                self._cut(truth, part, said)
        for cell, other, holds, unless in self._compared if large and settled else ():
            one, two = large.get(cell), large.get(other)
            if one and two and (len(one) == len(two)) != holds and not any(map(truth, unless)):
                self._clauses.add(*unless, *self._changed(truth, one), *self._changed(truth, two))

    def _cut(self, truth: Truth, part: list[Cell], size: int) -> None:
        """A part that is too small needs a step out. Of one that is too large, no piece just too large is whole."""
        has = self._has[size]
        if size == _LARGE or len(part) < size:
            exits, sized = self._network.exits(part), [has[cell] for cell in part]
            self._clauses.each_needs(sized, [FALSE, *[step for _, step in exits]])
            self._clauses.each_needs(sized, [FALSE, *{has[cell]: None for cell, _ in exits}])
        else:
            for cell in part[:: 1 + len(part) // 8]:
                self._clauses.add(-has[cell], *[-step for step in self._tree(truth, cell, size)])
        for cell in part:
            if (cell, size) in self._asked:
                self._cuts[cell, size] += 1
            if self._cuts[cell, size] == _PATIENCE:
                counted = self._counted(cell, size)
                self._clauses.pending += [(-has[cell], counted), (has[cell], -counted)]

    def _tree(self, truth: Truth, root: Cell, most: int) -> list[int]:
        """Up to `most` steps that are taken, each to a further cell of the root's part."""
        queue, seen = [root], {root}
        taken: list[int] = []
        for cell in queue:
            for other, step in self._network.steps[cell]:
                if other not in seen and truth(step) and len(taken) < most:
                    seen.add(other)
                    queue.append(other)
                    taken.append(step)
        return taken

    def _changed(self, truth: Truth, part: list[Cell]) -> list[int]:
        """Literals of which one holds in every model that lacks this very part."""
        return [*[-step for step in self._tree(truth, part[0], len(part))], *[s for _, s in self._network.exits(part)]]
