"""A claim: one thing that must be true of a solution, and the clue that says so."""

from __future__ import annotations

from functools import cached_property

from gridwright.compile.interpreter import Asserted
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.ir.logic import implies
from gridwright.ir.nodes import Graph, Test, Var, beneath
from gridwright.language.clue import Clue
from gridwright.puzzle.wording import filled_in, in_words, rule_text, slot_words


class Claim:
    """Where `guard` holds, so does `test`.

    A `structural` claim only says what an unknown is, such as that a path does not branch. It is never switched off,
    and has no clue when the unknown belongs to the whole file.
    """

    def __init__(self, clue: Clue | None, asserted: Asserted) -> None:
        self.clue, self.asserted = clue, asserted
        self.guard, self.test, self.structural = asserted.guard, asserted.test, asserted.rule is None

    def __repr__(self) -> str:
        return f"<Claim {self.words}>"

    @cached_property
    def whole(self) -> Test:
        """The claim as one test."""
        return implies(self.guard, self.test)

    @property
    def words(self) -> str:
        """What it says: the words of its `assert`, else its rule's text, else the rule's name."""
        asserted, clue = self.asserted, self.clue

        def words_for(name: str) -> str | None:
            typed = slot_words(clue, name) if clue and asserted.rule is clue.definition else None
            return typed if typed is not None else in_words(asserted.names[name]) if name in asserted.names else None

        text = asserted.words or (asserted.rule.text if asserted.rule else "")
        return filled_in(text, words_for) or (clue and (rule_text(clue) or f"the rule '{clue.rule}' holds")) or ""

    @cached_property
    def cells(self) -> Cells:
        """The cells whose unknowns it mentions. About areas it names only the cells that it asks after, if any."""
        found: set[Cell] = set()
        asked: set[Cell] = set()
        for node in beneath([self.whole]):
            if isinstance(node, Var):
                found.update(node.cells)
            elif node.operands and isinstance(node.operands[0], Graph) and hasattr(node, "cell"):
                asked.add(node.cell)
        return tuple(sorted(asked or found))


def plain_claim(clue: Clue, test: Test, words: str) -> Claim:
    """A claim that comes from no `assert`, such as a given's."""
    claim = Claim(clue, Asserted(True, test, words, {}, None))
    claim.structural = False
    return claim
