"""What depends on a list's order: indexing, slicing, successive members and sorting."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations

from gridwright.compile.values import distances
from gridwright.compile.values.choices import Either, if_else, joined_order, like, merge, plain
from gridwright.compile.values.distances import Distance
from gridwright.compile.values.lists import (
    Entry,
    Items,
    Order,
    Pair,
    Ring,
    Route,
    Senseless,
    as_items,
    check_length,
    entries,
    gather,
    is_a,
    length,
    order_of,
)
from gridwright.compile.values.value import Value, as_int, as_number, as_present, as_tuple
from gridwright.grid.cells import Cell
from gridwright.ir.arithmetic import add
from gridwright.ir.logic import all_of, any_of, both, defined, negate
from gridwright.ir.nodes import Node, Number, Reader, Test, Unknown, bounds
from gridwright.ir.scalars import MIRRORED, compare, equals, linear
from gridwright.ir.tables import tabulate
from gridwright.meter import spend
from gridwright.shortcuts import OFF, Shortcut


class Stretch(Items):
    """A slice of a path: successive members, which its links still join."""


def whole_route(xs: Value) -> Route | None:
    """The path that this list follows, if it has a member for every cell on it."""
    order = order_of(xs)
    if not order or not order.route or Shortcut.ROUTES in OFF:
        return None
    members = order.route.members
    has_all = all(guard is members[c] for (guard, _), c in zip(entries(xs), order.route.cells, strict=True))
    return order.route if has_all else None


def walked_route(xs: Value) -> Route | None:
    """The path whose steps are just this list's. A slice of a loop has two ends, even if it has every cell."""
    route = whole_route(xs)
    return route if route and route.closed is isinstance(xs, Ring) else None


def arranged(xs: Value) -> Sequence[Entry]:
    """A list's entries, in its order."""
    order = order_of(xs)
    if not order:
        return entries(xs)
    xs = as_items(xs)
    if arranged not in xs.derived:
        if order.route and Shortcut.ROUTES not in OFF:
            found = [_on_route(xs, order.route, k) for k in range(len(order.route.cells))]
        else:
            live = [(g, value, at) for (g, value), at in zip(xs.entries, positions(xs), strict=True) if g is not False]
            certain = sum(guard is True for guard, _, _ in live)
            found = [merge([(both(g, equals(at, k)), v) for g, v, at in live], k < certain) for k in range(len(live))]
        xs.derived[arranged] = [(defined(value), value) for value in found if value is not None]
    result: Sequence[Entry] = xs.derived[arranged]
    return result


def _on_route(xs: Items, route: Route, position: int) -> Value:
    here = route.at(position)
    pairs = zip(xs.entries, route.cells, strict=True)
    return merge([(here[c] if g is route.members[c] else both(g, here[c]), v) for (g, v), c in pairs if c in here])


def positions(xs: Value, past: int | None = None) -> list[Number]:
    """For each entry, how many members come before it. Counting may stop at `past`."""
    found, order = entries(xs), order_of(xs)
    if route := whole_route(xs):
        return [route.position(cell) for cell in route.cells]
    if order:
        live = [i for i, (guard, _) in enumerate(found) if guard is not False]
        spend(len(live) ** 2)
        counts = {i: linear([(1, both(found[j][0], order.before(j, i))) for j in live if j != i]) for i in live}
        return [counts.get(i) for i in range(len(found))]
    most = len(found) if past is None else past
    counted: list[Number] = [0]
    for guard, _ in found[:-1]:
        counted.append(tabulate(lambda so_far, one: min(so_far + one, most), counted[-1], guard))
    return counted[: len(found)]


def position_reader(xs: Value) -> Callable[[int, Reader], int]:
    """A function that gives an entry's position in one filling."""
    if order_of(xs):
        at = positions(xs)
        return lambda entry, reader: as_int(reader(at[entry]))
    guards = [guard for guard, _ in entries(xs)]
    return lambda entry, reader: entry if type(xs) is tuple else sum(1 for guard in guards[:entry] if reader(guard))


def first_of(found: Sequence[Entry]) -> Value:
    """The value of the first entry that is in."""
    branches = []
    none_yet: Test = True
    for guard, value in found:
        branches.append((both(none_yet, guard), value))
        none_yet = both(none_yet, negate(guard))
        if none_yet is False:
            break
    return merge(branches, complete=none_yet is False)


def element(xs: Value, index: Number) -> Value:
    """`xs[index]`, which is blank out of range."""
    if xs is None or index is None:
        return None
    if type(xs) is tuple and isinstance(index, int):
        return xs[index] if -len(xs) <= index < len(xs) else None
    if isinstance(xs, Pair):
        return merge([(equals(index, i), xs.places[i]) for i in range(-len(xs.places), len(xs.places))])
    if isinstance(xs, Either) and (isinstance(index, int) or xs.is_a(Pair) is not False):
        return xs.each(lambda branch: element(branch, index))
    route = whole_route(xs)
    if isinstance(index, int) and route and index >= 0:
        return _on_route(as_items(xs), route, index)
    if isinstance(index, int) and index < 0:
        return element(backwards(xs), -1 - index)
    if not route and order_of(xs):
        xs = gather(arranged(xs))
    if isinstance(index, int) and index == 0:
        return first_of(entries(xs))
    index = _from_start(xs, index)
    if index is None:
        return None
    found, at = entries(xs), positions(xs, max(bounds(index)[1], 0) + 1)
    certain = defined(index) is True and 0 <= bounds(index)[0] <= bounds(index)[1] < sum(g is True for g, _ in found)
    return merge([(both(g, compare("==", p, index)), v) for (g, v), p in zip(found, at, strict=True)], certain)


def _from_start(xs: Value, index: Node | int) -> Number:
    if bounds(index)[0] >= 0:
        return index
    return as_number(if_else(compare("<", index, 0), add(index, length(xs)), index))


def sliced(xs: Value, start: Sequence[Value], stop: Sequence[Value], step: int = 1) -> Value:
    """`xs[start:stop:step]`. Each bound comes in a sequence, which is empty when the bound is left out."""
    ends = (*start, *stop)
    if xs is None or any(end is None for end in ends):
        return None
    if step == 0:
        raise Senseless("A slice's step cannot be 0.")
    if not ends and step == -1:
        return backwards(xs)
    if not any(isinstance(end, Unknown) for end in ends):
        if type(xs) is tuple:
            return xs[(as_int(start[0]) if start else None) : (as_int(stop[0]) if stop else None) : step]
        if isinstance(xs, Either):
            return xs.each(lambda branch: sliced(branch, start, stop, step))
    if step != 1:
        if step > 0:
            xs = sliced(xs, start, stop)
        else:
            xs = _between(xs, (("<=", start), (">", stop)))
            xs = None if xs is None else backwards(xs)
        if xs is None:
            return None
        spaced = [equals(tabulate(lambda p: p and p % step, at), 0) for at in positions(xs)]
        return gather(
            [(both(g, t), v) for (g, v), t in zip(entries(xs), spaced, strict=True)], defined(xs), order_of(xs)
        )
    return _between(xs, ((">=", start), ("<", stop)))


def _between(xs: Value, ends: Sequence[tuple[str, Sequence[Value]]]) -> Value:
    """The members whose positions compare with each end as it says."""
    given = [(how, end) for how, some in ends for end in some]
    exists = all_of([defined(xs), *[defined(end) for _, end in given]])
    if (route := whole_route(xs)) and exists is not False and all(_is_on_route(end, route) for _, end in given):
        kept = [
            (all_of([guard, exists, *[_stands(route, cell, how, end) for how, end in given]]), value)
            for (guard, value), cell in zip(entries(xs), route.cells, strict=True)
        ]
        return Stretch(kept, exists, order_of(xs))
    tests = [(how, _from_start(xs, as_present(plain(end)))) for how, end in given]
    at = positions(xs, max([0, *[bounds(end)[1] + (how in ("<=", ">")) for how, end in tests if end is not None]]))
    kept = [
        (all_of([guard, exists, *[compare(how, position, end) for how, end in tests]]), value)
        for (guard, value), position in zip(entries(xs), at, strict=True)
    ]
    if exists is not False and (isinstance(xs, Stretch) or whole_route(xs)):
        return Stretch(kept, exists, order_of(xs))
    return gather(kept, exists, order_of(xs))


def _is_on_route(end: Value, route: Route) -> bool:
    """Whether the end of a slice is known, or is a cell's position and so cannot count from the far end."""
    return type(end) is int or (type(end) is Distance and end.route is route and not end.origin and end.offset >= 0)


def _stands(route: Route, cell: Cell, how: str, end: Value) -> Test:
    """How a cell's position compares with such an end. Position -1 is position 0 of the path walked backwards."""
    if type(end) is int and end < 0:
        return Distance(route.backwards(), cell).compared(MIRRORED[how], -1 - end)
    test = distances.compared(how, Distance(route, cell), end)
    assert test is not None
    return test


def backwards(xs: Value) -> Value:
    if type(xs) is tuple:
        return xs[::-1]
    xs = as_items(xs)
    order = xs.order
    if not order:
        turned = Items(xs.entries[::-1], xs.exists)
    elif order.route:
        turned = Items(xs.entries, xs.exists, order.route.backwards().order)
    else:
        turned = Items(xs.entries, xs.exists, Order(lambda i, j: order.before(j, i)))
    return like(xs, turned, Ring, Stretch)


def concatenated(one: Value, other: Value) -> Value:
    if type(one) is tuple and type(other) is tuple:
        check_length(len(one) + len(other))
        return one + other
    exists = both(defined(one), defined(other))
    order = joined_order((one, other)) if order_of(one) or order_of(other) else None
    return gather([(both(guard, exists), value) for guard, value in (*entries(one), *entries(other))], exists, order)


def steps(xs: Value, size: int = 2) -> Value:
    """Each `size` successive members."""
    if size < 1:
        raise Senseless("A step needs at least one member.")
    if isinstance(xs, Either) and (xs.order or xs.is_a(Ring) is not False):
        return xs.each(lambda branch: steps(branch, size))
    closed = is_a(xs, Ring)
    if route := walked_route(xs):
        values = {cell: value for cell, (_, value) in zip(route.cells, entries(xs), strict=True)}
        walks = route.walks(size)
        starts = [walk[0] for _, walk in walks]
        order = Order(lambda i, j: route.precedes(starts[i], starts[j]))
        taken = [(test, tuple([values[cell] for cell in walk])) for test, walk in walks]
        return like(xs, gather(taken, defined(xs), order), Ring)
    found = arranged(xs)
    runs: list[tuple[Test, tuple[int, ...]]] = [(guard, (i,)) for i, (guard, _) in enumerate(found)]
    for _ in range(min(size, len(found) + 1) - 1):
        longer = []
        for test, run in runs:
            for j in range(run[-1] + 1, run[0] + len(found) if closed else len(found)):
                guard = found[j % len(found)][0]
                longer.append((both(test, guard), (*run, j)))
                test = both(test, negate(guard))
                if test is False:
                    break
        spend(len(longer) * len(longer[0][1]) if longer else 0)
        runs = longer
    taken = [(test, tuple([found[i % len(found)][1] for i in run])) for test, run in runs]
    return like(xs, gather(taken, defined(xs)), Ring)


def as_ring(xs: Value, closes: Test) -> Value:
    """The list without its last member, as a ring, where the test holds."""
    if closes is False:
        return like(xs, gather(entries(xs), defined(xs), order_of(xs)), Ring)
    cut = sliced(xs, (), (-1,))
    return if_else(closes, Ring(entries(cut), defined(cut), order_of(cut)), as_ring(xs, False))


def pairs(xs: Value) -> Value:
    """Each two members, the earlier first."""
    found, order = entries(xs), order_of(xs)
    live = [i for i, (guard, _) in enumerate(found) if guard is not False]
    check_length(len(live) * (len(live) - 1) // 2)
    if not order:
        return gather([(both(g, h), (a, b)) for (g, a), (h, b) in combinations(found, 2)], defined(xs))
    both_ways = [(i, j) for i in live for j in live if i != j]
    tests = [all_of((found[i][0], found[j][0], order.before(i, j))) for i, j in both_ways]

    def before(one: int, other: int) -> Test:
        (a, b), (c, d) = both_ways[one], both_ways[other]
        return order.before(b, d) if a == c else order.before(a, c)

    kept = [(test, (found[i][1], found[j][1])) for test, (i, j) in zip(tests, both_ways, strict=True)]
    return gather(kept, defined(xs), Order(before))


def packed(xs: Value) -> list[Value]:
    """A list's first member, its second, and so on, each blank if the list is too short."""
    if not isinstance(xs, Items):
        return list(as_tuple(xs or ()))
    if isinstance(xs, Pair):
        return list(xs.places)
    if packed not in xs.derived:
        xs.derived[packed] = [element(xs, k) for k in range(most_members(xs))]
    found: list[Value] = xs.derived[packed]
    return found


def most_members(xs: Value) -> int:
    if isinstance(xs, Either):
        return max(most_members(branch) for _, branch in xs.branches)
    return len(xs.places) if isinstance(xs, Pair) else sum(guard is not False for guard, _ in entries(xs))


def zipped(*lists: Value) -> Value:
    exists = all_of(map(defined, lists))
    certain = all(type(xs) is tuple for xs in lists)
    rows = zip(*map(packed, lists), strict=False)
    made = gather([(certain or all_of(map(defined, row)), row) for row in rows], exists)
    closed = all_of([is_a(xs, Ring) for xs in lists])
    return made if closed is False else if_else(closed, Ring(entries(made), exists), made)


def enumerated(xs: Value, start: Number = 0) -> Value:
    numbered = zip(entries(xs), positions(xs), strict=True)
    found = [(guard, (add(at, start), value)) for (guard, value), at in numbered]
    return like(xs, gather(found, defined(xs), order_of(xs)), Ring)


def unpacked(xs: Value, count: int) -> Sequence[Value]:
    """The members of a list that should have `count`. Where it turns out to have more or fewer, all are blank."""
    if type(xs) is tuple or isinstance(xs, Pair):
        places = xs.places if isinstance(xs, Pair) else xs
        if len(places) != count:
            raise Senseless(f"{count} values are needed here, but the list has {len(places)}.")
        return places
    right = equals(_places(xs), count)
    return [merge([(right, element(xs, k))]) for k in range(count)]


def _places(xs: Value) -> Number:
    """A list's length, counting the blanks in a pair."""
    if isinstance(xs, Either):
        return as_number(xs.each(_places))
    return len(xs.places) if isinstance(xs, Pair) else length(xs)


def position_of(xs: Value, matches: Sequence[Test]) -> Number:
    """The position of the first member that matches, given a test for each entry."""
    found, order = entries(xs), order_of(xs)
    hits = [(both(guard, match), at) for (guard, _), match, at in zip(found, matches, positions(xs), strict=True)]
    if not order:
        return as_number(first_of(hits))
    live = [i for i, (hit, _) in enumerate(hits) if hit is not False]
    beaten = {i: any_of([both(hits[j][0], order.before(j, i)) for j in live if j != i]) for i in live}
    return as_number(merge([(both(hits[i][0], negate(beaten[i])), hits[i][1]) for i in live]))
