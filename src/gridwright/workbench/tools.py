"""The page's tools, which come from the types of each rule's parameters, and the clues that they work on."""

from __future__ import annotations

import ast
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from gridwright.compile.build import build
from gridwright.draw.colours import find_colour
from gridwright.draw.style import FIELD
from gridwright.errors import PuzzleError
from gridwright.file import parse
from gridwright.grid.board import SLANTS, Grid
from gridwright.grid.cells import DIRECTIONS
from gridwright.language import catalogue
from gridwright.language.rule import PLACES, Parameter, Rule, Type
from gridwright.language.words import reference
from gridwright.puzzle.calls import Call, calls_of, reader_for
from gridwright.puzzle.document import Document
from gridwright.puzzle.entries import find_rule, own_definitions
from gridwright.questions.lone_clue import small_example
from gridwright.questions.removal import is_cell_by_cell
from gridwright.workbench.boards import board_outline
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer
from gridwright.workbench.unread import unread_outline

_KEY_COLOURS = ("red", "green", "blue", "yellow", "purple", "orange")
_USUAL_FAMILIES = ("lines", "cages", "sum_lines", "dots", "cells", "outside", "layout", "negatives", "sudoku")


class Slot(NamedTuple):
    """One entry under `rules`, understood."""

    rule: Rule
    calls: list[Call]


def slots_of(document: Document) -> list[Slot]:
    own, reader = own_definitions(document), reader_for(document)
    rules = [find_rule(entry.rule, own, entry.place) for entry in document.rules]
    return [Slot(rule, calls_of(entry, rule, reader)) for entry, rule in zip(document.rules, rules, strict=True)]


@lru_cache(maxsize=512)
def example_call(rule: Rule) -> Call:
    """The first call in the rule's example, or nothing."""
    if rule.example and rule.parameters:
        with suppress(PuzzleError):
            document = parse.read(small_example(rule))
            entries = (entry for entry in document.rules if entry.rule == rule.name)
            return next((call for entry in entries for call in calls_of(entry, rule, reader_for(document))), {})
    return {}


@lru_cache(maxsize=512)
def _worked_out(rule: Rule, size: tuple[int, int] | None, digits: tuple[int, ...]) -> dict[str, str]:
    """The values that a rule's text mentions and its body works out: in its example, on such a grid if it fits."""
    names = set(FIELD.findall(rule.text)).difference(parameter.name for parameter in rule.parameters)
    if not names or not rule.example:
        return {}
    with suppress(PuzzleError):
        document = parse.read(small_example(rule))
        model = build(replace(document, grid=Grid(*size), digits=digits) if size else document)
        return next((clue.shown for clue in model.clues if clue.rule == rule.name), {})
    return _worked_out(rule, None, ()) if size else {}


def gesture_of(kind: Type, rule: Rule) -> str | None:
    """The kind of place that is pointed at to fill a parameter, or None for one that is typed."""
    if any(drawing.kind == "none" for drawing in rule.drawings) and kind.kind == "Cells":
        return None  # such as `unshaded`
    if kind.kind == "list":
        kind = kind.of[0]
        if kind.kind == "tuple" and len(kind.of) == 2 and kind.of[0].kind == "Cell" and not kind.of[1].of:
            return "Cell"
    return kind.kind if kind.kind in PLACES else None


def _parameter(parameter: Parameter, rule: Rule, example: Call) -> dict[str, object]:
    name, kind, default = parameter
    shown = ast.unparse(default).strip("()[]'") if default else ""
    shown = shown.replace(", ", "x") if kind.kind == "Size" else shown.lower() if kind.kind == "bool" else shown
    place = gesture_of(kind, rule)
    return {
        "name": name,
        "type": str(kind),
        "place": place,
        "many": kind.kind == "list",
        "labelled": bool(place) and kind.kind == "list" and kind.of[0].kind == "tuple",
        "required": default is None,
        "default": "" if shown == "blank" else shown,
        "example": example.get(name, ""),
        "choices": _choices(rule, kind, example.get(name, "")),
    }


def _choices(rule: Rule, kind: Type, example: str) -> list[str]:
    """The words to offer on keys: the letters that the rule's text names, or colours if its example has one."""
    if kind.kind != "str":
        return list(DIRECTIONS.values()) if kind.kind == "Direction" else []
    if find_colour(example):
        return list(_KEY_COLOURS)
    letters = list(dict.fromkeys(re.findall(r"(?<=[ (])[A-Z]\b", rule.text)))
    return letters if len(letters) > 2 else list(ascii_uppercase)


def tool_of(rule: Rule, document: Document | None = None) -> dict[str, object]:
    """All that the page knows of a rule."""
    example = example_call(rule)
    first = rule.parameters[0] if rule.parameters else None
    drawing = next((drawing for drawing in rule.drawings if "layer" not in drawing.options), None)
    whole = first is None or first.default is not None or gesture_of(first.type, rule) is None
    signs = is_cell_by_cell(rule, own_definitions(document) if document else {})
    size = (document.grid.height, document.grid.width) if document else None
    return {
        "name": rule.name,
        "also": list(rule.also),
        "family": rule.family,
        "text": " ".join(rule.text.split()),
        "worked": _worked_out(rule, size, document.digits if document else ()),
        "source": rule.code,
        "parameters": [_parameter(parameter, rule, example) for parameter in rule.parameters],
        # A whole rule is called once. One that gathers takes each new place into the clue that it already has.
        "whole": whole,
        "gathers": bool(first) and (whole or rule.parameters[0].type.kind == "list" or signs),
        "slants": any(text.startswith(tuple(SLANTS)) for text in example.values()),
        "negatable": bool(first)
        and rule.parameters[0].type.kind in ("Cell", "Edge", "Corner")
        and all(parameter.default for parameter in rule.parameters[1:]),
        "colour": find_colour(drawing.colour) if drawing and drawing.colour else None,
    }


def catalogue_of_tools(question: Question) -> Answer:
    order = {family: position for position, family in enumerate(_USUAL_FAMILIES)}
    rules = sorted(catalogue.listed(), key=lambda rule: order.get(rule.family or "", len(order)))
    return {
        "tools": [tool_of(rule) | {"example": small_example(rule)} for rule in rules],
        "changers": [{"name": changer.name, "text": changer.text} for changer in catalogue.changers()],
        "words": reference(),
    }


def outline(document: Document, question: Question) -> Answer:
    """What the text says, as far as that is known without running any rule."""
    slots = slots_of(document)
    own = [rule for rule in own_definitions(document).values() if isinstance(rule, Rule) and not rule.is_formula]
    called = {name.replace("_", "-") for rule in own for name in rule.reads}
    rules = dict.fromkeys([*(slot.rule for slot in slots), *(rule for rule in own if rule.name not in called)])
    regions: dict[str, list[str]] = {}
    for cell, label in sorted(document.regions.items()):
        regions.setdefault(label, []).append(str(cell))
    unread = {item.name for item in document.unread}
    listed = {slot.rule for slot in slots}
    negated = {slot.rule for slot, entry in zip(slots, document.rules, strict=True) if entry.all_given}
    return {
        **{key: getattr(document, key).strip() for key in ("title", "author", "notes", "code")},
        **board_outline(document.grid),
        "digits": " ".join(map(str, document.digits)),
        "fog": None if document.fog is None else [str(cell) for cell in document.fog],
        "triggers": [[list(map(str, cells)) for cells in trigger] for trigger in document.fog_triggers.items()],
        "givens": {str(cell): str(digit) for cell, digit in document.givens.items()},
        "layerGivens": [fact.as_json() for fact in document.layer_givens],
        "decorations": [{"kind": mark.kind, "places": list(map(str, mark.places))} for mark in document.decorations],
        "entries": [{"rule": s.rule.name, "grids": e.grids} for s, e in zip(slots, document.rules, strict=True)],
        "regions": list(regions.values()),
        "marks": [
            {"name": name, "cells": list(map(str, cells))}
            for name, cells in document.marks.items()
            if name not in unread
        ],
        "tools": [tool_of(r, document) | {"listed": r in listed, "allGiven": r in negated} for r in rules],
        "clues": _clues(document, slots, question),
        "unread": unread_outline(document),
    }


def _clues(document: Document, slots: list[Slot], question: Question) -> list[Answer]:
    """Each call. Marks are given as their cells, so the page need not know that they have a name."""
    reader, found = reader_for(document), []
    marks = {name: " ".join(map(str, cells)) for name, cells in document.marks.items()}
    for number, (entry, (rule, calls)) in enumerate(zip(document.rules, slots, strict=True)):
        places = {name for name, kind, _ in rule.parameters if gesture_of(kind, rule)}
        for position, (call, (_, place)) in enumerate(zip(calls, reader.calls(entry, rule), strict=True)):
            shown = {name: marks.get(text, text) if name in places else text for name, text in call.items()}
            line = question.line_of(place)
            found.append({"rule": rule.name, "at": [number, position], "arguments": shown, "line": line})
    return found
