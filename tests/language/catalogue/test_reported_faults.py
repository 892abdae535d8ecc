"""Faults that users have reported in other sudoku solvers."""

from itertools import permutations

import pytest
from language.catalogue.variant_boards import BOXES, SUDOKU, at, fillings, free, in_order, one_row

from gridwright import load
from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.formats.read import read
from gridwright.questions.solve import solve


def status(text):
    return solve(build(read(text)), Budget(20), details=False).status


@pytest.mark.parametrize("number", range(1, 10))
@pytest.mark.parametrize(("near", "far", "line"), [("left", "right", "r"), ("top", "bottom", "c")])
def test_two_sandwich_clues_that_clash_on_one_line(near, far, line, number):
    clues = f"{{{near} {line}{number}: {3 * number}, {far} {line}{number}: {3 * number + 1}}}"
    assert status(f"size: 9x9\nrules:\n  - sudoku\n  - sandwich: {clues}\n") == "none"


def test_a_sandwich_may_be_0():
    wanted = [g for g in permutations(range(1, 5)) if abs(g.index(1) - g.index(4)) == 1]
    assert fillings(one_row(4).file("sandwich: {left r1: 0}")) == in_order(wanted)


def test_a_sandwich_may_have_other_crusts():
    wanted = [(1, 2, 5, 4, 3), (2, 5, 4, 1, 3), (2, 5, 4, 3, 1), (1, 3, 2, 5, 4), (3, 1, 2, 5, 4), (3, 2, 5, 4, 1)]
    found = fillings(one_row(5).file("sandwich: {view: left r1, total: 5, crusts: [2, 4]}"))
    assert found == in_order(wanted + [g[::-1] for g in wanted])


def test_a_quadruple_1_1_needs_two_1s():
    found = fillings(SUDOKU.file("quadruple: {r2c2 r2c3 r3c2 r3c3: [1, 1]}"))
    assert found == in_order(g for g in SUDOKU.fillings if at(g, 5, 6, 9, 10).count(1) == 2) != []
    assert status(SUDOKU.file("quadruple: {r1c1 r1c2 r2c1 r2c2: [1, 1]}")) == "none"


@pytest.mark.parametrize(("rule", "verdict"), [("cage", "none"), ("sum-cage", "multiple")])
def test_a_bent_cage_holds_8_1_8_only_where_repeats_are_allowed(rule, verdict):
    marks = "pencil-marks: {r3c3: [8], r3c4: [1], r4c4: [8]}"
    assert status(f"size: 9x9\nrules:\n  - sudoku\n  - {marks}\n  - {rule}: {{r3c3 r3c4 r4c4: 17}}\n") == verdict


@pytest.mark.parametrize("edge", ["r1c1 r1c2", "r1c2 r1c1"])
@pytest.mark.parametrize(
    ("entry", "forbidden"),
    [
        ("nonconsecutive: [EDGE]", lambda a, b: b == a + 1),
        ("kropki-negative: [EDGE]", lambda a, b: b in (a + 1, 2 * a)),
        ("xv-negative: [EDGE]", lambda a, b: a + b == 5),
        ("no-sum: {total: 4, exempt: [EDGE]}", lambda a, b: a + b == 4),
    ],
)
def test_one_edge_can_be_exempted_from_a_negative_rule(entry, forbidden, edge):
    board = free(1, 3, 1, 4)
    wanted = in_order(g for g in board.fillings if not forbidden(*sorted(g[1:])))
    assert fillings(board.file(entry.replace("EDGE", edge))) == wanted


def test_a_closed_sum_line_is_the_same_from_any_starting_cell():
    loop = ["r1c2", "r1c3", "r2c3", "r3c3", "r3c2", "r2c2"]
    lines = [" ".join((way * 2)[start : start + 7]) for way in (loop, loop[::-1]) for start in range(6)]
    first, *others = [fillings(SUDOKU.file(f"sum-line: {{{line}: 7}}")) for line in lines]
    assert first
    assert all(other == first for other in others)


def test_a_region_sum_line_that_returns_to_a_box_sums_each_visit_alone():
    assert {1, 4, 5} <= set(BOXES[0])
    wanted = [g for g in SUDOKU.fillings if g[1] == g[6] == g[4] + g[5]]
    assert fillings(SUDOKU.file("region-sum: r1c2 r2c3 r2c2 r2c1")) == in_order(wanted) != []


def test_a_margin_of_holes_changes_nothing_for_doublers():
    margin = " ".join(f"r{r}c{k}" for r in range(1, 6) for k in range(1, 6) if 5 in (r, k))
    rules = "regions: [AABB{0}, AABB{0}, CCDD{0}, CCDD{0}{1}]\ndigits: 1-4\nrules: [sudoku, doublers]"
    plain = load("size: 4x4\n" + rules.format("", "")).count().count
    assert load(f"size: 5x5\nholes: {margin}\n" + rules.format(".", ", .....")).count().count == plain > 0
