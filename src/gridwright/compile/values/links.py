"""Steps that a formula or a layer gives, and links that the solver draws."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gridwright.compile.values.choices import as_members
from gridwright.compile.values.lists import Mask, gather, mask
from gridwright.compile.values.partitions import pairs_among
from gridwright.compile.values.unknowns import Layer, hidden
from gridwright.compile.values.value import Value
from gridwright.grid.board import Cells, Onward
from gridwright.grid.cells import Cell
from gridwright.ir.logic import either
from gridwright.ir.nodes import Reader, Test
from gridwright.ir.scalars import compare
from gridwright.meter import spend


@dataclass(frozen=True)
class Following:
    """Steps to the cells that a layer lists. Who is in those lists may be unknown."""

    layer: Layer

    def tests(self, cell: Cell) -> Mask:
        return mask(as_members(self.layer[cell]))

    def __call__(self, cell: Cell) -> list[Cell]:
        """The cells that it could lead to."""
        return list(self.tests(cell))

    def joins(self, one: Cell, other: Cell) -> Test:
        return either(self.tests(one).get(other, False), self.tests(other).get(one, False))


class Linked(Layer):
    """For each place, those that it is linked to. `links` tests, both ways round, for a first link, a second..."""

    def __init__(self, places: Cells, onward: Onward, most: int) -> None:
        links: dict[tuple[Cell, Cell], Sequence[Test]] = {}
        ends: dict[Cell, list[tuple[Test, Value]]] = {place: [] for place in places}
        for a, b in pairs_among(ends, onward):
            spend(most)
            count = hidden(range(most + 1), (a, b))
            tests = [compare(">", count, n) for n in range(most)]
            links[a, b] = links[b, a] = tests
            ends[a] += [(test, b) for test in tests]
            ends[b] += [(test, a) for test in tests]
        lists = {place: gather(found) for place, found in ends.items()}
        super().__init__(lambda place: lists.get(place, ()))
        self.places = places
        self.links: Mapping[tuple[Cell, Cell], Sequence[Test]] = links

    def read(self, reader: Reader) -> list[tuple[Cell, Cell]]:
        """Each link of one filling."""
        return [(a, b) for (a, b), tests in self.links.items() for test in tests if a < b and reader(test)]
