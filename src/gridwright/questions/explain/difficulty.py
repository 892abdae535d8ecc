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
    """The first three are for singles, and the others for ideas."""

    single_open_power: float = 1.0
    ease_power: float = 0.7
    wave: float = 0.7
    idea: float = 0.45
    open_power: float = 2.5
    hardness_power: float = 1.0
    rivals_power: float = 0.2


FITTED = Weights()
_SCALE, _POWER = 4.0, 0.45  # minutes are so many times that power of the difficulty
_STAR_LIMITS = (12, 20, 35, 55)  # minutes


def difficulty(moves: Iterable[Move], weights: Weights = FITTED) -> float:
    """The sum of the steps' costs. Each costs more when more of the grid is open, and less when it is one of many.

    >>> alone, one_of_two = Move("pointing", 6, 1.0, [6]), Move("pointing", 6, 1.0, [6, 6])
    >>> difficulty([one_of_two]) < difficulty([alone]) < difficulty([Move("x-wing", 20, 1.0, [20])])
    True
    """
    return round(float(sum(_cost(move, weights) for move in moves)), 2)


def _cost(move: Move, weights: Weights) -> float:
    if move.technique.endswith("single"):
        # What is on offer depends on the order that this path happens to take. The waves are the same for every solver.
        scarcity = _ease(move.on_offer) ** -weights.ease_power + weights.wave / _ease(move.wave or move.on_offer)
        return float(move.open_share**weights.single_open_power * scarcity)
    spotting = move.hardness**weights.hardness_power / len(move.on_offer) ** weights.rivals_power
    return float(weights.idea * move.open_share**weights.open_power * spotting)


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
