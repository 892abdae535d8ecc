"""The time allowed for a question, and the line of progress shown while it runs."""

from __future__ import annotations

import time
from collections.abc import Callable


class OutOfTime(Exception):
    """The time limit passed, or the question was cancelled."""


class Budget:
    """A deadline that long work checks often. `progress` hears what is going on, a few times a second at most."""

    def __init__(self, seconds: float | None = None, progress: Callable[[str], None] | None = None) -> None:
        self._started = time.monotonic()
        self._deadline = float("inf") if seconds is None else self._started + seconds
        self._progress = progress
        self._reported = self._started
        self._doing = "working"

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def remaining(self) -> float | None:
        """Seconds left, or None without a limit."""
        return None if self._deadline == float("inf") else max(0.0, self._deadline - time.monotonic())

    def cancel(self) -> None:
        """End the time now. Safe to call from another thread or a signal handler."""
        self._deadline = 0.0

    def check(self, doing: str | None = None) -> None:
        """Raise OutOfTime once the time is up. `doing` names the current work for the progress line."""
        now = time.monotonic()
        if now >= self._deadline:
            raise OutOfTime
        if doing:
            self._doing = doing
        if self._progress and now - self._reported > 0.25:
            self._reported = now
            self._progress(self._doing)
