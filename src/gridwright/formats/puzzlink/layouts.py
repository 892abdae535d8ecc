"""How puzz.link lays out each genre: its name there, the parts of its body, and its variant flags."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from gridwright.formats.genres import WAYS
from gridwright.formats.puzzlink import alphabets, parts, places
from gridwright.formats.puzzlink.alphabets import HIDDEN, digits, listed, numbers, small_numbers
from gridwright.formats.puzzlink.codecs import Alphabet, Codec, Symbol, optional, packed, sparse, together
from gridwright.formats.puzzlink.stream import BASE36


class Variant(NamedTuple):
    """What a flag changes: a rule that is added, or the range of digits."""

    rule: str = ""
    digits: tuple[int, ...] = ()


class Layout(NamedTuple):
    name: str
    codec: Codec
    flags: Mapping[str, Variant] = MappingProxyType({})


# Rules that the site's answer check adds to a genre, though the genre's text does not state them.
IMPLIED = {"shakashaka": "some-triangle"} | dict.fromkeys((
    "akichiwake", "aquarium", "ayeheya", "cave", "chocona", "circles-and-squares", "context", "creek", "heyawake",
    "hitori", "kakurasu", "kurochute", "kurodoko", "kurotto", "look-air", "mochikoro", "mochinyoro", "nurimisaki",
    "one-room-one-door", "smullyanic-dynasty", "tapa", "tasquare", "yajisan-kazusan",
), "some-shaded")  # fmt: skip
BOXED_SIDES = (4, 6, 9, 16, 25)  # of the sudokus whose boxes hold each digit once

_WHITE: Symbol = ("white", None)
_DARK: Symbol = ("dark", None)
_BENDS = ("top-left", "top-right", "bottom-left", "bottom-right")
_SHIP_PARTS = ("top", "bottom", "left", "right", "middle", "whole", *_BENDS)
_ANIMALS = digits(4, {"5": ("sheep", None), "6": ("wolf", None), ".": HIDDEN})


def _in_cells(alphabet: Alphabet) -> Codec:
    return sparse(places.cells, alphabet)


def _letters(names: str) -> Codec:
    return together(_in_cells(Alphabet({**listed("letter", names), "c": _DARK, ".": None})), SOME_BORDERS)


BORDERS = together(packed(places.edges_across, "border"), packed(places.edges_down, "border"))
SOME_BORDERS = optional(BORDERS, "border")
CIRCLES = packed(places.cells, "white", "black")
DARK = packed(places.cells, "dark")
SOME_DARK = optional(DARK, "dark")
NUMBERS = _in_cells(numbers())
SOME_NUMBERS = optional(NUMBERS, "number")
CIRCLED = _in_cells(numbers(letters={".": _WHITE}))  # a question mark is an empty circle
SMALL = _in_cells(small_numbers())
BLACK_CELLS = _in_cells(small_numbers(_DARK))
ROOMS = together(BORDERS, sparse(places.rooms, numbers(letters={".": None})))  # a question mark says nothing
ROOMS_AND_NUMBERS = together(BORDERS, NUMBERS)
ROOMS_TO_FILL = together(BORDERS, NUMBERS, SOME_DARK)
COUNTS = sparse(places.two_sides, numbers("outside"))
VIEWS = sparse(places.four_sides, numbers("outside"))
LISTS = parts.lists(empty_means_none=False)
BORDER_COUNTS = _in_cells(digits(4, {"7": _DARK, ".": HIDDEN}))
DIGITS = _in_cells(digits(9, {".": HIDDEN}))
CORNER_COUNTS = sparse(places.corners, small_numbers(None, "corner"))
SHIPS = _in_cells(Alphabet({"0": ("water", None), **listed("ship", _SHIP_PARTS, 1), ".": ("black", None)}))
ENDS = parts.grouped(NUMBERS)
_ABC = BASE36[10:25].upper()
_FIRST_LETTERS = sparse(places.four_sides, Alphabet(listed("first", _ABC, 1)))
_SOME_LETTERS = optional(_in_cells(Alphabet(listed("letter", _ABC, 1))), "letter")
_SOME_POLES = optional(together(packed(places.cells, ("letter", "+"), ("letter", "-")), SOME_DARK), "letter", "dark")
_ARROWS_AND_CIRCLES = numbers(letters={**listed("way", WAYS, 16), ".": _WHITE, "%": None, "@": None}, skips=BASE36[20:])

_FULL = {"f": Variant("loop-everywhere")}
_EVERY_CORNER = {"f": Variant("loop-every-corner")}
_YAJILIN = {"b": Variant(), "o": Variant("shaded-outside-loop")}

LAYOUTS = {
    "akari": Layout("akari", BLACK_CELLS),
    "akichiwake": Layout("akichi", ROOMS),
    "all-or-nothing": Layout("nothing", BORDERS),
    "aqre": Layout("aqre", ROOMS),
    "aquapelago": Layout("aquapelago", NUMBERS),
    "aquarium": Layout("aquarium", together(BORDERS, parts.SLASH, COUNTS), {"r": Variant("level-regions")}),
    "araf": Layout("araf", NUMBERS),
    "arukone": Layout("arukone", ENDS),
    "ayeheya": Layout("ayeheya", ROOMS),
    "balance-loop": Layout("balance", _in_cells(alphabets.TWO_COLOURS), _FULL),
    "battleships": Layout("battleship", parts.with_shapes(together(COUNTS, SHIPS), fleets=True)),
    "canal-view": Layout("canal", NUMBERS),
    "castle-wall": Layout("castle", _in_cells(alphabets.WALLS)),
    "cave": Layout("cave", NUMBERS),
    "choco-banana": Layout("cbanana", NUMBERS),
    "chocona": Layout("chocona", ROOMS),
    "circles-and-squares": Layout("circlesquare", CIRCLES),
    "cocktail-lamp": Layout("cocktail", ROOMS),
    "cojun": Layout("cojun", ROOMS_TO_FILL),
    "compass": Layout("compass", _in_cells(alphabets.COMPASSES)),
    "context": Layout("context", NUMBERS),
    "coral": Layout("coral", LISTS),
    "country-road": Layout("country", ROOMS),
    "creek": Layout("creek", CORNER_COUNTS),
    "detour": Layout("detour", ROOMS),
    "dominion": Layout("dominion", parts.grouped(CIRCLED)),
    "doppelblock": Layout("doppelblock", together(COUNTS, SOME_NUMBERS)),
    "dotchi-loop": Layout("dotchi", together(BORDERS, CIRCLES)),
    "double-back": Layout("doubleback", together(BORDERS, SOME_DARK)),
    "double-choco": Layout("dbchoco", together(packed(places.cells, "grey"), NUMBERS)),
    "easy-as-abc": Layout("easyasabc", together(parts.setting("largest"), _FIRST_LETTERS, _SOME_LETTERS)),
    "fillmat": Layout("fillmat", DIGITS),
    "fillomino": Layout("fillomino", together(NUMBERS, SOME_BORDERS), {"t": Variant(digits=(1, 2, 3))}),
    "five-cells": Layout("fivecells", BORDER_COUNTS),
    "four-cells": Layout("fourcells", BORDER_COUNTS),
    "futoshiki": Layout("minarism", parts.INEQUALITIES),
    "geradeweg": Layout("geradeweg", _in_cells(numbers(letters={".": _WHITE, "0": ("zero", None)})), _FULL),
    "gokigen": Layout("gokigen", CORNER_COUNTS),
    "hanare": Layout("hanare", ROOMS_AND_NUMBERS),
    "hashi": Layout("hashi", NUMBERS),
    "heteromino": Layout("heteromino", BORDER_COUNTS),
    "heyablock": Layout("heyablock", ROOMS),
    "heyawake": Layout("heyawake", ROOMS),
    "hitori": Layout("hitori", _in_cells(alphabets.BASE_36)),
    "japanese-sums": Layout("japanesesums", together(parts.setting("largest"), LISTS, SOME_NUMBERS)),
    "kakurasu": Layout("box", sparse(places.two_sides, alphabets.BASE_32)),
    "kakuro": Layout("kakuro", parts.SUMS),
    "koburin": Layout("koburin", SMALL, _YAJILIN),
    "kropki": Layout("kropki", packed(places.edges, "white-dot", "black-dot")),
    "kurochute": Layout("kurochute", CIRCLED),
    "kurodoko": Layout("kurodoko", NUMBERS),
    "kurotto": Layout("kurotto", CIRCLED),
    "l-route": Layout("loute", _in_cells(Alphabet({**listed("way", WAYS, 1), "5": _WHITE, ".": None}))),
    "lits": Layout("lits", BORDERS, {"c": Variant()}),
    "look-air": Layout("lookair", DIGITS),
    "magnets": Layout("magnets", together(parts.POLE_COUNTS, BORDERS, _SOME_POLES)),
    "masyu": Layout("mashu", CIRCLES, _FULL),
    "meandering-numbers": Layout("meander", ROOMS_TO_FILL),
    "mid-loop": Layout("midloop", sparse(places.inner_points, alphabets.BLACK_DOTS), _FULL),
    "minesweeper": Layout("mines", NUMBERS),
    "mochikoro": Layout("mochikoro", NUMBERS),
    "mochinyoro": Layout("mochinyoro", NUMBERS),
    "moon-or-sun": Layout("moonsun", together(BORDERS, CIRCLES)),
    "myopia": Layout("myopia", _in_cells(alphabets.ARROW_SETS), _EVERY_CORNER),
    "nanro": Layout("nanro", together(BORDERS, CIRCLED)),
    "nawabari": Layout("nawabari", BORDER_COUNTS),
    "nonogram": Layout("nonogram", parts.lists(empty_means_none=True)),
    "norinori": Layout("norinori", BORDERS),
    "norinuri": Layout("norinuri", NUMBERS),
    "numberlink": Layout("numlin", ENDS),
    "nuribou": Layout("nuribou", NUMBERS),
    "nurikabe": Layout("nurikabe", NUMBERS),
    "nurimisaki": Layout("nurimisaki", CIRCLED),
    "one-room-one-door": Layout("oneroom", ROOMS),
    "paintarea": Layout("paintarea", together(BORDERS, DIGITS)),
    "pentominous": Layout("pentominous", _letters("FILNPTUVWXYZ")),
    "pentopia": Layout("pentopia", parts.with_shapes(_in_cells(alphabets.ARROW_SETS))),
    "putteria": Layout("putteria", together(BORDERS, _in_cells(numbers(letters={".": ("cross", None)})))),
    "regional-yajilin": Layout("yajilin-regions", ROOMS, _YAJILIN),
    "ripple-effect": Layout("ripple", ROOMS_TO_FILL),
    "rooms-of-factors": Layout("factors", ROOMS),
    "sashigane": Layout("sashigane", _in_cells(_ARROWS_AND_CIRCLES)),
    "shakashaka": Layout("shakashaka", BLACK_CELLS),
    "sheep-and-wolves": Layout("swslither", _in_cells(_ANIMALS), _EVERY_CORNER),
    "shikaku": Layout("shikaku", NUMBERS),
    "shimaguni": Layout("shimaguni", ROOMS),
    "simple-loop": Layout("simpleloop", SOME_DARK),
    "skyscrapers": Layout("skyscrapers", together(VIEWS, SOME_NUMBERS)),
    "slitherlink": Layout("slither", SMALL, _EVERY_CORNER),
    "smullyanic-dynasty": Layout("smullyan", NUMBERS),
    "snake": Layout("snake", together(CIRCLES, COUNTS)),
    "spiral-galaxies": Layout("tentaisho", together(sparse(places.inner_points, alphabets.DOTS), SOME_DARK)),
    "square-jam": Layout("squarejam", NUMBERS),
    "star-battle": Layout("starbattle", together(parts.setting("stars"), BORDERS)),
    "statue-park": Layout("statuepark", parts.with_shapes(CIRCLES)),
    "sudoku": Layout("sudoku", NUMBERS),
    "suguru": Layout("suguru", ROOMS_TO_FILL),
    "sukoro": Layout("sukoro", _in_cells(digits(4, {".": _WHITE}))),
    "tapa": Layout("tapa", _in_cells(alphabets.TAPA_RUNS)),
    "tapa-like-loop": Layout("tapaloop", _in_cells(alphabets.LOOP_RUNS)),
    "tasquare": Layout("tasquare", CIRCLED),
    "tatamibari": Layout("tatamibari", _in_cells(Alphabet(listed("tatami", "|-+", 1) | {".": ("tatami", "?")}))),
    "tents": Layout("tents", together(COUNTS, _in_cells(alphabets.TREES))),
    "tetrominous": Layout("tetrominous", _letters("ILOST")),
    "uso-one": Layout("usoone", together(BORDERS, _in_cells(small_numbers(_WHITE)))),
    "uso-tatami": Layout("usotatami", parts.small_or_large(DIGITS, NUMBERS)),
    "vertex-slitherlink": Layout("vslither", SMALL),
    "view": Layout("view", CIRCLED),
    "yajilin": Layout("yajilin", _in_cells(alphabets.POINTERS), _YAJILIN),
    "yajisan-kazusan": Layout("yajikazu", _in_cells(alphabets.ANY_POINTERS)),
    "yin-yang": Layout("yinyang", CIRCLES),
}  # fmt: skip
