"""Changing a draft where its path has stalled and no clue can be added."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from gridwright.grid.cells import Cell
from gridwright.grid.labels import relabelled
from gridwright.puzzle.layers import EMPTY
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.places import distances
from gridwright.questions.generate.regions import Regions, RegionStyle
from gridwright.questions.generate.sampling import Sampler
from gridwright.questions.generate.setting import Setting

_BORDER_MOVES = 6  # that are tried for one that an answer fits
_NEW_ANSWER = 0.3  # the chance that they are tried on another answer
_SPLIT, _RECUT, _BLANKS = 0.15, 0.2, 0.7  # the chances of a region cut in two, two cut anew, and blank cells moved
_GOING_BACK = 0.2  # the chance that regions may be tried a second time
_SPLITS = 20  # that fail in a row before they are tried half as often
_BLANKS_A_MOVE = 8  # open blank cells, for each further one that may move


class Reviser:
    """Proposes changes. `has_layout` says that some clues cannot be added one by one, as regions cannot."""

    def __init__(self, draft: Draft, sampler: Sampler) -> None:
        plan = draft.plan
        self._sampler: Sampler | None = sampler
        self._style = RegionStyle(plan.outlines, plan.outlined, draft.grid) if plan.outlines else None
        self._redraws = any(not kind.is_addable and kind.spot != "Strokes" for kind in plan.kinds)
        self._failed_splits = 0  # in a row. Some rules need just so many regions.
        self._layouts: set[frozenset[tuple[Cell, str]]] = set()
        self._everywhere = any(kind.complete and kind.is_addable for kind in plan.kinds)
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
        if self._everywhere:
            ways += [partial(self._redraw_few, still_open)]
        if any(orbit[0].kind.is_addable and not orbit[0].kind.complete for orbit in draft.orbits):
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
        grid = setting.draft.grid
        away, reach = distances(cells[:1], grid), setting.random.choice((1, 2, 2, 3))
        return self._redrawn(setting, [cell for cell in grid.cells if away[cell] <= reach])

    def _redraw_few(self, still_open: Mapping[Cell, float], setting: Setting, cells: Sequence[Cell]) -> Setting | None:
        """Where every place has its clue, only another answer gives other clues. A small change spoils few of them."""
        grid, random = setting.draft.grid, setting.random
        away = distances(cells[:1], grid)
        near = sorted(grid.cells, key=lambda cell: away[cell] + (cell not in still_open) + random.random())
        return self._redrawn(setting, near[: random.choice((1, 2, 3, 4, 4, 6))])

    def _redrawn(self, setting: Setting, area: Sequence[Cell]) -> Setting | None:
        draft, random = setting.draft, setting.random
        self._sampler = self._sampler or Sampler.of(draft, setting.budget, random)
        drawn = self._sampler.redraw(draft, setting.answer, area)
        if not drawn or (drawn[1].tokens == setting.answer.tokens and set(drawn[0].orbits) == set(draft.orbits)):
            return None
        return Setting.drawn(*drawn, self._sampler, random)

    def _move_border(self, setting: Setting, cells: Sequence[Cell]) -> Setting | None:
        """With open cells handed to other regions, or to a new one, in a way that some answer still fits."""
        draft = setting.draft
        if setting.random.random() < _NEW_ANSWER:  # each answer allows only some moves
            setting.change_answer(cells[:_BORDER_MOVES])
        placed = [orbit for orbit in draft.orbits if orbit[0].kind.within]
        layouts = map(relabelled, filter(None, self._borders(setting, cells)))
        may_repeat = bool(draft.orbits) or setting.random.random() < _GOING_BACK
        for regions in islice((one for one in layouts if self._is_new(one) or may_repeat), _BORDER_MOVES):
            found = setting.reframed(replace(draft.without(placed), regions=regions), anew=True)
            if len(set(regions.values())) > len(set(draft.regions.values())):
                self._failed_splits = 0 if found else self._failed_splits + 1
            if found:
                self._sampler = None
                return found
        return None

    def _is_new(self, regions: Regions) -> bool:
        """Without other clues, the same regions would give the same path again."""
        layout, count = frozenset(regions.items()), len(self._layouts)
        self._layouts.add(layout)
        return len(self._layouts) > count

    def _borders(self, setting: Setting, cells: Sequence[Cell]) -> Iterator[Regions | None]:
        assert self._style
        regions, random = setting.draft.regions, setting.random
        sprawls = sum(label == regions[cells[0]] for label in regions.values()) > self._style.most
        splitting = _SPLIT * (3 if sprawls else 1) / (1 + self._failed_splits / _SPLITS)
        if random.random() < splitting:
            yield from (self._style.split(regions, cell, random) for cell in cells)
        elif random.random() < _RECUT:
            yield from (self._style.recut(regions, cell, cells, random) for cell in cells)
        elif random.random() < _BLANKS:
            yield self._blanks_moved(setting, cells)
        yield from self._style.moves(regions, cells, random)

    def _blanks_moved(self, setting: Setting, cells: Sequence[Cell]) -> Regions | None:
        """The answer seldom minds where its blank cells belong, so several can move for the price of one path."""
        assert self._style
        draft, random = setting.draft, setting.random
        layers = [tokens for name, tokens in setting.answer.tokens.items() if name in draft.plan.answer]
        blank = [cell for cell in cells if all(tokens[cell] == EMPTY for tokens in layers)]
        filled = [cell for cell in draft.grid.cells if any(tokens[cell] != EMPTY for tokens in layers)]
        regions = draft.regions
        for _ in range(random.randint(1, 2 + len(blank) // _BLANKS_A_MOVE)):
            near = [cell for cell in blank if regions[cell] == draft.regions[cell]][: 4 + len(blank) // 3]
            moves = self._style.moves(regions, near, random)
            regions = next((new for new in moves if all(new[c] == draft.regions[c] for c in filled)), regions)
        return None if regions is draft.regions else regions
