"""Wings: each option of a small choice rules the same thing out, at once or through the one entry that it forces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridwright.questions.explain import hardness
from gridwright.questions.explain.conflicts import Conflicts
from gridwright.questions.explain.ideas.places import Choice, choices_in_houses
from gridwright.questions.explain.inference import Finding, Pattern, Watcher
from gridwright.questions.explain.slots import Options, members, union
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed

_ENOUGH = 6


class _Branch(NamedTuple):
    """If `option` holds, so does `end`: the other of the two that were left in `through`, or that option itself."""

    option: int
    end: int
    through: Choice | None = None


class Wings(Watcher):
    costly = True

    def __init__(self, conflicts: Conflicts) -> None:
        super().__init__()
        self._conflicts = conflicts
        self._choices = [*(Choice(slot.mask) for slot in conflicts.houses_of), *choices_in_houses(conflicts)]
        self.scope = union(choice.options for choice in self._choices)

    def find(self, alive: Options) -> Sequence[Finding]:
        forced: dict[int, list[tuple[int, Choice]]] = {}
        for choice in self._choices:
            if (choice.options & alive).bit_count() == 2:
                one, other = members(choice.options & alive)
                forced.setdefault(one, []).append((other, choice))
                forced.setdefault(other, []).append((one, choice))
        paired, found = union(1 << option for option in forced), []
        for pivot in self._choices:
            if 1 < (pivot.options & alive).bit_count() < (3 if pivot.house else 4):
                found += [wing.found() for wing in self._around(pivot, alive, forced, paired)]
                if len(found) >= _ENOUGH:
                    break
        return found

    def _around(
        self, pivot: Choice, alive: Options, forced: dict[int, list[tuple[int, Choice]]], paired: Options
    ) -> Iterator[Pattern]:
        excludes, each = self._conflicts.excludes, []
        kills = alive & ~pivot.options
        for option in members(pivot.options & alive):
            met = members(excludes[option] & paired & ~pivot.options)
            branches = [_Branch(option, option), *(_Branch(option, *way) for one in met for way in forced[one])]
            kills &= union(excludes[branch.end] for branch in branches)
            if not kills:
                return
            each.append(branches)
        target = kills & -kills
        chosen = [next(branch for branch in branches if excludes[branch.end] & target) for branches in each]
        if sum(bool(branch.through) for branch in chosen) <= 2:
            yield self._wing(pivot, chosen, alive)

    def _wing(self, pivot: Choice, branches: Sequence[_Branch], alive: Options) -> Pattern:
        conflicts, slots = self._conflicts, self._conflicts.slots
        choices = [pivot, *(branch.through for branch in branches if branch.through)]
        used, ends = union(choice.options for choice in choices), union(1 << branch.end for branch in branches)
        kills = conflicts.common(ends)
        premises = (
            *(premise for choice in choices for premise in choice.premises),
            *conflicts.between(used & alive, (used | kills) & alive),
        )

        def tell(words: Wording) -> str:
            ways = [
                f"{words.holding(branch.option)} then {words.holding(branch.end)}"
                + (f" (its only other place in {house.name(words)})" if (house := branch.through.house) else "")
                for branch in branches
                if branch.through
            ]
            rules = words.claims(conflicts.unusual(used & alive, (used | kills) & alive))
            either = listed(slots.cells(ends), "or")
            tokens = {slots.of_option[end].tokens[end - slots.of_option[end].first] for end in members(ends)}
            closing = f"So {either} is {tokens.pop()}" if len(tokens) == 1 else "Each way rules that out"
            return f"{pivot.says(words, alive)}. If {'; if '.join(ways)}. {closing}" + f", and {rules}" * bool(rules)

        cells = slots.cells(used & alive)
        return Pattern(_name(pivot, branches), premises, kills, used & ~alive, hardness.WING, cells, tell)


def _name(pivot: Choice, branches: Sequence[_Branch]) -> str:
    in_houses = [bool(branch.through.house) for branch in branches if branch.through]
    if pivot.house and in_houses == [True]:
        return "turbot fish"
    if in_houses == [False, False]:
        return "w-wing" if pivot.house else "xy-wing" if len(branches) == 2 else "xyz-wing"
    return "wing"
