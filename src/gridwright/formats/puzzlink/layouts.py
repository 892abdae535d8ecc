"""How puzz.link lays out each genre: its name there, the pieces of its body, and its variant flags."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from gridwright.formats.puzzlink import pieces
from gridwright.formats.puzzlink.pieces import Codec


class Variant(NamedTuple):
    """What a flag adds: a rule, or a range of digits. A flag that changes only the look adds neither."""

    rule: str = ""
    digits: tuple[int, ...] = ()


class Layout(NamedTuple):
    name: str
    pieces: tuple[Codec, ...]
    flags: Mapping[str, Variant] = MappingProxyType({})


# The site's answer check wants a shaded cell in these genres, though their rules do not say so.
SOME_SHADED = dict.fromkeys(("cave", "heyawake", "hitori", "kurodoko", "nurimisaki", "tapa"), "some-shaded")
BOXED_SIDES = (4, 6, 9, 16, 25)  # of the sudokus whose boxes hold each digit once

LAYOUTS = {
    "akari": Layout("akari", (pieces.small_numbers("dark"),)),
    "cave": Layout("cave", (pieces.NUMBERS,)),
    "fillomino": Layout("fillomino", (pieces.NUMBERS, pieces.SOME_BORDERS), {"t": Variant(digits=(1, 2, 3))}),
    "heyawake": Layout("heyawake", (pieces.BORDERS, pieces.ROOM_NUMBERS)),
    "hitori": Layout("hitori", (pieces.EVERY_NUMBER,)),
    "kakuro": Layout("kakuro", (pieces.SUMS,)),
    "kurodoko": Layout("kurodoko", (pieces.NUMBERS,)),
    "lits": Layout("lits", (pieces.BORDERS,), {"c": Variant()}),
    "masyu": Layout("mashu", (pieces.CIRCLES,), {"f": Variant("loop-everywhere")}),
    "norinori": Layout("norinori", (pieces.BORDERS,)),
    "nurikabe": Layout("nurikabe", (pieces.NUMBERS,)),
    "nurimisaki": Layout("nurimisaki", (pieces.CIRCLED_NUMBERS,)),
    "pentominous": Layout("pentominous", (pieces.LETTERS, pieces.SOME_BORDERS)),
    "shikaku": Layout("shikaku", (pieces.NUMBERS,)),
    "skyscrapers": Layout("skyscrapers", (pieces.OUTSIDE_NUMBERS, pieces.SOME_NUMBERS)),
    "slitherlink": Layout("slither", (pieces.small_numbers("number"),), {"f": Variant("loop-every-corner")}),
    "star-battle": Layout("starbattle", (pieces.STARS, pieces.BORDERS)),
    "sudoku": Layout("sudoku", (pieces.NUMBERS,)),
    "tapa": Layout("tapa", (pieces.RUNS,)),
    "yajilin": Layout("yajilin", (pieces.ARROWS,), {"b": Variant(), "o": Variant("shaded-outside-loop")}),
    "yin-yang": Layout("yinyang", (pieces.CIRCLES,)),
}
