"""A small solver that sees only a few premises, and finds everything that they rule out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.ir.nodes import Graph, beneath
from gridwright.puzzle.claim import Claim
from gridwright.questions.explain.deduction import Notes
from gridwright.questions.explain.premises import Premise, Premises
from gridwright.questions.explain.slots import Kind, Options, Slot, Slots, members, union
from gridwright.solver.session import Session, Switch

_EFFORT = 300  # conflicts for one question. What takes more is no small step.
_BULKY = 900  # options. Nearly every step spoils the fillings of so wide a local solver.
_COSTLY = 3000  # conflicts in all
_FEW = 4  # cells
_CLOSE = [(down, across) for down in range(-2, 3) for across in range(-2, 3) if abs(down) + abs(across) <= 2]
_FINDINGS_TRIED = 40  # slots


class Spent(Exception):
    """The effort allowed for a path is used up."""


class Context:
    """What all the solvers of one path share. `effort` is the number of conflicts left to them."""

    def __init__(self, slots: Slots, budget: Budget, effort: int | None) -> None:
        self.slots, self.premises, self.budget, self.effort = slots, Premises(slots), budget, effort
        self.notes = Notes(slots)
        self.granted: Options = 0  # what givens and an attempt rule out
        self.solution: Options = 0  # the options of one solution, when one is known

    def ask(self, session: Session, assumed: Sequence[Switch], conflicts: int | None) -> bool | None:
        return self._paid(session, partial(session.solve, assumed), conflicts)

    def glance(self, session: Session, assumed: Sequence[Switch], conflicts: int) -> bool | None:
        """A question of which only the answer False is relied on."""
        return self._paid(session, partial(session.is_plausible, assumed), conflicts)

    def _paid(
        self, session: Session, question: Callable[[int | None], bool | None], conflicts: int | None
    ) -> bool | None:
        if self.effort is None:
            return question(conflicts)
        if self.effort <= 0:
            raise Spent
        before = session.effort
        found = question(min(conflicts or self.effort, self.effort))
        self.effort -= session.effort - before
        return found


class Reason(NamedTuple):
    premises: tuple[Premise, ...]
    needs: Options


class LocalSolver:
    """Some premises, with the structure of their unknowns. `scope` is the options that depend on those unknowns alone.

    It keeps the fillings that it has found. An option needs no new question while one of those that has it stands.
    """

    def __init__(self, context: Context, premises: Sequence[Premise]) -> None:
        self._context, self.premises = context, tuple(premises)
        self.unknowns = union(premise.unknowns for premise in premises)
        self.slots = context.slots.within(self.unknowns)
        self.scope = union(slot.mask for slot in self.slots)
        self.cells = frozenset(cell for slot in self.slots for cell in slot.cells)
        self.bulky = self.scope.bit_count() > _BULKY
        self._fillings: list[Options] = []
        self._seen, self._found, self._read = -1, 0, 0
        self._switches: dict[Premise, Switch] = {}
        self._literals: dict[int, Switch] = {}

    @cached_property
    def _session(self) -> Session:
        context = self._context
        stated = [premise for premise in self.premises if not premise.structural]
        fixed = context.premises.structure_within(self.unknowns) + (stated[0].claims if len(stated) == 1 else [])
        if self.bulky:  # its claims shrink a great deal once it is taken as read where the boxes stand
            for slot in self.slots:
                if slot.kind is Kind.PLACEMENT and slot.mask & context.notes.entered:
                    self._read |= slot.mask & ~context.notes.alive
                    test = slot.tests[not slot.option("yes") & context.notes.alive]
                    fixed.append(Claim(None, True, test, "", structural=True))
        session = Session(context.slots.model, context.budget, fixed, bare=True)
        self._switches = {premise: session.switch(premise.claims) for premise in stated} if len(stated) > 1 else {}
        for slot in self.slots:
            self._literals.update(enumerate(map(session.holds, slot.tests), slot.first))
        return session

    @cached_property
    def _watched(self) -> Options:
        """A wide solver on a few cells, such as one on the size of an area, looks only close to them."""
        homes = {cell for premise in self.premises for cell in premise.cells}
        placed = self.areas and all(premise.clue and premise.clue.cells for premise in self.premises)
        if not 0 < len(homes) <= _FEW or not (self.bulky or placed):
            return self.scope
        near = {home.step(move) for home in homes for move in _CLOSE}
        return union(slot.mask for slot in self.slots if not near.isdisjoint(slot.cells))

    @cached_property
    def areas(self) -> bool:
        """Whether its premises ask what is connected to what."""
        claims = (test for premise in self.premises for claim in premise.claims for test in (claim.guard, claim.test))
        return any(isinstance(node, Graph) for node in beneath(claims))

    @cached_property
    def entangled(self) -> bool:
        """Whether its slots bear on each other even without its premises."""
        shared = sum(slot.unknowns.bit_count() for slot in self.slots) > self.unknowns.bit_count()
        return shared or bool(self._context.premises.structure_within(self.unknowns))

    @property
    def costly(self) -> bool:
        """Whether it has taken so much search that it should be asked as little as possible."""
        return "_session" in vars(self) and self._session.effort > _COSTLY

    def is_current(self, alive: Options) -> bool:
        """Whether `refuted` has nothing new to work out."""
        return alive & self.scope == self._seen

    def refuted(self, alive: Options, among: Options | None = None) -> Options:
        """The living options that these premises rule out. A question `among` some is a trial's, and is not kept."""
        alive &= self.scope
        if alive == self._seen:
            return self._found
        gone = self.scope & ~alive
        fillings = [one for one in (*self._fillings, self._context.solution & self.scope) if one and not one & gone]
        doubted, found = alive & self._watched & ~union(fillings), 0
        if doubted:
            known = [*self._on(self.premises), *self._absent(gone)]
            if not fillings and self._context.glance(self._session, known, _EFFORT) is False:
                return alive
            doubted &= -1 if among is None else among
            found = self._sift(known, doubted, alive if among is None else doubted, fillings)
        if among is None:
            self._fillings, self._seen, self._found = list(dict.fromkeys(fillings)), alive, found
        return found

    def reason(
        self, alive: Options, kills: Options, fewest: bool = True, among: Sequence[Premise] = ()
    ) -> Reason | None:
        """Few premises and few gone options that together rule out `kills`: options of one slot, or 0 for all."""
        slots, session = self._context.slots, self._session
        target = next(slots.touched(kills), None)
        tried = self._absent(target.mask & ~kills) if target else []
        gone = self.scope & ~alive & ~self._read & ~(target.mask if target else 0)
        order = sorted(slots.touched(gone), key=lambda slot: _obscurity(slot, alive))
        findings = {slot: self._absent(gone & slot.mask) for slot in order}
        premises = [premise for premise in among or self._switches if premise in self._switches]

        def holds(premises: list[Premise], findings: dict[Slot, list[Switch]], effort: int) -> set[Switch] | None:
            assumed = [*tried, *[self._switches[p] for p in premises], *[s for some in findings.values() for s in some]]
            return set(session.core()) if self._context.glance(session, assumed, effort) is False else None

        if (core := holds(premises, findings, 3 * _EFFORT)) is None:
            return None
        premises = [premise for premise in premises if self._switches[premise] in core]
        for premise in premises[::-1]:
            rest = [other for other in premises if other is not premise]
            if premise in premises and (smaller := holds(rest, findings, _EFFORT)) is not None:
                premises, core = [other for other in rest if self._switches[other] in smaller], smaller
        findings = _within(findings, core)
        for slot in list(findings)[::-1] if fewest and len(findings) <= _FINDINGS_TRIED else ():
            others = {other: some for other, some in findings.items() if other is not slot}
            if slot in findings and (smaller := holds(premises, others, _EFFORT // 5)) is not None:
                findings = _within(others, smaller)
        needs = self._read
        for slot, some in findings.items():
            left = alive & slot.mask
            chosen = (1 << one for one in members(gone & slot.mask) if -self._literals[one] in some)
            needs |= union(chosen) if left & (left - 1) else gone & slot.mask
        stated = [premise for premise in self.premises if not premise.structural]
        return Reason(tuple(premises if self._switches else stated), needs)

    def also(self, reason: Reason, options: Options) -> Options:
        """Those of the options that the same reason rules out."""
        return self._sift([*self._on(reason.premises), *self._absent(reason.needs)], options, options, [])

    def _sift(self, known: list[Switch], doubted: Options, watched: Options, fillings: list[Options]) -> Options:
        """The doubted options that cannot be. The `watched` options of each filling that turns up are kept."""
        session, found = self._session, 0
        options = list(members(watched))
        bits, literals = [1 << one for one in options], [self._literals[one] for one in options]
        # Each filling should show many doubted options. But areas are mended one cut at a time, which is quick only
        # close to a filling that is already right.
        liked = self._context.solution if self.areas and self._context.solution else doubted
        session.prefer([lit if bit & liked else -lit for bit, lit in zip(bits, literals, strict=True)])
        while doubted:
            bit = doubted & -doubted
            answer = self._context.glance(session, [*known, self._literals[bit.bit_length() - 1]], _EFFORT)
            doubted ^= bit
            if answer:
                fillings.append(sum(compress(bits, session.are_on(literals))))
                if doubted & ~fillings[-1] and not self.areas:  # steer away from what has been seen
                    session.prefer([-self._literals[one] for one in members(fillings[-1] & doubted | bit)])
                doubted &= ~fillings[-1]
            elif answer is False:
                found |= bit
        return found

    def _on(self, premises: Sequence[Premise]) -> list[Switch]:
        return [self._switches[premise] for premise in premises if premise in self._switches] if self._session else []

    def _absent(self, gone: Options) -> list[Switch]:
        """Assumptions that say that these options are gone: a single one for a slot that has one option left."""
        found = []
        for slot in self._context.slots.touched(gone):
            left = slot.mask & ~gone
            if left and not left & (left - 1):
                found.append(self._literals[left.bit_length() - 1])
            else:
                found += [-self._literals[one] for one in members(gone & slot.mask)]
        return found


def _obscurity(slot: Slot, alive: Options) -> tuple[bool, bool, bool]:
    """Entries make plainer findings than pencil marks, and a box that is placed a plainer one than its borders."""
    placed = slot.kind is Kind.PLACEMENT and not slot.option("no") & alive
    return (alive & slot.mask).bit_count() > 1, not placed, slot.kind is not Kind.VALUE


def _within(findings: dict[Slot, list[Switch]], core: set[Switch]) -> dict[Slot, list[Switch]]:
    return {slot: kept for slot, some in findings.items() if (kept := [switch for switch in some if switch in core])}
