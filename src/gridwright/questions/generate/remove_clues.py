"""Removing the clues that the answer does not need."""

from __future__ import annotations

from collections.abc import Iterator

from gridwright.compile.build import Compiled
from gridwright.errors import PuzzleError
from gridwright.questions.generate.add_clues import CONFLICTS, Setter
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.kinds import Orbit, Piece
from gridwright.questions.generate.prover import Prover


def pruned(setter: Setter) -> Iterator[Draft]:
    """Ever smaller drafts with the same single answer. Givens go first, so that the other rules carry the puzzle."""
    yield (draft := setter.draft)
    order = setter.random.sample(draft.orbits, len(draft.orbits))
    order = [orbit for orbit in order if not orbit[0].kind.complete]
    strengths = {orbit: setter.strength(orbit) + 1 for orbit in order if not orbit[0].kind.in_frame}
    order.sort(key=lambda orbit: strengths.get(orbit, 1) * setter.random.uniform(1, 2))
    order.sort(key=lambda orbit: (not orbit[0].kind.is_givens, orbit[0].kind.home is None))
    for draft in _switched_off(setter, [orbit for orbit in order if not orbit[0].kind.in_frame]):
        yield draft
    for orbit in [orbit for orbit in order if orbit[0].kind.tied]:
        smaller = next((one for one in _deletions(draft, orbit) if _is_unique(one, setter)), None)
        if smaller:
            yield (draft := smaller)


def _is_last(draft: Draft, orbit: Orbit) -> bool:
    """Whether the orbit is all that is left of a kind that the puzzle is meant to have."""
    return not orbit[0].kind.is_givens and draft.count(orbit[0].kind) == len(orbit)


def _switched_off(setter: Setter, order: list[Orbit]) -> Iterator[Draft]:
    draft, prover = setter.draft, setter.prover
    prover.restart(piece for orbit in draft.loose if orbit not in order for piece in orbit)
    session = prover.session
    switches = {orbit: [prover.switch(piece) for piece in orbit] for orbit in order}
    session.require_one([prover.excluding(setter.answer)])
    core: set[int] | None = None
    for n, orbit in enumerate(order):
        setter.budget.check(f"removing spare clues: {len(draft.pieces)} left, {len(order) - n} to try")
        own = switches[orbit]
        spare = not _is_last(draft, orbit)
        if spare and (core is None or not core.isdisjoint(own)):
            # A rival must break a given that is taken away, and saying so speeds the search.
            broken = [-own[0]] if orbit[0].kind.is_givens and len(own) == 1 else []
            rest = [switch for other in order[n + 1 :] for switch in switches[other]]
            if spare := prover.solve([*broken, *rest], CONFLICTS) is False:
                core = None if broken else set(session.core())
        if spare:
            yield (draft := draft.without([orbit]))
        for switch in own if not (spare and orbit[0].kind.is_givens) else ():
            session.require_one([-switch if spare else switch])


def _deletions(draft: Draft, orbit: Orbit) -> Iterator[Draft]:
    """The draft without a tied orbit, and then with bare marks in its place."""
    if not _is_last(draft, orbit):
        yield draft.without([orbit])
        for kind in draft.plan.kinds if orbit[0].kind.spot == "Cell" and not orbit[0].kind.mark else ():
            if kind.mark and kind.home:
                marks = tuple(Piece(kind, ((kind.parameters[0].name, piece.place),)) for piece in orbit)
                yield draft.without([orbit]).adding(marks)


def _is_unique(draft: Draft, setter: Setter) -> bool:
    """Deleting a tied piece changes other claims, so the rules are read afresh."""
    setter.budget.check(f"removing spare clues: {len(draft.pieces)} left")
    try:
        prover = Prover(Compiled(draft.document(), setter.budget), setter.budget)
    except PuzzleError:
        return False
    answer = prover.adopt(setter.answer, [])
    return answer is not None and prover.rival(answer, [], CONFLICTS) is False
