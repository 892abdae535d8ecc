"""Removing the clues that the solve path can do without."""

from __future__ import annotations

from collections.abc import Iterator

from gridwright.errors import PuzzleError
from gridwright.questions.explain.repertoire import Level
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.kinds import Orbit, Piece
from gridwright.questions.generate.setting import Setting
from gridwright.questions.generate.tester import Grade, Tester

_GLANCE = 200  # conflicts, to spare the path a draft that has several answers


def without_unused(setting: Setting, tester: Tester) -> Setting:
    """Without the loose clues that no step of the finished path cites."""
    draft = setting.draft
    for orbit in draft.loose:
        if not orbit[0].kind.complete and not tester.uses(orbit) and not _is_last(draft, orbit):
            draft = draft.without([orbit])
    return setting.with_draft(draft)


def thinned(setting: Setting, tester: Tester, level: Level, ticks: int) -> Iterator[tuple[Setting, Tester]]:
    """Ever smaller drafts whose paths reach the end and are not too hard, for as long as the ticks last."""
    budget, most = setting.budget, setting.draft.plan.wishes.stars[1]
    deadline = budget.ticks + ticks
    order = _order(setting)
    for orbit in sorted(order, key=tester.uses):
        budget.check(f"removing spare clues: {len(setting.draft.pieces)} left")
        for smaller in _without(setting, orbit):
            if budget.ticks + tester.cost > deadline:
                return
            if smaller.has_rival(_GLANCE):
                continue
            path = smaller.tester()
            if path.go(level, smaller.answer) and _is_no_worse(path.grade, tester.grade, most):
                setting, tester = smaller, path
                yield setting, tester
                break


def _is_no_worse(grade: Grade, before: Grade, most: int) -> bool:
    return (grade.stars or 5) <= most and len(grade.unused) <= len(before.unused)


def barest(setting: Setting) -> Iterator[Setting]:
    """Ever smaller drafts with the same single answer, until no clue is spare."""
    for orbit in _order(setting):
        setting.budget.check(f"removing spare clues: {len(setting.draft.pieces)} left")
        if smaller := next((one for one in _without(setting, orbit) if one.has_rival() is False), None):
            yield (setting := smaller)


def _order(setting: Setting) -> list[Orbit]:
    """Givens go first, so that the other rules carry the puzzle. Clues at the break-in go last."""
    draft = setting.draft
    orbits = [orbit for orbit in draft.orbits if not orbit[0].kind.complete and orbit[0].kind.spot != "Strokes"]
    start = set(draft.plan.wishes.break_in)

    def rank(orbit: Orbit) -> tuple[bool, ...]:
        kind = orbit[0].kind
        at_start = any(start.intersection(piece.cells(draft.grid)) for piece in orbit)
        return at_start, kind.in_frame, not kind.is_givens or bool(draft.plan.weight(kind)), kind.listed_in is None

    return sorted(setting.random.sample(orbits, len(orbits)), key=rank)


def _is_last(draft: Draft, orbit: Orbit) -> bool:
    """Whether the orbit is all that is left of a kind that the puzzle is meant to have."""
    return not orbit[0].kind.is_givens and draft.count(orbit[0].kind) == len(orbit)


def _without(setting: Setting, orbit: Orbit) -> Iterator[Setting]:
    """The setting without the orbit. Where its absence matters, also with bare marks in its place."""
    draft, kind = setting.draft, orbit[0].kind
    if _is_last(draft, orbit):
        return
    if not kind.in_frame:
        yield setting.with_draft(draft.without([orbit]))
        return
    marks = [one for one in draft.plan.kinds if one.mark and one.listed_in and kind.spot == "Cell" and not kind.mark]
    bare = [tuple(Piece(one, ((one.parameters[0].name, piece.place),)) for piece in orbit) for one in marks]
    for smaller in (draft.without([orbit]), *[draft.without([orbit]).adding(instead) for instead in bare]):
        try:
            found = setting.reframed(smaller)
        except PuzzleError:
            continue
        if found:
            yield found
