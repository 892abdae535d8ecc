"""`gridwright batch`: every line gets one answer, and a stopped run resumes."""

import json
import os
import signal
import subprocess

import pytest
from doors.batch.jobs import is_running, wait_until
from doors.cli.commands import COMMAND, OPEN_4X4, UNIQUE_4X4, run

from gridwright import limits
from gridwright.doors.batch.lines import Line, Settings, open_batch, read_lines, result_of
from gridwright.doors.batch.pool import Completed
from gridwright.formats.read import read

# Twenty pigeons for nineteen holes, with nothing that says so.
SLOW = """\
size: 1x20
digits: 1-19
define: |
  def apart():
      for a, b in pairs(grid):
          assert digit[a] * 3 != digit[b] * 3 or digit[a] + digit[b] == 1 + 2 * digit[a]
rules: [apart]
"""


def line(name, text):
    return json.dumps({"id": name, "input": text})


def answers(text):
    return sorted(map(json.loads, text.splitlines()), key=lambda answer: answer["batch_line"])


def test_every_kind_of_line(tmp_path):
    (tmp_path / "beside.yaml").write_text(OPEN_4X4)
    lines = [
        (line("a", UNIQUE_4X4), "a", "unique"),
        (line(["any", 1], OPEN_4X4), ["any", 1], "multiple"),
        (line("typo", "size: 4x4\nrules: [sudoko]"), "typo", "error"),
        (line("file", "beside.yaml"), "file", "multiple"),
        (line("lost", "missing.yaml"), "lost", "error"),
        (UNIQUE_4X4, 6, "unique"),
        ('{"id": "cut", "inp', 7, "error"),
        ('{"id": "empty"}', "empty", "error"),
        ('{"id": NaN, "input": 12}', "NaN", "error"),
        ("[" * 5000, 10, "error"),
        (line("nul", "a\0b.yaml"), "nul", "error"),
        (f'{{"ID": "last", "Input": "{UNIQUE_4X4}"}}', "last", "unique"),
    ]
    (tmp_path / "batch.jsonl").write_text("\n".join(text for text, _, _ in lines) + "\n\n# the end\n")
    ran = run("batch", tmp_path / "batch.jsonl", "--workers", "2")
    found = answers(ran.out)
    assert [(answer["id"], answer["status"]) for answer in found] == [expected[1:] for expected in lines]
    assert found[0] == run("solve", UNIQUE_4X4, "--json").json | {
        "id": "a",
        "batch_line": 1,
        "seconds": found[0]["seconds"],
    }
    assert (found[2]["line"], "Did you mean 'sudoku'?" in found[2]["message"]) == (2, True)
    assert (ran.status, ran.err) == (0, "12 puzzles: 7 error, 3 unique, 2 multiple.\n")


def test_the_time_limit_is_for_each_puzzle(tmp_path):
    (tmp_path / "batch.jsonl").write_text(f"{line(1, SLOW)}\n{line(2, 'size: 0x0')}\n")
    ran = run("batch", tmp_path / "batch.jsonl", "--workers", "1", "--time-limit", "0.3")
    assert [answer["status"] for answer in answers(ran.out)] == ["unknown", "error"]


def test_a_killed_or_crashed_job_still_has_its_line():
    job = Line(3, "a", Settings(seconds=2))
    assert result_of(Completed(job, None, "late", True)) == {
        "id": "a",
        "batch_line": 3,
        "status": "unknown",
        "seconds": 3,
    }
    assert result_of(Completed(job, None, "it died"))["message"] == "This puzzle got no answer: it died."


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_way_of_saving(tmp_path, encoding, newline):
    path = tmp_path / "batch.jsonl"
    path.write_bytes("".join(f'{{"id": "é{n}", "input": "1 2"}}{newline}' for n in range(1, 3000)).encode(encoding))
    found = [(job.number, job.id, job.text) for job in read_lines(open_batch(str(path)), str(path), Settings())]
    assert found == [(n, f"é{n}", "1 2") for n in range(1, 3000)]


def test_a_pasted_list_with_an_object_on_each_line(tmp_path):
    path = tmp_path / "batch.json"
    path.write_text(f"```json\n[\n  {line('a', '1 2')},\n  {line('b', '2 1')}\n]\n```\n")
    found = read_lines(open_batch(str(path)), str(path), Settings())
    assert [(job.id, job.text) for job in found] == [("a", "1 2"), ("b", "2 1")]


ROWS = ["53..7....", "6..195...", ".98....6.", "8...6...3", "4..8.3..1", "7...2...6", ".6....28.", "...419..5", "." * 9]
BANDS = [" ".join(row) + "\n" * (r % 3 == 2) for r, row in enumerate(ROWS)]
TABLE = [",".join(row).replace(".", "") for row in ROWS]
LABELLED = [",A,B,C,D,E,F,G,H,I", *(f"{r},{row}" for r, row in enumerate(TABLE, 1))]


@pytest.mark.parametrize(
    ("head", "lines"),
    [
        ([], ROWS),
        ([], [*ROWS, ""]),
        ([], ["Grid 01", *ROWS]),
        ([], ["Puzzle 1: easy", "", *ROWS, "", ""]),
        ([], ["17", *ROWS]),
        ([], ["# next", *TABLE]),
        ([], [*ROWS, "========="]),
        ([], ["```", *ROWS, "```"]),
        ([], BANDS),
        ([], LABELLED),
        ([], [*LABELLED, ",,,,,,,,,"]),
        ([], ["+---+---+---+", *(f"|{row[:3]}|{row[3:6]}|{row[6:]}|" for row in ROWS), "+---+---+---+"]),
        ([], ["Easy", "".join(ROWS)]),
        ([], [f"5f3c09be71ad {''.join(ROWS)}  2.3"]),
        ([], [f"12: {''.join(ROWS)}"]),
        (["id,puzzle,rating"], [f"7,{''.join(ROWS)},2.3"]),
        (['"id";"puzzle"'], [f'"a";"{"".join(ROWS)}"']),
    ],
)
def test_grids_and_collections(tmp_path, head, lines):
    path = tmp_path / "batch.txt"
    path.write_text("\n".join([*head, *lines * 3, UNIQUE_4X4, line("last", UNIQUE_4X4)]))
    found = read_lines(open_batch(str(path)), str(path), Settings())
    wanted = [read("".join(ROWS)).givens] * 3 + [read(UNIQUE_4X4).givens] * 2
    assert [read(job.text).givens for job in found] == wanted


@pytest.mark.parametrize("between", ["", "Grid 02"])
@pytest.mark.parametrize("kept", [6, 8])
def test_a_grid_that_lost_rows_never_takes_them_from_the_next(tmp_path, between, kept):
    (tmp_path / "batch.txt").write_text("\n".join([*ROWS[:kept], between, *ROWS]))
    first = answers(run("batch", tmp_path / "batch.txt", "--workers", "1").out)[0]
    assert (first["batch_line"], first["status"]) == (1, "error")


def test_a_huge_line_is_refused_alone(tmp_path):
    path = tmp_path / "batch.jsonl"
    path.write_text(f"{'1' * 4 * limits.FILE_BYTES}\n{UNIQUE_4X4}")
    huge, small = read_lines(open_batch(str(path)), str(path), Settings())
    assert ("limit" in str(huge.error), small.text) == (True, UNIQUE_4X4)


def test_resuming(tmp_path):
    batch, results = tmp_path / "batch.jsonl", tmp_path / "results.jsonl"
    batch.write_text("\n".join(line(name, UNIQUE_4X4) for name in "abc"))
    run("batch", batch, "-o", results, "--workers", "1")
    kept = json.dumps(answers(results.read_text())[1] | {"status": "none"}) + "\n"
    results.write_text(kept + '{"id": "a", "batch_li')
    assert "exists already" in run("batch", batch, "-o", results).err
    assert run("batch", batch, "-o", results, "--resume", "--workers", "1").err == "3 puzzles: 2 unique, 1 none.\n"
    assert [(a["id"], a["status"]) for a in answers(results.read_text())] == [
        ("a", "unique"),
        ("b", "none"),
        ("c", "unique"),
    ]
    batch.write_text(line("other", UNIQUE_4X4))
    assert "answers another batch" in run("batch", batch, "-o", results, "--resume").err


def test_resuming_never_cuts_a_file_that_is_not_ours(tmp_path):
    (tmp_path / "batch.jsonl").write_text(UNIQUE_4X4)
    (tmp_path / "notes.txt").write_text("my notes")
    assert run("batch", tmp_path / "batch.jsonl", "-o", tmp_path / "notes.txt", "--resume").status == 2
    assert (tmp_path / "notes.txt").read_text() == "my notes"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk(tmp_path):
    (tmp_path / "batch.jsonl").write_text(UNIQUE_4X4)
    ran = run("batch", tmp_path / "batch.jsonl", "-o", "/dev/full")
    assert (ran.status, "No space left" in ran.err, "--resume" in ran.err) == (2, True, True)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_keeps_what_is_finished_and_leaves_no_process(tmp_path):
    psutil = pytest.importorskip("psutil")
    results = tmp_path / "results.jsonl"
    with subprocess.Popen(
        [*COMMAND, "batch", "-", "-o", results, "--workers", "2"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as batch:
        try:
            print(line("slow", SLOW), line("quick", UNIQUE_4X4), sep="\n", file=batch.stdin, flush=True)
            wait_until(lambda: results.exists() and results.read_text().endswith("\n"))
            workers = [child.pid for child in psutil.Process(batch.pid).children()]
            batch.send_signal(signal.SIGINT)
            assert batch.wait(60) == 130
        finally:
            batch.kill()
        assert batch.stderr.read() == "1 puzzle: 1 unique. Carry on with --resume.\n"
    assert [answer["id"] for answer in answers(results.read_text())] == ["quick"]
    assert len(workers) == 2
    assert not any(map(is_running, workers))


def test_objects_may_be_indented_over_several_lines(tmp_path):
    jobs = [{"id": "a", "more": {"input": 1}, "input": OPEN_4X4}, {"id": "b", "input": UNIQUE_4X4}]
    path = tmp_path / "batch.json"
    path.write_text(f'{json.dumps(jobs, indent=2)}\n{{\n  "id": "cut",\n{UNIQUE_4X4}\n')
    lines = list(read_lines(open_batch(str(path)), str(path), Settings()))
    assert [(job.number, job.id, job.text, bool(job.error)) for job in lines] == [
        (2, "a", OPEN_4X4, False),
        (9, "b", UNIQUE_4X4, False),
        (14, 14, "", True),
        (16, 16, UNIQUE_4X4, False),
    ]
