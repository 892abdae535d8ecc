"""Attempts at a puzzle, of which the best is kept."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from gridwright.generate.draft import Draft
from gridwright.generate.effort import Effort
from gridwright.generate.judging import Grade, grade, idle_rules
from gridwright.generate.layout import blank_draft, with_strokes
from gridwright.generate.plan import Plan
from gridwright.generate.pruning import pruned
from gridwright.generate.sampling import Sampler
from gridwright.generate.setting import Setter

_POLISH = 600  # ticks for each cell squared, spent on looking for a better puzzle
_FOR_RULES = 5_000_000  # at least so many, while some rule does no work
_PERSIST = 40  # times that, spent before giving up
_ATTEMPTS = 12  # the most puzzles to choose from
_FAILURES = 60
_TRIALS = {"hard": 3, "extreme": None}  # how many trials a path may have; otherwise none


class Found(NamedTuple):
    """A unique puzzle."""

    draft: Draft
    grade: Grade = Grade()  # noqa: RUF009, RUF100
    idle: tuple[str, ...] = ()
    kept_back: int = 0  # clues that the answer does not need, but the solve path does

    @property
    def faults(self) -> tuple[int, ...]:
        plan = self.draft.plan
        lacking = sum(not self.draft.count(kind) for kind in plan.kinds if not kind.is_givens and not kind.mark)
        trials = 1000 if self.grade.trials is None else self.grade.trials
        return abs(self.grade.excess(plan.wishes.difficulty)), len(self.idle) + lacking, trials, self.kept_back

    @property
    def rank(self) -> tuple[int, ...]:
        """Lower is better."""
        return *self.faults, self.draft.count(self.draft.plan.givens)


class Search:
    """`best` and `latest` hold what there is so far, for when time runs out."""

    def __init__(self, seed: int, effort: Effort) -> None:
        self._seed, self._effort = seed, effort
        self.best: Found | None = None
        self.latest: list[Draft] = []  # the first and the last unique drafts of the attempt under way
        self.reason = ""
        self._made = 0

    def run(self, plans: Sequence[Sequence[Plan]]) -> None:
        for variants in plans:
            for plan in variants:
                if not self._is_possible(plan):
                    break
                self._pursue(plan, last=plan is variants[-1])
                if self.best:
                    return

    def _is_possible(self, plan: Plan) -> bool:
        self._effort.budget.check("looking for a first grid")
        random = Random(f"{self._seed} grid")
        for _ in range(_FAILURES if plan.outlines or (plan.source.grid.holes and plan.grid != plan.source.grid) else 1):
            if found := Sampler(blank_draft(plan, random), self._effort, random).is_possible():
                return True
        rules = "The rules and the clues that are kept" if plan.kept else "The rules"
        if plan.outlines:
            self.reason = f"{rules} allowed no {plan.grid} grid with any of {_FAILURES} sets of regions."
        elif found is None:
            self.reason = f"No {plan.grid} grid was found that fits the rules, though there may be one."
        else:
            self.reason = f"{rules} allow no {plan.grid} grid."
        return False

    def _pursue(self, plan: Plan, last: bool) -> None:
        effort, start = self._effort, self._effort.ticks
        polish = _polish(plan)
        persist = polish * (_PERSIST if last else _PERSIST // 4)
        made = failures = 0
        while True:
            self._made += 1
            found = self._attempt(plan, Random(f"{self._seed} {self._made}"))
            made, failures = made + bool(found), failures + (not found)
            if found and (not self.best or found.rank < self.best.rank):
                self.best = found
            spent = effort.ticks - start
            if not self.best or self.best.faults[0]:
                if (spent > persist and failures + made >= 2) or failures + made >= 10 * _FAILURES:
                    return
            else:
                allowed = max(2 * polish, _FOR_RULES) if self.best.idle else polish
                if spent * (made + 1) > allowed * made or made >= (_ATTEMPTS if any(self.best.faults) else 3):
                    return

    def _attempt(self, plan: Plan, random: Random) -> Found | None:
        effort = self._effort
        effort.budget.check(f"attempt {self._made}: drawing a solution")
        draft = with_strokes(blank_draft(plan, random), effort, random)
        sampler = Sampler(draft, effort, random)
        setter = (drawn := sampler.draw(draft)) and Setter(*drawn, sampler, effort, random)
        effort.budget.check(f"attempt {self._made}: adding clues")
        if not setter or not setter.begin():
            self.reason = self.reason or "No solution was found that suits these kinds of clue."
            return None
        if not setter.settle():
            self.reason = _still_open(plan, setter)
            return None
        drafts = self._pruned(setter)
        if not drafts:
            return None
        found = self._eased(drafts, setter)
        return found._replace(idle=idle_rules(found.draft, setter.answer, effort))

    def _pruned(self, setter: Setter) -> list[Draft]:
        """Ever smaller unique drafts within the cap on givens. While there are too many, some are traded for others."""
        plan = setter.draft.plan
        cap = len(plan.grid.cells) if plan.wishes.givens is None else plan.wishes.givens
        fewest: Draft | None = None
        for _ in range(30):
            drafts = []
            for draft in pruned(setter):
                if draft.count(plan.givens) <= cap:
                    drafts.append(draft)
                    self.latest = [drafts[0], draft]
            if drafts:
                return drafts
            fewest = draft if not fewest or draft.count(plan.givens) <= fewest.count(plan.givens) else fewest
            self.reason = (
                f"No puzzle was found with so few givens; the last attempt needed {fewest.count(plan.givens)}."
            )
            if not setter.trade_givens(fewest):
                break
        return []

    def _eased(self, drafts: Sequence[Draft], setter: Setter) -> Found:
        """The barest draft that is not too hard, with further clues if even the fullest is."""
        wanted, series = setter.draft.plan.wishes.difficulty, list(reversed(drafts))
        trials = _TRIALS.get(wanted or "", 0)

        @cache
        def judged(n: int) -> Grade:
            return grade(series[n], self._effort, trials)

        def is_gentle(n: int) -> bool:
            return judged(n).difficulty is not None and judged(n).excess(wanted) <= 0

        if trials is None or is_gentle(0):
            return Found(series[0], judged(0))
        setter.draft = series[-1]
        while len(series) < len(drafts) + len(setter.draft.grid.cells) // 2 and setter.enrich():
            series.append(setter.draft)
        n = bisect_left(range(len(series)), True, lo=1, key=is_gentle)
        if n == len(series):
            return Found(series[0], grade(series[0], self._effort, None))
        return self._trimmed(Found(series[n], judged(n), kept_back=n), series[0])

    def _trimmed(self, found: Found, barest: Draft) -> Found:
        """Of the clues that were put back, take out again those that the path can do without, while effort lasts."""
        wanted, limit = barest.plan.wishes.difficulty, self._effort.ticks + _polish(barest.plan)
        spare = [orbit for orbit in found.draft.loose if orbit not in barest.orbits]
        for orbit in sorted(spare, key=lambda orbit: not orbit[0].kind.is_givens) if spare[1:] else ():
            if self._effort.ticks > limit:
                break
            draft = found.draft.without([orbit])
            judged = grade(draft, self._effort, _TRIALS.get(wanted or "", 0))
            if judged.difficulty is not None and judged.excess(wanted) <= 0:
                found = Found(draft, judged)
        return found._replace(kept_back=len(set(found.draft.pieces) - set(barest.pieces)))


def _polish(plan: Plan) -> int:
    return _POLISH * max(30, min(100, len(plan.grid.cells))) ** 2


def _still_open(plan: Plan, setter: Setter) -> str:
    names = [kind.name for kind in plan.kinds] + ["regions"] * bool(plan.outlines)
    if not names:
        return "There are several solutions, and no kind of clue to place."
    cells = [str(cell) for cell in sorted(setter.open_cells)]
    where = f" The last two differed in {' '.join(cells[:6])}{' ...' * (len(cells) > 6)}." if cells else ""
    return f"With only {', '.join(dict.fromkeys(names))} to place, every attempt left several solutions.{where}"
