"""The names by which setters call shapes of square cells."""

from __future__ import annotations

import re
from collections.abc import Iterable

from gridwright.grid.cells import Move
from gridwright.grid.shapes import Form, orientations

PENTOMINOES = {
    "F": ".xx/xx./.x.", "I": "xxxxx", "L": "xxxx/x", "N": "xxx./..xx", "P": "xxx/xx", "T": "xxx/.x/.x",
    "U": "x.x/xxx", "V": "xxx/x/x", "W": "x/xx/.xx", "X": ".x/xxx/.x", "Y": "xxxx/.x", "Z": "xx/.x/.xx",
}  # fmt: skip
TETROMINOES = {"I4": "xxxx", "L4": "xxx/x", "O4": "xx/xx", "S4": ".xx/xx", "T4": "xxx/.x"}


def polyomino(name: str) -> Form | None:
    """The offsets of the shape with that name, if there is one: a letter, the length of a bar, or rows of x and dots.

    >>> polyomino("2"), polyomino("x./xx"), polyomino("O4") == polyomino("xx/xx"), polyomino("Q")
    (((0, 0), (0, 1)), ((0, 0), (1, 0), (1, 1)), True, None)
    """
    rows = "x" * int(name) if re.fullmatch("[0-9]{1,2}", name) else (PENTOMINOES | TETROMINOES).get(name, name)
    if "x" not in rows or rows.strip("x./"):
        return None
    return tuple((r, k) for r, row in enumerate(rows.split("/")) for k, mark in enumerate(row) if mark == "x")


def name_of(offsets: Iterable[Move]) -> str:
    """A name for a shape, which is the same however it is turned or mirrored.

    >>> name_of([(0, 0), (1, 0), (2, 0)]), name_of(polyomino("xx/xxx")), name_of([(0, 1), (1, 0), (1, 1)])
    ('3', 'P', 'xx/x')
    """
    form = orientations(offsets)[0]
    if form == tuple((0, k) for k in range(len(form))):
        return str(len(form))
    for name in PENTOMINOES | TETROMINOES:
        if orientations(polyomino(name) or ())[0] == form:
            return name
    columns = range(min(k for _, k in form), max(k for _, k in form) + 1)
    rows = ("".join("x" if (r, k) in form else "." for k in columns) for r in range(form[-1][0] + 1))
    return "/".join(row.rstrip(".") for row in rows)
