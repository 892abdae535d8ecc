"""Kakuro's whole solution sets, against brute force."""

from itertools import product

import pytest
from pencil_answers import digits_of
from pencil_brute import arm, cells


@pytest.mark.parametrize(
    ("size", "holes", "rest", "digits", "sums"),
    [
        ((2, 2), [], "sum-across: {r1c1: 9}, sum-down: {r1c2: 14}]", 9, {((1, 1), (0, 1)): 9, ((1, 2), (1, 0)): 14}),
        ((2, 4), [(1, 2), (2, 4)], "sum-across: {r1c3: 5}]\ndigits: 1-3\nholes: r1c2 r2c4", 3, {((1, 3), (0, 1)): 5}),
        (
            (3, 2),
            [(2, 1)],
            "sum-down: {r1c1: 2, r1c2: 8}]\ndigits: 1-4\nholes: r2c1",
            4,
            {((1, 1), (1, 0)): 2, ((1, 2), (1, 0)): 8},
        ),
    ],
)
def test_kakuro(size, holes, rest, digits, sums):
    grid = cells(*size, holes)

    def allowed(digit):
        repeats = any(digit[c] == digit[d] for c in grid for step in [(0, 1), (1, 0)] for d in arm(c, step, grid))
        return not repeats and all(
            sum(digit[d] for d in [c, *arm(c, step, grid)]) == n for (c, step), n in sums.items()
        )

    fillings = (dict(zip(grid, some, strict=True)) for some in product(range(1, digits + 1), repeat=len(grid)))
    expected = {frozenset(digit.items()) for digit in fillings if allowed(digit)}
    assert expected
    assert digits_of(f"size: {size[0]}x{size[1]}\nrules: [kakuro, {rest}") == expected


def test_a_sum_inside_a_run_has_no_solution():
    assert not digits_of("size: 1x3\nrules: [kakuro, sum-across: {r1c2: 3}]")
