"""Ctrl-C: the first ends the time, so that a command still gives what it has; the second stops it at once."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from gridwright.budget import Budget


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
def gentle_interrupt(budget: Budget) -> Iterator[list[int]]:
    """Make Ctrl-C cancel the budget. The list that this yields has a member once it was pressed."""
    heard: list[int] = []

    def hear(number: int, _: FrameType | None) -> None:
        if heard:
            raise KeyboardInterrupt
        heard.append(number)
        budget.cancel()

    with _handled_by(hear):
        yield heard


@contextmanager
def abrupt_interrupt() -> Iterator[None]:
    """Make the first Ctrl-C stop a wait that looks at no budget."""
    with _handled_by(signal.default_int_handler):
        yield
