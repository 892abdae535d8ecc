"""The processes that do the page's work, so that the server never computes and never crashes with them."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from tempfile import TemporaryDirectory

from gridwright.doors.batch.worker import Failed, Worker
from gridwright.workbench.jobs import Answer, Job, perform

MOST = 4  # an edit, its verdict, a long task, and one that is being called off
_WARM = 2
_GRACE = 0.6  # seconds for a job that is called off to notice, before its process is killed
_OVERTIME = 20


class Solvers:
    """A few workers. The one that finished last goes first, because it has the puzzle's model at hand."""

    def __init__(self) -> None:
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._room = asyncio.Semaphore(MOST)
        self._threads = ThreadPoolExecutor(MOST)
        self._folder = TemporaryDirectory(prefix="gridwright-")
        self._numbers = count()

    async def warm(self) -> None:
        """Have workers import what the first questions need."""
        never: Callable[[], Awaitable[object]] = asyncio.Event().wait
        with suppress(Failed):
            await asyncio.gather(*(self.ask(Job("warm", {}, None, 60), never) for _ in range(_WARM)))

    async def ask(self, job: Job, unwanted: Callable[[], Awaitable[object]]) -> Answer | None:
        """The job's answer, or None if `unwanted` finished first. Raises Failed."""
        waiting = asyncio.ensure_future(unwanted())
        try:
            async with self._room:
                return None if waiting.done() else await self._run(job, waiting)
        finally:
            waiting.cancel()

    async def _run(self, job: Job, waiting: asyncio.Future[object]) -> Answer | None:
        worker = self._take()
        # The job ends when this file appears: a signal that reaches a busy process on every platform.
        job = job._replace(stop_sign=os.path.join(self._folder.name, str(next(self._numbers))))
        loop = asyncio.get_running_loop()
        running = loop.run_in_executor(self._threads, worker.call, perform, job, job.seconds + _OVERTIME)
        try:
            either: list[asyncio.Future[object] | asyncio.Future[Answer]] = [running, waiting]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                return running.result()
            with suppress(OSError):
                open(job.stop_sign, "w").close()
            await asyncio.wait([running], timeout=_GRACE)
            return None
        finally:
            running.add_done_callback(lambda done: done.cancelled() or done.exception())
            if running.done() and worker.alive:
                self._idle.append(worker)
            else:
                self._retire(worker)
            with suppress(OSError):
                os.remove(job.stop_sign)

    def _take(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            self._retire(worker)
        self._workers.add(worker := Worker())
        return worker

    def _retire(self, worker: Worker) -> None:
        worker.stop()
        self._workers.discard(worker)

    def close(self) -> None:
        for worker in list(self._workers):
            self._retire(worker)
        self._threads.shutdown(cancel_futures=True)
        self._folder.cleanup()
