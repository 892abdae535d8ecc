"""The worker processes of one machine, which batches, cluster workers and the workbench's server all borrow from."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, NamedTuple

from gridwright.doors.worker import Crashed, Failed, Overran, Worker


class Reply(NamedTuple):
    """A job's value, or why it has none."""

    value: Any = None
    failure: str | None = None
    overran: bool = False


class Backend(NamedTuple):
    """Where jobs run."""

    submit: Callable[[Callable[[Any], object], object, float | None], Future[Reply]]
    tend: Callable[[], int]  # called often; gives how many jobs should be under way, or raises PuzzleError


class Crew:
    """As many workers as there are jobs at a time. They are started on demand and kept for the next job.

    The one that finished last goes first, because it may have the next job's puzzle at hand.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._dismissed = False

    def run(self, function: Callable[[Any], object], job: object, patience: float | None) -> Reply:
        """Run the job. A dead worker may be no fault of the job's, so it gets a second chance on a fresh one."""
        failure = ""
        for fresh in (False, True):
            try:
                with self.borrowed(fresh) as worker:
                    return Reply(worker.call(function, job, patience))
            except (Crashed, OSError) as error:
                failure = str(error)
            except Failed as error:
                return Reply(None, str(error), isinstance(error, Overran))
        return Reply(None, failure)

    @contextmanager
    def borrowed(self, fresh: bool = False) -> Iterator[Worker]:
        """A worker for the caller alone. It is kept afterwards, unless it was stopped."""
        with self._lock:
            if self._dismissed:
                raise Crashed("it was cancelled")
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().stop()
            worker = self._idle.pop() if self._idle and not fresh else Worker()
            self._busy.add(worker)
        try:
            yield worker
        finally:
            with self._lock:
                self._busy.discard(worker)
                if worker.alive:
                    self._idle.append(worker)

    def dismiss(self) -> None:
        """End every process, busy or not, and start no more."""
        with self._lock:
            self._dismissed = True
            for worker in (*self._idle, *self._busy):
                worker.stop()
            self._idle.clear()
