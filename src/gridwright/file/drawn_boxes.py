"""The boxes that the lines, gaps or spacers of a typed sudoku show."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from gridwright.errors import PuzzleError
from gridwright.file.grids import BARS, Rows, bare, by_cell
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.grid.parts import components
from gridwright.puzzle.document import Typed

Edge = tuple[Cell, Cell]
Weight = tuple[int, int]  # of what is drawn between two cells, then of the empty space there


def drawn_boxes(rows: Rows, lines: Sequence[Typed]) -> dict[Cell, str]:
    """A label for the box of each cell, or nothing if the drawing agrees with the usual boxes."""
    side = len(rows)
    texts = {line.place.line or 0: bare(line) for line in lines}
    tokens = by_cell(rows)
    if len({row[0].place.line for row in rows} & texts.keys()) != side or len(tokens) != side**2:
        return {}
    across = {(a, b): _beside(tokens[a], tokens[b], texts) for a in tokens if (b := Cell(a.row, a.col + 1)) in tokens}
    if len(set(across.values())) == 1 and (rows[-1][0].place.line or 0) - (rows[0][0].place.line or 0) < side:
        return {}  # evenly spaced, with nothing between the rows
    # Only among boxes that are not rectangles can a line between two rows stop short.
    jagged = len({(a.col, weight[0]) for (a, _), weight in across.items()}) >= side
    down = {
        (a, b): _between(rows[a.row - 1][0], rows[a.row][0], tokens[a].place.column if jagged else None, texts)
        for a in tokens
        if (b := Cell(a.row + 1, a.col)) in tokens
    }
    lines_drawn = [_heaviest(across, 0), _heaviest(down, 0)]
    walls = set().union(*lines_drawn)
    shown = lines_drawn if walls else [_heaviest(across, 1), _heaviest(down, 1)]
    grid = Grid(side, side)
    usual = {cell: str(n) for n, box in enumerate(grid.standard_boxes(side), 1) for cell in box}
    for height in (h for h in range(2, side) if side % h == 0 and any(shown)):
        boxes = {c: str((c.row - 1) // height * height + (c.col - 1) // (side // height) + 1) for c in tokens}
        borders = [{(a, b) for a, b in edges if boxes[a] != boxes[b]} for edges in (across, down)]
        if all(edges in (set(), border) for edges, border in zip(shown, borders, strict=True)):
            return {} if boxes == usual else boxes
    # Uneven gaps say nothing, and nor do some of the usual lines without the others.
    if all(usual[a] != usual[b] for a, b in walls) if usual else not jagged:
        return {}
    rooms = components(tokens, lambda a: [b for b in grid.neighbours(a) if (min(a, b), max(a, b)) not in walls])
    if any(len(room) != side for room in rooms):
        cause = f"The lines drawn in this grid do not cut it into boxes of {side} cells."
        raise PuzzleError(cause, rows[0][0].place, "Mend them, or take them out for the usual boxes.")
    return dict(sorted((cell, str(n)) for n, room in enumerate(rooms, 1) for cell in room))


def _heaviest(weights: Mapping[Edge, Weight], part: int) -> set[Edge]:
    """The edges that stand out. Where all are alike, as in a table, none does."""
    found = {weight[part] for weight in weights.values()}
    return {edge for edge, weight in weights.items() if len(found) > 1 and weight[part] == max(found)}


def _beside(left: Typed, right: Typed, texts: Mapping[int, str]) -> Weight:
    start, end = (left.place.column or 1) - 1, (right.place.column or 1) - 1
    gap = texts.get(left.place.line or 0, "")[start + len(left) : end]
    drawn = sum(3 if mark in "┃║‖" else 2 if mark in BARS else 0 for mark in gap)
    return drawn, len(re.findall("[,;\t]", gap)) or len(gap)


def _between(upper: Typed, lower: Typed, column: int | None, texts: Mapping[int, str]) -> Weight:
    numbers = range((upper.place.line or 0) + 1, lower.place.line or 0)
    marks = "".join(texts.get(n, "")[column - 1 : column] if column else texts.get(n, "") for n in numbers)
    if upper.place.line == min(n for n, text in texts.items() if text.strip()) and re.fullmatch("[-:| ]+", marks):
        return 0, 0  # the line under a Markdown table's first row
    return 2 if re.search("[=━═]", marks) else 1 if re.search("[-─]", marks) else 0, len(numbers)
