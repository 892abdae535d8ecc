"""What the claims that are never switched off let the encoder assume.

The claims are still encoded in full, so a fact that is missed costs time and never changes an answer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gridwright.grid.cells import Cell
from gridwright.ir.logic import conjuncts, negate
from gridwright.ir.nodes import (
    And,
    Apart,
    Distinct,
    Graph,
    Node,
    Not,
    PartSize,
    Rectangular,
    Scalar,
    Test,
    Together,
    TruthTable,
    Var,
    Within,
    nodes_in,
)
from gridwright.shortcuts import OFF, Shortcut


def stated_size(test: Within) -> PartSize | None:
    """The size that the test says is exactly `test.least`, if that is what it says."""
    size = test.total.operands[0]
    return size if type(size) is PartSize and test.total.weights == (1,) and test.least == test.most > 0 else None


def _is_about_no_size(test: Node) -> bool:
    """A quick look, which spares most claims a closer one."""
    kind = type(test)
    return kind is Together or (kind is TruthTable and type(test.operands[0]) is type(test.operands[-1]) is Var)


class Houses:
    """Sets of terms that are known to differ."""

    def __init__(self, outer: Houses | None = None) -> None:
        self.outer = outer
        self._of: dict[Node, list[Distinct]] = {}

    def add(self, house: Distinct) -> None:
        for term in house.operands:
            self._of.setdefault(term, []).append(house)

    def of(self, term: Node) -> list[Distinct]:
        own = self._of.get(term, [])
        return own + self.outer.of(term) if self.outer else own


class Facts:
    def __init__(self, tests: Iterable[Test], sizes_compared: Callable[[Graph], bool]) -> None:
        self.sizes_compared = sizes_compared  # whether some claim asks if two neighbours' parts are equally large
        self.allowed: dict[Node, list[Scalar]] = {}  # the values left to some unknowns
        self.houses = Houses()
        self.largest: dict[tuple[Graph, Cell], int] = {}  # the most cells that a cell's part can have
        self.exact: dict[Graph, dict[Cell, int]] = {}  # the size that a cell's part has
        self.if_member: dict[Graph, dict[Cell, int]] = {}  # the size that it has, unless the cell is no member
        self.apart: dict[Graph, list[Apart]] = {}
        self.rectangular: dict[Graph, set[Cell]] = {}
        self.sums: list[Within] = []
        self.tests: list[Node] = []  # all that always hold
        narrowed: list[Node] = []
        for test in () if Shortcut.FACTS in OFF else tests:
            for part in conjuncts(test):
                if isinstance(part, Node):
                    self.tests.append(part)
                if type(part) is Distinct:
                    self.houses.add(part)
                elif type(part) is TruthTable and len(part.operands) == 1 and type(term := part.operands[0]) is Var:
                    fitting = {value for value, fits in zip(term.domain, part.outputs, strict=True) if fits}
                    self.allowed[term] = [value for value in self.values(term) if value in fitting]
                    narrowed.append(term)
                elif type(part) is Apart:
                    self.apart.setdefault(part.graph, []).append(part)
                elif type(part) is Rectangular:
                    self.rectangular.setdefault(part.graph, set()).add(part.cell)
                elif isinstance(part, Node):
                    self._note_size(part)
                    if type(part) is Within:
                        self.sums.append(part)
                        if (size := stated_size(part)) is not None:
                            self.exact.setdefault(size.graph, {})[size.cell] = part.least
        self._strike_out(narrowed)

    def values(self, term: Node) -> list[Scalar]:
        found = self.allowed.get(term)
        return list(term.domain) if found is None else found

    def most_members(self, graph: Graph) -> int:
        """The most members that a graph can have, by any sum in which each of them weighs the same."""
        members, most = nodes_in(graph.members.values()), len(graph.members)
        certain = most - len(members)
        for test in self.sums if 0 < len(members) == len(set(members)) else ():
            if len(test.total.operands) >= len(members):
                weights = dict(zip(test.total.operands, test.total.weights, strict=True))
                each = {weights.get(member, 0) for member in members}
                if len(each) == 1 and (weight := each.pop()):
                    slack = test.most - test.total.low if weight > 0 else test.total.high - test.least
                    most = min(most, certain + slack // abs(weight))
        return most

    def _strike_out(self, queue: list[Node]) -> None:
        """Take each settled value from the terms that must differ from it."""
        done = set()
        for term in queue:
            left = self.allowed[term]
            if len(left) != 1 or left[0] is None or term in done:
                continue
            done.add(term)
            for house in self.houses.of(term):
                for other in house.operands:
                    if other is not term and type(other) is Var and left[0] in (values := self.values(other)):
                        values.remove(left[0])
                        self.allowed[other] = values
                        if len(values) == 1:
                            queue.append(other)

    def _note_size(self, test: Node) -> None:
        """Read a bound from `size fits`, or from `the cell is no member, or its size fits`."""
        inner = test.operands[0] if type(test) is Not else test
        parts = inner.total.operands if type(inner) is Within else inner.operands
        if all(map(_is_about_no_size, parts)):
            return
        options: list[tuple[Test, list[Node]]] = [(test, [])]
        if type(test) is Not and type(inner) is And and len(inner.operands) <= 4:
            options = [(negate(one), [x for x in inner.operands if x is not one]) for one in inner.operands]
        for claimed, conditions in options:
            for part in conjuncts(claimed):
                if isinstance(part, TruthTable | Within) and (found := self._size_bound(part)):
                    size, most = found
                    member = conjuncts(size.graph.members[size.cell])
                    if all(any(condition is one for one in member) for condition in conditions):
                        key = size.graph, size.cell
                        self.largest[key] = min(most, self.largest.get(key, most))
                        if type(part) is Within and stated_size(part) is not None:
                            self.if_member.setdefault(size.graph, {})[size.cell] = part.least

    def _size_bound(self, test: TruthTable | Within) -> tuple[PartSize, int] | None:
        if isinstance(test, Within) and test.total.of_part:
            return test.total.of_part[0], max(test.most, 0) // test.total.of_part[1]
        terms = test.total.operands if isinstance(test, Within) else test.operands
        size = next((term for term in terms if type(term) is PartSize), None)
        if size is None:
            return None
        at = terms.index(size)
        if isinstance(test, TruthTable):
            width = len(terms[-1].domain)
            spots = [i % width if size is terms[-1] else i // width for i, fits in enumerate(test.outputs) if fits]
            return size, size.low + max(spots)
        weight = test.total.weights[at]
        slack = test.most - test.total.low if weight > 0 else test.total.high - test.least
        return size, size.low + slack // abs(weight)
