"""Equality and order between values of any kind, and the words that rest on them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cmp_to_key
from itertools import chain, combinations, zip_longest
from typing import Any

from gridwright.compile.values import distances
from gridwright.compile.values.choices import filtered, like, plain
from gridwright.compile.values.distances import Distance
from gridwright.compile.values.lists import (
    SCALARS,
    Items,
    Order,
    Ring,
    Set,
    as_items,
    cell_options,
    entries,
    entries_with_repeats,
    gather,
    guarded_values,
    holds_scalars,
    in_reading_order,
    is_a,
    is_whole,
    known_cells,
    length,
    mask,
    order_of,
)
from gridwright.compile.values.partitions import Held, Part
from gridwright.compile.values.positions import as_ring, element, packed, position_of, whole_route
from gridwright.compile.values.shapes import congruent
from gridwright.compile.values.sharing import PartValues
from gridwright.compile.values.value import (
    Outline,
    Value,
    as_cell,
    as_number,
    as_term,
)
from gridwright.grid.cells import Cell
from gridwright.ir.aggregates import contains
from gridwright.ir.logic import agree, all_of, any_of, both, defined, either, implies, negate
from gridwright.ir.nodes import (
    AllEqual,
    Distinct,
    Node,
    Number,
    Scalar,
    Test,
    interned,
    is_wide,
    kind_of,
    nodes_in,
)
from gridwright.ir.products import Product
from gridwright.ir.scalars import MIRRORED, compare, equals, possible, select
from gridwright.ir.tables import tabulate_test
from gridwright.meter import spend
from gridwright.shortcuts import OFF, Shortcut

_FEW_CASES = 3


def related(how: str, one: Value, other: Value) -> Test:
    """`one == other`, `one < other` and so on. Every comparison with a blank is false."""
    if one is None or other is None:
        return False
    if type(one) is Distance or type(other) is Distance:
        test = distances.compared(how, one, other)
        return related(how, plain(one), plain(other)) if test is None else test
    if type(one) is Product:
        return one.compared(how, as_number(plain(other)))
    if type(other) is Product:
        return other.compared(MIRRORED[how], as_number(one))
    kind = kind_of(one)
    if kind in SCALARS:
        return compare(how, as_term(one), as_term(other))
    exists = both(is_whole(one), is_whole(other))
    if exists is False:
        return False
    if kind is Outline:
        return both(exists, congruent(one, other) if how == "==" else negate(congruent(one, other)))
    sets = both(is_a(one, Set), is_a(other, Set))
    as_sets = sets is not False and both(sets, _related_sets(how, one, other))
    as_lists = sets is not True and both(negate(sets), _related_lists(how, one, other))
    return both(exists, either(as_sets, as_lists))


def _related_lists(how: str, one: Value, other: Value) -> Test:
    if how in ("==", "!="):
        return _equal_lists(one, other) if how == "==" else negate(_equal_lists(one, other))
    if how in (">", ">="):
        how, one, other = MIRRORED[how], other, one
    lower: Test = how == "<="
    for a, b in reversed(list(zip_longest(packed(one), packed(other)))):
        ended = both(negate(defined(a)), either(defined(b), lower))
        lower = any_of((ended, related("<", a, b), both(related("==", a, b), lower)))
    return lower


def _related_sets(how: str, one: Value, other: Value) -> Test:
    """As in Python, a set is less than those that hold it."""
    inside, outside = (
        all_of([implies(guard, is_in(x, ys)) for guard, x in entries(xs) if guard is not False])
        for xs, ys in ((one, other), (other, one))
    )
    if how in ("==", "!="):
        return both(inside, outside) if how == "==" else negate(both(inside, outside))
    if how in (">", ">="):
        inside, outside = outside, inside
    return both(inside, how in ("<=", ">=") or negate(outside))


def _equal_lists(one: Value, other: Value) -> Test:
    """Whether two lists that exist are equal."""
    if one is other:
        return True
    if type(one) is tuple and type(other) is tuple:
        if known_cells(one) and known_cells(other):
            return one == other
        spend(len(one))
        return len(one) == len(other) and all_of(related("==", a, b) for a, b in zip(one, other, strict=True))
    if isinstance(one, Held) and isinstance(other, Held) and one.partition is other.partition:
        return one.partition.together(one.anchor, other.anchor)
    if Shortcut.READING_ORDER not in OFF and in_reading_order(one) and in_reading_order(other):
        these, those = mask(one), mask(other)
        return all_of([agree(these.get(cell, False), those.get(cell, False)) for cell in {**these, **those}])
    places = zip_longest(packed(one), packed(other))
    return all_of([implies(either(defined(a), defined(b)), related("==", a, b)) for a, b in places])


def membership(xs: Value) -> Callable[[Value], Test]:
    """The test that a value is in this list."""
    if cells := known_cells(xs):
        return lambda value: value in cells if type(value) is Cell else is_in(value, xs)
    return lambda value: is_in(value, xs)


def _are_lists_of_cells(xs: tuple[Any, ...]) -> bool:
    return set(map(type, xs)) == {tuple} and set(map(type, chain.from_iterable(xs))) == {Cell}


def is_in(value: Value, xs: Value) -> Test:
    if type(value) is Cell:
        if isinstance(xs, Items):
            return xs.has(value)
        if cells := known_cells(xs):
            return value in cells
    if value is None or xs is None or xs == ():
        return False
    if type(xs) is tuple:
        spend(len(xs) >> 3)
        if xs and set(map(type, xs)) in ({int}, {Cell}, {str}):
            if type(value) is type(xs[0]):
                return value in xs
            if not is_wide(value):
                return tabulate_test(frozenset(xs).__contains__, as_term(value))
        if known_cells(value) and _are_lists_of_cells(xs):
            return value in xs
    elif kind_of(value) is Cell:
        has = as_items(xs).has
        inside = [(test, has(cell)) for test, cell in cell_options(value)]
        if len(inside) > _FEW_CASES and Shortcut.LOOKUPS not in OFF:  # one node, instead of two for each case
            spend(len(inside) * 2)
            return equals(select([(test, there) for test, there in inside if there is not False]), 1)
        return any_of([both(test, there) for test, there in inside])
    if isinstance(value, int | str | Cell):
        return contains(guarded_values(xs), value)
    spend(len(found := entries_with_repeats(xs)))
    return any_of([both(guard, related("==", value, x)) for guard, x in found if guard is not False])


def is_not_in(value: Value, xs: Value) -> Test:
    return all_of((is_whole(value), defined(xs), negate(is_in(value, xs))))


def common(one: Value, other: Value) -> Value:
    """`one & other`."""
    if type(one) is tuple and isinstance(other, Items) and other.exists is True and set(map(type, one)) == {Cell}:
        return gather([(other.has(as_cell(cell)), cell) for cell in one])
    special = one.meet(other) if isinstance(one, Items) else None
    return like(one, filtered(one, membership(other), defined(other)), Ring, Set) if special is None else special


def without(one: Value, other: Value) -> Value:
    if type(one) is tuple and known_cells(one) and (cells := known_cells(other)):
        spend(len(one) >> 2)
        return tuple([cell for cell in one if cell not in cells])
    if other == ():
        return one
    inside = membership(other)
    return like(one, filtered(one, lambda value: negate(inside(value)), defined(other)), Ring, Set)


def index(xs: Value, value: Value) -> Number:
    return position_of(xs, [guard is not False and related("==", x, value) for guard, x in entries(xs)])


def index_or_distance(xs: Value, value: Value) -> Value:
    """As `index`, but a known cell's position on a path is left to be worked out when it is needed."""
    route = whole_route(xs) if type(value) is Cell and defined(xs) is True else None
    if route and value in route.members and all(x is c for (_, x), c in zip(entries(xs), route.cells, strict=True)):
        return Distance(route, as_cell(value))
    return index(xs, value)


def distinct(xs: Value) -> Test:
    live = [entry for entry in entries(xs) if entry[0] is not False]
    if len(live) > 2 and holds_scalars(xs):
        values = tuple(guarded_values(xs))
        nodes = nodes_in(values)
        if not nodes:
            return both(defined(xs), len(set(values)) == len(values))
        test = interned(nodes, Distinct, values)
        return both(defined(xs), xs.all_differ(test) if isinstance(xs, PartValues) else test)
    parts = [x for guard, x in live if type(x) is Part and guard is x.partition.members[x.anchor]]
    anchors = tuple([part.anchor for part in parts if part.partition is parts[0].partition])
    if len(set(anchors)) == len(live) > 1:
        return both(defined(xs), parts[0].partition.apart(anchors))
    spend(len(live) ** 2)
    repeats = [all_of((g, h, related("==", a, b))) for (g, a), (h, b) in combinations(live, 2)]
    return both(defined(xs), negate(any_of(repeats)))


def same(xs: Value) -> Test:
    live = [entry for entry in entries_with_repeats(xs) if entry[0] is not False]
    scalars = holds_scalars(xs)
    if not scalars:  # a list that comes up many times, as a box does along a path, is compared once
        guards: dict[Value, list[Test]] = {}
        for guard, value in live:
            guards.setdefault(id(value), []).append(guard)
        live = [(any_of(guards[key]), value) for key, value in {id(value): value for _, value in live}.items()]
    certain = [value for guard, value in live if guard is True]
    if scalars and len(live) > 2:
        values = tuple(guarded_values(gather(live)))
        nodes = nodes_in(values)
        if len(nodes) == len(values) and (not certain or all(map(is_wide, certain))):
            return both(defined(xs), interned(nodes, AllEqual, values))
    if certain and scalars:  # one list may equal two that differ, as a set does
        first = min(certain, key=lambda value: value.span if isinstance(value, Node) else 0)
        return all_of([implies(guard, related("==", first, value)) for guard, value in live])
    spend(len(live) ** 2)
    alike = [implies(both(g, h), related("==", a, b)) for (g, a), (h, b) in combinations(live, 2)]
    return both(defined(xs), all_of(alike))


def as_set(xs: Value) -> Value:
    made = _without_repeats(xs)
    return Set(entries(made), defined(made), order_of(made))


def closed_up(xs: Value) -> Value:
    """`ring(xs)`."""
    cells = [value for _, value in entries(xs)]
    if all(type(cell) is Cell for cell in cells) and len(set(cells)) == len(cells):
        return xs if is_a(xs, Set) is False else as_ring(xs, False)
    ends_meet = related("==", element(xs, 0), element(xs, -1))
    return as_ring(xs, all_of((negate(is_a(xs, Ring)), compare(">", length(xs), 2), ends_meet)))


def _without_repeats(xs: Value) -> Value:
    """The first of each set of equal members."""
    found, order = entries(xs), order_of(xs)
    scalars = holds_scalars(xs)
    if type(xs) is tuple and scalars and not nodes_in(xs):
        return tuple(dict.fromkeys(xs))
    if scalars and not any(is_wide(value) for _, value in found):
        plain_values = [value for _, value in found]
        if not nodes_in(plain_values) and len(set(plain_values)) == len(found):
            return gather(found, defined(xs), order)
        values = guarded_values(xs)
        known: list[Scalar] = possible(values)
        first = cache(lambda i: index(xs, known[i]))
        firsts = Order(lambda i, j: compare("<", first(i), first(j)))
        return gather([(contains(values, value), value) for value in known], defined(xs), firsts)
    spend(len(found) ** 2)
    kept = []
    for i, (guard, value) in enumerate(found):
        earlier = [(g, x, order.before(j, i) if order else j < i) for j, (g, x) in enumerate(found) if j != i]
        repeat = any_of([all_of((g, t, related("==", x, value))) for g, x, t in earlier if both(g, t) is not False])
        kept.append((both(guard, negate(repeat)), value))
    return gather(kept, defined(xs), order)


class _Unsettled(Exception):
    """Two keys whose order is unknown."""


def in_order(xs: Value, key: Callable[[Value], Value] = lambda x: x, reverse: bool = False) -> Value:
    """`sorted`. A member whose key is blank is left out."""
    keys = [None if guard is False else plain(key(value)) for guard, value in entries(xs)]
    found = [(both(guard, is_whole(k)), value) for (guard, value), k in zip(entries(xs), keys, strict=True)]
    order = order_of(xs)

    def before(i: int, j: int) -> Test:
        lower, tied = related(">" if reverse else "<", keys[i], keys[j]), related("==", keys[i], keys[j])
        return either(lower, tied is not False and both(tied, order.before(i, j) if order else i < j))

    def settled(i: int, j: int) -> int:
        spend(4)
        test = before(i, j)
        if not isinstance(test, bool):
            raise _Unsettled
        return -1 if test else 1

    live = [i for i, (guard, _) in enumerate(found) if guard is not False]
    try:
        if not any(isinstance(k, Node | Items) for k in keys):
            return gather([found[i] for i in sorted(live, key=cmp_to_key(settled))], defined(xs))
    except _Unsettled:
        pass
    return gather(found, defined(xs), Order(before))
