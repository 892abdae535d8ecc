"""The meter that bounds the work of reading one puzzle's rules."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gridwright import limits
from gridwright.budget import Budget
from gridwright.errors import PuzzleError

_MANY, _DUE = 700, 400_000  # objects
_DEPTH = 25_000  # a chain of nodes can be as long as the largest grid, with several calls for each


class TooMuch(PuzzleError):
    """A stated limit was passed."""


class Meter:
    def __init__(self, budget: Budget, doing: str, limited: bool) -> None:
        self._budget, self._doing, self._limited = budget, doing, limited
        self._spent = 0
        self._next_look = 2000

    def spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent > self._next_look:
            if self._limited and self._spent > limits.WORK:
                cause = f"The rules take more than {limits.WORK:,} steps to read."
                raise TooMuch(cause, suggestion="Look for loops inside loops, or for very long lists.")
            self._next_look = self._spent + 2000
            self._budget.check(self._doing)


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
_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


def spend(steps: int) -> None:
    """Count work that is about to be done."""
    meter = _meter.get()
    if meter:
        meter.spend(steps)


@contextmanager
def metered(budget: Budget, doing: str = "reading the rules", limited: bool = True) -> Iterator[Meter]:
    """Work that `spend` counts. It keeps to the budget and, if `limited`, to the limit on steps."""
    _ageing.collect_if_due()
    token = _meter.set(meter := Meter(budget, doing, limited))
    try:
        with bulk_work():
            yield meter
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
