"""The types that operators and square brackets take and give."""

from __future__ import annotations

from gridwright.errors import NOWHERE, Place, PuzzleError
from gridwright.language.value_types import (
    BLANK,
    LISTS,
    NUMBER,
    NUMBERS,
    TEST,
    ValueType,
    check_comparable,
    common_type,
    depending,
    list_of,
)

COORDINATES = "A cell's row and column are row(c) and col(c)."
_MISREAD = {
    ("number", ""): "row(c) and col(c) are numbers. The cells of c's row are rows[c], and of its column columns[c].",
    ("list", "number"): "The cell in row r and column k is cell(r, k).",
    ("list", "list"): "Take the lists one at a time: digit[part] for part in ...",
}


def _plain_kind(found: ValueType) -> str:
    return "list" if found.kind in LISTS else found.kind


def operated(symbol: str, one: ValueType, other: ValueType) -> ValueType:
    """`one + other`, `one & other` and so on. A blank takes the place of any type."""
    kinds = {_plain_kind(one), _plain_kind(other)} - {"blank"}
    depends = one.membership | other.membership
    if kinds <= {"test"} and symbol == "&":
        return depending(TEST if kinds else BLANK, depends)
    if kinds <= set(NUMBERS) and symbol != "&":
        return depending(NUMBER if kinds else BLANK, depends)
    if kinds == {"list"} and symbol == "+":
        return list_of(common_type((one.member, other.member)), depends)
    if kinds == {"list"} and symbol in ("-", "&"):
        check_comparable(one.member, other.member)
        return list_of(one.member, one.anything | other.anything, one.kind if one.kind in ("set", "line") else "list")
    if symbol == "*" and "list" in kinds and kinds <= {"list", "number"} and _plain_kind(one) != _plain_kind(other):
        xs = one if one.kind in LISTS else other
        return list_of(depending(xs.member, xs.membership), depends)
    advice = None
    if kinds == {"list", "cell"}:
        advice = "Put the cell in a list: [c]."
    elif "cell" in kinds:
        advice = "For a cell's digit, write digit[...]."
    raise PuzzleError(f"'{symbol}' does not work on {one} and {other}.", suggestion=advice)


def check_list(xs: ValueType, place: Place = NOWHERE) -> None:
    if xs.kind not in (*LISTS, "blank"):
        advice = "A layer has a list for some cells: digit[grid]." if xs.kind == "layer" else None
        raise PuzzleError(f"A list is needed here, but this is {xs}.", place, advice)


def check_related(symbol: str, one: ValueType, other: ValueType) -> None:
    if symbol in ("in", "not in"):
        check_list(other)
        if one.kind == "cell" and other.is_parts:
            advice = "Pick one of its lists, as boxes[c] does, or take each in turn with 'for'."
            raise PuzzleError("A list of cells is needed here, but this list holds a list.", suggestion=advice)
        check_comparable(one, other.member)
    elif symbol not in ("is", "is not"):
        check_comparable(one, other, ordered=symbol not in ("==", "!="))


def sliced(xs: ValueType, *ends: ValueType) -> ValueType:
    """`xs[start:stop:step]`."""
    depends = xs.membership
    for end in ends:
        if end.kind not in (*NUMBERS, "blank"):
            advice = "A cell's position in a list is index(xs, c)." if end.kind == "cell" else None
            raise PuzzleError(f"The ends of a slice are numbers, but one is {end}.", suggestion=advice)
        depends |= end.depends
    if ends[-1].constant == 0:
        raise PuzzleError("A slice's step cannot be 0.")
    return list_of(xs.member, depends, "line" if xs.kind == "line" else "list")


def picked(xs: ValueType, key: ValueType) -> ValueType:
    """`xs[i]` and `boxes[c]`."""
    if xs.kind not in (*LISTS, "blank"):
        cause = f"Square brackets follow a layer or a list, but this is {xs}."
        raise PuzzleError(cause, suggestion=COORDINATES if xs.kind == "cell" else None)
    if xs.kind == "blank":
        return xs
    if xs.kind == "pair" and key.constant is not None:
        inside = -len(xs.members) <= key.constant < len(xs.members)
        return depending(xs.members[key.constant] if inside else BLANK, xs.depends)
    if key.kind in (*NUMBERS, "blank"):
        return depending(xs.member, xs.depends | key.depends)
    if key.kind == "cell" and (xs.is_parts or xs.holds()):
        return depending(xs.member, xs.anything | key.depends)
    advice = "To ask whether a cell is in a list, write 'c in ...'." if key.kind == "cell" else None
    raise PuzzleError(f"A position in this list is a number, but this is {key}.", suggestion=advice)


def check_place(place: ValueType) -> None:
    """Refuse to read a layer anywhere but at a cell or a list of cells."""
    if place.kind not in ("cell", "blank") and not place.holds("cell"):
        advice = _MISREAD.get((_plain_kind(place), _plain_kind(place.member) if place.kind in LISTS else ""))
        cause = f"A layer is read at a cell or a list of cells, but this is {place.described()}."
        raise PuzzleError(cause, suggestion=advice)


def grouped(key: ValueType, member: ValueType) -> ValueType:
    """What a list gives as the key of `runs` or `areas`: the part that holds a cell, or whether it is in."""
    if key.is_parts and member.kind in ("cell", "blank"):
        return picked(key, member)
    if key.holds(*NUMBERS) and not key.holds() and member.kind == "cell":
        advice = "Give a def that takes a cell and returns its number."
        raise PuzzleError("A list of numbers cannot be the key for cells.", suggestion=advice)
    if key.member.kind in LISTS:
        raise PuzzleError("A list of lists is a key only for cells.", suggestion="Give a def that returns the key.")
    check_comparable(member, key.member)
    return depending(TEST, key.anything | member.anything)
