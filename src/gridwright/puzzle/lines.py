"""Paths, loops and other links as layers of a solution."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple

from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import COMPASS, Cell, parse_point, point
from gridwright.grid.tilings import SQUARE
from gridwright.ir.logic import all_of, any_of, both, either, negate
from gridwright.ir.nodes import Reader, Scalar, Term, Test, nodes_in
from gridwright.meter import TooMuch, spend
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY, Layer, Role, same_bag

_WAY = re.compile(r"[nsew]|r[\d.]+c[\d.]+")
_MOST_WAYS = 5000  # tokens of one cell that are worth listing
LONE = "o"  # the token of a place that is on a line, but is linked to no other


class Drawn(NamedTuple):
    """One path, or a part of one, which is drawn where `there` holds. Its links are given both ways round."""

    there: Test
    members: Mapping[Cell, Test]
    links: Mapping[tuple[Cell, Cell], Test]
    closed: bool


class Line(Layer):
    """Links between places: cells, or points on the grid's lines.

    A place's atoms are its exits, and `.` for being off the line. An exit is n, s, e or w, or else the place that it
    leads to, and is written twice for a double link. A place's token is all of its exits.
    """

    role = Role.LINE
    exclusive = False
    exit_counts: range

    def __init__(
        self, name: str, grid: Grid, members: Mapping[Cell, Test], links: Mapping[tuple[Cell, Cell], Sequence[Test]]
    ) -> None:
        """`links` tests, both ways round, that two places have at least one link, at least two, and so on."""
        super().__init__(name, grid)
        if any(place.is_point for place in members):
            self.places, self.frame = tuple(sorted(members)), lattice(members)
        self.members = {place: members.get(place, False) for place in self.places}
        self.links: dict[Cell, dict[Cell, Sequence[Test]]] = {place: {} for place in self.places}
        for (a, b), tests in links.items():
            self.links[a][b] = tests
        once_each = [test for (a, b), tests in links.items() if a < b for test in tests]
        self.terms = nodes_in((*once_each, *self.members.values()))

    def way(self, place: Cell, other: Cell) -> str:
        """The name of the exit from one place to another."""
        if self.grid.tiling is SQUARE:
            for step in (Cell.step, self.grid.step):  # on a narrow torus, two ways lead to one cell
                for letter, move in COMPASS.items():
                    if step(place, move) == other:
                        return letter
        return str(other)

    def ends(self, place: Cell, token: str) -> list[Cell]:
        """Where a token or an atom leads from a place, once for each link."""
        found = (
            self.grid.step(place, COMPASS[way]) if way in COMPASS else parse_point(way) for way in _WAY.findall(token)
        )
        return [other for other in found if other]

    def token(self, place: Cell, ends: Iterable[Cell]) -> str:
        """The token of a place that is on the line, and is linked to those."""
        ordered = {other: n for n, other in enumerate(self._others(place))}
        return "".join(self.way(place, other) for other in sorted(ends, key=lambda end: ordered.get(end, -1))) or LONE

    def _others(self, place: Cell) -> list[Cell]:
        letters = list(COMPASS)
        ways = {other: self.way(place, other) for other in self.links[place]}
        return sorted(ways, key=lambda other: letters.index(ways[other]) if ways[other] in letters else len(letters))

    @cached_property
    def _exits(self) -> dict[Cell, dict[str, Test]]:
        return {
            place: {
                self.way(place, other) * count: test
                for other in self._others(place)
                for count, test in enumerate(self.links[place][other], 1)
            }
            for place in self.places
        }

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        return self._exits.get(cell, {}) | {EMPTY: negate(self.members.get(cell, False))}

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return {
            place: self.token(place, [end for end, tests in self.links[place].items() for t in tests if reader(t)])
            for place, member in self.members.items()
            if reader(member)
        }

    def facts(self, tokens: Mapping[Cell, str]) -> Iterator[Fact]:
        for place, token in tokens.items():
            yield Fact(self.name, place, EMPTY, token == EMPTY)
            taken = Counter(self.ends(place, token))
            for other in dict.fromkeys([*self._others(place), *taken]):
                counts = range(1, max(taken[other], len(self.links[place].get(other, ()))) + 1)
                yield from (Fact(self.name, place, self.way(place, other) * n, taken[other] >= n) for n in counts)


class Paths(Line):
    """A path or loop, or several drawn together."""

    def __init__(
        self, name: str, grid: Grid, paths: Sequence[Drawn], in_order: Callable[[Reader], list[Cell]] | None = None
    ) -> None:
        """`in_order` reads the cells of a single path from its start."""
        places = dict.fromkeys(place for path in paths for place in path.members)
        members = {c: any_of([both(p.there, p.members.get(c, False)) for p in paths]) for c in places}
        links: dict[tuple[Cell, Cell], Test] = {}
        for path in paths:
            for step, link in path.links.items():
                links[step] = either(links.get(step, False), both(path.there, link))
        super().__init__(name, grid, members, {step: (test,) for step, test in links.items()})
        self._paths, self.in_order = paths, in_order
        self.closed = all(path.closed for path in paths)
        self.exit_counts = range(2 * self.closed, 2 * len(paths) + 1)

    def identity(self, reader: Reader) -> Hashable:
        found = []
        for path in self._paths:
            cells = sorted(cell for cell, test in path.members.items() if reader(test)) if reader(path.there) else []
            edges = sorted((a, b) for (a, b), test in path.links.items() if cells and a < b and reader(test))
            found += [(tuple(cells), tuple(edges))] if cells else []
        return tuple(sorted(found))

    def sameness(self, reader: Reader) -> Iterable[tuple[Term, Scalar]]:
        """Paths may swap places. But two that meet can be told apart in several ways, with the same edges in all."""
        if len(self._paths) == 1:
            return super().sameness(reader)
        parts = [(p.there, {**p.members, **{ab: t for ab, t in p.links.items() if ab[0] < ab[1]}}) for p in self._paths]
        return [(same_bag(parts, reader), True)]


class Links(Line):
    """Links that need not make a path, such as bridges or walls. A place is on the line if it has one."""

    def __init__(self, name: str, grid: Grid, places: Cells, links: Mapping[tuple[Cell, Cell], Sequence[Test]]) -> None:
        firsts: dict[Cell, list[Test]] = {place: [] for place in places}
        for (place, _), tests in links.items():
            firsts[place].append(tests[0])
        super().__init__(name, grid, {place: any_of(tests) for place, tests in firsts.items()}, links)
        self._offered = places
        self.exit_counts = range(1, 1 + max(map(len, self._exits.values()), default=0))

    def identity(self, reader: Reader) -> Hashable:
        links = (sorted(self.links[place].items()) for place in self._offered)
        return tuple(tuple(end for end, tests in out for test in tests if reader(test)) for out in links)


def lattice(places: Iterable[Cell]) -> tuple[Cells, ...]:
    """The rows of the smallest rectangle that has all the places' rows and columns."""
    rows, columns = (sorted(set(numbers)) for numbers in zip(*places, strict=True))
    return tuple(tuple(point(row, col) for col in columns) for row in rows)


class Ways(Layer):
    """A line with one token in each place, as its rows have. It follows from the line, so it is never an answer."""

    role = Role.VALUE
    terms = ()

    def __init__(self, name: str, line: Line) -> None:
        super().__init__(name, line.grid)
        self._line, self.places, self.frame = line, line.places, line.frame

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        line, found = self._line, {}
        links = line.links[cell]
        for count in line.exit_counts:
            for ends in combinations_with_replacement(links, count):
                if all(ends.count(end) <= len(links[end]) for end in ends):
                    each = [t if n < ends.count(end) else negate(t) for end in links for n, t in enumerate(links[end])]
                    found[line.token(cell, ends)] = all_of([line.members[cell], *each])
                spend(1)
                if len(found) > _MOST_WAYS:
                    raise TooMuch(f"{cell} has more than {_MOST_WAYS:,} ways to be linked, too many to list.")
        return found | {EMPTY: negate(line.members[cell])}

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return self._line.read(reader)
