import html
import json
import re

import pytest
from drawn import AWKWARD, GIVENS, founding, model, sudoku, unique

from gridwright import load
from gridwright.budget import Budget
from gridwright.errors import PuzzleError
from gridwright.formats.links import lz
from gridwright.formats.publication import Publication
from gridwright.publish.example import small_example
from gridwright.publish.exporting import NotProved, export
from gridwright.questions.solve import solve

UNPROVED = {
    "multiple": lambda: (sudoku(more="code: row 1"), None),
    "none": lambda: (unique("odd: r1c2"), None),
    "unknown": lambda: (unique(), Budget(0)),
}


@pytest.mark.parametrize("to", ["sudokupad", "penpa", "fpuzzles", "puzzlink", "lmd"])
@pytest.mark.parametrize("status", UNPROVED)
def test_a_puzzle_that_is_not_proved_unique_is_refused(status, to):
    built, budget = UNPROVED[status]()
    with pytest.raises(NotProved) as refusal:
        export(built, to, budget)
    assert refusal.value.status == status


@pytest.mark.parametrize("status", UNPROVED)
def test_a_forced_link_has_no_check_and_no_code(status):
    built, budget = UNPROVED[status]()
    exported = export(built, "sudokupad", budget, force=True)
    about = json.loads(lz.decompress(exported.text.split("/scl", 1)[1]))["metadata"]
    assert not {"solution", "msgcorrect"} & about.keys()
    assert exported.status == status and "no answer check" in exported.notes[0]


def test_neither_an_unread_constraint_nor_a_trial_entry_makes_a_proof():
    partly = unique(more="unread:\n  - {text: a red line, why: it has no rule}")
    with pytest.raises(NotProved, match="not read"):
        export(partly, "penpa")
    assert load(export(partly, "penpa", force=True).text).solve().status == "unknown"
    tried = load("size: 4x4\nrules: [sudoku]\n" + GIVENS.replace("...1", "....")).trying("r4c4=1")
    with pytest.raises(PuzzleError, match="trial entries"):
        export(tried.model(), "penpa")


def test_a_file_needs_no_proof_and_a_format_must_exist():
    assert load(export(sudoku(), "yaml").text).count().count == 288
    with pytest.raises(PuzzleError, match="Did you mean 'penpa'"):
        export(unique(), "penpa+")


def test_a_post_has_rules_links_pictures_and_keeps_its_code_apart(tmp_path):
    built = unique("cage: {r3c3 r3c4: 7}", more=f"notes: {json.dumps(AWKWARD, ensure_ascii=False)}\ntitle: T")
    post = export(built, "lmd", example=unique(), with_notes=True)
    assert post.text.isascii() and AWKWARD in html.unescape(post.text)
    assert set(re.findall(r"</?(\w+)", post.text)) == {"p", "b", "ul", "li", "a", "img"}
    assert re.findall("<img:(.*?)>", post.text) == ["EXAMPLE", "EXAMPLE-SOLUTION", "PUZZLE"]
    links = [html.unescape(link) for link in re.findall('href="(.*?)"', post.text)]
    assert [load(link).solve().code for link in links] == ["4321", "4321"]
    assert "Row 4 from left to right" in post.text and "4321" not in re.sub('href=".*?"', "", post.text)
    saved = {path.name: path.read_bytes() for path in post.save(tmp_path / "post")}
    assert saved.keys() == {"post.html", "fields.txt", "puzzle.png", "example.png", "example-solution.png"}
    assert b"Solution code: 4321" in saved["fields.txt"]


def test_a_post_of_a_fog_puzzle_gives_no_clue_away():
    post = export(unique(more="fog: r1c1"), "lmd", example=False)
    assert "penpa" not in post.text
    assert post.files["puzzle.png"] != export(unique(), "lmd", example=False).files["puzzle.png"]


def test_a_setters_own_example_must_be_unique_too():
    with pytest.raises(NotProved, match="the example has more than one"):
        export(unique(), "lmd", example=sudoku())


def test_the_worked_example_is_smaller_unique_and_under_the_same_rules():
    built = founding("region-whispers")
    example = small_example(Publication(built, solve(built).solution), Budget())
    assert str(example.model.grid) == "4x4"
    assert {clue.rule for clue in example.model.clues} >= {"sudoku", "region-whispers"}
    verdict = solve(model(example.file))
    assert (verdict.status, verdict.solution["digits"]) == ("unique", list(example.solution["digits"]))


def test_the_example_of_a_puzzle_with_empty_cells_has_some_too():
    built = model("size: 6x6\nrules: [deconstruction: {box: 2x2, count: 4}]\ngivens: {r1c1: 1}")
    puzzle = Publication(built, solve(built).solution)
    example = small_example(puzzle, Budget())
    assert "." in example.tokens["digits"].values() and example.tokens != puzzle.tokens


def test_the_example_has_digits_that_its_rules_can_speak_of():
    built = load("size: 9x9\nrules: [sudoku, entropic: r1c1 r1c2 r1c3 r2c4]").model()
    assert len(small_example(Publication(built, solve(built).solution), Budget()).model.digits) == 6
