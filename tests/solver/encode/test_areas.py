"""Tests about the parts of a grid, each asserted, negated and switched off, against brute force."""

import pytest
from pencil_brute import cells, divisions, parts, seen, shadings

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.formats.read import read
from gridwright.solver.session import Session

SPLITS = list(divisions(cells(2, 4)))
SHADINGS = [parts(black) for black in shadings(cells(3, 3), lambda *_: True)]


def size(c, areas):
    return next((len(area) for area in areas if c in area), None)


def is_rectangle(area):
    return len({r for r, _ in area}) * len({k for _, k in area}) == len(area)


def kept_apart(some, areas):
    return all(len(area & some) < 2 for area in areas)


TESTS = {
    "distinct(P[c] for c in [r1c1, r1c3, r2c2])": lambda areas: kept_apart({(1, 1), (1, 3), (2, 2)}, areas),
    "len(P[r1c1]) == 3 and len(P[r2c3]) == 3 and distinct([P[r1c1], P[r2c3]])": lambda areas: (
        size((1, 1), areas) == size((2, 3), areas) == 3 and kept_apart({(1, 1), (2, 3)}, areas)
    ),
    "len(P[r1c1]) == 2 and len(P[r2c3]) == 3 and all(p & [r1c1, r2c3] for p in P)": lambda areas: (
        (size((1, 1), areas), size((2, 3), areas), len(areas)) == (2, 3, 2)
    ),
    "all(rectangle(p) for p in P)": lambda areas: all(map(is_rectangle, areas)),
    "rectangle(P[r2c2]) and len(P[r2c2]) == 4": lambda areas: any(
        (2, 2) in area and len(area) == 4 and is_rectangle(area) for area in areas
    ),
    "len(P[r1c2]) == len(P[r1c3])": lambda areas: size((1, 2), areas) == (size((1, 3), areas) or 0),
    "len(P[r1c2]) != len(P[r2c2]) and len(P[r2c3]) == 3": lambda areas: (
        len({size((1, 2), areas), size((2, 2), areas)} - {None}) == 2 and size((2, 3), areas) == 3
    ),
    "len(sight(r1c1, P[r1c1])) == 4": lambda areas: any((1, 1) in a and len(seen((1, 1), a)) == 4 for a in areas),
}


def count(session, assumed=()):
    found, others = 0, session.new_switch()
    while session.solve([*assumed, others]):
        session.exclude(session.filling(), others)
        found += 1
    return found


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize(
    ("start", "every"),
    [
        ("size: 2x4\nanswer: [P]\nrules: [rule]\ndefine: |\n  P = split(grid)", SPLITS),
        ("size: 3x3\nrules: [shading, rule]\ndefine: |\n  P = areas(shaded)", SHADINGS),
    ],
    ids=["split", "shading"],
)
def test_asserted_negated_and_switched(start, every, test):
    holding = sum(map(TESTS[test], every))
    model = build(read(f"{start}\n  def rule():\n    assert {test}"))
    assert count(Session(model, Budget())) == holding
    loose = Session(model, Budget(), fixed=())
    switch = loose.holds(model.claims[-1].whole)
    assert (count(loose, [switch]), count(loose, [-switch])) == (holding, len(every) - holding)
