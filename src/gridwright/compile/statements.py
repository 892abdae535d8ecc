"""Statements, turned from trees into functions. Each returns True once a `return` is certain to have run."""

from __future__ import annotations

import ast

from gridwright.compile.expressions import Expressions
from gridwright.compile.run import Asserted, Code, Names, Run
from gridwright.compile.values.choices import if_else, plain
from gridwright.compile.values.lists import Items, entries, entries_with_repeats, order_of
from gridwright.compile.values.partitions import Areas, Part
from gridwright.compile.values.positions import arranged
from gridwright.errors import PuzzleError
from gridwright.ir.logic import negate
from gridwright.language.definitions import is_remark
from gridwright.language.notes import Notes
from gridwright.language.rule import Rule
from gridwright.language.syntax import names_in
from gridwright.meter import forecasting, spend
from gridwright.shortcuts import OFF, Shortcut


class Body(Expressions):
    """A rule or formula, ready to run."""

    def __init__(self, run: Run, notes: Notes, rule: Rule) -> None:
        super().__init__(run, notes, rule.source, own=rule.family is None)
        self._rule = rule
        self.defaults = {p.name: self.compile(p.default) for p in rule.parameters if p.default in notes.types}
        self.execute = self._block(rule.tree.body)

    def _block(self, statements: list[ast.stmt]) -> Code:
        wanted = [s for s in statements if not is_remark(s) and not isinstance(s, ast.Global)]
        codes = [self.placed(s, getattr(self, f"_{type(s).__name__}")(s)) for s in wanted]
        if len(codes) == 1:
            return codes[0]

        def block(names: Names) -> bool:
            for code in codes:  # noqa: SIM110 - any() would add a C frame to every nested call
                if code(names):
                    return True
            return False

        return block

    def _Assert(self, node: ast.Assert) -> Code:
        test, claim, where = self.test(node.test), self.run.claim, (self._rule, self.notes, node.lineno)
        words = str(node.msg.value) if isinstance(node.msg, ast.Constant) else ""
        return lambda names: claim(Asserted(True, test(names), words, names, *where))

    def _Expr(self, node: ast.Expr) -> Code:
        call = node.value
        assert isinstance(call, ast.Call)
        called, (positional, by_name) = self.compile(call.func), self.arguments(call)

        def obey(names: Names) -> None:
            if isinstance(rule := called(names), Rule):
                self.call_rule(self.run.obey, call, rule, positional, by_name, names)

        return obey

    def _Return(self, node: ast.Return) -> Code:
        assert node.value
        value = self.compile(node.value)

        def give(names: Names) -> bool:
            self.run.give(value(names))
            return True

        return give

    def _Assign(self, node: ast.Assign) -> Code:
        value, binders, run = self.compile(node.value), [self.binder(target) for target in node.targets], self.run
        assigned = [name.id for target in node.targets for name in names_in(target)]
        shared = [name for name in assigned if name in self._rule.declares]

        def assign(names: Names) -> None:
            made = len(run.made)
            result = value(names)
            run.name_unknowns(made, assigned[0] if assigned else "")
            for bind in binders:
                bind(names, result)
            for name in shared:
                if run.reached() is not True:
                    raise PuzzleError(f"Whether '{name}' is declared cannot depend on something unknown.")
                run.declare(name, plain(names[name]), self._rule)

        return assign

    def _For(self, node: ast.For) -> Code:
        bind, source, before = self.binder(node.target), self.compile(node.iter), self.size
        body, addressed = self._block(node.body), node in self.notes.addressed
        cost = 1 + (self.size - before) // 2
        # Claims may be made twice and in any order. But it is the first return that counts, and each turn that makes
        # an unknown has its own.
        in_order = self._rule.is_formula
        repeats = not in_order and not addressed

        def loop(names: Names) -> bool:
            xs, context = source(names), self.run.context
            xs = Items(arranged(xs)) if in_order and order_of(xs) else xs
            found = entries_with_repeats(xs) if repeats else entries(xs)
            turn = self.turns(xs) if addressed else None
            each_cell = repeats and isinstance(xs, Areas) and Shortcut.REPEATS not in OFF
            spend(len(found) * cost)
            outer = context.parts_in_scope
            for i, (guard, value) in enumerate(forecasting(found)):
                if guard is not False:
                    bind(inner := dict(names), value)
                    context.parts_in_scope = [*outer, value] if each_cell and isinstance(value, Part) else outer
                    context.address.append(turn(i) if turn else None)
                    returned = self.run.under(guard, body, inner)
                    context.address.pop()
                    context.parts_in_scope = outer
                    if returned and guard is True:
                        return True
            return False

        return loop

    def _If(self, node: ast.If) -> Code:
        test, yes, no, run = self.test(node.test), self._block(node.body), self._block(node.orelse), self.run
        read_later = self.notes.after_if[node]

        def branch(names: Names) -> bool:
            holds = test(names)
            if isinstance(holds, bool):
                returned = (yes if holds else no)(names)
                for name in read_later:
                    names.setdefault(name, None)
                return bool(returned)
            one, other = dict(names), dict(names)
            returns = run.under(holds, yes, one), run.under(negate(holds), no, other)
            for name in read_later:
                if name not in names:
                    names[name] = if_else(holds, one.get(name), other.get(name))
            return all(returns)

        return branch
