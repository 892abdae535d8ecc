"""Whether an import's own solution fits the rules that were read from it."""

from __future__ import annotations

from gridwright.errors import PuzzleError
from gridwright.puzzle.document import LayerRows, Unread
from gridwright.questions.check import attempt_facts
from gridwright.solver.session import Session

_RULED_OUT = Unread(
    "the stored solution", "the rules that were read do not allow it, so some rule was missed or misread"
)


def doubts(session: Session, unsolvable: bool, stored: LayerRows) -> tuple[Unread, ...]:
    model = session.model
    if model.document.trials:  # they may rule it out, and rightly
        return ()
    try:
        facts = attempt_facts(
            model, {name: rows for name, rows in stored.items() if name in model.layers}, strict=False
        )
    except PuzzleError:
        return (_RULED_OUT,)
    assumed = [session.holds(model.layers[fact.layer].test(fact)) for fact in facts]
    return (_RULED_OUT,) if facts and (unsolvable or not session.solve(assumed)) else ()
