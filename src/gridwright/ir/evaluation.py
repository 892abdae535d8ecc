"""Evaluating nodes, where some unknowns may still be open."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from typing import Any, cast

from gridwright.ir import nodes
from gridwright.ir.area_evaluation import AreaChecker
from gridwright.ir.nodes import Node, Scalar, Term, Test
from gridwright.ir.outcomes import EITHER, NO, YES, Outcomes, outcome


class Checker(AreaChecker):
    """Gives each node the values that it could still have.

    `known` holds the possible values of some nodes. Any other unknown is open, unless `choose` picks its value. The
    outcomes always include the true ones, and are exact once nothing is open.
    """

    def __init__(
        self, known: Mapping[Node, Outcomes] | None = None, choose: Callable[[nodes.Var], Scalar] | None = None
    ) -> None:
        super().__init__()
        self._outcomes: dict[Node, Outcomes] = dict(known or {})
        self._choose = choose

    def outcomes(self, value: Term) -> Outcomes:
        if not isinstance(value, Node):
            return (value,)
        found = self._outcomes.get(value)
        if found is None:
            found = self._outcomes[value] = _MEANINGS[type(value)](self, value)
        return found

    def truth(self, test: Test) -> bool | None:
        found = self.outcomes(test)
        return bool(found[0]) if len(found) == 1 else None

    def value(self, value: Term) -> Scalar:
        """The value of something that is decided."""
        (found,) = self.outcomes(value)
        return found

    def _var(self, node: nodes.Var) -> Outcomes:
        return (self._choose(node),) if self._choose else node.domain

    def _table(self, node: nodes.Table | nodes.TruthTable) -> Outcomes:
        places = [0]
        for operand in node.operands:
            domain = operand.domain
            spots = [domain.index(v) for v in self.outcomes(operand) if v in domain]
            places = [place * len(domain) + spot for place in places for spot in spots]
        if len(places) == 1:
            return (node.outputs[places[0]],)
        return _each_once([node.outputs[place] for place in places]) or node.domain

    def _and(self, node: nodes.And) -> Outcomes:
        result: Outcomes = YES
        for operand in node.operands:
            found = self.outcomes(operand)
            if len(found) > 1:
                result = EITHER
            elif not found[0]:
                return NO
        return result

    def _not(self, node: nodes.Not) -> Outcomes:
        found = self.outcomes(node.operands[0])
        return EITHER if len(found) > 1 else NO if found[0] else YES

    def _case(self, node: nodes.Case) -> Outcomes:
        found: list[Scalar] = []
        for guard, value in node.branches:
            holds = self.truth(guard)
            if holds:
                return self.outcomes(value)
            if holds is None:
                found += self.outcomes(value)
        if found and node.complete:
            return _each_once(found)
        # A complete case with no branch arises only where what made it complete has failed too.
        return _each_once([*found, None]) if node.blankable else _each_once(found) or node.domain[:1]

    def _sum(self, node: nodes.Sum) -> Outcomes:
        low = high = node.constant
        for weight, operand in zip(node.weights, node.operands, strict=True):
            found = cast("Sequence[int | None]", self.outcomes(operand))
            numbers = [weight * (v or 0) for v in ((found[0], found[-1]) if type(found) is range else found)]
            low, high = low + min(numbers), high + max(numbers)
        return range(low, high + 1)

    def _within(self, node: nodes.Within) -> Outcomes:
        totals = cast("Sequence[int]", self.outcomes(node.total))
        low, high = totals[0], totals[-1]
        return outcome(node.least <= low and high <= node.most, low <= node.most and node.least <= high)

    def _distinct(self, node: nodes.Distinct) -> Outcomes:
        found = [self.outcomes(value) for value in node.values]
        settled = [values[0] for values in found if len(values) == 1 and values[0] is not None]
        if len(set(settled)) < len(settled):
            return NO
        if all(len(values) == 1 for values in found):
            return YES
        everything = [v for values in found for v in values if v is not None]
        return outcome(len(set(everything)) == len(everything), True)

    def _all_equal(self, node: nodes.AllEqual) -> Outcomes:
        found = [set(self.outcomes(value)) for value in node.values]
        present = [values for values in found if None not in values]
        return outcome(len(set().union(*found) - {None}) <= 1, not present or bool(set.intersection(*present)))

    def _contains(self, node: nodes.Contains) -> Outcomes:
        able = [found for operand in node.operands if node.wanted in (found := self.outcomes(operand))]
        return outcome(any(len(found) == 1 for found in able), bool(able))

    def _accepts(self, node: nodes.Accepts) -> Outcomes:
        moves, starts, ends = node.automaton
        states, decided = set(starts), True
        for value in node.values:
            symbols = self.outcomes(value)
            decided = decided and len(symbols) == 1
            after = {to for state, symbol in product(states, symbols) for to in moves.get(state, {}).get(symbol, ())}
            states = after | states if None in symbols else after
        able = not ends.isdisjoint(states)
        return outcome(able and decided, able)


def _each_once(values: Collection[Scalar]) -> Outcomes:
    return tuple(dict.fromkeys(values))


_MEANINGS: dict[type, Callable[[Checker, Any], Outcomes]] = {
    nodes.Var: Checker._var,
    nodes.Table: Checker._table,
    nodes.TruthTable: Checker._table,
    nodes.And: Checker._and,
    nodes.Not: Checker._not,
    nodes.Case: Checker._case,
    nodes.Sum: Checker._sum,
    nodes.Within: Checker._within,
    nodes.Distinct: Checker._distinct,
    nodes.AllEqual: Checker._all_equal,
    nodes.Contains: Checker._contains,
    nodes.Accepts: Checker._accepts,
    nodes.Connected: Checker.connected,
    nodes.NoInnerBorder: Checker.no_inner_border,
    nodes.Together: Checker.together,
    nodes.Reaches: Checker.reaches,
    nodes.Apart: Checker.apart,
    nodes.Rectangular: Checker.rectangular,
    nodes.PartSize: Checker.part_size,
    nodes.Congruent: Checker.congruent,
}
