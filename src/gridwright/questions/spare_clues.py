"""Which clues could go if each went alone. These questions are independent, so other processes can share them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import ClassVar, NamedTuple

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.language.clue import Clue
from gridwright.puzzle.document import Document
from gridwright.questions.deletion import Deletions
from gridwright.questions.others import Others, verdicts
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
    rounds = partial(_rounds, deletions.model.document, undecided)

    def here(inquiry: Inquiry) -> bool | None:
        if inquiry.number not in undecided:
            return None
        is_last_try = len(undecided) == 1 or (budget.remaining is None and inquiry.effort > _QUICK)
        return deletions.spare({clues[inquiry.number]}, None if is_last_try else inquiry.effort)

    def handed_over(_: Inquiry) -> Iterable[Inquiry]:
        return rounds() if len(undecided) > 1 else ()

    budget.check(f"{len(undecided):,} clues to judge")
    with closing(verdicts(rounds(), budget, others, here=here, elsewhere=judge, handed_over=handed_over)) as outcomes:
        for inquiry, verdict in outcomes:
            if verdict is not None and inquiry.number in undecided:
                yield undecided.pop(inquiry.number), verdict
            if not undecided:
                return
            budget.check(f"{len(undecided):,} clues to judge")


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
