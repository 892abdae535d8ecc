"""Partitions: lists of parts that share no cell, such as boxes, groups and the areas of a shading."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import cached_property
from itertools import combinations

from gridwright.compile.values.choices import Either
from gridwright.compile.values.lists import (
    Entry,
    Items,
    Mask,
    Order,
    Ring,
    Set,
    in_reading_order,
    is_whole,
    known_cells,
    length,
    mask,
)
from gridwright.compile.values.positions import arranged
from gridwright.compile.values.value import Value
from gridwright.grid.board import Onward
from gridwright.grid.cells import ORTHOGONAL, Cell
from gridwright.grid.parts import components
from gridwright.ir.logic import any_of, both, defined, negate
from gridwright.ir.nodes import (
    Apart,
    Connected,
    Cover,
    Graph,
    Number,
    PartSize,
    Reaches,
    Reader,
    Rectangular,
    Test,
    Together,
    interned,
    nodes_in,
)
from gridwright.ir.scalars import only
from gridwright.meter import spend


class Partition(Items):
    """`members` tests that a cell is in some part."""

    members: Mask
    in_reading_order = True  # whether each part is a plain list of cells in reading order
    whole_parts = True  # whether two cells' parts are equal just when they are one part

    @cached_property
    def whole(self) -> Test:
        return self.exists

    def blank_unless(self, exists: Test) -> Partition:
        """Parts worked out from a list that may be blank. There are then none, so only the list has to be blank."""
        if exists is True:
            return self
        found = copy(self)
        vars(found).update(exists=exists, whole=exists, derived={})
        return found

    def size_at(self, cell: Cell) -> Number:
        return length(self.holding(cell))

    def read(self, reader: Reader) -> list[list[Cell]]:
        """The parts in one filling."""
        links: dict[Cell, list[Cell]] = {cell: [] for cell, test in self.members.items() if reader(test)}
        for one, other in self.bonds():
            if one in links and other in links and reader(self.together(one, other)):
                links[one].append(other)
                links[other].append(one)
        return components(links, links.__getitem__)

    def holding(self, cell: Cell) -> Value:
        """The part that holds the cell, or blank."""
        raise NotImplementedError

    def together(self, one: Cell, other: Cell) -> Test:
        raise NotImplementedError

    def bonds(self) -> Sequence[tuple[Cell, Cell]]:
        """Enough pairs of cells to tell the parts, once it is known which pairs are together."""
        raise NotImplementedError


class Held(Items):
    """The part of `partition` that holds `anchor`."""

    partition: Partition
    anchor: Cell

    @cached_property
    def whole(self) -> Test:
        return self.exists


class Listed(Partition):
    """A partition whose possible parts can be listed. The guards of two that overlap never both hold."""

    overlaps = False  # whether they might after all, so that a cell is not held by every list that has it

    def __init__(self, parts: Sequence[Entry], order: Order | None = None, onward: Onward | None = None) -> None:
        """`onward` are steps that connect each part, if such are known."""
        super().__init__(parts, order=order)
        self._onward = onward
        self.masks = [mask(part) for _, part in parts]
        self.homes: dict[Cell, list[int]] = {}
        for number, cells in enumerate(self.masks):
            for cell in cells:
                self.homes.setdefault(cell, []).append(number)
        self.fixed = all(guard is True and (part == () or known_cells(part)) for guard, part in parts)
        self.in_reading_order = all(in_reading_order(part) and not isinstance(part, Set | Ring) for _, part in parts)
        self.members = {c: self.fixed or any_of([self.holds(n, c) for n in homes]) for c, homes in self.homes.items()}
        self._held: dict[Cell, Value] = {}

    def holds(self, number: int, cell: Cell) -> Test:
        return both(self.entries[number][0], self.masks[number].get(cell, False))

    def holding(self, cell: Cell) -> Value:
        if cell not in self._held:
            branches = [(self.holds(n, cell), self.entries[n][1]) for n in self.homes.get(cell, ())]
            if not branches or branches[0][0] is True:
                self._held[cell] = branches[0][1] if branches else None
            else:
                self._held[cell] = _ListedPart(self, cell, branches) if self.in_reading_order else Either(branches)
        return self._held[cell]

    def together(self, one: Cell, other: Cell) -> Test:
        if self.fixed:
            return any(other in self.masks[n] for n in self.homes.get(one, ()))
        shared = [n for n in self.homes.get(one, ()) if other in self.masks[n]]
        return any_of([both(self.holds(n, one), self.masks[n][other]) for n in shared])

    def read(self, reader: Reader) -> list[list[Cell]]:
        parts = [[c for c in cells if reader(self.holds(n, c))] for n, cells in enumerate(self.masks)]
        return [part for part in parts if part]

    def bonds(self) -> Sequence[tuple[Cell, Cell]]:
        found: set[tuple[Cell, Cell]] = set()
        for cells, (_, part) in zip(self.masks, self.entries, strict=True):
            whole = bool(known_cells(part)) and not self.overlaps and is_one_piece(list(cells))
            onward = self._onward or (_beside if whole else None)
            found.update(pairs_among(cells, onward) if onward else combinations(sorted(cells), 2))
        return sorted(found)


def _beside(cell: Cell) -> list[Cell]:
    """The cells one row or one column away, which are neighbours on every board."""
    return [cell.step(move) for move in ORTHOGONAL]


def is_one_piece(cells: Sequence[Cell]) -> bool:
    return len(components(cells, lambda cell: set(_beside(cell)).intersection(cells))) == 1


def fixed(parts: Sequence[Sequence[Cell]], onward: Onward | None = None) -> Listed:
    """The partition into known parts, in reading order."""
    return Listed([(True, part) for part in sorted(tuple(sorted(part)) for part in parts)], onward=onward)


class _ListedPart(Held, Either):
    """The part that holds a cell, as one of those that could."""

    def __init__(self, partition: Listed, anchor: Cell, branches: Sequence[Entry]) -> None:
        Either.__init__(self, branches, complete=partition.members[anchor] is True)
        self.partition, self.anchor, self.exists = partition, anchor, partition.members[anchor]

    @cached_property
    def mask(self) -> Mask:
        cells = sorted({cell for _, part in self.branches for cell in mask(part)})
        return {c: self.exists if c == self.anchor else self.partition.together(self.anchor, c) for c in cells}

    @cached_property
    def entries(self) -> Sequence[Entry]:  # type: ignore[override]
        return [(test, cell) for cell, test in self.mask.items()]


class Areas(Partition):
    """The connected parts of a graph. `most` is a size that a claim keeps every part within."""

    def __init__(self, graph: Graph, most: int | None = None) -> None:
        self.graph, self.members, self.most = graph, graph.members, most
        self._held: dict[Cell, Part] = {}
        self._near: dict[Cell, Collection[Cell]] = {}

    @cached_property
    def entries(self) -> Sequence[Entry]:  # type: ignore[override]
        found: list[Entry] = []
        for cell, member in self.members.items():
            earlier = any_of([self.together(cell, other) for other in self.reach(cell) if other < cell])
            if (first := both(member, negate(earlier))) is not False:
                found.append((first, Part(self, cell, first=True)))
        return found

    @cached_property
    def with_repeats(self) -> Sequence[Entry]:
        """Each part once for each of its cells, which spares asking which of them is first."""
        return [(member, Part(self, cell, certain=True)) for cell, member in self.members.items()]

    def reach(self, cell: Cell) -> list[Cell]:
        cells = sorted(self._in_reach(cell))
        spend(len(cells))
        return cells

    def _in_reach(self, cell: Cell) -> Collection[Cell]:
        if cell not in self._near:
            self._near[cell] = self.graph.around(cell, None if self.most is None else self.most - 1)
        return self._near[cell]

    def holding(self, cell: Cell) -> Value:
        if cell in self.members and cell not in self._held:
            self._held[cell] = Part(self, cell)
        return self._held.get(cell)

    def together(self, one: Cell, other: Cell) -> Test:
        if one not in self.members or other not in self.members:
            return False
        if one == other:
            return self.members[one]
        for there, step in self.graph.steps[one] if self.graph.tidy else ():
            if there == other:
                return both(self.members[one], step)
        if self.most is not None and other not in self._in_reach(one):
            return False
        return interned((self.graph,), Together, self.graph, one, other)

    def apart(self, cells: tuple[Cell, ...]) -> Test:
        """Whether no two of the cells, which all differ, are in one part."""
        return interned((self.graph,), Apart, self.graph, cells)

    def bonds(self) -> Sequence[tuple[Cell, Cell]]:
        return [(cell, other) for cell, steps in self.graph.steps.items() for other, _ in steps if cell < other]

    def targets(self, cells: Value) -> Cover:
        """The cover of a list of cells, kept so that every part's question about it shares one answer."""
        if cells not in self.derived:
            tests = tuple((cell, test) for cell, test in mask(cells).items() if cell in self.members)
            if tests not in self.derived:
                self.derived[tests] = Cover(dict(tests))
            self.derived[cells] = self.derived[tests]
        cover: Cover = self.derived[cells]
        return cover


class Part(Held):
    """The area that holds `anchor`. With `certain` or `first` it is used only where the anchor is a member."""

    partition: Areas

    def __init__(self, partition: Areas, anchor: Cell, certain: bool = False, first: bool = False) -> None:
        self.partition, self.anchor, self.first = partition, anchor, first
        self.exists = certain or first or partition.members[anchor]

    @cached_property
    def entries(self) -> Sequence[tuple[Test, Cell]]:  # type: ignore[override]
        cells = [cell for cell in self.partition.reach(self.anchor) if not self.first or cell >= self.anchor]
        return [(self.has(cell), cell) for cell in cells]

    @cached_property
    def size(self) -> PartSize:
        return interned((self.partition.graph,), PartSize, self.partition.graph, self.anchor)

    def length(self) -> Number:
        return only(self.exists, self.size)

    def occupied(self) -> Test:
        return self.exists

    def has(self, cell: Cell) -> Test:
        return self.exists if cell == self.anchor else self.partition.together(self.anchor, cell)

    def meet(self, other: Value) -> Value:
        return _Meeting(self, other)

    def reaches(self, cells: Value) -> Test:
        graph, cover = self.partition.graph, self.partition.targets(cells)
        return bool(cover.mask) and interned((graph, cover), Reaches, graph, self.anchor, cover)

    def rectangular(self) -> Test | None:
        graph = self.partition.graph
        if not (graph.flat and graph.tidy):
            return None
        return both(self.exists, interned((graph,), Rectangular, graph, self.anchor))


class _Meeting(Items):
    """The cells of a part that are in another list. Whether there are any is a cheap question."""

    def __init__(self, part: Part, other: Value) -> None:
        self._part, self._other, self.exists = part, other, both(part.exists, defined(other))

    @cached_property
    def entries(self) -> Sequence[Entry]:  # type: ignore[override]
        areas, anchor = self._part.partition, self._part.anchor
        tests = areas.targets(self._other).mask
        if areas.most is None and len(tests) * 3 < len(areas.members) and not nodes_in(tests.values()):
            # Asked from the few cells' side, every part shares the same few searches.
            return [(both(self.exists, areas.together(cell, anchor)), cell) for cell in sorted(tests)]
        return [(both(guard, tests[cell]), cell) for guard, cell in self._part.entries if cell in tests]

    def occupied(self) -> Test:
        return both(self.exists, self._part.reaches(self._other))


def pairs_among(cells: Collection[Cell], onward: Onward) -> list[tuple[Cell, Cell]]:
    """Each two of the cells of which one leads to the other, in reading order."""
    steps = ((cell, other) for cell in cells for other in onward(cell) if other in cells and other != cell)
    return sorted({(a, b) if a < b else (b, a) for a, b in steps})


def graph_of(
    members: Mask, onward: Onward, link: Callable[[Cell, Cell], Test] | None = None, tidy: bool = False
) -> Graph:
    """The graph over a mask. `link` tests that two neighbours are joined; without it any two members are."""
    ordered = {cell: members[cell] for cell in sorted(members)}
    spend(sum(len(list(onward(cell))) for cell in list(ordered)[:1]) * len(ordered))
    pairs = pairs_among(ordered, onward)
    steps: dict[Cell, list[tuple[Cell, Test]]] = {cell: [] for cell in ordered}
    for cell, other in pairs:
        joined = link(cell, other) if link else True
        if joined is not False:
            steps[cell].append((other, joined if link else ordered[other]))
            steps[other].append((cell, joined if link else ordered[cell]))
    flat = pairs == pairs_among(ordered, _beside) and not any(cell.is_point for cell in ordered)
    return Graph(ordered, steps, flat, plain=link is None, tidy=tidy or link is None)


def _plain_areas(members: tuple[tuple[Cell, Test], ...], onward: Onward) -> Partition:
    return areas_of(graph_of(dict(members), onward))


def areas_of(graph: Graph, most: int | None = None) -> Partition:
    if graph.operands:
        return Areas(graph, most)

    def onward(cell: Cell) -> list[Cell]:
        return [other for other, _ in graph.steps[cell]]

    return fixed(components(graph.members, onward), onward)


def areas(cells: Value, onward: Onward) -> Partition:
    """The connected parts of a list of cells."""
    known = cells.derived if isinstance(cells, Items) else {}
    if (areas, onward) not in known:
        members = tuple(sorted(mask(cells).items()))
        nodes = nodes_in(test for _, test in members)
        made = interned(nodes, _plain_areas, members, onward) if nodes else _plain_areas(members, onward)
        known[areas, onward] = made
    found: Partition = known[areas, onward]
    return found


def connected(partition: Partition) -> Test:
    """Whether the areas are at most one."""
    if isinstance(partition, Areas):
        return interned((partition.graph,), Connected, partition.graph)
    return len(partition.entries) <= 1


def as_partition(parts: Value) -> Partition:
    """A list of lists of cells, in which a cell's part is the first list that holds it."""
    if isinstance(parts, Partition):
        return parts
    if isinstance(parts, Items) and Partition in parts.derived:
        known: Partition = parts.derived[Partition]
        return known
    made = _Overlapping(parts)
    if isinstance(parts, Items):
        parts.derived[Partition] = made
    return made


class _Overlapping(Listed):
    def __init__(self, parts: Value) -> None:
        self._firsts: dict[Cell, dict[int, Test]] = {}
        super().__init__([entry for entry in arranged(parts) if entry[0] is not False])
        self.exists = defined(parts)
        self.whole_parts = all(is_whole(part) is defined(part) for _, part in self.entries)
        self.overlaps = any(len(homes) > 1 for homes in self.homes.values())

    def holds(self, number: int, cell: Cell) -> Test:
        if cell not in self._firsts:
            self._firsts[cell] = {}
            none_yet: Test = True
            for n in self.homes.get(cell, ()):
                here = super().holds(n, cell)
                self._firsts[cell][n] = both(none_yet, here)
                none_yet = both(none_yet, negate(here))
        return self._firsts[cell].get(number, False)

    def holding(self, cell: Cell) -> Value:
        branches = [(self.holds(n, cell), self.entries[n][1]) for n in self.homes.get(cell, ())]
        if not branches or branches[0][0] is True:
            return branches[0][1] if branches else None
        return Either(branches)

    def together(self, one: Cell, other: Cell) -> Test:
        return any_of([both(self.holds(n, one), self.holds(n, other)) for n in self.homes.get(one, ())])
