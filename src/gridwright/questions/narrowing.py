"""Leaving out one clue after another from a puzzle with no solution, until each clue that is left is needed.

Clues go by their numbers among those that make claims, so that other processes can share the work.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import ClassVar, NamedTuple

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.language.clue import Clue
from gridwright.puzzle.document import Document
from gridwright.puzzle.model import Model
from gridwright.questions.deletion import claims_by_clue
from gridwright.questions.others import Others, verdicts
from gridwright.solver.neighbours import solve_near
from gridwright.solver.session import Session, Switch

_FIRST_EFFORT = 2000  # conflicts
_GROWTH = 4  # of the effort, from one round to the next


class Doubt(NamedTuple):
    """Whether clues that have no solution still have none without one of them."""

    document: Document
    among: frozenset[int]
    left_out: int | None
    effort: int


class Finding(NamedTuple):
    """Either the clue is `needed`, or there is a smaller `clash`."""

    needed: bool
    clash: frozenset[int] = frozenset()


class Narrowing:
    """At every moment, `clues` has no solution. A model with marks that no file states cannot be `verified`."""

    def __init__(self, model: Model, budget: Budget, verified: bool) -> None:
        self._model, self._budget, self._verified = model, budget, verified
        self._all = [clue for clue, claims in claims_by_clue(model).items() if claims]
        self._left = frozenset(range(len(self._all)))
        self._needed: frozenset[int] = frozenset()  # without any one of these, the rest have a solution

    @property
    def clues(self) -> list[Clue]:
        return [self._all[number] for number in sorted(self._left)]

    @property
    def doubted(self) -> list[Clue]:
        return [self._all[number] for number in sorted(self._left - self._needed)]

    def steps(self, others: Others | None) -> Iterator[None]:
        """Go on until every clue is needed, with a pause after each finding. Raises OutOfTime."""
        own = _Judge(self._model, self._budget, self._verified)
        whole = Doubt(self._model.document, self._left, None, _FIRST_EFFORT)
        findings = verdicts(
            self._doubts(_FIRST_EFFORT),
            self._budget,
            others,
            here=own.finding,
            elsewhere=judge,
            handed_over=lambda doubt: self._doubts(doubt.effort),
        )
        with closing(findings):
            for doubt, finding in chain([(whole, own.finding(whole))], findings):
                if finding and self._note(doubt, finding):
                    yield
                if self._left <= self._needed:
                    return
                self._budget.check(f"narrowing a clash of {len(self._left)} clues")

    def _doubts(self, effort: int) -> Iterator[Doubt]:
        """Whole rules come last, so that the clash has as few marks on the grid as they allow."""
        while doubted := self._left - self._needed:
            for number in sorted(doubted, key=lambda number: (not self._all[number].cells, number)):
                if number in (left := self._left) and number not in self._needed:
                    yield Doubt(self._model.document, left, number, effort)
            effort *= _GROWTH

    def _note(self, doubt: Doubt, finding: Finding) -> bool:
        """False for a clash that is no part of the present one. What a larger clash needs, each part of it needs."""
        if finding.needed:
            assert doubt.left_out is not None
            self._needed |= {doubt.left_out}
        elif finding.clash < self._left:
            self._left = finding.clash
        else:
            return False
        return True


class _Judge:
    """One solver takes all doubts, and keeps what it learns."""

    latest: ClassVar[_Judge | None] = None

    def __init__(self, model: Model, budget: Budget, verified: bool) -> None:
        claims = claims_by_clue(model)
        self.document, self._verified = model.document, verified
        self._claims = [own for own in claims.values() if own]
        self._session = Session(model, budget, [claim for claim in model.claims if claim.clue not in claims])
        self._switches = [self._session.switch(own) for own in self._claims]
        self._needed: set[int] = set()  # these are switched on for good
        self._nearly: Sequence[Switch] = ()  # the facts of the latest grid, which breaks only one clue

    def finding(self, doubt: Doubt) -> Finding | None:
        if doubt.left_out in self._needed:
            return Finding(needed=True)
        session, rest = self._session, sorted(doubt.among - {doubt.left_out})
        found = solve_near(session, [self._switches[number] for number in rest], self._nearly, doubt.effort)
        if found is False:
            core = set(session.core())
            return Finding(False, frozenset(self._needed.union(n for n in rest if self._switches[n] in core)))
        if found is None or doubt.left_out is None:
            return None
        if self._verified:
            session.filling().verify(claim for number in rest for claim in self._claims[number])
        self._nearly = session.facts(session.filling())
        self._needed.add(doubt.left_out)
        session.require_one([self._switches[doubt.left_out]])
        return Finding(needed=True)


def judge(doubt: Doubt) -> Finding | None:
    """What another process does with a doubt."""
    if _Judge.latest is None or _Judge.latest.document != doubt.document:
        _Judge.latest = _Judge(build(doubt.document), Budget(), verified=True)
    return _Judge.latest.finding(doubt)
