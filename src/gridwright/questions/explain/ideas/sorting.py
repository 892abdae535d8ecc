"""Sorting statements by what can be made of them: houses, sums, pairs that conflict, and units to be tabled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gridwright.ir.nodes import Node, Term, Var
from gridwright.ir.scalars import compare
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.layers import Role
from gridwright.questions.explain.conflicts import Clash, Conflicts, House, house_of
from gridwright.questions.explain.ideas.equations import Equation, equation_of
from gridwright.questions.explain.ideas.units import QUICK, Derived, Unit
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Kind, Slot, Unknowns
from gridwright.questions.explain.statements import Statement, statement, statements
from gridwright.questions.explain.tables.evaluation import leaves
from gridwright.questions.explain.tables.listing import fillings
from gridwright.questions.explain.tables.table import Table
from gridwright.questions.explain.telling.wording import Wording

_FEW_TESTS = 10  # slots of two options, among which pairs that conflict are looked for


@dataclass
class Sorted:
    """A unit in `units` takes the place of any earlier one with its key."""

    houses: list[House] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    equations: list[Equation] = field(default_factory=list)
    units: dict[object, Unit] = field(default_factory=dict)
    opaque: list[Statement] = field(default_factory=list)


class Sorter:
    def __init__(self, words: Wording) -> None:
        self._words, self._slots, self._no_conflicts = words, words.slots, Conflicts(words.slots)
        self.derived = Derived(words.slots)
        self._structure: list[Statement] = []
        self.by_clue: dict[object, list[Statement]] = {}

    def definitions(self) -> Sorted:
        """What ties each derived slot to those that it is worked out from."""
        found = Sorted()
        for sources in dict.fromkeys(self.derived.sources.values()):
            found.units[sources] = unit = Unit([], sources, ties=True)
            if _are_few_tests(sources) and (table := self._table(unit, self.derived.decided_by(sources))):
                found.clashes.append(Clash(Premise(None, 0, True), dict(table.exclusions()), routine=True))
        return found

    def sorted(self, premises: Iterable[Premise]) -> Sorted:
        found, grouped = Sorted(), dict[object, list[Statement]]()
        for stated in (one for premise in premises for one in self._statements(premise)):
            premise = stated.premise
            if stated.opaque:
                found.opaque.append(stated)
                continue
            if house := house_of(self._slots, stated):
                found.houses.append(house)
            elif not premise.structural and (equation := equation_of(self._slots, stated)) and equation.weights:
                found.equations.append(equation)
            if premise.structural:
                self._structure.append(stated)
            if premise.is_placed and stated.slots and not (house and house.is_full):
                grouped[premise.clue] = self.by_clue.setdefault(premise.clue, [])
                grouped[premise.clue].append(stated)
            elif stated.slots and not house:
                grouped.setdefault((premise.clue, premise.unknowns, premise.structural), []).append(stated)
        for key, some in grouped.items():
            if key in self.by_clue:
                found.units[key] = Unit(self._with_structure(some))
                found.units |= {(key, piece.scope): piece for piece in _worded_apart(some)}
            elif unit := self._general(some, found.clashes):
                found.units[unit] = unit
        return found

    def _statements(self, premise: Premise) -> Iterable[Statement]:
        """Sums that must be equal are each compared with their common value."""
        for sums, common in self._slots.common_sums:
            if set(premise.claims) <= set(sums.claims):
                others = [total for total in sums.totals if total is not common and sums.claims[0] in premise.claims]
                return [self._equal_sum(premise, total, common) for total in others]
        return statements(self._slots, premise)

    def _equal_sum(self, premise: Premise, total: Node, common: Term) -> Statement:
        test, said = compare("==", total, common), premise.words.removesuffix(".")
        sides = [leaves(self._slots, [term]) for term in (total, common)]
        if all(type(term) is Var for term in total.operands) and not any(side.opaque for side in sides):
            said += f" ({self._words.added(sides[0].slots)} = {self._words.added(sides[1].slots)})"
        claim = Claim(premise.clue, True, test, said)
        own = replace(premise, unknowns=self._slots.unknowns_of([total]), claims=[claim])
        return statement(self._slots, premise if leaves(self._slots, [test]).opaque else own, test)

    def _with_structure(self, stated: list[Statement]) -> list[Statement]:
        """A clue about a line is read together with what keeps the line from branching in its cells."""
        own = {slot for one in stated for slot in one.slots}
        inside = (one for one in self._structure if len(one.slots) > 2 and len(set(one.slots) - own) <= 1)
        return [*stated, *inside] if any(slot.kind is Kind.LINK for slot in own) else stated[:]

    def _general(self, stated: Sequence[Statement], clashes: list[Clash]) -> Unit | None:
        """For a rule of the whole grid, note the pairs that conflict. It needs no unit if that is all that it says."""
        structural = stated[0].premise.structural
        unit = Unit(stated, ties=structural and _only_tie([slot for one in stated for slot in one.slots]))
        if structural and not unit.ties:
            return unit
        says_more = structural
        for piece in _pieces(stated):
            table = self._table(piece, ()) if len(piece.slots) == 2 or _are_few_tests(piece.slots) else None
            if table and len(piece.slots) > 1 and (excludes := dict(table.exclusions())):
                clashes.append(Clash(piece.stated[0].premise, excludes, unit.ties))
            says_more |= (
                not table or any(len(one.slots) != 2 for one in piece.stated) or bool(table.refuted(table.every))
            )
        return unit if says_more else None

    def _table(self, unit: Unit, derived: Sequence[Slot]) -> Table | None:
        found = fillings(self._no_conflicts, unit.slots, unit.stated, self._slots.everything, QUICK)
        return found.table(self._no_conflicts, derived, 0) if found and found.size else None


def _pieces(stated: Sequence[Statement]) -> Iterator[Unit]:
    """Each premise whole if it is small, and else each of its statements."""
    for premise in dict.fromkeys(one.premise for one in stated):
        whole = Unit([one for one in stated if one.premise is premise])
        yield from [whole] if _are_few_tests(whole.slots) else (Unit([one]) for one in whole.stated)


def _worded_apart(stated: Sequence[Statement]) -> list[Unit]:
    """A clue that says different things of different cells is easier to follow one claim at a time."""
    pieces: dict[Unknowns, list[Statement]] = {}
    for one in stated:
        pieces.setdefault(one.premise.unknowns, []).append(one)
    different = len({some[0].premise.words for some in pieces.values()})
    return [Unit(some) for some in pieces.values()] if different > 1 and len(pieces) > 1 else []


def _are_few_tests(slots: Sequence[Slot]) -> bool:
    return len(slots) <= _FEW_TESTS and all(len(slot.tokens) == 2 for slot in slots)


def _only_tie(slots: Sequence[Slot]) -> bool:
    """Whether structure on these slots only ties parts to another layer, or keeps placed parts from overlapping."""
    roles = {slot.role for slot in slots}
    return any(slot.kind is Kind.PLACEMENT for slot in slots) or (Role.PART in roles and len(roles) > 1)
