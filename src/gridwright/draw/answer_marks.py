"""Draws what a solver writes in, each layer in a notation of its own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil, sqrt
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
    mixed,
    tint,
)
from gridwright.draw.geometry import BOLD, RIM, Polyline, text_width
from gridwright.draw.layout import Layout
from gridwright.draw.marks import Figure, Fill, Level, Mark, Shape, Stroke, Text
from gridwright.draw.seating import fitted, seated
from gridwright.draw.symbols import symbol
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell, parse_cell
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY, SHADED, Layer, Role, Sizes, Tokens, Values
from gridwright.puzzle.lines import LONE, Line
from gridwright.puzzle.solution import parts_of

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

Placed = tuple[Figure, Level]

DIGIT = 0.7
_LOOP = 0.1
_INKS = (ANSWER, "#b3540e", "#1d7a3e", "#8338b0")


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


def borders(labels: Tokens, grid: Grid, outside: str | None = None) -> list[Polyline]:
    """The sides between cells whose labels are known to differ. `outside` is the label of what is no cell."""
    layout, sides = Layout(grid), []
    for cell in grid.cells:
        for other in dict.fromkeys(grid.steps()(cell)):
            pair = {labels.get(cell), labels.get(other) if other in grid else outside}
            if len(pair) == 2 and None not in pair and (cell < other or other not in grid):
                sides += layout.side(cell, other)
    return sorted(sides)


def has_badge(hidden: HiddenValue) -> bool:
    return bool(hidden.cells) and len(hidden.value) <= 8 and not hidden.is_path


def ink_of(model: Model, layer: Layer) -> str:
    """The colour in which a layer is written. A second layer with the same role has another."""
    seconds = [other.second for other in model.layers.values() if isinstance(other, Values)]
    plain = [model.layers.get("regions"), *seconds]
    alike = [other for other in model.layers.values() if other.role is layer.role and other not in plain]
    return _INKS[alike.index(layer) % len(_INKS)] if layer in alike else ANSWER


def _washed(colour: str) -> str:
    return ANSWER_WASH if colour == ANSWER else mixed(colour, WHITE, 0.62)


class AnswerPainter:
    """Draws layers, candidates and hidden values in the room that the clues left."""

    def __init__(
        self,
        model: Model,
        clues: CluePainter,
        notation: Mapping[str, str],
        known: Mapping[str, Tokens],
        fog: Collection[Cell],
    ) -> None:
        self._model, self._clues, self._notation = model, clues, notation
        self._fog, self._known, self._layout = fog, known, clues.layout
        self._seating = clues.seating.copy()
        self._written = model.main(Role.VALUE)  # the layer that has the middle of each cell
        self._colours = known.get(layer.name, {}) if (layer := model.main(Role.COLOUR)) else {}
        self.palette = colours_for(set(self._colours.values()) - {EMPTY}, clues.palette)

    def layers(self) -> Iterator[Mark]:
        painters = {
            Role.VALUE: self._values, Role.SHADE: self._shading, Role.PART: self._parts, Role.SIZE: self._sizes,
            Role.COLOUR: self._painted, Role.LINE: self._line,
        }  # fmt: skip
        for name, tokens in self._known.items():
            layer = self._model.layers[name]
            given = {fact.cell for fact in self._model.document.layer_givens if fact.layer == name}
            yield from (
                Mark(*placed, name) for placed in painters[layer.role](layer, tokens, ink_of(self._model, layer))
            )
            if given and layer.role not in (Role.PART, Role.COLOUR):
                printed = {cell: tokens[cell] for cell in sorted(given) if cell in tokens}
                yield from (Mark(*placed, "given") for placed in painters[layer.role](layer, printed, BLACK))

    def _free(self, cell: Cell) -> bool:
        """Whether the middle of the cell is there to be written in. Under fog, a gap would give a clue away."""
        if cell in self._fog:
            return True
        dark = is_dark(self._clues.grounds.get(cell, WHITE))
        return not (dark or self._seating.taken(cell) or cell in self._model.document.givens)

    def _values(self, layer: Layer, tokens: Tokens, colour: str) -> Iterator[Placed]:
        second = self._written.second if isinstance(self._written, Values) else None
        for cell, token in tokens.items():
            at = self._layout.at(cell)
            if (
                second
                and layer in (self._written, second)
                and self._known.get(second.name, {}).get(cell, EMPTY) != EMPTY
            ):
                beside = at.moved((0, 0.2 if layer is second else -0.2))
                yield Text(token, beside, fitted(token, 0.55, 0.36), ANSWER), Level.WRITING
                continue
            if figures := list(symbol(token, at, colour if layer is self._written else mixed(colour, WHITE, 0.6))):
                yield from ((figure, Level.SHAPES) for figure in figures)
            elif layer is not self._written:
                yield from [(self._aside(token, cell, colour), Level.WRITING)] if token != EMPTY else ()
            elif self._free(cell) and token == EMPTY:
                says_more = layer.name == "digits" or len(tokens) < len(layer.places)
                yield from [(Shape("cross", at, 0.16, FAINT), Level.WRITING)] * says_more
            elif self._free(cell):
                yield Text(token, at, fitted(token, DIGIT, 0.76), colour, bold=colour == BLACK), Level.WRITING

    def _shading(self, layer: Layer, tokens: Tokens, colour: str) -> Iterator[Placed]:
        is_main, layout = layer is self._model.main(Role.SHADE), self._layout
        notation = self._notation.get(layer.name, "fill" if is_main else "circle")
        shaded = [cell for cell, token in tokens.items() if token == SHADED]
        shade = PALE_SHADE if self._written else SHADE
        if notation == "outline":
            yield from ((Stroke(side, colour, _LOOP), Level.OVER) for side in borders(tokens, layout.grid, EMPTY))
        elif notation == "fill":
            tinted = self._clues.grounds.keys() | self._colours.keys()
            yield Fill(tuple(cell for cell in shaded if cell not in tinted), shade), Level.TINT
            yield from ((Shape("square", layout.at(c), 0.8, shade), Level.TINT) for c in shaded if c in tinted)
        else:
            fill = (shade if is_main else mixed(colour, WHITE, 0.65)) if self._written else colour
            form = "circle" if notation == "ship" else notation
            for cell in shaded:  # pale enough to read a clue through
                pale = self._seating.taken(cell) and not self._written
                yield Shape(form, layout.at(cell), 0.74, _washed(colour) if pale else fill), Level.SHAPES
            hulls = [edge for edge in layout.grid.edges if notation == "ship" and set(edge) <= set(shaded)]
            yield from ((Stroke(line, fill, 0.74), Level.SHAPES) for edge in hulls for line in layout.line(edge))
        if len(tokens) < len(layer.places):  # while some are undecided, the others must show it
            for cell in (cell for cell, token in tokens.items() if token != SHADED):
                crowded = self._written or self._model.main(Role.LINE) or not self._free(cell) or not is_main
                yield Shape("circle", layout.seat(cell, (1, -1), 0.37 * bool(crowded)), 0.11, colour), Level.WRITING
            if notation == "outline":
                yield Fill(tuple(shaded), tint(ANSWER_WASH)), Level.TINT

    def _parts(self, layer: Layer, labels: Tokens, colour: str) -> Iterator[Placed]:
        grid, fixed = self._model.grid, {frozenset(cells) for cells in self._model.outlines}
        if layer.name != "regions":  # within regions, other parts have the thinner line
            width = BOLD * (0.75 if fixed or "regions" in self._model.layers else 1.2)
            yield from ((Stroke(side, colour, width), Level.GRID) for side in borders(labels, grid))
        elif not fixed.issuperset(map(frozenset, parts_of(labels))):
            yield from ((Stroke(side, colour, BOLD * 1.3), Level.OVER) for side in borders(labels, grid, EMPTY))

    def _sizes(self, layer: Layer, tokens: Tokens, colour: str) -> Iterator[Placed]:
        assert isinstance(layer, Sizes)
        if not self._written and self._notation.get(layer.parts.name) != "outline":
            for cell, token in tokens.items():
                if self._free(cell) and token != EMPTY:
                    yield Text(token, self._layout.at(cell), 0.42, colour), Level.WRITING

    def _painted(self, layer: Layer, tokens: Tokens, colour: str) -> Iterator[Placed]:
        for cells in parts_of(tokens):
            yield Fill(tuple(cells), tint(self.palette[tokens[cells[0]]])), Level.GROUND
        # An initial in each patch of colour, for those who cannot tell the colours apart.
        groups = self._known.get("groups", {})
        initials = len({name[0].upper() for name in self.palette}) == len(self.palette)
        patches = {cell: f"{groups.get(cell, cell)} {name}" for cell, name in tokens.items() if name != EMPTY}
        for cells in parts_of(patches):
            name = tokens[cells[0]]
            if cells[0] not in self._clues.grounds:
                yield self._aside(name[0].upper() if initials else name, cells[0], BLACK), Level.WRITING

    def _line(self, layer: Layer, tokens: Tokens, colour: str) -> Iterator[Placed]:
        assert isinstance(layer, Line)
        for place, token in tokens.items():
            for other, count in Counter(layer.ends(place, token)).items():
                if other not in tokens or place < other:
                    yield from self._link_strokes(place, other, count, colour)
            if token == LONE:
                yield Shape("circle", self._layout.at(place), 0.22, colour), Level.OVER

    def _link_strokes(self, one: Cell, other: Cell, count: int = 1, colour: str = ANSWER) -> Iterator[Placed]:
        """Several links lie side by side. A line keeps beneath digits, and beneath the clues that it ends on."""
        down, across = self._layout.heading(one, other)
        on_lines, beneath = one.is_point, count > 1 or not self._model.grid.touch(one, other)
        for points in self._layout.line((one, other)):
            for lane in range(count):
                moved = tuple(at.moved((across, -down), 0.2 * (lane - (count - 1) / 2)) for at in points)
                if self._written and not on_lines:
                    yield Stroke(moved, _washed(colour), _LOOP * 1.5), Level.SHAPES
                elif on_lines:
                    yield Stroke(moved, colour, _LOOP), Level.OUTLINES
                else:
                    covered = beneath or self._seating.taken(one) or self._seating.taken(other)
                    yield Stroke(moved, colour, _LOOP), Level.TINT if covered else Level.OVER

    def _aside(self, words: str, cell: Cell, colour: str) -> Text:
        return seated(self._layout, words, cell, self._seating.seat(cell, (1, 1)), 0.24, colour)

    def links(self, facts: Sequence[Fact]) -> Iterator[Mark]:
        """What is known between two places before all of either is: borders, ties, and pieces of a line."""
        inside = {(fact.layer, fact.cell) for fact in facts if fact.token == EMPTY and not fact.holds}
        doubled = {(fact.layer, fact.cell, fact.token) for fact in facts if fact.holds}
        for fact in (one for one in facts if (one.layer, one.cell, one.token * 2) not in doubled):
            layer, decided = self._model.layers[fact.layer], self._known.get(fact.layer, {})
            ends = layer.ends(fact.cell, fact.token) if isinstance(layer, Line) else [parse_cell(fact.token)]
            if not ends or not ends[0] or (fact.cell in decided and ends[0] in decided):
                continue
            one, other = sorted((fact.cell, ends[0]))
            if isinstance(layer, Line):
                figures = self._piece(one, other, len(ends), fact.holds, ink_of(self._model, layer))
            else:
                held = any((fact.layer, c) in inside or EMPTY not in layer.tokens(c) for c in (one, other))
                figures = self._side(one, other, fact.holds, held)
            yield from (Mark(*placed, fact.layer) for placed in figures)

    def sides(self, facts: Iterable[Fact]) -> Iterator[Mark]:
        """The sides that an outline is known to take or to leave, before it is known which cells are inside it."""
        for fact in facts:
            if (other := parse_cell(fact.token)) and fact.holds:
                for side in self._layout.side(fact.cell, other):
                    yield Mark(Stroke(side, ANSWER, _LOOP), Level.OVER, fact.layer)
            elif other:
                yield from (Mark(*placed, fact.layer) for placed in self._piece(fact.cell, other, 1, False, ANSWER))

    def _piece(self, one: Cell, other: Cell, count: int, holds: bool, colour: str) -> Iterator[Placed]:
        if holds:
            yield from self._link_strokes(one, other, count, colour)
        elif count == 1 and other in self._model.grid.neighbours(one):
            yield from ((Shape("cross", at, 0.12, FAINT), Level.OVER) for at in self._layout.centres(one, other))

    def _side(self, one: Cell, other: Cell, together: bool, held: bool) -> Iterator[Placed]:
        if other not in self._model.grid.neighbours(one):
            return
        if together:
            way = self._layout.heading(one, other)
            for at in self._layout.centres(one, other):
                yield Stroke((at.moved(way, -0.13), at.moved(way, 0.13)), ANSWER, RIM), Level.OVER
        elif held:  # two cells in no part are apart too, but have no border between them
            yield from ((Stroke(side, ANSWER, BOLD * 0.75), Level.GRID) for side in self._layout.side(one, other))

    def hidden(self, values: Iterable[HiddenValue]) -> Iterator[Mark]:
        """A badge in the last cell of what each value belongs to. One that could differ ends in a question mark.

        A path is drawn as a loop is, unless it could run another way.
        """
        for hidden in values:
            if hidden.is_path:
                steps = (placed for a, b in pairwise(hidden.cells) for placed in self._link_strokes(a, b))
                yield from (Mark(stroke, level, "hidden") for stroke, level in steps if hidden.determined is not False)
            elif has_badge(hidden):
                cell = max(hidden.cells)
                words = hidden.value + "?" * (hidden.determined is False)
                at = self._layout.seat(cell, self._seating.seat(cell, (1, 1)), 0.36)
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
        if not (pencilled := self._written or self._model.main(Role.SIZE)):
            return
        layer = pencilled.name
        cells = {cell: {*tokens} for cell, tokens in open_cells.get(layer, {}).items()}
        every = {token for tokens in (*cells.values(), *struck.values()) for token in tokens}
        some_empty = pencilled is self._written and ("." in every or "." in self._known.get(layer, {}).values())
        order = sorted((every | set(map(str, self._model.digits if layer == "digits" else ()))) - {"."}, key=_by_value)
        for cell in filter(self._free, sorted(cells.keys() | struck.keys() - self._known.get(layer, {}).keys())):
            gone = struck.get(cell, set())
            tokens = cells.get(cell, set()) - (gone & {"."})
            figures = list(self._pencil(cell, order, (tokens | gone) - {"."}, gone))
            if some_empty and (tokens or "." in gone):
                at = self._layout.seat(cell, (-1, 1), 0.39)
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
        middle, pitch = self._layout.at(cell).moved((0.1 * crowded, 0)), min(0.3, (0.66 if crowded else 0.78) / across)
        for i, token in enumerate(order):
            if token in tokens:
                at = middle.moved((i // across - (down - 1) / 2, i % across - (across - 1) / 2), pitch)
                yield Text(token, at, fitted(token, pitch * 1.08, pitch), ALERT if token in gone else ANSWER)
                if token in gone:
                    yield Stroke(tuple(at.moved((1, -1), pitch * half) for half in (-0.42, 0.42)), ALERT, 0.02)


def _by_value(token: str) -> tuple[int, str]:
    return len(token), token
