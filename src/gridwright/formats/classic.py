"""A classic sudoku: one string of its cells, or a typed grid."""

from __future__ import annotations

import re

from gridwright.errors import Notice, Place, PuzzleError
from gridwright.formats.typed_grid import lines_of, read_digits, split_grid, tokens_by_cell
from gridwright.formats.typography import excerpt
from gridwright.grid.board import Grid
from gridwright.puzzle.document import Document, Entry, Typed, typed

_PROSE = re.compile(r"\s*(#|//)|.*?([A-Za-z][a-z]{2}(?<!xx)|[A-Z]{2}=)")
_TABLE_ROW = re.compile(r"(?=.*(?:^|[,;\t])[0-9](?:[,;\t]|$))[^,;\t]*(?:[,;\t][^,;\t]*){3,}")
_WHOLE = re.compile(r"""\s*["']?([0-9.*_-]{81})(?![0-9.*_-])["']?(.*)""")


def separate(lines: list[Typed]) -> tuple[list[Typed], list[Typed]]:
    """The lines of the grid, and the words around it: a title, a comment, a rating."""
    lines = [line for line in lines if line.strip(" ") and not re.fullmatch(r"```\w*|sep=.", line.strip())]
    whole = [(line, match) for line in lines if (match := _WHOLE.fullmatch(line))]
    if len(whole) > 1:
        raise PuzzleError("A second puzzle starts here.", whole[1][0].place, "Solve many with 'gridwright batch'.")
    if whole:
        line, match = whole[0]
        around = [typed(match[2], line.place), *(other for other in lines if other is not line)]
        if not match[2][:1].isalnum():
            cells = typed(match[1], line.place._replace(column=match.start(1) + 1))
            return [cells], [words for words in around if words.strip()]
    if len(lines) == 1:
        return lines, []
    # Words in a table's first field are a title. Beside other fields they are a bad cell, to be reported as one.
    prose = [bool(_PROSE.match(line)) and not _TABLE_ROW.fullmatch(line) for line in lines]
    grid = [line for line, words in zip(lines, prose, strict=True) if not words]
    return grid, [line for line, words in zip(lines, prose, strict=True) if words]


def read(text: str) -> Document:
    """The sudoku in `text`. Its size is that of the grid.

    >>> read("1... ..2. .3.. ...4").givens
    {r1c1: 1, r2c3: 2, r3c2: 3, r4c4: 4}
    """
    lines, prose = separate(lines_of(text))
    if len(lines) == 1 and len(cells := lines[0].strip()) > 25 and cells.isascii() and not re.search(r"[\s,;|]", cells):
        nearest = min((side * side for side in range(4, 26)), key=lambda count: abs(count - len(cells)))
        if nearest != len(cells):
            cause = f"This string has {len(cells)} cells, and no square grid has that many."
            raise PuzzleError(cause, lines[0].place, f"The nearest has {nearest}.")
    rows = split_grid(lines, "the grid")
    if not rows:
        raise PuzzleError("There is no grid in this text.", Place(line=1))
    side, start = len(rows), rows[0][0].place
    if len(rows[0]) != side:
        cause = f"The grid has {side} row{'s' * (side != 1)} of {len(rows[0])} cells, but a sudoku is square."
        raise PuzzleError(cause, start, "Look for a missing row, or write a puzzle file with 'size' and 'rules'.")
    grid = Grid(side, side)
    tokens = tokens_by_cell(rows)
    notices = [Notice(f"{excerpt(line)} was kept as a note; it is not a rule.", line.place) for line in prose[:5]]
    digits: tuple[int, ...] = ()
    givens = read_digits(tokens, range(1, side + 1))
    if 0 in givens.values() and len(givens) < side * side and side not in givens.values():
        digits = tuple(range(side))
        notices.append(Notice(f"0 stands beside other blanks, so the digits were taken to be 0-{side - 1}.", start))
    else:
        givens = {cell: digit for cell, digit in givens.items() if digit}
    for cell, digit in givens.items():
        if not 0 <= digit <= side:
            raise PuzzleError(f"{digit} in {cell} is not a digit of a {grid} sudoku.", tokens[cell].place)
    boxed = bool(grid.standard_boxes(side))
    if not boxed:
        notices.append(Notice(f"A {grid} grid has no usual boxes, so it was read as a Latin square.", start))
    return Document(
        grid,
        (Entry("sudoku" if boxed else "latin"),),
        notes="\n".join(line.strip() for line in prose),
        digits=digits,
        givens=givens,
        origin="classic",
        notices=tuple(notices),
        places={cell: tokens[cell].place for cell in givens},
    )
