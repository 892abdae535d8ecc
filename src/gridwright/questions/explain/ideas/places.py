"""Where a token can go in a house: its only place, and what all of its places rule out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.grid.board import Cells
from gridwright.questions.explain import hardness
from gridwright.questions.explain.conflicts import Conflicts, House
from gridwright.questions.explain.inference import FAILS, Finding, Inference, Pattern, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slot, Slots
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed

_MOST_PLACES = 5  # of which all are looked from


class Choice(NamedTuple):
    """Options of which one holds: the places of a `token` in a `house`, or else those of one slot."""

    options: Options
    house: House | None = None
    token: str = ""

    @property
    def premises(self) -> tuple[Premise, ...]:
        return (self.house.premise,) if self.house else ()

    def starved(self, words: Wording, alive: Options) -> str:
        """What is left if none of its options holds."""
        if self.house:
            return f"no place for {self.token} in {self.house.name(words)}"
        return f"nothing for {words.subject(next(words.slots.touched(self.options)))}"

    def says(self, words: Wording, alive: Options) -> str:
        left = self.options & alive
        if not self.house:
            return words.state(alive, self.options)
        return f"the {self.token} of {self.house.name(words)} is in {listed(words.slots.cells(left), 'or')}"


def choices_in_houses(conflicts: Conflicts) -> list[Choice]:
    houses = (house for house in conflicts.houses if house.is_full)
    return [Choice(options, house, token) for house in houses for token, options in house.places.items()]


def naked_single(conflicts: Conflicts, slot: Slot, left: Options) -> Pattern:
    premises = tuple(house.premise for house in conflicts.houses_of.get(slot, ())[:1])
    others = slot.mask & ~left
    return Pattern("naked single", premises, others, others, hardness.NAKED_SINGLE, slot.cells, _nothing_else)


def _nothing_else(words: Wording) -> str:
    return "nothing else is left for it"


class HiddenSingle(Inference):
    technique = "hidden single"

    def __init__(self, slots: Slots, choice: Choice, left: Options) -> None:
        assert choice.house
        self.house, self._token, self.premises = choice.house, choice.token, choice.premises
        self.slot = slots.of_option[left.bit_length() - 1]
        self.base, self.kills = choice.options & ~left, self.slot.mask & ~left
        self._in_line = frozenset(self.house.cells) in slots.lines

    def refuted(self, alive: Options) -> Options:
        return 0 if self.base & alive else self.kills

    def _is_last(self, alive: Options) -> bool:
        return (self.house.mask & ~self.slot.mask & alive).bit_count() < len(self.house.slots)

    def hardness(self, alive: Options, kills: Options) -> float:
        if self._is_last(alive):
            return hardness.LAST_CELL
        return hardness.SINGLE_IN_A_LINE if self._in_line else hardness.SINGLE_IN_A_BOX

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        if not words.is_digit(self.slot):
            return f"{words.claims(self.premises)}, and no other can be {self._token}"
        if self._is_last(alive):
            return f"it is the last open cell of {self.house.name(words)}"
        return f"it is the only place for {self._token} in {self.house.name(words)}"

    def aside(self, words: Wording, alive: Options, kills: Options) -> str:
        return f"its only place in {self.house.name(words)}"

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return self.house.cells


class OnlyPlaces(Watcher):
    """The tokens that have one place left in a house, or none."""

    def __init__(self, conflicts: Conflicts) -> None:
        super().__init__()
        self._conflicts, self._slots, self.scope = conflicts, conflicts.slots, conflicts.slots.everything
        self.choices = choices_in_houses(conflicts)
        self._singles: dict[tuple[int, int], HiddenSingle] = {}
        self._open = list(enumerate(choice.options for choice in self.choices))

    def leave_out(self, entries: Options) -> None:
        """Stop looking at the tokens that have been entered."""
        self._open = [(number, options) for number, options in self._open if not options & entries]

    def singles(self, alive: Options, waiting: Options) -> list[Finding]:
        """The hidden singles among the `waiting` options, even where nothing else is left for the slot."""
        found: list[Finding] = []
        for number, options in [entry for entry in self._open if (entry[1] & alive).bit_count() < 2]:
            left = options & alive
            if not left:
                return [_no_place(self.choices[number]).found()]
            if left & waiting:
                key = number, left.bit_length()
                if key not in self._singles:
                    self._singles[key] = HiddenSingle(self._slots, self.choices[number], left)
                found.append((self._singles[key], self._singles[key].kills))
        return found

    def look(self, alive: Options) -> Sequence[Finding]:
        return self.singles(alive, alive)


def _no_place(choice: Choice) -> Pattern:
    house = choice.house
    assert house

    def tell(words: Wording) -> str:
        return f"there is no place for {choice.token} in {house.name(words)}"

    return Pattern("no place", choice.premises, FAILS, choice.options, hardness.POINTING, house.cells, tell)


class SeenByAll(Inference):
    """Whichever of a choice's options holds, it rules out `kills`."""

    strikes = True

    def __init__(self, conflicts: Conflicts, choice: Choice, left: Options, alive: Options) -> None:
        self._conflicts, self._choice, self._left = conflicts, choice, left
        self.base, self.kills = choice.options & ~left, conflicts.common(left)
        self._other: House | None = None
        self.technique = "one claim"
        if choice.house:
            houses = conflicts.houses_of[conflicts.slots.of_option[left.bit_length() - 1]]
            holding = (house for house in houses if not left & ~house.mask and house.mask & self.kills & alive)
            self._other = next(holding, None)
            self.kills &= self._other.mask if self._other else -1
            self.technique = "pointing" if self._other else "sees every place"
        else:
            self.kills &= ~choice.options

    def refuted(self, alive: Options) -> Options:
        return 0 if self.base & alive else self.kills

    def again(self, alive: Options) -> Options:
        return self.refuted(alive) if self._choice.options & alive else FAILS

    def cited(self, alive: Options, kills: Options) -> Sequence[Premise]:
        return (*self._choice.premises, *self._conflicts.between(self._left, kills))

    def hardness(self, alive: Options, kills: Options) -> float:
        if self._choice.house:
            return hardness.POINTING if self._other else hardness.SEES_ALL
        return hardness.EXCLUSION * self._left.bit_count()

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return slots.cells(self._left)

    def one_idea(self, alive: Options, kills: Options) -> Options:
        """What follows by one rule."""
        if self._choice.house:
            return kills
        slots = self._conflicts.slots
        rules = {kills & slot.mask: self._rules(kills & slot.mask) for slot in slots.touched(kills)}
        first = next(iter(rules.values()))
        return sum(some for some, theirs in rules.items() if theirs == first)

    def _rules(self, kills: Options) -> set[str]:
        return {premise.words for premise in self._conflicts.unusual(self._left, kills)}

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        if kills == FAILS:
            return f"there is {self._choice.starved(words, alive)}"
        where = self._choice.says(words, self._left & alive or self._left)
        rules = words.claims(self._conflicts.unusual(self._left, kills))
        if not self._choice.house:
            return f"{where}, and {rules}" if rules else where
        if self._other:
            return f"{where}, and so in {self._other.name(words)}"
        targets = "it" if len(words.slots.cells(kills)) == 1 else "them"
        return f"{where}, and each of those sees {targets}" + f" ({rules})" * bool(rules)

    def aside(self, words: Wording, alive: Options, kills: Options) -> str:
        rules = words.claims(self._conflicts.unusual(self._left, kills))
        return self.reason(words, alive, kills) if self._choice.house or not rules else rules


class Exclusions(Watcher):
    """What a slot rules out by a rule of the whole grid, whichever option it takes."""

    def __init__(self, conflicts: Conflicts) -> None:
        super().__init__()
        self._conflicts = conflicts
        self._choices = self._watched()
        self.scope = conflicts.slots.everything if self._choices else 0

    def _watched(self) -> list[Choice]:
        excludes, crossed = self._conflicts.excludes, self._conflicts.crossed
        slots = self._conflicts.slots.all
        return [Choice(slot.mask) for slot in slots if any(excludes[one] != crossed[one] for one in slot.numbers)]

    def look(self, alive: Options) -> Sequence[Finding]:
        common, found = self._conflicts.common, []
        for choice in self._choices:
            left = choice.options & alive
            if left and common(left) & alive & ~choice.options:
                found.append(SeenByAll(self._conflicts, choice, left, alive))
        return [(inference, inference.kills) for inference in found]


class Pointing(Watcher):
    """What every place of a token in a house rules out."""

    def __init__(self, conflicts: Conflicts) -> None:
        super().__init__()
        self._conflicts, self._choices = conflicts, choices_in_houses(conflicts)
        self.scope = conflicts.slots.everything if self._choices else 0

    def leave_out(self, entries: Options) -> None:
        self._choices = [choice for choice in self._choices if not choice.options & entries]

    def look(self, alive: Options) -> Sequence[Finding]:
        common, found = self._conflicts.common, []
        for choice in self._choices:
            left = choice.options & alive
            if 1 < left.bit_count() <= _MOST_PLACES and common(left) & alive:
                found.append(SeenByAll(self._conflicts, choice, left, alive))
        return [(inference, inference.kills) for inference in found]
