"""Words that look across the grid from unknown cells: near, sight and runs."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.expr.choices import Either, for_each_option
from gridwright.expr.comparing import membership
from gridwright.expr.lists import Entry, from_mask, gather, known_cells, mask
from gridwright.expr.logic import all_of, any_of, both, defined, implies, negate
from gridwright.expr.nodes import Node, Test, Value, kind_of
from gridwright.expr.positions import arranged
from gridwright.expr.work import spend
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell, Move


def near(grid: Grid, cells: Value, moves: tuple[Move, ...]) -> Value:
    """The cells one move from these, and not among them."""
    if type(cells) is Cell:
        return tuple(sorted(set(grid.neighbours(cells, moves)) - {cells}))
    inside = mask((cells,) if kind_of(cells) == "cell" else cells)
    spend(len(inside) * len(moves))
    sources: dict[Cell, list[Test]] = {}
    for cell, test in inside.items():
        for other in grid.neighbours(cell, moves):
            sources.setdefault(other, []).append(test)
    beside = {cell: both(any_of(tests), negate(inside.get(cell, False))) for cell, tests in sources.items()}
    return from_mask(beside, defined(cells))


def sight(cell: Value, cells: Value, moves: tuple[Move, ...]) -> Value:
    """The cell, then each straight ray from it while inside `cells`."""
    if isinstance(cell, Node):
        return for_each_option(cell, lambda known: sight(known, cells, moves))
    if known := known_cells(cells):
        visible = [cell]
        for down, across in moves:
            here = cell
            while (down or across) and (here := here.step((down, across))) in known:
                visible.append(here)
        spend(len(visible))
        return tuple(dict.fromkeys(visible))
    inside = membership(cells)
    exists = defined(cells)
    seen: dict[Cell, Test] = {cell: exists}
    for move in moves:
        here, clear = cell.step(move), exists
        while move != (0, 0) and (clear := both(clear, inside(here))) is not False:
            seen[here] = any_of((seen[here], clear)) if here in seen else clear
            here = here.step(move)
    return gather([(test, c) for c, test in seen.items()], exists)


def runs(xs: Value, keyed: Callable[[Value], Test], alike: Callable[[Value, Value], Test]) -> Value:
    """The longest stretches of members whose keys are alike. A member with no key is in none."""
    if isinstance(xs, Either):
        return xs.each(lambda branch: runs(branch, keyed, alike))
    found = arranged(xs)
    stretches: list[Entry] = []
    for i, (guard, value) in enumerate(found):
        follows: list[Test] = []
        gap: Test = True
        for earlier_guard, earlier in reversed(found[:i]):
            follows.append(all_of((gap, earlier_guard, alike(earlier, value))))
            if (gap := both(gap, negate(earlier_guard))) is False:
                break
        starts = all_of((guard, keyed(value), negate(any_of(follows))))
        if starts is False:
            continue
        members: list[Entry] = [(True, value)]
        going: Test = True
        for later_guard, later in found[i + 1 :]:
            if (going := both(going, implies(later_guard, alike(value, later)))) is False:
                break
            members.append((both(going, later_guard), later))
        stretches.append((starts, gather(members)))
    return gather(stretches, defined(xs))
