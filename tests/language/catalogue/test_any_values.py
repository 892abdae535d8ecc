"""Rules whose values may be 0 or negative, and whose numbers or lines the solver finds."""

from itertools import combinations, product

import pytest

import gridwright


def counted(rule):
    define = "define: |\n  def value(c):\n      return digit[c] - 3"
    return gridwright.load(f"size: 2x2\ndigits: 1-5\n{define}\nrules: [{rule}]").count().count


def cuts(values, total):
    return not values or any(sum(values[:n]) == total and cuts(values[n:], total) for n in range(1, len(values) + 1))


FILLINGS = list(product(range(-2, 3), repeat=4))
LINE = "r1c1 r1c2 r2c2 r2c1"
TOTALS = pytest.mark.parametrize(("typed", "totals"), [(-1, [-1]), (0, [0]), (1, [1]), (3, [3]), ("2-3", [2, 3])])


@TOTALS
def test_a_sum_line(typed, totals):
    wanted = sum(any(cuts(xs, total) for total in totals) for xs in FILLINGS)
    assert counted(f"sum-line: {{line: {LINE}, total: {typed}}}") == wanted


@TOTALS
def test_a_closed_sum_line(typed, totals):
    wanted = sum(any(cuts(xs[i:] + xs[:i], total) for total in totals for i in range(4)) for xs in FILLINGS)
    assert counted(f"sum-line: {{line: {LINE} r1c1, total: {typed}}}") == wanted


@TOTALS
def test_a_rellik_cage(typed, totals):
    cages = [xs[:3] for xs in FILLINGS if len(set(xs[:3])) == 3]
    wanted = sum(bool(set(totals) - {sum(some) for n in (1, 2, 3) for some in combinations(xs, n)}) for xs in cages)
    assert counted(f"rellik-cage: {{r1c1 r1c2 r2c1: {typed}}}") == wanted


WALLS = "define: |\n  def walls():\n      for wall in areas(shaded):\n          renban(wall)\n"


def test_a_renban_on_each_wall():
    def fits(xs):
        walls = [[int(x) for x in wall] for wall in "".join(map(str, xs)).split("0") if wall]
        return all(sorted(wall) == list(range(min(wall), min(wall) + len(wall))) for wall in walls)

    wanted = sum(
        fits(map(int.__mul__, xs, on)) for xs in product(range(1, 5), repeat=3) for on in product((0, 1), repeat=3)
    )
    assert (
        gridwright.load(f"size: 1x3\ndigits: 1-4\n{WALLS}rules: [shading, walls]\nanswer: [digits, shading]")
        .count()
        .count
        == wanted
    )
    assert (
        gridwright.load(f"size: 6x6\n{WALLS}rules: [sudoku, shading, walls]").solve(time_limit=20).status == "multiple"
    )
