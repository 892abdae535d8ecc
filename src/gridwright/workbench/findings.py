"""What the setter is shown about a puzzle: each finding in plain data, with its picture."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from gridwright.budget import Budget, OutOfTime
from gridwright.draw.marks import Text
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg
from gridwright.file.rewrite import rewrite
from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue, Named
from gridwright.language.program import shared_by
from gridwright.publish.results import differences
from gridwright.puzzle.document import Fact, LayerRows
from gridwright.puzzle.entries import own_definitions
from gridwright.puzzle.model import Model
from gridwright.puzzle.wording import rule_text
from gridwright.questions.deletion import reread
from gridwright.questions.explain.step import Note
from gridwright.questions.removal import Member, RuleOnMarks, as_removable, removable
from gridwright.questions.result import Status
from gridwright.questions.solve import solve
from gridwright.workbench.edits import add_rule
from gridwright.workbench.palette import digit_keys, own_layers
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer

_FAINT = "#a9b8d0"
_NEWS_SECONDS = 1.0


def drawn(model: Model, solution: LayerRows | None = None, **shown: Any) -> str:
    """The picture without a key beneath it, which would move the grid as it came and went."""
    return svg(scene(model, solution, key=False, **shown))


def clues_in_words(clues: Iterable[Clue], question: Question) -> list[Answer]:
    """Each clue for a list, with the `change` that takes it out of the file, unless other rules need it."""
    model, own = question.model, own_definitions(question.document)
    known = removable(model)
    found = []
    for clue in clues:
        source = clue.whole if isinstance(clue, Member) else clue
        text = " ".join(rule_text(source).split())
        clue = as_removable(clue, known, model)
        whole = type(clue) is Clue and clue.definition is not None and bool(shared_by(clue.definition, own))
        stays = whole and reread(model, [clue]) is None
        found.append(
            {
                "name": _name(clue) + (", the whole rule" if _has_members(clue, known) else ""),
                "cells": " ".join(map(str, clue.cells)),
                "text": text,
                "line": question.line_of(clue.place),
                "change": None if stays else {"do": "remove", "number": known.index(clue)},
            }
        )
    return found


def _has_members(clue: Clue, known: list[Clue]) -> bool:
    return any(isinstance(other, Member) and other.whole is clue for other in known)


def _name(clue: Clue) -> str:
    if clue.absent:
        return f"{clue.rule}, all given"
    values = clue.as_json().get("args", {})
    assert isinstance(values, dict)
    name = "given" if clue.rule == "givens" else clue.rule
    if isinstance(clue, RuleOnMarks):
        return f"{name}, on all {values['on']}"
    return " ".join([name, *(str(value) for value in values.values() if type(value) in (int, str))])


def picture(question: Question) -> Answer:
    model = question.model
    valued = [layer for layer in own_layers(model) if not layer["shades"]]
    return {
        "picture": drawn(model),
        "digits": digit_keys(model),
        "layers": valued,
        "outlines": [[str(cell) for cell in cells] for cells in model.outlines],
        "takesGivens": "digits" in model.layers or not model.layers or bool(valued),
        "notices": question.notices(model.notices),
        "coloured": "colours" in model.layers,
        "worked": {clue.rule: clue.shown for clue in reversed(model.clues) if clue.shown},
    }


def verdict(question: Question) -> Answer:
    model = question.model
    found = solve(model, question.budget)
    differing = sorted(differences(model, found.solution, found.other)) if found.solution and found.other else []
    hidden = () if found.other else found.hidden
    return found.as_json() | {
        "lacking": _lacking(question) if found.status is Status.NONE else [],
        "differing": [str(cell) for cell in differing],
        "pictures": [drawn(model, s, hidden=hidden, cells=differing) for s in (found.solution, found.other) if s],
    }


def _lacking(question: Question) -> list[Answer]:
    """The kinds of clue of which a puzzle without a solution only needs more, each with the rules that wait for it."""
    from gridwright.questions.generate.unfinished import lack_of

    try:
        names = lack_of(question.document, question.budget).kinds
    except OutOfTime:
        return []
    found = []
    for name in names:
        texts = (" ".join(rule_text(clue).split()) for clue in question.model.clues if _waits_for(clue, name))
        found.append({"name": name, "why": " ".join(dict.fromkeys(texts))})
    return found


def _waits_for(clue: Clue, name: str) -> bool:
    """Whether the clue's rule reads those marks, or where that rule has clues."""
    if clue.definition is None or clue.absent:
        return clue.rule == name
    given = [argument.name for argument in clue.arguments.values() if isinstance(argument, Named)]
    return name in given or name.replace("-", "_") in clue.definition.reads


def clash(question: Question) -> Answer:
    """The clues that have no solution. Where it can, it leaves out those that only wait for more clues."""
    from gridwright.questions.clash import Clash
    from gridwright.questions.clashing_claims import clashing_claims
    from gridwright.questions.generate.unfinished import lack_of

    model = question.model
    clues, undecided = Clash(model, question.budget, lack_of(question.document, question.budget).looser).find()
    claims = {} if undecided else clashing_claims(model, clues, question.budget)
    named = zip(clues, clues_in_words(clues, question), strict=True)
    return {
        "clues": [words | {"claims": claims.get(clue, ())} for clue, words in named],
        "undecided": len(undecided),
        "picture": drawn(model, clues=clues, alert=True),
    }


def true_candidates(question: Question) -> Answer:
    from gridwright.questions.candidates import candidates

    model = question.model
    found = candidates(model, question.budget)
    if not found.complete:
        return {"complete": False}
    settled = found.settled()
    places = (place for name in model.entered for place in settled.undecided(model.layers[name]))
    still = sorted({cell for place in places for cell in model.grid.cells_around(place)})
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


class _Auditing:
    """A worker's latest audit. The page asks again for each part of it, so it goes on where it was left."""

    latest: ClassVar[_Auditing | None] = None

    def __init__(self, question: Question) -> None:
        from gridwright.questions.audit import audits

        self.question, self.given = question, 0
        budget = Budget(question.budget.remaining, stop=lambda: self.question.budget.ended)
        self.results = audits(question.model, budget)
        self.found = next(self.results)


def spare_or_settling(question: Question, *, after: int | None = None) -> Answer:
    """With `after`, a long audit answers early. To hear more, ask again with the `more` of its answer."""
    model, auditing, more = question.model, _Auditing.latest, None
    if not auditing or auditing.found.model is not model or auditing.given != after:
        auditing = _Auditing(question)
    auditing.question, _Auditing.latest = question, None
    for found in auditing.results:
        auditing.found, auditing.given = found, auditing.given + 1
        early = after is not None and auditing.given > after and question.budget.elapsed > _NEWS_SECONDS
        if early and found.found is Status.UNIQUE and not found.complete:
            _Auditing.latest, more = auditing, auditing.given
            break
    found = auditing.found
    return found.as_json() | {
        "clues": clues_in_words(found.redundant, question),
        "picture": drawn(model, clues=found.redundant),
        "more": more,
    }


class Moment(NamedTuple):
    """The grid before a step of a solve path, and what the step is about. The page hands it back to have it drawn."""

    solution: dict[str, list[str]]
    pencil: dict[str, dict[str, list[str]]]
    lit: list[Cell] | None
    clues: list[int]  # positions among the model's
    cells: list[Cell]
    facts: list[Fact]
    grounds: list[Cell]
    links: list[Fact]
    noted: list[Note]


def solve_path(question: Question) -> Answer:
    from gridwright.questions.explain.path import explain

    model = question.model
    found = explain(model, question.budget)
    numbers = {clue: number for number, clue in enumerate(model.clues)}
    # A long path's pictures would take longer than finding it, so each is drawn when the slider reaches it.
    moments = [
        Moment(
            {name: list(rows) for name, rows in before.solution.items()},
            {name: {str(c): list(t) for c, t in cells.items()} for name, cells in before.pencil.items()},
            None if before.lit is None else list(before.lit),
            [numbers[clue] for clue in step.pictured if clue in numbers] if step else [],
            list(step.cells) if step else [],
            step.drawn(model, before.pencil) if step else [],
            list(step.grounds) if step else [],
            list(before.links),
            list(step.noted) if step else [],
        )
        for step, before in zip([*found.steps, None], found.positions(), strict=True)
    ]
    return found.as_json() | {"moments": moments}


def picture_of_moment(question: Question, *, moment: Moment) -> Answer:
    model = question.model
    clues = [clue for number, clue in enumerate(model.clues) if number in moment.clues]
    shown = {"candidates": moment.pencil, "lit": moment.lit, "cells": moment.cells, "facts": moment.facts}
    notes = {"known": moment.links, "hidden": moment.noted}
    return {"picture": drawn(model, moment.solution, clues=clues, grounds=moment.grounds, **shown, **notes)}


def kinds(question: Question) -> Answer:
    """The kinds of clue that `finish` can add."""
    from gridwright.questions.generate.unfinished import placeable

    return {"kinds": placeable(question.document, question.budget)}


def finish(
    question: Question, *, seed: int = 0, place: list[str] | None = None, symmetry: str = "none", difficulty: str = ""
) -> Answer:
    """The text with clues added until a person can solve it, or the `reason` why there is no such text."""
    from gridwright.questions.generate import generate, wishes_of

    wishes = wishes_of(place=place or None, keep=True, symmetry=symmetry, difficulty=difficulty or None)
    found = generate(question.document, seed, wishes, question.budget)
    if found.document is None or found.model is None:
        return {"reason": found.reason, "late": found.status is Status.UNKNOWN}
    document = found.document
    for entry in question.document.rules:  # a rule that got no clue keeps its tool
        document = add_rule(document, rule=entry.rule)
    figures = {"stars": found.stars, "trials": found.trials, "clues": found.clues, "notes": list(found.notes)}
    return {"text": rewrite(question.text, document), "picture": drawn(found.model), **figures}
