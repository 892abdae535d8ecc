"""The encoder: tests as literals and clauses.

Every kind of test can be *forced* to hold or to fail, unless one of some literals is true. Reifying a test follows
from that, so asserting, negating and switching off all go through the same code.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from gridwright.ir import nodes
from gridwright.ir.nodes import And, Distinct, Node, Not, Test, Together, TruthTable
from gridwright.shortcuts import OFF, Shortcut
from gridwright.solver.encode import automata, distinct, sums, tables
from gridwright.solver.encode.clauses import FALSE, TRUE, Clauses, Unless
from gridwright.solver.encode.congruence import Congruences
from gridwright.solver.encode.encoding import Lazy
from gridwright.solver.encode.facts import Facts, Houses
from gridwright.solver.encode.graphs import Graphs
from gridwright.solver.encode.ladders import Ladder
from gridwright.solver.encode.terms import Terms

_COMPARED = 32  # tables over the same operands
_INLINE_DEPTH = 3  # how deep a constraint is written out in place before its parts get literals


class Encoder:
    def __init__(self, clauses: Clauses, facts: Facts) -> None:
        self.clauses, self.facts = clauses, facts
        self.houses = facts.houses  # with those that hold wherever the current constraint does
        self.lazy: list[Lazy] = []
        self.shares: dict[frozenset[Node], Ladder] = {}  # the sums of some terms that share a house
        self.terms: Terms = Terms(self)
        self.graphs: Graphs = Graphs(self)
        self.congruences: Congruences = Congruences(self)
        self._exact: dict[Node, int] = {}
        self._tables: dict[tuple[Node, ...], list[tuple[int, int]]] = {}  # the true entries and literal of each
        self._halves: dict[tuple[Node, bool], int] = {}
        self._forced: set[tuple[Node, bool, Unless]] = set()

    def literal(self, test: Test) -> int:
        """A literal that holds exactly when the test does."""
        if isinstance(test, bool):
            return TRUE if test else FALSE
        found = self._known(test)
        if found is None:
            kind = type(test)
            if kind is Not:
                found = -self.literal(test.operands[0])
            elif kind is And:
                found = self.clauses.all_of([self.literal(operand) for operand in test.operands])
            elif (found := self._direct_literal(test)) is None:
                found = self.clauses.new()
                self._define(test, True, -found)
                self._define(test, False, found)
                if type(test) is TruthTable:
                    self._keep_apart(test, found)
            self._exact[test] = found
            self.clauses.flush_if_due()
        return found

    def _keep_apart(self, test: TruthTable, literal: int) -> None:
        """Tables over the same operands that share no true entry exclude each other, as a + b == 3 and == 4 do."""
        entries = int.from_bytes(bytes(test.outputs), "little")
        earlier = self._tables.setdefault(test.operands, [])
        self.clauses.pending += [(-literal, -other) for its, other in earlier[:_COMPARED] if not its & entries]
        earlier.append((entries, literal))

    def _known(self, test: Node) -> int | None:
        found = self._exact.get(test)
        return -self._exact[test.opposite] if found is None and test.opposite in self._exact else found

    def _direct_literal(self, test: Node) -> int | None:
        """The literal of a test that has one for little or nothing."""
        maker = _LITERALS.get(type(test))
        return maker(self, test) if maker else None

    def _define(self, test: Node, holds: bool, unless: int) -> None:
        houses, self.houses = self.houses, self.facts.houses  # a literal is shared, so it rests on nothing local
        _FORCES[type(test)](self, test, holds, (unless,))
        self.houses = houses

    def half_reify(self, test: Test, holds: bool = True) -> int:
        """A literal that implies the test, or with `holds` false its opposite, and can hold whenever that does."""
        if isinstance(test, bool):
            return TRUE if test == holds else FALSE
        if (exact := self._exact.get(test)) is not None:
            return exact if holds else -exact
        kind = type(test)
        if kind is Not:
            return self.half_reify(test.operands[0], not holds)
        exact = self._known(test)
        if exact is None and (found := self._halves.get((test, holds))) is not None:
            return found
        if exact is None and not holds and type(test) is Together:
            return -self.graphs.together(test, exact=False)
        if exact is None and kind is And:
            parts = [self.half_reify(operand, holds) for operand in test.operands]
            if any(self._known(part.operands[0] if type(part) is Not else part) is None for part in test.operands):
                found = self._halves[test, holds] = self._half_gate(parts, holds)
                return found
            exact = self.literal(test)
        if exact is None and (exact := self._direct_literal(test)) is None:
            found = self._halves[test, holds] = self.clauses.new()
            self._define(test, holds, -found)
            self.clauses.flush_if_due()
            return found
        self._exact[test] = exact
        return exact if holds else -exact

    def _half_gate(self, parts: list[int], every: bool) -> int:
        settles = FALSE if every else TRUE
        parts = [part for part in parts if part != -settles]
        if settles in parts or len(parts) < 2:
            return settles if settles in parts else parts[0] if parts else -settles
        gate = self.clauses.new()
        self.clauses.pending += [(-gate, part) for part in parts] if every else [(-gate, *parts)]
        return gate

    def force(self, test: Test, holds: bool = True, unless: Unless = (), depth: int = 0) -> None:
        """Make the test hold, or fail, unless one of the literals does."""
        if TRUE in unless:
            return
        if isinstance(test, bool):
            if test != holds:
                self.clauses.add(FALSE, *unless)
            return
        kind = type(test)
        if kind is Not:
            self.force(test.operands[0], not holds, unless, depth)
        elif (test, holds, unless) not in self._forced:
            self._forced.add((test, holds, unless))
            if kind is And and (depth < _INLINE_DEPTH or (holds and not unless)):
                self._force_and(test, holds, unless, depth)
            elif kind in _FORCES:
                _FORCES[kind](self, test, holds, unless)
            else:
                self.clauses.add(*unless, self.half_reify(test, holds))
            self.clauses.flush_if_due()

    def _force_and(self, test: Node, holds: bool, unless: Unless, depth: int) -> None:
        if holds:
            self.force_all(list(test.operands), unless, depth + bool(unless))
            return
        # The bulkiest part is written out: it must fail unless one of the others does.
        bulky = [part for part in test.operands if not self._is_simple(part)]
        last = bulky[-1] if bulky and len(test.operands) <= 4 else None
        failing = [self.half_reify(part, False) for part in test.operands if part is not last]
        self.force(last is None or last, False, (*unless, *[x for x in failing if x != FALSE]), depth + 1)

    def _is_simple(self, test: Node) -> bool:
        inner = test.operands[0] if type(test) is Not else test
        if type(inner) is TruthTable:
            return len(inner.operands) == 1 or self._known(inner) is not None
        if type(inner) is And:  # written out, one that must fail would only make a longer clause
            return self._known(inner) is not None or (test is inner and len(inner.operands) > 4)
        return type(inner) not in _FORCES

    def force_all(self, tests: list[Any], unless: Unless = (), depth: int = 0) -> None:
        """Make all the tests hold. Each may then rely on the terms that the others keep apart."""
        outer = self.houses
        local = [test for test in tests if type(test) is Distinct]
        if local and unless and Shortcut.FACTS not in OFF:
            self.houses = Houses(outer)
            for house in local:
                self.houses.add(house)
        for test in tests:
            self.force(test, True, unless, depth)
        self.houses = outer


_LITERALS: dict[type, Callable[[Encoder, Any], int | None]] = {
    nodes.TruthTable: tables.literal,
    nodes.Within: sums.literal,
    nodes.Contains: lambda encoder, node: encoder.terms.used(node.operands, node.wanted),
    nodes.Together: lambda encoder, node: encoder.graphs.together(node),
    nodes.Reaches: lambda encoder, node: encoder.graphs.reaches(node),
    nodes.Rectangular: lambda encoder, node: encoder.graphs.rectangular(node),
    nodes.NoInnerBorder: lambda encoder, node: encoder.graphs.no_inner_border(node.graph),
}
_FORCES: dict[type, Callable[[Encoder, Any, bool, Unless], None]] = {
    nodes.TruthTable: tables.force,
    nodes.Within: sums.force,
    nodes.Distinct: distinct.force_distinct,
    nodes.AllEqual: distinct.force_all_equal,
    nodes.Contains: distinct.force_contains,
    nodes.Accepts: automata.force,
    nodes.Congruent: lambda encoder, node, holds, unless: encoder.congruences.force(node, holds, unless),
    nodes.Apart: lambda encoder, node, holds, unless: encoder.graphs.force_apart(node, holds, unless),
    nodes.Connected: lambda encoder, node, holds, unless: encoder.graphs.force_connected(node.graph, holds, unless),
}
