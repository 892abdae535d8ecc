"""What a Penpa+ link draws, as plain checked data: its board, its words, and the things on the board."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.file.typography import excerpt
from gridwright.formats.links import hues
from gridwright.formats.penpa.envelope import Envelope, damaged, has_picture, parse_json, unescape
from gridwright.formats.penpa.points import Anchor, Numbering
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell

_SQUARE = ("square", "sudoku", "kakuro")
_SHAPES = {"hex": "hexagonal", "tri": "triangular", "iso": "isometric"}
_MARGIN = 32  # rows or columns that a canvas may have beyond the largest grid


@dataclass(frozen=True)
class Canvas:
    grid: Grid
    points: Numbering
    things: Mapping[str, object]  # by Penpa+'s name for the tool that draws them
    colours: Mapping[str, object]  # the custom colours of those things
    title: str
    author: str
    rules: str
    tags: tuple[str, ...]
    turned: bool  # shown rotated or mirrored
    picture: bool  # shown over a background picture

    def point(self, number: object) -> Anchor:
        found = self.points.point(int(str(number))) if re.fullmatch(r"[0-9]{1,9}", str(number)) else None
        if found is None:
            raise damaged(f"{excerpt(str(number))} is no point of its board")
        return found

    def custom(self, tool: str, key: str | int) -> list[hues.Colour]:
        """The custom colours that replace a thing's own: none, or one for each of its parts."""
        colours = self.colours.get(tool)
        found = dict(enumerate(colours)) if isinstance(colours, list) else colours
        custom = found.get(key) if isinstance(found, dict) else None
        parts = custom if isinstance(custom, list) else [custom]
        return [hues.parse(css) or hues.WHITE for css in parts if css and isinstance(css, str)]

    def colours_of(self, tool: str, key: str | int) -> set[str]:
        return {colour.word for colour in self.custom(tool, key)}

    def keyed(self, tool: str) -> Iterator[tuple[str, tuple[Anchor, ...], list[object]]]:
        """The key, points and settings of each thing that the tool has put on a point, or between two."""
        things = self.things.get(tool) or {}
        if not isinstance(things, dict):
            raise damaged(f"its {excerpt(tool)} drawing cannot be read")
        for key, settings in things.items():
            # A symbol or number on an edge has an E after its point.
            points = tuple(self.point(number.removesuffix("E")) for number in key.split(","))
            yield key, points, settings if isinstance(settings, list) else [settings]

    def marked(self, tool: str) -> Iterator[tuple[tuple[Anchor, ...], list[object], set[str]]]:
        """The points and settings of each such thing, and the words for its custom colours."""
        return ((points, settings, self.colours_of(tool, key)) for key, points, settings in self.keyed(tool))

    def paths(self, tool: str) -> Iterator[tuple[Cells, set[str]]]:
        """The cells and custom colours of each thermometer, arrow or the like."""
        things = self.things.get(tool) or []
        if not isinstance(things, list) or not all(isinstance(path, list) for path in things):
            raise damaged(f"its {excerpt(tool)} drawing cannot be read")
        for i, path in enumerate(things):
            if path:
                yield tuple(self.point(number).cell for number in path), self.colours_of(tool, i)

    def cropped(self, cells: Cells) -> Canvas:
        """This canvas with the grid cut down to the smallest rectangle round `cells`."""
        grid, points = _board(self.points, cells)
        return replace(self, grid=grid, points=points)


def canvas_of(envelope: Envelope) -> Canvas:
    """The drawing in a link. Grids that are not made of squares are refused."""
    lines = [*envelope.lines, *[""] * 19]
    header = [*lines[0].split(","), *[""] * 21]
    if not all(re.fullmatch(r"[0-9]{1,6}", size) for size in header[1:3]):
        raise damaged("it does not give the size of its board")
    if header[0] not in _SQUARE:
        shape = _SHAPES.get(header[0]) or f"of the kind {excerpt(header[0])}"
        raise PuzzleError(f"This Penpa+ grid is {shape}.", suggestion="Gridwright reads only grids of squares.")
    points = Numbering(int(header[2]), int(header[1]))
    if max(points.rows, points.columns) > limits.GRID_SIDE + _MARGIN:
        raise _too_large(points.rows, points.columns)
    things = parse_json(lines[3], "puzzle")
    tags = parse_json(lines[17] or "[]", "genre tag")
    colours = parse_json(lines[14] or "{}", "list of colours") if lines[13] in ("1", '"true"') else {}
    if not isinstance(things, dict) or not isinstance(tags, list):
        raise damaged("its puzzle cannot be read")
    return Canvas(
        *_board(points, _active_cells(points, lines[5], lines[1])),
        things,
        colours if isinstance(colours, dict) else {},
        _plain(header[15].removeprefix("Title:").replace("%2C", ",")),
        _plain(header[16].removeprefix("Author:").replace("%2C", ",")),
        _plain(unescape(header[18])),
        tuple(map(str, tags)),
        header[4] not in ("", "0") or "-1" in header[5:7],
        has_picture(header[21]),
    )


def _plain(markup: str) -> str:
    return html.unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", re.sub(r"(?i)<br\s*/?>|</p>", "\n", markup))).strip()


def _whole_numbers(line: str, what: str) -> list[int]:
    numbers = parse_json(line or "[]", what)
    if not isinstance(numbers, list) or not all(isinstance(number, int) for number in numbers):
        raise damaged(f"its {what} cannot be read")
    return numbers


def _active_cells(points: Numbering, listed: str, margins: str) -> Cells:
    """The cells of the board: those listed or, in the oldest links, all within the margins."""
    active = [points.point(number) for number in accumulate(_whole_numbers(listed, "list of cells"))]
    if active:
        return tuple(point.cell for point in active if point and point.spot == "centre")
    top, bottom, left, right, *_ = [*_whole_numbers(margins, "margin"), 0, 0, 0, 0]
    whole = Grid(points.rows, points.columns).cells
    return tuple(c for c in whole if top < c.row <= points.rows - bottom and left < c.col <= points.columns - right)


def _board(points: Numbering, cells: Cells) -> tuple[Grid, Numbering]:
    if not cells:
        raise PuzzleError("This Penpa+ board has no cells to fill.")
    top, left = min(c.row for c in cells) - 1, min(c.col for c in cells) - 1
    present = {Cell(c.row - top, c.col - left) for c in cells}
    height, width = max(c.row for c in present), max(c.col for c in present)
    if max(height, width) > limits.GRID_SIDE:
        raise _too_large(height, width)
    holes = frozenset(Grid(height, width).cells) - present
    return Grid(height, width, holes), points._replace(top=points.top + top, left=points.left + left)


def _too_large(height: int, width: int) -> PuzzleError:
    return PuzzleError(f"This Penpa+ grid is {height}x{width}, but a side is at most {limits.GRID_SIDE} cells.")
