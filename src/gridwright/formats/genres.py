"""The classic genres: which rules each stands for, and which rule each kind of printed sign is a clue of."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from gridwright.language import catalogue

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
    written: str = ""  # the layer whose givens are letters

    @property
    def clue_rules(self) -> list[str]:
        meant = dict.fromkeys(self.meanings.values())
        return [rule for rule in meant if rule not in (*self.rules, "givens", "regions", "holes")]


_OUTLINES = {"border": "regions"}
_ROOMS = {**_OUTLINES, "inner-border": "inner-border"}
_COUNTED = {**_ROOMS, "number": "room-count"}
_FILLED = {**_ROOMS, "number": "givens", "dark": "holes"}
_CIRCLES = {"white": "unshaded-cell", "black": "shaded-cell"}
_SIDES = {"number": "border-count", "dark": "holes"}
_LETTERED = {"dark": "holes", "border": "group-border"}
_ANY = range(10_000)


def _genre(name: str, meanings: Mapping[str, str], *spellings: str, **more: Any) -> Genre:
    """Most genres stand for the rule of their name. Where there are rooms, borders are needed."""
    usual: dict[str, Any] = {"rules": (name,), "needs": ("border",) if meanings.get("border") == "regions" else ()}
    return Genre(name, meanings=meanings, spellings=spellings, **usual | more)


_TABLE = (
    _genre("akari", {"dark": "akari", "number": "bulbs-beside"}, "lightup", "bijutsukan", numbers=range(5)),
    _genre("akichiwake", {**_OUTLINES, "number": "largest-clearing"}, "akichi", numbers=_ANY),
    _genre("all-or-nothing", _ROOMS, "nothing"),
    _genre("aqre", _COUNTED, numbers=_ANY),
    _genre("aquapelago", {"number": "diagonal-group-size"}),
    _genre("aquarium", {**_OUTLINES, "outside": "line-count"}, numbers=_ANY),
    _genre("araf", {"number": "size-bound"}, numbers=_ANY),
    _genre("arukone", {"group": "link-ends"}),
    _genre("ayeheya", _COUNTED, "ekawayeh", numbers=_ANY),
    _genre("balance-loop", {"white": "equal-legs", "black": "unequal-legs"}, "balance"),
    _genre("battleships", {"shapes": "battleships", "outside": "line-count", "ship": "ship-part", "water": "water",
                           "black": "shaded-cell"}, "battleship", numbers=_ANY, needs=("outside",)),
    _genre("binairo", {"number": "givens"}, "takuzu", numbers=range(2)),
    _genre("canal-view", {"number": "shaded-in-view"}, "canal", numbers=_ANY),
    _genre("castle-wall", {"wall": "castle-block"}, "castle"),
    _genre("cave", {"number": "sight-count"}, "bag", "corral"),
    _genre("choco-banana", {"number": "area-size"}, "cbanana"),
    _genre("chocona", _COUNTED, numbers=_ANY),
    _genre("circles-and-squares", _CIRCLES, "circlesquare"),
    _genre("cocktail-lamp", _COUNTED, "cocktail", numbers=_ANY),
    _genre("cojun", _FILLED),
    _genre("compass", {"compass": "compass-clue"}),
    _genre("context", {"number": "context-count"}, numbers=range(5)),
    _genre("coral", {"list": "run-lengths-unordered"}),
    _genre("country-road", {**_ROOMS, "number": "visited-count"}, "country"),
    _genre("creek", {"corner": "shaded-at-corner"}),
    _genre("detour", {**_ROOMS, "number": "turn-count"}, numbers=_ANY),
    _genre("dominion", {"group": "one-island", "white": "unshaded-cell"}, needs=("group",)),
    _genre("dominoes", {"number": "givens"}, "dominosa", "dominosearch", answer=("groups",), numbers=range(10)),
    _genre("doppelblock", {"outside": "sum-between-shaded", "number": "givens"}, numbers=_ANY, needs=("outside",)),
    _genre("dotchi-loop", {**_ROOMS, "white": "turns-alike", "black": "off-loop"}, "dotchi"),
    _genre("double-back", {**_ROOMS, "dark": "holes"}),
    _genre("double-choco", {"grey": "double-choco", "number": "half-size"}, "dbchoco", needs=("grey",)),
    _genre("easy-as-abc", {"largest": "easy-as-abc", "first": "first-letter", "letter": "givens"}, needs=("first",),
           written="letter"),
    _genre("fillmat", {"number": "group-size"}, numbers=range(1, 5)),
    _genre("fillomino", {"number": "givens", "border": "group-border"}, "fillomino01", needs=("number",)),
    _genre("five-cells", _SIDES, numbers=range(4)),
    _genre("four-cells", _SIDES, numbers=range(1, 4)),
    _genre("futoshiki", {"greater": "greater-than", "difference": "difference", "number": "givens"}, "minarism",
           needs=("greater",)),
    _genre("geradeweg", {"number": "segment-length", "white": "segment-length"}, needs=("number",)),
    _genre("gokigen", {"corner": "slant-count"}, "slant", "gokigennaname"),
    _genre("hanare", {**_ROOMS, "number": "givens"}, "hanaregumi"),
    _genre("hashi", {"number": "bridge-count"}, "hashikake", "bridges", "hashiwokakero", numbers=range(1, 9)),
    _genre("heteromino", {"dark": "holes"}),
    _genre("heyablock", _COUNTED),
    _genre("heyawake", {**_COUNTED, "inner-border": "heyawake"}, "heyawacky", numbers=_ANY),
    _genre("hidato", {"number": "givens", "dark": "holes"}, "hidoku", needs=("number",)),
    _genre("hitori", {"number": "givens"}, answer=("shading",)),
    _genre("japanese-sums", {"largest": "japanese-sums", "list": "block-sums", "number": "givens"}, needs=("list",)),
    _genre("kakurasu", {"outside": "position-sum"}, "box", numbers=_ANY),
    _genre("kakuro", {"dark": "holes", "sum-right": "sum-across", "sum-down": "sum-down", "number": "givens"},
           needs=("sum-right", "sum-down")),
    _genre("kenken", {"operation": "arithmetic-cage", "number": "givens"}, "calcudoku", needs=("operation",)),
    _genre("koburin", {"number": "shaded-beside"}, numbers=range(5)),
    _genre("kropki", {"white-dot": "white-dot", "black-dot": "black-dot"}, rules=("kropki-square",)),
    _genre("kurochute", {"number": "one-shaded-at", "white": "unshaded-cell"}, needs=("number",)),
    _genre("kurodoko", {"number": "sight-count"}, "kuromasu"),
    _genre("kurotto", {"number": "shaded-around", "white": "shaded-around"}, numbers=_ANY, needs=("number",)),
    _genre("l-route", {"white": "elbow", "way": "leg-end"}, "loute", needs=("way",)),
    _genre("lits", _OUTLINES),
    _genre("look-air", {"number": "shaded-in-cross"}, numbers=range(6)),
    _genre("magnets", {**_OUTLINES, "poles": "pole-counts", "letter": "givens", "dark": "holes"}, needs=("poles",),
           written="pole"),
    _genre("masyu", {"white": "white-pearl", "black": "black-pearl"}, "mashu", "pearl"),
    _genre("meandering-numbers", _FILLED, "meander"),
    _genre("mid-loop", {"dot": "midpoint"}),
    _genre("minesweeper", {"number": "mine-count"}, "mines", numbers=range(9)),
    _genre("mochikoro", {"number": "island"}),
    _genre("mochinyoro", {"number": "island"}),
    _genre("moon-or-sun", {**_ROOMS, "white": "sun", "black": "moon"}, "moonsun"),
    _genre("myopia", {"arrows": "nearest-fence"}),
    _genre("nanro", {**_ROOMS, "number": "givens", "white": "holds-digit"}),
    _genre("nawabari", _SIDES, numbers=range(5)),
    _genre("nonogram", {"list": "run-lengths"}),
    _genre("norinori", _ROOMS),
    _genre("norinuri", {"number": "island"}),
    _genre("numberlink", {"group": "link-ends"}, "numlin"),
    _genre("nuribou", {"number": "island"}),
    _genre("nurikabe", {"number": "island"}, rules=("nurikabe", "numbered-islands")),
    _genre("nurimisaki", {"number": "cape", "white": "cape"}),
    _genre("one-room-one-door", {**_OUTLINES, "number": "room-count"}, "oneroom", numbers=_ANY),
    _genre("paintarea", {**_ROOMS, "number": "shaded-neighbours"}, numbers=range(5)),
    _genre("pentominous", {"letter": "pentomino", **_LETTERED}),
    _genre("pentopia", {"shapes": "pentopia", "arrows": "nearest-shaded", "white": "unshaded-cell"}, needs=("arrows",)),
    _genre("putteria", {**_ROOMS, "number": "givens", "cross": "stays-empty"}),
    _genre("regional-yajilin", _COUNTED, "yajilinregions", "yajirinregions", numbers=_ANY),
    _genre("ripple-effect", _FILLED, "ripple", "hakyukoka"),
    _genre("rooms-of-factors", {**_ROOMS, "number": "room-product"}, "factors", numbers=range(1, 10**9)),
    _genre("sashigane", {"number": "elbow", "white": "elbow", "way": "leg-end"}, numbers=range(3, 10_000)),
    _genre("shakashaka", {"dark": "shakashaka", "number": "triangles-beside"}, numbers=range(5)),
    _genre("sheep-and-wolves", {"number": "loop-sides", "sheep": "sheep", "wolf": "wolf"}, "swslither",
           numbers=range(5), needs=("sheep", "wolf")),
    _genre("shikaku", {"number": "group-size"}),
    _genre("shimaguni", _COUNTED),
    _genre("simple-loop", {"dark": "holes"}),
    _genre("skyscrapers", {"outside": "skyscraper", "number": "givens"}, "skyscraper", "building", rules=("latin",),
           needs=("outside",)),
    _genre("slitherlink", {"number": "loop-sides"}, "slither", numbers=range(5)),
    _genre("smullyanic-dynasty", {"number": "lies-if-shaded"}, "smullyan", numbers=range(10)),
    _genre("snake", {"white": "snake-middle", "black": "snake-end", "outside": "line-count"}, numbers=_ANY,
           needs=("outside",)),
    _genre("spiral-galaxies", {"dot": "galaxy", "dark": "holes"}, "tentaisho", needs=("dot",)),
    _genre("square-jam", {"number": "side-length"}),
    _genre("star-battle", {**_ROOMS, "stars": "star-battle"}),
    _genre("statue-park", {"shapes": "statue-park", **_CIRCLES}, needs=("shapes",)),
    _genre("str8ts", {"dark": "str8ts", "barred": "barred-digit", "number": "givens"}, needs=("barred",)),
    _genre("sudoku", {**_OUTLINES, "number": "givens", "cage": "cage", "thermo": "thermo", "arrow": "arrow",
                      "grey-circle": "odd", "grey-square": "even"},
           "classic", "irregular", "killer", "thermo", "arrow", "evenodd", needs=()),
    _genre("suguru", _FILLED, "tectonic"),
    _genre("sukoro", {"number": "givens", "white": "holds-digit"}, numbers=range(1, 5), needs=("number",)),
    _genre("tapa", {"runs": "tapa-clue"}),
    _genre("tapa-like-loop", {"runs": "loop-around"}, "tapaloop"),
    _genre("tasquare", {"number": "squares-beside", "white": "squares-beside"}, needs=("number",)),
    _genre("tatamibari", {"tatami": "proportion"}),
    _genre("tents", {"tree": "tents", "outside": "line-count"}, numbers=_ANY, needs=("tree",)),
    _genre("tetrominous", {"letter": "tetromino", **_LETTERED}),
    _genre("uso-one", {**_ROOMS, "number": "suspect", "white": "unshaded-cell"}, numbers=range(5)),
    _genre("uso-tatami", {"number": "wrong-length"}),
    _genre("vertex-slitherlink", {"number": "loop-corners"}, "vslither", numbers=range(5)),
    _genre("view", {"number": "givens", "white": "holds-digit"}, numbers=_ANY, needs=("number",)),
    _genre("yajilin", {"dark": "yajilin", **{way: f"shaded-{way}" for way in WAYS}}, "yajirin"),
    _genre("yajisan-kazusan", {"pointer": "true-unless-shaded"}, "yajikazu"),
    _genre("yin-yang", _CIRCLES),
)  # fmt: skip
GENRES = {genre.name: genre for genre in _TABLE}
# The rules of these genres serve all sorts of puzzles, so their own examples have no clues.
_EXAMPLES = {
    "sudoku": "size: 4x4\nrules: [sudoku]\ngivens: {r1c1: 1, r2c3: 2, r3c2: 3, r4c4: 4}",
    "skyscrapers": "size: 4x4\nrules: [latin, skyscraper: {left r1: 4, top c1: 3, top c2: 3, right r3: 3}]",
}


def genre_example(genre: Genre) -> str:
    """The file of a tiny puzzle with one solution."""
    rule = catalogue.find(genre.rules[0])
    assert rule
    return _EXAMPLES.get(genre.name, rule.example)


def find_genre(name: str) -> Genre | None:
    """The genre with that name, however it is spelt.

    >>> find_genre("Star Battle").name, find_genre("bag").name, find_genre("chess")
    ('star-battle', 'cave', None)
    """
    bare = re.sub(r"[\s_-]", "", name.lower())
    return next((genre for genre in _TABLE if bare in (genre.name.replace("-", ""), *genre.spellings)), None)
