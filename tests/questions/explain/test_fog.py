from path_checks import unfounded

from gridwright import load
from gridwright.grid.cells import Cell
from gridwright.questions.explain.fog import lit_by
from gridwright.questions.explain.hint import hint
from gridwright.questions.explain.path import explain

PUZZLE = """
size: 4x4
fog: {lit}
givens: |
  123.
  3...
  ..4.
  ...1
rules:
  - sudoku
  - cage: {{r3c1 r3c2: 3}}
"""


def test_a_path_uses_only_what_is_lit():
    model = load(PUZZLE.format(lit="r1c1 r1c2 r1c3 r2c1")).model()
    path = explain(model)
    assert path.solved
    assert not unfounded(model, path.steps)
    assert any(step.text.startswith("The fog lifts") for step in path.steps)
    for step, before in zip(path.steps, path.positions(), strict=False):
        assert {cell for clue in step.uses for cell in clue.cells} <= set(before.lit)


def test_a_puzzle_that_the_light_cannot_reach_is_unique_but_not_solved():
    path = explain(load(PUZZLE.format(lit="r1c1")).model())
    assert (path.status, path.solved, path.fogbound, path.complete) == ("unique", False, True, True)


def test_only_a_correct_entry_lifts_the_fog():
    model = load(PUZZLE.format(lit="r1c1")).model()
    solution = {"digits": ["1 2 3 4"]}
    assert lit_by(model, {"digits": ["1 2 3 1"]}, solution) == (Cell(1, 1),)
    assert Cell(2, 3) in lit_by(model, {"digits": ["? ? ? 4"]}, solution)


def test_a_given_that_is_worked_out_in_the_dark_lifts_the_fog():
    model = load(PUZZLE.format(lit="r1c1 r1c2 r1c3").replace("123.", "1234")).model()
    path = explain(model)
    assert path.steps[1].text.startswith("r1c4 is 4")
    assert not unfounded(model, path.steps)
    assert [Cell(2, 4) in position.lit for position in path.positions()][1:3] == [False, True]


def test_a_given_that_is_copied_into_an_attempt_lifts_nothing():
    model = load(PUZZLE.format(lit="r1c1")).model()
    assert hint(model, {"digits": ["1 ? ? ?"]}).stuck
