"""Reduces any figure to the few that every painter has: fills, plain strokes, circles and single lines of text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import cos, dist, hypot, pi, sin

from gridwright.draw.colours import WHITE
from gridwright.draw.marks import Border, Figure, Fill, Heading, Point, Shape, Stroke, Text
from gridwright.grid.cells import Cell
from gridwright.grid.tilings import SQUARE, Tiling

RIM = 0.035
BOLD = 1 / 16
LEADING = 0.92
LIST_GAP = 0.2  # of the font size, added between the items of a list so that 1 4 never reads as 14

Basic = Fill | Stroke | Shape | Text
Polyline = tuple[Point, ...]


def outline(cells: Iterable[Cell], inset: float = 0, tiling: Tiling = SQUARE) -> list[Polyline]:
    """The closed lines round some cells, corners only. Cells that meet at a corner are kept apart.

    >>> [tuple(p) for p in outline([Cell(1, 1), Cell(1, 2)])[0]]
    [(2, 0), (2, 1), (0, 1), (0, 0), (2, 0)]
    """
    inside = set(cells)
    if tiling is not SQUARE:
        return _round_hexagons(inside, inset, tiling)
    # A side is its starting corner and its heading, clockwise, so the cell lies to its right.
    sides = {
        (x, y, dx, dy): None
        for row, col in sorted(inside)
        for x, y, dx, dy in ((col - 1, row - 1, 1, 0), (col, row - 1, 0, 1), (col, row, -1, 0), (col - 1, row, 0, -1))
        if (row - dx, col + dy) not in inside
    }
    loops, walked = [], set()
    for side in sides:
        corners = []
        while side not in walked:
            walked.add(side)
            x, y, dx, dy = side
            turns = ((x + dx, y + dy, ex, ey) for ex, ey in ((-dy, dx), (dx, dy), (dy, -dx)))
            side = x, y, ex, ey = next(turn for turn in turns if turn in sides)
            if (ex, ey) != (dx, dy):
                corners.append(Point(x - (dy + ey) * inset, y + (dx + ex) * inset))
        if corners:
            loops.append((*corners, corners[0]))
    return loops


def _round_hexagons(cells: set[Cell], inset: float, tiling: Tiling) -> list[Polyline]:
    sides = {side for cell in cells for side in pairwise((*tiling.corners(cell), tiling.corners(cell)[0]))}
    onward = {a: b for a, b in sorted(sides) if (b, a) not in sides}
    loops = []
    while onward:
        corners = [next(iter(onward))]
        while (following := onward.pop(corners[-1])) != corners[0]:
            corners.append(following)
        points = [Point(*tiling.position(corner)) for corner in corners]
        # Each corner moves along its bisector, which is at right angles to the line between its neighbours.
        around = zip([points[-1], *points], points, [*points[1:], points[0]], strict=False)
        moved = [at.moved((b.x - a.x, a.y - b.y), inset / cos(pi / 6)) for a, at, b in around]
        loops.append((*moved, moved[0]))
    return loops


def between(start: Point, end: Point, distance: float) -> Point:
    """The point that far from `start` on the way to `end`."""
    share = distance / (dist(start, end) or 1)
    return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)


def covers(shape: Shape, point: Point) -> bool:
    """Whether the point lies inside the shape, taking any but a square or diamond as round."""
    x, y = point.x - shape.at.x, point.y - shape.at.y
    if shape.end:
        dx, dy = shape.end.x - shape.at.x, shape.end.y - shape.at.y
        share = min(1, max(0, (x * dx + y * dy) / (dx * dx + dy * dy)))
        x, y = x - share * dx, y - share * dy
    reach = {"square": max(abs(x), abs(y)), "diamond": abs(x) + abs(y)}.get(shape.form, hypot(x, y))
    return reach < shape.size / 2


def text_width(text: str, size: float) -> float:
    """About how wide the longest line is, in any common sans-serif font."""

    def advance(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.1
        if letter in "mwMW@%":
            return 0.85
        return 0.28 if letter in " .,:;'!|ijltfrI()" else 0.66 if letter.isupper() else 0.54

    lines = text.split("\n")
    return size * max(sum(map(advance, line)) + LIST_GAP * line.count(" ") * is_list(line) for line in lines)


def is_list(line: str) -> bool:
    """Whether the line is several short items, such as a Tapa clue."""
    return re.fullmatch(r"[\d?]{1,2}( [\d?]{1,2})+", line) is not None


def text_box(text: Text) -> tuple[Point, Point]:
    """The top-left and bottom-right corners of the room that the text takes."""
    width, height = text_width(text.text, text.size), text.size * LEADING * (text.text.count("\n") + 1)
    left = text.at.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    return Point(left, text.at.y - height / 2), Point(left + width, text.at.y + height / 2)


def _barbs(tip: Point, tail: Point, length: float, spread: float = 0.8) -> Polyline:
    back = between(tip, tail, length)
    across = (back.x - tip.x, tip.y - back.y)
    return back.moved(across, spread), tip, back.moved(across, -spread)


def _scaled(shape: Shape, corners: Iterable[tuple[float, float]]) -> Polyline:
    return tuple(Point(shape.at.x + x * shape.size / 2, shape.at.y + y * shape.size / 2) for x, y in corners)


_STAR = [(sin(i * pi / 5) * (0.42 if i % 2 else 1), 0.08 - cos(i * pi / 5) * (0.42 if i % 2 else 1)) for i in range(10)]
_SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
_GLASS = [(0.66 * sin(a * pi / 24), -0.28 - 0.66 * cos(a * pi / 24)) for a in range(-18, 19)]
_CROWN = [(0.72 * sin(a * pi / 12), -0.26 + 0.72 * cos(a * pi / 12)) for a in range(1, 24)]
POLYGONS: dict[str, Sequence[tuple[float, float]]] = {
    "square": _SQUARE,
    "split": _SQUARE,
    "diamond": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "star": _STAR,
    "triangle": [(0, -0.9), (1, 0.8), (-1, 0.8)],
    "tent": [(0, -0.9), (1, 0.8), (0.3, 0.8), (0, 0.1), (-0.3, 0.8), (-1, 0.8)],
    "tree": [*_CROWN, (-0.14, 0.45), (-0.14, 1), (0.14, 1), (0.14, 0.45)],
    "mine": [(sin(i * pi / 8) * (0.62 if i % 2 else 1), cos(i * pi / 8) * (0.62 if i % 2 else 1)) for i in range(16)],
    "bulb": [(-0.28, 0.5), *_GLASS, (0.28, 0.5)],
}


def _shape(shape: Shape) -> Iterator[Basic]:
    colour = shape.rim or shape.fill
    if shape.form == "circle":
        yield shape
    elif shape.form == "cross":
        for corners in (((-1, -1), (1, 1)), ((1, -1), (-1, 1))):
            yield Stroke(_scaled(shape, corners), colour, RIM)
    elif shape.form == "chevron":
        move = shape.towards or (0, 1)
        depth = shape.size * 0.55
        tip = shape.at.moved(move, depth / 2 / hypot(*move))
        yield Stroke(_barbs(tip, shape.at, depth, 0.9), colour, RIM * 1.2)
    else:
        points = _scaled(shape, POLYGONS[shape.form])
        yield Stroke((*points, points[0]), shape.rim, RIM if shape.rim else 0, fill=shape.fill)
        if shape.form == "split":
            yield Stroke((points[0], points[2]), WHITE, RIM * 0.7)
        if shape.form == "bulb":
            for depth, half in ((0.7, 0.26), (0.9, 0.16)):
                yield Stroke(_scaled(shape, ((-half, depth), (half, depth))), colour, RIM * 1.3)


def _pointer(text: Text, move: Heading) -> tuple[Text, Point, Point]:
    """The text moved aside, and the two ends of its arrow."""
    if all(move):
        return text._replace(at=text.at.moved(move, -0.08)), text.at.moved(move, 0.2), text.at.moved(move, 0.42)
    aside = (0, 1) if move[0] else (-1, 0)
    middle = text.at.moved(aside, text.size * 0.55)
    half = text.size * 0.48
    return text._replace(at=text.at.moved(aside, -text.size * 0.2)), middle.moved(move, -half), middle.moved(move, half)


def _text(text: Text) -> Iterator[Basic]:
    if text.towards:
        text, tail, tip = _pointer(text, text.towards)
        yield Stroke((tail, tip), text.colour, RIM * 0.9)
        yield Stroke(_barbs(tip, tail, 0.12, 0.65), text.colour, RIM * 0.9)
    lines = text.text.split("\n")
    for i, line in enumerate(lines):
        down = (i - (len(lines) - 1) / 2) * text.size * LEADING
        yield text._replace(text=line, at=text.at.moved((down, 0)), towards=None)


def basics(figure: Figure, tiling: Tiling = SQUARE) -> Iterator[Basic]:
    """The figure as fills, strokes without heads, circles or pills, and single lines of text without arrows."""
    if isinstance(figure, Border):
        for points in outline(figure.cells, figure.inset, tiling):
            yield Stroke(points, figure.colour, figure.width, figure.dash)
    elif isinstance(figure, Shape):
        yield from _shape(figure)
    elif isinstance(figure, Text):
        yield from _text(figure)
    elif isinstance(figure, Stroke) and figure.head:
        yield figure._replace(head=False)
        yield Stroke(_barbs(figure.points[-1], figure.points[-2], 0.16 + figure.width), figure.colour, figure.width)
    else:
        yield figure


def extent(figure: Basic) -> Iterable[Point]:
    """Points that a picture must include to show the figure. Fills lie inside the grid."""
    if isinstance(figure, Text):
        return text_box(figure)
    if isinstance(figure, Shape):
        return [figure.at.moved((1, 1), side * figure.size / 2) for side in (-1, 1)]
    return figure.points if isinstance(figure, Stroke) else ()
