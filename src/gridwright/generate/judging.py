"""How good a unique puzzle is: how hard, whether it needs trials, and whether each of its rules does any work."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from gridwright.errors import PuzzleError
from gridwright.generate.draft import Draft
from gridwright.generate.effort import Effort
from gridwright.generate.prover import Answer, Prover
from gridwright.generate.setting import CONFLICTS
from gridwright.puzzle.build import build

_STARS = {"easy": (1, 1), "medium": (2, 3), "hard": (4, 5)}
_EXPLAINING = 20_000  # conflicts


class Grade(NamedTuple):
    """What `explain` makes of a puzzle. One that it cannot finish within its effort has no difficulty."""

    difficulty: float | None = None
    stars: int = 5
    trials: int | None = None

    def excess(self, wanted: str | None) -> int:
        """By how many stars it is too hard or, if negative, too easy."""
        least, most = _STARS[wanted] if wanted else (1, 5)
        return self.stars - max(least, min(most, self.stars))


def grade(draft: Draft, effort: Effort) -> Grade:
    try:
        from gridwright.explain.path import explain
    except ImportError:
        return Grade()
    effort.budget.check("judging the difficulty")
    path = explain(build(draft.document(), effort.budget), effort.budget, _EXPLAINING)
    effort.spend(sum(5000 + 200_000 * step.trial for step in path.steps))
    return Grade(path.difficulty, path.stars or 5, path.trials) if path.solved else Grade()


def idle_rules(draft: Draft, answer: Answer, effort: Effort) -> tuple[str, ...]:
    """The rules without which the answer would still be the only one."""
    effort.budget.check("checking that every rule is needed")
    document = replace(draft.document(), answer=draft.plan.answer)
    own = {entry.rule for entry in draft.plan.source.rules} if draft.plan.wishes.keep else set()
    # Pruning has shown that each of several clues is needed, and so is their rule.
    proven = {kind.name for kind in draft.plan.kinds if not kind.home and draft.count(kind) > len(draft.plan.symmetry)}
    idle = []
    for name in dict.fromkeys(entry.rule for entry in document.rules if entry.rule not in own | proven):
        try:
            model = build(replace(document, rules=tuple(e for e in document.rules if e.rule != name)), effort.budget)
        except PuzzleError:
            continue
        prover = Prover(model, effort)
        if (same := prover.adopt(answer, [])) and prover.rival(same, [], CONFLICTS) is False:
            idle.append(name)
    return tuple(idle)
