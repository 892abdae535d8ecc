"""A value of any kind that depends on which of some tests holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from gridwright.compile.values.lists import (
    Entry,
    Items,
    Mask,
    Order,
    check_length,
    entries,
    in_reading_order,
    length,
    mask,
    named,
    order_of,
    ring,
)
from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.ir.arithmetic import Product
from gridwright.ir.logic import any_of, both, defined, negate
from gridwright.ir.nodes import Node, Test, Value, kind_of
from gridwright.ir.scalars import choose_between, options, select
from gridwright.ir.work import TooMuch


class Either(Items):
    """One of several lists. At most one guard holds, and with `complete` one always does."""

    def __init__(self, branches: Sequence[Entry], complete: bool = False) -> None:
        self.branches, self.complete = branches, complete
        certain = complete and all(defined(xs) is True for _, xs in branches)
        self.exists = certain or any_of([both(guard, defined(xs)) for guard, xs in branches])
        self.is_set = all(getattr(xs, "is_set", False) for _, xs in branches)
        if any(order_of(xs) for _, xs in branches):
            closed = all(ring(xs) is True for _, xs in branches) or any_of([both(g, ring(xs)) for g, xs in branches])
            self.order = joined_order([xs for _, xs in branches])._replace(ring=closed)

    @cached_property
    def entries(self) -> Sequence[Entry]:  # type: ignore[override]
        if all(in_reading_order(xs) for _, xs in self.branches):  # one entry for a cell then serves every branch
            return [(self.mask[cell], cell) for cell in sorted(self.mask)]
        return [(both(guard, inner), value) for guard, xs in self.branches for inner, value in entries(xs)]

    @cached_property
    def mask(self) -> Mask:
        tests: dict[Cell, list[Test]] = {}
        for guard, xs in self.branches:
            for cell, test in mask(xs).items():
                tests.setdefault(cell, []).append(both(guard, test))
        return {cell: any_of(some) for cell, some in tests.items()}

    def length(self) -> Value:
        return self.each(length)

    def each(self, function: Callable[[Value], Value]) -> Value:
        """The function of whichever list this is."""
        return merge([(guard, function(xs)) for guard, xs in self.branches], self.complete)


class Shape:
    """An unknown shape: that of the branch whose guard holds, each a known outline or a cover."""

    kind = "shape"

    def __init__(self, branches: Sequence[Entry]) -> None:
        guards: dict[Value, list[Test]] = {}
        for guard, value in branches:
            for inner, form in value.branches if isinstance(value, Shape) else ((True, value),):
                guards.setdefault(form, []).append(both(guard, inner))
        self.branches: Sequence[Entry] = [(any_of(some), form) for form, some in guards.items()]
        self.exists = any_of([guard for guard, _ in self.branches])


def joined_order(lists: Sequence[Value]) -> Order:
    """The order of these lists' entries, one list after another."""
    homes = [(number, i) for number, xs in enumerate(lists) for i in range(len(entries(xs)))]

    def before(i: int, j: int) -> Test:
        order = order_of(lists[homes[i][0]])
        return order.before(homes[i][1], homes[j][1]) if order and homes[i][0] == homes[j][0] else i < j

    return Order(before)


def merge(branches: Iterable[Entry], complete: bool = False) -> Value:
    """The value whose guard holds, or blank. At most one guard may hold; with `complete`, one always does."""
    live = [(guard, plain(value)) for guard, value in branches if guard is not False]
    for guard, value in live:
        if guard is True:
            return value
    present = [(guard, value) for guard, value in live if value is not None]
    complete = complete and len(present) == len(live)
    kinds = {kind_of(value) for _, value in present}
    if len(kinds) > 1 and kinds != {"number", "test"}:
        raise PuzzleError(f"This can be {' or '.join(named(kind) for kind in sorted(kinds))}: it must be of one kind.")
    if kinds & {"layer", "rule"}:
        raise PuzzleError("Which layer or rule is meant cannot depend on something unknown.")
    if kinds == {"list"}:
        return present[0][1] if complete and len(present) == 1 else Either(present, complete)
    if kinds == {"shape"}:
        return Shape(present)
    if kinds == {"test"} and complete:
        return any_of([both(guard, value) for guard, value in present])
    if complete and len(present) == 2:
        return choose_between(present[0][0], present[0][1], present[1][1])
    return select(present, complete)


def if_else(test: Test, yes: Value, no: Value) -> Value:
    return yes if yes is no else merge(((test, yes), (negate(test), no)), complete=True)


def for_each_option(value: Value, function: Callable[[Value], Value]) -> Value:
    """The function of a single value that may be unknown, from its results for known ones."""
    return merge([(test, function(known)) for test, known in options(value)], complete=defined(value) is True)


def cases(value: Value) -> Sequence[Entry] | None:
    """Each known value or list that this can be, after the test that it is. None for a list of loose members."""
    found: list[Entry] = []
    if isinstance(value, Either):
        for guard, branch in value.branches:
            if (inner := cases(branch)) is None:
                return None
            found += [(both(guard, test), known) for test, known in inner]
    elif type(value) is tuple:
        found = [(True, ())]
        for item in value:
            if (inner := cases(item)) is None:
                return None
            check_length(len(found) * len(inner) * len(value))
            found = [(t, (*xs, x)) for one, xs in found for other, x in inner if (t := both(one, other)) is not False]
    else:
        return None if isinstance(value, Items) else options(plain(value))
    return found


def by_cases(value: Value, function: Callable[[Value], Value]) -> Value:
    """A function that needs a known value, of an unknown one. It is blank in a case that it refuses, such as 0."""
    results: list[Entry] = []
    refusal = None
    for test, known in (found := cases(value) or ()):
        try:
            results.append((test, function(known)))
        except TooMuch:
            raise
        except PuzzleError as error:
            refusal = error
    if refusal and not results:
        raise refusal
    return merge(results, isinstance(value, Node) and defined(value) is True and len(results) == len(found))


def plain(value: Value) -> Value:
    """The value in the form that every word takes."""
    return value.whole if type(value) is Product else value
