"""A clue: one call of a rule, with its arguments understood."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from gridwright.errors import NOWHERE, Place
from gridwright.grid.board import Cells, Outside
from gridwright.grid.cells import Cell, Move
from gridwright.language.rule import Rule


class Hidden(NamedTuple):
    """A number typed `?`, `<20` or `>3`: some whole number from `low` to `high`."""

    text: str
    low: int
    high: int | None

    def __str__(self) -> str:
        return self.text


class Named(NamedTuple):
    """Cells given by name: marks, whose cells are known, or a list such as `unshaded`, whose cells are not."""

    name: str
    cells: Cells = ()

    def __str__(self) -> str:
        return self.name


class Size(NamedTuple):
    height: int
    width: int

    def __str__(self) -> str:
        return f"{self.height}x{self.width}"


@dataclass(frozen=True)
class Direction:
    """A move, under the name that a picture knows it by."""

    name: str
    move: Move

    def __str__(self) -> str:
        return self.name


Argument: TypeAlias = "Cell | Outside | Named | Hidden | Size | Direction | int | str | tuple[Argument, ...] | None"
"""`Cells`, `Line`, `Edge` and `Corner` are plain tuples of cells; `list` and `tuple` types are plain tuples."""


@dataclass(frozen=True, eq=False)
class Clue:
    """One call of a rule. Given digits are clues of `givens`, other givens of `given`, and trial entries of `trial`."""

    rule: str
    arguments: Mapping[str, Argument]  # by parameter, with the defaults that are plain constants filled in
    cells: Cells = ()  # where it stands; a whole rule has none
    place: Place = NOWHERE
    entry: int | None = None  # its position in the document's `rules`
    definition: Rule | None = None
    absent: bool = False  # the other half of `all-given`: the rule is false wherever it has no clue
    grids: tuple[str, ...] = ()  # the grids that it is kept to; none for the whole board
    shown: dict[str, str] = field(default_factory=dict)  # what else its rule's text mentions, known once it has run

    @property
    def is_layer_given(self) -> bool:
        return self.rule == "given" and self.definition is None

    def as_json(self) -> dict[str, object]:
        found: dict[str, object] = {"rule": self.rule, "cells": [str(c) for c in self.cells], "line": self.place.line}
        arguments = {
            name: _plain(value) for name, value in self.arguments.items() if value is not None and not _placed(value)
        }
        if self.grids:
            arguments["in"] = list(self.grids)
        if self.absent:
            arguments["all-given"] = True
        return found | {"args": arguments} if arguments else found


def _placed(argument: Argument) -> bool:
    """Whether the argument is only cells, which the clue lists anyway."""
    return isinstance(argument, Cell) or (type(argument) is tuple and all(map(_placed, argument)))


def _plain(argument: Argument) -> object:
    if type(argument) is tuple:
        return [_plain(item) for item in argument]
    return argument if isinstance(argument, int | None) else str(argument)
