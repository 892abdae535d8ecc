"""Checking filled and half-filled grids."""

from checkout import PUZZLES

import gridwright


def broken(puzzle, attempt):
    checked = puzzle.check(attempt)
    assert checked.ok == (not checked.broken)
    return sorted({one.clue.rule for one in checked.broken})


def test_a_repeat_is_located_and_a_half_filled_cage_can_already_be_broken():
    puzzle = gridwright.load("size: 4x4\nrules: [sudoku, cage: {r3c1 r3c2 r4c1: 6}]")
    (repeat,) = puzzle.check("1..1 .... .... ....").broken
    assert (repeat.words, [str(c) for c in repeat.cells]) == ("no digit repeats in row 1", ["r1c1", "r1c4"])
    assert broken(puzzle, ".... .... 43.. ....") == ["cage"]
    assert puzzle.check(".... .... 1... ....").as_json() == {"ok": True, "complete": False, "broken": []}


def test_hidden_values_must_exist_for_the_clue_as_a_whole():
    """Each step of this line fits some value, but the two boxes would both need 2."""
    puzzle = gridwright.load("size: 4x4\nrules: [sudoku, region-whispers: [r1c1 r1c2 r2c3]]")
    assert broken(puzzle, "3124 2431 1243 4312") == ["region-whispers"]
    assert broken(puzzle, "31.. ..3. .... ....") == ["region-whispers"]
    assert broken(puzzle, "31.. .... .... ....") == []


def test_digits_that_fit_no_boxes_break_the_deconstruction():
    puzzle = gridwright.load("size: 3x3\nrules: [deconstruction: {box: 2x2, count: 1}]")
    assert broken(puzzle, "12. 34. ...") == []
    assert broken(puzzle, "12. 3.. 4..") == ["deconstruction"]


def test_a_missing_layer_is_undecided_and_a_wrong_one_is_named():
    puzzle = gridwright.load(PUZZLES / "narrow-cave.yaml")
    solution = puzzle.solve().solution
    assert puzzle.check({"digits": solution["digits"]}).as_json() == {"ok": True, "complete": False, "broken": []}
    assert "cave" in broken(puzzle, {**solution, "shading": ["# # # # #"] * 5})


def test_groups_are_compared_without_their_labels():
    puzzle = gridwright.load(PUZZLES / "trichroma.yaml")
    rows = puzzle.solve().solution["groups"]
    assert puzzle.check({"groups": [row.swapcase() for row in rows]}).as_json() == {
        "ok": True,
        "complete": True,
        "broken": [],
    }
    assert broken(puzzle, {"groups": [rows[0].replace("A", "B"), *rows[1:]]})
