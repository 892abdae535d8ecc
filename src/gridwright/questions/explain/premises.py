"""Claims gathered into premises: the smallest things that a step can cite."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue
from gridwright.puzzle.claim import Claim
from gridwright.questions.explain.fog import can_see
from gridwright.questions.explain.slots import Options, Slots, Unknowns, members


class Lemma(NamedTuple):
    """The step that establishes a premise, such as that two cells sum to 9."""

    technique: str
    claim: str
    working: Sequence[str]  # clauses
    cells: Cells  # what it is about
    grounds: Cells  # where to look
    hardness: float


@dataclass(eq=False)
class Premise:
    """Claims of one clue, in the same words, about the same unknowns. A `structural` one says what those are."""

    clue: Clue | None
    unknowns: Unknowns
    structural: bool
    claims: list[Claim] = field(default_factory=list)
    behind: tuple[Premise, ...] = ()  # the premises that it is worked out from, if no clue states it
    needs: Options = 0  # what must be gone for it to hold
    lemma: Lemma | None = None  # how it is found, if that takes a step of its own
    is_placed: bool = False  # it comes from a clue about a few cells, and not from a rule of the whole grid

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset(cell for claim in self.claims for cell in claim.cells)

    @cached_property
    def words(self) -> str:
        return self.claims[0].words if self.claims else ""


def with_sources(premises: Iterable[Premise]) -> Collection[Premise]:
    """The premises, each once, and after those that it is worked out from."""
    found: dict[Premise, None] = {}

    def visit(some: Iterable[Premise]) -> None:
        for premise in some:
            if premise not in found:
                visit(premise.behind)
                found[premise] = None

    visit(premises)
    return found


class Premises:
    """The premises of a puzzle. Each structural claim goes with the largest that has all of its unknowns."""

    def __init__(self, slots: Slots) -> None:
        self._slots = slots
        self._structure: dict[int, list[tuple[Unknowns, Claim]]] = {}  # by the first unknown
        for claim in slots.model.claims:
            if claim.structural:
                unknowns = slots.unknowns_of((claim.guard, claim.test))
                self._structure.setdefault(next(members(unknowns), -1), []).append((unknowns, claim))
        self.stated = self.of(claim for claim in slots.model.claims if not claim.structural)
        self.structural = self._gathered()

    def of(self, claims: Iterable[Claim]) -> list[Premise]:
        """The premises of claims that are not structural. They need not be the puzzle's own."""
        stated: dict[tuple[Clue | None, Unknowns, str], Premise] = {}
        for claim in claims:
            unknowns = self._slots.unknowns_of((claim.guard, claim.test))
            key = claim.clue, unknowns, claim.words
            stated.setdefault(key, Premise(claim.clue, unknowns, False)).claims.append(claim)
        by_clue: dict[Clue, list[Premise]] = {}
        for premise in stated.values():
            if premise.clue and premise.clue.cells:
                by_clue.setdefault(premise.clue, []).append(premise)
        for clue, some in by_clue.items():
            if len(some) <= _MOST_PLACED or all(premise.cells <= set(clue.cells[:_MOST_PLACED]) for premise in some):
                for premise in some:
                    premise.is_placed = True
        return list(stated.values())

    def _gathered(self) -> list[Premise]:
        """A claim about a whole grid's connections stands alone, or it would swallow every local one."""
        found: list[Premise] = []
        holding: dict[int, list[Premise]] = {}
        structure = [entry for entries in self._structure.values() for entry in entries]
        for unknowns, claim in sorted(structure, key=lambda entry: -entry[0].bit_count()):
            homes = holding.get(next(members(unknowns), -1), ())
            home = next(
                (premise for premise in homes if not unknowns & ~premise.unknowns and _akin(premise, unknowns)), None
            )
            if not home:
                found.append(home := Premise(claim.clue, unknowns, True))
                for one in members(unknowns):
                    holding.setdefault(one, []).append(home)
            home.claims.append(claim)
        return found

    def structure_within(self, unknowns: Unknowns) -> list[Claim]:
        """The structural claims that are about these unknowns alone."""
        entries = (entry for one in members(unknowns) for entry in self._structure.get(one, ()))
        return [claim for theirs, claim in entries if not theirs & ~unknowns]

    def owner(self, unknowns: Unknowns) -> Clue | None:
        """The clue that gave some of these unknowns their structure."""
        return next((premise.clue for premise in self.structural if premise.clue and premise.unknowns & unknowns), None)

    def lit(self, premises: Iterable[Premise], lit: Collection[Cell]) -> list[Premise]:
        """The premises that can be seen."""
        return [p for p in premises if not p.clue or p.structural or can_see(self._slots.model, p.clue, lit, p.cells)]


_LOCAL = 40  # unknowns
_MOST_PLACED = 24  # premises or cells. A clue with more only has its exceptions drawn, as a negative constraint does.


def _akin(premise: Premise, unknowns: Unknowns) -> bool:
    return premise.unknowns.bit_count() <= _LOCAL or premise.unknowns == unknowns
