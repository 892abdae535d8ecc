"""What each word means. No argument is blank, a pair comes as a list, and a key as a function."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cmp_to_key, lru_cache, partial
from itertools import combinations, pairwise
from typing import Any, TypeAlias

from gridwright.grid.board import Grid, Onward
from gridwright.grid.cells import Cell, Move
from gridwright.grid.parts import components
from gridwright.grid.polyominoes import polyomino
from gridwright.grid.shapes import offsets_of, orientations
from gridwright.reference.values import (
    Layer,
    List,
    Pair,
    Parts,
    Ring,
    Set,
    Shape,
    Value,
    equal,
    is_whole,
    less,
    listed,
    members,
    truth,
)

Key: TypeAlias = Callable[[Value], Value]
Moves: TypeAlias = tuple[Move, ...]


def onward(grid: Grid, moves: Moves | Onward | None) -> Onward:
    """Where one step leads: by the moves, or as a formula or a layer says."""
    return moves if callable(moves) else grid.steps(moves)


def lists_of(groups: Iterable[Iterable[Value]], like: List | None = None) -> List:
    return listed(map(List, groups), like)


def in_reading_order(parts: Iterable[Iterable[Cell]]) -> List:
    return lists_of(sorted(map(sorted, parts)))


def _sorted(xs: List, key: Key = lambda x: x, reverse: bool = False) -> List:
    keyed = [(found, x) for x in xs if is_whole(found := key(x))]
    order = cmp_to_key(lambda one, other: less(other, one) - less(one, other))
    return List([x for _, x in sorted(keyed, key=lambda pair: order(pair[0]), reverse=reverse)])


def _extreme(largest: bool) -> Callable[..., Value]:
    def word(*values: Any, key: Key = lambda x: x) -> Value:
        xs = members(values[0]) if len(values) == 1 else List(values)
        return next(iter(_sorted(xs, key, largest)), None)

    return word


def _range(*numbers: int) -> List | None:
    return None if numbers[2:] == (0,) else List(range(*numbers))


def _zip(*lists: List) -> List:
    return (Ring if all(isinstance(xs, Ring) for xs in lists) else List)(map(List, zip(*lists, strict=False)))


def _set(xs: List) -> Set:
    return Set([x for i, x in enumerate(xs) if not any(equal(earlier, x) for earlier in xs[:i])])


def _ring(xs: List) -> List:
    closes = not isinstance(xs, Ring) and len(xs) > 2 and equal(xs[0], xs[-1])
    return Ring(xs[:-1]) if closes else listed(xs, like=xs)


def _distinct(xs: List) -> bool:
    if not any(isinstance(x, List) for x in xs):
        return len(set(xs)) == len(xs)
    return not any(equal(a, b) for a, b in combinations(xs, 2))


def steps(xs: List, n: int = 2) -> List | None:
    if n < 1:
        return None
    round_again = xs + xs[: n - 1] if isinstance(xs, Ring) and n <= len(xs) else xs
    return lists_of((round_again[i : i + n] for i in range(len(round_again) - n + 1)), like=xs)


def _runs(xs: List, key: Key) -> List:
    keys = [key(x) for x in xs]
    closed = isinstance(xs, Ring)
    starts = [i for i in range(len(xs)) if not ((i or closed) and equal(keys[i - 1], keys[i]))] or [0][: len(xs)]
    ends = [*starts[1:], len(xs) + (starts[0] if starts and closed else 0)]
    return lists_of(((xs + xs)[i:j] for i, j in zip(starts, ends, strict=False) if keys[i] is not None), like=xs)


def _accepts(xs: List, rules: List, starts: List, ends: List) -> bool:
    states = set(starts)
    for x in xs:
        states = {
            following
            for state, symbols, following in rules
            if state in states and x in (symbols if isinstance(symbols, List) else [symbols])
        }
    return not states.isdisjoint(ends)


def _sight(grid: Grid, cell: Cell, cells: List, moves: Moves | None = None) -> List:
    seen = [cell]
    for move in grid.steps(moves).moves:
        here = cell
        while (here := grid.step(here, move)) != cell and here in cells.as_set:
            seen.append(here)
    return List(dict.fromkeys(seen))


def areas(grid: Grid, cells: List, moves: Moves | Onward | None = None, key: Key = lambda cell: True) -> List:
    keys = {cell: found for cell in cells if (found := key(cell)) is not None}
    linked: dict[Cell, list[Cell]] = {cell: [] for cell in keys}
    for cell in keys:
        for other in onward(grid, moves)(cell):
            if equal(keys.get(other), keys[cell]):
                linked[cell].append(other)
                linked[other].append(cell)
    return in_reading_order(components(keys, linked.__getitem__))


def _segments(line: List, cuts: List) -> List:
    linked: dict[Cell, list[Cell]] = {cell: [] for cell in line}
    for a, b in steps(line) or ():
        if not any(a in cut and b in cut for cut in cuts):
            linked[a].append(b)
            linked[b].append(a)
    return in_reading_order(components(linked, linked.__getitem__))


def _are_places(xs: List) -> bool:
    return all(is_whole(x) and len(x) == 2 for x in xs)


def _offsets(grid: Grid, xs: List) -> list[Move]:
    """A shape is given by cells, or by the moves to them."""
    return offsets_of(grid, xs) if all(isinstance(x, Cell) for x in xs) else list(xs)


def _shape(grid: Grid, xs: List) -> Shape | None:
    return Shape(orientations(_offsets(grid, xs), grid.tiling)[0]) if _are_places(xs) else None


def _rectangle(grid: Grid, cells: List) -> bool:
    rows, columns = {cell.row for cell in cells}, {cell.col for cell in cells}
    tops = {cell.row for cell in cells if grid.step(cell, (-1, 0)).row not in rows}
    lefts = {cell.col for cell in cells if grid.step(cell, (0, -1)).col not in columns}
    return 0 < len(cells.as_set) == len(rows) * len(columns) and len(tops) <= 1 and len(lefts) <= 1


def _polyomino(text: str) -> List | None:
    offsets = polyomino(text)
    return None if offsets is None else List(map(Pair, offsets))


def _placements(grid: Grid, offsets: List, cells: List) -> List | None:
    if not offsets or not _are_places(offsets):
        return None
    turns = orientations(_offsets(grid, offsets), grid.tiling)
    laid = {frozenset(grid.step(first, offset) for offset in turn) for turn in turns for first in cells}
    return in_reading_order(some for some in laid if len(some) == len(turns[0]) and some <= cells.as_set)


def _joined(whole: List, a: Cell, b: Cell) -> bool:
    if isinstance(whole, Parts):
        return a in whole.homes and whole.homes[a] == whole.homes.get(b)
    following = whole[1:] + whole[:1] if isinstance(whole, Ring) and len(whole) > 1 else whole[1:]
    return any(step in ((a, b), (b, a)) for step in zip(whole, following, strict=False))


def _near(grid: Grid, start: Cell | List, moves: Moves | None = None) -> List:
    cells = {start} if isinstance(start, Cell) else set(start)
    return List(sorted({other for cell in cells for other in grid.neighbours(cell, moves)} - cells))


@lru_cache(maxsize=16)
def words_on(grid: Grid, digits: tuple[int, ...]) -> Mapping[str, Callable[..., Value]]:
    """Every word but `clued` and those that need a witness. `digits` are the file's, if it gives any."""
    return {
        "len": len,
        "sum": sum,
        "product": math.prod,
        "min": _extreme(largest=False),
        "max": _extreme(largest=True),
        "abs": abs,
        "all": lambda xs: all(map(truth, xs)),
        "any": lambda xs: any(map(truth, xs)),
        "range": _range,
        "zip": _zip,
        "enumerate": lambda xs, start=0: lists_of(enumerate(xs, start), like=xs),
        "reversed": lambda xs: listed(reversed(xs), like=xs),
        "sorted": _sorted,
        "set": _set,
        "list": lambda xs: listed(xs, like=xs),
        "ring": _ring,
        "index": lambda xs, x: next((i for i, member in enumerate(xs) if equal(member, x)), None),
        "distinct": _distinct,
        "same": lambda xs: all(equal(a, b) for a, b in combinations(xs, 2)),
        "consecutive": lambda xs: all(b == a + 1 for a, b in pairwise(sorted(xs))),
        "steps": steps,
        "pairs": lambda xs: lists_of(combinations(xs, 2)),
        "accepts": _accepts,
        "row": lambda cell: int(cell.row) - grid.origin.row + 1,
        "col": lambda cell: int(cell.col) - grid.origin.col + 1,
        "cell": lambda r, k: cell if (cell := grid.origin.step((int(r) - 1, int(k) - 1))) in grid else None,
        "around": lambda place: List(grid.cells_around(place)),
        "corners_of": lambda cell: Ring(grid.corners_of(cell)) if cell in grid else None,
        "middle": grid.middle,
        "mirrored": grid.mirrored,
        "stacked": lambda first, second: Layer(first.at, second=Layer(second.at)),
        "blocks": lambda h, w: lists_of(grid.blocks(h, w)) if min(h, w) > 0 else None,
        "ray": lambda cell, move: None if move == (0, 0) else List(grid.beyond(cell, move)),
        "near": partial(_near, grid),
        "sight": partial(_sight, grid),
        "runs": _runs,
        "areas": partial(areas, grid),
        "segments": _segments,
        "letters": List,
        "connected": lambda cells, moves=None: len(areas(grid, cells, moves)) <= 1,
        "shape": partial(_shape, grid),
        "rectangle": partial(_rectangle, grid),
        "polyomino": _polyomino,
        "placements": partial(_placements, grid),
        "joined": _joined,
        "usual_boxes": lambda n=None: in_reading_order(grid.standard_boxes(n)),
        "digit_range": lambda n: List(digits or range(1, n + 1)),
    }


@lru_cache(maxsize=64)
def as_moves(xs: List) -> tuple[Move, ...] | None:
    """One move or several, as several. Anything else makes no sense."""
    several = [xs] if xs and not isinstance(xs[0], List) else xs
    return tuple((move[0], move[1]) for move in several) if _are_places(List(several)) else None
