"""No command replaces a puzzle unasked, and resuming keeps only what is the same."""

import json
import os
from pathlib import Path

import pytest
from doors.cli.commands import OPEN_4X4, UNIQUE_4X4, run

import gridwright
from gridwright import PuzzleError

PUZZLE = "title: Mine\n# a remark\nsize: 4x4\nrules: [sudoku]\ngivens: {r1c1: 1, r2c3: 2, r3c2: 3, r4c4: 4}\n"
WRITERS = {
    "link": ["export", "p.yaml", "--to", "sudokupad"],
    "yaml": ["export", "p.yaml", "--to", "yaml"],
    "generate": ["generate", "p.yaml", "--seed", 1],
    "render": ["render", "p.yaml"],
    "new": ["new", "trichroma"],
}
PUZZLES = {
    "a file": OPEN_4X4,
    "a file with a slip": "size: 4x4\nrulez: [",
    "a ruleset": "define: |\n  def mine(): assert True",
    "digits": UNIQUE_4X4,
    "a link": "https://puzz.link/p?nurikabe/3/3/2n",
    "a batch": f"{UNIQUE_4X4}\n" * 3,
    "a batch of objects": '{"id": 1, "input": "p.yaml"}',
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("p.yaml").write_text(PUZZLE)


@pytest.mark.parametrize("text", PUZZLES.values(), ids=PUZZLES)
@pytest.mark.parametrize("words", WRITERS.values(), ids=WRITERS)
def test_a_puzzle_under_any_name_is_replaced_only_on_request(words, text):
    Path("other.svg").write_text(text)
    refused = run(*words, "-o", "other.svg")
    assert refused.status == 2 and "--overwrite" in refused.err and Path("other.svg").read_text() == text
    assert run(*words, "-o", "other.svg", "--overwrite").status == 0 and Path("other.svg").read_text("utf-8") != text


@pytest.mark.parametrize("join", [os.link, os.symlink])
@pytest.mark.parametrize("words", WRITERS.values(), ids=WRITERS)
def test_the_input_is_known_through_a_link(words, join):
    join("p.yaml", "same.svg")
    assert run(*words, "-o", "same.svg").status == 2 and Path("p.yaml").read_text() == PUZZLE


@pytest.mark.parametrize("target", ["p.yaml", "nowhere/new.svg", "."])
@pytest.mark.parametrize("name", ["link", "generate", "render"])
def test_the_target_is_checked_before_the_work(name, target):
    assert run(*WRITERS[name], "-o", target, "--time-limit", 0).status == 2


def test_a_picture_a_post_and_a_link_may_be_made_again():
    again = [["render", "p.yaml", "-o", f"p.{kind}"] for kind in ("svg", "png", "pdf")]
    again += [[*WRITERS["link"], "-o", "link.txt"], ["export", "p.yaml", "--to", "lmd", "--no-example", "-o", "post"]]
    assert [run(*words).status for words in again * 2] == [0] * 10
    assert run("export", "link.txt", "--to", "penpa", "-o", "link.txt").status == 2
    assert run("export", UNIQUE_4X4, "--to", "sudokupad", "-o", "link.txt").status == 2


def test_one_puzzle_among_several_targets_stops_them_all():
    Path("post").mkdir()
    for file in ("post/fields.txt", "two-2.svg", "many-2.yaml"):
        Path(file).write_text(PUZZLE)
    before = sorted(Path().rglob("*"))
    assert run("export", "p.yaml", "--to", "lmd", "--no-example", "-o", "post").status == 2
    assert run("render", OPEN_4X4, "--solution", "-o", "two.svg").status == 2
    assert run("generate", OPEN_4X4, "--count", 3, "-o", "many.yaml").status == 2
    assert sorted(Path().rglob("*")) == before


def test_python_is_as_careful():
    puzzle = gridwright.load("p.yaml")
    Path("other.svg").write_text(PUZZLE)
    puzzle.export("sudokupad").save("link.txt")
    with pytest.raises(PuzzleError, match="replace the input"):
        gridwright.load("link.txt").export("penpa").save("link.txt")
    with pytest.raises(PuzzleError, match="lose a puzzle"):
        puzzle.render("other.svg")
    puzzle.render("other.svg", overwrite=True)
    puzzle.export("sudokupad").save("p.yaml", overwrite=True)
    assert Path("p.yaml").read_text().startswith("https://") and Path("other.svg").read_text().startswith("<svg")


def batch(*options):
    done = run("batch", "b.txt", "-o", "r.jsonl", "--workers", 1, *options)
    assert done.status == 0, done.err
    results = [json.loads(line) for line in Path("r.jsonl").read_text().splitlines()]
    return [result["status"] for result in sorted(results, key=lambda result: result["batch_line"])]


def test_a_batch_solves_again_what_has_changed():
    Path("user.yaml").write_text("use: used.yaml")
    Path("used.yaml").write_text(PUZZLE)
    Path("b.txt").write_text(f"{UNIQUE_4X4}\n{UNIQUE_4X4}\np.yaml\nuser.yaml\nlater.yaml\n")
    assert batch() == [*["unique"] * 4, "error"]
    first = Path("r.jsonl").read_text().splitlines()[0]
    Path("b.txt").write_text(f"{UNIQUE_4X4}\n1{'.' * 15}\np.yaml\nuser.yaml\nlater.yaml\n")
    for file in ("p.yaml", "used.yaml", "later.yaml"):
        Path(file).write_text(OPEN_4X4)
    assert batch("--resume") == ["unique", *["multiple"] * 4]
    assert Path("r.jsonl").read_text().splitlines()[0] == first


def test_a_batch_tries_again_under_another_time_limit():
    Path("b.txt").write_text("p.yaml\n")
    assert (batch("--time-limit", 0), batch("--resume"), batch("--overwrite")) == (["unknown"], ["unique"], ["unique"])


def test_results_for_lines_that_are_gone_are_neither_passed_nor_lost():
    Path("b.txt").write_text("p.yaml\np.yaml\n")
    batch()
    Path("b.txt").write_text("p.yaml\n")
    assert "result for line 2" in run("batch", "b.txt", "-o", "r.jsonl", "--resume").err
    assert len(Path("r.jsonl").read_text().splitlines()) == 2


def test_a_batch_file_is_not_taken_for_a_torn_result():
    Path("b.txt").write_text("p.yaml\n")
    Path("other.jsonl").write_text(PUZZLES["a batch of objects"])
    assert run("batch", "b.txt", "-o", "other.jsonl", "--resume").status == 2
    assert Path("other.jsonl").read_text() == PUZZLES["a batch of objects"]


@pytest.mark.parametrize("other", [[OPEN_4X4, "--symmetry", "rotational"], [OPEN_4X4.replace("sudoku", "latin")]])
def test_generating_resumes_only_the_same_run(other):
    many = ["-o", "many", "--workers", 1, "--resume", "--json", "--count"]
    assert run("generate", OPEN_4X4, *many, 1).json["made"] == 1
    assert "cannot be resumed" in run("generate", *other, *many, 2).json["message"]
    assert run("generate", OPEN_4X4, *many, 2).json["earlier"] == 1
    assert run("generate", *other, "--overwrite", *many, 2).json["made"] == 2
