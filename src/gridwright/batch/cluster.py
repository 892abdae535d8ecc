"""Jobs on a Dask cluster. Each Dask worker runs them on a crew of its own, just as one machine does."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from gridwright import __version__
from gridwright.batch.crew import Answer, Crew
from gridwright.batch.pool import Backend
from gridwright.errors import PuzzleError

_CONNECT_SECONDS = 10
_JOBS_PER_THREAD = 4  # enough to hide the scheduler's round trip

_crews: dict[str, Crew] = {}  # in a Dask worker: the crew of each run


def _run(run: str, version: str, function: Callable[[Any], object], sealed: _Sealed, patience: float | None) -> Answer:
    if version != __version__:
        return Answer(None, f"its worker has Gridwright {__version__}, not {version}")
    return _crews.setdefault(run, Crew()).run(function, sealed.job, patience)


def _dismiss(run: str) -> None:
    # The crew stays listed, so that a job which is still on its way starts no process.
    _crews.setdefault(run, Crew()).dismiss()


@contextmanager
def connected(address: str) -> Iterator[Backend]:
    """The cluster whose scheduler is at `address`. Dask runs the jobs of a lost worker again on another."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        suggestion = "In Gridwright's folder, run: pip install '.[cluster]'"
        raise PuzzleError("--scheduler needs Dask, which is not installed.", suggestion=suggestion) from None
    # Dask logs a lost worker or scheduler at length. The first is mended, and the second is reported below.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        suggestion = "Give the address that 'dask scheduler' prints."
        raise PuzzleError(f"No Dask scheduler answers at '{address}': {error}.", suggestion=suggestion) from None
    cluster = _Cluster(client, address)
    try:
        yield Backend(cluster.submit, cluster.collect, cluster.capacity)
    finally:
        with suppress(Exception):  # the cluster may be gone, and then so are its processes
            if client.status == "running":
                client.run(_dismiss, cluster.run, on_error="ignore")
        with suppress(Exception):
            client.close(timeout=_CONNECT_SECONDS)


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.run = os.urandom(8).hex()
        self._submitted = 0
        self._threads, self._counted = 0, float("-inf")

    def submit(self, function: Callable[[Any], object], job: object, patience: float | None) -> Any:
        self._submitted += 1
        key = f"gridwright-{self.run}-{self._submitted}"
        with self._watching():
            return self._client.submit(_run, self.run, __version__, function, _Sealed(job), patience, key=key)

    def collect(self, future: Any) -> Answer:
        with self._watching():
            try:
                answer: Answer = future.result()
            except Exception as error:
                if future.status != "error":
                    raise
                answer = Answer(None, f"{type(error).__name__}: {error}"[:1000])
            future.release()
        return answer

    def capacity(self) -> int:
        """Counted afresh every second, since workers come and go."""
        if time.monotonic() - self._counted > 1:
            with self._watching():
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return _JOBS_PER_THREAD * max(1, self._threads)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """A lost scheduler ends the run; it is no answer to a job."""
        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except Exception:
            cause = f"The Dask scheduler at '{self._address}' was lost."
            raise PuzzleError(cause, suggestion="What was finished is kept; resume when it is back.") from None


class _Sealed:
    """A job that Dask passes on untouched: it would look inside a tuple or a list for tasks of its own."""

    def __init__(self, job: object) -> None:
        self.job = job
