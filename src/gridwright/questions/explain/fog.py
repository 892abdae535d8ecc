"""What fog hides, and what lifts it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace

from gridwright.grid.board import Cells, Outside
from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue
from gridwright.puzzle.document import LayerRows
from gridwright.puzzle.layers import EMPTY
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution


def lighting_layer(model: Model) -> str:
    """The layer whose correct entries lift the fog."""
    return "digits" if "digits" in model.layers else model.entered[0]


def lit_cells(model: Model, correct: Iterable[Cell]) -> Cells | None:
    """The cells lit at the start, and those that the solver has lit by getting cells right. None without fog.

    A cell lights all that it touches, unless the puzzle has triggers. In a trigger, a lit given counts as right.

    >>> from gridwright import load
    >>> lit_cells(load("size: 4x4\\nrules: [sudoku]\\nfog: r4c4").model(), [Cell(1, 1)])
    (r1c1, r1c2, r2c1, r2c2, r4c4)
    """
    document, grid = model.document, model.grid
    if document.fog is None:
        return None
    lit, right = set(document.fog), set(correct)
    if not document.fog_triggers:
        lit.update(right, *(grid.neighbours(cell, grid.tiling.touching) for cell in right))
    waiting = dict(document.fog_triggers)
    while fired := [
        cells for cells in waiting if all(c in right or (c in lit and c in document.givens) for c in cells)
    ]:
        lit.update(*map(waiting.pop, fired))
    return tuple(sorted(cell for cell in lit if cell in grid))


def lit_by(model: Model, attempt: LayerRows, solution: LayerRows, found: Collection[Cell] = ()) -> Cells | None:
    """The cells that an attempt has lit. A given lights nothing, unless the solver `found` it in the dark."""
    name = lighting_layer(model)
    entered, right = (Solution.read(model.layers, rows).tokens.get(name, {}) for rows in (attempt, solution))
    copied = set(model.document.givens).difference(found)
    correct = [
        cell
        for place, token in entered.items()
        if token == right.get(place) and (token != EMPTY or name != "digits") and place not in copied
        for cell in model.grid.cells_around(place)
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
    return all(any(cell in lit for cell in model.grid.cells_around(at) or [at]) for at in stretch or clue.cells)


def in_sight(model: Model, lit: Collection[Cell] | None) -> Model:
    """The puzzle without any clue that reaches into the fog. Of a negative rule, the claims in the light stay."""
    if lit is None:
        return model
    lit = set(lit)
    seen = [c for c in model.claims if c.structural or not c.clue or can_see(model, c.clue, lit, c.cells, whole=True)]
    dark = {claim.clue for claim in set(model.claims).difference(seen)}
    return replace(model, claims=tuple(seen), clues=tuple(clue for clue in model.clues if clue not in dark))
