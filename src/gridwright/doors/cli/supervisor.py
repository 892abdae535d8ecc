"""Ends a command on time wherever it is, by doing its work in a child process.

Work that checks its budget stops by itself, and gives what it has. But Python cannot break into a call of the SAT
solver or of the typesetter, nor outlive a solver that aborts. So the parent only waits, and ends a child that is late.
Where there is no `fork`, as on Windows, the budget's checks are all there is.
"""

from __future__ import annotations

import os
import signal
import time
from contextlib import suppress
from typing import NoReturn

from gridwright.budget import OVERTIME, Budget, OutOfTime
from gridwright.errors import PuzzleError

GRACE = OVERTIME + 0.35  # seconds from the end of the time to the end of the child

# A pipe with one byte in it. The child takes that to give its answer, or the parent to end the child; never both.
_turn: int | None = None
_parent: int | None = None


def is_orphan() -> bool:
    """Whether this is a child whose parent was killed, so that nobody waits for its answer."""
    return _parent is not None and os.getppid() != _parent


def begin_answer() -> None:
    """Call before writing any output or file. From then on the command is left to finish."""
    if _parent is not None and (is_orphan() or (_turn is not None and not _take_turn())):
        os._exit(1)


def _take_turn() -> bool:
    global _turn
    turn, _turn = _turn, None
    if turn is None:
        return False
    with open(turn, "rb", buffering=0) as pipe:
        return bool(pipe.read(1))


def supervise(budget: Budget) -> None:
    """Split the process in two, and return in the child. The parent exits as the child does.

    If the child gives no answer, the parent raises instead: OutOfTime if it was late, and PuzzleError if it aborted.
    """
    global _turn, _parent
    if not hasattr(os, "fork") or signal.getsignal(signal.SIGCHLD) == signal.SIG_IGN:
        return
    parent, passed_on = os.getpid(), (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    _turn, writer = os.pipe()
    os.write(writer, b".")
    os.close(writer)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, passed_on)  # until the parent is ready to pass them on
    try:
        child = os.fork()
        watch = _Watch(child, budget, passed_on) if child else None
    except OSError:  # no more processes are allowed
        return
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    if watch:
        watch.wait()
    _parent = parent


class _Watch:
    """The parent's side."""

    def __init__(self, child: int, budget: Budget, passed_on: tuple[signal.Signals, ...]) -> None:
        self._child, self._late = child, False
        self._deadline = float("inf")
        self._earlier = {
            number: signal.signal(number, self._pass_on)
            for number in passed_on
            if signal.getsignal(number) != signal.SIG_IGN
        }
        signal.signal(signal.SIGALRM, self._end_child)
        if budget.remaining is not None:
            self._allow(budget.remaining + GRACE)

    def _allow(self, seconds: float) -> None:
        if time.monotonic() + seconds < self._deadline:
            self._deadline = time.monotonic() + seconds
            signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e8))

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._child, number)

    def _pass_on(self, number: int, _: object) -> None:
        self._signal(number)
        if number == signal.SIGINT:
            self._allow(GRACE)
            if callable(hear := self._earlier[signal.SIGINT]):
                with suppress(KeyboardInterrupt):  # the child hears of a second press too
                    hear(number, None)

    def _end_child(self, *_: object) -> None:
        if _take_turn():
            self._late = True
            self._signal(signal.SIGKILL)

    def wait(self) -> NoReturn:
        status = os.waitstatus_to_exitcode(os.waitpid(self._child, 0)[1])
        signal.setitimer(signal.ITIMER_REAL, 0)
        for number, handler in self._earlier.items():
            signal.signal(number, handler)
        if self._late:
            raise OutOfTime
        if status >= 0:
            os._exit(status)
        if -status == signal.SIGABRT:  # how the solver ends when it is refused memory
            raise PuzzleError("The solver stopped, most likely because there is not enough memory for this puzzle.")
        with suppress(OSError):
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
        os._exit(128 - status)
