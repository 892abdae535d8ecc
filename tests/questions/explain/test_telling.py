"""Steps speak the notation of their board, and their pictures show what they rest on."""

import pytest
from checkout import ROOT
from path_checks import unfounded

from gridwright import load
from gridwright.draw.colours import ALERT
from gridwright.draw.marks import Text
from gridwright.publish.results import step_scenes
from gridwright.questions.explain.path import explain

BRIDGES = """
size: 3x3
define: |
  def next_islands(c):
      return [(ray(c, move) & clued(isle))[0] for move in ORTHOGONAL]
  bridge = links(next_islands, over=clued(isle), most=2)
  def isle(c: Cell, n: int):
      assert len(bridge[c]) == n, "{c} has {n} bridges"
rules: [isle: {r1c1: 2, r1c3: 3, r3c3: 1}]
"""
TWO_GRIDS = """
grids: {upper: r1c1 r4c4, lower: r3c3 r6c6}
rules: [sudoku]
givens: {r6c3: 1, r6c4: 2, r6c5: 3, r1c1: 1, r1c2: 2, r2c1: 3}
"""
SLANT = "size: 3x3\ntiling: hex\ndigits: 1-3\nrules: [latin]\ngivens: {r1c1: 1, r2c1: 2}"
TORUS = "size: 6x6\nwrap: both\nrules: [sudoku, thermo: r2c6 r2c1 r2c2 r2c3 r2c4]"
CORNERS = "size: 2x2\nrules: [fence-loop, black-corner-pearl: r0.5c0.5]"
TWO_DIGITS = "size: 4x4\nrules: [sudoku, two-digit-cells, cage: {r1c1 r1c2: 9}]\ngivens: {r1c1: 3}"
HEXAGONS = "size: 2x2\ntiling: hex\nrules: [fillomino]\ngivens: {r1c2: 1, r2c1: 3}"


@pytest.mark.parametrize(
    ("puzzle", "said"),
    [
        (BRIDGES, "2 bridges lie on r1c1-r1c3"),
        (TWO_GRIDS, "r6c6 is 4: it is the last open cell of row 6 of lower"),
        (TWO_GRIDS, "r2c2 is 4: it is the last open cell of the box r1c1-r2c2"),
        (SLANT, "of the line r1c3-r3c2"),
        (CORNERS, "The loop takes r0.5c0.5-r1.5c0.5"),
        (TWO_DIGITS, "second digit at r1c"),
        (HEXAGONS, "r1c1|r1c2, r1c2|r2c1 and r1c2|r2c2: the group of 1"),
        (TORUS, "r2c6, r2c1, r2c2, r2c3 and r2c4 read 1-2-3-4-5"),
    ],
    ids=["bridges", "rows", "boxes", "slant", "corners", "two digits", "hexagons", "torus"],
)
def test_a_step_speaks_the_notation_of_its_board(puzzle, said):
    model = load(puzzle).model()
    steps = explain(model).steps
    assert not unfounded(model, steps)
    assert any(said in step.text for step in steps), [step.text for step in steps]


def written(scene, role):
    return [mark.figure.text for mark in scene.marks if mark.role == role and isinstance(mark.figure, Text)]


def test_an_entry_by_a_clue_leaves_its_candidates_in_the_picture():
    model = load("size: 4x4\nrules: [sudoku, cage: {r1c1 r1c2: 3}]\ngivens: {r4c1: 2}").model()
    path = explain(model)
    assert path.steps[1].text.startswith("r1c1 is 1 and r1c2 is 2")
    scene = next(step_scenes(model, path, 1))
    assert "1" not in written(scene, "digits")
    assert [
        mark.figure.text for mark in scene.marks if isinstance(mark.figure, Text) and mark.figure.colour == ALERT
    ] == ["3", "4"]


def test_a_picture_shows_what_is_left_for_a_hidden_value():
    model = load(ROOT / "tests" / "cases" / "whispers-6-1-unique.yaml").model()
    path = explain(model)
    last = len(path.steps) - 1
    found = [fact.token for step in path.steps[:last] for fact in step.hidden if fact.holds]
    assert found and set(found) <= set(written(next(step_scenes(model, path, last)), "hidden"))


def test_the_singles_that_are_in_view_together_make_one_wave():
    moves = explain(load("123. 3... ..4. 4..1").model()).moves
    assert sorted(len(move.wave) for move in moves) == [1, *[8] * 8]
