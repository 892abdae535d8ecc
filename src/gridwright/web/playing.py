"""The player's questions: what can be entered, what is broken, what the fog hides, and what to do next."""

from __future__ import annotations

from dataclasses import replace
from weakref import WeakKeyDictionary

from gridwright.analysis.attempt import Checked, check_attempt
from gridwright.analysis.solve import solve
from gridwright.draw.colours import colours_for, tint
from gridwright.draw.legend import legend
from gridwright.draw.rule_text import rules_text
from gridwright.grid.board import Cells
from gridwright.puzzle.code import describe_code, solution_code
from gridwright.puzzle.document import Solution
from gridwright.puzzle.layers import UNDECIDED, Line, Parts, Shading, Values
from gridwright.puzzle.model import Model
from gridwright.web.findings import drawn
from gridwright.web.jobs import Answer
from gridwright.web.notation import Notation, needed_layers, tokens_of
from gridwright.web.question import Question

_SOLUTIONS: WeakKeyDictionary[Model, Solution | None] = WeakKeyDictionary()


def sheet(question: Question) -> Answer:
    """The puzzle as a player gets it, and the notations that its layers call for."""
    model = question.model
    layers, document = model.layers, model.document
    names = tokens_of(layers["colours"]) if "colours" in layers else []
    own = [layer for name, layer in layers.items() if name not in ("digits", "shading", "colours")]
    return {
        **_in_sight(model, _lit(model, {}, {})),
        "rules": rules_text(model),
        "code": describe_code(model),
        "fog": document.fog is not None,
        "digits": [str(digit) for digit in model.digits] if "digits" in layers else [],
        "needed": list(needed_layers(model)),
        "shading": legend(model).layers.get("shading", "fill") if "shading" in layers else None,
        "borders": any(isinstance(layer, Parts) for layer in own),
        "lines": any(isinstance(layer, Line) for layer in own),
        "colours": [{"name": name, "colour": tint(colours_for(names)[name])} for name in names],
        "layers": [{"name": x.name, "tokens": tokens_of(x)} for x in own if isinstance(x, Values | Shading)],
    }


def _notation(question: Question) -> Notation:
    return Notation(question.model, question.field("marks", dict))


def _lit(model: Model, attempt: Solution, solution: Solution) -> Cells | None:
    if model.document.fog is None:
        return None
    from gridwright.explain.fog import lit_by, lit_cells

    return lit_by(model, attempt, solution) if solution else lit_cells(model, ())


def _lit_now(question: Question) -> Cells | None:
    model = question.model
    if model.document.fog is None:
        return None
    if model not in _SOLUTIONS:
        found = solve(model, question.budget, details=False).solution
        question.budget.check()
        _SOLUTIONS[model] = found
    return _lit(model, _notation(question).open(), _SOLUTIONS[model] or {})


def fog(question: Question) -> Answer:
    return _in_sight(question.model, _lit_now(question))


def _in_sight(model: Model, lit: Cells | None) -> Answer:
    givens = {str(cell): str(digit) for cell, digit in model.document.givens.items() if lit is None or cell in lit}
    return {"picture": drawn(model, lit=lit), "givens": givens}


def _broken(checked: Checked, question: Question) -> list[dict[str, str]]:
    """A clue that reaches into the fog keeps its secret, and so does a given that lies there."""
    lit = _lit_now(question)
    dark = set() if lit is None else set(question.model.grid.cells).difference(lit)
    secret = dark.intersection(question.document.givens)
    shown = (b for b in checked.broken if dark.isdisjoint(b.clue.cells) and secret.isdisjoint(b.cells))
    found = dict.fromkeys((b.clue.rule, b.words, " ".join(map(str, b.cells or b.clue.cells))) for b in shown)
    return [{"rule": rule, "words": words, "cells": cells} for rule, words, cells in found]


def check(question: Question) -> Answer:
    """Whether the marks solve the puzzle, and else what they break. `final` takes what is unmarked as empty."""
    model, notation = question.model, _notation(question)
    final = question.field("final", bool, False)
    checked = check_attempt(model, notation.open(), question.budget, also=notation.facts())
    if checked.ok:
        played, failures = replace(model, answer=needed_layers(model)), []
        for attempt in notation.closed():
            undecided = {name: [row.split() for row in rows] for name, rows in attempt.items()}
            if any(rows[c.row - 1][c.col - 1] == UNDECIDED for rows in undecided.values() for c in model.grid.cells):
                continue
            if (closed := check_attempt(played, attempt, question.budget)).ok and closed.complete:
                unread = bool(model.document.unread)
                return {"solved": True, "broken": [], "code": solution_code(model, attempt), "unread": unread}
            failures.append(closed)
        if failures and final:
            nearest = min(failures, key=lambda failure: len(failure.broken))
            return {"solved": False, "unfinished": True, "broken": _broken(nearest, question)}
    return {"solved": False, "broken": _broken(checked, question)}


def next_step(question: Question) -> Answer:
    from gridwright.explain.hint import hint

    notation = _notation(question)
    found = hint(question.model, notation.open(), question.budget, also=notation.facts())
    return {"text": found.text, "cells": " ".join(map(str, found.cells)), "mistake": bool(found.mistakes)}
