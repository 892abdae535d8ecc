"""Running the command for a test: in this process, or in one of its own."""

import contextlib
import io
import json
import subprocess
import sys
from typing import NamedTuple

from checkout import ROOT

from gridwright.doors.cli import main

EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "gridwright"]
OPEN_4X4 = "size: 4x4\nrules: [sudoku]"
UNIQUE_4X4 = "1.....2..3.....4"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*words):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(word) for word in words])
    return Ran(status, out.getvalue(), err.getvalue())


def run_apart(*words, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "timeout": 120} | options
    done = subprocess.run([*COMMAND, *map(str, words)], check=False, **options)
    return Ran(done.returncode, done.stdout, done.stderr)
