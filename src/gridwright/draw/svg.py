"""A scene, and how it is painted as SVG."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from math import atan2, degrees, dist

from gridwright.draw.colours import BLACK, WHITE
from gridwright.draw.geometry import (
    LIST_GAP,
    RIM,
    Basic,
    Polyline,
    basics,
    extent,
    is_list,
    outline,
    text_box,
    text_width,
)
from gridwright.draw.marks import Fill, Mark, Point, Shape, Stroke, Text
from gridwright.grid.board import Grid
from gridwright.grid.tilings import Tiling

CELL = 48  # pixels
MARGIN = 0.25
FONTS = "'Source Sans Pro', 'Source Sans 3', Helvetica, Arial, sans-serif"
_NARROWEST_WORDS = 7  # cells: beside a smaller grid, the picture grows to hold its caption
_LONGEST_HEADING = 300  # characters
_NOT_IN_XML = re.compile("[^\t\n\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@dataclass(frozen=True)
class Scene:
    """The marks of one picture, in the order that they are painted, and the words above and below it."""

    grid: Grid
    marks: tuple[Mark, ...]
    title: str = ""
    author: str = ""
    caption: str = ""

    def __repr__(self) -> str:
        return f"<Scene {self.grid}, {len(self.marks)} marks>"

    def _repr_svg_(self) -> str:
        return svg(self)


def _px(length: float) -> str:
    return f"{round(length * CELL, 2):g}"


def _as_text(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", text))


def _path(lines: Iterable[Polyline]) -> str:
    return "".join(
        "M" + " ".join(f"{_px(x)} {_px(y)}" for x, y in line) + ("Z" if line[0] == line[-1] else "") for line in lines
    )


def _stroke(stroke: Stroke) -> str:
    paint = f' fill="{stroke.fill}"' if stroke.fill else ""
    if stroke.colour:
        paint += f' stroke="{stroke.colour}" stroke-width="{_px(stroke.width)}"'
    if stroke.dash:
        paint += f' stroke-dasharray="{" ".join(map(_px, stroke.dash))}"'
    return f'<path d="{_path([stroke.points])}"{paint}/>'


def _circle(shape: Shape) -> str:
    paint = f'fill="{shape.fill or "none"}"' + (f' stroke="{shape.rim}" stroke-width="{_px(RIM)}"' if shape.rim else "")
    (x, y), radius = shape.at, shape.size / 2
    if shape.end is None:
        return f'<circle cx="{_px(x)}" cy="{_px(y)}" r="{_px(radius)}" {paint}/>'
    turn = degrees(atan2(shape.end.y - y, shape.end.x - x))
    return (
        f'<rect x="{_px(x - radius)}" y="{_px(y - radius)}" width="{_px(dist(shape.at, shape.end) + shape.size)}" '
        f'height="{_px(shape.size)}" rx="{_px(radius)}" transform="rotate({turn:.1f} {_px(x)} {_px(y)})" {paint}/>'
    )


def _text(text: Text) -> str:
    patch = ""
    if text.patch:
        (left, top), (right, bottom) = text_box(text)
        patch = (
            f'<rect x="{_px(left - 0.01)}" y="{_px(top)}" width="{_px(right - left + 0.03)}" '
            f'height="{_px(bottom - top)}" fill="{text.patch}"/>'
        )
    # Viewers disagree about dominant-baseline, so the baseline is placed by the height of a digit.
    place = f'x="{_px(text.at.x)}" y="{_px(text.at.y + 0.33 * text.size)}" font-size="{_px(text.size)}"'
    style = (' font-weight="600"' if text.bold else "") + f' text-anchor="{text.anchor}" fill="{text.colour}"'
    style += f' word-spacing="{_px(LIST_GAP * text.size)}"' * is_list(text.text)
    return f"{patch}<text {place}{style}>{_as_text(text.text)}</text>"


def _element(figure: Basic, tiling: Tiling) -> str:
    if isinstance(figure, Fill):
        return f'<path d="{_path(outline(figure.cells, 0, tiling))}" fill="{figure.colour}"/>'
    if isinstance(figure, Stroke):
        return _stroke(figure)
    return _circle(figure) if isinstance(figure, Shape) else _text(figure)


def _wrapped(words: str, size: float, room: float) -> Iterator[str]:
    longest = int(room / size / 1.1)
    for paragraph in words.splitlines():
        line = ""
        for word in paragraph.split():
            whole = text_width(word, size) <= room
            for piece in [word] if whole else [word[i : i + longest] for i in range(0, len(word), longest)]:
                if line and text_width(f"{line} {piece}", size) > room:
                    yield line
                    line = ""
                line = f"{line} {piece}".lstrip()
        yield line


def shortened(heading: str) -> str:
    """A title or a name, cut off if it is endless."""
    return heading if len(heading) <= _LONGEST_HEADING else f"{heading[:_LONGEST_HEADING]}…"


def _with_words(scene: Scene, low: Point, high: Point) -> tuple[list[Text], Point, Point]:
    """The heading above the marks and the caption below them, and the corners of the whole."""
    if not (scene.title or scene.author or scene.caption):
        return [], low, high
    room = max(high.x - low.x, _NARROWEST_WORDS)
    middle, scale = (low.x + high.x) / 2, max(1, room / 12)
    left, top, bottom, lines = middle - room / 2, low.y - 0.12 * bool(scene.title or scene.author), high.y, []
    for words, size, bold in ((scene.author and f"by {scene.author}", 0.32, False), (scene.title, 0.46, True)):
        for line in reversed(list(_wrapped(shortened(words), size * scale, room))):
            top -= size * scale * 1.25
            lines.append(Text(line, Point(middle, top + size * scale * 0.6), size * scale, BLACK, bold=bold))
    bottom += 0.2 * bool(scene.caption)
    for line in _wrapped(scene.caption, 0.3 * scale, room):
        bottom += (0.39 if line else 0.14) * scale
        lines.append(Text(line, Point(left, bottom - 0.2 * scale), 0.3 * scale, BLACK, "start"))
    return [line for line in lines if line.text], Point(left, top), Point(left + room, bottom)


def svg(scene: Scene) -> str:
    """The scene as an SVG document. The grid's top-left corner is (0, 0), and a cell is CELL units wide.

    The marks of each clue lie in groups with `data-clue`, their clue's position in the model.
    """
    body, points, tiling = [], list[Point](), scene.grid.tiling
    for mark in scene.marks:
        figures = list(basics(mark.figure, tiling))
        points.extend(point for figure in figures for point in extent(figure))
        painted = "".join(_element(figure, tiling) for figure in figures)
        body.append(painted if mark.clue is None else f'<g data-clue="{mark.clue}">{painted}</g>')
    xs, ys = [p.x for p in points], [p.y for p in points]
    words, low, high = _with_words(scene, Point(min(xs), min(ys)), Point(max(xs), max(ys)))
    # Whole pixels, so that the grid's lines are equally sharp in a PNG.
    x, y = (round((edge - MARGIN) * CELL) for edge in low)
    width, height = (round((far + MARGIN) * CELL) - near for far, near in zip(high, (x, y), strict=True))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{x} {y} {width} {height}" role="img" font-family="{FONTS}" '
            'fill="none" stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{_as_text(scene.title or f'A {scene.grid} puzzle')}</title>",
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{WHITE}"/>',
            *body,
            *map(_text, words),
            "</svg>\n",
        ]
    )
