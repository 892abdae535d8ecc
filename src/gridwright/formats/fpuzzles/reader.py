"""Read an f-puzzles link: its built-in constraints, and its cosmetic marks by the rule text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable

from gridwright import limits
from gridwright.draw.marks import centre
from gridwright.formats.fpuzzles import keys
from gridwright.formats.links import built_in, hues
from gridwright.formats.links.embedded import KEY, reopen
from gridwright.formats.links.envelope import parameter, unpack
from gridwright.formats.links.figures import DrawnShape, DrawnStroke
from gridwright.formats.links.importing import document
from gridwright.formats.links.metadata import light_around, read_cage_text, read_setting
from gridwright.formats.links.node import Field
from gridwright.formats.links.shapes import add_shapes
from gridwright.formats.links.sketch import Ban, Call, LinkMark, Sketch, number
from gridwright.formats.links.strokes import add_strokes
from gridwright.formats.links.triggers import read_trigger
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, names
from gridwright.puzzle.document import Document, Unread

_SETTINGS = {"title": "title", "author": "author", "ruleset": "rules", "solution": "solution"}
_READ_APART = {"size", "grid", "nonconsecutive", "negative", "line", "circle", "rectangle", "text", "metadata", KEY}
_NO_RULES = {"disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage", "id", "source"}
_OLDER_KEYS = {"regionsum": "regionsumline", "whisper": "whispers"}
_OPTIONS = {"cell", "cells", "cloneCells", "lines", "value", "values", "direction", "outlineC", "fontC", "width"}
# SudokuPad also takes a cell's colour by its place in f-puzzles' palette.
_PALETTE = ("#a8a8a8", "#000", "#ffa0a0", "#ffdf61", "#feffaf", "#b0ffb0", "#61d060", "#d0d0ff", "#8180f0", "#ff08ff",
            "#ffd0d0")  # fmt: skip


def read(text: str) -> Document:
    """The puzzle in an f-puzzles link, its payload or its JSON.

    >>> puzzle = read('{"size": 4, "grid": [], "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}')
    >>> [entry[:2] for entry in puzzle.rules]
    [('sudoku', None), ('cage', {'r1c1 r1c2': 3})]
    """
    return reopen(_data(text), lambda data: document(_sketch(data)))


def sketch_in(text: str) -> Sketch:
    return _sketch(_data(text))


def _data(text: str) -> Field:
    return unpack(re.sub(r"^\s*fpuz(zles)?", "", parameter(text, "load")))


def _sketch(data: Field) -> Sketch:
    size = data.get("size").whole(len(data.get("grid").items()) or None, 1, limits.GRID_SIDE)
    sketch = Sketch("fpuzzles", Grid(size, size))
    shapes = _read_grid(sketch, data.get("grid"))
    for key, value in data.get("metadata").fields():
        read_setting(sketch, key, value)
    for key, value in data.fields():
        key = _OLDER_KEYS.get(key, key)
        if key in _SETTINGS:
            read_setting(sketch, _SETTINGS[key], value)
        elif key in _READ_APART or key in _NO_RULES or not value:
            continue
        elif key in keys.FLAGS:
            sketch.calls.append(Call(keys.FLAGS[key]))
        elif key in ("diagonal+", "diagonal-"):
            built_in.add_diagonal(sketch, rising=key == "diagonal+")
        elif key in _CLUES:
            for item in value.items():
                if key != "cage" or _is_own(item, data):
                    _CLUES[key](sketch, key, item)
                    _note_options(sketch, key, item)
        else:
            sketch.unread.append(Unread(f"The constraint '{key[:60]}'", "It is not one of f-puzzles' own."))
    _read_negatives(sketch, data)
    for key in ("circle", "rectangle", "text"):
        own = (item for item in data.get(key).items() if _is_own(item, data))
        shapes += [_shape(key, item) for item in own if item.get("cells") or item.get("cell")]
    add_shapes(sketch, shapes)
    add_strokes(sketch, _strokes(sketch, data.get("line")))
    return sketch


def _read_grid(sketch: Sketch, rows: Field) -> list[DrawnShape]:
    """Record the regions, givens and pencil marks, and return the coloured cells."""
    size = sketch.grid.height
    if len(rows.items()) > size or any(len(row.items()) > size for row in rows.items()):
        raise rows.refuse(f"at most {size} rows of {size} cells")
    nodes = {Cell(r, k): node for r, row in enumerate(rows.items(), 1) for k, node in enumerate(row.items(), 1)}
    regions: dict[int, list[Cell]] = defaultdict(list)
    for cell in sketch.grid.cells:
        region = dict(nodes.get(cell, Field({})).fields()).get("region")
        if region is None:
            regions[keys.usual_region(cell.row - 1, cell.col - 1, size)].append(cell)
        elif not region.missing and region.whole() >= 0:
            regions[region.whole()].append(cell)
    sketch.set_regions(regions.values())
    fills = []
    for cell, node in nodes.items():
        if node.get("given"):
            sketch.give(cell, node.get("value").text())
        if marks := [mark.text() for mark in node.get("givenPencilMarks").items()]:
            digits = [number(mark) for mark in marks]
            if None in digits:
                sketch.note(cell, " ".join(marks))
            else:
                sketch.add("text", (cell,), Call("pencil-marks", (cell,), digits), text=" ".join(marks))
        for key in ("centerPencilMarks", "cornerPencilMarks"):  # SudokuPad prints these too
            if (shown := " ".join(mark.text() for mark in node.get(key).items())) and not (marks or node.get("given")):
                sketch.note(cell, shown)
        colours = [_css(text) for colour in (*node.get("cArray").items(), node.get("c")) if (text := colour.text())]
        fills += [DrawnShape(centre(cell), 1, 1, fill=hues.parse(colour)) for colour in dict.fromkeys(colours)]
    return fills


def _css(colour: str) -> str:
    place = number(colour)
    return _PALETTE[place] if place is not None and place < len(_PALETTE) else colour


def _note_options(sketch: Sketch, key: str, item: Field) -> None:
    """List what another extension has added to a constraint."""
    if key == "cage" or _CLUES[key] is _fog:
        return
    plain_line = key in keys.LINES and key not in ("whispers", "lockout")
    for option, value in item.fields():
        if not value.missing and (option not in _OPTIONS or (option == "value" and plain_line)):
            sketch.unread.append(Unread(f"The option '{option[:60]}' of '{key}'", "It is not one of f-puzzles' own."))


def _cell(node: Field) -> Cell:
    found = re.fullmatch(r"R(-?[0-9]{1,2})C(-?[0-9]{1,2})", node.text(), re.IGNORECASE)
    if not found:
        raise node.refuse("a cell, such as R1C2")
    return Cell(int(found[1]), int(found[2]))


def _cells(node: Field) -> Cells:
    return tuple(_cell(item) for item in node.items())


def _is_own(cosmetic: Field, data: Field) -> bool:
    """Whether a cosmetic is more than the picture of a constraint that the link also states."""
    key = cosmetic.get("fromConstraint").text().lower().replace(" ", "")
    return not (key and data.get("whispers" if key.endswith("whispers") else key))


def _line(sketch: Sketch, key: str, item: Field) -> None:
    rule, size = keys.LINES[key], sketch.grid.height
    usual = {"whisper": (size + 1) // 2, "lockout": size // 2}.get(rule)
    gap = item.get("value").whole(usual) if usual is not None else None
    call = Call(rule, value=None if (rule, gap) == ("whisper", 5) else gap)
    if rule == "entropic" and size % 3:
        call = Call("grouped-line", named={"groups": keys.entropic_groups(size)})
    for line in item.get("lines").items():
        built_in.add_line(sketch, call, cells := _cells(line))
        if rule == "region-sum" and len(set(cells)) < len(cells):
            sketch.marks[-1].built_in = None
            why = "The SudokuSolver extension does not join it where it meets itself, as its picture does."
            sketch.unread.append(Unread(f"The region sum line at {names(cells)}", why))


def _arrow(sketch: Sketch, key: str, item: Field) -> None:
    built_in.add_arrows(sketch, _cells(item.get("cells")), [_cells(line) for line in item.get("lines").items()])


def _in_cell(sketch: Sketch, key: str, item: Field) -> None:
    for cell in _cells(item.get("cells")) if key in keys.INDEXERS else [_cell(item.get("cell"))]:
        built_in.add_in_cell(sketch, (keys.IN_CELL | keys.INDEXERS)[key], cell)


def _outside(sketch: Sketch, key: str, item: Field) -> None:
    slant = keys.SLANTS.get(item.get("direction").text())
    if key == "littlekillersum" and not slant:
        raise item.get("direction").refuse("UL, UR, DL or DR")
    text = item.get("value").text().strip()
    built_in.add_outside(
        sketch, keys.OUTSIDE[key], _cell(item.get("cell")), text, slant if key == "littlekillersum" else None
    )


def _cage(sketch: Sketch, key: str, item: Field) -> None:
    cells, text = tuple(dict.fromkeys(_cells(item.get("cells")))), item.get("value").text()
    if read_cage_text(sketch, text, cells):
        return
    colour = hues.parse(item.get("outlineC").text() or "black")
    if key == "killercage":
        built_in.add_cage(sketch, cells, text.strip())
    elif cells and (colour or text.strip()):
        sketch.marks.append(LinkMark("cage" if colour else "drawing", cells, colour, text.strip()))


def _extra_region(sketch: Sketch, key: str, item: Field) -> None:
    if len(cells := tuple(dict.fromkeys(_cells(item.get("cells"))))) > 1:
        sketch.add("fill", cells, Call("extra-region", cells))


def _clone(sketch: Sketch, key: str, item: Field) -> None:
    cells, copy = _cells(item.get("cells")), _cells(item.get("cloneCells"))
    if len(cells) != len(copy):
        raise item.get("cloneCells").refuse(f"a list of {len(cells)} cells")
    if cells != copy:
        built_in.add_clone(sketch, cells, copy)


def _on_edge(sketch: Sketch, key: str, item: Field) -> None:
    cells, text = _cells(item.get("cells")), item.get("value").text().strip().upper()
    value = {"X": 10, "V": 5}.get(text) if key == "xv" else number(text or ("1" if key == "difference" else "2"))
    if value:
        built_in.add_on_edge(sketch, "sum" if key == "xv" else key, cells, value)
    elif text:
        sketch.marks.append(LinkMark("drawing", cells, text=text))


def _quadruple(sketch: Sketch, key: str, item: Field) -> None:
    built_in.add_quadruple(sketch, _cells(item.get("cells")), [value.whole() for value in item.get("values").items()])


def _fog(sketch: Sketch, key: str, item: Field) -> None:
    if key == "fogofwar":
        light_around(sketch, (_cell(item),))
    elif key == "foglight":
        sketch.light([_cell(item)])
    else:
        read_trigger(sketch, item)


_CLUES: dict[str, Callable[[Sketch, str, Field], None]] = {
    **dict.fromkeys(keys.LINES, _line),
    **dict.fromkeys(keys.IN_CELL | keys.INDEXERS, _in_cell),
    **dict.fromkeys(keys.OUTSIDE, _outside),
    **dict.fromkeys(("killercage", "cage"), _cage),
    **dict.fromkeys(("difference", "ratio", "xv"), _on_edge),
    **dict.fromkeys(("fogofwar", "foglight", "triggereffect"), _fog),
    "arrow": _arrow,
    "extraregion": _extra_region,
    "clone": _clone,
    "quadruple": _quadruple,
}


def _read_negatives(sketch: Sketch, data: Field) -> None:
    """A dot of either colour exempts its edge from both negative rules of dots."""
    dots = frozenset(mark.cells for mark in sketch.marks if mark.kind == "dot")
    letters = frozenset(mark.cells for mark in sketch.marks if mark.kind == "sign")
    ratios = {number(item.get("value").text()) or 2 for item in data.get("ratio").items()} or {2}
    if data.get("nonconsecutive"):
        sketch.bans.append(Ban("difference", 1, dots))
    for key in (item.text() for item in data.get("negative").items()):
        if key == "ratio":
            sketch.bans += [Ban("ratio", ratio, dots) for ratio in sorted(ratios)]
        elif key == "xv":
            sketch.bans += [Ban("sum", 5, letters), Ban("sum", 10, letters)]
        elif key == "foglight":
            sketch.light(())
        else:
            sketch.unread.append(Unread(f"The negative rule for '{key[:60]}'", "It is not one of f-puzzles' own."))


def _shape(key: str, item: Field) -> DrawnShape:
    height, width = (0 if key == "text" else item.get(name).number(0.5) for name in ("height", "width"))
    fill, rim = (hues.parse(item.get(name).text()) for name in ("baseC", "outlineC"))
    text, angle = item.get("value").text(), item.get("angle").number(0)
    cells = (_cell(item.get("cell")),) if item.get("cell") else _cells(item.get("cells"))
    font = 0.8 * item.get("size").number(0.5) if key == "text" else 0.7 * min(height, width, 1)
    ink = hues.parse(item.get("fontC").text())
    return DrawnShape(centre(*cells), height, width, key == "circle", fill, rim, text, angle, font, ink)


def _strokes(sketch: Sketch, lines: Field) -> list[DrawnStroke]:
    """The cosmetic lines. One that lies on a built-in line only gives that its colour."""
    stated = {cells: mark for mark in sketch.marks if mark.kind != "fill" for cells in (mark.cells, mark.cells[::-1])}
    strokes = []
    for item in lines.items():
        colour = hues.parse(item.get("outlineC").text() or "black")
        for cells in map(_cells, item.get("lines").items()):
            twin = stated.get(cells)
            if twin and twin.kind in ("line", "thermo") and twin.colour in (None, colour):
                twin.colour = colour
            elif colour:
                strokes.append(DrawnStroke(tuple(map(centre, cells)), colour, item.get("width").number(0.5) / 2))
    return strokes
