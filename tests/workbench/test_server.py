"""The server, without a browser."""

import json
import subprocess
import sys
import time

import pytest
from web_driver import Server

from gridwright.doors.batch.lines import Line, Settings, solve_line
from gridwright.doors.cli import serve
from gridwright.doors.server.guard import REQUEST_BYTES
from gridwright.doors.server.secret import lasting_secret
from gridwright.workbench.jobs import JOBS

SUDOKU = "size: 4x4\nrules: [sudoku]\n"
# More pigeons than holes, stated so that the solver cannot see it.
ENDLESS = """size: 1x15
digits: 1-14
rules: [apart]
define: |
  def apart():
      for a, b in pairs(grid):
          assert digit[a] * 2 + 1 != digit[b] * 2 + 1 or digit[a] > 99
"""


def test_the_page_comes_from_the_package_with_a_strict_policy(server):
    status, body, headers = server.request("GET", "/")
    assert (status, b"main.js" in body) == (200, True)
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "javascript" in server.request("GET", "/main.js")[2]["content-type"]
    assert server.request("GET", "/fonts/SourceSansPro-Regular.ttf")[0] == 200
    assert server.request("GET", "/../app.py")[0] == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "elsewhere.test"}, 403),
        ({"Host": "127.0.0.1.elsewhere.test"}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Content_Type": "text/plain"}, 415),
        ({"Content_Length": str(REQUEST_BYTES + 1)}, 413),
    ],
)
def test_only_the_pages_own_requests_are_answered(server, headers, status):
    assert server.request("POST", "/api/opening", "{}", **headers)[0] == status


@pytest.mark.parametrize(
    "body", ["", "[1]", "{", "[" * 100_000, b"\xff\xfe\x00", '{"text": 5}', '{"file": 5}'], ids=len
)
def test_a_malformed_request_gets_words(server, body):
    assert "request" in json.loads(server.request("POST", "/api/verdict", body)[1])["error"]["message"]


FIELDS = {
    "marks": {},
    "moment": [{}, {}, None, [], [], [], [], [], []],
    "to": "play",
    "kind": "svg",
    "name": "odd",
    "show": "puzzle",
}


@pytest.mark.parametrize(
    ("job", "fields", "words"),
    [
        ("check", {}, "needs 'marks'"),
        ("check", {"marks": {"digit:r1c1": 1}}, "'marks' is not of the right type"),
        ("render", {"kind": "gif", "show": "puzzle"}, "'kind' is not of the right type"),
        ("moment", {"moment": [{}, {}, None, [], [[1]], [], [], [], []]}, "'moment' is not of the right type"),
        ("edit", {"changes": [{"do": "givens", "cells": "r1c1", "digit": 1}]}, "'digit' is not of the right type"),
        ("nothing", {}, "no question"),
    ],
)
def test_a_request_is_held_to_its_types(ask, job, fields, words):
    assert words in ask(job, text=SUDOKU, **fields)["error"]["message"]


def test_an_internal_error_gives_no_verdict(ask, monkeypatch):
    monkeypatch.setattr("gridwright.solver.filling.Filling._faults", lambda *_: iter(["it is made up"]))
    assert ask("verdict", text=SUDOKU)["error"]["message"].startswith("Internal error, so there is no verdict.")
    result = solve_line(Line(1, 1, Settings(), SUDOKU))
    assert (result["status"], result["message"][:14]) == ("error", "Internal error")


# These take no puzzle from the text, or take a mistake in it as it comes.
@pytest.mark.parametrize(
    "job", sorted(set(JOBS) - {"warm", "catalogue", "starts", "blank", "used", "identity", "reaches", "try-rule"})
)
def test_every_job_reports_a_mistake_at_its_line(ask, job):
    text = "size: 4x4\nrules: [sudoko]\n"
    found = ask(job, text=text, **FIELDS)
    if job == "import":
        assert found == {"text": text}, "it is opened, to be mended"
    else:
        assert found.get("mistake", found.get("error"))["line"] == 2


@pytest.mark.parametrize("name", ["../out.yaml", "sub/in.yaml", "notes.txt", ".hidden.yaml", "a\0.yaml", ""])
def test_only_puzzle_files_in_the_folder_are_read_or_written(server, name):
    assert "cannot be used" in server.ask("save", file=name, text=SUDOKU)["error"]["message"]
    assert "cannot be used" in server.ask("read", file=name)["error"]["message"]
    assert not (server.folder.parent / "out.yaml").exists()


def test_a_save_needs_the_stamp_of_what_is_there_and_keeps_line_ends(server):
    (file := server.folder / "dos.yaml").write_bytes(b"size: 4x4\r\n")
    saved = server.ask("read", file="dos.yaml")["saved"]
    assert server.ask("save", file="dos.yaml", text=SUDOKU) == {"changed": saved}
    assert "saved" in server.ask("save", file="dos.yaml", text=SUDOKU, stamp=saved["stamp"])
    assert file.read_bytes() == SUDOKU.replace("\n", "\r\n").encode()
    assert "changed" in server.ask("save", file="dos.yaml", text="size: 6x6", stamp=saved["stamp"])


def test_only_a_text_with_a_file_uses_others_and_sees_them_change(server):
    text = "use: set.yaml\nsize: 4x4\ngivens: {r1c1: 2}\n"
    (server.folder / "set.yaml").write_text(SUDOKU)
    assert "error" in server.ask("verdict", text=text)
    assert server.ask("verdict", text=text, file="mine.yaml")["status"] == "multiple"
    (server.folder / "set.yaml").write_text("size: 4x4\nrules: [sudoku, odd: r1c1]\n")
    assert server.ask("verdict", text=text, file="mine.yaml")["status"] == "none"


@pytest.mark.parametrize("route", ["opening", "read", "save", "verdict", "greeting/../read"])
def test_without_the_secret_nothing_is_read_or_written(server, route):
    body = json.dumps({"file": "locked.yaml", "text": SUDOKU})
    greeting = server.ask("greeting", nonce="")
    for guess in ("", *greeting.values()):
        assert server.request("POST", f"/api/{route}", body, Authorization=f"Bearer {guess}")[0] == 401
    assert not (server.folder / "locked.yaml").exists()


def test_the_secret_is_private_and_lasts_but_a_pass_does_not(tmp_path, monkeypatch):
    with Server(tmp_path, state=tmp_path / "state") as first:
        pass
    with Server(tmp_path, state=tmp_path / "state", port=first.port) as second:
        assert second.address == first.address
        assert second.request("POST", "/api/opening", "{}", Authorization=first.authorization)[0] == 401
    key = tmp_path / "state" / "gridwright" / "key"
    assert sys.platform == "win32" or key.stat().st_mode & 0o077 == 0
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    assert lasting_secret(first.port) == first.secret != lasting_secret(first.port + 1)
    monkeypatch.setenv("XDG_STATE_HOME", str(key))  # where no folder can be made
    assert lasting_secret(first.port) != lasting_secret(first.port)


def test_the_secret_is_on_no_command_line(tmp_path, monkeypatch):
    def browser(address):
        (page,) = tmp_path.iterdir()
        seen.append((address == page.as_uri(), page.stat().st_mode & 0o077, "?token=abc" in page.read_text()))

    seen = []
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr("webbrowser.open", browser)
    monkeypatch.setattr(serve, "_BROWSER_START", 0)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("DISPLAY", ":0")
    serve._show("http://127.0.0.1:8642/?token=abc")
    assert (seen, list(tmp_path.iterdir())) == ([(True, 0, True)], [])


def test_a_link_is_saved_over_only_by_whoever_saved_it(server):
    (server.folder / "theirs.yaml").write_text(link := "# a cave\nhttps://puzz.link/p?cave/2/2/j\n")
    stamp = server.ask("save", file="own.yaml", text=link)["saved"]["stamp"]
    assert "never saved over" in server.ask("save", file="theirs.yaml", text=SUDOKU, stamp=stamp)["error"]["message"]
    assert server.ask("save", file="own.yaml", text=SUDOKU, stamp=stamp)["saved"]["text"] == SUDOKU


def test_a_page_that_means_another_folder_is_refused(server):
    for job in ("read", "save", "verdict"):
        found = server.ask(job, folder="/elsewhere", file="other.yaml", text=SUDOKU)
        assert "another folder" in found["error"]["message"]


def eventually(test):
    deadline = time.monotonic() + 60
    while not (found := test()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_workers_are_called_off_replaced_and_ended(tmp_path):
    psutil = pytest.importorskip("psutil")

    def busy():
        workers = psutil.Process(server.process.pid).children()
        before = [worker.cpu_times().user for worker in workers]
        time.sleep(0.7)
        return [w for w, spent in zip(workers, before, strict=True) if w.is_running() and w.cpu_times().user > spent]

    with Server(tmp_path) as server:
        assert server.ask("verdict", text=SUDOKU)["status"] == "multiple"
        eventually(lambda: not busy())
        question = server.send("POST", "/api/verdict", json.dumps({"text": ENDLESS}))
        eventually(busy)
        assert server.ask("verdict", text=SUDOKU)["status"] == "multiple", "the server is free meanwhile"
        question.close()
        eventually(lambda: not busy())

        question = server.send("POST", "/api/verdict", json.dumps({"text": ENDLESS}))
        eventually(busy)[0].kill()
        assert "gave no answer" in json.load(question.getresponse())["error"]["message"]
        assert server.ask("verdict", text=SUDOKU)["status"] == "multiple"

        question = server.send("POST", "/api/verdict", json.dumps({"text": ENDLESS}))
        eventually(busy)
        workers = psutil.Process(server.process.pid).children()
        assert (server.stop(), server.process.returncode) == ("", 0)
        assert psutil.wait_procs(workers, timeout=20)[1] == []
        question.close()


def test_a_time_limit_gives_unknown(tmp_path):
    with Server(tmp_path, "--time-limit", "0.5") as server:
        found = server.ask("verdict", text=ENDLESS)
        assert found.get("status") == "unknown" or found["error"]["late"]


def test_a_file_that_holds_a_link_is_imported_and_never_saved_over(tmp_path):
    (tmp_path / "link.txt").write_text("1.3." * 4)
    with Server(tmp_path, "link.txt") as server:
        opening = server.ask("opening")
    assert opening["file"] is None
    assert "size: 4x4" in opening["text"]


def test_what_cannot_be_served_is_refused_in_words(server, tmp_path):
    for words, cause in [(["--port", str(server.port)], "Cannot listen"), (["none.yaml"], "There is no file")]:
        command = [sys.executable, "-m", "gridwright", "serve", *words]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert (run.returncode, cause in run.stderr, "Traceback" in run.stderr) == (2, True, False)
