"""How many solutions have each fact of the answer."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from gridwright.ir.nodes import Node
from gridwright.meter import bulk_work
from gridwright.puzzle.document import Fact
from gridwright.puzzle.model import Model
from gridwright.questions.backbone import facts_by_value, facts_of
from gridwright.solver.filling import Filling
from gridwright.solver.kernel.library import Kernel
from gridwright.solver.kernel.search import Search

Tally: TypeAlias = Mapping[Fact, float]


def tally_of_solution(model: Model, filling: Filling) -> list[Fact]:
    with bulk_work():
        return [fact for name in model.answer for fact in facts_of(model.layers[name], filling) if fact.holds]


def tally_of_kernel(model: Model, search: Search, kernel: Kernel) -> Tally:
    """Of the solutions that it has counted, or of its samples by their weights."""
    tallies = dict(search.tallies(kernel))
    total = sum(tallies[search.terms[0]].values())
    facts = (found for name in model.answer for found in facts_by_value(model.layers[name]))
    return {fact: tallies[term][value] if isinstance(term, Node) else total for fact, term, value in facts}
