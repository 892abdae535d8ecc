"""A path or loop that the solver draws.

It is held as links between neighbours. A direction and a first cell are added only when a rule asks about its order,
since a loop that could be walked either way would otherwise be found many times over.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import copy
from functools import cached_property
from itertools import combinations, pairwise, product

from gridwright.compile.values.geometry import step_on
from gridwright.compile.values.lists import Items, Mask, Order, Ring, cell_options, check_length, entries
from gridwright.compile.values.partitions import graph_of
from gridwright.compile.values.positions import Stretch, steps
from gridwright.compile.values.unknowns import Require, bool_var
from gridwright.compile.values.value import Value, as_tuple
from gridwright.grid.board import Onward
from gridwright.grid.cells import Cell
from gridwright.ir.logic import agree, all_of, any_of, both, either, implies, negate
from gridwright.ir.nodes import Connected, Number, Reader, Test
from gridwright.ir.scalars import compare, linear, select, within
from gridwright.meter import spend
from gridwright.shortcuts import OFF, Shortcut

_CROWDED = 9  # a cell with more steps than this lies on too many short circuits to list


def _exactly(tests: list[Test], count: int) -> Test:
    return within(linear([(1, test) for test in tests]), count, count)


class Path(Items):
    """The cells of a drawn path, in order. It has at least one cell, and a closed one at least three."""

    def __init__(self, cells: tuple[Cell, ...], onward: Onward, require: Require, optional: bool) -> None:
        """What an `optional` one requires may fail. A graph's steps must land on members even then."""
        closed = isinstance(self, Ring)
        self.cells, self.closed, self._onward, self._require = cells, closed, onward, require
        self.members: Mask = {cell: bool_var((cell,)) for cell in cells}

        def link(a: Cell, b: Cell) -> Test:
            return all_of((bool_var((a, b)), self.members[a], self.members[b])) if optional else bool_var((a, b))

        self.graph = graph_of(self.members, onward, link)
        self.links = {(a, b): test for a, out in self.graph.steps.items() for b, test in out}
        super().__init__([(self.members[cell], cell) for cell in cells], order=Order(self._before, self))
        self._levels: dict[Cell | None, list[Mask]] = {}
        self._later: dict[Cell, Mask] = {}
        self._asked = Counter[Cell]()  # how often each cell's place in the order was asked about
        self._positions: dict[Cell, Number] = {}
        for cell, member in self.members.items():
            links = [test for _, test in self.graph.steps[cell]]
            require(implies(any_of(links), member), "a path joins only its own cells")
            if closed:
                require(implies(member, _exactly(links, 2)), "the loop neither ends nor branches")
        require(any_of(self.members.values()), "the path has a cell")
        require(Connected(self.graph), "the loop is in one piece" if closed else "the path is in one piece")
        if not closed:
            self.at(0)  # without a start it could close up
            require(all_of(map(negate, self._short_circuits())), "the path does not close up")
        elif any(b not in onward(a) for a, b in self.links):
            self.walks(2)  # only a direction can tell that each move is allowed

    def _short_circuits(self) -> Iterator[Test]:
        """The tests that it goes round three cells, or four. These would be most of the cuts that keep it whole."""
        near = {cell: [other for other, _ in out if len(out) <= _CROWDED] for cell, out in self.graph.steps.items()}
        for first, others in near.items():
            for second, last in combinations([other for other in others if other > first], 2):
                ways: list[tuple[Cell, ...]] = [()] * (last in near[second])
                ways += [(third,) for third in near[second] if third > first and last in near[third]]
                for way in ways:
                    yield all_of([self.links[step] for step in pairwise((first, second, *way, last, first))])

    @cached_property
    def _arcs(self) -> dict[tuple[Cell, Cell], Test]:
        """The test that the path goes from one cell straight to another."""
        arcs = {(a, b): b in self._onward(a) and bool_var((a, b)) for a, b in self.links}
        for (a, b), link in self.links.items():
            if a < b:
                one_way = all_of((agree(link, any_of((arcs[a, b], arcs[b, a]))), negate(both(arcs[a, b], arcs[b, a]))))
                self._require(one_way, "the path has one direction")
        for cell, out in self.graph.steps.items():
            for ways in ([arcs[cell, d] for d, _ in out], [arcs[d, cell] for d, _ in out]):
                self._require(within(linear([(1, way) for way in ways]), None, 1), "the path does not branch")
                if self.closed:
                    self._require(implies(self.members[cell], any_of(ways)), "the loop does not end")
        return arcs

    @cached_property
    def _start(self) -> Mask:
        if self.closed:
            start: Mask = {cell: bool_var((cell,)) for cell in self.cells}
            self._require(all_of([implies(start[c], self.members[c]) for c in start]), "the loop starts on itself")
        else:
            start = self._ends(self._arcs)
        self._require(_exactly(list(start.values()), 1), "the path has one start")
        return start

    def _ends(self, arcs: dict[tuple[Cell, Cell], Test]) -> Mask:
        entered = {c: any_of([arcs[d, c] for d, _ in out]) for c, out in self.graph.steps.items()}
        return {cell: both(member, negate(entered[cell])) for cell, member in self.members.items()}

    def backwards(self) -> Path:
        if Path not in self.derived:
            arcs = {(a, b): self._arcs[b, a] for a, b in self._arcs}
            start = self._ends(arcs) if not self.closed else self._step(self._start, arcs)
            if not self.closed:  # it follows from having one start, but only by counting all the steps
                self._require(_exactly(list(start.values()), 1), "the path has one end")
            turned = self.derived[Path] = copy(self)
            vars(turned).update(_arcs=arcs, _start=start, _levels={}, _later={}, _positions={}, derived={Path: self})
            turned.order = Order(turned._before, turned)
        found: Path = self.derived[Path]
        return found

    def _step(self, level: Mask, arcs: dict[tuple[Cell, Cell], Test]) -> Mask:
        return step_on(level, lambda cell: [(other, arcs[cell, other]) for other, _ in self.graph.steps[cell]])

    def at(self, position: int, origin: Cell | None = None) -> Mask:
        """The test that each cell is the one at this position, counted from the start or else from `origin`."""
        if position >= len(self.cells):
            return {}
        if origin not in self._levels:
            self._levels[origin] = [self._start if origin is None else {origin: self.members[origin]}]
        levels = self._levels[origin]
        while len(levels) <= position:
            level = self._step(levels[-1], self._arcs)
            if self.closed:
                level = {cell: both(test, negate(self._start[cell])) for cell, test in level.items()}
            levels.append(level)
        return levels[position]

    def precedes(self, one: Cell, other: Cell) -> Test:
        """Whether the path has both cells, and the one before the other. It costs a mask for either of them."""
        if one == other:
            return False
        self._asked.update((one, other))
        if one in self._later or (other not in self._later and self._asked[one] >= self._asked[other]):
            return self._after(one)[other]
        return all_of((self.members[one], self.members[other], negate(self._after(other)[one])))

    def _after(self, origin: Cell) -> Mask:
        """The test that each cell comes after this one.

        The start does not, and each other cell of the path has one cell before it, from which it takes its answer. So
        the path leaves the solver no choice in these unknowns.
        """
        if origin not in self._later:
            spend(4 * len(self._arcs))
            later = self._later[origin] = {cell: cell != origin and bool_var((cell,)) for cell in self.cells}
            ties = [implies(later[c], both(self.members[c], negate(self._start[c]))) for c in self.cells]
            ties += [implies(test, self.members[origin]) for test in later.values()]
            for (a, b), arc in self._arcs.items():
                goes_on = both(arc, negate(self._start[b])) if self.closed else arc
                passed = a == origin or later[a]
                ties += [implies(both(goes_on, passed), later[b]), implies(both(goes_on, later[b]), passed)]
            self._require(all_of(ties), "the path's cells follow one another")
        return self._later[origin]

    def position(self, cell: Cell) -> Number:
        if cell not in self._positions:
            self._positions[cell] = select([(self.at(k).get(cell, False), k) for k in range(len(self.cells))])
        return self._positions[cell]

    def _before(self, i: int, j: int) -> Test:
        if Shortcut.ROUTES not in OFF:
            return self.precedes(self.cells[i], self.cells[j])
        return compare("<", self.position(self.cells[i]), self.position(self.cells[j]))

    def read(self, reader: Reader) -> list[Cell]:
        """Its cells in one filling, in order. A loop has any start and direction, unless a rule has asked for them."""
        starts = vars(self).get("_start", self.members)
        taken = vars(self).get("_arcs", self.links)
        walked = [cell for cell in self.cells if reader(starts[cell])][:1]
        seen = set(walked)
        for cell in walked:
            onward = [other for other, _ in self.graph.steps[cell] if other not in seen and reader(taken[cell, other])]
            walked += onward[:1]
            seen.update(onward[:1])
        return walked

    def walks(self, length: int) -> list[tuple[Test, tuple[Cell, ...]]]:
        """Each run of that many successive cells, after the test that the path takes it."""
        found: list[tuple[Test, tuple[Cell, ...]]] = [(member, (cell,)) for cell, member in self.members.items()]
        for done in range(1, min(length, len(self.cells) + 1)):
            found = [
                (both(done == 1 or test, self._arcs[walk[-1], cell]), (*walk, cell))
                for test, walk in found
                for cell, _ in self.graph.steps[walk[-1]]
                if cell not in walk and self._arcs[walk[-1], cell] is not False
            ]
            check_length(len(found) * 4)
        return found


class Loop(Path, Ring):
    """A closed path."""


def links_of(line: Value) -> Mapping[tuple[Cell, Cell], Test]:
    """For two cells, either way round, the test that they follow each other in a list."""
    if isinstance(line, Path):
        return line.links
    if isinstance(line, Items) and links_of in line.derived:
        known: Mapping[tuple[Cell, Cell], Test] = line.derived[links_of]
        return known
    links: dict[tuple[Cell, Cell], Test] = {}
    for test, a, b in _steps_taken(line):
        links[a, b] = links[b, a] = either(links.get((a, b), False), test)
    if isinstance(line, Items):
        line.derived[links_of] = links
    return links


def _steps_taken(line: Value) -> Iterator[tuple[Test, Cell, Cell]]:
    route = line.order.route if isinstance(line, Stretch) and line.order else None
    if route and isinstance(line, Stretch) and [value for _, value in line.entries] == list(route.cells):
        for arc, (a, b) in route.walks(2):  # the step back to a loop's start is in no slice of it
            yield all_of((arc, line.has(a), line.has(b), negate(route.at(0)[b]))), a, b
        return
    for guard, step in entries(steps(line)):
        if guard is not False:
            starts, ends = map(cell_options, as_tuple(step))
            spend(len(starts) * len(ends))
            for (here, a), (there, b) in product(starts, ends):
                yield all_of((guard, here, there)), a, b
