"""Which options cannot stand together: equal tokens in a house, and pairs that a rule of the whole grid forbids."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridwright.grid.board import Cells
from gridwright.ir.logic import conjuncts
from gridwright.ir.nodes import Distinct, TruthTable
from gridwright.puzzle.layers import EMPTY
from gridwright.questions.explain.inference import Inference
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slot, Slots, members, union
from gridwright.questions.explain.statements import Statement
from gridwright.questions.explain.tables.evaluation import literal
from gridwright.questions.explain.telling.wording import Wording


@dataclass(eq=False)
class House:
    """Slots whose tokens differ, once the options `unless` are gone. `places` has each token's options."""

    premise: Premise
    slots: Sequence[Slot]
    unless: Options = 0

    def __post_init__(self) -> None:
        self.cells: Cells = tuple(cell for slot in self.slots for cell in slot.cells[:1])
        self.mask = union(slot.mask for slot in self.slots)
        self.places: dict[str, Options] = {}
        for slot in self.slots:
            for option, token in zip(slot.numbers, slot.tokens, strict=True):
                self.places[token] = self.places.get(token, 0) | 1 << option
        self.blanks = self.places.pop(EMPTY, 0)
        self.is_full = len(self.slots) == len(self.places) > 2 and not self.blanks & ~self.premise.needs

    def name(self, words: Wording) -> str:
        return words.place(self.premise, self.slots)

    def settled(self, alive: Options) -> House | None:
        """The plainer house that this has become: one without its condition, or one whose empty cells are known."""
        if self.unless & alive:
            return None
        filled = [slot for slot in self.slots if not slot.mask & self.blanks & alive]
        if not self.is_full and self.blanks and len(filled) == len(self.places) > 2:
            needs = self.unless | self.blanks & union(slot.mask for slot in filled)
            return House(replace(self.premise, needs=self.premise.needs | needs), filled)
        return House(replace(self.premise, needs=self.unless), self.slots) if self.unless else None


def house_of(slots: Slots, stated: Statement) -> House | None:
    """The house that a statement makes, if that is all that it says."""
    test = stated.test
    if type(test) is TruthTable and len(test.operands) == 2 and not any(term.blankable for term in test.operands):
        one, other = (term.domain for term in test.operands)
        if test.outputs != tuple(a != b for a in one for b in other):
            return None
    elif type(test) is not Distinct or len(test.operands) != len(test.values):
        return None
    found = [read.slot for term in test.operands if (read := slots.readings.get(term)) and read.slot.term is term]
    guards = [literal(slots, guard) for guard in conjuncts(stated.guard)]
    if len(set(found)) < len(test.operands) or None in guards:
        return None
    return House(stated.premise, found, union(guard.no for guard in guards if guard))


class Clash(NamedTuple):
    """Options that a premise does not allow together. With `routine`, crossing them off goes without saying."""

    premise: Premise
    excludes: Mapping[int, Options]
    routine: bool = False


class Conflicts:
    """`excludes` has, for each option, those of other slots that it rules out; `crossed` those that go without saying.

    It never changes, so that an inference rests only on what was known when it was made.
    """

    def __init__(self, slots: Slots) -> None:
        self.slots = slots
        self.excludes: list[Options] = [0] * len(slots.of_option)
        self.crossed = self.excludes[:]
        self.houses: list[House] = []
        self.housed: Options = 0  # the options of the slots that are in a house
        self.houses_of: dict[Slot, tuple[House, ...]] = {}
        self._clashes_of: dict[Slot, tuple[Clash, ...]] = {}
        self._crossings: dict[int, Crossing] = {}
        self._common: dict[Options, Options] = {}

    def extended(self, houses: Iterable[House], clashes: Iterable[Clash]) -> Conflicts:
        new = Conflicts(self.slots)
        new.excludes, new.crossed, new.houses = self.excludes[:], self.crossed[:], self.houses[:]
        new.houses_of, new._clashes_of = dict(self.houses_of), dict(self._clashes_of)
        new.housed = self.housed
        for house in houses:
            new.houses.append(house)
            new.housed |= house.mask
            for slot in house.slots:
                new.houses_of[slot] = (*new.houses_of.get(slot, ()), house)
            for places in house.places.values():
                for option in members(places):
                    new._exclude(option, places ^ 1 << option, routine=True)
        for clash in clashes:
            for slot in dict.fromkeys(self.slots.of_option[option] for option in clash.excludes):
                new._clashes_of[slot] = (*new._clashes_of.get(slot, ()), clash)
            for option, others in clash.excludes.items():
                new._exclude(option, others, clash.routine)
        return new

    def _exclude(self, option: int, others: Options, routine: bool) -> None:
        self.excludes[option] |= others
        if routine:
            self.crossed[option] |= others

    def common(self, some: Options) -> Options:
        """The options that each one of these rules out, in its own slot or in another."""
        found = self._common.get(some)
        if found is None:
            found = self.slots.everything
            for option in members(some):
                found &= self.excludes[option] | self.slots.of_option[option].mask ^ 1 << option
            self._common[some] = found
        return found

    def seen_by(self, some: Options) -> Options:
        """The options that any of these rules out in other slots."""
        return union(self.excludes[option] for option in members(some))

    def sources(self, some: Options, others: Options) -> Iterator[House | Clash]:
        """Enough houses and clashes for every conflict between one of `some` and one of `others`."""
        for option in members(some):
            if left := self.excludes[option] & others:
                slot = self.slots.of_option[option]
                for house in self.houses_of.get(slot, ()):
                    if met := house.places.get(slot.tokens[option - slot.first], 0) & left:
                        left &= ~met
                        yield house
                for clash in self._clashes_of.get(slot, ()) if left else ():
                    if met := clash.excludes.get(option, 0) & left:
                        left &= ~met
                        yield clash

    def between(self, some: Options, others: Options) -> tuple[Premise, ...]:
        return tuple(dict.fromkeys(source.premise for source in self.sources(some, others)))

    def unusual(self, some: Options, others: Options) -> list[Premise]:
        """The premises of those conflicts that a reader must be told of: all but those of large houses."""
        sources = self.sources(some, others)
        told = (
            source.premise
            for source in sources
            if (len(source.slots) < 3 and not source.premise.is_placed if isinstance(source, House) else True)
        )
        return [premise for premise in dict.fromkeys(told) if not premise.structural]

    def differ(self, one: Slot, other: Slot) -> bool:
        return any(other in house.slots for house in self.houses_of.get(one, ()))

    def crossing(self, option: int) -> Crossing:
        if option not in self._crossings:
            self._crossings[option] = Crossing(self, option)
        return self._crossings[option]


class Crossing(Inference):
    """Crossing off what an entry rules out."""

    technique = "crossing off"
    routine = True

    def __init__(self, conflicts: Conflicts, option: int) -> None:
        self._conflicts, self.option = conflicts, option
        self.slot = conflicts.slots.of_option[option]
        self.base, self.kills = self.slot.mask ^ 1 << option, conflicts.crossed[option]

    def refuted(self, alive: Options) -> Options:
        return 0 if self.base & alive else self.kills

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        return words.holding(self.option)

    def cited(self, alive: Options, kills: Options) -> Sequence[Premise]:
        return self._conflicts.between(1 << self.option, kills)

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return self.slot.cells
