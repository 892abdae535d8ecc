"""Questions about connected parts, each answered from a flood or by cuts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridwright.encode import connectivity, floods, ladders, planar
from gridwright.encode.clauses import FALSE, TRUE, Unless
from gridwright.encode.floods import Flood
from gridwright.encode.ladders import Ladder
from gridwright.encode.network import Network
from gridwright.expr.nodes import Cover, Graph, PartSize, Reaches, Together
from gridwright.grid.cells import ORTHOGONAL, Cell

if TYPE_CHECKING:
    from gridwright.encode.encoder import Encoder

_COUNTED_OUT = 14  # a flood of a larger radius is left to cuts


class Graphs:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._clauses = encoder, encoder.clauses
        self._networks: dict[Graph, Network] = {}
        self._whole: dict[tuple[Graph, Cell], Flood] = {}  # floods of a cell's whole part
        self._near: dict[tuple[Graph, Cell], tuple[int, Flood]] = {}  # floods that stop at a radius
        self._pairs: dict[tuple[Graph, Cell, Cell], int] = {}
        self._reaching: dict[tuple[Graph, Cover], Flood] = {}
        self._connected: list[tuple[Graph, Unless]] = []
        self._tidy: set[Graph] = set()

    def network(self, graph: Graph) -> Network:
        if graph not in self._networks:
            self._networks[graph] = Network(self._encoder, graph)
        return self._networks[graph]

    def tidy(self, graph: Graph) -> int:
        """The steps of a split are the solver's to choose, and a tidy choice always exists, so it is simply made."""
        if graph not in self._tidy:
            self._tidy.add(graph)
            self._encoder.lazy.append(connectivity.NoInnerBorder(self._clauses, self.network(graph)))
        return TRUE

    def together(self, test: Together) -> int:
        graph, cell, other = test.graph, test.cell, test.other
        largest = self._encoder.facts.largest
        ranks = [((graph, c) not in self._whole, largest.get((graph, c), len(graph.members))) for c in (cell, other)]
        root, leaf = (other, cell) if ranks[1] < ranks[0] else (cell, other)
        return self.whole_part(graph, root).get(leaf, FALSE)

    def whole_part(self, graph: Graph, root: Cell) -> Flood:
        """The flood of a cell's part. Two cells share one literal for being together, whichever is asked from."""
        if (graph, root) not in self._whole:
            network, most = self.network(graph), self._encoder.facts.largest.get((graph, root))
            flood = self._whole[graph, root] = {}
            if root in network.members:
                radius = None if most is None else max(most - 1, 0)
                distances = network.around(root, radius)
                beside = dict(network.steps[root])
                for cell in distances:
                    key = (graph, min(root, cell), max(root, cell))
                    if cell == root or cell in beside:
                        self._pairs[key] = self._clauses.all_of((network.members[root], beside.get(cell, TRUE)))
                    flood[cell] = self._pairs.get(key) or self._pairs.setdefault(key, self._clauses.new())
                floods.spread(self._clauses, network, flood, one_part=True, whole=True)
                if radius is not None and radius <= _COUNTED_OUT:
                    floods.count_out(self._clauses, network, flood, distances, radius)
                else:
                    self._ground(network, flood, root)
        return self._whole[graph, root]

    def _ground(self, network: Network, flood: Flood, root: Cell) -> None:
        self._clauses.pending += [(-flooded, flood[root]) for flooded in flood.values() if flood[root] != TRUE]
        self._encoder.lazy.append(floods.Grounding(self._clauses, network, flood, {root: TRUE}, one_part=True))

    def size(self, term: PartSize, low: int, high: int) -> Ladder:
        """A part of at least n cells has n of them within n - 1 steps, so a size needs no flood beyond that."""
        graph, root = term.graph, term.cell
        network, radius = self.network(graph), max(high - 1, 0)
        bounded = self._encoder.facts.largest.get((graph, root), len(graph.members)) <= 2 * high
        if (
            root not in network.members
            or (graph, root) in self._whole
            or (bounded and (graph, root) in self._encoder.facts.largest)
        ):
            flood = self.whole_part(graph, root)
        elif (known := self._near.get((graph, root))) and known[0] >= radius:
            flood = known[1]
        elif radius <= _COUNTED_OUT:
            flood = floods.reached_within(self._clauses, network, root, radius)
            self._near[graph, root] = radius, flood
        elif len(cells := network.around(root, radius)) == len(network.members):
            flood = self.whole_part(graph, root)
        else:
            flood = {cell: network.members[root] if cell == root else self._clauses.new() for cell in cells}
            floods.spread(self._clauses, network, flood, one_part=True, whole=False)
            self._ground(network, flood, root)
            self._near[graph, root] = radius, flood
        return ladders.summed(self._clauses, [ladders.bit(flooded) for flooded in flood.values()], low, high)

    def reaches(self, test: Reaches) -> int:
        graph, targets = test.graph, test.targets
        if (graph, targets) not in self._reaching:
            network, clauses = self.network(graph), self._clauses
            sources = {c: self._encoder.literal(t) for c, t in targets.mask.items() if c in network.members}
            flood = {c: member if sources.get(c) == TRUE else clauses.new() for c, member in network.members.items()}
            self._reaching[graph, targets] = flood
            for cell, source in sources.items():
                clauses.add(-network.members[cell], -source, flood[cell])
            floods.spread(clauses, network, flood, one_part=False, whole=True)
            self._encoder.lazy.append(floods.Grounding(clauses, network, flood, sources, one_part=False))
            for whole, unless in self._connected:
                self._cannot_cross(whole, unless, graph, targets)
        return self._reaching[graph, targets].get(test.cell, FALSE)

    def force_connected(self, graph: Graph, holds: bool, unless: Unless) -> None:
        network = self.network(graph)
        if not holds:
            connectivity.in_pieces(self._clauses, network, unless)
            return
        self._encoder.lazy.append(connectivity.OnePiece(self._clauses, network, unless))
        for other, targets in self._reaching:
            self._cannot_cross(graph, unless, other, targets)
        for other, excuses in self._connected:
            if self._are_apart(graph, other):
                planar.no_checkerboard(self._clauses, network, self.network(other).members, (*unless, *excuses))
                planar.one_stretch_each(self._clauses, network, self.network(other), (*unless, *excuses))
        self._connected.append((graph, unless))

    def _are_apart(self, one: Graph, other: Graph) -> bool:
        networks = self.network(one), self.network(other)
        flat = all(graph.plain and graph.moves == ORTHOGONAL for graph in (one, other))
        return flat and all(network.members for network in networks) and planar.are_apart(*networks)

    def _cannot_cross(self, whole: Graph, unless: Unless, other: Graph, targets: Cover) -> None:
        if self._are_apart(whole, other):
            rim = set(planar.rim(self.network(whole), self.network(other)))
            if all(cell in rim for cell in targets.mask if cell in self.network(other).members):
                planar.no_checkerboard(self._clauses, self.network(whole), self._reaching[other, targets], unless)
