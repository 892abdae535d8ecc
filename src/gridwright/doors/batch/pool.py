"""Run a function on a stream of jobs, on all cores or on a cluster, in flat memory."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar

from gridwright.budget import Budget, OutOfTime
from gridwright.doors.crew import Backend, Crew, Reply

Job = TypeVar("Job")
Value = TypeVar("Value")


@dataclass(frozen=True)
class Completed(Generic[Job, Value]):
    """A job with its value, or with the reason why it has none."""

    job: Job
    value: Value | None
    failure: str | None = None
    overran: bool = False


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _local(workers: int) -> Iterator[Backend]:
    crew = Crew()
    threads = ThreadPoolExecutor(workers)  # each only waits for its process

    def submit(function: Callable[[Any], object], job: object, patience: float | None) -> Future[Reply]:
        return threads.submit(crew.run, function, job, patience)

    try:
        yield Backend(submit, lambda: 2 * workers)
    finally:
        crew.dismiss()
        threads.shutdown(cancel_futures=True)


def run_jobs(
    function: Callable[[Job], Value],
    jobs: Iterable[Job],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    patience: float | None = None,
    budget: Budget | None = None,
) -> Generator[Completed[Job, Value], None, None]:
    """Each job's outcome exactly once, in the order in which they finish. Jobs are read only as there is room.

    `function` must be importable. A job that runs for more than `patience` seconds is killed. When `budget` ends,
    the outcomes that are ready are given and the rest dropped. Closing the generator ends every process.

    >>> sorted(outcome.value for outcome in run_jobs(abs, [-1, -2], workers=1))
    [1, 2]
    """
    if scheduler:
        from gridwright.doors.batch.cluster import connected
    with connected(scheduler) if scheduler else _local(workers or cores()) as backend:
        reader = _Reader(jobs)
        try:
            yield from _pump(function, reader, backend, patience, budget or Budget())
        finally:
            reader.close()


class _Read(NamedTuple):
    job: Any


class _Ended(NamedTuple):
    error: BaseException | None


class _Finished(NamedTuple):
    number: int


class _Reader:
    """Reads jobs in a thread, so that a pipe with nothing in it holds back no outcome."""

    def __init__(self, jobs: Iterable[object]) -> None:
        self.events: SimpleQueue[_Read | _Ended | _Finished] = SimpleQueue()
        self._wanted: SimpleQueue[bool] = SimpleQueue()
        threading.Thread(target=self._read, args=[jobs], daemon=True).start()

    def _read(self, jobs: Iterable[object]) -> None:
        try:
            for job in jobs:
                if not self._wanted.get():
                    return
                self.events.put(_Read(job))
            self.events.put(_Ended(None))
        except BaseException as error:
            self.events.put(_Ended(error))

    def ask(self) -> None:
        self._wanted.put(True)

    def finished(self, number: int, _: object) -> None:
        self.events.put(_Finished(number))

    def close(self) -> None:
        self._wanted.put(False)


def _pump(
    function: Callable[[Job], Value], reader: _Reader, backend: Backend, patience: float | None, budget: Budget
) -> Iterator[Completed[Job, Value]]:
    running: dict[int, tuple[Job, Future[Reply]]] = {}
    asked = submitted = 0
    ended: _Ended | None = None
    in_time = True
    while running or not ended:
        try:
            budget.check()
        except OutOfTime:
            in_time = False
        room = backend.tend() if in_time else 0
        while not ended and len(running) + asked - submitted < room:
            reader.ask()
            asked += 1
        try:
            event = reader.events.get(in_time, 0.1)
        except Empty:
            if not in_time:
                return
            continue
        if isinstance(event, _Ended):
            ended = event
        elif isinstance(event, _Finished):
            job, future = running.pop(event.number)
            yield Completed(job, *future.result())
        elif in_time:
            submitted += 1
            running[submitted] = event.job, backend.submit(function, event.job, patience)
            running[submitted][1].add_done_callback(partial(reader.finished, submitted))
    if ended.error:
        raise ended.error
