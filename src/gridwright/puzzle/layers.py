"""Layers: the unknowns that make up a solution, and how each reads as rows of tokens."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from string import ascii_lowercase, ascii_uppercase
from typing import TypeAlias

from gridwright.compile.values.lists import length
from gridwright.compile.values.partitions import Partition
from gridwright.compile.values.paths import Path
from gridwright.grid.board import Grid
from gridwright.grid.cells import COMPASS, Cell
from gridwright.grid.shapes import components
from gridwright.ir.logic import all_of, any_of, both, defined, either, negate
from gridwright.ir.nodes import Node, Test, Value, nodes_in
from gridwright.ir.scalars import equals, options
from gridwright.puzzle.document import Fact

Reader: TypeAlias = Callable[[Value], Value]
"""What a value comes to in one solution."""
Atoms: TypeAlias = Mapping[Cell, Mapping[str, Test]]
EMPTY, UNDECIDED = ".", "?"
_LETTERS = ascii_uppercase + ascii_lowercase
_EXITS = {move: letter for letter, move in COMPASS.items()}


class Layer:
    """One layer of a solution.

    `terms` are the unknowns whose values are the layer: two solutions differ in it when one of them does. `atoms` are
    the yes-or-no facts about it, by cell and token. In an `exclusive` layer a cell has exactly one token.
    """

    exclusive = True
    terms: Sequence[Node]

    def __init__(self, name: str, grid: Grid) -> None:
        self.name, self.grid = name, grid

    @cached_property
    def atoms(self) -> Atoms:
        return {cell: self.tokens(cell) for cell in self.grid.cells}

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        raise NotImplementedError

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        raise NotImplementedError

    def rows(self, reader: Reader) -> list[str]:
        found = self.read(reader)
        return [" ".join([found.get(cell, EMPTY) for cell in row]) for row in self.grid.frame]

    def facts(self, tokens: Mapping[Cell, str]) -> Iterator[Fact]:
        """What decided tokens, as rows show them, say in terms of the atoms."""
        return (Fact(self.name, cell, token) for cell, token in tokens.items())

    def test(self, fact: Fact) -> Test:
        """The fact as a test. A token that the cell cannot have is never there."""
        test = self.tokens(fact.cell).get(fact.token, False)
        return test if fact.holds else negate(test)


class Values(Layer):
    """A value in each cell, such as a digit or a colour."""

    def __init__(self, name: str, grid: Grid, values: Mapping[Cell, Value]) -> None:
        super().__init__(name, grid)
        self.values, self.terms = values, tuple(dict.fromkeys(nodes_in(values.values())))

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        value = self.values.get(cell)
        found = {token_of(known): test for test, known in options(value)}
        return found if defined(value) is True else found | {EMPTY: negate(defined(value))}

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return {cell: token_of(reader(value)) for cell, value in self.values.items()}


def token_of(value: Value) -> str:
    return EMPTY if value is None else str(int(value)) if isinstance(value, int) else "_".join(str(value).split())


class Shading(Layer):
    """Cells that are in or out."""

    def __init__(self, name: str, grid: Grid, mask: Mapping[Cell, Test]) -> None:
        super().__init__(name, grid)
        self.mask, self.terms = mask, nodes_in(mask.values())

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        return {"#": self.mask.get(cell, False), EMPTY: negate(self.mask.get(cell, False))}

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return {cell: "#" for cell, test in self.mask.items() if reader(test)}


class Parts(Layer):
    """A partition. A cell's atoms name the cells that it may be together with, and `.` for being in no part."""

    exclusive = False

    def __init__(self, name: str, grid: Grid, partition: Partition) -> None:
        super().__init__(name, grid)
        self.partition = partition

    @cached_property
    def _bonds(self) -> Mapping[Cell, Mapping[Cell, Test]]:
        found: dict[Cell, dict[Cell, Test]] = {cell: {} for cell in self.partition.members}
        for one, other in self.partition.bonds():
            found[one][other] = found[other][one] = self.partition.together(one, other)
        return found

    @cached_property
    def terms(self) -> Sequence[Node]:  # type: ignore[override]
        bonds = (test for others in self._bonds.values() for test in others.values())
        return tuple(dict.fromkeys(nodes_in((*self.partition.members.values(), *bonds))))

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        found = {str(other): test for other, test in self._bonds.get(cell, {}).items()}
        member = self.partition.members.get(cell, False)
        return found if member is True else found | {EMPTY: negate(member)}

    def parts(self, reader: Reader) -> list[list[Cell]]:
        members = [cell for cell, test in sorted(self.partition.members.items()) if reader(test)]
        return components(members, lambda cell: [other for other, test in self._bonds[cell].items() if reader(test)])

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        parts = self.parts(reader)
        labels = _LETTERS if len(parts) <= len(_LETTERS) else [str(n + 1) for n in range(len(parts))]
        return {cell: label for label, part in zip(labels, parts, strict=False) for cell in part}

    def facts(self, tokens: Mapping[Cell, str]) -> Iterator[Fact]:
        for cell, label in tokens.items():
            if label == EMPTY or self.partition.members.get(cell) is not True:
                yield Fact(self.name, cell, EMPTY, label == EMPTY)
            for other in self._bonds.get(cell, ()):
                if cell < other and other in tokens and label != EMPTY:
                    yield Fact(self.name, cell, str(other), tokens[other] == label)


class Sizes(Layer):
    """The size of each cell's part. It follows from the partition, so it is never an answer of its own."""

    terms = ()

    def __init__(self, name: str, parts: Parts) -> None:
        super().__init__(name, parts.grid)
        self._parts = parts

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        return Values(self.name, self.grid, {cell: length(self._parts.partition.holding(cell))}).tokens(cell)

    def test(self, fact: Fact) -> Test:
        if not fact.token.isdecimal() or len(fact.token) > 6:
            return super().test(fact)
        test = equals(length(self._parts.partition.holding(fact.cell)), int(fact.token))
        return test if fact.holds else negate(test)

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return {cell: str(len(part)) for part in self._parts.parts(reader) for cell in part}


class Line(Layer):
    """A path or loop, or several drawn together, each after the test that it is there.

    A cell's atoms are its exits (n, s, e, w, or the cell moved to), and `.` for being off the line.
    """

    exclusive = False

    def __init__(self, name: str, grid: Grid, paths: Sequence[tuple[Test, Path]]) -> None:
        super().__init__(name, grid)
        self.members = {c: any_of([both(there, path.members[c]) for there, path in paths]) for c in grid.cells}
        self._links: dict[Cell, dict[Cell, Test]] = {cell: {} for cell in grid.cells}
        for there, path in paths:
            for (a, b), link in path.links.items():
                self._links[a][b] = either(self._links[a].get(b, False), both(there, link))
        links = [test for a, out in self._links.items() for b, test in out.items() if a < b]
        self.terms = nodes_in((*links, *self.members.values()))
        self.exit_counts = range(2 * all(path.closed for _, path in paths), 2 * len(paths) + 1)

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


class Loose(Layer):
    """Values that stand in no cell. They make one row, and have no atoms."""

    def __init__(self, name: str, grid: Grid, values: Sequence[Value]) -> None:
        super().__init__(name, grid)
        self.values, self.terms = values, nodes_in(values)

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        return {}

    def rows(self, reader: Reader) -> list[str]:
        return [" ".join(token_of(reader(value)) for value in self.values)]
