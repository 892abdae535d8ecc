"""One step of a solve path, and the grid between steps."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue
from gridwright.puzzle.document import SIDES, Fact
from gridwright.puzzle.layers import Role
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution
from gridwright.questions.candidates import Marks

TRIALS = ("trial", "cases", "search")  # the techniques that count as trials
STARTS = ("givens", "attempt")


class Note(NamedTuple):
    """What is left for a hidden value, such as a box's type, in the form in which pictures take one."""

    name: str
    cells: list[Cell]
    value: str
    determined: bool | None = None
    is_path: bool = False


@dataclass(frozen=True)
class Step:
    """What follows from the clues in `uses` and the steps before.

    `facts` are its findings, and `routine` what goes with them unsaid, such as crossing a digit off along its row.
    `hidden` facts are about values that are no layer of the solution, such as a box's type. `cells` are those of its
    conclusion, and `grounds` those to look at. A step that is too long for a paragraph has `cases`: suppositions,
    each with its own steps, or the lines of a sum.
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
    grounds: Cells = ()
    cases: tuple[Step, ...] = ()
    noted: tuple[Note, ...] = ()  # the hidden values before it

    def __str__(self) -> str:
        return self.text

    def drawn(self, model: Model, pencil: Mapping[str, Mapping[Cell, Sequence[str]]]) -> list[Fact]:
        """The findings that its picture shows, on a grid with those pencil marks.

        An entry that is no single may rest on its cell's candidates, so it is drawn as those that it strikes out.
        """
        written, found = model.main(Role.VALUE), [fact for fact in self.hidden if fact.layer == SIDES]
        for fact in self.facts:
            is_entry = fact.holds and written and fact.layer == written.name and not self.is_single
            left = pencil.get(fact.layer, {}).get(fact.cell, ()) if is_entry else ()
            found += [Fact(fact.layer, fact.cell, token, False) for token in left if token != fact.token] or [fact]
        return found

    @property
    def pictured(self) -> list[Clue]:
        """The clues that its picture picks out: those on its grounds, and not those that only cross something off."""
        return [clue for clue in self.uses if clue.definition and not set(clue.cells).isdisjoint(self.grounds)]

    @property
    def is_single(self) -> bool:
        return self.technique.endswith("single")

    @property
    def is_lemma(self) -> bool:
        """Whether it only finds something for later steps to use, such as a total."""
        return not (self.facts or self.routine or self.hidden)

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
        found["grounds"] = [str(cell) for cell in self.grounds]
        if self.hidden:
            found["hidden"] = [fact.as_json() for fact in self.hidden]
        if self.cases:
            found["cases"] = [case.as_json() for case in self.cases]
        return found

    def lines(self, depth: int = 0) -> Iterator[tuple[int, str]]:
        """Its text and that of each step inside it, after how deep it lies."""
        yield depth, self.text
        for step in self.cases:
            yield from step.lines(depth + 1)


@dataclass(frozen=True)
class Position:
    """What is entered, with `?` elsewhere; the pencil marks of the open cells; and under fog, the lit cells."""

    solution: Solution
    pencil: Marks
    lit: Cells | None = None
    links: tuple[Fact, ...] = ()  # what is known between two cells: borders, and pieces of a line
