"""The classic genres: which rules each stands for, and which rule each kind of printed sign is a clue of."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

WAYS = ("up", "down", "left", "right")


class Genre(NamedTuple):
    """`meanings` maps a kind of sign to a clue rule, to one of `rules` (as its argument), or to a key of the file."""

    name: str
    rules: tuple[str, ...]
    meanings: Mapping[str, str]
    spellings: tuple[str, ...] = ()
    answer: tuple[str, ...] = ()
    numbers: range = range(1, 10_000)  # that its clues can be
    needs: tuple[str, ...] = ()  # each of its puzzles has a sign of one of these kinds


_ROOMS = {"border": "regions"}
_TABLE = (
    Genre("akari", ("akari",), {"dark": "akari", "number": "bulbs-beside"}, ("lightup", "bijutsukan"),
          numbers=range(5)),
    Genre("cave", ("cave",), {"number": "sight-count"}, ("bag", "corral")),
    Genre("fillomino", ("fillomino",), {"number": "givens", "border": "group-border"}, ("fillomino01",),
          needs=("number",)),
    Genre("heyawake", ("heyawake",), {**_ROOMS, "inner-border": "heyawake", "number": "room-count"}, ("heyawacky",),
          numbers=range(10_000), needs=("border",)),
    Genre("hitori", ("hitori",), {"number": "givens"}, answer=("shading",)),
    Genre("kakuro", ("kakuro",),
          {"dark": "holes", "sum-right": "sum-across", "sum-down": "sum-down", "number": "givens"},
          needs=("sum-right", "sum-down")),
    Genre("kurodoko", ("kurodoko",), {"number": "sight-count"}, ("kuromasu",)),
    Genre("lits", ("lits",), _ROOMS),
    Genre("masyu", ("masyu",), {"white": "white-pearl", "black": "black-pearl"}, ("mashu", "pearl")),
    Genre("norinori", ("norinori",), _ROOMS),
    Genre("nurikabe", ("nurikabe", "numbered-islands"), {"number": "island"}),
    Genre("nurimisaki", ("nurimisaki",), {"number": "cape", "white": "cape"}),
    Genre("pentominous", ("pentominous",), {"letter": "pentomino", "dark": "holes", "border": "group-border"}),
    Genre("shikaku", ("shikaku",), {"number": "group-size"}),
    Genre("skyscrapers", ("latin",), {"outside": "skyscraper", "number": "givens"}, ("skyscraper", "building"),
          needs=("outside",)),
    Genre("slitherlink", ("slitherlink",), {"number": "loop-sides"}, ("slither",), numbers=range(5)),
    Genre("star-battle", ("star-battle",), {**_ROOMS, "stars": "star-battle"}),
    Genre("sudoku", ("sudoku",),
          {**_ROOMS, "number": "givens", "cage": "cage", "thermo": "thermo", "arrow": "arrow", "grey-circle": "odd",
           "grey-square": "even"},
          ("classic", "irregular", "killer", "thermo", "arrow", "evenodd")),
    Genre("tapa", ("tapa",), {"runs": "tapa-clue"}),
    Genre("yajilin", ("yajilin",), {"dark": "yajilin", **{way: f"shaded-{way}" for way in WAYS}}, ("yajirin",)),
    Genre("yin-yang", ("yin-yang",), {"white": "unshaded-cell", "black": "shaded-cell"}),
)  # fmt: skip
GENRES = {genre.name: genre for genre in _TABLE}


def find_genre(name: str) -> Genre | None:
    """The genre with that name, however it is spelt.

    >>> find_genre("Star Battle").name, find_genre("bag").name, find_genre("aqre")
    ('star-battle', 'cave', None)
    """
    bare = re.sub(r"[\s_-]", "", name.lower())
    return next((genre for genre in _TABLE if bare in (genre.name.replace("-", ""), *genre.spellings)), None)
