"""The solution code that Logic Masters Deutschland asks for."""

from __future__ import annotations

import re

from gridwright.errors import NOWHERE, PuzzleError, did_you_mean
from gridwright.grid.board import Cells, opposite
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Document
from gridwright.puzzle.layers import EMPTY, SHADED, Layer, Role, Tokens, Values
from gridwright.puzzle.lines import Line, Paths
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution

_PART = re.compile(r"r(\d{1,4})c(\d{1,4})|(rows?|r|columns?|cols?|c)?\s*(\d{1,4})|[\s,;.+&]+|and|then|(.+)")
_READINGS = {
    Role.VALUE: "its digit",
    Role.COLOUR: "the first letter of its colour",
    Role.SHADE: "S if it is shaded and U if not",
    Role.SIZE: "the size of its group",
    Role.PART: "the size of its region",
    Role.LINE: "I where the loop runs straight, L where it turns and 0 off the loop",
}
_USUAL = ("digits", "shading", "sizes", "loop")
_OF_LAYER = re.compile(r"\s+of\s+(?:the\s+)?([\w-]+)\.?\s*$", re.IGNORECASE)


def _lines(document: Document) -> list[tuple[str, Cells]]:
    grid, found, kind = document.grid, [], ""
    place = document.places.get("code", NOWHERE)
    for r, k, word, number, rest in _PART.findall(_OF_LAYER.sub("", document.code).lower()):
        kind = word[:1] or kind
        if rest or (number and not kind):
            cause = f"The solution code '{document.code[:60]}' cannot be read."
            raise PuzzleError(cause, place, "Write it as 'row 4, column 4'.")
        if r or number:
            name = f"r{r}c{k}" if r else f"{'row' if kind == 'r' else 'column'} {int(number)}"
            lines = grid.frame if kind == "r" else tuple(zip(*grid.frame, strict=True))
            if not (Cell(int(r), int(k)) in grid if r else 1 <= int(number) <= len(lines)):
                raise PuzzleError(f"The solution code asks for {name}, which is not on the {grid} grid.", place)
            cells = (Cell(int(r), int(k)),) if r else lines[int(number) - 1]
            found.append((name, tuple(cell for cell in cells if cell in grid)))
    return found


def code_cells(document: Document) -> list[Cell]:
    """The cells of the code, in order."""
    return [cell for _, cells in _lines(document) for cell in cells]


def layers_read(model: Model) -> list[Layer]:
    """The layer that the code names, else the usual ones, else the first of the answer."""
    document = model.document
    if named := _OF_LAYER.search(document.code):
        layer = model.layers.get(named[1].replace("-", "_"))
        if layer is None or layer.role is Role.LISTING:
            advice = did_you_mean(named[1], model.layers) or f"Its layers are {', '.join(model.layers)}."
            cause = f"The solution code asks for '{named[1][:40]}', which is no layer of this puzzle's cells."
            raise PuzzleError(cause, document.places.get("code", NOWHERE), advice)
        return [layer]
    # Digits that are all given, as in Hitori, would tell nothing.
    printed = "digits" not in model.answer and len(document.givens) == len(model.grid.cells)
    usual = [model.layers[name] for name in _USUAL if name in model.layers and not (name == "digits" and printed)]
    found = [layer for layer in usual if layer.role is not Role.LINE or len(usual) == 1]
    entered = [model.layers[name] for name in (*model.answer, *model.renamed)]
    return [layer for layer in found if layer.places] or [layer for layer in entered if layer.places][:1]


def _reading(layer: Layer, tokens: Tokens, cell: Cell) -> str:
    """What the layer says of a cell, which may be nothing."""
    token = tokens.get(cell, EMPTY)
    if isinstance(layer, Line):
        return _line_reading(layer, tokens, cell)
    if layer.role is Role.SHADE:
        return "S" if token == SHADED else "U"
    if token == EMPTY:
        return ""
    if layer.role is Role.PART:
        return str(sum(other == token for other in tokens.values()))
    return token[0].upper() if layer.role is Role.COLOUR else token


def _line_reading(line: Line, tokens: Tokens, cell: Cell) -> str:
    grid = line.grid
    if not _is_through_cells(line):
        corners = grid.corners_of(cell)
        sides = zip(corners, (*corners[1:], corners[0]), strict=True)
        return str(sum(b in line.ends(a, tokens.get(a, "")) for a, b in sides))
    ends = line.ends(cell, tokens.get(cell, ""))
    if not isinstance(line, Paths):
        return str(len(ends))
    ways = ({grid.step(cell, move), grid.step(cell, opposite(move))} for move in grid.tiling.touching)
    return "" if tokens.get(cell, EMPTY) == EMPTY else "I" if set(ends) in ways else "L"


def _is_through_cells(line: Line) -> bool:
    return line.places is line.grid.cells


def solution_code(model: Model, solution: Solution) -> str | None:
    """For each cell of the code, the first that it has of its digit, S or U and its group's size, and else 0."""
    layers = [layer for layer in layers_read(model) if layer.name in solution.tokens]
    second = layers[0].second if layers and isinstance(layers[0], Values) else None

    def entry(cell: Cell) -> str:
        first = next(filter(None, (_reading(layer, solution.tokens[layer.name], cell) for layer in layers)), "0")
        return first + (_reading(second, solution.tokens.get(second.name, {}), cell) if second else "")

    return "".join(map(entry, code_cells(model.document))) or None


def _described(layer: Layer) -> str:
    name = layer.name.replace("_", " ")
    if isinstance(layer, Line) and not _is_through_cells(layer):
        return "how many of its sides are drawn"
    if isinstance(layer, Line) and not isinstance(layer, Paths):
        return "how many lines leave it"
    if layer.name in _USUAL or layer.role in (Role.COLOUR, Role.PART):
        return _READINGS[layer.role]
    own = {Role.VALUE: f"its {name}", Role.SHADE: f"S if it is marked as {name} and U if not"}
    return own.get(layer.role, "I where the line runs straight, L where it turns or ends, and 0 off the line")


def describe_code(model: Model) -> str:
    """How a solver is to enter the code, or nothing if the puzzle has none."""
    ways = {"row": " from left to right", "col": " from top to bottom"}
    lines = ", then ".join(name + ways.get(name[:3], "") for name, _ in _lines(model.document))
    layers = layers_read(model)
    each, otherwise, *_ = *map(_described, layers), "0", "0"
    if layers and layers[0].role is Role.VALUE and any(term.blankable for term in layers[0].terms):
        each = f"{each}, or for an empty cell {otherwise}"
    if layers and isinstance(layers[0], Values) and layers[0].second:
        each = f"{each}, or both with the smaller first"
    return lines and f"{lines[0].upper()}{lines[1:]}. For each cell, enter {each}."
