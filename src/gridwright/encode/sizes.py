"""The size of every cell's part at once, for rules that compare the sizes of neighbours, as Fillomino does.

Each cell has a literal for each small size and one for all larger ones, and every step keeps the size. That a part is
as large as its cells say is left to cuts, so nothing is built for the parts that never come up.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import combinations

from gridwright.encode.clauses import FALSE, TRUE, Clauses, Truth, Unless
from gridwright.encode.network import Network
from gridwright.grid.cells import Cell

_SMALL = 9  # sizes that are always told apart
_STATED = 30  # and so are stated ones up to this
_LARGE = 0  # the position of the literal for any other size
_PATIENCE = 6  # cuts of one stated part, after which its size is counted in full


class Sizes:
    """Every cell of the network must be a member."""

    def __init__(
        self, clauses: Clauses, network: Network, stated: Mapping[Cell, int], count: Callable[[Cell], None]
    ) -> None:
        """`stated` are the sizes that always hold, and `count` encodes one of them in full."""
        self._clauses, self._network, self._stated, self._count = clauses, network, dict(stated), count
        self.most = min(max([_SMALL, *[size for size in stated.values() if size <= _STATED]]), len(network.members))
        self._has = {cell: self._one_size(stated.get(cell)) for cell in network.members}
        self._compared: list[tuple[Cell, Cell, bool, Unless]] = []
        self._exact: dict[Cell, dict[int, int]] = {}
        self._cuts: Counter[Cell] = Counter()
        for cell, steps in network.steps.items():
            has = self._has[cell]
            clauses.add(has[1], *[step for _, step in steps])
            for other, step in steps:
                clauses.add(-has[1], -step)
                self._each_size(cell, other, True, (-step,))
            for (_, one), (_, two) in combinations(steps, 2) if self.most > 1 and has[2] != FALSE else ():
                clauses.add(-has[2], -one, -two)
            for size in range(2, len(has)):
                if has[size] != FALSE:
                    clauses.add(-has[size], *[self._has[other][size] for other, _ in steps])
            clauses.pace()
        for cell, size in stated.items():
            if size > self.most:
                count(cell)

    def _one_size(self, stated: int | None) -> list[int]:
        if stated is not None:
            return [TRUE if size == self._slot(stated) else FALSE for size in range(self.most + 1)]
        literals = self._clauses.several(self.most + 1)
        self._clauses.pending.append(literals)
        self._clauses.at_most_one(literals)
        return literals

    def _slot(self, size: int) -> int:
        return size if size <= self.most else _LARGE

    def _each_size(self, cell: Cell, other: Cell, equal: bool, unless: Unless) -> None:
        """Whatever size the cell has, the other has too, or has not."""
        if TRUE not in unless:
            pairs = zip(self._has[cell][not equal :], self._has[other][not equal :], strict=True)
            sign = 1 if equal else -1
            self._clauses.pending += [(*unless, -a, sign * b) for a, b in pairs if a != FALSE and sign * b != TRUE]

    def force_equal(self, cell: Cell, other: Cell, holds: bool, unless: Unless) -> None:
        self._each_size(cell, other, holds, unless)
        self._compared.append((cell, other, holds, unless))

    def exactly(self, cell: Cell, size: int) -> int:
        """The literal that the cell's part has that many cells."""
        if size <= self.most:
            return self._has[cell][size]
        exact = self._exact.setdefault(cell, {})
        if size not in exact:
            exact[size] = self._clauses.new()
            self._clauses.add(-exact[size], self._has[cell][_LARGE])
        return exact[size]

    def refine(self, truth: Truth) -> None:
        parts = self._network.whole_parts(truth)
        wrong = [part for part in parts if not truth(self._has[part[0]][self._slot(len(part))])]
        for part in wrong:
            self._cut(truth, part)
        if wrong:
            return
        large = {cell: part for part in parts if len(part) > self.most for cell in part}
        for cell, other, holds, unless in self._compared if large else ():
            one, two = large.get(cell), large.get(other)
            if one and two and (len(one) == len(two)) != holds and not any(map(truth, unless)):
                self._clauses.add(*unless, *self._changed(truth, one), *self._changed(truth, two))
        for cell in self._exact.keys() & large.keys():
            for size, literal in self._exact[cell].items():
                if truth(literal) != (size == len(large[cell])):
                    self._clauses.add(-literal if truth(literal) else literal, *self._changed(truth, large[cell]))

    def _cut(self, truth: Truth, part: list[Cell]) -> None:
        """A part that is too small needs a step out. Of one that is too large, no piece just too large is whole."""
        size = next(size for size, literal in enumerate(self._has[part[0]]) if truth(literal))
        sized = [self._has[cell][size] for cell in part]
        if size == _LARGE or len(part) < size:
            exits = self._network.exits(part)
            self._clauses.each_needs(sized, [FALSE, *[step for _, step in exits]])
            self._clauses.each_needs(sized, [FALSE, *{self._has[cell][size]: None for cell, _ in exits}])
        else:
            for cell, literal in list(zip(part, sized, strict=True))[:: 1 + len(part) // 8]:
                self._clauses.add(-literal, *[-step for step in self._tree(truth, cell, size)])
        for cell in self._stated.keys() & part:
            self._cuts[cell] += 1
            if self._cuts[cell] == _PATIENCE:
                self._count(cell)

    def _tree(self, truth: Truth, root: Cell, most: int) -> list[int]:
        """Up to `most` steps that are taken, each to a further cell of the root's part."""
        queue, seen, taken = [root], {root}, []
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
