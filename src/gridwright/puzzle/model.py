"""A puzzle as understood: its layers of unknowns, its clues, and what they claim."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gridwright.errors import Notice
from gridwright.grid.board import Cells, Grid
from gridwright.ir.nodes import Graph, PartSize, Within, beneath
from gridwright.language.clue import Clue
from gridwright.language.rule import Rule
from gridwright.language.typecheck import Checked
from gridwright.puzzle.claim import Claim, Claims, Stamped
from gridwright.puzzle.document import Document
from gridwright.puzzle.layers import Layer, Role
from gridwright.puzzle.witness import Witness


class Unknown(NamedTuple):
    """Something that a rule has the solver choose, under the name that the rule gave it."""

    layer: Layer
    clue: Clue | None  # None if it belongs to the whole puzzle
    optional: bool  # it stands in a test that may be false, and may then be ill formed


@dataclass(frozen=True, eq=False)
class Model:
    """Everything that is derived from a puzzle comes from here. It is complete, and never changes."""

    document: Document
    grid: Grid
    clues: tuple[Clue, ...]
    claims: Sequence[Claim]
    layers: Mapping[str, Layer]
    answer: tuple[str, ...]  # the layers that a solver enters, which must be unique
    renamed: tuple[str, ...]  # layers that must be unique but for the names of their values
    digits: tuple[int, ...]  # empty when the puzzle has none
    outlines: tuple[Cells, ...]  # the bold outlines that are given: the file's regions, or the boxes
    has_boxes: bool
    definitions: Mapping[str, Rule]  # the file's own
    notices: tuple[Notice, ...]
    unknowns: tuple[Unknown, ...] = field(repr=False)
    reads_clues: frozenset[Rule] = field(repr=False)  # rules whose clues other claims depend on
    # For the reference evaluator: the rules, what they call each layer, and where a filling has each witness.
    checked: Checked = field(repr=False)
    sources: Mapping[str, str] = field(repr=False)
    witnesses: tuple[Witness, ...] = field(repr=False)

    def __repr__(self) -> str:
        return f"<Model {self.grid}: {len(self.clues)} clues, {len(self.claims)} claims>"

    @property
    def parts(self) -> Sequence[Claim | Stamped]:
        """The claims, without compiling those that are stamped."""
        return self.claims.parts if isinstance(self.claims, Claims) else self.claims

    @property
    def entered(self) -> tuple[str, ...]:
        """The layers that a full attempt has. Colours whose names are free are among them only if there is no other."""
        return self.answer or self.renamed

    @property
    def read_as_typed(self) -> list[str]:
        """The layers whose places are not the cells, and those with a value that in other grids is a blank."""
        return [
            name
            for name, layer in self.layers.items()
            if layer.places != self.grid.cells
            or (layer.role is Role.VALUE and any(sign in layer.tokens(c) for c in layer.places for sign in "-_*"))
        ]

    def main(self, role: Role) -> Layer | None:
        """The layer that has the plain notation of a role, such as grey cells for a shading. It is the first."""
        return next((layer for layer in self.layers.values() if layer.role is role), None)

    @cached_property
    def sizes_compared(self) -> frozenset[Graph]:
        """The graphs in which some claim asks whether the parts of two neighbours are equally large."""
        tests = beneath(test for claim in self.claims for test in (claim.guard, claim.test))
        differences = (node.total.operands for node in tests if type(node) is Within and node.least == node.most == 0)
        sizes = ((terms[0], terms[1]) for terms in differences if len(terms) == 2)
        return frozenset(
            one.graph
            for one, other in sizes
            if type(one) is PartSize
            and type(other) is PartSize
            and one.graph is other.graph
            and self.grid.touch(one.cell, other.cell)
        )
