"""The language's manual is current, and every example in it runs."""

import re
import runpy

import pytest
from checkout import ROOT

import gridwright

DOCS = ROOT / "docs"
MAKER = runpy.run_path(str(DOCS / "make_words.py"))
FILES = re.findall(r"```yaml\n(.*?)```", (DOCS / "rule-language.md").read_text(encoding="utf-8"), re.DOTALL)
BOARDS = re.findall(r"```yaml\n(.*?)```", (DOCS / "boards.md").read_text(encoding="utf-8"), re.DOTALL)


def test_the_page_of_words_is_current():
    assert (DOCS / "words.md").read_text(encoding="utf-8") == MAKER["page"](), "run: python docs/make_words.py"


@pytest.mark.parametrize("name", MAKER["EXAMPLES"])
def test_a_words_example_uses_it_and_can_hold(name):
    assert re.search(rf"\b{name}\b", claim := MAKER["EXAMPLES"][name])
    assert gridwright.load(MAKER["PUZZLE"].format(claim)).count(limit=1).count == 1


@pytest.mark.parametrize("text", FILES, ids=range(len(FILES)))
def test_a_whole_file_has_solutions_and_no_warnings(text):
    puzzle = gridwright.load(text)
    assert (puzzle.solve().status, puzzle.warnings) == ("multiple", ())


@pytest.mark.parametrize("text", BOARDS, ids=range(len(BOARDS)))
def test_each_board_of_the_manual_has_a_solution(text):
    puzzle = gridwright.load(text)
    assert puzzle.solve().solution and not puzzle.warnings
