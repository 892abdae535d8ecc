"""A batch on a real Dask scheduler with two workers, all on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest
from batch.jobs import is_running, wait_until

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


def children(process):
    return [child.pid for child in psutil.Process(process.pid).children() if is_running(child.pid)]


def test_every_line_is_answered_once_though_a_worker_and_then_the_scheduler_are_killed(cluster, tmp_path):
    address, scheduler, workers = cluster
    lines = [
        json.dumps({"id": n, "input": "size: 4x4\nrules: [sudoku]" if n % 7 else "nonsense 1"}) for n in range(120)
    ]
    (tmp_path / "batch.jsonl").write_text("\n".join(lines))
    command = [sys.executable, "-m", "gridwright", "batch", "--scheduler", address]
    with subprocess.Popen([*command, tmp_path / "batch.jsonl"], stdout=subprocess.PIPE) as batch:
        answers = [batch.stdout.readline() for _ in range(20)]
        wait_until(lambda: children(workers[0]))
        orphans = children(workers[0])
        workers[0].kill()
        answers += batch.stdout.readlines()
    assert batch.returncode == 0
    found = sorted((answer["id"], answer["status"]) for answer in map(json.loads, answers))
    assert found == [(n, "multiple" if n % 7 else "error") for n in range(120)]
    wait_until(lambda: not any(map(is_running, orphans)) and not children(workers[1]))

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "-"], text=True, **pipes) as batch:
        print(SUDOKU, file=batch.stdin, flush=True)
        assert json.loads(batch.stdout.readline())["id"] == 1
        scheduler.kill()
        rest, said = batch.communicate(SUDOKU, timeout=120)
    assert (batch.returncode, rest) == (2, "")
    assert "was lost" in said
    assert "Traceback" not in said
