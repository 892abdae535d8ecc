"""SudokuPad's settings, which f-puzzles and SudokuMaker setters smuggle in as the text of a cage."""

from __future__ import annotations

import re

from gridwright import limits
from gridwright.formats.links.node import Field
from gridwright.formats.links.sketch import PICTURE, Ban, Call, Sketch
from gridwright.grid.board import Cells
from gridwright.grid.cells import KING, Cell
from gridwright.puzzle.document import Unread

_RULES = {"antiknight": "anti-knight", "antiking": "anti-king"}
_SETTING = re.compile(r"\s*([A-Za-z]{4,20}):\s*(.*)", re.DOTALL)
_KEYS = ("title", "author", "rules", "solution", "source", "norowcol", "foglight", "nonconsecutive", *_RULES)


def read_setting(sketch: Sketch, key: str, value: Field) -> None:
    if value.missing or value.value in (False, "false"):
        return
    if key == "title":
        sketch.title = value.text()
    elif key == "author":
        sketch.author = value.text()
    elif key == "rules":
        parts = value.items() if isinstance(value.value, list) else [value]
        if (new := "\n".join(part.text() for part in parts).strip()) not in sketch.text[: limits.RULE_TEXT]:
            sketch.text += f"\n{new}"
    elif key == "solution":
        sketch.stored = _tokens(value, sketch.grid.height * sketch.grid.width)
    elif key == "norowcol":
        sketch.latin = False
    elif key in _RULES:
        sketch.calls.append(Call(_RULES[key]))
    elif key == "nonconsecutive":
        sketch.bans.append(Ban("difference", 1))
    elif key == "grids" and value:
        sketch.unread.append(Unread("The rules of each part of the grid", "Only the whole puzzle's rules are read."))
    elif key == "bgimage":
        sketch.unread.append(PICTURE)


def _tokens(solution: Field, count: int) -> list[str]:
    if isinstance(solution.value, list):
        return [token.text() for token in solution.items()]
    text = solution.text()
    if isinstance(solution.value, int):  # the shorthand made a number of it, and so lost its leading zeros
        return list(text.zfill(count))
    return text.split(",") if text.count(",") == count - 1 else list(text if len(text) == count else text.strip())


def read_cage_text(sketch: Sketch, text: str, cells: Cells) -> bool:
    """Whether this cage is a setting or a light in the fog, and no clue."""
    if text.strip().upper() == "FOGLIGHT":
        sketch.light(cells)
    elif text.strip().upper() == "FOW":
        light_around(sketch, cells)
    elif (found := _SETTING.fullmatch(text)) and (not cells or found[1] in _KEYS or found[1].startswith(("msg", "bg"))):
        if found[1] == "foglight":
            pairs = re.findall(r"(?i)r(\d{1,3})c(\d{1,3})", found[2])
            sketch.light(Cell(int(row), int(col)) for row, col in pairs)
        read_setting(sketch, found[1], Field(found[2], found[1]))
    else:
        return False
    return True


def light_around(sketch: Sketch, cells: Cells) -> None:
    sketch.light(cell.step(move) for cell in cells for move in ((0, 0), *KING))
