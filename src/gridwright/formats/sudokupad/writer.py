"""Writes a SudokuPad link: the scene as its drawings, and one character a cell as its answer check."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from math import atan2, degrees, dist
from string import ascii_lowercase, digits
from typing import NamedTuple

from gridwright.draw.clue_marks import CAGE_INSET
from gridwright.draw.colours import BLACK, WHITE, is_dark
from gridwright.draw.geometry import BOLD, RIM, basics, text_box
from gridwright.draw.marks import Border, Fill, Level, Mark, Point, Shape, Stroke, Text, centre
from gridwright.formats.links import lz
from gridwright.formats.links.embedded import digest, with_file
from gridwright.formats.links.triggers import fog_triggers
from gridwright.formats.publication import Publication, Written
from gridwright.formats.sudokupad.repeats import Repeats
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.puzzle.layers import Tokens
from gridwright.puzzle.wording import in_words

SITE = "https://sudokupad.app/"

Json = dict[str, object]

_CELL = 64
_CHARACTERS = {str(value): character for value, character in enumerate(digits + ascii_lowercase)}
_LETTERS = "Type A for 10, B for 11, and so on: switch on the letter tool in the settings."
_TWO_DIGITS = "Note two digits in one cell as centre marks: the answer check passes over such cells."
_NOUNS = {"fill": "shaded cell", "ship": "cell of a ship", "outline": "cell inside the loop"}
_GAP_LINE = 3 / _CELL  # wide enough to cover a line of the grid


class _Check(NamedTuple):
    """What is to be typed in each cell, the layer that this checks, and the words that tell a solver so."""

    typed: Tokens
    layer: str = ""
    instruction: str = ""


def write(publication: Publication) -> Written:
    model, document = publication.model, publication.model.document
    check = _check(publication)
    checked = publication.checked and bool(check.layer)
    metadata: Json = {"title": document.title, "author": document.author, "source": "Gridwright"}
    instruction = check.instruction if checked or check.layer == "digits" else ""
    metadata["rules"] = "\n\n".join(filter(None, [*publication.rules, instruction]))
    # SudokuPad marks repeats in red, so it must be told wherever the rules do not forbid them.
    repeats = Repeats(model)
    if model.grid.subgrids or repeats.allowed_in([*model.grid.rows, *model.grid.columns]):
        metadata["norowcol"] = True
    if checked:
        metadata["solution"] = "".join(check.typed.get(cell, ".") for cell in model.grid.rectangle)
        metadata["msgcorrect"] = escape(publication.message, quote=False)
    characters = _CHARACTERS if check.layer == "digits" else {}
    givens = {
        cell: {"value": characters.get(str(value), str(value)).upper()} for cell, value in document.givens.items()
    }
    data: Json = {"cellSize": _CELL, "cells": [[givens.get(cell, {}) for cell in row] for row in model.grid.frame]}
    data |= _drawings(publication, repeats)
    if document.fog is not None:
        data["foglight"] = _cells([*document.fog, *sorted(model.grid.gaps)])
    if triggers := fog_triggers(document):
        data["triggereffect"] = triggers
    data["metadata"] = metadata
    data["id"] = f"gridwright-{digest(data)[:16]}"  # saved progress is kept under this
    packed = lz.compress(json.dumps(with_file(data, publication.file), separators=(",", ":")))
    return Written(f"{SITE}scl{packed}", tuple(_notes(publication, check)))


def _check(publication: Publication) -> _Check:
    """SudokuPad checks nothing but digits, so a puzzle without any is checked through digits that stand for it."""
    answer, tokens = publication.model.answer, publication.tokens
    if "digits" in answer and "digits" in tokens:
        typed = {cell: _CHARACTERS.get(token, "." if token == "." else "?") for cell, token in tokens["digits"].items()}
        advice = [_LETTERS] if max(publication.digits, default=0) > 9 else []
        if publication.second_digits:
            advice.append(_TWO_DIGITS)
        return _Check(typed | dict.fromkeys(publication.second_digits, "?"), "digits", " ".join(advice))
    # A cell that already shows a clue is not typed in.
    clues = (mark.figure for mark in publication.marks if mark.role != "decoration")
    busy = {figure.at.cell for figure in clues if isinstance(figure, Text) and figure.size > 0.4}
    free = dict.fromkeys(busy, "?")
    if "groups" in answer and "sizes" in tokens:
        typed = {cell: token[-1] for cell, token in tokens["sizes"].items()}
        words = "in each cell without a number, type the size of its group (for 10 or more, the last digit)"
        return _Check(typed | free, "groups", f"To check your answer: {words}.")
    if "shading" in answer and "shading" in tokens and not publication.model.document.givens:
        typed = {cell: free.get(cell, "1") if token == "#" else "." for cell, token in tokens["shading"].items()}
        if "1" in typed.values():
            noun = _NOUNS.get(publication.shading, publication.shading) + " that has no clue" * ("?" in typed.values())
            return _Check(typed, "shading", f"To check your answer: type 1 for each {noun}, and nothing elsewhere.")
    return _Check({})


def _notes(publication: Publication, check: _Check) -> Iterator[str]:
    document = publication.model.document
    others = tuple(layer for layer in publication.model.answer if layer != check.layer)
    if publication.checked and not check.layer:
        yield f"SudokuPad cannot check the {in_words(others)}, so this link has no answer check. Try Penpa+."
    elif publication.checked:
        if check.layer != "digits":
            yield "SudokuPad checks only digits, so its rule text asks solvers to type their answer as digits."
        if others:
            yield f"SudokuPad never checks the {in_words(others)}: it shows the success message without."
        if check.layer == "digits" and list(check.typed.values()).count("?") > len(publication.second_digits):
            yield "SudokuPad has no character for a digit below 0 or above 35, and accepts anything in its place."
    if document.fog is not None and not (publication.checked and check.layer):
        yield "Without the solution, SudokuPad clears the fog around any digit, right or wrong."
    if any(
        cell in document.givens and cell not in (document.fog or ())
        for cells in document.fog_triggers
        for cell in cells
    ):
        yield "In SudokuPad, a given in a fog trigger counts only once the solver has typed it too."


def _cells(cells: Iterable[Cell]) -> list[list[int]]:
    return [[cell.row - 1, cell.col - 1] for cell in cells]


def _point(point: Point) -> list[float]:
    return [round(point.y, 3), round(point.x, 3)]


def _opaque(colour: str) -> str:
    """SudokuPad halves the strength of a colour that has no alpha, and follows its theme with black and white."""
    return colour.upper() if colour in (BLACK, WHITE) else f"{colour}ff"


def _drawings(publication: Publication, repeats: Repeats) -> Json:
    model, grid = publication.model, publication.model.grid
    marks = [*_gaps(grid), *(shown for mark in publication.marks if (shown := _to_draw(mark, publication)))]
    # SudokuPad's own rows cross the whole board, and its own regions are closed at a wrapped edge.
    houses = [*grid.rows, *grid.columns] if grid.subgrids else model.outlines if grid.wrap else []
    regions: list[object] = []
    if not (grid.wrap or repeats.allowed_in(model.outlines)):
        regions = [_cells(cells) for cells in model.outlines]
        marks = [mark for mark in marks if mark.role != "outline"]
    cages, marks = _cages(marks, repeats)
    cages += [{"cells": _cells(h), "hidden": True, "unique": True} for h in houses if h and not repeats.allowed_in([h])]
    # Only the box round all cages is checked, so this one makes a stray digit in an empty row count as wrong.
    corners = {Cell(1, 1), Cell(publication.model.grid.height, publication.model.grid.width)}
    cages.append({"cells": _cells(sorted(corners)), "hidden": True, "unique": False})
    lists: dict[str, list[Json]] = {"lines": [], "arrows": [], "underlays": [], "overlays": []}
    for mark in marks:
        side = "overlays" if mark.level >= Level.GRID else "underlays"
        if isinstance(mark.figure, Stroke) and mark.figure.head and not mark.figure.dash:
            lists["arrows"].append(_line(mark.figure, mark) | {"headLength": 0.3})
            continue
        for figure in basics(mark.figure):
            if isinstance(figure, Stroke):
                lists["lines"].append(_line(figure, mark))
            elif isinstance(figure, Fill):
                lists[side] += [_fill(cell, figure.colour) for cell in figure.cells]
            else:
                lists[side] += [_circle(figure)] if isinstance(figure, Shape) else _text(figure)
    return {"regions": regions, "cages": cages, **lists}


def _to_draw(mark: Mark, publication: Publication) -> Mark | None:
    """The mark, unless SudokuPad draws it by itself: a given digit, or a line of the plain grid."""
    model, figure = publication.model, mark.figure
    if mark.role == "given" and isinstance(figure, Text) and figure.at in map(centre, model.document.givens):
        return None
    if mark.role != "grid" or isinstance(figure, Shape):
        return mark
    if isinstance(figure, Border) and figure.width == BOLD and not model.grid.subgrids:
        return mark if sum(map(len, model.outlines)) < len(model.grid.cells) else None
    return mark if isinstance(figure, Border | Stroke) and figure.width == BOLD else None


def _gaps(grid: Grid) -> Iterator[Mark]:
    """White lines over those of SudokuPad's grid that have no cell on either side."""

    def is_void(cell: Cell) -> bool:
        return cell in grid.gaps or not grid.spans(cell)

    for down, across in ((0, 1), (1, 0)) if grid.gaps else ():
        for line in range((grid.width if down else grid.height) + 1):
            along = range(1, (grid.height if down else grid.width) + 1)
            befores = [Cell(n, line) if down else Cell(line, n) for n in along]
            pairs = [(cell, cell.step((across, down))) for cell in befores]
            for void, run in groupby(pairs, lambda pair: all(map(is_void, pair))):
                sides = [centre(*pair) for pair in run]
                ends = (sides[0].moved((down, across), -0.47), sides[-1].moved((down, across), 0.47))
                if void:
                    yield Mark(Stroke(ends, WHITE.upper(), _GAP_LINE), Level.GRID, "grid")


def _cages(marks: list[Mark], repeats: Repeats) -> tuple[list[Json], list[Mark]]:
    """SudokuPad's own cages for the outermost of ours, and the marks that are left."""
    clues = [mark for mark in marks if mark.role != "decoration"]
    outer = [m for m in clues if isinstance(m.figure, Border) and m.figure.dash and m.figure.inset == CAGE_INSET]
    labels = {
        (mark.clue, text.at.cell): mark
        for mark in clues
        if isinstance(text := mark.figure, Text) and text.patch and text.anchor == "start" and text.at.y % 1 < 0.5
        if re.fullmatch(r"[0-9<>=?-]+", text.text)
    }
    cages, used = [], set(outer)
    for mark in outer:
        assert isinstance(mark.figure, Border)
        cage: Json = {"cells": _cells(mark.figure.cells)}
        if repeats.allowed_in([mark.figure.cells]):
            cage["unique"] = False
        if mark.figure.colour != BLACK:
            cage["outlineC"] = mark.figure.colour
        if (label := labels.get((mark.clue, mark.figure.cells[0]))) and isinstance(label.figure, Text):
            cage["value"] = label.figure.text
            used.add(label)
        cages.append(cage)
    return cages, [mark for mark in marks if mark not in used]


def _line(stroke: Stroke, mark: Mark) -> Json:
    line: Json = {"wayPoints": [_point(point) for point in stroke.points], "color": stroke.colour or "none"}
    line["thickness"] = round(stroke.width * _CELL, 1)
    if stroke.dash:
        line["stroke-dasharray"] = " ".join(f"{length * _CELL:.1f}" for length in stroke.dash)
    if stroke.fill:
        line["fill"] = stroke.fill
    if mark.role in ("outline", "grid"):
        line["target"] = "cell-grids"  # which fog does not hide
    elif mark.level >= Level.GRID or stroke.fill:
        line["target"] = "overlay" if mark.level >= Level.GRID else "underlay"
    return line


def _fill(cell: Cell, colour: str) -> Json:
    paint = colour + "ff" if is_dark(colour) else colour + "cc"
    return {"center": _point(centre(cell)), "width": 1, "height": 1, "backgroundColor": paint}


def _circle(shape: Shape) -> Json:
    end = shape.end or shape.at
    size = shape.size + RIM * bool(shape.rim)  # SudokuPad draws a rim inside the size
    circle: Json = {"center": _point(Point((shape.at.x + end.x) / 2, (shape.at.y + end.y) / 2)), "rounded": True}
    circle |= {"width": round(size + dist(shape.at, end), 3), "height": round(size, 3)}
    circle["backgroundColor"] = _opaque(shape.fill) if shape.fill else "#ffffff00"
    if shape.rim and shape.rim != shape.fill:
        circle["borderColor"] = shape.rim
    if shape.end:
        circle["angle"] = round(degrees(atan2(end.y - shape.at.y, end.x - shape.at.x)), 1)
    return circle


def _text(text: Text) -> list[Json]:
    low, high = text_box(text)
    middle = Point((low.x + high.x) / 2, text.at.y)
    overlay: Json = {"center": _point(middle), "width": round(high.x - low.x, 3), "height": round(text.size, 3)}
    # SudokuPad adds 4 to every font size, and its font is wider than ours.
    overlay |= {"text": text.text, "fontSize": round(text.size * _CELL * 0.95 - 4)}
    if text.patch:
        overlay["backgroundColor"] = _opaque(text.patch)
    if text.colour != BLACK:
        overlay["textColor"] = text.colour
    return [overlay]
