"""Evaluating questions about connected parts, from the parts that are sure and those that are possible."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from gridwright.grid.cells import Cell
from gridwright.grid.shapes import components, form_of
from gridwright.ir import nodes
from gridwright.ir.nodes import Test
from gridwright.ir.outcomes import EITHER, Outcomes, outcome

if TYPE_CHECKING:
    from gridwright.ir.evaluation import Checker

_NONE: frozenset[Cell] = frozenset()


def _holds(checker: Checker, test: Test, surely: bool) -> bool:
    truth = checker.truth(test)
    return not surely if truth is None else truth


def _parts(checker: Checker, graph: nodes.Graph, surely: bool) -> dict[Cell, frozenset[Cell]]:
    """Each member's part, counting only what is sure, or else all that is possible."""
    if (graph, surely) not in checker.parts:
        members = {cell: None for cell, test in graph.members.items() if _holds(checker, test, surely)}

        def linked(cell: Cell) -> list[Cell]:
            return [other for other, step in graph.steps[cell] if other in members and _holds(checker, step, surely)]

        parts = map(frozenset, components(members, linked))
        checker.parts[graph, surely] = {cell: part for part in parts for cell in part}
    found: dict[Cell, frozenset[Cell]] = checker.parts[graph, surely]
    return found


def _around(checker: Checker, graph: nodes.Graph, cell: Cell) -> tuple[frozenset[Cell], frozenset[Cell]]:
    return _parts(checker, graph, True).get(cell, _NONE), _parts(checker, graph, False).get(cell, _NONE)


def connected(checker: Checker, node: nodes.Connected) -> Outcomes:
    sure, possible = _parts(checker, node.graph, True), _parts(checker, node.graph, False)
    whole = len(possible) <= 1 or (len(sure) == len(possible) and len(set(sure.values())) == 1)
    return outcome(whole, len({possible[cell] for cell in sure}) <= 1)


def tidy(checker: Checker, node: nodes.Tidy) -> Outcomes:
    def cut_inside(surely: bool) -> bool:
        parts = _parts(checker, node.graph, surely)
        steps = ((cell, other, step) for cell in parts for other, step in node.graph.steps[cell])
        return any(other in parts[cell] and not _holds(checker, step, not surely) for cell, other, step in steps)

    return outcome(not cut_inside(False), not cut_inside(True))


def together(checker: Checker, node: nodes.Together) -> Outcomes:
    sure, possible = _around(checker, node.graph, node.cell)
    return outcome(node.other in sure, node.other in possible)


def reaches(checker: Checker, node: nodes.Reaches) -> Outcomes:
    def met(part: frozenset[Cell], surely: bool) -> bool:
        key, targets = (node.targets, surely), node.targets.mask
        known = checker.parts.setdefault(key, {})
        if part not in known:
            known[part] = any(_holds(checker, targets[cell], surely) for cell in part if cell in targets)
        return bool(known[part])

    sure, possible = _around(checker, node.graph, node.cell)
    return outcome(met(sure, True), met(possible, False))


def apart(checker: Checker, node: nodes.Apart) -> Outcomes:
    def all_differ(surely: bool) -> bool:
        parts = _parts(checker, node.graph, surely)
        found = [parts[cell] for cell in node.cells if cell in parts]
        return len(set(found)) == len(found)

    return outcome(all_differ(False), all_differ(True))


def rectangular(checker: Checker, node: nodes.Rectangular) -> Outcomes:
    sure, possible = _around(checker, node.graph, node.cell)
    known = checker.parts.setdefault((node.graph, None), {})
    if sure and sure not in known:
        rows, columns = (range(min(line), max(line) + 1) for line in zip(*sure, strict=True))
        known[sure] = outcome(
            len(possible) == len(sure) == len(rows) * len(columns), all(c in possible for c in product(rows, columns))
        )
    found: Outcomes = known[sure] if sure else outcome(not possible, True)
    return found


def part_size(checker: Checker, node: nodes.PartSize) -> Outcomes:
    sure, possible = _around(checker, node.graph, node.cell)
    return range(len(sure), len(possible) + 1)


def congruent(checker: Checker, node: nodes.Congruent) -> Outcomes:
    truths = [{cell: checker.truth(test) for cell, test in cover.mask.items()} for cover in node.covers]
    if any(None in found.values() for found in truths):
        return EITHER
    one, other = (form_of([cell for cell, inside in found.items() if inside]) for found in truths)
    return (one == other,)
