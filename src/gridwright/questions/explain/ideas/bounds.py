"""The least and the greatest that a sum can come to, where the digits in one house must differ.

The sets of digits that some cells can hold are kept as one integer: bit S is set if they can hold the set S.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from gridwright.grid.board import Cells
from gridwright.questions.explain import hardness
from gridwright.questions.explain.conflicts import Conflicts, House
from gridwright.questions.explain.ideas.equations import Equation, has_digits, numbers
from gridwright.questions.explain.inference import FAILS, Standing
from gridwright.questions.explain.slots import Options, Slot, Slots, members, union
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed

_MOST_DIGITS = 12  # for which every set is kept
_MOST_TOLD = 6  # groups
_MOST_FOUND = 12  # slots, in one step


@cache
def lacking(count: int) -> tuple[int, ...]:
    """For each of so many digits, the sets that lack it."""
    return tuple(union(1 << some for some in range(1 << count) if not some >> at & 1) for at in range(count))


@cache
def _by_sum(values: tuple[int, ...], size: int) -> tuple[tuple[int, int], ...]:
    """In rising order, each sum of so many of the values, with the sets that have it."""
    found: dict[int, int] = {}
    for some in range(1 << len(values)):
        if some.bit_count() == size:
            total = sum(values[at] for at in members(some))
            found[total] = found.get(total, 0) | 1 << some
    return tuple(sorted(found.items()))


class Group:
    """Slots that have one weight in a sum, and lie in one house if there are several."""

    def __init__(self, slots: Sequence[Slot], house: House | None) -> None:
        self.slots, self.house, self.mask = slots, house, union(slot.mask for slot in slots)
        self._numbers = numbers(slots[0])
        self._spans: dict[Options, tuple[int, int] | None] = {}

    def _reached(self, alive: Options) -> list[int]:
        """The sets that the first slots can hold, for each number of them."""
        free, reached = lacking(len(self._numbers)), [1]
        for slot in self.slots:
            so_far = reached[-1]
            reached.append(union((so_far & free[at]) << (1 << at) for at in members((alive & slot.mask) >> slot.first)))
        return reached

    def span(self, alive: Options) -> tuple[int, int] | None:
        """The least and the greatest sum, or None if the slots cannot be filled."""
        left = alive & self.mask
        if left not in self._spans:
            if self.house:
                sets = self._reached(left)[-1]
                sums = [total for total, some in _by_sum(self._numbers, len(self.slots)) if some & sets]
            else:
                sums = [self._numbers[at] for at in members(left >> self.slots[0].first)]
            self._spans[left] = (min(sums), max(sums)) if sums else None
        return self._spans[left]

    def refuted(self, conflicts: Conflicts, alive: Options, least: int, most: int) -> Options:
        """What is ruled out if the sum is in that range: in these slots, and elsewhere by the digits that they need."""
        if not self.house:
            values = enumerate(self._numbers, self.slots[0].first)
            return union(1 << option for option, value in values if not least <= value <= most)
        free, reached = lacking(len(self._numbers)), self._reached(alive)
        fitting = (some for total, some in _by_sum(self._numbers, len(self.slots)) if least <= total <= most)
        sets = wanted = reached.pop() & union(fitting)
        kept = 0
        for slot in reversed(self.slots):
            earlier, before = reached.pop(), 0
            for at in members((alive & slot.mask) >> slot.first):
                if some := wanted >> (1 << at) & free[at] & earlier:
                    kept |= 1 << slot.first + at
                    before |= some
            wanted = before
        needed = (token for token, without in zip(self.slots[0].tokens, free, strict=True) if not sets & without)
        return self.mask & ~kept | union(self.house.places[token] for token in needed) & ~self.mask


class Groups:
    """Cuts the terms of sums into groups. Equal groups are one object, so that what is known of them is shared."""

    def __init__(self, conflicts: Conflicts) -> None:
        self.conflicts = conflicts
        self.made: dict[Options, Group] = {}

    def of(self, terms: Iterable[Slot]) -> list[Group]:
        """As few groups as a greedy choice of houses gives."""
        left, found = dict.fromkeys(terms), list[Group]()
        while left:
            met: dict[House, list[Slot]] = {}
            for slot in left:
                if self.can_group([slot]):
                    for house in self.conflicts.houses_of.get(slot, ()):
                        inside = met.setdefault(house, [])
                        if not inside or inside[0].values == slot.values:
                            inside.append(slot)
            best = max(met, key=lambda house: (len(met[house]), len(house.slots)), default=None)
            if not best or len(met[best]) == 1:
                return [*found, *(self.group([slot], None) for slot in left)]
            found.append(self.group(met[best], best))
            left = {slot: None for slot in left if slot not in met[best]}
        return found

    def can_group(self, slots: Sequence[Slot]) -> bool:
        values = slots[0].values
        alike = all(slot.values == values for slot in slots)
        return alike and has_digits(slots[0]) and None not in values and len(values) <= _MOST_DIGITS

    def group(self, slots: Sequence[Slot], house: House | None) -> Group:
        key = union(slot.mask for slot in slots)
        if key not in self.made:
            self.made[key] = Group(sorted(slots, key=lambda slot: slot.first), house)
        return self.made[key]


class Bounds(Standing):
    """Each group of a sum must make up what the others cannot."""

    technique = "least and most"

    def __init__(self, groups: Groups, equation: Equation, chosen: Sequence[tuple[int, Group]] = ()) -> None:
        """Some of the groups may be `chosen`, each with its weight. Those may overlap."""
        super().__init__()
        self._conflicts, self.equation = groups.conflicts, equation
        left, by_weight = dict(equation.weights), dict[int, list[Slot]]()
        for weight, group in chosen:
            left |= {slot: left.get(slot, 0) - weight for slot in group.slots}
        for slot, weight in left.items():
            by_weight.setdefault(weight, []).append(slot)
        rest = [(weight, group) for weight, some in by_weight.items() if weight for group in groups.of(some)]
        self._groups = sorted([*chosen, *rest], key=lambda entry: entry[1].slots[0].first)
        self.scope = union(slot.mask for slot in left)
        self.premises = (equation.premise, *(group.house.premise for _, group in self._groups if group.house))

    def room(self, alive: Options) -> tuple[int, int] | None:
        """How far the sum may rise above its least, and how far it may fall below its greatest."""
        rise, fall = self.equation.most, -self.equation.least
        for weight, group in self._groups:
            if not (span := group.span(alive)):
                return None
            rise -= weight * span[weight < 0]
            fall += weight * span[weight > 0]
        return rise, fall

    def refuted(self, alive: Options) -> Options:
        room = self.room(alive)
        if not room or min(room) < 0:
            return FAILS
        return union(self._within(weight, group, room, alive) for weight, group in self._groups)

    def _within(self, weight: int, group: Group, room: tuple[int, int], alive: Options) -> Options:
        """What a group rules out by keeping to the room that there is."""
        low, high = group.span(alive) or (0, 0)
        up, down = room[weight < 0] // abs(weight), room[weight > 0] // abs(weight)
        return group.refuted(self._conflicts, alive, high - down, low + up) if min(up, down) < high - low else 0

    def hardness(self, alive: Options, kills: Options) -> float:
        open_groups = [group for _, group in self._groups if (group.mask & alive).bit_count() > len(group.slots)]
        return hardness.clue(sum(len(group.slots) for group in open_groups), 4) + sum(
            bool(g.house) for g in open_groups
        )

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return slots.cells(self.scope)

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        text = words.claims(self.premises[:1]) + self.figures(words, alive)
        needed = []
        for _, group in self._groups if kills != FAILS else ():
            places = group.house.places.items() if group.house else ()
            theirs = self._refuted_by(group, alive) & kills & ~group.mask
            if tokens := [token for token, options in places if options & theirs]:
                needed.append(f"{listed(tokens)} in {listed(words.slots.cells(group.mask), 'or')}")
        return text + f". That puts {', and '.join(needed)}" * bool(needed)

    def in_steps(self, words: Wording, alive: Options, kills: Options, wanted: Options) -> Sequence[Options]:
        """Many findings are told one group at a time."""
        if len(list(words.slots.touched(kills))) <= _MOST_FOUND:
            return (kills,)
        each = [some for _, group in self._groups if (some := self._refuted_by(group, alive) & kills) & wanted]
        return each if not wanted & ~union(each) else (kills,)

    def _refuted_by(self, group: Group, alive: Options) -> Options:
        room, weight = self.room(alive) or (0, 0), next(weight for weight, one in self._groups if one is group)
        return self._within(weight, group, room, alive)

    def aside(self, words: Wording, alive: Options, kills: Options) -> str:
        is_long = sum(slot.is_open(alive) for slot in self.equation.weights) > _MOST_TOLD
        return self.reason(words, alive, kills) if is_long else words.claims(self.premises[:1])

    def figures(self, words: Wording, alive: Options) -> str:
        """The bound that is tight, as a clause or a sentence to follow the claim."""
        if not (room := self.room(alive)):
            return ", but its cells cannot all be filled"
        spare, rising = min(room), room[0] <= room[1]
        if not any(map(has_digits, self.equation.weights)):
            return ""
        sides = [self._side(words, alive, sign, rising == (sign > 0)) for sign in (1, -1)]
        outcome = f"leaves {spare or 'nothing'} to spare" if spare >= 0 else f"misses by {-spare}"
        return f". {words.sentence('; '.join(filter(None, sides)))}, which {outcome}"

    def _side(self, words: Wording, alive: Options, sign: int, least: bool) -> str:
        groups = [(abs(weight), group) for weight, group in self._groups if weight * sign > 0]
        ends = [(weight, group, (group.span(alive) or (0, 0))[not least]) for weight, group in groups]
        total, bound = sum(weight * end for weight, _, end in ends), "at least" if least else "at most"
        if not ends:
            return ""
        named = [(words.added(group.slots), f"{weight}×" * (weight > 1) + str(end)) for weight, group, end in ends]
        if len(ends) == 1:
            return f"{named[0][0]} is {bound} {ends[0][2]}"
        if len(ends) > _MOST_TOLD:
            alone = [(weight, group.slots[0], end) for weight, group, end in ends if not group.house]
            named = [entry for entry, (_, group, _) in zip(named, ends, strict=True) if group.house]
            if alone:
                named.append((words.added([slot for _, slot, _ in alone]), str(sum(w * end for w, _, end in alone))))
        return f"{listed(name for name, _ in named)} come to {bound} {' + '.join(end for _, end in named)} = {total}"
