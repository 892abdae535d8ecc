"""A solver's pencil marks, and the deductions that change them."""

from __future__ import annotations

from dataclasses import dataclass, field

from gridwright.puzzle.layers import Role
from gridwright.questions.explain.conflicts import Conflicts
from gridwright.questions.explain.inference import Inference
from gridwright.questions.explain.slots import Kind, Options, Slot, Slots


@dataclass(eq=False)
class Deduction:
    """An inference that was taken when the options `before` were alive."""

    inference: Inference
    before: Options
    kills: Options
    conflicts: Conflicts
    hardness: float = 0.0
    routine: list[Deduction] = field(default_factory=list)  # what goes with it unsaid
    entered: Options = 0  # every option of the slots that it decided
    on_offer: tuple[float, ...] = ()  # the hardness of each step that could have been taken
    wave: tuple[float, ...] = ()  # for a single, that of each one which is as many entries away as it is
    open_share: float = 0.0  # how much of the answer was still open

    @property
    def technique(self) -> str:
        return self.inference.technique


class Contradiction(Exception):
    """The notes leave some slot without an option."""


class Notes:
    """The options still `alive`, and the slots that are `entered`.

    A slot with one option left is not yet entered if that option was left by routine crossing off: seeing it is a step.
    """

    def __init__(self, slots: Slots) -> None:
        self.slots = slots
        self.alive: Options = slots.everything
        self.entered: Options = 0
        self.open_answers = sum(slot.answer for slot in slots.all)

    def rule_out(self, kills: Options, enters: bool = True) -> list[Slot]:
        """Give the slots that this enters."""
        self.alive &= ~kills
        if self.slots.emptied(self.alive):
            raise Contradiction
        touched = self.slots.touched(kills & ~self.entered) if enters else ()
        entered = [slot for slot in touched if not slot.is_open(self.alive)]
        for slot in entered:
            self.entered |= slot.mask
            self.open_answers -= slot.answer
        return entered


def goes_without_saying(slots: Slots, inference: Inference, kills: Options) -> bool:
    """Spreading a colour or a hidden value through its part, or that a cell which the loop enters is on it."""
    if inference.routine:
        return not kills & slots.placed
    if inference.technique != "layout":
        return False
    return all(
        not slot.option("no") & kills if slot.kind is Kind.ABSENT else not slot.answer and slot.role is not Role.SIZE
        for slot in slots.touched(kills)
    )
