"""Steps that suppose something: a short chain if there is one, and else the trial that leads furthest for its size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import inf

from gridwright.grid.board import Cells
from gridwright.questions.explain import hardness
from gridwright.questions.explain.conflicts import Conflicts
from gridwright.questions.explain.context import Context
from gridwright.questions.explain.following import Case, Follower, Trail
from gridwright.questions.explain.ideas.places import Choice
from gridwright.questions.explain.inference import FAILS, Inference
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.repertoire import Repertoire
from gridwright.questions.explain.slots import Options, Slots, members, union

CHAIN = 4  # steps, the contradiction included, that can be seen without writing anything down
LONGEST_CASE = 14  # steps of its own
_LARGE = 48  # steps in all the cases of one trial
_LARGEST = 96  # where nothing smaller is found
_MOST_CASES = 4  # of one split
_DEEPEST = 3  # splits inside a case
_ENOUGH_CHAINS = 3
_ENOUGH_SLOW = 6  # suppositions that fail only by the slower watchers
_TARGETS = 8  # entries for which cases inside cases are tried
_SPLITS = 16  # choices that are compared for one split
_PATIENCE = 5_000_000  # work, for each of the ways to look for one step
_CHOOSY = 5  # trials, after which the first that turn up will do
_LITTLE_NEW = 0.94  # of the options


class Refutation(Inference):
    """Cases that each end in a contradiction. Several are the wrong ones of a `split`."""

    strikes = True

    def __init__(
        self, conflicts: Conflicts, alive: Options, cases: Sequence[Case], split: Choice | None = None
    ) -> None:
        self.conflicts, self.cases, slots = conflicts, cases, conflicts.slots
        self.split = split if len(cases) > 1 else None
        self.kills = union(case.kept for case in cases)
        self.size = sum(case.size for case in cases)
        self.leaves = sum(not one.cases for case in cases for one in case.every())
        self.base = self.scope = slots.everything & ~alive
        if self.leaves > 1:
            self.technique = "cases"
        elif self.size > CHAIN:
            self.technique = "trial"
        else:
            self.technique = "classes" if cases[0].is_class else "chain"
        self._alive = alive

    @property
    def is_trial(self) -> bool:
        return self.technique in ("trial", "cases")

    def refuted(self, alive: Options) -> Options:
        return self.kills

    def needs(
        self, slots: Slots, alive: Options, kills: Options, kept: Options = 0, latest: Iterable[Options] = ()
    ) -> Options:
        """Its links were traced as though all that was known came free. Now that is cut down too."""
        needs = self.split.options & self.base if self.split else 0
        for case in self.cases:
            for one in case.every():
                needs |= one.emptied | (one.split.options if one.split else 0)
                for inference, before, theirs in one.links:
                    needs |= inference.needs(slots, before, theirs, (self._alive | needs | kept) & ~before)
        return needs & self.base

    def cited(self, alive: Options, kills: Options) -> Sequence[Premise]:
        every = [one for case in self.cases for one in case.every()]
        links = (link for case in every for link in case.links)
        splits = (premise for case in every if case.split for premise in case.split.premises)
        return (*(premise for link in links for premise in link.inference.cited(link.before, link.kills)), *splits)

    def hardness(self, alive: Options, kills: Options) -> float:
        return hardness.trial(self.size, self.leaves) if self.is_trial else hardness.chain(self.size)

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        every = [one for case in self.cases for one in case.every()]
        links = (link for case in every for link in case.links if not link.inference.routine)
        found = {
            cell
            for inference, before, theirs in links
            for cell in (inference.grounds(slots, before, theirs) if theirs == FAILS else slots.cells(theirs))
        }
        return tuple(sorted({*found, *slots.cells(union(case.emptied for case in every))}))


class Trials:
    """A supposition is given as the options that it takes from its slot."""

    def __init__(self, context: Context, repertoire: Repertoire) -> None:
        self._context, self._slots, self._repertoire = context, context.slots, repertoire
        self._chains: list[Case] = []
        self._ends: dict[tuple[Options, int], Options] = {}  # where each supposition that stands has led
        self._stood: dict[Options, int] = {}  # how many options there were when each supposition was last followed
        self._trials = 0
        self._patience = self._limit = _PATIENCE
        self._spare = 2 * _PATIENCE  # what is left for finding a split that leads further than a plain trial
        self._version = -1
        self._failing: dict[Options, Trail] = {}
        self._follower: Follower | None = None

    def _at(self, alive: Options) -> Follower:
        repertoire = self._repertoire
        if self._version != repertoire.version:
            self._version, self._ends, self._follower = repertoire.version, {}, None
        if not self._follower or self._follower.alive != alive:
            self._follower = Follower(self._context, repertoire.conflicts, repertoire.for_trials(alive), alive)
            self._failing = {}
        return self._follower

    def spotted(self, alive: Options) -> list[Refutation]:
        """The chains that were found earlier, and still rule something out."""
        self._chains = [case for case in self._chains if case.kept & alive]
        return [Refutation(self._repertoire.conflicts, alive, [case]) for case in self._chains]

    def chains(self, alive: Options, doubted: Options, near: Options) -> list[Refutation]:
        follower = self._at(alive)
        for supposed, trail in self._probed(follower, self._suppositions(alive, doubted, near), 2, self._patience):
            if trail.rounds <= CHAIN + 1 and (case := follower.case(supposed, trail)).size <= CHAIN:
                case.is_class = (self._slots.whole(supposed) & alive & ~supposed).bit_count() > 1
                self._chains.append(case)
                if len(self._chains) == _ENOUGH_CHAINS:
                    break
        return self.spotted(alive)

    def give_up(self) -> None:
        """Once a path has a search, it is worth less to avoid the next."""
        self._patience, self._spare = self._patience // 3, 0

    def _suppositions(self, alive: Options, doubted: Options, near: Options) -> list[Options]:
        """Classes come first, then the slots with the fewest options, and of those the ones that changed last.

        Those that stood on nearly the same notes wait until the end.
        """
        slots, found = self._slots, []
        for some in self._repertoire.classes:
            own = slots.whole(some) & alive
            if (some & alive).bit_count() > 1 and own & ~some and not some & alive & ~doubted:
                found.append(own & ~some)
        open_slots = slots.touched(doubted & ~self._repertoire.bystanders)
        for slot in sorted(open_slots, key=lambda slot: ((slot.mask & alive).bit_count(), not slot.mask & near)):
            found += [slot.mask & alive & ~(1 << option) for option in members(slot.mask & doubted)]
        count = alive.bit_count()
        return sorted(found, key=lambda one: count > _LITTLE_NEW * self._stood.get(self._kept(one, alive), inf))

    def _kept(self, supposed: Options, alive: Options) -> Options:
        return self._slots.of_option[supposed.bit_length() - 1].mask & alive & ~supposed

    def _probed(
        self, follower: Follower, suppositions: Iterable[Options], tiers: int, most: int
    ) -> Iterator[tuple[Options, Trail]]:
        """Those that fail within so much work. One that stood before is only followed on from where it had got to."""
        alive, slots, standing = follower.alive, self._slots, list[Options]()
        start, content = follower.work, most // (4 if self._trials < _CHOOSY else 30)
        for supposed in suppositions:
            if follower.work - start > (content if self._failing else most):
                return
            key = self._kept(supposed, alive), tiers
            if supposed in self._failing:
                yield supposed, self._failing[supposed]
            elif not any(not end & supposed for end in standing):  # else it is part of something that stands
                end = self._ends.get(key)
                trail = None if end is None or not end & ~alive else follower.follow(end, ~alive, tiers)
                if end is None or (trail and trail.fails):
                    trail = follower.follow(alive, supposed, tiers)
                if trail and trail.fails:
                    self._ends.pop(key, None)
                    self._failing[supposed] = trail
                    yield supposed, trail
                else:
                    self._stood[key[0]] = alive.bit_count()
                    self._ends[key] = end = trail.alive if trail else end or 0
                    if slots.decided(end).bit_count() > slots.decided(alive).bit_count() + 1:
                        standing.append(end)

    def trial(self, alive: Options, doubted: Options) -> Refutation | None:
        """The one that rules out the most for its size, of those that `chains` has met and those with splits."""
        follower = self._at(alive)
        best = self._best(follower, doubted, self._failing)
        has_digits = self._slots.answers & ~self._slots.yes_or_no
        is_choosy = self._trials < _CHOOSY and self._spare > 0 and has_digits
        if not best and not is_choosy:
            best = self._by_slower_watchers(follower, doubted, 3)
        if not best or (is_choosy and self._gain(follower, best.kills) < alive.bit_count() / 4):
            start, self._limit = follower.work, follower.work + self._patience
            for found in self._for_targets(follower, doubted, _LARGE if best else _LARGEST):
                best = max(filter(None, (best, found)), key=lambda one: self._worth(follower, one))
            self._spare -= follower.work - start
        if not best and is_choosy:
            best = self._by_slower_watchers(follower, doubted, 3)
        if not best and follower.tiers[3]:
            best = self._by_slower_watchers(follower, doubted, 4)
        self._trials += 1
        return best

    def _by_slower_watchers(self, follower: Follower, doubted: Options, tiers: int) -> Refutation | None:
        failing = self._probed(follower, self._suppositions(follower.alive, doubted, 0), tiers, self._patience // 3)
        return self._best(follower, doubted, dict(islice(failing, _ENOUGH_SLOW)))

    def _gain(self, follower: Follower, kills: Options, tiers: int = 2) -> int:
        return (follower.alive & ~follower.follow(follower.alive, kills, tiers).alive).bit_count()

    def _worth(self, follower: Follower, refutation: Refutation) -> float:
        return self._gain(follower, refutation.kills) / (16 + refutation.size)

    def _best(self, follower: Follower, doubted: Options, failing: dict[Options, Trail]) -> Refutation | None:
        alive = follower.alive
        short = sorted(failing, key=lambda supposed: failing[supposed].rounds)[: 40 if self._trials < _CHOOSY else 10]
        cases = [
            case for supposed in short if (case := follower.case(supposed, failing[supposed])).size <= LONGEST_CASE
        ]
        by_kills = {1 << option: case for case in cases[::-1] for option in members(case.kept)}
        found = [Refutation(self._repertoire.conflicts, alive, [case]) for case in cases]
        for choice in self._repertoire.houses.choices:
            wrong = [1 << option for option in members(choice.options & doubted)]
            if 1 < len(wrong) <= _MOST_CASES and all(one in by_kills for one in wrong):
                found.append(
                    Refutation(
                        self._repertoire.conflicts, alive, list(dict.fromkeys(by_kills[one] for one in wrong)), choice
                    )
                )
        fitting = (one for one in found if one.size <= _LARGE)
        return max(fitting, key=lambda one: self._worth(follower, one), default=None)

    def targets(self, alive: Options, doubted: Options, most: int = 100) -> list[tuple[float, Choice]]:
        """The choices that it would help most to settle, for the number of their wrong options, and that gain."""
        follower, found, gains = self._at(alive), [], dict[Options, int]()
        end = follower.work + self._patience // 10
        for choice in self._repertoire.houses.choices:
            right, wrong = choice.options & alive & ~doubted, (choice.options & doubted).bit_count()
            if right.bit_count() == 1 and 0 < wrong <= most and not right & self._repertoire.bystanders:
                if right not in gains:
                    tiers = 2 if follower.work < end else 1
                    gains[right] = self._gain(follower, self._slots.whole(right) & ~right, tiers)
                found.append((gains[right] / (1 + wrong), choice))
        return sorted(found, key=lambda entry: -entry[0])

    def _for_targets(self, follower: Follower, doubted: Options, most: int) -> Iterator[Refutation]:
        slots, alive, count = self._slots, follower.alive, 0
        known: dict[int, Case | None] = {}
        for _, choice in self.targets(alive, doubted, _MOST_CASES)[:_TARGETS]:
            cases, room = list[Case](), most
            for option in members(choice.options & doubted):
                if any(case.kept >> option & 1 for case in cases):
                    continue
                if option not in known:
                    supposed = slots.of_option[option].mask & alive & ~(1 << option)
                    known[option] = self._refuted(follower, alive, supposed, [], _DEEPEST, room)
                if not (case := known[option]) or (room := room - case.size) < 0:
                    break
                cases.append(case)
            else:
                yield Refutation(self._repertoire.conflicts, alive, cases, choice)
                if (count := count + 1) == 2:
                    return
        if not count:
            yield from (Refutation(self._repertoire.conflicts, alive, [case]) for case in known.values() if case)

    def _refuted(
        self, follower: Follower, start: Options, supposed: Options, earlier: list[Options], depth: int, room: int
    ) -> Case | None:
        """A case of at most `room` steps, with splits inside it to that `depth`."""
        if follower.work > self._limit:
            return None
        trail = follower.follow(start, supposed, 3)
        if trail.fails:
            case = follower.case(supposed, trail, earlier)
            return case if case.size <= min(room, LONGEST_CASE) else None
        if not depth or room < 6 or not (choice := self._split(follower, trail)):
            return None
        history, cases = [*earlier, supposed, *(link.kills for link in trail.links)], []
        for option in members(choice.options & trail.alive):
            inner = self._slots.of_option[option].mask & trail.alive & ~(1 << option)
            found = self._refuted(follower, trail.alive, inner, history, depth - 1, room - 1)
            if not found:
                return None
            cases.append(found)
            room -= found.size + 1
        case = follower.case(supposed, trail, earlier, choice, cases)
        return case if case.told <= min(room, LONGEST_CASE) else None

    def _split(self, follower: Follower, trail: Trail) -> Choice | None:
        """Of the small choices that the supposition has touched, the one whose cases leave the least open."""
        alive, slots = trail.alive, self._slots
        touched = follower.alive & ~alive
        choices = [one for one in self._repertoire.houses.choices if 1 < (one.options & alive).bit_count() <= 3]
        choices = [one for one in choices if not one.options & self._repertoire.bystanders]
        choices.sort(key=lambda one: ((one.options & alive).bit_count(), not one.options & touched, bool(one.house)))
        left: dict[int, float] = {}

        def open_after(option: int) -> float:
            if option not in left:
                end = follower.follow(alive, slots.of_option[option].mask & ~(1 << option), 2)
                left[option] = (
                    (1 + end.rounds) / 1000 if end.fails else (end.alive.bit_count() / alive.bit_count()) ** 8
                )
            return left[option]

        best, least = None, 2.0
        for choice in choices[:_SPLITS]:
            if (score := sum(map(open_after, members(choice.options & alive)))) < least:
                best, least = choice, score
            if least < 0.01:
                break
        return best
