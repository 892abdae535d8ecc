"""The shading genres' whole solution sets, against brute force."""

from itertools import groupby

import pytest
from pencil_answers import shadings_of
from pencil_brute import apart, beside, cells, has_2x2, parts, seen, shadings, whole

GRID = cells(3, 4)
HOLED = cells(3, 4, [(2, 2)])


def agree(text, allowed, grid=GRID):
    expected = shadings(grid, allowed)
    assert expected
    assert shadings_of(f"size: 3x4\n{'holes: r2c2' if grid is HOLED else ''}\n{text}") == expected


def test_circles():
    agree(
        "rules: [shaded-apart, shaded-cell: r1c1, unshaded-cell: [r2c2, r3c4]]",
        lambda black, white: apart(black) and (1, 1) in black and {(2, 2), (3, 4)} <= white,
    )


def test_yin_yang():
    agree(
        "rules: [yin-yang, shaded-cell: r1c1]",
        lambda black, white: (1, 1) in black and all(whole(c) and not has_2x2(c) for c in (black, white)),
    )


@pytest.mark.parametrize("grid", [GRID, HOLED])
@pytest.mark.parametrize(("typed", "sizes"), [("3", [3]), ("4", [4]), ("'?'", range(9)), ("'<4'", range(4))])
def test_kurodoko(grid, typed, sizes):
    agree(
        f"rules: [kurodoko, sight-count: {{r2c3: {typed}}}]",
        lambda black, white: apart(black) and whole(white) and (2, 3) in white and len(seen((2, 3), white)) in sizes,
        grid,
    )


def test_cave():
    def allowed(black, white):
        walls_reach_out = all(wall - {(2, 2), (2, 3)} for wall in parts(black))
        return walls_reach_out and whole(white) and (1, 2) in white and len(seen((1, 2), white)) == 3

    agree("rules: [cave, sight-count: {r1c2: 3}]", allowed)


@pytest.mark.parametrize("numbers", ["1123 2314 3241", "11.. 1.2. ..2."])
def test_hitori(numbers):
    rows = numbers.split()

    def allowed(black, white):
        left = [(r, k, rows[r - 1][k - 1]) for r, k in white if rows[r - 1][k - 1] != "."]
        repeats = len({(r, n) for r, _, n in left}) < len(left) or len({(k, n) for _, k, n in left}) < len(left)
        return apart(black) and whole(white) and not repeats

    agree("rules: [hitori]\nanswer: [shading]\ngivens: |\n  " + "\n  ".join(rows), allowed)


@pytest.mark.parametrize("grid", [GRID, HOLED])
@pytest.mark.parametrize(("typed", "counts"), [("0", [0]), ("2", [2]), ("'?'", range(5))])
def test_akari(grid, typed, counts):
    floor = set(grid) - {(1, 4), (2, 3)}

    def allowed(bulbs, _):
        lit = set().union(*(seen(bulb, floor) for bulb in bulbs))
        alone = all(seen(bulb, floor) & bulbs == {bulb} for bulb in bulbs)
        return lit == floor and alone and len(beside((2, 3)) & bulbs) in counts

    agree(f"rules: [akari: r1c4, bulbs-beside: {{r2c3: {typed}}}]", allowed, grid)


@pytest.mark.parametrize("clues", [{(1, 1): 3, (3, 4): 2}, {(2, 2): "?"}, {(1, 1): "?", (2, 4): 2}, {(2, 3): 7}])
def test_nurikabe(clues):
    def allowed(black, white):
        fits = all([clues[c] for c in land & set(clues)] in ([len(land)], ["?"]) for land in parts(white))
        return fits and set(clues) <= white and whole(black) and not has_2x2(black)

    typed = ", ".join(f"r{r}c{k}: '{n}'" for (r, k), n in clues.items())
    agree(f"rules: [nurikabe, numbered-islands, island: {{{typed}}}]", allowed)


def test_an_island_alone_may_share_its_land():
    def allowed(_, white):
        return all(any(c in land and len(land) == 4 for land in parts(white)) for c in [(1, 1), (2, 2)])

    agree("rules: [island: {r1c1: 4, r2c2: 4}]", allowed)


@pytest.mark.parametrize(
    ("typed", "capes"), [("cape: [r1c1, r3c4]", {(1, 1): 0, (3, 4): 0}), ("cape: {r1c1: 4}", {(1, 1): 4})]
)
def test_nurimisaki(typed, capes):
    def allowed(black, white):
        circled = {c for c in white if len(beside(c) & white) == 1} == set(capes)
        lengths = all(n in (0, len(seen(c, white))) for c, n in capes.items())
        return circled and lengths and whole(white) and not has_2x2(white) and not has_2x2(black)

    agree(f"rules: [nurimisaki, {typed}]", allowed)


def runs_round(c, black):
    ring = [
        (c[0] + r, c[1] + k) in black
        for r, k in zip([-1, -1, -1, 0, 1, 1, 1, 0], [-1, 0, 1, 1, 1, 0, -1, -1], strict=True)
    ]
    start = ring.index(False) if False in ring else 0
    return sorted(len(list(run)) for on, run in groupby(ring[start:] + ring[:start]) if on) or [0]


@pytest.mark.parametrize("clue", ["0", "1", "7", "8", "?", "1 5", "2 2", "? 3", "? ?", "1 1 3", "? 1 ?", "1 1 1 1"])
def test_tapa_clue(clue):
    def allowed(black, _):
        runs, known = runs_round((2, 2), black), [int(n) for n in clue.split() if n != "?"]
        return (
            (2, 2) not in black
            and len(runs) == len(clue.split())
            and all(runs.count(n) >= known.count(n) for n in known)
        )

    assert shadings_of(f"size: 3x3\nrules: [tapa-clue: {{r2c2: {clue.split()}}}]") == shadings(cells(3, 3), allowed)


def test_tapa_with_a_clue_on_the_edge():
    agree(
        "rules: [tapa, tapa-clue: {r1c2: [1, 2]}]",
        lambda black, _: (
            (1, 2) not in black and runs_round((1, 2), black) == [1, 2] and whole(black) and not has_2x2(black)
        ),
    )
