"""What the words for cells and areas compile to."""

from __future__ import annotations

from collections.abc import Callable
from itertools import permutations

from gridwright.compile.run import Run
from gridwright.compile.values import geometry, partitions, shapes, unknowns
from gridwright.compile.values.cases import by_cases
from gridwright.compile.values.choices import Either, as_members, for_each_option
from gridwright.compile.values.keys import Key
from gridwright.compile.values.links import Following
from gridwright.compile.values.lists import Ring, Senseless, entries, gather, holds_scalars, mask, truth
from gridwright.compile.values.partitions import Areas, Partition
from gridwright.compile.values.paths import links_of
from gridwright.compile.values.value import Outline, Value, as_cell, as_int, as_term, as_tuple
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell, Move
from gridwright.grid.polyominoes import polyomino
from gridwright.grid.shapes import offsets_of, orientations, placements
from gridwright.ir.logic import all_of, any_of, both, defined, negate
from gridwright.ir.nodes import Node, Test, bounds, check_span
from gridwright.ir.scalars import equals, select
from gridwright.ir.tables import small_leaves, tabulate
from gridwright.meter import spend
from gridwright.shortcuts import OFF, Shortcut

Moves = tuple[Move, ...]


def _cell(run: Run, r: Node | int, k: Node | int) -> Value:
    grid = run.grid
    if bounds(r)[0] > grid.height or bounds(k)[0] > grid.width:
        return None

    def at(row: int | None, col: int | None) -> Cell | None:
        cell = None if row is None or col is None else grid.origin.step((row - 1, col - 1))
        return cell if cell and cell in grid else None

    if isinstance(r, Node) and isinstance(k, Node) and Shortcut.LOOKUPS not in OFF:
        leaves = small_leaves((r, k))
        if not leaves or (len(leaves) > 1 and any(leaf.operands for leaf in leaves)):
            return _cell_by_cases(grid, r, k)
    return tabulate(at, r, k)


def _cell_by_cases(grid: Grid, r: Node, k: Node) -> Value:
    """Each test of a row and a column is shared by all the cells that are worked out from the same two numbers."""
    spend(len(grid.cells) * 2)
    top, left = grid.origin
    rows, columns = set(r.numbers), set(k.numbers)
    places = [(cell.row - top + 1, cell.col - left + 1, cell) for cell in grid.cells]
    return select([(both(equals(r, i), equals(k, j)), cell) for i, j, cell in places if i in rows and j in columns])


def _coordinate(axis: int) -> Callable[[Run, Value], Value]:
    return lambda run, c: tabulate(lambda cell: cell and int(cell[axis]) - run.grid.origin[axis] + 1, as_term(c))


def _corners_of(run: Run, c: Value) -> Value:
    grid = run.grid
    return for_each_option(c, lambda cell: Ring([(True, at) for at in grid.corners_of(cell)]) if cell in grid else None)


def _of_two_places(function: Callable[[Grid, Cell, Cell], Cell | None]) -> Callable[[Run, Value, Value], Value]:
    return lambda run, one, other: tabulate(
        lambda a, b: a and b and function(run.grid, a, b), *map(as_term, (one, other))
    )


def _blocks(run: Run, h: int, w: int) -> Value:
    if h < 1 or w < 1:
        raise Senseless("A block is at least 1 by 1.")
    spend(len(run.grid.cells) * min(h, run.grid.height) * min(w, run.grid.width) // 4)
    return run.grid.blocks(h, w)


def _ray(run: Run, c: Value, move: Move) -> Value:
    if move == (0, 0):
        raise Senseless("A ray needs a move that goes somewhere.")
    return for_each_option(c, lambda known: run.grid.beyond(known, move))


def _areas(run: Run, cells: Value, moves: Moves | Following | None = None, key: Key | None = None) -> Partition:
    onward = moves if isinstance(moves, Following) else run.grid.steps(moves).both_ways()
    if key is None and not isinstance(onward, Following):
        return partitions.areas(cells, onward).blank_unless(defined(cells))
    known = ("areas", cells, onward, key and key.source, type(key).__name__)
    if known not in run.worked_out:
        keyed = {cell: both(inside, not key or key.has(cell)) for cell, inside in mask(cells).items()}
        members = {cell: test for cell, test in keyed.items() if test is not False}

        def link(a: Cell, b: Cell) -> Test:
            joined = not isinstance(onward, Following) or onward.joins(a, b)
            return all_of((members[a], members[b], not key or key.alike(a, b), joined))

        graph = partitions.graph_of(members, onward, link, tidy=not isinstance(onward, Following))
        most = key.source.most if key and isinstance(key.source, Areas) and Shortcut.PART_BOUNDS not in OFF else None
        if most and graph.operands:
            unknowns.keep_within(graph, 1, most, run.requirer())
        run.worked_out[known] = partitions.areas_of(graph, most).blank_unless(defined(cells))
    found = run.worked_out[known]
    assert isinstance(found, Partition)
    return found


def _segments(run: Run, line: Value, cuts: Value) -> Value:
    if isinstance(line, Either):
        return line.each(lambda branch: _segments(run, branch, cuts))
    links, members = links_of(line), mask(line)
    cutting: dict[tuple[Cell, Cell], list[Test]] = {}
    for guard, cut in entries(cuts):
        held = mask(as_members(cut))
        spend(len(held) ** 2)
        for a, b in permutations(held, 2):
            cutting.setdefault((a, b), []).append(all_of((guard, held[a], held[b])))
    onward: dict[Cell, list[Cell]] = {cell: [] for cell in members}
    for a, b in links:
        if a != b and a in members and b in members:
            onward[a].append(b)

    def link(a: Cell, b: Cell) -> Test:
        return all_of((members[a], members[b], links[a, b], negate(any_of(cutting.get((a, b), ())))))

    graph = partitions.graph_of(members, onward.__getitem__, link)
    return partitions.areas_of(graph).blank_unless(both(defined(line), defined(cuts)))


def _connected(run: Run, cells: Value, moves: Moves | Following | None = None) -> Test:
    return both(defined(cells), partitions.connected(_areas(run, cells, moves)))


def _as_offsets(run: Run, places: tuple[Value, ...]) -> list[Move]:
    if places and all(type(place) is Cell for place in places):
        return offsets_of(run.grid, [as_cell(place) for place in places])
    pairs = [as_tuple(place) for place in places]
    if not all(len(pair) == 2 and None not in pair for pair in pairs):
        raise Senseless("An offset is two numbers, such as (1, 2).")
    return [(as_int(r), as_int(k)) for r, k in pairs]


def _shape(run: Run, xs: Value) -> Value:
    if holds_scalars(xs):
        return shapes.shape(run.grid, xs)
    return by_cases(xs, lambda known: Outline(orientations(_as_offsets(run, as_tuple(known)), run.grid.tiling)[0]))


def _polyomino(run: Run, text: str) -> Value:
    spend(len(text))
    if (offsets := polyomino(text)) is None:
        advice = "Write a letter such as F or L4, a length, or rows such as xx./.xx"
        raise Senseless(f"'{text[:40]}' names no shape.", suggestion=advice)
    return offsets


def _placements(run: Run, offsets: tuple[Value, ...], cells: Value) -> Value:
    if not offsets:
        raise Senseless("A shape to place has at least one offset or cell.")
    room = mask(cells)
    spend(len(offsets) * len(room))
    laid = placements(run.grid, _as_offsets(run, offsets), room)
    return gather([(all_of([room[c] for c in some]), some) for some in laid], defined(cells))


def _joined(run: Run, whole: Value, a: Value, b: Value) -> Test:
    if type(a) is not Cell or type(b) is not Cell:
        return truth(for_each_option(a, lambda c: for_each_option(b, lambda d: _joined(run, whole, c, d))))
    if isinstance(whole, Partition):
        return whole.together(a, b)
    if isinstance(whole, Either):
        return truth(whole.each(lambda branch: _joined(run, branch, a, b)))
    return links_of(whole).get((a, b), False)


def _digit_range(run: Run, n: int) -> Value:
    check_span(n)
    return run.program.digits or tuple(range(1, n + 1))


GRID_WORDS: dict[str, Callable[..., Value]] = {
    "row": _coordinate(0),
    "col": _coordinate(1),
    "cell": _cell,
    "around": lambda run, c: for_each_option(c, run.grid.cells_around),
    "corners_of": _corners_of,
    "middle": _of_two_places(Grid.middle),
    "mirrored": _of_two_places(Grid.mirrored),
    "stacked": lambda run, first, second: unknowns.Stacked(first, second),
    "blocks": _blocks,
    "ray": _ray,
    "near": lambda run, cells, moves=None: geometry.near(run.grid, cells, run.grid.steps(moves).moves),
    "sight": lambda run, c, cells, moves=None: geometry.sight(run.grid, c, cells, run.grid.steps(moves).moves),
    "runs": lambda run, xs, key: geometry.runs(xs, key.has, key.alike),
    "areas": _areas,
    "segments": _segments,
    "letters": lambda run, text: tuple(text),
    "connected": _connected,
    "shape": _shape,
    "rectangle": lambda run, cells: shapes.rectangle(run.grid, cells),
    "polyomino": _polyomino,
    "placements": _placements,
    "joined": _joined,
    "usual_boxes": lambda run, n=None: partitions.fixed(run.grid.standard_boxes(n)),
    "clued": lambda run, rule: run.clued(rule),
    "digit_range": _digit_range,
}
