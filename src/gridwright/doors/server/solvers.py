"""The processes that do the page's work, so that the server never computes and never crashes with them."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from tempfile import TemporaryDirectory

from gridwright.doors.crew import Crew
from gridwright.doors.worker import Failed, Worker
from gridwright.workbench.requests import Answer, Job

MOST = 4  # an edit, its verdict, a long task, and one that is being called off
_WARM = 2
_GRACE = 0.6  # seconds for a job that is called off to notice, before its process is killed
_OVERTIME = 20


def _perform(order: tuple[Job, str]) -> Answer:
    """A worker's side. The job ends when that file appears: a signal that reaches a busy process on every platform."""
    from gridwright.workbench.jobs import perform

    job, stop_sign = order
    return perform(job, stop=lambda: os.path.exists(stop_sign))


class Solvers:
    """Runs jobs on a crew, a few at a time, and calls off those that nobody waits for."""

    def __init__(self) -> None:
        self._crew = Crew()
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
                if waiting.done():
                    return None
                with self._crew.borrowed() as worker:
                    return await self._run(worker, job, waiting)
        finally:
            waiting.cancel()

    async def _run(self, worker: Worker, job: Job, waiting: asyncio.Future[object]) -> Answer | None:
        stop_sign = os.path.join(self._folder.name, str(next(self._numbers)))
        loop = asyncio.get_running_loop()
        running = loop.run_in_executor(self._threads, worker.call, _perform, (job, stop_sign), job.seconds + _OVERTIME)
        try:
            either: list[asyncio.Future[object] | asyncio.Future[Answer]] = [running, waiting]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                return running.result()
            with suppress(OSError):
                open(stop_sign, "w").close()
            await asyncio.wait([running], timeout=_GRACE)
            return None
        finally:
            running.add_done_callback(lambda done: done.cancelled() or done.exception())
            if not running.done():
                worker.stop()
            with suppress(OSError):
                os.remove(stop_sign)

    def close(self) -> None:
        self._crew.dismiss()
        self._threads.shutdown(cancel_futures=True)
        self._folder.cleanup()
