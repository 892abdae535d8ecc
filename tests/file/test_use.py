"""What a file takes from the files that it uses."""

from dataclasses import replace

import pytest

from gridwright import load
from gridwright.file.rewrite import rewrite
from gridwright.file.write import write

BASE = """\
size: 4x4
holes: r4c4
fog: r1c1
regions: [AABB, AABB, CCDD, CCD.]
marks: {circles: r1c1 r2c2}
rules: [sudoku]
givens: {r1c1: 1, r1c2: 2}
unread: [a red line]
"""


@pytest.fixture
def using(tmp_path):
    def read(text, base=BASE):
        (tmp_path / "base.yaml").write_text(base)
        (tmp_path / "p.yaml").write_text(f"use: base.yaml\n{text}")
        return load(tmp_path / "p.yaml").document

    return read


@pytest.mark.parametrize("own", ["", "size: 4x4"])
def test_the_whole_board_is_taken(using, own):
    assert write(using(own)) == write(load(BASE).document) and not using(own).notices


@pytest.mark.parametrize(
    "own", ["givens: {r2c1: 3}", "holes: r4c3", "fog: r2c2", "marks: {dots: r1c1}", "regions: {r1c1: Z}"]
)
def test_a_key_that_replaces_another_says_so(using, own):
    (notice,) = using(own).notices
    assert f"'{own.partition(':')[0]}' replaces the one in" in notice.message and notice.place.line == 2


def test_nothing_is_said_if_nothing_is_lost_or_the_key_is_emptied(using):
    assert not using("givens: {r1c1: 1, r1c2: 2, r2c1: 3}").notices
    bare = using("givens: []\nholes: []\nregions: []\nmarks: []")
    assert not (bare.notices or bare.givens or bare.grid.holes or bare.regions or bare.marks)


def test_a_grid_of_another_size_gives_only_its_rules_and_doubts(using):
    larger = using("size: 6x6")
    assert (len(larger.notices), larger.givens, len(larger.rules), len(larger.unread)) == (5, {}, 1, 1)


def test_a_file_without_a_size_lends_its_board(using):
    assert len(using("size: 6x6", base="givens: {r6c6: 1}\nholes: r1c1").grid.cells) == 35


def test_what_is_taken_can_be_edited_away(using):
    text = rewrite("use: base.yaml\n", replace(using(""), givens={}))
    assert text.splitlines() == ["size: 4x4", "givens: []", "use: base.yaml"]


@pytest.mark.parametrize("title", ['"Big" One', '"It\'s": \\ x', 'A: "b"', '""', '“Curly” "and" not', "🏴󠁧󠁢󠁳󠁣󠁴󠁿 Loch"])
def test_a_title_is_saved_as_it_reads(title):
    text = write(replace(load("size: 4x4").document, title=title))
    assert "\\u" not in text.lower() and load(text).document.title == title
