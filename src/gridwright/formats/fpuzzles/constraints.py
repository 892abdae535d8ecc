"""A clue as the f-puzzles constraint that means just the same, where there is one."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gridwright.formats.fpuzzles import keys
from gridwright.formats.fpuzzles.cosmetics import cell_names
from gridwright.grid.board import Grid, Outside
from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue, Hidden, Named

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model


class Constraint(NamedTuple):
    """`item` goes in the list under `key`; True is the key's whole value."""

    key: str
    item: dict[str, object] | str | bool


_KEYS = {
    rule: key
    for table in (keys.FLAGS, keys.IN_CELL, keys.INDEXERS, keys.OUTSIDE, keys.LINES)
    for key, rule in table.items()
    if key != "lockout"  # no solver implements it
}
_ON_EDGE = {
    "white-dot": ("difference", ""), "black-dot": ("ratio", ""), "x-pair": ("xv", "X"), "v-pair": ("xv", "V"),
    "difference": ("difference", "{n}"), "ratio": ("ratio", "{n}"),
}  # fmt: skip
_WHOLE = {
    "falling-diagonal": [Constraint("diagonal-", True)],
    "rising-diagonal": [Constraint("diagonal+", True)],
    "diagonals": [Constraint("diagonal-", True), Constraint("diagonal+", True)],
    "kropki-negative": [Constraint("nonconsecutive", True), Constraint("negative", "ratio")],
    "nonconsecutive": [Constraint("nonconsecutive", True)],
    "xv-negative": [Constraint("negative", "xv")],
}
# f-puzzles exempts these clues' edges from a negative rule, and we do not.
_EXEMPTS = {"kropki-negative": {"difference", "ratio"}, "nonconsecutive": {"black-dot", "difference", "ratio"}}


def constraints(clue: Clue, model: Model) -> list[Constraint] | None:
    """The constraints for a clue of the catalogue; None if f-puzzles has none for it."""
    rule, given = clue.rule, clue.arguments
    if clue.absent or not clue.definition or clue.definition.family is None:
        return None
    if any(isinstance(value, Hidden) for value in given.values()) or given.get("exempt") or given.get("crusts"):
        return None
    if rule == "entropic" and model.grid.height % 3:  # the extension divides the digits in another way
        return None
    if rule in _WHOLE:
        return None if any(other.rule in _EXEMPTS.get(rule, ()) for other in model.clues) else _WHOLE[rule]
    if rule in keys.FLAGS.values():
        return [Constraint(_KEYS[rule], True)]
    place = next(iter(given.values()), None)
    if isinstance(place, Outside):
        return _outside(rule, place, list(given.values())[1], model.grid) if rule in keys.OUTSIDE.values() else None
    half = (model.grid.height + 1) // 2
    if rule in ("whisper", "dutch-whisper") and given.get("gap", 4) not in (half, half - 1):
        return None  # the extension deletes any other whisper, with its line
    item = _item(rule, _names(place), clue)
    return [item] if item and _names(place) else None


def _names(place: object) -> list[str]:
    cells = place.cells if isinstance(place, Named) else (place,) if isinstance(place, Cell) else place
    return cell_names(cell for cell in cells if isinstance(cell, Cell)) if isinstance(cells, tuple) else []


def _outside(rule: str, view: Outside, value: object, grid: Grid) -> list[Constraint] | None:
    item: dict[str, object] = {"cell": cell_names([view.spot])[0], "value": str(value)}
    slant = next((name for name, move in keys.SLANTS.items() if move == view.move), None)
    if bool(slant) != (rule == "little-killer") or grid.spans(view.spot):
        return None
    if slant:
        item |= {"direction": slant, "cells": cell_names(grid.ray(*view))}
    return [Constraint(_KEYS[rule], item)]


def _item(rule: str, cells: list[str], clue: Clue) -> Constraint | None:
    given = clue.arguments
    if rule in keys.IN_CELL.values() and cells:
        return Constraint(_KEYS[rule], {"cell": cells[0]})
    if rule in keys.INDEXERS.values():
        return Constraint(_KEYS[rule], {"cells": cells})
    if rule in ("whisper", "dutch-whisper"):
        return Constraint("whispers", {"lines": [cells], "value": str(given.get("gap", 4))})
    if rule in _KEYS and rule in keys.LINES.values():
        plain = len(set(cells)) == len(cells) and given.get("n", 3) == 3
        return Constraint(_KEYS[rule], {"lines": [cells]}) if plain else None
    if rule in _ON_EDGE:
        key, value = _ON_EDGE[rule]
        return Constraint(key, {"cells": cells} | ({"value": value.format(**given)} if value else {}))
    if rule == "cage":
        total = given.get("total")
        return Constraint("killercage", {"cells": cells} | ({} if total is None else {"value": str(total)}))
    if rule in ("arrow", "pill-arrow"):
        bulb = _names(given.get("pill")) or cells[:1]
        in_order = rule == "arrow" or clue.arguments["pill"] == tuple(sorted(_cells(given["pill"])))
        return Constraint("arrow", {"cells": bulb, "lines": [cells]}) if in_order else None
    if rule == "quadruple":
        return Constraint("quadruple", {"cells": cells, "values": given["wanted"]})
    if rule == "clone":
        return Constraint("clone", {"cells": cells, "cloneCells": _names(given["copy"])})
    return Constraint("extraregion", {"cells": cells}) if rule == "extra-region" else None


def _cells(value: object) -> list[Cell]:
    return [cell for cell in value if isinstance(cell, Cell)] if isinstance(value, tuple) else []
