"""What an input is, told by looking at it. Every door asks here."""

from __future__ import annotations

import os
import re
from math import isqrt
from typing import NamedTuple

from gridwright.errors import PuzzleError
from gridwright.file.grids import lines_of
from gridwright.file.typography import excerpt, plain_text, unfenced, unwrapped
from gridwright.formats.classic import MOST_TEXT, cells_on, strings_in
from gridwright.formats.pasted import links_in, reader_of, unescaped

KNOWN = "Give a puzzle file, a sudoku's digits, or a SudokuPad, f-puzzles, SudokuMaker, ISS, Penpa+ or puzz.link link."

# In each table the first match wins.
_OBJECTS = (
    (r'\A\{\s*("(?!size|regions)\w+"\s*:|\{)(?:null|[^A-Za-z:]){16,}+\Z', "classic"),  # only rows
    (r'"formatVersion"\s*:', "sudokumaker"),
    (r'"grid"\s*:\s*\[', "fpuzzles"),
    (r"""\b(ce|cells)["']?\s*:\s*\[\s*\[""", "sudokupad"),
)
_SHORT_LINKS = (
    (r"f-puzzles\.com/", "Open it in f-puzzles, choose Export, then 'Open With Link', and copy that address."),
    (
        r"sudokupad\.|crackingthecryptic\.com/|cracking-the-cryptic\.",
        "Ask for the long link that the setting tool exports: it has 'scl' or 'fpuz' after the site's name.",
    ),
    (
        r"tinyurl\.com/|bit\.ly/|git\.io/|is\.gd/|/t\.co/",
        "Open it in a browser, and copy the address it leads to.",
    ),
)
_PRIVATE = (
    (r"\A\s*pzprv3|<puzzle xmlns=\"http://pzv", "a file from puzz.link's editor (pzprv3)", "Export its URL there."),
    (
        r"\ASAVEFILE:|~sgtatham/|\A\d\d?(x\d\d?)?([a-z][a-z\d]{0,5})?(#\d+|:(?=\d*[a-z])[\w,]{5,})\Z",
        "a game from Simon Tatham's puzzle collection",
        "Choose Copy there, and paste the grid.",
    ),
    (r"^:\d{4}(-\w+)?:\w*:[\d.+]{81}", "a line of a HoDoKu library", "Choose 'Copy Givens' there, and paste those."),
    (
        r"\A([4-9]|\d\d) ([4-9]|\d\d)( \w+)? *\n(\S+ ){3}",
        "a size and a grid of an unnamed genre",
        "If it is a sudoku, delete the line with its size.",
    ),
    (
        r"[┛+]\n(.*\n){0,3}Rules used: (?!(sudoku|latin)(, (givens|pencil-marks)[ (\d)]*)*\.$)",
        "a variant's printed grid",
        "Give the puzzle's file or link.",
    ),
    (r"\A(%PDF|\{\\rtf)", "a PDF or rich text", "Save it as plain text."),
)

# Our own print, where it shows more than one digit in each cell can say.
_RICH_PRINT = re.compile(
    r"^ +1 +2\b(.* 1 +2\b.*\n +[┏┌]|.*\n.*\d.*\n +[┏┌]|.*\n +[┏┌](?s:.*?)"
    r"([█═║╱╲]|\n +┃.*\d|\n *\d+ +\d+ ┃|┃ \d+$|┛\n +\d))",
    re.MULTILINE,
)
_PRINT = re.compile(r"^ +1 +2\b.*\n +[┏┌](?s:.*)[┛┘]", re.MULTILINE)
_CLUE_SIGNS = re.compile(r"[⁰¹²³⁴-⁹⁻○●□■◇◆∨∧<>XV]")

_KEY = r"""^[ \t]*["']?({})["']?[ \t]*[:：]"""
_GRID_KEY = re.compile(_KEY.format("size|givens|regions|define|use|marks"), re.I | re.M)
_RULE_LIST = re.compile(_KEY.format("rules") + r"\s*(\[[A-Za-z]|- *[a-z][\w-]*(:|$))", re.I | re.M)
_ANY_KEY = re.compile(_KEY.format(r"[A-Za-z][\w -]{0,30}"), re.M)
# A setter's own layer is one word that no sentence follows. 'A:' and 'r1:' label a row.
_OWN_LAYER = r"""(?!\w\d*:)[\w-]{1,40}(?=["' ]*:(?!.*[a-z]{3}))"""
_ISS_TEXT = re.compile(r"\.+(~R|[A-Z][A-Za-z]*~|[A-Z][a-z])|3x3:d?:k:|(?=.*[<^>])[0-9A-Za-z<^>.`',]{81}$")
_PATH = re.compile(r"[^\n:]*[^\n:.]\.[A-Za-z]{2,5}|(\w:)?[^\n:]*[/\\][^\n:]*|[A-Za-z][a-z][\w-]{0,40}")
_VARIANT = re.compile(r"killer|jigsaw|shape|sudoku-?x|x-?sudoku|diag|windoku|hyper|colou?r|str8ts|variant|anti", re.I)


class Input(NamedTuple):
    """`kind` is the module of gridwright.formats that reads `content`, or None if there is none."""

    kind: str | None
    content: str


def detect(text: str, *, attempt: bool = False) -> Input:
    """What the text is, with or without mistakes. An attempt is either `layers` or a `classic` grid.

    An error names a format that is known and cannot be read.

    >>> detect("size: 9x").kind, detect("Rules: easy, see <puzz.link/p?cave/2/2/j>")
    ('puzzle_file', Input(kind='puzzlink', content='https://puzz.link/p?cave/2/2/j'))
    """
    text = plain_text(text)
    body = unwrapped(text)
    printed = _PRINT.search(body[:5000])
    if printed and attempt:  # an attempt is its digits alone
        body = body.replace(printed[0], _CLUE_SIGNS.sub(" ", printed[0]))
    has_clues = printed and not attempt and (_CLUE_SIGNS.search(printed[0]) or re.search("│|Not drawn here", body))
    if (has_clues or _RICH_PRINT.search(body[:5000])) and not _GRID_KEY.search(text):
        cause = "A printed grid cannot be read back if it has clues, shading, two solutions or long pencil marks."
        raise PuzzleError(cause, suggestion="Use the puzzle's file, and for an attempt the output of --json.")
    if attempt:
        from gridwright.file.values import LAYERS  # it loads YAML, which a plain sudoku does without

        keyed = re.search(_KEY.format(f"(?i:{'|'.join(LAYERS)}|colors)|{_OWN_LAYER}"), body, re.MULTILINE)
        return Input("layers" if keyed or re.match(r"\s*\{(?!\s*\{)", body) else "classic", body)
    if not _GRID_KEY.search(text):
        for pattern, what, advice in _PRIVATE:
            if re.search(pattern, body.strip()[:5000], re.MULTILINE):
                raise PuzzleError(f"This is {what}, which Gridwright does not read.", suggestion=advice)
    if body.lstrip().startswith("{"):
        kind = _look_up(_OBJECTS, body.strip())
        return Input(kind, body.strip()) if kind else Input("puzzle_file", text)
    if _GRID_KEY.search(text):
        return Input("puzzle_file", text)
    bare = unescaped(unfenced(text))
    packed = "".join(re.sub(r"(?m)^[ \t]*#.*", "", bare).split())
    if _ISS_TEXT.match(packed) or _is_iss_grid(packed):
        return Input("iss", bare)
    if re.fullmatch(r"[a-z]+(/[a-z]\S{0,9})?/\d{1,3}/\d{1,3}/\S*", bare.strip()):
        return Input("puzzlink", f"https://puzz.link/p?{bare.strip()}")
    rows = [count for line in lines_of(body[:MOST_TEXT]) if (count := cells_on(line)) > 3]
    gridded = len(rows) > 3 or any(count > 8 for count in rows)
    if link := _link(links_in(text), gridded):
        return link
    if _RULE_LIST.search(text) or (_ANY_KEY.search(text) and not gridded):
        return Input("puzzle_file", text)
    return Input("classic" if rows else None, text)


def kind_of(text: str) -> str | None:
    """The kind that `detect` gives, or `refused`."""
    try:
        return detect(text).kind
    except PuzzleError:
        return "refused"


def names_file(source: str) -> bool:
    """Whether the text is a file's path, or was meant as one."""
    if "\n" in source or len(source) > 1000:
        return False
    if os.path.exists(source):
        return True
    return bool(_PATH.fullmatch(source)) and kind_of(source) in (None, "classic") and not strings_in(source)


def _is_iss_grid(packed: str) -> bool:
    """Whether this is a grid followed by a jigsaw layout, or the pencil marks of a 9x9."""
    if not re.fullmatch(r"[0-9A-Za-z.]+", packed):
        return False
    side = isqrt(len(packed) // 2)
    layout = packed[side * side :]
    jigsaw = side > 3 and len(layout) == side * side and all(layout.count(label) == side for label in set(layout))
    # A grid followed by its solution has such counts too, but no piece of it has two cells in a row.
    jigsaw = jigsaw and any(len(set(layout[i : i + side])) < side for i in range(0, len(layout), side))
    marks = len(packed) == 729 and all(mark in (".", "0", str(i % 9 + 1)) for i, mark in enumerate(packed))
    return jigsaw or marks


def _link(links: list[str], gridded: bool) -> Input | None:
    """The one puzzle among the links. Beside a grid, a link that holds none only says where the grid is from."""
    readable = [Input(kind, link) for link in links if (kind := reader_of(link))]
    if len(readable) > 1:
        cause = f"There are {len(readable)} puzzle links here."
        raise PuzzleError(cause, suggestion="Give one, or solve many with 'gridwright batch'.")
    if readable:
        return readable[0]
    for link in links:
        if strings_in(link) and (variant := _VARIANT.search(link)):
            cause = f"This link is to a variant ('{variant[0]}'), and only its digits can be read."
            raise PuzzleError(cause, suggestion="Put them in a puzzle file, with the variant's rules.")
        if not strings_in(link) and (advice := _look_up(_SHORT_LINKS, link)):
            cause = f"{excerpt(link, 60)} is a short link: the puzzle is on a server, not in the link."
            raise PuzzleError(cause, suggestion=advice)
    if links and not gridded:
        raise PuzzleError(f"{excerpt(links[0], 60)} holds no puzzle that Gridwright knows.", suggestion=KNOWN)
    return None


def _look_up(table: tuple[tuple[str, str], ...], text: str) -> str | None:
    return next((found for pattern, found in table if re.search(pattern, text)), None)
