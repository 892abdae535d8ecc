"""Looking for a solution near a known grid first.

What a puzzle allows once a clue is gone mostly differs from its solution in a few cells. So the whole grid is assumed,
and whatever a refutation rests on is let go, until there is a solution or the refutation needs none of the grid.
"""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.solver.session import Session, Switch

_EACH_STEP = 1000  # conflicts


def solve_near(
    session: Session, assumed: Sequence[Switch], facts: Sequence[Switch], conflicts: int | None
) -> bool | None:
    """As `Session.solve`. A core that it leaves holds none of the facts."""
    start = session.effort
    while facts:
        found = session.solve([*assumed, *facts], _EACH_STEP if conflicts is None else min(conflicts, _EACH_STEP))
        if found is None:
            break
        core = set() if found else set(session.core())
        if core.isdisjoint(facts):
            return found
        facts = [fact for fact in facts if fact not in core]
    return session.solve(assumed, None if conflicts is None else conflicts - (session.effort - start))
