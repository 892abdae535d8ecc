"""Following a supposition as far as it leads, and tracing a contradiction back to the few findings that it needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridwright.questions.explain.conflicts import Conflicts, Crossing
from gridwright.questions.explain.context import Context
from gridwright.questions.explain.ideas.places import Choice, naked_single
from gridwright.questions.explain.inference import FAILS, Inference, Watcher
from gridwright.questions.explain.notes import goes_without_saying
from gridwright.questions.explain.slots import Options, members, union

_MOST_ROUNDS = 40
_ROUND = 40  # the work of crossing off
_WORK = (2, 8, 40, 200)  # what following a supposition costs with each tier, in conflicts


class Link(NamedTuple):
    """An inference that was made when the options `before` were alive."""

    inference: Inference
    before: Options
    kills: Options


class Trail(NamedTuple):
    """Where a supposition led. If it `fails`, its last link does, or else a slot has no option left."""

    start: Options
    links: Sequence[Link]
    alive: Options
    fails: bool
    rounds: int


@dataclass(eq=False)
class Case:
    """Once the options `supposed` are gone, the `links` follow, and then a contradiction.

    That is the last link's, or the `emptied` slot's, or one in each of the `cases` into which a choice is `split`.
    """

    supposed: Options
    kept: Options  # the options that this leaves to their slot
    links: Sequence[Link]
    told: int  # of its own links, those that do not go without saying
    needs: Options  # the options that are gone before it
    emptied: Options = 0
    split: Choice | None = None
    cases: Sequence[Case] = ()
    is_class: bool = False  # what it keeps is a class of a rule, such as the odd digits

    @cached_property
    def size(self) -> int:
        """How many steps it has in all."""
        return self.told + sum(1 + case.size for case in self.cases)

    def every(self) -> Iterator[Case]:
        yield self
        for case in self.cases:
            yield from case.every()


class Follower:
    """Follows suppositions from the notes `alive`. A tier of watchers is asked only when the earlier ones are stuck."""

    def __init__(self, context: Context, conflicts: Conflicts, tiers: list[list[Watcher]], alive: Options) -> None:
        self._context, self._slots, self._conflicts = context, context.slots, conflicts
        self.tiers, self.alive, self._known = tiers, alive, context.slots.everything & ~alive
        self.work = 0  # as watchers count it

    def follow(self, start: Options, gone: Options, tiers: int) -> Trail:
        """`start` is a state from which nothing more follows."""
        self._context.spend(_WORK[tiers - 1])
        slots, links, alive = self._slots, list[Link](), start & ~gone
        seen, crossed = [start] * tiers, slots.decided(start)
        for rounds in range(_MOST_ROUNDS):
            if slots.emptied(alive):
                return Trail(start, links, alive, True, rounds)
            self.work += _ROUND
            first, decided = alive, slots.decided(alive)
            alive, crossed = self._cross(alive, decided & ~crossed, links), decided
            if alive != first and slots.emptied(alive):
                return Trail(start, links, alive, True, rounds)
            for tier in range(tiers):
                changed, seen[tier], before = seen[tier] ^ alive, alive, alive
                for watcher in self.tiers[tier]:
                    if watcher.scope & changed:
                        if not watcher.has_looked(before):
                            self.work += watcher.work
                        for inference, kills in watcher.look(before):
                            if kills == FAILS:
                                return Trail(start, [*links, Link(inference, before, kills)], before, True, rounds)
                            if kills & alive:
                                links.append(Link(inference, before, kills & alive))
                                alive &= ~kills
                if alive != first:
                    break
            else:
                break
        return Trail(start, links, alive, bool(slots.emptied(alive)), rounds)

    def _cross(self, alive: Options, decided: Options, links: list[Link]) -> Options:
        of_option, crossed = self._slots.of_option, self._conflicts.crossed
        for top in members(decided):
            option = (alive & of_option[top].mask).bit_length() - 1
            if option >= 0 and (kills := crossed[option] & alive):
                links.append(Link(self._conflicts.crossing(option), alive, kills))
                alive ^= kills
        return alive

    def case(
        self,
        supposed: Options,
        trail: Trail,
        earlier: Sequence[Options] = (),
        split: Choice | None = None,
        cases: Sequence[Case] = (),
    ) -> Case:
        """A trail that fails or is split, cut down to what counts. `earlier` is what outer cases ruled out."""
        slots, emptied, links = self._slots, 0, trail.links
        if split:
            needed = union(case.needs for case in cases) | split.options & ~trail.alive
        elif links and links[-1].kills == FAILS:
            needed = 0
        else:
            needed = emptied = self._first_emptied(trail)
        history, kept = [*earlier, supposed, *(link.kills for link in links)], []
        for inference, before, kills in reversed(links):
            history.pop()
            if kills == FAILS or (kills := kills & needed):
                needs = inference.needs(slots, before, kills, self._known | needed & ~before, history[::-1])
                kept.append(Link(inference, slots.everything & ~needs, kills))
                needed = needs | needed & ~max(kills, 0)
        told = self._with_singles(supposed, kept[::-1], trail.start)
        count = sum(not self.is_silent(link) for link in told) + bool(emptied)
        own = slots.whole(supposed)
        if not earlier and needed & supposed:  # the same steps may refute more of the slot
            supposed &= needed
        return Case(supposed, own & trail.start & ~supposed, told, count, needed & ~own, emptied, split, cases)

    def _first_emptied(self, trail: Trail) -> Options:
        emptied = [slot.mask for slot in self._slots.touched(self._slots.emptied(trail.alive))]
        return min(emptied, key=lambda mask: sum(bool(link.kills & mask) for link in trail.links))

    def is_silent(self, link: Link) -> bool:
        return link.kills != FAILS and goes_without_saying(self._slots, link.inference, link.kills)

    def _with_singles(self, supposed: Options, links: Sequence[Link], start: Options) -> list[Link]:
        """The links, with one for each entry that crossing off leaves."""
        found, entered, alive = [], self._slots.whole(supposed), start & ~supposed
        entered = union(slot.mask for slot in self._slots.touched(entered) if not slot.is_open(alive))
        for link in links:
            if isinstance(link.inference, Crossing):
                slot = link.inference.slot
                if not slot.mask & entered and slot.is_open(start):
                    single = naked_single(self._conflicts, slot, 1 << link.inference.option)
                    found.append(Link(single, link.before, single.kills))
                alive &= ~link.kills
            elif link.kills != FAILS:
                alive &= ~link.kills
                entered |= union(slot.mask for slot in self._slots.touched(link.kills) if not slot.is_open(alive))
            found.append(link)
        return found
