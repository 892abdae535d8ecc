"""From a document's entries to its clues."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from gridwright.errors import NOWHERE, Notice, Place, PuzzleError, did_you_mean
from gridwright.grid.board import Grid, Outside
from gridwright.grid.cells import Cell
from gridwright.language import catalogue
from gridwright.language.changers import changes_nothing, rule_named
from gridwright.language.clue import Argument, Clue, Named
from gridwright.language.definitions import Assignment, read_definitions
from gridwright.language.program import Definitions, shared_by
from gridwright.language.rule import Rule
from gridwright.language.source import Source
from gridwright.puzzle.arguments import SINGLES, Arguments
from gridwright.puzzle.document import Document, Entry

_LISTS = ("grid", "border", "filled", "shaded", "unshaded", "loop")


@lru_cache(maxsize=16)
def _read(source: Source) -> list[Rule | Assignment]:
    return read_definitions(source)


def own_definitions(document: Document) -> Definitions:
    """The file's definitions by name. Those under `define` hide those of the rulesets that it uses."""
    found: dict[str, Rule | Assignment] = {}
    for source in (*document.rulesets, *filter(None, [document.define])):
        here: dict[str, Rule | Assignment] = {}
        for definition in _read(source):
            for name in (definition.tree.name,) if isinstance(definition, Rule) else definition.names:
                if name in here:
                    cause = f"'{name}' is already defined, on line {here[name].place.line}."
                    raise PuzzleError(cause, definition.place, "Use a new name.")
                here[name] = definition
        found |= here
    return found


def find_rule(name: str, own: Definitions, place: Place = NOWHERE) -> Rule:
    try:
        rule = rule_named(name, own)
    except PuzzleError as error:
        raise error.at(place) from None
    if rule is None:
        rules = [rule for rule in own.values() if isinstance(rule, Rule)]
        also = catalogue.other_names() | {rule.name: rule.also for rule in rules}
        near = did_you_mean(name.replace("_", "-").lower(), [*(rule.name for rule in rules), *catalogue.names()], also)
        raise PuzzleError(f"There is no rule '{name[:60]}'.", place, near or "'gridwright rules' lists them all.")
    if rule.changes:
        raise changes_nothing(rule).at(place)
    return rule


def cells_of(argument: Argument, grid: Grid) -> Iterator[Cell]:
    if isinstance(argument, Cell):
        yield argument
    elif isinstance(argument, Outside):
        yield from grid.view_from(argument)
    elif isinstance(argument, Named):
        yield from argument.cells
    elif type(argument) is tuple:
        for item in argument:
            yield from cells_of(item, grid)


def make_clue(
    rule: Rule,
    arguments: Mapping[str, Argument],
    grid: Grid,
    place: Place = NOWHERE,
    entry: int | None = None,
    grids: tuple[str, ...] = (),
) -> Clue:
    """The clue for one call of a rule."""
    constants: dict[str, Any] = {
        p.name: p.default.value for p in rule.parameters if isinstance(p.default, ast.Constant)
    }
    given = constants | dict(arguments)
    complete = {p.name: given[p.name] for p in rule.parameters if p.name in given}
    cells = tuple(dict.fromkeys(cells_of(tuple(arguments.values()), grid.part(grids))))
    return Clue(rule.name, complete, cells, place, entry, rule, grids=grids)


def list_names(rules: Iterable[Rule], own: Definitions) -> set[str]:
    """The names that an argument may give in place of cells, besides those of marks."""
    shared = {*_LISTS, *[name for name, found in own.items() if isinstance(found, Assignment)]}
    return shared.union(*[shared_by(rule, own) for rule in set(rules)])


def read_clues(document: Document, own: Definitions) -> tuple[list[Clue], list[Notice]]:
    """The calls under `rules`, in order."""
    rules = [find_rule(entry.rule, own, entry.place) for entry in document.rules]
    reader = Arguments(document, list_names(rules, own).__contains__)
    clues: list[Clue] = []
    negated: set[tuple[Rule, tuple[str, ...]]] = set()
    for number, (entry, rule) in enumerate(zip(document.rules, rules, strict=True)):
        calls = reader.calls(entry, rule)
        clues += [make_clue(rule, call, document.grid, place, number, entry.grids) for call, place in calls]
        if entry.all_given and (rule, entry.grids) not in negated:
            _check_all_given(entry, rule)
            negated.add((rule, entry.grids))
            clues.append(Clue(rule.name, {}, (), entry.place, number, rule, absent=True, grids=entry.grids))
    return clues, reader.notices


def _check_all_given(entry: Entry, rule: Rule) -> None:
    needed = [p for p in rule.parameters[1:] if not p.default]
    if needed or not rule.parameters or rule.parameters[0].type.kind not in (*SINGLES, "Edge", "Corner"):
        cause = f"'all-given' needs a rule that takes just one cell, point, edge or corner, and '{rule.name}' does not."
        raise PuzzleError(cause, entry.place)
