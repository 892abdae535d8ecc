"""A puzzle's grid drawn in characters: outlines, digits, shading, loops, colours, highlights and pencil marks."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from math import ceil, isqrt
from typing import TYPE_CHECKING

from gridwright.doors.cli import terminal
from gridwright.doors.cli.terminal import length, paint
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.language.clue import Hidden
from gridwright.puzzle.document import Solution

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

DRAWN = ("digits", "shading", "regions", "groups", "sizes", "colours", "loop")

_NONE, _LIGHT, _HEAVY = range(3)
# By the weights of the arms up, down, left and right, read as a number in base 3.
_JOINTS = " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋"
# By the exits n, s, e and w, read as a number in base 2.
_TRACKS = " ╡╞═╥╗╔╦╨╝╚╩║╣╠╬"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_INKS = ("red", "green", "blue", "yellow", "magenta", "cyan")

Tokens = dict[Cell, str]


def tokens_of(solution: Solution | None, layer: str) -> Tokens:
    """A layer's token in each cell."""
    rows = (solution or {}).get(layer, ())
    return {Cell(r, k): token for r, row in enumerate(rows, 1) for k, token in enumerate(row.split(), 1)}


def side_by_side(left: Sequence[str], right: Sequence[str]) -> list[str]:
    """Two drawings next to each other if the terminal is wide enough, else one under the other."""
    room = max(map(length, left)) + 3
    if room + max(map(length, right)) > terminal.width():
        return [*left, "", *right]
    return [(a + " " * (room - length(a)) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def draw(
    model: Model,
    solution: Solution | None = None,
    *,
    marked: Collection[Cell] = (),
    tinted: Collection[Cell] = (),
    pencil: Mapping[Cell, Sequence[str]] | None = None,
) -> list[str]:
    """The lines of the grid with its givens, its outlines, and as much of `solution` as is decided.

    `marked` cells stand in [brackets] and `tinted` ones in (parentheses). `pencil` marks replace a cell's digit.
    """
    layers = {layer: tokens_of(solution, layer) for layer in DRAWN}
    brackets = dict.fromkeys(tinted, "()") | dict.fromkeys(marked, "[]")
    texts = _texts(model, layers, brackets)
    texts.update(_pencilled(pencil or {}))
    fixed = {cell: str(number) for number, part in enumerate(model.outlines) for cell in part}
    sheet = _Sheet(model.grid, texts, brackets, layers["shading"], layers["loop"])
    lines = sheet.lines(_Borders(model.grid, [fixed, layers["regions"]], [layers["groups"]]))
    if colours := _colour_marks(layers["colours"]):
        key = (f"{paint(mark, ink)} = {name}" for name, (mark, ink) in colours.items() if not mark.startswith(":"))
        lines += filter(None, [", ".join(key)])
    for layer in solution or {}:
        if layer not in DRAWN:
            own = {cell: ["·" if token == "." else token] for cell, token in tokens_of(solution, layer).items()}
            beside = _Sheet(model.grid, own, brackets, {}, {}).lines(_Borders(model.grid, [fixed], []))
            lines += [f"{layer}:", *beside]
    return lines


def _texts(model: Model, layers: Mapping[str, Tokens], brackets: Mapping[Cell, str]) -> dict[Cell, list[str]]:
    """What each cell says: its digit or else its group's size, then its colour's initial."""
    colours = _colour_marks(layers["colours"])
    givens = model.document.givens
    # Among digits, a clue's number would pass for one.
    clued = {} if layers["digits"] else _clue_numbers(model)
    texts = {}
    for cell in model.grid.cells:
        number = (layers["digits"] or layers["sizes"]).get(cell, "?")
        if number in "?." and cell in givens:
            number = str(givens[cell])
        elif number in "?." and cell in clued:
            number = clued[cell].translate(_RAISED) if model.digits else clued[cell]
        letter, ink = colours.get(layers["colours"].get(cell, "?"), ("", ""))
        text = ("" if number in "?." else number) + letter
        ink = {"[]": "red", "()": "yellow"}.get(brackets.get(cell, ""), ink)
        shade = layers["shading"].get(cell, "?")
        if text:
            texts[cell] = [paint(text, ink, "bold" * (cell in givens or cell in clued), "reverse" * (shade == "#"))]
        elif shade != "#" and layers["loop"].get(cell, ".") in ".?":
            undecided = any(tokens.get(cell) == "?" for tokens in layers.values()) and "." not in (number, shade)
            texts[cell] = [" " if undecided or not any(layers.values()) else paint("·", ink or "dim")]
    return texts


def _clue_numbers(model: Model) -> Tokens:
    """The number of each clue that has just one, and stands in one cell."""
    found = {}
    for clue in model.clues:
        numbers = [str(value) for value in clue.arguments.values() if type(value) in (int, Hidden)]
        if len(numbers) == 1 and clue.definition and any(isinstance(value, Cell) for value in clue.arguments.values()):
            found.update(dict.fromkeys(clue.cells if len(clue.cells) == 1 else (), numbers[0]))
    return found


def _colour_marks(tokens: Tokens) -> dict[str, tuple[str, str]]:
    """Each colour's mark and ink. The mark is an initial if that tells the colours apart."""
    names = sorted(set(tokens.values()) - {".", "?"})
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


class _Borders:
    """The weight of the line between two cells."""

    def __init__(self, grid: Grid, heavy: list[Tokens], light: list[Tokens]) -> None:
        self._grid = grid
        self._partitions = [(_HEAVY, labels) for labels in heavy] + [(_LIGHT, labels) for labels in light]
        # Outlines that the solver places would be lost against a heavy frame.
        self._frame = _LIGHT if "." in heavy[-1].values() else _HEAVY

    def between(self, a: Cell, b: Cell) -> int:
        inside = (a in self._grid) + (b in self._grid)
        for weight, labels in self._partitions:
            pair = [labels.get(cell, ".") if cell in self._grid else "." for cell in (a, b)]
            if pair[0] != pair[1] and "?" not in pair:
                return max(weight, self._frame) if inside == 1 else weight
        return self._frame if inside == 1 else _NONE

    def above(self, row: int, col: int) -> int:
        return self.between(Cell(row - 1, col), Cell(row, col))

    def left_of(self, row: int, col: int) -> int:
        return self.between(Cell(row, col - 1), Cell(row, col))

    def joint(self, row: int, col: int) -> str:
        """The character at the top left corner of a cell."""
        arms = self.left_of(row - 1, col), self.left_of(row, col), self.above(row, col - 1), self.above(row, col)
        return _JOINTS[27 * arms[0] + 9 * arms[1] + 3 * arms[2] + arms[3]]


class _Sheet:
    """Cells' texts laid out between their borders."""

    def __init__(
        self, grid: Grid, texts: dict[Cell, list[str]], brackets: Mapping[Cell, str], shading: Tokens, loop: Tokens
    ) -> None:
        self._grid, self._texts, self._brackets, self._shading, self._loop = grid, texts, brackets, shading, loop
        self._inner = max((length(line) for lines in texts.values() for line in lines), default=1)
        # Shading must show on both sides of a bracketed digit.
        both = any(shading.get(cell) == "#" and cell in texts for cell in brackets)
        self._width = self._inner + 2 + 2 * both
        self._height = max(map(len, texts.values()), default=1)

    def lines(self, borders: _Borders) -> list[str]:
        rows, columns = range(1, self._grid.height + 2), range(1, self._grid.width + 2)
        across = {r: {borders.above(r, k) for k in columns[:-1]} for r in rows}
        down = {k: {borders.left_of(r, k) for r in rows[:-1]} for k in columns}
        # Where every line runs right across, as in a plain sudoku, cells with no line between them need no gap.
        tight = all(len(weights) == 1 for weights in (*across.values(), *down.values())) and not self._loop
        gap_above = {r for r in rows if across[r] != {_NONE} or not tight or self._height > 1}
        gap_left = {k for k in columns if down[k] != {_NONE} or not tight}
        margin = len(str(self._grid.height))
        numbers = "".join(" " * (k in gap_left) + self._centred(str(k), " ", " ") for k in columns[:-1])
        lines = [paint(f"{' ' * margin} {numbers}".rstrip(), "dim")]
        for r in rows:
            if r in gap_above:
                parts = (self._corner(borders, r, k) * (k in gap_left) + self._top(borders, r, k) for k in columns)
                lines.append(f"{' ' * margin} {''.join(parts)}".rstrip())
            for line in range(self._height if r != rows[-1] else 0):
                label = paint(str(r).rjust(margin), "dim") if line == (self._height - 1) // 2 else " " * margin
                parts = (self._side(borders, r, k, line) * (k in gap_left) + self._body(r, k, line) for k in columns)
                lines.append(f"{label} {''.join(parts)}".rstrip())
        return lines

    def _centred(self, text: str, left: str, right: str) -> str:
        spare = self._width - length(text)
        return left * ceil(spare / 2) + text + right * (spare // 2)

    def _shaded(self, *cells: tuple[int, int]) -> bool:
        return all(self._shading.get(Cell(*cell)) == "#" for cell in cells)

    def _exits(self, row: int, col: int) -> str:
        return self._loop.get(Cell(row, col), "")

    def _corner(self, borders: _Borders, r: int, k: int) -> str:
        joint = borders.joint(r, k)
        return "█" if joint == " " and self._shaded((r - 1, k - 1), (r - 1, k), (r, k - 1), (r, k)) else joint

    def _top(self, borders: _Borders, r: int, k: int) -> str:
        if k > self._grid.width:
            return ""
        fill = ("█" if self._shaded((r - 1, k), (r, k)) else " ", "─", "━")[borders.above(r, k)]
        crossed = "n" in self._exits(r, k) or "s" in self._exits(r - 1, k)
        return self._centred(paint("║", "green") if crossed else fill, fill, fill)

    def _side(self, borders: _Borders, r: int, k: int, line: int) -> str:
        if line == (self._height - 1) // 2 and ("w" in self._exits(r, k) or "e" in self._exits(r, k - 1)):
            return paint("═", "green")
        return ("█" if self._shaded((r, k - 1), (r, k)) else " ", "│", "┃")[borders.left_of(r, k)]

    def _body(self, r: int, k: int, line: int) -> str:
        cell = Cell(r, k)
        if cell not in self._grid:
            return paint("▒" * self._width, "dim") if k <= self._grid.width else ""
        fill = "█" if self._shaded(cell) else " "
        texts, middle = self._texts.get(cell, []), line == (self._height - 1) // 2
        at = line - (self._height - len(texts)) // 2
        exits = self._exits(r, k) if middle else ""
        track = _TRACKS[sum(bit for way, bit in zip("nsew", (8, 4, 2, 1), strict=True) if way in exits)]
        text = texts[at] if 0 <= at < len(texts) else paint(track, "green") if track != " " else fill
        if middle and (pair := self._brackets.get(cell)):
            ink = "red" if pair == "[]" else "yellow"
            text = paint(pair[0], "bold", ink) + text + paint(pair[1], "bold", ink)
        return self._centred(text, *(paint("═", "green") if way in exits else fill for way in "we"))
