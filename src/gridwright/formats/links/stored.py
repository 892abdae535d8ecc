"""Whether the solution stored in a link bears out a doubtful reading."""

from __future__ import annotations

from dataclasses import replace

from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.links.entries import entries
from gridwright.formats.links.sketch import Call, number
from gridwright.ir.evaluation import Checker
from gridwright.ir.nodes import Node
from gridwright.puzzle.document import Document
from gridwright.puzzle.layers import Values

# Reading a link has no time limit, so its work is bounded here. Past these, there is no answer either way.
_MOST_CELLS = 400
_MOST_QUESTIONS = 60


class StoredSolution:
    """Puts clues to a puzzle's stored solution."""

    def __init__(self, puzzle: Document) -> None:
        # Other rules need only the boxes, and the values that digits count as.
        self._puzzle = replace(
            puzzle, rules=tuple(entry for entry in puzzle.rules if entry.rule in ("sudoku", "doublers"))
        )
        # Where cells may stay empty, a solution's digits are not all that it takes to judge a clue.
        self._judges = all(entry.rule != "deconstruction" for entry in puzzle.rules)
        self._answers: dict[str, bool | None] = {}

    def suits(self, calls: list[Call]) -> bool | None:
        """Whether the stored solution breaks none of these clues; None if it leaves most of them undecided."""
        key = repr(calls)
        if key not in self._answers and len(self._answers) < _MOST_QUESTIONS:
            self._answers[key] = self._check(calls)
        return self._answers.get(key)

    def _check(self, calls: list[Call]) -> bool | None:
        puzzle = self._puzzle
        if not (puzzle.stored and self._judges) or len(puzzle.grid.cells) > _MOST_CELLS:
            return None
        try:
            model = build(replace(puzzle, rules=(*puzzle.rules, *entries(calls))))
        except PuzzleError:
            return None
        layer = model.layers.get("digits")
        if not isinstance(layer, Values):
            return None
        rows = [row.split() for row in puzzle.stored["digits"]]
        digits = ((term, number(rows[cell.row - 1][cell.col - 1])) for cell, term in layer.values.items())
        checker = Checker({term: (d,) for term, d in digits if isinstance(term, Node) and d in puzzle.digits})
        asked = (claim for claim in model.claims if claim.clue and (claim.clue.entry or 0) >= len(puzzle.rules))
        truths = [checker.truth(claim.whole) for claim in asked]
        return False if False in truths else None if truths.count(None) > truths.count(True) else True
