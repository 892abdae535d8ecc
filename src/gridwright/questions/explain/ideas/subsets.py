"""Pairs, triples and so on: slots of a house that have only as many tokens between them, or the other way round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridwright.questions.explain import hardness
from gridwright.questions.explain.conflicts import House
from gridwright.questions.explain.inference import FAILS, Finding, Pattern, Watcher
from gridwright.questions.explain.slots import Options, Slot, Slots, members, union
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed

_NAMES = {1: "single", 2: "pair", 3: "triple", 4: "quadruple"}


def tight(sets: Sequence[int], most: int) -> Iterator[tuple[int, int]]:
    """Each few of the sets that have no more members than there are sets: which they are, and those members, as bits.

    >>> list(tight([0b011, 0b111, 0b011], 2))
    [(5, 3)]
    """
    grown = [(0, 0, 0)]
    for at, some in enumerate(sets):
        if some and some.bit_count() <= most:
            for chosen, found, count in grown[:]:
                size = (both := found | some).bit_count()
                if size <= count + 1:
                    yield chosen | 1 << at, both
                elif size <= most:
                    grown.append((chosen | 1 << at, both, count + 1))


class Subsets(Watcher):
    """The sets of up to `most` in one house.

    With `singles` it also does the work of crossing off and of finding only places. That is for a house which may not
    be there, or may have empty cells.
    """

    def __init__(self, slots: Slots, house: House, most: int, singles: bool = False) -> None:
        super().__init__()
        self._slots, self._house, self._most, self._singles = slots, house, most, singles
        self.scope = house.mask | house.unless
        self._tokens, self._places = list(house.places), list(house.places.values())
        self._held: dict[Options, int] = {}
        self._spots: dict[Options, int] = {}

    def _tokens_of(self, left: Options) -> int:
        if left not in self._held:
            self._held[left] = union(1 << at for at, places in enumerate(self._places) if places & left)
        return self._held[left]

    def _slots_of(self, left: Options) -> int:
        if left not in self._spots:
            self._spots[left] = union(1 << at for at, slot in enumerate(self._house.slots) if slot.mask & left)
        return self._spots[left]

    def find(self, alive: Options) -> Sequence[Finding]:
        house = self._house
        doubt = house.unless & alive
        if doubt and (len(list(self._slots.touched(doubt))) > 1 or not self._slots.whole(doubt) & alive & ~doubt):
            return ()
        patterns = list(self._patterns(alive))
        broken = next((pattern for pattern in patterns if pattern.kills == FAILS), None)
        if doubt:
            return [self._refuting(broken, doubt).found()] if broken else ()
        return [broken.found()] if broken else [pattern.found() for pattern in patterns]

    def _refuting(self, broken: Pattern, doubt: Options) -> Pattern:
        """A house that cannot be filled is not there."""
        own = self._slots.whole(doubt)

        def tell(words: Wording) -> str:
            return f"otherwise {broken.tell(words)}"

        kills = own & ~self._house.unless
        return replace(broken, technique="one claim", kills=kills, base=broken.base & ~own, tell=tell)

    def _patterns(self, alive: Options) -> Iterator[Pattern]:
        solid = [slot for slot in self._house.slots if not slot.mask & self._house.blanks & alive]
        held = [self._tokens_of(slot.mask & alive) for slot in solid]
        every = union(held)
        if len(solid) > every.bit_count():
            yield self._naked(solid, every)
            return
        found = list(tight(held if self._singles else [some * (some.bit_count() > 1) for some in held], self._most))
        is_full = len(solid) == every.bit_count() > 1
        if is_full and len(solid) < len(self._house.slots):
            found.append(((1 << len(solid)) - 1, every))
        for chosen, tokens in found:
            crowded = [slot for slot, some in zip(solid, held, strict=True) if not some & ~tokens]
            if len(crowded) > tokens.bit_count():
                yield self._naked(crowded[: tokens.bit_count() + 1], tokens)
            elif self._options(tokens) & alive & ~union(solid[at].mask for at in members(chosen)):
                yield self._naked([solid[at] for at in members(chosen)], tokens)
        # Among few open slots, a hidden set is only the rest of a naked one that is no larger.
        if is_full and (self._singles or sum(some.bit_count() > 1 for some in held) > min(self._most + 2, 4)):
            yield from self._hidden_sets(alive, solid, every)

    def _hidden_sets(self, alive: Options, solid: Sequence[Slot], every: int) -> Iterator[Pattern]:
        filled, fewest = sum(slot.mask for slot in solid) & alive, 1 if self._singles else 2
        spots = [self._slots_of(left) if (left := some & filled).bit_count() >= fewest else 0 for some in self._places]
        for tokens, chosen in tight(spots, self._most):
            some = [self._house.slots[at] for at in members(chosen)]
            if any(self._tokens_of(slot.mask & alive) & ~tokens for slot in some):
                yield self._hidden(some, tokens, solid, every)

    def _options(self, tokens: int) -> Options:
        return union(self._places[at] for at in members(tokens))

    def _naked(self, some: Sequence[Slot], tokens: int) -> Pattern:
        house, inside, theirs = self._house, union(slot.mask for slot in some), self._options(tokens)
        names, fails = [self._tokens[at] for at in members(tokens)], len(some) > tokens.bit_count()

        def tell(words: Wording) -> str:
            subjects, place = words.subjects(some), house.name(words)
            if fails:
                if len(names) == 1:
                    return f"{subjects} are both {names[0]}, in {place}"
                return f"{subjects} have only {listed(names)} between them, in {place}"
            if len(some) == 1:
                return f"{subjects} is the {names[0]} of {place}"
            return f"{subjects} take the {listed(names)} of {place} between them"

        technique = "one claim" if len(some) == 1 else f"naked {_NAMES.get(len(some), 'set')}"
        cost = hardness.SETS.get(min(len(some), 4), hardness.EXCLUSION)
        kills, base = FAILS if fails else theirs & ~inside, house.unless | inside & ~theirs
        return Pattern(technique, (house.premise,), kills, base, cost, self._slots.cells(inside), tell)

    def _hidden(self, some: Sequence[Slot], tokens: int, solid: Sequence[Slot], every: int) -> Pattern:
        house, inside, theirs = self._house, union(slot.mask for slot in some), self._options(tokens)
        names, filled = [self._tokens[at] for at in members(tokens)], union(slot.mask for slot in solid)

        def tell(words: Wording) -> str:
            places = "is the only place" if len(some) == 1 else "are the only places"
            found = f"{words.subjects(some)} {places} for {listed(names)} in {house.name(words)}"
            if len(solid) == len(self._tokens):
                return found
            return f"{found}, which must hold all of {listed(self._tokens[at] for at in members(every))}"

        base = house.unless | filled & ~self._options(every) | theirs & filled & ~inside
        cost = hardness.SETS.get(len(some), hardness.EXCLUSION) + hardness.HIDDEN
        return Pattern(f"hidden {_NAMES[len(some)]}", (house.premise,), inside & ~theirs, base, cost, house.cells, tell)
