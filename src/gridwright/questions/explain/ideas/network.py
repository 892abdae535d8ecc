"""A graph of the claims, as far as the notes decide it. A set of its cells is an integer, with a bit for each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.grid.board import Cells
from gridwright.ir.nodes import Graph
from gridwright.questions.explain.slots import Options, Slots, members, union
from gridwright.questions.explain.tables.evaluation import Literal, literal


class View(NamedTuple):
    """The cells that are members for `sure`, and those that may be; and for each cell, its steps of either kind.

    A step counts only if it lands on a cell of the same kind.
    """

    sure: int
    possible: int
    tied: Sequence[int]
    open: Sequence[int]


def flood(start: int, steps: Sequence[int], inside: int, radius: int = -1) -> int:
    """The cells that can be reached from `start`, without leaving `inside`."""
    reached = edge = start
    while edge and radius:
        edge = beside(edge, steps) & inside & ~reached
        reached |= edge
        radius -= 1
    return reached


def beside(cells: int, steps: Sequence[int]) -> int:
    found = 0
    while cells:
        low = cells & -cells
        found |= steps[low.bit_length() - 1]
        cells ^= low
    return found


class Network:
    """`links` has the test of each step, from the lower cell to the higher. A plain graph has none."""

    def __init__(
        self, slots: Slots, graph: Graph, member: list[Literal], links: dict[tuple[int, int], Literal]
    ) -> None:
        self.slots, self.graph, self.member, self.links = slots, graph, member, links
        self.cells = list(graph.members)
        self.number = {cell: at for at, cell in enumerate(self.cells)}
        self.every = (1 << len(self.cells)) - 1
        self.adjacent = [union(1 << self.number[other] for other, _ in graph.steps[cell]) for cell in self.cells]
        self.options_at = [_own(slots, one) for one in member]
        for (one, other), link in links.items():
            self.options_at[one] |= _own(slots, link)
            self.options_at[other] |= _own(slots, link)
        self.scope = union(self.options_at)
        self._always = union(1 << at for at, one in enumerate(member) if not one.no)
        self._varying = [(1 << at, *one) for at, one in enumerate(member) if one.yes and one.no]
        self._steps = [(one, other, 1 << one, 1 << other, *link) for (one, other), link in links.items()]
        self._last: tuple[Options, View] | None = None

    @classmethod
    def of(cls, slots: Slots, graph: Graph) -> Network | None:
        """None unless a single slot decides each member and each step."""
        number = {cell: at for at, cell in enumerate(graph.members)}
        steps = () if graph.plain else ((a, b, test) for a, out in graph.steps.items() for b, test in out)
        member = [found for test in graph.members.values() if (found := literal(slots, test))]
        tests = {(number[a], number[b]): test for a, b, test in steps if number[a] < number[b]}
        links = {pair: found for pair, test in tests.items() if (found := literal(slots, test))}
        return cls(slots, graph, member, links) if len(member) == len(number) and len(links) == len(tests) else None

    def view(self, alive: Options) -> View:
        if self._last and self._last[0] == alive:
            return self._last[1]
        sure = possible = self._always
        for cell, yes, no in self._varying:
            if yes & alive:
                possible |= cell
                if not no & alive:
                    sure |= cell
        tied = free = self.adjacent
        if not self.graph.plain:
            tied, free = [0] * len(self.cells), self.adjacent[:]
            for one, other, first, second, yes, no in self._steps:
                if not yes & alive:
                    free[one] ^= second
                    free[other] ^= first
                elif not no & alive:
                    tied[one] |= second
                    tied[other] |= first
        self._last = alive, View(sure, possible, tied, free)
        return self._last[1]

    def link(self, one: int, other: int) -> Literal:
        return self.links[min(one, other), max(one, other)]

    def between(self, some: int, others: int) -> list[Literal]:
        """The links from one set of cells to another."""
        return [self.link(one, other) for one in members(some) for other in members(self.adjacent[one] & others)]

    def around(self, cells: int) -> Options:
        """The options that decide who is in those cells' parts, and what lies next to them."""
        near = cells | beside(cells, self.adjacent) if self.graph.plain else cells
        return union(self.options_at[at] for at in members(near))

    def named(self, cells: int) -> Cells:
        return tuple(self.cells[at] for at in members(cells))

    def set_of(self, cells: Cells) -> int:
        return union(1 << self.number[cell] for cell in cells if cell in self.number)


def _own(slots: Slots, one: Literal) -> Options:
    return one.yes | one.no if one.yes and one.no else 0
