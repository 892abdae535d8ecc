"""Lets the page notice when a file under `use` changes."""

from __future__ import annotations

from hashlib import sha256

from gridwright.errors import PuzzleError
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer


def stamp(question: Question) -> Answer:
    """A `stamp` that, for one text, changes whenever other files make it say something else."""
    try:
        document = question.document
        said = repr((document.rules, document.rulesets, document.digits, document.answer, document.code))
    except PuzzleError as error:
        said = str(error)
    return {"stamp": sha256(said.encode(errors="replace")).hexdigest()[:24]}
