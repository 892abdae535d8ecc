"""A puzzle in an address of the static site."""

import pytest

import gridwright
from gridwright.formats.address import fragment

SITE = "https://example.org/puzzles/"
TEXT = "title: Café ✓\nsize: 4x4\nrules: [sudoku]\n"


@pytest.mark.parametrize("pasted", ["{}", "Try <{}>, it is easy.", "[mine]({})"])
def test_an_address_is_read_as_any_link_is(pasted):
    puzzle = gridwright.load(pasted.format(SITE + fragment("play", TEXT)))
    assert (puzzle.document.title, puzzle.count().count) == ("Café ✓", 288)


@pytest.mark.parametrize(
    ("end", "words"),
    [
        (fragment("edit", TEXT)[:-3], "damaged"),
        (fragment("edit", TEXT)[:-9] + "A" * 9, "damaged"),
        (fragment("edit", "#" * 3_000_000), "larger than the limit"),
        (fragment("edit", f"use: other.yaml\n{TEXT}"), "use"),
    ],
    ids=["cut", "changed", "huge", "using"],
)
def test_a_bad_address_is_refused_and_none_reads_a_file(end, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.yaml").write_text(TEXT)
    with pytest.raises(gridwright.PuzzleError, match=words):
        gridwright.load(SITE + end)
