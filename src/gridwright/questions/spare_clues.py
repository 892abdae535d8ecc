"""Which clues could go if each went alone. These questions are independent, so other processes can share them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import ClassVar, NamedTuple

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.language.clue import Clue
from gridwright.puzzle.document import Document
from gridwright.questions.deletion import Deletions
from gridwright.questions.others import ALONE_SECONDS, Others
from gridwright.questions.removal import removable
from gridwright.solver.portfolio import Portfolio

_QUICK = 3000  # conflicts for a first look at each clue
_GROWTH = 6  # of the effort, from one round to the next


class Inquiry(NamedTuple):
    """Whether a unique puzzle stays so without one of its `removable` clues."""

    document: Document
    number: int
    effort: int


def one_by_one(
    deletions: Deletions, clues: Sequence[Clue], budget: Budget, others: Others | None
) -> Iterator[tuple[Clue, bool]]:
    """Each of the `removable` clues, and whether it is spare. Easy questions come first, in case time runs out."""
    undecided = dict(enumerate(clues))
    started = budget.elapsed
    for inquiry in _rounds(deletions.model.document, undecided):
        if others and len(undecided) > 1 and budget.elapsed - started >= ALONE_SECONDS:
            with closing(others(judge, _rounds(inquiry.document, undecided))) as outcomes:
                for answered, verdict in outcomes:
                    if verdict is not None and answered.number in undecided:
                        yield undecided.pop(answered.number), verdict
                    if not undecided:
                        return
                    budget.check(f"{len(undecided):,} clues to judge")
            others = None
        budget.check(f"{len(undecided):,} clues to judge")
        if inquiry.number in undecided:
            is_last_try = len(undecided) == 1 or (budget.remaining is None and inquiry.effort > _QUICK)
            verdict = deletions.spare({clues[inquiry.number]}, None if is_last_try else inquiry.effort)
            if verdict is not None:
                yield undecided.pop(inquiry.number), verdict


def _rounds(document: Document, undecided: dict[int, Clue]) -> Iterator[Inquiry]:
    """The clues that are still undecided when their turn comes, with more effort in each round."""
    effort = _QUICK
    while undecided:
        yield from (Inquiry(document, number, effort) for number in list(undecided) if number in undecided)
        effort *= _GROWTH


class _Judge:
    """A process keeps its solver from one inquiry to the next, with what it has learned."""

    latest: ClassVar[_Judge | None] = None

    def __init__(self, document: Document) -> None:
        model, budget = build(document), Budget()
        solution = Portfolio(model, budget).find()
        assert solution, "the puzzle was proved unique"
        self.document, self.clues, self.deletions = document, removable(model), Deletions(model, budget, solution)


def judge(inquiry: Inquiry) -> bool | None:
    """Whether the clue is spare, or None if the effort was not enough."""
    if _Judge.latest is None or _Judge.latest.document != inquiry.document:
        _Judge.latest = _Judge(inquiry.document)
    return _Judge.latest.deletions.spare({_Judge.latest.clues[inquiry.number]}, inquiry.effort)
