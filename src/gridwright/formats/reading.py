"""The table of readers, and the choice of one by looking at the input."""

from __future__ import annotations

import os
import re
from importlib import import_module
from math import isqrt

from gridwright.errors import Place, PuzzleError
from gridwright.formats.pasted import links_in, unfenced, unwrapped
from gridwright.formats.storage import check_length, read_text
from gridwright.formats.typography import excerpt, plain_text
from gridwright.puzzle.document import Document

# Each table pairs a pattern with the module under gridwright.formats that reads such input. The first match wins.
_LINKS = (
    (r"(^|[#?&])m=(edit|solve)&|/penpa[\w-]*/.*?[#?&]p=", "penpa"),
    (r"f-puzzles\.com/.*?[?&]load=", "fpuzzles"),
    (r"sudokumaker\.app/.*?[?&]puzzle=", "sudokumaker"),
    (
        r"(sudokupad\.[\w.]+|crackingthecryptic\.com|cracking-the-cryptic\.web\.app)/.*?(fpuz|scl|ctc|scf|pack).{20}",
        "sudokupad",
    ),
    (r"Interactive-Sudoku-Solver/?(index\.html)?\?(.*&)?q=", "iss"),
    (r"(puzz\.link|pzv\.jp|pzprxs\.[\w.]+|pzplus\.[\w.]+)/(p|p\.html|rules\.html)?\?", "puzzlink"),
    (r"^N4IgZg9gTgtghg", "sudokumaker"),  # {"formatVersion", compressed
    (r"^(fpuzzles|fpuz)?N4Ig", "fpuzzles"),
    (r"^(scl|ctc)N4", "sudokupad"),
)
_OBJECTS = (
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
    (r"tinyurl\.com/|bit\.ly/|git\.io/|is\.gd/|t\.co/", "Open it in a browser, and copy the address that it leads to."),
)
_KNOWN = "a puzzle file, a sudoku's digits, or a SudokuPad, f-puzzles, SudokuMaker, ISS, Penpa+ or puzz.link link"

_GRID_KEY = re.compile(r"""^[ \t]*["']?(size|givens|regions|define|use|marks)["']?[ \t]*[:：]""", re.I | re.M)
_ANY_KEY = re.compile(r"""^[ \t]*["']?[A-Za-z][\w -]{0,30}["']?[ \t]*:""", re.MULTILINE)
_ISS_TEXT = re.compile(r"\.+(~R|[A-Z][A-Za-z]*~|[A-Z][a-z])|3x3:d?:k:|(?=.*[<^>])[0-9A-Za-z<^>.`',]{81}$")
_GRID_LINE = re.compile(r"^(?:[\W\d_xX]|[A-Z](?![a-z])){4}", re.MULTILINE)
_PATH = re.compile(r"[^\n:]*[^\n:.]\.[A-Za-z]{2,5}|(\w:)?[^\n:]*[/\\][^\n:]*|[A-Za-z][a-z][\w-]{0,40}")


def read(source: str | os.PathLike[str], *, files: bool = True, genre: str | None = None) -> Document:
    """The puzzle in `source`: a puzzle file, a link or a classic sudoku, as text or as the path of a file.

    With `files=False` the disk is never touched: `source` is text, and `use` is refused.
    `genre` names the rules of a Penpa+ link, which holds only a drawing.

    >>> print(read("size: 6x6\\nrules: [Sudoku]").grid)
    6x6
    """
    if not isinstance(source, str) and not files:
        raise PuzzleError("Files cannot be opened here.", suggestion="Give the puzzle's text.")
    if not isinstance(source, str) or (files and names_file(source)):
        return read_content(read_text(source), os.fspath(source), files=files, genre=genre)
    return read_content(source, None, files=files, genre=genre)


def names_file(source: str) -> bool:
    """Whether the text is a file's path, or was meant as one."""
    if "\n" in source or len(source) > 1000:
        return False
    return os.path.exists(source) or (bool(_PATH.fullmatch(source)) and _choose(source) in (None, ("classic", source)))


def read_content(text: str, file: str | None, *, files: bool, genre: str | None = None) -> Document:
    """The puzzle in `text`, which is never taken for a path. `file` is where it came from."""
    check_length(text, file)
    try:
        choice = _choose(plain_text(text))
        if choice is None:
            cause = f"{excerpt(text)} is not a puzzle that Gridwright knows." if text.strip() else "The input is empty."
            raise PuzzleError(cause, suggestion=f"Give {_KNOWN}.")
        name, content = choice
        reader = import_module(f"gridwright.formats.{name}").read
        options: dict[str, dict[str, object]] = {
            "puzzle_file": {"file": file, "files": files},
            "penpa": {"genre": genre},
        }
        document: Document = reader(content, **options.get(name, {}))
    except PuzzleError as error:
        error.place = error.place._replace(file=error.place.file or file)
        raise
    return document


def _choose(text: str) -> tuple[str, str] | None:
    """The reader for the text, and the part of the text that it should get."""
    trimmed = text.strip()
    if (body := unwrapped(text).strip()).startswith("{"):
        name = next((name for pattern, name in _OBJECTS if re.search(pattern, body)), None)
        return (name, body) if name else ("puzzle_file", text)
    if _GRID_KEY.search(text):
        return "puzzle_file", text
    bare = unfenced(text)
    packed = "".join(re.sub(r"(?m)^[ \t]*#.*", "", bare).split())
    if _ISS_TEXT.match(packed) or _is_iss_grid(packed):
        return "iss", bare
    if re.search("[a-z]", text) and (link := _choose_link(text)):
        return link
    if re.fullmatch(r"[a-z]+(/[a-z]\S{0,9})?/\d{1,3}/\d{1,3}/\S*", trimmed):
        return "puzzlink", f"https://puzz.link/p?{trimmed}"
    if _ANY_KEY.search(text) and not re.search(r"^\W*[\d.][\d.\s|]{8}", text, re.MULTILINE):
        return "puzzle_file", text
    return ("classic", text) if trimmed and _GRID_LINE.search(text) else None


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


def _choose_link(text: str) -> tuple[str, str] | None:
    links = links_in(text)
    readable = {link: name for link in links if (name := _look_up(_LINKS, link))}
    if len(readable) > 1:
        cause = f"There are {len(readable)} puzzle links here."
        raise PuzzleError(cause, suggestion="Give one, or solve many with 'gridwright batch'.")
    for link, name in readable.items():
        bare = not re.match(r"https?://", link, re.IGNORECASE) and re.match(r"[\w.-]+\.\w+/", link)
        return name, f"https://{link}" if bare else link
    for link in links:
        if advice := _look_up(_SHORT_LINKS, link):
            cause = f"{excerpt(link, 60)} is a short link: the puzzle is on a server, not in the link."
            raise PuzzleError(cause, Place(), advice)
    if links and links[0].startswith("http") and not _GRID_LINE.search(text):
        raise PuzzleError(f"{excerpt(links[0], 60)} holds no puzzle that Gridwright knows.", Place(), f"Give {_KNOWN}.")
    return None


def _look_up(table: tuple[tuple[str, str], ...], link: str) -> str | None:
    return next((found for pattern, found in table if re.search(pattern, link[:400], re.IGNORECASE)), None)
