"""A value of any kind that depends on which of some tests holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from gridwright.compile.values.lists import (
    Entry,
    Items,
    Mask,
    Order,
    Pair,
    cell_options,
    entries,
    gather,
    in_reading_order,
    is_a,
    is_whole,
    length,
    mask,
    order_of,
)
from gridwright.compile.values.value import (
    Outline,
    Value,
    as_number,
    as_term,
    as_test,
)
from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.ir.logic import all_of, any_of, both, defined, negate
from gridwright.ir.nodes import Deferred, Node, Number, Test, Unknown, kind_of
from gridwright.ir.scalars import choose_between, select
from gridwright.language.rule import Rule
from gridwright.language.value_types import named
from gridwright.language.words import Word
from gridwright.shortcuts import OFF, Shortcut


class Either(Items):
    """One of several lists. At most one guard holds, and with `complete` one always does."""

    def __init__(self, branches: Sequence[Entry], complete: bool = False) -> None:
        self.branches, self.complete = branches, complete
        certain = complete and all(defined(xs) is True for _, xs in branches)
        self.exists = certain or any_of([both(guard, defined(xs)) for guard, xs in branches])
        if any(order_of(xs) for _, xs in branches):
            self.order = joined_order([xs for _, xs in branches])

    def is_a(self, kind: type[Items]) -> Test:
        tests = [(guard, is_a(xs, kind)) for guard, xs in self.branches]
        return all(test is True for _, test in tests) or any_of([both(guard, test) for guard, test in tests])

    @cached_property
    def whole(self) -> Test:
        broken = [
            both(guard, negate(whole)) for guard, xs in self.branches if (whole := is_whole(xs)) is not defined(xs)
        ]
        return both(self.exists, negate(any_of(broken)))

    @cached_property
    def entries(self) -> Sequence[Entry]:  # type: ignore[override]
        if Shortcut.READING_ORDER not in OFF and all(in_reading_order(xs) for _, xs in self.branches):
            return [(self.mask[cell], cell) for cell in sorted(self.mask)]  # one entry serves every branch
        return [(both(guard, inner), value) for guard, xs in self.branches for inner, value in entries(xs)]

    @cached_property
    def mask(self) -> Mask:
        tests: dict[Cell, list[Test]] = {}
        for guard, xs in self.branches:
            for cell, test in mask(xs).items():
                tests.setdefault(cell, []).append(both(guard, test))
        return {cell: any_of(some) for cell, some in tests.items()}

    def length(self) -> Number:
        return as_number(self.each(length))

    def each(self, function: Callable[[Value], Value]) -> Value:
        """The function of whichever list this is."""
        return merge([(guard, function(xs)) for guard, xs in self.branches], self.complete)


class Shape(Unknown):
    """An unknown shape: that of the branch whose guard holds, each a known outline or a cover."""

    kind = Outline

    def __init__(self, branches: Sequence[Entry]) -> None:
        guards: dict[Value, list[Test]] = {}
        for guard, value in branches:
            for inner, form in value.branches if isinstance(value, Shape) else ((True, value),):
                guards.setdefault(form, []).append(both(guard, inner))
        self.branches: Sequence[Entry] = [(any_of(some), form) for form, some in guards.items()]
        self.exists = any_of([guard for guard, _ in self.branches])


_MERGEABLE = {int: "number", bool: "test", str: "text", Cell: "cell", tuple: "list", Outline: "shape"}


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
    if (len(kinds) > 1 and kinds != {int, bool}) or not kinds <= _MERGEABLE.keys():
        names = sorted(_MERGEABLE.get(kind) or ("rule" if kind in (Rule, Word) else "layer") for kind in kinds)
        raise PuzzleError(f"This can be {' or '.join(map(named, names))}: it must be of one kind.")
    if kinds == {tuple}:
        return present[0][1] if complete and len(present) == 1 else Either(present, complete)
    if kinds == {Outline}:
        return Shape(present)
    if kinds == {bool} and complete:
        return any_of([both(guard, as_test(value)) for guard, value in present])
    terms = [(guard, as_term(value)) for guard, value in present]
    if complete and len(terms) == 2:
        return choose_between(terms[0][0], terms[0][1], terms[1][1])
    return select(terms, complete)


def if_else(test: Test, yes: Value, no: Value) -> Value:
    return yes if yes is no else merge(((test, yes), (negate(test), no)), complete=True)


def for_each_option(value: Value, function: Callable[[Cell], Value]) -> Value:
    """The function of a cell that may be unknown, from its results for known ones."""
    return merge([(test, function(known)) for test, known in cell_options(value)], complete=defined(value) is True)


def like(xs: Value, made: Value, *kinds: type[Items]) -> Value:
    """A plain list that is worked out from `xs`, as a ring or a set wherever `xs` is one."""
    tests = [(test, kind) for kind in kinds if made is not None and (test := is_a(xs, kind)) is not False]
    if not tests:
        return made
    branches = [(test, kind(entries(made), defined(made), order_of(made))) for test, kind in tests]
    return merge([*branches, (negate(any_of([test for test, _ in tests])), made)], complete=True)


def mapped(xs: Value, function: Callable[[Value], Value]) -> Value:
    """The function of each member, leaving out blanks, as a plain list."""
    results = [(guard, None if guard is False else function(value)) for guard, value in entries(xs)]
    return gather([(both(guard, defined(value)), value) for guard, value in results], defined(xs), order_of(xs))


def filtered(xs: Value, keep: Callable[[Value], Test], exists: Test = True) -> Value:
    """The members that pass, as a plain list."""
    kept = [(guard is not False and all_of((guard, keep(value), exists)), value) for guard, value in entries(xs)]
    return gather(kept, both(defined(xs), exists), order_of(xs))


def as_members(value: Value) -> Value:
    """A pair as the list of its members. Anything else stays as it is."""
    if isinstance(value, Pair):
        return gather(value.entries)
    return value.each(as_members) if isinstance(value, Either) and value.is_a(Pair) is not False else value


def blank_unless(test: Test, value: Value) -> Value:
    return value if test is True else merge([(test, value)])


def known_value(value: Value) -> bool:
    """Whether this is a known number, or a tuple of known values at any depth."""
    if type(value) is tuple:
        return all(type(x) is int or known_value(x) for x in value)
    return not isinstance(value, Node | Items)


def plain(value: Value) -> Value:
    """The value in the form that every word takes."""
    return value.whole if isinstance(value, Deferred) else value
