"""Statements, turned from trees into functions. Each returns True once a `return` is certain to have run."""

from __future__ import annotations

import ast
import re
from collections import Counter
from typing import TYPE_CHECKING

from gridwright.compile.expressions import Code, Expressions, Names
from gridwright.compile.values.choices import if_else
from gridwright.compile.values.lists import loose_entries
from gridwright.compile.values.partitions import Areas
from gridwright.compile.values.positions import arranged
from gridwright.ir.logic import negate
from gridwright.ir.work import spend
from gridwright.language.definitions import is_remark
from gridwright.language.rule import Rule
from gridwright.language.syntax import names_in

if TYPE_CHECKING:
    from gridwright.compile.interpreter import Interpreter

SLOT = re.compile(r"\{(\w+)\}")


class Body(Expressions):
    """A rule, ready to run."""

    def __init__(self, rule: Rule) -> None:
        super().__init__(rule.source, own=rule.family is None)
        self._rule = rule
        self.defaults = {p.name: self.compile(p.default) for p in rule.parameters if p.default}
        self.run = self._block(rule.tree.body)

    def _block(self, statements: list[ast.stmt]) -> Code:
        wanted = [s for s in statements if not is_remark(s) and not isinstance(s, ast.Global)]
        codes = [self.placed(s, getattr(self, f"_{type(s).__name__}")(s)) for s in wanted]
        if len(codes) == 1:
            return codes[0]

        def block(run: Interpreter, names: Names) -> bool:
            for code in codes:  # noqa: SIM110 - any() would add a C frame to every nested call
                if code(run, names):
                    return True
            return False

        return block

    def _Assert(self, node: ast.Assert) -> Code:
        test, rule = self.test(node.test), self._rule
        words = str(node.msg.value) if isinstance(node.msg, ast.Constant) else ""
        return lambda run, names: run.claim(test(run, names), rule, words, names, node.lineno)

    def _Expr(self, node: ast.Expr) -> Code:
        assert isinstance(node.value, ast.Call)
        called, arguments = self.compile(node.value.func), self.arguments(node.value)

        def obey(run: Interpreter, names: Names) -> None:
            rule = called(run, names)
            run.obey(rule, *arguments(run, names, rule))

        return obey

    def _Return(self, node: ast.Return) -> Code:
        assert node.value
        value = self.compile(node.value)

        def give(run: Interpreter, names: Names) -> bool:
            run.give(value(run, names))
            return True

        return give

    def _Assign(self, node: ast.Assign) -> Code:
        value, binders = self.compile(node.value), [self.binder(target) for target in node.targets]
        assigned = [name.id for target in node.targets for name in names_in(target)]
        shared = [name for name in assigned if name in self._rule.declares]

        def assign(run: Interpreter, names: Names) -> None:
            made = len(run.made)
            result = value(run, names)
            run.name_unknowns(made, assigned[0] if assigned else "")
            for bind in binders:
                bind(names, result)
            for name in shared:
                run.declare(name, names[name], self._rule)

        return assign

    def _For(self, node: ast.For) -> Code:
        bind, source, before = self.binder(node.target), self.listing(node.iter), self.size
        body = self._block(node.body)
        cost = 1 + (self.size - before) // 2
        # Claims may be made twice and in any order, but it is the first return that counts.
        members = arranged if self._rule.is_formula else loose_entries

        def loop(run: Interpreter, names: Names) -> bool:
            found = members(xs := source(run, names))
            spend(len(found) * cost)
            outer = run.roving
            for guard, value in found:
                if guard is not False:
                    bind(inner := dict(names), value)
                    run.roving = [*outer, (value, len(run.made))] if isinstance(xs, Areas) else outer
                    returned = run.under(guard, body, inner)
                    run.roving = outer
                    if returned and guard is True:
                        return True
            return False

        return loop

    def _If(self, node: ast.If) -> Code:
        test, yes, no = self.test(node.test), self._block(node.body), self._block(node.orelse)
        inside = Counter(name.id for name in names_in(node))
        assigned = {name.id for name in names_in(node) if isinstance(name.ctx, ast.Store)}
        everywhere = Counter(name.id for name in names_in(self._rule.tree) if assigned)
        used_later = sorted(name for name in assigned if everywhere[name] > inside[name])

        def branch(run: Interpreter, names: Names) -> bool:
            holds = test(run, names)
            if isinstance(holds, bool):
                return bool((yes if holds else no)(run, names))
            one, other = dict(names), dict(names)
            returned = run.under(holds, yes, one), run.under(negate(holds), no, other)
            for name in used_later:
                if name not in names and (name in one or name in other):
                    names[name] = if_else(holds, one.get(name), other.get(name))
            return all(returned)

        return branch
