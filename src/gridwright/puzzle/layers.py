"""Layers: the unknowns that make up a solution, and how each reads as rows of tokens."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any, Protocol, TypeAlias

from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell
from gridwright.grid.labels import labelled
from gridwright.grid.parts import components
from gridwright.ir.logic import all_of, any_of, both, defined, negate
from gridwright.ir.nodes import Node, Reader, Scalar, Term, Test, nodes_in
from gridwright.ir.scalars import compare, equals, linear, options
from gridwright.puzzle.document import Fact

Atoms: TypeAlias = Mapping[Cell, Mapping[str, Test]]
Tokens: TypeAlias = Mapping[Cell, str]
EMPTY, UNDECIDED, SHADED = ".", "?", "#"


class Role(StrEnum):
    """What a solver does in a layer. Pictures, codes, links and the player go by this, and never by a layer's name."""

    VALUE = "value"  # writes a digit, a letter or a symbol
    COLOUR = "colour"  # paints
    SHADE = "shade"
    PART = "part"  # draws borders
    SIZE = "size"  # notes the size of a part
    LINE = "line"
    LISTING = "listing"  # finds something that stands in no cell


class Layer:
    """One layer of a solution.

    `terms` are the unknowns whose values are the layer. `atoms` are the yes-or-no facts about it, by cell and token.
    In an `exclusive` layer a cell has exactly one token.
    """

    role: Role
    exclusive = True
    is_its_terms = True  # whether two solutions are the same in this layer only if its terms are
    terms: Sequence[Node]

    def __init__(self, name: str, grid: Grid) -> None:
        self.name, self.grid = name, grid
        self.places: Cells = grid.cells
        self.frame: tuple[Cells, ...] = grid.frame  # the places as rows of text have them, with the holes

    @cached_property
    def atoms(self) -> Atoms:
        return {cell: self.tokens(cell) for cell in self.places}

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        raise NotImplementedError

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        raise NotImplementedError

    def identity(self, reader: Reader) -> Hashable:
        """The layer in one solution, as `reference.identity` gives it."""
        raise NotImplementedError

    def sameness(self, reader: Reader) -> Iterable[tuple[Term, Scalar]]:
        """Unknowns with values. Another solution is the same in this layer just when it has them all."""
        return [(term, reader(term)) for term in self.terms]

    def filled(self, reader: Reader) -> Tokens:
        """The token of every place."""
        found = self.read(reader)
        return {place: found.get(place, EMPTY) for place in self.places}

    def facts(self, tokens: Mapping[Cell, str]) -> Iterator[Fact]:
        """What decided tokens, as rows show them, say in terms of the atoms."""
        return (Fact(self.name, cell, token) for cell, token in tokens.items())

    def test(self, fact: Fact) -> Test:
        """The fact as a test. A token that the cell cannot have is never there."""
        test = self.tokens(fact.cell).get(fact.token, False)
        return test if fact.holds else negate(test)


class Values(Layer):
    """A value in each cell, such as a digit or a colour."""

    second: Values | None = None  # the layer of the second values, where a cell may hold two

    def __init__(
        self, name: str, grid: Grid, values: Mapping[Cell, Term], per: Parts | None = None, role: Role = Role.VALUE
    ) -> None:
        """`per` are the parts that each have one value, if there are such."""
        super().__init__(name, grid)
        self.role = role
        self.values, self.per, self.terms = values, per, tuple(dict.fromkeys(nodes_in(values.values())))

    def identity(self, reader: Reader) -> Hashable:
        return tuple([reader(self.values.get(cell)) for cell in self.grid.cells])

    def pattern(self, reader: Reader) -> Mapping[Cell, Test]:
        """Tests that all hold just when another solution is this one with its values renamed.

        The first cell with each value must differ from the earlier ones, and every later cell must match it.
        """
        firsts: dict[Scalar, Term] = {}
        tests: dict[Cell, Test] = {}
        for cell, value in self.values.items():
            found = reader(value)
            if found is None:
                tests[cell] = negate(defined(value))
            elif found in firsts:
                tests[cell] = compare("==", firsts[found], value)
            else:
                tests[cell] = all_of([defined(value), *[negate(compare("==", one, value)) for one in firsts.values()]])
                firsts[found] = value
        return tests

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        value = self.values.get(cell)
        found = {token_of(known): test for test, known in options(value)}
        return found if defined(value) is True else found | {EMPTY: negate(defined(value))}

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return {cell: token_of(reader(value)) for cell, value in self.values.items()}


def token_of(value: Scalar) -> str:
    return EMPTY if value is None else str(int(value)) if isinstance(value, int) else "_".join(str(value).split())


class Shading(Layer):
    """Cells that are in or out."""

    role = Role.SHADE

    def __init__(self, name: str, grid: Grid, mask: Mapping[Cell, Test]) -> None:
        super().__init__(name, grid)
        self.mask, self.terms = mask, nodes_in(mask.values())

    def identity(self, reader: Reader) -> Hashable:
        return tuple(sorted(self.read(reader)))

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        return {SHADED: self.mask.get(cell, False), EMPTY: negate(self.mask.get(cell, False))}

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return {cell: SHADED for cell, test in self.mask.items() if reader(test)}


class Division(Protocol):
    """Cells in parts. `members` tests that a cell is in some part."""

    members: Mapping[Cell, Test]

    def bonds(self) -> Sequence[tuple[Cell, Cell]]: ...
    def together(self, one: Cell, other: Cell) -> Test: ...
    def size_at(self, cell: Cell) -> Term: ...


def same_bag(sets: Sequence[tuple[Test, Mapping[Any, Test]]], reader: Reader) -> Test:
    """The test that some sets, each after the test that it is there, are those of one solution, in any order."""
    found = Counter(
        frozenset(key for key, test in some.items() if reader(test)) for there, some in sets if reader(there)
    )
    del found[frozenset()]

    def count(tests: Iterable[Test]) -> Term:
        return linear([(1, test) for test in tests])

    def is_just(members: frozenset[Any], some: Mapping[Any, Test]) -> Test:
        return members <= some.keys() and all_of([t if key in members else negate(t) for key, t in some.items()])

    each = [equals(count(both(there, is_just(known, some)) for there, some in sets), n) for known, n in found.items()]
    in_all = count(both(there, any_of(some.values())) for there, some in sets)
    return all_of([*each, equals(in_all, found.total())])


class Parts(Layer):
    """A partition. A cell's atoms name the cells that it may be together with, and `.` for being in no part."""

    role = Role.PART
    exclusive = False

    def __init__(
        self,
        name: str,
        grid: Grid,
        partition: Division,
        placements: Sequence[tuple[Test, Cells]] | None = None,
        overlapping: Sequence[tuple[Test, Mapping[Cell, Test]]] = (),
    ) -> None:
        """`placements` are the known cells that a part may have, if the possible parts can be listed at all.

        Lists that are `overlapping` show a cell in the first that holds it, but compare by all their cells.
        """
        super().__init__(name, grid)
        self.partition, self.placements, self._overlapping = partition, placements, overlapping
        self.is_its_terms = not overlapping

    def identity(self, reader: Reader) -> Hashable:
        lists = [
            [cell for cell, test in some.items() if reader(test)] for there, some in self._overlapping if reader(there)
        ]
        return tuple(
            sorted(tuple(sorted(part)) for part in (lists if self._overlapping else self.parts(reader)) if part)
        )

    def sameness(self, reader: Reader) -> Iterable[tuple[Term, Scalar]]:
        return [(same_bag(self._overlapping, reader), True)] if self._overlapping else super().sameness(reader)

    @cached_property
    def _bonds(self) -> Mapping[Cell, Mapping[Cell, Test]]:
        found: dict[Cell, dict[Cell, Test]] = {cell: {} for cell in self.partition.members}
        # Where more cells adjoin than on flat squares, each such pair can have a border too.
        sides = [] if self.grid.is_flat else [(a, b) for a, b in self.grid.edges if a in found and b in found]
        for one, other in dict.fromkeys([*self.partition.bonds(), *sides]):
            found[one][other] = found[other][one] = self.partition.together(one, other)
        return found

    @cached_property
    def terms(self) -> Sequence[Node]:  # type: ignore[override]
        bonds = (test for others in self._bonds.values() for test in others.values())
        hidden = (test for there, some in self._overlapping for test in (there, *some.values()))
        return tuple(dict.fromkeys(nodes_in((*self.partition.members.values(), *bonds, *hidden))))

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        found = {str(other): test for other, test in self._bonds.get(cell, {}).items()}
        member = self.partition.members.get(cell, False)
        return found if member is True else found | {EMPTY: negate(member)}

    def parts(self, reader: Reader) -> list[list[Cell]]:
        members = [cell for cell, test in sorted(self.partition.members.items()) if reader(test)]
        return components(members, lambda cell: [other for other, test in self._bonds[cell].items() if reader(test)])

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return labelled(self.parts(reader))

    def facts(self, tokens: Mapping[Cell, str]) -> Iterator[Fact]:
        for cell, label in tokens.items():
            if label == EMPTY or self.partition.members.get(cell) is not True:
                yield Fact(self.name, cell, EMPTY, label == EMPTY)
            for other in self._bonds.get(cell, ()):
                if cell < other and other in tokens and label != EMPTY:
                    yield Fact(self.name, cell, str(other), tokens[other] == label)


class Sizes(Layer):
    """The size of each cell's part. It follows from the partition, so it is never an answer of its own."""

    role = Role.SIZE
    terms = ()

    def __init__(self, name: str, parts: Parts) -> None:
        super().__init__(name, parts.grid)
        self.parts = parts

    def tokens(self, cell: Cell) -> Mapping[str, Test]:
        return Values(self.name, self.grid, {cell: self.parts.partition.size_at(cell)}).tokens(cell)

    def test(self, fact: Fact) -> Test:
        if not fact.token.isdecimal() or len(fact.token) > 6:
            return super().test(fact)
        test = equals(self.parts.partition.size_at(fact.cell), int(fact.token))
        return test if fact.holds else negate(test)

    def read(self, reader: Reader) -> Mapping[Cell, str]:
        return {cell: str(len(part)) for part in self.parts.parts(reader) for cell in part}
