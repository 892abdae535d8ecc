"""Which `assert`s of a clash's clues take part in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress

from gridwright.budget import Budget, OutOfTime
from gridwright.language.clue import Clue
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.model import Model
from gridwright.questions.removal import Member
from gridwright.solver.session import Session

_EFFORT = 20_000  # conflicts, to find the clash again claim by claim
_EFFORT_EACH = 300  # conflicts, to see whether one claim can be spared
_MOST_TRIED = 60
_MOST_NAMED = 3  # for each clue


def clashing_claims(model: Model, clash: Sequence[Clue], budget: Budget) -> Mapping[Clue, tuple[str, ...]]:
    """For each clue, the words of claims that clash with the others'. A clash that is too hard to retrace has none.

    >>> from gridwright import load
    >>> model = load("size: 4x4\\nrules: [sudoku, cage: {r1c1 r2c3: 2}]").model()
    >>> list(clashing_claims(model, model.clues[1:], Budget()).values())
    [('no digit repeats in the cage', 'the cage sums to 2')]
    """
    sources = {clue: clue.whole if isinstance(clue, Member) else clue for clue in clash}
    needed: Sequence[Claim] = ()
    with suppress(OutOfTime):
        needed = _core(model, set(sources.values()), budget.part(share=0.8))
    found = {}
    for clue, source in sources.items():
        words = list(dict.fromkeys(claim.words for claim in needed if claim.clue is source and source.definition))
        if len(words) > _MOST_NAMED + 1:
            words[_MOST_NAMED:] = [f"and {len(words) - _MOST_NAMED} more of its claims"]
        if words:
            found[clue] = tuple(words)
    return found


def _core(model: Model, clues: set[Clue], budget: Budget) -> Sequence[Claim]:
    session = Session(model, budget, ())
    claims = {session.switch([claim]): claim for claim in model.claims if claim.clue in clues and not claim.structural}
    if session.solve(list(claims), _EFFORT) is not False:
        return ()
    core = session.core()
    with suppress(OutOfTime):
        for switch in core[:_MOST_TRIED]:
            if switch in core and session.solve([other for other in core if other != switch], _EFFORT_EACH) is False:
                core = session.core()
    return [claim for switch, claim in claims.items() if switch in core]
