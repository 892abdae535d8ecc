"""The hidden values of a solution, and whether the puzzle settles each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gridwright.budget import OutOfTime
from gridwright.grid.board import Cells
from gridwright.ir.nodes import Node, nodes_in
from gridwright.language.answer import SHARED_NAMES
from gridwright.language.clue import Clue
from gridwright.puzzle.layers import Values, token_of
from gridwright.puzzle.lines import Paths
from gridwright.puzzle.listing import Branch, Listing
from gridwright.puzzle.model import Model
from gridwright.solver.filling import Filling
from gridwright.solver.portfolio import Portfolio

_EFFORT = 20_000  # conflicts for asking whether the values could be others


class HiddenValue(NamedTuple):
    """A value that only has to exist. `determined` is None when that was not found out.

    A path has its `cells` in order, and their names as its `value`. A loop ends on its first cell.
    """

    name: str
    cells: Cells
    value: str
    determined: bool | None
    clue: Clue | None
    is_path: bool = False

    def as_json(self) -> dict[str, object]:
        cells = [str(cell) for cell in self.cells]
        return {"name": self.name, "cells": cells, "value": self.value, "determined": self.determined}


def hidden_values(portfolio: Portfolio, filling: Filling, settle: bool) -> tuple[HiddenValue, ...]:
    found = list(_values(portfolio.model, filling))
    open_terms = [term for _, terms in found for term in terms]
    free: set[Node] = set()
    settled = False
    with suppress(OutOfTime):
        while settle and open_terms:
            session = portfolio.session
            differs = {term: -session.equals(term, filling.value(term)) for term in open_terms}
            session.require_one([-(question := session.new_switch()), *differs.values()])
            if not (answer := session.solve([question], _EFFORT)):
                settled = answer is False
                break
            other = session.verified()
            free.update(term for term, switch in differs.items() if other.has(switch))
            open_terms = [term for _, terms in found if free.isdisjoint(terms) for term in terms]

    def determined(terms: Sequence[Node]) -> bool | None:
        return not terms or (free.isdisjoint(terms) and (settled or None))

    return tuple(value._replace(determined=determined(terms)) for value, terms in found)


def _values(model: Model, filling: Filling) -> Iterator[tuple[HiddenValue, Sequence[Node]]]:
    """Single unknowns, paths, and layers with a value for each part. A layer of the solution is not hidden."""
    read = filling.value
    shown = {*model.layers, *[name for names in SHARED_NAMES.values() for name in names]}
    for layer, clue, optional in model.unknowns:
        if layer.name in shown or optional:
            continue
        label = layer.name.replace("_", " ") or "hidden value"
        if isinstance(layer, Listing) and not isinstance(layer.tree, Branch):
            cells = getattr(layer.tree, "cells", None) or (clue.cells[:1] if clue else ())
            yield HiddenValue(label, cells, token_of(read(layer.tree)), None, clue), layer.terms
        elif isinstance(layer, Paths) and (cells := _walked(layer, filling)):
            label = f"path of {clue.rule}" if clue else label
            yield HiddenValue(label, cells, " ".join(map(str, cells)), None, clue, is_path=True), layer.terms
        elif isinstance(layer, Values) and layer.per is not None:
            for part in layer.per.parts(read):
                term = layer.values.get(min(part))
                yield HiddenValue(label, tuple(sorted(part)), token_of(read(term)), None, clue), nodes_in([term])


def _walked(path: Paths, filling: Filling) -> Cells:
    """A path's cells in order. One in a branch that is not taken need not be a path, and then has none."""
    cells = path.in_order(filling.value) if path.in_order else []
    members = {cell for cell, test in path.members.items() if filling.value(test)}
    return (*cells, *cells[: path.closed]) if set(cells) == members else ()
