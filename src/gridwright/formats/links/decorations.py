"""The marks of a link that got no meaning, as decorations, so that they are still drawn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import cos, radians, sin

from gridwright import limits
from gridwright.draw.marks import Point, centre
from gridwright.file.decorations import fewest_places, fits
from gridwright.formats.links.figures import DrawnShape, DrawnStroke
from gridwright.formats.links.hues import Colour
from gridwright.formats.links.sketch import LinkMark
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, point
from gridwright.grid.tilings import SQUARE
from gridwright.puzzle.document import Decoration

_MOST_PLACES = 10_000  # so that the puzzle's file stays small enough to be opened


def decorations(marks: Mapping[LinkMark, str], grid: Grid) -> tuple[Decoration, ...]:
    """Each mark comes with its name, if it is unread."""
    kept, room = [], _MOST_PLACES
    for found, name in {found: name for mark, name in marks.items() for found in _as_drawn(mark)}.items():
        places = tuple(place for place in found.places if fits(place, found.kind, grid))
        room -= len(places) + 5 + len(found.text) // 10
        if len(places) >= fewest_places(found.kind) and room >= 0:
            size = round(min(max(found.size, 0), limits.DECORATION_REACH), 2)
            kept.append(found._replace(places=places, text=found.text[: limits.DECORATION_TEXT], size=size, mark=name))
    return tuple(kept)


def _as_drawn(mark: LinkMark) -> Iterator[Decoration]:
    if mark.kind == "fill":
        yield Decoration("fill", mark.cells, _code(mark.colour))
    elif not mark.figures:
        yield from _as_usual(mark)
    for figure in mark.figures:
        if isinstance(figure, DrawnStroke):
            yield Decoration(
                "arrow" if figure.head else "line", _places(figure.points), _code(figure.colour), size=figure.width
            )
        else:
            yield from _shape(figure)


def _as_usual(mark: LinkMark) -> Iterator[Decoration]:
    """A mark that the link names, and leaves to its tool to draw."""
    kind, cells, colour, text = mark.kind, mark.cells, _code(mark.colour), mark.text
    if mark.view:
        cells = (mark.view.spot,)
    if not cells or kind == "unseen_cage":
        return
    if kind == "border":
        for edge in zip(cells[::2], cells[1::2], strict=True):
            yield Decoration(
                "line", tuple(sorted(set(SQUARE.corners(edge[0])) & set(SQUARE.corners(edge[1])))), colour, size=0.07
            )
    elif kind in ("cage", "drawing"):
        yield Decoration("cage" if kind == "cage" else "outline", cells, colour, text)
    elif kind in ("line", "thermo", "arrow", "diagonal"):
        yield Decoration("arrow" if kind == "arrow" else "line", cells, colour, size=0.3 * (kind == "thermo"))
        if kind == "thermo":
            yield Decoration("circle", cells[:1], colour or "grey")
    elif kind in ("star", "cross"):
        yield Decoration(kind, _places([centre(*cells)]), colour)
    elif kind in ("circle", "square", "diamond", "pill"):
        yield Decoration(kind, cells, colour, text)
    elif kind in ("dot", "quad"):
        yield Decoration("circle", _places([centre(*cells)]), colour, text, 0.3 if kind == "dot" else 0.6)
    elif text:
        yield Decoration("text", _places([centre(*cells)]), text=text, size=0.5 if len(text) < 3 else 0.28)
    if mark.kind == "slant" and mark.view:
        tail, tip = (centre(*cells).moved(mark.view.move, reach) for reach in (0.25, 0.45))
        yield Decoration("arrow", _places([tail, tip]), size=0.03)


def _shape(shape: DrawnShape) -> Iterator[Decoration]:
    fill, rim, short = _code(shape.fill), _code(shape.rim), min(shape.height, shape.width)
    turn = radians(shape.angle % 360)

    def beside(down: float, across: float) -> Point:
        return shape.at.moved((down * cos(turn) + across * sin(turn), across * cos(turn) - down * sin(turn)))

    if shape.visible and shape.size == short and (shape.rounded or not round(shape.angle) % 90):
        yield Decoration("circle" if shape.rounded else "square", _places([shape.at]), fill, size=short, rim=rim)
    elif shape.visible and shape.rounded:
        ends = [beside(way * (shape.height - short), way * (shape.width - short)) for way in (-0.5, 0.5)]
        yield Decoration("pill", _places(ends), fill, size=short, rim=rim)
    elif shape.visible:
        halves = ((-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5))
        corners = [beside(down * shape.height, across * shape.width) for down, across in halves]
        yield Decoration("polygon", _places(corners), fill, rim=rim)
    if shape.text:
        on_black = shape.visible and shape.fill and shape.fill.word == "black"
        ink = _code(shape.ink) or ("white" if on_black else "")
        yield Decoration("text", _places([shape.at]), ink, shape.text, shape.font)


def _places(locations: Iterable[Point]) -> Cells:
    return tuple(map(_place, locations))


def _place(at: Point) -> Cell:
    return point(*(round(min(max(number + 0.5, -999), 999), 2) for number in (at.y, at.x)))


def _code(colour: Colour | None) -> str:
    code = colour.code if colour else ""
    return {"#000000": "black", "#ffffff": "white"}.get(code, code)
