"""The worker processes of one machine, and the one way in which a job is run on them, here or in a cluster."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from gridwright.doors.batch.worker import Crashed, Failed, Overran, Worker


class Answer(NamedTuple):
    """A job's value, or why it has none."""

    value: Any = None
    failure: str | None = None
    overran: bool = False


class Crew:
    """As many workers as there are jobs at a time. They are started on demand and kept for the next job."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._dismissed = False

    def run(self, function: Callable[[Any], object], job: object, patience: float | None) -> Answer:
        """Run the job. A dead worker may be no fault of the job's, so it gets a second chance on a fresh one."""
        failure = ""
        for fresh in (False, True):
            worker = None
            try:
                worker = self._take(fresh)
                return Answer(worker.call(function, job, patience))
            except (Crashed, OSError) as error:
                failure = str(error)
            except Failed as error:
                return Answer(None, str(error), isinstance(error, Overran))
            finally:
                if worker:
                    self._give_back(worker)
        return Answer(None, failure)

    def _take(self, fresh: bool) -> Worker:
        with self._lock:
            if self._dismissed:
                raise Crashed("it was cancelled")
            worker = self._idle.pop() if self._idle and not fresh else Worker()
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: Worker) -> None:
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
