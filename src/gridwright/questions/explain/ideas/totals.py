"""Adding up houses and clues until only a few cells are left, or little room: the rule of 45 and its kin."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.puzzle.claim import Claim
from gridwright.questions.explain import hardness
from gridwright.questions.explain.ideas.bounds import Bounds, Group, Groups
from gridwright.questions.explain.ideas.equations import Equation, has_digits, numbers_left
from gridwright.questions.explain.ideas.tight_totals import TightTotals
from gridwright.questions.explain.premises import Lemma, Premise
from gridwright.questions.explain.slots import Options, Slot, union
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed

_MOST_HOUSES = 4  # that are added up, if they adjoin
_MOST_AREAS = 400
_SHORT = 4  # open cells, whose sum is worth noting even if nothing follows from it yet
_LONGEST = 24  # open cells
_MOST_PARTS = 26  # houses and clues
_MOST_PROOFS = 2  # that are tried at a time
_WORTH_AGAIN = 0.8  # of the options


class Total(NamedTuple):
    """The sum of some equations, each taken a whole number of times. `weights` is what is left of their terms."""

    parts: tuple[tuple[int, int], ...]  # how many times, and the equation's position
    weights: Mapping[Slot, int]

    def plus(self, times: int, position: int, equation: Equation) -> Total:
        weights, parts = dict(self.weights), {at: count for count, at in self.parts}
        for slot, weight in equation.weights.items():
            weights[slot] = weights.get(slot, 0) + times * weight
            if not weights[slot]:
                del weights[slot]
        parts[position] = parts.get(position, 0) + times
        return Total(tuple((count, at) for at, count in parts.items() if count), weights)


class Totals:
    """`equations` are those that are stated. Those of rules that hold all over the grid are its houses."""

    def __init__(self, groups: Groups, words: Wording, equations: Sequence[Equation]) -> None:
        self.groups, self._words, self.equations = groups, words, equations
        self.houses = [at for at, one in enumerate(equations) if not one.premise.is_placed and len(one.weights) > 2]
        self.clues = [at for at in range(len(equations)) if at not in self.houses]
        self._told = {_key(equation.weights) for equation in equations}
        self._waiting: list[tuple[Total, Bounds]] = []
        self._tight: TightTotals | None = None
        self._in_vain = inf  # the options that were left when no tight total was found
        seen = set(self._told)
        for total in self._leftovers():
            if 0 < len(total.weights) <= 2 * _LONGEST and (key := _key(total.weights)) not in seen:
                seen.add(key)
                self._waiting.append((total, Bounds(groups, self.equation(total))))
        self._waiting.sort(key=lambda entry: len(entry[0].parts))

    @staticmethod
    def are_possible(equations: Sequence[Equation]) -> bool:
        """The houses of a sudoku alone give none."""
        return any(one.premise.is_placed or not has_digits(next(iter(one.weights))) for one in equations)

    def equation(self, total: Total) -> Equation:
        parts = [(times, self.equations[at]) for times, at in total.parts]
        least = sum(times * (one.least if times > 0 else one.most) for times, one in parts)
        most = sum(times * (one.most if times > 0 else one.least) for times, one in parts)
        return Equation(total.weights, least, most, parts[0][1].premise)

    def useful(self, alive: Options, most_parts: int) -> Iterator[Premise]:
        """The totals that have become short, and the simplest one that rules something out."""
        waiting, fired = [], False
        for total, bounds in self._waiting:
            count = sum(slot.is_open(alive) for slot in total.weights)
            if not count:
                continue
            if len(total.parts) > most_parts or count > _LONGEST:
                waiting.append((total, bounds))
            elif count <= _SHORT and has_digits(next(iter(total.weights))):
                yield from self.premise(total, alive)
            elif not fired and any(kills & alive for _, kills in bounds.look(alive)):
                for premise in self.premise(total, alive):
                    fired = True
                    yield premise
            else:
                waiting.append((total, bounds))
        self._waiting = waiting

    def tight(self, alive: Options, budget: Budget) -> Bounds | None:
        """A total that rules something out, from any of the equations."""
        # A clue that counts cells gives a digit too little to go by.
        has_sums = any(len({*map(has_digits, self.equations[at].weights)}) == 1 for at in self.clues)
        if alive.bit_count() > _WORTH_AGAIN * self._in_vain or (self.clues and not has_sums):
            return None
        self._tight = self._tight or TightTotals(self.groups, self.equations, budget)
        for proposals in islice(self._tight.proposals(alive), _MOST_PROOFS):
            for times, limits in sorted(proposals, key=lambda proposal: len(proposal.times)):
                total = Total((), {})
                for at, count in sorted(times.items()):
                    total = total.plus(count, at, self.equations[at])
                chosen = [(count * limit.sign, limit.group) for limit, count in limits.items()]
                is_short = sum(slot.is_open(alive) for slot in total.weights) <= _LONGEST
                if is_short and 1 < len(total.parts) <= _MOST_PARTS and (found := self._checked(total, chosen, alive)):
                    return found
        self._in_vain = alive.bit_count()
        return None

    def _checked(self, total: Total, chosen: Sequence[tuple[int, Group]], alive: Options) -> Bounds | None:
        whole = self.equation(total)
        for groups in ((), chosen):
            if Bounds(self.groups, whole, groups).refuted(alive) & alive:
                premise, equation = self._lemma(total, alive)
                sign = 1 if all(total.weights[slot] == weight for slot, weight in equation.weights.items()) else -1
                signed = [(sign * weight, group) for weight, group in groups]
                found = Bounds(self.groups, equation._replace(premise=premise), signed)
                return found if found.refuted(alive) & alive else None
        return None

    def _leftovers(self) -> Iterator[Total]:
        stated = [at for at in self.clues if self.equations[at].least == self.equations[at].most]
        for family, area in self._areas():
            start = Total((), {})
            for at in area:
                start = start.plus(1, at, self.equations[at])
            # Houses of digits cancel only each other's cells, which pointing and its kin see better.
            others = [at for at in self.houses if at not in family and not self._of_digits(at)]
            near = [at for at in (*stated, *others) if not start.weights.keys().isdisjoint(self.equations[at].weights)]
            for some in self._apart(near, others):
                for outside in (0, 1, 100):
                    if len((total := self._less(start, some, outside)).parts) > len(area):
                        yield total

    def _of_digits(self, position: int) -> bool:
        return has_digits(next(iter(self.equations[position].weights)))

    def _apart(self, near: Sequence[int], houses: Sequence[int]) -> list[list[int]]:
        """The clues, and each family of houses by itself."""
        families = [[at for at in family if at in near] for family in self._families(houses)]
        return [some for some in ([at for at in near if at not in houses], *families) if some]

    def _less(self, total: Total, positions: Sequence[int], outside: int) -> Total:
        """Take away each equation that brings in no more than `outside` new terms for each that it cancels."""
        for at in sorted(positions, key=lambda at: self._change(total, at, outside)[0]):
            change, times = self._change(total, at, outside)
            if change < 0:
                total = total.plus(times, at, self.equations[at])
        return total

    def _change(self, total: Total, position: int, outside: int) -> tuple[float, int]:
        best = 0.0, 0
        weights = self.equations[position].weights
        for times in (-1, 1):
            met = [slot for slot, weight in weights.items() if total.weights.get(slot, 0) * weight * times < 0]
            cancelled = sum(total.weights[slot] > 0 for slot in met)
            stray = sum(weight * times < 0 for slot, weight in weights.items() if slot not in met)
            if outside == 1:
                stray = len(weights) - len(met)
            if cancelled and stray <= outside * cancelled - (outside == 1):
                best = min(best, (-cancelled / (cancelled + stray), times))
        return best

    def _families(self, positions: Iterable[int]) -> list[list[int]]:
        found: list[tuple[set[Slot], list[int]]] = []
        for at in positions:
            terms = self.equations[at].weights
            family = next((entry for entry in found[::-1] if entry[0].isdisjoint(terms)), None)
            if family is None:
                found.append(family := (set(), []))
            family[0].update(terms)
            family[1].append(at)
        return [family for _, family in found]

    def _areas(self) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        """Sets of houses that adjoin and do not overlap, each after its family."""
        grid = self._words.slots.model.grid
        for family in self._families(self.houses):
            cells = {at: {cell for slot in self.equations[at].weights for cell in slot.cells} for at in family}
            rims = {at: {other for cell in cells[at] for other in grid.neighbours(cell)} for at in family}
            beside = {at: [other for other in family if not rims[at].isdisjoint(cells[other])] for at in family}
            areas: dict[tuple[int, ...], None] = {(at,): None for at in family}
            grown = areas
            for _ in range(_MOST_HOUSES - 1):
                grown = {tuple(sorted({*area, new})): None for area in grown for at in area for new in beside[at]}
                grown = {area: None for area in grown if area not in areas}
                if len(areas) + len(grown) > _MOST_AREAS // 3:
                    break
                areas = areas | grown
            yield from ((family, area) for area in areas)

    def premise(self, total: Total, alive: Options) -> Iterator[Premise]:
        """The total as a premise about its open slots, unless there is one already."""
        key, stated = _key(total.weights, alive), (one.weights for one in self.equations)
        if key not in self._told and not any(key == _key(some, alive) for some in stated):
            self._told.add(key)
            yield self._lemma(total, alive)[0]

    def _lemma(self, total: Total, alive: Options) -> tuple[Premise, Equation]:
        whole = self.equation(total)
        entered = [slot for slot in total.weights if not slot.is_open(alive)]
        known = sum(total.weights[slot] * numbers_left(slot, alive)[0] for slot in entered)
        weights = {slot: weight for slot, weight in total.weights.items() if slot not in entered}
        sign = 1 if max(weights.values()) > 0 else -1
        least, most = sorted((sign * (whole.least - known), sign * (whole.most - known)))
        ordered = sorted(weights, key=lambda slot: slot.first)
        left = Equation({slot: sign * weights[slot] for slot in ordered}, least, most, whole.premise)
        words, slots = self._in_words(left), self._words.slots
        behind = tuple(self.equations[at].premise for _, at in total.parts)
        working = self._working(total, sign, entered, alive)
        grounds = slots.cells(union(slot.mask for _, at in total.parts for slot in self.equations[at].weights))
        lemma = Lemma(
            "total", words, working, slots.cells(union(s.mask for s in weights)), grounds, hardness.total(len(behind))
        )
        needs = union(slot.mask for slot in entered) & ~alive
        unknowns = union(slot.unknowns for slot in weights)
        return Premise(None, unknowns, False, [Claim(None, True, left.test(), words)], behind, needs, lemma), left

    def _in_words(self, equation: Equation) -> str:
        words = self._words
        plus, minus = ({s: abs(w) for s, w in equation.weights.items() if w * sign > 0} for sign in (1, -1))
        amount = equation.least
        if equation.least != equation.most:
            return (
                f"{words.weighted(plus)}{f' − ({words.weighted(minus)})' * bool(minus)} is {amount} to {equation.most}"
            )
        if not has_digits(next(iter(plus))):
            more = f"{abs(amount)} {'more' if amount > 0 else 'fewer'}" if amount else "as many"
            if minus:
                return f"{words.counted(plus, more)} {'than' if amount else 'as'} {words.subjects(list(minus))}"
            return words.counted(plus, str(amount))
        if not minus:
            return f"{words.weighted(plus)} = {amount}"
        rest = f" {'+' if amount > 0 else '−'} {abs(amount)}" if amount else ""
        return f"{words.weighted(plus)} = {words.weighted(minus)}{rest}"

    def _working(self, total: Total, sign: int, entered: Sequence[Slot], alive: Options) -> list[str]:
        """How the total comes about, as some houses and clues less others."""
        plus, minus = (self._side([(abs(n), at) for n, at in total.parts if n * side > 0]) for side in (sign, -sign))
        parts = [f"add up {plus}"] * bool(plus) + [f"take away {minus}"] * bool(minus)
        if entered and has_digits(entered[0]):
            known = (f"{self._words.subject(slot)} = {numbers_left(slot, alive)[0]}" for slot in entered)
            return [*parts, f"put in {listed(known) if len(entered) < 6 else 'the digits that are entered'}"]
        return parts + ["leave out the cells that are known"] * bool(entered)

    def _side(self, parts: Sequence[tuple[int, int]]) -> str:
        words, named = self._words, []
        for times in sorted({times for times, _ in parts}):
            own = [at for count, at in parts if count == times]
            houses = [self.equations[at] for at in own if at in self.houses]
            clues = [self.equations[at] for at in own if at not in self.houses]
            often = "" if times == 1 else "twice " if times == 2 else f"{times} times "
            if houses:
                names = words.places([words.place(one.premise, list(one.weights)) for one in houses])
                named.append(f"{often}{names} ({times * sum(one.least for one in houses)})")
            plain = [one for one in clues if min(one.weights.values()) > 0 and one.least == one.most]
            if plain:
                amount = times * sum(one.least for one in plain)
                named.append(f"{often}{words.clues((one.premise for one in plain), 'and')} ({amount})")
            named += [
                f"{often}[{self._in_words(one).replace(' + ', '+')}]"
                for one in clues
                if not any(one is other for other in plain)
            ]
        return listed(named)


def _key(weights: Mapping[Slot, int], alive: Options | None = None) -> frozenset[tuple[Slot, int]]:
    """What two equations share if they are the same but for their sign, and for the slots that are entered."""
    terms = [(slot, weight) for slot, weight in weights.items() if alive is None or slot.is_open(alive)]
    sign = -1 if terms and min(terms, key=lambda term: term[0].first)[1] < 0 else 1
    return frozenset((slot, sign * weight) for slot, weight in terms)
