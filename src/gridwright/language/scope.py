"""What each name means in one puzzle.

A file sees its own names first, then marks, shared names, the catalogue and the words. The catalogue never sees a
file's names, except one for a layer that no rule declares, so a definition cannot change a built-in rule by accident.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gridwright.compile.values.lists import Items
from gridwright.compile.values.unknowns import Layer
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import parse_cell
from gridwright.ir.nodes import Value, kind_of
from gridwright.language.definitions import Assignment
from gridwright.language.other_names import OTHER_NAMES
from gridwright.language.rule import Rule
from gridwright.language.words import NAMES, WORDS

if TYPE_CHECKING:
    from gridwright.compile.interpreter import Interpreter

_LAYERS = {name for name, entry in NAMES.items() if entry.shared} - {"digits"}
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


class Setting(NamedTuple):
    """What a puzzle offers to its rules."""

    grid: Grid
    digits: tuple[int, ...]
    outlines: Sequence[Cells]
    marks: Mapping[str, Cells]
    own: Mapping[str, Rule | Assignment]  # the file's definitions
    built_in: Callable[[str], Rule | None]
    built_in_names: Callable[[], Iterable[str]]
    built_in_declarers: Callable[[str], list[str]]  # the catalogue's rules that declare a name
    declarers: Mapping[str, Sequence[Callable[[], object]]]  # for each shared name, the clues to run to get it
    clued: Callable[[Rule], Value]


class Scope:
    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self.setting: Setting = run.setting
        self.grid: Grid = run.grid
        self._marks = {re.sub(r"\W", "_", name): cells for name, cells in self.setting.marks.items()}
        self._marks |= self.setting.marks
        self.declared: dict[str, Value] = {}
        self.defaults: dict[str, Value] = {}
        self.top: dict[str, Value] = {}
        self.used: set[str] = set()  # of the file's own names
        self._declarers: dict[str, Rule] = {}
        self._seen: tuple[dict[str, Value], dict[str, Value]] = ({}, {})
        self._pending: list[Assignment] = []

    @property
    def usual_digits(self) -> tuple[int, ...]:
        longest = max(map(len, (*self.grid.rows, *self.grid.columns)))
        return self.setting.digits or tuple(range(1, longest + 1))

    def look_up(self, name: str, own: bool) -> Value:
        """A name's meaning in the file's definitions or, without `own`, in the catalogue's."""
        seen = self._seen[own]
        if name not in seen:
            seen[name] = found = self._in_file(name) if own else self._built_in(name, rules_first=True)
            if isinstance(found, Items) and not found.name:
                found.name = name
        return seen[name]

    def _in_file(self, name: str) -> Value:
        definition = self.setting.own.get(name)
        if definition is None:
            if name in self._marks:
                return self._marks[name]
            if name in NAMES and not NAMES[name].shared and self.is_declared(name):
                return self.declared[name]
            if cell := parse_cell(name):
                if not self.grid.spans(cell):
                    raise PuzzleError(f"{cell} is not on the {self.grid} grid.")
                return cell
            return self._built_in(name, rules_first=False)
        self.used.add(name)
        if isinstance(definition, Assignment) and name not in self.top:
            if definition in self._pending:
                raise PuzzleError(f"'{name}' is defined in terms of itself.", definition.place)
            self._pending.append(definition)
            self.top |= self._run.assign(definition)
            self._pending.pop()
        return definition if isinstance(definition, Rule) else self.top[name]

    def _built_in(self, name: str, rules_first: bool) -> Value:
        if name in NAMES:
            return self.shared(name)
        if name in WORDS and (rules_first or name not in self.setting.declarers):
            return WORDS[name]
        rule = self.setting.built_in(name)
        if rule and rules_first:
            return rule
        if self.is_declared(name):
            return self.declared[name]
        if rule:
            return rule
        raise self.unknown_name(name)

    def knows(self, name: str) -> bool:
        """Whether the file may mention the name."""
        places = (self.setting.own, self._marks, self.setting.declarers, NAMES, WORDS)
        return any(name in place for place in places) or bool(parse_cell(name) or self.setting.built_in(name))

    def unknown_name(self, name: str, local: Iterable[str] = ()) -> PuzzleError:
        rules = self.setting.built_in_declarers(name)
        rules += [r.name for r in self.setting.own.values() if isinstance(r, Rule) and name in r.declares]
        if rules:
            cause = f"This needs '{name}', which no rule of the puzzle declares."
            return PuzzleError(cause, suggestion=f"Add {' or '.join(map(repr, rules[:3]))} under 'rules'.")
        known = [
            *local,
            *self.setting.own,
            *filter(str.isidentifier, self._marks),
            *self.setting.declarers,
            *NAMES,
            *WORDS,
        ]
        rule_names = [rule.replace("-", "_") for rule in self.setting.built_in_names()]
        near = did_you_mean(name, known, OTHER_NAMES) or did_you_mean(name.upper(), known)
        near = near or did_you_mean(name, rule_names)
        return PuzzleError(f"Nothing here is called '{name}'.", suggestion=_HABITS.get(name, near))

    def is_declared(self, name: str) -> bool:
        """Whether a rule or the file gives this shared name its meaning. Asking runs the clue that would."""
        for clue in self.setting.declarers.get(name, ()):
            if name not in self.declared:
                clue()
        definition = self.setting.own.get(name) if name in _LAYERS and name not in self.declared else None
        if isinstance(definition, Assignment) or (
            definition and definition.is_formula and len(definition.parameters) == 1
        ):
            value = self._in_file(name)
            if kind_of(value) in (("layer", "rule") if "[" in NAMES[name].usage else ("list",)):
                self.declared[name] = value
        return name in self.declared

    def shared(self, name: str) -> Value:
        """The meaning of a built-in name."""
        if NAMES[name].shared and self.is_declared(name):
            return self.declared[name]
        if name not in self.defaults:
            self.defaults[name] = NAMES[name].value(self)
        return self.defaults[name]

    def layer(self, name: str) -> Layer:
        found = self._run.as_layer(self.shared(name))
        if not isinstance(found, Layer):
            raise PuzzleError(f"'{name}' must be a layer.", suggestion="Make one with unknown([...], per=grid).")
        return found

    def declare(self, name: str, value: Value, rule: Rule) -> None:
        earlier = self._declarers.get(name)
        if earlier is rule:
            raise PuzzleError(f"'{rule.name}' declares '{name}', so a puzzle can have it only once.")
        if earlier:
            cause = f"Both '{earlier.name}' and '{rule.name}' declare '{name}'."
            raise PuzzleError(cause, suggestion="Keep one of the two rules.")
        if name in self.declared or (name == "value" and name in self.setting.own):
            raise PuzzleError(
                f"'{rule.name}' declares '{name}', and so does the file.", suggestion="Rename the file's."
            )
        if name in self.defaults and NAMES[name].shared:
            raise PuzzleError(f"'{rule.name}' declares '{name}', which is already in use.")
        self.declared[name], self._declarers[name] = value, rule
