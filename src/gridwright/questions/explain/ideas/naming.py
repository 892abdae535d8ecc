"""Tokens that only name things, such as colours when none is given: a solver may hand those names out freely."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from itertools import product

from gridwright.ir.nodes import Node, Scalar, Table, TruthTable, Var, beneath
from gridwright.puzzle.layers import EMPTY
from gridwright.questions.explain.context import Context
from gridwright.questions.explain.inference import Pattern
from gridwright.questions.explain.notes import Notes
from gridwright.questions.explain.slots import Kind, Slot, Slots
from gridwright.questions.phrases import listed


class Naming:
    """If swapping two tokens everywhere turns each solution into another with the same answer, either will do."""

    def __init__(self, slots: Slots) -> None:
        self._slots = slots
        self._named = [
            slot for slot in slots.all if not slot.answer and isinstance(slot.term, Node) and slot.term.kind is str
        ]
        self._swaps: dict[tuple[str, str], bool] = {}

    def find(self, notes: Notes, context: Context) -> Pattern | None:
        """A slot that may as well not have some of its tokens, in the part of the grid that is best known.

        The known solution is renamed to suit.
        """
        alike = cache(partial(self._alike, notes))
        left = {slot: slot.tokens_in(notes.alive) for slot in self._named if not slot.mask & notes.entered}
        free = [slot for slot, (first, *rest) in left.items() if rest and all(alike(first, other) for other in rest)]
        if not free:
            return None
        slot = max(free, key=lambda slot: self._known_near(notes, slot))
        name, kills = left[slot][0], slot.mask & notes.alive & ~slot.option(left[slot][0])
        for other in slot.tokens_in(kills & context.solution):
            for each in self._slots.all:
                if (both := each.option(name) | each.option(other)) & context.solution:
                    context.solution ^= both
        text = f"nothing yet tells {listed(left[slot])} apart"
        return Pattern("naming", (), kills, slot.mask & ~notes.alive, 1.0, slot.cells, lambda words: text)

    def _known_near(self, notes: Notes, slot: Slot) -> int:
        grid = self._slots.model.grid
        near = {
            other for cell in slot.cells[:1] for next_to in grid.neighbours(cell) for other in grid.neighbours(next_to)
        }
        known = (other for other in self._slots.touched(notes.entered) if other.kind is Kind.BOND)
        return sum(not near.isdisjoint(other.cells) for other in known)

    def _alike(self, notes: Notes, one: str, other: str) -> bool:
        uneven = (
            bool(slot.option(one) & notes.alive) != bool(slot.option(other) & notes.alive) for slot in self._slots.all
        )
        if EMPTY in (one, other) or any(uneven):
            return False
        if (one, other) not in self._swaps:
            model = self._slots.model
            answers = [term for name in model.answer for term in model.layers[name].terms]
            plain = not any(node.kind is str for node in beneath(answers))
            nodes = beneath([test for claim in model.claims for test in (claim.guard, claim.test)] + answers)
            self._swaps[one, other] = plain and all(_even_handed(node, {one: other, other: one}) for node in nodes)
        return self._swaps[one, other]


def _even_handed(node: Node, swap: dict[Scalar, Scalar]) -> bool:
    """Whether swapping two texts in the node's operands swaps them in its value, and does nothing else."""
    if isinstance(node, Var):
        return node.kind is not str or {swap.get(value, value) for value in node.domain} == set(node.domain)
    if isinstance(node, TruthTable | Table):
        if node.kind is not str and all(operand.kind is not str for operand in node.operands):
            return True
        table = dict(zip(product(*[operand.domain for operand in node.operands]), node.outputs, strict=True))
        return all(table.get(_swapped(key, swap), swap) == swap.get(value, value) for key, value in table.items())
    constants = [value for _, value in getattr(node, "branches", ())]
    constants += [*getattr(node, "values", ()), getattr(node, "wanted", None)]
    reads_text = hasattr(node, "automaton") and any(operand.kind is str for operand in node.operands)
    return not reads_text and not any(isinstance(value, str) and value in swap for value in constants)


def _swapped(values: Sequence[Scalar], swap: dict[Scalar, Scalar]) -> tuple[Scalar, ...]:
    return tuple(swap.get(value, value) for value in values)
