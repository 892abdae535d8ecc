"""How good a unique puzzle is: how hard, whether it needs trials, and whether each of its rules does any work."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from gridwright.errors import PuzzleError
from gridwright.explain.deduction import Deduction
from gridwright.explain.difficulty import difficulty, stars
from gridwright.explain.pruning import pruned
from gridwright.explain.working import Working
from gridwright.generate.draft import Draft
from gridwright.generate.effort import Effort
from gridwright.generate.prover import Answer, Prover
from gridwright.generate.setting import CONFLICTS
from gridwright.puzzle.build import build

_STARS = {"easy": (1, 2), "medium": (3, 3), "hard": (4, 5)}
_EXPLAINING = 30_000  # conflicts


class Grade(NamedTuple):
    """What `explain` makes of a puzzle. One that it does not finish has no difficulty."""

    difficulty: float | None = None
    stars: int = 5
    trials: int | None = None

    def excess(self, wanted: str | None) -> int:
        """By how many stars it is too hard or, if negative, too easy."""
        least, most = _STARS.get(wanted or "", (1, 5))
        return self.stars - max(least, min(most, self.stars))


def grade(draft: Draft, effort: Effort, trials: int | None) -> Grade:
    """The figures that `explain` gives. It gives up on a path that needs more than so many trials, which are slow."""
    effort.budget.check("judging the difficulty")
    working = Working(build(draft.document(), effort.budget), effort.budget, _EXPLAINING)
    tried: list[Deduction] = []

    def is_enough(step: Deduction) -> bool:
        tried.extend([step] if step.technique == "trial" else [])
        return trials is not None and len(tried) > trials

    working.judge()
    working.work(enough=is_enough)
    conflicts = _EXPLAINING - (working.desk.effort or 0)
    hard = sum(min(step.hardness, 30) for step in working.path)
    effort.spend(int(400 * len(working.slots.all) + 600 * hard + 100 * conflicts + 200_000 * len(tried)))
    if not working.solved:
        return Grade()
    path = pruned(working.slots, working.path, working.slots.answers)
    rating = difficulty((step.open_share, step.ease) for step in path)
    return Grade(rating, stars(rating), sum(step.technique == "trial" for step in path))


def idle_rules(draft: Draft, answer: Answer, effort: Effort) -> tuple[str, ...]:
    """The rules without which the answer would still be the only one."""
    effort.budget.check("checking that every rule is needed")
    document = replace(draft.document(), answer=draft.plan.answer)
    own = {entry.rule for entry in draft.plan.source.rules} if draft.plan.wishes.keep else set()
    # Pruning has shown that each of several clues is needed, and so is their rule.
    proven = {kind.name for kind in draft.plan.kinds if not kind.home and draft.count(kind) > len(draft.plan.symmetry)}
    claims = sum(not claim.structural for claim in build(document, effort.budget).claims)
    idle = []
    for name in dict.fromkeys(entry.rule for entry in document.rules if entry.rule not in own | proven):
        try:
            model = build(replace(document, rules=tuple(e for e in document.rules if e.rule != name)), effort.budget)
        except PuzzleError:
            continue
        if sum(not claim.structural for claim in model.claims) == claims:
            continue  # it only says what the solver is to find
        prover = Prover(model, effort)
        if (same := prover.adopt(answer, [])) and prover.rival(same, [], CONFLICTS) is False:
            idle.append(name)
    return tuple(idle)
