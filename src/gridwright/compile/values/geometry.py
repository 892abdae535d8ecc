"""Words that look across the grid from unknown cells: near, sight and runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gridwright.compile.values.choices import Either, for_each_option, like
from gridwright.compile.values.comparing import membership
from gridwright.compile.values.lists import (
    Entry,
    Mask,
    Order,
    Ring,
    Route,
    entries,
    from_mask,
    gather,
    known_cells,
    listed,
    mask,
)
from gridwright.compile.values.positions import arranged, walked_route
from gridwright.compile.values.value import Value, as_cell
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell, Move
from gridwright.grid.parts import components
from gridwright.ir.logic import all_of, any_of, both, defined, either, implies, negate
from gridwright.ir.nodes import Node, Test, kind_of
from gridwright.ir.scalars import compare, select
from gridwright.meter import spend

_PEN = 20  # cells


def near(grid: Grid, cells: Value, moves: tuple[Move, ...]) -> Value:
    """The cells one move from these, and not among them."""
    if type(cells) is Cell:
        return tuple(sorted(set(grid.neighbours(cells, moves))))
    inside = mask(listed([cells]) if kind_of(cells) is Cell else cells)
    spend(len(inside) * len(moves))
    sources: dict[Cell, list[Test]] = {}
    for cell, test in inside.items():
        for other in grid.neighbours(cell, moves):
            sources.setdefault(other, []).append(test)
    beside = {cell: both(any_of(tests), negate(inside.get(cell, False))) for cell, tests in sources.items()}
    return from_mask(beside, defined(cells))


def sight(grid: Grid, cell: Value, cells: Value, moves: tuple[Move, ...]) -> Value:
    """The cell, then each straight ray from it while inside `cells`."""
    if isinstance(cell, Node):
        return for_each_option(cell, lambda known: sight(grid, known, cells, moves))
    cell = as_cell(cell)
    if known := known_cells(cells):
        visible = [cell]
        for move in moves:
            here = cell
            while (here := grid.step(here, move)) != cell and here in known:
                visible.append(here)
        spend(len(visible))
        return tuple(dict.fromkeys(visible))
    inside = membership(cells)
    exists = defined(cells)
    seen: dict[Cell, Test] = {cell: exists}
    found: list[Entry] = [(exists, cell)]
    for move in moves:
        here, clear = grid.step(cell, move), exists
        while here != cell and (clear := both(clear, inside(here))) is not False:
            found.append((both(clear, negate(seen.get(here, False))), here))
            seen[here] = either(seen.get(here, False), clear)
            here = grid.step(here, move)
    return gather(found, exists)


def runs(xs: Value, keyed: Callable[[Value], Test], alike: Callable[[Value, Value], Test]) -> Value:
    """The longest stretches of members whose keys are alike, round a loop too. A member with no key is in none."""
    if isinstance(xs, Either):
        return xs.each(lambda branch: runs(branch, keyed, alike))
    closed = isinstance(xs, Ring)
    if (route := walked_route(xs)) and (short := _short_runs(route, [x for _, x in entries(xs)], keyed, alike)):
        return like(xs, short, Ring)
    found = list(arranged(xs))
    starts: list[Test] = []
    for i, (guard, value) in enumerate(found):
        follows: list[Test] = []
        gap: Test = True
        for earlier_guard, earlier in reversed((found[i + 1 :] if closed else []) + found[:i]):
            follows.append(all_of((gap, earlier_guard, alike(earlier, value))))
            if (gap := both(gap, negate(earlier_guard))) is False:
                break
        starts.append(all_of((guard, keyed(value), negate(any_of(follows)))))
    if closed:  # one run all the way round begins with the first member
        unbroken = negate(any_of(starts))
        for i, (guard, value) in enumerate(found):
            starts[i] = either(starts[i], all_of((unbroken, guard, keyed(value))))
            unbroken = both(unbroken, negate(guard))
    stretches: list[Entry] = []
    for i, (start, (_, value)) in enumerate(zip(starts, found, strict=True)):
        if start is False:
            continue
        members: list[Entry] = [(True, value)]
        going: Test = True
        for later_guard, later in found[i + 1 :] + (found[:i] if closed else []):
            if (going := both(going, implies(later_guard, alike(value, later)))) is False:
                break
            members.append((both(going, later_guard), later))
        stretches.append((start, gather(members)))
    return like(xs, gather(stretches, defined(xs)), Ring)


def step_on(level: Mask, onward: Callable[[Cell], Sequence[tuple[Cell, Test]]]) -> Mask:
    """Where a walk is one step later. `onward` gives the cells after one, each with the test that it goes there."""
    ways: dict[Cell, list[Test]] = {}
    for cell, here in level.items():
        for other, step in onward(cell):
            ways.setdefault(other, []).append(both(here, step))
    return {cell: test for cell, some in ways.items() if (test := any_of(some)) is not False}


def _short_runs(
    route: Route, values: Sequence[Value], keyed: Callable[[Value], Test], alike: Callable[[Value, Value], Test]
) -> Value:
    """The runs of a list with a member for each cell of a path. Each is followed step by step from its first cell.

    That is cheap while the key pens each run into a few cells, as boxes do. Otherwise the result is None.
    """
    held = dict(zip(route.cells, values, strict=True))
    onward: dict[Cell, list[tuple[Cell, Test]]] = {cell: [] for cell in held}
    entered: dict[Cell, list[tuple[Cell, Test]]] = {cell: [] for cell in held}
    for arc, (a, b) in route.walks(2):
        if (test := both(arc, alike(held[a], held[b]))) is not False:
            onward[a].append((b, test))
            entered[b].append((a, test))
    pens = components(held, lambda c: [d for d, _ in (*onward[c], *entered[c])])
    room = {cell: len(pen) for pen in pens for cell in pen}
    if max(room.values()) > _PEN:
        return None
    able = {cell: both(route.members[cell], keyed(value)) for cell, value in held.items()}
    starts = {cell: both(able[cell], negate(any_of([test for _, test in entered[cell]]))) for cell in held}
    if route.closed:  # one run all the way round begins where the loop does
        unbroken = negate(any_of(starts.values()))
        starts = {c: either(start, all_of((unbroken, able[c], route.at(0)[c]))) for c, start in starts.items()}

    def run_from(first: Cell) -> Value:
        distances: dict[Cell, list[tuple[Test, int]]] = {first: [(True, 0)]}
        level: Mask = {first: True}
        for distance in range(1, room[first]):
            spend(len(level))
            level = step_on(level, lambda cell: [step for step in onward[cell] if step[0] != first])
            for cell, test in level.items():
                distances.setdefault(cell, []).append((test, distance))
        cells = list(distances)
        order = Order(lambda i, j: compare("<", select(distances[cells[i]]), select(distances[cells[j]])))
        return gather([(any_of([test for test, _ in distances[c]]), held[c]) for c in cells], order=order)

    return gather([(start, None if start is False else run_from(c)) for c, start in starts.items()], order=route.order)
