"""ISS's regular expressions over digits, as state machines."""

from __future__ import annotations

import re
from base64 import urlsafe_b64decode
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from gridwright import limits
from gridwright.file.typography import excerpt
from gridwright.formats.iss.items import Item
from gridwright.formats.iss.machines import Machine

_MOST_STATES = 4096  # as in ISS
_MOST_LINKS = 100_000
_REPEAT = re.compile(r"[*+?]|\{([0-9]{1,9})(?:(,)([0-9]{0,9}))?\}")
_CLASS = re.compile(r"\[(\^?)((?:[0-9A-Za-z](?:-[0-9A-Za-z])?)+)\]")


class _Part(NamedTuple):
    """A piece of the pattern: the positions that it can start and end with, and whether it can match nothing."""

    first: frozenset[int]
    last: frozenset[int]
    optional: bool


_NOTHING = _Part(frozenset(), frozenset(), True)


def read_pattern(item: Item, text: str) -> str:
    """The pattern that an item carries in Base64, or in an old link with percent signs."""
    try:
        pattern = unquote(text) if "%" in text else urlsafe_b64decode(text + "=" * (-len(text) % 4)).decode("ascii")
    except ValueError:
        raise item.error("the pattern is not Base64.") from None
    return "".join(pattern.split())


def compile_pattern(item: Item, pattern: str, digits: Sequence[int]) -> Machine:
    """The machine that accepts what the pattern matches. It has a state for each digit position (Glushkov's)."""
    parser = _PatternParser(item, pattern, digits)
    whole = parser.alternatives(0)
    if parser.at < len(pattern):
        raise parser.stuck()
    links = sorted(parser.links | {(0, position) for position in whole.first})
    steps = tuple((a, digit, b) for a, b in links for digit in parser.positions[b])
    return Machine(steps, (0,), (0,) * whole.optional + tuple(sorted(whole.last)))


class _PatternParser:
    def __init__(self, item: Item, pattern: str, digits: Sequence[int]) -> None:
        self.item, self.pattern, self.digits = item, pattern, digits
        self.at = 0
        self.positions: list[list[int]] = [[]]  # the digits that each position matches; 0 is the start
        self.links: set[tuple[int, int]] = set()

    def stuck(self) -> Exception:
        return self.item.error(f"the pattern {excerpt(self.pattern)} cannot be read at character {self.at + 1}.")

    def _takes(self, character: str) -> bool:
        found = self.pattern.startswith(character, self.at)
        self.at += found
        return found

    def alternatives(self, depth: int) -> _Part:
        parts = [self._sequence(depth)]
        while self._takes("|"):
            parts.append(self._sequence(depth))
        first, last, optional = zip(*parts, strict=True)
        return _Part(frozenset().union(*first), frozenset().union(*last), any(optional))

    def _sequence(self, depth: int) -> _Part:
        whole = _NOTHING
        while self.at < len(self.pattern) and self.pattern[self.at] not in "|)":
            start = len(self.positions)
            part = self._single(depth)
            while repeat := _REPEAT.match(self.pattern, self.at):
                self.at = repeat.end()
                part = self._repeated(part, start, *self._bounds(repeat))
            whole = self._then(whole, part)
        return whole

    def _single(self, depth: int) -> _Part:
        if depth < limits.NESTING and self._takes("("):
            part = self.alternatives(depth + 1)
            if not self._takes(")"):
                raise self.stuck()
            return part
        if listed := _CLASS.match(self.pattern, self.at):
            spans = re.findall("(.)(?:-(.))?", listed[2])
            named = {digit for a, b in spans for digit in range(self._digit(a), self._digit(b or a) + 1)}
            digits = [digit for digit in self.digits if (digit in named) != bool(listed[1])]
            self.at = listed.end()
        else:
            character = self.pattern[self.at]
            digits = list(self.digits) if character == "." else [self._digit(character)]
            self.at += 1
        self.positions.append(digits)
        self._check_size(0, 0)
        return _Part(frozenset({len(self.positions) - 1}), frozenset({len(self.positions) - 1}), False)

    def _digit(self, character: str) -> int:
        if not (character.isascii() and character.isalnum() and int(character, 36) in self.digits):
            raise self.stuck()
        return int(character, 36)

    def _bounds(self, repeat: re.Match[str]) -> tuple[int, int | None]:
        if not repeat[1]:
            return {"*": (0, None), "+": (1, None), "?": (0, 1)}[repeat[0]]
        most = repeat[3] if repeat[2] else repeat[1]
        if most and int(most) < int(repeat[1]):
            raise self.stuck()
        return int(repeat[1]), int(most) if most else None

    def _repeated(self, part: _Part, start: int, least: int, most: int | None) -> _Part:
        """`part`, whose positions are those from `start` on, that many times."""
        positions = self.positions[start:]
        if most == 0 or not positions:
            return _NOTHING
        times = most or max(least, 1)
        links = [(a, b) for a, b in self.links if a >= start] if times > 1 else []
        self._check_size((times - 1) * len(positions), (times - 1) * len(links))
        self.positions += positions * (times - 1)
        whole = _NOTHING
        for turn in reversed(range(times)):
            by = turn * len(positions)
            self.links.update((a + by, b + by) for a, b in links)
            copy = _Part(frozenset(p + by for p in part.first), frozenset(p + by for p in part.last), part.optional)
            if most is None and turn == times - 1:
                self._then(copy, copy)
            whole = self._then(copy, whole)
            whole = whole._replace(optional=whole.optional or turn >= least)
        return whole

    def _then(self, a: _Part, b: _Part) -> _Part:
        self._check_size(0, len(a.last) * len(b.first))
        self.links.update((p, q) for p in a.last for q in b.first)
        first = a.first | b.first if a.optional else a.first
        return _Part(first, a.last | b.last if b.optional else b.last, a.optional and b.optional)

    def _check_size(self, positions: int, links: int) -> None:
        if len(self.positions) + positions > _MOST_STATES or len(self.links) + links > _MOST_LINKS:
            raise self.item.error(f"the pattern needs more than {_MOST_STATES} states or {_MOST_LINKS:,} steps.")
