"""Shortening a path: dropping the findings that nothing later rests on, and merging like steps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gridwright.questions.explain.deduction import Deduction
from gridwright.questions.explain.hardness import sprawls
from gridwright.questions.explain.slots import Kind, Options, Slots, union

_MOST_CLUES = 4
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
    return kept[::-1]


def merged(slots: Slots, path: Sequence[Deduction]) -> list[Deduction]:
    """The path with like steps in a row told as one, and those that go without saying as routine."""
    found: list[Deduction] = []
    for step in path:
        if found and _goes_without_saying(slots, step):
            found[-1] = replace(found[-1], routine=[*found[-1].routine, step, *step.routine])
        elif found and _alike(last := found[-1], step):
            found[-1] = replace(
                last, premises=last.premises + step.premises, kills=last.kills | step.kills,
                entered=last.entered | step.entered, supposed=last.supposed | step.supposed,
                hardness=max(last.hardness, step.hardness), routine=last.routine + step.routine,
            )  # fmt: skip
        else:
            found.append(step)
    return found


def _goes_without_saying(slots: Slots, step: Deduction) -> bool:
    """Spreading a colour or a hidden value through its part, or that a cell which the loop enters is on it."""
    if not step.premises or not all(premise.structural for premise in step.premises) or step.supposed:
        return False
    return all(
        not slot.option("no") & step.kills if slot.kind is Kind.ABSENT else not slot.answer and slot.layer != "sizes"
        for slot in slots.touched(step.kills)
    )


def _alike(one: Deduction, other: Deduction) -> bool:
    """Two that say the same words at different places with nothing else to go on, or two searches too wide to tell."""
    premises = one.premises + other.premises
    bare = all(step.technique == "one claim" and not step.needs for step in (one, other))
    same = bare and len({p.words for p in premises}) == 1 and len({p.clue for p in premises}) <= _MOST_CLUES
    return same or (sprawls(one) and sprawls(other))


def _cut(slots: Slots, step: Deduction, needed: Options) -> Options:
    """Cut a step down, and give what is needed before it. Givens and the named patterns are told in full."""
    if step.technique not in _IN_FULL and not step.reason:
        step.kills &= needed | step.entered & union(slot.mask for slot in slots.touched(step.kills & needed))
    return needed & ~step.kills | step.needs | step.narrowed & step.kills
