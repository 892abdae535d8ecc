"""A block of definitions, and where it stands in its file."""

from __future__ import annotations

from typing import NamedTuple

from gridwright.errors import NOWHERE, Place


class Source(NamedTuple):
    """Definitions whose first line is `line` of `file`, set in by `indent` columns."""

    text: str
    file: str | None = None
    line: int | None = 1  # None for text that nobody typed, whose mistakes belong to the clue that uses it
    indent: int = 0

    def place(self, line: int, column: int = 0) -> Place:
        """The place in the file of a line (from 1) and column (from 0) of the text."""
        if self.line is None:
            return NOWHERE
        lines = self.text.split("\n")
        text = " " * self.indent + lines[line - 1] if 0 < line <= len(lines) else None
        return Place(self.file, self.line + line - 1, self.indent + column + 1, text)
