"""Changing a draft where its path has stalled and no clue can be added."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from gridwright.grid.cells import Cell
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.places import distances
from gridwright.questions.generate.regions import RegionStyle
from gridwright.questions.generate.sampling import Sampler
from gridwright.questions.generate.setting import Setting

_BORDER_MOVES = 6  # that are tried for one that the answer fits
_NEW_ANSWER = 0.3  # the chance that they are tried on another answer


class Reviser:
    """Proposes changes. `has_layout` says that some clues cannot be added one by one, as regions cannot."""

    def __init__(self, draft: Draft, sampler: Sampler) -> None:
        plan = draft.plan
        self._sampler: Sampler | None = sampler
        self._style = RegionStyle(plan.outlines, plan.outlined, draft.grid) if plan.outlines else None
        self._redraws = any(not kind.is_addable and kind.spot != "Strokes" for kind in plan.kinds)
        self.has_layout = bool(self._redraws or (self._style and self._style.can_move))

    def revised(self, setting: Setting, still_open: Mapping[Cell, float]) -> Setting | None:
        """The setting with one change, near one of the open cells."""
        draft, random = setting.draft, setting.random
        cells = list(still_open) or list(draft.grid.cells)

        def known(cell: Cell) -> float:
            return sum(1 - still_open.get(other, 0) for other in (cell, *draft.grid.neighbours(cell)))

        cells.sort(key=lambda cell: random.expovariate(0.5 + known(cell)))
        ways = [self._move_border] if self._style and self._style.can_move else []
        if self._redraws:
            ways += [self._redraw]
        if any(orbit[0].kind.is_addable for orbit in draft.orbits):
            ways += [self._take_back]
        return random.choice(ways or [self._redraw])(setting, cells)

    def _take_back(self, setting: Setting, cells: Sequence[Cell]) -> Setting:
        """Without the clues nearest to the first cell, so that others can take their place."""
        draft, random = setting.draft, setting.random
        away = distances(cells[:1], draft.grid)
        orbits = [orbit for orbit in draft.orbits if orbit[0].kind.is_addable]
        orbits.sort(key=lambda orbit: min(away[c] for p in orbit for c in p.cells(draft.grid)) + 2 * random.random())
        return setting.with_draft(draft.without(orbits[: random.choice((1, 2, 2, 3, 4))]))

    def _redraw(self, setting: Setting, cells: Sequence[Cell]) -> Setting | None:
        """With the answer, and the marks that go with it, drawn anew around the first cell."""
        draft, random = setting.draft, setting.random
        self._sampler = self._sampler or Sampler.of(draft, setting.budget, random)
        away, reach = distances(cells[:1], draft.grid), random.choice((1, 2, 2, 3))
        area = [cell for cell in draft.grid.cells if away[cell] <= reach]
        drawn = self._sampler.redraw(draft, setting.answer, area)
        return drawn and Setting.drawn(*drawn, self._sampler, random)

    def _move_border(self, setting: Setting, cells: Sequence[Cell]) -> Setting | None:
        """With open cells handed to other regions, in a way that the answer still fits."""
        assert self._style
        draft = setting.draft
        if setting.random.random() < _NEW_ANSWER:  # each answer allows only some moves
            setting.change_answer(cells[:_BORDER_MOVES])
        placed = [orbit for orbit in draft.orbits if orbit[0].kind.within]
        for regions in islice(self._style.moves(draft.regions, cells, setting.random), _BORDER_MOVES):
            if found := setting.reframed(replace(draft.without(placed), regions=regions)):
                self._sampler = None
                return found
        return None
