"""What a definition says about itself: its name, parameters, text, drawing and example."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from gridwright.errors import Place, PuzzleError, did_you_mean
from gridwright.language.source import Source

Given = TypeVar("Given")

SLOT = re.compile(r"\{(\w+)\}")  # in a rule's text or a claim's words
PLACES = ("Cell", "Cells", "Line", "Edge", "Corner", "Outside", "Vertex", "Point")
BOARDS = ("squares", "flat", "each grid")
CHANGES = ("numbers", "place", "truth")
KINDS = (*PLACES, "int", "str", "bool", "Size", "Direction")


class Type(NamedTuple):
    """A parameter's type: one of KINDS, `list` of one type, `tuple` of several, or `any` when none is written."""

    kind: str
    of: tuple[Type, ...] = ()  # type: ignore[misc, unused-ignore]

    def __str__(self) -> str:
        return f"{self.kind}[{', '.join(map(str, self.of))}]" if self.of else self.kind


class Parameter(NamedTuple):
    name: str
    type: Type
    default: ast.expr | None = None


class Drawing(NamedTuple):
    """One `@draw(kind, colour, option=value, ...)`."""

    kind: str
    colour: str | None
    options: Mapping[str, str | int | bool]
    place: Place


@dataclass(frozen=True, eq=False)
class Rule:
    """One `def`. With a `return` it is a formula, which makes no claims."""

    name: str  # as typed under `rules`, with hyphens
    parameters: tuple[Parameter, ...]
    text: str  # the docstring, in which {name} stands for an argument
    drawings: tuple[Drawing, ...]
    example: str  # from @example: one entry under `rules`, or a whole puzzle file
    is_formula: bool
    declares: frozenset[str]  # its `global` names
    reads: frozenset[str]  # the outer names that it mentions
    family: str | None  # the catalogue file that holds it; None for a puzzle's own
    code: str  # its source, decorators included
    source: Source
    tree: ast.FunctionDef
    answer: tuple[str, ...] = ()  # from @answer: the layers that a solver enters, where that is not all of them
    also: tuple[str, ...] = ()  # from @also: other names that setters look it up by
    board: tuple[str, ...] = ()  # from @board: which of BOARDS it needs, and whether it holds in each grid apart
    changes: str = ""  # from @changes: which of CHANGES it makes to the rule that is named after it
    made_from: tuple[Rule, ...] = ()  # for a name such as `lying-cage`: every rule and changer in it

    def bind(self, arguments: Sequence[Given], by_name: Mapping[str, Given]) -> dict[str, Given]:
        """The arguments by their parameters. Those that are left out have defaults."""
        wanted = [parameter.name for parameter in self.parameters]
        if len(arguments) > len(wanted):
            raise PuzzleError(f"'{self.name}' takes at most {len(wanted)}, but is given {len(arguments)}.")
        given = dict(zip(wanted, arguments, strict=False))
        for name, value in by_name.items():
            if name in given or name not in wanted:
                cause = f"is given '{name}' twice" if name in given else f"has no '{name}'"
                raise PuzzleError(f"'{self.name}' {cause}.", suggestion=did_you_mean(name, set(wanted) - set(given)))
            given[name] = value
        for parameter in self.parameters:
            if parameter.name not in given and not parameter.default:
                raise PuzzleError(f"'{self.name}' needs '{parameter.name}'.")
        return given

    def example_file(self, side: int = 9) -> str:
        """The example as a whole puzzle file, or "" if there is none.

        A lone entry is set in a sudoku with that side, unless it lays out the grid itself.
        """
        example = self.example.strip("\n") or ("" if self.parameters or self.is_formula else self.name)
        if not example or any(line.startswith(("size:", "rules:")) for line in example.split("\n")):
            return example
        base = "" if self.declares & {"digit", "boxes", "regions"} else "  - sudoku\n"
        return f"size: {side}x{side}\nrules:\n{base}  - " + example.replace("\n", "\n    ")

    @property
    def runs_once(self) -> bool:
        """Whether it runs once for the whole puzzle, however many rules call it."""
        return bool(self.declares) and not self.parameters

    @property
    def place(self) -> Place:
        return self.source.place(self.tree.lineno, self.tree.col_offset + len("def "))
