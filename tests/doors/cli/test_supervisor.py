"""A command ends even when its work looks at no budget. That work never returns, so nothing is timed."""

import json
import os
import signal
import subprocess
import sys

import pytest
from doors.cli.commands import UNIQUE_4X4

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

PROGRAM = """
import os, signal, sys, time
from gridwright.doors.cli import main, solve, terminal
def run(args):
    print("working", file=sys.stderr, flush=True)
    {}
solve.run = run
sys.exit(main())
"""
DEAF = "sum(range(10 ** 15))"  # one call that hears no signal, as the SAT solver's


def start(work, *options):
    return subprocess.Popen(
        [sys.executable, "-c", PROGRAM.format(work), "solve", UNIQUE_4X4, "--json", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def ending(process):
    """The exit status and the output, which ends only once the child has gone too."""
    try:
        out, _ = process.communicate(timeout=60)
    finally:
        process.terminate()
    return process.returncode, out and json.loads(out)


def test_the_time_limit_ends_work_that_never_looks():
    assert ending(start(DEAF, "--time-limit", "0.1")) == (3, {"status": "unknown", "complete": False})


@pytest.mark.parametrize(
    ("sent", "work", "status", "said"),
    [
        ("SIGINT", DEAF, 130, {"status": "unknown", "complete": False}),
        ("SIGTERM", DEAF, -15, ""),
        ("SIGKILL", "while True: args.budget.check()", -9, ""),
    ],
)
def test_a_signal_ends_both_processes(sent, work, status, said):
    process = start(work)
    process.stderr.readline()
    process.send_signal(getattr(signal, sent))
    assert ending(process) == (status, said)


def test_an_answer_that_has_begun_is_left_to_finish():
    work = "terminal.emit('[1,'); os.kill(os.getppid(), signal.SIGALRM); time.sleep(0.2); terminal.emit('2]'); return 1"
    assert ending(start(work)) == (1, [1, 2])


def test_a_solver_that_aborts_gets_a_message():
    status, said = ending(start("os.abort()"))
    assert status == 2 and "memory" in said["message"]
