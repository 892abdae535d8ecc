"""A trial told one link at a time."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.questions.explain.deduction import Link
from gridwright.questions.explain.local_solver import Context, LocalSolver
from gridwright.questions.explain.slots import Options, union


def chain(context: Context, solvers: Sequence[LocalSolver], alive: Options, supposed: Options) -> list[Link] | None:
    """The links from supposing an option to a contradiction, or None if no local solver by itself ever gets there."""
    now = alive & ~next(context.slots.touched(supposed)).mask | supposed
    narrow = union(local.scope for local in solvers if not local.bulky)
    trail: list[tuple[LocalSolver, Options, Options]] = []
    seen = {local: alive & local.scope for local in solvers if local.is_current(alive) and not local.refuted(alive)}
    while stale := [local for local in solvers if seen.get(local) != now & local.scope]:
        # Every local solver of a round looks at the same notes, so that the first contradiction is a near one.
        before = now
        for local in stale:
            kills = local.refuted(before, narrow if local.bulky else local.scope)
            if kills and kills == before & local.scope:
                return _traced(context, trail, local, before)
            seen[local] = before & local.scope & ~kills
            if any(not now & ~kills & slot.mask for slot in context.slots.touched(kills)):
                return _traced(context, trail, local, now)
            if kills & now:
                trail.append((local, before, kills & now))
                now &= ~kills
    return None


def _traced(
    context: Context, trail: list[tuple[LocalSolver, Options, Options]], last: LocalSolver, alive: Options
) -> list[Link] | None:
    """The links that the contradiction rests on, each with only the findings that are used."""
    if not (reason := last.reason(alive, 0)):
        return None
    links, needed = [Link(last.premises, reason.needs, 0, alive)], reason.needs
    for local, before, kills in reversed(trail):
        if kills := kills & needed:
            needs = 0
            for slot in context.slots.touched(kills):
                if not (reason := local.reason(before, kills & slot.mask)):
                    return None
                needs |= reason.needs
            links.append(Link(local.premises, needs, kills, before))
            needed |= needs
    return links[::-1]
