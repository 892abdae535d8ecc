"""Premises cut into the single tests that they make, each with the slots that it reads."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gridwright.ir.logic import conjuncts, implies
from gridwright.ir.nodes import Node, Test
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Slot, Slots
from gridwright.questions.explain.tables.evaluation import leaves


@dataclass(eq=False)
class Statement:
    """Where `guard` holds, so does `test`. `opaque` are its nodes that are no plain function of slots."""

    premise: Premise
    guard: Test
    test: Test
    slots: tuple[Slot, ...]
    opaque: tuple[Node, ...]

    @property
    def whole(self) -> Test:
        return implies(self.guard, self.test)


def statement(slots: Slots, premise: Premise, test: Test, guard: Test = True) -> Statement:
    return Statement(premise, guard, test, *leaves(slots, [guard, test]))


def statements(slots: Slots, premise: Premise) -> Iterator[Statement]:
    for claim in premise.claims:
        whole = statement(slots, premise, claim.test, claim.guard)
        parts = [whole]
        # A conjunction that a slot stands for is read off that slot.
        if claim.test not in slots.readings and len(tests := conjuncts(claim.test)) > 1:
            parts = [statement(slots, premise, test, claim.guard) for test in tests]
        yield from (part for part in parts if part.test is not True and part.guard is not False)
