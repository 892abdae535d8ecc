"""The page's gestures as changes to the file's text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from textwrap import dedent
from typing import Any, TypeAlias

from gridwright.compile.build import build
from gridwright.errors import NOWHERE, PuzzleError
from gridwright.file import parse
from gridwright.file.rewrite import rewrite
from gridwright.file.yaml_text import quoted
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, parse_cell
from gridwright.grid.labels import labelled, labels
from gridwright.language.source import Source
from gridwright.puzzle.calls import Call, calls_of, reader_for, with_calls
from gridwright.puzzle.document import Document, Entry
from gridwright.puzzle.entries import find_rule, own_definitions
from gridwright.questions.removal import removable, without
from gridwright.solver.session import Session
from gridwright.workbench.fitting import losses, on_grid
from gridwright.workbench.jobs import Answer, error_answer
from gridwright.workbench.question import Question, field_of
from gridwright.workbench.tools import example_call, gesture_of, outline, slots_of

Change: TypeAlias = Mapping[str, Any]
_GLANCE = 300  # conflicts


def edit(question: Question) -> Answer:
    """The text after the request's changes, if it has any, and its outline or else the mistake in it."""
    text = question.text
    if changes := question.field("changes", list, []):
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


def reaches(question: Question) -> Answer:
    """Whether a clue could hold by itself with a number at least as large as the one given for its `parameter`.

    It tells a second digit from a correction: no side count is 32, so 3 and then 2 means 2.
    """
    change, name = question.field("change", dict), question.field("parameter", str)
    arguments = field_of(change, "arguments", dict)
    hidden = f">={arguments.get(name)}"
    try:
        document = changed(question.document, {**change, "arguments": {**arguments, name: hidden}})
        model = build(document, question.budget)
    except PuzzleError:
        return {"reaches": True}
    claims = [claim for claim in model.claims if claim.clue and str(claim.clue.arguments.get(name)) == hidden]
    return {"reaches": Session(model, question.budget, claims, bare=True).solve((), _GLANCE) is not False}


def changed(document: Document, change: object) -> Document:
    """The document after one change.

    >>> changed(Document(Grid(4, 4)), {"do": "givens", "cells": "r1c2", "digit": "3"}).givens
    {r1c2: 3}
    """
    if not isinstance(change, Mapping) or str(change.get("do")) not in _CHANGES:
        raise PuzzleError("The workbench has no such change.")
    return _CHANGES[change["do"]](document, change)


def _cells(text: str, grid: Grid) -> Cells:
    return tuple(dict.fromkeys(cell for word in text.split() if (cell := parse_cell(word)) and grid.spans(cell)))


def _switched(cells: Iterable[Cell], change: Change, grid: Grid) -> Cells:
    picked = _cells(field_of(change, "cells", str), grid)
    return tuple(sorted({*cells, *picked} if field_of(change, "on", bool) else set(cells).difference(picked)))


def _givens(document: Document, change: Change) -> Document:
    digit, cells = field_of(change, "digit", str), _cells(field_of(change, "cells", str), document.grid)
    if not re.fullmatch(r"[0-9]{0,4}", digit):
        raise PuzzleError(f"'{digit[:20]}' is not a digit.")
    givens = {cell: given for cell, given in document.givens.items() if cell not in cells}
    return replace(document, givens=givens | {cell: int(digit) for cell in cells if digit and cell in document.grid})


def _region(document: Document, change: Change) -> Document:
    """Cells given to the region of the first of them (`spread`), to a `new` one, or to `none`."""
    grid, to = document.grid, field_of(change, "to", str)
    cells = [cell for cell in _cells(field_of(change, "cells", str), grid) if cell in grid]
    # Where the file has no regions but its rules draw boxes, those are what the setter sees and changes.
    regions = dict(document.regions) or labelled(
        _cells(str(part), grid) for part in field_of(change, "outlines", list, [])
    )
    own = regions.get(cells[0]) if cells and to == "spread" else None
    regions = {cell: label for cell, label in regions.items() if cell not in cells}
    if to != "none":
        taken = set(regions.values())
        fresh = next(label for label in labels(len(taken) + 1) if label not in taken)
        regions.update(dict.fromkeys(cells, own or fresh))
    return replace(document, regions=regions)


def _mark(document: Document, change: Change) -> Document:
    name = field_of(change, "name", str)
    cells = _switched(document.marks.get(name, ()), change, document.grid)
    return replace(document, marks={**document.marks, name: tuple(cell for cell in cells if cell in document.grid)})


def _fog(document: Document, change: Change) -> Document:
    return replace(document, fog=_switched(document.fog or (), change, document.grid) if "cells" in change else None)


def _holes(document: Document, change: Change) -> Document:
    grid = document.grid
    return on_grid(document, replace(grid, holes=frozenset(_switched(grid.holes, change, grid))))


def _details(document: Document, change: Change) -> Document:
    for key in ("title", "author", "notes", "code"):
        document = replace(document, **{key: field_of(change, key, str, getattr(document, key))})
    # The file's reader knows every way to type these two.
    size, digits = field_of(change, "size", str, str(document.grid)), field_of(change, "digits", str, "")
    typed = parse.read(f"size: {quoted(size)}\n" + f"digits: {quoted(digits)}" * bool(digits.strip()))
    document = replace(document, digits=typed.digits if "digits" in change else document.digits)
    grid = replace(typed.grid, holes=frozenset(filter(typed.grid.spans, document.grid.holes)))
    return document if grid == document.grid else on_grid(document, grid)


def _add_rule(document: Document, change: Change) -> Document:
    rule = find_rule(field_of(change, "rule", str), own_definitions(document))
    if any(slot.rule is rule for slot in slots_of(document)):
        return document
    needed = [parameter for parameter in rule.parameters if not parameter.default]
    example, entry = example_call(rule), Entry(rule.name)
    if needed:
        ready = all(p.name in example and not gesture_of(p.type, rule) for p in needed)
        calls = [{p.name: example[p.name] for p in needed}] if ready else []
        entry = with_calls(entry, rule, calls, reader_for(document))
    return replace(document, rules=(*document.rules, entry))


def _remove_rule(document: Document, change: Change) -> Document:
    name, slots = field_of(change, "rule", str), slots_of(document)
    return replace(document, rules=tuple(e for e, s in zip(document.rules, slots, strict=True) if s.rule.name != name))


def _all_given(document: Document, change: Change) -> Document:
    document, on = _add_rule(document, change), field_of(change, "on", bool)
    rules = [
        entry._replace(all_given=on, arguments=entry.arguments or []) if slot.rule.name == change["rule"] else entry
        for entry, slot in zip(document.rules, slots_of(document), strict=True)
    ]
    return replace(document, rules=tuple(rules))


def _clue(document: Document, change: Change) -> Document:
    """The call `at` an entry and a position replaced or, with no `arguments`, removed. With no `at`, a new call."""
    rule = find_rule(field_of(change, "rule", str), own_definitions(document))
    call = {str(k): str(v) for k, v in field_of(change, "arguments", dict).items()} if "arguments" in change else None
    entries = [number for number, slot in enumerate(slots_of(document)) if slot.rule is rule]
    if not entries:
        entries, document = [len(document.rules)], replace(document, rules=(*document.rules, Entry(rule.name, [])))
    at = field_of(change, "at", list, [entries[-1], None])
    if len(at) != 2 or at[0] not in entries:
        raise PuzzleError("That clue is no longer there.")
    entry = document.rules[int(at[0])]
    calls = calls_of(entry, rule, reader_for(document)) if entry.arguments != [] else []
    position = len(calls) if at[1] is None else at[1]
    if not isinstance(position, int) or not 0 <= position <= len(calls):
        raise PuzzleError("That clue is no longer there.")
    old = calls[position] if position < len(calls) else {}
    calls[position : position + 1] = [] if call is None else [call]
    # Where the file names marks, it is the marks that change, for every rule that reads them.
    if isinstance(name := entry.arguments, str) and name in document.marks and rule.parameters[0].type.kind == "Cell":
        first = rule.parameters[0].name
        if all(list(each) == [first] for each in calls):
            return _with_mark(document, name, " ".join(each[first] for each in calls))
    for parameter, name in old.items():
        if call is not None and name in document.marks and re.fullmatch(r"(r\d+c\d+\s*)*", call.get(parameter, "-")):
            document, call[parameter] = _with_mark(document, name, call[parameter]), name
    return _with_entry(document, int(at[0]), calls, keep=len(entries) == 1)


def _remove(document: Document, change: Change) -> Document:
    """A clue that a finding lists, by its `number` among all that can be removed."""
    model, number = build(document), field_of(change, "number", int)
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


def _define(document: Document, change: Change) -> Document:
    before = dedent(document.define.text).strip("\n") + "\n\n" if document.define else ""
    document = replace(document, define=Source(before + field_of(change, "source", str).strip("\n") + "\n"))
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
    return replace(document, rules=tuple(rules), givens={}, marks=dict.fromkeys(document.marks, ()))


_CHANGES: dict[str, Callable[[Document, Change], Document]] = {
    "givens": _givens,
    "region": _region,
    "mark": _mark,
    "fog": _fog,
    "holes": _holes,
    "details": _details,
    "add-rule": _add_rule,
    "remove-rule": _remove_rule,
    "all-given": _all_given,
    "clue": _clue,
    "remove": _remove,
    "define": _define,
}
