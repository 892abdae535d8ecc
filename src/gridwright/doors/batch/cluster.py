"""Jobs on a Dask cluster. Each Dask worker runs them on a crew of its own, just as one machine does.

A Dask task costs about as much as an easy puzzle, so quick jobs travel in parcels. A job that turns out slow is taken
out of its parcel and sent again alone, so that it holds up no other.
"""

from __future__ import annotations

import logging
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from gridwright import __version__
from gridwright.doors.crew import Backend, Crew, Reply
from gridwright.errors import PuzzleError

_CONNECT_SECONDS = 10
_PARCEL_SECONDS = 0.5  # the work that a parcel should hold
_PARCEL_JOBS = 100
_SLOW_SECONDS = 3.0

_crews: dict[str, Crew] = {}  # in a Dask worker: the crew of each run


@dataclass(frozen=True)
class _Parcel:
    """What a Dask worker gets. It is no tuple, since Dask would look inside one for tasks of its own."""

    run: str
    version: str
    calls: tuple[tuple[Callable[[Any], object], object, float | None], ...]


class _Receipt(NamedTuple):
    """The answers to a parcel's first jobs. With `slow`, the job after those was stopped for holding up the rest."""

    answers: list[Reply]
    seconds: float
    slow: bool = False


def _open(parcel: _Parcel) -> _Receipt:
    if parcel.version != __version__:
        failure = f"its worker has Gridwright {__version__}, not {parcel.version}"
        return _Receipt([Reply(None, failure)] * len(parcel.calls), 0)
    crew, started = _crews.setdefault(parcel.run, Crew()), time.monotonic()
    answers: list[Reply] = []
    for function, job, patience in parcel.calls:
        hurried = len(parcel.calls) > 1 and (patience is None or patience > _SLOW_SECONDS)
        answer = crew.run(function, job, _SLOW_SECONDS if hurried else patience)
        if hurried and answer.overran:
            return _Receipt(answers, time.monotonic() - started, slow=True)
        answers.append(answer)
        if time.monotonic() - started > _SLOW_SECONDS:
            break
    return _Receipt(answers, time.monotonic() - started)


def _dismiss(run: str) -> None:
    # The crew stays listed, so that a parcel which is still on its way starts no process.
    _crews.setdefault(run, Crew()).dismiss()


@contextmanager
def connected(address: str) -> Iterator[Backend]:
    """The cluster whose scheduler is at `address`. Dask runs the jobs of a lost worker again on another."""
    try:
        import distributed
    except ImportError:
        suggestion = "In Gridwright's folder, run: pip install '.[cluster]'"
        raise PuzzleError("--scheduler needs Dask, which is not installed.", suggestion=suggestion) from None
    # Dask logs a lost worker or scheduler at length. The first is mended, and the second is reported below.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        suggestion = "Give the address that 'dask scheduler' prints."
        raise PuzzleError(f"No Dask scheduler answers at '{address}': {error}.", suggestion=suggestion) from None
    cluster = _Cluster(client, address)
    try:
        yield Backend(cluster.submit, cluster.tend)
    finally:
        with suppress(Exception):  # the cluster may be gone, and then so are its processes
            if client.status == "running":
                client.run(_dismiss, cluster.run, on_error="ignore")
        with suppress(Exception):
            client.close(timeout=_CONNECT_SECONDS)


class _Order(NamedTuple):
    call: tuple[Callable[[Any], object], object, float | None]
    answer: Future[Reply]


class _Cluster:
    """The client's side. Receipts arrive on a thread of Dask's, which only fills the queues that `tend` empties."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.run = os.urandom(8).hex()
        self._waiting: deque[_Order] = deque()
        self._slow: deque[_Order] = deque()
        self._sent: dict[int, object] = {}  # Dask forgets a task once nobody holds its future
        self._parcels = 0
        self._usual_seconds = _PARCEL_SECONDS
        self._threads, self._counted = 1, float("-inf")
        self._lost = False

    def submit(self, function: Callable[[Any], object], job: object, patience: float | None) -> Future[Reply]:
        order = _Order((function, job, patience), Future())
        self._waiting.append(order)
        return order.answer

    def tend(self) -> int:
        """Send what should go, and say how many jobs are wanted. A lost scheduler ends the run."""
        size = max(1, min(_PARCEL_JOBS, round(_PARCEL_SECONDS / max(self._usual_seconds, 1e-6))))
        try:
            if self._lost or self._client.status != "running":
                raise ConnectionError
            if time.monotonic() - self._counted > 1:  # workers come and go
                self._threads, self._counted = max(1, sum(self._client.nthreads().values())), time.monotonic()
            while self._slow:
                self._send([self._slow.popleft()])
            while self._waiting and len(self._sent) < self._threads * (2 if len(self._waiting) >= size else 1):
                self._send([self._waiting.popleft() for _ in range(min(size, len(self._waiting)))])
        except Exception:
            cause = f"The Dask scheduler at '{self._address}' was lost."
            raise PuzzleError(cause, suggestion="What was finished is kept; resume when it is back.") from None
        return 3 * self._threads * size

    def _send(self, orders: list[_Order]) -> None:
        self._parcels += 1
        parcel = _Parcel(self.run, __version__, tuple(order.call for order in orders))
        self._sent[self._parcels] = task = self._client.submit(
            _open, parcel, key=f"gridwright-{self.run}-{self._parcels}"
        )
        task.add_done_callback(partial(self._receive, self._parcels, orders))

    def _receive(self, number: int, orders: list[_Order], task: Any) -> None:
        try:
            answers, seconds, slow = task.result()
        except BaseException as error:
            if task.status != "error":
                self._lost = True
                return
            answers, seconds, slow = [Reply(None, f"{type(error).__name__}: {error}"[:1000])] * len(orders), 0, False
        self._usual_seconds = (self._usual_seconds + seconds / (len(answers) + slow)) / 2
        self._slow.extend(orders[len(answers) : len(answers) + slow])
        self._waiting.extend(orders[len(answers) + slow :])
        del self._sent[number]
        for order, answer in zip(orders, answers, strict=False):
            order.answer.set_result(answer)
