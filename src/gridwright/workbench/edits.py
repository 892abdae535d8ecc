"""The page's gestures as changes to the file's text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from textwrap import dedent
from typing import Any, Literal, TypeAlias

from gridwright.compile.build import build
from gridwright.errors import NOWHERE, PuzzleError
from gridwright.file import parse
from gridwright.file.decorations import read_decoration
from gridwright.file.rewrite import rewrite
from gridwright.file.yaml_text import quoted
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, parse_cell
from gridwright.grid.labels import labelled, labels
from gridwright.language.rule import Rule
from gridwright.language.source import Source
from gridwright.puzzle.calls import Call, calls_of, reader_for, with_calls
from gridwright.puzzle.document import Document, Entry, Fact
from gridwright.puzzle.entries import find_rule, own_definitions
from gridwright.questions.removal import removable, without
from gridwright.solver.session import Session
from gridwright.workbench.boards import reshaped
from gridwright.workbench.fitting import losses, on_grid
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer, call_with, error_answer
from gridwright.workbench.tools import example_call, gesture_of, outline, slots_of
from gridwright.workbench.unread import give_rule, leave_as_decoration, vouch

Change: TypeAlias = dict[str, object]
"""Under "do" the name of a function in `_CHANGES`, and beside it that function's arguments."""

Position: TypeAlias = tuple[int, int]  # of an entry under `rules`, and of a call in it

_GLANCE = 300  # conflicts


def edit(question: Question, *, changes: list[Change] | None = None) -> Answer:
    """The text after the request's changes, if it has any, and its outline or else the mistake in it."""
    text = question.text
    if changes:
        document = question.document
        try:
            for change in changes:
                document = changed(document, change)
            text = rewrite(text, document)
            notice = losses(question.document, document) if document.grid != question.document.grid else ""
            return {"text": text, "outline": outline(question.read(text), question), "notice": notice}
        except PuzzleError as error:
            raise PuzzleError(error.cause, NOWHERE, error.suggestion) from None
    try:
        return {"text": text, "outline": outline(question.document, question)}
    except PuzzleError as error:
        return {"text": text, "mistake": error_answer(question.placed(error))["error"]}


def reaches(question: Question, *, rule: str, arguments: Call, parameter: str, at: Position | None = None) -> Answer:
    """Whether a clue could hold by itself with a number at least as large as the one given for its `parameter`.

    It tells a second digit from a correction: no side count is 32, so 3 and then 2 means 2.
    """
    hidden = f">={arguments.get(parameter)}"
    try:
        document = _clue(question.document, rule=rule, arguments={**arguments, parameter: hidden}, at=at)
        model = build(document, question.budget)
    except PuzzleError:
        return {"reaches": True}
    claims = [claim for claim in model.claims if claim.clue and str(claim.clue.arguments.get(parameter)) == hidden]
    return {"reaches": Session(model, question.budget, claims, bare=True).solve((), _GLANCE) is not False}


def changed(document: Document, change: Change) -> Document:
    """The document after one change.

    >>> changed(Document(Grid(4, 4)), {"do": "givens", "cells": "r1c2", "digit": "3"}).givens
    {r1c2: 3}
    """
    if (name := str(change.get("do"))) not in _CHANGES:
        raise PuzzleError("The workbench has no such change.")
    return call_with(_CHANGES[name], change, document)


def _cells(text: str, grid: Grid) -> Cells:
    return tuple(dict.fromkeys(cell for word in text.split() if (cell := parse_cell(word)) and grid.spans(cell)))


def _switched(before: Iterable[Cell], cells: str, on: bool, grid: Grid) -> Cells:
    picked = _cells(cells, grid)
    return tuple(sorted({*before, *picked} if on else set(before).difference(picked)))


def _givens(document: Document, *, cells: str, digit: str) -> Document:
    picked = _cells(cells, document.grid)
    if not re.fullmatch(r"[0-9]{0,4}", digit):
        raise PuzzleError(f"'{digit[:20]}' is not a digit.")
    givens = {cell: given for cell, given in document.givens.items() if cell not in picked}
    return replace(document, givens=givens | {cell: int(digit) for cell in picked if digit and cell in document.grid})


def _layer_givens(document: Document, *, layer: str, cells: str, token: str) -> Document:
    picked = [cell for cell in _cells(cells, document.grid) if cell in document.grid]
    kept = [fact for fact in document.layer_givens if fact.layer != layer or fact.cell not in picked]
    return replace(document, layer_givens=(*kept, *(Fact(layer, cell, token) for cell in picked if token)))


def _region(
    document: Document, *, cells: str, to: Literal["spread", "new", "none"], outlines: list[str] | None = None
) -> Document:
    """Cells given to the region of the first of them (`spread`), to a `new` one, or to `none`."""
    grid = document.grid
    picked = [cell for cell in _cells(cells, grid) if cell in grid]
    # Where the file has no regions but its rules draw boxes, those are what the setter sees and changes.
    regions = dict(document.regions) or labelled(_cells(part, grid) for part in outlines or [])
    own = regions.get(picked[0]) if picked and to == "spread" else None
    regions = {cell: label for cell, label in regions.items() if cell not in picked}
    if to != "none":
        taken = set(regions.values())
        fresh = next(label for label in labels(len(taken) + 1) if label not in taken)
        regions.update(dict.fromkeys(picked, own or fresh))
    return replace(document, regions=regions)


def _mark(document: Document, *, name: str, cells: str, on: bool) -> Document:
    marked = _switched(document.marks.get(name, ()), cells, on, document.grid)
    return replace(document, marks={**document.marks, name: tuple(cell for cell in marked if cell in document.grid)})


def _fog(document: Document, *, cells: str | None = None, on: bool = True) -> Document:
    """Cells lit or darkened. With no `cells`, the puzzle has no fog."""
    if cells is None:
        return replace(document, fog=None, fog_triggers={})
    lit = _switched(document.fog or (), cells, on, document.grid)
    return replace(document, fog=tuple(filter(document.grid.has, lit)))


def _trigger(document: Document, *, cells: str, lights: str) -> Document:
    """What getting some cells right will light. A trigger that lights nothing is removed."""
    right, lit = (tuple(sorted(filter(document.grid.has, _cells(text, document.grid)))) for text in (cells, lights))
    triggers = {key: some for key, some in document.fog_triggers.items() if set(key) != set(right)}
    return replace(document, fog=document.fog or (), fog_triggers=triggers | ({right: lit} if right and lit else {}))


def _decorate(document: Document, *, mark: dict[str, str]) -> Document:
    """`mark` is as an item under `decorations`."""
    return replace(document, decorations=(*document.decorations, read_decoration(mark, document.grid, NOWHERE)))


def _undecorate(document: Document, *, number: int) -> Document:
    return replace(document, decorations=tuple(mark for n, mark in enumerate(document.decorations) if n != number))


def _holes(document: Document, *, cells: str, on: bool) -> Document:
    grid = document.grid
    return on_grid(document, replace(grid, holes=frozenset(_switched(grid.holes, cells, on, grid))))


def set_details(
    document: Document,
    *,
    title: str | None = None,
    author: str | None = None,
    notes: str | None = None,
    code: str | None = None,
    size: str | None = None,
    digits: str | None = None,
    tiling: str | None = None,
    wrap: str | None = None,
    grids: str | None = None,
) -> Document:
    """What is not given stays as it is."""
    texts: dict[str, Any] = {"title": title, "author": author, "notes": notes, "code": code}
    document = replace(document, **{key: text for key, text in texts.items() if text is not None})
    if digits is not None:  # the file's reader knows every way to type them
        typed = parse.read(f"size: 1x1\ndigits: {quoted(digits)}").digits if digits.strip() else ()
        document = replace(document, digits=typed)
    grid = reshaped(document.grid, size, tiling, wrap, grids)
    return document if grid == document.grid else on_grid(document, grid)


def add_rule(document: Document, *, rule: str) -> Document:
    """The rule listed, unless it is already. It gets no clue that would have to be placed."""
    found = find_rule(rule, own_definitions(document))
    if any(slot.rule is found for slot in slots_of(document)):
        return document
    needed = [parameter for parameter in found.parameters if not parameter.default]
    example, entry = example_call(found), Entry(found.name)
    if needed:
        ready = all(p.name in example and not gesture_of(p.type, found) for p in needed)
        calls = [{p.name: example[p.name] for p in needed}] if ready else []
        entry = with_calls(entry, found, calls, reader_for(document))
    return replace(document, rules=(*document.rules, entry))


def _remove_rule(document: Document, *, rule: str) -> Document:
    slots = slots_of(document)
    return replace(document, rules=tuple(e for e, s in zip(document.rules, slots, strict=True) if s.rule.name != rule))


def _all_given(document: Document, *, rule: str, on: bool) -> Document:
    document = add_rule(document, rule=rule)
    rules = [
        entry._replace(all_given=on, arguments=entry.arguments or []) if slot.rule.name == rule else entry
        for entry, slot in zip(document.rules, slots_of(document), strict=True)
    ]
    return replace(document, rules=tuple(rules))


def _keep_to(document: Document, *, entry: int, grids: list[str]) -> Document:
    """One entry under `rules` kept to some of the grids or, with none, let loose on the whole board."""
    if not 0 <= entry < len(document.rules):
        raise PuzzleError("That rule is no longer there.")
    rules = [one._replace(grids=tuple(grids)) if n == entry else one for n, one in enumerate(document.rules)]
    return replace(document, rules=tuple(rules))


def _takes(document: Document, entry: Entry, rule: Rule, call: Call) -> bool:
    """Whether the call lies within the grids that the entry is kept to."""
    try:
        with_calls(entry, rule, [call], reader_for(document))
    except PuzzleError:
        return not entry.grids
    return True


def _clue(document: Document, *, rule: str, arguments: Call | None = None, at: Position | None = None) -> Document:
    """The call `at` an entry and a position replaced or, with no `arguments`, removed. With no `at`, a new call."""
    found, call = find_rule(rule, own_definitions(document)), arguments
    entries = [number for number, slot in enumerate(slots_of(document)) if slot.rule is found]
    if call is not None and not at:
        entries = [number for number in entries if _takes(document, document.rules[number], found, call)]
    if not entries:
        entries, document = [len(document.rules)], replace(document, rules=(*document.rules, Entry(found.name, [])))
    number = at[0] if at else entries[-1]
    if number not in entries:
        raise PuzzleError("That clue is no longer there.")
    entry = document.rules[number]
    calls = calls_of(entry, found, reader_for(document)) if entry.arguments != [] else []
    position = at[1] if at else len(calls)
    if not 0 <= position <= len(calls):
        raise PuzzleError("That clue is no longer there.")
    old = calls[position] if position < len(calls) else {}
    calls[position : position + 1] = [] if call is None else [call]
    # Where the file names marks, it is the marks that change, for every rule that reads them.
    if isinstance(name := entry.arguments, str) and name in document.marks and found.parameters[0].type.kind == "Cell":
        first = found.parameters[0].name
        if all(list(each) == [first] for each in calls):
            return _with_mark(document, name, " ".join(each[first] for each in calls))
    for parameter, name in old.items():
        if call is not None and name in document.marks and re.fullmatch(r"(r\d+c\d+\s*)*", call.get(parameter, "-")):
            document, call[parameter] = _with_mark(document, name, call[parameter]), name
    return _with_entry(document, number, calls, keep=len(entries) == 1)


def _remove(document: Document, *, number: int) -> Document:
    """A clue that a finding lists, by its `number` among all that can be removed."""
    model = build(document)
    known = removable(model)
    if not 0 <= number < len(known):
        raise PuzzleError("That clue is no longer there.")
    return without(model, [known[number]])


def _with_mark(document: Document, name: str, cells: str) -> Document:
    return replace(document, marks={**document.marks, name: _cells(cells, document.grid)})


def _with_entry(document: Document, number: int, calls: list[Call], keep: bool) -> Document:
    """A rule's only entry stays when its last clue goes, so that its tool stays at hand."""
    rules = list(document.rules)
    rule = find_rule(rules[number].rule, own_definitions(document))
    stays = calls or rules[number].all_given or (keep and rule.parameters)
    rules[number : number + 1] = [with_calls(rules[number], rule, calls, reader_for(document))] if stays else []
    return replace(document, rules=tuple(rules))


def _define(document: Document, *, source: str) -> Document:
    before = dedent(document.define.text).strip("\n") + "\n\n" if document.define else ""
    document = replace(document, define=Source(before + source.strip("\n") + "\n"))
    own_definitions(document)
    return document


def without_clues(document: Document) -> Document:
    """The ruleset alone: each rule that is placed on the grid keeps its tool, but has no clue."""
    reader, rules = reader_for(document), []
    for entry, (rule, calls) in zip(document.rules, slots_of(document), strict=True):
        places = [p for p in rule.parameters if gesture_of(p.type, rule)]
        if any(not p.default for p in places):
            calls = []
        kept = [{name: text for name, text in call.items() if all(p.name != name for p in places)} for call in calls]
        on_marks = isinstance(entry.arguments, str) and entry.arguments in document.marks
        rules.append(with_calls(entry, rule, kept, reader) if places and not on_marks else entry)
    marks = dict.fromkeys(document.marks, ())
    return replace(document, rules=tuple(rules), givens={}, layer_givens=(), decorations=(), marks=marks)


_CHANGES: dict[str, Callable[..., Document]] = {
    "givens": _givens,
    "layer-givens": _layer_givens,
    "region": _region,
    "mark": _mark,
    "fog": _fog,
    "trigger": _trigger,
    "decorate": _decorate,
    "undecorate": _undecorate,
    "holes": _holes,
    "details": set_details,
    "add-rule": add_rule,
    "remove-rule": _remove_rule,
    "all-given": _all_given,
    "in": _keep_to,
    "clue": _clue,
    "remove": _remove,
    "define": _define,
    "give-rule": give_rule,
    "decoration": leave_as_decoration,
    "vouch": vouch,
}
