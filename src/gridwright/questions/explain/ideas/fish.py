"""Fish: a token whose places in some houses all lie in as many others, so that it is nowhere else in those."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from gridwright.questions.explain import hardness
from gridwright.questions.explain.conflicts import Conflicts, House
from gridwright.questions.explain.ideas.subsets import tight
from gridwright.questions.explain.inference import Finding, Pattern, Watcher
from gridwright.questions.explain.slots import Options, Slots, members, union
from gridwright.questions.explain.telling.wording import Wording

_NAMES = {2: "x-wing", 3: "swordfish", 4: "jellyfish"}


def families(houses: Iterable[House]) -> list[list[House]]:
    """The houses in sets that do not overlap, such as the rows, the columns and the boxes."""
    found: list[list[House]] = []
    for house in houses:
        family = next((some for some in found[::-1] if not any(house.mask & other.mask for other in some)), None)
        if family is None:
            found.append(family := [])
        family.append(house)
    return found


class Fish(Watcher):
    """The fish on one token."""

    def __init__(self, slots: Slots, token: str, sets: Sequence[Sequence[House]]) -> None:
        super().__init__()
        self._slots, self._token = slots, token
        self._families = [[house for house in family if token in house.places] for family in sets]
        self.scope = union(house.places[token] for family in self._families for house in family)

    def find(self, alive: Options) -> Sequence[Finding]:
        pairs = permutations(self._families, 2)
        return [fish.found() for bases, covers in pairs for fish in self._between(bases, covers, alive)]

    def _between(self, bases: Sequence[House], covers: Sequence[House], alive: Options) -> Iterator[Pattern]:
        token = self._token
        covered = [house.places[token] & alive for house in covers]
        anywhere, spots = union(covered), []
        for house in bases:
            left = house.places[token] & alive
            some = union(1 << at for at, places in enumerate(covered) if places & left)
            spots.append(some if some.bit_count() > 1 and not left & ~anywhere else 0)
        for chosen, met in tight(spots, max(_NAMES)):
            own, others = [bases[at] for at in members(chosen)], [covers[at] for at in members(met)]
            if union(covered[at] for at in members(met)) & ~union(house.mask for house in own):
                yield self._fish(own, others, alive)

    def _fish(self, bases: Sequence[House], covers: Sequence[House], alive: Options) -> Pattern:
        token = self._token
        own, covered = (union(house.places[token] for house in some) for some in (bases, covers))

        def tell(words: Wording) -> str:
            named, others = (words.places([house.name(words) for house in some]) for some in (bases, covers))
            return f"the {token}s of {named} all lie in {others}, which then have no room for another"

        premises, size = tuple(house.premise for house in (*bases, *covers)), len(bases)
        cells = self._slots.cells(own & alive)
        return Pattern(_NAMES[size], premises, covered & ~own, own & ~covered, hardness.FISH[size], cells, tell)


def fish(conflicts: Conflicts) -> list[Fish]:
    sets = [family for family in families(house for house in conflicts.houses if house.is_full) if len(family) > 1]
    tokens = dict.fromkeys(token for family in sets for house in family for token in house.places)
    return [Fish(conflicts.slots, token, sets) for token in tokens] if len(sets) > 1 else []
