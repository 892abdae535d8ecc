"""The command as a process: terminals, pipes, a full disk, Ctrl-C, and what it imports."""

import json
import os
import signal
import subprocess
import sys

import pytest
from checkout import PUZZLES
from doors.cli.commands import COMMAND, UNIQUE_4X4, run, run_apart

from gridwright.doors.cli import terminal

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")
# Its answers cannot all be counted, and its warning shows that the work has begun.
ENDLESS = "size: 9x9\nrules:\n  - sudoku\n  - thermo: r1c1 r3c3"


def test_colour_only_where_it_is_wanted(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    assert "\x1b" not in run("solve", UNIQUE_4X4).out
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1;32mUnique" in run("solve", UNIQUE_4X4).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("solve", UNIQUE_4X4).out


def test_a_title_cannot_steer_the_terminal(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    out = run("solve", 'title: "a\\e[2J\\e]0;b\\a"\nsize: 1x1\nrules: [latin]').out
    assert "a?[2J?]0;b?" in out


def test_a_terminal_without_unicode():
    ran = run_apart("solve", PUZZLES / "narrow-cave.yaml", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (ran.status, ran.err) == (0, "")
    assert "1 | 1   2 | 4  #3#|###:" in ran.out


@posix
def test_a_closed_pipe_is_left_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert run_apart("--help", stdout=pipe) == (141, None, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "wb") as full:
        ran = run_apart("solve", UNIQUE_4X4, "--json", stdout=full)
    assert (ran.status, ran.err) == (2, "error: Cannot write the output: No space left on device.\n")


def hear_interrupts():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run in the background would hand down an ignored one


@posix
def test_progress_shows_on_a_terminal_and_ctrl_c_gives_what_is_known():
    screen, device = os.openpty()
    options = {"stdout": subprocess.PIPE, "stderr": device, "env": os.environ | {"TERM": "xterm"}}
    with subprocess.Popen([*COMMAND, "count", ENDLESS, "--json"], preexec_fn=hear_interrupts, **options) as process:
        os.close(device)
        try:
            seen = b""
            while b"counting: " not in seen:
                seen += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            counted = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(screen)
    assert (process.returncode, counted["complete"], counted["count"] > 0) == (130, False, True)


def test_wrapping_keeps_every_word(monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    lines = terminal.wrap("word " * 20, "- ")
    assert (max(map(len, lines)), " ".join(lines).split()) == (26, ["-", *["word"] * 20])


def imported_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    return set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr.split())


def test_start_up_imports_only_what_it_needs():
    assert imported_by("import gridwright") - imported_by("") == {"gridwright"}
    modules = imported_by(f"from gridwright.doors.cli import main; main(['solve', '{UNIQUE_4X4}', '--json'])")
    assert "gridwright.questions.solve" in modules
    ours = {f"gridwright.{name}" for name in ("draw", "explain", "generate", "publish", "web", "batch", "cli.board")}
    assert not modules & {*ours, "yaml", "shutil", "difflib", "subprocess", "pathlib"} - imported_by("")
