"""About how many answers a puzzle has, by Knuth's method.

A sample fills the answer at random, and stands for as many answers as there were ways to choose. Their mean is right
on average. The error is that of the samples seen, so it is too small if rare ones stand for very many.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from math import sqrt
from random import Random
from typing import NamedTuple

from gridwright.budget import Budget, OutOfTime
from gridwright.puzzle.document import Fact
from gridwright.puzzle.model import Model
from gridwright.questions.tallies import Tally, tally_of_kernel, tally_of_solution
from gridwright.solver.filling import Filling
from gridwright.solver.kernel.search import Search
from gridwright.solver.portfolio import CONFLICT, TURN, Portfolio
from gridwright.solver.session import Session, Switch

_CLOSE_ENOUGH = 0.01  # the error, as a share of the estimate
_FEWEST = 30  # samples that reach a solution, without which there is no estimate
_SECONDS = 10.0  # without a time limit


class Estimate(NamedTuple):
    mean: float
    error: float
    tally: Tally


class _Samples:
    def __init__(self) -> None:
        self.count = self.solutions = 0
        self.weights = self.squares = 0.0

    @property
    def error(self) -> float:
        return sqrt(max(0.0, self.squares - self.weights * self.weights / self.count) / self.count / (self.count - 1))

    @property
    def are_enough(self) -> bool:
        return self.solutions >= 10 * _FEWEST and self.error < _CLOSE_ENOUGH * self.weights / self.count

    def estimate(self, tally: Tally) -> Estimate | None:
        if self.solutions < _FEWEST or self.squares == float("inf"):
            return None
        return Estimate(self.weights / self.count, self.error, {f: n / self.count for f, n in tally.items()})


def estimate(model: Model, budget: Budget) -> Estimate | None:
    """None if too few samples reached a solution in time, or if answers differ in more than their terms."""
    if model.renamed or not all(model.layers[name].is_its_terms for name in model.answer):
        return None
    budget = budget.part(_SECONDS if budget.remaining is None else None)
    with suppress(OutOfTime):
        portfolio = Portfolio(model, budget)
        found = portfolio.search and _by_kernel(model, portfolio.search, budget.part(share=0.7))
        return found or _by_cadical(model, portfolio.session, budget)
    return None


def _by_kernel(model: Model, search: Search, budget: Budget) -> Estimate | None:
    search.add_derived_sums()
    kernel, samples = search.new_kernel(), _Samples()
    with suppress(OutOfTime):
        while not samples.are_enough:
            budget.check(f"estimating: {samples.count:,} samples so far")
            if (taken := kernel.sample(TURN * CONFLICT)) < 0:
                return None
            state = kernel.state
            if state.solutions.bit_length() > samples.solutions.bit_length():
                search.verified(kernel)
            samples.count, samples.solutions = samples.count + taken, state.solutions
            samples.weights, samples.squares = state.weights, state.squared_weights
    return samples.estimate(tally_of_kernel(model, search, kernel))


def _by_cadical(model: Model, session: Session, budget: Budget) -> Estimate | None:
    terms = dict.fromkeys([term for name in model.answer for term in model.layers[name].terms])
    choices = [[session.equals(term, value) for value in term.domain] for term in terms]
    samples, random = _Samples(), Random(0)
    tally: dict[Fact, float] = defaultdict(float)
    with suppress(OutOfTime):
        while not samples.are_enough and session.solve():
            budget.check(f"estimating: {samples.count:,} samples so far")
            weight, filling = _sample(session, choices, random)
            samples.count = samples.solutions = samples.count + 1
            samples.weights, samples.squares = samples.weights + weight, samples.squares + weight * weight
            for fact in tally_of_solution(model, filling):
                tally[fact] += weight
    return samples.estimate(tally)


def _sample(session: Session, choices: Sequence[Sequence[Switch]], random: Random) -> tuple[float, Filling]:
    """Starting from a solution that the session has just found, choose each value among those that some has."""
    filling, weight = session.filling(), 1.0
    chosen: list[Switch] = []
    for switches in choices:
        possible = {}
        ruled_out = set(session.implied(chosen) or ())
        for switch in switches:
            if filling.has(switch):
                possible[switch] = filling
            elif -switch not in ruled_out and session.solve([*chosen, switch]):
                possible[switch] = session.filling()
        chosen.append(random.choice(list(possible)))
        filling, weight = possible[chosen[-1]], weight * len(possible)
    filling.verify(session.fixed)
    return weight, filling
