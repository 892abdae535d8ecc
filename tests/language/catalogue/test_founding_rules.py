"""Each rule of the founding rulesets and the hidden layers has the solution set that plain Python finds."""

from functools import cache
from itertools import combinations, pairwise, permutations, product

import pytest
from language.catalogue.plain_geometry import KING, SIDES, Spot, areas, moved, shape, sight

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.formats.read import read
from gridwright.solver.session import Session


def solutions(text, *layers):
    """Every answer, as the tokens of each layer in reading order."""
    session, found = Session(build(read(text)), Budget()), []
    while session.solve():
        (filling := session.filling()).verify(session.fixed)
        found.append(tuple(tuple(" ".join(filling.solution()[name]).split()) for name in layers))
        session.require_one(session.differences(filling))
    return sorted(found)


def cells(height, width):
    return [Spot(r, k) for r in range(1, height + 1) for k in range(1, width + 1)]


def tokens(grid, values):
    return tuple(str(values.get(c, ".")) for c in grid)


def shades(grid, shaded):
    return tokens(grid, dict.fromkeys(shaded, "#"))


def labels(grid, parts):
    return tokens(grid, {c: "ABCDEFGHIJ"[n] for n, part in enumerate(sorted(map(sorted, parts))) for c in part})


def subsets(grid):
    return [[c for c, inside in zip(grid, picks, strict=True) if inside] for picks in product((0, 1), repeat=len(grid))]


def blocks(grid, height=2, width=2):
    windows = [[moved(c, move) for move in product(range(height), range(width))] for c in grid]
    return [window for window in windows if set(window) <= set(grid)]


def touching(one, other, moves=SIDES):
    return [(a, b) for a in one for move in moves if (b := moved(a, move)) in other]


def fillings(boxes, fixed=()):
    """Each box holds 1 to n once, and no digit repeats in a row or column."""
    found = [dict(fixed)]
    for box in boxes:
        tried = (d | dict(zip(box, p, strict=True)) for d in found for p in permutations(range(1, len(box) + 1)))
        found = [
            d
            for d in tried
            if all(d[c] == n for c, n in fixed)
            and all(d[a] != d[b] for a in box for b in d if a != b and (a.r == b.r or a.k == b.k))
        ]
    return found


FOUR = cells(4, 4)
FOUR_BOXES = [block for block in blocks(FOUR) if block[0].r % 2 and block[0].k % 2]
sudokus = cache(lambda: fillings(FOUR_BOXES))


def is_cave(grid, shaded):
    height, width = grid[-1]
    edged = all(any(c.r in (1, height) or c.k in (1, width) for c in wall) for wall in areas(shaded))
    return edged and len(areas([c for c in grid if c not in shaded])) == 1


def is_rectangle(part):
    return len(part) == len({c.r for c in part}) * len({c.k for c in part})


def test_sudoku_and_latin():
    assert solutions("size: 4x4\nrules: [sudoku]", "digits") == sorted((tokens(FOUR, d),) for d in sudokus())
    squares = fillings([FOUR[i : i + 4] for i in range(0, 16, 4)])
    assert solutions("size: 4x4\nrules: [latin]", "digits") == sorted((tokens(FOUR, d),) for d in squares)


@pytest.mark.parametrize(
    "strokes", [["r1c1 r2c2 r2c3"], ["r1c1 r1c2", "r1c2 r2c1"], ["r2c2 r2c3 r3c3"], ["r2c2 r3c3 r4c3"]]
)
def test_region_whispers(strokes):
    steps = [pair for stroke in strokes for pair in pairwise(Spot(int(c[1]), int(c[3])) for c in stroke.split())]
    boxes = [box for box in FOUR_BOXES if any(set(step) & set(box) for step in steps)]

    def fits(d, gaps):
        return all(
            abs(d[a] - d[b]) >= gap for box, gap in zip(boxes, gaps, strict=True) for a, b in steps if {a, b} & set(box)
        )

    wanted = [(tokens(FOUR, d),) for d in sudokus() if any(fits(d, p) for p in permutations(range(2, 7), len(boxes)))]
    assert solutions(f"size: 4x4\nrules: [sudoku, region-whispers: {strokes}]", "digits") == sorted(wanted)


def typed(test):
    return lambda boxes, d: any(
        all(s != t or test(a, b, d) for (a, s), (b, t) in combinations(zip(boxes, kinds, strict=True), 2))
        for kinds in product("FG", repeat=len(boxes))
        if [k for box, k in zip(boxes, kinds, strict=True) if (1, 1) in box] == ["F"]
    )


def counts_touching(boxes, d):
    box = next((box for box in boxes if (1, 2) in box), [])
    return d.get((1, 2)) == len({a for a, _ in touching(box, set(d) - set(box))})


TYPES = "box-types: {names: [F, G], given: {r1c1: F}}"
BOX_RULES = {
    "": lambda boxes, d: True,
    "one-per-box: r1c1 r2c3 r3c2": lambda boxes, d: all(len(set(b) & {(1, 1), (2, 3), (3, 2)}) == 1 for b in boxes),
    "counts-touching-cells: r1c2": counts_touching,
    "border-whispers: 1": lambda boxes, d: all(
        d[a] != d[b] for x, y in combinations(boxes, 2) for a, b in touching(x, y)
    ),
    "border-whispers: 2": lambda boxes, d: all(
        abs(d[a] - d[b]) >= 2 for x, y in combinations(boxes, 2) for a, b in touching(x, y)
    ),
    f"{TYPES}, same-type-apart": typed(lambda a, b, d: not touching(a, b, KING)),
    f"{TYPES}, antireplica": typed(lambda a, b, d: all(d[x] != d[y] for x, y in zip(a, b, strict=True))),
    f"{TYPES}, disjoint-by-type": typed(lambda a, b, d: all(d[x] != d[y] for x, y in zip(a, b, strict=True))),
}


@cache
def deconstructions(count):
    grid, given = cells(4, 5), ((Spot(1, 1), 1), (Spot(1, 2), 2))
    placed = [some for some in combinations(blocks(grid), count) if len({c for box in some for c in box}) == 4 * count]
    return [(boxes, d) for boxes in placed if blocks(grid)[0] in boxes for d in fillings(boxes, given) if d[2, 1] == 3]


@pytest.mark.parametrize(("rule", "count"), [*((rule, 3) for rule in BOX_RULES), ("border-whispers: 2", "any")])
def test_deconstruction_and_its_clues(rule, count):
    text = f"size: 4x5\nrules: [deconstruction: {{box: 2x2, count: {count}}}, {rule}]\n"
    text += "givens: [12..., 3...., ....., .....]\nanswer: digits"
    placed = [one for n in (range(1, 5) if count == "any" else [count]) for one in deconstructions(n)]
    wanted = sorted((tokens(cells(4, 5), d),) for boxes, d in placed if BOX_RULES[rule](boxes, d))
    assert wanted
    assert solutions(text, "digits") == wanted


def no_block_within(grid, some):
    return not any(set(block) <= set(some) for block in blocks(grid))


SHADING_RULES = {
    "shading": lambda grid, dark, light: True,
    "cave": lambda grid, dark, light: is_cave(grid, dark),
    "cave, no-2x2: unshaded": lambda grid, dark, light: is_cave(grid, dark) and no_block_within(grid, light),
    "shading, connected-cells: shaded": lambda grid, dark, light: len(areas(dark)) <= 1,
    "nurikabe": lambda grid, dark, light: len(areas(dark)) <= 1 and no_block_within(grid, dark),
    "yin-yang": lambda grid, *both: all(len(areas(some)) <= 1 and no_block_within(grid, some) for some in both),
    "choco-banana": lambda grid, dark, light: (
        all(map(is_rectangle, areas(dark))) and not any(map(is_rectangle, areas(light)))
    ),
    "cave, area-size: {r2c2: 4}": lambda grid, dark, light: (
        is_cave(grid, dark) and any((2, 2) in part and len(part) == 4 for part in areas(dark) + areas(light))
    ),
}


@pytest.mark.parametrize("rule", SHADING_RULES)
def test_shadings(rule):
    grid = cells(*(size := (2, 3) if rule == "shading" else (3, 4)))
    wanted = [dark for dark in subsets(grid) if SHADING_RULES[rule](grid, dark, [c for c in grid if c not in dark])]
    assert solutions(f"size: {size[0]}x{size[1]}\nrules: [{rule}]", "shading") == sorted(
        (shades(grid, s),) for s in wanted
    )


@pytest.mark.parametrize("n", [1, 3, 4, 6])
def test_sight_sum_or_wall_size(n):
    grid, clue, wanted = cells(3, 3), Spot(2, 1), []
    for dark in [dark for dark in subsets(grid) if is_cave(grid, dark)]:
        for d in [d for box in blocks(grid) for d in fillings([box], [(Spot(2, 2), 1)]) if d[min(d)] <= d[max(d)] == 4]:
            seen = [d[c] for c in sight(clue, [c for c in grid if c not in dark]) if c in d]
            wall = next((wall for wall in areas(dark) if clue in wall), None)
            if len(wall) == n if wall else sum(seen) == n and len(set(seen)) == len(seen):
                wanted.append((tokens(grid, d), shades(grid, dark)))
    text = f"""size: 3x3
define: |
  def few():
      assert digit[r2c2] == 1 and digit[filled][-1] == 4
rules: [deconstruction: {{box: 2x2, count: 1}}, cave, few, sight-sum-or-wall-size: {{r2c1: {n}}}]"""
    assert solutions(text, "digits", "shading") == sorted(wanted)


def cuts(region, count, joined=True):
    found = {
        frozenset(tuple(c for c, m in zip(region, picks, strict=True) if m == n) for n in range(count))
        for picks in product(range(count), repeat=len(region))
        if len(set(picks)) == count
    }
    return [sorted(parts, key=len) for parts in found if not joined or all(len(areas(p)) == 1 for p in parts)]


def coloured(test):
    def some_colouring(regions):
        ways = product(*[[dict(zip(parts, p, strict=True)) for p in permutations("rg")] for parts in regions])
        return any(all(test(one, other) for one, other in combinations(way, 2)) for way in ways)

    return some_colouring


def sizes_differ(regions):
    return all(len(set(map(len, parts))) == len(parts) for parts in regions)


def neighbours(one, other):
    return [(a, b) for a in one for b in other if touching(a, b)]


GROUP_RULES = {
    "": lambda regions: True,
    "different-sizes": sizes_differ,
    "group-size: {r1c1: 2}": lambda regions: any((1, 1) in part and len(part) == 2 for part in regions[0]),
    "one-of-each-colour, different-colours-across-borders": coloured(
        lambda one, other: all(one[a] != other[b] for a, b in neighbours(one, other))
    ),
    "different-shapes-across-borders": lambda regions: all(
        shape(a) != shape(b) for one, other in combinations(regions, 2) for a, b in neighbours(one, other)
    ),
    "different-sizes, one-of-each-colour, different-colours-across-borders, different-colour-orders": lambda regions: (
        sizes_differ(regions)
        and coloured(
            lambda one, other: (
                all(one[a] != other[b] for a, b in neighbours(one, other))
                and not (neighbours(one, other) and [*one.values()] == [*other.values()])
            )
        )(regions)
    ),
}


@pytest.mark.parametrize("joined", [True, False])
@pytest.mark.parametrize("rule", GROUP_RULES)
def test_trichroma(rule, joined):
    layout = ["AABBBC", "AABBCC"] if joined else ["AAAB", "ABBB"]
    grid = cells(len(layout), len(layout[0]))
    regions = [[c for c in grid if layout[c.r - 1][c.k - 1] == name] for name in sorted(set("".join(layout)))]
    ways = [way for way in product(*[cuts(region, 2, joined) for region in regions]) if GROUP_RULES[rule](way)]
    text = f"size: 2x{len(layout[0])}\nregions: {layout}\n"
    text += f"rules: [split-regions: {{parts: 2, connected: {joined}}}, {rule}]"
    assert solutions(text, "groups") == sorted((labels(grid, [p for parts in way for p in parts]),) for way in ways)


def test_given_colours_are_part_of_the_answer_when_it_says_so():
    text = "size: 1x4\nregions: [AAAA]\nrules: [split-regions: 2, one-of-each-colour, group-colour: {r1c2: green}]"
    wanted = ["green green green red", "green green red red", "red green green green"]
    assert solutions(f"{text}\nanswer: [colours]", "colours") == [(tuple(row.split()),) for row in wanted]


def tilings(left, size):
    if not left:
        return [[]]
    firsts = [[left[0], *rest] for rest in combinations(left[1:], size - 1) if len(areas([left[0], *rest])) == 1]
    return [[first, *others] for first in firsts for others in tilings([c for c in left if c not in first], size)]


@pytest.mark.parametrize("boxes", [False, True])
def test_chaos_construction(boxes):
    given = [(Spot(1, k), k) for k in range(1, 5)] + [(Spot(2, 1), 3)]
    grids = fillings(FOUR_BOXES if boxes else [FOUR[i : i + 4] for i in range(0, 16, 4)], given)
    ways = [(d, parts) for parts in tilings(FOUR, 4) for d in grids if all(len({d[c] for c in p}) == 4 for p in parts)]
    text = f"size: 4x4\nrules: [chaos-construction{', sudoku' * boxes}]\ngivens: ['1234', '3...', '....', '....']"
    assert solutions(text, "digits", "regions") == sorted((tokens(FOUR, d), labels(FOUR, parts)) for d, parts in ways)


@pytest.mark.parametrize(("rule", "factor"), [("doublers", 2), ("negators", -1), ("nullifiers", 0)])
def test_modifiers(rule, factor):
    cage, wanted = FOUR[:3], []
    for d, columns in product([d for d in sudokus() if d[4, 4] == 1], permutations(range(1, 5))):
        dark = [Spot(r, k) for r, k in enumerate(columns, 1)]
        spread = all(set(box) & set(dark) for box in FOUR_BOXES) and len({d[c] for c in dark}) == 4
        if spread and sum(d[c] * (factor if c in dark else 1) for c in cage) == 7:
            wanted.append((tokens(FOUR, d), shades(FOUR, dark)))
    text = (
        f"size: 4x4\nrules: [sudoku, {rule}, sum-cage: {{r1c1 r1c2 r1c3: 7}}]\ngivens: ['....', '....', '....', '...1']"
    )
    assert solutions(text, "digits", "shading") == sorted(wanted)


def walks(grid, start, length):
    found = [[start]]
    for _ in range(length - 1):
        found = [[*walk, c] for walk in found for _, c in touching(walk[-1:], grid) if c not in walk]
    return found


def keeps_clear(walk, ring=False):
    def apart(i, j):
        return min(j - i, len(walk) - (j - i)) if ring else j - i

    return all(
        apart(i, j) <= (1 if touching([a], [b]) else 2)
        for (i, a), (j, b) in combinations(enumerate(walk), 2)
        if touching([a], [b], KING)
    )


@pytest.mark.parametrize("clear", [False, True])
def test_single_loop(clear):
    grid, wanted = cells(4, 4), set()
    rings = [
        w
        for c in grid
        for n in range(4, 17, 2)
        for w in walks([d for d in grid if d > c], c, n)
        if touching(w[-1:], [c])
    ]
    for ring in [ring for ring in rings if not clear or keeps_clear(ring, ring=True)]:
        ends = {c: (ring[i - 1], ring[(i + 1) % len(ring)]) for i, c in enumerate(ring)}
        ways = dict(zip("nsew", [(-1, 0), (1, 0), (0, 1), (0, -1)], strict=True))
        wanted.add((tokens(grid, {c: "".join(x for x, m in ways.items() if moved(c, m) in ends[c]) for c in ring}),))
    assert solutions(f"size: 4x4\nrules: [single-loop{', loop-never-touches' * clear}]", "loop") == sorted(wanted)


def test_rising_snakes_and_counted_areas():
    def snakes(d, head):
        return [w for w in walks(FOUR, head, 4) if keeps_clear(w) and all(d[a] < d[b] for a, b in pairwise(w))]

    wanted = [d for d in sudokus() if any(not {*a} & {*b} for a in snakes(d, FOUR[0]) for b in snakes(d, FOUR[6]))]
    text = "size: 4x4\nrules: [sudoku, snakes: {heads: r1c1 r2c3, length: 4}, rising-snakes]"
    assert solutions(text, "digits") == sorted((tokens(FOUR, d),) for d in wanted)
    grid = cells(2, 3)
    sizes = [(dark, part) for dark in subsets(grid) for part in areas(dark) + areas(set(grid) - set(dark))]
    text = "size: 2x3\nrules: [shading, counts-area: r1c2]\ngivens: ['1.1', '111']"
    wanted = [(("1", str(len(p)), *"1111"), shades(grid, dark)) for dark, p in sizes if (1, 2) in p and len(p) <= 3]
    assert solutions(text, "digits", "shading") == sorted(wanted)
