"""A solver for the whole puzzle: it tells which options are possible, and makes the step of last resort."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gridwright.grid.board import Cells
from gridwright.questions.explain import hardness
from gridwright.questions.explain.context import Context
from gridwright.questions.explain.inference import Inference
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slots, members, union
from gridwright.questions.explain.telling.wording import Wording
from gridwright.solver.session import Session

_GLANCE = 100  # conflicts


class Search(Inference):
    """A finding that only a search through many cases shows."""

    technique = "search"

    def __init__(self, premises: Sequence[Premise], kills: Options, base: Options) -> None:
        self.premises, self.kills, self.base = tuple(premises), kills, base

    def refuted(self, alive: Options) -> Options:
        return self.kills

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        return "anything else fails, by a search through more cases than can be written out"

    def hardness(self, alive: Options, kills: Options) -> float:
        return hardness.SEARCH

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return ()


class FullSolver:
    """Every premise in sight, kept up to date with the notes. `possible` are options that are known to fit them all."""

    def __init__(self, context: Context, premises: Sequence[Premise]) -> None:
        self._context, self._premises, slots = context, premises, context.slots
        claims = [claim for premise in premises for claim in premise.claims]
        self._session = Session(slots.model, context.budget, claims, bare=True)
        self._literals = [self._session.holds(test) for slot in slots.all for test in slot.tests]
        self._gone: Options = 0
        self._tried: Options = 0
        self.possible: Options = 0

    def _catch_up(self, alive: Options) -> None:
        gone = self._context.slots.everything & ~alive
        for option in members(gone & ~self._gone):
            self._session.require_one([-self._literals[option]])
        self._gone = gone

    def _fits(self, assumed: Iterable[int], conflicts: int | None) -> bool | None:
        answer = self._context.ask(self._session, list(assumed), conflicts)
        if answer:
            self.possible |= union(1 << one for one, on in enumerate(self._session.are_on(self._literals)) if on)
        return answer

    def sift(self, alive: Options, doubted: Options) -> None:
        """Find those of the doubted options that are easily seen to be possible."""
        self._catch_up(alive)
        for option in members(doubted & ~self._tried):
            if not self.possible >> option & 1:
                self._session.prefer([self._literals[one] for one in members(doubted & ~self.possible)])
                self._fits([self._literals[option]], _GLANCE)
        self._tried |= doubted

    def search(self, alive: Options, doubted: Options, wishes: Iterable[Options], base: Options) -> Search | None:
        """Settle the first slot that can be, of those that have the `wishes` and then of the answer."""
        slots = self._context.slots
        self._catch_up(alive)
        for slot in (slot for some in (*wishes, slots.answers) for slot in slots.touched(some & doubted)):
            while kills := slot.mask & doubted & ~self.possible:
                if self._fits((-self._literals[one] for one in members(slot.mask & ~kills)), None) is False:
                    stated = [premise for premise in self._premises if not premise.structural]
                    return Search(stated or self._premises, kills, base | slots.whole(kills) & ~alive)
                self._context.budget.check()
        return None
