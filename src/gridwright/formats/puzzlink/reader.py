"""Reads a puzz.link address: `genre/flags/columns/rows/body`."""

from __future__ import annotations

import re
from dataclasses import replace
from math import isqrt

from gridwright import limits
from gridwright.errors import Notice, PuzzleError
from gridwright.file.typography import excerpt
from gridwright.formats.genres import GENRES, Genre, find_genre
from gridwright.formats.puzzlink.body import Stream
from gridwright.formats.puzzlink.layouts import BOXED_SIDES, LAYOUTS, SOME_SHADED, Layout, Variant
from gridwright.formats.sheet import Sign, document_of
from gridwright.grid.board import Grid
from gridwright.puzzle.document import Document, Entry, Unread

_ADDRESS = re.compile(
    r"(?:\w+=\w+&)*(?:m\+)?(?P<genre>[^/]*?)(?:_edit|_play)?/(?:(?P<variant>v:[^/]*)/)?(?:(?P<flags>[^/\d][^/]*)/)?"
    r"(?P<width>[0-9]{1,9})/(?P<height>[0-9]{1,9})(?:/(?P<body>[^&#]*?))?/?(?:[&#].*)?"
)
_ESCAPED = re.compile(r"%(2[BDEF]|3[AD]|40)", re.IGNORECASE)
_ESCAPED_IN_HITORI = re.compile(r"%(2[BDEF]|3[AD])")  # there `%` is a clue, and so are digits and small letters
_QUOTES = re.compile(r"(?:%2[0279]|%3E){1,9}(?=$|[&#])")


def read(text: str) -> Document:
    """The puzzle at a puzz.link, pzv.jp or pzprxs address.

    >>> read("https://puzz.link/p?nurikabe/5/4/3h-10.t+12c").rules[-1].arguments
    {'r1c1': 3, 'r1c4': 16, 'r1c5': '?', 'r4c5': 300}
    """
    if len(text) > 40 * limits.GRID_SIDE**2:
        raise PuzzleError("This puzz.link address is longer than any puzzle's.")
    query = "".join(text.split()).split("?", 1)[-1]
    escaped, query = (_ESCAPED_IN_HITORI, query) if "hitori" in query else (_ESCAPED, _QUOTES.sub("", query))
    query = escaped.sub(lambda found: chr(int(found[1], 16)), query)
    parts = _ADDRESS.fullmatch(query)
    genre = _genre(parts["genre"] if parts else query.split("/")[0])
    if not parts:
        raise PuzzleError("This puzz.link address has no size.", suggestion="It should read genre/columns/rows/clues.")
    grid = Grid(int(parts["height"]), int(parts["width"]))
    if not (1 <= grid.height <= limits.GRID_SIDE and 1 <= grid.width <= limits.GRID_SIDE):
        raise PuzzleError(f"This puzz.link grid is {grid}, but a side is from 1 to {limits.GRID_SIDE} cells.")
    layout = LAYOUTS[genre.name]
    variants = [_variant(genre, flag) for flag in dict.fromkeys(parts["flags"] or "")]
    if parts["variant"] not in (None, "v:"):
        _variant(genre, parts["variant"])
    body = Stream(parts["body"] or "")
    document = document_of(genre, grid, signs_in(body, layout, grid) if body else [], "puzzlink")
    if genre.name == "sudoku" and not grid.height == grid.width in BOXED_SIDES:
        document = _with_small_boxes(document)
    if genre.name in SOME_SHADED:
        variants.append(Variant(SOME_SHADED[genre.name]))
    unread, notices, rest = list(document.unread), [], body.text[body.at :]
    if parts["variant"]:
        unread.append(Unread("v:", "The address says that the puzzle has variant rules, but not what they are."))
    if body.short:
        notices.append(Notice("This puzz.link address ends before its last cell. If it was cut, clues are missing."))
    if rest[:1].isalnum():
        unread.append(Unread(excerpt(rest), f"It is left over after the last cell of the {grid} grid."))
    elif rest:
        notices.append(Notice(f"{excerpt(rest)} after the end of this puzz.link address is left out."))
    return replace(
        document,
        rules=document.rules + tuple(Entry(variant.rule) for variant in variants if variant.rule),
        digits=next((variant.digits for variant in variants if variant.digits), document.digits),
        unread=tuple(unread),
        notices=tuple(notices),
    )


def _with_small_boxes(sudoku: Document) -> Document:
    """The site gives a sudoku of any other size square boxes, which may have fewer cells than there are digits."""
    height = isqrt(sudoku.grid.width)
    width = 3 if sudoku.grid.width == 6 else height
    boxes = {c: f"{(c.row - 1) // height * sudoku.grid.width + (c.col - 1) // width}" for c in sudoku.grid.cells}
    return replace(sudoku, rules=(Entry("latin"), Entry("distinct-regions")), regions=boxes)


def signs_in(body: Stream, layout: Layout, grid: Grid) -> list[Sign]:
    """Everything that the body prints on the grid."""
    signs: list[Sign] = []
    for piece in layout.pieces:
        signs += list(piece.read(body, grid, signs))
    return signs


def _genre(name: str) -> Genre:
    if name.startswith("pzprv"):
        cause = "This puzz.link address holds a saved game, not a puzzle."
        raise PuzzleError(cause, suggestion="Open it, choose File, then Export URL, and copy that address.")
    if genre := find_genre(name):
        return genre
    known = f"It knows {', '.join(GENRES)}."
    raise PuzzleError(f"Gridwright does not know the puzz.link genre {excerpt(name)}.", suggestion=known)


def _variant(genre: Genre, flag: str) -> Variant:
    flags = LAYOUTS[genre.name].flags
    if flag not in flags:
        raise PuzzleError(
            f"Gridwright does not know the variant flag {excerpt(flag)} of {genre.name}.",
            suggestion="Remove it from the address to read the puzzle under the usual rules.",
        )
    return flags[flag]
