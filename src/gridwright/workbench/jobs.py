"""The table of what the page can ask, and a worker's side of one such job."""

from __future__ import annotations

import os
from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple, TypeAlias

from gridwright.budget import Budget, OutOfTime
from gridwright.errors import PuzzleError

Answer: TypeAlias = dict[str, Any]

# Each job is a function in this package, from a Question to an Answer.
JOBS = {
    "catalogue": "tools.catalogue_of_tools",
    "starts": "starts.starts",
    "import": "starts.imported",
    "used": "used.stamp",
    "edit": "edits.edit",
    "reaches": "edits.reaches",
    "try-rule": "inventing.try_rule",
    "picture": "findings.picture",
    "verdict": "findings.verdict",
    "candidates": "findings.true_candidates",
    "audit": "findings.spare_or_settling",
    "clash": "findings.clash",
    "path": "findings.solve_path",
    "moment": "findings.moment",
    "kinds": "findings.kinds",
    "finish": "findings.finish",
    "export": "sharing.exported",
    "render": "sharing.rendered",
    "identity": "playing.identity",
    "sheet": "playing.sheet",
    "check": "playing.check",
    "fog": "playing.fog",
    "hint": "playing.next_step",
}


class Job(NamedTuple):
    """`file` is the path of the puzzle's file, if it has one: only then may the text `use` others."""

    name: str
    request: Mapping[str, Any]
    file: str | None
    seconds: float
    stop_sign: str = ""


def error_answer(error: PuzzleError) -> Answer:
    """An error as the page shows it. One in another file has no line in this one."""
    message = f"{error.cause} {error.suggestion}" if error.suggestion else error.cause
    return {"error": {"message": message, "line": error.line, "column": error.place.column}}


def perform(job: Job) -> Answer:
    """The answer to a job, which for bad input is an `error`."""
    from gridwright.workbench.question import Question

    if job.name == "warm":
        for name in ("edit", "picture", "verdict", "candidates"):
            perform(Job(name, {"text": "size: 4x4\nrules: [sudoku]"}, None, job.seconds))
        return {}
    module, function = JOBS[job.name].split(".")
    question = Question(job.request, job.file, Budget(job.seconds, stop=lambda: os.path.exists(job.stop_sign)))
    try:
        answer: Answer = getattr(import_module(f"{__package__}.{module}"), function)(question)
    except PuzzleError as error:
        return error_answer(question.placed(error))
    except OutOfTime:
        return {"error": {"message": f"Time ran out after {job.seconds:g} s.", "line": None, "late": True}}
    return answer
