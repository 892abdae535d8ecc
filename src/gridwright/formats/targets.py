"""Whether a file may be written: never over a puzzle, unless that was asked for."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from gridwright.errors import PuzzleError
from gridwright.file.storage import read_text, unwritable, write_atomically
from gridwright.formats.read import read_content
from gridwright.puzzle.document import Document

_PICTURE_OR_POST = (b"\x89PNG", b"%PDF", b"<")
_PUZZLE_KEY = re.compile(r"""(^|[{,])\W*(size|givens|regions|define|use|marks|rules|input)["']?\s*:""", re.I | re.M)
_LINES_TRIED = 20
_ADVICE = "Name another file, or add --overwrite."


def same_file(one: str | os.PathLike[str], other: str | os.PathLike[str]) -> bool:
    """Whether both paths lead to one file, through links of either kind."""
    try:
        return os.path.samefile(one, other)
    except (OSError, ValueError):
        return False


def check_target(
    path: str | os.PathLike[str],
    *,
    overwrite: bool = False,
    inputs: Iterable[str | None] = (),
    link_to: Document | None = None,
) -> None:
    """Raise PuzzleError if the file cannot be written or, without `overwrite`, if it is an input or holds a puzzle.

    A link to the puzzle `link_to` may take the place of an earlier link to it.
    """
    file = os.fspath(path)
    if os.path.isdir(file):
        raise PuzzleError(f"{file} is a folder.", suggestion="Name a file in it.")
    if os.path.exists(file) and not os.path.isfile(file):
        return  # a device or a pipe holds nothing
    _check_parent(file)
    if overwrite or not os.path.exists(file):
        return
    if any(same_file(file, source) for source in inputs if source):
        raise PuzzleError(f"Writing {file} would replace the input.", suggestion=_ADVICE)
    if _may_hold_puzzle(file) and not (link_to and _is_link_to(file, link_to)):
        raise PuzzleError(f"{file} already exists, and writing it could lose a puzzle.", suggestion=_ADVICE)


def write_files(files: Mapping[Path, bytes], *, overwrite: bool = False) -> list[Path]:
    """Write the files, once it is clear that every one may be written, and give their paths."""
    for path in files:
        check_target(path, overwrite=overwrite)
    for path, content in files.items():
        write_atomically(path, content)
    return list(files)


def check_folder(path: str | os.PathLike[str]) -> None:
    """Raise PuzzleError unless this is a folder, or one can be made here."""
    if os.path.exists(path) and not os.path.isdir(path):
        raise PuzzleError(f"Cannot write '{os.fspath(path)}': it is a file.", suggestion="Name a folder.")
    if not os.path.exists(path):
        _check_parent(os.path.normpath(path))


def _check_parent(file: str) -> None:
    folder = os.path.dirname(file) or "."
    if not os.path.isdir(folder):
        raise PuzzleError(f"Cannot write '{file}': there is no folder {folder}.")
    if not os.access(os.path.dirname(os.path.realpath(file)), os.W_OK):
        raise PuzzleError(f"Cannot write '{file}': its folder may not be written to.")


def _is_named_as_puzzle(file: str) -> bool:
    return any(name.lower().endswith((".yaml", ".yml")) for name in (file, os.path.realpath(file)))


def _may_hold_puzzle(file: str) -> bool:
    """A ruleset, a batch and a puzzle with a mistake in it count too, and so does a file that is no text."""
    try:
        with open(file, "rb") as stream:
            start = stream.read(8)
    except OSError as error:
        raise unwritable(file, error) from None
    if not start or start.startswith(_PICTURE_OR_POST):
        return bool(start) and _is_named_as_puzzle(file)
    try:
        text = read_text(file)
    except PuzzleError:
        return True
    if _is_named_as_puzzle(file) or _PUZZLE_KEY.search(text) or "://" in text:
        return True
    return any(map(_reading, [text, *text.split("\n", _LINES_TRIED)[:_LINES_TRIED]]))


def _reading(text: str) -> Document | None:
    with suppress(PuzzleError):
        return read_content(text, None, files=False)
    return None


def _is_link_to(file: str, puzzle: Document) -> bool:
    """Whether the file holds nothing but a link that Gridwright made of this puzzle, or of an earlier draft of it."""
    with suppress(PuzzleError):
        text = read_text(file)
        earlier = re.fullmatch(r"https://\S+\s*", text) and not _is_named_as_puzzle(file) and _reading(text)
        if earlier and earlier.origin == "gridwright" and earlier.title == puzzle.title:
            return bool(puzzle.title) or _clues(earlier) == _clues(puzzle)
    return False


def _clues(puzzle: Document) -> object:
    from gridwright.file.write import sections_of

    return [lines for key, lines in sections_of(puzzle).items() if key not in ("notes", "define")]
