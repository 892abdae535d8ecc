"""ISS text as a tree of items, each one `.Type~argument~argument`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from gridwright import limits
from gridwright.errors import Place, PuzzleError
from gridwright.file.typography import excerpt
from gridwright.formats.iss.compact import spelt_out

BLOCKS = ("Or", "And", "Replicate")

_LINK = re.compile(r"\S*?[?&]q=([^&#]*)")


class Item(NamedTuple):
    """One constraint. A block has `children`; `shifts` are the (group, rows, columns) that Replicate moves it by."""

    kind: str
    arguments: tuple[str, ...]
    place: Place
    children: tuple[Item, ...] = ()
    shifts: tuple[tuple[str, int, int], ...] = ()

    def __str__(self) -> str:
        return excerpt("~".join((f".{self.kind}", *self.arguments)), 60)[1:-1]

    def error(self, cause: str, suggestion: str | None = None) -> PuzzleError:
        return PuzzleError(f"In '{self}': {cause}", self.place, suggestion)

    def argument(self, position: int) -> str:
        """That argument, or "" if there are fewer."""
        return self.arguments[position] if position < len(self.arguments) else ""

    def number(self, text: str, least: int = -limits.NUMBER) -> int:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", text):
            raise self.error(f"{excerpt(text)} is not a whole number." if text else "a number is missing.")
        if int(text) < least:
            raise self.error(f"{text} is too small; the least is {least}.")
        return int(text)


def read_items(text: str) -> tuple[Item, ...]:
    """The outermost items of ISS text or of a link to it.

    >>> [str(item) for item in read_items("https://example.org/?q=.Cage%7E3~R1C1~R1C2.~R3C3_4")]
    ['.Cage~3~R1C1~R1C2', '.Given~R3C3_4']
    """
    if link := _LINK.match(text.strip()):
        text = unquote(link[1].replace("+", " "))
    opened: list[tuple[Item, list[Item]]] = [(Item("", (), Place()), [])]
    for item in _in_order(text):
        if item.kind in BLOCKS:
            if len(opened) > limits.NESTING:
                raise item.error(f"blocks are nested more than {limits.NESTING} deep.")
            opened.append((item, []))
            continue
        if item.kind == "End":
            if len(opened) == 1:
                raise item.error("no .Or, .And or .Replicate is open here.")
            block, children = opened.pop()
            item = block._replace(children=tuple(children))
        opened[-1][1].append(item)
    if len(opened) > 1:
        raise opened[-1][0].error("this block has no .End.", "The text may have been cut short.")
    if not opened[0][1]:
        raise PuzzleError("There is no constraint in this ISS text.", Place(line=1))
    return tuple(opened[0][1])


def every_kind(items: Sequence[Item]) -> set[str]:
    """The types of the items, and of all inside them."""
    return {item.kind for item in items}.union(*(every_kind(item.children) for item in items if item.children))


def comments(text: str) -> str:
    """The lines that start with #."""
    return "\n".join(line.strip() for line in re.findall(r"^[ \t]*#+(.*)", text, re.MULTILINE)).strip()


def _in_order(text: str) -> Iterator[Item]:
    # Blank lines part sections, and each section may be in a format of its own.
    lines = ["" if line.lstrip().startswith("#") else line.strip() for line in text.split("\n")]
    start = 0
    for end, line in enumerate([*lines, ""]):
        if not line:
            if start < end:
                yield from _section("\n".join(lines[start:end]), start + 1)
            start = end + 1


def _section(text: str, line: int) -> Iterator[Item]:
    try:
        spelt = spelt_out(text) or text
    except PuzzleError as error:
        raise error.at(Place(line=line)) from None
    if not spelt.startswith("."):
        raise PuzzleError(
            f"{excerpt(text)} is not ISS text, where each constraint starts with a dot.", Place(line=line)
        )
    for piece in spelt.split(".")[1:]:
        kind, *arguments = "".join(piece.split()).split("~")
        if kind or arguments:
            yield Item(kind or "Given", tuple(arguments), Place(line=line))
        line += piece.count("\n")
