"""Calls of rules as a setter would type them under `rules`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridwright import catalogue
from gridwright.formats.iss.calls import Call, Value, spots_in
from gridwright.formats.iss.geometry import GRID, Spot
from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell
from gridwright.language.rule import Parameter, Type
from gridwright.puzzle.document import Data, Entry, typed


def _parameters(rule: str) -> dict[str, Parameter]:
    definition = catalogue.find(rule.replace("_", "-"))
    return {parameter.name: parameter for parameter in definition.parameters} if definition else {}


def _cells(value: Value) -> list[Cell]:
    assert isinstance(value, Sequence)
    return [member.cell if isinstance(member, Spot) else member for member in value if isinstance(member, Spot | Cell)]


def is_of_type(value: Value, wanted: Type, in_file: bool = True, loop: bool = False) -> bool:
    """Whether a rule reads the value as ISS does and, if `in_file`, whether it can be typed under `rules`."""
    if isinstance(value, Spot | Cell | Outside):
        return True
    if isinstance(value, int):
        return value >= 0 or not in_file
    if wanted.kind == "list":
        return (bool(value) or not in_file) and all(is_of_type(member, wanted.of[0], in_file) for member in value)
    cells = _cells(value)
    if len(set(cells)) != len(value) - loop or (loop and len(cells) < 4):
        return False
    return wanted.kind != "Line" or (len(cells) > 1 and (not in_file or all(a.touches(b) for a, b in pairwise(cells))))


def is_on_grid(call: Call) -> bool:
    return all(spot.group == GRID for spot in spots_in(list(call.arguments.values())))


def fits(call: Call, in_file: bool = True) -> bool:
    """Whether the catalogue's rule can take the call's arguments."""
    if not isinstance(call.rule, str) or not call.listed or not is_on_grid(call):
        return False
    parameters, loop = _parameters(call.rule) if call.arguments else {}, call.stand_in == "sum_loop_of"
    return all(is_of_type(value, parameters[name].type, in_file, loop) for name, value in call.arguments.items())


def _data(value: Value, call: Call) -> Data:
    if isinstance(value, int):
        return value
    if isinstance(value, Spot | Cell | Outside):
        return typed(str(value.cell if isinstance(value, Spot) else value), call.place)
    if cells := _cells(value):
        return typed(" ".join(map(str, cells)), call.place)
    return [_data(member, call) for member in value]


def entries(rule: str, calls: Sequence[Call]) -> Iterator[Entry]:
    """The calls of one rule, gathered into few entries."""
    name, parameters = rule.replace("_", "-"), list(_parameters(rule) if calls[0].arguments else ())
    singles: list[Data] = []
    numbered: dict[str, Data] = {}
    for call in calls:
        data = {key: _data(value, call) for key, value in call.arguments.items()}
        values = list(data.values())
        if len(values) == 1 and isinstance(values[0], str):
            singles.append(values[0])
        elif list(data) == parameters[:2] and values[1:] and isinstance(values[0], str) and values[0] not in numbered:
            numbered[values[0]] = values[1]
        elif values:
            yield Entry(name, values[0] if list(data) == parameters[:1] else data, place=call.place)
    if singles:
        yield Entry(name, singles if len(singles) > 1 else singles[0], place=calls[0].place)
    if numbered:
        yield Entry(name, numbered, place=calls[0].place)
    if any(not call.arguments for call in calls):
        yield Entry(name, place=calls[0].place)
