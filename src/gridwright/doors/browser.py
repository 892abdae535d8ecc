"""The door of the static site: a web worker calls `answer` for each of the page's jobs."""

from __future__ import annotations

import gc
import importlib
import json
import time
from collections.abc import Callable

from gridwright.workbench.jobs import perform
from gridwright.workbench.requests import Job

_LOOK_SECONDS = 0.05  # between two looks at whether a job is still wanted, each of which takes a millisecond
_LARGE_JOB_SECONDS = 1.0
_PRINTER = ("typst", "font_source_sans_pro")  # these are large, so the page fetches them only when they are needed

gc.set_threshold(50_000, 5, 5)


class _Stop:
    """Whether the job was called off. A budget asks very often, so the page is asked only now and then."""

    def __init__(self, is_wanted: Callable[[], bool]) -> None:
        self._is_wanted, self._next_look, self._stopped = is_wanted, time.monotonic() + _LOOK_SECONDS, False

    def __call__(self) -> bool:
        if not self._stopped and time.monotonic() > self._next_look:
            self._stopped = not self._is_wanted()
            self._next_look = time.monotonic() + _LOOK_SECONDS
        return self._stopped


def answer(name: str, request: str, seconds: float, is_wanted: Callable[[], bool]) -> str | None:
    """The job's answer in JSON, or None if the printer must be installed first.

    >>> answer("blank", '{"size": "2x2"}', 60, lambda: True)
    '{"text": "size: 2x2\\\\n"}'
    """
    started = time.monotonic()
    try:
        return json.dumps(perform(Job(name, json.loads(request), None, seconds), _Stop(is_wanted)))
    except ModuleNotFoundError as error:
        if error.name not in _PRINTER:
            raise
        importlib.invalidate_caches()
        return None
    finally:
        if time.monotonic() - started > _LARGE_JOB_SECONDS:
            gc.collect()  # a solver's memory is unknown to the collector, which would let several pile up
