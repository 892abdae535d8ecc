"""A path's difficulty: how long its steps take to spot. The figures are from benchmarks/fit_difficulty.py."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Move(NamedTuple):
    """What a step's cost depends on."""

    technique: str
    hardness: float
    open_share: float  # how much of the answer was still open
    on_offer: Sequence[float]  # the hardness of each step that could have been taken
    wave: Sequence[float] = ()  # for a single, that of each one which is as many entries away as it is


class Weights(NamedTuple):
    open_power: float = 1.7  # this and the next two are for singles
    ease_power: float = 1.1
    wave: float = 0.7
    idea: float = 0.75
    plain_idea: float = 0.3  # one that is not hidden: a single clue, or a supposition that is simply followed
    rivals_power: float = 0.12
    idea_power: float = 1.6  # a few ideas among singles cost little, and many cost more than their share


FITTED = Weights()
_SCALE, _POWER = 6.5, 0.345  # minutes are so many times that power of the difficulty
_STAR_LIMITS = (12, 17, 35, 55)  # minutes
_HIDDEN = ("pointing", "pair", "triple", "quadruple", "wing", "fish", "total", "most", "claims", "cells")  # names' ends


def difficulty(moves: Iterable[Move], weights: Weights = FITTED) -> float:
    """A step costs more when more of the grid is open, and less when it is one of many that could be taken.

    >>> alone, one_of_two = Move("pointing", 6, 1.0, [6]), Move("pointing", 6, 1.0, [6, 6])
    >>> difficulty([one_of_two]) < difficulty([alone]) < difficulty([Move("x-wing", 20, 1.0, [20])])
    True
    """
    singles = ideas = 0.0
    for technique, hardness, share, on_offer, wave in moves:
        if technique.endswith("single"):
            # What is on offer depends on the order that this path takes. The waves are the same for every solver.
            singles += share**weights.open_power / _ease(on_offer) ** weights.ease_power
            singles += weights.wave * share / _ease(wave or on_offer)
        else:
            weight = weights.idea if technique.endswith(_HIDDEN) else weights.plain_idea
            ideas += weight * share * hardness / len(on_offer) ** weights.rivals_power
    return round(float((singles + ideas**weights.idea_power) ** (1 / weights.idea_power)), 2)


def _ease(offers: Sequence[float]) -> float:
    return sum(1 / hardness for hardness in offers)


def minutes(difficulty: float) -> int:
    """About how long a strong solver takes, going by films in which one solves a puzzle and explains it."""
    return max(1, round(_SCALE * float(difficulty**_POWER)))


def stars(difficulty: float) -> int:
    """From 1 (very easy) to 5 (very hard), by the minutes.

    >>> stars(1.0), stars(5000.0)
    (1, 5)
    """
    return 1 + bisect_right(_STAR_LIMITS, minutes(difficulty))
