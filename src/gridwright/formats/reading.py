"""Any input as a document, through the reader that suits it."""

from __future__ import annotations

import os
from importlib import import_module

from gridwright.errors import PuzzleError
from gridwright.formats.detect import KNOWN, detect, names_file
from gridwright.formats.storage import check_length, read_text
from gridwright.formats.typography import excerpt
from gridwright.puzzle.document import Document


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


def read_content(text: str, file: str | None, *, files: bool, genre: str | None = None) -> Document:
    """The puzzle in `text`, which is never taken for a path. `file` is where it came from."""
    check_length(text, file)
    try:
        name, content = detect(text)
        if name is None:
            cause = f"{excerpt(text)} is not a puzzle that Gridwright knows." if text.strip() else "The input is empty."
            raise PuzzleError(cause, suggestion=KNOWN)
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
