"""Lists whose membership may be unknown.

A plain list whose members are certain is a tuple. Any other is an `Items`: entries, each with the test that it is in.
Sets, rings and pairs that may hold a blank are kinds of `Items`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from types import NoneType
from typing import Any, NamedTuple, Protocol, TypeAlias, cast

from gridwright import limits
from gridwright.compile.values.value import Value, as_present, as_term, as_test
from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.ir.logic import all_of, any_of, both, defined, either, implies, negate
from gridwright.ir.nodes import Node, Number, Term, Test, Unbounded, Unknown, kind_of, too_many_values
from gridwright.ir.scalars import equals, linear, only, options
from gridwright.meter import TooMuch, spend
from gridwright.shortcuts import OFF, Shortcut

Entry: TypeAlias = tuple[Test, Value]
Mask: TypeAlias = Mapping[Cell, Test]

SCALARS = (int, bool, str, Cell, NoneType)
_CERTAIN = frozenset((Cell, int, bool, str, tuple))  # kinds of value that are never blank


class Route(Protocol):
    """A drawn path, as seen by a list that has an entry for each of its cells."""

    cells: tuple[Cell, ...]
    members: Mapping[Cell, Test]
    closed: bool
    order: Order | None

    def backwards(self) -> Route: ...
    def at(self, position: int, origin: Cell | None = None) -> Mask: ...
    def precedes(self, one: Cell, other: Cell) -> Test: ...
    def position(self, cell: Cell) -> Number: ...
    def walks(self, length: int) -> list[tuple[Test, tuple[Cell, ...]]]: ...


class Order(NamedTuple):
    """The order of a list whose entries do not stand in it: `before(i, j)` tests that entry i comes before entry j."""

    before: Callable[[int, int], Test]
    route: Route | None = None


class Items(Unknown):
    """A list with unknown membership. An entry's guard implies that the list exists and that its value is not blank."""

    kind = tuple
    exists: Test = True
    order: Order | None = None
    entries: Sequence[Entry]

    def __init__(self, entries: Sequence[Entry], exists: Test = True, order: Order | None = None) -> None:
        self.entries, self.exists, self.order = entries, exists, order

    def is_a(self, kind: type[Items]) -> Test:
        """Whether the list is a set, a ring or a pair, where it exists."""
        return isinstance(self, kind)

    @cached_property
    def whole(self) -> Test:
        """Whether it exists, and holds no pair with a blank."""
        lists = [(guard, value) for guard, value in self.entries if guard is not False and kind_of(value) is tuple]
        return all_of([self.exists, *[implies(both(guard, defined(xs)), is_whole(xs)) for guard, xs in lists]])

    @property
    def with_repeats(self) -> Sequence[Entry]:
        """Entries for a question that repeats cannot change, such as `all`. A member may come up several times."""
        return self.entries

    @cached_property
    def mask(self) -> Mask:
        return _mask_of(self.entries)

    @cached_property
    def derived(self) -> dict[object, Any]:
        """What words have already worked out from this list."""
        return {}

    def length(self) -> Number:
        return only(self.exists, self._count)

    @cached_property
    def _count(self) -> Node | int:
        return linear([(1, guard) for guard, _ in self.entries])

    def occupied(self) -> Test:
        return any_of([guard for guard, _ in self.with_repeats])

    def has(self, cell: Cell) -> Test:
        return self.mask.get(cell, False)

    def meet(self, other: Value) -> Value:
        """`self & other`, or None when the list knows no better way than the general one."""
        return None


class Set(Items):
    """A list without repeats, which compares with another set by its members alone."""


class Ring(Items):
    """A list whose last member is followed by its first."""


class Pair(Items):
    """What round brackets make, if one of its places may be blank. With none, it is just a list."""

    def __init__(self, places: tuple[Value, ...]) -> None:
        super().__init__([(defined(value), value) for value in places if value is not None])
        self.places = places

    @cached_property
    def whole(self) -> Test:
        return all_of(map(is_whole, self.places))


class Endless(Items):
    """A range up to an `Unbounded` number: the members that it always has, and stand-ins for all the rest.

    It answers only questions that repeats cannot change, since a stand-in is any number of members.
    """

    def __init__(self, start: Value, low: int, reached: Callable[[Node], Test], exists: Test) -> None:
        self._start, self._low, self._reached, self.exists = start, low, reached, exists

    @property
    def entries(self) -> Sequence[Entry]:  # type: ignore[override]
        raise too_many_values()

    @property
    def with_repeats(self) -> Sequence[Entry]:
        """The stand-ins are two, and new each time, so that no two members are taken to be equal."""
        rest = [(self._reached(number), number) for number in (Unbounded(self._low), Unbounded(self._low))]
        return [(both(self.exists, guard), number) for guard, number in (*entries(self._start), *rest)]


_SEEN: dict[int, tuple[tuple[Cell, ...], frozenset[Cell]]] = {}  # long lists of cells by identity, and their sets


def known_cells(xs: Value) -> frozenset[Cell] | None:
    """The members of a list that holds known cells and nothing else. A rule asks about one long list many times."""
    if type(xs) is not tuple or not xs or type(xs[0]) is not Cell:
        return None
    if (seen := _SEEN.get(id(xs))) is not None:
        return seen[1]
    if set(map(type, xs)) != {Cell}:
        return None
    members = cast("tuple[Cell, ...]", xs)
    cells = frozenset(members)
    if len(xs) > 16:
        if len(_SEEN) > 32:
            _SEEN.clear()
        _SEEN[id(xs)] = members, cells
    return cells


def as_items(xs: Value) -> Items:
    assert isinstance(xs, Items), xs
    return xs


def cell_options(cell: Value) -> Sequence[tuple[Test, Cell]]:
    """Each cell that this can be, after the test that it is."""
    return [(True, cell)] if isinstance(cell, Cell) else cast("Sequence[tuple[Test, Cell]]", options(as_term(cell)))


def entries(xs: Value) -> Sequence[Entry]:
    """A list's entries, in no promised order when it has an `order`."""
    if type(xs) is tuple:
        return [(True, x) for x in xs]
    return () if xs is None else as_items(xs).entries


def entries_with_repeats(xs: Value) -> Sequence[Entry]:
    if type(xs) is Endless or (isinstance(xs, Items) and Shortcut.REPEATS not in OFF):
        return xs.with_repeats
    return entries(xs)


def is_a(xs: Value, kind: type[Items]) -> Test:
    return isinstance(xs, Items) and xs.is_a(kind)


def is_whole(value: Value) -> Test:
    """Whether a value is not blank, and holds no pair with a blank. Only such values compare."""
    if type(value) is tuple:
        return all_of([is_whole(x) for x in value if type(x) is tuple or isinstance(x, Items)])
    return value.whole if isinstance(value, Items) else defined(value)


def order_of(xs: Value) -> Order | None:
    return xs.order if isinstance(xs, Items) else None


def gather(found: Iterable[Entry], exists: Test = True, order: Order | None = None) -> Value:
    """The list of these entries. With an order, they keep their indexes."""
    if exists is False:
        return None
    kept = list(found) if order else [entry for entry in found if entry[0] is not False]
    check_length(len(kept))
    if exists is True and not order:
        for guard, _ in kept:
            if guard is not True:
                return Items(kept)
        return tuple([value for _, value in kept])
    return Items(kept, exists, order)


def listed(values: Iterable[Value]) -> Value:
    """The list of the values that are not blank."""
    known = tuple(values)
    return known if _CERTAIN.issuperset(map(type, known)) else gather([(defined(value), value) for value in known])


def paired(values: Iterable[Value]) -> Value:
    """What round brackets make of the values."""
    places = tuple(values)
    return places if all(type(x) in _CERTAIN or defined(x) is True for x in places) else Pair(places)


def guarded_values(xs: Value) -> list[Term]:
    """A single value for each entry, which is blank where the entry is out."""
    return [only(guard, as_term(value)) for guard, value in entries(xs) if guard is not False]


def guarded_numbers(xs: Value) -> list[Node | int]:
    return [as_present(value) for value in guarded_values(xs) if value is not None]


def mask(cells: Value) -> Mask:
    """The test that each cell is in a list of cells."""
    if isinstance(cells, Items):
        return cells.mask
    if known_cells(cells):
        return dict.fromkeys(cast("tuple[Cell, ...]", cells), True)
    return _mask_of(entries(cells))


def _mask_of(found: Sequence[Entry]) -> Mask:
    tests: dict[Cell, Test] = {}
    for guard, value in found:
        if guard is False:
            continue
        if type(value) is Cell and value not in tests:
            tests[value] = guard
            continue
        for test, cell in cell_options(value):
            tests[cell] = either(tests[cell], both(guard, test)) if cell in tests else both(guard, test)
    return {cell: test for cell, test in tests.items() if test is not False}


def from_mask(tests: Mask, exists: Test = True) -> Value:
    """The list of a mask's cells, in reading order."""
    return gather([(tests[cell], cell) for cell in sorted(tests)], exists)


def in_reading_order(xs: Value) -> bool:
    """Whether this is a list of known cells that stand in reading order, none twice."""
    found = entries(xs)
    cells = [value for _, value in found if type(value) is Cell]
    return not order_of(xs) and len(cells) == len(found) and all(a < b for a, b in pairwise(cells))


def length(xs: Value) -> Number:
    if type(xs) is tuple:
        return len(xs)
    return None if xs is None else as_items(xs).length()


def truth(value: Value) -> Test:
    """A value as a test: a list with a member, a number other than 0, or anything else that is not blank."""
    kind = kind_of(value)
    if kind is bool:
        return as_test(value)
    if kind is tuple:
        return value.occupied() if isinstance(value, Items) else bool(value)
    if kind in (int, str) and isinstance(value, Node):
        return both(defined(value), negate(equals(value, 0 if kind is int else "")))
    return bool(value) if type(value) in (int, str) else defined(value)


def holds_scalars(xs: Value) -> bool:
    """Whether the members are numbers, tests, texts or cells."""
    first = next((value for guard, value in entries_with_repeats(xs) if guard is not False), None)
    return kind_of(first) in SCALARS


class Senseless(PuzzleError):
    """A step of 0, or the like. It is a mistake where it is certain, and blank where it depends on the solution."""


def check_length(size: int) -> None:
    if size > limits.LIST_LENGTH:
        raise TooMuch(f"This list has more than {limits.LIST_LENGTH:,} members, the most that one may have.")
    spend(size)
