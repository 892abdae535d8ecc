"""What fog hides, and what lifts it."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from gridwright.grid.board import Cells, Outside
from gridwright.grid.cells import KING, Cell
from gridwright.language.clue import Clue
from gridwright.puzzle.document import Solution
from gridwright.puzzle.layers import EMPTY, UNDECIDED
from gridwright.puzzle.model import Model


def lighting_layer(model: Model) -> str:
    """The layer whose correct entries lift the fog."""
    return "digits" if "digits" in model.layers else model.answer[0]


def lit_cells(model: Model, correct: Iterable[Cell]) -> Cells | None:
    """The cells lit at the start, and the 3x3 block round each correct entry that is no given. None without fog.

    >>> from gridwright import load
    >>> lit_cells(load("size: 4x4\\nrules: [sudoku]\\nfog: r4c4").model(), [Cell(1, 1)])
    (r1c1, r1c2, r2c1, r2c2, r4c4)
    """
    start, givens = model.document.fog, model.document.givens
    if start is None:
        return None
    around = {cell.step(move) for cell in correct if cell not in givens for move in (*KING, (0, 0))}
    return tuple(sorted(cell for cell in {*start, *around} if cell in model.grid))


def lit_by(model: Model, attempt: Solution, solution: Solution) -> Cells | None:
    """The cells that an attempt has lit."""
    name = lighting_layer(model)
    rows = enumerate(zip(attempt.get(name, ()), solution.get(name, ()), strict=False), 1)
    unlit = (UNDECIDED, EMPTY) if name == "digits" else (UNDECIDED,)
    correct = [
        Cell(r, k)
        for r, (entered, right) in rows
        for k, (one, other) in enumerate(zip(entered.split(), right.split(), strict=False), 1)
        if one == other and one not in unlit
    ]
    return lit_cells(model, correct)


def is_lit(clue: Clue, lit: Collection[Cell] | None, about: Collection[Cell] = ()) -> bool:
    """Whether a solver can see the clue or, given the cells that one of its claims is `about`, that stretch of it."""
    if lit is None or any(isinstance(argument, Outside) for argument in clue.arguments.values()):
        return True
    if clue.absent:  # that no mark is there must be seen too
        return all(cell in lit for cell in about)
    return all(cell in lit for cell in [cell for cell in clue.cells if cell in about] or clue.cells)
