"""A grid laid out in characters: cells' texts between their borders, with shading, lines and signs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from math import ceil

from gridwright.doors.cli.terminal import length, paint
from gridwright.grid.board import Grid, opposite
from gridwright.grid.cells import COMPASS, Cell, Move, point

NONE, LIGHT, HEAVY = range(3)
# By the weights of the arms up, down, left and right, read as a number in base 3.
_JOINTS = " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋"
# By the exits n, s, e and w, read as a number in base 2.
_TRACKS = " ╡╞═╥╗╔╦╨╝╚╩║╣╠╬"


@dataclass
class Contents:
    """What a sheet shows. `weight` is that of the border between two cells, either of which may be off the grid."""

    grid: Grid
    weight: Callable[[Cell, Cell], int]
    texts: dict[Cell, list[str]] = field(default_factory=dict)
    brackets: Mapping[Cell, str] = field(default_factory=dict)
    shaded: Collection[Cell] = ()
    arms: Counter[tuple[Cell, Move]] = field(default_factory=Counter)  # 2 is a double line, as a loop has
    signs: Mapping[Cell, str] = field(default_factory=dict)  # at points on the lines, and in cells off the grid

    def bracketed(self, cell: Cell, text: str) -> str:
        if not (pair := self.brackets.get(cell)):
            return text
        ink = "red" if pair == "[]" else "yellow"
        return paint(pair[0], "bold", ink) + text + paint(pair[1], "bold", ink)


def centred(text: str, width: int, left: str = " ", right: str = " ") -> str:
    spare = width - length(text)
    return left * ceil(spare / 2) + text + right * (spare // 2)


class SquareSheet:
    def __init__(self, contents: Contents) -> None:
        self._contents, self._grid, self._signs = contents, contents.grid, contents.signs
        texts, outside = contents.texts, [sign for place, sign in contents.signs.items() if not place.is_point]
        inner = max((length(line) for lines in texts.values() for line in lines), default=1)
        # Shading must show on both sides of a bracketed digit.
        both = any(cell in contents.shaded and cell in texts for cell in contents.brackets)
        self._width = max([inner + 2 + 2 * both, *[length(sign) + 1 for sign in outside]])
        self._height = max(map(len, texts.values()), default=1)

    def lines(self) -> list[str]:
        grid = self._grid
        rows, columns = range(1, grid.height + 2), range(1, grid.width + 2)
        across = {r: {self._above(r, k) for k in columns[:-1]} for r in rows}
        down = {k: {self._left_of(r, k) for r in rows[:-1]} for k in columns}
        # Where every line runs right across, as in a plain sudoku, cells with no line between them need no gap.
        even = all(len(weights) == 1 for weights in (*across.values(), *down.values())) or bool(grid.subgrids)
        tight = even and not self._contents.arms and not any(place.is_point for place in self._signs)
        gap_above = {r for r in rows if across[r] != {NONE} or not tight or self._height > 1}
        gap_left = {k for k in columns if down[k] != {NONE} or not tight}
        digits = len(str(grid.height))
        left = max((length(sign) + 1 for place, sign in self._signs.items() if place.col == 0), default=0)
        margin = " " * (digits + 1 + left)

        def strip(text: Callable[[int], str]) -> str:
            return (
                margin + "".join(" " * (k in gap_left) + centred(text(k), self._width) for k in columns[:-1])
            ).rstrip()

        lines = [paint(strip(str), "dim"), strip(lambda k: self._signs.get(Cell(0, k), ""))]
        for r in rows:
            if r in gap_above:
                lines.append(margin + "".join(self._corner(r, k) * (k in gap_left) + self._top(r, k) for k in columns))
            for line in range(self._height if r != rows[-1] else 0):
                body = "".join(self._side(r, k, line) * (k in gap_left) + self._body(r, k, line) for k in columns)
                before, after = (self._signs.get(Cell(r, k), "") for k in (0, grid.width + 1))
                label = f"{paint(str(r).rjust(digits), 'dim')} {f'{before} '.rjust(left) if left else ''}"
                lines.append(f"{label}{body} {after}" if line == (self._height - 1) // 2 else margin + body)
        lines.append(strip(lambda k: self._signs.get(Cell(grid.height + 1, k), "")))
        return [line.rstrip() for line in lines if line.strip()]

    def _above(self, row: int, col: int) -> int:
        return self._contents.weight(Cell(row - 1, col), Cell(row, col))

    def _left_of(self, row: int, col: int) -> int:
        return self._contents.weight(Cell(row, col - 1), Cell(row, col))

    def _shaded(self, *cells: tuple[int, int]) -> bool:
        return all(cell in self._contents.shaded for cell in cells)

    def _crossing(self, row: int, col: int, move: Move) -> int:
        """The weight of the line that leaves a cell that way, or comes from there."""
        arms, cell = self._contents.arms, Cell(row, col)
        return max(arms[cell, move], arms[cell.step(move), opposite(move)])

    def _corner(self, r: int, k: int) -> str:
        falls, rises = self._crossing(r, k, (-1, -1)), self._crossing(r, k - 1, (-1, 1))
        if falls or rises:
            return paint("╳" if falls and rises else "╲" if falls else "╱", "green")
        arms = self._left_of(r - 1, k), self._left_of(r, k), self._above(r, k - 1), self._above(r, k)
        joint = self._signs.get(point(r - 0.5, k - 0.5)) or _joint(*arms)
        return "█" if joint == " " and self._shaded((r - 1, k - 1), (r - 1, k), (r, k - 1), (r, k)) else joint

    def _top(self, r: int, k: int) -> str:
        if k > self._grid.width:
            return ""
        fill = ("█" if self._shaded((r - 1, k), (r, k)) else " ", "─", "━")[self._above(r, k)]
        crossed = self._crossing(r, k, (-1, 0))
        middle = self._signs.get(point(r - 0.5, k)) or (paint(" │║"[crossed], "green") if crossed else fill)
        return centred(middle, self._width, fill, fill)

    def _side(self, r: int, k: int, line: int) -> str:
        if line == (self._height - 1) // 2:
            if sign := self._signs.get(point(r, k - 0.5)):
                return sign
            if crossed := self._crossing(r, k, (0, -1)):
                return paint(" ─═"[crossed], "green")
        return ("█" if self._shaded((r, k - 1), (r, k)) else " ", "│", "┃")[self._left_of(r, k)]

    def _body(self, r: int, k: int, line: int) -> str:
        cell, contents = Cell(r, k), self._contents
        if cell not in self._grid:
            hole = " " * self._width if cell in self._grid.gaps else paint("▒" * self._width, "dim")
            return hole if k <= self._grid.width else ""
        fill = "█" if self._shaded(cell) else " "
        texts, middle = contents.texts.get(cell, []), line == (self._height - 1) // 2
        at = line - (self._height - len(texts)) // 2
        north, south, east, west = (contents.arms[cell, move] * middle for move in COMPASS.values())
        if LIGHT in (north, south, east, west):
            track = _joint(*(min(arm, LIGHT) for arm in (north, south, west, east)))
        else:
            track = _TRACKS[4 * north + 2 * south + east + west // 2]
        text = texts[at] if 0 <= at < len(texts) else paint(track, "green") if track != " " else fill
        sides = (paint(" ─═"[arm], "green") if arm else fill for arm in (west, east))
        return centred(contents.bracketed(cell, text) if middle else text, self._width, *sides)


def _joint(up: int, down: int, left: int, right: int) -> str:
    return _JOINTS[27 * up + 9 * down + 3 * left + right]
