"""Attempts and trial entries, as they are typed."""

import json

import pytest

from gridwright.errors import PuzzleError
from gridwright.formats.attempt import read_attempt
from gridwright.formats.trials import read_trial
from gridwright.grid.board import Grid

GRID = Grid(2, 3)
BOTH = {"digits": ["1 . ?", "0 1 2"], "shading": ["# # .", "# ? #"]}


@pytest.mark.parametrize(
    "source",
    [
        BOTH,
        json.dumps(BOTH),
        json.dumps({"status": "unique", "solution": BOTH, "code": None}, indent="\t"),
        {"digits": [[1, ".", "?"], [0, 1, 2]], "shading": ["##.", "#?#"]},
        "digits: |\n  1 . ?\n  0 1 2\nshading: |\n  # # .\n  # ? #\n",
        "# my try\nDigits:\n  1_?\n  012\nSHADING:\n  ##.  # so far\n  #?#\n",
        "digits:\n1.?\n012\nshading:\n##.\n#?#\n",
        "digits:\n  - 1 . ?\n  - 012\nshading: ['x x u', 'x ? x']\n",
        "digits: {r1c1 r2c2: 1, r1c2: ., r2c1: 0, r2c3: 2}\nshading: |\n  SSU\n  S?S",
    ],
)
def test_layers(source):
    assert read_attempt(source, GRID) == BOTH


@pytest.mark.parametrize("text", ["1.?\n012", "1 . ? 0 1 2", "1.?012", "1,,?\r\n0,1,2\r\n", '["1 . ?", "0 1 2"]'])
def test_a_bare_grid_is_digits(text, tmp_path):
    (tmp_path / "try.txt").write_text(text, "utf-16")
    assert read_attempt(text, GRID) == read_attempt(str(tmp_path / "try.txt"), GRID) == {"digits": BOTH["digits"]}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("123\n45", 2, "has 2 cells, not 3"),
        ("digits: |\n  123\n  4x6", 3, "'x' in r2c2"),
        ("shading: |\n  ###\n  ##7", 3, "'7' in r2c3"),
        ("digits: 123456\nDigits: 123456", 2, "given twice"),
        ('{"status": "none"}', None, "no layers"),
        ("missing.txt", None, "There is no file"),
        (" ", None, "empty"),
    ],
)
def test_bad_attempts(text, line, words):
    with pytest.raises(PuzzleError, match=words) as caught:
        read_attempt(text, GRID)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("r1c1=5", ["digits r1c1 5 True"]),
        ("R1C1 ≠ 05", ["digits r1c1 5 False"]),
        ("r1c1,r2c3=#", ["shading r1c1 # True", "shading r2c3 # True"]),
        ("r1c1=Unshaded r1c2!=empty", ["shading r1c1 . True", "digits r1c2 . False"]),
        ("r1c1=es", ["loop r1c1 se True"]),
        ("shading:r1c1=.", ["shading r1c1 . True"]),
        ("Colors:r1c1=red, kind:r1c2=W", ["colours r1c1 red True", "kind r1c2 W True"]),
    ],
)
def test_trials(text, facts):
    assert [" ".join(map(str, fact)) for fact in read_trial(text, GRID)] == facts


@pytest.mark.parametrize(("text", "words"), [("", "not a trial"), ("r3c1=1", "off the"), ("r1c1=red", "which layer")])
def test_bad_trials(text, words):
    with pytest.raises(PuzzleError, match=words):
        read_trial(text, GRID)


@pytest.mark.parametrize("wrap", ["```\n{}\n```", "sep=,\n{}", "# Saved: today\n{}", "// mine\n{}", "My try,,\n{}"])
def test_what_stands_above_a_grid_is_passed_over(wrap):
    assert read_attempt(wrap.format("1,2,3\n3,,1"), GRID) == {"digits": ["1 2 3", "3 . 1"]}


def test_a_layers_own_names_are_no_labels_or_blanks():
    rows = ["row1 None .", "nan col2 ?"]
    assert read_attempt({"kind": rows}, GRID) == {"kind": rows}
