"""A look, such as `red lines`, and the drawn marks that have it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from math import dist
from typing import NamedTuple

from gridwright.draw.colours import NAMED
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.formats.links import hues
from gridwright.puzzle.document import SHAPES, DrawnMark, place_of

ON_A_SPOT = (*SHAPES, "text", "pointer", "chevron")
"""The kinds that stand in a cell, on an edge, on a corner or outside. The others run through cells or lie over them."""
ANYWHERE = ("cell", "edge", "corner", "outside", "slanted")

_KINDS = (*ON_A_SPOT, "line", "thermo", "arrow", "diagonal", "cage", "fill", "pill", "border", "drawing", "given")
_NOUNS = {kind: kind for kind in _KINDS} | {
    "dot": "edge circle",
    "cell": "fill",
    "number": "text",
    "letter": "text",
    "clue": "text",
    "wall": "border",
    "thermometer": "thermo",
    "stroke": "line",
    "network": "line",
}
_COLOURS = sorted(hues.WORDS | NAMED.keys())
_SIZES = ("small", "large")
_MANNERS = ("also", "together")
_CODE = re.compile(r"#?[0-9a-f]{6}")
_USUAL_COLOURS = {"line": "grey", "arrow": "grey", "circle": "white", "square": "white", "diamond": "white"}
_NEARLY = 11  # degrees of hue by which a colour may be nearer to another word


class Look(NamedTuple):
    """What marks must be like. In `colour`, `text` and `towards`, {name} stands for an argument."""

    kind: str
    where: tuple[str, ...] = ()  # of ANYWHERE, for a kind that stands on a spot
    colour: str = ""
    size: str = ""
    text: str = ""
    towards: str = ""
    hollow: bool = False
    words: tuple[str, ...] = ()  # as it was typed, in the singular; none if it is from a @draw


def read_look(typed: str) -> Look:
    """The look that some words describe.

    >>> read_look("small red dots")[:4], read_look('outside text "?"')[:5]
    (('circle', ('edge',), 'red', 'small'), ('text', ('outside',), '', '', '?'))
    """
    quoted = re.search(r"""(["'])(.*)\1""", typed)
    rest = typed.replace(quoted[0], " ") if quoted else typed
    words = tuple(map(_singular, rest.lower().replace("gray", "grey").split()))
    look = Look("", text=quoted[2] if quoted else "", words=words)
    for word in " ".join(_NOUNS.get(each, each) for each in words).split():
        if word in _KINDS and not look.kind:
            look = look._replace(kind=word)
        elif word in ANYWHERE:
            look = look._replace(where=(word,))
        elif (word in _COLOURS or _CODE.fullmatch(word)) and not look.colour:
            look = look._replace(colour=word)
        elif word in _SIZES:
            look = look._replace(size=word)
        elif word not in _MANNERS:
            known = [*_NOUNS, *ANYWHERE, *_COLOURS, *_SIZES, *_MANNERS]
            advice = did_you_mean(word, set(known) - {word}) or "Give one colour and one kind, as in 'red lines'."
            raise PuzzleError(f"'{word[:40]}' does not fit in a description of marks.", place_of(typed), advice)
    if not look.kind:
        cause = f"'{typed[:40]}' names no kind of mark."
        raise PuzzleError(cause, place_of(typed), f"The kinds are {', '.join(_KINDS)}.")
    return look


def _singular(word: str) -> str:
    return next((stem for stem in (word.removesuffix("s"), word.removesuffix("es")) if stem in _NOUNS), word)


def where_of(mark: DrawnMark) -> str:
    """One of ANYWHERE, or nothing for a mark that does not stand on a spot."""
    if mark.inward:
        return "slanted" if "-" in mark.inward else "outside"
    return {1: "cell", 2: "edge", 4: "corner"}.get(len(mark.cells), "") if mark.kind in ON_A_SPOT else ""


def colour_of(mark: DrawnMark) -> hues.Colour:
    return hues.parse(mark.colour) or hues.BLACK


def has_form(mark: DrawnMark, look: Look) -> bool:
    """Whether it is of that kind and stands in such a place, whatever its colour."""
    if look.kind == "chevron" and (mark.kind, mark.text, where_of(mark)) == ("text", "v", "edge"):
        return mark.cells[0].col == mark.cells[1].col
    return mark.kind == look.kind and (mark.kind not in ON_A_SPOT or where_of(mark) in look.where)


def size_words(marks: Mapping[int, DrawnMark]) -> dict[int, str]:
    """`small` or `large` for each mark, where those of its kind, place and colour plainly come in two sizes."""
    alike: dict[object, dict[int, float]] = {}
    for number, mark in marks.items():
        if mark.size:
            alike.setdefault((mark.kind, where_of(mark), colour_of(mark).word), {})[number] = mark.size
    found: dict[int, str] = {}
    for sizes in alike.values():
        least, most = min(sizes.values()), max(sizes.values())
        if most > 1.3 * least:
            found |= {number: "small" if size * size < least * most else "large" for number, size in sizes.items()}
    return found


def fitting(look: Look, marks: Mapping[int, DrawnMark]) -> dict[int, tuple[float, int]]:
    """The marks that have the look, each with how well its colour and its size fit. Their text is not looked at."""
    marks = {number: mark for number, mark in marks.items() if has_form(mark, look)}
    sizes = size_words(marks)
    if look.size and look.words:
        marks = {number: mark for number, mark in marks.items() if sizes.get(number, look.size) == look.size}
    colours = _fitting_colours(look, set(map(colour_of, marks.values())))
    fits = {}
    for number, mark in marks.items():
        if colour_of(mark) in colours and (mark.hollow or not look.hollow or colour_of(mark).word == "white"):
            agrees = [sizes[number] == look.size] if look.size and number in sizes else []
            agrees += [mark.hollow == look.hollow] * (not look.words and colour_of(mark).word != "white")
            fits[number] = colours[colour_of(mark)], sum(1 if agreed else -1 for agreed in agrees)
    return fits


def _fitting_colours(look: Look, drawn: set[hues.Colour]) -> dict[hues.Colour, float]:
    """A colour that is only near the one named fits where none is drawn that has that very name."""
    name = look.colour.lower().replace("gray", "grey")
    if "{" in name or (look.words and not name):
        return dict.fromkeys(drawn, 0)
    if not name:
        usual = {colour for colour in drawn if colour.word == _USUAL_COLOURS.get(look.kind, "black")}
        return dict.fromkeys(usual or (drawn if len({colour.word for colour in drawn}) == 1 else ()), 0)
    shade = hues.parse(NAMED.get(name, name)) or hues.GREY
    if _CODE.fullmatch(name) and (same := [colour for colour in drawn if dist(colour, shade) < 0.02]):
        return dict.fromkeys(same, 1000)
    word = name if name in hues.WORDS else shade.word
    if look.hollow and word in ("grey", "black"):
        word = "white"
    found = {colour for colour in drawn if colour.word == word}
    if not found:
        near = [colour for colour in drawn if colour.distance(word) <= colour.distance(colour.word) + _NEARLY]
        near += [c for c in drawn if look.kind not in (*SHAPES, "fill") and {c.word, word} == {"grey", "black"}]
        found = set(sorted(near, key=lambda colour: (colour.distance(word), colour))[:1])
    return {colour: 100 - colour.distance(word) - dist(colour, shade) for colour in found}
