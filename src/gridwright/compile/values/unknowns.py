"""What the solver gets to choose: hidden values, layers of them, and ways to cut the grid.

Each maker takes `require`, which it calls with the tests that make its result well formed.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from gridwright.compile.values.choices import Either, as_members, blank_unless, for_each_option, like, mapped
from gridwright.compile.values.lists import (
    Entry,
    Items,
    Mask,
    Order,
    Ring,
    entries,
    from_mask,
    known_cells,
    mask,
    truth,
)
from gridwright.compile.values.partitions import (
    Areas,
    Held,
    Listed,
    Part,
    Partition,
    areas,
    connected,
    graph_of,
)
from gridwright.compile.values.positions import concatenated, element, first_of
from gridwright.compile.values.sharing import PartValues
from gridwright.compile.values.value import Value, as_term
from gridwright.errors import PuzzleError
from gridwright.grid.board import Onward
from gridwright.grid.cells import Cell
from gridwright.ir.logic import agree, all_of, any_of, both, defined, implies, negate, truth_table
from gridwright.ir.nodes import (
    Cover,
    Graph,
    NoInnerBorder,
    PartSize,
    Reaches,
    Scalar,
    Term,
    Test,
    Unknown,
    Var,
    interned,
    kind_of,
    nodes_in,
)
from gridwright.ir.scalars import compare, equals, linear, only, select, within
from gridwright.meter import spend
from gridwright.shortcuts import OFF, Shortcut

Require: TypeAlias = Callable[[Test, str], None]
_FEW_PARTS = 3


class Layer(Unknown):
    """A value for each cell. `per` is the partition in whose parts it is constant, if there is one."""

    def __init__(self, value_at: Callable[[Cell], Value], per: Partition | None = None, exists: Test = True) -> None:
        self.kind, self.at, self.per, self.exists = Layer, value_at, per, exists
        self.of_parts: dict[int, Term] = {}  # by a listed part's id
        self._read: dict[Value, Value] = {}

    def __getitem__(self, place: Value) -> Value:
        """The value of a cell, or those of a list of cells."""
        if type(place) is Cell:
            return self.at(place)
        # The same list is then the same object, and what is worked out from it is kept.
        if place not in self._read:
            self._read[place] = self._values_at(place)
        return self._read[place]

    def _values_at(self, place: Value) -> Value:
        if kind_of(place) is not tuple:
            return for_each_option(place, self.at)
        if isinstance(place, Either) and not isinstance(place, Held):
            return place.each(self.__getitem__)
        values = mapped(place, self.__getitem__)
        if isinstance(place, Part) and not place.first and isinstance(values, Items):
            values = PartValues(values, place, self.at)
        return blank_unless(self.exists, like(place, values, Ring))

    def at_first(self, cells: Value) -> Value:
        """`layer[cells[0]]`. If the cells are one of the layer's own parts, it is no matter which of them is first."""
        if Shortcut.FIRST_CELL not in OFF and isinstance(cells, Items):
            if id(cells) in self.of_parts:
                return only(truth(cells), self.of_parts[id(cells)])
            if isinstance(cells, Held) and cells.partition is self.per:
                return self.at(cells.anchor)
        return self[element(cells, 0)]


class Stacked(Layer):
    """Two layers. One cell gives the value of the first, and a list of cells those of both."""

    def __init__(self, first: Layer, second: Layer) -> None:
        exists = both(first.exists, second.exists)
        super().__init__(lambda cell: blank_unless(exists, first.at(cell)), exists=exists)
        self.first, self.second = first, second

    def _values_at(self, place: Value) -> Value:
        if kind_of(place) is not tuple:
            return blank_unless(self.exists, for_each_option(place, self.at))
        halves = (mapped(place, layer.__getitem__) for layer in (self.first, self.second))
        return blank_unless(self.exists, concatenated(*halves))


def bool_var(cells: tuple[Cell, ...]) -> Test:
    """A test that the solver is free to make true or false."""
    return truth_table((Var((0, 1), cells),), (False, True))


def hidden(values: Sequence[Scalar], cells: tuple[Cell, ...] = ()) -> Term:
    """An unknown that takes one of the values, of which none is repeated."""
    return Var(values, cells) if len(values) > 1 else values[0]


def layer(values: Sequence[Scalar], per: Value, require: Require) -> Layer:
    """A hidden value for each cell of a list, or for each part of a partition."""

    def cell_values(members: Mask) -> dict[Cell, Term]:
        spend(len(members) * len(values) // 8)
        or_blank = tuple(dict.fromkeys([*values, None]))
        found = {c: hidden(values if t is True else or_blank, (c,)) for c, t in members.items()}
        for cell, test in members.items():
            if test is not True:
                tie = implies(defined(found[cell]), test) if None in values else agree(defined(found[cell]), test)
                require(tie, "a cell has a value just when it is in")
        return found

    if not isinstance(per, Partition):
        return Layer(cell_values(mask(per)).get)
    partition = per
    if isinstance(partition, Listed) and all(guard is True for guard, _ in partition.entries):
        chosen = [hidden(values, tuple(cells)) for cells in partition.masks]
        found = {
            cell: select([(partition.holds(n, cell), chosen[n]) for n in homes], partition.members[cell] is True)
            for cell, homes in partition.homes.items()
        }
        made = Layer(found.get, partition)
        if not partition.overlaps:
            made.of_parts = {id(part): value for (_, part), value in zip(partition.entries, chosen, strict=True)}
        return made
    found = cell_values(partition.members)
    for a, b in partition.bonds():
        alike = any_of((compare("==", found[a], found[b]), negate(any_of((defined(found[a]), defined(found[b]))))))
        require(implies(partition.together(a, b), alike), "a part has one value")
    return Layer(found.get, partition)


def choose(candidates: Value, require: Require) -> tuple[Listed, list[Test]]:
    """Some of the lists of cells, no two overlapping; and for each entry on offer, the test that it is chosen."""
    offered = [(guard, as_members(cells)) for guard, cells in entries(candidates)]
    parts: list[Entry] = []
    chosen: list[Test] = [False] * len(offered)
    places = {n: tuple(sorted(mask(cells))) for n, (guard, cells) in enumerate(offered) if guard is not False}
    for n in sorted(filter(places.get, places), key=places.__getitem__):
        guard, cells = offered[n]
        if nodes_in(mask(cells).values()):
            raise PuzzleError("Each list to choose from must hold known cells.")
        chosen[n] = bool_var(places[n])
        parts.append((chosen[n], cells))
        require(implies(chosen[n], guard), "only a list that is on offer is chosen")
    partition = Listed(parts)
    for homes in partition.homes.values():
        require(within(linear([(1, parts[n][0]) for n in homes]), None, 1), "the chosen parts do not overlap")
    return partition, chosen


def _pieces(cells: Value) -> Sequence[tuple[Test, Mask]]:
    """What is cut: one list of cells, or each of several. Each comes after the test that it is there."""
    if isinstance(cells, Listed):
        numbered = enumerate(zip(cells.entries, cells.masks, strict=True))
        return [
            (there, {c: test for c in some if (test := cells.holds(n, c)) is not False})
            for n, ((there, _), some) in numbered
        ]
    if isinstance(cells, Partition):
        return [(there, {c: both(there, test) for c, test in mask(part).items()}) for there, part in cells.entries]
    return [(defined(cells), mask(cells))]


def split(cells: Value, onward: Onward, least: int, most: int | None, require: Require) -> Partition:
    """The cells cut into any number of connected parts, each of `least` to `most` cells."""
    whole = cells if isinstance(cells, Partition) else None
    members = {cell: test for cell, test in (whole.members if whole else mask(cells)).items() if test is not False}

    def link(a: Cell, b: Cell) -> Test:
        inside = whole.together(a, b) if whole else True
        return inside is not False and all_of((bool_var((a, b)), inside, members[a], members[b]))

    graph = graph_of(members, onward, link, tidy=True)
    require(NoInnerBorder(graph), "a border never lies inside a part")
    if least > 1 or most is not None:
        keep_within(graph, least, most, require)
    return Areas(graph, most)


def keep_within(graph: Graph, least: int, most: int | None, require: Require) -> None:
    """Require each part to have from `least` to `most` cells."""
    words = f"each part has {least} cells" if least == most else "each part is of an allowed size"
    for cell, member in graph.members.items():
        require(implies(member, within(interned((graph,), PartSize, graph, cell), least, most)), words)


class _Labelled(Listed):
    """Each piece cut into a known number of parts, which are numbered in reading order."""

    def __init__(self, parts: Sequence[Entry], order: Order | None, onward: Onward | None) -> None:
        super().__init__(parts, order, onward)
        self.labels: dict[Cell, Term] = {}

    def together(self, one: Cell, other: Cell) -> Test:
        return self.homes.get(one, 0) == self.homes.get(other) and compare("==", self.labels[one], self.labels[other])


class _Numbered(Items):
    """A part of a split, which is never empty."""

    def occupied(self) -> Test:
        return True

    def meet(self, other: Value) -> Value:
        return self if set(self.mask) <= (known_cells(other) or set()) else None


def _each_connected(parts: Sequence[Items], labels: Mapping[Cell, Term], onward: Onward) -> Test:
    """That steps between cells of one label lead from each cell to the first with that label.

    Asked of each part in turn, the solver would have to learn every cut once for every label.
    """
    firsts: dict[Cell, list[Test]] = {cell: [] for cell in labels}
    for part in parts:
        seen: Test = False
        for cell, inside in part.mask.items():
            firsts[cell].append(both(inside, negate(seen)))
            seen = any_of((seen, inside))
    members = {cell: defined(label) for cell, label in labels.items()}
    graph = graph_of(members, onward, lambda a, b: compare("==", labels[a], labels[b]), tidy=True)
    targets = Cover({cell: any_of(tests) for cell, tests in firsts.items()})
    return all_of([implies(member, Reaches(graph, cell, targets)) for cell, member in members.items()])


def split_into(cells: Value, onward: Onward | None, count: int, require: Require) -> Listed:
    """The cells cut into `count` parts, which the steps connect if any are given."""
    parts: list[Entry] = []
    labels: dict[Cell, Term] = {}
    pieces = _pieces(cells)
    many = count > _FEW_PARTS and Shortcut.MANY_PARTS not in OFF
    for there, piece in pieces:
        spend(count * len(piece))
        numbers = layer(range(count), from_mask(piece), require)
        labels |= {cell: as_term(numbers.at(cell)) for cell in piece}
        own = [_Numbered([(equals(labels[cell], n), cell) for cell in sorted(piece)]) for n in range(count)]
        for part in own:
            require(implies(there, any_of(part.mask.values())), f"there are {count} parts")
            if onward is not None and not many:
                require(connected(areas(part, onward)), "each part is connected")
        if onward is not None and many:
            require(_each_connected(own, {cell: labels[cell] for cell in piece}, onward), "each part is connected")
        for earlier, later in pairwise(own):
            seen: Test = False
            for (in_earlier, _), (in_later, _) in zip(earlier.entries, later.entries, strict=True):
                require(implies(in_later, seen), "the parts are numbered in reading order")
                seen = any_of((seen, in_earlier))
        parts += [(there, part) for part in own]

    def before(i: int, j: int) -> Test:
        if i // count == j // count:
            return i < j
        return compare("<", as_term(first_of(entries(parts[i][1]))), as_term(first_of(entries(parts[j][1]))))

    order = Order(before) if len(pieces) > 1 else None
    if len(labels) < sum(len(piece) for _, piece in pieces):  # a cell may be in one piece or another
        return Listed(parts, order, onward)
    partition = _Labelled(parts, order, onward)
    partition.labels, partition.members = labels, {cell: defined(label) for cell, label in labels.items()}
    return partition
