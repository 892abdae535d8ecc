"""A classic sudoku, as one string of its cells or as a typed grid, among whatever words stand around it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import isqrt

from gridwright import limits
from gridwright.errors import Notice, Place, PuzzleError
from gridwright.file.drawn_boxes import drawn_boxes
from gridwright.file.grids import BARS, bare, lines_of, read_digits, split_grid, tokens_by_cell, too_large, words_of
from gridwright.file.margins import is_labels
from gridwright.file.typography import excerpt, unfenced
from gridwright.formats import overlapping
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Data, Document, Entry, Typed, typed

MOST_TEXT = 32 * limits.GRID_SIDE**2  # characters, enough for the largest grid with a line around each cell
_SYMBOLS = "123456789abcdefghijklmnopqrstuvwxyz"
_LONGEST_ROW = len(_SYMBOLS)  # a line with more cells is a whole puzzle
_PROSE = re.compile(r"\s*(#|//|%|sep=|\d{4}-\d\d-\d\d\b)|.*?([^\W\d_xX]{3}|[A-Z]{2}=|r\d+c\d)")
_TABLE_ROW = re.compile(r"(?=.*(?:^|[,;\t])[0-9](?:[,;\t]|$))[^,;\t]*(?:[,;\t][^,;\t]*){3,}")


def strings_in(line: str) -> list[Typed]:
    """Each word of the line that is a whole sudoku, a character for each cell."""
    place = line.place if isinstance(line, Typed) else Place()
    found = []
    for word in re.finditer(r"[\w.*·-]{16,}", line):
        side = isqrt(len(word[0]))
        symbols = "0._*·-x" + _SYMBOLS[: side if side < 10 else side + 9]
        sound = side**2 == len(word[0]) and not word[0].lower().strip(symbols) and word[0].strip("_*-")
        # One with a slip in it counts too, so that it is reported and not passed over as an id.
        if sound or (len(word[0]) > _LONGEST_ROW and len(re.sub(r"[\d.]", "", word[0])) < 4):
            found.append(typed(word[0], place._replace(column=word.start() + 1)))
    return found


def cells_on(line: str) -> int:
    """About how many cells the line holds, with labels and margins: none if it is prose or only drawn.

    >>> cells_on("53. | .7. | ..."), cells_on("5,3,,,7"), cells_on("Grid 01"), cells_on("id7,1.....2......3.4")
    (9, 5, 0, 16)
    """
    if strings := strings_in(line):
        return max(map(len, strings))
    line = bare(line[:MOST_TEXT])
    words = words_of(line)
    packed = len(set(map(len, words[1:]))) < 2 and not (len(words) > 8 and len(words[1]) == 2)
    count = len("".join(words)) if packed else len(words)
    # Rows may be typed in letters, but only in as many as the row is long.
    letters = re.sub(r"[\W\d_x]", "", "".join(words).lower())
    in_letters = packed and count > 3 and letters and not letters.strip(_SYMBOLS[: count + 9]) and line[0] not in "#/%"
    if _PROSE.match(line) and not (in_letters or _TABLE_ROW.fullmatch(line)):
        return 0
    fields = max(map(line.count, "\t,;")) + 1
    bars = sum(map(line.count, BARS)) if words else 0
    return fields if fields > 3 else max(count, bars - 1, 4) if bars else count


def separate(lines: list[Typed]) -> tuple[list[Typed], list[Typed]]:
    """The lines of a grid, and the prose around it: a title, a comment, a rating."""
    prose = [bool(words_of(bare(line))) and not cells_on(line) for line in lines]
    grid = [line for line, words in zip(lines, prose, strict=True) if not words]
    return grid, [line for line, words in zip(lines, prose, strict=True) if words]


def grids_in(lines: Iterable[Typed]) -> Iterator[tuple[list[Typed], list[Typed]]]:
    """The titles and the lines of each grid, as soon as it has ended. Words after the last grid come without one."""
    titles: list[Typed] = []
    held: list[Typed] = []
    rows = width = gaps = 0
    for line in lines:
        count, words = cells_on(line), words_of(bare(line))
        whole = count > _LONGEST_ROW or (bool(strings_in(line)) and (not rows or width < count))
        title = bool(words) and count < 4
        empty = not words and (count > 3 or not line.strip())
        # Only where no line is empty can the number of rows tell that the next grid starts.
        full = rows >= width and (empty or (bool(words) and not gaps))
        labels = is_labels(words) or is_labels(words[1:])
        ended = line in held if labels else not line.strip() and not count and rows + gaps >= width - 1
        if rows and (whole or title or full or ended or len(held) > 4 * limits.GRID_SIDE):
            yield titles, held
            titles, held, rows, width, gaps = [], [], 0, 0, 0
        if whole:
            yield titles, [line]
            titles, held = [], []
        elif title:
            titles.append(line)
        elif held or count or line.strip():
            rows += bool(words) and (bool(rows) or not labels)
            held.append(line)
            width, gaps = max(width, count), gaps + empty
    if rows or titles:
        yield titles, held if rows else []


def read(text: str) -> Document:
    """The sudoku in `text`. A second grid may hold its solution, or the way there.

    >>> read("1... ..2. .3.. ...4").givens
    {r1c1: 1, r2c3: 2, r3c2: 3, r4c4: 4}
    """
    if len(text) > MOST_TEXT:
        raise PuzzleError(too_large(Place()).cause, suggestion="If these are many puzzles, use 'gridwright batch'.")
    lines = lines_of(unfenced(text))
    if len(lines) > 14 and (gapped := overlapping.rows_with_gaps([line for line in lines if not _PROSE.match(line)])):
        return overlapping.read(gapped, "\n".join(line.strip() for line in lines if _PROSE.match(line)))
    parts = list(grids_in(lines))
    try:
        if not any(cells_on(line) > _LONGEST_ROW for line in lines):
            return _sudoku(*separate(lines))
    except PuzzleError:
        grids = [grid for _, grid in parts if grid]
        if not grids or any(len(grid) < 4 and not strings_in(grid[0]) for grid in grids):
            raise
    prose = [title for titles, _ in parts for title in titles]
    found = []
    for _, grid in parts:
        strings = strings_in(grid[0]) if len(grid) == 1 else []
        strings = [each for each in strings if len(each) > _LONGEST_ROW] or strings
        if strings and re.search(r"\w", rest := re.sub("|".join(map(re.escape, strings)), "", grid[0])):
            prose.append(typed(rest, grid[0].place))
        found += [(each[0].place, _sudoku(each, prose)) for each in [[one] for one in strings] or [grid] if each]
    puzzle = min((document for _, document in found), key=lambda document: len(document.givens))
    agree = all(other.grid == puzzle.grid and puzzle.givens.items() <= other.givens.items() for _, other in found)
    # Any grid agrees with an empty one, and so may be clues of some other kind.
    if len(found) > 1 and not (agree and len(puzzle.givens) >= puzzle.grid.height - 1):
        raise PuzzleError("A second puzzle starts here.", found[1][0], "Solve many with 'gridwright batch'.")
    said = "This grid was passed over: it is the same puzzle, solved or partly solved."
    passed = [Notice(said, place) for place, other in found if other is not puzzle]
    return replace(puzzle, notices=(*puzzle.notices, *passed))


def _sudoku(lines: list[Typed], prose: list[Typed]) -> Document:
    typed_lines = [line.strip() for line in lines if line.strip()]
    if len(typed_lines) == 1 and re.fullmatch(r"[\w.*-]{26,}", cells := typed_lines[0], re.ASCII):
        nearest = min((side * side for side in range(4, 26)), key=lambda count: abs(count - len(cells)))
        if nearest != len(cells):
            cause = f"This string has {len(cells)} cells, and no square grid has that many."
            raise PuzzleError(cause, next(line for line in lines if line.strip()).place, f"The nearest has {nearest}.")
    rows = split_grid(lines, "the grid", sudoku=True)
    if not rows:
        raise PuzzleError("There is no grid in this text.", Place(line=1))
    side, start = len(rows), rows[0][0].place
    if overlapping.is_overlapping(rows):
        return overlapping.read(rows, "\n".join(line.strip() for line in prose))
    if len(rows[0]) != side:
        cause = f"The grid has {side} row{'s' * (side != 1)} of {len(rows[0])} cells, but a sudoku is square."
        raise PuzzleError(cause, start, "Look for a missing row, or write a puzzle file with 'size' and 'rules'.")
    grid = Grid(side, side)
    tokens = tokens_by_cell(rows)
    notices = [Notice(f"{excerpt(line)} was kept as a note; it is not a rule.", line.place) for line in prose[:5]]
    marks = _pencil_marks(tokens, side)
    digits: tuple[int, ...] = ()
    givens = read_digits({cell: token for cell, token in tokens.items() if cell not in marks}, range(1, side + 1))
    if 0 in givens.values() and len(givens) < side * side and side not in givens.values():
        digits = tuple(range(side))
        notices.append(Notice(f"0 stands beside other blanks, so the digits were taken to be 0-{side - 1}.", start))
    else:
        givens = {cell: digit for cell, digit in givens.items() if digit}
    for cell, digit in givens.items():
        if not 0 <= digit <= side:
            raise PuzzleError(f"{digit} in {cell} is not a digit of a {grid} sudoku.", tokens[cell].place)
    regions = drawn_boxes(rows, lines)
    boxed = bool(regions or grid.standard_boxes(side))
    if not boxed:
        notices.append(Notice(f"A {grid} grid has no usual boxes, so it was read as a Latin square.", start))
    pencilled: dict[str, Data] = {str(cell): [int(digit) for digit in token] for cell, token in marks.items()}
    return Document(
        grid,
        (Entry("sudoku" if boxed else "latin"), *([Entry("pencil-marks", pencilled)] if marks else [])),
        notes="\n".join(line.strip() for line in prose),
        digits=digits,
        regions=regions,
        givens=givens,
        origin="classic",
        notices=tuple(notices),
        places={cell: tokens[cell].place for cell in givens},
    )


def _pencil_marks(tokens: dict[Cell, Typed], side: int) -> dict[Cell, Typed]:
    """The cells with several digits, in a grid where no cell is blank. Among blanks, such a cell is a slip."""
    listed = all(set(token) <= set(_SYMBOLS[:side]) and len(set(token)) == len(token) for token in tokens.values())
    pencilled = side < 10 and len(tokens) == side * side and listed and all(map(str.isdigit, tokens.values()))
    return {cell: token for cell, token in tokens.items() if pencilled and len(token) > 1}
