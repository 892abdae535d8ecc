"""How hard a step is to spot, as a multiple of the easiest: a digit's last place in a box.

The figures are judgement, set to lie in a sensible order. The difficulty weighs them to fit the times that people take.
"""

from __future__ import annotations

from math import log2

LAST_CELL = 0.9
SINGLE_IN_A_BOX = 1.0
SINGLE_IN_A_LINE = 1.4
NAKED_SINGLE = 12.0
EXCLUSION = 1.2  # what an entry rules out by a rule such as that stars do not touch
POINTING = 6.0
SEES_ALL = 12.0
SETS = {2: 7.0, 3: 14.0, 4: 24.0}
HIDDEN = 1.0  # a hidden set, over a naked one
FISH = {2: 20.0, 3: 30.0, 4: 40.0}
WING = 28.0
WAY_OUT = 2.0
CUT_OFF = 5.0
AREA = 2.5
OUT_OF_REACH = 7.0
LEMMA = 10.0
EQUAL_CELLS = 25.0
SEARCH = 200.0


def clue(open_slots: int, ways: int) -> float:
    """One clue with so many cells still open, which can be filled in so many ways."""
    return 1 + min(open_slots, 9) / 2 + log2(1 + ways) / 3


def crowding(alone: float, neighbours: int) -> float:
    return alone + 10 * neighbours


def total(parts: int) -> float:
    """Adding up so many houses and clues."""
    return 6 + 2.0 * parts


def chain(links: int) -> float:
    return 16 + 6.0 * links


def trial(links: int, cases: int) -> float:
    return 30 + 4.0 * links + 10 * (cases - 1)
