"""Evaluating questions about connected parts, from the parts that are sure and those that are possible."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import product
from typing import TypeAlias

from gridwright.grid.cells import Cell
from gridwright.grid.parts import components
from gridwright.grid.shapes import form_of
from gridwright.ir import nodes
from gridwright.ir.nodes import Test
from gridwright.ir.outcomes import EITHER, Outcomes, outcome

Part: TypeAlias = frozenset[Cell]
_NONE: Part = frozenset()


class AreaChecker(ABC):
    def __init__(self) -> None:
        self._known_parts: dict[tuple[nodes.Graph, bool], dict[Cell, Part]] = {}
        self._met: dict[tuple[nodes.Cover, Part, bool], bool] = {}
        self._rectangles: dict[tuple[nodes.Graph, Part], Outcomes] = {}

    @abstractmethod
    def truth(self, test: Test) -> bool | None:
        """True, False, or None while it is undecided."""

    def _holds(self, test: Test, surely: bool) -> bool:
        truth = self.truth(test)
        return not surely if truth is None else truth

    def _parts(self, graph: nodes.Graph, surely: bool) -> dict[Cell, Part]:
        """Each member's part, counting only what is sure, or else all that is possible."""
        if (graph, surely) not in self._known_parts:
            members = {cell: None for cell, test in graph.members.items() if self._holds(test, surely)}

            def linked(cell: Cell) -> list[Cell]:
                return [other for other, step in graph.steps[cell] if other in members and self._holds(step, surely)]

            parts = map(frozenset, components(members, linked))
            self._known_parts[graph, surely] = {cell: part for part in parts for cell in part}
        return self._known_parts[graph, surely]

    def _around(self, graph: nodes.Graph, cell: Cell) -> tuple[Part, Part]:
        return self._parts(graph, True).get(cell, _NONE), self._parts(graph, False).get(cell, _NONE)

    def connected(self, node: nodes.Connected) -> Outcomes:
        sure, possible = self._parts(node.graph, True), self._parts(node.graph, False)
        whole = len(possible) <= 1 or (len(sure) == len(possible) and len(set(sure.values())) == 1)
        return outcome(whole, len({possible[cell] for cell in sure}) <= 1)

    def no_inner_border(self, node: nodes.NoInnerBorder) -> Outcomes:
        def cut_inside(surely: bool) -> bool:
            parts = self._parts(node.graph, surely)
            steps = ((cell, other, step) for cell in parts for other, step in node.graph.steps[cell])
            return any(other in parts[cell] and not self._holds(step, not surely) for cell, other, step in steps)

        return outcome(not cut_inside(False), not cut_inside(True))

    def together(self, node: nodes.Together) -> Outcomes:
        sure, possible = self._around(node.graph, node.cell)
        return outcome(node.other in sure, node.other in possible)

    def reaches(self, node: nodes.Reaches) -> Outcomes:
        def met(part: Part, surely: bool) -> bool:
            key, targets = (node.targets, part, surely), node.targets.mask
            if key not in self._met:
                self._met[key] = any(self._holds(targets[cell], surely) for cell in part if cell in targets)
            return self._met[key]

        sure, possible = self._around(node.graph, node.cell)
        return outcome(met(sure, True), met(possible, False))

    def apart(self, node: nodes.Apart) -> Outcomes:
        def all_differ(surely: bool) -> bool:
            parts = self._parts(node.graph, surely)
            found = [parts[cell] for cell in node.cells if cell in parts]
            return len(set(found)) == len(found)

        return outcome(all_differ(False), all_differ(True))

    def rectangular(self, node: nodes.Rectangular) -> Outcomes:
        sure, possible = self._around(node.graph, node.cell)
        if not sure:
            return outcome(not possible, True)
        if (node.graph, sure) not in self._rectangles:
            rows, columns = (range(min(line), max(line) + 1) for line in zip(*sure, strict=True))
            is_full = len(possible) == len(sure) == len(rows) * len(columns)
            self._rectangles[node.graph, sure] = outcome(is_full, all(c in possible for c in product(rows, columns)))
        return self._rectangles[node.graph, sure]

    def part_size(self, node: nodes.PartSize) -> Outcomes:
        sure, possible = self._around(node.graph, node.cell)
        return range(len(sure), len(possible) + 1)

    def congruent(self, node: nodes.Congruent) -> Outcomes:
        truths = [{cell: self.truth(test) for cell, test in cover.mask.items()} for cover in node.covers]
        if any(None in found.values() for found in truths):
            return EITHER
        one, other = (
            form_of(node.covers[0].grid, [cell for cell, inside in found.items() if inside]) for found in truths
        )
        return (one == other,)
