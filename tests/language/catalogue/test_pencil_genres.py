"""Every genre's whole solution set on tiny boards.

checked_by_puzzlink.json holds what the answer check of puzz.link accepted of all answers that can be entered:
how many, and a digest of them. benchmarks/pencil_checker.py writes it. The other genres have brute force here.
"""

import json
import re
from collections import Counter
from hashlib import sha256
from itertools import permutations, product
from math import prod
from pathlib import Path

import pytest
from checkout import ROOT
from pencil_answers import digits_of, every_answer, groups_of, spelt_solutions

from gridwright import PuzzleError, load
from gridwright.formats.genres import GENRES, genre_example
from gridwright.formats.puzzlink.layouts import LAYOUTS
from gridwright.formats.puzzlink.writer import write

CHECKED = json.loads(Path(__file__).with_name("checked_by_puzzlink.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("genre", LAYOUTS)
def test_a_genre_has_the_solutions_that_the_site_accepts(genre):
    assert any(count for _, count, _ in CHECKED[genre])
    for query, count, digest in CHECKED[genre]:
        found = spelt_solutions(f"https://puzz.link/p?{query}")
        assert (len(found), sha256("\n".join(sorted(found)).encode()).hexdigest()[:12]) == (count, digest), query


@pytest.mark.parametrize("genre", GENRES)
def test_a_genres_example_is_unique_as_a_file_and_as_an_address(genre):
    puzzle = load(genre_example(GENRES[genre]))
    verdict = puzzle.solve()
    assert verdict.status == "unique"
    checked = puzzle.check(dict(verdict.solution))
    assert checked.ok and checked.complete
    assert (ROOT / f"docs/images/genres/{genre}.svg").exists(), "run: python docs/make_gallery.py"
    if genre in LAYOUTS:
        again = load(write(puzzle.model())).solve()
        assert (again.status, again.solution) == ("unique", verdict.solution)


def moved_round(example):
    """The puzzle on a torus, with everything one cell further down and to the right."""
    height, width = map(int, re.match(r"size: (\d)x(\d)", example).groups())

    def rows(found):
        lines = re.findall(r"[\w.]+", found[2])
        return f"{found[1]}: [{', '.join(line[-1] + line[:-1] for line in lines[-1:] + lines[:-1])}]"

    def place(found):
        return f"r{float(found[1]) % height + 1:g}c{float(found[2]) % width + 1:g}"

    text = re.sub(r"(regions|givens): (\[.*\]|\|(\n  \S+)+)", rows, example)
    return "wrap: both\n" + re.sub(r"r([\d.]+)c([\d.]+)", place, text)


def test_on_a_torus_a_genre_is_refused_or_does_not_notice_where_the_grid_is_cut():
    working = 0
    for example in map(genre_example, GENRES.values()):
        if not re.search(r"(left|top) [rc]\d|r0\.5|\[sudoku", example):  # these show the cut
            try:
                count = load(f"wrap: both\n{example}").count(30).count
            except PuzzleError as error:
                assert "wrap" in error.cause, example
            else:
                assert load(moved_round(example)).count(30).count == count, example
                working += 1
    assert working > 50


@pytest.mark.parametrize("clue", ["fence-sides: {r2c2: 3}", "white-corner-pearl: r1.5c1.5", "loop-corners: {r1c1: 2}"])
def test_a_clue_means_the_same_on_either_kind_of_fence(clue):
    one, other = (load(f"size: 3x3\nrules: [{loop}, {clue}]").count().count for loop in ("slitherlink", "fence-loop"))
    assert one == other > 0


def test_the_two_kinds_of_fence_do_not_make_two_loops():
    with pytest.raises(PuzzleError, match="Both 'fence-loop' and"):
        load("size: 3x3\nrules: [fence-loop, loop-sides: {r1c1: 3}]").model()


def test_gokigen_has_no_loop_round_a_hole():
    # Only the diamonds about the two corners clear of the hole are loops. Each fixes four diagonals; they clash.
    assert load("size: 2x4\nholes: r1c4\nrules: [gokigen]").count().count == 2**7 - 2 * 2**3


@pytest.mark.parametrize("claim", ["a == b", "a != b + 1", "2 * a < b + n", "n - a - 3 * b >= -4"])
def test_lines_of_sight_in_a_sum_of_any_weights(claim):
    lengths = "a, b = len(sight(r1c1, shaded)), len(sight(r1c7, shaded))"
    define = f"n = unknown([0, 2])\n  def it():\n      {lengths}\n      assert {claim}"
    seen = [[1 + (*way[1:], 0).index(0) for way in (row, row[::-1])] for row in product((0, 1), repeat=7)]
    expected = sum(eval(claim, {"a": a, "b": b, "n": n}) for a, b in seen for n in (0, 2))
    assert len(every_answer(f"size: 1x7\ndefine: |\n  {define}\nrules: [shading, it]")) == expected


def cells(height, width):
    return [(r, k) for r in range(1, height + 1) for k in range(1, width + 1)]


def as_set(places, fillings):
    return {frozenset(zip(places, filling, strict=True)) for filling in fillings}


def test_hidato():
    places = [place for place in cells(2, 4) if place != (1, 2)]

    def touching(order):
        way = [places[order.index(n)] for n in range(1, 8)]
        return all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in zip(way, way[1:], strict=False))  # noqa: RUF007

    expected = as_set(places, filter(touching, permutations(range(1, 8))))
    assert digits_of("size: 2x4\nholes: r1c2\nrules: [hidato]") == expected != set()


def test_binairo():
    lines = [line for line in product((0, 1), repeat=4) if sum(line) == 2]
    grids = (rows for rows in permutations(lines, 4) if len(set(zip(*rows, strict=True)) & set(lines)) == 4)
    assert digits_of("size: 4x4\nrules: [binairo]") == as_set(cells(4, 4), (sum(rows, ()) for rows in grids))


def test_binairo_has_no_three_in_a_line():
    lines = [line for line in product("01", repeat=6) if line.count("1") == 3]
    for line in lines:
        givens = ", ".join(f"r1c{k}: {digit}" for k, digit in enumerate(line, 1))
        found = load(f"size: 6x6\ndigits: 0-1\nrules: [binairo]\ngivens: {{{givens}}}").count(1).count
        assert bool(found) == ("000" not in "".join(line) and "111" not in "".join(line))


def test_str8ts():
    places = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 3)]

    def straight(*digits):
        return sorted(digits) == list(range(min(digits), min(digits) + len(digits)))

    def keeps(a, b, c, d, e):
        return straight(a, b, c) and straight(a, d) and straight(c, e) and d != e and 2 not in (b, d, e)

    expected = as_set(places, (each for each in product(range(1, 5), repeat=5) if keeps(*each)))
    assert digits_of("size: 2x3\ndigits: 1-4\nrules: [str8ts, barred-digit: {r2c2: 2}]") == expected != set()


@pytest.mark.parametrize(
    ("clue", "keeps"),
    [
        ("6, +", lambda digits: sum(digits) == 6),
        ("4, x", lambda digits: prod(digits) == 4),
        ("1, '-'", lambda digits: digits[2] - digits[1] - digits[0] == 1),
        ("3, /", lambda digits: digits[2] == 3 * digits[1] * digits[0]),
    ],
)
def test_kenken(clue, keeps):
    lines = list(permutations((1, 2, 3)))
    squares = [sum(rows, ()) for rows in permutations(lines, 3) if set(zip(*rows, strict=True)) <= set(lines)]
    expected = as_set(cells(3, 3), (each for each in squares if keeps(sorted([each[0], each[1], each[3]]))))
    assert digits_of(f"size: 3x3\nrules: [kenken, arithmetic-cage: {{r1c1 r1c2 r2c1: [{clue}]}}]") == expected != set()


def test_dominoes():
    rows = ["1123", "2213", "3321"]

    def tilings(free):
        if not free:
            yield []
        for first in sorted(free)[:1]:
            for other in {(first[0] + 1, first[1]), (first[0], first[1] + 1)} & free:
                yield from ([frozenset((first, other)), *rest] for rest in tilings(free - {first, other}))

    def differ(tiling):
        return max(Counter(frozenset(rows[r - 1][k - 1] for r, k in piece) for piece in tiling).values()) == 1

    expected = set(map(frozenset, filter(differ, tilings(set(cells(3, 4))))))
    assert groups_of(f"size: 3x4\ndigits: 1-3\nrules: [dominoes]\ngivens: [{', '.join(rows)}]") == expected != set()
