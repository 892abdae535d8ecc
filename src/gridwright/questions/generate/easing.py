"""Putting clues back until a person can solve the puzzle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.questions.generate.add_clues import Setter
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.judging import Grade, grade

MOST_TRIALS = 3
_TRIALS = {"hard": MOST_TRIALS}  # how many trials a path may have; otherwise none


class Graded(NamedTuple):
    draft: Draft
    grade: Grade
    put_back: int = 0  # clues that the solve path needs, though the answer does not


class Easer:
    """`drafts` are the stages of pruning, all with the setter's answer. `ticks` is the effort for one grading."""

    def __init__(self, drafts: Sequence[Draft], setter: Setter, ticks: int) -> None:
        self._series, self._setter, self._ticks = list(reversed(drafts)), setter, ticks
        self._wanted = setter.draft.plan.wishes.difficulty
        self._trials = _TRIALS.get(self._wanted or "", 0)

    def _graded(self, draft: Draft, trials: int | None) -> Graded:
        judged = grade(draft, self._setter.budget, trials, self._ticks)
        return Graded(draft, judged, len(set(draft.pieces) - set(self._series[0].pieces)))

    def _suits(self, graded: Graded) -> bool:
        return graded.grade.difficulty is not None and graded.grade.excess(self._wanted) <= 0

    def eased(self) -> Graded:
        """A draft that is not too hard, with few clues put back. Failing that, the fullest."""
        if self._suits(barest := self._graded(self._series[0], self._trials)):
            return barest
        setter, series = self._setter, self._series
        setter.draft, most = series[-1], len(series) + len(series[0].grid.cells) // 2
        while len(series) < most and setter.enrich():
            series.append(setter.draft)
        n = 0
        while n < len(series) - 1:
            n = min(len(series) - 1, 3 * n + 3)
            if self._suits(graded := self._graded(series[n], self._trials)):
                return self._trimmed(graded)
        return self._graded(series[-1], None)

    def _trimmed(self, graded: Graded) -> Graded:
        """Take out again what the path can do without, in ever smaller lots, for as long as effort lasts."""
        spare = [orbit for orbit in graded.draft.loose if orbit not in self._series[0].orbits]
        spare.sort(key=lambda orbit: not orbit[0].kind.is_givens)
        lots = [spare[: len(spare) // 2], spare[len(spare) // 2 :]] if spare[1:] else []
        start = self._setter.budget.ticks
        for lot in lots:
            if self._setter.budget.ticks - start > self._ticks * (6 if graded.grade.excess(self._wanted) else 2):
                break
            if self._suits(smaller := self._graded(graded.draft.without(lot), self._trials)):
                graded = smaller
            elif lot[1:]:
                lots += [lot[: len(lot) // 2], lot[len(lot) // 2 :]]
        return graded
