"""What the solver gets to choose: hidden values, layers of them, and ways to cut the grid.

Each maker takes `require`, which it calls with the tests that make its result well formed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

from gridwright.compile.values.choices import Either, for_each_option
from gridwright.compile.values.lists import (
    Entry,
    Items,
    Mask,
    Order,
    entries,
    from_mask,
    mapped,
    mask,
    member_kind,
    named,
    truth,
)
from gridwright.compile.values.partitions import (
    Areas,
    Listed,
    Part,
    Partition,
    areas,
    as_partition,
    both_ways,
    connected,
    graph_of,
)
from gridwright.compile.values.positions import first_of
from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell, Move
from gridwright.ir.logic import agree, all_of, any_of, both, defined, fits, implies, negate
from gridwright.ir.nodes import Case, Graph, PartSize, Test, Tidy, Value, Var, kind_of, once
from gridwright.ir.scalars import compare, equals, linear, only, select, within
from gridwright.ir.work import spend

Require: TypeAlias = Callable[[Test, str], None]

_MISREAD = {
    ("number", ""): "row(c) and col(c) are numbers. The cells of c's row are rows[c], and of its column columns[c].",
    ("list", "number"): "The cell in row r and column k is cell(r, k).",
    ("list", "list"): "Take the lists one at a time: digit[part] for part in ...",
}


class Layer:
    """A value for each cell. `per` is the partition in whose parts it is constant, if there is one."""

    kind = "layer"
    steady = True  # false of a formula that makes a new unknown at every reading

    def __init__(self, value_at: Callable[[Cell], Value], per: Partition | None = None) -> None:
        self.at, self.per = value_at, per
        self.of_parts: dict[int, Value] = {}  # by a listed part's id
        self._read: dict[Value, Value] = {}

    def __getitem__(self, place: Value) -> Value:
        """The value of a cell, or those of a list of cells."""
        if type(place) is Cell:
            return self.at(place)
        # The same list is then the same object, and what is worked out from it is kept.
        if place not in self._read or not self.steady:
            self._read[place] = self._values_at(place)
        return self._read[place]

    def _values_at(self, place: Value) -> Value:
        kind = kind_of(place)
        if kind == "cell":
            part: Value = place.head_of if type(place) is Case else None
            if id(part) in self.of_parts:
                return only(truth(part), self.of_parts[id(part)])
            if self.per is not None and self.per is getattr(part, "partition", None):
                return self.at(part.anchor)
            return for_each_option(place, self.at)
        if kind == "list" and member_kind(place) in ("cell", "blank"):
            if isinstance(place, Either) and not hasattr(place, "partition"):
                return place.each(self.__getitem__)
            values = mapped(place, self.__getitem__)
            if isinstance(place, Part) and not place.first and isinstance(values, Items):
                values.across = place, self
            return values
        if kind != "blank":
            what = f"a list that holds {named(member_kind(place))}" if kind == "list" else named(kind)
            advice = _MISREAD.get((kind, member_kind(place) if kind == "list" else ""))
            raise PuzzleError(f"A layer is read at a cell or a list of cells, but this is {what}.", suggestion=advice)
        return None


def coin(cells: tuple[Cell, ...]) -> Test:
    """A test that the solver is free to make true or false."""
    return fits((Var((0, 1), cells),), (False, True))


def hidden(values: Sequence[Value], cells: tuple[Cell, ...] = ()) -> Value:
    return Var(tuple(values), cells) if len(values) > 1 else values[0]


def layer(values: Sequence[Value], per: Value, require: Require) -> Layer:
    """A hidden value for each cell of a list, or for each part of a partition."""

    def cell_values(members: Mask) -> dict[Cell, Value]:
        spend(len(members) * len(values) // 4)
        found = {c: hidden(values if t is True else [*values, None], (c,)) for c, t in members.items()}
        for cell, test in members.items():
            if test is not True:
                tie = implies(defined(found[cell]), test) if None in values else agree(defined(found[cell]), test)
                require(tie, "a cell has a value just when it is in")
        return found

    if member_kind(per) != "list":
        return Layer(cell_values(mask(per)).get)
    partition = as_partition(per)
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


def choose(candidates: Value, require: Require) -> Partition:
    """Some of the lists of cells, no two overlapping."""
    known: list[tuple[tuple[Cell, ...], Test]] = []
    for guard, cells in entries(candidates):
        tests = mask(cells) if kind_of(cells) == "list" else None
        if tests is None or any(test is not True for test in tests.values()):
            raise PuzzleError("Each list to choose from must hold known cells.")
        if tests and guard is not False:
            known.append((tuple(sorted(tests)), guard))
    parts: list[Entry] = []
    for cells, guard in sorted(known, key=lambda candidate: candidate[0]):
        parts.append((coin(cells), cells))
        require(implies(parts[-1][0], guard), "only a list that is on offer is chosen")
    partition = Listed(parts)
    for homes in partition.homes.values():
        require(within(linear([(1, parts[n][0]) for n in homes]), None, 1), "the chosen parts do not overlap")
    return partition


def _pieces(cells: Value) -> Sequence[tuple[Test, Mask]]:
    """What is cut: one list of cells, or each of several. Each comes after the test that it is there."""
    if member_kind(cells) != "list":
        return [(defined(cells), mask(cells))]
    pieces = [
        (guard, {c: both(guard, t) for c, t in mask(part).items()})
        for guard, part in entries(cells)
        if guard is not False
    ]
    if sum(len(piece) for _, piece in pieces) != len({cell for _, piece in pieces for cell in piece}):
        advice = "Take them in turn with 'for', and split each."
        raise PuzzleError("Lists that are split one by one must be known not to overlap.", suggestion=advice)
    return pieces


def split(cells: Value, moves: tuple[Move, ...], least: int, most: int | None, require: Require) -> Partition:
    """The cells cut into any number of connected parts, each of `least` to `most` cells."""
    whole = cells if isinstance(cells, Partition) else None
    pieces = [whole.members] if whole else [piece for _, piece in _pieces(cells)]
    home = {cell: number for number, piece in enumerate(pieces) for cell in piece}
    members = {cell: test for piece in pieces for cell, test in piece.items()}

    def link(a: Cell, b: Cell) -> Test:
        inside = whole.together(a, b) if whole else home[a] == home[b]
        return inside is not False and all_of((coin((a, b)), inside, members[a], members[b]))

    graph = graph_of(members, both_ways(moves), link)
    require(Tidy(graph), "a border never lies inside a part")
    if least > 1 or most is not None:
        keep_within(graph, least, most, require)
    return Areas(graph, most)


def keep_within(graph: Graph, least: int, most: int | None, require: Require) -> None:
    """Require each part to have from `least` to `most` cells."""
    words = f"each part has {least} cells" if least == most else "each part is of an allowed size"
    for cell, member in graph.members.items():
        require(implies(member, within(once((graph,), PartSize, graph, cell), least, most)), words)


class _Labelled(Listed):
    """Each piece cut into a known number of parts, which are numbered in reading order."""

    def __init__(self, parts: Sequence[Entry], order: Order | None, moves: tuple[Move, ...]) -> None:
        super().__init__(parts, order, moves)
        self.labels: dict[Cell, Value] = {}

    def together(self, one: Cell, other: Cell) -> Test:
        return self.homes.get(one, 0) == self.homes.get(other) and compare("==", self.labels[one], self.labels[other])


class _Numbered(Items):
    """A part of a split, which is never empty."""

    def occupied(self) -> Test:
        return True

    def meet(self, other: Value) -> Value:
        return self if type(other) is tuple and set(self.mask) <= set(other) else None


def split_into(cells: Value, moves: tuple[Move, ...], count: int, require: Require) -> Listed:
    """The cells cut into `count` parts, which `moves` connect unless there are none."""
    parts: list[Entry] = []
    labels: dict[Cell, Value] = {}
    pieces = _pieces(cells)
    for there, piece in pieces:
        spend(count * len(piece))
        numbers = layer(range(count), from_mask(piece), require)
        labels |= {cell: numbers.at(cell) for cell in piece}
        own = [_Numbered([(equals(labels[cell], n), cell) for cell in sorted(piece)]) for n in range(count)]
        for part in own:
            require(implies(there, any_of(part.mask.values())), f"there are {count} parts")
            if moves:
                require(connected(areas(part, moves)), "each part is connected")
        for earlier, later in pairwise(own):
            seen: Test = False
            for (in_earlier, _), (in_later, _) in zip(earlier.entries, later.entries, strict=True):
                require(implies(in_later, seen), "the parts are numbered in reading order")
                seen = any_of((seen, in_earlier))
        parts += [(there, part) for part in own]

    def before(i: int, j: int) -> Test:
        if i // count == j // count:
            return i < j
        return compare("<", first_of(parts[i][1].entries), first_of(parts[j][1].entries))

    partition = _Labelled(parts, Order(before) if len(pieces) > 1 else None, both_ways(moves))
    partition.labels, partition.members = labels, {cell: defined(label) for cell, label in labels.items()}
    return partition
