"""The shortcuts of the compiler and the encoder. Each saves time, and none may change a puzzle's solutions.

The fuzzer holds them to that by switching them off.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum


class Shortcut(Enum):
    CALL_CACHE = "a definition runs once for the same arguments"
    TABLES = "a chain of small functions of two unknowns becomes one table"
    PRODUCTS = "a product that is compared tells apart only the values that matter"
    REPEATS = "a loop takes each unknown area once for each of its cells, where repeats change nothing"
    SHARING = "in such a loop, each cell claims only its own share of 'distinct'"
    PART_BOUNDS = "a sum or 'distinct' over an area, or an area within a small part, bounds its size"
    FIRST_CELL = "a layer with a value for each part is read at a part's first cell without finding that cell"
    MANY_PARTS = "a split into many parts is kept connected by one flood from their first cells"
    ROUTES = "positions and steps along a path follow its links"
    LOOKUPS = "a cell in an unknown row and column is one case for each cell, and is looked up in a list case by case"
    READING_ORDER = "lists of cells in reading order are compared and merged cell by cell"
    SHORT_RUNS = "a short list is consecutive when each two members are close, and it holds a whole run"
    FACTS = "the encoder draws on claims that always hold"
    PLANAR = "two connected sets of cells cannot cross"
    SIZES = "the sizes of all parts are encoded together where neighbours' are compared"
    STAMPS = "a rule is compiled once for each shape of clue"
    KERNEL = "the kernel tries a puzzle before CaDiCaL does"


OFF: set[Shortcut] = set()


@contextmanager
def switched_off(shortcuts: Iterable[Shortcut]) -> Iterator[None]:
    """Do without these shortcuts, in the whole process."""
    added = set(shortcuts) - OFF
    OFF.update(added)
    try:
        yield
    finally:
        OFF.difference_update(added)
