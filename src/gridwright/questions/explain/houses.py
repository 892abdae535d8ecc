"""The named patterns, which arise wherever a claim says that some values all differ. Such a set of slots is a house."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from gridwright.ir.logic import conjuncts
from gridwright.ir.nodes import Distinct, Node, Test, TruthTable
from gridwright.puzzle.layers import EMPTY
from gridwright.questions.explain import hardness
from gridwright.questions.explain.deduction import Deduction, Notes
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Kind, Options, Slot, Slots, members, union
from gridwright.questions.explain.wording import Wording
from gridwright.questions.phrases import listed

_SETS = {2: "pair", 3: "triple", 4: "quadruple"}


@dataclass(eq=False)
class House:
    """Slots whose tokens differ, once the options `unless` are gone. `places` has each token's options."""

    premise: Premise
    slots: Sequence[Slot]
    unless: Options
    name: str

    def __post_init__(self) -> None:
        self.cells = tuple(cell for slot in self.slots for cell in slot.cells[:1])
        self.mask = union(slot.mask for slot in self.slots)
        self.places: dict[str, Options] = {}
        for slot in self.slots:
            for token in slot.tokens:
                self.places[token] = self.places.get(token, 0) | slot.option(token)
        self.blanks = self.places.pop(EMPTY, 0)
        self.straight = len({cell.row for cell in self.cells}) == 1 or len({cell.col for cell in self.cells}) == 1

    def wanted(self, alive: Options) -> tuple[dict[str, Options], Options]:
        """The places of each token that must appear, and the gone options which show that it must."""
        if not self.blanks and len(self.slots) == len(self.places):
            return self.places, self.unless
        filled = [slot.mask for slot in self.slots if not slot.mask & self.blanks & alive]
        mask = union(filled)
        places = {token: some & mask for token, some in self.places.items() if some & mask & alive}
        if len(places) != len(filled) or len(filled) < 3:
            return {}, 0
        return places, self.unless | mask & ~union(places.values())


class Houses:
    """The houses among the premises that can be seen."""

    def __init__(self, slots: Slots, wording: Wording) -> None:
        self._slots, self._wording = slots, wording
        self._by_term = {slot.term: slot for slot in slots.all if isinstance(slot.term, Node)}
        self._tests = {test: (slot, at) for slot in slots.all for at, test in enumerate(slot.tests, slot.first)}
        self.all: list[House] = []
        self.of: dict[Slot, list[House]] = {}
        self.whole: dict[Premise, House] = {}  # the premises that are just one house
        self._large: list[House] = []

    def add(self, premise: Premise) -> bool:
        """Take in the houses of a premise. True if they are all that it says."""
        whole, known = True, len(self.all)
        for claim in premise.claims:
            guards = [self._tests.get(part) for part in conjuncts(claim.guard) if part is not True]
            for test in conjuncts(claim.test):
                slots = self._differing(test)
                if slots and None not in guards:
                    house = House(
                        premise,
                        slots,
                        union(slot.mask & ~(1 << at) for slot, at in filter(None, guards)),
                        self._wording.place(premise, slots),
                    )
                    self.all.append(house)
                    self._large += [house] * (len(slots) > 2)
                    for slot in slots:
                        self.of.setdefault(slot, []).append(house)
                whole = whole and bool(slots) and not guards
        if len(self.all) == known + 1 and len(premise.claims) == 1 == len(conjuncts(premise.claims[0].test)):
            self.whole[premise] = self.all[-1]
        return whole

    def _differing(self, test: Test) -> list[Slot]:
        if type(test) is TruthTable and len(test.operands) == 2 and not any(term.blankable for term in test.operands):
            one, other = (term.domain for term in test.operands)
            if test.outputs != tuple(a != b for a in one for b in other):
                return []
        elif type(test) is not Distinct or len(test.operands) != len(test.values):
            return []
        slots = [self._by_term[term] for term in test.operands if term in self._by_term]
        return slots if len(set(slots)) == len(test.operands) else []

    def crossings(self, notes: Notes, slot: Slot) -> Iterator[Deduction]:
        """Crossing a newly entered slot's token off in its houses, or in the houses that it has just brought about."""
        if slot.kind is Kind.VALUE:
            yield from filter(None, (self._crossing(notes, house, slot) for house in self.of.get(slot, ())))
        for house in self.all:
            if house.unless & slot.mask:
                yield from self.catch_up(notes, house)

    def catch_up(self, notes: Notes, house: House) -> Iterator[Deduction]:
        return filter(None, (self._crossing(notes, house, slot) for slot in house.slots if slot.mask & notes.entered))

    def _crossing(self, notes: Notes, house: House, slot: Slot) -> Deduction | None:
        kills = house.places.get(slot.tokens_in(notes.alive)[0], 0) & ~slot.mask
        if house.unless & notes.alive or not kills & notes.alive:
            return None
        kills &= notes.alive | ~notes.entered  # an entry is not owed to what is crossed off after it
        return Deduction("crossing off", (house.premise,), kills, house.unless | slot.mask & ~notes.alive, 0)

    def singles(self, notes: Notes) -> list[Deduction]:
        """For each slot that a single would enter, the easiest."""
        alive, waiting = notes.alive, notes.alive & ~notes.entered
        found: dict[Slot, Deduction] = {}
        for house in self._large:
            if house.unless & alive or not house.mask & waiting:
                continue
            places, needs = house.wanted(alive)
            for token, some in places.items():
                left = some & alive
                if left & waiting and not left & (left - 1):
                    slot = self._slots.of_option[left.bit_length() - 1]
                    last = not house.mask & waiting & ~slot.mask
                    cost = hardness.hidden_single(house.straight, last)
                    if slot not in found or cost < found[slot].hardness:
                        reason = f"it is the last open cell of {house.name}"
                        if slot.layer != "digits":
                            reason = f"{self._wording.claims([house.premise])}, and no other can be {token}"
                        elif not last:
                            reason = f"it is the only place for {token} in {house.name}"
                        found[slot] = Deduction(
                            "hidden single", (house.premise,), slot.mask & ~left, needs | some & ~left, cost,
                            house.cells, reason,
                        )  # fmt: skip
        for slot in self._slots.touched(waiting):
            if slot not in found and notes.decided(slot):
                gone, premises = slot.mask & ~alive, tuple(house.premise for house in self.of.get(slot, ())[:1])
                reason = "nothing else is left for it"
                found[slot] = Deduction("naked single", premises, gone, gone, hardness.NAKED_SINGLE, slot.cells, reason)
        return list(found.values())

    def patterns(self, notes: Notes, size: int) -> Iterator[Deduction]:
        """Pointing for size 1, else sets of that many tokens that fill as many slots."""
        for house in self._large:
            if not house.unless & notes.alive and house.mask & ~notes.entered:
                places, needs = house.wanted(notes.alive)
                places = {token: some for token, some in places.items() if not some & notes.alive & notes.entered}
                if size == 1:
                    yield from self._pointing(notes.alive, house, places, needs)
                else:
                    yield from self._naked(notes, house, size)
                    yield from self._hidden(notes.alive, house, places, needs, size)

    def _pointing(
        self, alive: Options, house: House, places: dict[str, Options], needs: Options
    ) -> Iterator[Deduction]:
        for token, some in places.items():
            left = some & alive
            for other in self.of[self._slots.of_option[left.bit_length() - 1]]:
                kills = other.places.get(token, 0) & alive & ~left
                if kills and other is not house and not left & ~other.mask and not other.unless & alive:
                    cells = tuple(slot.cells[0] for slot in self._slots.touched(left))
                    reason = f"the {token} of {house.name} is in {listed(cells, 'or')}, and so in {other.name}"
                    gone = needs | other.unless | some & ~left
                    yield Deduction(
                        "pointing", (house.premise, other.premise), kills, gone, hardness.POINTING, cells, reason
                    )

    def _naked(self, notes: Notes, house: House, size: int) -> Iterator[Deduction]:
        alive = notes.alive
        solid = [slot for slot in house.slots if not slot.mask & (notes.entered | house.blanks & alive)]
        small = {slot: tokens for slot in solid if len(tokens := slot.tokens_in(alive)) <= size}
        for some in combinations(small, size):
            tokens = sorted({token for slot in some for token in small[slot]}, key=list(house.places).index)
            if len(tokens) == size:
                inside, theirs = union(slot.mask for slot in some), union(house.places[token] for token in tokens)
                if kills := theirs & alive & ~inside:
                    cells = tuple(slot.cells[0] for slot in some)
                    names = listed(self._wording.subject(slot) for slot in some)
                    reason = f"{names} take the {listed(tokens)} of {house.name} between them"
                    needs, cost = house.unless | inside & ~theirs, hardness.SETS[size]
                    yield Deduction(f"naked {_SETS[size]}", (house.premise,), kills, needs, cost, cells, reason)

    def _hidden(
        self, alive: Options, house: House, places: dict[str, Options], needs: Options, size: int
    ) -> Iterator[Deduction]:
        rare = [token for token, some in places.items() if (some & alive).bit_count() <= size]
        for tokens in combinations(rare, size):
            theirs = union(places[token] for token in tokens)
            some = list(dict.fromkeys(self._slots.of_option[one] for one in members(theirs & alive)))
            inside = union(slot.mask for slot in some)
            if len(some) == size and (kills := inside & alive & ~theirs):
                cells = tuple(slot.cells[0] for slot in some)
                names = listed(self._wording.subject(slot) for slot in some)
                reason = f"{names} are the only places for {listed(tokens)} in {house.name}"
                cost = hardness.SETS[size] + hardness.HIDDEN
                yield Deduction(
                    f"hidden {_SETS[size]}", (house.premise,), kills, needs | theirs & ~inside, cost, cells, reason
                )
