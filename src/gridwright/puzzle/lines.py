"""Paths and loops as layers of a solution."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from gridwright.grid.board import Grid
from gridwright.grid.cells import COMPASS, Cell
from gridwright.ir.logic import all_of, any_of, both, either, negate
from gridwright.ir.nodes import Reader, Scalar, Term, Test, nodes_in
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY, Layer, same_bag

_EXITS = {move: letter for letter, move in COMPASS.items()}


class Drawn(NamedTuple):
    """One path, or a part of one, which is drawn where `there` holds. Its links are given both ways round."""

    there: Test
    members: Mapping[Cell, Test]
    links: Mapping[tuple[Cell, Cell], Test]
    closed: bool


class Line(Layer):
    """A path or loop, or several drawn together.

    A cell's atoms are its exits (n, s, e, w, or the cell moved to), and `.` for being off the line.
    """

    exclusive = False

    def __init__(
        self, name: str, grid: Grid, paths: Sequence[Drawn], in_order: Callable[[Reader], list[Cell]] | None = None
    ) -> None:
        """`in_order` reads the cells of a single path from its start."""
        super().__init__(name, grid)
        self._paths, self.in_order = paths, in_order
        self.members = {c: any_of([both(p.there, p.members.get(c, False)) for p in paths]) for c in grid.cells}
        self._links: dict[Cell, dict[Cell, Test]] = {cell: {} for cell in grid.cells}
        for path in paths:
            for (a, b), link in path.links.items():
                self._links[a][b] = either(self._links[a].get(b, False), both(path.there, link))
        links = [test for a, out in self._links.items() for b, test in out.items() if a < b]
        self.terms = nodes_in((*links, *self.members.values()))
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

    def _exits(self, cell: Cell) -> dict[str, Test]:
        steps = self._links[cell].items()
        found = {_EXITS.get((d.row - cell.row, d.col - cell.col), str(d)): test for d, test in steps}
        return {token: found[token] for token in (*COMPASS, *found) if token in found}

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        return self._exits(cell) | {EMPTY: negate(self.members[cell])}

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        on = [cell for cell, test in self.members.items() if reader(test)]
        return {cell: "".join(token for token, test in self._exits(cell).items() if reader(test)) or "o" for cell in on}

    def facts(self, tokens: Mapping[Cell, str]) -> Iterator[Fact]:
        for cell, token in tokens.items():
            yield Fact(self.name, cell, EMPTY, token == EMPTY)
            exits = self._exits(cell)
            yield from (Fact(self.name, cell, way, way in token) for way in exits)
            yield from (Fact(self.name, cell, way) for way in COMPASS if way in token and way not in exits)


class Ways(Layer):
    """A line with one token in each cell, as its rows have. It follows from the line, so it is never an answer."""

    terms = ()

    def __init__(self, name: str, line: Line) -> None:
        super().__init__(name, line.grid)
        self._line = line

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        exits = dict(self._line.tokens(cell))
        off = exits.pop(EMPTY)
        taken = [some for count in self._line.exit_counts for some in combinations(exits, count)]
        return {
            "".join(some) or "o": all_of([negate(off), *[t if way in some else negate(t) for way, t in exits.items()]])
            for some in taken
        } | {EMPTY: off}

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return self._line.read(reader)
