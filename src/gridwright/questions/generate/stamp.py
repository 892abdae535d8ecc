"""The last line of a generated file, by which a later run knows what the puzzle was made from."""

from __future__ import annotations

import re
from hashlib import sha256

from gridwright.file.write import write
from gridwright.puzzle.document import Document
from gridwright.questions.generate.wishes import Wishes

_WORDS = "# Digest of the input and options, for 'generate --resume': "


def stamp_of(source: Document, wishes: Wishes) -> str:
    """A comment that stands for all that a puzzle depends on, but for its seed."""
    return _WORDS + sha256(repr((write(source), wishes)).encode()).hexdigest()[:16]


def stamped(text: str, source: Document, wishes: Wishes) -> str:
    """The file with that comment at its end, in place of any earlier one."""
    newline = "\r\n" if "\r\n" in text else "\n"
    return re.sub(f"(?m)^{_WORDS}.*\n?", "", text).rstrip("\r\n") + newline + stamp_of(source, wishes) + newline
