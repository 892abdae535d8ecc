"""Where the rules forbid a digit to repeat. It is read from the claims, so a link tells nothing of the solution."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations

from gridwright.grid.cells import Cell
from gridwright.ir.evaluation import Checker
from gridwright.ir.logic import conjuncts
from gridwright.ir.nodes import Distinct, Node, Test
from gridwright.puzzle.layers import Values
from gridwright.puzzle.model import Model


class Repeats:
    def __init__(self, model: Model) -> None:
        layer = model.layers.get("digits") if "digits" in model.answer else None
        values = layer.values if isinstance(layer, Values) else {}
        self._digits = model.digits
        self._terms = {cell: term for cell, term in values.items() if isinstance(term, Node)}
        self._houses: dict[Node, set[Distinct]] = {term: set() for term in self._terms.values()}
        self._about_pair: dict[tuple[Cell, ...], list[Test]] = {}
        for claim in model.claims if values else ():
            for test in conjuncts(claim.whole):
                if isinstance(test, Distinct):
                    for term in self._houses.keys() & test.operands:
                        self._houses[term].add(test)
            if len(claim.cells) == 2:
                self._about_pair.setdefault(claim.cells, []).append(claim.whole)

    def allowed_in(self, sets: Iterable[Sequence[Cell]]) -> bool:
        """Whether some set has two cells that no single claim keeps from holding the same digit."""
        pairs = (pair for cells in sets for pair in combinations(sorted(cells), 2))
        return not (self._terms and all(self._differ(*pair) for pair in pairs))

    def _differ(self, one: Cell, other: Cell) -> bool:
        if one not in self._terms or other not in self._terms:
            return False
        a, b = self._terms[one], self._terms[other]
        if self._houses[a] & self._houses[b]:
            return True
        tests = self._about_pair.get((one, other), [])
        checkers = (Checker({a: (digit,), b: (digit,)}) for digit in self._digits)
        return bool(tests) and all(False in map(checker.truth, tests) for checker in checkers)
