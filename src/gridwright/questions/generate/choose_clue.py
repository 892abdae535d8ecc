"""Choosing the clue that gives a stalled path its most interesting small step."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.questions.explain.repertoire import Level
from gridwright.questions.generate.kinds import Kind, Orbit
from gridwright.questions.generate.places import Room, distances, lengths, shortened
from gridwright.questions.generate.prover import Answer
from gridwright.questions.generate.setting import LARGE, Setting
from gridwright.questions.generate.tester import Gain, Tester
from gridwright.questions.generate.values import has_words, seen_values

_OFFERS = 8  # that are compared for one clue
_FEWEST_OFFERS = 2
_LOOKING = 250_000  # ticks, after which the fewest will do
_IDLING = 1_200_000  # ticks that may go on clues which give no step, before givens are tried
_SHAPES = 40  # that are drawn to find those
_PLACES = 8  # open cells at which to look
_SMALL_STEP = 0.1  # of the whole answer. A clue gets no credit for giving away more.
_COVER = 0.5  # the share of the cells that lines and cages take, where givens can do the rest
_CHANGING = 0.35  # the share of the work that may go into changing the answer
_EARLY = 0.6  # of the answer
_GLANCE = 300  # conflicts
_NEAR_BREAK_IN = 2  # steps


class Offer(NamedTuple):
    """Pieces that could be added. They fit the `answer`; with none, it is not yet known whether any solution does."""

    orbit: Orbit
    interest: float
    answer: Answer | None


class Chooser:
    """Chooses the clues of one attempt."""

    def __init__(self, setting: Setting) -> None:
        self._started, self._changing = setting.budget.ticks, 0
        self._idle = self._idle_ticks = 0  # clues in a row that gave no step, and the work that they took
        self._blank = setting.tester() if setting.draft.plan.wishes.break_in else None
        if self._blank:
            self._blank.go(Level.SINGLES)

    def choose(self, setting: Setting, tester: Tester, kinds: Sequence[Kind], at: Sequence[Cell] = ()) -> Orbit | None:
        """Pieces that fit the setting's answer, which may have changed for them. By default `at` the path's front."""
        self._setting, self._tester, self._open = setting, tester, tester.open_cells()
        start = setting.budget.ticks
        for group, may_idle in self._groups(kinds):
            idle: list[Offer] = []
            for kind in group:
                offers = self._offers(kind, at)
                if orbit := self._take([offer for offer in offers if offer.interest]):
                    self._idle = self._idle_ticks = 0
                    return orbit
                idle += [offer for offer in offers if offer.answer]
            if may_idle and (orbit := self._telling(idle)):
                self._idle += 1
                self._idle_ticks += setting.budget.ticks - start
                return orbit
        return None

    def _groups(self, kinds: Sequence[Kind]) -> list[tuple[list[Kind], bool]]:
        """The kinds in the order to try them, and whether a clue will do that gives no step yet.

        The kind that is furthest below its share comes first. Givens come last, but before other kinds crowd the grid.
        """
        draft, random = self._setting.draft, self._setting.random
        plan, cap = draft.plan, draft.plan.wishes.givens
        if cap is not None and draft.givens + len(plan.symmetry) > cap:
            kinds = [kind for kind in kinds if not kind.is_givens]
        kinds = sorted(kinds, key=lambda kind: (draft.count(kind) + random.random()) / (plan.weight(kind) or 1))
        givens = [kind for kind in kinds if kind.is_givens and not plan.weight(kind)]
        others = [kind for kind in kinds if kind not in givens]
        if not givens:
            return [(others, self._idle_ticks < _IDLING or not plan.reserve)]
        if cap is not None and draft.givens > cap * self._tester.progress + cap / 3:  # they must last to the end
            return [(others, self._idle_ticks < _IDLING), (givens, True), (others, True)]
        if any(kind in plan.reserve for kind in givens):
            return [(others, False), (givens, True), (others, True)]
        roomy = [kind for kind in others if self._is_roomy(kind, len(others))]
        return [(roomy, self._idle < 2), (givens, False), (givens, True), (others, True)]

    def _is_roomy(self, kind: Kind, kinds: int) -> bool:
        draft = self._setting.draft
        cells = len(draft.grid.cells)
        if not draft.count(kind) or kind.complete:
            return True
        if self._setting.prover.hides(kind):  # such clues are as hard for a person as they are here
            return draft.count(kind) < kind.density * cells
        if kind.is_shape:
            return sum(len(piece.cells(draft.grid)) for piece in draft.pieces if piece.kind.is_shape) < _COVER * cells
        # A small example is crowded of necessity, so its density is no guide to a larger grid's.
        density = kind.density * min(1, draft.plan.source.grid.longest_line / draft.grid.longest_line)
        return draft.count(kind) < max(density, 0.22 / kinds) * cells

    def _front(self) -> list[Cell]:
        """Some open cells in sight, most of them beside what is known, or else as close to the break-in as can be."""
        draft, random, still_open = self._setting.draft, self._setting.random, self._open
        grid, lit = draft.grid, self._tester.lit
        cells = [cell for cell in still_open if lit is None or cell in lit] or list(lit or grid.cells)
        if start := draft.plan.wishes.break_in:
            away = distances(start, grid)
            return sorted(cells, key=lambda cell: away[cell] + random.uniform(0, 1.5))[:_PLACES]

        def known(cell: Cell) -> float:
            around = [cell, *grid.neighbours(cell)]
            return sum(1 - still_open.get(other, 0) for other in around) / len(around)

        return sorted(cells, key=lambda cell: random.expovariate(0.2 + known(cell)))[:_PLACES]

    def _offers(self, kind: Kind, at: Sequence[Cell]) -> list[Offer]:
        """If none gives a step, more are read from another answer."""
        setting, found = self._setting, list[Offer]()
        # Totals say most when they are extreme, and a random grid has few such.
        eager = kind.read is not None and (kind.is_shape or kind.complete) and "digits" in setting.draft.plan.answer
        for again in (False, True):
            near = at or self._front()
            if (eager or again) and kind.read and not kind.is_givens and not at:
                around = [near[0], *setting.draft.grid.neighbours(near[0], setting.draft.grid.tiling.touching)]
                area = [cell for cell in around if cell in self._open]
                near = [*area, *near] if area and self._change(area, ()) else near
            start = setting.budget.ticks
            for count, offer in enumerate(self._rated(kind, near), 1):
                found.append(offer)
                if count >= _OFFERS or (count >= _FEWEST_OFFERS and setting.budget.ticks - start > _LOOKING):
                    break
            if any(offer.interest and offer.answer for offer in found) or setting.budget.ticks - start > _LOOKING:
                break
        return found

    def _rated(self, kind: Kind, near: Sequence[Cell]) -> Iterator[Offer]:
        setting, untrue = self._setting, 0
        room = Room(setting.draft, setting.random)
        taken = {cell for piece in setting.draft.pieces for cell in piece.cells(setting.draft.grid)}
        copies = seen_values(kind) if has_words(kind) else []
        for n, placed in enumerate(self._placings(kind, near, room)):
            if n >= _OFFERS and setting.prover.hides(kind):
                return
            orbit = setting.read(placed)
            # A clue without a value fits few places in a given grid, so the grid may be changed to fit it.
            # So does one whose value is a list of words, since few lists but the input's own can be tried.
            hoped = not orbit and (copies or not kind.read) and not setting.prover.hides(kind) and self._may_change()
            if hoped and copies:
                placed = tuple(piece.reading(setting.random.choice(copies)) for piece in placed)
            if not orbit and (not hoped or untrue >= _OFFERS * 2 // 3):
                continue
            try:
                gain = self._tester.gain(orbit or placed)
            except PuzzleError:  # the rule cannot be used at this place
                continue
            if gain:
                untrue += not orbit
                interest = self._interest(orbit or placed, gain, taken)
                yield Offer(orbit or placed, interest, setting.answer if orbit else None)

    def _placings(self, kind: Kind, near: Sequence[Cell], room: Room) -> Iterator[Orbit]:
        if kind.layer and not (layer := self._setting.prover.model.layers[kind.layer]).exclusive:
            for free in room.points(kind, near):  # a line leaves a cell in two ways, and one may be known already
                true = self._setting.answer.filling.value
                ways = [token for token, test in layer.tokens(free[0].place).items() if true(test)]
                yield from ((free[0].reading(token), *free[1:]) for token in ways)
            return
        if not kind.is_shape:
            yield from room.points(kind, near, alone=kind.complete)
            return
        draft, taken = self._setting.draft, room.taken(kind)
        starts = [cell for cell in near if cell not in taken]
        starts = starts or [cell for cell in self._open if cell not in taken]
        least = lengths(kind, draft.grid, draft.plan.source.grid)[0]
        for n in range(_SHAPES if starts else 0):
            if orbit := room.shape(kind, starts[n % len(starts)]):
                yield orbit
                # A line that the answer breaks may be true for a part of its length.
                if kind.spot == "Line" and not kind.read and not self._setting.read(orbit):
                    shorter = (shortened(orbit, length) for length in range(len(orbit[0].place) - 1, least - 1, -1))
                    yield from islice(filter(self._setting.read, shorter), 1)

    def _interest(self, orbit: Orbit, gain: Gain, taken: set[Cell]) -> float:
        """A step is interesting if it leads on, is no mere given, and brings a clue to a bare part of the grid."""
        draft, kind = self._setting.draft, orbit[0].kind
        grid, cells = draft.grid, orbit[0].cells(draft.grid)
        interest = min(gain.in_all, _SMALL_STEP * self._tester.all_bits) ** 0.7
        if kind.is_shape and sum(cell in self._open for cell in cells) < 2:
            interest *= 0.3  # it would be a given in disguise
        around = {other for cell in cells for other in grid.neighbours(cell)}.difference(cells)
        interest *= 1 - 0.4 * len(around & taken) / max(1, len(around))
        if interest and self._blank:
            interest *= self._keeps_break_in(orbit, distances(draft.plan.wishes.break_in, grid))
        return float(interest * self._setting.random.uniform(0.8, 1))

    def _keeps_break_in(self, orbit: Orbit, away: Mapping[Cell, int]) -> float:
        """Far from the break-in, a clue should say little until the path has come to it."""
        assert self._blank
        grid = self._setting.draft.grid
        if min(away[cell] for piece in orbit for cell in piece.cells(grid)) < _NEAR_BREAK_IN:
            return 1
        alone = self._blank.gain(orbit)
        return 0.5 / (1 + (alone.at_once if alone else 0)) ** 2

    def _may_change(self) -> bool:
        return self._changing <= 200_000 + _CHANGING * (self._setting.budget.ticks - self._started)

    def _change(self, area: Sequence[Cell], wanted: Orbit) -> bool:
        budget = self._setting.budget
        before = budget.ticks
        changed = self._may_change() and self._setting.change_answer(area, wanted)
        self._changing += budget.ticks - before
        return changed

    def _take(self, offers: Sequence[Offer]) -> Orbit | None:
        for offer in sorted(offers, key=lambda offer: -offer.interest):
            if offer.answer:
                self._setting.go_over(offer.answer)
                return offer.orbit
            if self._change((), offer.orbit):
                return offer.orbit
        return None

    def _telling(self, offers: Sequence[Offer]) -> Orbit | None:
        """Of clues that give no step by themselves, one that at least rules out another answer, while there is one."""
        setting, prover = self._setting, self._setting.prover
        early = self._tester.progress < _EARLY and prover.session.size > LARGE  # asking is dear, and nearly any does
        for offer in offers:
            assert offer.answer
            setting.go_over(offer.answer)
            if early or prover.hides(offer.orbit[0].kind) or prover.can_fail(offer.orbit, setting.loose, _GLANCE):
                return offer.orbit
        if offers and not setting.has_rival(_GLANCE):
            return self._take(offers)
        return None
