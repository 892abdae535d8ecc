"""What the setter is shown about a puzzle: each finding in plain data, with its picture."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gridwright.analysis.solve import Status, solve
from gridwright.draw.marks import Text
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg
from gridwright.formats.editing import rewrite
from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue
from gridwright.publish.results import differences
from gridwright.puzzle.document import Fact, Solution
from gridwright.puzzle.model import Model
from gridwright.puzzle.wording import rule_text
from gridwright.web.jobs import Answer
from gridwright.web.question import Question

_FAINT = "#a9b8d0"


def drawn(model: Model, solution: Solution | None = None, **shown: Any) -> str:
    """The picture without a key beneath it, which would move the grid as it came and went."""
    return svg(scene(model, solution, key=False, **shown))


def clues_in_words(clues: Iterable[Clue], question: Question) -> list[Answer]:
    """Each clue for a list, with the `change` that would take it out of the file."""
    model, found = question.model, []
    positions: dict[Clue, int] = {}
    counts: dict[int | None, int] = {}
    for clue in model.clues:
        positions[clue] = counts[clue.entry] = counts.get(clue.entry, -1) + 1
    for clue in clues:
        cells = " ".join(map(str, clue.cells))
        change: dict[str, object] = {"do": "clue", "rule": clue.rule, "at": [clue.entry, positions[clue]]}
        if clue.definition is None:
            change = {"do": "givens", "cells": cells, "digit": ""}
        elif clue.absent:
            change = {"do": "all-given", "rule": clue.rule, "on": False}
        values = clue.as_json().get("args", {})
        assert isinstance(values, dict)
        name = "given" if clue.definition is None else f"{clue.rule}, all given" if clue.absent else clue.rule
        shown = [] if clue.absent else [str(v) for v in values.values() if type(v) in (int, str)]
        found.append(
            {
                "name": " ".join([name, *shown]),
                "cells": cells,
                "text": " ".join(rule_text(clue).split()),
                "line": question.line_of(clue.place),
                "change": change,
            }
        )
    return found


def picture(question: Question) -> Answer:
    model = question.model
    return {
        "picture": drawn(model),
        "digits": list(model.digits) if "digits" in model.layers else [],
        "outlines": [[str(cell) for cell in cells] for cells in model.outlines],
        "notices": question.notices(model.notices),
    }


def verdict(question: Question) -> Answer:
    model = question.model
    found = solve(model, question.budget)
    differing = sorted(differences(model, found.solution, found.other)) if found.solution and found.other else []
    hidden = () if found.other else found.hidden
    return {
        "status": str(found.status),
        "partial": found.partial and str(found.partial),
        "unread": [entry._asdict() for entry in found.unread],
        "code": found.code,
        "differing": [str(cell) for cell in differing],
        "hidden": [
            {
                "name": v.name,
                "value": f"from {v.cells[0]}" if v.is_path else v.value,
                "cells": " ".join(map(str, v.cells)),
                "open": v.determined is False,
            }
            for v in hidden
        ],
        "solutions": [drawn(model, s, hidden=hidden, cells=differing) for s in (found.solution, found.other) if s],
    }


def true_candidates(question: Question) -> Answer:
    from gridwright.analysis.candidates import candidates

    model = question.model
    found = candidates(model, question.budget)
    if not found.complete:
        return {"complete": False}
    settled = found.settled()
    rows = [[row.split() for row in settled[name]] for name in model.answer if name in settled]
    layers = [layer for layer in rows if len(layer) == model.grid.height and len(layer[0]) == model.grid.width]
    still = [cell for cell in model.grid.cells if any(layer[cell.row - 1][cell.col - 1] == "?" for layer in layers)]
    # Where any digit can go, the candidates are faint, so that those which the clues have narrowed stand out.
    pencil = found.pencil()
    free = {cell for cell, tokens in pencil.get("digits", {}).items() if len(set(tokens) - {"."}) == len(model.digits)}
    whole = scene(model, settled, candidates=pencil, key=False)
    marks = tuple(
        mark._replace(figure=mark.figure._replace(colour=_FAINT))
        if mark.role == "candidates" and isinstance(mark.figure, Text) and mark.figure.at.cell in free
        else mark
        for mark in whole.marks
    )
    return {"complete": True, "open": len(still), "picture": svg(replace(whole, marks=marks))}


def spare_or_clashing(question: Question) -> Answer:
    from gridwright.analysis.audit import audit

    model = question.model
    found = audit(model, question.budget)
    status = found.partial or found.status
    picked = found.conflict if status is Status.NONE else found.redundant
    return {
        "status": str(status),
        "clues": clues_in_words(picked, question),
        "undecided": len(found.undecided),
        "together": found.together,
        "settling": [
            {"cell": str(fact.cell), "digit": fact.token}
            for fact in found.settling
            if fact.layer == "digits" and fact.holds and fact.token.isdecimal()
        ],
        "picture": drawn(model, clues=picked, alert=status is Status.NONE),
    }


def solve_path(question: Question) -> Answer:
    from gridwright.explain.path import explain

    model = question.model
    found = explain(model, question.budget)
    numbers = {clue: number for number, clue in enumerate(model.clues)}
    # A long path's pictures would take longer than finding it, so each is drawn when the slider reaches it.
    moments = [
        {
            "solution": {name: list(rows) for name, rows in before.solution.items()},
            "pencil": {name: {str(c): list(t) for c, t in cells.items()} for name, cells in before.pencil.items()},
            "lit": before.lit,
            "clues": [numbers[clue] for clue in step.uses if clue in numbers] if step else [],
            "cells": step.cells if step else [],
            "facts": step.facts if step else [],
        }
        for step, before in zip([*found.steps, None], found.positions(), strict=True)
    ]
    return {
        "status": str(found.status),
        "solved": found.solved,
        "difficulty": found.difficulty,
        "stars": found.stars,
        "breakIn": found.break_in,
        "hardest": found.hardest,
        "steps": [{"text": step.text, "technique": step.technique, "hardness": step.hardness} for step in found.steps],
        "moments": moments,
    }


def moment(question: Question) -> Answer:
    """The picture of one of a solve path's `moments`, in which JSON has made each cell and fact a list."""
    model, found = question.model, question.field("moment", dict)
    shown = {
        "candidates": found["pencil"],
        "lit": found["lit"] and [Cell(*cell) for cell in found["lit"]],
        "clues": [model.clues[number] for number in found["clues"]],
        "cells": [Cell(*cell) for cell in found["cells"]],
        "facts": [Fact(layer, Cell(*cell), token, holds) for layer, cell, token, holds in found["facts"]],
    }
    return {"picture": drawn(model, found["solution"], **shown)}


def finish(question: Question) -> Answer:
    """The text with clues added until it has one solution, or the `reason` why there is no such text."""
    from gridwright.generate import generate

    place = [str(name) for name in question.field("place", list, [])] or None
    found = generate(
        question.document,
        question.field("seed", int, 0),
        place=place,
        keep=True,
        symmetry=question.field("symmetry", str, "none"),
        difficulty=question.field("difficulty", str, "") or None,
        budget=question.budget,
    )
    if found.document is None:
        return {"reason": found.reason}
    return {"text": rewrite(question.text, found.document)}
