"""Lists whose membership may be unknown.

A list whose members are certain is a plain tuple. Any other is an `Items`: entries, each with the test that it is in.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Protocol, TypeAlias

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.ir.logic import all_of, any_of, both, defined, either, negate
from gridwright.ir.nodes import Huge, Node, Test, Value, kind_of, too_many_values
from gridwright.ir.scalars import equals, linear, only, options
from gridwright.ir.work import TooMuch, spend

Entry: TypeAlias = tuple[Test, Value]
Mask: TypeAlias = Mapping[Cell, Test]

_CERTAIN = frozenset((Cell, int, bool, str, tuple))  # kinds of value that are never blank


class Route(Protocol):
    """A drawn path, as seen by a list that has an entry for each of its cells."""

    cells: tuple[Cell, ...]
    members: Mapping[Cell, Test]
    closed: bool
    order: Order | None

    def backwards(self) -> Route: ...
    def at(self, position: int) -> Mask: ...
    def position(self, cell: Cell) -> Value: ...
    def walks(self, length: int) -> list[tuple[Test, tuple[Cell, ...]]]: ...


class Order(NamedTuple):
    """The order of a list whose entries do not stand in it: `before(i, j)` tests that entry i comes before entry j."""

    before: Callable[[int, int], Test]
    route: Route | None = None
    ring: Test = False  # whether its last member is followed by its first


class Items:
    """A list with unknown membership. An entry's guard implies that the list exists and that its value is not blank."""

    kind = "list"
    across: Value = None  # the part and the layer, when the list is that layer's values in that part
    is_set = False  # it then compares by its members alone
    name = ""  # the shared name that it goes by, for messages
    exists: Test = True
    order: Order | None = None
    branches: Sequence[Entry] = ()  # when not empty, the list is the one of these whose guard holds
    entries: Sequence[Entry]

    def __init__(self, entries: Sequence[Entry], exists: Test = True, order: Order | None = None) -> None:
        self.entries, self.exists, self.order = entries, exists, order

    @property
    def loose(self) -> Sequence[Entry]:
        """Entries for a question that repeats cannot change, such as `all`. A member may come up several times."""
        return self.entries

    @cached_property
    def mask(self) -> Mask:
        return _mask_of(self.entries)

    @cached_property
    def derived(self) -> dict[object, Value]:
        """What words have already worked out from this list."""
        return {}

    def length(self) -> Value:
        return only(self.exists, self._count)

    @cached_property
    def _count(self) -> Value:
        return linear([(1, guard) for guard, _ in self.entries])

    def occupied(self) -> Test:
        return any_of([guard for guard, _ in self.loose])

    def has(self, cell: Cell) -> Test:
        return self.mask.get(cell, False)

    def meet(self, other: Value) -> Value:
        """`self & other`, or None when the list knows no better way than the general one."""
        return None


class Endless(Items):
    """A range up to a `Huge` number: the members that it always has, and stand-ins for all the rest.

    It answers only questions that repeats cannot change, since a stand-in is any number of members.
    """

    def __init__(self, start: Value, low: int, reached: Callable[[Value], Test], exists: Test) -> None:
        self._start, self._low, self._reached, self.exists = start, low, reached, exists

    @property
    def entries(self) -> Sequence[Entry]:  # type: ignore[override]
        raise too_many_values()

    @property
    def loose(self) -> Sequence[Entry]:
        """The stand-ins are two, and new each time, so that no two members are taken to be equal."""
        rest = [(self._reached(number), number) for number in (Huge(self._low), Huge(self._low))]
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
    cells = frozenset(xs)
    if len(xs) > 16:
        if len(_SEEN) > 32:
            _SEEN.clear()
        _SEEN[id(xs)] = xs, cells
    return cells


def entries(xs: Value) -> Sequence[Entry]:
    """A list's entries, in no promised order when it has an `order`."""
    if type(xs) is tuple:
        return [(True, x) if type(x) is Cell else (defined(x), x) for x in xs if x is not None]
    return () if xs is None else xs.entries


def loose_entries(xs: Value) -> Sequence[Entry]:
    return xs.loose if isinstance(xs, Items) else entries(xs)


def order_of(xs: Value) -> Order | None:
    return xs.order if isinstance(xs, Items) else None


def ring(xs: Value) -> Test:
    """Whether the list's last member is followed by its first."""
    order = order_of(xs)
    return order.ring if order else False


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


def as_set(xs: Value) -> Value:
    """A list without repeats, as a set."""
    if xs is None:
        return None
    made = Items(entries(xs), defined(xs), order_of(xs))
    made.is_set = True
    return made


def listed(values: Iterable[Value]) -> Value:
    """The list of the values that are not blank."""
    known = tuple(values)
    return known if _CERTAIN.issuperset(map(type, known)) else gather([(defined(value), value) for value in known])


def mapped(xs: Value, function: Callable[[Value], Value]) -> Value:
    """The function of each member, leaving out blanks."""
    results = [(guard, None if guard is False else function(value)) for guard, value in entries(xs)]
    return gather([(both(guard, defined(value)), value) for guard, value in results], defined(xs), order_of(xs))


def filtered(xs: Value, keep: Callable[[Value], Test], exists: Test = True) -> Value:
    kept = [(guard is not False and all_of((guard, keep(value), exists)), value) for guard, value in entries(xs)]
    return gather(kept, both(defined(xs), exists), order_of(xs))


def guarded_values(xs: Value) -> list[Value]:
    """A single value for each entry, which is blank where the entry is out."""
    return [value if guard is True else only(guard, value) for guard, value in entries(xs) if guard is not False]


def mask(cells: Value) -> Mask:
    """The test that each cell is in a list of cells."""
    if isinstance(cells, Items):
        return cells.mask
    if known_cells(cells):
        return dict.fromkeys(cells, True)
    return _mask_of(entries(cells))


def _mask_of(found: Sequence[Entry]) -> Mask:
    tests: dict[Cell, Test] = {}
    for guard, value in found:
        if guard is False:
            continue
        if type(value) is Cell and value not in tests:
            tests[value] = guard
            continue
        if kind_of(value) != "cell":
            cause = f"A list of cells is needed here, but this list holds {named(kind_of(value))}."
            advice = "Pick one of its lists, as boxes[c] does, or take each in turn with 'for'."
            raise PuzzleError(cause, suggestion=advice if kind_of(value) == "list" else None)
        for test, cell in options(value):
            tests[cell] = either(tests[cell], both(guard, test)) if cell in tests else both(guard, test)
    return {cell: test for cell, test in tests.items() if test is not False}


def from_mask(tests: Mask, exists: Test = True) -> Value:
    """The list of a mask's cells, in reading order."""
    return gather([(tests[cell], cell) for cell in sorted(tests)], exists)


def in_reading_order(xs: Value) -> bool:
    """Whether this is a list of known cells that stand in reading order, none twice."""
    cells = [value for _, value in entries(xs)]
    return not order_of(xs) and all(type(c) is Cell for c in cells) and all(a < b for a, b in pairwise(cells))


def length(xs: Value) -> Value:
    if type(xs) is tuple:
        if _CERTAIN.issuperset(map(type, xs)):
            return len(xs)
        return linear([(1, guard) for guard, _ in entries(xs)])
    return None if xs is None else xs.length()


def truth(value: Value) -> Test:
    """A value as a test: a list with a member, a number other than 0, or anything else that is not blank."""
    kind = kind_of(value)
    if kind == "test":
        test: Test = value
        return test
    if kind == "list":
        return value.occupied() if isinstance(value, Items) else any_of([guard for guard, _ in entries(value)])
    if kind == "number" and isinstance(value, Node):
        return both(defined(value), negate(equals(value, 0)))
    if kind in ("layer", "rule"):
        raise PuzzleError(f"A test is needed here, but this is {named(kind)}.")
    return bool(value) if type(value) in (int, str) else defined(value)


def member_kind(xs: Value) -> str:
    """The kind of a list's members, or blank when it can have none."""
    if isinstance(xs, Items):
        if member_kind not in xs.derived:
            xs.derived[member_kind] = _one_kind({kind_of(value) for guard, value in xs.loose if guard is not False})
        kind: str = xs.derived[member_kind]
        return kind
    return _one_kind(set(map(kind_of, xs or ())) - {"blank"})


def _one_kind(kinds: set[str]) -> str:
    if "test" in kinds and len(kinds) > 1:
        kinds = (kinds - {"test"}) | {"number"}
    if len(kinds) > 1:
        raise PuzzleError(f"This list mixes {' and '.join(named(kind) for kind in sorted(kinds))}.")
    return next(iter(kinds), "blank")


def named(kind: str) -> str:
    return kind if kind in ("text", "blank") else "the name of a word or rule" if kind == "rule" else f"a {kind}"


def check_length(size: int) -> None:
    if size > limits.LIST_LENGTH:
        raise TooMuch(f"This list has more than {limits.LIST_LENGTH:,} members, the most that one may have.")
    spend(size)
