"""Tests as flat constraints over small variables, which is what the kernel solves.

A variable is a set of bits, one for each value. A literal says that a variable has one of some values. Each constraint
holds where its condition, a literal, does; solver/kernel/propagate.c says what the data of each kind mean.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import combinations, pairwise
from typing import NamedTuple

from gridwright.ir import nodes
from gridwright.ir.bitsets import Coding, Unsupported, automaton_data, coding_of, function_data, table_data
from gridwright.ir.logic import all_of, any_of, defined, negate
from gridwright.ir.nodes import And, Case, Node, Not, Sum, Table, Term, Test, TruthTable, Var, is_wide
from gridwright.ir.scalars import compare
from gridwright.meter import spend


class Kind(IntEnum):
    CLAUSE, TABLE, FUNCTION, ELEMENT, SUM, DISTINCT, AUTOMATON = range(7)


Literal = tuple[int, int]
_TRUE, _FALSE = (-1, -1), (-1, 0)  # of a fragment's first variable, which is a constant
_LONGEST = 256  # terms. Finding out which of them differ takes cubic time, and the kernel cannot pause in that.


class Fragment(NamedTuple):
    """Constraints over numbered inputs, so that they can be stamped on any unknowns with the same domains."""

    code: bytes
    variables: int  # of its own
    kinds: Counter[Kind]  # of its constraints
    units: int  # how many of those are about one variable
    houses: Sequence[Sequence[int]]  # inputs that always differ
    sums: Sequence[tuple[Sequence[int], int]]  # inputs that always have that sum


def flatten(claims: Iterable[tuple[Test, Test]], terms: Iterable[Node] = ()) -> tuple[Fragment, Sequence[Node]]:
    """The fragment in which each test holds where its guard does, and its inputs. Raises Unsupported.

    The inputs are the `terms`, and the unknowns that the claims mention.
    """
    flat = _Flattener(terms)
    for guard, test in claims:
        flat.force(test, True, _negated(flat.half_reify(guard, False)))
    return flat.fragment(), list(flat.inputs)


def flatten_sums(sums: Iterable[tuple[Sequence[int], Sequence[int], int]]) -> Fragment:
    """The fragment in which some inputs, less some others, have each total. Their bits must be their values."""
    flat = _Flattener(())
    for added, taken, total in sums:
        flat.add(Kind.SUM, _TRUE, [*added, *taken], [total, total, *[1] * len(added), *[-1] * len(taken)])
    return flat.fragment()


def _negated(literal: Literal) -> Literal:
    return literal[0], ~literal[1]


class _Flattener:
    """Inputs are numbered from 0 up, and further variables from -1 down. Those follow once the inputs are settled."""

    def __init__(self, terms: Iterable[Node]) -> None:
        self.inputs = {term: number for number, term in enumerate(dict.fromkeys(terms))}
        self.domains = [1]
        self.code: list[int] = []
        self.kinds, self.units = Counter[Kind](), 0
        self.houses: list[Sequence[int]] = []
        self.sums: list[tuple[Sequence[int], int]] = []
        self._variables: dict[object, int] = {}
        self._exact: dict[Node, Literal] = {}
        self._halves: dict[tuple[Node, bool], Literal] = {}
        self._forced: set[tuple[Node, bool, Literal]] = set()
        for term in list(self.inputs):
            self.variable(term)

    def fragment(self) -> Fragment:
        code = array("q", [len(self.domains), self.kinds.total(), *self.domains, *self.code])
        return Fragment(code.tobytes(), len(self.domains), self.kinds, self.units, self.houses, self.sums)

    def _new(self, domain: int) -> int:
        self.domains.append(domain)
        return -len(self.domains)

    def add(self, kind: Kind, condition: Literal, variables: Sequence[int], data: Sequence[int] = ()) -> None:
        if kind in (Kind.SUM, Kind.DISTINCT) and len(variables) > _LONGEST:
            raise Unsupported
        spend(4 + len(data) // 16)
        self.kinds[kind] += 1
        self.units += len(variables) == 1
        self.code += (kind, *condition, len(variables), len(data), *variables, *data)

    def _clause(self, literals: Iterable[Literal]) -> None:
        merged: dict[int, int] = {}
        for variable, values in literals:
            if values:
                merged[variable] = merged.get(variable, 0) | values
        if -1 not in merged.values():
            self.add(Kind.CLAUSE, _TRUE, list(merged), list(merged.values()))

    def variable(self, term: Node) -> int:
        """The variable of a term, whose bits are `coding_of` the term."""
        found = self._variables.get(term)
        if found is None:
            domain = coding_of(term).domain
            found = self.inputs.setdefault(term, len(self.inputs)) if type(term) is Var else self.inputs.get(term)
            found = self._variables[term] = self._new(domain) if found is None else found
            if type(term) is not Var:
                self._define(term, found)
        return found

    def _define(self, term: Node, variable: int) -> None:
        if term.kind is bool:
            if term in self._exact or type(term) is Not or _is_unary(term):
                literal = self.reify(term)
                self._clause([(variable, 1), literal])
                self._clause([(variable, 2), _negated(literal)])
            else:
                self._tie(term, variable)
        elif type(term) is Table:
            operands = [*map(self.variable, term.operands), variable]
            data = function_data(tuple(map(coding_of, term.operands)), term.outputs, coding_of(term))
            self.add(Kind.TABLE if len(operands) == 2 else Kind.FUNCTION, _TRUE, operands, data)
        elif type(term) is Case:
            self._element(term, variable)
        elif type(term) is Sum and (offset := coding_of(term).offset) is not None:
            self._sum(term, offset - term.constant, offset - term.constant, _TRUE, variable)
        else:
            raise Unsupported

    def _element(self, term: Case, variable: int) -> None:
        coding = coding_of(term)
        otherwise = negate(any_of([guard for guard, _ in term.branches])), None if term.blankable else term.domain[0]
        variables, data = [variable], []
        for guard, branch in (*term.branches, otherwise):
            if guard is not False:
                holder, values = self.reify(guard)
                variables += (holder, self._recoded(branch, coding))
                data.append(values)
        self.add(Kind.ELEMENT, _TRUE, variables, data)

    def _recoded(self, term: Term, coding: Coding) -> int:
        """A variable for the term that has the bits of another coding."""
        if not isinstance(term, Node):
            bit = 1 << coding.bits[term]
            if bit not in self._variables:
                self._variables[bit] = self._new(bit)
            return self._variables[bit]
        own = coding_of(term)
        if own is coding or (own.offset is not None and own.offset == coding.offset):
            return self.variable(term)
        if (term, coding) not in self._variables:
            view = self._variables[term, coding] = self._new(coding.mask(term.domain))
            data = function_data((own,), tuple(term.domain), coding)
            self.add(Kind.TABLE, _TRUE, (self.variable(term), view), data)
        return self._variables[term, coding]

    def _aligned(self, terms: Sequence[Term]) -> tuple[list[int], Coding]:
        """Variables in which equal values have the same bit."""
        domains = dict.fromkeys(coding_of(term).values if isinstance(term, Node) else (term,) for term in terms)
        coding = Coding.of(tuple(dict.fromkeys([value for domain in domains for value in domain])))
        return [self._recoded(term, coding) for term in terms], coding

    def reify(self, test: Test) -> Literal:
        """The literal that holds exactly when the test does."""
        if isinstance(test, bool):
            return _TRUE if test else _FALSE
        if type(test) is Not:
            return _negated(self.reify(test.operands[0]))
        if test not in self._exact:
            if type(test) is TruthTable and len(test.operands) == 1:
                term = test.operands[0]
                self._exact[test] = self.variable(term), coding_of(term).where(test.outputs)
            else:
                self.variable(test)
        return self._exact[test]

    def _tie(self, test: Node, variable: int) -> None:
        literal = variable, 2
        if type(test) is And:
            parts = list(map(self.reify, test.operands))
            for part in parts:
                self._clause([_negated(literal), part])
            self._clause([literal, *map(_negated, parts)])
        else:
            self._write(test, True, literal)
            self._write(test, False, _negated(literal))
        self._exact[test] = literal

    def half_reify(self, test: Test, holds: bool) -> Literal:
        """A literal that implies the test, or with `holds` false its opposite, and can hold whenever that does."""
        if type(test) is Not:
            return self.half_reify(test.operands[0], not holds)
        if isinstance(test, bool) or test in self._exact or _is_unary(test):
            return self.reify(test) if holds else _negated(self.reify(test))
        if (test, holds) not in self._halves:
            self._halves[test, holds] = literal = self._new(3), 2
            self._write(test, holds, literal)
        return self._halves[test, holds]

    def force(self, test: Test, holds: bool, condition: Literal) -> None:
        """Make the test hold, or fail, where the condition holds."""
        if type(test) is Not:
            self.force(test.operands[0], not holds, condition)
        elif isinstance(test, bool) or test in self._exact or _is_unary(test):
            self._clause([_negated(condition), self.half_reify(test, holds)])
        elif type(test) is And and holds and condition != _TRUE:
            for part in test.operands:  # each gets a literal, or conjunctions that share their start would be repeated
                self._clause([_negated(condition), self.half_reify(part, True)])
        elif (test, holds, condition) not in self._forced:
            self._forced.add((test, holds, condition))
            self._write(test, holds, condition)

    def _write(self, test: Node, holds: bool, condition: Literal) -> None:
        match test:
            case And() if holds:
                for part in test.operands:
                    self.force(part, True, condition)
            case And():
                self._clause([_negated(condition), *[self.half_reify(part, False) for part in test.operands]])
            case TruthTable():
                self._table(test, holds, condition)
            case nodes.Within(total=total, least=least, most=most) if holds:
                self._sum(total, least, most, condition)
            case nodes.Within(total=total, least=least, most=most):
                sides = [(low, high) for low, high in ((total.low, least - 1), (most + 1, total.high)) if low <= high]
                literals = [condition] if len(sides) == 1 else [(self._new(3), 2) for _ in sides]
                self._clause([_negated(condition), *literals])
                for (low, high), literal in zip(sides, literals, strict=True):
                    self._sum(total, low, high, literal)
            case nodes.Distinct(values=values) if holds and len(set(values)) == len(values):
                self._distinct(self._aligned(values)[0], condition)
            case nodes.Distinct(values=values):
                self.force(any_of([compare("==", a, b) for a, b in combinations(values, 2)]), not holds, condition)
            case nodes.AllEqual(values=values):
                pairs = pairwise(values) if all(defined(x) is True for x in values) else combinations(values, 2)
                self.force(all_of([negate(compare("!=", a, b)) for a, b in pairs]), holds, condition)
            case nodes.Contains(operands=terms, wanted=wanted):
                literals = [(self.variable(term), coding_of(term).mask([wanted])) for term in terms]
                for some in [literals] if holds else [[_negated(literal)] for literal in literals]:
                    self._clause([_negated(condition), *some])
            case nodes.Accepts(values=values, automaton=automaton):
                variables, coding = self._aligned(values)
                self.add(Kind.AUTOMATON, condition, variables, automaton_data(automaton, coding, len(values), holds))
            case _:
                raise Unsupported

    def _distinct(self, variables: Sequence[int], condition: Literal) -> None:
        self.add(Kind.DISTINCT, condition, variables)
        if condition == _TRUE and min(variables) >= 0:
            self.houses.append(variables)

    def _table(self, test: TruthTable, holds: bool, condition: Literal) -> None:
        variables = list(map(self.variable, test.operands))
        table = table_data(*map(coding_of, test.operands), test.outputs, holds)
        if table.is_distinct or (table.differ and condition == _TRUE):
            self._distinct(variables, condition)
        if not table.is_distinct:
            self.add(Kind.TABLE, condition, variables, table.rows)
        if table.total is not None and condition == _TRUE and min(variables) >= 0:
            self.sums.append((variables, table.total))

    def _sum(self, total: Sum, least: int, most: int, condition: Literal, less: int | None = None) -> None:
        """The operands of `total`, less a variable, sum to something from `least` to `most`."""
        weights = {} if less is None else {less: -1}
        shift = 0
        for weight, variable, offset in self._terms(zip(total.weights, total.operands, strict=True)):
            weights[variable] = weights.get(variable, 0) + weight
            shift += weight * offset
        variables = [variable for variable, weight in weights.items() if weight]
        self.add(Kind.SUM, condition, variables, [least - shift, most - shift, *map(weights.__getitem__, variables)])
        if least == most and condition == _TRUE and set(weights.values()) == {1} and min(variables) >= 0 and not shift:
            self.sums.append((variables, least))

    def _terms(self, terms: Iterable[tuple[int, Node]]) -> Iterable[tuple[int, int, int]]:
        """Each weight, a variable whose bits count up, and the number that its first bit stands for."""
        for weight, term in terms:
            offset = coding_of(term).offset
            if offset == 0 or (offset is not None and not term.blankable):
                yield weight, self.variable(term), offset
            elif is_wide(term):
                raise Unsupported
            else:
                yield from [(weight * value, self._indicator(term, value), 0) for value in term.numbers if value]

    def _indicator(self, term: Node, value: int) -> int:
        """A variable that is 1 where the term has the value, and else 0."""
        if (term, value) not in self._variables:
            coding, flag = coding_of(term), self._new(3)
            data = function_data((coding,), tuple([int(x == value) for x in coding.values]), Coding.of((0, 1)))
            self.add(Kind.TABLE, _TRUE, (self.variable(term), flag), data)
            self._variables[term, value] = flag
        return self._variables[term, value]


def _is_unary(test: Node) -> bool:
    return type(test) is TruthTable and len(test.operands) == 1
