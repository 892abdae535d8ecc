"""Rules that were once miscounted, with their siblings."""

import json
import textwrap
from itertools import compress, permutations, product
from pathlib import Path

import pytest

import gridwright
from gridwright.errors import PuzzleError
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.grid.parts import components

FAULTS = sorted((Path(__file__).parents[1] / "faults/counts").glob("*.yaml"))
ROW = ["r1c1", "r1c2", "r1c3", "r1c4"]


def load(define, rules="r", size="1x3", more=""):
    return gridwright.load(f"size: {size}\n{more}\ndefine: |\n{textwrap.indent(define, '  ')}\nrules: [{rules}]")


def count(*puzzle, **options):
    counted = load(*puzzle, **options).count()
    assert counted.complete
    return counted.count


def claim(line):
    return f"def r():\n    {line}"


@pytest.mark.parametrize("path", FAULTS, ids=lambda path: path.stem)
def test_a_reported_fault(path):
    case = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    try:
        found = getattr(gridwright.load(path), case["command"])().as_json()
    except PuzzleError:
        found = {"status": "error"}
    assert case["expect"].items() <= found.items()


@pytest.mark.parametrize(
    "test",
    [
        "(S[2], S[0])[:len(S)] == [S[0]]",
        "((S[2], S[0]) + S)[0] == S[0]",
        "(set(reversed(S)) if r1c1 in S else S) == set(S)",
        "same((len(p), col(p[1])) for p in areas(S))",
        "reversed((S[2], S[0]))[0] == S[0]",
        "len(steps(ring(S + S[:1]) if r1c2 in S else S)) == len(S)",
        "[(S[1], S[0])] != [(r1c1, r1c1)]",
    ],
)
def test_an_unknown_list_means_what_each_known_one_does(test):
    def counted(line):
        return count(f"def t(S):\n    return {test}\n{claim(line)}", "shading, r", "1x4")

    lists = [[c for c, shade in zip(ROW, shades, strict=True) if shade] for shades in product((0, 1), repeat=4)]
    known = [f"[c for c in grid if c in [{', '.join(cells)}]]" for cells in lists]
    assert counted("assert t(shaded)") == sum(counted(f"assert shaded == {xs} and t({xs})") for xs in known) > 0


@pytest.mark.parametrize("test", ["(len(S) or S) == 2", "(S or len(S)) == 2", "sum([len(S) or r1c1]) == 1"])
@pytest.mark.parametrize("cells", ["shaded", "grid", "grid[:0]"])
def test_a_number_or_a_list_is_refused_whatever_it_folds_to(test, cells):
    with pytest.raises(PuzzleError, match="must be of one kind"):
        count(f"def t(S):\n    return {test}\n{claim(f'assert t({cells})')}", "shading, r")


@pytest.mark.parametrize(
    "line",
    [
        "assert digit[r1c1] > 0 or r1c1 == 3",
        "assert (1 if digit[r1c1] > 0 else r1c1) == 1",
        "assert all(c + 1 for c in grid if digit[c] > 9)",
        "assert digit[r1c1] > 0 or r1c1 in shaded",
        "assert split(grid, size=1 + 0 * digit[r1c1])",
    ],
)
def test_a_mistake_is_refused_even_where_the_digits_never_reach_it(line):
    with pytest.raises(PuzzleError) as caught:
        count(claim(line))
    assert caught.value.line == 5


@pytest.mark.parametrize("step", ["digit[r1c1] * 0", "digit[r1c1] // 9"])
def test_a_step_that_comes_to_0_is_blank_and_no_mistake(step):
    assert count(claim(f"assert steps(grid, {step}) is blank")) == 27


@pytest.mark.parametrize(
    "line",
    [
        "assert not digit[r1c1] == 2 * unknown([1, 2])",
        "assert (digit[r1c1] == unknown([1, 2])) == False",
        "assert (digit[r1c1] == unknown([1, 2])) + 1 == 1",
        "assert len([c for c in grid if digit[c] == unknown([1, 2])]) == 1",
        "assert (1 if r1c1 in path() else 2) == 2",
        "assert distinct(digit[c] == unknown([1, 2]) for c in grid[:2])",
        "assert (digit[r1c1] == unknown([1, 2]) and 3) == 0",
        "assert not any(len(p) == 2 for p in split(grid))",
        "assert not whisper(path(), 2)",
        "even = digit[r1c1] == 2 * unknown([1, 2]); assert not even",
        "if unknown([0, 1]): assert False",
    ],
)
def test_a_test_that_makes_an_unknown_can_only_be_required(line):
    with pytest.raises(PuzzleError, match="name it first"):
        count(claim(line))


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("k = unknown([1, 2]); assert not digit[r1c1] == 2 * k", 27),
        ("flag = unknown([0, 1]) == 1; assert digit[r1c1] == (1 if flag else 2)", 18),
        ("assert sum(unknown([0, 10]) + d for d in digit[grid]) == 13", 1),
        ("fits = len(split(grid, size=2)) > 0; assert fits or digit[r1c1] == 1", 9),
    ],
)
def test_an_unknown_with_a_name_is_one_value_that_the_solver_picks(line, wanted):
    assert count(claim(line)) == wanted


def test_a_formula_that_makes_an_unknown_is_no_layer():
    with pytest.raises(PuzzleError, match="per=grid"):
        count("def value(c):\n    return digit[c] + unknown([-1, 1])", "{sum-cage: {r1c1 r1c2: 4}}")


def test_a_call_with_a_pair_is_not_taken_for_one_with_a_cell():
    define = "def f(x):\n    return [x]\n" + claim("assert col(f(r1c2)[0]) == 2 and sum(f((1, 2))[0]) == digit[r1c1]")
    assert count(define) == 9


@pytest.mark.parametrize(
    ("define", "rules", "answer", "wanted"),
    [
        ("k = unknown([1, 2])", "latin", ("digits", "k"), 12),
        ("def r():\n    global star\n    star = unknown(grid)", "latin, r", ("digits", "star"), 18),
        ("def r():\n    global stars\n    s = unknown([0, 1], per=grid)\n    stars = s[grid]", "r", ("stars",), 8),
        ("keys = [unknown([1, 2], per=grid[:1]) for n in range(2)]", "latin", ("digits", "keys"), 24),
        ("twice = [2 * d for d in digit[grid]]", "latin", ("digits",), 6),
        ("def r():\n    assert digit[r1c1] == unknown([1, 2])", "latin, r", ("digits",), 4),
        ("", "hitori", ("shading",), 4),
        ("", "hitori, latin", ("digits", "shading"), 24),
        ("", "fillomino, shading", ("shading", "groups"), 24),
        ('@answer("digits")\ndef r():\n    shading()\n    latin()', "r", ("digits",), 6),
        ('@answer("digits")\ndef r():\n    shading()\n    latin()', "r, shaded-apart", ("digits", "shading"), 30),
    ],
)
def test_the_default_answer_is_all_that_the_solver_is_asked_to_find(define, rules, answer, wanted):
    assert (load(define, rules).model().answer, count(define, rules)) == (answer, wanted)


def test_colours_count_up_to_renaming_unless_the_answer_names_them():
    define = 'colour = unknown(["red", "green", "blue"], per=grid)\n'
    assert count(define, "shading") == 8 * 5
    assert count(define, "shading", more="answer: [colours]") == 27


def test_multiple_says_which_part_differs():
    verdict = load("star = unknown(grid)", "latin", more="givens: 1 2 3").solve()
    assert (verdict.status, verdict.as_json()["differs"]) == ("multiple", ["star"])


@pytest.mark.parametrize(
    ("shown", "wanted"),
    [
        ("sorted(grid, key=digit)", 6),
        ("[[c] for c in sorted(grid, key=digit)]", 6),
        ("set(sorted(grid, key=digit))", 1),
        ("[grid, [c for c in grid if digit[c] > 1]]", 3),
        ("choose([grid, reversed(grid)])", 3),
        ("(digit[r1c1] if digit[r1c1] > 1 else blank, digit[r1c2] if digit[r1c2] > 1 else blank)", 6),
    ],
)
def test_what_stands_in_the_answer_keeps_its_identity(shown, wanted):
    assert count(f"shown = {shown}", "latin", more="answer: [shown]") == wanted


def test_overlapping_groups_keep_their_members_but_not_their_order():
    define = "groups = [[c for c in grid if digit[c] != 1], [c for c in grid if digit[c] != 2]]"
    assert count(define, "latin", more="answer: [groups]") == 3


@pytest.mark.parametrize(
    ("part", "cut"), [("p[1:]", slice(1, None)), ("reversed(p)[:3]", slice(1, None)), ("[c for c in p]", slice(None))]
)
def test_a_part_of_a_path_keeps_its_edges(part, cut):
    edges = {frozenset(map(frozenset, zip(o[cut], o[cut][1:], strict=False))) for o in permutations(range(4))}
    define = f"p = path(KING)\nshown = {part}\n" + claim("assert len(p) == 4")
    assert count(define, size="2x2", more="answer: [shown]") == len(edges)


def test_paths_that_meet_are_told_apart_though_they_draw_the_same_edges():
    define = "legs = [path(), path()]\n" + claim(
        "assert legs[0][0] == r1c1 and legs[0][-1] == legs[1][0] and legs[1][-1] == r1c3"
    )
    assert count(define) == 3


@pytest.mark.parametrize(
    ("result", "answers"), [("len(areas(grid, key=shaded)[c])", 4), ("near(c) & shaded", 8), ("digit[c] > 2", 8)]
)
def test_a_formula_of_one_cell_can_be_the_answer(result, answers):
    assert count(f"def shown(c):\n    return {result}", "shading", more="answer: [shown]") == answers


@pytest.mark.parametrize("formula", ["shown(c):\n    return shape(near(c) & shaded)", "shown(a, b):\n    return a < b"])
def test_another_formula_cannot(formula):
    with pytest.raises(PuzzleError, match="shown"):
        count(f"def {formula}", "shading", more="answer: [shown]")


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("joined(parts, r1c1, r1c2)", lambda parts: Cell(1, 2) in parts[0]),
        ("len(parts[r1c1] & rows[1]) == 2", lambda parts: sum(cell.row == 2 for cell in parts[0]) == 2),
        ("all(len(part) <= 4 for part in parts) and r2c2 in parts[r1c1]",
         lambda parts: max(map(len, parts)) <= 4 and Cell(2, 2) in parts[0]),
        ("len(parts) == 2", lambda parts: len(parts) == 2),
    ],
)  # fmt: skip
def test_neighbours_without_a_link_may_be_in_one_area_by_a_way_round(test, holds):
    grid, wanted = Grid(2, 3), 0
    for drawn in product((False, True), repeat=len(grid.edges)):
        ends = {cell: [] for cell in grid.cells}
        for a, b in compress(grid.edges, drawn):
            ends[a].append(b)
            ends[b].append(a)
        wanted += holds(sorted(components(ends, ends.get), key=min))
    assert count(f"pipe = links()\nparts = areas(grid, pipe)\n{claim(f'assert {test}')}", size="2x3") == wanted


def test_a_loop_that_is_cut_once_is_one_segment():
    define = claim("assert [len(part) for part in segments(loop, [[r1c1, r1c2]])] == [len(loop)]")
    assert count(define, "single-loop, r", "2x3") == 3
