"""Facts laid out as a half-filled solution."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from gridwright.grid.cells import Cell
from gridwright.grid.labels import labelled
from gridwright.grid.parts import components
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY, Layer, Role
from gridwright.puzzle.lines import Line
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution

Known = Mapping[Cell, Mapping[str, bool]]


def partial_solution(model: Model, facts: Iterable[Fact]) -> Solution:
    """What the facts decide. A part is labelled only once it is whole."""
    known: dict[str, dict[Cell, dict[str, bool]]] = {}
    for fact in facts:
        known.setdefault(fact.layer, {}).setdefault(fact.cell, {})[fact.token] = fact.holds
    with_places = [layer for layer in model.layers.values() if layer.role is not Role.LISTING]
    return Solution.of(model.layers, {layer.name: _tokens(layer, known.get(layer.name, {})) for layer in with_places})


def _tokens(layer: Layer, known: Known) -> dict[Cell, str]:
    if layer.exclusive:
        return {cell: token for cell, tokens in known.items() for token, holds in tokens.items() if holds}
    decided: dict[Cell, list[str]] = {}
    for cell, atoms in layer.atoms.items():
        truths = {t: test if isinstance(test, bool) else known.get(cell, {}).get(t) for t, test in atoms.items()}
        if truths.get(EMPTY) or None not in truths.values():
            decided[cell] = [EMPTY] if truths.get(EMPTY) else [token for token, holds in truths.items() if holds]
    if isinstance(layer, Line):  # each atom that holds stands for one more link
        ends = {
            cell: [end for token in tokens for end in layer.ends(cell, token)[:1]] for cell, tokens in decided.items()
        }
        return {cell: EMPTY if decided[cell] == [EMPTY] else layer.token(cell, ends[cell]) for cell in decided}
    cells = {str(cell): cell for cell in layer.grid.cells}
    links = {cell: [cells[token] for token in tokens] for cell, tokens in decided.items() if tokens != [EMPTY]}
    parts = components(links, lambda cell: [other for other in links[cell] if other in links])
    whole = [part for part in parts if all(other in links for cell in part for other in links[cell])]
    return {cell: EMPTY for cell in decided if cell not in links} | labelled(whole)
