"""What ISS's constraints mean, before it is decided how a puzzle file will say it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from gridwright.errors import Place
from gridwright.formats.iss.geometry import Variable
from gridwright.formats.iss.machines import Machine, PairTable
from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell

Value: TypeAlias = "Variable | Cell | Outside | int | bool | Sequence[Value]"
"""An argument. A Variable stands for its digit, and a Cell for the cell itself."""


@dataclass(frozen=True)
class Custom:
    """A rule that the text itself defines: its packed `key`, and the name that its writer gave it."""

    logic: Machine | PairTable = field(compare=False)
    key: tuple[str, str]
    name: str
    pattern: str = ""  # the regular expression that it came from


class IssCall(NamedTuple):
    """A call of a catalogue rule, or of a custom one.

    `stand_in` names the formula of stand_ins.rules to use where the rule cannot be, if it is not `RULE_of`.
    With `listed` false the rule never can.
    """

    rule: str | Custom
    arguments: Mapping[str, Value]
    place: Place
    stand_in: str = ""
    listed: bool = True


class Alternatives(NamedTuple):
    """All of at least one branch holds."""

    branches: tuple[tuple[Meaning, ...], ...]
    place: Place


Meaning: TypeAlias = IssCall | Alternatives


class NotUnderstood(Exception):
    """A well-formed constraint that gets no meaning; the message says why."""


def spots_in(value: Value) -> Iterator[Variable]:
    if isinstance(value, Variable):
        yield value
    elif not isinstance(value, int | Cell | Outside):
        for member in value:
            yield from spots_in(member)


def calls_in(meaning: Meaning) -> Iterator[IssCall]:
    if isinstance(meaning, IssCall):
        yield meaning
    else:
        for branch in meaning.branches:
            for member in branch:
                yield from calls_in(member)
