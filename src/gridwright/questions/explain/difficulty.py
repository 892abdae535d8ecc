"""A path's difficulty: how long its steps take to spot. It is calibrated on classic sudoku only."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence

# Fitted by benchmarks/fit_difficulty.py.
OPEN_POWER = 1.7
EASE_POWER = 0.7
# Judgement: a classic sudoku is one star with singles alone, two with patterns or a trial, and more with many trials.
STAR_LIMITS = (8.0, 30.0, 120.0, 400.0)


def difficulty(steps: Iterable[tuple[float, Sequence[float]]]) -> float:
    """The sum over steps, each given as the share of the answer still open and the hardness of each step on offer.

    A step takes longer when more of the grid is open, and less long when there are many easy steps to find.

    >>> difficulty([(1.0, [1.0])]), difficulty([(1.0, [1.0, 1.0])]) < 1 < difficulty([(1.0, [2.0])])
    (1.0, True)
    """
    eases = ((share, sum(1 / hardness for hardness in offers)) for share, offers in steps if offers)
    return round(float(sum(share**OPEN_POWER / ease**EASE_POWER for share, ease in eases)), 2)


def stars(difficulty: float) -> int:
    """An estimate on the scale of Logic Masters Deutschland, from 1 (very easy) to 5 (very hard).

    >>> stars(1.0), stars(1000.0)
    (1, 5)
    """
    return 1 + bisect_right(STAR_LIMITS, difficulty)


def minutes(difficulty: float) -> int:
    return max(1, round(4 * difficulty**0.5))
