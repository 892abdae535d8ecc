"""A puzzle's clues as characters, where a terminal has some that fit. The others are only named."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from gridwright.draw.colours import find_colour, is_dark
from gridwright.draw.legend import Drawn, legend
from gridwright.draw.spots import Spot, filled_in
from gridwright.draw.style import Style
from gridwright.grid.board import Grid, opposite
from gridwright.grid.cells import ARROWS, WAYS, Cell, point
from gridwright.grid.tilings import SQUARE
from gridwright.puzzle.layers import Role
from gridwright.puzzle.model import Model

_SHAPES = {"circle": "○●", "square": "□■", "diamond": "◇◆", "star": "☆★", "triangle": "△▲", "tree": "♧♣", "cross": "××"}
_POINTERS = {(0, 1): ">", (0, -1): "<", (1, 0): "∨", (-1, 0): "∧"}
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LONGEST = 5  # characters in a cell


@dataclass
class Signs:
    """`texts` are by cell, by point, or by a cell just off the grid. `cages` numbers the cage of each cell."""

    texts: dict[Cell, str] = field(default_factory=dict)
    cages: dict[Cell, str] = field(default_factory=dict)
    unshown: Counter[str] = field(default_factory=Counter)


def signs_of(model: Model, among_values: bool, only_named: bool = False) -> Signs:
    """`among_values`, a number is raised, or it would pass for a digit. Kinds that would look alike are left out."""
    signs, looks = Signs(), dict[str, str]()
    for kind in legend(model).kinds:
        for drawn in (drawn for drawn in kind.clues if drawn.places):
            found = None if only_named else _signs(model.grid, drawn, among_values)
            clashes = (
                found is None or found.texts.keys() & signs.texts.keys() or found.cages.keys() & signs.cages.keys()
            )
            has_borders = found and found.cages and model.main(Role.PART)  # the parts take the thin lines
            if found is None or clashes or has_borders or looks.setdefault(_look(found), kind.name) != kind.name:
                signs.unshown[kind.name] += 1
            else:
                signs.texts |= found.texts
                signs.cages |= found.cages
    return signs


def _look(signs: Signs) -> str:
    """What is left of a clue's signs without their numbers."""
    kept = {f"{place.is_point}{''.join(c for c in text if not c.isdigit())}" for place, text in signs.texts.items()}
    return "cage" if signs.cages else " ".join(sorted(kept))


def _signs(grid: Grid, drawn: Drawn, among_values: bool) -> Signs | None:
    """None unless all of the clue can be shown."""
    signs = Signs()
    for style, spot in drawn.places:
        words = filled_in(style.text, drawn.clue.arguments if drawn.clue else {}) or spot.text
        small = words.translate(_RAISED) if among_values else words
        if style.kind == "cage" and not words.strip("0123456789"):
            signs.cages |= dict.fromkeys(spot.cells, str(drawn.position))
            signs.texts[min(spot.cells)] = words.translate(_RAISED)
        elif spot.kind == "Outside" and style.kind == "text" and grid.is_flat and not all(spot.move):
            if grid.spans(place := spot.cells[0].step(opposite(spot.move))):
                return None
            signs.texts[place] = words
        elif spot.kind in ("Edge", "Corner") or spot.cells[0].is_point:
            place = point(*(sum(axis) / len(spot.cells) for axis in zip(*spot.cells, strict=True)))
            sign = _sign(style, spot, words)
            if sign is None or len(sign) != 1 or grid.tiling is not SQUARE or grid.cells_around(place) == ():
                return None
            if not set(spot.cells) <= {place, *grid.cells_around(place)}:
                return None
            signs.texts[place] = sign
        elif spot.kind in ("Cell", "Cells") and (sign := _sign(style, spot, small)) is not None:
            if len(sign) > _LONGEST or (among_values and any(c.isascii() and c != " " for c in sign)):
                return None
            signs.texts |= {cell: signs.texts.get(cell, "") + sign for cell in spot.cells}
        else:
            return None
    return signs


def _sign(style: Style, spot: Spot, words: str) -> str | None:
    dark = is_dark(find_colour(style.colour) or "#ffffff") and not style.hollow
    if style.kind == "text":
        return words + ARROWS.get(WAYS.get(style.towards, (0, 0)), "")
    if style.kind == "chevron" and spot.kind == "Edge":
        one, other = spot.cells
        return _POINTERS.get((other.row - one.row, other.col - one.col))
    if style.kind == "fill" and dark:
        return f"▓{words}"
    return _SHAPES[style.kind][dark] + words if style.kind in _SHAPES else None
