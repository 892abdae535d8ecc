"""The table of what the page can ask. A job is a plain call, so it runs in any process, and in a browser."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.budget import Budget, OutOfTime
from gridwright.errors import InternalError, PuzzleError
from gridwright.workbench import edits, findings, heat_map, inventing, playing, sharing, starts, tools, used
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer, Job, call_with, error_answer


def _warm(question: Question) -> Answer:
    """Load what the first questions will need."""
    sample = Question(None, question.budget, text="size: 4x4\nrules: [sudoku]")
    for job in (edits.edit, findings.picture, findings.verdict, findings.true_candidates):
        job(sample)
    return {}


# Each takes the Question, and the other fields of its request by keyword.
JOBS: dict[str, Callable[..., Answer]] = {
    "warm": _warm,
    "catalogue": tools.catalogue_of_tools,
    "starts": starts.starts,
    "blank": starts.blank,
    "import": starts.imported,
    "used": used.stamp,
    "edit": edits.edit,
    "reaches": edits.reaches,
    "try-rule": inventing.try_rule,
    "samples": inventing.rule_samples,
    "picture": findings.picture,
    "verdict": findings.verdict,
    "candidates": findings.true_candidates,
    "counts": heat_map.counts,
    "audit": findings.spare_or_settling,
    "clash": findings.clash,
    "path": findings.solve_path,
    "moment": findings.picture_of_moment,
    "kinds": findings.kinds,
    "finish": findings.finish,
    "export": sharing.exported,
    "address": sharing.address,
    "render": sharing.rendered,
    "identity": playing.identity,
    "sheet": playing.sheet,
    "check": playing.check,
    "fog": playing.fog,
    "hint": playing.next_step,
}


def perform(job: Job, stop: Callable[[], bool] | None = None) -> Answer:
    """The answer to a job, which for bad input is an `error`. `stop` is asked often, and can call the job off.

    >>> perform(Job("verdict", {"text": "size: 4x4\\nrules: [sudoku]"}, None, 60))["status"]
    'multiple'
    """
    try:
        if job.name not in JOBS:
            raise PuzzleError(f"There is no question '{job.name[:40]}'.")
        question = call_with(Question, job.request, job.file, Budget(job.seconds, stop=stop))
    except PuzzleError as error:
        return error_answer(error)
    try:
        return call_with(JOBS[job.name], job.request, question)
    except PuzzleError as error:
        return error_answer(question.placed(error))
    except InternalError as error:
        return error_answer(error.for_user())
    except OutOfTime:
        return {"error": {"message": f"Time ran out after {job.seconds:g} s.", "line": None, "late": True}}
