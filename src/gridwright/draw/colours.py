"""The colours that a drawing may name, and the strength that each takes as a line, a fill or ink."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import cycle

BLACK = "#000000"
WHITE = "#ffffff"
ANSWER = "#1558b8"  # whatever a solver would write in
ANSWER_WASH = "#a9c6f0"
ALERT = "#c81e1e"
HOLE = "#26282c"
SHADE = "#8f959e"  # light enough to read a clue through
PALE_SHADE = "#c2c6cd"  # and a digit
FAINT = "#70757d"
FOG = "#c3c7cd"

# Pale enough, as lines and shapes, for a digit to be read on top.
NAMED = {
    "black": BLACK,
    "white": WHITE,
    "grey": "#a6aab0",
    "silver": "#d0d3d7",
    "red": "#f2867f",
    "orange": "#f9b05a",
    "yellow": "#f5dc4f",
    "gold": "#dcb845",
    "green": "#72d17c",
    "teal": "#4fb8b0",
    "turquoise": "#6fdde0",
    "blue": "#7db4f0",
    "purple": "#c592ea",
    "pink": "#f7a3d0",
    "peach": "#ffc5a0",
    "brown": "#c09a72",
    "lavender": "#cfc4f5",
}
# For whatever names no colour. The first few stay apart under the common kinds of colour blindness.
SPARE = ("orange", "blue", "pink", "teal", "yellow", "purple", "green", "brown", "red", "turquoise", "lavender", "gold")


def find_colour(name: str) -> str | None:
    """The colour of a line or shape with this name, if it is one.

    >>> find_colour("Gray"), find_colour("#FF0000"), find_colour("url(x)")
    ('#a6aab0', '#ff0000', None)
    """
    name = name.lower().replace("gray", "grey")
    return name if re.fullmatch(r"#[0-9a-f]{6}", name) else NAMED.get(name)


def colours_for(names: Iterable[str], chosen: Mapping[str, str] | None = None) -> dict[str, str]:
    """A colour for each name: the one already `chosen`, else its own, else a spare one.

    >>> colours_for(["fire", "orange"])
    {'fire': '#7db4f0', 'orange': '#f9b05a'}
    """
    own = {name: find_colour(name) for name in sorted(set(names))} | dict(chosen or {})
    spare = cycle([NAMED[name] for name in SPARE if NAMED[name] not in own.values()] or NAMED.values())
    return {name: colour or next(spare) for name, colour in own.items()}


def _channels(colour: str) -> list[int]:
    return [int(colour[i : i + 2], 16) for i in (1, 3, 5)]


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def tint(colour: str) -> str:
    """The colour as a cell's background."""
    return colour if is_dark(colour) else mixed(colour, WHITE, 0.4)


def ink(colour: str) -> str:
    """The colour for thin lines and rims."""
    return colour if is_dark(colour) or colour == WHITE else mixed(colour, BLACK, 0.25)


def is_dark(colour: str) -> bool:
    """Whether white text reads better on it than black."""
    red, green, blue = _channels(colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 125
