"""A puzzle as understood: its layers of unknowns, its clues, and what they claim."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from gridwright.compile.compiler import Reading
from gridwright.errors import Notice
from gridwright.grid.board import Cells, Grid
from gridwright.language.clue import Clue
from gridwright.language.rule import Rule
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.document import Document
from gridwright.puzzle.layers import Layer


@dataclass(frozen=True, eq=False)
class Model:
    """Everything that is derived from a puzzle comes from here."""

    document: Document
    grid: Grid
    clues: tuple[Clue, ...]
    claims: tuple[Claim, ...]
    layers: Mapping[str, Layer]
    answer: tuple[str, ...]
    digits: tuple[int, ...]  # empty when the puzzle has none
    outlines: tuple[Cells, ...]  # the bold outlines that are given: the file's regions, or the boxes
    definitions: Mapping[str, Rule]  # the file's own
    notices: tuple[Notice, ...]
    reading: Reading = field(repr=False)  # for further clues under the same rules

    def __repr__(self) -> str:
        return f"<Model {self.grid}: {len(self.clues)} clues, {len(self.claims)} claims>"
