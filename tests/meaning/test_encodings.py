"""Encodings that random programs seldom reach, since they need a house, a bound or a path with room to turn.

Each claim's whole solution set is compared with the reference evaluator's: asserted, negated, under a switch, and
without the shortcuts.
"""

from textwrap import indent

import pytest
from meaning.agreement import outcome
from meaning.programs import Program

from gridwright.shortcuts import Shortcut
from gridwright.solver import session
from gridwright.solver.encode import graphs


def agree(head, define, always, claim):
    """The claim `always` is a clue of its own, so that the encoder can draw on it while the other is switched."""
    for test in (claim, f"not ({claim})"):
        rules = f"{define}\ndef always():\n    assert {always}\ndef claim():\n    assert {test}"
        text = f"{head}\ndefine: |\n{indent(rules, '  ')}\nrules: [always, claim]\n"
        assert outcome(Program(text, ()), list(Shortcut)) == "agreed", text


PATHS = [
    ("size: 2x3\nholes: r1c3", "path()"),
    ("size: 2x3", "path(closed=True)"),
    ("size: 2x2", "path(KING, closed=True)"),
    ("size: 2x2", "path(KING)"),
    ("size: 1x4\nwrap: rows", "path()"),
    ("size: 2x2\ntiling: hex", "path()"),
]
ORDERS = [
    "index(p, A) < index(p, Z)",
    "index(p, A) == index(p, B) + 1 or index(p, Z) - index(p, A) == 2",
    "index(p, Z) - 1 > index(p, B) or index(reversed(p), A) - index(reversed(p), Z) >= -1",
    "2 <= index(p, B) != 3 or index(p, A) != 1 + index(p, A) - 1",
    "B in p[1:-1] or Z in p[-2:0:-1]",
    "B in p[index(p, A) + 1 : index(p, Z)] or p[index(p, B) - 1 :] == [A]",
    "all(a < b for a, b in pairs(p)) and p[-1] == Z",
]


@pytest.mark.parametrize("claim", ORDERS)
def test_order_along_a_path(claim):
    for head, path in PATHS[ORDERS.index(claim) % 2 :: 2]:
        agree(head, f"p = {path}\nA, B, Z = grid[0], grid[1], grid[-1]", "True", claim)


@pytest.mark.parametrize(
    "claim",
    [
        "sum(digit[S]) == 4",
        "sum(digit[S]) == 2 * digit[r1c1] + len(S)",
        "sum(digit[c] if c in S else 0 for c in grid) in [3, 5]",
        "sum(digit[c] for c in grid if digit[c] != 2) - sum(digit[S]) == 1",
        "sum(digit[S]) + sum(digit[c] for c in grid if digit[c] > 1) == 8",
        "same([sum(digit[S]), sum(digit[grid - S]), 3])",
    ],
)
@pytest.mark.parametrize("digits", ["[1, 2, 3]", "[0, 1, 2, 3]"])
def test_sums_over_unknown_cells_of_a_house(claim, digits):
    define = f"digit = unknown({digits}, per=grid)\nmark = unknown([0, 1], per=grid)\nS = [c for c in grid if mark[c]]"
    agree("size: 1x3", define, "distinct(digit[grid])", claim)


@pytest.mark.parametrize("head", ["size: 3x3", "size: 2x4\nwrap: both", "size: 2x4\ntiling: hex"])
def test_a_small_area_round_a_known_cell(head):
    define = "mark = unknown([0, 1], per=grid)\nS = [c for c in grid if mark[c]]"
    agree(head, define, "r1c2 in S and 2 * len(S) < 9 - mark[r2c2] and len(S) <= 4", "connected(S)")


def test_a_short_path_from_a_known_cell():
    agree("size: 2x4", "p = path()", "p[0] == r1c2 and len(p) <= 4", "p[-1] == r2c3")


@pytest.mark.parametrize(
    ("head", "define"),
    [
        ("size: 2x3", "P = split(grid)"),
        ("size: 3x3\nholes: r3c3", "mark = unknown([0, 1], per=grid)\nP = areas([c for c in grid if mark[c]])"),
    ],
)
@pytest.mark.parametrize("claim", ["all(p & [r1c1, r2c2] for p in P)", "len(P[r2c2]) == 4 or rectangle(P[r1c3])"])
def test_rectangles_of_any_size(head, define, claim):
    agree(head, define, "rectangle(P[r1c1]) and rectangle(P[r2c2])", claim)


MARKED = "mark = unknown([0, 1], per=grid)\nS = [c for c in grid if mark[c]]"


@pytest.mark.parametrize("head", ["size: 2x3", "size: 2x3\ntiling: hex\nwrap: both"])
def test_a_cell_in_an_unknown_row_and_column(head):
    define = f"{MARKED}\nR, C = unknown([1, 2], empty=True), unknown([1, 2, 3, 4])"
    agree(head, define, "True", "cell(R, C) in S and cell(R + len(S) - 3, C - mark[r1c1]) not in S")


@pytest.mark.parametrize("head", ["size: 2x3", "size: 1x6\nwrap: rows", "size: 2x3\ntiling: hex"])
def test_a_split_into_many_parts(head):
    agree(head, "P = split(grid, parts=4)", "True", "len(P[1]) == 1")


@pytest.mark.parametrize(
    "claim", ["all(distinct([col(c) for c in p]) for p in P)", "joined(P, r1c1, r2c2) or not joined(P, r1c2, r2c3)"]
)
@pytest.mark.parametrize("dear", [0, 2000])
def test_parts_of_one_size_among_unknown_cells(claim, dear, monkeypatch):
    monkeypatch.setattr(session, "_DEAR_ROUND", dear)
    monkeypatch.setattr(session, "_HARD", dear)
    agree("size: 2x3", f"{MARKED}\nP = split(S, size=3)", "True", claim)


def test_each_cell_claims_its_own_share_of_a_test_about_its_part():
    define = "digit = unknown([1, 2, 3], per=grid)\nP = split(grid)"
    agree("size: 2x2", define, "True", "all(distinct(digit[p]) and len(p) != 2 for p in P if r1c1 not in p)")


@pytest.mark.parametrize("large", [1, 14])
def test_areas_whose_sizes_hold_only_if_they_are_there(large, monkeypatch):
    monkeypatch.setattr(graphs, "_UNROLLED", large)
    always = "all(len(areas(S)[c]) == n for c, n in [(r1c1, 2), (r1c3, 3), (r3c2, 3)] if c in S)"
    agree("size: 3x3", MARKED, always, "len(areas(S)[r2c2]) == 3")


@pytest.mark.parametrize("head", ["size: 2x3", "size: 2x3\nwrap: rows"])
def test_two_connected_areas_that_leave_cells_out(head):
    define = "mark = unknown([0, 1, 2], per=grid)\nA, B = [[c for c in grid if mark[c] == n] for n in [1, 2]]"
    agree(head, define, "connected(A)", "connected(B)")


@pytest.mark.parametrize("head", ["size: 3x3", "size: 2x4\nwrap: both", "size: 2x4\ntiling: hex"])
def test_connectivity_written_out_once_cuts_are_dear(head, monkeypatch):
    monkeypatch.setattr(session, "_DEAR_ROUND", 0)
    monkeypatch.setattr(session, "_HARD", 0)
    agree(head, MARKED, "r1c1 in S", "connected(S)")
