"""A grid as people type or paste it: with or without spaces, box lines, or a spreadsheet's tabs and commas."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from math import isqrt

from gridwright import limits
from gridwright.errors import Place, PuzzleError
from gridwright.formats.typography import excerpt, plain_punctuation
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Data, Typed, place_of, typed

Rows = list[list[Typed]]

BLANKS = frozenset({"", ".", "_", "-", "*", "?", "·", "•", "□"})

_BARS = "|!¦│┃║┆┊╎"
_DRAWN = re.compile("[\u2500-\u257f]")
_FRAME = re.compile(f"[-+=*:.'\\s{_BARS}\u2500-\u257f]*")
_WORD = re.compile(f"[^\\s{_BARS}\\[\\]]+")
_PADDING = " \"'[]"


def lines_of(text: str, file: str | None = None) -> list[Typed]:
    """The lines of a whole text, each with its place."""
    return [typed(line, Place(file, number, 1, line)) for number, line in enumerate(text.split("\n"), 1)]


def rows_in(data: Data, what: str, place: Place) -> list[Typed]:
    """The lines of a grid that YAML has read: a text, a list of rows, or a list of lists."""
    if isinstance(data, str):
        start = place_of(data, place)
        return [typed(line, start._replace(column=None)) for line in data.split("\n")]
    if not isinstance(data, list):
        raise PuzzleError(f"{what} should be a grid.", place, "Type '|', then its rows on the lines below, indented.")
    lines = []
    for row in data:
        if isinstance(row, list) and all(token is None or isinstance(token, str) for token in row):
            row = typed(" ".join(token or "." for token in row), place_of(row, place))
        if not isinstance(row, str):
            raise PuzzleError(f"A row of {what} is empty or is not text.", place, "Put each row in quotes.")
        lines.append(typed(row, place_of(row, place)._replace(column=None)))
    return lines


def split_grid(lines: Sequence[Typed], what: str, size: tuple[int, int] | None = None) -> Rows:
    """The tokens of each row; the empty text for an empty field. Without `size`, the rows tell it.

    >>> split_grid(lines_of("1.|.4\\n--+--\\n. 3 | 2 ."), "the grid", (2, 4))
    [['1', '.', '.', '4'], ['.', '3', '2', '.']]
    """
    lines = [typed(plain_punctuation(line), line.place) for line in lines if line.strip(" ")]
    if len(lines) > 4 * limits.GRID_SIDE or any(len(line) > 8 * limits.GRID_SIDE**2 for line in lines):
        raise too_large(lines[0].place)
    lines = _without_frame(lines)
    if not lines:
        return []
    rows = _fields(lines, size) or _words(lines, size)
    if len(rows) > limits.GRID_SIDE or len(rows[0]) > limits.GRID_SIDE:
        raise too_large(lines[0].place)
    height, width = size or (len(rows), Counter(map(len, rows)).most_common(1)[0][0])
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            cause = f"Row {number} of {what} has {len(row)} cell{'s' * (len(row) != 1)}, not {width}."
            place = row[0].place if row else lines[0].place
            raise PuzzleError(cause, place, "Type something for every cell, with spaces between the cells.")
    if len(rows) != height:
        cause = f"There {'is 1 row' if len(rows) == 1 else f'are {len(rows)} rows'} in {what}, not {height}."
        raise PuzzleError(cause, rows[min(height, len(rows) - 1)][0].place, f"The puzzle's size is {height}x{width}.")
    return rows


def too_large(place: Place) -> PuzzleError:
    """The error for a grid past the limit."""
    return PuzzleError(f"The grid is larger than the limit of {limits.GRID_SIDE}x{limits.GRID_SIDE}.", place)


def _without_frame(lines: list[Typed]) -> list[Typed]:
    """The lines that hold cells. A line of dashes does when other rows use a dash for a blank."""
    filled = [line for line in lines if not _FRAME.fullmatch(line)]
    dashed = {len("".join(_WORD.findall(line))) for line in filled if "-" in line}
    spaced = {len(_WORD.findall(line)) for line in filled if "-" in line}

    def is_frame(line: str) -> bool:
        if not _FRAME.fullmatch(line):
            return False
        words = _WORD.findall(line)
        if any(_DRAWN.search(word) or "+" in word or "=" in word for word in words):
            return True
        if set("".join(words)) == {"-"} and filled:
            return line.count("-") not in dashed and not (line.count("-") == len(words) in spaced)
        return "--" in line and bool(filled)

    return [line for line in lines if not is_frame(line)]


def _token(line: Typed, text: str, offset: int) -> Typed:
    file, number, column, whole = line.place
    return typed(text, Place(file, number, column and column + offset, whole))


def _fields(lines: list[Typed], size: tuple[int, int] | None) -> Rows | None:
    """The rows of a table with a separator between all its cells, where a field may be empty."""
    for separator in "\t,;" + _BARS:
        if not any(separator in line.strip() for line in lines):
            continue
        rows = []
        for line in lines:
            row, offset = [], 0
            for field in line.split(separator):
                row.append(_token(line, field.strip(_PADDING + "\t"), offset + len(field) - len(field.lstrip())))
                offset += len(field) + 1
            rows.append(row)
        lengths = set(map(len, rows))
        table = separator not in _BARS and len(rows) > 1 and len(lengths) == 1 and len(rows[0]) > 3
        height = size[0] if size else len(rows[0]) if table else len(rows)
        rows = _without_empty_rows(rows, height)
        width = size[1] if size else len(rows)
        odd = (len(field.split()) > 1 or (len(field) > 2 and not field.isalnum()) for row in rows for field in row)
        if lengths != {width} and any(odd):
            continue
        if separator in _BARS and max(map(len, rows)) < width + 2 * all(not row[0] for row in rows):
            continue  # box lines, with several cells between them
        if len(rows) > 1:
            return _without_margins(rows, width, separator)
        if size and len(rows[0]) == size[1]:
            return rows
        return _folded(rows[0], size) or rows
    return None


def _without_empty_rows(rows: Rows, height: int) -> Rows:
    """Drop a spreadsheet's spare rows, if it is clear which they are: all the empty ones, or those at the end."""
    filled = [row for row in rows if any(row)]
    if len(filled) == height:
        return filled
    return rows[:height] if (any(rows[0]) and not any(map(any, rows[height:]))) or not filled else rows


def _without_margins(rows: Rows, width: int, separator: str) -> Rows:
    """Drop the empty columns that come from indenting, a frame, or a separator at the end of each line."""

    def spare(side: int) -> bool:
        return all(len(row) > 1 and not row[side] for row in rows) and max(map(len, rows)) > width

    if separator in _BARS:
        for side in (0, -1):
            if spare(side):
                rows = [row[1:] if side == 0 else row[:-1] for row in rows]
    if spare(0) and spare(-1):
        suggestion = "Type '.' in the empty cells of its first row."
        raise PuzzleError("It is not clear in which column the grid starts.", rows[0][0].place, suggestion)
    while spare(0):
        rows = [row[1:] for row in rows]
    return [row[:width] if not any(row[width:]) else row for row in rows]


def _words(lines: list[Typed], size: tuple[int, int] | None) -> Rows:
    """The rows of a grid whose cells are words, or single characters typed without spaces."""
    found = ([_token(line, m[0].strip(",;"), m.start()) for m in _WORD.finditer(line)] for line in lines)
    rows = [row for row in ([word for word in words if word] for words in found) if row]
    if not rows:
        raise PuzzleError("There are no cells in this grid.", lines[0].place)
    if len(rows) == 1 and not (size and size[0] == 1) and (folded := _folded(rows[0], size)):
        return folded
    if size:
        width = size[1]
    else:
        usual = Counter(map(len, rows)).most_common(1)[0][0]
        spaced = usual == len(rows) or any(len(row) > 1 and len(word) == 1 for row in rows for word in row)
        width = usual if spaced else 0
    # Words of unequal length are cells of their own: "1 10 ." has lost a cell, and must not pass for four.
    return [row if len(row) == width or len(set(map(len, row))) > 1 else _characters(row) for row in rows]


def _characters(words: list[Typed]) -> list[Typed]:
    return [_token(word, character, offset) for word in words for offset, character in enumerate(word)]


def _folded(words: list[Typed], size: tuple[int, int] | None) -> Rows | None:
    """A whole grid typed on one line."""
    even = len(set(map(len, words))) == 1 and all(words)
    for tokens in (_characters(words) if even else words, words):
        height, width = size or (isqrt(len(tokens)),) * 2
        if len(tokens) == height * width > 1:
            return [tokens[start : start + width] for start in range(0, len(tokens), width)]
    return None


def tokens_by_cell(rows: Rows) -> dict[Cell, Typed]:
    """Each token that is not a blank."""
    cells = ((Cell(r, k), token) for r, row in enumerate(rows, 1) for k, token in enumerate(row, 1))
    return {cell: token for cell, token in cells if token not in BLANKS}


def read_digits(tokens: dict[Cell, Typed], digits: Collection[int]) -> dict[Cell, int]:
    """The number in each cell. Letters count from A = 10 beside numerals, and from A = 1 without any."""
    letters = {cell: ord(t.upper()) - ord("A") for cell, t in tokens.items() if re.fullmatch("[A-Za-z]", t)}
    if max(digits) < 24:  # where X can be no digit, it is a blank
        crosses = {cell for cell in letters if tokens[cell] in "xX"}
        tokens = {cell: token for cell, token in tokens.items() if cell not in crosses}
        letters = {cell: letter for cell, letter in letters.items() if cell not in crosses}
    numerals = any(token != "0" for cell, token in tokens.items() if cell not in letters)
    if letters and not numerals and all(letter + 10 in digits for letter in letters.values()):
        place = tokens[next(iter(letters))].place
        raise PuzzleError("It is not clear whether A stands for 1 or for 10.", place, "Type the digits as numbers.")
    first = 10 if numerals else 1
    found = {}
    for cell, token in tokens.items():
        if number := re.fullmatch(r"(-?[0-9]{1,9})(?:\.0)?", token):
            found[cell] = int(number[1])
        elif cell in letters and letters[cell] + first in digits:
            found[cell] = letters[cell] + first
        else:
            suggestion = "Type a number, or '.' for an empty cell."
            raise PuzzleError(f"{excerpt(token)} in {cell} is not a digit.", token.place, suggestion)
    return found
