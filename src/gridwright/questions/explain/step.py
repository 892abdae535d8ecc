"""One step of a solve path, and the grid between steps."""

from __future__ import annotations

from dataclasses import dataclass

from gridwright.grid.board import Cells
from gridwright.language.clue import Clue
from gridwright.puzzle.document import Fact
from gridwright.puzzle.solution import Solution
from gridwright.questions.candidates import Marks


@dataclass(frozen=True)
class Step:
    """What follows from the clues in `uses` and the steps before.

    `facts` are its findings, and `routine` what goes with them unsaid, such as crossing a digit off along its row.
    `hidden` facts are about values that are no layer of the solution, such as a box's type.
    """

    text: str
    uses: tuple[Clue, ...]
    facts: tuple[Fact, ...]
    routine: tuple[Fact, ...] = ()
    hidden: tuple[Fact, ...] = ()
    cells: Cells = ()
    technique: str = ""
    trial: bool = False
    hardness: float = 0.0

    def __str__(self) -> str:
        return self.text

    def as_json(self) -> dict[str, object]:
        found: dict[str, object] = {
            "text": self.text,
            "uses": [clue.as_json() for clue in self.uses],
            "facts": [fact.as_json() for fact in (*self.facts, *self.routine)],
            "cells": [str(cell) for cell in self.cells],
            "technique": self.technique,
            "trial": self.trial,
            "hardness": round(self.hardness, 1),
        }
        return found | {"hidden": [fact.as_json() for fact in self.hidden]} if self.hidden else found


@dataclass(frozen=True)
class Position:
    """What is entered, with `?` elsewhere; the pencil marks of the open cells; and under fog, the lit cells."""

    solution: Solution
    pencil: Marks
    lit: Cells | None = None
