"""Draws the free marks that carry no logic."""

from __future__ import annotations

from collections.abc import Iterator

from gridwright.draw.clue_marks import CAGE_INSET
from gridwright.draw.colours import BLACK, NAMED, WHITE, find_colour, ink, is_dark, tint
from gridwright.draw.geometry import BOLD, RIM, Polyline
from gridwright.draw.layout import Layout
from gridwright.draw.marks import Border, Figure, Fill, Level, Mark, Point, Shape, Stroke, Text
from gridwright.draw.seating import fitted
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import AREAS, STROKES, Decoration, Document

Placed = tuple[Figure, Level]


def decoration_marks(document: Document) -> Iterator[Mark]:
    layout = Layout(document.grid)
    for decoration in document.decorations:
        paint = _stroke if decoration.kind in STROKES else _area if decoration.kind in AREAS else _shapes
        yield from (Mark(*placed, "decoration") for placed in paint(decoration, layout))


def _at(place: Cell, layout: Layout) -> Point:
    """A place that is neither a cell nor a point of the board is measured from the nearest cell."""
    if not place.is_point or layout.grid.has(place):
        return layout.at(place)
    cell = Cell(round(place.row), round(place.col))
    return layout.at(cell).moved((place.row - cell.row, place.col - cell.col))


def _pen(name: str, otherwise: str) -> str:
    """A named colour is made strong enough for text and thin lines. One that is given in figures stays as it is."""
    return ink(NAMED[name]) if name in NAMED else find_colour(name) or otherwise


def _stroke(decoration: Decoration, layout: Layout) -> Iterator[Placed]:
    kind, places = decoration.kind, decoration.places
    stretches: list[Polyline] = [tuple(_at(place, layout) for place in places)]
    if kind == "polygon":
        fill, rim = find_colour(decoration.colour) or "", _pen(decoration.rim, "" if decoration.colour else BLACK)
        yield Stroke((*stretches[0], stretches[0][0]), rim, decoration.size or RIM, fill=fill), Level.SHAPES
        return
    if all(map(layout.grid.has, places)):
        stretches = layout.line(places)
    width = decoration.size or (0.05 if kind == "arrow" else 0.12)
    colour = _pen(decoration.colour, BLACK) if width < 0.1 else find_colour(decoration.colour) or NAMED["grey"]
    dash = (0.1, 0.07 + width * 1.25) if decoration.dashed else ()
    for points in stretches:
        yield Stroke(points, colour, width, dash, kind == "arrow" and points is stretches[-1]), Level.LINES


def _area(decoration: Decoration, layout: Layout) -> Iterator[Placed]:
    cells, name = tuple(sorted(set(decoration.places))), decoration.colour or "silver"
    if decoration.kind == "fill":
        yield Fill(cells, tint(NAMED[name]) if name in NAMED else name), Level.TINT
    elif decoration.kind == "cage":
        yield Border(cells, _pen(decoration.colour, BLACK), 0.022, CAGE_INSET, (0.075, 0.077)), Level.LINES
    else:
        yield Border(cells, _pen(decoration.colour, BLACK), decoration.size or BOLD), Level.OUTLINES
    if decoration.text:
        corner, patch = layout.seat(cells[0], (-1, -1), 0.44).moved((0.11, 0)), WHITE * (decoration.kind == "cage")
        yield Text(decoration.text, corner, 0.26, BLACK, "start", patch=patch), Level.WRITING


def _shapes(decoration: Decoration, layout: Layout) -> Iterator[Placed]:
    kind, text, places = decoration.kind, decoration.text, decoration.places
    for place in places[:1] if kind == "pill" else places:
        at = _at(place, layout)
        if kind == "text":
            size = decoration.size or (0.35 if place.is_point else 0.5)
            yield Text(text, at, size, _pen(decoration.colour, BLACK)), Level.WRITING
            continue
        size = decoration.size or (0.35 if place.is_point and kind != "pill" else 0.7)
        on_lines = place.is_point and size < 0.9
        fill = find_colour(decoration.colour) or (WHITE if on_lines and not decoration.rim else "")
        rim = _pen(decoration.rim, BLACK if decoration.colour in ("", "white") else "")
        end = _at(places[-1], layout) if kind == "pill" else at
        shape = Shape("circle" if kind == "pill" else kind, at, size, fill, rim, None if end == at else end)
        yield shape, Level.OVER if on_lines else Level.SHAPES
        if text:
            middle, colour = Point((at.x + end.x) / 2, (at.y + end.y) / 2), WHITE if fill and is_dark(fill) else BLACK
            yield Text(text, middle, fitted(text, size * 0.7, size * 0.85), colour), Level.WRITING
