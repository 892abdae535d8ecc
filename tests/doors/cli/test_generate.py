"""`generate` and `new`, as commands."""

import re

import pytest
from doors.cli.commands import EXAMPLES, OPEN_4X4, run

import gridwright
from gridwright.questions.generate import starters


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_file_and_the_json(tmp_path):
    ran = run("generate", OPEN_4X4, "--seed", 5, "-o", "new.yaml", "--json")
    puzzle = gridwright.load(tmp_path / "new.yaml")
    assert (ran.status, ran.json["status"], ran.json["file"]) == (0, "unique", "new.yaml")
    assert (ran.json["clues"], ran.json["difficulty"]) == (len(puzzle.document.givens), puzzle.explain().difficulty)
    assert run("generate", OPEN_4X4, "--seed", 5).out == (tmp_path / "new.yaml").read_text("utf-8")


def test_a_random_seed_is_reported():
    first = run("generate", OPEN_4X4, "--json").json
    assert run("generate", OPEN_4X4, "--seed", first["seed"]).out == first["text"]


def test_keep_finishes_a_file_in_place(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("# my start\n" + OPEN_4X4 + "\ngivens: {r1c1: 3}\n", "utf-8")
    assert "Wrote" in run("generate", file, "--keep", "-o", file, "--overwrite").out
    assert file.read_text("utf-8").startswith("# my start\n") and gridwright.load(file).solve().status == "unique"


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["size: 4x4\nrules: [sudoku, anti-king]"], 1),
        ([OPEN_4X4, "--givens", 0], 1),
        ([OPEN_4X4, "--time-limit", 0], 3),
        ([OPEN_4X4, "--size", "huge"], 2),
        ([OPEN_4X4, "--resume"], 2),
        ([OPEN_4X4 + "\nunread: [{text: a blue line, why: no rule}]"], 4),
    ],
)
def test_without_a_puzzle_the_old_file_stays(tmp_path, words, status):
    (tmp_path / "old.yaml").write_text("old", "utf-8")
    ran = run("generate", *words, "-o", "old.yaml", "--overwrite", "--json")
    assert (ran.status, bool(ran.json["message"])) == (status, True)
    assert (tmp_path / "old.yaml").read_text("utf-8") == "old"


def test_a_missing_folder_is_reported_first():
    assert "no folder" in run("generate", OPEN_4X4, "-o", "nowhere/new.yaml").err


def test_count_gives_each_seeds_own_puzzle_and_resumes(tmp_path):
    words = ["generate", OPEN_4X4, "--seed", 7, "-o", "many/p.yaml", "--json"]
    assert run(*words, "--count", 2, "--workers", 2).json["made"] == 2
    edited = "# a good one\n" + (tmp_path / "many/p-7.yaml").read_text("utf-8")
    (tmp_path / "many/p-7.yaml").write_text(edited, "utf-8")
    said = run(*words, "--count", 3, "--workers", 1, "--resume").json
    assert (said["made"], said["earlier"], said["puzzles"][0]["seed"]) == (1, 2, 9)
    assert (tmp_path / "many/p-7.yaml").read_text("utf-8") == edited
    for seed in (8, 9):
        assert (tmp_path / f"many/p-{seed}.yaml").read_text("utf-8") == run("generate", OPEN_4X4, "--seed", seed).out


def test_the_inputs_own_solution_is_kept():
    first = run("generate", OPEN_4X4, "--seed", 1).out
    second = run("generate", first, "--seed", 2, "--solution", "same", "--place", "cage").out
    assert gridwright.load(second).solve().solution == gridwright.load(first).solve().solution
    assert "exactly one solution" in run("generate", OPEN_4X4, "--solution", "same").err


def test_a_booklet_goes_from_easy_to_hard(tmp_path):
    words = ["generate", f"title: '#panic(1) $x$'\n{OPEN_4X4}", "--count", 5, "-o", "book.pdf", "--workers", 1]
    said = run(*words, "--json").json
    difficulties = [puzzle["difficulty"] for puzzle in said["puzzles"]]
    assert (said["made"], difficulties) == (5, sorted(difficulties))
    # The rules, the puzzles and the solutions have a page each.
    assert re.findall(rb"/Count (\d+)", (tmp_path / "book.pdf").read_bytes()) == [b"3"]
    assert "cannot be resumed" in run(*words, "--resume").err
    assert "on paper" in run("generate", OPEN_4X4 + "\nfog: r1c1", "-o", "fog.pdf").err


@pytest.mark.parametrize("name", starters.names())
def test_a_starter_is_a_commented_unique_puzzle(tmp_path, name):
    assert run("new", name).status == 0 and name in run("new").out
    file = tmp_path / f"{name}.yaml"
    assert file.read_text("utf-8").startswith("# ") and gridwright.load(file).solve().status == "unique"


def test_new_overwrites_nothing_unasked(tmp_path):
    (tmp_path / "trichroma.yaml").write_text("mine", "utf-8")
    assert "--overwrite" in run("new", "Trichroma Paintomino").err
    assert run("new", "trichroma", "--force").status == 0
    assert run("new", "trichroma", "-o", "-").out == (tmp_path / "trichroma.yaml").read_text("utf-8")
    assert "Did you mean 'trichroma'" in run("new", "trichrome").err


# The 11x11 takes too long to prove here.
GALLERY = [file for file in sorted((EXAMPLES / "gallery").glob("*.yaml")) if "11x11" not in file.stem]


@pytest.mark.parametrize("file", GALLERY, ids=lambda file: file.stem)
def test_the_gallery_is_unique(file):
    assert gridwright.load(file).solve().status == "unique"
