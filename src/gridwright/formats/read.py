"""Any input as a document, through the reader that suits it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from gridwright.errors import PuzzleError
from gridwright.file.storage import check_length, read_text
from gridwright.file.typography import excerpt
from gridwright.formats.detect import KNOWN, detect, names_file
from gridwright.puzzle.document import Document

if TYPE_CHECKING:
    from gridwright.formats.links.sketch import Sketch


class RulesFile(NamedTuple):
    """The text of a file of rules for a link's marks, and where it came from."""

    text: str
    file: str | None = None


def rules_file(source: str | os.PathLike[str], *, files: bool = True) -> RulesFile:
    """Rules as text, or as the path of a file."""
    if isinstance(source, str) and not (files and names_file(source)):
        return RulesFile(source)
    if not files:
        raise PuzzleError("Files cannot be opened here.", suggestion="Give the text of the rules.")
    return RulesFile(read_text(source), os.fspath(source))


def read(
    source: str | os.PathLike[str], *, files: bool = True, genre: str | None = None, rules: RulesFile | None = None
) -> Document:
    """The puzzle in `source`: a puzzle file, a link or a classic sudoku, as text or as the path of a file.

    With `files=False` the disk is never touched: `source` is text, and `use` is refused.
    `genre` names the rules of a Penpa+ link, which holds only a drawing. `rules` states those of any drawing.

    >>> print(read("size: 6x6\\nrules: [Sudoku]").grid)
    6x6
    """
    if not isinstance(source, str) and not files:
        raise PuzzleError("Files cannot be opened here.", suggestion="Give the puzzle's text.")
    if not isinstance(source, str) or (files and names_file(source)):
        return read_content(read_text(source), os.fspath(source), files=files, genre=genre, rules=rules)
    return read_content(source, None, files=files, genre=genre, rules=rules)


def read_content(
    text: str, file: str | None, *, files: bool, genre: str | None = None, rules: RulesFile | None = None
) -> Document:
    """The puzzle in `text`, which is never taken for a path. `file` is where it came from."""
    check_length(text, file)
    try:
        name, content = detect(text)
        if name is None:
            cause = f"{excerpt(text)} is not a puzzle that Gridwright knows." if text.strip() else "The input is empty."
            raise PuzzleError(cause, suggestion=KNOWN)
        if rules is None:
            return _read_as(name, content, file, files, genre)
        if genre:
            raise PuzzleError("--as and --with both say what the rules are.", suggestion="Give just one of them.")
        sketch = _sketch(name, content)
    except PuzzleError as error:
        error.place = error.place._replace(file=error.place.file or file)
        raise
    from gridwright.file.parse import read_ruleset
    from gridwright.formats.links import vouched

    return vouched.document(sketch, read_ruleset(*rules, (sketch.grid.height, sketch.grid.width), files=files))


def _sketch(kind: str, content: str) -> Sketch:
    match kind:
        case "fpuzzles":
            from gridwright.formats.fpuzzles.reader import sketch_in
        case "sudokupad":
            from gridwright.formats.sudokupad.reader import sketch_in
        case "sudokumaker":
            from gridwright.formats.sudokumaker.reader import sketch_in
        case "penpa":
            from gridwright.formats.penpa.reader import sketch_in
        case _:
            cause = "--with is for a link that holds a drawing: SudokuPad, f-puzzles, SudokuMaker or Penpa+."
            raise PuzzleError(cause, suggestion="A puzzle file takes rules from another with 'use'.")
    return sketch_in(content)


def _read_as(kind: str, content: str, file: str | None, files: bool, genre: str | None) -> Document:
    """Only the reader that is needed is imported, which keeps the start quick."""
    match kind:
        case "puzzle_file":
            from gridwright.file import parse

            return parse.read(content, file, files=files)
        case "address":
            from gridwright.file import parse
            from gridwright.formats.address import text_in

            return parse.read(text_in(content))  # it is a stranger's, so it may use no file
        case "penpa":
            from gridwright.formats.penpa import reader

            return reader.read(content, genre=genre)
        case "fpuzzles":
            from gridwright.formats.fpuzzles.reader import read as read_document
        case "sudokupad":
            from gridwright.formats.sudokupad.reader import read as read_document
        case "sudokumaker":
            from gridwright.formats.sudokumaker.reader import read as read_document
        case "puzzlink":
            from gridwright.formats.puzzlink.reader import read as read_document
        case "iss":
            from gridwright.formats.iss.reader import read as read_document
        case "classic":
            from gridwright.formats.classic import read as read_document
        case _:
            raise AssertionError(f"'{kind}' is detected, but has no reader")
    return read_document(content)
