"""The Python door."""

import pytest
from doors.cli.commands import EXAMPLES, OPEN_4X4, UNIQUE_4X4, run

import gridwright


def test_every_public_name_is_there():
    assert [getattr(gridwright, name).__name__ for name in gridwright.__all__] == gridwright.__all__
    assert not hasattr(gridwright, "read")


@pytest.mark.parametrize("question", ["solve", "count", "candidates", "audit", "explain"])
def test_a_method_answers_as_its_command_does_and_shows_as_a_picture(question):
    text = f"{OPEN_4X4}\ngivens: {UNIQUE_4X4}"
    result = getattr(gridwright.load(text), question)()
    assert result.as_json() == run(question, text, "--json").json
    assert "<svg" in result._repr_svg_()


def test_a_puzzle_and_a_checked_attempt_show_as_pictures(tmp_path):
    puzzle = gridwright.load(EXAMPLES / "narrow-cave.yaml")
    assert "Narrow Cave" in puzzle._repr_svg_()
    assert "Solved." in puzzle.check(puzzle.solve().solution)._repr_svg_()
    puzzle.render(tmp_path / "cave.svg")
    assert "Narrow Cave" in (tmp_path / "cave.svg").read_text("utf-8")


def test_trials_and_time_limits_leave_the_puzzle_as_it_was():
    puzzle = gridwright.load(UNIQUE_4X4)
    assert puzzle.solve(time_limit=0).status == "unknown"
    assert not puzzle.count(time_limit=0).complete
    assert puzzle.trying("r1c2=3").solve().status == "none"
    assert puzzle.solve().status == "unique"


def test_errors_and_warnings():
    with pytest.raises(gridwright.PuzzleError, match="line 2"):
        gridwright.load("size: 4x4\nrules: [sudoko]").solve()
    puzzle = gridwright.load("size: 4x4\nrules:\n  - thermo: r1c1 r3c3")
    puzzle.solve()
    assert [warning.place.line for warning in puzzle.warnings] == [3]
