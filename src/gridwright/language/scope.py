"""Which definition each name of a puzzle refers to.

A file sees its own names first, then marks, shared names, the catalogue and the words. The catalogue never sees a
file's names, except one for a layer that no rule declares, so a definition cannot change a built-in rule by accident.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, TypeVar

from gridwright.errors import PuzzleError, did_you_mean
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell, parse_cell
from gridwright.grid.tilings import SQUARE
from gridwright.language import catalogue
from gridwright.language.changers import LISTED, rule_named
from gridwright.language.clue import Clue
from gridwright.language.definitions import Assignment
from gridwright.language.other_names import OTHER_NAMES
from gridwright.language.program import Program, View
from gridwright.language.rule import Rule
from gridwright.language.words import NAMES, WORDS, Word

Meaning = TypeVar("Meaning")

LAYER_NAMES = tuple(name for name, entry in NAMES.items() if entry.shared and name != "digits")
_OTHER_SHADE = {"shaded": "unshaded", "unshaded": "shaded"}
_DECLARED_BY = {
    "shaded": ("shading", "cave", "yin-yang"),
    "unshaded": ("shading", "cave", "yin-yang"),
    "loop": ("single-loop",),
    "boxes": ("sudoku", "deconstruction", "chaos-construction"),
    "groups": ("division", "fillomino"),
    "colour": ("one-of-each-colour",),
}
_HABITS = {  # names that a Python user reaches for, and what says the same here
    name: advice
    for names, advice in (
        ("count", "To count, add up tests: sum(x == 1 for x in xs)."),
        ("int bool", "Leave it out: a test counts as 1 or 0, and a number or a list works as a test."),
        ("next", "The first member is xs[0]."),
        ("map filter", "Write [... for x in xs if ...]."),
        ("divmod round floor", "All numbers are whole: use '//' and '%'."),
        ("str", "To take a number apart, use n // 10 and n % 10."),
        ("combinations", "Each two members are pairs(xs)."),
        ("pairwise", "Each two successive members are steps(xs)."),
    )
    for name in names.split()
}


class Undeclared(PuzzleError):
    """A name that some rule would declare, but none of this puzzle's does."""


class Scope(ABC, Generic[Meaning]):
    """The names that are not local. A name's meaning is a type, a compiled value or a value in one filled grid.

    Each is worked out when it is first asked for, so definitions and clues may come in any order.
    """

    def __init__(self, program: Program) -> None:
        self.program, self.grid = program, program.grid
        self.declared: dict[str, Meaning] = {}
        self.defaults: dict[str, Meaning] = {}  # built-in names that have been read and that no rule declares
        self.top: dict[str, Meaning] = {}  # the file's names at the left edge
        self._declarers: dict[str, Rule] = {}
        self._seen: tuple[dict[str, Meaning], dict[str, Meaning]] = ({}, {})
        self._pending: list[Assignment] = []
        self.view: View = ()  # `grid` is this part of the board
        self._views: dict[View, tuple[Grid, tuple[dict[str, Meaning], dict[str, Meaning]]]] = {
            (): (self.grid, self._seen)
        }

    @contextmanager
    def within(self, view: View) -> Iterator[None]:
        """Go on as if the board had only those grids. What is shared still belongs to the whole board."""
        outer = self.view
        self.look_at(view)
        try:
            yield
        finally:
            self.look_at(outer)

    def look_at(self, view: View) -> None:
        if view not in self._views:
            self._views[view] = self.program.grid.part(view), ({}, {})
        self.view, (self.grid, self._seen) = view, self._views[view]

    def restricted(self, meaning: Meaning, are_parts: bool) -> Meaning:
        """Those of a list's cells, or of its whole parts, that are in view."""
        return meaning

    @abstractmethod
    def run_assignment(self, assignment: Assignment) -> Mapping[str, Meaning]: ...

    @abstractmethod
    def run_declarer(self, clue: Clue) -> None:
        """Run a clue, unless that is done or under way."""

    @abstractmethod
    def constant(self, value: Cell | Rule | Word) -> Meaning: ...

    @abstractmethod
    def mark(self, name: str) -> Meaning: ...

    @abstractmethod
    def default(self, name: str) -> Meaning:
        """A built-in name that stands for no other. One shade is asked for only when the other is declared."""

    @abstractmethod
    def stands_for_layer(self, name: str, meaning: Meaning) -> bool:
        """Whether the file's own definition of a layer's name is of the right type to be that layer."""

    def look_up(self, name: str, own: bool) -> Meaning:
        """A name's meaning in the file's definitions or, without `own`, in the catalogue's."""
        seen = self._seen[own]
        if name not in seen:
            seen[name] = self._in_file(name) if own else self._built_in(name, rules_first=True)
        return seen[name]

    def _in_file(self, name: str) -> Meaning:
        own = self.program.own
        definition = rule_named(name.removeprefix(LISTED), own) if name.startswith(LISTED) else own.get(name)
        if isinstance(definition, Rule):
            return self.constant(definition)
        if definition:
            if name not in self.top:
                if definition in self._pending:
                    raise PuzzleError(f"'{name}' is defined in terms of itself.", definition.place)
                self._pending.append(definition)
                with self.within(()):
                    self.top |= self.run_assignment(definition)
                self._pending.pop()
            return self.top[name]
        if name in self.program.mark_names:
            return self.mark(self.program.mark_names[name])
        if name in NAMES and not NAMES[name].shared and self.is_declared(name):
            return self.declared[name]
        if cell := parse_cell(name):
            if not self.program.grid.spans(cell):
                raise PuzzleError(f"{cell} is not on the {self.program.grid} grid.")
            return self.constant(cell)
        return self._built_in(name, rules_first=False)

    def _built_in(self, name: str, rules_first: bool) -> Meaning:
        if name in NAMES:
            self._check_meaningful(name)
            return self._in_view(name) if self.view else self.shared(name)
        if name in WORDS and (rules_first or name not in self.program.declarers):
            self._check_meaningful(name)
            return self.constant(WORDS[name])
        rule = catalogue.find(name)
        if not (rule and rules_first) and self.is_declared(name):
            return self.declared[name]
        if rule:
            return self.constant(rule)
        raise self.unknown_name(name)

    def _check_meaningful(self, name: str) -> None:
        grid = self.program.grid
        is_move = name in SQUARE.moves and name not in grid.tiling.moves
        if is_move or (grid.tiling is not SQUARE and name in WORDS and WORDS[name].only_squares):
            raise PuzzleError(f"This needs a grid of squares: '{name}' has no meaning among {grid.tiling.plural}.")
        if name == "border" and grid.wrap == "both":
            raise PuzzleError("This needs the edge of the grid, and a board that wraps both ways has none.")

    def _in_view(self, name: str) -> Meaning:
        if name == "digits" and not self.is_declared(name):
            return self.default(name)
        if not NAMES[name].shared and name != "outlines":
            return self.default(name)
        meaning, declared = self.shared(name), NAMES[name].type
        return self.restricted(meaning, declared.is_parts) if declared.is_parts or declared.holds("cell") else meaning

    def is_declared(self, name: str) -> bool:
        """Whether a rule or the file gives this shared name its meaning. Asking runs the clue that would."""
        for clue in self.program.declarers.get(name, ()):
            if name not in self.declared:
                self.run_declarer(clue)
        if name in LAYER_NAMES and name not in self.declared and name in self.program.own:
            meaning = self._in_file(name)
            if self.stands_for_layer(name, meaning):
                self.declared[name] = meaning
        return name in self.declared

    def shared(self, name: str) -> Meaning:
        """The meaning of a built-in name."""
        if NAMES[name].shared and self.is_declared(name):
            return self.declared[name]
        if name not in self.defaults:
            with self.within(()):
                self.defaults[name] = self._undeclared(name)
        return self.defaults[name]

    def meaning(self, name: str) -> Meaning:
        """What a layer of the solution is called in the rules: a declared name, one at the left edge, or `digit`."""
        if self.is_declared(name):
            return self.declared[name]
        return self.look_up(name, own=name != "digit")

    def _undeclared(self, name: str) -> Meaning:
        if name == "value":
            return self.shared("digit")
        if name == "boxes" and (self.is_declared("regions") or self.program.outlines):
            return self.shared("regions")
        if name == "regions":
            if not self.program.outlines and not self.is_declared("boxes"):
                advice = "Give the file a grid of 'regions', or add a rule such as 'sudoku' or 'chaos-construction'."
                raise Undeclared("This needs 'regions', and the puzzle has none.", suggestion=advice)
            return self.shared("outlines" if self.program.outlines else "boxes")
        if name in _DECLARED_BY and not (name in _OTHER_SHADE and self.is_declared(_OTHER_SHADE[name])):
            advice = f"Add a rule that has them, such as {' or '.join(map(repr, _DECLARED_BY[name]))}."
            raise Undeclared(f"This needs '{name}', which no rule of the puzzle declares.", suggestion=advice)
        return self.default(name)

    def other_shade(self, name: str) -> Meaning:
        return self.shared(_OTHER_SHADE[name])

    def declare(self, name: str, meaning: Meaning, rule: Rule) -> None:
        earlier = self._declarers.get(name)
        if earlier is rule:
            raise PuzzleError(f"'{rule.name}' declares '{name}', so a puzzle can have it only once.")
        if earlier:
            cause = f"Both '{earlier.name}' and '{rule.name}' declare '{name}'."
            raise PuzzleError(cause, suggestion="Keep one of the two rules.")
        if name in self.declared or (name == "value" and name in self.program.own):
            cause = f"'{rule.name}' declares '{name}', and so does the file."
            raise PuzzleError(cause, suggestion="Rename the file's.")
        if name in self.defaults and NAMES[name].shared:
            raise PuzzleError(f"'{rule.name}' declares '{name}', which is already in use.")
        self.declared[name], self._declarers[name] = meaning, rule

    def knows(self, name: str) -> bool:
        """Whether the file may mention the name."""
        places = (self.program.own, self.program.mark_names, self.program.declarers, NAMES, WORDS)
        return any(name in place for place in places) or bool(parse_cell(name) or catalogue.find(name))

    def unknown_name(self, name: str, local: Iterable[str] = ()) -> PuzzleError:
        program = self.program
        rules = catalogue.declarers(name)
        rules += [rule.name for rule in program.own.values() if isinstance(rule, Rule) and name in rule.declares]
        if rules:
            cause = f"This needs '{name}', which no rule of the puzzle declares."
            return Undeclared(cause, suggestion=f"Add {' or '.join(map(repr, rules[:3]))} under 'rules'.")
        marks = filter(str.isidentifier, program.mark_names)
        known = [*local, *program.own, *marks, *program.declarers, *NAMES, *WORDS]
        near = did_you_mean(name, known, OTHER_NAMES) or did_you_mean(name.upper(), known)
        near = near or did_you_mean(name, [rule.replace("-", "_") for rule in catalogue.names()])
        return PuzzleError(f"Nothing here is called '{name}'.", suggestion=_HABITS.get(name, near))
