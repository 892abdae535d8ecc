"""The whole solution sets of the genres with regions, against brute force."""

from itertools import combinations, pairwise, product

import pytest
from pencil_answers import shadings_of
from pencil_brute import apart, arm, beside, cells, form, has_2x2, rooms, shadings, whole


def puzzle(regions, rules):
    rows = regions.split()
    return f"size: {len(rows)}x{len(rows[0])}\nrules: [{rules}]\nregions: |\n  " + "\n  ".join(rows)


def some_in_each(regions, count):
    return (frozenset().union(*picks) for picks in product(*(combinations(room, count) for room in rooms(regions))))


@pytest.mark.parametrize(
    ("regions", "inner"), [("AABC AABC DDBE", ""), ("ABAA ABAA AAAA", ""), ("AAAB AAAB CCCB", "r1c2 r1c1")]
)
def test_heyawake(regions, inner):
    label = "".join(regions.split())

    def crossings(line):
        walled = [{(1, 1), (1, 2)}] if inner else []
        return sum(
            label[4 * a[0] + a[1] - 5] != label[4 * b[0] + b[1] - 5] or {a, b} in walled for a, b in pairwise(line)
        )

    def allowed(black, white):
        short = all(crossings([c, *arm(c, step, white)]) < 2 for c in white for step in [(0, 1), (1, 0)])
        return apart(black) and whole(white) and short and len(rooms(regions)[0] & black) == 2

    expected = shadings(cells(3, 4), allowed)
    assert expected
    assert shadings_of(puzzle(regions, f"heyawake: [{inner}], room-count: {{r1c1: 2}}")) == expected


@pytest.mark.parametrize("regions", ["AAAAB AABBB CCBBB CCCCC", "AABB AABB AABB AABB"])
def test_lits(regions):
    def allowed(black):
        pieces = [room & black for room in rooms(regions)]
        twins = any(form(p) == form(q) and any(beside(c) & q for c in p) for p, q in combinations(pieces, 2))
        return whole(black) and not has_2x2(black) and not twins

    pieces = [list(filter(whole, combinations(room, 4))) for room in rooms(regions)]
    expected = set(filter(allowed, (frozenset().union(*picks) for picks in product(*pieces))))
    assert expected
    assert shadings_of(puzzle(regions, "lits")) == expected


@pytest.mark.parametrize("regions", ["AABB AABB CCDD CCDD", "AAAB CCAB CBBB"])
def test_norinori(regions):
    expected = {black for black in some_in_each(regions, 2) if all(len(beside(c) & black) == 1 for c in black)}
    assert expected
    assert shadings_of(puzzle(regions, "norinori")) == expected


def stars_fit(stars, side, count):
    lines = all(sum(c[axis] == n for c in stars) == count for axis in (0, 1) for n in range(1, side + 1))
    return lines and all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in combinations(stars, 2))


def test_star_battle():
    regions = "AAABB ACCBB DCCBB DDEEE DDEEE"
    expected = {stars for stars in some_in_each(regions, 1) if stars_fit(stars, 5, 1)}
    assert expected
    assert shadings_of(puzzle(regions, "star-battle")) == expected


def test_two_stars_fit_an_8x8_in_two_ways():
    found = shadings_of(puzzle(" ".join(label * 8 for label in "ABCDEFGH"), "star-battle: 2"))
    assert len(found) == 2
    assert all(stars_fit(stars, 8, 2) for stars in found)


def test_the_boxes_of_a_sudoku_serve_as_regions():
    expected = {stars for stars in some_in_each("AABB AABB CCDD CCDD", 1) if stars_fit(stars, 4, 1)}
    assert shadings_of("size: 4x4\nrules: [sudoku, star-battle]\nanswer: [shading]") == expected
