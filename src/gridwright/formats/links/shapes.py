"""The marks that shapes and texts make, by their size and where they stand."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from math import dist

from gridwright.draw.marks import centre
from gridwright.formats.links.figures import DrawnShape
from gridwright.formats.links.hues import WHITE, Colour
from gridwright.formats.links.sketch import LinkMark, Sketch, check_count
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Move

_POINTING = {">": 0, "v": 1, "∨": 1, "˅": 1, "⌄": 1, "<": 2, "^": 3, "∧": 3, "˄": 3, "Λ": 3, "ʌ": 3}  # quarter turns
_TURNS: tuple[Move, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))


def add_shapes(sketch: Sketch, shapes: list[DrawnShape]) -> None:
    """Add a mark for each shape, with the text that stands on it, and for each text that stands alone."""
    check_count(len(shapes))
    grid = sketch.grid
    rings = {shape.at.around(): shape for shape in shapes if shape.rounded and 0.4 < shape.size < 0.9}
    bodies: dict[Cells, list[DrawnShape]] = defaultdict(list)
    words: dict[Cells, list[DrawnShape]] = defaultdict(list)
    for shape in {shape._replace(font=0, ink=None): shape for shape in shapes}.values():  # a shadow is no second text
        shape = shape._replace(text=" ".join(unicodedata.normalize("NFKC", shape.text).split()))
        if shape.visible and shape.size > (1.2 if shape.rounded else 0.9):
            for mark in _wide(shape, grid):
                mark.figures = () if mark.kind == "fill" else (shape._replace(text=""),)
                sketch.marks.append(mark)
            check_count(len(sketch.marks))
        elif shape.visible:
            bodies[shape.at.around()].append(shape)
        if shape.text:
            corner = shape.at.around(0.3)
            ringed = corner in rings and dist(rings[corner].at, shape.at) < rings[corner].size / 2
            words[corner if ringed else shape.at.around()].append(shape)
    for place in bodies | words:
        texts = sorted(words[place], key=lambda shape: (round(shape.at.y, 1), shape.at.x))
        text = " ".join(shape.text for shape in texts)
        inside = tuple(cell for cell in place if cell in grid)
        known = len(sketch.marks)
        if not inside and len(place) == 1 and text:
            sketch.note(place[0], text)
        elif inside != place:
            sketch.marks.append(LinkMark("drawing", inside, text=text))
        elif bodies[place]:
            sketch.marks += [_small(body, place, text) for body in bodies[place]]
        else:
            sketch.marks.append(_lettering(place, text, texts[0].angle))
        one_each = len(sketch.marks) - known == len(bodies[place])
        for number, mark in enumerate(sketch.marks[known:]):
            own = bodies[place][number : number + 1] if one_each else bodies[place]
            mark.figures = (*own, *(shape._replace(height=0) for shape in texts if shape not in own))


def _colour(shape: DrawnShape) -> Colour:
    return shape.fill or WHITE


def _wide(shape: DrawnShape, grid: Grid) -> list[LinkMark]:
    cells = shape.covers(grid)
    if not cells:  # such as a bar along an edge
        beside = shape.at.around_in(grid)
        return [LinkMark("drawing", beside, _colour(shape))] if len(beside) > 1 else []
    if shape.rounded and min(shape.height, shape.width) < 1.1 and len(cells) > 1:
        return [LinkMark("pill", cells, _colour(shape))]
    if shape.rounded or _colour(shape).word == "white" or round(shape.angle) % 90:
        return [LinkMark("square" if len(cells) == 1 and not shape.rounded else "drawing", cells, _colour(shape))]
    return [LinkMark("fill", (cell,), shape.fill) for cell in cells]


def _small(shape: DrawnShape, place: Cells, text: str) -> LinkMark:
    form = shape.form
    if len(place) > 1:
        form = "drawing" if form != "circle" else "dot" if len(place) == 2 else "quad"
    if dist(shape.at, centre(*place)) > 0.15:
        form = "drawing"
    return LinkMark(form, place, _colour(shape), text, size=shape.size)


def _lettering(place: Cells, text: str, angle: float) -> LinkMark:
    """Text with no shape. An inequality sign becomes `>`, with the larger cell first."""
    if len(place) != 2:
        return LinkMark("text", place, text=text)
    turned = round(angle) % 360
    if text in _POINTING or (text == "V" and turned):
        way = _TURNS[(_POINTING[text.replace("V", "v")] + turned // 90) % 4]
        for pair in (place, place[::-1]):
            if pair[0].step(way) == pair[1] and turned % 90 == 0:
                return LinkMark("sign", pair, text="v" if text == "v" and not turned else ">")
    return LinkMark("sign", place, text=text if text not in "<>" else f"{text} askew")
