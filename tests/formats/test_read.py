"""Choosing a reader by looking at the input, and classic sudoku in its many spellings."""

import pytest

from gridwright.errors import PuzzleError
from gridwright.formats.detect import kind_of
from gridwright.formats.read import read
from gridwright.grid.cells import Cell

ROWS = ["".join(str((3 * r + r // 3 + k) % 9 + 1) if (r + 2 * k) % 5 < 2 else "." for k in range(9)) for r in range(9)]
GIVENS = {Cell(r, k): int(d) for r, row in enumerate(ROWS, 1) for k, d in enumerate(row, 1) if d != "."}
TABLE = [",".join(row).replace(".", "") for row in ROWS]
BOXED = [" | ".join(" ".join(row[k : k + 3]) for k in (0, 3, 6)) for row in ROWS]


@pytest.mark.parametrize(
    "text",
    [
        "".join(ROWS),
        "".join(ROWS).replace(".", "0"),
        "".join(ROWS).replace(".", "_"),
        f'"{"".join(ROWS)}"  # hard',
        " ".join(ROWS),
        "\n".join(ROWS),
        "Grid one\n" + "\r\n".join(ROWS),
        "\n".join([*BOXED[:3], "------+-------+------", *BOXED[3:6], "------+-------+------", *BOXED[6:]]),
        "\n".join(TABLE),
        "\n".join(TABLE).replace(",", "\t"),
        "\n".join(TABLE).replace(",", ";"),
        "\n".join(TABLE).replace("1", "1.0"),
        "\n".join(["sep=,", "My puzzle,,,,,,,,", ",,,,,,,,", *TABLE]),
        "\n".join(["```csv", *TABLE, ",,,,,,,,", "```"]),
    ],
)
def test_classic_spellings(text):
    document = read(text)
    assert (document.givens, document.origin, document.rules[0].rule) == (GIVENS, "classic", "sudoku")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "The input is empty"),
        ("what a nice day", "not a puzzle that Gridwright knows"),
        ("".join(ROWS)[1:], "80 cells"),
        ("\n".join(["".join(ROWS), "".join(ROWS)[::-1]]), "gridwright batch"),
        ("\n".join(ROWS[1:]), "a sudoku is square"),
        ("\n".join(TABLE).replace("1", "#N/A", 1), "'#N/A' in r1c1 is not a digit"),
        ("https://sudokupad.app/abcdef", "short link"),
        ("https://f-puzzles.com/?id=abcdef", "short link"),
        ("https://example.org/puzzle", "holds no puzzle"),
        ("https://puzz.link/p?cave/2/2/j https://puzz.link/p?cave/3/3/o", "2 puzzle links"),
        ("pzprv3.1\nsudoku\n4\n" + ". . . .\n" * 8, "pzprv3"),
        ("pzprv3/nurikabe/3/3/. 2 . /. . . /. . . /", "pzprv3"),
        ("3x3:c7a9_8b5a9_8b6_2g3_1_9e8a3a3a8c2_9a6_7b9a1b9_3_7a4_1e2h5_2_8d", "Tatham"),
        ("4 4\n" + "- - 2 -\n" * 4, "unnamed genre"),
        ("2x2:1b2d3a4f", "Tatham"),
        ("9j:a3b2c,_a_b", "Tatham"),
        ("3x3db#123456789", "Tatham"),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1", "Tatham"),
        ("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#2x2:1b2d3a4f", "Tatham"),
        (":0100:3:+" + "".join(ROWS) + ":311 412:::", "HoDoKu"),
        ("{\\rtf1\\ansi 1...}", "rich text"),
        ("https://www.sudokuwiki.org/sudokux.aspx?bd=" + "".join(ROWS).replace(".", "0"), "a variant"),
        ("missing.yaml", "There is no file"),
    ],
)
def test_what_is_no_puzzle(text, words):
    with pytest.raises(PuzzleError, match=words):
        read(text)


def test_text_is_never_a_path_without_files(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("size: 4x4")
    for source in (path, str(path)):
        with pytest.raises(PuzzleError):
            read(source, files=False)


@pytest.mark.parametrize("wrap", ["# Mine\n{}", "```\n{}\n```\n", "```text\n# Mine\n\n{}\n```"])
@pytest.mark.parametrize(
    ("origin", "text"),
    [
        ("iss", ".Shape~4x4\n.~R1C1_2"),
        ("fpuzzles", '{"size": 4, "grid": [[{"value": 2, "given": true}]]}'),
        ("sudokupad", '{"cells": [[{"value": 2}, {}], [{}, {}]]}'),
    ],
)
def test_comments_and_fences_do_not_hide_the_format(wrap, origin, text):
    document = read(wrap.format(text))
    assert (document.origin, document.givens) == (origin, {Cell(1, 1): 2})


def test_a_solution_below_a_puzzle_is_no_jigsaw_layout():
    solution = "".join(str((3 * r + r // 3 + k) % 9 + 1) for r in range(9) for k in range(9))
    document = read(f"{''.join(ROWS)}\n{solution}")
    assert (document.origin, document.givens, document.regions) == ("classic", GIVENS, {})


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("size: 9x", "puzzle_file"),
        ("```yaml\n\ufeffrules: [sudoku]\n```", "puzzle_file"),
        ('{"size": 4, "rules": ["sudoku"]}', "puzzle_file"),
        ("rules:\n  - anti-king\ngrid: |\n" + "\n".join(ROWS), "puzzle_file"),
        ("Rules: normal sudoku\nhttps://puzz.link/p?sudoku/4/4/1u", "puzzlink"),
        ("Rules: normal sudoku\n" + "\n".join(ROWS), "classic"),
        ('{"size": 4, "grid": [[{}]]}', "fpuzzles"),
        (r".Shape\~4x4.\~R1C1\_2", "iss"),
        ("a nice day", None),
    ],
)
def test_what_an_input_is(text, kind):
    assert kind_of(text) == kind
