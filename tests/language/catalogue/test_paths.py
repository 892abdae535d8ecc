"""Mazes, each against a plain search for every path across a 3x3 grid; and the formulas, pieces and directions."""

from itertools import combinations, pairwise, product

import pytest

from gridwright import load
from gridwright.errors import PuzzleError

CELLS = list(product((1, 2, 3), repeat=2))


def walks(diagonal=False, jumps=(), path=((1, 1),)):
    here = path[-1]
    if here == (3, 3):
        yield path
        return
    for cell in CELLS:
        apart = [abs(x - y) for x, y in zip(here, cell, strict=True)]
        if cell not in path and ((max if diagonal else sum)(apart) == 1 or {here, cell} in jumps):
            yield from walks(diagonal, jumps, (*path, cell))


def steps(path):
    return [set(step) for step in pairwise(path)]


def crosses(path):
    blocks = product((1, 2), repeat=2)
    return any({(r, k), (r + 1, k + 1)} in steps(path) and {(r + 1, k), (r, k + 1)} in steps(path) for r, k in blocks)


def count(*rules, diagonal=False, define=""):
    maze = f"maze: {{start: r1c1, goal: r3c3, diagonal: {diagonal}}}"
    return load(f"size: 3x3\n{define}rules: [{', '.join([maze, *rules])}]").count(limit=1000).count


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize(
    ("entry", "keeps"),
    [
        ("visited: r1c3", lambda path: (1, 3) in path),
        ("one-way: r2c2 r1c2", lambda path: ((1, 2), (2, 2)) not in pairwise(path)),
        ("in-order: r3c1 r1c3", lambda path: (3, 1) in path and (1, 3) in path[path.index((3, 1)) :]),
        (
            "maze-wall: r1c2 r2c2",
            lambda path: (
                not any(
                    step in steps(path)
                    for step in [{(1, 2), (2, k)} for k in (1, 2, 3)] + [{(2, 2), (1, k)} for k in (1, 3)]
                )
            ),
        ),
    ],
)
def test_a_maze(entry, keeps, diagonal):
    assert count(entry, diagonal=diagonal) == sum(keeps(path) and not crosses(path) for path in walks(diagonal))


def test_a_teleport_is_taken_whenever_it_is_entered():
    ends = {(1, 3), (3, 1)}
    wanted = sum(ends in steps(path) or ends.isdisjoint(path) for path in walks(jumps=[ends]))
    assert count("teleport: r1c3 r3c1") == wanted


def test_segments_between_marks():
    define = (
        "define: |\n  def even():\n      assert same(len(s) for s in segments(route, [[r1c2, r1c3], [r2c2, r2c3]]))\n"
    )
    cuts = [{(1, 2), (1, 3)}, {(2, 2), (2, 3)}]

    def lengths(path):
        ends = [0, *[at + 1 for at, step in enumerate(steps(path)) if step in cuts], len(path)]
        return {b - a for a, b in pairwise(ends)}

    assert count("even", define=define) == sum(len(lengths(path)) == 1 for path in walks())


def test_two_named_paths():
    text = "size: 2x3\ndefine: |\n  red, blue = path(), path()\nrules:\n"
    text += "  - path-ends: [{start: r1c1, goal: r2c1, line: red}, {start: r1c3, goal: r2c3, line: blue}]\n"
    assert load(text + "  - paths-apart: [red, blue]").count().count == 3
    assert load(text + "  - paths-apart: {lines: [red, blue], cover: true}").count().count == 2


def test_symmetry_about_an_unknown_centre():
    def is_symmetric(cells):
        return any({(r - a, k - b) for a, b in cells} == set(cells) for r, k in product(range(2, 7), repeat=2))

    wanted = sum(is_symmetric(cells) for size in range(7) for cells in combinations(CELLS[:6], size))
    text = "size: 2x3\ndefine: |\n  def even():\n      assert symmetric(shaded)\nrules: [shading, even]"
    assert load(text).count().count == wanted


def test_a_bank_of_pieces():
    assert load("size: 2x3\nrules: [piece-bank: [2, 2, 2]]").count().count == 3
    assert load("size: 2x2\nrules: [piece-bank: {shapes: [2, xx], every: false}]").count().count == 1 + 4 + 2


POINTS = "define: |\n  def points(c: Cell, way: Direction):\n      assert digit[c] == len(ray(c, way))\n"


@pytest.mark.parametrize(("typed", "digit"), [("right", 3), ("↘", 2), ("Up Right", 1), ("s", 2)])
def test_a_direction_is_a_move(typed, digit):
    verdict = load(f"size: 4x4\n{POINTS}rules: [sudoku, points: {{r2c1: {typed}}}]").solve()
    assert verdict.solution["digits"][1].split()[0] == str(digit)


def test_a_direction_that_the_board_lacks_is_refused():
    with pytest.raises(PuzzleError, match="no meaning among hexagons"):
        load(f"size: 3x3\ntiling: hex\n{POINTS}rules: [points: {{r2c1: up}}]").model()
