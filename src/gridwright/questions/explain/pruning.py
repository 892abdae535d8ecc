"""Shortening a path, by dropping the steps that nothing later rests on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gridwright.questions.explain.notes import Deduction
from gridwright.questions.explain.premises import with_sources
from gridwright.questions.explain.slots import Options, Slots, union

_ALWAYS = ("givens", "attempt", "naming")


def pruned(slots: Slots, path: Sequence[Deduction], wanted: Options) -> list[Deduction]:
    """The steps that lead to ruling out `wanted`, each with the `kills` that count.

    An option is owed to the last step that rules it out before it is needed. So an entry, which rules out all of its
    slot's other options, makes needless any earlier step that only narrowed that slot and that the entry did not use.
    """
    kept: list[Deduction] = []
    needed, routine = wanted, list[Deduction]()  # the routine of a step that is dropped goes to the one before
    for step in reversed(path):
        for one in reversed(step.routine):
            kills, needed = _owed(slots, one, needed)
            routine.append(replace(one, kills=kills))
        kills, needed = _owed(slots, step, needed)
        if kills or step.technique in _ALWAYS:
            kept.append(replace(step, kills=step.kills if step.technique in _ALWAYS else kills, routine=routine[::-1]))
            routine = []
    return kept[::-1]


def _owed(slots: Slots, step: Deduction, needed: Options) -> tuple[Options, Options]:
    """Those of the needed options that a step rules out, and what is then needed before it."""
    inference, kills = step.inference, step.kills & needed
    if not kills:
        return 0, needed
    # What is known of a shading or a loop will be told in any case.
    needs = inference.needs(slots, step.before, kills, slots.answers & slots.yes_or_no & ~step.before & needed)
    weakest = slots.everything & ~needs
    kills |= max(0, inference.again(weakest)) & needed & weakest & slots.whole(kills)
    needs |= union(premise.needs for premise in with_sources(inference.cited(weakest, kills)))
    return kills, needed & ~kills | needs
