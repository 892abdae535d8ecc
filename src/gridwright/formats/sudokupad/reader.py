"""Read a SudokuPad link, which holds a drawing and rule text but no constraints."""

from __future__ import annotations

import re
from itertools import pairwise

from gridwright import limits
from gridwright.draw.marks import Point
from gridwright.errors import PuzzleError
from gridwright.formats.fpuzzles import reader as fpuzzles
from gridwright.formats.links import hues
from gridwright.formats.links.embedded import reopen
from gridwright.formats.links.envelope import parameter, unpack
from gridwright.formats.links.figures import DrawnShape, DrawnStroke, spot
from gridwright.formats.links.importing import document
from gridwright.formats.links.meanings import diagonal_call
from gridwright.formats.links.metadata import read_cage_text, read_setting
from gridwright.formats.links.node import Field
from gridwright.formats.links.shapes import add_shapes
from gridwright.formats.links.sketch import Ban, Call, LinkMark, Sketch, check_count
from gridwright.formats.links.strokes import add_strokes
from gridwright.formats.links.triggers import read_trigger
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, parse_cell
from gridwright.puzzle.document import Document, Unread

_ID = re.compile(r"(?:^|/)(fpuzzles|fpuz|scl|ctc|scf|pack)([^?&#]*)")
_CELL_SIZE = 64
_GLOBAL = {"antiknight": "anti-knight", "antiking": "anti-king", "disjoint": "disjoint-groups"}
_NEGATIVES = {"antixv": (("sum", 5), ("sum", 10)), "antiratio": (("ratio", 2),), "nonconsecutive": (("difference", 1),)}


def read(text: str) -> Document:
    """The puzzle in a SudokuPad link, its `scl` or `fpuz` payload, or its JSON.

    >>> puzzle = read('{"cells": [[{"value": 1}, {}], [{}, {}]], "metadata": {"title": "Tiny"}}')
    >>> puzzle.title, puzzle.givens, [entry.rule for entry in puzzle.rules]
    ('Tiny', {r1c1: 1}, ['latin'])
    """
    is_fpuzzles, payload = _payload(text.strip())
    return fpuzzles.read(payload) if is_fpuzzles else reopen(unpack(payload), lambda data: document(_sketch(data)))


def sketch_in(text: str) -> Sketch:
    is_fpuzzles, payload = _payload(text.strip())
    return fpuzzles.sketch_in(payload) if is_fpuzzles else _sketch(unpack(payload))


def _payload(text: str) -> tuple[bool, str]:
    """Whether the link's puzzle is one of f-puzzles', and the part that holds it."""
    if text.startswith("{"):
        return False, text
    found = _ID.search(parameter(text, "puzzleid"))
    if not found or found[1] in ("scf", "pack"):
        cause = f"SudokuPad's '{found[1]}' links cannot be read." if found else "The link holds no puzzle."
        raise PuzzleError(cause, suggestion="Give a link that has 'scl' or 'fpuz' after the site's name.")
    return found[1].startswith("fpuz"), found[2]


def _sketch(data: Field) -> Sketch:
    rows = [row.items() for row in data.get("cells").items()]
    height, width = len(rows), max(map(len, rows), default=0)
    if not 0 < min(height, width) <= max(height, width) <= limits.GRID_SIDE:
        raise PuzzleError(f"The link's grid is {height}x{width}, but a side must be from 1 to {limits.GRID_SIDE}.")
    sketch = Sketch("sudokupad", Grid(height, width))
    sketch.set_regions(_cells(region) for region in data.get("regions").items())
    for key in ("title", "author", "rules", "solution"):
        read_setting(sketch, key, data.get(key))
    for key, value in (*data.get("metaData").fields(), *data.get("metadata").fields()):
        read_setting(sketch, key, value)
    for r, row in enumerate(rows, 1):
        for k, cell in enumerate(row, 1):
            sketch.give(Cell(r, k), cell.get("value").text())
            for marks in (cell.get("pencilMarks"), cell.get("centremarks")):
                if marks and _joined(marks).strip():
                    sketch.note(Cell(r, k), _joined(marks))
    if not data.get("foglight").missing:
        sketch.light(_cells(data.get("foglight")))
    for trigger in data.get("triggereffect").items():
        read_trigger(sketch, trigger)
    check_count(len(data.get("cages").items()))
    for cage in data.get("cages").items():
        _add_cage(sketch, cage)
    parts = {key: _in_sight(sketch, data.get(key)) for key in ("underlays", "overlays", "lines", "arrows")}
    add_shapes(sketch, [_shape(shape, sketch.grid) for shape in parts["underlays"] + parts["overlays"]])
    strokes = [_stroke(line, key == "arrows", sketch) for key in ("lines", "arrows") for line in parts[key]]
    add_strokes(sketch, [stroke for stroke in strokes if stroke])
    _read_global(sketch, data.get("global"))
    return sketch


def _in_sight(sketch: Sketch, parts: Field) -> list[Field]:
    """The parts that are drawn where they say. SudokuPad passes any other attribute on to SVG."""
    shown = [part for part in parts.items() if part and part.get("opacity").text() not in ("0", "0.0")]
    for part in shown:
        if part.get("transform"):
            sketch.unread.append(Unread(f"The moved drawing {part.path}", "An SVG transform is not applied."))
    return [part for part in shown if not part.get("transform")]


def _read_global(sketch: Sketch, rules: Field) -> None:
    """The rules without marks that a puzzle from f-puzzles keeps. They mean what they do there."""
    edges = [mark for mark in sketch.marks if mark.kind in ("dot", "sign")]
    dots = frozenset(mark.cells for mark in edges if mark.kind == "dot")
    letters = frozenset(mark.cells for mark in edges if mark.text.upper() in ("X", "V"))
    numbered = any(mark.text for mark in edges if mark.kind == "dot")  # then the forbidden ratios are those in use
    for name in (rule.text() for rule in rules.items()):
        if name in _GLOBAL:
            sketch.calls.append(Call(_GLOBAL[name]))
        elif name in _NEGATIVES and not (name == "antiratio" and numbered):
            sketch.bans += [Ban(*ban, letters if name == "antixv" else dots) for ban in _NEGATIVES[name]]
        else:
            sketch.unread.append(Unread(f"The global rule '{name[:60]}'", "Its meaning here is not known."))


def _joined(marks: Field) -> str:
    return " ".join(mark.text() for mark in marks.items()) if isinstance(marks.value, list) else marks.text()


def _pair(node: Field) -> tuple[Field, Field]:
    if len(node.items()) != 2:
        raise node.refuse("a row and a column")
    return node.items()[0], node.items()[1]


def _cells(node: Field) -> Cells:
    if isinstance(node.value, str):
        return tuple(cell for name in re.findall(r"(?i)r\d+c\d+", node.value) if (cell := parse_cell(name)))
    pairs = (_pair(item) for item in node.items() if item)
    return tuple(dict.fromkeys(Point(y=row.number(), x=col.number()).cell for row, col in pairs))


def _add_cage(sketch: Sketch, cage: Field) -> None:
    cells, text = _cells(cage.get("cells")), cage.get("value").text()
    if read_cage_text(sketch, text, cells) or not cells:
        return
    text = text.strip() or re.sub(r"(?i)^r\d+c\d+\s*[:=]", "", cage.get("cageValue").text()).strip()
    style = cage.get("style").value
    if style is None:
        style = "" if cage.get("type").text() in ("rowcol", "disjoint") else "killer"
    pen = (cage.get("outlineC") or cage.get("borderColor")).text() or "black"
    colour = None if style in ("", "hidden") else hues.parse(pen)
    if not cage.get("hidden") and style == "extraregion" and not text:
        sketch.add("fill", cells, Call("extra-region", cells))
    elif not cage.get("hidden") and (colour or text):
        sketch.marks.append(LinkMark("cage" if colour and style == "killer" else "drawing", cells, colour, text))
        sketch.marks[-1].repeats = cage.get("unique").value is False
    elif cage.get("unique") and len(cells) > 1:
        # Setting tools add these so that the player's conflict checker knows of diagonals and extra regions.
        houses = (*sketch.grid.rows, *sketch.grid.columns, *sketch.regions)
        cells = tuple(sorted(cells))
        steps = {(b.row - a.row, abs(b.col - a.col)) for a, b in pairwise(cells)}
        if steps == {(1, 1)} and abs(cells[0].col - cells[-1].col) + 1 == sketch.grid.width == len(cells):
            sketch.add("unseen_cage", cells, diagonal_call(cells, sketch))
        elif cells not in houses:
            sketch.add("unseen_cage", cells, Call("all-different", cells))


def _shape(node: Field, grid: Grid) -> DrawnShape:
    return DrawnShape(
        spot(*_pair(node.get("center")), grid),
        node.get("height").number(0),
        node.get("width").number(0),
        bool(node.get("rounded")),
        hues.parse(node.get("backgroundColor").text()),
        hues.parse(node.get("borderColor").text()),
        node.get("text").text(),
        node.get("angle").number(0),
        (float(font[0]) + 4) / _CELL_SIZE if (font := re.match(r"[0-9]{1,3}", node.get("fontSize").text())) else 0.35,
        hues.parse((node.get("textColor") or node.get("color")).text()),
    )


def _stroke(node: Field, head: bool, sketch: Sketch) -> DrawnStroke | None:
    points = tuple(spot(*_pair(point), sketch.grid) for point in node.get("wayPoints").items() if point)
    pen = node.get("color") if head or node.get("stroke").missing else node.get("stroke")
    colour = hues.parse(pen.text()) or hues.parse(node.get("fill").text())
    if node.get("d") and not points:
        sketch.unread.append(Unread(f"The curve {node.path}", "Only straight strokes are read."))
    width = node.get("thickness").number(2) / _CELL_SIZE
    return DrawnStroke(points, colour, width, head) if colour else None
