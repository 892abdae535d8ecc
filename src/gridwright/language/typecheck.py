"""Checking a whole program before anything runs.

Every branch is checked, so whether a rule is refused follows from its text, not from what the compiler can simplify.
"""

from __future__ import annotations

import ast
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import partial

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell
from gridwright.grid.tilings import SQUARE
from gridwright.language.clue import Argument, Clue, Direction, Hidden, Named, Size
from gridwright.language.definitions import Assignment, outer_names
from gridwright.language.expression_types import ExpressionTypes, not_steady
from gridwright.language.notes import Notes
from gridwright.language.program import Program
from gridwright.language.rule import Rule
from gridwright.language.scope import LAYER_NAMES, Scope, Undeclared
from gridwright.language.source import Source
from gridwright.language.statement_types import StatementTypes, declared_type, once_named
from gridwright.language.syntax import names_in
from gridwright.language.value_types import (
    BLANK,
    CELL,
    CELLS,
    LISTS,
    MOVE,
    NUMBER,
    OWN_UNKNOWN,
    SOLUTION,
    TEST,
    TEXT,
    ValueType,
    as_shared,
    common_type,
    depending,
    layer_of,
    list_of,
    written_list,
)
from gridwright.language.words import NAMES, Word
from gridwright.meter import TooMuch

_SIMPLE = {
    Cell: CELL,
    Outside: CELLS,
    Size: MOVE,
    Direction: MOVE,
    Hidden: depending(NUMBER, SOLUTION),
    int: NUMBER,
    bool: TEST,
}

# What checking a program finds out follows from its outline, which most edits leave as it is.
_NO_FINDINGS = ("program", "grid", "_clues", "_running", "_seen", "_views")
_recent: dict[Hashable, Mapping[str, object]] = {}
_KEPT = 8


def _outline(program: Program) -> Hashable:
    """A program without its cells and numbers, and with each kind of clue once."""
    kinds = [(c.definition, c.absent, *c.arguments, _kind(tuple(c.arguments.values()))) for c in program.clues]
    return program.grid, bool(program.outlines), *program.marks, *program.own.values(), *dict.fromkeys(kinds)


def _kind(argument: Argument) -> object:
    if type(argument) is not tuple:
        return argument if isinstance(argument, Named) else type(argument)
    return CELLS if set(map(type, argument)) == {Cell} else tuple(map(_kind, argument))


class Checked(Scope[ValueType]):
    """A program that has passed the type checker, with the notes on each of its definitions."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.file_layers: set[str] = set()  # layers' names whose meaning the file's own definition gives
        self.found_by_solver: dict[str, None] = {}  # the shared names that rest on an unknown of their own
        self.assignments: dict[Assignment, Notes] = {}
        self._clues: dict[Clue, Notes] = {}
        self._checked: dict[tuple[Rule, tuple[ValueType | None, ...], bool], Notes] = {}
        self._active: list[Rule] = []
        self._running: set[Clue] = set()
        outline = _outline(program)
        if earlier := _recent.pop(outline, None):
            vars(self).update({name: copy(found) for name, found in earlier.items()})
        else:
            self._check_names()
        for clue in program.clues:
            self.run_declarer(clue)
        for name in program.own:
            self.look_up(name, own=True)
        for name in LAYER_NAMES:
            self.is_declared(name)
        _recent[outline] = earlier or {name: copy(x) for name, x in vars(self).items() if name not in _NO_FINDINGS}
        for oldest in list(_recent)[:-_KEPT]:
            _recent.pop(oldest, None)

    def notes_on(self, clue: Clue) -> Notes:
        """The notes on a clue's rule. It need not be one of the program's own clues."""
        if clue not in self._clues:
            assert clue.definition
            try:
                self._clues[clue] = self._check_clue(clue, clue.definition)
            except PuzzleError as error:
                raise error.about(clue.rule).at(clue.place) from None
        return self._clues[clue]

    def _check_clue(self, clue: Clue, rule: Rule) -> Notes:
        given = {name: self.argument_type(argument) for name, argument in clue.arguments.items()}
        if clue.absent:
            given = {rule.parameters[0].name: declared_type(rule.parameters[0].type)}
        notes = self._apart(rule, given)
        if notes.result.kind not in ("test", "blank"):
            raise PuzzleError(f"'{rule.name}' has a return, so it is a formula, not a rule.")
        if clue.absent and (notes.makes_unknown or notes.result.there_is or rule.declares):
            raise PuzzleError(f"'{rule.name}' makes an unknown, so it cannot be required to be false.")
        return notes

    def _apart(self, rule: Rule, given: Mapping[str, ValueType]) -> Notes:
        active, self._active = self._active, []
        try:
            return self.call(rule, (), given, unsure=False)
        finally:
            self._active = active

    def as_layer(self, rule: Rule) -> Notes:
        """The notes on a formula that a solution shows as a layer."""
        notes = self.call(rule, [CELL], {}, unsure=False)
        if notes.needs_witness:
            raise not_steady(rule).at(rule.place)
        return notes

    def once_for_all(self, rule: Rule) -> Notes:
        """The notes on a rule that declares and takes no arguments."""
        return self.call(rule, (), {}, unsure=False)

    def expression(self, node: ast.expr, source: Source, clue: Clue) -> Notes:
        """The notes on an expression over a clue's arguments."""
        rule = clue.definition
        checker = ExpressionTypes(self, source, own=not rule or rule.family is None)
        for name, _, default in rule.parameters if rule else ():
            if name in clue.arguments:
                checker.names[name] = self.argument_type(clue.arguments[name])
                if isinstance(clue.arguments[name], Hidden):  # a picture shows no value for it
                    checker.names[name] = BLANK
            elif default:
                checker.names[name] = checker.value(default)
        checker.notes.result = checker.value(node)
        return checker.notes

    def argument_type(self, argument: Argument) -> ValueType:
        if type(argument) is tuple:
            if argument and set(map(type, argument)) == {Cell}:
                return CELLS
            return written_list([self.argument_type(item) for item in argument])
        if isinstance(argument, Named):
            return CELLS if argument.name in self.program.marks else self.name_type(argument.name, True, Notes())
        return BLANK if argument is None else _SIMPLE.get(type(argument), TEXT)

    def name_type(self, name: str, own: bool, notes: Notes) -> ValueType:
        notes.reads.add(name)
        try:
            found = self.look_up(name, own)
        except Undeclared:  # it is a mistake only if it is reached, and the compiler says so
            return NAMES[name].type if name in NAMES else BLANK
        if own and isinstance(assignment := self.program.own.get(name), Assignment):
            notes.reads |= self.assignments[assignment].reads
        return found

    def clued_type(self, rule: Rule) -> ValueType:
        firsts = [self.argument_type(next(iter(clue.arguments.values()))) for clue in self.program.clues_of(rule)]
        declared = declared_type(rule.parameters[0].type) if rule.parameters else BLANK
        member = common_type(firsts or [declared])
        return list_of(member, member.anything)

    def call(self, rule: Rule, given: Sequence[ValueType], named: Mapping[str, ValueType], unsure: bool) -> Notes:
        bound = {name: found._replace(constant=None) for name, found in rule.bind(given, named).items()}
        arguments = tuple(bound.get(parameter.name) for parameter in rule.parameters)
        key = rule, arguments, unsure and not rule.declares
        if key not in self._checked:
            self._check_board(rule)
            if rule in self._active:
                raise PuzzleError(f"'{rule.name}' ends up using itself, and a definition may not.")
            if len(self._active) >= limits.NESTING:
                raise TooMuch(f"Definitions call each other more than {limits.NESTING} deep.")
            self._active.append(rule)
            self._checked[key] = StatementTypes(self, rule, key[2], partial(self._declare, rule)).check(arguments)
            self._active.pop()
        return self._checked[key]

    def _check_board(self, rule: Rule) -> None:
        if "squares" in rule.board and self.grid.tiling is not SQUARE:
            raise PuzzleError(f"'{rule.name}' needs a grid of squares.")
        if "flat" in rule.board and self.grid.wrap:
            raise PuzzleError(f"'{rule.name}' needs a board that does not wrap round.")

    def _declare(self, rule: Rule, name: str, found: ValueType) -> None:
        """Two declarations may stand in different branches, so a clash is left for the compiler to find."""
        self._note_own_unknown(name, found)
        self.declared[name] = common_type([as_shared(found), *filter(None, [self.declared.get(name)])])

    def _note_own_unknown(self, name: str, found: ValueType) -> None:
        if found.anything & OWN_UNKNOWN and not found.says_there_is():
            self.found_by_solver[name] = None

    def run_assignment(self, assignment: Assignment) -> Mapping[str, ValueType]:
        checker = ExpressionTypes(self, assignment.source, own=True)
        active, self._active = self._active, []
        found = once_named(checker.passed_on(assignment.tree.value))
        self._active = active
        for target in assignment.tree.targets:
            checker.bind(target, found)
        self.assignments[assignment] = checker.notes
        for name, found in checker.names.items():
            self._note_own_unknown(name, found)
        return {name: as_shared(found) for name, found in checker.names.items()}

    def run_declarer(self, clue: Clue) -> None:
        if clue.definition and clue not in self._running:
            self._running.add(clue)
            self.notes_on(clue)

    def constant(self, value: Cell | Rule | Word) -> ValueType:
        if isinstance(value, Cell):
            return CELL
        return ValueType("rule", functions=frozenset([value.name if isinstance(value, Word) else value]))

    def mark(self, name: str) -> ValueType:
        return CELLS

    def default(self, name: str) -> ValueType:
        if name == "digit":
            self.shared("digits")
            return layer_of(depending(NUMBER, SOLUTION))
        return NAMES[name].type

    def stands_for_layer(self, name: str, meaning: ValueType) -> bool:
        formulas = all(isinstance(f, Rule) and f.is_formula and len(f.parameters) == 1 for f in meaning.functions)
        if meaning.kind in (("layer", "rule") if "[" in NAMES[name].usage else LISTS) and formulas:
            self.file_layers.add(name)
        return name in self.file_layers

    def _check_names(self) -> None:
        """Find a misspelt name even in a definition that this puzzle never uses."""
        own = self.program.own
        declared = {name for rule in own.values() if isinstance(rule, Rule) for name in rule.declares}
        for definition in own.values():
            for name in outer_names(definition.tree):
                if not self.knows(name.id) and name.id not in declared:
                    local = [other.id for other in names_in(definition.tree) if other.id != name.id]
                    local += [p.name for p in definition.parameters] if isinstance(definition, Rule) else []
                    with suppress(Undeclared):  # a ruleset may hold rules that this puzzle does not use
                        raise self.unknown_name(name.id, local).at(
                            definition.source.place(name.lineno, name.col_offset)
                        )
