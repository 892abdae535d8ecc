import pytest
from drawn import GIVENS, SOLVED, figures, sudoku, unique

from gridwright import load
from gridwright.budget import Budget
from gridwright.draw.marks import Border, Text
from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.publish import VIEWS
from gridwright.publish.pictures import pictures, save
from gridwright.publish.results import differences


def digits(drawn):
    texts = sorted(figures(drawn, Text, "given") + figures(drawn, Text, "digits"), key=lambda text: text.at.cell)
    return " ".join(text.text for text in texts)


@pytest.mark.parametrize("show", VIEWS)
def test_a_broken_puzzle_or_no_time_still_gives_a_picture(show):
    assert len(pictures(unique("odd: r1c2"), show)) >= 1
    assert pictures(unique(), show, Budget(0)).complete == (show in ("puzzle", "fog"))


def test_the_solution_comes_with_its_code():
    (drawn,) = pictures(unique(), "solution")
    assert (digits(drawn), drawn.caption) == (" ".join(SOLVED), "Exactly one solution. Solution code: 4321")


def test_two_solutions_are_framed_where_they_differ():
    first, second = pictures(sudoku(), "solution")
    pairs = zip(sudoku().grid.cells, digits(first).split(), digits(second).split(), strict=True)
    assert figures(first, Border, "highlight")[0].cells == tuple(cell for cell, a, b in pairs if a != b)


def test_parts_differ_by_their_cells_and_not_by_their_labels():
    built = load("size: 1x4\nrules: [shikaku]").model()
    assert differences(built, {"groups": ["A B C D"]}, {"groups": ["A A B C"]}) == [Cell(1, 1), Cell(1, 2)]


def test_a_conflict_picks_out_the_clues_that_clash():
    (drawn,) = pictures(sudoku("odd: r1c2", "even: [r1c2, r4c4]"), "conflict")
    assert figures(drawn, Border, "highlight")[0].cells == (Cell(1, 2),)
    assert "odd, even" in drawn.caption
    assert "no conflict" in pictures(unique(), "conflict").notes[0]


def test_candidates_are_those_of_some_solution():
    (drawn,) = pictures(sudoku(more="givens: |\n  1234\n  3412\n  .1.3\n  .3.1"), "candidates")
    assert [text.text for text in figures(drawn, Text, "candidates")] == ["2", "4"] * 4


def test_the_steps_end_in_the_solution():
    *steps, last = pictures(unique(), "steps")
    assert steps[0].caption.startswith(f"Step 1 of {len(steps)}.")
    assert (digits(last), last.caption) == (" ".join(SOLVED), "Solved.")


def test_further_scenes_go_to_numbered_files_or_pages(tmp_path):
    drawn = pictures(sudoku(), "solution", rules=True)
    assert "Normal sudoku rules" in drawn[0].caption
    assert [path.name for path in save(drawn, tmp_path / "a.svg")] == ["a.svg", "a-2.svg"]
    assert save(drawn, tmp_path / "a.PDF")[0].read_bytes().startswith(b"%PDF")
    with pytest.raises(PuzzleError, match="kind of picture"):
        save(drawn, tmp_path / "a.gif")


def test_results_show_as_pictures_in_a_notebook():
    puzzle = load("size: 4x4\nrules: [sudoku]\n" + GIVENS)
    wrong = puzzle.check("1234 3444 .... ....")
    for result in (
        puzzle,
        puzzle.solve(),
        puzzle.count(),
        wrong,
        puzzle.candidates(),
        puzzle.audit(),
        puzzle.explain(),
    ):
        assert result._repr_svg_().startswith("<svg")
    assert wrong._repr_svg_().count(">4</text>") == 5


def test_a_verdict_that_rests_on_trial_entries_says_so():
    tried = load("size: 1x1\nrules: [shading]").trying("r1c1=shaded")
    assert pictures(tried.model(), "solution")[0].caption == "With the trial entries: exactly one solution."
