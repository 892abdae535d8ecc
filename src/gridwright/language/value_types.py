"""The types of values, which follow from a rule's text alone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from gridwright.errors import PuzzleError
from gridwright.language.rule import Rule

NUMBERS = ("number", "test")
LISTS = ("list", "pair", "set", "line")  # a line is a path or a part of one
READABLE = ("layer", "rule")

# What a value may depend on, as bits.
OWN_UNKNOWN = 1  # one that the definition at hand has made
SOLUTION = 2  # anything else that the solver finds


class ValueType(NamedTuple):
    """What the text says about a value.

    `members` holds the type of each place of a pair, or the one type of a list's members or of a layer's values. For a
    list, `depends` is about who is in it and in what order, and its members have their own.
    """

    kind: str  # blank, number, test, text, cell, shape, one of LISTS or READABLE, or mixed
    members: tuple[ValueType, ...] = ()
    depends: int = 0
    functions: frozenset[Rule | str] = frozenset()  # the rules, and the names of the words, that it may be
    there_is: bool = False  # a test that makes an unknown, and so says "there is one such that"
    constant: int | None = None  # for a number or test that is written out

    @property
    def member(self) -> ValueType:
        """The type that all the members have."""
        return self.members[0] if len(self.members) == 1 else common_type(self.members)

    @property
    def membership(self) -> int:
        """What it depends on whether the value is blank, or who is in a list."""
        if self.kind != "pair":
            return self.depends
        return reduce(lambda found, member: found | member.depends, self.members, self.depends)

    @property
    def anything(self) -> int:
        """What the value depends on at any depth. It is 0 for a value that is known as the rules are read."""
        found = self.depends
        for member in self.members:
            found |= member.anything
        return found

    @property
    def is_parts(self) -> bool:
        """Whether this is a list of lists of cells."""
        return self.kind in LISTS and self.member.kind in LISTS and self.member.member.kind in ("cell", "blank")

    def holds(self, *kinds: str) -> bool:
        """Whether this is a list whose members are of one of the kinds."""
        return self.kind in LISTS and self.member.kind in (*kinds, "blank")

    def contains(self, kind: str) -> bool:
        return self.kind == kind or any(member.contains(kind) for member in self.members)

    def says_there_is(self) -> bool:
        return self.there_is or any(member.says_there_is() for member in self.members)

    def __str__(self) -> str:
        if self.kind == "mixed":
            return " or ".join(sorted({str(member) for member in self.members}))
        return named("list" if self.kind in LISTS else self.kind)

    def described(self) -> str:
        """With its members, where it has any."""
        return f"a list that holds {self.member}" if self.kind in LISTS and self.member.kind != "blank" else str(self)


BLANK, NUMBER, TEST, TEXT, CELL, SHAPE = map(ValueType, ("blank", "number", "test", "text", "cell", "shape"))


def list_of(member: ValueType, depends: int = 0, kind: str = "list") -> ValueType:
    return ValueType(kind, (member._replace(constant=None),), depends)


def pair_of(members: Iterable[ValueType]) -> ValueType:
    return ValueType("pair", tuple(members))


def layer_of(value: ValueType) -> ValueType:
    return ValueType("layer", (value,))


def written_list(members: list[ValueType]) -> ValueType:
    """A list that is written out. One of several kinds, such as [r1c1, 5], serves as a pair."""
    member = common_type(members)
    if member.kind == "mixed":
        return pair_of(members)
    return list_of(member, member.depends)


CELLS = list_of(CELL)
PARTS = list_of(CELLS)
MOVE = pair_of((NUMBER, NUMBER))


def named(kind: str) -> str:
    return kind if kind in ("text", "blank") else "the name of a word or rule" if kind == "rule" else f"a {kind}"


def depending(found: ValueType, depends: int) -> ValueType:
    """The type of a value that something unknown picks from among values of this type."""
    if not depends:
        return found
    if found.kind in READABLE:
        raise PuzzleError("Which layer or rule is meant cannot depend on something unknown.")
    if found.kind == "mixed":
        raise PuzzleError(f"This can be {found}: it must be of one kind.")
    members = tuple(depending(member, depends) for member in found.members) if found.kind == "pair" else found.members
    return found._replace(members=members, depends=found.depends | depends, constant=None)


def as_shared(found: ValueType) -> ValueType:
    """The type of a name that belongs to the whole puzzle, as other definitions see it."""
    members = tuple(map(as_shared, found.members))
    return found._replace(members=members, depends=found.depends and SOLUTION)


def common_type(types: Iterable[ValueType]) -> ValueType:
    """The type of a value that may be of any of these."""
    found = list(dict.fromkeys(types))
    return reduce(_either, found) if found else BLANK


def _either(one: ValueType, other: ValueType) -> ValueType:
    depends, there_is = one.depends | other.depends, one.there_is or other.there_is
    if "blank" in (one.kind, other.kind):
        return (other if one.kind == "blank" else one)._replace(depends=depends, constant=None)
    if one.kind == other.kind == "pair" and len(one.members) == len(other.members):
        return ValueType("pair", tuple(map(_either, one.members, other.members)), depends)
    if one.kind in LISTS and other.kind in LISTS:
        kinds = {xs.kind for xs in (one, other) if xs.member.kind != "blank"}
        kind = "line" if kinds == {"line"} else "set" if "set" in kinds else "list"
        return list_of(_either(one.member, other.member), one.membership | other.membership, kind)
    if one.kind in READABLE and other.kind in READABLE:
        values = (common_type(one.members + other.members),) if one.members or other.members else ()
        return ValueType("layer" if values else "rule", values, functions=one.functions | other.functions)
    if one.kind == other.kind != "mixed" or (one.kind in NUMBERS and other.kind in NUMBERS):
        return ValueType(one.kind if one.kind == other.kind else "number", (), depends, there_is=there_is)
    each = [part for found in (one, other) for part in (found.members if found.kind == "mixed" else (found,))]
    return ValueType("mixed", tuple(dict.fromkeys(each)), depends)


def check_comparable(one: ValueType, other: ValueType, ordered: bool = False) -> None:
    """Refuse two values that cannot be compared or, if `ordered`, that cannot be less than each other."""
    kinds = {"number" if x.kind in NUMBERS else "list" if x.kind in LISTS else x.kind for x in (one, other)}
    if "mixed" in kinds:
        raise PuzzleError(f"This can be {one if one.kind == 'mixed' else other}: it must be of one kind.")
    if kinds & set(READABLE) or len(kinds - {"blank"}) > 1:
        advice = "For a cell's digit, write digit[...]." if kinds == {"cell", "number"} else None
        if "list" in kinds:
            advice = "To ask it of each member, write all(... for x in ...); of some member, any(...)."
        raise PuzzleError(f"This compares {one} with {other}.", suggestion=advice)
    if "shape" in kinds and ordered:
        raise PuzzleError("Shapes are equal or not: one is never less than another.")
    if one.kind == other.kind == "pair":
        for a, b in zip(one.members, other.members, strict=False):
            check_comparable(a, b, ordered)
    elif kinds == {"list"}:
        check_comparable(one.member, other.member, ordered)


def check_sortable(key: ValueType) -> None:
    check_comparable(key, key, ordered=True)
    if key.contains("set"):
        raise PuzzleError("Sets cannot be put in order.", suggestion="Use sorted(...) of each set in its place.")
