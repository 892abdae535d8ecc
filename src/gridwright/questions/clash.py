"""A minimal set of clues that has no solution."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gridwright.budget import Budget, OutOfTime
from gridwright.language.clue import Clue
from gridwright.puzzle.model import Model
from gridwright.questions.deletion import reread
from gridwright.questions.narrowing import Narrowing
from gridwright.questions.others import Others
from gridwright.questions.removal import Member, is_its_member, members
from gridwright.solver.session import Session


class Narrowed(NamedTuple):
    """Clues that have no solution, and those of them that have not been judged."""

    clues: tuple[Clue, ...]
    undecided: tuple[Clue, ...]


def _signature(clue: Clue) -> object:
    return clue.rule, frozenset(clue.cells), repr(clue.as_json().get("args"))


class Clash:
    """Narrows down the clues of a puzzle with no solution.

    A clue that is left out says nothing, even where deleting it would: the other clues keep their claims as they are.
    `looser` is a model in which the same clues allow more, yet still have no solution. The clash then holds there too.
    """

    def __init__(self, model: Model, budget: Budget, looser: Model | None = None) -> None:
        self._twins = {_signature(clue): clue for clue in model.clues} if looser else {}
        if looser and any(_signature(clue) not in self._twins for clue in looser.clues):
            looser = None
        self._own, self._model, self._budget = model, looser or model, budget

    def find(self) -> Narrowed:
        """The clash, as small as there was time to make it."""
        return deque(self.stages(), maxlen=1)[0]

    def stages(self, others: Others | None = None) -> Iterator[Narrowed]:
        """Ever smaller clashes, of which the last is final. If it takes long, `others` judge the clues."""
        is_stated = self._model is self._own
        narrowing = Narrowing(self._model, self._budget, verified=is_stated)

        def so_far() -> Narrowed:
            return Narrowed(self._in_own(narrowing.clues), self._in_own(narrowing.doubted))

        try:
            for _ in narrowing.steps(others if is_stated else None):
                if narrowing.doubted:
                    yield so_far()
        except OutOfTime:
            yield so_far()
            return
        clash = self._in_own(narrowing.clues or self._makers_of_unknowns())
        with suppress(OutOfTime):
            clash = self._down_to_members(clash)
        yield Narrowed(clash, ())

    def _makers_of_unknowns(self) -> list[Clue]:
        """The clash if the unknowns cannot even be formed."""
        return list(dict.fromkeys(claim.clue for claim in self._model.claims if claim.structural and claim.clue))

    def _in_own(self, clues: Sequence[Clue]) -> tuple[Clue, ...]:
        return tuple(clue if self._model is self._own else self._twins[_signature(clue)] for clue in clues)

    def _down_to_members(self, clash: tuple[Clue, ...]) -> tuple[Clue, ...]:
        """Of a clue that lists many signs, only those that the clash needs."""
        found: list[Clue] = []
        gone: list[Member] = []
        for clue in clash:
            listed = members(clue, self._own.document)
            if not listed or is_its_member(clue, listed) or self._still_clashes(clash, [*gone, *listed]):
                found.append(clue)  # its signs are not to blame
                continue
            for member in listed:
                if self._still_clashes(clash, [*gone, member]):
                    gone.append(member)
            found += [member for member in listed if member not in gone]
        return tuple(found)

    def _still_clashes(self, clash: tuple[Clue, ...], gone: list[Member]) -> bool:
        model = reread(self._own, gone, self._budget)
        if model is None or len(model.clues) != len(self._own.clues):
            return False
        kept = {new for old, new in zip(self._own.clues, model.clues, strict=True) if old in clash}
        return not Session(model, self._budget, [claim for claim in model.claims if claim.clue in kept]).solve()
