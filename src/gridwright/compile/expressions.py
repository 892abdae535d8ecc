"""Expressions, turned from trees into functions of the local names."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import TypeAlias, TypeVar, cast

from gridwright.compile.calls import Site, senseless
from gridwright.compile.operators import operation, relate, subscript
from gridwright.compile.run import Code, Names, Run
from gridwright.compile.values.cases import by_cases
from gridwright.compile.values.choices import as_members, if_else, like, plain
from gridwright.compile.values.lists import (
    Endless,
    Entry,
    Order,
    Ring,
    Senseless,
    entries,
    entries_with_repeats,
    gather,
    listed,
    order_of,
    paired,
    truth,
)
from gridwright.compile.values.partitions import Areas, Part
from gridwright.compile.values.positions import first_of, position_reader, sliced, unpacked
from gridwright.compile.values.sharing import shared_out
from gridwright.compile.values.unknowns import Layer
from gridwright.compile.values.value import Value, as_int, as_number, as_test
from gridwright.errors import PuzzleError
from gridwright.ir.logic import all_of, both, defined, negate
from gridwright.ir.nodes import Node, Test, Unbounded, kind_of, too_many_values
from gridwright.language.notes import Notes
from gridwright.language.rule import Rule
from gridwright.language.source import Source
from gridwright.language.syntax import SYMBOLS
from gridwright.language.value_types import LISTS, NUMBERS
from gridwright.language.words import Word
from gridwright.meter import forecasting, spend
from gridwright.puzzle.witness import Turn
from gridwright.shortcuts import OFF, Shortcut

Result = TypeVar("Result")
Binder: TypeAlias = Callable[[Names, Value], None]
Trail: TypeAlias = tuple[tuple[Order | None, int], ...]  # for each loop, its list's order and the entry that it is at


class Expressions:
    """The compiler for one definition. A fault in the catalogue gets no place here, so it lands on the user's line."""

    def __init__(self, run: Run, notes: Notes, source: Source, own: bool) -> None:
        self.run, self.notes, self.source, self.own = run, notes, source, own
        self.size = 0  # how many expressions it has compiled, as a measure of the work of running them

    def compile(self, node: ast.expr) -> Code:
        code = self._bare(node)
        if node in self.notes.may_fail and self.notes.types[node].kind == "test":
            return partial(self.run.may_fail, code, as_test=False)
        return code

    def test(self, node: ast.expr) -> Callable[[Names], Test]:
        code = self._bare(node)
        if node in self.notes.may_fail:
            return lambda names: truth(self.run.may_fail(lambda names: plain(code(names)), names, as_test=True))
        if isinstance(node, ast.Compare):
            return cast("Callable[[Names], Test]", code)
        return lambda names: truth(plain(code(names)))

    def _bare(self, node: ast.expr) -> Code:
        self.size += 1
        code: Code = getattr(self, f"_{type(node).__name__}")(node)
        return code if isinstance(node, ast.Constant) else self.placed(node, code)

    def placed(self, node: ast.expr | ast.stmt, code: Code) -> Code:
        """The same code, with its errors put at the node."""
        if not self.own:
            return code

        def located(names: Names) -> Value:
            try:
                return code(names)
            except PuzzleError as error:
                raise error.at(self.source.place(node.lineno, node.col_offset)) from None

        return located

    def binder(self, target: ast.expr) -> Binder:
        if isinstance(target, ast.Name):
            name = target.id
            return lambda names, value: names.__setitem__(name, value)
        assert isinstance(target, ast.Tuple | ast.List)
        binders = [self.binder(item) for item in target.elts]

        def unpack(names: Names, value: Value) -> None:
            try:
                items = unpacked(value, len(binders))
            except Senseless as error:
                senseless(error, target, self.notes)
                items = [None] * len(binders)
            for bind, item in zip(binders, items, strict=True):
                bind(names, item)

        return unpack

    def turns(self, xs: Value) -> Callable[[int], Hashable]:
        """What each entry of a list adds to the address of a witness that is made in its turn."""
        position, found = position_reader(xs), entries(xs)
        return lambda i: i if type(xs) is tuple else Turn(found[i][0], partial(position, i))

    def _Constant(self, node: ast.Constant) -> Code:
        value = node.value
        assert value is None or isinstance(value, int | str)
        return lambda names: value

    def _Name(self, node: ast.Name) -> Code:
        name, own, look_up = node.id, self.own, self.run.look_up
        return lambda names: names[name] if name in names else look_up(name, own)

    def _List(self, node: ast.List) -> Code:
        items = [self.compile(item) for item in node.elts]
        return lambda names: listed([plain(item(names)) for item in items])

    def _Tuple(self, node: ast.Tuple) -> Code:
        items = [self.compile(item) for item in node.elts]
        return lambda names: paired([plain(item(names)) for item in items])

    def _BinOp(self, node: ast.BinOp) -> Code:
        operate = operation(SYMBOLS[type(node.op)], on_lists=self.notes.types[node].kind in LISTS)
        left, right = self.compile(node.left), self.compile(node.right)
        return lambda names: operate(left(names), right(names))

    def _UnaryOp(self, node: ast.UnaryOp) -> Code:
        if isinstance(node.op, ast.Not):
            test = self.test(node.operand)
            return lambda names: negate(test(names))
        operate, operand = operation("-" if isinstance(node.op, ast.USub) else "+", False), self.compile(node.operand)
        return lambda names: operate(0, operand(names))

    def _BoolOp(self, node: ast.BoolOp) -> Code:
        """A test or, where it joins numbers, the number that Python would give."""
        conjunction, is_test = isinstance(node.op, ast.And), self.notes.types[node].kind == "test"
        codes = [self.test(value) if is_test else self.compile(value) for value in node.values]

        def combine(names: Names) -> Value:
            conditions = self.run.context.conditions
            start, values = len(conditions), []
            for code in codes:
                values.append(result := plain(code(names)))
                conditions.append(truth(result) if conjunction else negate(truth(result)))
                if conditions[-1] is False:
                    break
            passed = conditions[start:]
            del conditions[start:]
            if is_test:
                return all_of(passed) if conjunction else negate(all_of(passed))
            if conjunction:
                return if_else(all_of(passed[:-1]), values[-1], 0) if len(values) == len(codes) else 0
            return first_of(list(zip([*map(negate, passed[:-1]), True], values, strict=True)))

        return combine

    def _Compare(self, node: ast.Compare) -> Code:
        first = self.compile(node.left)
        rest = [(SYMBOLS[type(op)], self.compile(right)) for op, right in zip(node.ops, node.comparators, strict=True)]

        def chain(names: Names) -> Test:
            left = first(names)
            whole: Test = True
            for symbol, code in rest:
                right = code(names)
                whole, left = both(whole, relate(symbol, left, right)), right
            return whole

        return chain

    def _IfExp(self, node: ast.IfExp) -> Code:
        test, yes, no, run = self.test(node.test), self.compile(node.body), self.compile(node.orelse), self.run

        def choose(names: Names) -> Value:
            holds = test(names)
            if isinstance(holds, bool):
                return (yes if holds else no)(names)
            return if_else(holds, run.under(holds, yes, names), run.under(negate(holds), no, names))

        return choose

    def _Subscript(self, node: ast.Subscript) -> Code:
        if isinstance(node.slice, ast.Slice):
            return self._slice(node, node.slice)
        whole, inner = self.compile(node.value), node.slice

        def readable(names: Names) -> Value:
            found = whole(names)
            return self.run.as_layer(found, self.notes.callees[node, found]) if isinstance(found, Rule) else found

        if self._is_first_cell(inner) and isinstance(inner, ast.Subscript):
            cells = self.compile(inner.value)

            def at_first(names: Names) -> Value:
                layer, xs = readable(names), cells(names)
                return layer.at_first(xs) if isinstance(layer, Layer) else subscript(layer, subscript(xs, 0))

            return at_first
        key = self.compile(inner)
        return lambda names: subscript(readable(names), key(names))

    def _is_first_cell(self, node: ast.expr) -> bool:
        types = self.notes.types
        return isinstance(node, ast.Subscript) and types[node].kind == "cell" and ast.unparse(node.slice) == "0"

    def _slice(self, node: ast.Subscript, ends: ast.Slice) -> Code:
        xs = self.compile(node.value)
        parts = [[self.compile(end)] if end else [] for end in (ends.lower, ends.upper, ends.step)]

        def cut(names: Names) -> Value:
            whole = as_members(xs(names))
            start, stop = ([code(names) for code in part] for part in parts[:2])
            step = [as_number(plain(code(names))) for code in parts[2]]
            try:
                if step and (step[0] is None or isinstance(step[0], Node)):
                    return by_cases(step[0], lambda known: sliced(whole, start, stop, as_int(known)))
                return sliced(whole, start, stop, *map(as_int, step))
            except Senseless as error:
                senseless(error, node, self.notes)
                return None

        return cut

    def _Call(self, node: ast.Call) -> Code:
        called, site = self.compile(node.func), Site(self.run, self.notes, node)
        positional, by_name = self.arguments(node)

        @cache
        def caller(function: Word) -> Code:
            lone = self._ignores_repeats(node, function)
            codes = [self.placed(lone, self._comprehension(lone, function.name))] if lone else positional
            bound, needed = function.bind(codes, by_name)
            return lambda names: site.word(function, [(name, code(names)) for name, code in bound], needed)

        def call(names: Names) -> Value:
            function = called(names)
            if isinstance(function, Word):
                return caller(function)(names)
            if isinstance(function, Rule):
                return self.call_rule(self.run.call, node, function, positional, by_name, names)
            return subscript(function, positional[0](names))

        return call

    def arguments(self, node: ast.Call) -> tuple[list[Code], dict[str, Code]]:
        positional = [self.compile(argument) for argument in node.args]
        return positional, {keyword.arg or "": self.compile(keyword.value) for keyword in node.keywords}

    def call_rule(
        self,
        call: Callable[[Rule, Notes, Names], Result],
        node: ast.Call,
        rule: Rule,
        positional: list[Code],
        by_name: dict[str, Code],
        names: Names,
    ) -> Result:
        given = {name: plain(code(names)) for name, code in rule.bind(positional, by_name).items()}
        address = self.run.context.address
        address.append(node)
        found = call(rule, self.notes.callees[node, rule], given)
        address.pop()
        return found

    def _ignores_repeats(self, node: ast.Call, word: Word) -> ast.ListComp | ast.GeneratorExp | None:
        """The comprehension that is all that a word is given, if the word's answer is the same when members repeat."""
        lone = node.args[0] if len(node.args) == 1 and not node.keywords else None
        if not isinstance(lone, ast.ListComp | ast.GeneratorExp) or lone in self.notes.addressed:
            return None
        member = self.notes.types[lone].member.kind
        simple = word.name in ("min", "max", "same") and member in (*NUMBERS, "text", "cell", "shape")
        return lone if simple or word.name in ("all", "any") else None

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, word: str | None = None) -> Code:
        """`word` is the one that gets the list, if members may then come up several times."""
        repeats = word is not None
        before = self.size
        loops = [(self.binder(g.target), self.compile(g.iter), [self.test(t) for t in g.ifs]) for g in node.generators]
        item, addressed = self.compile(node.elt), node in self.notes.addressed
        cost = 4 + (self.size - before) // 2

        def collect(outer: Names) -> Value:
            names, context = dict(outer), self.run.context
            found: list[Entry] = []
            trails: list[Trail] = []

            def loop(depth: int, xs: Value, guard: Test, trail: Trail, names: Names) -> None:
                bind, _, tests = loops[depth]
                endless = type(xs) is Endless
                order, members = (None, entries_with_repeats(xs)) if repeats or endless else (order_of(xs), entries(xs))
                turn = self.turns(xs) if addressed else None
                spend(len(members) * cost)
                for i, (inside, value) in enumerate(forecasting(members)):
                    context.conditions.append(inside := both(guard, inside))
                    context.address.append(turn(i) if turn else None)
                    so_far = len(found)
                    if inside is not False:
                        bind(names, value)
                    for test in tests:
                        context.conditions[-1] = inside = inside is not False and both(inside, test(names))
                    if depth + 1 == len(loops):
                        result = None if inside is False else plain(item(names))
                        if word == "all" and type(xs) is Areas and kind_of(result) is bool and _shares():
                            result = shared_out(as_test(result), [cast("Part", value)])
                        found.append((both(inside, defined(result)), result))
                        trails.append((*trail, (order, i)))
                    elif inside is not False:
                        loop(depth + 1, loops[depth + 1][1](names), inside, (*trail, (order, i)), dict(names))
                    context.address.pop()
                    context.conditions.pop()
                    if (
                        endless
                        and not repeats
                        and type(value) is Unbounded
                        and any(g is not False for g, _ in found[so_far:])
                    ):
                        raise too_many_values()

            loop(0, source := loops[0][1](names), True, (), names)
            if repeats:
                return gather(found, defined(source))
            order = order_of(source) if len(loops) == 1 else _nested_order(trails)
            return like(source, gather(found, defined(source), order), Ring)

        return collect

    _ListComp = _GeneratorExp = _comprehension


def _shares() -> bool:
    """Whether a loop takes each area once for each of its cells, and each of those claims only its own share."""
    return OFF.isdisjoint((Shortcut.REPEATS, Shortcut.SHARING))


def _nested_order(trails: list[Trail]) -> Order | None:
    """The order of what loops inside loops make, if any of them runs in an unknown order."""

    def before(one: int, other: int) -> Test:
        for (order, i), (_, j) in zip(trails[one], trails[other], strict=True):
            if i != j:
                return order.before(i, j) if order else i < j
        return False

    return Order(before) if any(order for trail in trails for order, _ in trail) else None
