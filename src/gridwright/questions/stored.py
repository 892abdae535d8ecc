"""Whether an import's own solution fits the rules that were read from it."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.errors import PuzzleError
from gridwright.puzzle.document import Unread
from gridwright.puzzle.model import Model
from gridwright.questions.check import attempt_facts
from gridwright.solver.filling import Filling
from gridwright.solver.session import Session

_RULED_OUT = Unread(
    "the stored solution", "the rules that were read do not allow it, so some rule was missed or misread"
)


def doubts(
    model: Model, open_session: Callable[[], Session], unsolvable: bool = False, found: Filling | None = None
) -> tuple[Unread, ...]:
    """`found` is a solution, if one is known. If it is the stored one, no session is needed."""
    stored = model.document.stored or {}
    if model.document.trials:  # they may rule it out, and rightly
        return ()
    try:
        facts = attempt_facts(
            model, {name: rows for name, rows in stored.items() if name in model.layers}, strict=False
        )
    except PuzzleError:
        return (_RULED_OUT,)
    tests = [model.layers[fact.layer].test(fact) for fact in facts]
    if not tests or (found and all(map(found.value, tests))):
        return ()
    if unsolvable:
        return (_RULED_OUT,)
    session = open_session()
    return () if session.solve(list(map(session.holds, tests))) else (_RULED_OUT,)
