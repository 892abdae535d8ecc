"""Which of an attempt's entries break a clue."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.budget import Budget
from gridwright.ir.nodes import Test, Var, beneath
from gridwright.meter import bulk_work
from gridwright.puzzle.document import Fact
from gridwright.puzzle.model import Model
from gridwright.questions.check import Broken, seeded

_MOST_SUSPECTS = 100  # beyond that the claim is about the whole grid, and no few entries are to blame


def entries_behind(model: Model, broken: Broken, facts: Sequence[Fact], budget: Budget) -> Sequence[Fact]:
    """Entries that break the clue together, if a few do. Later ones are blamed only where earlier ones do not suffice.

    >>> from gridwright import load
    >>> from gridwright.questions.check import attempt_facts, check_attempt
    >>> model, attempt = load("size: 4x4\\nrules: [sudoku]").model(), {"digits": ["1 2 3 1"]}
    >>> (broken,) = check_attempt(model, attempt).broken
    >>> [fact.cell for fact in entries_behind(model, broken, attempt_facts(model, attempt), Budget())]
    [r1c1, r1c4]
    """
    if (claim := broken.claim) is None:
        return broken.entries
    unknowns = {node for node in beneath([claim.whole]) if isinstance(node, Var)}
    suspects: dict[Test, Fact] = {}
    for fact in facts:
        test = model.layers[fact.layer].test(fact)
        if not unknowns.isdisjoint(beneath([test])):
            suspects.setdefault(test, fact)

    def breaks(tests: list[Test]) -> bool:
        budget.check()
        return seeded(tests).truth(claim.whole) is False

    def needed(kept: list[Test], tests: list[Test]) -> list[Test]:
        """QuickXplain: those of the tests without which `kept` breaks nothing."""
        if breaks(kept):
            return []
        if len(tests) == 1:
            return tests
        early, late = tests[: len(tests) // 2], tests[len(tests) // 2 :]
        late = needed(kept + early, late)
        return needed(kept + late, early) + late

    with bulk_work():
        if len(suspects) > _MOST_SUSPECTS or not breaks(list(suspects)):
            return ()
        return [suspects[test] for test in needed([], list(suspects))]
