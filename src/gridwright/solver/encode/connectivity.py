"""That a graph is in one piece, that it is not, and that no border lies inside a part."""

from __future__ import annotations

from collections.abc import Collection
from itertools import pairwise

from gridwright.grid.cells import Cell
from gridwright.solver.encode.clauses import FALSE, TRUE, Clauses, Truth, Unless
from gridwright.solver.encode.floods import reached_within
from gridwright.solver.encode.network import Network

_WITNESSES = 6  # cells of a large part that stand for it in the cuts of the others


def anchor_of(network: Network) -> Cell | None:
    """A cell that is sure to be a member."""
    return next((cell for cell, member in network.members.items() if member == TRUE), None)


def force_within(clauses: Clauses, network: Network, anchor: Cell, radius: int, unless: Unless) -> None:
    """A graph of at most `radius` + 1 members is in one piece just when `radius` steps from one of them reach all."""
    reached = reached_within(clauses, network, anchor, radius)
    for cell, member in network.members.items():
        clauses.add(*unless, -member, reached.get(cell, FALSE))


class ConnectivityCuts:
    """Cuts: a set of cells that holds a member, while another lies outside it, has a step out."""

    def __init__(self, clauses: Clauses, network: Network, unless: Unless) -> None:
        self._clauses, self._network, self._unless = clauses, network, unless
        self._anchor = anchor_of(network)
        if self._anchor:
            for cell in network.members:
                if cell != self._anchor:
                    self._cut([cell], FALSE)

    def _cut(self, part: list[Cell], alone: int) -> None:
        """`alone` can hold only while some cells outside the part are no members."""
        members = self._network.members
        exits = dict.fromkeys(step for _, step in self._network.exits(part))
        inside = [members[cell] for cell in part]
        self._clauses.each_needs([TRUE] if TRUE in inside else inside, [*self._unless, alone, *exits])

    def refine(self, truth: Truth) -> None:
        if any(map(truth, self._unless)):
            return
        parts = sorted(self._network.whole_parts(truth), key=len)
        if len(parts) > 1:
            members = self._network.members
            firm = [part for part in parts if any(members[cell] == TRUE for cell in part)]
            samples = [(part, cell) for part in parts[-3:] for cell in part[:: 1 + len(part) // _WITNESSES]]
            for part in parts:
                if any(other is not part for other in firm):
                    self._cut(part, FALSE)
                else:
                    witnesses = [members[cell] for other, cell in samples if other is not part]
                    self._cut(part, -self._clauses.any_of(witnesses))


def force_disconnected(clauses: Clauses, network: Network, unless: Unless) -> None:
    """The members take two colours, both in use, and no step joins the two."""
    colour = dict(zip(network.members, clauses.several(len(network.members)), strict=True))
    for cell, steps in network.steps.items():
        for other, step in steps:
            clauses.add(-network.members[cell], -step, -colour[cell], colour[other])
    for sign in (1, -1):
        clauses.add(FALSE, *unless, *[clauses.all_of((network.members[c], sign * colour[c])) for c in colour])


class SeparationCuts:
    """Cuts: no way of steps leads from one of the cells to another."""

    def __init__(self, clauses: Clauses, network: Network, cells: Collection[Cell], unless: Unless) -> None:
        self._clauses, self._network, self._cells, self._unless = clauses, network, set(cells), unless

    def refine(self, truth: Truth) -> None:
        if any(map(truth, self._unless)):
            return
        for part in self._network.whole_parts(truth):
            for one, other in pairwise([cell for cell in part if cell in self._cells]):
                way = [self._network.members[one], *_way(self._network, truth, one, other)]
                self._clauses.add(*self._unless, *[-step for step in way])


class InnerBorderCuts:
    """Where a way of steps joins two neighbours, so does the step between them."""

    def __init__(self, clauses: Clauses, network: Network) -> None:
        self._clauses, self._network = clauses, network
        links = {cell: dict(steps) for cell, steps in network.bonds.items()}
        for a, out in links.items():
            for b in out:
                for c in links[b]:
                    if a < c and c in out:
                        clauses.add(-out[b], -links[b][c], out[c])
                    for d in links[c] if network.alternates and c != a else ():
                        if a < d and d != b and d in out:
                            clauses.add(-out[b], -links[b][c], -links[c][d], out[d])

    def refine(self, truth: Truth) -> None:
        steps = self._network.bonds
        for part in self._network.whole_parts(truth):
            inside = set(part)
            for cell in part:
                for other, step in steps[cell]:
                    if cell < other and other in inside and not truth(step):
                        self._clauses.add(step, *[-one for one in _way(self._network, truth, cell, other)])


def _way(network: Network, truth: Truth, start: Cell, end: Cell) -> list[int]:
    came: dict[Cell, tuple[Cell, int]] = {start: (start, TRUE)}
    queue = [start]
    for cell in queue:
        for other, step in network.steps[cell]:
            if other not in came and truth(step):
                came[other] = cell, step
                queue.append(other)
        if end in came:
            break
    way = []
    while end != start:
        end, step = came[end]
        way.append(step)
    return way
