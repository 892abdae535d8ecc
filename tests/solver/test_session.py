"""A session's questions, and their limits."""

import json

import pytest
from every_solution import Countdown

import gridwright
from gridwright.budget import Budget
from gridwright.draw.scene import scene
from gridwright.errors import InternalError
from gridwright.grid.cells import Cell
from gridwright.solver.session import Session

SUDOKU = "size: 4x4\nrules: [sudoku, odd: r1c1, even: r1c1, odd: r4c4]"


def test_asking_changes_nothing_and_a_core_names_the_clash():
    model = gridwright.load(SUDOKU).model()
    session = Session(model, Budget(), fixed=())
    sudoku, odd, even, spare = (session.switch([c for c in model.claims if c.clue is clue]) for clue in model.clues)
    assert session.solve([sudoku, spare, odd, even]) is False
    assert set(session.core()) == {odd, even}
    assert session.solve([sudoku, odd])
    other = session.exclude(first := session.filling())
    assert session.solve([sudoku, odd, other]) and session.filling().solution() != first.solution()
    assert session.solve([-switch for switch in session.differences(first)])


def test_the_checker_stops_a_solution_that_breaks_a_claim():
    model = gridwright.load(SUDOKU).model()
    session = Session(model, Budget(), fixed=())
    assert session.solve()
    with pytest.raises(InternalError):
        session.filling().verify(model.claims)


def test_a_plausible_grid_never_passes_for_a_solution():
    model = gridwright.load("size: 6x6\nrules: [yin-yang]").model()
    session = Session(model, Budget())
    corners = [Cell(1, 1), Cell(1, 2), Cell(2, 1), Cell(6, 6)]
    first, right, below, far = (session.holds(model.layers["shading"].tokens(cell)["#"]) for cell in corners)
    assert session.is_plausible([first, far], 100) and list(session.are_on([first, far])) == [True, True]
    with pytest.raises(AssertionError, match="no solution"):
        session.filling()
    assert session.is_plausible([first, -right, -below, far], 100) is False


def test_time_that_ends_at_any_point_gives_unknown_never_unique():
    text = "size: 4x4\nrules: [sudoku, cave]\ngivens: ['1234', '3412', '2143', '4321']"
    statuses = [gridwright.load(text).solve(time_limit=Countdown(looks)).status for looks in range(30)]
    assert (statuses[0], statuses[-1], set(statuses)) == ("unknown", "multiple", {"unknown", "multiple"})
    assert not gridwright.load(text).count(time_limit=Countdown(20)).complete


def test_hidden_values_say_whether_they_are_determined():
    text = "size: 4x4\nrules: [sudoku, region-whispers: [%s]]\ngivens: ['1423', '2314', '4132', '3241']"
    found = [gridwright.load(text % line).solve().hidden for line in ("r1c1 r1c2", "r1c1 r2c2")]
    assert [[(h.name, h.determined) for h in hidden] for hidden in found] == [
        [("box value", False)],
        [("box value", True)],
    ]


@pytest.mark.parametrize(
    ("claim", "value", "determined"),
    [
        ("s[0] == c and list(digit[s]) == [4, 3, 1]", "r2c2 r2c1 r1c1", True),
        ("s[0] == c and len(s) == 2", None, False),
    ],
)
def test_a_hidden_path_is_given_in_order(claim, value, determined):
    define = f"def walk(c: Cell):\n    s = path()\n    assert {claim}"
    text = f"size: 4x4\ndefine: {json.dumps(define)}\nrules: [sudoku, walk: r2c2]\n"
    text += "givens: ['1234', '3412', '2143', '4321']"
    verdict = gridwright.load(text).solve()
    (path,) = verdict.hidden
    assert (path.name, path.determined, path.value) == ("path of walk", determined, value or path.value)
    assert path.cells[0] == Cell(2, 2)
    assert sum(mark.role == "hidden" for mark in scene(verdict.model, hidden=[path]).marks) == 2 * determined


@pytest.mark.parametrize("closed", [False, True])
def test_a_path_in_a_branch_that_is_not_taken_is_not_determined(closed):
    define = f"def walk():\n    if digit[r1c1] == 2:\n        assert len(path(closed={closed})) == 4"
    text = f"size: 2x2\ndefine: {json.dumps(define)}\nrules: [latin, walk]\ngivens: {{r1c1: %d}}"
    untaken, taken = (gridwright.load(text % digit).solve().hidden for digit in (1, 2))
    assert not any(path.determined for path in untaken) and len(taken[0].cells) == 4 + closed
