"""The puzzle file: what it says, however it was typed, and where it is wrong."""

import json

import pytest
import yaml

from gridwright.errors import PuzzleError
from gridwright.file.write import write
from gridwright.formats.read import read
from gridwright.grid.cells import Cell

CLEAN = """\
title: Café
size: 4x4
marks:
  circles: r1c1 r2c2
define: |
  def small(c: Cell):
      "A small digit."
      assert digit[c] < 3
rules:
  - sudoku
  - region-whispers:
      - r1c1 r1c2 r2c2
  - cage: {r3c1 r3c2: "?"}
  - small: circles
givens: |
  1 . . .
  . . 2 .
  . . . .
  . 3 . 4
answer: [digits]
code: row 1
"""
GRID = "  1 . . .\n  . . 2 .\n  . . . .\n  . 3 . 4\n"


def test_says_what_was_typed():
    document = read(CLEAN)
    assert (document.title, str(document.grid), document.code) == ("Café", "4x4", "row 1")
    assert document.givens == {Cell(1, 1): 1, Cell(2, 3): 2, Cell(4, 2): 3, Cell(4, 4): 4}
    assert document.marks == {"circles": (Cell(1, 1), Cell(2, 2))}
    assert [(entry.rule, entry.arguments, entry.place.line) for entry in document.rules] == [
        ("sudoku", None, 10),
        ("region-whispers", ["r1c1 r1c2 r2c2"], 11),
        ("cage", {"r3c1 r3c2": "?"}, 13),
        ("small", "circles", 14),
    ]
    assert document.define.place(3).line == 8
    assert document.places[Cell(4, 2)].line == 19
    assert write(document) == CLEAN


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_way_of_saving(tmp_path, encoding, newline):
    path = tmp_path / "puzzle.yaml"
    path.write_bytes(CLEAN.replace("\n", newline).encode(encoding))
    assert write(read(path)) == write(read(str(path))) == CLEAN


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("size: 4x4", "Size : 4 × 4"),
        ("size: 4x4", "SIZE:4"),
        ("size: 4x4\n", ""),
        ("size: 4x4", "size: 4x4 # small\nformat: 1"),
        ("title: Café", "title: “Café”"),
        ("region-whispers", "Region Whispers"),
        ("region-whispers", "region_whispers"),
        ("r1c1 r1c2 r2c2", "R1C1, R1C2, R2C2"),
        ("circles: r1c1 r2c2", "circles: [r1c1, R2C2]"),
        ('{r3c1 r3c2: "?"}', "{r3c1, r3c2: ?}"),
        ('{r3c1 r3c2: "?"}', "{r3c1 r3c2:‘?’}"),
        ('"A small digit."', "“A small digit.”"),
        ("  - sudoku", "  -sudoku"),
        ("  - sudoku", "  – sudoku"),
        (" ", "\xa0"),
        ("\n  ", "\n\t"),
        ("\n", "\n    "),
        ("[digits]", "Digits"),
        ("givens: |", "givens:"),
        ("define: |", "define:"),
        (GRID, "  1...\n  ..2.\n  ....\n  .3.4\n"),
        (GRID, "  1000\n  0020\n  0000\n  0304\n"),
        (GRID, "  1 _ _ _\n  _ _ 2 _\n  _ _ _ _\n  _ 3 _ 4\n"),
        (GRID, "  1…\n  ..2.\n  ….\n  .3.4\n"),
        (GRID, "  1,,,\n  ,,2,\n  ,,,\n  ,3,,4\n"),
        (GRID, "1\t\t\t\n\t\t2\t\n\t\t\t\n\t3\t\t4\n"),
        (GRID, "  +--+--+\n  |1.|..|\n  |..|2.|\n  +--+--+\n  |..|..|\n  |.3|.4|\n  +--+--+\n"),
        (GRID, "  1 . │ . .\n  . . │ 2 .\n  ────┼────\n  . . │ . .\n  . 3 │ . 4\n"),
        ("|\n" + GRID, "1.....2......3.4\n"),
        ("|\n" + GRID, "{r1c1: 1, r2c3: 2, r4c2: 3, r4c4: 4}\n"),
        ("|\n" + GRID, "[1000, 0020, 0000, 0304]\n"),
    ],
)
def test_any_way_of_typing(clean, typed):
    assert clean in CLEAN
    assert write(read(("\n" + CLEAN).replace(clean, typed))) == CLEAN


def test_in_a_markdown_fence():
    assert write(read(f"```yaml\n{CLEAN}```\n")) == CLEAN


def test_json_is_yaml_too():
    data = yaml.safe_load(CLEAN) | {"author": "🧩 \\ud83d"}
    document = read(json.dumps(data, indent="\t"))
    assert document.author == "🧩 \\ud83d"
    assert document.givens == read(CLEAN).givens


def test_yaml_traps_stay_text():
    (entry,) = read("size: 4x4\nrules:\n  - box-types: {names: [N, no, 012, 1e3]}").rules
    assert entry.arguments == {"names": ["N", "no", "012", "1e3"]}


def test_a_rules_name_may_start_like_a_cell():
    assert read("size: 4x4\nrules: [r1c1-is-odd]").rules[0].rule == "r1c1-is-odd"


def test_zero_is_a_digit_only_where_the_file_says_so():
    text = "size: 2x2\ngivens: |\n  0 1\n  . .\n"
    assert read(f"{text}digits: 0-1").givens == {Cell(1, 1): 0, Cell(1, 2): 1}
    assert read(text).givens == {Cell(1, 2): 1}
    assert "read as a blank" in read(text).notices[0].message


@pytest.mark.parametrize(
    ("clean", "typed", "line", "words"),
    [
        ("size: 4x4", "sise: 4x4", 2, "Did you mean 'size'?"),
        ("size: 4x4", "size: big", 2, "'big' is not a size"),
        ("size: 4x4", "size: 65x4", 2, "limit of 64x64"),
        ("size: 4x4", "size: 4x4\nformat: 2\nnew: [", 3, "needs a newer Gridwright"),
        ("code: row 1", "Size: 4x4", 21, "given twice, first on line 2"),
        ("circles: r1c1 r2c2", "circles: r1c1 r5c2", 4, "r5c2 is off the 4x4 grid"),
        ("circles: r1c1 r2c2", "circles: r1c1 b2", 4, "'b2' is not a cell"),
        (". . 2 .", ". . 2", 17, "Row 2 of 'givens' has 3 cells, not 4"),
        ("  . . . .\n", "", 18, "3 rows in 'givens', not 4"),
        (". . 2 .", ". . % .", 17, "'%' in r2c3 is not a digit"),
        ('"?"}', "3, R3C1 R3C2: 4}", 13, "given twice"),
        ('"?"}', "3", 13, "not closed"),
        ("small: circles", "small r1c1", 14, "Put a ':' after 'small'"),
        ("small: circles", "small: circles\n    all-givn: true", 15, "Did you mean 'all-given'?"),
        ("small: circles", "small: !!python/object/apply:os.getcwd []", 14, "cannot start with '!'"),
    ],
)
def test_errors_name_line_and_cause(clean, typed, line, words):
    with pytest.raises(PuzzleError) as caught:
        read(CLEAN.replace(clean, typed))
    assert caught.value.line == line
    assert words in str(caught.value)


@pytest.fixture
def user(tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/base.yaml").write_text("rules: [sudoku]\ncode: row 2\n")
    (tmp_path / "sets/mine.yaml").write_text("use: base.yaml\ndefine: |\n  def a():\n      assert 1\nrules: [a]\n")
    (tmp_path / "puzzle.yaml").write_text("size: 4x4\nuse: [sets/mine.yaml, sets/base.yaml]\nrules: [cave]\n")
    return tmp_path / "puzzle.yaml"


def test_use_reads_each_file_once_from_beside_its_user(user):
    document = read(user)
    assert [entry.rule for entry in document.rules] == ["sudoku", "a", "cave"]
    assert document.code == "row 2"
    assert [source.text for source in document.rulesets] == ["def a():\n    assert 1\n"]


def test_use_is_refused_without_files(user):
    with pytest.raises(PuzzleError, match="not allowed here"):
        read(f"size: 4x4\nuse: {user}\n", files=False)


@pytest.mark.parametrize(("used", "words"), [("../puzzle.yaml", "uses itself"), ("bose.yaml", "Did you mean")])
def test_use_errors_point_into_the_used_file(user, used, words):
    (user.parent / "sets/mine.yaml").write_text(f"\nuse: {used}\n")
    with pytest.raises(PuzzleError, match=words) as caught:
        read(user)
    assert (caught.value.place.file[-9:], caught.value.line) == ("mine.yaml", 2)
