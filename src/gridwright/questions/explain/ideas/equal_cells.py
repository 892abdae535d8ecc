"""Cells that are known to hold the same digit before that digit is known, as solvers show by colouring them.

A cell's digit is somewhere in each full house. If it cannot be in any cell of one but the last, the two are equal, and
each differs from all that the other sees. Two sets of houses that nearly coincide give more: what is left over of the
one holds the same digits as what is left over of the other.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from gridwright.ir.logic import all_of
from gridwright.ir.scalars import compare, linear
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.layers import EMPTY
from gridwright.questions.explain import hardness
from gridwright.questions.explain.conflicts import Clash, Conflicts, House
from gridwright.questions.explain.ideas.equations import Equation, has_digits
from gridwright.questions.explain.premises import Lemma, Premise
from gridwright.questions.explain.slots import Options, Slot, union
from gridwright.questions.explain.telling.wording import Wording

_MOST_LEFT = 3  # cells on each side, that are left over of two houses or of two pairs
_MOST_HOUSES = 60


class EqualCells:
    def __init__(self, words: Wording) -> None:
        self._words = words
        self._equals: dict[Slot, dict[Slot, tuple[Premise, ...]]] = {}  # with the premises that join the two
        self._stated: set[Premise] = set()
        self._compared = 0  # houses
        self._sets: set[frozenset[Slot]] = set()

    def clashes(self, conflicts: Conflicts, equations: Iterable[Equation], alive: Options) -> Iterator[Clash]:
        """What follows from each new equality, be it stated or found."""
        for equation in equations:
            if _is_equality(equation) and equation.premise not in self._stated:
                one, other = equation.weights
                self._stated.add(equation.premise)
                yield from self._join(conflicts, one, other, equation.premise)
        houses = [house for house in conflicts.houses if house.is_full]
        for slot in [slot for slot in conflicts.houses_of if slot.is_open(alive) and not slot.option(EMPTY) & alive]:
            for house in houses:
                if found := self._twin(conflicts, slot, house, alive):
                    yield from self._join(conflicts, slot, *found)

    def _class_of(self, slot: Slot) -> dict[Slot, tuple[Premise, ...]]:
        return self._equals.setdefault(slot, {slot: ()})

    def _apart(self, conflicts: Conflicts, one: Slot, other: Slot) -> tuple[Premise, ...] | None:
        """The fewest premises by which two slots differ."""
        ways = (
            (*first, *second, house.premise)
            for own, first in self._class_of(one).items()
            for house in conflicts.houses_of.get(own, ())
            for theirs, second in self._class_of(other).items()
            if theirs.mask & house.mask and theirs is not own
        )
        return min(ways, key=len, default=None)

    def _twin(self, conflicts: Conflicts, slot: Slot, house: House, alive: Options) -> tuple[Slot, Premise] | None:
        equals, own = self._class_of(slot), (alive & slot.mask) >> slot.first
        if any(one.mask & house.mask for one in equals) or any(one.tokens != slot.tokens for one in house.slots):
            return None
        seen = union(one.mask for equal in equals for one in conflicts.houses_of.get(equal, ()))
        unseen = (other for other in conflicts.slots.touched(house.mask & ~seen) if len(self._class_of(other)) == 1)
        if sum(bool(own & (alive & other.mask) >> other.first) for other in unseen) > 1:
            return None
        behind, unlike, left = [house.premise], [], []
        for other in house.slots:
            if (premises := self._apart(conflicts, slot, other)) is not None:
                behind += premises
            elif own & (alive & other.mask) >> other.first:
                left.append(other)
            else:
                unlike.append(other)
            if len(left) > 1:
                return None
        if not left:
            return None
        words, (twin,) = self._words, left
        name, same = words.subject(slot), f"{words.subject(slot)} = {words.subject(twin)}"
        known = words.claims(premise for premise in behind if premise.lemma or premise in self._stated)
        rules = words.claims(p for p in behind if len(p.cells) == 2 and not p.is_placed and not p.lemma)
        place = house.name(words)
        text = f"{name} sees every other cell of {place}"
        if unlike:
            text = f"every other cell of {place} sees {name}, or has none of its candidates"
        text += f", given that {', and '.join(filter(None, (known, rules)))}" * bool(known or rules)
        lemma = Lemma("equal cells", same, [text], (*slot.cells, *twin.cells), house.cells, hardness.EQUAL_CELLS)
        needs = union(one.mask for one in (slot, *unlike)) & ~alive if unlike else slot.option(EMPTY)
        claim = Claim(None, True, compare("==", slot.term, twin.term), same)
        return twin, Premise(
            None, slot.unknowns | twin.unknowns, False, [claim], tuple(dict.fromkeys(behind)), needs, lemma
        )

    def _join(self, conflicts: Conflicts, one: Slot, other: Slot, premise: Premise) -> Iterator[Clash]:
        ones, others = dict(self._class_of(one)), dict(self._class_of(other))
        for own, first in ones.items() if other not in ones else ():
            for theirs, second in others.items():
                self._equals[own][theirs] = self._equals[theirs][own] = path = (*first, premise, *second)
                yield self._clash(conflicts, own, theirs, path)

    def _clash(self, conflicts: Conflicts, one: Slot, other: Slot, path: Sequence[Premise]) -> Clash:
        excludes: dict[int, Options] = {}
        houses = [house for slot in (one, other) for house in conflicts.houses_of.get(slot, ())]
        for own, twin in ((one, other), (other, one)):
            for option, theirs, token in zip(own.numbers, twin.numbers, own.tokens, strict=True):
                seen = union(house.places.get(token, 0) for house in conflicts.houses_of.get(twin, ()))
                excluded = (seen | twin.mask) & ~own.mask & ~(1 << theirs) & ~conflicts.excludes[option]
                excludes[option] = excludes.get(option, 0) | excluded
                for third in conflicts.slots.touched(excluded & ~twin.mask):
                    number = third.option(token).bit_length() - 1
                    excludes[number] = excludes.get(number, 0) | 1 << option
        claim = Claim(None, True, True, f"{self._words.subject(one)} = {self._words.subject(other)}")
        return Clash(Premise(None, 0, False, [claim], (*path, *(house.premise for house in houses))), excludes)

    def leftovers(self, conflicts: Conflicts) -> Iterator[Premise]:
        """A premise for each few cells that are left over of one or two houses, once as many others are taken away."""
        houses = [house for house in conflicts.houses if house.is_full][:_MOST_HOUSES]
        if self._compared == (known := len(houses)):
            return
        self._compared = known
        most = _MOST_LEFT * len(houses[0].places) if houses else 0
        pairs = [pair for pair in combinations(houses, 2) if not pair[0].mask & pair[1].mask]
        for areas in ([(house,) for house in houses], pairs):
            masks = [union(house.mask for house in area) for area in areas]
            for (one, first), (other, second) in combinations(zip(areas, masks, strict=True), 2):
                if 0 < (first & ~second).bit_count() <= most and one[0].places.keys() == other[0].places.keys():
                    yield from self._left_over(conflicts, one, other, first & ~second, second & ~first)

    def _left_over(
        self, conflicts: Conflicts, one: Sequence[House], other: Sequence[House], first: Options, second: Options
    ) -> Iterator[Premise]:
        words, sides = self._words, [list(conflicts.slots.touched(some)) for some in (first, second)]
        tokens = sides[0][0].tokens
        alike = all(slot.tokens == tokens for side in sides for slot in side) and set(tokens) == one[0].places.keys()
        if (
            not alike
            or (key := frozenset((*sides[0], *sides[1]))) in self._sets
            or len(one[0].slots) < 3 * len(sides[0])
        ):
            return
        self._sets.add(key)
        counts = ([linear((1, slot.tests[at]) for slot in side) for side in sides] for at in range(len(tokens)))
        test = all_of(compare("==", *pair) for pair in counts)
        verb = "hold the same digits as" if len(sides[0]) > 1 else "="
        same = f"{words.subjects(sides[0])} {verb} {words.subjects(sides[1])}"
        names = [words.places([house.name(words) for house in area]) for area in (one, other)]
        text = f"that is what is left of {names[0]}, and of {names[1]}, without the cells that they share"
        grounds = tuple(cell for house in (*one, *other) for cell in house.cells)
        lemma = Lemma("same digits", same, [text], words.slots.cells(first | second), grounds, hardness.EQUAL_CELLS)
        behind, unknowns = tuple(house.premise for house in (*one, *other)), union(slot.unknowns for slot in key)
        yield Premise(None, unknowns, False, [Claim(None, True, test, same)], behind, 0, lemma)


def _is_equality(equation: Equation) -> bool:
    if sorted(equation.weights.values()) != [-1, 1] or not equation.least == equation.most == 0:
        return False
    one, other = equation.weights
    return has_digits(one) and one.tokens == other.tokens and EMPTY not in one.tokens
