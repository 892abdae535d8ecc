"""Draws what a solver writes in, each layer in a notation of its own."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil, dist, sqrt
from typing import TYPE_CHECKING, Protocol

from gridwright.draw.clue_marks import CluePainter
from gridwright.draw.colours import (
    ALERT,
    ANSWER,
    ANSWER_WASH,
    BLACK,
    FAINT,
    PALE_SHADE,
    SHADE,
    WHITE,
    colours_for,
    is_dark,
    tint,
)
from gridwright.draw.geometry import BOLD, RIM, Polyline, between, text_width
from gridwright.draw.marks import Figure, Fill, Level, Mark, Point, Shape, Stroke, Text, centre
from gridwright.draw.seating import fitted, seated
from gridwright.grid.cells import COMPASS, Cell, parse_cell
from gridwright.puzzle.document import Fact, Solution

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

Tokens = dict[Cell, str]
Placed = tuple[Figure, Level]

DIGIT = 0.7
_LOOP = 0.1


class HiddenValue(Protocol):
    """A value that only has to exist, such as a box's type."""

    @property
    def name(self) -> str: ...
    @property
    def cells(self) -> Sequence[Cell]: ...
    @property
    def value(self) -> str: ...
    @property
    def determined(self) -> bool | None: ...
    @property
    def is_path(self) -> bool: ...


def by_cell(solution: Solution | None) -> dict[str, Tokens]:
    """Each layer's decided tokens.

    >>> by_cell({"digits": ["1 ?", ". 2"]})
    {'digits': {r1c1: '1', r2c1: '.', r2c2: '2'}}
    """
    return {
        layer: {
            Cell(r, k): token for r, row in enumerate(rows, 1) for k, token in enumerate(row.split(), 1) if token != "?"
        }
        for layer, rows in (solution or {}).items()
    }


def parts_of(labels: Tokens) -> list[list[Cell]]:
    """The cells of each label, in reading order."""
    parts: dict[str, list[Cell]] = {}
    for cell in sorted(labels):
        if labels[cell] != ".":
            parts.setdefault(labels[cell], []).append(cell)
    return list(parts.values())


def shared_side(one: Cell, other: Cell) -> Polyline:
    """The two ends of the side between two neighbours, top or left first."""
    along = (abs(one.col - other.col), abs(one.row - other.row))
    return tuple(centre(one, other).moved(along, half) for half in (-0.5, 0.5))


def borders(labels: Tokens, model: Model, outside: str | None = None) -> list[Polyline]:
    """The sides between cells whose labels are known to differ. `outside` is the label of what is no cell."""
    sides = []
    for row in range(model.grid.height + 1):
        for col in range(model.grid.width + 1):
            cell = Cell(row, col)
            for other in (cell.step((0, 1)), cell.step((1, 0))):
                pair = {labels.get(c) if c in model.grid else outside for c in (cell, other)}
                if len(pair) == 2 and None not in pair:
                    sides.append(shared_side(cell, other))
    return sides


def has_badge(hidden: HiddenValue) -> bool:
    return bool(hidden.cells) and len(hidden.value) <= 8 and not hidden.is_path


class AnswerPainter:
    """Draws layers, candidates and hidden values in the room that the clues left."""

    def __init__(
        self,
        model: Model,
        clues: CluePainter,
        notation: Mapping[str, str],
        known: dict[str, Tokens],
        fog: Collection[Cell],
    ) -> None:
        self._model, self._clues, self._notation = model, clues, notation
        self._fog = fog
        self._seating = clues.seating.copy()
        self._known = {layer: {c: t for c, t in cells.items() if c in model.grid} for layer, cells in known.items()}
        self._has_digits = "digits" in model.layers
        named = set(self._known.get("colours", {}).values()) - {"."}
        self.palette = colours_for(named, clues.palette)

    def layers(self) -> Iterator[Mark]:
        painters = {
            "digits": self._digits, "shading": self._shading, "regions": self._regions, "groups": self._groups,
            "sizes": self._sizes, "colours": self._colours, "loop": self._loop,
        }  # fmt: skip
        for layer, tokens in self._known.items():
            yield from (Mark(*placed, layer) for placed in painters.get(layer, self._other)(tokens))

    def _free(self, cell: Cell) -> bool:
        """Whether the middle of the cell is there to be written in. Under fog, a gap would give a clue away."""
        if cell in self._fog:
            return True
        dark = is_dark(self._clues.grounds.get(cell, WHITE))
        return not (dark or self._seating.taken(cell) or cell in self._model.document.givens)

    def _digits(self, tokens: Tokens) -> Iterator[Placed]:
        for cell, token in tokens.items():
            if self._free(cell) and token == ".":
                yield Shape("cross", centre(cell), 0.16, FAINT), Level.WRITING
            elif self._free(cell):
                yield Text(token, centre(cell), fitted(token, DIGIT, 0.76), ANSWER), Level.WRITING

    def _shading(self, tokens: Tokens) -> Iterator[Placed]:
        notation = self._notation.get("shading", "fill")
        shaded = [cell for cell, token in tokens.items() if token == "#"]
        shade = PALE_SHADE if self._has_digits else SHADE
        if notation == "outline":
            yield from ((Stroke(side, ANSWER, _LOOP), Level.OVER) for side in borders(tokens, self._model, "."))
        elif notation == "fill":
            tinted = self._clues.grounds.keys() | self._known.get("colours", {}).keys()
            yield Fill(tuple(cell for cell in shaded if cell not in tinted), shade), Level.TINT
            yield from ((Shape("square", centre(c), 0.8, shade), Level.TINT) for c in shaded if c in tinted)
        else:
            colour = shade if self._has_digits else ANSWER
            yield from ((Shape(notation, centre(cell), 0.74, colour), Level.SHAPES) for cell in shaded)
        if len(tokens) < len(self._model.grid.cells):  # while some are undecided, the others must show it
            for cell in (cell for cell, token in tokens.items() if token != "#"):
                at = centre(cell)
                if self._has_digits or "loop" in self._model.layers or not self._free(cell):
                    at = at.moved((1, -1), 0.37)
                yield Shape("circle", at, 0.11, ANSWER), Level.WRITING
            if notation == "outline":
                yield Fill(tuple(shaded), tint(ANSWER_WASH)), Level.TINT

    def _regions(self, labels: Tokens) -> Iterator[Placed]:
        fixed = {frozenset(cells) for cells in self._model.outlines}
        if not fixed.issuperset(map(frozenset, parts_of(labels))):
            yield from ((Stroke(side, ANSWER, BOLD * 1.3), Level.OVER) for side in borders(labels, self._model, "."))

    def _groups(self, labels: Tokens) -> Iterator[Placed]:
        # Within regions, groups have the thinner line.
        width = BOLD * (0.75 if self._model.outlines or "regions" in self._model.layers else 1.2)
        yield from ((Stroke(side, ANSWER, width), Level.GRID) for side in borders(labels, self._model))

    def _sizes(self, tokens: Tokens) -> Iterator[Placed]:
        if not self._has_digits and self._notation.get("groups") != "outline":
            for cell, token in tokens.items():
                if self._free(cell) and token != ".":
                    yield Text(token, centre(cell), 0.42, ANSWER), Level.WRITING

    def _colours(self, tokens: Tokens) -> Iterator[Placed]:
        for cells in parts_of(tokens):
            yield Fill(tuple(cells), tint(self.palette[tokens[cells[0]]])), Level.GROUND
        # An initial in each patch of colour, for those who cannot tell the colours apart.
        groups = self._known.get("groups", {})
        initials = len({name[0].upper() for name in self.palette}) == len(self.palette)
        for cells in parts_of(
            {cell: f"{groups.get(cell, cell)} {name}" for cell, name in tokens.items() if name != "."}
        ):
            name = tokens[cells[0]]
            if cells[0] not in self._clues.grounds:
                yield self._aside(name[0].upper() if initials else name, cells[0], BLACK), Level.WRITING

    def _loop(self, tokens: Tokens) -> Iterator[Placed]:
        for cell, exits in tokens.items():
            for move in (COMPASS[way] for way in exits if way in COMPASS):
                yield self._loop_stroke(centre(cell), centre(cell).moved(move, 0.5))
            for other in filter(None, map(parse_cell, re.findall(r"r\d+c\d+", exits))):  # a slanting step or a leap
                yield self._loop_stroke(centre(cell), centre(cell, other))

    def _loop_stroke(self, start: Point, end: Point) -> Placed:
        if self._has_digits:
            return Stroke((start, end), ANSWER_WASH, _LOOP * 1.5), Level.SHAPES
        return Stroke((start, end), ANSWER, _LOOP), Level.OVER

    def _other(self, tokens: Tokens) -> Iterator[Placed]:
        yield from ((self._aside(token, cell, ANSWER), Level.WRITING) for cell, token in tokens.items() if token != ".")

    def _aside(self, words: str, cell: Cell, colour: str) -> Text:
        return seated(words, cell, self._seating.seat(cell, (1, 1)), 0.24, colour)

    def links(self, facts: Sequence[Fact]) -> Iterator[Mark]:
        """What is known between neighbours before a whole part is: borders, ties, and steps of a loop."""
        inside = {(fact.layer, fact.cell) for fact in facts if fact.token == "." and not fact.holds}
        for fact in facts:
            other = fact.cell.step(COMPASS[fact.token]) if fact.token in COMPASS else parse_cell(fact.token)
            decided = self._known.get(fact.layer, {})
            if other and dist(fact.cell, other) == 1 and not (fact.cell in decided and other in decided):
                pair = (fact.cell, other)
                held = any(
                    (fact.layer, c) in inside or "." not in self._model.layers[fact.layer].tokens(c) for c in pair
                )
                yield from (Mark(*placed, fact.layer) for placed in self._link(fact, other, held))

    def _link(self, fact: Fact, other: Cell, held: bool) -> Iterator[Placed]:
        pair = sorted((fact.cell, other))
        if fact.layer == "loop":
            if fact.holds:
                yield self._loop_stroke(centre(pair[0]), centre(pair[1]))
            else:
                yield Shape("cross", centre(*pair), 0.12, FAINT), Level.OVER
        elif fact.holds:
            ends = tuple(between(centre(*pair), centre(cell), 0.13) for cell in pair)
            yield Stroke(ends, ANSWER, RIM), Level.OVER
        elif held:  # two cells in no part are apart too, but have no border between them
            yield Stroke(shared_side(*pair), ANSWER, BOLD * 0.75), Level.GRID

    def hidden(self, values: Iterable[HiddenValue]) -> Iterator[Mark]:
        """A badge in the last cell of what each value belongs to. One that could differ ends in a question mark.

        A path is drawn as a loop is, unless it could run another way.
        """
        for hidden in values:
            if hidden.is_path:
                steps = (self._loop_stroke(centre(a), centre(b)) for a, b in pairwise(hidden.cells))
                yield from (Mark(stroke, level, "hidden") for stroke, level in steps if hidden.determined is not False)
            elif has_badge(hidden):
                cell = max(hidden.cells)
                words = hidden.value + "?" * (hidden.determined is False)
                at = centre(cell).moved(self._seating.seat(cell, (1, 1)), 0.36)
                reach = max(0, text_width(words, 0.27) - 0.17) / 2
                badge = Shape(
                    "circle", at.moved((0, -reach)), 0.34, ANSWER, WHITE, at.moved((0, reach)) if reach else None
                )
                yield Mark(badge, Level.WRITING, "hidden")
                yield Mark(Text(words, at, 0.27, WHITE, bold=True), Level.WRITING, "hidden")

    def candidates(
        self, open_cells: Mapping[str, Mapping[Cell, Sequence[str]]], struck: Mapping[Cell, set[str]]
    ) -> Iterator[Mark]:
        """Pencil marks: each digit in a place of its own, a cross for 'may be empty', a ring for 'holds a digit'."""
        layer = "digits" if self._has_digits else "sizes"
        cells = {cell: {*tokens} for cell, tokens in open_cells.get(layer, {}).items()}
        every = {token for tokens in (*cells.values(), *struck.values()) for token in tokens}
        some_empty = layer == "digits" and ("." in every or "." in self._known.get(layer, {}).values())
        order = sorted((every | set(map(str, self._model.digits if self._has_digits else ()))) - {"."}, key=_by_value)
        for cell in filter(self._free, sorted(cells.keys() | struck.keys() - self._known.get(layer, {}).keys())):
            gone = struck.get(cell, set())
            tokens = cells.get(cell, set()) - (gone & {"."})
            figures = list(self._pencil(cell, order, (tokens | gone) - {"."}, gone))
            if some_empty and (tokens or "." in gone):
                at = centre(cell).moved((-1, 1), 0.39)
                figures.append(
                    Shape("cross", at, 0.1, FAINT) if "." in tokens else Shape("circle", at, 0.12, "", ANSWER)
                )
            yield from (Mark(figure, Level.WRITING, "candidates") for figure in figures)

    def _pencil(self, cell: Cell, order: list[str], tokens: set[str], gone: set[str]) -> Iterator[Figure]:
        if len(order) > 16:  # too many for a place each
            order = [token for token in order if token in tokens]
        if len(order) > 16:
            order, tokens = [*order[:14], "…", order[-1]], tokens | {"…"}
        across = max(2, ceil(sqrt(len(order))))
        down = ceil(len(order) / across)
        crowded = self._seating.taken(cell, (-1, -1)) or self._seating.taken(cell, (-1, 0))
        middle, pitch = centre(cell).moved((0.1 * crowded, 0)), min(0.3, (0.66 if crowded else 0.78) / across)
        for i, token in enumerate(order):
            if token in tokens:
                at = middle.moved((i // across - (down - 1) / 2, i % across - (across - 1) / 2), pitch)
                yield Text(token, at, fitted(token, pitch * 1.08, pitch), ALERT if token in gone else ANSWER)
                if token in gone:
                    yield Stroke(tuple(at.moved((1, -1), pitch * half) for half in (-0.42, 0.42)), ALERT, 0.02)


def _by_value(token: str) -> tuple[int, str]:
    return len(token), token
