"""Random tiny puzzles of each puzz.link genre, and every answer that could be entered on one, for pencil_checker.py."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, permutations, product
from random import Random

from gridwright.formats.genres import GENRES, WAYS
from gridwright.formats.puzzlink import places
from gridwright.formats.puzzlink.layouts import LAYOUTS, ROOMS
from gridwright.formats.sheet import Sign, Value, rooms_of
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell

Links = frozenset[tuple[Cell, Cell]]

# Where the usual size has too many answers to try, or none that keeps the rules.
SIZES = {
    **dict.fromkeys(("doppelblock", "sudoku", "star-battle"), (4, 4)),
    **dict.fromkeys(("futoshiki", "rooms-of-factors", "skyscrapers"), (3, 3)),
    **dict.fromkeys(("five-cells", "pentominous"), (3, 5)),
    **dict.fromkeys(("four-cells", "tetrominous", "heteromino"), (3, 4)),
    **dict.fromkeys(("double-choco", "sashigane", "l-route"), (2, 5)),
    **dict.fromkeys(("aqre", "lits", "mochinyoro", "statue-park"), (3, 4)),
    **dict.fromkeys(("arukone", "easy-as-abc", "gokigen", "numberlink"), (3, 3)),
    **dict.fromkeys(("magnets", "shakashaka"), (2, 3)),
    "hashi": (3, 4),
    "kakuro": (2, 2),
    "kropki": (2, 3),
    "kakurasu": (2, 3),
}
LATIN = ("doppelblock", "sudoku", "futoshiki", "rooms-of-factors", "skyscrapers")
PIECES = {"five-cells": 5, "pentominous": 5, "four-cells": 4, "tetrominous": 4, "heteromino": 3}
_SHIP_PARTS = ("top", "bottom", "left", "right", "middle", "whole", "top-left", "bottom-right")


def _value(genre: str, kind: str, random: Random) -> Value:
    def number(least: int = 0, most: int = 4) -> int | str:
        return "?" if random.random() < 0.1 else random.randint(least, most)

    def maybe() -> int | None:
        return random.choice((None, None, 0, 1, 2))

    least = GENRES[genre].numbers.start
    if kind == "number":
        given = GENRES[genre].meanings[kind] in ("givens", "room-product")
        if genre == "araf":
            return random.choice((0, 1, 2, 3, 5, 7, 9, "?"))
        return random.randint(least, 2) if given else number(least, random.choice((2, 4, 4, 6)) + least - 1)
    values: dict[str, Value] = {
        "outside": random.randint(least, 3),
        "list": tuple(number(1, 3) if genre == "japanese-sums" else random.randint(1, 2) for _ in range(maybe() or 1)),
        "runs": tuple(number(1, 3) for _ in range(random.randint(1, 2))),
        "arrows": tuple(way for way in WAYS if random.random() < 0.3) or ("up",),
        "pointer": (number(0, 1), random.choice(WAYS)),
        "wall": (random.choice(("white", "grey", "black")), *random.choice([(None, None), (1, random.choice(WAYS))])),
        "compass": (maybe(), maybe(), maybe(), maybe()),
        "poles": (maybe(), random.randint(0, 1)),
        "letter": random.choice({"tetrominous": "ILOST", "magnets": "+-", "easy-as-abc": "AB"}.get(genre, "LNPUVY")),
        "first": random.choice("AB"),
        "way": random.choice(WAYS),
        "tatami": random.choice("+-|?"),
        "ship": random.choice(_SHIP_PARTS),
        "difference": random.randint(1, 2),
        "corner": random.randint(0, 2),
        "largest": 2 if genre == "easy-as-abc" else 3,
        "stars": 1,
        "shapes": tuple(sorted(random.choices(("1", "2", "3", "xx/x"), k=random.randint(1, 2)))),
        **dict.fromkeys(WAYS, number(0, 1)),
        **dict.fromkeys(("sum-right", "sum-down"), random.randint(3, 12)),
    }
    return random.choice((None, 2, 3, 4)) if genre == "balance-loop" else values.get(kind)


def _rooms(grid: Grid, random: Random) -> list[Sign]:
    share = random.choice((0.35, 0.55))
    cuts = [Sign("border", edge) for edge in grid.edges if random.random() < share]
    home = {cell: room[0] for room in rooms_of(grid, cuts) for cell in room}
    return [sign for sign in cuts if home[sign.cells[0]] != home[sign.cells[1]] or random.random() < 0.1]


def random_signs(genre: str, grid: Grid, random: Random) -> list[Sign]:
    meanings, layout = GENRES[genre].meanings, LAYOUTS[genre]
    signs = _rooms(grid, random) if meanings.get("border") == "regions" else []
    for kind in sorted(meanings.keys() - {"inner-border", "border"}):
        count = random.choice((0, 1, 1, 2, 3, 4) if len(meanings) < 4 else (0, 1, 1, 2))
        count = random.randint(3, 7) if genre == "hashi" else count
        if meanings[kind] == "holds-digit":  # the site takes no number there, and so checks none
            continue
        if kind in ("largest", "stars", "shapes"):
            signs.append(Sign(kind, (), _value(genre, kind, random)))
        elif kind in ("outside", "list", "poles", "first"):
            views = places.two_sides(grid, ()) if genre in ("nonogram", "kakurasu") else places.four_sides(grid, ())
            chosen = views if genre in ("nonogram", "kakurasu") else random.sample(views, count + 1)
            signs += [Sign(kind, (), _value(genre, kind, random), view) for view in chosen]
        elif kind == "group":
            cells = random.sample(grid.cells, 4)
            signs += [Sign(kind, tuple(sorted(cells[2 * n : 2 * n + 2])), n + 1) for n in range(min(2, count + 1))]
        else:
            spots: list[Cells] = places.cells(grid, ())
            if kind in ("greater", "difference", "white-dot", "black-dot"):
                spots, count = places.edges(grid, ()), 3 * count
            elif kind in ("corner", "dot"):
                spots = places.corners(grid, ()) if kind == "corner" else places.inner_points(grid, ())
                spots = [at for at in spots if genre != "mid-loop" or at[0] not in grid.corners]
            elif layout.codec is ROOMS:
                spots = places.rooms(grid, signs)
            count = len(spots) // 2 if kind == "grey" else count // 2 if meanings[kind] == "holes" else count
            signs += [
                Sign(kind, at, _value(genre, kind, random)) for at in random.sample(spots, min(count, len(spots)))
            ]
    return signs


def random_address(genre: str, size: tuple[int, int], random: Random) -> str:
    """An address with a few random clues. Those that it has no code for are left out."""
    grid, layout = Grid(*size), LAYOUTS[genre]
    signs = random_signs(genre, grid, random)
    flags = [flag for flag in layout.flags if random.random() < 0.2]
    parts = [layout.name, "".join(flags), str(grid.width), str(grid.height), layout.codec.write(grid, signs)]
    return "https://puzz.link/p?" + "/".join(filter(None, parts))


def shadings(cells: Cells) -> Iterator[frozenset[Cell]]:
    """Each differs from the one before in one cell, which spares the checker work."""
    for number in range(2 ** len(cells)):
        yield frozenset(cell for place, cell in enumerate(cells) if (number ^ number >> 1) >> place & 1)


@cache
def loops(grid: Grid) -> list[Links]:
    found = []

    def extend(way: list[Cell]) -> None:
        for cell in grid.neighbours(way[-1]):
            if cell == way[0] and len(way) > 2 and way[1] < way[-1]:
                found.append(frozenset((min(step), max(step)) for step in zip(way, [*way[1:], cell], strict=True)))
            elif cell > way[0] and cell not in way:
                extend([*way, cell])

    for first in grid.cells:
        extend([first])
    return found


def steps_between(one: Cell, other: Cell) -> list[tuple[Cell, Cell]]:
    way = [Cell(r, k) for r in range(one.row, other.row + 1) for k in range(one.col, other.col + 1)]
    return list(pairwise(way))


def link_counts(grid: Grid, islands: list[Cell] | None) -> Iterator[dict[tuple[Cell, Cell], int]]:
    """Every way to draw lines between neighbours, or up to two bridges between islands that see each other."""
    pairs = list(grid.edges)
    if islands is not None:
        pairs = [pair for line in grid.rows + grid.columns for pair in pairwise(c for c in line if c in islands)]
    for counts in product(range(2 if islands is None else 3), repeat=len(pairs)):
        yield dict(zip(pairs, counts, strict=True))


def divisions(grid: Grid, size: int | None) -> Iterator[list[frozenset[Cell]]]:
    """Every way to cut the grid into connected parts, perhaps all of one size."""

    def around(cell: Cell, free: frozenset[Cell]) -> set[frozenset[Cell]]:
        level = found = {frozenset([cell])}
        while level and len(next(iter(level))) != size:
            level = {part | {d} for part in level for c in part for d in grid.neighbours(c) if d in free - part}
            found = level if size else found | level
        return found

    def cut(free: frozenset[Cell]) -> Iterator[list[frozenset[Cell]]]:
        if not free:
            yield []
        for part in around(min(free), free) if free else ():
            yield from ([part, *rest] for rest in cut(free - part))

    return cut(frozenset(grid.cells))


def fillings(grid: Grid, values: list[int | None], latin: bool) -> Iterator[dict[Cell, int | None]]:
    """Every way to put the values in the cells. With `latin`, only those in which no number repeats in a line."""
    if not latin:
        return (dict(zip(grid.cells, each, strict=True)) for each in product(values, repeat=len(grid.cells)))
    lines = set(permutations([*values, *[None] * grid.width][: grid.width]))
    stacks: list[tuple[tuple[int | None, ...], ...]] = [()]
    for _ in grid.rows:
        stacks = [
            (*stack, line)
            for stack in stacks
            for line in lines
            if not any(a is not None and a == b for above in stack for a, b in zip(above, line, strict=True))
        ]
    return (dict(zip(grid.cells, sum(stack, ()), strict=True)) for stack in stacks)
