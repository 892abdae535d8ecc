"""A puzzle's grid drawn in characters: what each cell and border shows of the clues and of a solution."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise, zip_longest
from math import isqrt
from typing import TYPE_CHECKING
from unicodedata import normalize

from gridwright.doors.cli import terminal
from gridwright.doors.cli.hex_sheet import HexSheet
from gridwright.doors.cli.sheet import HEAVY, LIGHT, NONE, Contents, SquareSheet
from gridwright.doors.cli.terminal import length, paint
from gridwright.grid.board import opposite
from gridwright.grid.cells import Cell, Move
from gridwright.grid.tilings import SQUARE
from gridwright.puzzle.document import LayerRows
from gridwright.puzzle.layers import EMPTY, SHADED, Layer, Role, Tokens, Values
from gridwright.puzzle.lines import Line, Paths
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution

if TYPE_CHECKING:
    from gridwright.doors.cli.signs import Signs

_INKS = ("red", "green", "blue", "yellow", "magenta", "cyan")
_GLYPHS = {"top-left": "◤", "top-right": "◥", "bottom-left": "◣", "bottom-right": "◢", "rising": "╱", "falling": "╲"}


def side_by_side(left: Sequence[str], right: Sequence[str]) -> list[str]:
    """Two drawings next to each other if the terminal is wide enough, else one under the other."""
    room = max(map(length, left)) + 3
    if room + max(map(length, right)) > terminal.width():
        return [*left, "", *right]
    return [(a + " " * (room - length(a)) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def shares_the_grid(model: Model, layer: Layer) -> bool:
    """Whether a layer is drawn in the puzzle's own grid. Any other gets a grid to itself."""
    is_main = layer is model.main(layer.role) or layer.name == "groups" or layer is _second(model)
    return layer.role is not Role.LISTING and is_main


def _second(model: Model) -> Layer | None:
    written = model.main(Role.VALUE)
    return written.second if isinstance(written, Values) else None


def draw(
    model: Model,
    solution: LayerRows | None = None,
    *,
    marked: Collection[Cell] = (),
    tinted: Collection[Cell] = (),
    pencil: Mapping[Cell, Sequence[str]] | None = None,
) -> list[str]:
    """The lines of the grid with its givens, outlines and clues, and as much of `solution` as is decided.

    `marked` cells stand in [brackets] and `tinted` ones in (parentheses). `pencil` marks replace a cell's digit.
    """
    known = Solution.read(model.layers, solution).tokens
    brackets = dict.fromkeys(tinted, "()") | dict.fromkeys(marked, "[]")
    together = {name: tokens for name, tokens in known.items() if shares_the_grid(model, model.layers[name])}
    lines = _Board(model, together, brackets, _signs(model)).lines(pencil or {})
    for name, rows in (solution or {}).items():
        if name in known and name not in together:
            lines += [f"{name}:", *_Board(model, {name: known[name]}, brackets, None).lines({})]
        elif name not in known:
            lines += [f"{name}: {rows[0]}"] if len(rows) == 1 else [f"{name}:", *[f"  {row}" for row in rows]]
    return lines


def notes(model: Model) -> list[str]:
    """What the grid does not show of the puzzle."""
    wraps = {"rows": "The ends of each row touch.", "columns": "The ends of each column touch."}
    words = [sentence for wrap, sentence in wraps.items() if model.grid.wrap in (wrap, "both")]
    if (signs := _signs(model)) and signs.unshown:
        named = ", ".join(name if count == 1 else f"{name} ({count})" for name, count in signs.unshown.items())
        words.append(f"Not drawn here: {named}. 'gridwright render' draws every clue.")
    return [paint(line, "dim") for line in terminal.wrap(" ".join(words))] if words else []


def _signs(model: Model) -> Signs | None:
    if not model.document.marks and not any(
        clue.definition and clue.definition.drawings + clue.cells for clue in model.clues
    ):
        return None  # a plain sudoku does without the drawing code, and so starts sooner
    from gridwright.doors.cli.signs import signs_of

    among_values = bool(model.main(Role.VALUE) or model.main(Role.SIZE))
    return signs_of(model, among_values, only_named=not terminal.has_unicode())


class _Board:
    """One grid, with some layers of which no two have the same role but for regions and groups."""

    def __init__(
        self, model: Model, known: Mapping[str, Tokens], brackets: Mapping[Cell, str], signs: Signs | None
    ) -> None:
        self._model, self._known, self._brackets, self._grid = model, known, brackets, model.grid
        second = _second(model)
        self._seconds = known.get(second.name, {}) if second else {}
        self._by_role = {model.layers[name].role: known[name] for name in known if model.layers[name] is not second}
        self._signs, self._cages = (signs.texts, signs.cages) if signs else ({}, {})
        self._givens = (
            model.document.givens if all(shares_the_grid(model, model.layers[name]) for name in known) else {}
        )
        self._colours = _colour_marks(self._by_role.get(Role.COLOUR, {}))
        self._arms: Counter[tuple[Cell, Move]] = Counter()
        self._fences: set[frozenset[Cell]] = set()  # the sides that a line runs along, by their corners
        self._leaps = list(self._lay_lines())
        self._partitions = list(self._labels())

    def lines(self, pencil: Mapping[Cell, Sequence[str]]) -> list[str]:
        grid = self._grid
        texts = {cell: [text] for cell in grid.cells if (text := self._text(cell))} | _pencilled(pencil)
        shaded = {cell for cell, token in self._by_role.get(Role.SHADE, {}).items() if token == SHADED}
        signs = {place: sign for place, sign in self._signs.items() if place not in grid}
        contents = Contents(grid, self._weight, texts, self._brackets, shaded, self._arms, signs)
        lines = (SquareSheet if grid.tiling is SQUARE else HexSheet)(contents).lines()
        key = [f"{paint(mark, ink)} = {name}" for name, (mark, ink) in self._colours.items() if mark[0] != ":"]
        leaps = terminal.wrap(", ".join(self._leaps), "Also joined: ") if self._leaps else []
        return [*lines, *filter(None, [", ".join(key)]), *leaps]

    def _text(self, cell: Cell) -> str:
        """What a cell says: its clue, then its value or else its group's size, then its colour's initial."""
        written = self._by_role.get(Role.VALUE) or self._by_role.get(Role.SIZE, {})
        value = str(self._givens.get(cell, "")) if written.get(cell, EMPTY) == EMPTY else written[cell]
        value += f"/{self._seconds[cell]}" if self._seconds.get(cell, EMPTY) != EMPTY else ""
        letter, ink = self._colours.get(self._by_role.get(Role.COLOUR, {}).get(cell, ""), ("", ""))
        ink = {"[]": "red", "()": "yellow"}.get(self._brackets.get(cell, ""), ink)
        shade, sign = self._by_role.get(Role.SHADE, {}).get(cell), self._signs.get(cell, "")
        if value and normalize("NFKC", sign) == value:  # a clue that is the size of its group
            sign = ""
        if text := sign + _GLYPHS.get(value, value) + letter:
            return paint(text, ink, "bold" * (cell in self._givens or not value), "reverse" * (shade == SHADED))
        if shade == SHADED or any(self._arms[cell, move] for move in self._grid.tiling.orthogonal):
            return ""
        if any(self._arms[cell, move] for move in self._grid.tiling.touching):
            return paint("•", "green")
        undecided = any(
            cell in self._model.layers[name].places and cell not in self._known[name] for name in self._known
        )
        open_yet = undecided and EMPTY not in (written.get(cell), shade)
        return " " if open_yet or not any(self._known.values()) else paint("·", ink or "dim")

    def _lay_lines(self) -> Iterator[str]:
        """Find the arms and fences of the lines, and name the links that are neither."""
        for name, tokens in self._known.items():
            line = self._model.layers[name]
            for place, token in tokens.items() if isinstance(line, Line) else ():
                assert isinstance(line, Line)
                for end, count in Counter(line.ends(place, token)).items():
                    if place.is_point and end in self._grid.neighbours(place) and place in self._grid.corners:
                        self._fences.add(frozenset((place, end)))
                    elif not self._lay_straight(place, end, 2 if isinstance(line, Paths) else count) and place < end:
                        yield f"{place}–{end}"

    def _lay_straight(self, start: Cell, end: Cell, weight: int) -> bool:
        grid = self._grid
        rays = [(ray, move) for move in grid.tiling.touching if end in (ray := grid.ray(start, move))]
        if start.is_point or not rays or weight > 2:
            return False
        ray, move = min(rays, key=lambda found: found[0].index(end))
        for here, there in pairwise(ray[: ray.index(end) + 1]):
            self._arms[here, move] = self._arms[there, opposite(move)] = weight
        return True

    def _labels(self) -> Iterator[tuple[int, Tokens]]:
        """Each partition whose borders are drawn, after their weight. A cell without a label is undecided."""
        nowhere = dict.fromkeys(self._grid.cells, EMPTY)
        yield HEAVY, nowhere | {cell: str(number) for number, part in enumerate(self._model.outlines) for cell in part}
        for grid in self._grid.grids.values():
            yield HEAVY, nowhere | dict.fromkeys(grid.cells, "in")
        for name, labels in self._known.items():
            if self._model.layers[name].role is Role.PART:
                yield HEAVY if name == "regions" else LIGHT, labels
        if Role.PART not in self._by_role:
            yield LIGHT, nowhere | self._cages

    def _weight(self, one: Cell, other: Cell) -> int:
        grid = self._grid
        if self._fences:
            corners = set(grid.tiling.corners(one)).intersection(grid.tiling.corners(other))
            if frozenset(map(grid.wrapped, corners)) in self._fences:
                return HEAVY
        inside = (one in grid) + (other in grid)
        # Outlines that the solver places, and a line along the edge, would be lost against a heavy frame.
        frame = LIGHT if self._fences or EMPTY in self._known.get("regions", {}).values() else HEAVY
        if inside == 1 and grid.wrap and grid.wrapped(one) in grid and grid.wrapped(other) in grid:
            one, other, inside = grid.wrapped(one), grid.wrapped(other), 2
        for weight, labels in self._partitions:
            pair = [labels.get(cell) if cell in grid else EMPTY for cell in (one, other)]
            if pair[0] != pair[1] and None not in pair:
                return min(LIGHT, weight) if self._fences else max(weight, frame) if inside == 1 else weight
        return frame if inside == 1 and not {one, other} & set(grid.outer_cells) else NONE


def _colour_marks(tokens: Tokens) -> dict[str, tuple[str, str]]:
    """Each colour's mark and ink. The mark is an initial if that tells the colours apart."""
    names = sorted(set(tokens.values()) - {EMPTY})
    short = len({name[0].lower() for name in names}) == len(names) and all(name[0].isalpha() for name in names)
    spare = iter([ink for ink in _INKS if ink not in names])
    return {
        name: (name[0].lower() if short else f":{name}", name if name in _INKS else next(spare, "")) for name in names
    }


def _pencilled(pencil: Mapping[Cell, Sequence[str]]) -> dict[Cell, list[str]]:
    """Pencil marks in as few lines of equal length as keep the grid on the screen."""
    most = max(map(len, pencil.values()), default=0)
    gap = " " if any(len(token) > 1 for tokens in pencil.values() for token in tokens) else ""
    across = max(most, 1) if most <= (3 if gap else 6) else isqrt(most - 1) + (1 if gap else 3)
    return {
        cell: [paint(gap.join(tokens[at : at + across]), "cyan") for at in range(0, len(tokens), across)] or [" "]
        for cell, tokens in pencil.items()
    }
