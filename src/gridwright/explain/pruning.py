"""Dropping the findings that nothing later rests on."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.explain.deduction import Deduction
from gridwright.explain.slots import Options, Slots, union


def pruned(slots: Slots, path: Sequence[Deduction], wanted: Options) -> list[Deduction]:
    """The steps that lead to ruling out `wanted`, each cut down to the slots in which it matters.

    An option is owed to the last step that rules it out before it is needed. So an entry, which rules out all of its
    slot's other options, makes needless any earlier step that only narrowed that slot and that the entry did not use.
    """
    kept, needed = [], wanted
    for step in reversed(path):
        routine = []
        for one in reversed(step.routine):
            if _cut(slots, one, needed):
                routine.append(one)
                needed = needed & ~one.kills | one.needs
        if _cut(slots, step, needed) or routine:
            step.routine = routine[::-1]
            kept.append(step)
            needed = needed & ~step.kills | step.needs
    return kept[::-1]


def _cut(slots: Slots, step: Deduction, needed: Options) -> bool:
    """Whether the step is needed. Givens and the named patterns are told in full."""
    if not step.kills & needed:
        return False
    if step.technique not in ("givens", "attempt", "crossing off") and not step.reason:
        step.kills &= union(slot.mask for slot in slots.touched(step.kills & needed))
    return True
