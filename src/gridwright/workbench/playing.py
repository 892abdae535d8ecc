"""The player's questions: what can be entered, what is broken, what the fog hides, and what to do next."""

from __future__ import annotations

import ast
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import TypeAlias
from weakref import WeakKeyDictionary

from gridwright.draw.colours import colours_for, tint
from gridwright.draw.legend import shading_notation
from gridwright.draw.rule_text import rules_text
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.puzzle.code import describe_code, solution_code
from gridwright.puzzle.document import Fact
from gridwright.puzzle.entries import own_definitions
from gridwright.puzzle.layers import SHADED, Role
from gridwright.puzzle.lines import Line
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution
from gridwright.questions.blame import entries_behind
from gridwright.questions.check import Broken, attempt_facts, broken_either_way, check_attempt
from gridwright.questions.explain.fog import in_sight, lit_by, lit_cells
from gridwright.questions.phrases import drawn_sides, listed, side_of
from gridwright.questions.result import Status
from gridwright.questions.solve import solve
from gridwright.workbench.findings import drawn
from gridwright.workbench.notation import Notation, mark_kind, needed_layers, second_digits, tokens_of
from gridwright.workbench.palette import digit_keys, figures_of, line_layers, own_layers
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer

Marks: TypeAlias = dict[str, str]
"""What a player has entered, by the kind and place of each mark."""

_SOLUTIONS: WeakKeyDictionary[Model, Solution] = WeakKeyDictionary()
_MOST_BLAMED = 12  # broken claims whose entries are looked for


def identity(question: Question) -> Answer:
    """The name under which a browser keeps a game. Comments, layout, the title and the notes do not change it."""
    document = question.document
    regions: dict[str, list[Cell]] = {}
    for cell, label in sorted(document.regions.items()):
        regions.setdefault(label, []).append(cell)
    meaning: list[object] = [
        [document.grid.height, document.grid.width, sorted(document.grid.holes), document.digits],
        [list(regions.values()), sorted(document.marks.items()), sorted(document.givens.items())],
        [None if document.fog is None else sorted(document.fog), document.answer],
        sorted(json.dumps([entry.rule, entry.arguments, entry.all_given]) for entry in document.rules),
        sorted(ast.unparse(definition.tree) for definition in own_definitions(document).values()),
    ]
    # These count only where they are used, so that the games of simpler puzzles keep their names.
    grid, kept_to = document.grid, [[entry.rule, entry.grids] for entry in document.rules if entry.grids]
    rarer = [document.layer_givens, grid.wrap, grid.subgrids, sorted(document.outer_digits.items()), kept_to]
    meaning += [[grid.tiling.name, *rarer]] if any(rarer) or not grid.is_flat else []
    meaning += [sorted(document.fog_triggers.items())] if document.fog_triggers else []
    return {"id": sha256(json.dumps(meaning).encode()).hexdigest()[:20]}


def sheet(question: Question) -> Answer:
    """The puzzle as a player gets it, and the notations that its layers call for."""
    model = question.model
    shading = model.main(Role.SHADE)
    names = tokens_of(colours) if (colours := model.main(Role.COLOUR)) else []
    return {
        **_view(model, lit_cells(model, ())),
        "rules": rules_text(model),
        "code": describe_code(model),
        "fog": model.document.fog is not None,
        "digits": list(map(str, digit_keys(model))),
        "twoDigits": second_digits(model) is not None,
        "needed": list(needed_layers(model)),
        "shading": shading_notation(model),
        "shadeFigure": figures_of(model, shading).get(SHADED) if shading else None,
        "borders": model.main(Role.PART) is not None,
        "lines": line_layers(model),
        "colours": [{"name": name, "colour": tint(colours_for(names)[name])} for name in names],
        "layers": own_layers(model),
    }


def _solution(question: Question) -> Solution:
    """Empty if the puzzle has none."""
    model = question.model
    if model not in _SOLUTIONS:
        found = solve(model, question.budget, details=False).solution
        question.budget.check()
        _SOLUTIONS[model] = found or Solution()
    return _SOLUTIONS[model]


def _lit(question: Question, marks: Marks) -> Cells | None:
    model = question.model
    if model.document.fog is None:
        return None
    own = Notation(model, marks, {}).open()
    return lit_by(model, own, _solution(question), found=model.document.givens)


def _lit_givens(model: Model, lit: Cells | None) -> dict[Cell, int]:
    return {cell: digit for cell, digit in model.document.givens.items() if lit is None or cell in lit}


def _notation(question: Question, marks: Marks, lit: Cells | None) -> Notation:
    return Notation(question.model, marks, _lit_givens(question.model, lit))


def fog(question: Question, *, marks: Marks) -> Answer:
    return _view(question.model, _lit(question, marks))


def _view(model: Model, lit: Cells | None) -> Answer:
    givens = {str(cell): str(digit) for cell, digit in _lit_givens(model, lit).items()}
    others = [fact.as_json() for fact in model.document.layer_givens if lit is None or fact.cell in lit]
    return {"picture": drawn(model, lit=lit), "givens": givens, "layerGivens": others}


def _remark(text: str, cells: Iterable[Cell], sides: Iterable[str] = ()) -> Answer:
    """Words for the player, with the cells and the names of the marks between cells that they are about."""
    return {"text": text, "cells": " ".join(map(str, sorted(set(cells)))), "sides": sorted(set(sides))}


def _marks_of(model: Model, sides: Iterable[Fact]) -> Iterator[str]:
    for fact in sides:
        layer, (one, other) = model.layers.get(fact.layer), side_of(model, fact)
        yield f"{mark_kind(model, layer) if isinstance(layer, Line) else 'border'}:{one} {other}"


def _told(model: Model, broken: Broken, blamed: Sequence[Fact], sides: Sequence[Fact]) -> Answer:
    """Where `sides` are to blame, they are marked instead of the digits beside them, which may well be right."""
    where, marks = broken.cells or broken.clue.cells, _marks_of(model, sides)
    if not broken.misfit:
        return _remark(f"Broken rule: {broken.words.removesuffix('.')}.", broken.clue.cells if sides else where, marks)
    cells = sorted({fact.cell for fact in blamed if fact not in sides}) if blamed else where
    entered = f"what is entered in {listed(cells, most=4)}" if cells else "what is entered"
    if not sides:
        return _remark(f"The rules leave no room for {entered}.", cells)
    together = f", with {entered}" if cells else ""
    return _remark(f"The rules leave no room for {listed(drawn_sides(model, sides), most=3)}{together}.", (), marks)


def _lacking(broken: Broken) -> Answer:
    rule = broken.clue.rule.replace("-", " ")
    words = f"these cells fit the rule “{rule}”" if broken.misfit else broken.words.removesuffix(".")
    return _remark(f"Not yet true: {words}.", broken.cells or broken.clue.cells)


def _blamed(question: Question, notation: Notation, broken: Sequence[Broken]) -> Iterator[Answer]:
    model, also = question.model, list(notation.facts())
    facts, on_sides = [*attempt_facts(model, notation.open()), *also], {f for f in also if side_of(model, f)}
    for number, one in enumerate(broken):
        sought = number < _MOST_BLAMED and (one.misfit or on_sides)
        blamed = entries_behind(model, one, facts, question.budget) if sought else ()
        yield _told(model, one, blamed, [fact for fact in blamed if fact in on_sides])


def _merged(remarks: Iterable[Answer]) -> list[Answer]:
    """Each sentence once, with all of its places."""
    found: dict[str, Answer] = {}
    for remark in remarks:
        first = found.setdefault(remark["text"], remark)
        first["cells"] = " ".join(dict.fromkeys(f"{first['cells']} {remark['cells']}".split()))
        first["sides"] = list(dict.fromkeys([*first["sides"], *remark["sides"]]))
    return list(found.values())


def _finished(model: Model, notation: Notation) -> Iterator[Solution]:
    """The readings of the marks as a finished grid."""
    for attempt in notation.closed():
        if not any(attempt.undecided(model.layers[name]) for name in attempt):
            yield attempt


def check(question: Question, *, marks: Marks, final: bool = False) -> Answer:
    """Whether the marks solve the puzzle, and else what they are certain to break, by the clues that are in sight.

    With `final`, `lacking` is what would be broken if all that is unmarked stayed empty.
    """
    model, budget, lit = question.model, question.budget, _lit(question, marks)
    notation, seen = _notation(question, marks, lit), in_sight(model, lit)
    checked = check_attempt(seen, notation.open(), budget, also=notation.facts())
    shading = notation.outlined.name if notation.outlined else ""
    adrift = [broken for patch in notation.floating() for broken in broken_either_way(seen, shading, patch)]
    if adrift or not checked.ok:
        return {"solved": False, "broken": _merged(_blamed(question, notation, [*checked.broken, *adrift]))}
    played, failures = replace(model, answer=needed_layers(model)), []
    for attempt in _finished(model, notation):
        if (closed := check_attempt(played, attempt, budget)).ok and closed.complete:
            unread = bool(model.document.unread)
            return {"solved": True, "broken": [], "code": solution_code(model, attempt), "unread": unread}
        failures.append(closed)
    # What a finished grid lacks would tell of the clues and givens that are still dark.
    clear = lit is None or len(lit) == len(model.grid.cells)
    if failures and clear and final:
        nearest = min(failures, key=lambda failure: len(failure.broken))
        return {"solved": False, "broken": [], "lacking": _merged(map(_lacking, nearest.broken))}
    return {"solved": False, "broken": []}


def next_step(
    question: Question, *, marks: Marks, told: list[Fact] | None = None, heard: list[str] | None = None
) -> Answer:
    """One step. So that none comes twice, the page hands back the `facts` and `heading` of each that it has told."""
    from gridwright.questions.explain.hint import hint, mistaken

    notation = _notation(question, marks, _lit(question, marks))
    also = [*notation.facts(), *notation.found_givens(), *notation.pencilled()]
    known = [*notation.outline(), *(told or ())]
    found = hint(question.model, notation.open(), question.budget, also=also, told=known, heard=heard or ())
    wrong, text = list(found.mistakes), found.text
    if notation.outlined and found.status is Status.UNIQUE and (outline := notation.wrong_outline(_solution(question))):
        wrong, also, text = outline, outline, mistaken(question.model, outline, outline)
    sides = [fact for fact in wrong if fact in also and side_of(question.model, fact)]
    cells = [fact.cell for fact in wrong if fact not in sides] if wrong else found.cells
    step = None if wrong else next(iter(found.steps), None)
    return _remark(text, cells, _marks_of(question.model, sides)) | {
        "mistake": bool(wrong),
        "grounds": " ".join(str(cell) for cell in step.grounds if cell not in step.cells) if step else "",
        "heading": step.text if step else "",
        "facts": [*step.facts, *step.hidden] if step else [],
    }
