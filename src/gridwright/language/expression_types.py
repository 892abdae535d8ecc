"""The types of expressions, and the forms that are refused."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol

from gridwright import limits
from gridwright.errors import NOWHERE, Place, PuzzleError
from gridwright.language import operator_types, word_types
from gridwright.language.notes import Notes, Reach
from gridwright.language.operator_types import COORDINATES
from gridwright.language.parameters import DIVIDED, FOLLOW_FORMULAS, KNOWN, TAKES
from gridwright.language.rule import Rule
from gridwright.language.source import Source
from gridwright.language.syntax import SYMBOLS
from gridwright.language.value_types import (
    BLANK,
    CELL,
    LISTS,
    NUMBER,
    NUMBERS,
    READABLE,
    SOLUTION,
    TEST,
    TEXT,
    ValueType,
    common_type,
    depending,
    list_of,
    pair_of,
    written_list,
)
from gridwright.language.word_types import check_testable
from gridwright.language.words import WORDS, Word
from gridwright.meter import TooMuch, spend


class Outer(Protocol):
    """What lies outside the definition that is being checked."""

    def name_type(self, name: str, own: bool, notes: Notes) -> ValueType: ...
    def clued_type(self, rule: Rule) -> ValueType: ...
    def call(self, rule: Rule, given: Sequence[ValueType], named: Mapping[str, ValueType], unsure: bool) -> Notes: ...


def only_required() -> PuzzleError:
    cause = (
        "A test that makes an unknown says 'there is one such that', so it can only be required, "
        "alone or with 'and', 'or', 'any' and 'all'."
    )
    advice = (
        "It cannot stand under 'not' or 'if', or be counted. To ask of every value, write any(... for k in ...). "
        "To mean one value that the solver picks, name it first: k = unknown(...)."
    )
    return PuzzleError(cause, suggestion=advice)


class ExpressionTypes:
    """Checks the expressions of one definition. A fault in the catalogue gets no place, so it lands on the user's line.

    `unsure` says that whether the definition is reached may depend on the solution.
    """

    def __init__(self, outer: Outer, source: Source, own: bool, unsure: bool = False) -> None:
        self.outer, self.source, self.own, self.unsure = outer, source, own, unsure
        self.notes = Notes()
        self.names: dict[str, ValueType] = {}
        self.reach = Reach()
        self.unknowns = self.witnesses = 0  # how many have been asked for so far
        self._only_tested: set[ast.expr] = set()  # the members of lists that go straight to `all` or `any`

    def place(self, node: ast.expr | ast.stmt) -> Place:
        return self.source.place(node.lineno, node.col_offset) if self.own else NOWHERE

    @contextmanager
    def under(self, depends: int, condition: bool = True) -> Iterator[None]:
        """The part that a condition guards or, without `condition`, the body of a loop."""
        outer = self.reach
        self.reach = Reach(outer.depends | depends, outer.optional or (condition and not depends))
        yield
        self.reach = outer

    @property
    def is_unsure(self) -> bool:
        return self.unsure or bool(self.reach.depends)

    def note_certain(self, node: ast.AST, depends: int) -> None:
        if not depends and not self.is_unsure:
            self.notes.certain.add(node)

    def passed_on(self, node: ast.expr, as_test: bool = False, required: bool = False) -> ValueType:
        """The type of an expression in a place that may take a test with an unknown of its own."""
        spend(1)
        unknowns, witnesses = self.unknowns, self.witnesses
        try:
            if isinstance(node, ast.BoolOp):
                found = self._and_or(node, as_test, required)
            else:
                found = getattr(self, f"_{type(node).__name__}")(node)
            if found.members and _size(found) > limits.TYPE_SIZE:
                raise TooMuch("This nests too many lists and pairs in one another.")
            if as_test:
                check_testable(found)
        except PuzzleError as error:
            raise error.at(self.place(node)) from None
        if self.witnesses > witnesses:
            self.notes.addressed.add(node)
        self.notes.types[node] = found
        if as_test and found.kind != "test":
            if found.says_there_is():
                raise only_required().at(self.place(node))
            found = depending(TEST, found.membership)
        if self.unknowns > unknowns and found.kind == "test":
            found = found._replace(there_is=True)
            if not required:
                self.notes.may_fail.add(node)
        return found

    def value(self, node: ast.expr, as_test: bool = False) -> ValueType:
        """The type of an expression whose being false might help."""
        found = self.passed_on(node, as_test)
        if found.says_there_is():
            raise only_required().at(self.place(node))
        return found

    def members(self, node: ast.expr) -> tuple[ValueType, ValueType]:
        """The types of a list that is looped over, and of its members."""
        found = self.passed_on(node)
        operator_types.check_list(found, self.place(node))
        return found, found.member

    def bind(self, target: ast.expr, found: ValueType) -> None:
        if isinstance(target, ast.Name):
            self.names[target.id] = found
            return
        assert isinstance(target, ast.Tuple | ast.List)
        count = len(target.elts)
        if found.kind not in (*LISTS, "blank"):
            cause = f"{count} values are needed here, but this is {found}."
            raise PuzzleError(cause, self.place(target), COORDINATES if found.kind == "cell" else None)
        if found.kind == "pair" and len(found.members) != count:
            cause = f"{count} values are needed here, but the list has {len(found.members)}."
            raise PuzzleError(cause, self.place(target))
        self.note_certain(target, found.membership)
        for item, member in zip(target.elts, found.members if found.kind == "pair" else [found.member] * count):  # noqa: B905
            self.bind(item, depending(member, found.depends))

    def _Constant(self, node: ast.Constant) -> ValueType:
        if not isinstance(node.value, int):
            return TEXT
        return (TEST if isinstance(node.value, bool) else NUMBER)._replace(constant=int(node.value))

    def _Name(self, node: ast.Name) -> ValueType:
        if node.id in self.names:
            return self.names[node.id]
        if self.is_unsure and not self.reach.optional:
            self.notes.needs.setdefault((node.id, self.own), self.place(node))
        return self.outer.name_type(node.id, self.own, self.notes)

    def _List(self, node: ast.List) -> ValueType:
        return written_list([self.passed_on(item) for item in node.elts])

    def _Tuple(self, node: ast.Tuple) -> ValueType:
        members = [self.passed_on(item)._replace(constant=None) for item in node.elts]
        return pair_of(members) if members else list_of(BLANK)

    def _BinOp(self, node: ast.BinOp) -> ValueType:
        symbol, left, right = SYMBOLS[type(node.op)], self.passed_on(node.left), self.passed_on(node.right)
        found = operator_types.operated(symbol, left, right)
        if (left.says_there_is() or right.says_there_is()) and (symbol != "+" or found.kind not in LISTS):
            raise only_required()
        return found

    def _UnaryOp(self, node: ast.UnaryOp) -> ValueType:
        if isinstance(node.op, ast.Not):
            return self.value(node.operand, as_test=True)._replace(constant=None)
        operand = self.value(node.operand)
        found = operator_types.operated("-", NUMBER, operand)
        negative = isinstance(node.op, ast.USub) and operand.constant is not None
        return found._replace(constant=-(operand.constant or 0)) if negative else found

    def _and_or(self, node: ast.BoolOp, as_test: bool, required: bool) -> ValueType:
        """A test, unless it joins numbers and its value is wanted."""
        conjunction = isinstance(node.op, ast.And)
        operands, fresh, outer = [], [], self.reach
        for operand in node.values:
            unknowns = self.unknowns
            operands.append(found := self.passed_on(operand, as_test, required and conjunction))
            check_testable(found)
            fresh += [operand] if self.unknowns > unknowns else []
            self.reach = Reach(self.reach.depends | found.membership, self.reach.optional or not found.membership)
        self.reach = outer
        depends = common_type([depending(TEST, found.membership) for found in operands]).depends
        kinds = {found.kind for found in (operands[-1:] if conjunction else operands)}
        numeric = "number" in kinds or (operands[-1].kind == "blank" and kinds <= {"test", "blank"})
        if numeric and kinds - {*NUMBERS, "blank"}:
            if node not in self._only_tested:
                other = next(found for found in operands if found.kind not in (*NUMBERS, "blank"))
                advice = "For a test, compare the number: n != 0 or .... To choose, write 'x if ... else y'."
                raise PuzzleError(f"'or' cannot give a number or {other}: it must be of one kind.", suggestion=advice)
            numeric = False
        if any(found.says_there_is() and (numeric or found.kind != "test") for found in operands):
            raise only_required()
        if not numeric and not as_test:
            self.notes.may_fail.update(fresh)
        there_is = any(found.there_is for found in operands)
        return depending(NUMBER if numeric else TEST, depends)._replace(there_is=there_is)

    def _Compare(self, node: ast.Compare) -> ValueType:
        sides = [self.value(side) for side in (node.left, *node.comparators)]
        depends = 0
        for op, left, right in zip(node.ops, sides, sides[1:], strict=False):
            operator_types.check_related(symbol := SYMBOLS[type(op)], left, right)
            asks_blank = symbol.startswith("is") and left.kind != "layer"
            depends |= left.depends if asks_blank else left.anything | right.anything
        return depending(TEST, depends)

    def _IfExp(self, node: ast.IfExp) -> ValueType:
        test = self.value(node.test, as_test=True)
        with self.under(test.depends):
            branches = [self.passed_on(node.body), self.passed_on(node.orelse)]
        return depending(common_type(branches)._replace(constant=None), test.depends)

    def _Subscript(self, node: ast.Subscript) -> ValueType:
        whole = self.value(node.value)
        if isinstance(node.slice, ast.Slice):
            start, stop, step = (
                self.value(end) if end else NUMBER for end in (node.slice.lower, node.slice.upper, node.slice.step)
            )
            operator_types.check_list(whole, self.place(node.value))
            found = operator_types.sliced(whole, start, stop, step)
            self.note_certain(node, found.depends)
            return found
        key = self.value(node.slice)
        return self._read(node, whole, key) if whole.kind in READABLE else operator_types.picked(whole, key)

    def _Slice(self, node: ast.Slice) -> ValueType:
        raise PuzzleError("Square brackets take one position or one slice.")

    def _read(self, node: ast.expr, layer: ValueType, place: ValueType) -> ValueType:
        """A layer or a formula of one cell, read at a cell or at a list of them."""
        operator_types.check_place(place)
        values = list(layer.members)
        for function in layer.functions:
            if not isinstance(function, Rule) or not function.is_formula:
                raise PuzzleError("Square brackets follow a layer or a list, but this is the name of a word or rule.")
            values.append(self._each_time(node, function, CELL, place.anything))
        value = common_type(values)
        if place.kind not in LISTS:
            return depending(value, place.depends)
        return list_of(depending(value, place.member.depends), place.anything | value.depends)

    def _each_time(self, node: ast.expr, rule: Rule, argument: ValueType, depends: int) -> ValueType:
        """The result of a definition that is called as often as its reader likes."""
        witnesses = self.witnesses
        with self.under(depends, condition=False):
            found = self.call_rule(node, rule, [argument], {})
        if self.witnesses > witnesses:
            raise not_steady(rule)
        return found

    def _key(self, node: ast.Call, word: Word, key: ValueType, xs: ValueType) -> ValueType:
        """The type of what a key gives for the members of a list."""
        member = xs.member
        if key.kind in LISTS and word.name in ("runs", "areas"):
            return operator_types.grouped(key, member)
        if key.kind not in READABLE:
            return operator_types.picked(key, member)
        found = [self._read(node, key._replace(functions=frozenset()), member)] if key.members else []
        for function in key.functions:
            if isinstance(function, Rule):
                argument = CELL if member.kind == "cell" else depending(member, xs.membership)
                found.append(self._each_time(node, function, argument, xs.anything))
            elif WORDS[function].needs_witness or function in ("clued", "accepts"):
                raise PuzzleError(f"'{function}' cannot be a key.")
            else:
                _check_argument(WORDS[function], WORDS[function].bind([member], {})[0][0][0], member)
                found.append(WORDS[function].result(member))
        return depending(common_type(found), member.anything)

    def _onward(self, node: ast.Call, word: Word, moves: ValueType) -> ValueType:
        """The type of what a formula or a layer, given as moves, says of one cell."""
        found = self._read(node, moves, CELL)
        if found.kind != "blank" and not found.holds("cell"):
            raise word.misused(f"needs a list of cells from its moves, but gets {found.described()}")
        return list_of(CELL, found.anything)

    def _Call(self, node: ast.Call) -> ValueType:
        function = self.value(node.func)
        if function.functions and function.functions <= {"all", "any"} and node.args:
            lone = node.args[0]
            self._only_tested.update(getattr(lone, "elts", None) or [getattr(lone, "elt", lone)])
        arguments, by_name = self.arguments(node)
        if function.kind not in READABLE or (function.members and (by_name or len(arguments) != 1)):
            advice = "Use square brackets." if function.kind in (*LISTS, "layer") else None
            if function.holds("cell"):
                advice = "To ask whether a cell is in a list, write 'c in ...'."
            raise PuzzleError(f"This is {function}, which cannot be called.", suggestion=advice)
        found = [self._read(node, function._replace(functions=frozenset()), arguments[0])] if function.members else []
        for called in function.functions:
            if isinstance(called, Rule):
                found.append(self.call_rule(node, called, arguments, by_name, as_test=True))
            else:
                found.append(self._call_word(node, WORDS[called], arguments, by_name))
        return common_type(found)

    def arguments(self, node: ast.Call) -> tuple[list[ValueType], dict[str, ValueType]]:
        arguments = [self.passed_on(argument) for argument in node.args]
        return arguments, {keyword.arg or "": self.passed_on(keyword.value) for keyword in node.keywords}

    def call_rule(
        self,
        node: ast.expr,
        rule: Rule,
        arguments: Sequence[ValueType],
        by_name: Mapping[str, ValueType],
        as_test: bool = False,
    ) -> ValueType:
        if rule.declares and rule.parameters and (self.is_unsure or as_test):
            raise PuzzleError(f"Whether '{min(rule.declares)}' is declared cannot depend on something unknown.")
        callee = self.notes.callees[node, rule] = self.outer.call(rule, arguments, by_name, self.is_unsure)
        self.notes.reads |= callee.reads
        if not self.reach.optional:
            self.notes.needs = {**callee.needs, **self.notes.needs}
        if not rule.runs_once:
            self.unknowns += callee.makes_unknown
            self.witnesses += callee.needs_witness
            self.notes.declarers += callee.declarers if self.is_unsure else []
        elif self.is_unsure:  # it runs once for the whole puzzle, and its unknowns are the puzzle's
            self.notes.declarers.append(rule)
        return callee.result

    def _call_word(
        self, node: ast.Call, word: Word, arguments: Sequence[ValueType], by_name: Mapping[str, ValueType]
    ) -> ValueType:
        bound, needed = word.bind(arguments, by_name)
        for at, (name, found) in enumerate(bound):
            if name == "moves" and found.kind in READABLE and word.name in FOLLOW_FORMULAS:
                bound[at] = name, self._onward(node, word, found)
                continue
            _check_argument(word, name, found)
            if name in DIVIDED and found.is_parts:
                self.notes.parts.add((node, name))
        if any(found.says_there_is() for _, found in bound) and word.name not in ("all", "any"):
            raise only_required()
        self.note_certain(node, pair_of(found for _, found in bound).anything)
        first = [found for _, found in bound[:needed]]
        options = dict(bound[needed:])
        if word.name == "clued":
            if not all(isinstance(rule, Rule) for rule in first[0].functions):
                raise PuzzleError("'clued' needs a rule that the puzzle could list.")
            return common_type(self.outer.clued_type(rule) for rule in first[0].functions if isinstance(rule, Rule))
        if word.name == "runs":
            first[1] = self._key(node, word, first[1], first[0])
        elif "key" in options:
            options["key"] = self._key(node, word, options["key"], word_types.candidates(*first))
        self.unknowns += word.makes_unknown
        self.witnesses += word.needs_witness
        found = word.result(*first, **options)
        if word.name == "possible" or found.kind in READABLE:
            return found
        return depending(found, pair_of(found for _, found in bound if found.kind not in READABLE).membership)

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> ValueType:
        names, reach, depends = self.names, self.reach, 0
        self.names = dict(names)
        for loop in node.generators:
            xs, member = self.members(loop.iter)
            depends |= xs.membership
            self.reach = self.reach._replace(depends=self.reach.depends | depends)
            self.bind(loop.target, member)
            for test in loop.ifs:
                found = self.value(test, as_test=True)
                depends |= found.depends
                self.reach = Reach(self.reach.depends | depends, self.reach.optional or not found.depends)
        item = self.passed_on(node.elt)
        self.names, self.reach = names, reach
        filters = len(node.generators) == 1 and ast.dump(node.elt) == ast.dump(_as_read(node.generators[0].target))
        return list_of(item, depends | item.depends, "line" if filters and xs.kind == "line" else "list")

    _ListComp = _GeneratorExp = _comprehension


def not_steady(rule: Rule) -> PuzzleError:
    cause = f"'{rule.name}' makes a new unknown, or asks 'possible', at every call, so it cannot be a layer or a key."
    return PuzzleError(
        cause, suggestion="Make one layer at the left edge, with unknown([...], per=grid), and read that."
    )


def as_result(found: ValueType) -> ValueType:
    """A test that a definition gives about its own unknowns never passes for a mere choice of the solver's."""
    return depending(found, SOLUTION) if found.kind == "test" else found


def _check_argument(word: Word, name: str, found: ValueType) -> None:
    if found.kind != "blank" and not TAKES[name].accepts(found):
        raise word.misused(f"needs {TAKES[name].words}, but is given {found.described()}")
    if name in KNOWN and found.anything:
        raise word_types.depends_on_solution(word.name, name)


def _as_read(target: ast.expr) -> ast.expr:
    return ast.Name(target.id, ast.Load()) if isinstance(target, ast.Name) else target


def _size(found: ValueType) -> int:
    return 1 + sum(map(_size, found.members))
