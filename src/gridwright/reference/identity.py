"""When two solutions are the same in one of their layers."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from gridwright.grid.cells import Cell
from gridwright.language.rule import Rule
from gridwright.language.value_types import LISTS, ValueType
from gridwright.reference.evaluator import Evaluator
from gridwright.reference.values import Layer, List, Set, Value, listed, members
from gridwright.reference.words import steps


def identity(evaluator: Evaluator, name: str, layer: str) -> Hashable:
    """A value that is equal for two fillings just when the layer is. `name` is what the rules call the layer."""
    checked = evaluator.checked
    value: Any = evaluator.shared(name) if layer == "shading" else evaluator.meaning(name)
    if layer == "shading":
        return tuple(sorted({cell for cell in value or () if cell in evaluator.grid}))
    found = checked.meaning(name)
    if found.kind == "line" or (found.kind in LISTS and found.member.kind == "line"):
        lines = members(value or List()) if found.kind != "line" else listed([value])
        return bag(_drawing(line) for line in lines if line)
    if layer in ("groups", "regions", "boxes") and found.is_parts:
        return bag(tuple(sorted(members(part).as_set)) for part in members(value or List()) if members(part))
    return _exactly(evaluator, value, found)


def bag(identities: Any) -> Hashable:
    """Members without their order."""
    return tuple(sorted(identities))


def _drawing(line: List) -> tuple[tuple[Cell, ...], tuple[tuple[Cell, ...], ...]]:
    """A path, or a part of one, is its cells and edges. It has no direction, and a loop has no start."""
    edges = {tuple(sorted(step)) for step in steps(line) or ()}
    return tuple(sorted(line)), tuple(sorted(edges))


def _exactly(evaluator: Evaluator, value: Value, found: ValueType) -> Hashable:
    """A list keeps its order and a set has none. A layer is its value in each cell."""
    if isinstance(value, Layer | Rule) or found.kind == "layer":
        layer = evaluator.as_layer(value)
        places = evaluator.grid.cells if layer.places is None else layer.places
        return tuple(_exactly(evaluator, layer.at(cell), found.member) for cell in places)
    if not isinstance(value, List):
        return value
    types = found.members if found.kind == "pair" and len(found.members) == len(value) else [found.member] * len(value)
    inner = [_exactly(evaluator, member, each) for member, each in zip(value, types, strict=True)]
    while inner and inner[-1] is None:  # the blanks at a pair's end
        inner.pop()
    return bag(inner) if isinstance(value, Set) else tuple(inner)


def up_to_renaming(values: tuple[Hashable, ...]) -> Hashable:
    """Of a layer's values, only which cells have the same."""
    return tuple(None if value is None else values.index(value) for value in values)
