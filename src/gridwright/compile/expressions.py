"""Expressions, turned from trees into functions of the interpreter and the local names."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from gridwright.compile.operators import COORDINATES, NUMBERS, as_list, operate, relate, subscript
from gridwright.compile.values.choices import by_cases, if_else, plain
from gridwright.compile.values.lists import (
    Endless,
    Entry,
    Order,
    entries,
    gather,
    listed,
    loose_entries,
    named,
    order_of,
    ring,
    truth,
)
from gridwright.compile.values.positions import first_of, sliced, unpacked
from gridwright.errors import PuzzleError
from gridwright.ir.logic import all_of, both, defined, negate
from gridwright.ir.nodes import Huge, Test, Value, kind_of, too_many_values
from gridwright.ir.work import spend
from gridwright.language.rule import Rule
from gridwright.language.source import Source
from gridwright.language.word import Word

if TYPE_CHECKING:
    from gridwright.compile.interpreter import Interpreter

Names: TypeAlias = dict[str, Value]
Code: TypeAlias = Callable[["Interpreter", Names], Value]
Binder: TypeAlias = Callable[[Names, Value], None]

_SYMBOLS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**", ast.BitAnd: "&",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in",
    ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not",
}  # fmt: skip


class Expressions:
    """The compiler for one definition. A fault in the catalogue gets no place here, so it lands on the user's line."""

    def __init__(self, source: Source, own: bool, placed: bool = True) -> None:
        self.source, self.own, self._places = source, own, own and placed
        self.size = 0  # how many expressions it has compiled, as a measure of the work of running them

    def compile(self, node: ast.expr) -> Code:
        self.size += 1
        code: Code = getattr(self, f"_{type(node).__name__}")(node)
        return code if isinstance(node, ast.Constant) else self.placed(node, code)

    def placed(self, node: ast.expr | ast.stmt, code: Code) -> Code:
        """The same code, with its errors put at the node."""
        if not self._places:
            return code

        def located(run: Interpreter, names: Names) -> Value:
            try:
                return code(run, names)
            except PuzzleError as error:
                raise error.at(self.source.place(node.lineno, node.col_offset)) from None

        return located

    def test(self, node: ast.expr) -> Callable[[Interpreter, Names], Test]:
        if isinstance(node, ast.BoolOp):
            self.size += 1
            return self.placed(node, self._BoolOp(node, as_test=True))
        code = self.compile(node)
        if isinstance(node, ast.Compare):
            return code
        return self.placed(node, lambda run, names: truth(plain(code(run, names))))

    def listing(self, node: ast.expr) -> Code:
        code = self.compile(node)
        return self.placed(node, lambda run, names: as_list(code(run, names)))

    def binder(self, target: ast.expr) -> Binder:
        if isinstance(target, ast.Name):
            name = target.id
            return lambda names, value: names.__setitem__(name, value)
        assert isinstance(target, ast.Tuple | ast.List)
        binders = [self.binder(item) for item in target.elts]

        def unpack(names: Names, value: Value) -> None:
            if kind_of(value) not in ("list", "blank"):
                cause = f"{len(binders)} values are needed here, but this is {named(kind_of(value))}."
                raise PuzzleError(cause, suggestion=COORDINATES if kind_of(value) == "cell" else None)
            for bind, item in zip(binders, unpacked(value, len(binders)), strict=True):
                bind(names, item)

        return unpack

    def _Constant(self, node: ast.Constant) -> Code:
        return lambda run, names: node.value

    def _Name(self, node: ast.Name) -> Code:
        name, own = node.id, self.own
        return lambda run, names: names[name] if name in names else run.scope.look_up(name, own)

    def _List(self, node: ast.List) -> Code:
        items = [self.compile(item) for item in node.elts]
        return lambda run, names: listed([run.choice(item, names) for item in items])

    def _Tuple(self, node: ast.Tuple) -> Code:
        items = [self.compile(item) for item in node.elts]
        return lambda run, names: tuple([run.choice(item, names) for item in items])

    def _BinOp(self, node: ast.BinOp) -> Code:
        symbol, left, right = _SYMBOLS[type(node.op)], self.compile(node.left), self.compile(node.right)
        return lambda run, names: operate(symbol, left(run, names), right(run, names))

    def _UnaryOp(self, node: ast.UnaryOp) -> Code:
        if isinstance(node.op, ast.Not):
            test = self.test(node.operand)
            return lambda run, names: negate(test(run, names))
        symbol, operand = "-" if isinstance(node.op, ast.USub) else "+", self.compile(node.operand)
        return lambda run, names: operate(symbol, 0, operand(run, names))

    def _BoolOp(self, node: ast.BoolOp, as_test: bool = False) -> Code:
        """A test. Where its value is wanted and it joins numbers, it is the number that Python would give."""
        conjunction = isinstance(node.op, ast.And)
        codes = [self.test(value) if as_test else self.compile(value) for value in node.values]

        def combine(run: Interpreter, names: Names) -> Value:
            start, values = len(run.conditions), []
            for code in codes:
                values.append(result := plain(code(run, names)) if conjunction else run.choice(code, names))
                run.conditions.append(truth(result) if conjunction else negate(truth(result)))
                if run.conditions[-1] is False:
                    break
            passed = run.conditions[start:]
            del run.conditions[start:]
            if not as_test:
                # The last operand counts as a number even where it can only be blank, as in a hole.
                numeric = kind_of(values[-1]) == "number" or (values[-1] is None and len(values) == len(codes))
                if conjunction and numeric:
                    return if_else(all_of(passed[:-1]), values[-1], 0)
                kinds = {*map(kind_of, values)} - {"test", "blank"}
                if not conjunction and (kinds == {"number"} or (numeric and not kinds)):
                    return first_of(list(zip([*map(negate, passed[:-1]), True], values, strict=True)))
            return all_of(passed) if conjunction else negate(all_of(passed))

        return combine

    def _Compare(self, node: ast.Compare) -> Code:
        first = self.compile(node.left)
        rest = [(_SYMBOLS[type(op)], self.compile(right)) for op, right in zip(node.ops, node.comparators, strict=True)]

        def chain(run: Interpreter, names: Names) -> Test:
            left = first(run, names)
            whole: Test = True
            for symbol, code in rest:
                right = code(run, names)
                if symbol in ("is", "is not"):
                    whole = both(whole, defined(left) if symbol == "is not" else negate(defined(left)))
                else:
                    whole = both(whole, relate(symbol, left, right))
                left = right
            return whole

        return chain

    def _IfExp(self, node: ast.IfExp) -> Code:
        test, yes, no = self.test(node.test), self.compile(node.body), self.compile(node.orelse)

        def choose(run: Interpreter, names: Names) -> Value:
            holds = test(run, names)
            if isinstance(holds, bool):
                return (yes if holds else no)(run, names)
            return if_else(holds, run.under(holds, yes, names), run.under(negate(holds), no, names))

        return choose

    def _Subscript(self, node: ast.Subscript) -> Code:
        if not isinstance(node.slice, ast.Slice):
            whole, key = self.compile(node.value), self.compile(node.slice)
            return lambda run, names: subscript(run.as_layer(whole(run, names)), key(run, names))
        xs = self.listing(node.value)
        parts = [[self.compile(end)] if end else [] for end in (node.slice.lower, node.slice.upper, node.slice.step)]

        def cut(run: Interpreter, names: Names) -> Value:
            start, stop, step = ([plain(code(run, names)) for code in part] for part in parts)
            for end in (*start, *stop, *step):
                if kind_of(end) not in (*NUMBERS, "blank"):
                    cause = f"The ends of a slice are numbers, but one is {named(kind_of(end))}."
                    advice = "A cell's position in a list is index(xs, c)." if kind_of(end) == "cell" else None
                    raise PuzzleError(cause, suggestion=advice)
            whole = xs(run, names)
            if step and not isinstance(step[0], int):
                return by_cases(step[0], lambda known: sliced(whole, start, stop, known))
            return sliced(whole, start, stop, *step)

        return cut

    def _Slice(self, node: ast.Slice) -> Code:
        def refuse(run: Interpreter, names: Names) -> Value:
            raise PuzzleError("Square brackets take one position or one slice.")

        return refuse

    def _Call(self, node: ast.Call) -> Code:
        called, arguments = self.compile(node.func), self.arguments(node)

        def call(run: Interpreter, names: Names) -> Value:
            function = called(run, names)
            return run.apply(function, *arguments(run, names, function))

        return call

    def arguments(self, node: ast.Call) -> Callable[[Interpreter, Names, Value], tuple[list[Value], Names]]:
        positional = [self.compile(argument) for argument in node.args]
        by_name = {keyword.arg or "": self.compile(keyword.value) for keyword in node.keywords}
        loosely = positional
        if len(node.args) == 1 and not by_name and isinstance(lone := node.args[0], ast.GeneratorExp | ast.ListComp):
            made: list[Code] = []

            def loose(run: Interpreter, names: Names) -> Value:
                if not made:
                    made.append(self.placed(lone, self._comprehension(lone, loose=True)))
                return made[0](run, names)

            loosely = [loose]

        def evaluate(run: Interpreter, names: Names, function: Rule | Word) -> tuple[list[Value], Names]:
            codes = loosely if isinstance(function, Word) and function.ignores_repeats else positional
            fresh, values = run.fresh, [code(run, names) for code in codes]
            if codes is not positional and run.fresh > fresh and getattr(function, "relates_members", False):
                values = [code(run, names) for code in positional]
            return values, {name: code(run, names) for name, code in by_name.items()}

        return evaluate

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, loose: bool = False) -> Code:
        before = self.size
        loops = [(self.binder(g.target), self.listing(g.iter), [self.test(t) for t in g.ifs]) for g in node.generators]
        item = self.compile(node.elt)
        cost = 1 + (self.size - before) // 2

        def collect(run: Interpreter, outer: Names) -> Value:
            names, conditions = dict(outer), run.conditions
            found: list[Entry] = []
            trails: list[tuple[tuple[Order | None, int], ...]] = []

            def loop(depth: int, xs: Value, guard: Test, trail: tuple[Any, ...]) -> None:
                bind, _, tests = loops[depth]
                endless = type(xs) is Endless and not loose
                order, members = (None, loose_entries(xs)) if loose or endless else (order_of(xs), entries(xs))
                spend(len(members) * cost)
                for i, (inside, value) in enumerate(members):
                    conditions.append(inside := both(guard, inside))
                    so_far = len(found)
                    if inside is not False:
                        bind(names, value)
                    for test in tests:
                        conditions[-1] = inside = inside is not False and both(inside, test(run, names))
                    if depth + 1 == len(loops):
                        result = None if inside is False else run.choice(item, names)
                        found.append((both(inside, defined(result)), result))
                        if depth:
                            trails.append((*trail, (order, i)))
                    elif inside is not False:
                        loop(depth + 1, loops[depth + 1][1](run, names), inside, (*trail, (order, i)))
                    conditions.pop()
                    if endless and type(value) is Huge and any(kept is not False for kept, _ in found[so_far:]):
                        raise too_many_values()

            loop(0, source := loops[0][1](run, names), True, ())
            order = None if loose else order_of(source) if len(loops) == 1 else _nested_order(trails, ring(source))
            return gather(found, defined(source), order)

        return collect

    _ListComp = _GeneratorExp = _comprehension


def _nested_order(trails: list[tuple[tuple[Order | None, int], ...]], closed: Test) -> Order | None:
    """The order of what loops inside loops make, if any of them runs in an unknown order."""

    def before(one: int, other: int) -> Test:
        for (order, i), (_, j) in zip(trails[one], trails[other], strict=True):
            if i != j:
                return order.before(i, j) if order else i < j
        return False

    return Order(before, ring=closed) if any(order for trail in trails for order, _ in trail) else None
