"""A batch on a real Dask scheduler with two workers, all on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest
from doors.batch.jobs import act, is_running, wait_until

from gridwright.doors.batch import cluster as parcels
from gridwright.doors.batch.pool import run_jobs

distributed = pytest.importorskip("distributed", reason="needs the 'cluster' extra")
psutil = pytest.importorskip("psutil")

SUDOKU = "1.....2..3.....4"


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, its process, and those of the workers."""
    file = tmp_path / "scheduler.json"
    shared = ["--scheduler-file", file, "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*words):
            process = subprocess.Popen([sys.executable, "-m", "dask", *words, *shared], stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads=1", "--no-nanny", f"--local-directory={tmp_path}") for _ in range(2)]
        with distributed.Client(scheduler_file=str(file), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, scheduler, workers


def test_a_slow_job_leaves_its_parcel_and_is_answered_alone(monkeypatch):
    monkeypatch.setattr(parcels, "_SLOW_SECONDS", 0.5)
    monkeypatch.setattr(parcels, "_PARCEL_SECONDS", 1000)  # so that parcels are large however busy the machine is
    send, sent = parcels._Cluster._send, []
    monkeypatch.setattr(
        parcels._Cluster, "_send", lambda *a: (sent.append([order.call[1] for order in a[1]]), send(*a))
    )
    slow = ("sleep", 0.8)
    jobs = [*(("nothing", n) for n in range(150)), slow, *(("nothing", n) for n in range(150, 200))]
    small = {"n_workers": 1, "threads_per_worker": 1, "processes": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(host="127.0.0.1", protocol="tcp://", **small) as local:
        outcomes = list(run_jobs(act, jobs, scheduler=local.scheduler_address))
    assert sorted(outcome.job for outcome in outcomes if outcome.value) == sorted(jobs)
    assert [parcel for parcel in sent if slow in parcel][-1] == [slow]
    assert max(map(len, sent)) > 10


def children(process):
    return [child.pid for child in psutil.Process(process.pid).children() if is_running(child.pid)]


def test_every_line_is_answered_once_though_a_worker_and_then_the_scheduler_are_killed(cluster):
    address, scheduler, workers = cluster
    lines = [
        json.dumps({"id": n, "input": "size: 4x4\nrules: [sudoku]" if n % 7 else "nonsense 1"}) for n in range(120)
    ]
    command = [sys.executable, "-m", "gridwright", "batch", "-", "--scheduler", address]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as batch:
        print(*lines[:100], sep="\n", file=batch.stdin, flush=True)
        answers = [batch.stdout.readline() for _ in range(10)]
        wait_until(lambda: children(workers[0]))
        orphans = children(workers[0])
        workers[0].kill()
        print(*lines[100:], sep="\n", file=batch.stdin)
        batch.stdin.close()
        answers += batch.stdout.readlines()
    assert batch.returncode == 0
    found = sorted((answer["id"], answer["status"]) for answer in map(json.loads, answers))
    assert found == [(n, "multiple" if n % 7 else "error") for n in range(120)]
    wait_until(lambda: not any(map(is_running, orphans)) and not children(workers[1]))

    with subprocess.Popen(command, **pipes) as batch:
        print(SUDOKU, file=batch.stdin, flush=True)
        assert json.loads(batch.stdout.readline())["id"] == 1
        scheduler.kill()
        rest, said = batch.communicate(SUDOKU, timeout=120)
    assert (batch.returncode, rest) == (2, "")
    assert "was lost" in said
    assert "Traceback" not in said
