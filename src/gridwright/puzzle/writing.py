"""Calls of a rule as a setter would type them under `rules`: the shortest form that `Arguments` reads back as them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from gridwright.grid.cells import Cell, parse_cell
from gridwright.language import catalogue
from gridwright.language.clue import Argument
from gridwright.language.rule import PLACES, Parameter, Type
from gridwright.puzzle.arguments import AREAS, spelling
from gridwright.puzzle.document import Data, Entry

Written: TypeAlias = Mapping[str, Data]
"""One call's arguments by their parameters, each shaped as in the file."""


def data_of(argument: Argument, kind: Type) -> Data:
    """An argument that has been read, shaped as in the file again.

    >>> data_of(((parse_cell("r1c1"), "F"),), Type("list", (Type("tuple", (Type("Cell"), Type("str"))),)))
    [['r1c1', 'F']]
    """
    if type(argument) is not tuple:
        return argument if isinstance(argument, int | None) else str(argument)
    if kind.kind == "tuple":
        return [data_of(item, inner) for item, inner in zip(argument, kind.of, strict=True)]
    items = [data_of(item, kind.of[0] if kind.of else kind) for item in argument]
    only_cells = all(isinstance(item, Cell) for item in argument)
    return " ".join(map(str, items)) if items and only_cells else items


def entries_for(rule: str, parameters: Sequence[Parameter], calls: Iterable[Written]) -> list[Entry]:
    """Few entries that make these calls: one for those that give the same parameters."""
    groups: dict[object, list[Written]] = {}
    for number, call in enumerate(calls):
        # A list of lists would be read as one argument, so each call of such a rule stands alone.
        alone = not call or parameters[0].type.kind in ("list", "tuple")
        groups.setdefault(number if alone else tuple(call), []).append(call)
    return [Entry(rule, shortest(parameters, group)) for group in groups.values()]


def catalogue_entries(rule: str, calls: Iterable[tuple[Sequence[Data], Written]]) -> list[Entry]:
    """As `entries_for`, for a built-in rule. Each call gives some arguments in order, and others by name.

    >>> [entry.arguments for entry in catalogue_entries("cage", [(["r1c1 r1c2", 3], {}), (["r2c1 r2c2"], {})])]
    [{'r1c1 r1c2': 3}, ['r2c1 r2c2']]
    """
    definition = catalogue.find(rule)
    assert definition, rule
    return entries_for(rule, definition.parameters, (definition.bind(*call) for call in calls))


def shortest(parameters: Sequence[Parameter], calls: Sequence[Written]) -> Data:
    """What follows the rule's name in one entry that makes these calls, in their order."""
    full = [{p.name: _tidy(call[p.name], p.type) for p in parameters if p.name in call} for call in calls]
    if len(full) == 1 and not full[0]:
        return None
    items = [_short(parameters, call) for call in full]
    first = parameters[0].type.kind
    if len(items) == 1:
        cells = first in PLACES and isinstance(items[0], str) and parse_cell(items[0].partition(" ")[0])
        return items if cells else items[0]  # a list is ready for the next clue
    if all(len(call) == 2 and item is not call for call, item in zip(full, items, strict=True)):
        table = {place: value for item in items if isinstance(item, Mapping) for place, value in item.items()}
        return table if len(table) == len(items) else items
    single_cells = first in AREAS and all(isinstance(item, str) and parse_cell(item) for item in items)
    # Either list would be read as the argument of one call.
    return full if single_cells or first in ("list", "tuple") else items


def _short(parameters: Sequence[Parameter], call: Written) -> Data:
    """The first argument alone, or as the key of the second, where that cannot be misread. Otherwise the call."""
    names, kind = [parameter.name for parameter in parameters], parameters[0].type.kind
    first = call.get(names[0])
    if list(call) == names[:1]:
        whole = isinstance(first, str | int) or (kind == "list" and first and not _has_key(first, names))
        return first if whole else call
    if list(call) == names[:2] and kind in PLACES and isinstance(first, str):
        keyed = {first: call[names[1]]}
        spread = parameters[1].type.kind in ("any", *AREAS) and not isinstance(keyed[first], str | int)
        return call if spread or _has_key(keyed, names) or _has_key(keyed[first], names) else keyed
    return call


def _has_key(data: Data, names: Sequence[str]) -> bool:
    """Whether it is a mapping that would be taken for arguments by name."""
    return isinstance(data, Mapping) and not set(map(spelling, data)).isdisjoint(map(spelling, names))


def _tidy(data: Data, kind: Type) -> Data:
    """Pairs as a mapping, where their first halves all differ."""
    if kind.kind == "list" and len(kind.of[0].of) == 2 and isinstance(data, list) and data:
        pairs = {str(pair[0]): pair[1] for pair in data if isinstance(pair, list) and len(pair) == 2}
        return pairs if len(pairs) == len(data) else data
    return list(data) if isinstance(data, tuple) else data
