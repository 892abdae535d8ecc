"""How many answers a puzzle has, and how many of them have each candidate."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from gridwright.budget import Budget, OutOfTime
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Fact
from gridwright.puzzle.model import Model
from gridwright.questions.candidates import candidates as candidates_of
from gridwright.questions.estimate import estimate
from gridwright.questions.result import Result
from gridwright.questions.tallies import Tally, tally_of_kernel, tally_of_solution
from gridwright.solver.enumeration import every_answer
from gridwright.solver.filling import Filling
from gridwright.solver.kernel.library import Outcome
from gridwright.solver.kernel.search import Search
from gridwright.solver.portfolio import CONFLICT, TURN, Portfolio

ByCandidate: TypeAlias = Mapping[str, Mapping[Cell, Mapping[str, int]]]
"""A number by layer, cell and token."""

# The reference takes a thousand times as long over a solution as the kernel does. So it checks all of the kernel's
# only if they are this few, and else one each time that the count has doubled.
_ALL_CHECKED = 300
_SLOW = 10  # solutions in one of the kernel's turns, below which CaDiCaL may be faster
_LISTING_SHARE = 0.3  # of the time, where an estimate is wanted
_LISTING_SECONDS = 2.0  # and without a time limit


@dataclass(frozen=True)
class Count(Result):
    """There are at least `count` answers, and with `complete` no more.

    If it is not complete, there may be an `estimate` of how many there are, with its standard `error`. `candidates`
    says how many have each token in each cell: of those that were counted or, with an estimate, of all.
    """

    count: int
    complete: bool
    estimate: int | None = None
    error: int | None = None
    candidates: ByCandidate | None = field(default=None, repr=False)

    def as_json(self) -> dict[str, object]:
        found: dict[str, object] = {"count": self.count, "complete": self.complete}
        if self.estimate is not None:
            found |= {"estimate": self.estimate, "error": self.error}
        if self.candidates is not None:
            layers = self.candidates.items()
            found["candidates"] = {name: {str(c): dict(some) for c, some in cells.items()} for name, cells in layers}
        return found


def count(
    model: Model,
    budget: Budget | None = None,
    limit: int | None = None,
    *,
    candidates: bool = False,
    estimated: bool = False,
) -> Count:
    """Count the answers, stopping once there are more than `limit`.

    With `candidates` it also counts those that have each candidate. If `estimated`, it lists them for a part of the
    time only, and estimates their number if that was not enough.

    >>> from gridwright import load
    >>> count(load("12.. 34.. .... ....").model(), candidates=True).candidates["digits"][Cell(3, 3)]
    {'1': 3, '2': 3, '3': 3, '4': 3}
    """
    budget = listing = budget or Budget()
    if estimated:
        listing = budget.part(_LISTING_SECONDS if budget.remaining is None else None, share=_LISTING_SHARE)
    counter = _Counter(model, listing, limit, candidates)
    with suppress(OutOfTime):
        counter.run()
    found, tally = counter.best()
    if estimated and not counter.complete:
        possible = _true_candidates(model, budget.part(share=0.5)) if candidates else []
        if guess := estimate(model, budget):
            # A candidate that no sample had is rare, but must not look impossible.
            tally = {**guess.tally, **{fact: max(1, guess.tally.get(fact, 0)) for fact in possible}}
            by_candidate = _by_candidate(tally) if candidates else None
            return Count(found, False, max(round(guess.mean), found), round(guess.error), by_candidate, model=model)
    return Count(found, counter.complete, candidates=_by_candidate(tally) if candidates else None, model=model)


def _true_candidates(model: Model, budget: Budget) -> list[Fact]:
    found = candidates_of(model, budget).candidates
    names = [name for name in model.answer if name in found and model.layers[name].exclusive]
    return [Fact(name, cell, token) for name in names for cell, tokens in found[name].items() for token in tokens]


class _Counter:
    """The kernel counts where it can. While its solutions come slowly, CaDiCaL counts beside it, from the start."""

    def __init__(self, model: Model, budget: Budget, limit: int | None, tallied: bool) -> None:
        self._model, self._budget, self._tallied = model, budget, tallied
        self._limit = 2**62 if limit is None else min(limit, 2**62)
        self._search: Search | None = None
        self._by_kernel = self._by_cadical = 0
        self._kernel_tally: Tally | None = None  # once it has reached the limit
        self._tally = Counter[Fact]()
        self.complete = False

    def best(self) -> tuple[int, Tally]:
        """The higher of the two counts, and its tally."""
        if self._search and self._by_kernel >= self._by_cadical:
            tally = self._kernel_tally or tally_of_kernel(self._model, self._search, self._search.plain_kernel)
            return self._by_kernel, tally
        return self._by_cadical, self._tally

    def run(self) -> None:
        self._check()
        portfolio = Portfolio(self._model, self._budget)
        self._search = portfolio.search
        turns = [self._cadical_turns(portfolio)]
        if portfolio.search:
            turns.insert(0, self._kernel_turns(portfolio.search))
        while all(next(solver, False) for solver in turns):
            pass

    def _check(self) -> None:
        self._budget.check(f"counting: {max(self._by_kernel, self._by_cadical):,} so far")

    def _kernel_turns(self, search: Search) -> Iterator[bool]:
        search.add_derived_sums()
        kernel, slow_turns = search.plain_kernel, 0
        unchecked: list[Filling] = []
        while True:
            before = self._by_kernel
            goal = min(before + 1 if before < _ALL_CHECKED else 1 << before.bit_length(), self._limit)
            if before == self._limit:  # one more would show that the count is not complete, but it is not counted
                self._kernel_tally, goal = tally_of_kernel(self._model, search, kernel), goal + 1
            outcome = kernel.count(goal, TURN * CONFLICT)
            self._by_kernel = min(kernel.state.solutions, self._limit)
            if outcome is Outcome.FOUND and (goal.bit_count() == 1 or goal > self._limit):
                search.verified(kernel)
            elif outcome is Outcome.FOUND:
                unchecked.append(search.filling(kernel))
            if outcome is Outcome.EXHAUSTED or kernel.state.solutions > self._limit:
                for filling in unchecked if self._by_kernel <= _ALL_CHECKED else ():
                    filling.verify_without(())
                self.complete = outcome is Outcome.EXHAUSTED
                return
            self._check()
            if outcome is Outcome.PAUSED and self._by_kernel - before < _SLOW:
                slow_turns += 1
                if slow_turns % (4 if search.is_mostly_sums else 1) == 0:
                    yield True

    def _cadical_turns(self, portfolio: Portfolio) -> Iterator[bool]:
        for filling in every_answer(portfolio.session, TURN):
            if filling and self._by_cadical == self._limit:
                return
            if filling:
                self._by_cadical += 1
                self._tally.update(tally_of_solution(self._model, filling) if self._tallied else ())
            self._check()
            if not filling or self._by_cadical % _SLOW == 0:
                yield True
        self.complete = True


def _by_candidate(tally: Tally) -> ByCandidate:
    found: dict[str, dict[Cell, dict[str, int]]] = {}
    for fact in sorted(tally, key=lambda fact: (fact.cell, len(fact.token), fact.token)):
        if tally[fact]:
            found.setdefault(fact.layer, {}).setdefault(fact.cell, {})[fact.token] = max(1, round(tally[fact]))
    return found
