"""What fog hides, and what lifts it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace

from gridwright.grid.board import Cells, Outside
from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue
from gridwright.puzzle.document import LayerRows
from gridwright.puzzle.layers import EMPTY, UNDECIDED
from gridwright.puzzle.model import Model


def lighting_layer(model: Model) -> str:
    """The layer whose correct entries lift the fog."""
    return "digits" if "digits" in model.layers else model.entered[0]


def lit_cells(model: Model, correct: Iterable[Cell]) -> Cells | None:
    """The cells lit at the start, and the 3x3 block round each cell that the solver has got right. None without fog.

    >>> from gridwright import load
    >>> lit_cells(load("size: 4x4\\nrules: [sudoku]\\nfog: r4c4").model(), [Cell(1, 1)])
    (r1c1, r1c2, r2c1, r2c2, r4c4)
    """
    start = model.document.fog
    if start is None:
        return None
    around = {other for cell in correct for other in (cell, *model.grid.neighbours(cell, model.grid.tiling.touching))}
    return tuple(sorted(cell for cell in {*start, *around} if cell in model.grid))


def lit_by(model: Model, attempt: LayerRows, solution: LayerRows, found: Collection[Cell] = ()) -> Cells | None:
    """The cells that an attempt has lit. A given lights nothing, unless the solver `found` it in the dark."""
    name = lighting_layer(model)
    rows = enumerate(zip(attempt.get(name, ()), solution.get(name, ()), strict=False), 1)
    copied = set(model.document.givens).difference(found)
    unlit = (UNDECIDED, EMPTY) if name == "digits" else (UNDECIDED,)
    correct = [
        Cell(r, k)
        for r, (entered, right) in rows
        for k, (one, other) in enumerate(zip(entered.split(), right.split(), strict=False), 1)
        if one == other and one not in unlit and Cell(r, k) not in copied
    ]
    return lit_cells(model, correct)


def can_see(model: Model, clue: Clue, lit: Collection[Cell], about: Collection[Cell], whole: bool = False) -> bool:
    """Whether a solver can see a claim `about` some cells, and with `whole` all the rest of its clue too.

    A claim that rests on where marks are not needs light on all of its cells.
    """
    read = {rule.name.replace("-", "_") for rule in model.reads_clues}
    negative = clue.definition is not None and not clue.cells and not read.isdisjoint(clue.definition.reads)
    if clue.absent or negative:
        return all(cell in lit for cell in about)
    if any(isinstance(argument, Outside) for argument in clue.arguments.values()):
        return True
    stretch = [] if whole else [cell for cell in clue.cells if cell in about]
    return all(cell in lit for cell in stretch or clue.cells)


def in_sight(model: Model, lit: Collection[Cell] | None) -> Model:
    """The puzzle without any clue that reaches into the fog. Of a negative rule, the claims in the light stay."""
    if lit is None:
        return model
    lit = set(lit)
    seen = [c for c in model.claims if c.structural or not c.clue or can_see(model, c.clue, lit, c.cells, whole=True)]
    dark = {claim.clue for claim in set(model.claims).difference(seen)}
    return replace(model, claims=tuple(seen), clues=tuple(clue for clue in model.clues if clue not in dark))
