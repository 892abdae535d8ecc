"""Draws clues: each style at each of its places."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import dist
from typing import TYPE_CHECKING

from gridwright.draw.board_marks import left_open
from gridwright.draw.colours import BLACK, HOLE, NAMED, WHITE, colours_for, find_colour, ink, is_dark, tint
from gridwright.draw.geometry import BOLD, between, covers, text_width
from gridwright.draw.layout import Layout
from gridwright.draw.legend import Drawn, Kind, Legend, is_scattered, letters, parts, pieces
from gridwright.draw.marks import Border, Figure, Fill, Heading, Level, Mark, Point, Shape, Stroke, Text
from gridwright.draw.seating import CORNER_TEXT, MIDDLE, Seating, fitted, in_rows, seated
from gridwright.draw.spots import Spot, filled_in
from gridwright.draw.style import SEATS, SHAPES, Style
from gridwright.grid.board import Cells, Outside, opposite
from gridwright.grid.cells import WAYS, Cell, Move

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

Placed = tuple[Figure, Level]

CAGE_INSET = 0.09
_FURTHEST = 34  # places outside the grid along one line, enough for the longest list of a nonogram
_SMALL_LETTERS = "abcdefghjkmnpqrstuwyz"
_LINES = {"tiny": 0.045, "small": 0.1, "medium": 0.19, "": 0.19, "large": 0.3}
_IN_CELLS = {"tiny": 0.2, "small": 0.4, "medium": 0.56, "": 0.76, "large": 0.86}
_BETWEEN_CELLS = {"tiny": 0.18, "small": 0.22, "medium": 0.34, "": 0.27, "large": 0.5}
_TEXTS = {"tiny": 0.22, "small": 0.3, "medium": 0.44, "large": 0.66}


def _trimmed(points: tuple[Point, ...], shapes: list[Shape]) -> tuple[Point, ...]:
    """The line from where it first leaves the shapes."""
    while len(points) > 1 and any(covers(shape, points[0]) for shape in shapes):
        near = dist(points[0], points[1]) < 0.03
        points = points[1:] if near else (between(points[0], points[1], 0.02), *points[1:])
    return points


def _clear_of_rings(figures: list[Placed]) -> Iterator[Placed]:
    """The figures of one clue, with its lines stopped at the rims of its hollow shapes."""
    rings = [figure for figure, _ in figures if isinstance(figure, Shape) and figure.rim and not figure.fill]
    for figure, level in figures:
        if isinstance(figure, Stroke) and rings:
            wider = [ring._replace(size=ring.size + figure.width) for ring in rings]
            figure = figure._replace(points=_trimmed(_trimmed(figure.points, wider)[::-1], wider)[::-1])
            if len(figure.points) < 2:
                continue
        yield figure, level


class CluePainter:
    """Draws the clues of one puzzle. Afterwards `seating` and `grounds` say what they left free and what they tint."""

    def __init__(self, model: Model, legend: Legend) -> None:
        self._model, self._legend = model, legend
        self.layout = Layout(model.grid)
        self._digits = "digits" in model.layers
        self._painted: set[object] = set()
        self._stacks: dict[object, list[object]] = {}
        places = (place for kind in legend.kinds for place in kind.places)
        self._ringed = {cell for style, spot in places if style.hollow for cell in spot.cells}  # a rim would cross text
        self.seating = Seating()
        self.grounds: dict[Cell, str] = dict.fromkeys(model.grid.holes - model.grid.gaps, HOLE)
        self.palette = colours_for(
            filled_in(style.colour, drawn.clue.arguments)
            for kind in legend.kinds
            for drawn in kind.clues
            for style in kind.styles
            if drawn.clue and "{" in style.colour
        )

    def marks(self) -> list[Mark]:
        clues = [(kind, drawn) for kind in self._legend.kinds for drawn in kind.clues]
        for _, drawn in clues:
            for style, spot in drawn.places:
                if style.kind == "fill":
                    self.grounds.update(dict.fromkeys(spot.cells, self._ground(self._resolved(style, spot, drawn))))
        marks = [Mark(*placed, "clue", drawn.position) for kind, drawn in clues for placed in self._clue(kind, drawn)]
        marks += [
            Mark(Shape("square", self.layout.centre(c), 1, HOLE), Level.TINT, "hole")
            for c in self._margin_of_splits(marks)
        ]
        for kind in self._legend.kinds:
            small = letters(_SMALL_LETTERS)
            for drawn in kind.clues:
                if label := kind.tag + (next(small) if kind.lettered and is_scattered(drawn, self._model.grid) else ""):
                    marks += [Mark(*placed, "tag", drawn.position) for placed in self._labels(label, drawn)]
        return marks

    def _margin_of_splits(self, marks: list[Mark]) -> list[Cell]:
        """The cells that complete a row or column of sums outside the grid."""
        grid = self._model.grid
        splits = {m.figure.at.cell for m in marks if isinstance(m.figure, Shape) and m.figure.form == "split"}
        rows = range(min([1, *(cell.row for cell in splits)]), grid.height + 1)
        columns = range(min([1, *(cell.col for cell in splits)]), grid.width + 1)
        return [cell for r in rows for k in columns if not grid.spans(cell := Cell(r, k)) and cell not in splits]

    def _resolved(self, style: Style, spot: Spot, drawn: Drawn) -> Style:
        """The style with this clue's arguments put in, and its colour as #rrggbb."""
        arguments = drawn.clue.arguments if drawn.clue else {}
        colour = filled_in(style.colour, arguments)
        text = filled_in(style.text, arguments) or spot.text
        if "{" in style.colour and not text:
            text, style = colour[:1].upper(), style._replace(at=style.at or "bottom-right")  # for want of colour
        return style._replace(
            colour=find_colour(colour) or (self.palette[colour] if colour else ""),
            text=" ".join(text.split()),
            towards=filled_in(style.towards, arguments).lower(),
        )

    def _clue(self, kind: Kind, drawn: Drawn) -> Iterator[Placed]:
        figures: list[Placed] = []
        alone = len(drawn.places) == 1
        for template, spot in drawn.places:
            style = self._resolved(template, spot, drawn)
            if style.kind in SHAPES or style.kind == "text":
                for cells in pieces(style, spot, self._model.grid):
                    # Two rules on one circle draw it once; two arrows from one circle each need it, to stop at it.
                    look = (style._replace(of="", when="", place=None), cells, spot.move)  # type: ignore[arg-type]
                    if look not in self._painted or not (alone or style.kind == "text"):
                        self._painted.add(look)
                        figures += self._symbol(style, spot._replace(cells=cells))
            elif style.kind == "line":
                figures += self._line(style, spot)
            elif style.kind == "split":
                figures += self._split(style, spot)
            else:
                figures += self._area(style, spot, edged=len(kind.clues) > 1 and len(spot.cells) > 1)
        return _clear_of_rings(figures)

    def _line(self, style: Style, spot: Spot) -> Iterator[Placed]:
        cells, layout = spot.cells, self.layout
        stretches = [list(stretch) for stretch in layout.line(cells)]
        # A line that shares a step with an earlier one of another look is thinner, so that both show.
        look = (style.colour, style.size, style.dashed)
        depth = max((self._stacked(frozenset(step), look) for step in pairwise(cells)), default=0)
        width = max(_LINES["tiny"], _LINES[style.size] * 0.5**depth)
        if style.extend and len(cells) > 1:
            stretches[0][0] = stretches[0][0].moved(layout.heading(cells[1], cells[0]), 0.5)
            stretches[-1][-1] = stretches[-1][-1].moved(layout.heading(cells[-2], cells[-1]), 0.5)
        colour = style.colour or NAMED["grey"]
        dash = (0.1, 0.07 + width * 1.25) if style.dashed else ()
        if len(cells) > 1:
            colour = ink(colour) if width < _LINES["small"] and not depth else colour
            for points in stretches:
                yield Stroke(tuple(points), colour, width, dash, style.head and points is stretches[-1]), Level.LINES
        else:
            yield Shape("circle", layout.at(cells[0]), width * 2, colour), Level.LINES
        if style.text:
            yield from self._on_line(style.text, cells, colour)

    def _on_line(self, words: str, cells: Cells, colour: str) -> Iterator[Placed]:
        """A roundel on the first step of the line that has room."""
        steps = [self.layout.centre(*step) for step in pairwise(cells) if self._model.grid.touch(*step)]
        if not steps or len(words) > 3:
            yield self._small(words, cells[0], SEATS["top-left"]), Level.WRITING
            return
        at = self.seating.first_free(steps)
        size = max(0.34, text_width(words, 0.27) + 0.12)
        yield Shape("circle", at, size, colour), Level.OVER
        yield Text(words, at, 0.27, WHITE if is_dark(colour) else BLACK, bold=True), Level.WRITING

    def _ground(self, style: Style) -> str:
        return HOLE if style.colour == BLACK else tint(style.colour or NAMED["silver"])

    def _area(self, style: Style, spot: Spot, edged: bool) -> Iterator[Placed]:
        cells = tuple(sorted(set(spot.cells)))
        if style.kind == "outline" and spot.kind == "Edge":
            for ends in self.layout.side(*cells):
                yield Stroke(ends, ink(style.colour or BLACK), BOLD), Level.OUTLINES
        elif style.kind == "outline":
            yield Border(cells, ink(style.colour or BLACK), BOLD), Level.OUTLINES
        elif style.kind == "cage":
            inset = CAGE_INSET + 0.055 * min(4, self.seating.depth(("cage", cell) for cell in cells))
            width = 0.035 if style.colour else 0.022
            cage = Border(cells, ink(style.colour or BLACK), width, inset, (0.075, 0.055 + width))
            yield from ((figure, Level.LINES) for figure in left_open(cage, self.layout))
        else:
            ground = self._ground(style)
            depth = self.seating.depth(("fill", cell) for cell in cells)
            if depth and not is_dark(ground):
                yield Border(cells, style.colour or ground, 0.1, min(0.3, 0.1 * depth)), Level.SHAPES
            else:
                yield Fill(cells, ground), Level.TINT
                if edged and not is_dark(ground):
                    yield Border(cells, ink(ground), 0.025, 0.05), Level.SHAPES
        if style.text and style.kind == "fill" and spot.kind == "Cell":
            yield from self._cell_text(style._replace(colour=""), cells[0])
        elif style.text:
            label = self._small(style.text, cells[0], SEATS.get(style.at, (-1, -1)))
            yield label._replace(patch=self.grounds.get(cells[0], WHITE) * (style.kind == "cage")), Level.WRITING

    def _split(self, style: Style, spot: Spot) -> Iterator[Placed]:
        first = spot.cells[0]
        move = WAYS.get(style.towards) or (
            (int(spot.cells[1].row > first.row), int(spot.cells[1].col > first.col)) if len(spot.cells) > 1 else None
        )
        if move is None:
            move = (1, 0) if first.step((0, -1)) in self._model.grid else (0, 1)
        cell = first if spot.kind == "Cell" else first.step(opposite(move))
        if not self.seating.depth([("split", cell)]):
            yield Shape("split", self.layout.centre(cell), 1, HOLE), Level.SHAPES
        if style.text:
            at = self.layout.centre(cell).moved((0.22, -0.2) if move[0] else (-0.2, 0.21))
            yield Text(style.text, at, fitted(style.text, 0.38, 0.46), WHITE, bold=True), Level.WRITING

    def _symbol(self, style: Style, spot: Spot) -> Iterator[Placed]:
        if spot.kind == "Outside":
            return self._outside(style, spot)
        if spot.kind in ("Edge", "Corner") or spot.cells[0].is_point:
            return (placed for at in self.layout.centres(*spot.cells) for placed in self._between(style, spot, at))
        if style.kind == "text":
            return self._cell_text(style, min(spot.cells))
        return self._cell_shape(style, spot.cells)

    def _shape(self, style: Style, at: Point, size: float, rimmed: bool = False) -> Shape:
        colour = style.colour or (WHITE if style.kind in ("circle", "square", "diamond") else BLACK)
        if style.hollow or style.kind == "pill":
            return Shape(style.kind, at, size, "", BLACK if colour == WHITE else ink(colour))
        if style.kind in ("cross", "chevron"):
            return Shape(style.kind, at, size, ink(colour))
        return Shape(style.kind, at, size, colour, BLACK if rimmed or colour == WHITE else "")

    def _inscribed(self, words: str, shape: Shape, size: float) -> Text:
        words = in_rows(words)
        size = fitted(words, size, shape.size * 0.76, shape.size * 0.8)
        return Text(words, shape.at, size, WHITE if shape.fill and is_dark(shape.fill) else BLACK)

    def _cell_shape(self, style: Style, cells: Cells) -> Iterator[Placed]:
        cell = cells[0]
        if style.kind == "chevron":
            sides = [self.layout.along(move) for move in self._model.grid.tiling.orthogonal]
            for move in sides if style.towards not in WAYS else [WAYS[style.towards]]:
                if style.head:
                    shaft = (self.layout.centre(cell), self.layout.centre(cell).moved(move, 0.43))
                    yield Stroke(shaft, ink(style.colour or BLACK), 0.03, head=True), Level.OVER
                    continue
                way = (-move[0], -move[1]) if style.towards == "in" else move
                chevron = self._shape(style, self.layout.centre(cell).moved(move, 0.39), 0.17)
                yield chevron._replace(towards=way), Level.OVER
            return
        shape = self._shape(
            style, self.layout.centre(cell), _IN_CELLS[style.size] * (1.18 if style.kind == "diamond" else 1)
        )
        if style.kind == "pill":
            shape = shape._replace(form="circle", end=self.layout.centre(cells[-1]) if cells[-1] != cell else None)
        elif style.at in SEATS:
            seat = self.seating.seat(cell, SEATS[style.at])
            shape = shape._replace(at=self.layout.seat(cell, seat, 0.3), size=0.3 if style.text else 0.22)
        elif style.at != "start":
            shape = shape._replace(size=shape.size * 0.8 ** self._stacked((cell, shape.form), shape))
        if shape.fill and is_dark(shape.fill) and self._digits and shape.size > 0.5 and cell in self._model.grid:
            shape = shape._replace(fill=NAMED["grey"], rim=shape.fill)  # a digit must be read on top
        yield shape, Level.OVER if style.at in SEATS else Level.SHAPES if shape.fill else Level.LINES
        if style.text and style.at not in SEATS and self._holds_digit(cell):
            yield self._small(style.text, cell, SEATS["top-left"]), Level.WRITING
        elif style.text:
            self.seating.depth([(cell, MIDDLE)] * (style.at not in SEATS))
            yield self._inscribed(style.text, shape, 0.56), Level.WRITING

    def _stacked(self, place: object, look: object) -> int:
        """How many other looks came to this place first."""
        stack = self._stacks.setdefault(place, [])
        if look not in stack:
            stack.append(look)
        return stack.index(look)

    def _holds_digit(self, cell: Cell) -> bool:
        return self._digits and not is_dark(self.grounds.get(cell, WHITE))

    def _pen(self, cell: Cell, colour: str = "") -> str:
        return WHITE if is_dark(self.grounds.get(cell, WHITE)) else ink(ink(colour or BLACK))

    def _small(self, words: str, cell: Cell, wish: Move, size: float = CORNER_TEXT, colour: str = "") -> Text:
        text = seated(self.layout, words, cell, self.seating.seat(cell, wish), size, self._pen(cell, colour))
        return text._replace(patch=self.grounds.get(cell, WHITE)) if cell in self._ringed else text

    def _cell_text(self, style: Style, cell: Cell) -> Iterator[Placed]:
        way = WAYS.get(style.towards)
        if not style.text and not way:
            return
        if style.at in SEATS or self._holds_digit(cell) or self.seating.taken(cell):
            wish = SEATS[style.at if style.at in SEATS else "top" if " " in style.text else "top-left"]
            words = style.text + (_ARROWS[way] if way else "")
            size = min(0.38, _TEXTS.get(style.size, 0.33 if self._digits else 0.38))
            yield self._small(words, cell, wish, size, style.colour), Level.WRITING
            return
        self.seating.seat(cell, MIDDLE)
        words = in_rows(style.text)
        size = fitted(words, _TEXTS.get(style.size, 0.56 if way else 0.66), 0.56 if way else 0.8)
        yield Text(words, self.layout.centre(cell), size, self._pen(cell, style.colour), towards=way), Level.WRITING

    def _between(self, style: Style, spot: Spot, middle: Point) -> Iterator[Placed]:
        way = self.layout.heading(spot.cells[0], spot.cells[-1])
        along = (way[1], way[0] if not all(way) else -way[0]) if spot.kind == "Edge" else (0, 1.6)
        at = self.seating.first_free([middle.moved(along, shift) for shift in (0, 0.3, -0.3)])
        if style.kind == "text":
            size = fitted(style.text, _TEXTS.get(style.size, 0.38), 0.6)
            yield Text(style.text, at, size, ink(ink(style.colour or BLACK)), bold=True, patch=WHITE), Level.WRITING
            return
        size = _BETWEEN_CELLS[style.size] * (1.4 if style.kind == "diamond" else 1)
        if style.text and not style.size:
            size = {"Corner": 0.66, "Edge": 0.38}.get(spot.kind, 0.56)
        shape = self._shape(style._replace(kind="circle") if style.kind == "pill" else style, at, size, rimmed=True)
        if style.kind == "chevron":
            shape = shape._replace(towards=WAYS.get(style.towards, way), size=size * 1.2)
        yield shape if shape.fill else shape._replace(fill=WHITE), Level.OVER
        if style.text:
            yield self._inscribed(style.text, shape, 0.3 if spot.kind in ("Edge", "Corner") else 0.42), Level.WRITING

    def _inwards(self, spot: Spot) -> Heading:
        return self.layout.along(self._model.grid.inwards(Outside(spot.cells[0], spot.move)))

    def _outside(self, style: Style, spot: Spot) -> Iterator[Placed]:
        if style.kind == "text" and re.fullmatch(r"[\d?]+( [\d?]+)+", style.text):
            # A list of numbers, as in a nonogram, takes a place for each and ends next to the grid.
            for number in reversed(style.text.split()):
                yield from self._outside(style._replace(text=number), spot)
            return
        first, inwards = self.layout.centre(spot.cells[0]), self._inwards(spot)
        slants = all(inwards)
        at = self.seating.first_free([first.moved(inwards, -far) for far in range(1, _FURTHEST)])
        if style.kind == "text":
            size = fitted(style.text, _TEXTS.get(style.size, 0.44 if slants else 0.54), 0.62 if slants else 0.9)
            way = inwards if slants else WAYS.get(style.towards)
            yield Text(style.text, at, size, ink(ink(style.colour or BLACK)), towards=way), Level.WRITING
            return
        shape = self._shape(style._replace(kind="circle") if style.kind == "pill" else style, at, 0.7)
        yield shape._replace(towards=inwards), Level.OVER
        if style.text:
            yield self._inscribed(style.text, shape, 0.46), Level.WRITING

    def _labels(self, label: str, drawn: Drawn) -> Iterator[Placed]:
        """The label on each separate part of a clue."""
        for template, spot in parts(drawn, self._model.grid):
            if (look := (label, spot.cells, spot.move)) in self._painted:
                continue
            self._painted.add(look)
            style = self._resolved(template, spot, drawn)
            if style.kind == "line":
                yield from self._on_line(label, spot.cells, style.colour or NAMED["grey"])
            elif spot.kind == "Outside":
                tagged = [
                    self.layout.centre(spot.cells[0]).moved(self._inwards(spot), -far).moved((-0.32, 0.36))
                    for far in range(1, 9)
                ]
                yield Text(label, self.seating.first_free(tagged), 0.24, BLACK, bold=True), Level.WRITING
            elif spot.kind in ("Edge", "Corner"):
                at = self.layout.centre(*spot.cells).moved((-0.25, 0.2))
                yield Text(label, at, 0.22, BLACK, bold=True), Level.WRITING
            else:
                text = self._small(label, min(spot.cells), SEATS["top-right"], 0.24)
                patch = self.grounds.get(min(spot.cells), WHITE) * (style.kind == "cage")
                yield text._replace(bold=True, patch=patch), Level.WRITING


_ARROWS: Mapping[Move, str] = {WAYS[arrow]: arrow for arrow in "↑↓←→↖↗↙↘"}
