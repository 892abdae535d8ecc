"""What each statement and expression means, in one call of a definition."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from gridwright.language.notes import Notes
from gridwright.language.rule import Rule
from gridwright.language.syntax import SYMBOLS, names_in
from gridwright.language.words import Word
from gridwright.meter import spend
from gridwright.reference import values
from gridwright.reference.values import Layer, List, Pair, Value, listed, members, truth
from gridwright.reference.witnesses import Address, Impossible
from gridwright.reference.words import as_moves

Names = dict[str, Value]


class Outside(Protocol):
    """What a definition's text does not hold."""

    has_filling: bool  # without one, every unknown is blank and no claim is looked at

    def look_up(self, name: str, own: bool) -> Value: ...
    def declare(self, name: str, meaning: Value, rule: Rule) -> None: ...
    def run(self, rule: Rule, notes: Notes, given: Mapping[str, Value], address: Address) -> Frame: ...
    def word(self, word: Word, address: Address, arguments: Sequence[Value], options: Mapping[str, Any]) -> Value: ...


class Frame:
    """One call. When its statements have run, `broken` holds the asserts that failed, and `result` what it returned."""

    def __init__(self, outside: Outside, notes: Notes, own: bool, address: Address, rule: Rule | None = None) -> None:
        self._outside, self._notes, self._own, self._address, self._rule = outside, notes, own, address, rule
        self.broken: list[str] = []
        self.result: Value = None

    def execute(self, statements: Sequence[ast.stmt], names: Names) -> bool:
        """Whether a `return` was reached."""
        for statement in statements:
            match statement:
                case ast.Assert():
                    if self._outside.has_filling and not self.holds(statement.test, names):
                        self.broken.append(ast.unparse(statement.test))
                case ast.Expr(value=ast.Call() as call):
                    rule, arguments, by_name = self._called(call, names)
                    self.broken += self._run(call, rule, arguments, by_name).broken
                case ast.Return(value=ast.expr() as value):
                    self.result = self.evaluate(value, names)
                    return True
                case ast.Assign():
                    self._assign(statement, names)
                case ast.For(target=target, iter=source, body=body):
                    for inner in self._turns(statement, target, self.evaluate(source, names), names):
                        if self.execute(body, inner):
                            return True
                case ast.If(test=test, body=body, orelse=otherwise):
                    if self.execute(body if self.holds(test, names) else otherwise, names):
                        return True
                    for name in self._notes.after_if[statement]:
                        names.setdefault(name, None)
        return False

    def _assign(self, statement: ast.Assign, names: Names) -> None:
        value = self.evaluate(statement.value, names)
        for target in statement.targets:
            _bind(target, value, names)
            for name in names_in(target) if self._rule and self._rule.declares else ():
                if self._rule and name.id in self._rule.declares:
                    self._outside.declare(name.id, names[name.id], self._rule)

    def _turns(self, loop: ast.AST, target: ast.expr, xs: Any, names: Names) -> Iterator[Names]:
        """The names in each turn of a loop."""
        outer = self._address
        try:
            for position, member in enumerate(members(xs) if xs else ()):
                spend(1)
                self._address = (*outer, position) if loop in self._notes.addressed else outer
                _bind(target, member, inner := dict(names))
                yield inner
        finally:
            self._address = outer

    def holds(self, node: ast.expr, names: Names) -> bool:
        return (
            self._may_fail(node, names, as_test=True)
            if node in self._notes.may_fail
            else truth(self._value(node, names))
        )

    def evaluate(self, node: ast.expr, names: Names) -> Any:
        if type(node) is ast.Name:
            return names[node.id] if node.id in names else self._outside.look_up(node.id, self._own)
        if node in self._notes.may_fail and self._notes.types[node].kind == "test":
            return self._may_fail(node, names, as_test=False)
        return self._value(node, names)

    def _may_fail(self, node: ast.expr, names: Names, as_test: bool) -> Any:
        """A test whose unknown cannot be made is false."""
        address = self._address
        try:
            value = self._value(node, names)
        except Impossible:
            self._address = address
            return False
        return truth(value) if as_test else value

    def _value(self, node: ast.expr, names: Names) -> Any:
        match node:
            case ast.Call():
                return self._apply(node, *self._called(node, names))
            case ast.Subscript():
                whole, key = self.evaluate(node.value, names), node.slice
                if type(key) is ast.Slice:
                    return self._slice(whole, key, names)
                return self._read(node, whole, self.evaluate(key, names))
            case ast.Compare():
                sides = [self.evaluate(side, names) for side in (node.left, *node.comparators)]
                return all(map(values.related, [SYMBOLS[type(op)] for op in node.ops], sides, sides[1:]))
            case ast.Constant(value=int() | str()):
                return node.value
            case ast.BinOp():
                left, right = self.evaluate(node.left, names), self.evaluate(node.right, names)
                return values.operated(SYMBOLS[type(node.op)], left, right)
            case ast.Name():
                return self.evaluate(node, names)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return not self.holds(operand, names)
            case ast.UnaryOp(op=op, operand=operand):
                return values.operated("-" if isinstance(op, ast.USub) else "+", 0, self.evaluate(operand, names))
            case ast.BoolOp():
                return self._and_or(node, names)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return self.evaluate(body if self.holds(test, names) else otherwise, names)
            case ast.List(elts=items):
                return listed([self.evaluate(item, names) for item in items])
            case ast.Tuple(elts=items):
                return Pair([self.evaluate(item, names) for item in items])
            case ast.ListComp() | ast.GeneratorExp():
                xs = self.evaluate(node.generators[0].iter, names)
                return None if xs is None else listed(list(self._collect(node, 0, xs, names)), like=xs)
        raise AssertionError(f"{ast.dump(node)} is no form of the language")

    def _slice(self, xs: Any, node: ast.Slice, names: Names) -> Value:
        ends = {end: self.evaluate(end, names) for end in (node.lower, node.upper, node.step) if end}
        if xs is None or None in ends.values():
            return None
        return values.sliced(xs, *[ends[end] if end else None for end in (node.lower, node.upper, node.step)])

    def _and_or(self, node: ast.BoolOp, names: Names) -> Value:
        conjunction = isinstance(node.op, ast.And)
        if self._notes.types[node].kind == "test":
            return (all if conjunction else any)(self.holds(operand, names) for operand in node.values)
        for operand in node.values[:-1]:
            value: Value = self.evaluate(operand, names)
            if truth(value) != conjunction:
                return 0 if conjunction else value
        last: Value = self.evaluate(node.values[-1], names)
        return last

    def _collect(self, node: ast.ListComp | ast.GeneratorExp, depth: int, xs: Value, names: Names) -> Iterator[Value]:
        loop, *inner_loops = node.generators[depth:]
        for inner in self._turns(node, loop.target, xs, names):
            if not all(self.holds(test, inner) for test in loop.ifs):
                continue
            if inner_loops:
                yield from self._collect(node, depth + 1, self.evaluate(inner_loops[0].iter, inner), inner)
            else:
                yield self.evaluate(node.elt, inner)

    def _read(self, node: ast.expr, whole: Any, key: Any) -> Value:
        """`whole[key]`."""
        if type(whole) is not Layer and type(whole) is not Rule:
            return values.picked(whole, key)
        read = whole.at if isinstance(whole, Layer) else lambda cell: self._apply(node, whole, [cell], {})
        if isinstance(key, List) and isinstance(whole, Layer) and whole.second:
            return listed([*map(read, members(key)), *map(whole.second.at, members(key))])
        if isinstance(key, List):
            return listed(map(read, members(key)), like=key)
        return None if key is None else read(key)

    def _called(self, node: ast.Call, names: Names) -> tuple[Any, list[Any], Names]:
        function = self.evaluate(node.func, names)
        arguments = [self.evaluate(argument, names) for argument in node.args]
        by_name = {one.arg or "": self.evaluate(one.value, names) for one in node.keywords} if node.keywords else {}
        return function, arguments, by_name

    def _run(self, node: ast.expr, rule: Rule, arguments: Sequence[Value], by_name: Names) -> Frame:
        notes = self._notes.callees[node, rule]
        return self._outside.run(rule, notes, rule.bind(arguments, by_name), (*self._address, node))

    def _apply(self, node: ast.expr, function: Any, arguments: Sequence[Value], by_name: Names) -> Value:
        if isinstance(function, Word):
            assert isinstance(node, ast.Call)
            return self._word(node, function, arguments, by_name)
        if isinstance(function, Rule):
            frame = self._run(node, function, arguments, by_name)
            return frame.result if function.is_formula else not frame.broken
        return self._read(node, function, arguments[0])

    def _word(self, node: ast.Call, word: Word, arguments: Sequence[Value], by_name: Names) -> Value:
        """A word of a blank is blank, or false if it is a test."""
        bound, needed = word.bind(arguments, by_name)
        first: list[Any] = []
        options: dict[str, Any] = {}
        for name, value in bound:
            value = self._argument(node, word, name, value)
            if value is None and word.name != "possible":
                return False if word.is_test else None
            if len(first) < needed:
                first.append(List() if value is None else value)
            else:
                options[name] = value
        found = self._outside.word(word, (*self._address, node), first, options)
        return bool(found) if word.is_test else found

    def _argument(self, node: ast.Call, word: Word, name: str, value: Any) -> Any:
        if name == "moves" and isinstance(value, Layer | Rule):
            return lambda cell: self._apply(node, value, [cell], {}) or ()
        if isinstance(value, List) and name != "x":
            if name in ("move", "moves"):
                moves = as_moves(members(value))
                return moves if name == "moves" else moves[0] if moves else None
            if (node, name) in self._notes.parts:
                value = members(value).as_parts if name != "key" or word.name in ("runs", "areas") else value
            elif name != "key":
                value = members(value)
        return partial(self._key, node, word, value) if name == "key" and value is not None else value

    def _key(self, node: ast.Call, word: Word, key: Any, member: Value) -> Value:
        if isinstance(key, List) and word.name in ("runs", "areas") and not isinstance(key, values.Parts):
            return values.contains(key, member)
        return self._apply(node, key, [member], {})


def _bind(target: ast.expr, value: Any, names: Names) -> None:
    if isinstance(target, ast.Name):
        names[target.id] = value
    else:
        assert isinstance(target, ast.Tuple | ast.List)
        for item, member in zip(target.elts, values.unpacked(value, len(target.elts)), strict=True):
            _bind(item, member, names)
