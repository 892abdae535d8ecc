"""Rules and words are found by the names that setters use."""

import json

import pytest

import gridwright
from gridwright.doors.cli import main
from gridwright.errors import PuzzleError
from gridwright.language.other_names import OTHER_NAMES
from gridwright.language.words import reference

OWN = "define: |\n  @also('magic dot')\n  def five(e: Edge):\n      assert sum(digit[e]) == 5\n"


@pytest.mark.parametrize(
    ("search", "names"),
    [
        ("killer cages", {"cage"}),
        ("German whispers", {"whisper"}),
        ("antiknight", {"anti-knight"}),
        ("knights move", {"anti-knight"}),
        ("kropki", {"white-dot", "black-dot", "kropki-negative", "kropki-square"}),
        ("neighbours", {"near"}),
    ],
)
def test_the_rules_command_finds_them(search, names, capsys):
    assert main(["rules", search, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert names <= {entry["name"] for entry in found["rules"] + found["words"]}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("rules:\n  - killer cage: r1c1 r1c2", "'cage'"),
        ("rules:\n  - german_whisper: r1c1 r1c2", "'whisper'"),
        ("rules:\n  - kropki: r1c1 r1c2", "'white-dot' or 'black-dot'"),
        (OWN + "rules:\n  - magic-dots: r1c1 r1c2", "'five'"),
        ("define: |\n  def lone():\n      assert neighbours(r1c1)\nrules: [sudoku, lone]", "'near'"),
    ],
)
def test_mistakes_suggest_the_name_in_use(text, meant):
    with pytest.raises(PuzzleError, match=f"Did you mean {meant}"):
        gridwright.load(f"size: 4x4\n{text}\n").solve()


def test_other_names_belong_to_words_and_hide_none():
    words = {word["name"] for word in reference()}
    assert set(OTHER_NAMES) <= words
    assert not words & {other for others in OTHER_NAMES.values() for other in others}
