"""Attempts at a puzzle, of which the best is kept."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.questions.explain.repertoire import Level
from gridwright.questions.generate.add_clues import Setter
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.layout import blank_draft, with_strokes
from gridwright.questions.generate.places import distances
from gridwright.questions.generate.plan import Plan
from gridwright.questions.generate.relabelling import in_words
from gridwright.questions.generate.remove_clues import barest, thinned, without_unused
from gridwright.questions.generate.sampling import Sampler
from gridwright.questions.generate.setting import Setting, compiled
from gridwright.questions.generate.tester import Grade, Tester

_EFFORT = 42_000  # ticks for each cell, spent on looking for a better puzzle
_PERSIST = 20  # times that, spent before giving up
_LEAST_PATIENCE = 500_000  # ticks
_TINY, _LARGEST = 20, 121  # cells. A tiny grid has few puzzles to choose from, and a huge one gets no more effort.
_ATTEMPTS = 12  # the most puzzles to choose from
_FAILURES = 60
_EASINGS = 4  # rounds of adding clues to a puzzle that is too hard
_GRADING = 40_000  # conflicts, for a path with trials
_EVIDENCE = 240  # cells of solutions in which an exchange of digits must go unseen, for it to be no accident
_DULL_OPENING, _DULL_TAIL = 0.3, 0.65  # shares of the answer that take nothing but singles
_AT_BREAK_IN = 1  # steps


class Found(NamedTuple):
    """A puzzle with one answer."""

    draft: Draft
    grade: Grade
    astray: int = 0  # how far its break-in is from where it should be

    @property
    def excess(self) -> int:
        """By how many stars it is too hard or, if negative, too easy."""
        (least, most), stars = self.draft.plan.wishes.stars, self.grade.stars or 5
        return stars - max(least, min(most, stars))

    @property
    def lacking(self) -> tuple[str, ...]:
        """The kinds of clue that were asked for, but found no place."""
        plan = self.draft.plan
        kinds = [kind for kind in plan.kinds if kind.is_addable and not (kind.is_givens or kind.listed_in)]
        return tuple(kind.name for kind in kinds if not self.draft.count(kind) and not plan.wishes.keep)

    @property
    def from_reserve(self) -> int:
        return sum(map(self.draft.count, self.draft.plan.reserve))

    @property
    def faults(self) -> tuple[int, ...]:
        """From the gravest."""
        grade, wishes = self.grade, self.draft.plan.wishes
        if wishes.minimal:
            return len(self.lacking), self.from_reserve
        trials = 1000 if grade.trials is None else grade.trials
        dull = 0 if wishes.difficulty == "easy" else (grade.opening > _DULL_OPENING) + (grade.tail > _DULL_TAIL)
        idle = len(grade.unused + self.lacking)
        return trials, abs(self.excess) // 2, self.from_reserve > 0, self.astray, abs(self.excess), idle, dull

    @property
    def rank(self) -> tuple[float, ...]:
        """Lower is better."""
        return *self.faults, self.from_reserve, self.grade.tail


class Search:
    """`best` and `latest` hold what there is so far, for when time runs out. `on_first` hears of a first puzzle."""

    def __init__(self, seed: int, budget: Budget, on_first: Callable[[Found], None]) -> None:
        self._seed, self._budget, self._on_first = seed, budget, on_first
        self.best: Found | None = None
        self.latest: Found | None = None  # of the attempt under way
        self.reason = ""
        self._made = 0
        self._gridless = 0  # attempts whose layout had no solution
        self._blind = 0  # attempts in a row that ended with an exchange of digits which no clue could see

    def run(self, plans: Sequence[Plan]) -> None:
        for plan in plans:
            self._pursue(plan)
            if self.best:
                return self._finish(self.best)
        return None

    def _finish(self, found: Found) -> None:
        """Give the figures that `explain` does. Its path can differ a little, since it finds a solution of its own."""
        if found.grade.trials == 0:
            self._budget.check("judging the difficulty")
            tester = Tester(compiled(found.draft.so_far(), self._budget), self._budget)
            tester.go_as_explained()
            self.best = found._replace(grade=tester.grade)

    def _is_possible(self, plan: Plan) -> bool:
        self._budget.check("looking for a first grid")
        random = Random(f"{self._seed} grid")
        for n in range(_FAILURES if plan.outlines or (plan.source.grid.holes and plan.grid != plan.source.grid) else 1):
            if found := Sampler.of(blank_draft(plan, random, n), self._budget, random).is_possible():
                return True
        rules = "The rules and the clues that are kept" if plan.kept else "The rules"
        grid = f"{plan.grid} grid{' with the chosen solution' * bool(plan.solution)}"
        if plan.outlines:
            self.reason = f"{rules} allowed no {grid} with any of {_FAILURES} sets of regions."
        elif found is None:
            self.reason = f"No {grid} was found that fits the rules, though there may be one."
        else:
            self.reason = f"{rules} allow no {grid}."
        return False

    def _pursue(self, plan: Plan) -> None:
        budget, start, effort = self._budget, self._budget.ticks, _effort(plan)
        self._gridless = self._blind = 0
        made, persist = 0, _PERSIST * max(effort, _LEAST_PATIENCE)
        for tried in range(1, 10 * _FAILURES):
            self._made += 1
            hurried = budget.ticks - start > persist // 2 or tried > 5 * _FAILURES
            if found := self._attempt(plan, Random(f"{self._seed} {self._made}"), hurried):
                made += 1
                self.best = min(self.best or found, found, key=lambda one: one.rank)
            spent = budget.ticks - start
            if tried == 1 and self._gridless and not self._is_possible(plan):
                return
            if not (plan.kinds or plan.outlines) or self._blind * len(plan.grid.cells) >= _EVIDENCE:
                return  # every attempt would end in the same way
            if not self.best:
                if spent > persist and tried > 1 and (hurried or not plan.reserve):
                    return
                continue
            # What the setter asked for in so many words is worth more patience than polish is.
            missed = self.best.astray or (self.best.excess and plan.wishes.difficulty)
            allowed = effort * (4 if missed or any(self.best.faults[:2]) else 2 if self.best.excess else 1)
            if not any(self.best.faults) or made >= _ATTEMPTS or spent * (tried + 1) > allowed * tried:
                return

    def _attempt(self, plan: Plan, random: Random, hurried: bool) -> Found | None:
        budget, start, effort = self._budget, self._budget.ticks, _effort(plan)
        budget.check("drawing a solution")
        draft = with_strokes(blank_draft(plan, random, self._gridless), budget, random)
        sampler = Sampler.of(draft, budget, random)
        setting = (drawn := sampler.draw(draft)) and Setting.drawn(*drawn, sampler, random)
        self._gridless += not drawn
        if not setting:
            self.reason = self.reason or "No solution was found that suits these kinds of clue."
            return None
        setter, patience = Setter(setting, sampler, hurried), max(effort, _LEAST_PATIENCE)
        if not self._set(setter, patience):
            self._blind = self._blind + 1 if setter.unseen else 0
            return self._beyond_the_path(setter)
        found = self._note(setter.setting, setter.tester)
        if plan.wishes.minimal:
            return self._barest(setter.setting)
        for _ in range(_EASINGS):
            clues = max(1, len(found.draft.loose) // 8) * found.excess
            if found.excess <= 0 or not setter.ease(clues) or not setter.finish(patience):
                break
            found = self._note(setter.setting, setter.tester)
        if not setter.tester.go(setter.level, setter.setting.answer):
            return found
        cost = budget.ticks - start
        ticks = max(effort // 2, min(4 * cost, 1_500_000), cost // 10)
        level = setter.level if plan.wishes.difficulty == "easy" else max(setter.level, Level.PATTERNS)
        setting, tester = setter.setting, setter.tester
        for setting, tester in thinned(setter.setting, setter.tester, level, ticks):
            self._note(setting, tester)
        return Found(setting.draft, tester.grade, _astray(setting.draft, tester))

    def _set(self, setter: Setter, patience: int) -> bool:
        """Add clues until a path that has them all in sight from the start reaches the end."""
        if not setter.finish(patience):
            return False
        setter.setting = without_unused(setter.setting, setter.tester)
        setter.complete()
        while True:
            setter.start_again()
            draft = setter.setting.draft
            if not setter.finish(patience):
                return False
            if setter.setting.draft is draft:
                return True
            setter.complete()

    def _note(self, setting: Setting, tester: Tester | None = None) -> Found:
        is_first = not self.latest
        self.latest = Found(setting.draft, tester.grade if tester else Grade())
        if is_first:
            self._on_first(self.latest)
        return self.latest

    def _barest(self, setting: Setting) -> Found:
        for setting in barest(setting):  # noqa: B020
            self._note(setting)
        return self._graded(setting)

    def _graded(self, setting: Setting) -> Found:
        self._budget.check("judging the difficulty")
        tester = setting.tester(_GRADING)
        tester.go_as_explained()
        return self._note(setting, tester)

    def _beyond_the_path(self, setter: Setter) -> Found | None:
        """The draft at which an attempt has ended, if it has one answer even though its path needs trials."""
        setting = setter.setting
        setting.fill_in(kind for kind in setting.draft.plan.kinds if kind.complete and kind.is_addable)
        if setting.draft.lit is not None or setting.has_rival() is not False:
            self.reason = _why_not(setter)
            return None
        if self.best:
            return None
        self._note(setting)
        return self._barest(setting) if setting.draft.plan.wishes.minimal else self._graded(setting)


def _astray(draft: Draft, tester: Tester) -> int:
    if not (start := draft.plan.wishes.break_in):
        return 0
    away = distances(start, draft.grid)
    return max(0, min((away[cell] for cell in tester.break_in()), default=0) - _AT_BREAK_IN)


def _effort(plan: Plan) -> int:
    cells = len(plan.grid.cells)
    return _EFFORT * min(_LARGEST, cells) // (4 if cells <= _TINY else 1)


def _why_not(setter: Setter) -> str:
    plan = setter.setting.draft.plan
    placed = ", ".join(dict.fromkeys([kind.name for kind in plan.kinds] + ["regions"] * bool(plan.outlines)))
    if not placed:
        return "There are several solutions, and no kind of clue to place."
    if setter.unseen:
        cause = f"{in_words(setter.unseen)} gave a second solution in every attempt"
        return f"With only {placed} to place, {cause}. It takes a given, or a clue that tells these digits apart."
    if plan.wishes.givens and plan.has_givens:
        return f"No puzzle was found with so few givens: {plan.wishes.givens} always left several solutions."
    cells = [str(cell) for cell in sorted(setter.tester.open_cells())]
    where = f" The last path left {' '.join(cells[:6])}{' ...' * (len(cells) > 6)} open." if cells else ""
    left = "stalled in the fog" if setter.setting.draft.lit is not None else "left several solutions"
    return f"With only {placed} to place, every attempt {left}.{where}"
