"""A process that runs one job at a time, so that a job which crashes or never ends harms no other.

It is a fresh interpreter on every platform. Unlike a `multiprocessing` child it can be started from inside a Dask
worker, never imports its parent's main script, and needs no tracker process beside it.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NoReturn, TypeVar

Job = TypeVar("Job")
Value = TypeVar("Value")

# The parent's import path comes as arguments. -P keeps the current folder, which may hold anything, off it.
_START = "import sys; sys.path[:] = sys.argv[1:]; from gridwright.doors.worker import serve; serve()"
_LARGE_JOB_SECONDS = 0.2


class Failed(Exception):
    """The job gave no value. As such: it raised an exception."""


class Crashed(Failed):
    """The process died, or was stopped."""


class Overran(Failed):
    """The process was killed because the job took too long."""


class Worker:
    """One process, which starts at once. It ends when it is stopped, and when its parent ends in any way."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C is for the parent alone to hear.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._overran = False

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[[Job], Value], job: Job, patience: float | None = None) -> Value:
        """`function(job)`, computed in the process, which is killed after `patience` seconds. Raises Failed.

        >>> worker = Worker()
        >>> worker.call(abs, -3)
        3
        >>> worker.stop()
        """
        assert self._process.stdin and self._process.stdout
        message = pickle.dumps((function, job))
        timer = None if patience is None else threading.Timer(patience, self._lose_patience)
        if timer:
            timer.daemon = True
            timer.start()
        try:
            _send(self._process.stdin, message)
            worked, value = pickle.loads(_receive(self._process.stdout))
        except (OSError, EOFError, ValueError):
            self.stop()
            if self._overran:
                raise Overran(f"it was stopped after {patience:g} s") from None
            raise Crashed(f"its process ended with status {self._process.returncode}") from None
        finally:
            if timer:
                timer.cancel()
        if not worked:
            raise Failed(value)
        result: Value = value
        return result

    def _lose_patience(self) -> None:
        self._overran = True
        self._process.kill()

    def stop(self) -> None:
        """End the process now. Any thread may do so; a call that is running raises Crashed."""
        self._process.kill()
        self._process.wait()
        for stream in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                stream.close()


def _send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8) + message)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes:
    head = stream.read(8)
    message = stream.read(int.from_bytes(head)) if len(head) == 8 else b""
    if not message or len(message) < int.from_bytes(head):
        raise EOFError
    return message


def serve() -> NoReturn:
    """The worker's side: answer jobs until the parent goes."""
    jobs, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    # Whatever a job reads or prints must not touch the two pipes.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    gc.set_threshold(50_000, 5, 5)
    waiting: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        with suppress(OSError, EOFError):
            while True:
                waiting.put(_receive(jobs))
        os._exit(0)  # even in the middle of a job: nobody is left to hear its answer

    threading.Thread(target=listen, daemon=True).start()
    with suppress(OSError):
        while True:
            message, started = waiting.get(), time.process_time()
            _send(answers, _answer(message))
            if time.process_time() - started > _LARGE_JOB_SECONDS:
                gc.collect()  # a solver's memory is unknown to the collector, which would let several pile up
    os._exit(0)


def _answer(message: bytes) -> bytes:
    try:
        function: Callable[[Any], object]
        function, job = pickle.loads(message)
        return pickle.dumps((True, function(job)))
    except Exception as error:
        return pickle.dumps((False, f"{type(error).__name__}: {error}"[:1000]))
