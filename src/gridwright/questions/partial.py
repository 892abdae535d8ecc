"""Facts laid out as a half-filled solution."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from gridwright.grid.cells import Cell
from gridwright.grid.labels import labelled
from gridwright.grid.parts import components
from gridwright.puzzle.document import Fact, Solution
from gridwright.puzzle.layers import EMPTY, UNDECIDED, Layer, Parts
from gridwright.puzzle.listing import Listing
from gridwright.puzzle.model import Model

Known = Mapping[Cell, Mapping[str, bool]]


def partial_solution(model: Model, facts: Iterable[Fact]) -> Solution:
    """Rows with `?` wherever the facts leave a cell's token open. A part is labelled only once it is whole."""
    known: dict[str, dict[Cell, dict[str, bool]]] = {}
    for fact in facts:
        known.setdefault(fact.layer, {}).setdefault(fact.cell, {})[fact.token] = fact.holds
    rows = {}
    for name, layer in model.layers.items():
        if not isinstance(layer, Listing):
            tokens = _tokens(layer, known.get(name, {}))
            rows[name] = [
                " ".join(tokens.get(cell, UNDECIDED) if cell in model.grid else EMPTY for cell in row)
                for row in model.grid.frame
            ]
    return rows


def _tokens(layer: Layer, known: Known) -> dict[Cell, str]:
    if layer.exclusive:
        return {cell: token for cell, tokens in known.items() for token, holds in tokens.items() if holds}
    decided: dict[Cell, list[str]] = {}
    for cell, atoms in layer.atoms.items():
        truths = {t: test if isinstance(test, bool) else known.get(cell, {}).get(t) for t, test in atoms.items()}
        if truths.get(EMPTY) or None not in truths.values():
            decided[cell] = [EMPTY] if truths.get(EMPTY) else [token for token, holds in truths.items() if holds]
    if not isinstance(layer, Parts):
        return {cell: "".join(tokens) or "o" for cell, tokens in decided.items()}
    cells = {str(cell): cell for cell in layer.grid.cells}
    links = {cell: [cells[token] for token in tokens] for cell, tokens in decided.items() if tokens != [EMPTY]}
    parts = components(links, lambda cell: [other for other in links[cell] if other in links])
    whole = [part for part in parts if all(other in links for cell in part for other in links[cell])]
    return {cell: EMPTY for cell in decided if cell not in links} | labelled(whole)
