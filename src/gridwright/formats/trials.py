"""Trial entries, as typed after `--try`: `r1c1=5`, `r1c1!=5`, `r1c1=#` and `colours:r1c1=red`."""

from __future__ import annotations

import re

from gridwright.errors import NOWHERE, PuzzleError
from gridwright.file.typography import excerpt, plain_punctuation, plain_text
from gridwright.file.values import layer_name, read_cells
from gridwright.grid.board import Grid
from gridwright.grid.cells import parse_point
from gridwright.puzzle.document import Fact, typed

_ENTRY = re.compile(r"(?:([\w-]+):)?((?:r[\d.]+c[\d.]+,)*r[\d.]+c[\d.]+)(!=|=)([^\s,;=]+)[\s,;]*", re.IGNORECASE)
_HOW = "Write r1c1=5, r1c1!=5, r1c1=shaded or LAYER:r1c1=TOKEN."
_WORDS = {
    "#": ("shading", "#"),
    "shaded": ("shading", "#"),
    "unshaded": ("shading", "."),
    ".": ("digits", "."),
    "empty": ("digits", "."),
}


def read_trial(text: str, grid: Grid) -> tuple[Fact, ...]:
    """The facts of one or more entries. Without a layer's name, the token tells the layer.

    >>> [tuple(fact) for fact in read_trial("R1C1 != 5, r2c1=#", Grid(6, 6))]
    [('digits', r1c1, '5', False), ('shading', r2c1, '#', True)]
    """
    packed = re.sub(r" ?(!=|[=:,]) ?", r"\1", " ".join(plain_punctuation(plain_text(text)).split()))
    facts: list[Fact] = []
    position = 0
    while position < len(packed) or not facts:
        entry = _ENTRY.match(packed, position)
        if not entry:
            raise PuzzleError(f"{excerpt(packed[position:])} is not a trial entry.", suggestion=_HOW)
        layer, token = _layer_and_token(entry[1] and layer_name(entry[1]), entry[4])
        points = [place for name in entry[2].split(",") if (place := parse_point(name)) and grid.has(place)]
        all_there = len(points) == entry[2].count(",") + 1
        cells = points if all_there else read_cells(typed(entry[2], NOWHERE), "--try", grid, NOWHERE)
        facts += [Fact(layer, cell, token, entry[3] == "=") for cell in cells]
        position = entry.end()
    return tuple(facts)


def _layer_and_token(layer: str | None, token: str) -> tuple[str, str]:
    usual, spelled = _WORDS.get(token.lower(), (None, token))
    if re.fullmatch(r"-?[0-9]{1,9}", token):
        usual, spelled = "digits", str(int(token))
    elif re.fullmatch(r"[nsew]{1,4}", token.lower()):
        usual, spelled = "loop", "".join(way for way in "nsew" if way in token.lower())
    layer = layer or usual
    if layer is None:
        raise PuzzleError(f"It is not clear in which layer {excerpt(token)} stands.", suggestion=_HOW)
    return layer, spelled if layer == usual else token
