"""Adding clues until one answer is left. Each rival answer shows where the next clue is needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from gridwright.budget import Budget
from gridwright.compile.build import Compiled
from gridwright.grid.cells import Cell
from gridwright.questions.generate import values
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.kinds import Kind, Orbit, Piece
from gridwright.questions.generate.places import Room
from gridwright.questions.generate.prover import Answer, Prover
from gridwright.questions.generate.regions import Manner
from gridwright.questions.generate.relabelling import Exchange, exchanged, exchanges
from gridwright.questions.generate.sampling import Sampler, cover

CONFLICTS = 3000  # for one question; a puzzle that needs more is too hard for a person anyway
_SHAPES = 60  # tries at a shape that tells two answers apart


class Setter:
    """One attempt at a puzzle: a draft, the answer that it is to have, and a prover for its frame."""

    def __init__(self, draft: Draft, answer: Answer, sampler: Sampler, budget: Budget, random: Random) -> None:
        self.draft, self.answer, self.budget, self.random = draft, answer, budget, random
        self._sampler: Sampler | None = sampler
        self._readings: dict[Piece, Piece | None] = {}
        self._record = 0
        self.prover: Prover
        self.open_cells: list[Cell] = []  # where the last two answers differed
        self.unseen: set[Exchange] = set()  # exchanges of digits that no clue could tell from the answer

    @property
    def loose(self) -> list[Piece]:
        return [piece for orbit in self.draft.loose for piece in orbit]

    def begin(self) -> bool:
        """Give the draft its first pieces. False if the answer does not suit the rules after all."""
        if not self._take(self.draft, self.answer):
            return False
        shapes = [kind for kind in self._free_kinds() if kind.is_shape and kind.read]
        self._spread(shapes, self.draft.grid.cells)
        for kind in self._free_kinds():
            if not kind.is_givens and not self.draft.count(kind):
                self._add_first(self._candidates(kind, self.draft.grid.cells))
        return True

    def _free_kinds(self) -> list[Kind]:
        return [kind for kind in self.draft.plan.kinds if not kind.in_frame and not kind.complete]

    def _take(self, draft: Draft, answer: Answer) -> bool:
        """Go over to another answer, reading every value anew."""
        saved = self.draft, self.answer, getattr(self, "prover", None), self._readings
        if self._go_over(draft, answer):
            return True
        self.draft, self.answer, prover, self._readings = saved
        if prover:
            self.prover = prover
        return False

    def _go_over(self, draft: Draft, answer: Answer) -> bool:
        plan = draft.plan
        framed = any(kind.tied or kind.all_given for kind in plan.kinds)
        stale = [orbit for orbit in draft.orbits if orbit[0].kind.read or orbit[0].kind.complete]
        self.draft, self._readings = draft.without(stale), {}
        if framed:
            assert self._sampler
            self.prover, self.answer = self._sampler.prover, answer
        elif not self._adopt(answer, hasattr(self, "prover")):
            return False
        for orbit in stale:
            found = None if orbit[0].kind.complete else self._read(orbit)
            if not found and orbit[0].kind.tied:
                return False
            self.draft = self.draft.adding(found) if found else self.draft
        for kind in plan.kinds:
            room = Room(self.draft, self.random)
            for orbit in room.points(kind) if kind.complete else ():
                for piece in orbit:
                    if found := self._read((piece,)):
                        self.draft = self.draft.adding(found)
                room.take(orbit) if found else None
        return not framed or self._adopt(answer, False)

    def _adopt(self, answer: Answer, same_frame: bool) -> bool:
        if not same_frame:
            self.prover = Prover(Compiled(self.draft.frame(), self.budget), self.budget)
        adopted = self.prover.adopt(answer, self.loose)
        self.answer = adopted or self.answer
        return adopted is not None

    def _read(self, orbit: Orbit) -> Orbit | None:
        found = []
        for piece in orbit:
            if piece not in self._readings:
                self._readings[piece] = values.read(piece, self.answer, self.prover, self.random)
            if (valued := self._readings[piece]) is None:
                return None
            found.append(valued)
        return tuple(found)

    def strength(self, orbit: Orbit) -> float:
        """How much the pieces show at a glance, as an extreme sum does. Such clues give a solver somewhere to start."""
        return self.prover.reach(orbit) / sum(len(piece.cells(self.draft.grid)) for piece in orbit)

    def _spread(self, kinds: Sequence[Kind], cells: Sequence[Cell]) -> None:
        """Cover the cells with shapes, corners first so that few are stranded."""
        draft, random = self.draft, self.random
        room, grid = Room(draft, random), draft.grid
        shapes = sum(kind.is_shape for kind in draft.plan.kinds)
        tiled = not draft.plan.givens and shapes == len(kinds) and all(kind.spot == "Cells" for kind in kinds)
        wanted = len(cells) * (1 if tiled else cover(draft) * len(kinds) / max(1, shapes))
        queue = random.sample(cells, len(cells))
        while queue and kinds and wanted > 0:
            kind = random.choice(kinds)
            taken = room.taken(kind)
            free = [cell for cell in queue if cell not in taken] or queue
            start = min(free, key=lambda c: sum(d not in taken for d in grid.neighbours(c))) if tiled else free[0]
            queue.remove(start)
            offers = dict.fromkeys(room.shape(kind, start) for _ in range(8))
            true = list(islice((found for offer in offers if offer and (found := self._read(offer))), 4))
            if orbit := max(true, key=self.strength, default=None):
                self.draft = self.draft.adding(orbit)
                room.take(orbit)
                wanted -= sum(len(piece.cells(grid)) for piece in orbit)

    def _candidates(self, kind: Kind, near: Sequence[Cell], crowding: bool = False) -> Iterator[Orbit]:
        """New orbits that are true of the answer."""
        room = Room(self.draft, self.random)
        tries = _SHAPES if kind.read else 4 * _SHAPES
        shapes = (room.shape(kind, self.random.choice(near), crowding) for _ in range(tries))
        for n, offer in enumerate(shapes if kind.is_shape else room.points(kind, near)):
            if n >= 8 and self.prover.hides(kind):
                return
            if offer and (orbit := self._read(offer)):
                yield orbit

    def _add_first(self, orbits: Iterator[Orbit]) -> bool:
        orbit = next(orbits, None)
        self.draft = self.draft.adding(orbit) if orbit else self.draft
        return orbit is not None

    def _telling(self, orbits: Iterator[Orbit], rival: Answer | None) -> Iterator[Orbit]:
        return (o for o in orbits if not rival or not all(self.prover.holds(piece, rival) for piece in o))

    def trade_givens(self, draft: Draft) -> bool:
        """Go back to a pruned draft, take two givens from it, and make it unique again."""
        givens = [orbit for orbit in draft.loose if orbit[0].kind.is_givens]
        self.draft = draft.without(self.random.sample(givens, min(2, len(givens))))
        self.prover.restart()
        return self._take(self.draft, self.answer) and self.settle()

    def settle(self) -> bool:
        """Work until the answer is unique. False once many changes of mind have not helped."""
        plan = self.draft.plan
        patience = 3 * len(self.draft.grid.cells) if plan.kinds or plan.outlines else 0
        looked = bool(plan.givens) or "digits" not in plan.answer or not patience
        while (found := self.prover.rival(self.answer, self.loose, CONFLICTS)) is not False:
            rival = self.prover.answer() if found else None
            cells = self.answer.differences(rival) if rival else []
            self.open_cells = cells or self.open_cells
            cells = cells or self.random.sample(self.draft.grid.cells, len(self.draft.grid.cells) // 3 + 1)
            if self._tell(rival, cells):
                # A wide difference or a question too hard to answer will take several clues, and asking is dear.
                for cell in self.random.sample(cells, len(cells) // 12):
                    self._tell(rival, [cell])
                continue
            if not looked:
                looked, self.unseen = True, set(filter(self._is_unseen, exchanges(self.answer)))
            patience -= 1 if rival else 10
            if patience < 0 or self.unseen:
                return False
            if not (rival and (self._move_border(rival, cells) or self._refit(rival, cells))):
                patience += self._shake(cells)
        return True

    def _is_unseen(self, exchange: Exchange) -> bool:
        if not (rival := self.prover.pinned(exchanged(self.answer, exchange), self.loose, CONFLICTS)):
            return False
        offers = (self._candidates(kind, self.draft.grid.cells, crowding=True) for kind in self._free_kinds())
        return not any(next(self._telling(islice(orbits, 30), rival), None) for orbits in offers)

    def _tell(self, rival: Answer | None, cells: Sequence[Cell]) -> bool:
        """Add a piece that the rival breaks. Givens come last, but before other kinds crowd the grid."""
        draft, plan = self.draft, self.draft.plan
        kinds = [kind for kind in self._free_kinds() if not kind.is_givens]
        kinds.sort(key=lambda kind: (draft.count(kind) + 1) / (kind.density or 0.1) * self.random.uniform(0.5, 1))
        givens = [kind for kind in self._free_kinds() if kind.is_givens]
        if givens and plan.wishes.givens is None:
            most = {k: 0 if k.is_shape else max(1.3 * k.density, 0.3 / len(kinds)) for k in kinds}
            roomy = [kind for kind in kinds if draft.count(kind) < most[kind] * len(draft.grid.cells)]
            kinds = [*roomy, *givens, *[kind for kind in kinds if kind not in roomy]]
        else:
            kinds += givens
        return any(self._add_first(self._telling(self._candidates(kind, cells), rival)) for kind in kinds)

    def enrich(self) -> bool:
        """Add a piece that the answer does not need, to make the puzzle easier."""
        cap, near = self.draft.plan.wishes.givens, [self.random.choice(self.draft.grid.cells)]
        room = cap is None or self.draft.count(self.draft.plan.givens) + len(self.draft.plan.symmetry) <= cap
        kinds = [kind for kind in self._free_kinds() if room or not kind.is_givens]
        return any(self._add_first(self._candidates(kind, near)) for kind in self.random.sample(kinds, len(kinds)))

    def _refit(self, rival: Answer, cells: Sequence[Cell]) -> bool:
        """Put in a shape that the rival breaks, in place of those in its way."""
        kinds = [kind for kind in self._free_kinds() if kind.is_shape]
        if not kinds or self.random.random() < 0.15:
            return False
        kind, room = self.random.choice(kinds), Room(self.draft, self.random)
        offers = islice(self._telling(self._candidates(kind, cells, crowding=True), rival), 5)
        allowed = [orbit for orbit in offers if all(other in self.draft.loose for other in room.in_the_way(orbit))]
        if not allowed:
            return False
        orbit = min(allowed, key=lambda orbit: len(room.in_the_way(orbit)))
        gone = room.in_the_way(orbit)
        self.draft = self.draft.without(gone).adding(orbit)
        freed = [cell for other in gone for piece in other for cell in piece.cells(self.draft.grid)]
        self._spread([kind for kind in kinds if kind.read], freed)
        return True

    def _move_border(self, rival: Answer, cells: Sequence[Cell]) -> bool:
        """Hand a cell to another region, so that the answer still fits and the rival does not."""
        draft, plan = self.draft, self.draft.plan
        if not plan.outlines or any(kind.within for kind in plan.kinds):
            return False
        manner = Manner(plan.outlines, plan.outlined, draft.grid)
        for regions in islice(manner.moves(draft.regions, cells, self.random), 12):
            changed = replace(draft, regions=regions)
            prover = Prover(Compiled(changed.frame(), self.budget), self.budget)
            if (answer := prover.adopt(self.answer, self.loose)) and not prover.adopt(rival, self.loose):
                self.draft, self.prover, self.answer, self._sampler = changed, prover, answer, None
                return True
        return False

    def _shake(self, cells: Sequence[Cell]) -> bool:
        """Draw the answer anew around a place where it is open. True if its clues now show more than ever before."""
        grid, random = self.draft.grid, self.random
        self._sampler = self._sampler or Sampler(self.draft, self.budget, random)
        centres = random.sample(cells, min(len(cells), 4)) if len(cells) <= 6 else [random.choice(cells)]
        reach = random.choice((1, 2, 2, 3, 4) if len(centres) > 1 else (2, 3, 4))
        area = [c for c in grid.cells if any(abs(c.row - d.row) + abs(c.col - d.col) <= reach for d in centres)]
        before = self.draft, self.answer, self._readings
        # Clues that stand everywhere cannot be added to, so only a better answer brings the puzzle closer.
        climbing = any(kind.complete and not kind.all_given for kind in self.draft.plan.kinds)
        shown = self.prover.reach(self.loose) if climbing else 0
        if not (drawn := self._sampler.redraw(self.draft, self.answer, area)) or not self._take(*drawn) or not climbing:
            return False
        if (now := self.prover.reach(self.loose)) < shown - random.expovariate(0.4):
            self.draft, self.answer, self._readings = before
        record, self._record = now > self._record, max(now, self._record)
        return record
