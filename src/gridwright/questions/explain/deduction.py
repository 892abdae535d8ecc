"""A deduction, before it is put into words, and the notes that deductions change."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridwright.grid.board import Cells
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slot, Slots


class Link(NamedTuple):
    """In a trial: the premises, with the options `needs` gone, rule out `kills`. The last link rules out everything."""

    premises: tuple[Premise, ...]
    needs: Options
    kills: Options
    alive: Options  # before it


@dataclass(eq=False)
class Deduction:
    """The `premises` rule out the options `kills`, once the options `needs` are gone."""

    technique: str
    premises: tuple[Premise, ...]
    kills: Options
    needs: Options
    hardness: float
    cells: Cells = ()  # where to look
    reason: str = ""  # for a pattern that has words of its own
    supposed: Options = 0  # for a trial, what was tried
    chain: Sequence[Link] = ()
    # Set once it is taken:
    routine: list[Deduction] = field(default_factory=list)
    entered: Options = 0  # every option of the slots that it decided
    narrowed: Options = 0  # and of those, the ones that were gone already
    on_offer: tuple[float, ...] = ()  # the hardness of each step that could have been taken
    open_share: float = 0.0  # how much of the answer was still open


class Contradiction(Exception):
    """The notes leave some slot without an option."""


class Notes:
    """A solver's pencil marks: the options still `alive`, and the slots that are `entered`.

    A slot with one option left is not yet entered if that option was left by routine crossing off: seeing it is a step.
    """

    def __init__(self, slots: Slots) -> None:
        self.slots = slots
        self.alive: Options = slots.everything
        self.entered: Options = 0
        self.open_answers = sum(slot.answer for slot in slots.all)

    def decided(self, slot: Slot) -> bool:
        left = self.alive & slot.mask
        return not left & (left - 1)

    def take(self, deduction: Deduction, enters: bool = True) -> list[Slot]:
        """Apply a deduction, and give the slots that it enters. An entry rests on its other options being gone."""
        before, self.alive = self.alive, self.alive & ~deduction.kills
        entered = []
        for slot in self.slots.touched(deduction.kills):
            if not self.alive & slot.mask:
                raise Contradiction
            if enters and not self.entered & slot.mask and self.decided(slot):
                deduction.narrowed |= slot.mask & ~before & ~deduction.kills
                deduction.kills |= slot.mask & ~self.alive
                deduction.entered |= slot.mask
                self.open_answers -= slot.answer
                entered.append(slot)
        self.entered |= deduction.entered
        return entered
