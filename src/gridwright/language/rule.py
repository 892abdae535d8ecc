"""What a definition says about itself: its name, parameters, text, drawing and example."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from gridwright.errors import Place
from gridwright.language.source import Source

PLACES = ("Cell", "Cells", "Line", "Edge", "Corner", "Outside")
KINDS = (*PLACES, "int", "str", "bool", "Size")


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

    kind: ClassVar[str] = "rule"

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

    @property
    def place(self) -> Place:
        return self.source.place(self.tree.lineno, self.tree.col_offset + len("def "))
