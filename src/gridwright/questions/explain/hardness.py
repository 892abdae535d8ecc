"""How hard a step is to spot, as a multiple of the easiest: a digit's last place in a box.

The figures for singles are fitted to people's times. The others are judgement, set to lie in a sensible order.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import log2

from gridwright.questions.explain.deduction import Deduction
from gridwright.questions.explain.premises import Premise

SINGLE_IN_A_LINE = 1.4
NAKED_SINGLE = 12.0
POINTING = 6.0
SETS = {2: 7.0, 3: 14.0, 4: 24.0}
HIDDEN = 1.0  # a hidden set, over a naked one
TRIAL = 40.0
SEARCH = 120.0
LEAP = 4.0  # a search that settles a whole slot stands for several
_SPRAWLING = 7


def hidden_single(straight: bool, last: bool) -> float:
    return 0.9 if last else SINGLE_IN_A_LINE if straight else 1.0


def weight(premises: Sequence[Premise]) -> float:
    """How many things must be kept in mind. The same words at another place count for less."""
    different = len({(premise.clue, premise.words) for premise in premises})
    return sum(len(premise.behind) for premise in premises) / 6 + max(1.0, different + (len(premises) - different) / 4)


def direct(premises: Sequence[Premise], findings: int, open_cells: int) -> float:
    """A deduction from some premises and earlier findings, with so many cells to try out."""
    return float(weight(premises) ** 1.3) * (1 + findings / 2 + min(open_cells, 16) / 4)


def sprawls(step: Deduction) -> bool:
    """Whether a step is a search through more claims than could be listed."""
    return step.technique == "search" and weight(step.premises) > _SPRAWLING


def trial(links: int) -> float:
    return TRIAL + 4 * links


def search(conflicts: int) -> float:
    return SEARCH * (1 + log2(1 + conflicts / 10))
