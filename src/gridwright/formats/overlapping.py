"""Sudokus that overlap, as in a samurai, typed as one large grid with gaps between them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from gridwright.errors import Notice, Place, PuzzleError
from gridwright.file.grids import BLANKS, Rows, bare, by_cell, words_of
from gridwright.grid.board import Grid, Subgrid
from gridwright.grid.cells import Cell
from gridwright.grid.labels import labels
from gridwright.puzzle.document import Document, Entry, Typed, typed

SIDE, BOX = 9, 3
# The usual figures by their size, with the box at which each grid starts.
_FIGURES = {
    (21, 21): ("a samurai", [(0, 0), (0, 4), (2, 2), (4, 0), (4, 4)]),
    (15, 15): ("two sudokus that share a box", [(0, 0), (2, 2)]),
    (33, 33): ("a sumo", [(r, k) for r in range(0, 9, 2) for k in range(r % 4, 9, 4)]),
    (21, 45): ("a shogun", [(r, k) for r in range(0, 5, 2) for k in range(r % 4, 13, 4)]),
}


def _board(size: tuple[int, int], boxes: Collection[tuple[int, int]]) -> Grid:
    firsts = [Cell(BOX * down + 1, BOX * across + 1) for down, across in sorted(boxes)]
    names = [name.lower() for name in labels(len(firsts))]
    subgrids = [
        Subgrid(name, first, first.step((SIDE - 1, SIDE - 1))) for name, first in zip(names, firsts, strict=True)
    ]
    frame = Grid(*size, subgrids=tuple(subgrids))
    return replace(frame, holes=frozenset(frame.outer_cells))


def rows_with_gaps(lines: list[Typed]) -> Rows | None:
    """The rows of a usual figure that is typed with spaces, or nothing at all, between its grids."""
    typed_rows = [(line, "".join(words)) for line in lines if (words := words_of(bare(line)))]
    for size, (_, boxes) in _FIGURES.items():
        grid = _board(size, boxes)
        counts = [sum(cell in grid for cell in row) for row in grid.frame]
        if [len(cells) for _, cells in typed_rows] == counts:
            rows = []
            for (line, cells), row in zip(typed_rows, grid.frame, strict=True):
                symbols = iter(cells)
                rows.append([typed(next(symbols) if cell in grid else ".", line.place) for cell in row])
            return rows
    return None


def is_overlapping(rows: Rows) -> bool:
    """Whether the grid is too large for its digits, which stop at 9."""
    digits = [token for row in rows for token in row if token not in BLANKS and token != "0"]
    side = max(len(rows), len(rows[0]))
    return side > SIDE + 1 and len(digits) > 2 * side and all(len(token) == 1 and token.isdecimal() for token in digits)


def read(rows: Rows, notes: str = "") -> Document:
    """A usual figure, if the digits stand in each of its grids and nowhere else."""
    tokens = by_cell(rows)
    givens = {cell: int(token) for cell, token in tokens.items() if token.isdecimal() and token != "0"}
    size, start = (len(rows), len(rows[0])), rows[0][0].place
    name, boxes = _FIGURES.get(size, ("", []))
    for figure in (boxes, [(down, size[1] // BOX - BOX - across) for down, across in boxes]):
        grid = _board(size, figure)
        if figure and all(cell in grid for cell in givens):
            notice = Notice(f"This was read as {name}: {len(figure)} grids of 9x9 that overlap.", start)
            places: dict[str | Cell, Place] = {cell: tokens[cell].place for cell in givens}
            rules = (Entry("sudoku"),)
            return Document(grid, rules, notes=notes, givens=givens, origin="classic", notices=(notice,), places=places)
    cause = "This large grid has no digit above 9, so it looks like sudokus that overlap, but in no usual figure."
    raise PuzzleError(cause, start, "Write a puzzle file for it, and say where each grid lies under 'grids'.")
