"""A flood: a literal for each cell, which holds when the cell is joined to a source.

That a flood spreads along every step is a few clauses. That it never appears without a source is either unrolled
step by step, for a short distance, or left to cuts: a patch with no source needs a flooded neighbour.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping

from gridwright.grid.cells import Cell
from gridwright.solver.encode.clauses import FALSE, TRUE, Clauses, Truth
from gridwright.solver.encode.network import Network

Flood = dict[Cell, int]


class Grounding:
    """The cuts of one flood."""

    def __init__(
        self, clauses: Clauses, network: Network, flood: Flood, sources: Mapping[Cell, int], one_part: bool
    ) -> None:
        """With `one_part` there is one source, so in a tidy graph two flooded neighbours are joined."""
        self._clauses, self._network, self._flood, self._sources = clauses, network, flood, sources
        self._by_flood = (one_part and network.tidy) or network.plain
        for cell in flood:
            self._cut([cell])

    def _cut(self, patch: list[Cell]) -> None:
        flood = self._flood
        ways = [flood[cell] if self._by_flood else step for cell, step in self._network.exits(patch) if cell in flood]
        sources = [self._sources[cell] for cell in patch if cell in self._sources]
        self._clauses.each_needs([flood[cell] for cell in patch], [FALSE, *sources, *dict.fromkeys(ways)])

    def refine(self, truth: Truth) -> None:
        for patch in self._network.parts(truth, [cell for cell, flooded in self._flood.items() if truth(flooded)]):
            if not any(truth(self._sources.get(cell, FALSE)) for cell in patch):
                self._cut(patch)


def spread(clauses: Clauses, network: Network, flood: Flood, one_part: bool, whole: bool) -> None:
    """The flood stays on members and takes every step. With `whole` no step leads out of its cells."""
    joins = one_part and network.tidy and not network.plain  # two flooded neighbours
    made: list[tuple[int, ...]] = []
    for cell, flooded in flood.items():
        made.append((-flooded, network.members[cell]))
        for other, step in network.bonds[cell]:
            if there := flood.get(other):
                made.append((-flooded, -step, there))
                if joins and cell < other:
                    made.append((-flooded, -there, step))
            elif whole:
                made.append((-flooded, -step))
    clauses.pending += [clause for clause in made if TRUE not in clause]
    clauses.flush_if_due()


def unroll(clauses: Clauses, network: Network, flood: Flood, distances: Mapping[Cell, int], radius: int) -> None:
    """Every flooded cell is within `radius` steps of the source, over flooded cells."""

    def tie(cell: Cell, before: list[tuple[int, int]], last: bool) -> int:
        here = flood[cell] if last else clauses.new()
        ways = [near if network.tidy else clauses.all_of((near, step)) for near, step in before]
        clauses.add(-here, *ways)
        if not last:
            clauses.add(-here, flood[cell])
            clauses.pending += [(-way, -flood[cell], here) for way in ways]
        return here

    _levels(network, flood, distances, radius, tie)


def reached_within(clauses: Clauses, network: Network, root: Cell, radius: int) -> Flood:
    """The flood of just those cells that `radius` steps reach from the root."""

    def tie(cell: Cell, before: list[tuple[int, int]], last: bool) -> int:
        if not network.plain:
            return clauses.any_of([clauses.all_of(way) for way in before])
        member, ways = network.members[cell], [near for near, _ in before]
        if len(ways) < 2 or TRUE in (member, *ways):
            return clauses.all_of((member, clauses.any_of(ways)))
        here = clauses.new()
        clauses.pending += [(-here, member), (-here, *ways), *[(-near, -member, here) for near in ways]]
        return here

    return _levels(network, {root: network.members[root]}, network.around(root, radius), radius, tie)


def _levels(
    network: Network,
    start: Flood,
    distances: Mapping[Cell, int],
    radius: int,
    tie: Callable[[Cell, list[tuple[int, int]], bool], int],
) -> Flood:
    """Each cell's literal for "within t steps", for each t in turn, from its neighbours' for t - 1."""
    root = next(iter(distances))
    level = {root: start[root]}
    stride = 2 if network.alternates else 1
    for t in range(1, radius + 1):
        updates = {}
        for cell, distance in distances.items():
            if distance > t:
                break
            if distance and (t - distance) % stride == 0:
                before = [(level[other], step) for other, step in network.steps[cell] if other in level]
                updates[cell] = tie(cell, before, t + stride > radius)
        level |= updates
    return level
