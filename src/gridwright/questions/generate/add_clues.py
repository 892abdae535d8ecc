"""Setting forwards: the solve path runs, and wherever it stalls, it is given the clue that it needs."""

from __future__ import annotations

import gc
from collections.abc import Sequence

from gridwright.grid.cells import Cell
from gridwright.questions.explain.repertoire import Level
from gridwright.questions.generate.choose_clue import Chooser
from gridwright.questions.generate.kinds import Kind, Orbit
from gridwright.questions.generate.relabelling import Exchange, unseen_exchange
from gridwright.questions.generate.revise import Reviser
from gridwright.questions.generate.sampling import Sampler
from gridwright.questions.generate.setting import Setting

_LEVELS = {"easy": Level.PAIRS, None: Level.TOTALS, "medium": Level.PATTERNS, "hard": Level.CHAINS}
_REVISIONS = 12  # in a row that lead no further, before giving up
_LAYOUT_REVISIONS = 1.5  # for each cell
_LAYOUT_EFFORT = 6  # times the usual
_HALFWAY = 0.4  # of the answer. A path that gets so far can probably do without chains.
_LITTER = 3_000_000  # ticks between collections of garbage
_SETBACK = 0.004  # of the answer, which a change of layout may well lose


class Setter:
    """One attempt at a puzzle. `level` is that of the hardest steps which the path may take."""

    def __init__(self, setting: Setting, sampler: Sampler, hurried: bool) -> None:
        """Clues that are a layout get the help of givens only if the search is `hurried`."""
        plan = setting.draft.plan
        self.setting, self.level = setting, _LEVELS[plan.wishes.difficulty]
        self.tester = setting.tester()
        self.unseen: Exchange | None = None  # an exchange of digits that no clue can tell from the answer
        self._kinds = [kind for kind in plan.kinds if kind.is_addable]
        self._chooser, self._reviser = Chooser(setting), Reviser(setting.draft, sampler)
        self._is_layout = self._reviser.has_layout or any(kind.complete for kind in plan.kinds)
        self._reserve = list(plan.reserve) if hurried or not self._is_layout else []
        self._furthest = 0.0
        self._failures = 0
        self._collected = setting.budget.ticks

    def finish(self, effort: int) -> bool:
        """Work until the path reaches the end. False if it cannot. `effort` is the ticks that a puzzle should take."""
        budget = self.setting.budget
        deadline: int | None = None
        while not self._go():
            if self.tester.is_broken:
                return False
            if self._add(self._kinds):
                continue
            if deadline is None:
                deadline = budget.ticks + effort * (_LAYOUT_EFFORT if self._is_layout else 1 if self._reserve else 3)
                self._look_for_exchange()
            if self._is_layout and self.tester.progress > self._furthest:  # a layout is worth work while it gains
                deadline = max(deadline, budget.ticks + effort * _LAYOUT_EFFORT * 2)
            if not self.unseen and self._has_patience() and budget.ticks < deadline:
                self._revise()
            elif self.level < Level.CHAINS and self.setting.has_rival() is False:
                self.level = Level.CHAINS
            elif self._reserve:
                self._kinds.append(self._reserve.pop(0))
                self.unseen, self._failures = None, 0
            else:
                return False
        return True

    def _go(self) -> bool:
        """Whether the path reaches the end, and there is no other answer."""
        setting, tester = self.setting, self.tester
        solved = tester.go(self.level, setting.answer)
        if setting.budget.ticks > self._collected + _LITTER:
            gc.collect()  # the solvers and tables of earlier paths are large, and the collector cannot see that
            self._collected = setting.budget.ticks
        cells = len(setting.draft.grid.cells)
        setting.budget.check(f"setting: the solve path has reached {cells - len(tester.open_cells())} of {cells} cells")
        # A path does not enter colours whose names are free, though they must be unique but for those names.
        return solved and not (setting.draft.plan.renamed and setting.has_rival())

    def _add(self, kinds: Sequence[Kind], at: Sequence[Cell] = ()) -> bool:
        if not (orbit := self._chooser.choose(self.setting, self.tester, kinds, at)):
            return False
        setting = self.setting
        if setting.prover.hides(orbit[0].kind):  # it was judged apart, so the answer's hidden values may not suit it
            if not (answer := setting.prover.adopt(setting.answer, [*setting.loose, *orbit])):
                return False
            setting.go_over(answer)
        self._place(orbit)
        return True

    def _place(self, orbit: Orbit) -> None:
        self.setting.draft = self.setting.draft.adding(orbit)
        if not self.tester.add(orbit):
            self.start_again()

    def start_again(self, setting: Setting | None = None) -> None:
        """Have the path begin anew, with all the clues in sight."""
        self.setting = setting or self.setting
        self.tester = self.setting.tester()

    def _look_for_exchange(self) -> None:
        plan = self.setting.draft.plan
        if "digits" in plan.answer and not plan.has_givens and not self._reviser.has_layout:
            self.unseen = unseen_exchange(self.setting, self._kinds)

    def _has_patience(self) -> bool:
        draft = self.setting.draft
        if (progress := self.tester.progress) > self._furthest + 1e-9:
            self._furthest, self._failures = progress, 0
        self._failures += 1
        if self._is_layout:
            if not self._kinds and self._failures > _REVISIONS * (6 if self._furthest > _HALFWAY else 1):
                self.level = Level.CHAINS  # with a layout as the only clue, some steps must take in several parts of it
            return self._failures <= _LAYOUT_REVISIONS * len(draft.grid.cells)
        return bool(self._kinds) and self._failures <= _REVISIONS

    def _revise(self) -> None:
        """Make a change. One of the layout is kept only if the path then gets about as far."""
        before, path = self.setting, self.tester
        if not (setting := self._reviser.revised(before, path.open_cells())):
            return
        self.start_again(setting)
        if len(setting.loose) >= len(before.loose):
            self.tester.go(self.level, setting.answer)
            setback = _SETBACK * (1 + self._failures / _REVISIONS)  # a dead end is left by going back
            if self.tester.progress < path.progress - before.random.expovariate(1 / setback):
                self.setting, self.tester = before, path

    def complete(self) -> None:
        """Add what the puzzle must have though the path did without: a clue of each kind, and those in every place."""
        setting = self.setting
        setting.fill_in(kind for kind in self._kinds if kind.complete)
        lacking = [kind for kind in self._kinds if not kind.is_givens and not setting.draft.count(kind)]
        if lacking and not setting.draft.plan.wishes.keep:
            self.start_again()
            self.tester.go(Level.SINGLES)
            for kind in lacking:
                self._add([kind], setting.random.sample(setting.draft.grid.cells, 1))

    def ease(self, clues: int) -> bool:
        """Add clues where the finished path is hardest. False if there is no room for any."""
        places = self.tester.hardest_places()
        self.start_again()
        self.tester.go(Level.SINGLES)
        added = sum(self._add(self._kinds, [cell]) for cell in places[:clues])
        self.start_again()
        return added > 0
