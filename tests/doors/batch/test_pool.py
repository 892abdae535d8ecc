"""The pool: every job gets one outcome, whatever it or its neighbours do."""

import itertools
import os
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from doors.batch.jobs import act, is_running, wait_until

from gridwright.budget import Budget
from gridwright.doors.batch.pool import run_jobs


def test_bad_jobs_harm_no_other(tmp_path):
    jobs = [("crash", 0), ("raise", "oh"), ("crash once", str(tmp_path / "flag")), ("print", "noise"), ("sleep", 0)]
    outcomes = list(run_jobs(act, jobs, workers=2))
    assert sorted(outcome.job for outcome in outcomes) == sorted(jobs)
    assert {outcome.job[0]: outcome.failure for outcome in outcomes if outcome.value is None} == {
        "crash": "its process ended with status 7",
        "raise": "ValueError: oh",
    }


def test_a_job_that_overruns_is_killed():
    (outcome,) = run_jobs(act, [("sleep", 600)], workers=1, patience=0.2)
    assert (outcome.value, outcome.overran) == (None, True)


def test_a_slow_job_holds_up_no_other_and_closing_ends_it(tmp_path):
    pytest.importorskip("psutil")
    read = itertools.count()
    jobs = itertools.chain([("hang", str(tmp_path / "pid"))], (("nothing", number) for number in read))
    with closing(run_jobs(act, jobs, workers=2)) as outcomes:
        pids = {outcome.value for outcome in itertools.islice(outcomes, 300)}
        wait_until((tmp_path / "pid").exists)
        assert next(read) < 310  # an endless stream is read only as there is room
    assert not any(map(is_running, [*pids, int((tmp_path / "pid").read_text())]))


def test_an_outcome_does_not_wait_for_the_next_job():
    answered = threading.Event()

    def jobs():
        yield -1
        assert answered.wait(60)
        yield -2
        raise KeyError("the stream broke")

    values = []
    with pytest.raises(KeyError):
        for outcome in run_jobs(abs, jobs(), workers=1):
            values.append(outcome.value)
            answered.set()
    assert values == [1, 2]


def test_the_end_of_the_budget_ends_the_run():
    budget, done = Budget(), []
    for outcome in run_jobs(act, [("sleep", 0), ("sleep", 600), ("sleep", 600)], workers=1, budget=budget):
        done.append(outcome.job)
        budget.cancel()
    assert done == [("sleep", 0)]


def test_a_killed_parent_leaves_no_worker(tmp_path):
    pytest.importorskip("psutil")
    pid = tmp_path / "pid"
    imports = "from doors.batch.jobs import act; from gridwright.doors.batch.pool import *"
    script = f"{imports}; list(run_jobs(act, [('hang', r'{pid}')]))"
    with subprocess.Popen(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    ) as p:
        try:
            wait_until(pid.exists)
        finally:
            p.kill()
    wait_until(lambda: not is_running(int(pid.read_text())))
