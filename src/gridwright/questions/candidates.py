"""Every value that some solution has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from gridwright.budget import Budget, OutOfTime
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY
from gridwright.puzzle.lines import Line, Ways
from gridwright.puzzle.listing import Listing
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution
from gridwright.questions.backbone import Backbone
from gridwright.questions.partial import partial_solution
from gridwright.questions.result import Outcome, Status
from gridwright.solver.portfolio import Portfolio

Marks: TypeAlias = Mapping[str, Mapping[Cell, tuple[str, ...]]]
"""Tokens by layer and cell."""


@dataclass(frozen=True)
class Candidates(Outcome):
    """Some solution has each of `candidates`, and every solution has each of `certain`.

    If time ran out, it is not `complete`, and `undecided` holds the tokens that were neither found nor ruled out.
    """

    candidates: Marks = field(default_factory=dict)
    complete: bool = False
    undecided: Marks = field(default_factory=dict)
    certain: tuple[Fact, ...] = field(default=(), repr=False)

    def settled(self) -> Solution:
        """What all solutions share, with `?` elsewhere."""
        return partial_solution(self.model, self.certain) if self.model else Solution()

    def pencil(self) -> Marks:
        """The candidates of the cells that are not settled, in the layers that give a cell one token."""
        settled = {(fact.layer, fact.cell) for fact in self.certain}
        return {
            name: {cell: tokens for cell, tokens in cells.items() if (name, cell) not in settled}
            for name, cells in self.candidates.items()
            if self.model and self.model.layers[name].exclusive
        }

    def as_json(self) -> dict[str, object]:
        def plain(marks: Marks) -> object:
            return {name: {str(cell): list(tokens) for cell, tokens in cells.items()} for name, cells in marks.items()}

        found = super().as_json() | {"candidates": plain(self.candidates), "complete": self.complete}
        return found if self.complete else found | {"undecided": plain(self.undecided)}


def candidates(model: Model, budget: Budget | None = None) -> Candidates:
    """The candidates of every cell, in every layer.

    >>> from gridwright import load
    >>> candidates(load("12.. .... .... ....").model()).candidates["digits"][Cell(1, 3)]
    ('3', '4')
    """
    # A line is asked about twice: by single exits, for what is certain, and by the tokens that a solution has.
    ways = {name: Ways(f"{name} ways", layer) for name, layer in model.layers.items() if isinstance(layer, Line)}
    layers = {**model.layers, **{layer.name: layer for layer in ways.values()}}
    names = [name for name, layer in layers.items() if not isinstance(layer, Listing)]
    backbone, status = None, Status.UNKNOWN
    with suppress(OutOfTime):
        backbone = Backbone(Portfolio(replace(model, layers=layers), budget or Budget()))
        status = backbone.start()
        backbone.finish(names)
    if backbone is None:
        return Candidates(unread=model.document.unread, model=model)
    seen, unfinished = backbone.seen, [name for name in names if name not in backbone.finished]
    found: dict[str, dict[Cell, tuple[str, ...]]] = {name: dict.fromkeys(layers[name].places, ()) for name in names}
    for name, cells in _marks(seen).items():
        found[name] |= cells
    certain = [
        fact
        for fact in seen
        if fact.layer in backbone.finished
        and fact.layer in model.layers
        and fact._replace(holds=not fact.holds) not in seen
        and (len(found[fact.layer][fact.cell]) == 1 or not model.layers[fact.layer].exclusive)
    ]
    undecided = _marks(fact for name in unfinished for fact in backbone.possible(layers[name]) if fact not in seen)
    for name, layer in ways.items():
        found[name], undecided[name] = found.pop(layer.name), undecided.pop(layer.name, {})
    return Candidates(
        status, found, not unfinished, undecided, tuple(certain), unread=backbone.proof.unread, model=model
    )


def _marks(facts: Iterable[Fact]) -> dict[str, dict[Cell, tuple[str, ...]]]:
    found: dict[str, dict[Cell, list[str]]] = {}
    for fact in facts:
        if fact.holds:
            found.setdefault(fact.layer, {}).setdefault(fact.cell, []).append(fact.token)
    return {name: {c: tuple(sorted(ts, key=_rank)) for c, ts in cells.items()} for name, cells in found.items()}


def _rank(token: str) -> tuple[bool, int, str]:
    """Numbers by size, then words, then the empty token."""
    return token == EMPTY, int(token) if token.removeprefix("-").isdecimal() else 10**18, token
