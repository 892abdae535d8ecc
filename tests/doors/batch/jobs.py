"""Jobs for the tests of the pool. They stand apart, because a worker process must import them."""

import os
import time
from pathlib import Path


def act(job):
    """Do what the job's first word says, and return this process's id."""
    what, detail = job
    if what == "crash":
        os._exit(7)
    if what == "crash once" and not os.path.exists(detail):
        Path(detail).touch()
        os._exit(7)
    if what == "raise":
        raise ValueError(detail)
    if what == "print":
        print(detail, flush=True)
    if what == "sleep":
        time.sleep(detail)
    if what == "hang":
        Path(f"{detail}.tmp").write_text(str(os.getpid()))
        os.replace(f"{detail}.tmp", detail)
        time.sleep(600)
    return os.getpid()


def wait_until(test, seconds=60):
    """Wait for a condition, and fail if it never comes."""
    end = time.monotonic() + seconds
    while not test():
        assert time.monotonic() < end, "waited in vain"
        time.sleep(0.02)


def is_running(pid):
    """Whether the process exists, and is more than a zombie."""
    import psutil

    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
