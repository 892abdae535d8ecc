"""Ctrl-C: the first ends the time, so that a command still gives what it has; a later one stops it at once."""

from __future__ import annotations

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from gridwright.budget import Budget
from gridwright.doors.cli.supervisor import GRACE


@contextmanager
def _handled_by(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    before = signal.getsignal(signal.SIGINT)
    try:
        if callable(before):  # else it is ignored, as in a background job
            signal.signal(signal.SIGINT, handler)
    except ValueError:  # only the main thread hears signals
        before = None
    try:
        yield
    finally:
        if callable(before):
            signal.signal(signal.SIGINT, before)


@contextmanager
def gentle_interrupt(budget: Budget) -> Iterator[list[float]]:
    """Make Ctrl-C cancel the budget. The list that this yields has a member once it was pressed."""
    heard: list[float] = []

    def hear(number: int, _: FrameType | None) -> None:
        # A terminal tells both of the command's processes, and the parent passes it on, so one press comes twice.
        if heard and time.monotonic() - heard[0] > GRACE:
            raise KeyboardInterrupt
        heard.append(time.monotonic())
        budget.cancel()

    with _handled_by(hear):
        yield heard


@contextmanager
def abrupt_interrupt() -> Iterator[None]:
    """Make the first Ctrl-C stop a wait that looks at no budget."""
    with _handled_by(signal.default_int_handler):
        yield
