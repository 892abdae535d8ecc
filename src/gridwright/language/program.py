"""A puzzle's rules and clues, with all that they may refer to."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell
from gridwright.language import catalogue
from gridwright.language.clue import Clue
from gridwright.language.definitions import Assignment
from gridwright.language.rule import Rule
from gridwright.language.words import NAMES

Definitions: TypeAlias = Mapping[str, Rule | Assignment]


@dataclass(frozen=True, eq=False)
class Program:
    """What the reference evaluator and the compiler both start from."""

    grid: Grid
    digits: tuple[int, ...]  # empty leaves them to the rules
    outlines: tuple[Cells, ...]  # the file's regions, in reading order
    marks: Mapping[str, Cells]
    own: Definitions  # the file's
    clues: tuple[Clue, ...]  # givens too, which have no definition

    @cached_property
    def usual_digits(self) -> tuple[int, ...]:
        longest = max(map(len, (*self.grid.rows, *self.grid.columns)))
        return self.digits or tuple(range(1, longest + 1))

    @cached_property
    def mark_names(self) -> dict[str, str]:
        """Each mark's name, by the ways to write it in a definition."""
        return {re.sub(r"\W", "_", name): name for name in self.marks} | {name: name for name in self.marks}

    @cached_property
    def declarers(self) -> dict[str, list[Clue]]:
        """For each name that rules declare, the clues that may do so."""
        declared = {rule: shared_by(rule, self.own) for rule in {clue.definition for clue in self.clues} if rule}
        found: dict[str, list[Clue]] = {}
        for clue in self.clues:
            for name in sorted(declared[clue.definition]) if clue.definition and not clue.absent else ():
                found.setdefault(name, []).append(clue)
        return found

    def clues_of(self, rule: Rule) -> Sequence[Clue]:
        """The rule's clues that have a place, for `clued`."""
        return [clue for clue in self.clues if clue.definition is rule and not clue.absent and clue.arguments]

    def unclued(self, rule: Rule) -> list[Cell | Cells]:
        """The places where `all-given` makes the rule false."""
        taken = {frozenset(clue.cells) for clue in self.clues if clue.definition is rule}
        places = places_of(rule.parameters[0].type.kind, self.grid)
        return [place for place in places if frozenset((place,) if isinstance(place, Cell) else place) not in taken]


def shared_by(rule: Rule, own: Definitions) -> set[str]:
    """The names that a rule declares, itself or through the rules that it calls."""
    found: set[str] = set()
    seen, queue = {rule}, [rule]
    for caller in queue:
        found |= caller.declares
        for name in caller.reads:
            called = (
                own.get(name) if caller.family is None and name in own else name not in NAMES and catalogue.find(name)
            )
            if isinstance(called, Rule) and not called.is_formula and called not in seen:
                seen.add(called)
                queue.append(called)
    return found


def places_of(kind: str, grid: Grid) -> list[Cell | Cells]:
    """Everywhere that a clue on a Cell, an Edge or a Corner could stand. An edge can be typed from either side."""
    if kind == "Edge":
        return [way for edge in grid.edges for way in (edge, edge[::-1])]
    return [*grid.cells] if kind == "Cell" else [*grid.blocks(2, 2)]
