"""Rules that break the premise of a shortcut, each against a count made in plain Python."""

import textwrap
from itertools import combinations, groupby, pairwise, permutations, product

import pytest

import gridwright
from gridwright.errors import PuzzleError

FORMULAS = """
def tiles(S):
    return len(split(S, size=2)) > 0
def tiles_or_three(S):
    if len(S) == 3:
        return True
    return len(split(S, size=2)) > 0
def tiles_if_first(S):
    if r1c1 in shaded:
        return len(split(S, size=2)) > 0
def some_column(S):
    if not S:
        return 0
    return col(unknown(S))
def pick(c):
    return col(unknown(shaded))
def either_half():
    assert tiles(shaded & LEFT_HALF) or tiles(shaded - LEFT_HALF)
def same_row(step):
    return row(step[0]) == row(step[1])
LEFT_HALF, RIGHT_HALF = grid[:3], grid[3:]
"""


def count(size, define, rules, more=""):
    text = f"size: {size}\ndefine: |\n{textwrap.indent(define, '  ')}\nrules: [{rules}]\n{more}"
    counted = gridwright.load(text).count()
    assert counted.complete
    return counted.count


def rule(body):
    return f"{FORMULAS}def mine():\n{textwrap.indent(body, '    ')}"


def tiles(row):
    return any(row) and all(len(list(run)) % 2 == 0 for shaded, run in groupby(row) if shaded)


@pytest.mark.parametrize(
    ("body", "plain"),
    [
        ("assert tiles(shaded) or len(shaded) == 3", lambda s: tiles(s) or sum(s) == 3),
        ("assert len(split(shaded, size=2)) > 0 or len(shaded) == 3", lambda s: tiles(s) or sum(s) == 3),
        ("assert any([len(split(shaded, size=2)) > 0, len(shaded) == 3])", lambda s: tiles(s) or sum(s) == 3),
        ("assert tiles_or_three(shaded)", lambda s: tiles(s) or sum(s) == 3),
        ("assert any(tiles(shaded & S) for S in [LEFT_HALF, RIGHT_HALF])", lambda s: tiles(s[:3]) or tiles(s[3:])),
        ("assert either_half() or not shaded", lambda s: tiles(s[:3]) or tiles(s[3:]) or not any(s)),
        ("assert all([tiles_if_first(shaded)])", lambda s: tiles(s) or not s[0]),
        ("assert some_column(shaded) < 2", lambda s: s[0] or not any(s)),
        ("assert pick(r1c1) == 1 and pick(r1c1) == 2", lambda s: s[0] and s[1]),
        (
            "assert len(split([S for S in [LEFT_HALF, RIGHT_HALF] if S[0] in shaded], parts=2)) == 2",
            lambda s: s[0] != s[3],
        ),
        ("P = split(areas(shaded)[r1c1], parts=2)\nassert not len(P) == 2", lambda s: not s[0]),
        (
            "P = [grid[:3] & shaded, grid[3:] & shaded]\nk = unknown([1, 2], per=P)\n"
            "assert sum(k[p[0]] for p in P) == 1",
            lambda s: any(s[:3]) != any(s[3:]),
        ),
        (
            "P = [grid[:2] & shaded, grid[1:] & shaded]\nk = unknown([1, 2], per=P)\nassert k[P[0][0]] != k[P[1][0]]",
            lambda s: s[0] and not s[1] and any(s[2:]),
        ),
        (
            "k = unknown([1, 2], per=[S for S in [[r1c2], LEFT_HALF] if S[0] in shaded])\nassert k[r1c1] != k[r1c3]",
            lambda s: False,
        ),
        (
            "part = areas(shaded)[r1c1]\nassert len(areas([c for c in grid if c in part])) < len(areas(part)) + 1",
            lambda s: s[0],
        ),
        ("assert joined(split(shaded, (0, 2), parts=1), r1c1, r1c3)", lambda s: s[0] and s[2] and not any(s[1::2])),
        ("assert joined(areas(grid, (0, 2)), r1c1, unknown(shaded))", lambda s: any(s[::2])),
    ],
)
def test_an_unknown_or_a_part_that_may_not_exist(body, plain):
    assert count("1x6", rule(body), "shading, mine") == sum(bool(plain(s)) for s in product((0, 1), repeat=6))


def test_a_test_about_its_own_unknown_cannot_be_negated_though_it_may_be_blank():
    with pytest.raises(PuzzleError, match="makes an unknown"):
        count("1x6", rule("assert not tiles_if_first(shaded)"), "shading, mine")


@pytest.mark.parametrize(
    ("claim", "loops"),
    [
        ("len(steps(steps(loop))) == 4", 2),
        ("len(steps(steps(loop - [r1c1]))) == 3", 1),
        ("len(runs(steps(loop), same_row)) == 5", 0),
        ("len(steps(zip(loop, loop))) == 4", 2),
        ("len(steps([c for r in runs(loop, rows) for c in r])) == 4", 2),
        ("len(steps(loop if r1c1 in loop else reversed(loop))) == 4", 2),
        ("len(steps([c for c in (loop if r1c1 in loop else rows[0])])) in (2, 4)", 2),
        ("len(runs([c for c in (loop if r1c1 in loop else rows[0])], columns)) == 3", 1),
        ("len(steps(loop[::-2])) == 1", 2),
    ],
)
def test_what_is_worked_out_from_a_loop_is_a_ring(claim, loops):
    """The grid has two loops of four cells and one of six."""
    assert count("2x3", rule(f"assert {claim}"), "single-loop, mine") == loops


@pytest.mark.parametrize(
    ("made", "claim", "lengths"),
    [
        ("reversed(path())", "len(s) == 6", [6]),
        ("[path(), path()][unknown([0, 1])]", "len(s) == 6", [6]),
        ("[path(), path()]", "len(s[0]) == 4 and len(s[1]) == 2 and not s[0] & s[1]", [4, 2]),
        ("[path(), path()]", "len(s[0]) == len(s[1]) == 3 and not s[0] & s[1]", [3, 3]),
    ],
)
def test_paths_in_an_answer_are_told_apart_by_their_edges(made, claim, lengths):
    cells = list(product(range(2), range(3)))
    drawings = set()
    for order in permutations(cells):
        links = [*pairwise(order[: lengths[0]]), *pairwise(order[lengths[0] :])]
        if all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in links):
            drawings.add(frozenset(map(frozenset, links)))
    assert count("2x3", f"s = {made}\ndef mine():\n    assert {claim}", "mine", "answer: [s]") == len(drawings)


def test_a_path_that_was_not_needed_is_not_shown():
    define = "  def mine():\n      assert len(path(closed=True)) == 5 or digit[r1c1] == 1\n"
    verdict = gridwright.load(f"size: 1x1\ndefine: |\n{define}rules: [mine]").solve()
    assert verdict.status.value == "unique" and not verdict.hidden


def test_a_set_in_an_answer_has_no_order():
    define = "s = set(digit[grid[:2]])\ndef mine():\n    assert len(s) == 2"
    assert count("1x3", define, "mine", "answer: [s]") == len(list(combinations(range(3), 2)))


@pytest.mark.parametrize("name", ["total", "shaded"])
def test_a_name_set_in_a_loop_is_not_read_after_it(name):
    define = f"def last():\n    for r in rows:\n        {name} = r\n    assert len({name}) == 2"
    with pytest.raises(PuzzleError, match=f"'{name}' was set inside a loop"):
        count("2x2", define, "shading, last")
