"""The puzzle files that the page may open and save: those in one folder."""

from __future__ import annotations

import os
import re
import threading
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import PuzzleError
from gridwright.file.storage import check_length, read_text, write_atomically
from gridwright.formats.detect import kind_of

_NAME = re.compile(r"[^./\\:\x00-\x1f\ud800-\udfff][^/\\:\x00-\x1f\ud800-\udfff]{0,120}\.ya?ml", re.IGNORECASE)
_MOST_LISTED = 200


class Saved(NamedTuple):
    """A file as it is on the disk. `stamp` changes whenever its text does."""

    text: str
    stamp: str


class Changed(Exception):
    """The file is not as the page last saw it."""

    def __init__(self, now: Saved) -> None:
        self.now = now


def _saved(text: str) -> Saved:
    text = text.replace("\r\n", "\n")  # as a browser's text field has it
    return Saved(text, sha256(text.encode(errors="replace")).hexdigest()[:24])


def is_foreign(text: str) -> bool:
    """Whether the text is a puzzle in another format than a puzzle file.

    >>> is_foreign("https://puzz.link/p?cave/2/2/j"), is_foreign("size: 9x"), is_foreign("# https://puzz.link/p?")
    (True, False, False)
    """
    return kind_of(re.sub(r"(?m)^[ \t]*#.*", "", text)) not in (None, "puzzle_file")


class Folder:
    """The YAML files directly in `path`, and the file named `opened`, whatever its name ends in."""

    def __init__(self, path: Path, opened: str | None = None) -> None:
        self.path, self.opened = path, opened
        self._saving = threading.Lock()
        self._written: dict[str, str] = {}  # the stamp of each file's last save

    def locate(self, name: str) -> Path:
        if name != self.opened and not _NAME.fullmatch(name):
            raise PuzzleError(
                f"'{name[:60]}' cannot be used.", suggestion="Give a name like my-puzzle.yaml, no folder."
            )
        return self.path / name

    def names(self) -> list[str]:
        """The files, the last changed first."""
        found = []
        with suppress(OSError), os.scandir(self.path) as entries:
            for entry in entries:
                with suppress(OSError):
                    if (entry.name == self.opened or _NAME.fullmatch(entry.name)) and entry.is_file():
                        found.append((-entry.stat().st_mtime, entry.name))
        return [name for _, name in sorted(found)[:_MOST_LISTED]]

    def read(self, name: str) -> Saved | None:
        path = self.locate(name)
        return _saved(read_text(path)) if os.path.isfile(path) else None

    def save(self, name: str, text: str, stamp: str | None) -> Saved:
        """Write the file, unless it exists with another stamp than the one given. Its kind of line end is kept."""
        path, saved = self.locate(name), _saved(text)
        check_length(text)
        with self._saving:
            before = read_text(path) if os.path.lexists(path) else None
            # What the user saved here is theirs to save over, whatever it looks like.
            if before is not None and _saved(before).stamp != self._written.get(name) and is_foreign(before):
                cause = f"{name} holds a link or another tool's puzzle, and is never saved over."
                raise PuzzleError(cause, suggestion="Save under another name.")
            if before is not None and _saved(before).stamp not in (stamp, saved.stamp):
                raise Changed(_saved(before))
            write_atomically(path, saved.text.replace("\n", "\r\n") if before and "\r\n" in before else saved.text)
            self._written[name] = saved.stamp
        return saved
