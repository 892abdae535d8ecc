"""Marks in groups that look alike, and the ways to give each group a rule."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from gridwright.draw.colours import BLACK, NAMED
from gridwright.formats.drawn.looks import colour_of, size_words, where_of
from gridwright.grid.board import Outside
from gridwright.grid.cells import WAYS, names
from gridwright.puzzle.document import DrawnMark

_MOST_TEXTS = 3  # different texts that each make a group, as X and V do
_MOST_LISTED = 12
_MOST_PLACES = 6
_NUMBER, _NUMBERS, _WORD = "{n}", "{numbers}", "{word}"
_TYPES = {_NUMBER: "n: int", _NUMBERS: "numbers: list[int]", _WORD: "word: str"}
_PLACES = {"cell": "c: Cell", "edge": "edge: Edge", "corner": "corner: Corner", "fill": "c: Cell"}
_PLACES |= dict.fromkeys(("outside", "slanted"), "view: Outside") | {"border": "edge: Edge"}
_PLACES |= dict.fromkeys(("line", "thermo", "arrow", "diagonal"), "line: Line")


class Group(NamedTuple):
    """Marks that look alike. `look` describes them, and `heading` starts a rule that takes them."""

    numbers: tuple[int, ...]
    look: str
    draws: tuple[str, ...]
    parameters: str

    def heading(self, name: str) -> str:
        return "".join(f"{draw}\n" for draw in self.draws) + f"def {name}({self.parameters}):"

    @property
    def advice(self) -> str:
        ways = [f"{' '.join(self.draws)} on a rule of ({self.parameters})"] if self.draws else []
        return ", or ".join([*ways, f"'- RULE: {self.look}'"])


class _Style(NamedTuple):
    kind: str
    where: str
    colour: str
    hollow: bool
    size: str
    forked: bool


def groups_of(marks: Sequence[DrawnMark]) -> list[Group]:
    """
    >>> from gridwright.grid.cells import Cell
    >>> groups_of([DrawnMark("circle", (Cell(1, 1), Cell(1, 2)), "#ff0000", "7")])[0].advice
    '@draw("circle", "red", text="{n}") on a rule of (edge: Edge, n: int), or \\'- RULE: red dots\\''
    """
    sizes = size_words(dict(enumerate(marks)))
    alike: dict[_Style, list[int]] = {}
    for number, mark in enumerate(marks):
        style = _Style(mark.kind, where_of(mark), mark.colour or BLACK, mark.hollow, sizes.get(number, ""), mark.forked)
        alike.setdefault(style, []).append(number)
    shades = Counter(key[:3] for key in {(*s[:2], colour_of(marks[n[0]]).word, s.colour) for s, n in alike.items()})
    groups = []
    for style, numbers in alike.items():
        word = colour_of(marks[numbers[0]]).word
        colour = style.colour if shades[*style[:2], word] > 1 and style.colour.startswith("#") else word
        by_text: dict[str, list[int]] = {}
        for number, text in zip(numbers, _texts([marks[number].text for number in numbers]), strict=True):
            by_text.setdefault(text, []).append(number)
        groups += [_group(style._replace(colour=colour), text, some) for text, some in by_text.items()]
    return groups


def _texts(texts: list[str]) -> list[str]:
    """For each text, a pattern that it shares with those like it."""
    numbers = [text for text in texts if re.fullmatch(r"[0-9][0-9\s,]*", text)]
    words = set(texts).difference(numbers, [""])
    number = _NUMBER if all(text.isdecimal() for text in numbers) else _NUMBERS
    plain = len(words) <= _MOST_TEXTS and not any(re.search(r"""["'{}\\]|.{20}""", word) for word in words)
    return [text if not text or (text in words and plain) else _WORD if text in words else number for text in texts]


def _group(style: _Style, text: str, numbers: list[int]) -> Group:
    kind, where = style.kind, style.where
    colour = "" if style.colour == "black" and kind in ("text", "cage", "drawing") else style.colour
    noun = {"fill": "cells", "text": "numbers" if text in (_NUMBER, _NUMBERS) else "text", "cross": "crosses"}
    words = [style.size, colour.lstrip("#"), "" if where == "cell" or kind == "chevron" else where]
    words += [noun.get(kind, f"{kind}s"), f'"{text}"' if text and text not in _TYPES else ""]
    look = " ".join(filter(None, words)).replace("edge circles", "dots")
    if style.forked:
        look = look.replace("lines", "networks")
    parameters = ["cells: Cells" if style.forked else _PLACES.get(where or kind, "cells: Cells")]
    if text in _TYPES:
        parameters.append(_TYPES[text])
    if kind == "pointer":
        parameters.append("way: Direction")
    return Group(tuple(numbers), look, _draws(style, colour, text), ", ".join(parameters))


def _draws(style: _Style, colour: str, text: str) -> tuple[str, ...]:
    """There is no `@draw` for a diagonal or for a drawing of no known kind."""
    pointer = "text" if text else "chevron"
    kind = {"thermo": "line", "arrow": "line", "border": "outline", "pointer": pointer}.get(style.kind, style.kind)
    if kind in ("diagonal", "drawing"):
        return ()
    pen = f'"{colour}"' if colour in NAMED or colour.startswith("#") else ""
    options = {
        f'size="{style.size}"': style.size,
        f'text="{text}"': text,
        "hollow=True": style.hollow,
        "head=True": style.kind == "arrow",
        'towards="{way}"': style.kind == "pointer",
    }
    draws = [[f'"{kind}"', pen, *(option for option, wanted in options.items() if wanted)]]
    if style.kind in ("thermo", "arrow"):
        draws.append(['"circle"', pen, 'of="line[0]"', "hollow=True" if style.kind == "arrow" else ""])
    return tuple(f"@draw({', '.join(filter(None, draw))})" for draw in draws)


def described(marks: Sequence[DrawnMark]) -> str:
    """Some marks that look alike, and where they are."""
    mark = marks[0]
    places = (str(Outside(m.cells[0], WAYS[m.inward])) if m.inward else names(m.cells) for m in marks)
    colour = f"{colour_of(mark).word} " * bool(mark.colour)
    text = f" '{mark.text[:80]}'" if mark.text else ""
    where = ", ".join(islice(places, _MOST_PLACES))
    if len(marks) > _MOST_PLACES:
        where += f" and {len(marks) - _MOST_PLACES} more"
    return f"{colour}{mark.kind}{'s' * (len(marks) > 1)}{text} at {where}".removesuffix(" at ")


def listing(marks: Sequence[DrawnMark]) -> str:
    """The groups among the marks, a line for each with what would take it."""
    groups = groups_of(marks)
    lines = [f"\n  {group.look} ({len(group.numbers)}): {group.advice}" for group in groups[:_MOST_LISTED]]
    more = f"\n  and {len(groups) - _MOST_LISTED} more" if len(groups) > _MOST_LISTED else ""
    return f"The link has these marks:{''.join(lines)}{more}" if groups else "The link has no marks."
