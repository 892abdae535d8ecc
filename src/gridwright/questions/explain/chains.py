"""A trial told one link at a time."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.questions.explain.deduction import Link
from gridwright.questions.explain.lens import Desk, Lens
from gridwright.questions.explain.slots import Options, union


def chain(desk: Desk, lenses: Sequence[Lens], alive: Options, supposed: Options) -> list[Link] | None:
    """The links from supposing an option to a contradiction, or None if no lens by itself ever gets there."""
    now = alive & ~next(desk.slots.touched(supposed)).mask | supposed
    narrow = union(lens.scope for lens in lenses if not lens.bulky)
    trail: list[tuple[Lens, Options, Options]] = []
    seen = {lens: alive & lens.scope for lens in lenses if lens.is_current(alive) and not lens.refuted(alive)}
    while stale := [lens for lens in lenses if seen.get(lens) != now & lens.scope]:
        # Every lens of a round looks at the same notes, so that the first contradiction is a near one.
        before = now
        for lens in stale:
            kills = lens.refuted(before, narrow if lens.bulky else lens.scope)
            if kills and kills == before & lens.scope:
                return _traced(desk, trail, lens, before)
            seen[lens] = before & lens.scope & ~kills
            if any(not now & ~kills & slot.mask for slot in desk.slots.touched(kills)):
                return _traced(desk, trail, lens, now)
            if kills & now:
                trail.append((lens, before, kills & now))
                now &= ~kills
    return None


def _traced(desk: Desk, trail: list[tuple[Lens, Options, Options]], last: Lens, alive: Options) -> list[Link] | None:
    """The links that the contradiction rests on, each with only the findings that are used."""
    if not (reason := last.reason(alive, 0)):
        return None
    links, needed = [Link(last.points, reason.needs, 0, alive)], reason.needs
    for lens, before, kills in reversed(trail):
        if kills := kills & needed:
            needs = 0
            for slot in desk.slots.touched(kills):
                if not (reason := lens.reason(before, kills & slot.mask)):
                    return None
                needs |= reason.needs
            links.append(Link(lens.points, needs, kills, before))
            needed |= needs
    return links[::-1]
