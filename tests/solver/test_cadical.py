"""python-sat's compiled module is private to it, so every call that we make of it is pinned here."""

from itertools import combinations

from gridwright.budget import Budget
from gridwright.solver.cadical import Cadical


def test_models_cores_phases_and_propagation():
    solver = Cadical()
    solver.add([(1, 2), (-1, 3), (4, -4)])
    solver.prefer([-4])
    assert solver.solve([1], Budget()) is True
    assert {1, 3, -4} <= set(solver.model())
    assert solver.solve([4, 1, -3], Budget()) is False
    assert set(solver.core([4, 1, -3])) == {1, -3}
    assert 3 in solver.propagate([1])
    assert solver.propagate([-1, -2]) is None


def test_a_search_stops_after_its_conflicts_and_can_go_on():
    holes = [[7 * pigeon + hole + 1 for hole in range(7)] for pigeon in range(8)]
    solver = Cadical()
    solver.add(holes + [(-a, -b) for hole in zip(*holes, strict=True) for a, b in combinations(hole, 2)])
    assert solver.solve([], Budget(), conflicts=100) is None
    assert 100 <= solver.conflicts() < 200
    assert solver.solve([], Budget()) is False
