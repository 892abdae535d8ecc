"""Calls of rules as a setter would type them under `rules`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from gridwright.formats.iss.calls import IssCall, Value, spots_in
from gridwright.formats.iss.geometry import GRID, Variable
from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell, names
from gridwright.language import catalogue
from gridwright.language.rule import Parameter, Type
from gridwright.puzzle.document import Data, Entry, typed
from gridwright.puzzle.writing import entries_for


def _parameters(rule: str) -> dict[str, Parameter]:
    definition = catalogue.find(rule)
    return {parameter.name: parameter for parameter in definition.parameters} if definition else {}


def _cells(value: Value) -> list[Cell]:
    assert isinstance(value, Sequence)
    return [
        member.cell if isinstance(member, Variable) else member
        for member in value
        if isinstance(member, Variable | Cell)
    ]


def _is_of_type(value: Value, wanted: Type, loop: bool = False) -> bool:
    """Whether a parameter of that type reads the value as ISS does."""
    if isinstance(value, Variable | Cell | Outside | int):
        return True
    if wanted.kind == "list":
        return bool(value) and all(_is_of_type(member, wanted.of[0]) for member in value)
    cells = _cells(value)
    return len(set(cells)) == len(value) - loop and len(cells) >= (4 if loop else 2 if wanted.kind == "Line" else 1)


def place_type(value: Value) -> str | None:
    """The type, Line or Cells, that suits a custom rule's cells, if either does."""
    cells = _cells(value)
    if _is_of_type(value, Type("Line")) and all(a.touches(b) for a, b in pairwise(cells)):
        return "Line"
    return "Cells" if _is_of_type(value, Type("Cells")) else None


def is_on_grid(call: IssCall) -> bool:
    return all(spot.group == GRID for spot in spots_in(list(call.arguments.values())))


def fits(call: IssCall) -> bool:
    """Whether the catalogue's rule can take the call's arguments."""
    if not isinstance(call.rule, str) or not call.listed or not is_on_grid(call):
        return False
    parameters, loop = _parameters(call.rule) if call.arguments else {}, call.stand_in == "sum_loop_of"
    return all(_is_of_type(value, parameters[name].type, loop) for name, value in call.arguments.items())


def _data(value: Value, call: IssCall) -> Data:
    if isinstance(value, int):
        return value
    if isinstance(value, Variable | Cell | Outside):
        return typed(str(value.cell if isinstance(value, Variable) else value), call.place)
    if cells := _cells(value):
        return typed(names(cells), call.place)
    return [_data(member, call) for member in value]


def entries(rule: str, calls: Sequence[IssCall]) -> list[Entry]:
    """The calls of one rule, gathered into few entries. A rule of the text's own takes just its cells."""
    definition = catalogue.find(rule)
    parameters = definition.parameters if definition else [Parameter("line", Type("Cells"))]
    data = [{name: _data(value, call) for name, value in call.arguments.items()} for call in calls]
    return [entry._replace(place=calls[0].place) for entry in entries_for(rule.replace("_", "-"), parameters, data)]
