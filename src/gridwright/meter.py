"""Counting the steps of reading one puzzle's rules, to keep to the budget and to the limit on work.

A step takes about half a microsecond. Work is counted before it is done, so that too much is refused at once.
"""

from __future__ import annotations

import gc
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import TypeVar

from gridwright import limits
from gridwright.budget import Budget
from gridwright.errors import PuzzleError

Turn = TypeVar("Turn")
_BETWEEN_CHECKS = 2000  # steps
_SAMPLE = 6  # turns of a loop
_FORECAST_FROM = limits.WORK // 6
_MANY, _DUE = 700, 400_000  # objects
_DEPTH = 25_000  # a chain of nodes can be as long as the largest grid, with several calls for each


class TooMuch(PuzzleError):
    """A stated limit was passed."""


class _Meter:
    def __init__(self, budget: Budget, doing: str, limit: float) -> None:
        self._budget, self._doing, self._limit = budget, doing, limit
        self._spent = 0
        self._next_check = _BETWEEN_CHECKS

    def spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent > self._next_check:
            self._expect(0)
            self._next_check = self._spent + _BETWEEN_CHECKS
            self._budget.check(self._doing)

    def _expect(self, more: int) -> None:
        if self._spent + more > self._limit:
            cause = f"The rules take more than {limits.WORK:,} steps to read."
            raise TooMuch(cause, suggestion="Look for loops inside loops, or for very long lists.")

    def forecasting(self, turns: Sequence[Turn]) -> Iterator[Turn]:
        """Early turns often do work that later ones share, so the rate is that of the cheapest of the last few."""
        costs: deque[int] = deque(maxlen=_SAMPLE)
        for done, turn in enumerate(turns, 1):
            before = self._spent
            yield turn
            if self._spent > _FORECAST_FROM:
                costs.append(self._spent - before)
                if len(costs) == _SAMPLE:
                    self._expect(min(costs) * (len(turns) - done))


class _Ageing:
    """Nodes live as long as their puzzle, so the collector's passes over young objects would only find them alive.

    They are moved to the oldest generation unseen. The collector does not count those, so they are counted here.
    """

    def __init__(self) -> None:
        self._moved = 0

    def skip_young_collections(self) -> None:
        young = gc.get_count()[0]
        if young > _MANY and not gc.get_freeze_count():
            self._moved += young
            gc.freeze()
            gc.unfreeze()

    def collect_if_due(self) -> None:
        if self._moved > _DUE and gc.isenabled():
            self._moved = 0
            gc.collect()


_ageing = _Ageing()
_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


def spend(steps: int) -> None:
    """Count work that is about to be done."""
    meter = _meter.get()
    if meter:
        meter.spend(steps)


def forecasting(turns: Sequence[Turn]) -> Iterable[Turn]:
    """The turns of a loop. It is refused as soon as its rate shows that it would pass the limit."""
    meter = _meter.get()
    return meter.forecasting(turns) if meter and len(turns) > 2 * _SAMPLE else turns


@contextmanager
def metered(budget: Budget, doing: str = "reading the rules", limited: bool = True) -> Iterator[None]:
    """Work that `spend` counts. It keeps to the budget and, if `limited`, to the limit on steps."""
    _ageing.collect_if_due()
    token = _meter.set(_Meter(budget, doing, limits.WORK if limited else inf))
    try:
        with bulk_work():
            yield
    finally:
        _meter.reset(token)


@contextmanager
def bulk_work() -> Iterator[None]:
    """Room for making or walking many nodes: deep recursion, and no collector pauses, which would double the time."""
    if sys.getrecursionlimit() < _DEPTH:
        sys.setrecursionlimit(_DEPTH)
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    except RecursionError:
        raise TooMuch("The rules build on themselves too deeply.") from None
    finally:
        if collecting:
            _ageing.skip_young_collections()
            gc.enable()
