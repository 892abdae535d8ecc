"""Cells that must be connected, to each other or to some targets: the only way out, and what cannot be reached."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridwright.questions.explain import hardness
from gridwright.questions.explain.ideas.network import Network, View, beside, flood
from gridwright.questions.explain.inference import FAILS, Finding, Inference, Pattern, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slots, members, union
from gridwright.questions.explain.telling.wording import Wording


@dataclass(eq=False)
class _Cut(Pattern):
    """A pattern that needs a member on each side. Any will do: each of `witnesses` has the choice for one side."""

    witnesses: Sequence[Sequence[Options]] = ()

    def refuted(self, alive: Options) -> Options:
        seen = all(any(not one & alive for one in some) for some in self.witnesses)
        return super().refuted(alive) if seen else 0

    def needs(
        self, slots: Slots, alive: Options, kills: Options, kept: Options = 0, latest: Iterable[Options] = ()
    ) -> Options:
        return self.base | union(min(some, key=lambda one: bool(one & ~kept)) for some in self.witnesses)


class Connectivity(Watcher):
    """Each `bound` cell that is a member reaches one of the `targets` or, without those, every other member."""

    def __init__(self, network: Network, premise: Premise, bound: int, targets: int | None) -> None:
        super().__init__()
        self._network, self._premise, self._bound, self._targets = network, premise, bound, targets
        self.scope = network.scope

    def find(self, alive: Options) -> Sequence[Finding]:
        network = self._network
        view = network.view(alive)
        required = view.sure & self._bound
        if self._targets is None and not required:
            return ()
        reached, cuts = self._explore(view, required)
        if lost := view.possible & self._bound & ~reached:
            start = lost & view.sure or lost
            return [self._cut_off(view, flood(start & -start, view.open, view.possible), reached).found()]
        return [pattern.found() for cell, side in cuts for pattern in self._ways(view, cell, side, reached, alive)]

    def _explore(self, view: View, required: int) -> tuple[int, list[tuple[int, int]]]:
        """What the root reaches, and each cell through which alone it reaches some required ones, with that side."""
        steps, count = view.open, len(view.open)
        if self._targets is None:
            root = (required & -required).bit_length() - 1
        else:
            root, steps = count, [*steps, self._targets]
            for target in members(self._targets):
                steps[target] |= 1 << root
        possible = view.possible | 1 << root
        unseen, stack, cuts = possible ^ 1 << root, [root], []
        below, touched = [0] * (count + 1), [0] * (count + 1)
        while stack:
            cell = stack[-1]
            if onward := steps[cell] & unseen:
                onward &= -onward
                unseen ^= onward
                stack.append(onward.bit_length() - 1)
            elif stack.pop() != root:
                parent, side, rim = stack[-1], below[cell] | 1 << cell, touched[cell] | steps[cell]
                below[parent] |= side
                touched[parent] |= rim
                if side & required and rim & possible & ~side == 1 << parent and parent != count:
                    cuts.append((parent, side))
        return view.possible & ~unseen, cuts

    def _walls(self, view: View, side: int, but: int) -> Options:
        """The gone options that shut a side in, but for the way to some cells."""
        network, needs = self._network, 0
        if network.graph.plain:
            return union(network.member[at].yes for at in members(beside(side, network.adjacent) & ~side & ~but))
        for cell in members(side):
            for other in members(network.adjacent[cell] & ~side & ~but):
                needs |= network.member[other].yes if view.open[cell] >> other & 1 else network.link(cell, other).yes
        return needs

    def _witnesses(self, view: View, *sides: int) -> list[list[Options]]:
        return [[self._network.member[at].no for at in members(side & view.sure & self._bound)] for side in sides]

    def _cut_off(self, view: View, side: int, reached: int) -> Pattern:
        network, sure = self._network, side & view.sure & self._bound
        sides = [side] * bool(sure) + [reached] * (self._targets is None)
        shut = reached if self._targets is None and reached.bit_count() < side.bit_count() else side
        kills = FAILS if sure else union(network.member[at].yes for at in members(side & self._bound))

        def tell(words: Wording) -> str:
            claim = words.claims([self._premise])
            if sure:
                return f"{self._area(shut & view.sure)} is cut off, though {claim}"
            if shut != side:
                return f"{claim}, and {self._area(shut & view.sure)} cannot get there"
            return f"{claim}, and {'it is' if side.bit_count() == 1 else 'they are'} shut in"

        cost, walls = hardness.WAY_OUT + 1, self._walls(view, shut, 0)
        grounds, witnesses = network.named(shut), self._witnesses(view, *sides)
        return _Cut("shut in", (self._premise,), kills, walls, cost, grounds, tell, witnesses)

    def _ways(self, view: View, cell: int, side: int, reached: int, alive: Options) -> Iterator[Pattern]:
        """The cell is the only way to the side, and so may one of its steps be."""
        network, gate = self._network, view.open[cell] & side
        if not view.sure >> cell & 1:
            rest = reached & ~side & ~(1 << cell)
            small = rest if self._targets is None and rest.bit_count() < side.bit_count() else side
            yield self._way(view, network.member[cell].no, self._walls(view, small, 1 << cell), small, side, rest)
        elif network.links and gate.bit_count() == 1 and not view.tied[cell] & gate:
            rest, link = reached & ~side, network.link(cell, gate.bit_length() - 1)
            small = rest if self._targets is None and rest.bit_count() < side.bit_count() else side
            others = union(one.yes for one in network.between(1 << cell, side & ~gate))
            walls = self._walls(view, small, 1 << cell if small == side else gate)
            if small != side:
                others = union(one.yes for one in network.between(gate, rest & ~(1 << cell)))
            yield self._way(view, link.no, walls | others, small, side, rest)

    def _way(self, view: View, kills: Options, walls: Options, small: int, side: int, rest: int) -> Pattern:
        near = not small & ~view.sure

        def tell(words: Wording) -> str:
            claim, area = words.claims([self._premise]), self._area(small & view.sure)
            if near:
                return f"{claim}, and that is the only way out for {area}"
            return f"{claim}, and otherwise {area} would be cut off"

        witnesses = self._witnesses(view, side, *[rest] * (self._targets is None))
        technique, cost = ("only way out", hardness.WAY_OUT) if near else ("would cut off", hardness.CUT_OFF)
        return _Cut(technique, (self._premise,), kills, walls, cost, self._network.named(small), tell, witnesses)

    def _area(self, cells: int) -> str:
        first, *others = self._network.named(cells)
        return f"the area at {first}" if others else str(first)


class Closing(Watcher):
    """A line that does not branch cannot close up while some of its cells are left out.

    `at_ends` gives the inferences about one link, which must show that the line then has no other way on.
    """

    def __init__(self, network: Network, premise: Premise, at_ends: Callable[[Options], Sequence[Inference]]) -> None:
        super().__init__()
        self._network, self._premise, self._at_ends, self.scope = network, premise, at_ends, network.scope

    def find(self, alive: Options) -> Sequence[Finding]:
        view, found = self._network.view(alive), []
        ends = union(1 << at for at, tied in enumerate(view.tied) if tied.bit_count() == 1) & view.sure
        for end in members(ends):
            if others := view.open[end] & ~view.tied[end] & ends & -(1 << end):
                strand = flood(1 << end, view.tied, view.sure)
                if others & strand and view.sure & ~strand:
                    found += self._too_soon(view, strand, end, (others & strand).bit_length() - 1, alive)
        return found

    def _too_soon(self, view: View, strand: int, end: int, other: int, alive: Options) -> list[Finding]:
        network = self._network
        link, exits = network.link(end, other), union(one.yes for one in network.between(strand, ~strand))
        checks = self._at_ends(link.yes)
        if exits & alive & ~union(check.refuted(alive & ~link.no) for check in checks):
            return []

        def tell(words: Wording) -> str:
            return "it would close a loop that leaves other parts of the line out"

        needs = (network.around(strand) | union(check.base for check in checks)) & ~alive
        outside = [network.member[at].no for at in members(view.sure & ~strand)]
        cells, cost = network.named(strand), hardness.WAY_OUT
        return [_Cut("closes too soon", (self._premise,), link.yes, needs, cost, cells, tell, [outside]).found()]
