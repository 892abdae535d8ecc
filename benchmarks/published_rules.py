"""The rules of the sixteen puzzles in ../shared/published, each from the catalogue and at most ten lines of its own.

The clues stay in that folder, with their authors' names.
"""

from pathlib import Path

import yaml

DECONSTRUCTION = {"deconstruction": {"box": "3x3", "count": 9}}


def outside(sides):
    return {f"{side} {line}": n for side, clues in sides.items() for line, n in clues.items()}


def caves_can_hide_secrets(clues):
    define = """
def counted_walls():
    assert shaded and connected(shaded), "the cave is connected"
    for wall in areas(unshaded):
        assert wall & border, "each wall reaches the edge"
        assert len(wall) <= 9 and distinct(digit[wall]), "no digit repeats in a wall"
        assert all(d <= len(wall) for d in digit[wall]), "no digit exceeds its wall's size"
"""
    circles = [arrow.split()[0] for arrow in clues["arrows"]] + clues["plain_circles"].split()
    return define, ["sudoku", "shading", "counted-walls", {"arrow": clues["arrows"]}, {"unshaded-cell": circles}]


def spelunker(clues):
    define = """
def wall_whispers():
    for a, b in edges:
        if a in shaded and b in shaded:
            assert abs(digit[a] - digit[b]) >= 5, "if {a} and {b} are shaded, they differ by at least 5"
def sight_sum(c: Cell, n: int):
    seen = digit[sight(c, unshaded)]
    assert c in unshaded and distinct(seen) and sum(seen) == n, "{c} sees different digits that sum to {n}"
"""
    return define, ["sudoku", "cave", {"no-2x2": "shaded"}, "wall-whispers", {"sight-sum": clues["sight_sums"]}]


def calm_construction(clues):
    define = """
def in_its_box(c: Cell):
    assert digit[c] == len(boxes[c] & regions[c]), "{c} counts its region's cells in its box"
"""
    return define, ["sudoku", "chaos-construction", {"in-its-box": clues["circles"]}]


def disconnected(clues):
    define = """
pieces = areas(grid, key=regions)
def piece_sum(c: Cell, n: int):
    assert sum(digit[pieces[c]]) == n, "the piece at {c} sums to {n}"
def cross(c: Cell):
    assert digit[c] == len(pieces[c]), "{c} is its piece's size"
"""
    crosses = {"cross": clues["crosses"], "all-given": True}
    return define, [{"chaos-construction": {"diagonal": True}}, {"piece-sum": clues["piece_sums"]}, crosses]


def floating_through_space(clues):
    define = """
def diamond(c: Cell):
    assert digit[c] == len(sight(c, regions[c])), "{c} counts the cells of its region that it sees"
def before_own_number(view: Outside, total: int):
    i = index(digit[view], row(view[0]) if row(view[0]) == row(view[1]) else col(view[0]))
    assert sum(digit[view[:i]]) == total, "the digits before the line's own number sum to {total}"
    first = all(regions[c] == regions[view[0]] for c in view[:i]) and view[i] not in regions[view[0]]
    assert first, "the first border comes just before the line's own number"
"""
    sums = outside(clues["outside_sums"])
    return define, ["chaos-construction", {"diamond": clues["diamonds"]}, {"before-own-number": sums}]


def choco_banana_sandwiches(clues):
    define = """
def part_sandwich(view: Outside, total: int, counted: Cells):
    i, j = sorted([index(digit[view], 1), index(digit[view], 9)])
    assert sum(digit[view[i + 1:j] & counted]) == total, "the counted digits between 1 and 9 sum to {total}"
"""
    columns = {f"top {k}": [n, "shaded"] for k, n in clues["shaded_sandwich_columns"].items()}
    rows = {f"left {r}": [n, "unshaded"] for r, n in clues["unshaded_sandwich_rows"].items()}
    return define, ["sudoku", "choco-banana", {"counts-area": clues["circles"]}, {"part-sandwich": columns | rows}]


def jormungandr(clues):
    return "", [DECONSTRUCTION, {"region-sum": clues["line"]}]


def deconstruction_killer(clues):
    return "", [DECONSTRUCTION, {"cage": clues["cages"]}]


def overheating(clues):
    return "", [DECONSTRUCTION, {"thermo": clues["thermometers"]}]


def x_sums(clues):
    return "", [DECONSTRUCTION, {"x-sum": outside(clues["x_sums"])}]


def bends(clues):
    define = """
def bent_line(bend: Cell, cells: Line):
    region_sum(cells)
    assert digit[bend] == len(set(digit[cells])), "{bend} counts the different digits on its line"
"""
    return define, ["sudoku", {"bent-line": clues["bent_lines"]}]


def factory_loop(clues):
    define = """
def multiples():
    for a, b in edges:
        if joined(loop, a, b):
            assert digit[a] % digit[b] == 0 or digit[b] % digit[a] == 0, "if {a} joins {b}, one divides the other"
def circle(c: Cell):
    assert c in loop and digit[c] == len(boxes[c] & loop), "{c} is on the loop and counts its box's loop cells"
def square(c: Cell):
    assert c not in loop and digit[c] == len(boxes[c] - loop), "{c} is off the loop and counts such cells in its box"
"""
    marks = [{"circle": clues["circles"]}, {"square": clues["squares"]}]
    return define, ["sudoku", "single-loop", "loop-never-touches", "multiples", *marks]


def nurikabe_sight_lines(clues):
    define = """
def islands(circles: Cells):
    for c in circles:
        assert len(areas(unshaded)[c]) == digit[c], "{c} is its island's size"
    for land in areas(unshaded):
        assert len(land & circles) == 1, "each island has one circle"
def water_sight(c: Cell):
    assert c in shaded and digit[c] == len(sight(c, shaded)), "{c} is water and counts the water that it sees"
"""
    return define, ["sudoku", "nurikabe", {"islands": clues["circles"]}, {"water-sight": clues["sight_cells"]}]


def seven_thermosnakes(clues):
    return "", ["sudoku", {"snakes": {"heads": clues["snake_starts"], "length": 7}}, "rising-snakes"]


def doubler_uniqueness(clues):
    define = """
def value(c):
    return 2 * digit[c] if c in shaded else 2 * digit[c] - 1
def different_values(cells: Cells):
    assert distinct(value[cells]), "no digit repeats with the same shade in one kind of clue"
"""
    kinds = {"renban": "renban_lines", "arrow": "arrows", "x-pair": "x_pairs", "black-dot": "black_dots"}
    cells = [" ".join(dict.fromkeys(" ".join(clues[key]).split())) for key in kinds.values()]
    return define, [
        "sudoku",
        "yin-yang",
        *[{rule: clues[key]} for rule, key in kinds.items()],
        {"different-values": cells},
    ]


def some_balancing_product(clues):
    define = """
def balanced(cages: list[Cells]):
    for cells in cages:
        assert cells & shaded and cells & unshaded, "each cage has both shades"
        assert product(digit[cells & shaded]) == sum(digit[cells & unshaded]), "shaded product equals unshaded sum"
    assert distinct(sum(digit[cells & unshaded]) for cells in cages), "no two cages have the same unshaded sum"
"""
    cells = [cage["cells"] for cage in clues["cages"]]
    return define, ["sudoku", "yin-yang", {"cage": clues["cages"]}, {"balanced": cells}]


RULES = {
    "cave-caves-can-hide-secrets": caves_can_hide_secrets,
    "cave-spelunker": spelunker,
    "chaos-calm-construction": calm_construction,
    "chaos-disconnected": disconnected,
    "chaos-floating-through-space": floating_through_space,
    "choco-banana-sandwiches": choco_banana_sandwiches,
    "deconstruction-jormungandr": jormungandr,
    "deconstruction-killer": deconstruction_killer,
    "deconstruction-overheating": overheating,
    "deconstruction-x-sums": x_sums,
    "line-bends": bends,
    "loop-factory-loop": factory_loop,
    "nurikabe-sight-lines": nurikabe_sight_lines,
    "snake-seven-thermosnakes": seven_thermosnakes,
    "yin-yang-doubler-uniqueness": doubler_uniqueness,
    "yin-yang-some-balancing-product": some_balancing_product,
}


def puzzle(folder: Path, name: str) -> tuple[str, list[str]]:
    """The text of a puzzle file for the published puzzle, and its stored digits."""
    source = yaml.safe_load((folder / f"{name}.yaml").read_text(encoding="utf-8"))
    define, rules = RULES[name](source["clues"])
    file = {"size": source["size"], "define": define.strip(), "rules": rules, "givens": source.get("givens")}
    text = yaml.safe_dump({key: value for key, value in file.items() if value}, sort_keys=False, width=10_000)
    return text, source["solution"]["digits"]
