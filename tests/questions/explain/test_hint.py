from path_checks import unfounded

from gridwright import load
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Fact
from gridwright.questions.check import attempt_facts
from gridwright.questions.explain.hint import hint
from gridwright.questions.solve import solve

CAGES = """
size: 4x4
rules:
  - sudoku
  - cage: {r1c1 r1c2: 3, r2c2 r3c2: 5, r3c3 r3c4: 7}
  - thermo: [r1c1 r1c2 r1c3 r1c4, r2c3 r2c4]
"""


def test_following_hints_solves_the_puzzle():
    model = load(CAGES).model()
    grid = [["?"] * 4 for _ in range(4)]
    for _ in range(17):
        attempt = {"digits": [" ".join(row) for row in grid]}
        found = hint(model, attempt)
        if found.solved:
            break
        assert not unfounded(model, found.known + found.steps, attempt_facts(model, attempt))
        for fact in found.steps[-1].facts:
            if fact.holds:
                grid[fact.cell.row - 1][fact.cell.col - 1] = fact.token
    assert found.solved
    assert attempt == solve(model).solution


def test_a_mistake_is_pointed_out_even_if_it_breaks_no_rule_yet():
    found = hint(load("123. 3... ..4. 4..1").model(), {"digits": ["? ? ? 4", "? ? 2 ?"]})
    assert (found.cells, found.steps) == ((Cell(2, 3),), ())


def test_with_several_solutions_only_entries_that_none_has_are_mistakes():
    model = load("12.. .... .... ....").model()
    assert hint(model, {"digits": ["? ? 4 ?"]}).steps[-1].facts[0].token == "3"
    assert hint(model, {"digits": ["? ? 3 ?"]}).steps[-1].facts[0].token == "4"
    assert hint(model, {"digits": ["? ? 3 ?", "3 ? ? 3"]}).mistakes
    assert hint(model, {}).stuck


def test_single_borders_count_as_entries():
    model = load("size: 2x2\nrules: [shikaku, {group-size: {r1c1: 2, r2c2: 2}}]").model()
    assert hint(model, {}).stuck
    assert hint(model, {}, also=[Fact("groups", Cell(1, 1), "r1c2", False)]).steps
