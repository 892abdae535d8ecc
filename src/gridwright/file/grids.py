"""A grid as people type or paste it: with or without spaces, box lines, or a spreadsheet's tabs and commas."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from math import isqrt

from gridwright import limits
from gridwright.errors import Place, PuzzleError
from gridwright.file.margins import is_labels, unclear, without_margins
from gridwright.file.typography import excerpt, plain_punctuation
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Data, Typed, place_of, typed

Rows = list[list[Typed]]

BLANKS = frozenset({"", ".", "_", "-", "*", "?", "·", "•", "□", "▒"})

BARS = "|!¦│┃║┆┊╎‖"
_DRAWN = re.compile("[\u2500-\u257f]")
_FRAME = re.compile(f"[-+=*:.'\\s{BARS}\u2500-\u257f]*")
_WORD = re.compile(f"(?:[^\\s{BARS},;:]|(?<=\\w):(?=[A-Za-z]))+")
_WRAPPING = re.compile(
    r"""^\s*(?:>(?:\ |$))+                                    # a mail's quoting
    | ^[\s{]*["'A-Za-z][\w"'\[\]<>:=\ .]{0,60}[=:(][\w.\ ]{0,20}(?:\[\d*\]){0,2}\ ?(?=[\[{("'])  # a list's name
    | \[/code\] | &nbsp; | [\])}][,;](?=\s*$) | [\[\](){}"`]
    | (?<![\w.])'(?=[\w.]) | (?<=[\w.])'(?=\s*(?:[,\]]|$)) | ''  # quotes, but not the corners of a frame
    | \b(?i:row|col|column)[\ _]?(?=\d)                       # a label's word
    """,
    re.VERBOSE,
)
NUMBER = re.compile(r"(-?[0-9]{1,9})(?:[.,]0+)?(?:[eE]\+0+)?")  # as spreadsheets write whole numbers


def lines_of(text: str, file: str | None = None) -> list[Typed]:
    """The lines of a whole text, each with its place. A list that JSON has spread out, a cell a line, is one line."""
    if re.search(r'\[ *\n\s*"?[\w.?]{0,4}"?,\n', text):
        text = " ".join(text.split())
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


def bare(line: str) -> str:
    """The line with spaces in place of whatever wraps its cells.

    >>> bare("grid = [[5, 3],")
    '         5, 3  '
    """
    line = re.sub(r"\b(null|None|NaN|nan)\b", lambda found: ".".rjust(len(found[0])), plain_punctuation(line))
    line = re.sub(r"(?<![^\s|])\*\*(\w\w?)\*\*(?![^\s|])", r"  \1  ", line)  # bold in Markdown
    return _WRAPPING.sub(lambda found: " " * len(found[0]), re.sub(r"\\(?=[-_*.])", "", line))


def words_of(line: str) -> list[str]:
    """What stands between the spaces, bars and separators of a bare line. A drawn line has no words."""
    return [] if _is_drawn(line) else _WORD.findall(line)


def split_grid(lines: Sequence[Typed], what: str, size: tuple[int, int] | None = None, *, sudoku: bool = False) -> Rows:
    """The tokens of each row; the empty text for an empty field. Without `size`, the rows tell it.

    Labels and margins can be told from cells only with a `size`, or in a `sudoku`, which is square.

    >>> split_grid(lines_of("1.|.4\\n--+--\\n. 3 | 2 ."), "the grid", (2, 4))
    [['1', '.', '.', '4'], ['.', '3', '2', '.']]
    """
    lines = [line for line in lines if line.strip(" ")]
    if len(lines) > 4 * limits.GRID_SIDE or any(len(line) > 8 * limits.GRID_SIDE**2 for line in lines):
        raise too_large(lines[0].place)
    if (
        size
        and len(lines) == size[0]
        and all(re.fullmatch(rf" *([\w.?]++( +|$)){{{size[1]}}}", line) for line in lines)
    ):
        return [_words(line) for line in lines]  # a layer's own names, such as 'row1' or 'None', stay as they are
    lines = _without_frame([typed(text, line.place) for line in lines if (text := bare(line)).strip(" ")])
    if not lines:
        return []
    first = next((number for number, line in enumerate(lines) if _WORD.search(line)), 0)
    header = _header(lines[first:], size) if size or sudoku else []
    if header:
        size = size or (len(header), len(header))
        footer = len(lines) - first > size[0] + 1 and _words(lines[-1]) == _words(lines[first])
        lines = lines[first + 1 : len(lines) - footer]
    table = _fields(lines, size)
    rows = table or [_words(line) for line in lines]
    if size or sudoku:
        rows = _without_labels(rows, size, header)
    if not table:
        rows = _columns(rows, header, size) or _cells(rows, size, lines[0].place)
    if len(rows) == 1 and not (size and size[0] == 1):
        rows = _folded(rows[0], size) or rows
    rows = without_margins(rows, size, sudoku)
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
    if not any("_" in line and re.search(r"[^\W_]", line) for line in lines) and any(map(str.isalnum, "".join(lines))):
        lines = [line for line in lines if not re.fullmatch(r"[ |]*___[ |_]*", line)]
    filled = [line for line in lines if not _FRAME.fullmatch(line)]
    dashed = {len("".join(_WORD.findall(line))) for line in filled if "-" in line}
    spaced = {len(_WORD.findall(line)) for line in filled if "-" in line}

    def is_frame(line: str) -> bool:
        if not _FRAME.fullmatch(line):
            return False
        words = _WORD.findall(line)
        if _DRAWN.search("".join(words)) or re.search("[+=]|:-|-:", line):
            return True
        if set("".join(words)) == {"-"} and filled:
            return line.count("-") not in dashed and not (line.count("-") == len(words) in spaced)
        return "--" in line and bool(filled)

    kept = [line for line in lines if not is_frame(line)]
    # A Markdown table must have a header, so a grid gets an empty one.
    headed = len(lines) > 2 and is_frame(lines[1]) and not lines[0].strip("| ") and lines[0].count("|") <= len(kept)
    return kept[headed:]


def _is_drawn(line: str) -> bool:
    return bool(_FRAME.fullmatch(line) and re.search("[+=─━═]|---|:-", line))


def _token(line: Typed, text: str, offset: int) -> Typed:
    file, number, column, whole = line.place
    return typed(text, Place(file, number, column and column + offset, whole))


def _words(line: Typed) -> list[Typed]:
    return [_token(line, word[0], word.start()) for word in _WORD.finditer(line)]


def _header(lines: list[Typed], size: tuple[int, int] | None) -> list[Typed]:
    """The labels of the columns, if the first line holds them."""
    words = _words(lines[0])
    words = _characters(words) if len(words) < 5 and is_labels("".join(words)) else words
    labels = words if is_labels(words) else words[1:]  # the corner may have a word of its own
    height, width = size or (max(len(labels), 4),) * 2  # no sudoku is smaller
    if not is_labels(labels) or len(labels) != width or len(lines) <= height:
        return []
    if sum(_words(line) not in ([], words) for line in lines) > height:
        return []  # the few digits of a larger grid's first row
    if labels[0] == "1" and not any(map(_words, lines[height:])) and is_labels(words):
        raise unclear("whether this row holds labels or digits", lines[0].place)
    return labels


def _fields(lines: list[Typed], size: tuple[int, int] | None) -> Rows | None:
    """The rows of a table with a separator between all its cells, where a field may be empty."""
    for separator in "\t,;" + BARS:
        if not any(separator in line.strip() for line in lines):
            continue
        rows = []
        for line in lines:
            row, offset = [], 0
            single = line.replace("||", " |") if " | " in line else line  # a doubled bar is one bold line
            for field in re.split(f"[{BARS}:]" if separator in BARS else separator, single):
                text = field.strip()
                row.append(_token(line, text, offset + field.find(text)))
                offset += len(field) + 1
            rows.append(row)
        for side in (0, -1) if separator in BARS else ():
            if all(len(row) > 1 and not row[side] for row in rows):  # outside the frame
                rows = [row[1:] if side == 0 else row[:-1] for row in rows]
        count = Counter(map(len, rows)).most_common(1)[0][0]
        filled = [row for row in rows if any(row)]
        too_few = count < size[1] if size else 2 * count <= len(filled) + 2
        grouped = [len(field.split()) > 1 or len(field) > 2 for row in rows for field in row if field]
        spaced = sum(" " in field for row in rows for field in row) > (0 if separator in BARS else len(grouped) / 2)
        if spaced or (too_few and (separator in BARS or any(grouped))) or (len(rows) == 1 and all(rows[0])):
            continue  # box lines, with several cells between them
        return rows
    return None


def _without_labels(rows: Rows, size: tuple[int, int] | None, header: list[Typed]) -> Rows:
    """The rows without the labels at their ends, if they have some. A row that has no label then holds no cells."""
    filled = [row for row in rows if any(row)]
    labels = [next(filter(None, row)) for row in filled]
    height, width = size or (len(labels), len(labels))
    if not size and len(labels) > 4 and not filled[0][0] and is_labels(labels[1:]):
        raise unclear("whether this row holds labels or digits", labels[0].place)
    starts = {row.index(label) + 1 for row, label in zip(filled, labels, strict=True)}
    if len(labels) != height or len(starts) != 1 or not is_labels(labels):
        return rows
    rests = [row[min(starts) :] for row in filled]
    counts = [len("".join(rest)) if len(set(map(len, rest))) == 1 and all(rest) else len(rest) for rest in rests]
    # Where spaces are blanks a row has few words, and only the header shows that the first stands outside the grid.
    outside = header and all(map(all, rows)) and (labels[0].place.column or 0) < (header[0].place.column or 0)
    if min(counts) < width and not outside:
        return rows
    if not header and labels[0] == "1" and not any(any(rest[width - 1 :]) for rest in rests) and not all(rests[0]):
        raise unclear("whether the first column holds labels or digits", labels[0].place)
    if all(rest[-1:] == [label] for rest, label in zip(rests, labels, strict=True)) and min(counts) != width:
        return [rest[:-1] for rest in rests]
    return rests


def _columns(rows: Rows, header: list[Typed], size: tuple[int, int] | None) -> Rows | None:
    """The rows of a grid in which a space is an empty cell, so that only its place tells a word's column."""
    words = [word for row in rows for word in row]
    height, width = size or (len(rows), len(rows))
    short = sum(len("".join(row)) < width for row in rows)
    if len(rows) != height or not words or not all(word.place.column for word in words) or not short:
        return None
    if not header and (short <= height / 2 or any(word in BLANKS or word == "0" for word in words)):
        return None
    if width < 10:
        rows = [_characters(row) for row in rows]
    by_end = [{(word.place.column or 0) + len(word): word for word in row} for row in (*rows, header)]
    ends = sorted(set().union(*by_end))
    if len(ends) != width:
        return None
    places = [next(iter(row), words[0]).place for row in rows]
    return [
        [row.get(end) or typed("", place._replace(column=end - 1)) for end in ends]
        for row, place in zip(by_end, places, strict=False)
    ]


def _cells(rows: Rows, size: tuple[int, int] | None, place: Place) -> Rows:
    """The rows of a grid whose cells are words, or single characters typed without spaces."""
    rows = [row for row in rows if row]
    if not rows:
        raise PuzzleError("There are no cells in this grid.", place)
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


def by_cell(rows: Rows) -> dict[Cell, Typed]:
    return {Cell(r, k): token for r, row in enumerate(rows, 1) for k, token in enumerate(row, 1)}


def tokens_by_cell(rows: Rows) -> dict[Cell, Typed]:
    """Each token that is not a blank."""
    return {cell: token for cell, token in by_cell(rows).items() if token not in BLANKS}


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
        if number := NUMBER.fullmatch(token):
            found[cell] = int(number[1])
        elif cell in letters and letters[cell] + first in digits:
            found[cell] = letters[cell] + first
        else:
            suggestion = "Type a number, or '.' for an empty cell."
            raise PuzzleError(f"{excerpt(token)} in {cell} is not a digit.", token.place, suggestion)
    return found
