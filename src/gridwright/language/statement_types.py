"""The types of a definition's names and of its result."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence

from gridwright.errors import PuzzleError
from gridwright.language.definitions import is_remark
from gridwright.language.expression_types import ExpressionTypes, Outer, as_result, only_required
from gridwright.language.notes import Notes, Reach
from gridwright.language.rule import Rule, Type
from gridwright.language.syntax import names_in
from gridwright.language.value_types import (
    BLANK,
    CELL,
    CELLS,
    LISTS,
    MOVE,
    NUMBER,
    NUMBERS,
    SOLUTION,
    TEST,
    TEXT,
    ValueType,
    as_shared,
    common_type,
    depending,
    list_of,
    pair_of,
)

_DECLARED = {
    "Vertex": CELL,
    "Point": CELL,
    "Cell": CELL,
    "int": NUMBER,
    "str": TEXT,
    "bool": TEST,
    "Size": MOVE,
    "Direction": MOVE,
    "any": BLANK,
}
_ACCEPTED: dict[str, tuple[str, ...]] = dict.fromkeys(("Cell", "Vertex", "Point"), ("cell",)) | {
    "int": NUMBERS,
    "str": ("text",),
    "bool": ("test",),
}


def declared_type(declared: Type) -> ValueType:
    """What a parameter's annotation says."""
    if declared.kind == "list":
        return list_of(declared_type(declared.of[0]))
    if declared.kind == "tuple":
        return pair_of(map(declared_type, declared.of))
    return _DECLARED.get(declared.kind, CELLS)


def once_named(found: ValueType) -> ValueType:
    """A named test about nothing but the solver's own choice, as in `flag = unknown([0, 1]) == 1`, is that choice."""
    members = tuple(map(once_named, found.members))
    return found._replace(members=members, there_is=found.there_is and bool(found.depends & SOLUTION), constant=None)


class StatementTypes(ExpressionTypes):
    """Checks one rule or formula. `declare` hears of each name that it shares."""

    def __init__(self, outer: Outer, rule: Rule, unsure: bool, declare: Callable[[str, ValueType], None]) -> None:
        super().__init__(outer, rule.source, rule.family is None, unsure)
        self._rule, self._declare = rule, declare
        self._results: list[ValueType] = []
        self._claimed = 0  # what its claims depend on
        self._there_is = False
        self._returned = Reach()  # what it takes to get past the returns so far

    def check(self, arguments: Sequence[ValueType | None]) -> Notes:
        """None stands for an argument that is left to its default."""
        rule, notes, names = self._rule, self.notes, {}
        for (name, declared, default), given in zip(rule.parameters, arguments, strict=True):
            found = self.passed_on(default) if given is None and default else given or BLANK
            if declared.kind != "any" and found.kind not in (*_ACCEPTED.get(declared.kind, LISTS), "blank"):
                raise PuzzleError(f"For '{name}', '{rule.name}' needs {declared}, but is given {found}.")
            vague = found.kind == "blank" or found.holds()
            names[name] = common_type((found._replace(constant=None), *([declared_type(declared)] if vague else [])))
        self.names = names
        self._block(rule.tree.body)
        notes.makes_unknown, notes.needs_witness = self.unknowns > 0, self.witnesses > 0
        notes.reads |= rule.declares
        if rule.is_formula:
            notes.result = depending(common_type(self._results)._replace(constant=None), self._returned.depends)
        else:
            notes.result = depending(TEST, self._claimed)._replace(there_is=self._there_is)
        if notes.makes_unknown:
            notes.result = as_result(notes.result)
        return notes

    def _block(self, statements: list[ast.stmt]) -> None:
        outer = self.reach
        for statement in statements:
            if is_remark(statement) or isinstance(statement, ast.Global):
                continue
            self.reach = Reach(outer.depends | self._returned.depends, outer.optional or self._returned.optional)
            witnesses = self.witnesses
            try:
                getattr(self, f"_{type(statement).__name__}")(statement)
            except PuzzleError as error:
                raise error.at(self.place(statement)) from None
            if self.witnesses > witnesses:
                self.notes.addressed.add(statement)
        self.reach = outer

    def _claim(self, found: ValueType) -> None:
        self._claimed |= found.depends | self.reach.depends
        self._there_is |= found.there_is

    def _Assert(self, node: ast.Assert) -> None:
        self._claim(self.passed_on(node.test, as_test=True, required=True))

    def _Expr(self, node: ast.Expr) -> None:
        call = node.value
        assert isinstance(call, ast.Call)
        function = self.value(call.func)
        rules = [rule for rule in function.functions if isinstance(rule, Rule) and not rule.is_formula]
        if function.kind != "rule" or len(rules) < len(function.functions):
            advice = "Did you mean to start it with 'assert'?"
            raise PuzzleError("This line works something out, but does nothing with it.", suggestion=advice)
        arguments, by_name = self.arguments(call)
        for rule in rules:
            self._claim(self.call_rule(call, rule, arguments, by_name))

    def _Return(self, node: ast.Return) -> None:
        assert node.value
        self._results.append(self.passed_on(node.value))
        self._returned = Reach(self._returned.depends | self.reach.depends, self.reach.optional)

    def _Assign(self, node: ast.Assign) -> None:
        found = once_named(self.passed_on(node.value))
        for target in node.targets:
            self.bind(target, found)
            for name in {name.id for name in names_in(target)} & self._rule.declares:
                if self.is_unsure:
                    raise PuzzleError(f"Whether '{name}' is declared cannot depend on something unknown.")
                self._declare(name, self.names[name])
                self.names[name] = as_shared(self.names[name])

    def _For(self, node: ast.For) -> None:
        xs, member = self.members(node.iter)
        names, self.names = self.names, dict(self.names)
        with self.under(xs.membership, condition=False):
            # It is the first return that counts, so a formula takes the members by their positions.
            self.bind(node.target, depending(member, xs.membership) if self._rule.is_formula else member)
            self._block(node.body)
        self.names = names

    def _If(self, node: ast.If) -> None:
        test, before, branches = self.value(node.test, as_test=True), self.names, []
        for block in (node.body, node.orelse):
            self.names = dict(before)
            with self.under(test.depends):
                self._block(block)
            branches.append(self.names)
        self.names = before
        self.notes.after_if[node] = _names_read_after(node, self._rule)
        for name in self.notes.after_if[node]:
            if name not in before and any(name in names for names in branches):
                found = common_type(names.get(name, BLANK) for names in branches)
                if found.says_there_is() and found.kind != "test" and test.depends:
                    raise only_required()
                self.names[name] = depending(found, test.depends)


def _names_read_after(node: ast.If, rule: Rule) -> list[str]:
    """The names that an `if` gives a value, and that are mentioned outside it."""
    inside = names_in(node)
    assigned = _assigned(node)
    if not assigned:
        return []
    elsewhere = {name.id for name in set(names_in(rule.tree)).difference(inside)}
    return sorted(assigned & elsewhere - rule.declares)


def _assigned(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Assign):
        return {name.id for target in statement.targets for name in names_in(target)}
    if isinstance(statement, ast.If):
        return {name for inner in (*statement.body, *statement.orelse) for name in _assigned(inner)}
    return set()
