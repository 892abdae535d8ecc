"""Evaluating nodes in many rows at once. A set of rows is an integer, with a bit for each.

A row may leave a slot several options. A node's outcomes then include its true ones, and perhaps more.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from gridwright.ir import nodes
from gridwright.ir.nodes import Node, Term, Test
from gridwright.questions.explain.slots import Options, Slot, Slots, union

Rows: TypeAlias = int
Outcomes: TypeAlias = dict[Any, Rows]
"""The rows in which a node may have each value."""
_WIDEST_SUM = 3000  # values


class Evaluator:
    """`masks` has the rows that allow each option of the `given` slots. `known` has the outcomes of other nodes."""

    def __init__(
        self,
        slots: Slots,
        given: Collection[Slot],
        masks: Mapping[int, Rows],
        every: Rows,
        known: Mapping[Node, Outcomes] | None = None,
    ) -> None:
        self._readings, self._given, self._masks, self._every = slots.readings, given, masks, every
        self._known: dict[Node, Outcomes] = dict(known or {})
        self._slots, self._ticks = slots, 1 + every.bit_length() // 6000

    def may_hold(self, test: Test) -> Rows:
        return self.outcomes(test).get(True, 0)

    def outcomes(self, value: Term) -> Outcomes:
        if not isinstance(value, Node):
            return {value: self._every}
        found = self._known.get(value)
        if found is None:
            reading = self._readings.get(value)
            if reading and reading.slot in self._given:
                found = {}
                for option, known in zip(reading.slot.numbers, reading.values, strict=True):
                    if rows := self._masks.get(option):
                        found[known] = found.get(known, 0) | rows
            else:
                found = _MEANINGS[type(value)](self, value)
            self._known[value] = found
            self._slots.ticks += self._ticks * (2 + len(found) + len(value.operands))
        return found

    def _certain(self, value: Term) -> Outcomes:
        """The rows in which each value is the only outcome."""
        outcomes, once, twice = self.outcomes(value), 0, 0
        if len(outcomes) == 1:
            return outcomes
        for rows in outcomes.values():
            twice |= once & rows
            once |= rows
        return {known: rows & ~twice for known, rows in outcomes.items()} if twice else outcomes

    def _table(self, node: nodes.Table | nodes.TruthTable) -> Outcomes:
        found: Outcomes = {}
        *firsts, last = node.operands
        inner = self._by_position(last)
        for at, rows in self._by_position(firsts[0]) if firsts else [(0, self._every)]:
            offset = at * len(last.domain)
            for other, more in inner:
                if both := rows & more:
                    output = node.outputs[offset + other]
                    found[output] = found.get(output, 0) | both
        # An operand is outside its domain only where what gave it that domain has failed.
        if lost := self._every & ~union(found.values()):
            found = {value: found.get(value, 0) | lost for value in node.domain}
        return found

    def _by_position(self, node: Node) -> list[tuple[int, Rows]]:
        outcomes = self.outcomes(node)
        return [(at, rows) for at, value in enumerate(node.domain) if (rows := outcomes.get(value))]

    def _and(self, node: nodes.And) -> Outcomes:
        holds, fails = self._every, 0
        for operand in node.operands:
            outcomes = self.outcomes(operand)
            if not (holds := holds & outcomes.get(True, 0)):
                return {False: self._every}
            fails |= outcomes.get(False, 0)
        return {True: holds, False: fails}

    def _not(self, node: nodes.Not) -> Outcomes:
        outcomes = self.outcomes(node.operands[0])
        return {True: outcomes.get(False, 0), False: outcomes.get(True, 0)}

    def _case(self, node: nodes.Case) -> Outcomes:
        found: Outcomes = {}
        none, some = self._every, 0
        for guard, value in node.branches:
            guarded = self.outcomes(guard)
            none &= guarded.get(False, 0)
            if taken := guarded.get(True, 0):
                some |= taken
                for known, rows in self.outcomes(value).items():
                    found[known] = found.get(known, 0) | taken & rows
        if node.complete:
            none &= ~some
        if none:
            otherwise = None if node.blankable else node.domain[0]
            found[otherwise] = found.get(otherwise, 0) | none
        return found

    def _sum(self, node: nodes.Sum, cap: int | None = None) -> Outcomes:
        """With `cap`, a larger sum counts as that."""
        sums: Outcomes = {node.constant: self._every}
        for weight, operand in zip(node.weights, node.operands, strict=True):
            grown: Outcomes = {}
            for value, rows in self.outcomes(operand).items():
                added = weight * (value or 0)
                for so_far, reached in sums.items() if rows else ():
                    if both := rows & reached:
                        total = so_far + added if cap is None or so_far + added < cap else cap
                        grown[total] = grown.get(total, 0) | both
            sums = grown
        return sums

    def _within(self, node: nodes.Within) -> Outcomes:
        total = node.total
        rising = min(total.weights) > 0 and all(operand.low >= 0 for operand in total.operands)
        plain = rising and total not in self._readings
        found = {True: 0, False: 0}
        for value, rows in (self._sum(total, node.most + 1) if plain else self.outcomes(total)).items():
            found[node.least <= value <= node.most] |= rows
        return found

    def _repeats(self, each: Iterable[Outcomes]) -> Rows:
        seen: Outcomes = {}
        twice = 0
        for outcomes in each:
            for value, rows in outcomes.items():
                if value is not None:
                    twice |= seen.get(value, 0) & rows
                    seen[value] = seen.get(value, 0) | rows
        return twice

    def _distinct(self, node: nodes.Distinct) -> Outcomes:
        surely = self._repeats(map(self._certain, node.values))
        return {True: self._every & ~surely, False: self._repeats(map(self.outcomes, node.values))}

    def _all_equal(self, node: nodes.AllEqual) -> Outcomes:
        each = [self.outcomes(value) for value in node.values]
        holds = seen = fails = 0
        for value in dict.fromkeys(value for outcomes in each for value in outcomes):
            shared = self._every
            for outcomes in each:
                shared &= outcomes.get(value, 0) | outcomes.get(None, 0)
            holds |= shared
            somewhere = 0 if value is None else union(outcomes.get(value, 0) for outcomes in each)
            fails |= seen & somewhere
            seen |= somewhere
        return {True: holds, False: fails}

    def _contains(self, node: nodes.Contains) -> Outcomes:
        holds = union(self.outcomes(operand).get(node.wanted, 0) for operand in node.operands)
        surely = union(self._certain(operand).get(node.wanted, 0) for operand in node.operands)
        return {True: holds, False: self._every & ~surely}

    def _accepts(self, node: nodes.Accepts) -> Outcomes:
        moves, starts, ends = node.automaton
        states, decided = dict.fromkeys(starts, self._every), self._every
        for value in node.values:
            decided &= union(self._certain(value).values())
            after: Outcomes = {}
            for symbol, rows in self.outcomes(value).items():
                for state, reached in states.items():
                    if both := rows & reached:
                        for onward in (state,) if symbol is None else moves.get(state, {}).get(symbol, ()):
                            after[onward] = after.get(onward, 0) | both
            states = after
        holds = union(rows for state, rows in states.items() if state in ends)
        return {True: holds, False: self._every & ~(holds & decided)}


_MEANINGS: dict[type, Callable[[Evaluator, Any], Outcomes]] = {
    nodes.Table: Evaluator._table,
    nodes.TruthTable: Evaluator._table,
    nodes.And: Evaluator._and,
    nodes.Not: Evaluator._not,
    nodes.Case: Evaluator._case,
    nodes.Sum: Evaluator._sum,
    nodes.Within: Evaluator._within,
    nodes.Distinct: Evaluator._distinct,
    nodes.AllEqual: Evaluator._all_equal,
    nodes.Contains: Evaluator._contains,
    nodes.Accepts: Evaluator._accepts,
}


class Leaves(NamedTuple):
    """The slots that some nodes are made of, and the `opaque` nodes among them, which cannot be evaluated here."""

    slots: tuple[Slot, ...]
    opaque: tuple[Node, ...]


def leaves(slots: Slots, values: Sequence[Term], beneath: Slot | None = None) -> Leaves:
    """With `beneath`, that slot is not read but worked out from others."""
    found: dict[Slot, None] = {}
    opaque = []
    stack = list(dict.fromkeys(nodes.nodes_in(values)))
    seen = set(stack)
    while stack:
        node = stack.pop()
        reading = slots.readings.get(node)
        if reading and reading.slot is not beneath:
            found[reading.slot] = None
        elif type(node) not in _MEANINGS or (type(node) is nodes.Sum and node.span > _WIDEST_SUM):
            opaque.append(node)
        else:
            stack += [operand for operand in node.operands if operand not in seen]
            seen.update(node.operands)
    return Leaves(tuple(sorted(found, key=lambda slot: slot.first)), tuple(opaque))


def by_option(slots: Slots, slot: Slot) -> Evaluator:
    """An evaluator with a row for each option of one slot."""
    masks = {option: 1 << at for at, option in enumerate(slot.numbers)}
    return Evaluator(slots, (slot,), masks, slot.mask >> slot.first)


class Literal(NamedTuple):
    """A test of one slot, as the options for which it holds and those for which it fails."""

    yes: Options
    no: Options


def literal(slots: Slots, test: Test) -> Literal | None:
    if isinstance(test, bool):
        return Literal(slots.everything, 0) if test else Literal(0, slots.everything)
    found = leaves(slots, [test])
    if found.opaque or len(found.slots) != 1:
        return None
    (slot,) = found.slots
    yes = by_option(slots, slot).may_hold(test) << slot.first
    return Literal(yes, slot.mask & ~yes)
