"""Questions about pieces, put to one solver that holds a draft's frame."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from gridwright.budget import Budget
from gridwright.compile.build import Compiled
from gridwright.grid.cells import Cell
from gridwright.ir.logic import all_of
from gridwright.meter import bulk_work
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.document import Fact
from gridwright.puzzle.listing import Listing
from gridwright.questions.explain.slots import Slot, Slots
from gridwright.questions.generate.kinds import Kind, Piece
from gridwright.solver.filling import Filling
from gridwright.solver.session import Session, Switch

_PINNED = 5000  # conflicts, for a question whose grid is known


def keyed(slots: Slots) -> Iterator[tuple[object, Slot]]:
    """Each slot, after what it is known by in every model of the same frame. Those that are alike are counted off."""
    seen: Counter[object] = Counter()
    for slot in slots.all:
        seen[key := (slot.layer, slot.kind, slot.cells, slot.tokens)] += 1
        yield (key, seen[key]), slot


class Answer:
    """A filled grid. Its facts can be pinned in any other prover of the same rules."""

    def __init__(self, prover: Prover, filling: Filling) -> None:
        self.filling, self._prover, self.model = filling, prover, (model := prover.model)
        layers = [layer for layer in model.layers.values() if layer.terms and not isinstance(layer, Listing)]
        with bulk_work():
            read = {layer.name: layer.read(filling.value) for layer in layers}
        self.tokens: Mapping[str, Mapping[Cell, str]] = {
            name: {cell: found.get(cell, ".") for cell in model.grid.cells} for name, found in read.items()
        }

    @cached_property
    def facts(self) -> list[Fact]:
        layers = self.model.layers
        return [fact for name, tokens in self.tokens.items() for fact in layers[name].facts(tokens)]

    @cached_property
    def options(self) -> Mapping[object, str]:
        """The token that the answer has in each slot of a solve path."""
        value = self.filling.value
        with bulk_work():
            pairs = ((key, zip(slot.tokens, slot.tests, strict=True)) for key, slot in keyed(self._prover.slots))
            return {key: next((token for token, test in some if value(test)), "") for key, some in pairs}


class Prover:
    """Pieces are switched on for each question, so a prover serves for as long as the frame stays the same."""

    def __init__(self, compiled: Compiled, budget: Budget) -> None:
        self.compiled, self.model, self.budget = compiled, compiled.model, budget
        self._claims: dict[Piece, list[Claim]] = {}
        self._hiding: set[Kind] = set()
        self.session = Session(self.model, budget)
        self._switches: dict[Piece, Switch] = {}
        self._exclusion: tuple[Answer, Switch] | None = None
        self._size = 0

    @cached_property
    def slots(self) -> Slots:
        with bulk_work():
            return Slots(self.model)

    def claims(self, piece: Piece) -> list[Claim]:
        if piece not in self._claims:
            clue = piece.clue(self.model.grid)
            found = self._claims[piece] = self.compiled.claims_of(clue, self.budget)
            self.budget.spend(100 + 30 * len(found))
            if self.compiled.hides(clue):
                self._hiding.add(piece.kind)
        return self._claims[piece]

    def hides(self, kind: Kind) -> bool:
        """Whether clues of the kind have been seen to make unknowns of their own, which only a solver can settle."""
        return kind in self._hiding

    def switch(self, piece: Piece) -> Switch:
        if piece not in self._switches:
            claims = self.claims(piece)
            self._switches[piece] = self.session.switch(claims)
        return self._switches[piece]

    def pins(self, facts: Iterable[Fact]) -> list[Switch]:
        layers = self.model.layers
        return [self.session.holds(layers[fact.layer].test(fact)) for fact in facts if fact.layer in layers]

    def solve(self, assumed: Sequence[Switch], conflicts: int) -> bool | None:
        session = self.session
        before = session.effort
        found = session.solve(assumed, conflicts)
        self.budget.spend(3 * (session.size - self._size) + 500)  # for encoding
        self._size = session.size
        self.budget.spend(self._size // 16 + (session.effort - before) * (20 + self._size // 1200))  # for searching
        return found

    def answer(self) -> Answer:
        """The grid that `solve` has just found."""
        self.budget.spend(20 * len(self.model.grid.cells))
        return Answer(self, self.session.filling())

    def adopt(self, answer: Answer, pieces: Iterable[Piece]) -> Answer | None:
        """Another prover's answer as this one's, if it fits the frame and the pieces."""
        return self.pinned(answer.facts, pieces, _PINNED)

    def pinned(self, facts: Iterable[Fact], pieces: Iterable[Piece], conflicts: int) -> Answer | None:
        """The answer with these facts, if one is found that fits the frame and the pieces."""
        return self.answer() if self.solve([*self.pins(facts), *map(self.switch, pieces)], conflicts) else None

    def excluding(self, answer: Answer) -> Switch:
        if not self._exclusion or self._exclusion[0] is not answer:
            self._exclusion = answer, self.session.exclude(answer.filling)
        return self._exclusion[1]

    def rival(self, answer: Answer, pieces: Iterable[Piece], conflicts: int) -> bool | None:
        """Whether another answer fits the pieces. None means that the conflicts ran out."""
        return self.solve([self.excluding(answer), *map(self.switch, pieces)], conflicts)

    def can_fail(self, orbit: Iterable[Piece], pieces: Iterable[Piece], conflicts: int) -> bool:
        """Whether an answer is found that fits the pieces, but not those of the orbit, which may hide nothing."""
        whole = all_of([claim.whole for piece in orbit for claim in self.claims(piece) if not claim.structural])
        return bool(self.solve([-self.session.holds(whole), *map(self.switch, pieces)], conflicts))

    def failing(self, piece: Piece, answer: Answer) -> list[Claim]:
        """The piece's claims that the answer breaks. This is right only for a kind that hides nothing."""
        truth = answer.filling.checker.truth
        claims = [claim for claim in self.claims(piece) if not claim.structural]
        self.budget.spend(10 + 10 * len(claims))
        with bulk_work():
            return [claim for claim in claims if truth(claim.guard) and not truth(claim.test)]

    def holds(self, piece: Piece, answer: Answer) -> bool:
        if not self.hides(piece.kind):
            self.claims(piece)
        if not self.hides(piece.kind):
            return not self.failing(piece, answer)
        # Every clue that a model has read leaves its unknowns in the solver, so a mere candidate gets a model apart.
        apart = Prover(Compiled(self.model.document, self.budget), self.budget)
        return apart.adopt(answer, [piece]) is not None
