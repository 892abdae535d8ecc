"""A draft together with an answer that fits it."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Sequence
from random import Random

from gridwright.budget import Budget
from gridwright.compile.build import Compiled
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Document
from gridwright.questions.generate import values
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.kinds import Kind, Orbit, Piece
from gridwright.questions.generate.places import Room
from gridwright.questions.generate.plan import widest_sum
from gridwright.questions.generate.prover import Answer, Prover
from gridwright.questions.generate.sampling import Sampler
from gridwright.questions.generate.tester import Tester

CONFLICTS = 3000  # for one question; a puzzle that needs more is too hard for a person anyway
LARGE = 40_000  # clauses


class Setting:
    """The answer may change, but always fits the draft, so what follows from the clues so far stays true.

    The prover holds the draft's frame.
    """

    def __init__(self, draft: Draft, answer: Answer, prover: Prover, random: Random) -> None:
        self.draft, self.answer, self.prover, self.random = draft, answer, prover, random
        self._sampler = Sampler(draft, prover, random)
        self._readings: dict[Piece, Piece | None] = {}

    @property
    def budget(self) -> Budget:
        return self.prover.budget

    @property
    def loose(self) -> list[Piece]:
        return [piece for orbit in self.draft.loose for piece in orbit]

    @classmethod
    def drawn(cls, draft: Draft, answer: Answer, sampler: Sampler, random: Random) -> Setting | None:
        """For an answer that the sampler has drawn, with every value read anew. None if it does not suit the rules."""
        setting = cls(draft, answer, sampler.prover, random)
        kinds = draft.plan.kinds
        everywhere = [kind for kind in kinds if kind.complete and not kind.is_addable]
        orbits = []
        for orbit in draft.orbits:
            kind = orbit[0].kind
            if kind in everywhere:
                continue
            found = orbit if kind.in_frame and not kind.read else setting.read(orbit)
            if found:
                orbits.append(found)
            elif kind.absence_matters:
                return None
        setting.draft = draft.without(draft.orbits).adding(*orbits)
        setting.fill_in(everywhere)
        if any(kind.absence_matters or kind.all_given for kind in draft.plan.known):
            return setting.reframed(setting.draft)
        return setting

    def reframed(self, draft: Draft, anew: bool = False) -> Setting | None:
        """For a draft with another frame, if the answer fits that too or, with `anew`, if another is easily found."""
        prover = Prover(compiled(draft.frame(), self.budget), self.budget)
        loose = [piece for orbit in draft.loose for piece in orbit]
        answer = prover.adopt(self.answer, loose)
        if anew and not answer:
            answer = Sampler(draft, prover, self.random).fitting(loose)
        return Setting(draft, answer, prover, self.random) if answer else None

    def with_draft(self, draft: Draft) -> Setting:
        """For a draft with the same frame, which the answer fits."""
        return Setting(draft, self.answer, self.prover, self.random)

    def fill_in(self, kinds: Iterable[Kind]) -> None:
        """Give these kinds a piece in every place that can have one."""
        for kind in kinds:
            room = Room(self.draft, self.random)
            for piece in (piece for orbit in room.points(kind, alone=True) for piece in orbit):
                if found := self.read((piece,)):
                    self.draft = self.draft.adding(found)
                    room.take(found)

    def read(self, orbit: Orbit) -> Orbit | None:
        """The pieces with the values that the answer gives them, if it can have such pieces."""
        found = []
        for piece in orbit:
            if piece not in self._readings:
                valued = values.read(piece, self.answer, self.prover, self.random)
                self._readings[piece] = None if valued and self._is_too_wide(valued) else valued
            if (valued := self._readings[piece]) is None:
                return None
            found.append(valued)
        return tuple(found)

    def _is_too_wide(self, piece: Piece) -> bool:
        """New marks can give a clue a far wider sum than the input has, as when they are read as one number."""
        plan = self.draft.plan
        return any(kind.mark for kind in plan.kinds) and widest_sum(self.prover.claims(piece)) > plan.widest_sum

    def change_answer(self, area: Sequence[Cell] = (), wanted: Orbit = ()) -> bool:
        """Go over to an answer that is drawn anew in the area, and that also fits the `wanted` pieces."""
        if answer := self._sampler.fitting([*self.loose, *wanted], area):
            self.go_over(answer)
        return answer is not None

    def go_over(self, answer: Answer) -> None:
        """Take another of the prover's answers that fits the draft."""
        if answer is not self.answer:
            self.answer, self._readings = answer, {}

    def has_rival(self, conflicts: int = CONFLICTS) -> bool | None:
        """Whether another answer fits the draft. None means that the conflicts ran out."""
        return self.prover.rival(self.answer, self.loose, conflicts)

    def tester(self, conflicts: int | None = None) -> Tester:
        """A new path through the draft."""
        if self.prover.session.size > LARGE:
            gc.collect()  # the last path's solvers are large too, and the collector cannot see that
        document, frame = self.draft.so_far(), self.prover.compiled
        same = document == frame.model.document and not self.draft.plan.kinds
        return Tester(frame if same else compiled(document, self.budget), self.budget, conflicts)


def compiled(document: Document, budget: Budget) -> Compiled:
    """The document compiled, with the work counted."""
    found = Compiled(document, budget)
    budget.spend(100 * len(found.model.claims) + 300 * len(found.model.clues))
    return found
