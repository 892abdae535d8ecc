"""Whole solution sets on each kind of board, against geometry that is written out here and shares nothing."""

from itertools import combinations, permutations, product

import pytest
from checkout import ROOT

import gridwright
from gridwright import PuzzleError
from gridwright.file.write import write
from gridwright.grid.cells import Cell


def torus(height, width, down=True, across=True):
    def step(r, k, dr, dk):
        return (r + dr) % height if down else r + dr, (k + dk) % width if across else k + dk

    return lambda r, k: {step(r, k, *move) for move in [(0, 1), (1, 0), (0, -1), (-1, 0)]}


def hexagons(r, k):
    shifted = r % 2  # rows count from 0 here
    return {(r, k - 1), (r, k + 1), *[(r + dr, k + dk - 1 + shifted) for dr in (-1, 1) for dk in (0, 1)]}


BOARDS = {
    "size: 3x4\nwrap: both": torus(3, 4),
    "size: 3x4\nwrap: rows": torus(3, 4, down=False),
    "size: 3x4\nwrap: columns": torus(3, 4, across=False),
    "size: 3x4\ntiling: hex": hexagons,
    "size: 3x4\ntiling: hex\nwrap: rows": lambda r, k: {(a, b % 4) for a, b in hexagons(r, k)},
}
CELLS = set(product(range(3), range(4)))
SUBSETS = [set(some) for n in range(13) for some in combinations(sorted(CELLS), n)]


def parts(cells, near):
    left, found = set(cells), []
    while left:
        part = [left.pop()]
        for cell in part:
            part += near(*cell) & left
            left -= near(*cell)
        found.append(set(part))
    return found


def count(text):
    counted = gridwright.load(text).count()
    assert counted.complete
    return counted.count


def claiming(head, claim, rules="shading", more=""):
    return count(f"{head}\ndefine: |\n  {more}\n  def it():\n      assert {claim}\nrules: [{rules}, it]")


@pytest.mark.parametrize("head", BOARDS)
def test_two_connected_areas_may_touch_as_a_checkerboard_where_the_board_allows(head):
    near = BOARDS[head]
    halves = [s for s in SUBSETS if len(s) == 6 and len(parts(s, near)) == len(parts(CELLS - s, near)) == 1]
    assert claiming(head, "len(shaded) == 6 and connected(shaded) and connected(unshaded)") == len(halves)


@pytest.mark.parametrize("head", BOARDS)
def test_an_area_is_counted_out_though_the_board_has_odd_cycles(head):
    near = BOARDS[head]
    wanted = [s for s in SUBSETS if (0, 0) in s and len(s) == 5 and len(parts(s, near)) == 1]
    assert claiming(head, "len(areas(shaded)[r1c1]) == 5 and len(shaded) == 5") == len(wanted)


@pytest.mark.parametrize("head", BOARDS)
def test_loops(head):
    near = BOARDS[head]
    walks, loops = [[(0, 0)]], 0
    for walk in walks:
        loops += len(walk) > 2 and walk[0] in near(*walk[-1])
        walks += [[*walk, cell] for cell in near(*walk[-1]) & CELLS if cell not in walk and len(walk) < 6]
    assert claiming(head, "r1c1 in loop and len(loop) < 7", "single-loop") == loops // 2


@pytest.mark.parametrize(
    ("head", "claim", "wanted"),
    [
        ("size: 4x4\nwrap: both", "shape(shaded) == shape([(0, 0), (0, 1), (1, 0)])", 16 * 4),
        ("size: 4x4\nwrap: rows", "rectangle(shaded) and len(shaded) == 4", 3 * 4 + 4 + 4),
        ("size: 1x5\nwrap: rows", "len(sight(r1c1, shaded)) == 3 and len(shaded) == 2", 3),
        ("size: 1x5\nwrap: rows", "len(runs(rows[0], shaded)) == 2", 5 * 4),
        ("size: 3x3\nwrap: both", "all(len(block & shaded) == 4 for block in blocks(2, 2))", 1),
        ("size: 3x3\ntiling: hex", "shape(shaded) == shape([r1c1, r1c2, r2c1])", 8),
        ("size: 3x3\ntiling: hex", "shape(shaded) == shape([(0, 0), (0, 1), (0, 2)])", 3 + 2 + 2),
        ("size: 3x3\ntiling: hex", "shaded == sight(r1c1, grid, DOWN_RIGHT) == [r1c1, r2c1, r3c2]", 1),
        ("size: 3x3\ntiling: hex\nholes: r1c1 r3c1 r2c3", "shaded == grid - border", 1),
    ],
)
def test_words_take_their_meaning_from_the_board(head, claim, wanted):
    assert claiming(head, claim) == wanted


@pytest.mark.parametrize(
    ("claim", "keeps"),
    [
        ("joined(pieces, r1c1, r1c2)", lambda found: (0, 1) in found[0]),
        ("not joined(pieces, r1c1, r1c2)", lambda found: (0, 1) not in found[0]),
        ("len(pieces[r1c1]) == 4", lambda found: len(found[0]) == 4),
        ("len(pieces) == 2", lambda found: len(found) == 2),
        ("all(len(piece) <= 4 for piece in pieces)", lambda found: max(map(len, found)) <= 4),
        ("all(len(pieces[a]) == len(pieces[b]) for a, b in edges)", lambda found: len(set(map(len, found))) == 1),
    ],
)
def test_lines_may_join_two_neighbours_by_a_way_round(claim, keeps):
    cells = sorted(product(range(2), range(3)))
    edges = [{a, b} for a, b in combinations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]

    def pieces(drawn):
        return sorted(parts(cells, lambda *c: {d for edge in drawn if c in edge for d in edge}), key=min)

    wanted = sum(keeps(pieces(drawn)) for n in range(8) for drawn in combinations(edges, n))
    define = f"lines = links()\n  def it():\n      pieces = areas(grid, lines)\n      assert {claim}"
    assert count(f"size: 2x3\ndefine: |\n  {define}\nrules: [it]") == wanted


def test_hexagons_have_three_directions_of_lines():
    lines = [[(0, 0), (0, 1)], [(1, 0), (1, 1)], [(0, 0), (1, 0)], [(0, 1), (1, 1)], [(0, 1), (1, 0)]]
    fillings = (dict(zip(product((0, 1), repeat=2), d, strict=True)) for d in product((1, 2, 3), repeat=4))
    wanted = sum(all(f[a] != f[b] for a, b in lines) for f in fillings)
    assert count("size: 2x2\ntiling: hex\ndigits: 1-3\nrules: [latin]") == wanted == 6


def latin_squares(n):
    rows = product(permutations(range(1, n + 1)), repeat=n)
    return [square for square in rows if all(len(set(column)) == n for column in zip(*square, strict=True))]


def test_each_grid_has_its_own_lines_digits_and_rules():
    head = "grids: {big: r1c1 r3c3, small: r3c3 r4c4}\nrules:\n  - latin\n"
    shared = [(a, b) for a in latin_squares(3) for b in latin_squares(2) if a[2][2] == b[0][0]]
    assert count(head) == len(shared)
    diagonal = [a for a, _ in shared if len({a[i][i] for i in range(3)}) == 3]
    assert count(f"{head}  - falling-diagonal:\n    in: big") == len(diagonal)
    assert count(f"{head}  - falling-diagonal") == 0
    assert count(f"{head}  - skyscraper: {{left r3: 2}}\n    in: small") == sum(b[0] == (1, 2) for _, b in shared)
    assert count(f"{head}  - skyscraper: {{left r3: 1}}") == sum(a[2][0] == 3 for a, _ in shared)


def test_cells_outside_have_their_own_digits_and_lines_run_through_them():
    text = "grids: {main: r2c1 r3c2}\noutside: {r1c1: 0-5}\nrules: [latin, thermo: r2c1 r1c1]"
    assert count(text) == 4 + 3


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("size: 2x3\nrules: [fence-loop]", 40),  # the cycles of a 3x4 grid of points
        ("size: 2x2\ntiling: hex\nrules: [fence-loop]", 14),  # every connected set of the four cells
        ("size: 2x2\ntiling: hex\nrules: [slitherlink]", 14),
        ("size: 1x2\nrules: [walls, wall-count: {r1c1: 1}]", 4 * 2**3),
        ("size: 3x3\nrules: [crossing-loop]", 13 + 2),  # the plain loops, and two figures of eight
        ("size: 1x3\ndefine: |\n  bridges = links(most=2)\nrules: []", 3**2),
        ("size: 2x2\nrules: [two-digit-cells, latin]", 6),
    ],
)
def test_other_layers(text, wanted):
    assert count(text) == wanted


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("size: 3x3\ntiling: hex\nrules: [nurikabe]", "'nurikabe' needs a grid of squares"),
        ("size: 3x3\ntiling: hex\nrules: [latin, anti-knight]", "'KNIGHT' has no meaning among hexagons"),
        ("size: 3x3\ntiling: hex\nrules: [latin, sandwich: {top c1: 0}]", "no line runs straight"),
        ("size: 3x3\nwrap: both\nrules: [cave]", "'cave' needs the edge"),
        ("size: 3x3\nwrap: rows\nrules: [slitherlink]", "does not wrap"),
        ("size: 3x3\ntiling: hex\nwrap: both", "even number of rows"),
        ("size: 3x3\nwrap: sideways", "cannot wrap"),
        ("size: 3x3\noutside: r1c1", "only if the file has 'grids'"),
        ("size: 3x3\ngrids: {a: r1c1 r4c4}", "off the 3x3 board"),
        ("grids: {a: r1c1 r2c2}\nrules: [{latin: , in: b}]", "no grid 'b'"),
        ("size: 3x3\nrules: [odd: r1.5c1.5]", "needs a cell"),
        ("size: 3x3\nrules: [white-corner-pearl: r1c1]", "needs a corner"),
    ],
)
def test_what_makes_no_sense_is_refused(text, words):
    with pytest.raises(PuzzleError, match=words):
        gridwright.load(text).model()


@pytest.mark.parametrize("path", sorted((ROOT / "examples/boards").glob("*.yaml")), ids=lambda path: path.stem)
def test_each_example_is_unique_can_be_checked_and_survives_being_written(path):
    puzzle = gridwright.load(path)
    verdict = puzzle.solve()
    assert verdict.status == "unique"
    checked = puzzle.check(dict(verdict.solution))
    assert checked.ok and checked.complete
    assert puzzle.candidates().settled().tokens == verdict.solution.tokens
    assert write(gridwright.load(write(puzzle.document)).document) == write(puzzle.document)
    assert gridwright.load(write(puzzle.document)).solve().solution == verdict.solution


def test_a_layer_of_ones_own_takes_givens_and_gives_a_code():
    own = 'define: |\n  mark = unknown(["A", "B"], per=grid)\n  def it():\n      assert distinct(mark[grid])\n'
    puzzle = gridwright.load(f"size: 1x2\n{own}rules: [it]\ngivens: {{mark: {{r1c2: A}}}}\ncode: row 1")
    assert (puzzle.solve().solution, puzzle.solve().code) == ({"mark": ["B A"]}, "BA")
    assert gridwright.load(write(puzzle.document)).document.layer_givens == puzzle.document.layer_givens
    assert not puzzle.audit().redundant


@pytest.mark.parametrize("gap", ["...", "   ", ""])
def test_a_samurai_typed_as_text(gap):
    puzzle = gridwright.load(ROOT / "examples/boards/samurai.yaml")
    grid, givens = puzzle.document.grid, puzzle.document.givens
    rows = ("".join(str(givens.get(cell, ".")) if cell in grid else "_" for cell in row) for row in grid.frame)
    typed = gridwright.load("\n".join(rows).replace("___", gap)).document
    assert typed.givens == givens and typed.grid.cells == grid.cells and Cell(1, 10) not in typed.grid
