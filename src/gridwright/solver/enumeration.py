"""Listing all the answers of a session, at a cost for each that does not grow with their number.

Each answer that is found must be ruled out by a clause, and such clauses slow the solver as they pile up. So once a
part of the search has many, it is split in two on a fact of the answer, and each half keeps only its own.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from gridwright.solver.filling import Filling
from gridwright.solver.session import Session, Switch

_CROWDED = 64  # answers


def every_answer(session: Session, conflicts: int) -> Iterator[Filling | None]:
    """A checked solution for each answer, and None whenever so many conflicts have passed without one."""
    parts: list[tuple[list[Switch], list[_Answer]]] = [([], [])]
    while parts:
        assumed, known = parts.pop()
        unseen = session.new_switch()
        for answer in known:
            session.require_one([-unseen, *answer.differences])
        crowded_at = len(known) + _CROWDED
        while (found := session.solve([unseen, *assumed], conflicts)) is not False:
            filling = session.verified() if found else None
            yield filling
            if filling:
                known.append(_Answer(session, filling))
                session.require_one([-unseen, *known[-1].differences])
            if len(known) >= crowded_at and (fact := _most_even(known)):
                parts.append(([*assumed, fact], [answer for answer in known if fact in answer.facts]))
                parts.append(([*assumed, -fact], [answer for answer in known if fact not in answer.facts]))
                break
        session.require_one([-unseen])


class _Answer:
    def __init__(self, session: Session, filling: Filling) -> None:
        self.differences = session.differences(filling)
        self.facts = frozenset(session.facts(filling))


def _most_even(answers: list[_Answer]) -> Switch | None:
    """The fact that comes nearest to holding in half of the answers, unless they all have the same facts."""
    counts = Counter([fact for answer in answers for fact in answer.facts])
    dividing = [fact for fact, count in counts.items() if count < len(answers)]
    return min(dividing, key=lambda fact: (abs(2 * counts[fact] - len(answers)), fact), default=None)
