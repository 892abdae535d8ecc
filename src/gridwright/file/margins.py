"""What a spreadsheet saves around a grid's cells: labels, empty margins, and spacers between the boxes."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gridwright.errors import Place, PuzzleError
from gridwright.puzzle.document import Typed

_USUAL_SIDES = (4, 6, 9, 16, 25)
_LETTERS = ("abcdefghijklmnopqrstuvwxyz", "abcdefghjklmnopqrstuvwxyz")  # many solvers skip the I


def is_labels(words: Sequence[str]) -> bool:
    """Whether the words count rows or columns.

    >>> is_labels(["r1", "r2", "r3"]), is_labels("ABC"), is_labels("132")
    (True, True, False)
    """
    names = [re.sub(r"^[a-z]?0?(?=\d)|(?<=\w)(\.0*|e\+0+)$", "", word.lower().strip("*")) for word in words]
    counts = (list(map(str, range(first, first + len(names)))) for first in (0, 1))
    return len(names) > 1 and (names in counts or any(names == list(each[: len(names)]) for each in _LETTERS))


def unclear(what: str, place: Place) -> PuzzleError:
    """The error for a table that can be read in two ways."""
    return PuzzleError(f"It is not clear {what}.", place, "Type '.' in the grid's empty cells.")


def without_margins(rows: list[list[Typed]], size: tuple[int, int] | None, sudoku: bool) -> list[list[Typed]]:
    """The rows and columns of a table that belong to the grid. If no grid fits, the table stays as it is."""
    filled = [(r, k) for r, row in enumerate(rows) for k, field in enumerate(row) if field]
    used_rows, used_columns = {r for r, _ in filled}, {k for _, k in filled}
    lengths = [len(rows[r]) for r in used_rows] or [len(rows[0])]
    # An editor that trims the ends of lines leaves no empty field there. Any other short row has lost a cell.
    trimmed = sum(map(len, rows)) > len(filled) and all(any(row[-1:]) for row in rows) and len(set(lengths)) > 2
    width = max(lengths) if trimmed else min(lengths)
    if max(used_columns, default=0) >= width:
        return rows
    for height, side in [size] if size else [(n, n) for n in _sides(rows, width, sudoku)]:
        down = [sorted(used_rows)] if len(used_rows) == height else _placings(used_rows, len(rows), height)
        across = _placings(used_columns, width, side)
        if filled and down and across and len(down) + len(across) > 2:
            what = "row" if len(down) > 1 else "column"
            raise unclear(f"in which {what} the grid starts", rows[min(used_rows)][0].place)
        if down and across:
            padded = [[*row, *[Typed()] * (width - len(row))] for row in rows]
            return [[padded[r][k] for k in across[0]] for r in down[0]]
    return rows


def _sides(rows: list[list[Typed]], width: int, sudoku: bool) -> list[int]:
    """The sides that a square grid in the table may have, the likeliest first."""
    most = min(len(rows), width)
    if not sudoku:
        return [most]
    # A sudoku with one solution shows all its digits, or all but one.
    shown = len({field for row in rows for field in row if field.strip(".0")})
    whole = len(rows) == width and width in _USUAL_SIDES
    usual = [side for side in _USUAL_SIDES if shown <= side and (side <= shown + 1 or side == width or not whole)]
    return [*usual, *(side for side in (shown, shown + 1) if side > 3), most]


def _placings(used: set[int], total: int, count: int) -> list[list[int]]:
    """Each way to take `count` of `total` lines with all the `used` ones: in one run, or with spacers."""
    patterns = ([i + i // box for i in range(count)] for box in range(1, count + 1) if count % box == 0)
    ways = ([start + i for i in pattern] for pattern in patterns for start in range(total - pattern[-1]))
    return [way for way in ways if used.issubset(way)]
