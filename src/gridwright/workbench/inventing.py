"""Tries a definition that is still being typed, against the puzzle that it is meant for."""

from __future__ import annotations

from dataclasses import replace
from textwrap import dedent

from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.language.source import Source
from gridwright.puzzle.entries import own_definitions
from gridwright.workbench.edits import add_rule
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer, error_answer

_UNSAVED = "the new rule"  # as its file's name, which tells its lines from the puzzle's


def try_rule(question: Question, *, name: str, source: str) -> Answer:
    """The `mistake` in the `source` of the rule with this `name`, at its line there, or None."""
    document = question.document
    before = dedent(document.define.text).strip("\n") + "\n\n" if document.define else ""
    document = replace(document, define=Source(before + source, _UNSAVED))
    try:
        own_definitions(document)
        build(add_rule(document, rule=name), question.budget)
    except PuzzleError as error:
        line = (error.line or 0) - before.count("\n") if error.place.file == _UNSAVED else 0
        return {"mistake": error_answer(error)["error"] | {"line": line if line > 0 else None}}
    return {"mistake": None}
