"""About how many clauses some tests will take, so that far too large a puzzle is refused before it is encoded.

Only what can grow much faster than the number of nodes is counted, and on the low side. Whatever this misses is still
refused once the clauses themselves reach the limit.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import prod
from operator import attrgetter
from typing import NamedTuple

from gridwright.grid.cells import Cell
from gridwright.ir import nodes
from gridwright.ir.nodes import Graph, Node, Term, beneath, is_wide
from gridwright.solver.encode.facts import Facts

_PER_CLAUSE = 8  # entries of a table of truths that take about the memory of a clause
_FLOODING = 5  # clauses for each cell of a flood


class _Range(NamedTuple):
    """A number from `low` to `high` that takes at most `values` of those."""

    low: int
    high: int
    values: int

    def clipped(self, low: int, high: int) -> _Range:
        low, high = min(max(self.low, low), self.high), max(min(self.high, high), self.low)
        return _Range(low, high, max(1, min(self.values, high - low + 1)))


def forecast(values: Iterable[Term], facts: Facts) -> Iterator[int]:
    """The clauses for each node of the values, in turn."""
    ordered = sorted(beneath(values), key=attrgetter("serial"))  # a node is made after its operands
    estimate = _Estimate(facts)
    for node in ordered:
        estimate.note_range(node)
    for node in reversed(ordered):
        yield estimate.clauses(node)
    yield estimate.floods()


class _Estimate:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._ranges: dict[Node, _Range] = {}
        self._windows: dict[Node, tuple[int, int]] = {}  # the values of a wide number that its users tell apart
        self._ends: dict[Graph, tuple[set[Cell], set[Cell]]] = {}

    def note_range(self, node: Node) -> None:
        if node.kind is bool:
            return
        values = len(self._facts.allowed[node]) if node in self._facts.allowed else node.span
        if type(node) in (nodes.Table, nodes.Sum) and len(node.operands) < 20:
            values = min(values, prod(self._range(operand).values for operand in node.operands))
        low, high = (min(node.low, 0), max(node.high, 0)) if node.blankable else (node.low, node.high)
        self._ranges[node] = _Range(low, high, values)

    def _range(self, node: Node) -> _Range:
        whole = self._ranges.get(node, _TEST)
        return whole.clipped(*self._windows[node]) if node in self._windows else whole

    def _ask(self, node: Node, low: int, high: int) -> _Range:
        """The operand as a user sees it that tells apart only the values from `low` to `high`."""
        if not is_wide(node):
            return self._ranges.get(node, _TEST)
        before = self._windows.get(node, (low, high))
        self._windows[node] = min(low, before[0]), max(high, before[1])
        return self._ranges[node].clipped(low, high)

    def clauses(self, node: Node) -> int:
        """Call this for a node only after all its users, which say how much of it they need."""
        own = self._range(node)
        if type(node) is nodes.Var:
            return 2 * own.values
        if type(node) is nodes.Within:
            low = node.most if node.least == node.total.low else node.least - 1
            self._ask(node.total, low, node.least if node.most == node.total.high else node.most + 1)
        elif type(node) is nodes.Sum:
            return _adding(self._terms(node, own), own.low - node.constant, own.high - node.constant)[0]
        elif type(node) is nodes.Case:
            return sum(self._ask(x, own.low, own.high).values for _, x in node.branches if isinstance(x, Node))
        elif type(node) is nodes.Table or type(node) is nodes.TruthTable:
            return self._table(node)
        elif type(node) is nodes.Distinct:
            return 2 * sum(self._range(operand).values for operand in node.operands)
        elif type(node) is nodes.PartSize:
            return self._counting(node, own.high)
        elif type(node) is nodes.Together and not self._is_bounded(node.graph, node.cell, node.other):
            cells, others = self._ends.setdefault(node.graph, (set(), set()))
            cells.add(node.cell)
            others.add(node.other)
        return 1

    def _terms(self, total: nodes.Sum, window: _Range) -> tuple[_Range, ...]:
        terms = []
        for weight, term in zip(total.weights, total.operands, strict=True):
            seen = self._ranges.get(term, _TEST)
            least, most = sorted((weight * seen.low, weight * seen.high))
            ends = (window.low - (total.high - most)) // weight, (window.high - (total.low - least)) // weight
            seen = self._ask(term, min(ends), max(ends))
            least, most = sorted((weight * seen.low, weight * seen.high))
            terms.append(_Range(least, most, seen.values))
        return tuple(terms)

    def _table(self, table: nodes.Table | nodes.TruthTable) -> int:
        sizes = []
        for operand in table.operands:
            if is_wide(operand) and len(table.operands) == 1:  # values at the end with one output are not told apart
                last = table.outputs[-1]
                told = max((n for n, output in enumerate(table.outputs) if output != last), default=0)
                sizes.append(self._ask(operand, operand.low, operand.low + told + 1).values)
            elif is_wide(operand):
                sizes.append(self._ask(operand, operand.low, operand.low + len(table.outputs) // operand.span).values)
            else:
                sizes.append(self._range(operand).values)
        return prod(sizes) // (_PER_CLAUSE if type(table) is nodes.TruthTable else 1)

    def _is_bounded(self, graph: Graph, *cells: Cell) -> bool:
        return any((graph, cell) in self._facts.largest for cell in cells)

    def _counting(self, size: nodes.PartSize, most: int) -> int:
        """A flood as far as a part of that size can reach, and a count of its cells. Stated sizes have shortcuts."""
        if self._facts.sizes_compared(size.graph) or size.cell in self._facts.exact.get(size.graph, ()):
            return 0
        most = min(most, self._facts.largest.get((size.graph, size.cell), most))
        return min(len(size.graph.members), most * most) * (_FLOODING + most)

    def floods(self) -> int:
        """To tell whether two cells are together, the whole grid is flooded from one of them."""
        return sum(min(map(len, ends)) * len(graph.members) * _FLOODING // 2 for graph, ends in self._ends.items())


_TEST = _Range(0, 1, 2)


@lru_cache(maxsize=4096)
def _adding(terms: tuple[_Range, ...], low: int, high: int) -> tuple[int, _Range]:
    """The clauses for adding the terms in a tree, as `ladders.summed` does, and their sum."""
    if len(terms) < 2:
        return 0, terms[0].clipped(low, high) if terms else _Range(0, 0, 1)
    halves = terms[: len(terms) // 2], terms[len(terms) // 2 :]
    (left_low, left_high), (right_low, right_high) = (
        (sum(term.low for term in half), sum(term.high for term in half)) for half in halves
    )
    left_clauses, left = _adding(halves[0], low - right_high, high - right_low)
    right_clauses, right = _adding(halves[1], low - left_high, high - left_low)
    total = _Range(left.low + right.low, left.high + right.high, left.values * right.values).clipped(low, high)
    return left_clauses + right_clauses + (min(left.values, right.values) - 1) * total.values, total
