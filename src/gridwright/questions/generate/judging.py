"""How good a unique puzzle is: how hard, whether it needs trials, and whether each of its rules does any work."""

from __future__ import annotations

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.compile.build import Compiled, build
from gridwright.errors import PuzzleError
from gridwright.questions.explain.path import explain
from gridwright.questions.explain.run import Run
from gridwright.questions.explain.step import TRIALS
from gridwright.questions.generate.add_clues import CONFLICTS
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.prover import Answer, Prover

_STARS = {"easy": (1, 2), "medium": (3, 3), "hard": (4, 5)}
_CHECK, _CONFLICT = 200, 130  # ticks, if the work of explaining were all in the one or in the other


class Grade(NamedTuple):
    """What `explain` makes of a puzzle. One that it does not finish has no difficulty."""

    difficulty: float | None = None
    stars: int = 5
    trials: int | None = None

    def excess(self, wanted: str | None) -> int:
        """By how many stars it is too hard or, if negative, too easy."""
        least, most = _STARS.get(wanted or "", (1, 5))
        return self.stars - max(least, min(most, self.stars))


def grade(draft: Draft, budget: Budget, trials: int | None, ticks: int) -> Grade:
    """The figures that `explain` gives. It gives up after that many ticks, or once more than `trials` are needed."""
    budget.check("judging the difficulty")
    model = build(draft.document(), budget)
    checks, conflicts = ticks // _CHECK, ticks // _CONFLICT
    screening, telling = (budget.part(checks=checks, reports=lambda doing: False) for _ in range(2))
    # Telling a path costs far more than following it to its first trial, and most drafts fail there.
    hopeful = trials is None or _has_few_trials(Run(model, screening, conflicts), trials)
    path = explain(model, telling, conflicts) if hopeful else None
    budget.spend(_CHECK * (screening.checks + telling.checks))
    return Grade(path.difficulty, path.stars or 5, path.trials) if path and path.solved else Grade()


def _has_few_trials(run: Run, most: int) -> bool:
    trials = count(1)
    run.judge()
    run.work(enough=lambda step: step.technique in TRIALS and next(trials) > most)
    return run.solved


def idle_rules(draft: Draft, answer: Answer, budget: Budget) -> tuple[str, ...]:
    """The rules without which the answer would still be the only one."""
    budget.check("checking that every rule is needed")
    document = replace(draft.document(), answer=draft.plan.answer, renamed=draft.plan.renamed)
    own = {entry.rule for entry in draft.plan.source.rules} if draft.plan.wishes.keep else set()
    # Pruning has shown that each of several clues is needed, and so is their rule.
    proven = {kind.name for kind in draft.plan.kinds if not kind.home and draft.count(kind) > len(draft.plan.symmetry)}
    claims = sum(not claim.structural for claim in build(document, budget).claims)
    idle = []
    for name in dict.fromkeys(entry.rule for entry in document.rules if entry.rule not in own | proven):
        try:
            without = Compiled(replace(document, rules=tuple(e for e in document.rules if e.rule != name)), budget)
        except PuzzleError:
            continue
        if sum(not claim.structural for claim in without.model.claims) == claims:
            continue  # it only says what the solver is to find
        prover = Prover(without, budget)
        if (same := prover.adopt(answer, [])) and prover.rival(same, [], CONFLICTS) is False:
            idle.append(name)
    return tuple(idle)
