"""What each parameter of a word accepts, by its name in the word's usage."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from gridwright.language.value_types import LISTS, NUMBERS, READABLE, ValueType


class Takes(NamedTuple):
    words: str
    accepts: Callable[[ValueType], bool]


def _is_moves(found: ValueType) -> bool:
    return found.holds(*NUMBERS) or (found.kind in LISTS and found.member.holds(*NUMBERS))


TAKES: dict[str, Takes] = {
    name: Takes(words, accepts)
    for names, words, accepts in (
        ("c a b", "a cell", lambda found: found.kind == "cell"),
        ("S over", "a list of cells", lambda found: found.holds("cell")),
        ("from", "a cell or a list of cells", lambda found: found.kind == "cell" or found.holds("cell")),
        ("P per whole", "a list of cells, or a list of those", lambda found: found.holds("cell") or found.is_parts),
        ("lists", "a list of lists of cells", lambda found: found.holds() or found.is_parts),
        ("xs values rules starts ends", "a list", lambda found: found.kind in LISTS),
        ("offsets", "a list of cells or moves", lambda found: found.holds("cell") or _is_moves(found)),
        ("text", "a text", lambda found: found.kind == "text"),
        ("numbers", "a list of numbers", lambda found: found.holds(*NUMBERS)),
        ("r k number start n h w size most parts", "a number", lambda found: found.kind in NUMBERS),
        ("closed connected empty reverse", "True or False", lambda found: found.kind == "test"),
        ("move", "a move such as UP or (1, 2)", lambda found: found.holds(*NUMBERS)),
        ("moves", "moves, such as KING or [(1, 2)]", _is_moves),
        ("key", "a layer, a formula or a list", lambda found: found.kind in (*READABLE, *LISTS)),
        ("first second", "a layer", lambda found: found.kind == "layer" and not found.functions),
        ("rule", "a rule", lambda found: found.kind == "rule"),
        ("x", "a value", lambda found: found.kind not in READABLE),
    )
    for name in names.split()
}

SETTINGS = frozenset(("n", "h", "w", "move", "moves", "text"))
"""Arguments that say what a word is to do. Where one is unknown, the word is worked out for each case."""

KNOWN = frozenset(
    ("size", "most", "parts", "closed", "connected", "empty", "reverse", "rules", "starts", "ends", "offsets", "over")
)
"""What cannot depend on the solution."""

FOLLOW_FORMULAS = frozenset(("areas", "connected", "split", "path", "links"))
"""The words whose `moves` may be a formula or a layer, which gives the places that each cell leads to."""

DIVIDED = frozenset(("P", "per", "whole", "key"))
"""Where an empty list of cells and an empty list of parts mean different things, so that the type must tell."""
