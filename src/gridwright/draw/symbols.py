"""The values of a layer that are drawn as a figure in their cell, and not as text."""

from __future__ import annotations

from collections.abc import Iterator

from gridwright.draw.colours import BLACK, WHITE
from gridwright.draw.geometry import POLYGONS
from gridwright.draw.marks import Figure, Point, Shape, Stroke
from gridwright.draw.style import SEATS
from gridwright.grid.cells import WAYS

_DIAGONALS = {"/": (1, -1), "rising": (1, -1), "\\": (1, 1), "falling": (1, 1), "|": (1, 0), "—": (0, 1)}
_HALVES = {"◤": "top-left", "◥": "top-right", "◣": "bottom-left", "◢": "bottom-right"}


def symbol(token: str, at: Point, colour: str) -> Iterator[Figure]:
    """Nothing, if the token is no symbol. A corner, such as top-left, is the half of the cell that lies there."""
    half = SEATS.get(_HALVES.get(token, token))
    if token in _DIAGONALS:
        yield Stroke(tuple(at.moved(_DIAGONALS[token], reach) for reach in (-0.5, 0.5)), colour, 0.08)
    elif half and all(half):
        down, across = half
        corners = [at.moved(corner, 0.5) for corner in ((down, across), (-down, across), (down, -across))]
        yield Stroke((*corners, corners[0]), "", 0, fill=colour)
    elif token in WAYS and (len(token) > 2 or token == "up" or not token.isascii()):
        reach = 0.24 if all(WAYS[token]) else 0.31
        yield Stroke(tuple(at.moved(WAYS[token], way * reach) for way in (-1, 1)), colour, 0.07, head=True)
    elif token in ("black", "white"):
        yield Shape("circle", at, 0.7, BLACK if token == "black" else WHITE, colour)
    elif token in (*POLYGONS, "circle", "cross") and token != "split":
        yield Shape(token, at, 0.5 if token == "cross" else 0.7, colour)
