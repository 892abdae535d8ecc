"""The body of an address as a stream of characters, and the runs of empty places that most parts skip."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from gridwright.errors import PuzzleError

BASE36 = "0123456789abcdefghijklmnopqrstuvwxyz"
SKIPS = BASE36[16:]


class Stream:
    """Text that is read from left to right. `short` says that it ended before the last place of some part."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.short = False

    def __bool__(self) -> bool:
        return self.at < len(self.text)

    def take(self) -> str:
        if not self:
            raise PuzzleError("This puzz.link address stops short.", suggestion="Copy the whole address again.")
        self.at += 1
        return self.text[self.at - 1]

    def takes(self, characters: str) -> str:
        """The next character if it is one of those. Otherwise nothing is taken."""
        return self.take() if self and self.text[self.at] in characters else ""

    def number(self, base: int, length: int = 1) -> int:
        total = 0
        for _ in range(length):
            digit = BASE36.find(self.take(), 0, base)
            if digit < 0:
                raise self.damaged()
            total = total * base + digit
        return total

    def damaged(self) -> PuzzleError:
        """The error for the character just taken."""
        cause = f"This puzz.link address is damaged: {self.text[self.at - 1]!r} does not belong"
        return PuzzleError(f"{cause} at position {self.at} of its clues.", suggestion="Copy the whole address again.")

    def expect(self, character: str) -> None:
        """Take that character, unless the text has ended."""
        if self and self.take() != character:
            raise self.damaged()


def with_skips(codes: Sequence[str], skips: str = SKIPS) -> str:
    """The codes of successive places, where an empty code is an empty place.

    >>> with_skips(["3", "", "", "a"] + [""] * 21)
    '3hazg'
    """
    parts = []
    for filled, group in groupby(codes, bool):
        run = list(group)
        full, rest = divmod(len(run), len(skips))
        parts.append("".join(run) if filled else skips[-1] * full + (skips[rest - 1] if rest else ""))
    return "".join(parts)


def in_base(number: int, base: int, length: int = 1) -> str:
    """The last `length` digits of the number."""
    return "".join(BASE36[number // base**power % base] for power in reversed(range(length)))
