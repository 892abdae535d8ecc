"""The hidden values of a solution, and whether the puzzle settles each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gridwright.budget import OutOfTime
from gridwright.compile.answer import SHARED_NAMES
from gridwright.compile.values.paths import Path
from gridwright.compile.values.unknowns import Layer
from gridwright.engine.session import Filling, Session
from gridwright.grid.board import Cells
from gridwright.ir.nodes import Node, Var, nodes_in
from gridwright.language.clue import Clue
from gridwright.puzzle.layers import Line, Parts, token_of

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


def hidden_values(session: Session, filling: Filling, settle: bool) -> tuple[HiddenValue, ...]:
    found = list(_values(session, filling))
    open_terms = [term for _, terms in found for term in terms]
    free: set[Node] = set()
    settled = False
    with suppress(OutOfTime):
        while settle and open_terms:
            differs = {term: -session.equals(term, filling.value(term)) for term in open_terms}
            session.require_one([-(question := session.new_switch()), *differs.values()])
            if not (answer := session.solve([question], _EFFORT)):
                settled = answer is False
                break
            other = session.filling()
            free.update(term for term, switch in differs.items() if other.has(switch))
            open_terms = [term for _, terms in found if free.isdisjoint(terms) for term in terms]

    def determined(terms: Sequence[Node]) -> bool | None:
        return not terms or (free.isdisjoint(terms) and (settled or None))

    return tuple(value._replace(determined=determined(terms)) for value, terms in found)


def _values(session: Session, filling: Filling) -> Iterator[tuple[HiddenValue, Sequence[Node]]]:
    """Single unknowns, paths, and layers with a value for each part. A layer of the solution is not hidden."""
    model = session.model
    shown = {*model.layers, *[name for names in SHARED_NAMES.values() for name in names]}
    clues = set(model.clues)
    for name, value, owner in model.reading.run.made:
        clue = owner if isinstance(owner, Clue) else None
        if name in shown or (owner is not None and clue not in clues):
            continue
        label = name.replace("_", " ") or "hidden value"
        if isinstance(value, Var | int | str):
            cells = value.cells if isinstance(value, Var) and value.cells else clue.cells[:1] if clue else ()
            yield HiddenValue(label, cells, token_of(filling.value(value)), None, clue), nodes_in([value])
        elif isinstance(value, Path) and (cells := _walked(value, filling)):
            label = f"path of {clue.rule}" if clue else label
            hidden = HiddenValue(label, cells, " ".join(map(str, cells)), None, clue, is_path=True)
            yield hidden, Line(label, model.grid, [(True, value)]).terms
        elif isinstance(value, Layer) and value.per is not None:
            for part in Parts(label, model.grid, value.per).parts(filling.value):
                term = value[min(part)]
                hidden = HiddenValue(label, tuple(sorted(part)), token_of(filling.value(term)), None, clue)
                yield hidden, nodes_in([term])


def _walked(path: Path, filling: Filling) -> Cells:
    """A path's cells in order. One in a branch that is not taken need not be a path, and then has none."""
    members = {cell for cell, test in path.members.items() if filling.value(test)}
    cells = [cell for cell in sorted(members) if path.closed or filling.value(path.at(0).get(cell, False))][:1]
    for cell in cells:
        cells += [other for other, link in path.graph.steps[cell] if other not in cells and filling.value(link)][:1]
    return (*cells, *cells[: path.closed]) if set(cells) == members else ()
