"""The splits of a slot's options that a rule's own tables respect, such as odd and even, or low and high."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gridwright.grid.parts import components
from gridwright.ir.nodes import Table, beneath
from gridwright.questions.explain.slots import Options, Slot, Slots, members, union
from gridwright.questions.explain.statements import Statement
from gridwright.questions.explain.tables.listing import forbidden_pairs

_MOST_CLASSES = 3


def classes(slots: Slots, stated: Iterable[Statement]) -> dict[Options, None]:
    """Each class of each slot."""
    found: dict[Options, None] = {}
    for one in stated:
        for split in (*_by_partners(slots, one), *_by_value(slots, one)):
            if 1 < len(split) <= _MOST_CLASSES and min(map(int.bit_count, split)) > 1:
                found |= dict.fromkeys(split)
    return found


def _by_partners(slots: Slots, stated: Statement) -> Iterator[list[Options]]:
    """In a claim about two slots, options are of a class if a chain of partners leads from one to the other."""
    if len(stated.slots) != 2 or min(len(slot.tokens) for slot in stated.slots) < 4:
        return
    scope = stated.slots[0].mask | stated.slots[1].mask
    pairs = forbidden_pairs(slots, stated)
    partners = {option: scope & ~others & ~slots.of_option[option].mask for option, others in pairs}
    parts = components((option for option in partners if partners[option]), lambda one: members(partners[one]))
    masks = [union(1 << option for option in part) for part in parts]
    yield from ([mask & slot.mask for mask in masks] for slot in stated.slots)


def _by_value(slots: Slots, stated: Statement) -> Iterator[list[Options]]:
    """Options are also of a class if the claim reads them through a table that gives them one value."""
    for node in beneath([stated.test]):
        if type(node) is Table and len(node.operands) == 1 and (reading := slots.readings.get(node.operands[0])):
            slot: Slot = reading.slot
            outputs, split = dict(zip(node.operands[0].domain, node.outputs, strict=True)), dict[object, Options]()
            for option, value in zip(slot.numbers, reading.values, strict=True):
                split[outputs.get(value)] = split.get(outputs.get(value), 0) | 1 << option
            yield list(split.values())
