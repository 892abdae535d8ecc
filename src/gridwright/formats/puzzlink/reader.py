"""Reads a puzz.link address: `genre/flags/columns/rows/body`."""

from __future__ import annotations

import re
from dataclasses import replace
from math import isqrt

from gridwright import limits
from gridwright.errors import Notice, PuzzleError, did_you_mean
from gridwright.file.typography import excerpt
from gridwright.formats.genres import Genre, find_genre
from gridwright.formats.puzzlink.layouts import BOXED_SIDES, IMPLIED, LAYOUTS, Variant
from gridwright.formats.puzzlink.stream import Stream
from gridwright.formats.sheet import document_of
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
    flags = dict.fromkeys(parts["flags"] or "")
    variants = [layout.flags[flag] for flag in flags if flag in layout.flags]
    body = Stream(parts["body"] or "")
    document = document_of(genre, grid, list(layout.codec.read(body, grid, [])) if body else [], "puzzlink")
    if genre.name == "sudoku" and not grid.height == grid.width in BOXED_SIDES:
        document = _with_small_boxes(document)
    if genre.name in IMPLIED:
        variants.append(Variant(IMPLIED[genre.name]))
    unread, notices, rest = list(document.unread), [], body.text[body.at :]
    if parts["variant"]:
        why = "The address says that the puzzle has variant rules, but not what they are."
        unread.append(Unread(parts["variant"][:40], why))
    why = f"Gridwright does not know this variant of {genre.name}. Remove it to read the puzzle under the usual rules."
    unread += [Unread(f"the flag {excerpt(flag)}", why) for flag in flags if flag not in layout.flags]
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


def _genre(name: str) -> Genre:
    if name.startswith("pzprv"):
        cause = "This puzz.link address holds a saved game, not a puzzle."
        raise PuzzleError(cause, suggestion="Open it, choose File, then Export URL, and copy that address.")
    if (genre := find_genre(name)) and genre.name in LAYOUTS:
        return genre
    hint = did_you_mean(name, [layout.name for layout in LAYOUTS.values()])
    advice = hint or f"It knows {len(LAYOUTS)} genres, which the manual's page on pencil puzzles lists."
    raise PuzzleError(f"Gridwright does not know the puzz.link genre {excerpt(name)}.", suggestion=advice)
