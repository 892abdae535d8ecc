"""The watchers that depend on the houses and the conflicts alone."""

from __future__ import annotations

from functools import cached_property

from gridwright.questions.explain.conflicts import Conflicts
from gridwright.questions.explain.ideas.bounds import Groups
from gridwright.questions.explain.ideas.fish import fish
from gridwright.questions.explain.ideas.places import Choice, Exclusions, OnlyPlaces, Pointing
from gridwright.questions.explain.ideas.subsets import Subsets
from gridwright.questions.explain.ideas.wings import Wings
from gridwright.questions.explain.inference import Watcher


class HouseWatchers:
    def __init__(self, conflicts: Conflicts) -> None:
        self.conflicts, self.groups = conflicts, Groups(conflicts)
        self.only_places, self.pointing = OnlyPlaces(conflicts), Pointing(conflicts)
        self.exclusions = Exclusions(conflicts)
        self._subsets: dict[int, list[Watcher]] = {}

    def subsets(self, most: int) -> list[Watcher]:
        if most not in self._subsets:
            houses = (house for house in self.conflicts.houses if len(house.slots) > most)
            self._subsets[most] = [Subsets(self.conflicts.slots, house, most) for house in houses]
        return self._subsets[most]

    @cached_property
    def patterns(self) -> list[Watcher]:
        return [*fish(self.conflicts), Wings(self.conflicts)] if self.only_places.choices else []

    @cached_property
    def choices(self) -> list[Choice]:
        """Each slot, and the places of each token in each full house."""
        return [*(Choice(slot.mask) for slot in self.conflicts.slots.all), *self.only_places.choices]
