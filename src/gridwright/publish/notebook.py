"""How a result shows in a notebook."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from gridwright.draw.scene import scene
from gridwright.draw.svg import Scene, svg
from gridwright.publish import results
from gridwright.puzzle.model import Model
from gridwright.questions.audit import Audit
from gridwright.questions.candidates import Candidates
from gridwright.questions.check import Checked
from gridwright.questions.count import Count
from gridwright.questions.explain.path import Explanation
from gridwright.questions.result import Result
from gridwright.questions.solve import Verdict


def picture_of(model: Model, result: Result) -> str:
    """One SVG for the result, under the puzzle's title."""
    first = next(_scenes(model, result))
    return svg(replace(first, title=model.document.title, author=model.document.author))


def _scenes(model: Model, result: Result) -> Iterator[Scene]:
    match result:
        case Verdict():
            return results.verdict_scenes(model, result)
        case Count():
            return results.count_scenes(model, result)
        case Checked():
            return results.check_scenes(model, result)
        case Candidates():
            return results.candidate_scenes(model, result)
        case Audit():
            return results.audit_scenes(model, result)
        case Explanation():
            return results.step_scenes(model, result, only=(result.break_in or 0) if result.steps else None)
    return iter([scene(model)])
