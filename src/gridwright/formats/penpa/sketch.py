"""A Penpa+ canvas as the drawing that other tools' links hold too, for rules that no genre has."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from gridwright.draw.marks import Point, centre
from gridwright.draw.style import SEATS
from gridwright.formats.links import hues
from gridwright.formats.links.figures import DrawnShape, DrawnStroke
from gridwright.formats.links.shapes import add_shapes
from gridwright.formats.links.sketch import PICTURE, LinkMark, Sketch, check_count, number
from gridwright.formats.links.strokes import add_strokes
from gridwright.formats.penpa.canvas import Canvas
from gridwright.formats.penpa.points import Anchor
from gridwright.formats.penpa.signs import cages_on, edges_on
from gridwright.formats.penpa.styles import EIGHT_WAYS, SIZES, TEXT_ARROWS
from gridwright.formats.sheet import rooms_of
from gridwright.grid.cells import ARROWS, DIRECTIONS, Cell, Move

# The colours of Penpa's numbered styles. Any other is black.
_SURFACES = {1: "444", 2: "b3ffb3", 3: "ccc", 5: "c0e0ff", 6: "ffa3a3", 7: "ffffa3", 8: "999", 9: "ffb3ff",
             10: "ffcc80", 11: "c9f", 12: "eecab1", 13: "ffa466", 99: "f0f0f0"}  # fmt: skip
_PENS = {3: "208020", 30: "208020", 98: "208020", 5: "999", 6: "999", 40: "999", 12: "444", 14: "777", 8: "f00",
         9: "187bcd", 20: "fff"}  # fmt: skip
_INKS = {0: "fff", 2: "4c9900", 3: "999", 4: "fff", 7: "fff", 8: "187bcd", 9: "00f", 10: "f00", 11: "fff"}
_FILLS = {1: "fff", 3: "ccc", 4: "fff", 5: "ccc", 6: "fff", 7: "fff", 8: "fff", 9: "ccc", 10: "fff", 11: "f00",
          12: "208020", 13: "fff"}  # fmt: skip
_RIMMED = (4, 10, 13)  # shapes whose custom colour is their rim's
_CIRCLED = {6: hues.WHITE, 7: hues.BLACK, 11: hues.Colour(1, 0, 0)}  # styles of text
_SIZES = SIZES | {"LL": 0.9}
_FONTS = {"5": 0.25, "6": 0.4}
_SPOTS = {"centre": (0, 0), "vertex": (0.5, 0.5), "bottom-edge": (0.5, 0), "right-edge": (0, 0.5)}
_ONE_ARROW = ("arrow_B_", "arrow_N_", "arrow_tri_", "arrow_S")
_PATHS = {"thermo": "thermo", "arrows": "arrow", "direction": "arrow", "nobulbthermo": "line"}
_STROKES = ("line", "freeline", "wall", "lineE", "freelineE")
_READ = ("surface", "number", "numberS", "symbol", "cage", "killercages", *_PATHS, *_STROKES)


def sketch_of(canvas: Canvas, digits: Mapping[Cell, str]) -> Sketch:
    """Everything that the canvas shows. `digits` are those of the link's answer check."""
    sketch = Sketch("penpa", canvas.grid, canvas.title, canvas.author, canvas.rules, latin=False)
    check_count(sum(len(things) for things in canvas.things.values() if isinstance(things, dict | list)) / 4)
    rooms = rooms_of(canvas.grid, edges_on(canvas))
    sketch.regions = [tuple(sorted(room)) for room in rooms] if len(rooms) > 1 else []
    sketch.stored = [digits.get(cell, "?") for cell in canvas.grid.rectangle]
    for key, points, styles in canvas.keyed("surface"):
        for colour in canvas.custom("surface", key) or [_colour(_SURFACES, style) for style in styles if style]:
            if colour.word != "white" and points[0].cell in canvas.grid:
                sketch.marks.append(LinkMark("fill", (points[0].cell,), colour))
    strokes = list(_strokes(canvas, sketch))
    add_shapes(sketch, [*_cages(canvas, sketch), *_numbers(canvas, sketch), *_symbols(canvas, sketch, strokes)])
    add_strokes(sketch, strokes)
    for tool, kind in _PATHS.items():
        for position, (cells, _) in enumerate(canvas.paths(tool)):
            sketch.marks.append(LinkMark(kind, cells, [*canvas.custom(tool, position), hues.GREY][0]))
            if tool == "arrows":
                sketch.marks.append(LinkMark("circle", cells[:1], hues.WHITE))
    for tool, things in canvas.things.items():
        if things and tool not in _READ and not tool.startswith("command_"):
            sketch.marks.append(LinkMark("drawing", (), text=tool[:30]))
    if canvas.picture:
        sketch.unread.append(PICTURE)
    return sketch


def _colour(table: Mapping[int, str], style: object) -> hues.Colour:
    return hues.parse(table.get(style, "000") if isinstance(style, int) else "000") or hues.BLACK


def _at(point: Anchor) -> Point:
    at = centre(point.cell)
    return at.moved(_SPOTS[point.spot]) if point.spot in _SPOTS else at.moved(SEATS[point.spot], 0.28)


def _strokes(canvas: Canvas, sketch: Sketch) -> Iterator[DrawnStroke]:
    for tool in _STROKES:
        for key, points, settings in canvas.keyed(tool):
            style = next(iter(settings), None)
            colour = [*canvas.custom(tool, key), _colour(_PENS, style)][0]
            if len(points) == 1:
                sketch.marks.append(LinkMark("cross", _at(points[0]).around(), colour))
            else:
                width = 0.02 if style in (1, 11, 80) else 0.3 if style == 6 else 0.13 if style == 21 else 0.08
                yield DrawnStroke(tuple(map(_at, points)), colour, width)


def _cages(canvas: Canvas, sketch: Sketch) -> Iterator[DrawnShape]:
    """Add the cages with their clues, and give the other small texts."""
    pens = {points[0].cell: pen for key, points, _ in canvas.keyed("cage") for pen in canvas.custom("cage", key)}
    cage_of: dict[Cell, LinkMark] = {}
    for sign in cages_on(canvas):
        colour = next((pens[cell] for cell in sign.cells if cell in pens), hues.BLACK)
        sketch.marks.append(LinkMark("cage" if sign.kind == "cage" else "drawing", sign.cells, colour))
        cage_of |= dict.fromkeys(sign.cells if sign.kind == "cage" else (), sketch.marks[-1])
    for _, (point, *_), settings in canvas.keyed("numberS"):
        written, style, *_ = [*settings, None, None]
        text, cage = "" if written is None else str(written).strip(), cage_of.get(point.cell)
        if cage and point.spot == "top-left" and not cage.text:
            cage.text = text
        elif text:
            yield DrawnShape(_at(point), text=text, font=0.25, ink=_colour(_INKS, style))


def _numbers(canvas: Canvas, sketch: Sketch) -> Iterator[DrawnShape]:
    """Add the givens, and give the other texts."""
    for _, (point, *_), settings in canvas.keyed("number"):
        written, style, mode, turn, *_ = [*settings, None, None, None, None]
        text, at = "" if written is None else str(written).strip(), _at(point)
        if isinstance(style, int) and style in _CIRCLED:
            yield DrawnShape(at, 0.84, 0.84, True, _CIRCLED[style], hues.BLACK)
        if mode == "2" and text[-2:-1] == "_" and text[-1] in "01234567":
            text = text[:-2] + ARROWS[TEXT_ARROWS[int(text[-1])]]
        plain = point.spot == "centre" and point.cell in sketch.grid and style in (1, 6) and str(mode) not in "4 5 6 7"
        if isinstance(written, list) or turn not in ("", "R", None):
            sketch.marks.append(LinkMark("drawing", at.around_in(sketch.grid), hues.BLACK, text[:40]))
        elif plain and number(text) is not None:
            sketch.give(point.cell, text)
        elif text:
            spaced = " ".join(text) if mode == "4" else text  # several numbers in one cell
            yield DrawnShape(at, text=spaced, font=_FONTS.get(str(mode), 0.7), ink=_colour(_INKS, style))


def _symbols(canvas: Canvas, sketch: Sketch, strokes: list[DrawnStroke]) -> Iterator[DrawnShape]:
    """Give the plain shapes, add the arrows to `strokes`, and add any other symbol as a mark."""
    for key, (point, *_), settings in canvas.keyed("symbol"):
        style, name, *_ = [*settings, "", ""]
        (form, _, size), at = str(name).partition("_"), _at(point)
        custom = next(iter(canvas.custom("symbol", key)), None)
        if form in ("circle", "square", "diamond") and size in _SIZES and isinstance(style, int):
            fill = custom if custom and style not in _RIMMED else _colour(_FILLS, style)
            rim = custom if custom and style in _RIMMED else hues.BLACK
            yield DrawnShape(
                at, _SIZES[size], _SIZES[size], form == "circle", fill, rim, angle=45 * (form == "diamond")
            )
        elif name == "inequality" and isinstance(style, int):
            yield DrawnShape(at, text="<^>∨"[(style - 1) % 4], font=0.4)
        elif (ways := _ways(str(name), style)) and point.spot == "centre" and point.cell in sketch.grid:
            words = (DIRECTIONS[way] for way in ways)
            sketch.marks += [LinkMark("pointer", (point.cell,), custom or hues.BLACK, word) for word in words]
        elif ways and point.spot == "centre":
            strokes += [DrawnStroke((at, at.moved(way, 0.35)), hues.BLACK, 0.03, head=True) for way in ways]
        else:
            kind, text = (form, "") if form in ("star", "cross") else ("drawing", f"{name} {style}"[:40])
            sketch.marks.append(LinkMark(kind, at.around(), custom or hues.BLACK, text))


def _ways(name: str, style: object) -> list[Move]:
    """Where a symbol's arrows point, if it is made of arrows."""
    if name.startswith(_ONE_ARROW) and isinstance(style, int) and 1 <= style <= len(EIGHT_WAYS):
        return [EIGHT_WAYS[style - 1]]
    ways = {"arrow_eight": EIGHT_WAYS, "arrow_cross": EIGHT_WAYS[::2]}.get(name, ())
    return [way for way, drawn in zip(ways, style, strict=False) if drawn] if isinstance(style, list) else []
