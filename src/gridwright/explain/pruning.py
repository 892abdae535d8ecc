"""Dropping the findings that nothing later rests on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gridwright.explain.deduction import Deduction
from gridwright.explain.slots import Options, Slots, union

_IN_FULL = ("givens", "attempt", "crossing off")


def pruned(slots: Slots, path: Sequence[Deduction], wanted: Options) -> list[Deduction]:
    """The steps that lead to ruling out `wanted`, each cut down to the findings that matter.

    An option is owed to the last step that rules it out before it is needed. So an entry, which rules out all of its
    slot's other options, makes needless any earlier step that only narrowed that slot and that the entry did not use.
    """
    kept, needed = [], wanted
    for step in reversed(path):
        routine = []
        for one in reversed(step.routine):
            if one.kills & needed:
                routine.append(one)
                needed = _cut(slots, one, needed)
        if step.kills & needed:
            needed = _cut(slots, step, needed)
        elif step.technique not in _IN_FULL or not routine:
            continue
        step.routine = routine[::-1]
        kept.append(step)
    return _merged(slots, kept[::-1])


def _merged(slots: Slots, path: Sequence[Deduction]) -> list[Deduction]:
    """Steps in a row that say the same words at different places, with nothing else to go on, as one.

    Spreading a colour or a hidden value through its part goes without saying.
    """
    found: list[Deduction] = []
    for step in path:
        spread = all(not slot.answer and slot.layer != "sizes" for slot in slots.touched(step.kills))
        if found and step.technique == "layout" and spread:
            found[-1].routine += [step, *step.routine]
        elif found and _bare_words(step) and _bare_words(step) == _bare_words(last := found[-1]):
            found[-1] = replace(
                last, points=last.points + step.points, kills=last.kills | step.kills,
                entered=last.entered | step.entered, routine=last.routine + step.routine,
            )  # fmt: skip
        else:
            found.append(step)
    return found


def _bare_words(step: Deduction) -> object:
    return step.technique == "one claim" and not step.needs and (step.points[0].clue, step.points[0].words)


def _cut(slots: Slots, step: Deduction, needed: Options) -> Options:
    """Cut a step down, and give what is needed before it. Givens and the named patterns are told in full."""
    if step.technique not in _IN_FULL and not step.reason:
        step.kills &= needed | step.entered & union(slot.mask for slot in slots.touched(step.kills & needed))
    return needed & ~step.kills | step.needs | step.narrowed & step.kills
