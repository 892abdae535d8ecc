"""SudokuPad's fog triggers, which its own links and those in f-puzzles' format list under `triggereffect`."""

from __future__ import annotations

import re

from gridwright.formats.links.node import Field
from gridwright.formats.links.sketch import Sketch, check_count
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Document


def read_trigger(sketch: Sketch, item: Field) -> None:
    """Cells are named in one text, where r1c1-r2c2 is a rectangle."""
    sketch.light(())
    if item.get("effect").get("type").text() == "foglight":
        sketch.add_trigger(_named(item.get("trigger").get("cell")), _named(item.get("effect").get("cells")))


def _named(node: Field) -> list[Cell]:
    text = "".join(part.text() for part in node.items()) if isinstance(node.value, list) else node.text()
    cells: set[Cell] = set()
    for top, left, bottom, right in set(
        re.findall(r"(?i)r(\d{1,2})c(\d{1,2})(?:-r(\d{1,2})c(\d{1,2}))?", text[:40_000])
    ):
        rows, columns = (sorted((int(low), int(high or low))) for low, high in ((top, bottom), (left, right)))
        cells.update(Cell(r, k) for r in range(rows[0], rows[1] + 1) for k in range(columns[0], columns[1] + 1))
        check_count(len(cells))
    return sorted(cells)


def fog_triggers(document: Document) -> list[dict[str, object]]:
    """SudokuPad's usual fog does not lift across a wrapped edge, so there each cell is a trigger."""
    grid, triggers = document.grid, document.fog_triggers
    if document.fog is not None and grid.wrap and not triggers:
        triggers = {(cell,): (cell, *grid.neighbours(cell, grid.tiling.touching)) for cell in grid.cells}
    in_sight = document.givens.keys() & set(document.fog or ())
    return [
        {
            "trigger": {"type": "cellvalue", "cell": "".join(str(cell) for cell in cells if cell not in in_sight)},
            "effect": {"type": "foglight", "cells": "".join(map(str, lit))},
        }
        for cells, lit in triggers.items()
    ]
