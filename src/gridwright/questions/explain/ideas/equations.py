"""Sums of slots, as claims state them and as full houses imply them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from gridwright.ir.nodes import Node, Number, Test, Within
from gridwright.ir.scalars import linear, within
from gridwright.questions.explain.conflicts import House
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slot, Slots, members
from gridwright.questions.explain.statements import Statement
from gridwright.questions.explain.tables.evaluation import Evaluator, by_option, leaves

_LARGEST_PAIR = 700  # fillings of two slots


class Equation(NamedTuple):
    """The sum of each slot's number times its weight is from `least` to `most`."""

    weights: Mapping[Slot, int]
    least: int
    most: int
    premise: Premise

    def test(self) -> Test:
        return within(linear((weight, _number(slot)) for slot, weight in self.weights.items()), self.least, self.most)


def _number(slot: Slot) -> Number:
    return slot.term if isinstance(slot.term, Node) and has_digits(slot) else slot.tests[0]


def has_digits(slot: Slot) -> bool:
    return isinstance(slot.term, Node) and slot.term.kind is int


def numbers(slot: Slot) -> tuple[int, ...]:
    """What each option adds to a sum: its digit, or 1 for the first of two options. Empty for any other slot."""
    if has_digits(slot):
        return tuple(value if isinstance(value, int) else 0 for value in slot.values)
    return (1, 0) if len(slot.tokens) == 2 else ()


def numbers_left(slot: Slot, alive: Options) -> list[int]:
    own = numbers(slot)
    return [own[at] for at in members((alive & slot.mask) >> slot.first)]


def house_total(house: House) -> Equation | None:
    if not house.is_full or not all(map(has_digits, house.slots)):
        return None
    total = sum(map(int, house.places))
    return Equation(dict.fromkeys(house.slots, 1), total, total, house.premise)


def equation_of(slots: Slots, stated: Statement) -> Equation | None:
    """A sum that a statement fixes. A sum of two slots may be only a part of what it says."""
    if stated.guard is not True or stated.opaque or not all(map(numbers, stated.slots)):
        return None
    if type(stated.test) is Within:
        return _of_terms(slots, stated, stated.test)
    return _of_pair(slots, stated) if len(stated.slots) == 2 else None


def _of_terms(slots: Slots, stated: Statement, test: Within) -> Equation | None:
    weights: dict[Slot, int] = {}
    constant = test.total.constant
    for weight, term in zip(test.total.weights, test.total.operands, strict=True):
        (slot, *others) = leaves(slots, [term]).slots
        if others:
            return None
        outcomes = by_option(slots, slot).outcomes(term)
        added = {numbers(slot)[at]: value or 0 for value, rows in outcomes.items() for at in members(rows)}
        low, high = min(added), max(added)
        slope = (added[high] - added[low]) // (high - low or 1)
        if len(added) < len(slot.tokens) or any(y != added[low] + slope * (x - low) for x, y in added.items()):
            return None
        weights[slot] = weights.get(slot, 0) + weight * slope
        constant += weight * (added[low] - slope * low)
    weights = {slot: weight for slot, weight in weights.items() if weight}
    sign = -1 if max(weights.values(), default=0) < 0 else 1
    least, most = sorted((sign * (test.least - constant), sign * (test.most - constant)))
    return Equation({slot: sign * weight for slot, weight in weights.items()}, least, most, stated.premise)


def _of_pair(slots: Slots, stated: Statement) -> Equation | None:
    one, other = stated.slots
    pairs = list(product(range(len(one.tokens)), range(len(other.tokens))))
    if len(pairs) > _LARGEST_PAIR:
        return None
    masks = dict.fromkeys((*one.numbers, *other.numbers), 0)
    for row, (first, second) in enumerate(pairs):
        masks[one.first + first] |= 1 << row
        masks[other.first + second] |= 1 << row
    rows = Evaluator(slots, stated.slots, masks, (1 << len(pairs)) - 1).may_hold(stated.test)
    ones, others = numbers(one), numbers(other)
    for sign in (1, -1):
        totals = {ones[pairs[row][0]] + sign * others[pairs[row][1]] for row in members(rows)}
        if len(totals) == 1:
            return Equation({one: 1, other: sign}, min(totals), max(totals), stated.premise)
    if totals and stated.premise.is_placed and min(totals) * max(totals) >= 0:  # one is never less than the other
        return Equation({one: 1, other: -1}, min(totals), max(totals), stated.premise)
    return None
