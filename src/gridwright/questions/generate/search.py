"""Attempts at a puzzle, of which the best is kept."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from gridwright.budget import Budget, OutOfTime
from gridwright.questions.generate.add_clues import Setter
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.easing import Easer
from gridwright.questions.generate.judging import Grade, grade, idle_rules
from gridwright.questions.generate.layout import blank_draft, with_strokes
from gridwright.questions.generate.plan import Plan
from gridwright.questions.generate.relabelling import Exchange, in_words
from gridwright.questions.generate.remove_clues import pruned
from gridwright.questions.generate.sampling import Sampler

_POLISH = 15  # ticks for each cell cubed, spent on looking for a better puzzle
_FOR_RULES = 5_000_000  # at least so many, while some rule does no work
_PERSIST = 24  # times that, spent before giving up
_ATTEMPTS = 12  # the most puzzles to choose from
_FAILURES = 60
_SHARE = 2 / 3  # of a time limit, for a plan after which another may add givens
_EVIDENCE = 240  # cells of solutions in which an exchange of digits must go unseen, for it to be no accident


class Found(NamedTuple):
    """A unique puzzle."""

    draft: Draft
    grade: Grade
    put_back: int = 0
    idle: tuple[str, ...] = ()
    cost: int = 0  # ticks
    screened: bool = False  # it was graded only as far as its first trial, if at all

    @property
    def faults(self) -> tuple[int, ...]:
        plan = self.draft.plan
        trials = 1000 if self.grade.trials is None else self.grade.trials
        return abs(self.grade.excess(plan.wishes.difficulty)), len(self.idle + self.lacking), trials, self.put_back

    @property
    def lacking(self) -> tuple[str, ...]:
        """The kinds of clue that were asked for, but found no place."""
        kinds = [kind for kind in self.draft.plan.kinds if not (kind.is_givens or kind.mark or kind.home or kind.tied)]
        return tuple(kind.name for kind in kinds if not self.draft.count(kind) and not self.draft.plan.wishes.keep)

    @property
    def rank(self) -> tuple[int, ...]:
        """Lower is better."""
        return *self.faults, self.draft.count(self.draft.plan.givens)


class Search:
    """`best` and `latest` hold what there is so far, for when time runs out. `on_news` hears when they change."""

    def __init__(self, seed: int, budget: Budget, on_news: Callable[[], None]) -> None:
        self._seed, self._budget, self._on_news = seed, budget, on_news
        self.best: Found | None = None
        self.latest: list[Draft] = []  # the first and the last unique drafts of the attempt under way
        self.reason = ""
        self.hurried = False  # the time limit ended the search for a puzzle without givens
        self._made = 0
        self._unseen: Counter[Exchange] = Counter()

    def run(self, plans: Sequence[Sequence[Plan]]) -> None:
        for variants in plans:
            for plan in variants:
                if not self._is_possible(plan):
                    break
                if plan is variants[-1]:
                    self._pursue(plan, last=True)
                else:
                    self._pursue_for_a_while(plan)
                if self.best:
                    return self._finish(self.best)
        return None

    def _finish(self, found: Found) -> None:
        if found.screened and found.grade.difficulty is None:
            # Rules that are dear to generate under are dearer still to explain, so they get fewer ticks.
            ticks = _grading(found.draft.plan)
            ticks = max(ticks // 3, 3 * ticks - 3 * found.cost) if len(found.draft.grid.cells) > 64 else ticks
            self.best = found._replace(grade=grade(found.draft, self._budget, None, ticks))

    def _is_possible(self, plan: Plan) -> bool:
        self._budget.check("looking for a first grid")
        random = Random(f"{self._seed} grid")
        for _ in range(_FAILURES if plan.outlines or (plan.source.grid.holes and plan.grid != plan.source.grid) else 1):
            if found := Sampler(blank_draft(plan, random), self._budget, random).is_possible():
                return True
        rules = "The rules and the clues that are kept" if plan.kept else "The rules"
        if plan.outlines:
            self.reason = f"{rules} allowed no {plan.grid} grid with any of {_FAILURES} sets of regions."
        elif found is None:
            self.reason = f"No {plan.grid} grid was found that fits the rules, though there may be one."
        else:
            self.reason = f"{rules} allow no {plan.grid} grid."
        return False

    def _pursue_for_a_while(self, plan: Plan) -> None:
        """Under a time limit, a plan that has found nothing leaves some of the time to the next."""
        whole = self._budget
        share = whole.part(share=_SHARE)
        self._budget = whole.part(stop=lambda: not (self.best or self.latest) and share.ended)
        try:
            self._pursue(plan, last=False)
        except OutOfTime:
            whole.check()
            self.hurried = True
        finally:
            self._budget = whole

    def _pursue(self, plan: Plan, last: bool) -> None:
        budget, start = self._budget, self._budget.ticks
        polish = _polish(plan)
        persist = polish * (_PERSIST if last else _PERSIST // 4)
        made = failures = 0
        self._unseen.clear()
        while True:
            self._made += 1
            found = self._attempt(plan, Random(f"{self._seed} {self._made}"))
            made, failures = made + bool(found), failures + (not found)
            if found and (not self.best or found.rank < self.best.rank):
                self.best = found
                self._on_news()
            spent = budget.ticks - start
            if not plan.kinds and not plan.outlines:
                return  # every attempt would be the same
            if self._unseen and not self.best:
                exchange = max(sorted(self._unseen), key=self._unseen.__getitem__)
                if self._unseen[exchange] == failures and failures * len(plan.grid.cells) >= _EVIDENCE:
                    self.reason = _blind(plan, exchange)
                    return
            if not self.best or self.best.faults[0]:
                if (
                    spent > (5 * polish if self.best else persist) and failures + made >= 2
                ) or failures + made >= 10 * _FAILURES:
                    return
            else:
                allowed = max(polish, _FOR_RULES) if self.best.idle else polish
                if spent * (made + 1) > allowed * made or made >= (_ATTEMPTS if any(self.best.faults) else 3):
                    return

    def _attempt(self, plan: Plan, random: Random) -> Found | None:
        budget, start = self._budget, self._budget.ticks
        budget.check(f"attempt {self._made}: drawing a solution")
        draft = with_strokes(blank_draft(plan, random), budget, random)
        sampler = Sampler(draft, budget, random)
        setter = (drawn := sampler.draw(draft)) and Setter(*drawn, sampler, budget, random)
        budget.check(f"attempt {self._made}: adding clues")
        if not setter or not setter.begin():
            self.reason = self.reason or "No solution was found that suits these kinds of clue."
            return None
        if not setter.settle():
            self.reason = _still_open(plan, setter)
            self._unseen.update(setter.unseen)
            return None
        drafts = self._pruned(setter)
        if not drafts:
            return None
        if plan.wishes.difficulty:
            graded = Easer(drafts, setter, _grading(plan) // 2).eased()
            return Found(*graded, idle_rules(graded.draft, setter.answer, budget))
        found = Found(drafts[-1], Grade(), 0, idle_rules(drafts[-1], setter.answer, budget), budget.ticks - start, True)
        alone = not self.best and 2 * found.cost > _polish(plan)  # there will be no other to choose from
        if alone or (self.best and found.faults[:2] > self.best.faults[:2]):
            return found
        return found._replace(grade=grade(found.draft, budget, 0, _polish(plan) // 3))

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
                    self._on_news()
            if drafts:
                return drafts
            fewest = draft if not fewest or draft.count(plan.givens) <= fewest.count(plan.givens) else fewest
            self.reason = (
                f"No puzzle was found with so few givens; the last attempt needed {fewest.count(plan.givens)}."
            )
            if not setter.trade_givens(fewest):
                break
        return []


def _grading(plan: Plan) -> int:
    """Ticks for explaining one puzzle."""
    return max(5_000_000, _polish(plan))


def _polish(plan: Plan) -> int:
    return _POLISH * max(34, min(81, len(plan.grid.cells))) ** 3


def _placed(plan: Plan) -> str:
    return ", ".join(dict.fromkeys([kind.name for kind in plan.kinds] + ["regions"] * bool(plan.outlines)))


def _blind(plan: Plan, exchange: Exchange) -> str:
    cause = f"{in_words(exchange)} gave a second solution in every attempt"
    return f"With only {_placed(plan)} to place, {cause}. It takes a given, or a clue that tells these digits apart."


def _still_open(plan: Plan, setter: Setter) -> str:
    if not _placed(plan):
        return "There are several solutions, and no kind of clue to place."
    cells = [str(cell) for cell in sorted(setter.open_cells)]
    where = f" The last two differed in {' '.join(cells[:6])}{' ...' * (len(cells) > 6)}." if cells else ""
    return f"With only {_placed(plan)} to place, every attempt left several solutions.{where}"
