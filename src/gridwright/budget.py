"""What a question may use up: its time, a count of its work, and the line of progress shown while it runs."""

from __future__ import annotations

import time
from collections.abc import Callable
from math import inf

OVERTIME = 0.4  # seconds past the end, for putting what was found into words, files or pictures


class OutOfTime(Exception):
    """The time limit passed, or the question was cancelled."""


class Budget:
    """A deadline that long work checks often.

    `progress` hears what is going on, a few times a second at most. `stop` is asked at every check, and ends the time
    by returning true.

    >>> budget = Budget(60, stop=lambda: True)
    >>> budget.part(share=0.5).check()
    Traceback (most recent call last):
    gridwright.budget.OutOfTime
    """

    def __init__(
        self,
        seconds: float | None = None,
        progress: Callable[[str], None] | None = None,
        *,
        stop: Callable[[], bool] | None = None,
    ) -> None:
        self._started = self._reported = time.monotonic()
        self._deadline = inf if seconds is None else self._started + seconds
        self._progress, self._stop = progress, stop
        self._doing = "working"
        self._whole: Budget | None = None
        self._lag = 0.0  # how long this goes on after the whole has ended
        self._reports: Callable[[str], bool] | None = None
        self._most_checks = inf
        # Counts of work do not depend on the machine, so choices made by them are the same everywhere.
        self.checks = 0
        self.ticks = 0

    def part(
        self,
        seconds: float | None = None,
        *,
        share: float | None = None,
        checks: int | None = None,
        stop: Callable[[], bool] | None = None,
        reports: Callable[[str], bool] | None = None,
    ) -> Budget:
        """A budget for a part of the work. It ends when this one does, and its work counts here too.

        It ends sooner after `seconds`, after a `share` of the time that is left, after so many `checks`, or when `stop`
        says so. `reports` chooses which of its doings reach the line of progress.
        """
        if share is not None and (left := self.remaining) is not None:
            seconds = min(share * left, inf if seconds is None else seconds)
        part = Budget(seconds, stop=stop)
        part._whole, part._reports = self, reports
        part._most_checks = inf if checks is None else checks
        return part

    def overtime(self) -> Budget:
        """A budget that ends a moment after this one, for making a result of what was found in time."""
        part = self.part()
        part._lag = OVERTIME
        return part

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def remaining(self) -> float | None:
        """Seconds left, or None without a limit."""
        end = self._end()
        return None if end == inf else max(0.0, end - time.monotonic())

    @property
    def ended(self) -> bool:
        return self.remaining == 0

    def cancel(self) -> None:
        """End the time now. Safe to call from another thread or a signal handler."""
        self._deadline = min(self._deadline, time.monotonic())

    def spend(self, ticks: int) -> None:
        """Count work, in ticks of roughly a microsecond on a laptop, and check."""
        budget: Budget | None = self
        while budget:
            budget.ticks += ticks
            budget = budget._whole
        self.check()

    def check(self, doing: str | None = None) -> None:
        """Raise OutOfTime once the time is up. `doing` names the current work for the line of progress."""
        self.checks += 1
        if self.checks > self._most_checks or (self._stop and self._stop()):
            self.cancel()
        now = time.monotonic()
        if now >= self._deadline:
            raise OutOfTime
        if self._whole:
            try:
                self._whole.check(None if doing and self._reports and not self._reports(doing) else doing)
            except OutOfTime:
                if self.ended:  # else this is overtime
                    raise
        elif self._progress:
            self._doing = doing or self._doing
            if now - self._reported > 0.25:
                self._reported = now
                self._progress(self._doing)

    def _end(self) -> float:
        if self._stop and self._stop():
            self.cancel()
        return min(self._deadline, self._whole._end() + self._lag) if self._whole else self._deadline
