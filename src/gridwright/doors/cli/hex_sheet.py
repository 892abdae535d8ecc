"""A grid of hexagons laid out in characters, with every second row half a cell to the right."""

from __future__ import annotations

from gridwright.doors.cli.sheet import Contents, centred
from gridwright.doors.cli.terminal import length, paint
from gridwright.grid.board import opposite
from gridwright.grid.cells import Cell, Move


class HexSheet:
    def __init__(self, contents: Contents) -> None:
        self._contents, self._grid = contents, contents.grid
        self._texts = {cell: "".join(lines) for cell, lines in contents.texts.items()}
        self._half = max(map(length, self._texts.values()), default=1) // 2 + 2  # of the way to the next cell

    def lines(self) -> list[str]:
        grid, digits = self._grid, len(str(self._grid.height))
        numbers = "".join(" " + centred(str(k), 2 * self._half - 1) for k in range(1, grid.width + 1))
        lines = [paint(f"{' ' * digits} {numbers}".rstrip(), "dim")]
        for r in range(1, grid.height + 2):
            lines.append(f"{' ' * digits} {self._zigzag(r)}")
            if r <= grid.height:
                cells = "".join(self._side(Cell(r, k)) + self._body(Cell(r, k)) for k in range(1, grid.width + 2))
                lines.append(f"{paint(str(r).rjust(digits), 'dim')} {' ' * self._half * (r % 2 == 0)}{cells}")
        return [line.rstrip() for line in lines]

    def _between(self, cell: Cell, move: Move, border: str, link: str) -> str:
        """The character on the side that a move crosses."""
        contents, other = self._contents, self._grid.tiling.step(cell, move)
        if contents.arms[cell, move] or contents.arms[other, opposite(move)]:
            return paint(link, "green")
        if contents.weight(other, cell):
            return border
        return "█" if cell in contents.shaded and other in contents.shaded else " "

    def _zigzag(self, r: int) -> str:
        """The sides above row r."""
        cells = [Cell(r, k) for k in range(r % 2, self._grid.width + 2)]
        sides = [(self._between(c, (-1, 0), "╱", "╲"), self._between(c, (-1, 1), "╲", "╱")) for c in cells]
        line = [" " + centred(side, self._half - 1) for pair in sides for side in pair]
        return "".join(line[r % 2 == 0 :])

    def _side(self, cell: Cell) -> str:
        return self._between(cell, (0, -1), "│", "═")

    def _body(self, cell: Cell) -> str:
        contents, width = self._contents, 2 * self._half - 1
        if cell not in self._grid:
            return paint("▒" * width, "dim") if cell in self._grid.holes - self._grid.gaps else " " * width
        fill = "█" if cell in contents.shaded else " "
        on_line = any(contents.arms[cell, move] for move in self._grid.tiling.orthogonal)
        text = self._texts.get(cell) or (paint("•", "green") if on_line else fill)
        return centred(contents.bracketed(cell, text), width, fill, fill)
