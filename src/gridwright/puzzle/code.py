"""The solution code that Logic Masters Deutschland asks for."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gridwright.errors import NOWHERE, PuzzleError
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Document, Solution

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

_PART = re.compile(r"r(\d{1,4})c(\d{1,4})|(rows?|r|columns?|cols?|c)?\s*(\d{1,4})|[\s,;.+&]+|and|then|(.+)")
_READINGS = {
    "digits": "its digit",
    "shading": "S if it is shaded and U if not",
    "sizes": "the size of its group",
    "loop": "I where the loop runs straight, L where it turns and 0 off the loop",
}


def _lines(document: Document) -> list[tuple[str, Cells]]:
    grid, found, kind = document.grid, [], ""
    place = document.places.get("code", NOWHERE)
    for r, k, word, number, rest in _PART.findall(document.code.lower()):
        kind = word[:1] or kind
        if rest or (number and not kind):
            cause = f"The solution code '{document.code[:60]}' cannot be read."
            raise PuzzleError(cause, place, "Write it as 'row 4, column 4'.")
        if r or number:
            name = f"r{r}c{k}" if r else f"{'row' if kind == 'r' else 'column'} {int(number)}"
            lines = grid.rows if kind == "r" else grid.columns
            if not (Cell(int(r), int(k)) in grid if r else 1 <= int(number) <= len(lines)):
                raise PuzzleError(f"The solution code asks for {name}, which is not on the {grid} grid.", place)
            found.append((name, (Cell(int(r), int(k)),) if r else lines[int(number) - 1]))
    return found


def code_cells(document: Document) -> list[Cell]:
    """The cells of the code, in order."""
    return [cell for _, cells in _lines(document) for cell in cells]


def _read_layers(model: Model) -> list[str]:
    """The layers that the code reads. Digits that are all given, as in Hitori, would tell nothing."""
    printed = "digits" not in model.answer and len(model.document.givens) == len(model.grid.cells)
    found = [name for name in _READINGS if name in model.layers and not (name == "digits" and printed)]
    return [name for name in found if name != "loop" or len(found) == 1]


def solution_code(model: Model, solution: Solution) -> str | None:
    """For each cell of the code: its digit, else S or U, else its group's size, else 0. A lone loop reads I or L."""
    tokens = {name: [row.split() for row in solution[name]] for name in _read_layers(model)}

    def reading(cell: Cell) -> str:
        here = {name: rows[cell.row - 1][cell.col - 1] for name, rows in tokens.items()}
        if here.get("digits", ".") != ".":
            return here["digits"]
        if "shading" in here:
            return "S" if here["shading"] == "#" else "U"
        if "loop" in here:
            return "0" if here["loop"] == "." else "I" if here["loop"] in ("ns", "ew") else "L"
        return here.get("sizes", ".").replace(".", "0")

    return "".join(map(reading, code_cells(model.document))) or None


def describe_code(model: Model) -> str:
    """How a solver is to enter the code, or nothing if the puzzle has none."""
    ways = {"row": " from left to right", "col": " from top to bottom"}
    lines = ", then ".join(name + ways.get(name[:3], "") for name, _ in _lines(model.document))
    steps = [_READINGS[name] for name in _read_layers(model)]
    digits = model.layers["digits"] if "digits" in _read_layers(model) else None
    if digits and not any(term.blankable for term in digits.terms):
        each = "its digit"
    elif digits:
        each = f"its digit, or for an empty cell {steps[1] if steps[1:] else '0'}"
    else:
        each = steps[0] if steps else "0"
    return lines and f"{lines[0].upper()}{lines[1:]}. For each cell, enter {each}."
