"""Tries a rule, even one that is still being typed, against the puzzle that it is meant for."""

from __future__ import annotations

from dataclasses import replace
from textwrap import dedent

from gridwright.compile.build import build
from gridwright.draw.svg import svg
from gridwright.errors import PuzzleError
from gridwright.language.source import Source
from gridwright.puzzle.document import Document
from gridwright.puzzle.entries import own_definitions
from gridwright.questions.lone_clue import lone_clue
from gridwright.workbench.edits import add_rule
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer, error_answer

_SAMPLE_SECONDS = 10
_UNSAVED = "the new rule"  # as its file's name, which tells its lines from the puzzle's


def try_rule(question: Question, *, name: str, source: str) -> Answer:
    """The `mistake` in the `source` of the rule with this `name`, at its line there, or None."""
    document, lines_before = _with_source(question.document, source)
    try:
        own_definitions(document)
        build(add_rule(document, rule=name), question.budget)
    except PuzzleError as error:
        line = (error.line or 0) - lines_before if error.place.file == _UNSAVED else 0
        return {"mistake": error_answer(error)["error"] | {"line": line if line > 0 else None}}
    return {"mistake": None}


def rule_samples(question: Question, *, name: str, source: str = "") -> Answer:
    """Fillings that keep the rule, and near misses."""
    from gridwright.publish.results import sample_scene
    from gridwright.questions.near_misses import samples

    document = _with_source(question.document, source)[0] if source else question.document
    budget = question.budget.part(_SAMPLE_SECONDS)
    found = samples(*lone_clue(document, name, budget), budget)
    shown = []
    for sample in found.found:
        picture = svg(sample_scene(found.model, sample, captioned=False))
        shown.append({"picture": picture, "caption": sample.caption, "keeps": not sample.broken})
    return {"samples": shown, "remark": found.remark}


def _with_source(document: Document, source: str) -> tuple[Document, int]:
    """The puzzle with a further definition, and how many lines stand before that."""
    before = dedent(document.define.text).strip("\n") + "\n\n" if document.define else ""
    return replace(document, define=Source(before + source, _UNSAVED)), before.count("\n")
