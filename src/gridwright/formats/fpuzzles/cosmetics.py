"""A clue's figures as f-puzzles' cosmetic marks, which can stand only on cells, edges and corners."""

from __future__ import annotations

from collections.abc import Iterable
from math import atan2, degrees

from gridwright.draw.marks import Border, Figure, Point, Shape, Stroke, Text, centre
from gridwright.grid.cells import Cell

Cosmetic = tuple[str, dict[str, object]]
"""The key of the list that a mark goes in, and the mark."""

CLEAR = "#ffffff00"
_GLYPHS = {"star": "★", "cross": "✕", "bulb": "☀", "chevron": ">"}
_ARROWS = "→↘↓↙←↖↑↗"


def cell_names(cells: Iterable[Cell]) -> list[str]:
    return [f"R{cell.row}C{cell.col}" for cell in cells]


def cosmetics(figures: list[Figure]) -> tuple[list[Cosmetic], bool]:
    """The marks for one clue's figures, fills aside, and whether they show it all."""
    marks: list[Cosmetic] = []
    whole = True
    cages = [figure for figure in figures if isinstance(figure, Border)]
    corners = [figure for figure in figures if isinstance(figure, Text) and figure.anchor != "middle"]
    for cage in cages:
        clues = [text for text in corners if text.at.cell in cage.cells][:1]
        corners = [text for text in corners if text not in clues]
        marks.append(_cage(cage.cells, cage.colour, clues[0].text if clues else ""))
    marks += [_cage([text.at.cell], CLEAR, text.text) for text in corners]
    for figure in figures:
        made: list[Cosmetic] | None = []
        if isinstance(figure, Stroke):
            made = _line(figure)
        elif isinstance(figure, Shape):
            made = _shape(figure)
        elif isinstance(figure, Text) and figure.anchor == "middle":
            arrow = _ARROWS[round(_angle(*figure.towards) / 45) % 8] if figure.towards else ""
            made = [_text(figure.at, " ".join(figure.text.split()) + arrow, figure.size, figure.colour)]
        marks += made or []
        whole = whole and made is not None
    return marks, whole


def _around(point: Point) -> list[str]:
    return cell_names(point.around())


def _angle(down: float, right: float) -> int:
    return round(degrees(atan2(down, right))) % 360


def _cage(cells: Iterable[Cell], colour: str, text: str) -> Cosmetic:
    cage: dict[str, object] = {"cells": cell_names(cells), "outlineC": colour, "fontC": "#000000"}
    return "cage", cage | {"value": text} if text else cage


def _text(at: Point, text: str, size: float, colour: str, angle: int = 0) -> Cosmetic:
    return "text", {"cells": _around(at), "value": text, "fontC": colour, "size": round(size * 1.25, 2), "angle": angle}


def _line(stroke: Stroke) -> list[Cosmetic] | None:
    """Lines run from centre to centre, so an end that is drawn long or short is taken to its cell."""
    points = list(stroke.points)
    if len(points) < 2 or stroke.fill:
        return None
    for end, inner in ((0, 1), (-1, -2)):
        a, b = points[end], points[inner]
        # An end on an edge stops at a shape in the next cell; one on a corner runs past its own cell's centre.
        step = {1: 0, 2: -0.25, 4: 0.25}[len(a.around(0.03))]
        points[end] = a.moved((b.y - a.y, b.x - a.x), step / (max(abs(b.y - a.y), abs(b.x - a.x)) or 1))
    cells = [point.cell for i, point in enumerate(points) if not i or point.cell != points[i - 1].cell]
    if len(cells) < 2 or any(len(_around(point)) > 1 for point in points[1:-1]):
        return None
    line = {"lines": [cell_names(cells)], "outlineC": stroke.colour, "width": round(stroke.width * 2, 2)}
    heading = _angle(cells[-1].row - cells[-2].row, cells[-1].col - cells[-2].col)
    head = _text(centre(cells[-1]), ">", 0.5, stroke.colour, heading)
    return [("line", line), head] if stroke.head else [("line", line)]


def _shape(shape: Shape) -> list[Cosmetic] | None:
    if shape.form in _GLYPHS:
        angle = _angle(*shape.towards) if shape.towards else 0
        return [_text(shape.at, _GLYPHS[shape.form], max(shape.size, 0.45), shape.rim or shape.fill, angle)]
    if shape.form not in ("circle", "square", "diamond"):
        return None
    end = shape.end or shape.at
    side = shape.size * (0.71 if shape.form == "diamond" else 1)
    mark = {
        "cells": _around(Point((shape.at.x + end.x) / 2, (shape.at.y + end.y) / 2)),
        "baseC": shape.fill or "#ffffff",
        "outlineC": shape.rim or shape.fill,
        "fontC": "#000000",
        "width": round(side + abs(end.x - shape.at.x), 2),
        "height": round(side + abs(end.y - shape.at.y), 2),
    }
    return [
        ("circle" if shape.form == "circle" else "rectangle", mark | ({"angle": 45} if shape.form == "diamond" else {}))
    ]
