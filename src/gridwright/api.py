"""The Python door: `load` a puzzle, then ask it what the commands ask. Each answer imports only what it needs."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from gridwright.budget import Budget, OutOfTime
from gridwright.errors import Notice
from gridwright.formats import read
from gridwright.puzzle.document import Document, Solution

if TYPE_CHECKING:
    from gridwright.analysis.attempt import Checked
    from gridwright.analysis.count import Count
    from gridwright.analysis.solve import Verdict
    from gridwright.puzzle.model import Model

TimeLimit: TypeAlias = float | Budget | None
"""Seconds, no limit, or a Budget, which can also report progress and be cancelled."""


def load(source: str | os.PathLike[str], *, genre: str | None = None, files: bool = True) -> Puzzle:
    """The puzzle in `source`: a puzzle file, another tool's link or a sudoku's digits, as text or as a path.

    `genre` names the rules of a Penpa+ link. Pass `files=False` for text from strangers: the disk is then never read.
    Text that cannot be read raises PuzzleError here; a rule that cannot be used raises it at the first question.

    >>> load("size: 4x4\\nrules: [sudoku]").count().count
    288
    """
    return Puzzle(read(source, files=files, genre=genre))


def _budget(time_limit: TimeLimit) -> Budget:
    return time_limit if isinstance(time_limit, Budget) else Budget(time_limit)


class Puzzle:
    """A puzzle, with a method for each command. Asking a question never changes it."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._model: Model | None = None

    def __repr__(self) -> str:
        title = f" {self._document.title!r}" if self._document.title else ""
        return f"<Puzzle{title} {self._document.grid}>"

    @property
    def document(self) -> Document:
        """What the file says, as plain data."""
        return self._document

    @property
    def warnings(self) -> tuple[Notice, ...]:
        """What may not say what its writer meant. Those about rules are known after the first question."""
        return tuple(dict.fromkeys((*self._document.notices, *(self._model.notices if self._model else ()))))

    def model(self, time_limit: TimeLimit = None) -> Model:
        """The puzzle's layers, clues and claims, built on first use. Raises OutOfTime if that takes too long."""
        if self._model is None:
            from gridwright.puzzle.build import build

            self._model = build(self._document, _budget(time_limit))
        return self._model

    def trying(self, *entries: str) -> Puzzle:
        """This puzzle with trial entries, typed as for `--try`. They count in every question and in no file.

        >>> load("size: 4x4\\nrules: [sudoku]").trying("r1c1=1", "r1c2!=2").count().count
        48
        """
        from gridwright.formats.trials import read_trial

        facts = (fact for entry in entries for fact in read_trial(entry, self._document.grid))
        return Puzzle(replace(self._document, trials=(*self._document.trials, *facts)))

    def solve(self, *, time_limit: TimeLimit = None) -> Verdict:
        """Whether there is one solution, several or none, with the solution and its code. Out of time is `unknown`.

        >>> verdict = load("1... ..2. .3.. ...4").trying("r1c2=2").solve()
        >>> print(verdict.status)
        none
        """
        from gridwright.analysis.solve import Status, Verdict, solve

        budget = _budget(time_limit)
        try:
            model = self.model(budget)
        except OutOfTime:
            return Verdict(Status.UNKNOWN, unread=self._document.unread)
        return solve(model, budget)

    def count(self, limit: int | None = None, *, time_limit: TimeLimit = None) -> Count:
        """How many answers there are. The count is not `complete` if it stopped at `limit` or ran out of time.

        >>> counted = load("size: 4x4\\nrules: [sudoku]").count(limit=10)
        >>> counted.count, counted.complete
        (10, False)
        """
        from gridwright.analysis.count import Count, count

        budget = _budget(time_limit)
        try:
            model = self.model(budget)
        except OutOfTime:
            return Count(0, False)
        return count(model, budget, limit)

    def check(self, attempt: str | os.PathLike[str] | Solution, *, time_limit: TimeLimit = None) -> Checked:
        """The clues that a filled or half-filled grid breaks. `attempt` is text, a path, or shaped like a solution.

        >>> load("size: 4x4\\nrules: [sudoku]").check("11.. .... .... ....").ok
        False
        """
        from gridwright.analysis.attempt import check_attempt
        from gridwright.formats.attempt import read_attempt

        budget = _budget(time_limit)
        return check_attempt(self.model(budget), read_attempt(attempt, self._document.grid), budget)
