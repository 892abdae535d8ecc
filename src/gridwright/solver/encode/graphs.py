"""Questions about connected parts, each answered from a flood or by cuts."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import combinations

from gridwright.grid.cells import Cell
from gridwright.ir.logic import both
from gridwright.ir.nodes import Apart, Cover, Graph, PartSize, Reaches, Rectangular, Together, Within, interned
from gridwright.shortcuts import OFF, Shortcut
from gridwright.solver.encode import connectivity, floods, ladders, planar, rectangles
from gridwright.solver.encode.clauses import FALSE, TRUE, Unless
from gridwright.solver.encode.encoding import Encoding
from gridwright.solver.encode.facts import stated_size
from gridwright.solver.encode.floods import Flood
from gridwright.solver.encode.ladders import Ladder
from gridwright.solver.encode.network import Network
from gridwright.solver.encode.part_counts import Counts, LateCount, counted, hitting_set
from gridwright.solver.encode.sizes import Sizes

_COMPARED = 12  # sizes that tell more values apart are not compared with each other
_MOST_UNROLLED = 50_000  # the squares of the cells of all the connected areas that may be written out in full
_UNROLLED = 14  # a flood of a larger radius is left to cuts
_WORTH_IT = 20_000  # unless the size of its part is stated, and its radius times its cells stays within this


class Graphs:
    def __init__(self, encoder: Encoding) -> None:
        self._encoder, self._clauses = encoder, encoder.clauses
        self._networks: dict[Graph, Network] = {}
        self._whole: dict[tuple[Graph, Cell], Flood] = {}  # floods of a cell's whole part
        self._unfounded: dict[tuple[Graph, Cell], dict[Cell, int]] = {}  # those that may still cover more than that
        self._near: dict[tuple[Graph, Cell], tuple[int, Flood]] = {}  # floods that stop at a radius
        self._pairs: dict[tuple[Graph, Cell, Cell], int] = {}
        self._reaching: dict[tuple[Graph, Cover], Flood] = {}
        self._connected: list[tuple[Graph, Unless]] = []
        self._left_to_cuts: list[tuple[Network, Cell, Unless]] = []  # connected areas, each with a sure member
        self._room_to_unroll = _MOST_UNROLLED
        self._without_inner_borders: set[Graph] = set()
        self._hitting_sets: dict[Graph, set[Cell] | None] = {}
        self._counts: dict[Graph, Counts] = {}
        self._sizes: dict[Graph, Sizes] = {}
        self._bent: dict[Graph, Flood] = {}  # the cells of parts that are no rectangles

    def network(self, graph: Graph) -> Network:
        if graph not in self._networks:
            self._networks[graph] = Network(self._encoder, graph)
        return self._networks[graph]

    def no_inner_border(self, graph: Graph) -> int:
        """The steps of a split are the solver's to choose, and one without inner borders always exists."""
        if graph not in self._without_inner_borders:
            self._without_inner_borders.add(graph)
            self._encoder.lazy.append(connectivity.InnerBorderCuts(self._clauses, self.network(graph)))
        return TRUE

    def together(self, test: Together, exact: bool = True) -> int:
        """Without `exact`, the literal holds if the cells are together, and may hold if they are not."""
        graph, root, leaf = test.graph, test.cell, test.other
        first_at_hand = (graph, root) in self._whole and (graph, leaf) not in self._whole
        if not first_at_hand and self._cost(graph, leaf) < self._cost(graph, root):
            root, leaf = leaf, root
        if exact or self._is_counted(graph, root):
            return self.whole_part(graph, root).get(leaf, FALSE)
        return self._flood_of(graph, root).get(leaf, FALSE)

    def _cost(self, graph: Graph, root: Cell) -> tuple[bool, int]:
        at_hand = (graph, root) in self._whole or self._is_rectangle(graph, root)
        return not at_hand, self._encoder.facts.largest.get((graph, root), len(graph.members))

    def whole_part(self, graph: Graph, root: Cell) -> Flood:
        """The flood of just the cells of the root's part."""
        flood = self._flood_of(graph, root)
        if (distances := self._unfounded.pop((graph, root), None)) is not None:
            network, radius = self.network(graph), self._radius(graph, root)
            stated = root in self._encoder.facts.exact.get(graph, ())
            if radius is not None and (radius <= _UNROLLED or (stated and radius * len(flood) <= _WORTH_IT)):
                floods.unroll(self._clauses, network, flood, distances, radius)
            else:
                self._ground(network, flood, root)
        return flood

    def _radius(self, graph: Graph, root: Cell) -> int | None:
        most = self._encoder.facts.largest.get((graph, root))
        return None if most is None else max(most - 1, 0)

    def _flood_of(self, graph: Graph, root: Cell) -> Flood:
        """A flood that covers the root's part. Two cells share one literal, whichever of them is the root."""
        if (graph, root) in self._whole:
            return self._whole[graph, root]
        network, flood = self.network(graph), {}
        if size := self._rectangle_size(graph, root):
            flood = rectangles.one_round(self._clauses, network, root, size, self._excluded(graph, root))
        elif self._is_rectangle(graph, root):
            flood = rectangles.any_round(self._clauses, network, root)
        elif root in network.members:
            distances = network.around(root, self._radius(graph, root), self._excluded(graph, root))
            self._unfounded[graph, root] = distances
            beside = dict(network.steps[root] if network.tidy else ())
            for cell in distances:
                key = (graph, root, cell) if root < cell else (graph, cell, root)
                if cell == root or cell in beside:
                    self._pairs[key] = self._clauses.all_of((network.members[root], beside.get(cell, TRUE)))
                flood[cell] = self._pairs.get(key) or self._pairs.setdefault(key, self._clauses.new())
        floods.spread(self._clauses, network, flood, one_part=True, whole=True)
        self._whole[graph, root] = flood
        return flood

    def _is_rectangle(self, graph: Graph, root: Cell) -> bool:
        return root in self._encoder.facts.rectangular.get(graph, ()) and root in self.network(graph).members

    def _rectangle_size(self, graph: Graph, root: Cell) -> int | None:
        fits = self._is_rectangle(graph, root) and self.network(graph).members[root] == TRUE
        return self._encoder.facts.exact.get(graph, {}).get(root) if fits else None

    def _excluded(self, graph: Graph, root: Cell) -> set[Cell]:
        """Cells that are known to lie outside the root's part: those of other parts and, in an area, beside them."""
        facts, network = self._encoder.facts, self.network(graph)
        sizes = facts.if_member.get(graph, {})
        others = {cell for cell, size in sizes.items() if size != sizes[root]} if root in sizes else set()
        others.update(*[apart.cells for apart in facts.apart.get(graph, ()) if root in apart.cells])
        others.discard(root)
        if network.plain:
            others |= {d for c in others if network.members.get(c) == TRUE for d, _ in network.steps[c]} - {root}
        return others

    def _ground(self, network: Network, flood: Flood, root: Cell) -> None:
        self._clauses.pending += [(-flooded, flood[root]) for flooded in flood.values() if flood[root] != TRUE]
        self._encoder.lazy.append(floods.Grounding(self._clauses, network, flood, {root: TRUE}, one_part=True))

    def _is_counted(self, graph: Graph, cell: Cell) -> bool:
        """Whether the cell's part is to be counted, as each is unless all are known to have one size."""
        if graph not in self._hitting_sets:
            stated = self._encoder.facts.if_member.get(graph, {})
            alike = len(stated) == len(graph.members) and len(sizes := set(stated.values())) == 1
            self._hitting_sets[graph] = hitting_set(self.network(graph), sizes.pop()) if alike else None
        return (found := self._hitting_sets[graph]) is None or cell in found

    def size(self, term: PartSize, low: int, high: int) -> Ladder:
        """A part of at least n cells has n of them within n - 1 steps, so a size needs no flood beyond that."""
        graph, root = term.graph, term.cell
        network, radius = self.network(graph), max(high - 1, 0)
        if not self._is_counted(graph, root):
            owners = [self.whole_part(graph, c).get(root, FALSE) for c in sorted(self._hitting_sets[graph] or ())]
            member = network.members.get(root, FALSE)
            self._clauses.add(-member, *owners)
            return ladders.bit(member).scaled(self._encoder.facts.if_member[graph][root]).clipped(low, high)
        bounded = self._encoder.facts.largest.get((graph, root), len(graph.members)) <= 2 * high
        if (
            root not in network.members
            or (graph, root) in self._whole
            or (bounded and (graph, root) in self._encoder.facts.largest)
        ):
            flood = self.whole_part(graph, root)
        elif (known := self._near.get((graph, root))) and known[0] >= radius:
            flood = known[1]
        elif radius <= _UNROLLED:
            flood = floods.reached_within(self._clauses, network, root, radius)
            self._near[graph, root] = radius, flood
        elif len(cells := network.around(root, radius)) == len(network.members):
            flood = self.whole_part(graph, root)
        else:
            flood = {cell: network.members[root] if cell == root else self._clauses.new() for cell in cells}
            floods.spread(self._clauses, network, flood, one_part=True, whole=False)
            self._ground(network, flood, root)
            self._near[graph, root] = radius, flood
        size = counted(self._clauses, flood, low, high)
        if root not in self._encoder.facts.if_member.get(graph, ()) and high - low <= _COMPARED:
            self._counts.setdefault(graph, Counts(self._clauses)).add(root, flood, size)
        return size

    def reaches(self, test: Reaches) -> int:
        graph, targets = test.graph, test.targets
        if (graph, targets) not in self._reaching:
            members = self.network(graph).members
            sources = {c: self._encoder.literal(t) for c, t in targets.mask.items() if c in members}
            self._reaching[graph, targets] = self._flood_from(graph, sources)
            for whole, unless in self._connected:
                self._cannot_cross(whole, unless, graph, targets)
        return self._reaching[graph, targets].get(test.cell, FALSE)

    def _flood_from(self, graph: Graph, sources: dict[Cell, int]) -> Flood:
        """The cells whose part holds a source. Where the sources' parts are all bounded, their own floods tell."""
        network, clauses = self.network(graph), self._clauses
        bounded = {c for c in sources if (graph, c) in self._encoder.facts.largest or self._is_rectangle(graph, c)}
        if all(source == TRUE and c in bounded for c, source in sources.items()):
            return {cell: clauses.any_of(owners) for cell, owners in self._owners(graph, sources).items()}
        flood = {c: member if sources.get(c) == TRUE else clauses.new() for c, member in network.members.items()}
        for cell, source in sources.items():
            clauses.add(-network.members[cell], -source, flood[cell])
        floods.spread(clauses, network, flood, one_part=False, whole=True)
        self._encoder.lazy.append(floods.Grounding(clauses, network, flood, sources, one_part=False))
        return flood

    def _owners(self, graph: Graph, roots: Iterable[Cell]) -> dict[Cell, list[int]]:
        """For each cell, the literals that it is in the part of each root."""
        owners: dict[Cell, list[int]] = {}
        for root in roots:
            for cell, flooded in self.whole_part(graph, root).items():
                owners.setdefault(cell, []).append(flooded)
        return owners

    def force_apart(self, test: Apart, holds: bool, unless: Unless) -> None:
        graph, network = test.graph, self.network(test.graph)
        cells = [cell for cell in test.cells if cell in network.members]
        if not holds:
            shared = [self.whole_part(graph, a).get(b, FALSE) for a, b in combinations(cells, 2)]
            self._clauses.add(FALSE, *unless, *shared)
            return
        bounded = [cell for cell in cells if (graph, cell) in self._encoder.facts.largest]
        for owners in self._owners(graph, bounded).values():
            self._clauses.at_most_one(owners, unless)
        if len(bounded) < len(cells):
            self._encoder.lazy.append(connectivity.SeparationCuts(self._clauses, network, cells, unless))

    def rectangular(self, test: Rectangular) -> int:
        graph, network = test.graph, self.network(test.graph)
        if graph not in self._bent:
            if self._encoder.facts.rectangular.get(graph, set()) >= network.members.keys():
                rectangles.never_bend(self._clauses, network)
                self._bent[graph] = {}
            elif self._is_rectangle(graph, test.cell):
                self.whole_part(graph, test.cell)  # which can only be a rectangle
                return TRUE
            else:
                self._bent[graph] = self._flood_from(graph, rectangles.bent(self._clauses, network))
        return -self._bent[graph].get(test.cell, FALSE)

    def _sizes_of(self, graph: Graph) -> Sizes | None:
        """The sizes of all parts, for a graph that has every cell and whose neighbouring parts are compared."""
        if graph not in self._sizes and Shortcut.SIZES not in OFF and self._are_compared(graph):
            stated = self._encoder.facts.exact.get(graph, {})
            self._sizes[graph] = Sizes(self._clauses, self.network(graph), stated, partial(self._counted, graph))
            self._encoder.lazy.append(self._sizes[graph])
        return self._sizes.get(graph)

    def _are_compared(self, graph: Graph) -> bool:
        return all(test is True for test in graph.members.values()) and self._encoder.facts.sizes_compared(graph)

    def _neighbours_compared(self, test: Within) -> tuple[Sizes, Cell, Cell] | None:
        """The two cells, when the test is that their parts are equally large."""
        one, other = test.total.operands[0], test.total.operands[-1]
        if type(one) is not PartSize or type(other) is not PartSize or one.graph is not other.graph:
            return None
        if test.total.weights not in ((1, -1), (-1, 1)) or test.least or test.most:
            return None
        return (sizes, one.cell, other.cell) if (sizes := self._sizes_of(one.graph)) else None

    def _counted(self, graph: Graph, root: Cell, size: int) -> int:
        count = self.size(interned((graph,), PartSize, graph, root), size - 1, size + 1)
        return self._clauses.all_of((count.at_least(size), -count.at_least(size + 1)))

    def sized(self, test: Within) -> int | None:
        """The literal of a test about sizes, where there is a better one than a count gives."""
        if compared := self._neighbours_compared(test):
            sizes, one, other = compared
            equal = self._clauses.new()
            sizes.force_equal(one, other, True, (-equal,))
            sizes.force_equal(one, other, False, (equal,))
            return equal
        if (size := stated_size(test)) is None:
            return None
        if self._rectangle_size(size.graph, size.cell) == test.least:
            self.whole_part(size.graph, size.cell)
            return TRUE
        return every.exactly(size.cell, test.least) if (every := self._sizes_of(size.graph)) else None

    def force_sized(self, test: Within, holds: bool, unless: Unless) -> bool:
        """Whether the test is one of those, and so has been forced."""
        if type(test.total.operands[0]) is not PartSize:
            return False
        if compared := self._neighbours_compared(test):
            compared[0].force_equal(*compared[1:], holds, unless)
        elif (literal := self.sized(test)) is not None:
            self._clauses.add(*unless, literal if holds else -literal)
        elif holds and unless and (size := stated_size(test)) is not None and self._may_wait(size, test.least):
            count = partial(self._force_size, size, test.least, unless)
            self._encoder.lazy.append(LateCount(self.network(size.graph), size.cell, test.least, unless, count))
        else:
            return False
        return True

    def _may_wait(self, size: PartSize, cells: int) -> bool:
        return cells > _UNROLLED and self._encoder.facts.if_member.get(size.graph, {}).get(size.cell) == cells

    def _force_size(self, size: PartSize, cells: int, unless: Unless) -> None:
        count = self._encoder.terms.ladder(size, cells - 1, cells + 1)
        self._clauses.add(*unless, count.at_least(cells))
        self._clauses.add(*unless, -count.at_least(cells + 1))

    def force_connected(self, graph: Graph, holds: bool, unless: Unless) -> None:
        network = self.network(graph)
        if not holds:
            connectivity.force_disconnected(self._clauses, network, unless)
            return
        anchor, radius = connectivity.anchor_of(network), self._encoder.facts.most_members(graph) - 1
        if anchor and radius <= _UNROLLED and radius * 2 < len(network.members):
            connectivity.force_within(self._clauses, network, anchor, radius, unless)
        else:
            self._encoder.lazy.append(connectivity.ConnectivityCuts(self._clauses, network, unless))
            if anchor and network.plain and len(network.members) ** 2 <= self._room_to_unroll:
                self._room_to_unroll -= len(network.members) ** 2
                self._left_to_cuts.append((network, anchor, unless))
        for other, targets in self._reaching:
            self._cannot_cross(graph, unless, other, targets)
        for other, its_unless in self._connected:
            if self._are_apart(graph, other):
                planar.no_checkerboard(self._clauses, network, self.network(other).members, (*unless, *its_unless))
                planar.one_stretch_each(self._clauses, network, self.network(other), (*unless, *its_unless))
        self._connected.append((graph, unless))

    @property
    def may_unroll(self) -> bool:
        return bool(self._left_to_cuts or self._unfounded)

    def unroll_connectivity(self) -> None:
        """Write out what an easy puzzle does without: what was left to cuts, if affordable, and all floods."""
        for graph, root in list(self._unfounded):
            self.whole_part(graph, root)
        while self._left_to_cuts:
            network, anchor, unless = self._left_to_cuts.pop()
            connectivity.force_within(self._clauses, network, anchor, len(network.members) - 1, unless)

    def _are_apart(self, one: Graph, other: Graph) -> bool:
        if one.members.keys().isdisjoint(other.members):  # two regions, say, for which the lemmas are no help
            return False
        networks = self.network(one), self.network(other)
        flat = Shortcut.PLANAR not in OFF and all(graph.plain and graph.flat for graph in (one, other))
        if not flat or not all(network.members for network in networks):
            return False
        shared = (both(test, other.members.get(cell, False)) for cell, test in one.members.items())
        return planar.are_apart(*networks) or all(test is False for test in shared)

    def _cannot_cross(self, whole: Graph, unless: Unless, other: Graph, targets: Cover) -> None:
        if self._are_apart(whole, other):
            rim = set(planar.rim(self.network(whole), self.network(other)))
            if all(cell in rim for cell in targets.mask if cell in self.network(other).members):
                planar.no_checkerboard(self._clauses, self.network(whole), self._reaching[other, targets], unless)
