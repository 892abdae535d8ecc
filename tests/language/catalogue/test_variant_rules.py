"""Each variant rule's whole solution set, against plain Python. A filling `g` lists the digits in reading order."""

from collections import Counter
from itertools import accumulate, combinations, pairwise, permutations, product
from math import prod

import pytest
from language.catalogue.variant_boards import (
    BOXES,
    LATIN,
    SUDOKU,
    Board,
    at,
    columns,
    differ,
    fillings,
    free,
    gappy,
    in_order,
    one_row,
    rows,
    solutions,
    squares,
)

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.draw.scene import scene
from gridwright.formats.read import read
from gridwright.language import catalogue
from gridwright.questions.solve import solve

TWO, THREE, FOUR = "r1c1 r1c2", "r1c1 r1c2 r1c3", "r1c1 r1c2 r1c3 r1c4"
CORNER, RING = "r1c1 r1c2 r2c1 r2c2", "r1c1 r1c2 r2c2 r2c1 r1c1"
PAIR, TRIPLE, FOURSOME, SQUARE = free(1, 2, 0, 9), free(1, 3, 1, 6), free(1, 4, 1, 4), free(2, 2, 1, 4)
OBLONG = free(2, 3, 1, 3)
FAMILIES = {
    *("cages", "cells", "chaos_clues", "dots", "indexing", "layout"),
    *("lines", "negatives", "outside", "sets", "sum_lines", "whole_grid"),
}


def same(values):
    return len(set(values)) <= 1


def ring(g):
    return at(g, 0, 1, 3, 2)


def sides(g):
    return pairwise(at(g, 0, 1, 3, 2, 0))


def between(g, a, b):
    i, j = sorted([g.index(a), g.index(b)])
    return sum(g[i + 1 : j])


def subset_sums(g):
    return {sum(chosen) for n in range(1, len(g) + 1) for chosen in combinations(g, n)}


def cuts(g, total):
    sums = set(accumulate(g))
    return sums != {0} and sum(g) % total == 0 and all(mark in sums for mark in range(total, sum(g), total))


def seen(g):
    return [d for i, d in enumerate(g) if all(d > other for other in g[:i])]


def readings(g):
    return [way for line in rows(g, 4) + columns(g, 4) for way in (line, line[::-1])]


def rank(g, line):
    return 1 + sum(other < line for other in readings(g))


def apart(g, width, moves):
    places = [divmod(i, width) for i in range(len(g))]
    spans = (
        ((abs(r - s), abs(k - j)), a, b) for ((r, k), a), ((s, j), b) in combinations(zip(places, g, strict=True), 2)
    )
    return not any(a == b and moves(span, a) for span, a, b in spans)


def is_connected(positions, width):
    reached = set(list(positions)[:1])
    for _ in positions:
        reached |= {
            i for i in positions for j in reached if abs(i // width - j // width) + abs(i % width - j % width) == 1
        }
    return bool(reached) and reached == set(positions)


def magic(g):
    return same(map(sum, [*rows(g, 3), *columns(g, 3), g[::4], g[2:7:2]]))


def blocks(g):
    return [at(g, 0, 1, 3, 4), at(g, 1, 2, 4, 5)]


CASES = [
    (TRIPLE, f"cage: {{{THREE}: 9}}", lambda g: differ(g) and sum(g) == 9),
    (TRIPLE, f"cage: {THREE}", differ),
    (TRIPLE, f"cage: {{{THREE}: '<9'}}", lambda g: differ(g) and sum(g) < 9),
    (TRIPLE, f"sum-cage: {{{THREE}: 9}}", lambda g: sum(g) == 9),
    (TRIPLE, f"product-cage: {{{THREE}: 12}}", lambda g: prod(g) == 12),
    (
        TRIPLE,
        f"weighted-sum: {{cells: {THREE}, weights: [3, -1, 2], total: 9}}",
        lambda g: 3 * g[0] - g[1] + 2 * g[2] == 9,
    ),
    (TRIPLE, f"rellik-cage: {{{THREE}: 6}}", lambda g: differ(g) and 6 not in subset_sums(g)),
    (PAIR, f"rellik-cage: {{{TWO}: 0}}", lambda g: differ(g) and 0 not in g),
    (free(1, 2, 1, 9), f"equality-cage: {TWO}", lambda g: sum(g) % 2 == 1 and min(g) < 5 < max(g)),
    (PAIR, f"equality-cage: {TWO}", lambda g: sum(g) % 2 == 1 and min(g) <= 4 < max(g)),
    (FOURSOME, f"look-and-say: {{{FOUR}: [2, 3, 0, 1]}}", lambda g: g.count(3) == 2 and 1 not in g),
    (free(1, 4, 0, 5), f"lunchbox: {{{FOUR}: 3}}", lambda g: differ(g) and between(g, min(g), max(g)) == 3),
    (PAIR, "odd: r1c1", lambda g: g[0] % 2 == 1),
    (PAIR, "even: r1c2", lambda g: g[1] % 2 == 0),
    (PAIR, "pencil-marks: {r1c1: [0, 4, 7]}", lambda g: g[0] in (0, 4, 7)),
    (SQUARE, "minimum: r1c1", lambda g: g[0] < min(g[1], g[2])),
    (SQUARE, "maximum: [r1c1, r1c2]", lambda g: g[0] > g[2] and g[1] > g[3]),
    (PAIR, f"white-dot: {TWO}", lambda g: abs(g[0] - g[1]) == 1),
    (PAIR, f"black-dot: {TWO}", lambda g: max(g) == 2 * min(g)),
    (PAIR, f"difference: {{{TWO}: 3}}", lambda g: abs(g[0] - g[1]) == 3),
    (PAIR, f"ratio: {{{TWO}: 3}}", lambda g: max(g) == 3 * min(g)),
    (PAIR, f"x-pair: {TWO}", lambda g: sum(g) == 10),
    (PAIR, f"v-pair: {TWO}", lambda g: sum(g) == 5),
    (PAIR, f"pair-sum: {{{TWO}: 7}}", lambda g: sum(g) == 7),
    (PAIR, "greater-than: r1c2 r1c1", lambda g: g[1] > g[0]),
    (SQUARE, f"quadruple: {{{CORNER}: [1, 1, 4]}}", lambda g: g.count(1) >= 2 and 4 in g),
    (SQUARE, f"quadruple: {{{CORNER}: [1, 2, 2, 4]}}", lambda g: sorted(g) == [1, 2, 2, 4]),
    (SQUARE, f"quad-sum: {CORNER}", lambda g: max(g) == sum(sorted(g)[:3])),
    (SQUARE, f"battenburg: {CORNER}", lambda g: all((a + b) % 2 for a, b in sides(g))),
    (SUDOKU, "column-indexer: r2c3", lambda g: g[4 + g[6] - 1] == 3),
    (free(1, 3, 0, 4), "column-indexer: r1c2", lambda g: 1 <= g[1] <= 3 and g[g[1] - 1] == 2),
    (SUDOKU, "row-indexer: r2c3", lambda g: g[4 * (g[6] - 1) + 2] == 2),
    (SUDOKU, "box-indexer: r2c3", lambda g: g[BOXES[1][g[6] - 1]] == 3),
    (FOURSOME, f"value-indexer: {FOUR}", lambda g: g[1] <= 2 and g[1 + g[1]] == g[0]),
    (FOURSOME, f"index-line: {FOUR}", lambda g: all(g[d - 1] == i + 1 for i, d in enumerate(g))),
    (OBLONG, "distinct-rows", lambda g: all(map(differ, rows(g, 3)))),
    (SQUARE, "distinct-columns", lambda g: all(map(differ, columns(g, 2)))),
    (
        OBLONG._replace(head=OBLONG.head + "regions: |\n  A A B\n  A B B\n"),
        "distinct-regions",
        lambda g: differ(at(g, 0, 1, 3)) and differ(at(g, 2, 4, 5)),
    ),
    (SUDOKU, "falling-diagonal", lambda g: differ(g[::5])),
    (SUDOKU, "rising-diagonal", lambda g: differ(g[3:13:3])),
    (LATIN, "diagonals", lambda g: differ(g[::5]) and differ(g[3:13:3])),
    (SUDOKU, "windoku", lambda g: differ(at(g, 5, 6, 9, 10))),
    (SUDOKU, "disjoint-groups", lambda g: all(differ(at(g, *same)) for same in zip(*BOXES, strict=True))),
    (LATIN, "anti-knight", lambda g: apart(g, 4, lambda span, _: sorted(span) == [1, 2])),
    (free(2, 3, 1, 4), "anti-king", lambda g: apart(g, 3, lambda span, _: max(span) == 1)),
    (OBLONG, "anti-taxicab", lambda g: apart(g, 3, lambda span, d: sum(span) == d)),
    (TRIPLE, f"thermo: {THREE}", lambda g: g[0] < g[1] < g[2]),
    (TRIPLE, f"slow-thermo: {THREE}", lambda g: g[0] <= g[1] <= g[2]),
    (free(1, 3, 1, 9), f"whisper: {THREE}", lambda g: all(abs(a - b) >= 5 for a, b in pairwise(g))),
    (SQUARE, f"whisper: {{{RING}: 2}}", lambda g: all(abs(a - b) >= 2 for a, b in sides(g))),
    (TRIPLE, f"dutch-whisper: {THREE}", lambda g: all(abs(a - b) >= 4 for a, b in pairwise(g))),
    (TRIPLE, f"renban: {THREE}", lambda g: sorted(g) == [*range(min(g), min(g) + 3)]),
    (free(2, 2, 1, 5), f"renban: {RING}", lambda g: sorted(g) == [*range(min(g), min(g) + 4)]),
    (TRIPLE, f"nabner: {THREE}", lambda g: all(b - a > 1 for a, b in pairwise(sorted(g)))),
    (FOURSOME, f"palindrome: {FOUR}", lambda g: g == g[::-1]),
    (TRIPLE, f"palindrome: {THREE}", lambda g: g == g[::-1]),
    (FOURSOME, f"between: {FOUR}", lambda g: all(min(g[::3]) < d < max(g[::3]) for d in g[1:3])),
    (TRIPLE, f"lockout: {{{THREE}: 2}}", lambda g: abs(g[0] - g[2]) >= 2 and not min(g[::2]) <= g[1] <= max(g[::2])),
    (free(1, 4, 1, 6), f"entropic: {FOUR}", lambda g: all(differ((d - 1) // 2 for d in g[i : i + 3]) for i in (0, 1))),
    (free(1, 2, 1, 9), f"entropic: {TWO}", lambda g: differ((d - 1) // 3 for d in g)),
    (FOURSOME, f"modular: {FOUR}", lambda g: differ(d % 3 for d in g[:3]) and g[0] % 3 == g[3] % 3),
    (free(2, 2, 1, 5), f"modular: {{{RING}: 4}}", lambda g: differ(d % 4 for d in g)),
    (TRIPLE, f"parity-line: {THREE}", lambda g: all((a + b) % 2 for a, b in pairwise(g))),
    (
        TRIPLE,
        f"grouped-line: {{line: {THREE}, groups: [[1, 5], [2, 3]]}}",
        lambda g: "".join("abb-a-"[d - 1] for d in g) in ("aba", "bab"),
    ),
    (free(1, 4, 1, 7), f"sequence: {FOUR}", lambda g: same(a - b for a, b in pairwise(g))),
    (FOURSOME, f"same-difference: {FOUR}", lambda g: same(abs(a - b) for a, b in pairwise(g))),
    (SQUARE, "no-difference: 2", lambda g: all(abs(a - b) != 2 for a, b in sides(g))),
    (SQUARE, "no-ratio: 3", lambda g: all(max(pair) != 3 * min(pair) for pair in sides(g))),
    (SQUARE, "no-sum: 4", lambda g: all(a + b != 4 for a, b in sides(g))),
    (SQUARE, "nonconsecutive", lambda g: all(abs(a - b) != 1 for a, b in sides(g))),
    (
        TRIPLE._replace(rules=("white-dot: r1c2 r1c1",)),
        "nonconsecutive",
        lambda g: abs(g[0] - g[1]) == 1 != abs(g[1] - g[2]),
    ),
    (
        TRIPLE._replace(rules=(f"black-dot: {TWO}",)),
        "kropki-negative",
        lambda g: max(g[:2]) == 2 * min(g[:2]) and max(g[1:]) not in (2 * min(g[1:]), 1 + min(g[1:])),
    ),
    (
        TRIPLE._replace(rules=(f"v-pair: {TWO}",)),
        "xv-negative",
        lambda g: sum(g[:2]) == 5 and sum(g[1:]) not in (5, 10),
    ),
    (one_row(5), "sandwich: {left r1: 5}", lambda g: between(g, 1, 5) == 5),
    (FOURSOME, "sandwich: {left r1: 2}", lambda g: 1 in g and 4 in g and between(g, 1, 4) == 2),
    (SUDOKU, "little-killer: {down-left r1c3: 7}", lambda g: sum(at(g, 2, 5, 8)) == 7),
    (one_row(5), "x-sum: {right r1: 8}", lambda g: sum(g[::-1][: g[-1]]) == 8),
    (free(1, 3, 0, 4), "x-sum: {left r1: 5}", lambda g: g[0] <= 3 and sum(g[: g[0]]) == 5),
    (one_row(5), "skyscraper: {left r1: 3}", lambda g: len(seen(g)) == 3),
    (free(1, 4, 0, 3), "skyscraper: {left r1: 2}", lambda g: len(seen((0, *g))) == 3),
    (one_row(5), "hidden-skyscraper: {left r1: 2}", lambda g: [d for d in g if d not in seen(g)][:1] == [2]),
    (one_row(5), "numbered-room: {left r1: 2}", lambda g: g[g[0] - 1] == 2),
    (SUDOKU, "full-rank: {left r2: 7}", lambda g: rank(g, g[4:8]) == 7 and readings(g).count(g[4:8]) == 1),
    (SUDOKU, "full-rank: {view: bottom c1, rank: 5, ties: true}", lambda g: rank(g, g[12::-4]) == 5),
    (LATIN, "no-rank-ties", lambda g: differ(readings(g))),
    (TRIPLE, "all-different: r1c1 r1c3", lambda g: g[0] != g[2]),
    (LATIN, "extra-region: r1c1 r2c2 r2c3 r3c4", lambda g: differ(at(g, 0, 5, 6, 11))),
    (FOURSOME, f"contains: {{{FOUR}: [2, 2, 3]}}", lambda g: g.count(2) >= 2 and 3 in g),
    (FOURSOME, f"contains-exactly: {{{FOUR}: [2, 3]}}", lambda g: g.count(2) == g.count(3) == 1),
    (SQUARE, f"clone: {{{TWO}: r2c2 r2c1}}", lambda g: g == g[::-1]),
    (TRIPLE, "same-digit: r1c1 r1c3", lambda g: g[0] == g[2]),
    (SQUARE, f"same-digits: [{TWO}, r2c1 r2c2]", lambda g: sorted(g[:2]) == sorted(g[2:])),
    (FOURSOME, f"equal-sums: [{THREE}, r1c4]", lambda g: sum(g[:3]) == g[3]),
    (SQUARE, f"greater-sum: {{{TWO}: r2c1 r2c2}}", lambda g: sum(g[:2]) > sum(g[2:])),
    (free(1, 5, 0, 4), f"counting-circles: {FOUR} r1c5", lambda g: all(d == n for d, n in Counter(g).items())),
    (FOURSOME, "count-distinct: {r1c1: r1c2 r1c3 r1c4}", lambda g: g[0] == len(set(g[1:]))),
    (SUDOKU, "anti-diagonal: r1c1 r2c2 r3c3 r4c4", lambda g: len(set(g[::5])) == 3),
    (free(3, 3, 1, 3), f"magic-square: {THREE} r2c1 r2c2 r2c3 r3c1 r3c2 r3c3", magic),
    (TRIPLE, f"arrow: {THREE}", lambda g: g[0] == g[1] + g[2]),
    (free(1, 4, 0, 7), f"pill-arrow: {{r1c2 r1c3 r1c4: {TWO}}}", lambda g: 10 * g[0] + g[1] == g[2] + g[3]),
    (FOURSOME, f"double-arrow: {FOUR}", lambda g: g[0] + g[3] == g[1] + g[2]),
    (free(1, 4, 0, 7), f"split-pea: {FOUR}", lambda g: g[1] + g[2] in (10 * g[0] + g[3], 10 * g[3] + g[0])),
    (FOURSOME, f"zipper: {FOUR}", lambda g: g[0] + g[3] == g[1] + g[2]),
    (free(1, 5, 1, 4), f"zipper: {FOUR} r1c5", lambda g: g[0] + g[4] == g[1] + g[3] == g[2]),
    (SUDOKU, "region-sum: r2c1 r2c2 r3c3", lambda g: g[4] + g[5] == g[10]),
    (SUDOKU, "region-sum: r1c2 r1c3 r2c3 r2c2 r1c2", lambda g: g[1] + g[5] == g[2] + g[6]),
    (SUDOKU, "region-total: r1c2 r1c3 r2c3 r2c2", lambda g: g[1] + g[5] == g[2] + g[6]),
    (free(1, 4, 0, 4), f"sum-line: {{{FOUR}: 4}}", lambda g: cuts(g, 4)),
    (SQUARE, f"sum-line: {{{RING}: 5}}", lambda g: any(cuts((ring(g) * 2)[i : i + 4], 5) for i in range(4))),
    (OBLONG, "global-entropy", lambda g: all(len(set(block)) == 3 for block in blocks(g))),
    (SQUARE, "global-mod", lambda g: len({d % 3 for d in g}) == 3),
    (SQUARE, "global-groups: [[1], [2, 3]]", lambda g: 1 in g and (2 in g or 3 in g)),
    (
        free(3, 1, 1, 5),
        "dutch-flatmates",
        lambda g: all(d != 3 or (0, *g)[i] == 1 or (*g, 0)[i + 1] == 5 for i, d in enumerate(g)),
    ),
    (free(2, 3, 1, 2), "connected-digits: [2]", lambda g: is_connected([i for i in range(6) if g[i] == 2], 3)),
    (
        OBLONG,
        "connected-digits: {wanted: [1, 3], size: 3}",
        lambda g: g.count(2) == 3 and is_connected([i for i in range(6) if g[i] != 2], 3),
    ),
]


def full(g):
    return tuple(d for d in g if d is not None)


GAPPY = gappy(1, 4, 3)
WITH_EMPTY_CELLS = [
    (f"cage: {{{FOUR}: 4}}", lambda g: differ(full(g)) and sum(full(g)) == 4),
    (f"thermo: {FOUR}", lambda g: all(a < b for a, b in pairwise(full(g)))),
    (f"whisper: {{{FOUR}: 2}}", lambda g: all(abs(a - b) >= 2 for a, b in pairwise(full(g)))),
    (f"renban: {FOUR}", lambda g: all(b - a == 1 for a, b in pairwise(sorted(full(g))))),
    (f"palindrome: {FOUR}", lambda g: full(g) == full(g)[::-1]),
    (f"modular: {FOUR}", lambda g: all(differ(full(g)[i : i + 3]) for i in (0, 1))),
    (f"arrow: {FOUR}", lambda g: g[0] == sum(full(g[1:]))),
    (f"sum-line: {{{FOUR}: 4}}", lambda g: cuts(full(g), 4)),
    (f"white-dot: {TWO}", lambda g: None not in g[:2] and abs(g[0] - g[1]) == 1),
    ("nonconsecutive", lambda g: not any(None not in pair and abs(pair[0] - pair[1]) == 1 for pair in pairwise(g))),
    ("odd: r1c1", lambda g: g[0] in (1, 3)),
    ("sandwich: {left r1: 2}", lambda g: 1 in g and 3 in g and between(full(g), 1, 3) == 2),
    ("x-sum: {left r1: 3}", lambda g: full(g) and sum(full(g[: full(g)[0]])) == 3),
    ("skyscraper: {left r1: 2}", lambda g: len(seen(full(g))) == 2),
    (f"counting-circles: {THREE}", lambda g: all(d == n for d, n in Counter(g[:3]).items())),
]

DOUBLED = """\
answer: [digits, shading]
define: |
  def value(c):
      return 2 * digit[c] if c in shaded else digit[c]
"""
WITH_DOUBLERS = [
    (f"cage: {{{THREE}: 8}}", lambda g, v: differ(g) and sum(v) == 8),
    (f"thermo: {THREE}", lambda g, v: v[0] < v[1] < v[2]),
    (f"arrow: {THREE}", lambda g, v: v[0] == v[1] + v[2]),
    (f"renban: {THREE}", lambda g, v: sorted(v) == [*range(min(v), min(v) + 3)]),
    (f"whisper: {{{THREE}: 3}}", lambda g, v: all(abs(a - b) >= 3 for a, b in pairwise(v))),
    (f"black-dot: {TWO}", lambda g, v: max(v[:2]) == 2 * min(v[:2])),
    ("sandwich: {left r1: 4}", lambda g, v: {g[0], g[2]} == {1, 3} and g[1] == 2 and v[1] == 4),
    ("skyscraper: {left r1: 3}", lambda g, v: len(seen(v)) == 3),
]


def run_length(label, arm):
    return next((n for n, i in enumerate(arm) if label[i] != label[arm[0]]), len(arm))


# On a 3x3 chaos construction. `label` gives each cell's region.
WITH_REGIONS = [
    (f"chaos-arrow: [{THREE}, r1c1 r2c2]", lambda g, z: g[0] == run_length(z, [0, 1, 2]) + run_length(z, [0, 4]) - 1),
    (f"chaos-arrow: {{arms: [{THREE}], counts_itself: false}}", lambda g, z: g[0] == run_length(z, [0, 1, 2]) - 1),
    ("chaos-sight: r1c1", lambda g, z: g[0] == run_length(z, [0, 1, 2]) + run_length(z, [0, 3, 6]) - 1),
    ("chaos-count: r1c1", lambda g, z: g[0] == at(z, 0, 1, 3, 4).count(z[0])),
    ("chaos-count: {r2c2: r1c1 r1c2}", lambda g, z: g[4] == at(z, 0, 1, 4).count(z[4])),
    (f"region-count: {{r3c3: {CORNER}}}", lambda g, z: g[8] == len(set(at(z, 0, 1, 3, 4)))),
    ("same-region: r1c1 r2c2", lambda g, z: z[0] == z[4]),
    ("different-regions: r1c1 r1c2 r2c2", lambda g, z: differ(at(z, 0, 1, 4))),
    (f"region-sum: {THREE}", lambda g, z: same(sum(g[i] for i in range(3) if z[i] == part) for part in z[:3])),
]


def relabelled(labels):
    order = list(dict.fromkeys(labels))
    return tuple(map(order.index, labels))


@pytest.mark.parametrize(("board", "entry", "holds"), CASES, ids=[case[1] for case in CASES])
def test_a_rule_allows_just_what_plain_python_does(board, entry, holds):
    wanted = in_order(g for g in board.fillings if holds(g))
    assert 0 < len(wanted) < len(board.fillings)
    assert fillings(board.file(entry)) == wanted


@pytest.mark.parametrize(("entry", "holds"), WITH_EMPTY_CELLS, ids=[case[0] for case in WITH_EMPTY_CELLS])
def test_with_empty_cells(entry, holds):
    assert fillings(GAPPY.file(entry)) == in_order(g for g in GAPPY.fillings if holds(g))


@pytest.mark.parametrize(("entry", "holds"), WITH_DOUBLERS, ids=[case[0] for case in WITH_DOUBLERS])
def test_with_doublers(entry, holds):
    board = free(1, 3, 1, 3)
    both = product(board.fillings, product(".#", repeat=3))
    wanted = {(g, s) for g, s in both if holds(g, [d * (1 + (x == "#")) for d, x in zip(g, s, strict=True)])}
    found = solutions(DOUBLED + board.file("shading", entry))
    assert wanted == {(tuple(map(int, one["digits"])), tuple(one["shading"])) for one in found} != set()


@pytest.fixture(scope="module")
def chaos_fillings():
    cuttings = {relabelled(z) for z in product(range(3), repeat=9) if z.count(0) == z.count(1) == 3}
    areas = {z: [[i for i in range(9) if z[i] == part] for part in range(3)] for z in cuttings}
    fair = [z for z in cuttings if all(is_connected(area, 3) for area in areas[z])]
    return [(g, z) for g in squares(3, (1, 2, 3)) for z in fair if all(differ(at(g, *area)) for area in areas[z])]


@pytest.mark.parametrize(("entry", "holds"), WITH_REGIONS, ids=[case[0] for case in WITH_REGIONS])
def test_with_regions_that_the_solver_draws(entry, holds, chaos_fillings):
    found = solutions(f"size: 3x3\nanswer: [digits, regions]\nrules:\n  - chaos-construction\n  - {entry}\n")
    wanted = {(g, z) for g, z in chaos_fillings if holds(g, z)}
    assert wanted == {(tuple(map(int, one["digits"])), relabelled(one["regions"])) for one in found} != set()


def wide_sudokus(first_row, digits):
    """The 4x4 sudokus over five digits that have this first row."""
    found = [first_row]
    for _ in range(3):
        longer = (g + line for g in found for line in permutations(digits, 4))
        boxed = (g for g in longer if all(differ(g[i] for i in box if i < len(g)) for box in BOXES))
        found = [g for g in boxed if all(map(differ, columns(g, 4)))]
    return found


def houses(g):
    return [rows(g, 4), columns(g, 4), [at(g, *box) for box in BOXES]]


def is_doppelganger(g):
    missed = [[10 - sum(house) for house in kind] for kind in houses(g)]
    around = ([missed[0][i // 4], missed[1][i % 4], missed[2][i // 8 * 2 + i % 4 // 2]] for i in range(16) if not g[i])
    return all(sorted(kind) == [1, 2, 3, 4] for kind in missed) and all(map(differ, around))


def test_rules_for_more_digits_than_cells():
    head = "size: 4x4\ndigits: 0-4\ngivens: |\n  0 1 2 3\n  . . . .\n  . . . .\n  . . . .\n"
    board = Board(head, ("sudoku",), wide_sudokus((0, 1, 2, 3), range(5)))
    alike = [g for g in board.fillings if same(frozenset(house) for kind in houses(g) for house in kind)]
    assert fillings(board.file("doppelganger")) == in_order(filter(is_doppelganger, board.fillings)) != []
    assert fillings(board.file("same-digit-sets")) == in_order(alike) != []


def test_every_variant_rule_is_compared():
    entries = [case[1] for case in CASES] + [case[0] for case in WITH_REGIONS] + ["doppelganger", "same-digit-sets"]
    variants = {rule.name for rule in catalogue.listed() if rule.family in FAMILIES}
    assert variants == {entry.partition(":")[0] for entry in entries}


@pytest.mark.parametrize("rule", [r for r in catalogue.listed() if r.family in FAMILIES], ids=lambda rule: rule.name)
def test_an_example_has_a_solution_and_draws(rule):
    text = rule.example if "rules:" in rule.example else f"size: 6x6\nrules:\n  - sudoku\n  - {rule.example}"
    model = build(read(text))
    assert any(claim.clue.rule == rule.name for claim in model.claims if claim.clue)
    assert not model.notices
    assert solve(model, Budget(20), details=False).solution
    marked = any(model.clues[mark.clue].rule == rule.name for mark in scene(model).marks if mark.clue is not None)
    without_place = not any(clue.cells for clue in model.clues if clue.rule == rule.name)
    assert marked == any(drawing.kind != "none" for drawing in rule.drawings) or without_place


@pytest.mark.parametrize(
    "entry",
    [f"cage: {{{THREE}: 5}}", f"thermo: {THREE}", f"renban: {THREE}", f"arrow: {THREE}", "sandwich: {left r1: 0}"],
)
def test_with_deconstruction(entry):
    holds = {
        "cage": lambda v: sum(full(v)) == 5,
        "thermo": lambda v: all(a < b for a, b in pairwise(full(v))),
        "renban": lambda v: all(b - a == 1 for a, b in pairwise(sorted(full(v)))),
        "arrow": lambda v: v[0] == sum(full(v[1:])),
        "sandwich": lambda v: 1 in v and 4 in v and between(full(v), 1, 4) == 0,
    }[entry.partition(":")[0]]
    board = Board("size: 3x3\n", ("deconstruction: {box: 2x2, count: 1}",), ())
    placed = (
        dict(zip((i, i + 1, i + 3, i + 4), p, strict=True)) for i in (0, 1, 3, 4) for p in permutations(range(1, 5))
    )
    assert fillings(board.file(entry)) == in_order(
        g for box in placed if holds((g := tuple(map(box.get, range(9))))[:3])
    )
