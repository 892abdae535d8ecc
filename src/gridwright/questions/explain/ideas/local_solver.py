"""For claims that no other idea understands: a small solver that sees only them, and finds all that they rule out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, islice
from math import inf

from gridwright.budget import OutOfTime
from gridwright.grid.board import Cells
from gridwright.ir.nodes import Graph, beneath
from gridwright.puzzle.claim import Claim
from gridwright.questions.explain import hardness
from gridwright.questions.explain.context import Context, Spent
from gridwright.questions.explain.inference import FAILS, Finding, Standing, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Kind, Options, Slot, Slots, members, union
from gridwright.questions.explain.telling.wording import Wording
from gridwright.solver.session import Session, Switch

_EFFORT = 300  # conflicts for one question. What takes more is no small step.
_WIDE = 110  # options. To find all that so wide a solver rules out takes too long for a trial.
_BULKY = 900  # options. Nearly every step spoils the fillings of so wide a solver.
_FEW = 4  # cells
_KEPT = 60  # fillings
_FINDINGS_TRIED = 40  # slots
_MOST_GIVEN = 8  # clauses


class LocalSolver(Standing):
    """Some premises, with the structure of their unknowns. Its scope is the slots that depend on those unknowns alone.

    It keeps the fillings that it has found. An option needs no new question while one of those that has it stands.
    """

    costly = True

    def __init__(self, context: Context, premises: Sequence[Premise], houses: Sequence[Premise] = ()) -> None:
        super().__init__()
        self._context, self._told = context, [premise for premise in premises if premise.claims]
        self.premises = (*self._told, *houses)
        self.technique = "layout" if all(premise.structural for premise in premises) else "one claim"
        self._unknowns = union(premise.unknowns for premise in premises)
        self.slots = context.slots.within(self._unknowns)
        self.scope = union(slot.mask for slot in self.slots)
        self.cells = context.slots.cells(self.scope)
        self.is_bulky = self.scope.bit_count() > _BULKY
        self.is_wide = self.scope.bit_count() > _WIDE
        self.work = 50 * self.scope.bit_count()
        self.quick = Propagation(self)
        self.in_vain = inf  # how many options it had when it last found nothing
        self._fillings: list[Options] = []
        self._literals: dict[int, Switch] = {}

    @cached_property
    def _session(self) -> Session:
        context = self._context
        stated: list[Claim] = [claim for one in self.premises if not one.structural for claim in one.claims]
        fixed = context.premises.structure_within(self._unknowns) + stated
        session = Session(context.slots.model, context.budget, fixed, bare=True)
        for slot in self.slots:
            self._literals.update(enumerate(map(session.holds, slot.tests), slot.first))
        context.slots.ticks += 3 * session.size
        return session

    def release(self) -> None:
        """Free its session now. The garbage collector cannot see how large that is."""
        vars(self).pop("_session", None)

    @cached_property
    def _watched(self) -> Options:
        """A wide solver on a few cells, such as one on the size of an area, looks only close to them."""
        near = {cell for premise in self.premises for cell in premise.cells}
        placed = self.has_areas and all(premise.is_placed for premise in self.premises)
        if not 0 < len(near) <= _FEW or not (self.is_bulky or placed):
            return self.scope
        grid = self._context.slots.model.grid
        for _ in range(2):
            near |= {other for cell in near for other in grid.neighbours(cell)}
        return union(slot.mask for slot in self.slots if not near.isdisjoint(slot.cells))

    @cached_property
    def has_areas(self) -> bool:
        return asks_about_areas(self.premises)

    @cached_property
    def _ruled_out_by(self) -> dict[Switch, Options]:
        found: dict[Switch, Options] = {}
        for option, literal in self._literals.items():
            found[-literal] = found.get(-literal, 0) | 1 << option
        return found

    def propagated(self, alive: Options) -> Options:
        """What it rules out without any search."""
        self._context.budget.check()
        implied = self._session.implied(self._absent(self.scope & ~alive))
        return FAILS if implied is None else union(filter(None, map(self._ruled_out_by.get, implied)))

    def refuted(self, alive: Options) -> Options:
        alive &= self.scope
        gone = self.scope & ~alive
        known = (*self._fillings, self._context.solution & self.scope)
        fillings = [one for one in known if one and not one & gone]
        if not (doubted := alive & self._watched & ~union(fillings)):
            return 0
        session, assumed = self._session, self._absent(gone)
        if not fillings and self._context.glance(session, assumed, _EFFORT) is False:
            return FAILS
        kills = self._sift(assumed, doubted, alive)
        if not kills and not gone & self._context.solution:  # else it is inside a trial
            self.in_vain = alive.bit_count()
        return kills

    def _sift(self, assumed: list[Switch], doubted: Options, watched: Options) -> Options:
        """The doubted options that cannot be. The `watched` options of each filling that turns up are kept."""
        session, found, solution = self._session, 0, self._context.solution
        options = list(members(watched))
        bits, literals = [1 << one for one in options], [self._literals[one] for one in options]
        # Each filling should show many doubted options. But areas are mended one cut at a time, which is quick only
        # close to a filling that is already right.
        liked = solution if self.has_areas and solution else doubted
        session.prefer([lit if bit & liked else -lit for bit, lit in zip(bits, literals, strict=True)])
        while doubted:
            bit = doubted & -doubted
            answer = self._context.glance(session, [*assumed, self._literals[bit.bit_length() - 1]], _EFFORT)
            doubted ^= bit
            if answer:
                filling = sum(compress(bits, session.are_on(literals)))
                self._fillings = [*self._fillings[-_KEPT:], filling]
                if doubted & ~filling and not self.has_areas:  # steer away from what has been seen
                    session.prefer([-self._literals[one] for one in members(filling & doubted | bit)])
                doubted &= ~filling
            elif answer is False:
                found |= bit
        return found

    def again(self, alive: Options) -> Options:
        return 0

    def one_idea(self, alive: Options, kills: Options) -> Options:
        """The findings in the most promising slot, and those that have the same grounds."""
        slots = self._context.slots

        def promise(slot: Slot) -> tuple[bool, bool, int]:
            left = (slot.mask & alive & ~kills).bit_count()
            return left > 1, not slot.answer, left

        first = kills & min(slots.touched(kills), key=promise).mask
        if first == kills:
            return kills
        needs = self.needs(slots, alive, first)
        return first | self._sift(self._absent(needs), kills & ~first, self.scope & ~needs)

    def in_steps(self, words: Wording, alive: Options, kills: Options, wanted: Options) -> Sequence[Options]:
        """A few slots of one kind at a time, so that each step has few grounds."""
        alike: dict[tuple[str, Kind], list[Options]] = {}
        for slot in words.slots.touched(kills & alive):
            alike.setdefault((slot.layer, slot.kind), []).append(slot.mask & kills)
        return [union(some[at : at + _FEW]) for some in alike.values() for at in range(0, len(some), _FEW)]

    def needs(
        self, slots: Slots, alive: Options, kills: Options, kept: Options = 0, latest: Iterable[Options] = ()
    ) -> Options:
        try:
            return self._core(slots, alive, kills, kept)
        except (OutOfTime, Spent):  # a step that was found in time is still told
            return self.scope & ~alive

    def _core(self, slots: Slots, alive: Options, kills: Options, kept: Options) -> Options:
        session, gone = self._session, self.scope & ~alive
        tried = [] if kills == FAILS else [session.new_switch()]
        if tried:
            session.require_one([-tried[0], *(self._literals[one] for one in members(kills))])
        order = sorted(slots.touched(gone), key=lambda slot: (bool(slot.mask & gone & ~kept), _obscurity(slot, alive)))

        def enough(findings: dict[Slot, list[Switch]], effort: int) -> dict[Slot, list[Switch]] | None:
            assumed = [*tried, *(switch for some in findings.values() for switch in some)]
            if self._context.glance(session, assumed, effort) is not False:
                return None
            core = set(session.core())
            return {slot: used for slot, some in findings.items() if (used := [one for one in some if one in core])}

        findings = enough({slot: self._absent(gone & slot.mask) for slot in order}, 3 * _EFFORT)
        if findings is None:
            return gone
        for slot in list(findings)[::-1] if len(findings) <= _FINDINGS_TRIED else ():
            if slot in findings and slot.mask & gone & ~kept:
                fewer = enough({other: some for other, some in findings.items() if other is not slot}, _EFFORT // 5)
                findings = findings if fewer is None else fewer
        needs = 0
        for slot, some in findings.items():
            chosen = (1 << one for one in members(gone & slot.mask) if -self._literals[one] in some)
            needs |= union(chosen) if slot.is_open(alive) else gone & slot.mask
        return needs

    def _absent(self, gone: Options) -> list[Switch]:
        """Assumptions that say that these options are gone: a single one for a slot that has one option left."""
        found = []
        for slot in self._context.slots.touched(gone):
            left = slot.mask & ~gone
            if left.bit_count() == 1:
                found.append(self._literals[left.bit_length() - 1])
            else:
                found += [-self._literals[one] for one in members(gone & slot.mask)]
        return found

    def hardness(self, alive: Options, kills: Options) -> float:
        waiting = {cell for slot in self.slots if slot.is_open(alive) for cell in slot.cells}
        return hardness.clue(len(waiting), 16) + len(waiting) / 8

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return self.cells if len(self.cells) <= 3 * _FEW else slots.cells(self.needs(slots, alive, kills))

    def aside(self, words: Wording, alive: Options, kills: Options) -> str:
        return self._claims(words)

    def _claims(self, words: Wording) -> str:
        """Where it has no claim of its own, the widest about what its unknowns are."""
        inside = (one for one in self._context.premises.structural if not one.unknowns & ~self._unknowns)
        return words.gist(self._told or list(islice(inside, 1)))

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        claims, needs = self._claims(words), self.needs(words.slots, alive, kills)
        given = words.findings(needs, 0, _MOST_GIVEN)
        if kills == FAILS:
            return f"{claims}, which cannot be when {given}" if claims and given else "that cannot be"
        return ", and ".join(filter(None, (claims, given))) or "there is no room for anything else"


class Propagation(Watcher):
    """What a local solver finds by unit propagation, which takes a small part of the time that all its findings do."""

    costly = True

    def __init__(self, solver: LocalSolver) -> None:
        super().__init__()
        self._solver, self.scope, self.work = solver, solver.scope, 100 + 3 * solver.scope.bit_count()

    def find(self, alive: Options) -> Sequence[Finding]:
        kills = self._solver.propagated(alive)
        return ((self._solver, kills),) if kills else ()


def asks_about_areas(premises: Iterable[Premise]) -> bool:
    tests = (test for premise in premises for claim in premise.claims for test in (claim.guard, claim.test))
    return any(isinstance(node, Graph) for node in beneath(tests))


def _obscurity(slot: Slot, alive: Options) -> tuple[bool, bool, bool]:
    """Entries make plainer grounds than pencil marks, and a box that is placed plainer ones than its borders."""
    placed = slot.kind is Kind.PLACEMENT and not slot.option("no") & alive
    return slot.is_open(alive), not placed, slot.kind is not Kind.VALUE
