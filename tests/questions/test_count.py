from collections import Counter

import pytest
from every_solution import every_solution

from gridwright import load
from gridwright.budget import Budget
from gridwright.questions.count import count
from gridwright.questions.estimate import estimate
from gridwright.shortcuts import Shortcut, switched_off
from gridwright.solver import enumeration
from gridwright.solver.kernel.library import library

PUZZLES = [
    "size: 4x4\nrules: [sudoku]",
    "size: 4x4\nrules: [sudoku, thermo: r1c1 r2c2 r3c3]",
    "size: 3x3\nrules: [cave]",
    "size: 2x3\nregions: |\n  AAA\n  AAA\nrules: [split-regions]",
    "size: 2x2\nrules: [latin, mine]\ndefine: |\n  def mine():\n      assert unknown([1, 2, 3]) > digit[r1c1]",
]


@pytest.fixture(params=["both solvers", "CaDiCaL"])
def solvers(request, monkeypatch):
    monkeypatch.setattr(enumeration, "_CROWDED", 5)
    with switched_off([Shortcut.KERNEL] if request.param == "CaDiCaL" else []):
        yield


@pytest.mark.parametrize("text", PUZZLES)
def test_each_candidate_is_counted_as_often_as_solutions_have_it(text, solvers):
    model = load(text).model()
    solutions = list(every_solution(model))
    wanted = Counter(fact[:3] for facts in solutions for fact in facts if fact.holds and fact.layer in model.answer)
    found = count(model, candidates=True)
    assert (found.count, found.complete) == (len(solutions), True)
    layers = found.candidates.items()
    assert {(name, c, t): n for name, cells in layers for c, some in cells.items() for t, n in some.items()} == wanted


@pytest.mark.parametrize(("limit", "complete"), [(1, False), (8, False), (23, False), (24, True), (25, True)])
def test_a_limit(limit, complete, solvers):
    found = count(load(PUZZLES[1]).model(), limit=limit, candidates=True)
    assert (found.count, found.complete) == (min(limit, 24), complete)
    assert {sum(some.values()) for some in found.candidates["digits"].values()} == {found.count}


@pytest.mark.parametrize("text", PUZZLES[1:3])
def test_an_estimate_is_within_its_error(text, solvers):
    model = load(text).model()
    guess = estimate(model, Budget(60).part(checks=3000))
    assert abs(guess.mean - count(model).count) <= 4 * guess.error < guess.mean


@pytest.mark.skipif(not library(), reason="the kernel is not built")
def test_the_sudoku_grids_are_estimated():
    found = count(load("size: 9x9\nrules: [sudoku]").model(), Budget(60).part(checks=40), limit=10, estimated=True)
    assert abs(found.estimate - 6_670_903_752_021_072_936_960) < 4 * found.error < 0.5 * found.estimate
