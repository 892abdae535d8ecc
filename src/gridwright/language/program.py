"""A puzzle's rules and clues, with all that they may refer to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from gridwright.errors import PuzzleError
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell
from gridwright.grid.tilings import SQUARE
from gridwright.language import catalogue
from gridwright.language.clue import Argument, Clue
from gridwright.language.definitions import Assignment
from gridwright.language.rule import Rule
from gridwright.language.words import NAMES

Definitions: TypeAlias = Mapping[str, Rule | Assignment]
View: TypeAlias = tuple[str, ...]
"""The names of the grids that a rule sees. With none, it sees the whole board."""


@dataclass(frozen=True, eq=False)
class Program:
    """What the reference evaluator and the compiler both start from."""

    grid: Grid
    digits: tuple[int, ...]  # empty leaves them to the rules
    outlines: tuple[Cells, ...]  # the file's regions, in reading order
    marks: Mapping[str, Cells]
    own: Definitions  # the file's
    clues: tuple[Clue, ...]  # givens too, which have no definition
    outer_digits: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)  # of the cells outside every grid

    def digits_on(self, grid: Grid) -> tuple[int, ...]:
        """The digits of the board or of one of its grids, unless a rule says otherwise."""
        return self.digits or tuple(range(1, grid.longest_line + 1))

    @cached_property
    def odd_digits(self) -> dict[tuple[int, ...], Cells]:
        """The cells that do not take the board's digits, by those that they take: in a smaller grid, or outside."""
        digits = {cell: some for cell, some in self.outer_digits.items() if some}
        for grid in sorted(self.grid.grids.values(), key=lambda grid: -grid.longest_line):
            digits |= dict.fromkeys(grid.cells, self.digits_on(grid))
        found: dict[tuple[int, ...], Cells] = {}
        for cell in sorted(digits):
            if digits[cell] != self.digits_on(self.grid):
                found[digits[cell]] = (*found.get(digits[cell], ()), cell)
        return found

    def views(self, clue: Clue) -> list[View]:
        """A clue holds in each of these. A rule that declares a name can run only once, so it sees them together."""
        rule = clue.definition
        if not self.grid.subgrids or rule is None or rule.declares:
            return [clue.grids]
        if "each grid" not in rule.board:
            return [(name,) for name in clue.grids] if clue.grids else [()]
        grids = self.grid.grids
        holders: list[View] = [
            (name,) for name in clue.grids or grids if all(cell in grids[name] for cell in clue.cells)
        ]
        return (holders[:1] if clue.cells else holders) or [()]

    def view_of(self, rule: Rule) -> View:
        """What a rule sees that runs once for all its callers: the grids that it is listed for, or else the board."""
        listed = [clue.grids for clue in self.clues if clue.definition is rule] if self.grid.subgrids else []
        return tuple(name for name in self.grid.grids if all(listed) and any(name in grids for grids in listed))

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
        """The clues whose first arguments `clued` lists. For a changer of numbers there is one for each number."""
        found = [clue for clue in self._using(rule) if not clue.absent and clue.arguments]
        if rule.changes == "numbers":
            typed = rule.parameters[0]
            shown = [(clue, x) for clue in found for x in _members(tuple(clue.arguments.values()), typed.type.kind)]
            return [replace(clue, arguments={typed.name: x}) for clue, x in shown]
        for clue in found:
            if clue.definition and any(part.changes == "place" for part in clue.definition.made_from):
                cause = f"Another rule needs to know where each '{rule.name}' is, and '{clue.rule}' leaves that open."
                raise PuzzleError(cause, clue.place)
        return found

    def _using(self, rule: Rule) -> list[Clue]:
        return [
            clue for clue in self.clues if clue.definition and rule in (clue.definition, *clue.definition.made_from)
        ]

    def unclued(self, rule: Rule, grid: Grid) -> list[Cell | Cells]:
        """The places where `all-given` makes the rule false."""
        taken = {frozenset(clue.cells) for clue in self._using(rule)}
        places = places_of(rule.parameters[0].type.kind, grid)
        return [place for place in places if frozenset((place,) if isinstance(place, Cell) else place) not in taken]


def _members(argument: Argument, kind: str) -> Iterator[Argument]:
    """The texts in an argument or, for any other kind of parameter, its numbers."""
    if type(argument) is tuple:
        for member in argument:
            yield from _members(member, kind)
    elif isinstance(argument, str) if kind == "str" else type(argument) is int:
        yield argument


def reached_from(rule: Rule, own: Definitions, formulas: bool = True) -> list[Rule]:
    """The rule, and the definitions that it calls, directly or through others."""
    seen, queue = {rule}, [rule]
    for caller in queue:
        queue += [part for part in caller.made_from if part not in seen]
        seen.update(caller.made_from)
        for name in caller.reads:
            called = (
                own.get(name) if caller.family is None and name in own else name not in NAMES and catalogue.find(name)
            )
            if isinstance(called, Rule) and (formulas or not called.is_formula) and called not in seen:
                seen.add(called)
                queue.append(called)
    return queue


def declarers_under(rule: Rule, own: Definitions) -> list[Rule]:
    """The rules that declare a name, among this one and those that it calls."""
    return [found for found in reached_from(rule, own, formulas=False) if found.declares]


def shared_by(rule: Rule, own: Definitions) -> set[str]:
    """The names that a rule declares, itself or through the rules that it calls."""
    return {name for declarer in declarers_under(rule, own) for name in declarer.declares}


def places_of(kind: str, grid: Grid) -> list[Cell | Cells]:
    """Everywhere that a clue on one cell, point, edge or corner could stand. An edge can be typed from either side."""
    if kind == "Edge":
        return [way for edge in grid.edges for way in (edge, edge[::-1])]
    if kind == "Corner" and grid.tiling is not SQUARE:
        return [cells for cells in grid.cells_at.values() if len(cells) == 3]
    if kind in ("Vertex", "Point"):
        return [*grid.corners] if kind == "Vertex" else [*sorted((*grid.cells, *grid.cells_at))]
    return [*grid.cells] if kind == "Cell" else [*grid.blocks(2, 2)]


def board_value(name: str, grid: Grid, program: Program) -> object:
    """A built-in name that the board alone gives, as plain tuples."""
    if name in grid.tiling.moves:
        return grid.tiling.moves[name]
    match name:
        case "blank":
            return None
        case "grid":
            return grid.cells
        case "grids":
            return tuple(one.cells for one in grid.grids.values()) or (grid.cells,)
        case "holes":
            return grid.holes_within
        case "wrapped":
            return bool(grid.wrap)
        case "digits":
            return program.digits_on(grid)
    return getattr(grid, name)
