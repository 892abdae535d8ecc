"""Finding the sum of any houses and clues that leaves the least room, as a setter does who hides a break-in in one.

Think of the digits as numbers that may be fractions. A linear program looks for those that keep every equation, and
keep the sum of any cells of a house as far from its least and its greatest as they can. If that is not far, its proof
names the equations to add up. The proof is only a proposal: it is rounded to whole numbers, and then checked.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.questions.explain.ideas.bounds import Group, Groups
from gridwright.questions.explain.ideas.equations import Equation, numbers_left
from gridwright.questions.explain.ideas.simplex import Constraint, Simplex, combination
from gridwright.questions.explain.slots import Options, Slot

_LOOSE = 0.15  # of a sum's range. With so much room everywhere, nothing follows.
_MOST_SLOTS = 130
_MOST_ROUNDS = 300  # of looking for broken limits
_MOVES = 8  # in one round
_COMPARED = 5  # constraints, for one move
_MOST_TIMES = 3  # that one equation is taken


class Limit(NamedTuple):
    """That a group's sum is at least its least or, with a `sign` of -1, at most its greatest."""

    group: Group
    sign: int


class Proposal(NamedTuple):
    """So many times each equation, by its position; and the groups whose limits that sum comes close to."""

    times: Mapping[int, int]
    limits: Mapping[Limit, int]


class TightTotals:
    def __init__(self, groups: Groups, equations: Sequence[Equation], budget: Budget) -> None:
        self._groups, self._equations, self._budget = groups, equations, budget
        self._known: set[Limit] = set()  # those of earlier proofs, which may be met exactly

    def proposals(self, alive: Options) -> Iterator[list[Proposal]]:
        """Each proof in turn from the tightest, rounded in several ways."""
        slots = list(dict.fromkeys(slot for one in self._equations for slot in one.weights if slot.is_open(alive)))
        while 0 < len(slots) <= _MOST_SLOTS:
            program = _Program(self._groups, slots, self._known, alive)
            if not program.solve(self._equations, self._budget):
                return
            prices = program.proof()
            if not (limits := {name for name in prices if isinstance(name, Limit)} - self._known):
                return
            self._known |= limits
            units = sorted({round(abs(price), 3) for name, price in prices.items() if name in limits}, reverse=True)
            yield [program.rounded(prices, unit) for unit in units[:4]]


class _Program:
    """Its last variable is minus the share of each range that is kept clear."""

    def __init__(self, groups: Groups, slots: Sequence[Slot], known: set[Limit], alive: Options) -> None:
        self._groups, self._known, self._alive = groups, known, alive
        self._number, self._room = {slot: at for at, slot in enumerate(slots)}, len(slots)
        houses = dict.fromkeys(house for slot in slots for house in groups.conflicts.houses_of.get(slot, ()))
        inside = {house: [slot for slot in house.slots if slot in self._number] for house in houses}
        self._houses = [(house, some) for house, some in inside.items() if len(some) > 1 and groups.can_group(some)]
        self._limits: dict[Group, tuple[Constraint[int | Limit], Constraint[int | Limit]]] = {}
        self._alone = [groups.group([slot], None) for slot in slots]
        # Costs that differ a little keep the method from going round in circles.
        draw = Random(0)
        costs = [1e-5 * (1 + draw.random()) for _ in slots]
        lowest = [min(numbers_left(slot, alive)) - 1 for slot in slots]
        self.simplex = Simplex[int | Limit]([*lowest, -1], [*costs, 1])
        self._fixed: list[Constraint[int | Limit]] = []
        self._repeats: list[dict[int, int]] = []  # sums of equations that come to nothing

    def _constraint(self, at: int, equation: Equation) -> Constraint[int | Limit]:
        """An equation's least, about its open slots. Its greatest goes by the complement of its position."""
        sign, weights = 1 if at >= 0 else -1, equation.weights.items()
        entered = sum(by * numbers_left(slot, self._alive)[0] for slot, by in weights if slot not in self._number)
        terms = {self._number[slot]: sign * by for slot, by in weights if slot in self._number}
        return Constraint(at, terms, sign * ((equation.least if at >= 0 else equation.most) - entered))

    def solve(self, equations: Sequence[Equation], budget: Budget) -> bool:
        """False if there is room everywhere."""
        simplex, ranges = self.simplex, []
        for at, equation in enumerate(equations):
            if (constraint := self._constraint(at, equation)).weights and equation.least < equation.most:
                ranges += [constraint, self._constraint(~at, equation)]
            elif constraint.weights:
                self._fixed.append(constraint)
                simplex.fix(constraint)
        for _ in range(_MOST_ROUNDS):
            budget.check()
            broken = [*self._broken_limits(), *ranges]
            for move in range(_MOVES):
                shortfalls = [(short, one) for one in broken if (short := simplex.shortfall(one)) > 1e-4]
                shortfalls.sort(key=lambda entry: -entry[0] / len(entry[1].weights) ** 0.5)
                if not (broken := [one for _, one in shortfalls[: 4 * _MOVES]]):
                    if move:
                        break
                    return simplex.values[self._room] > -_LOOSE
                if not simplex.mend(broken[:_COMPARED]):
                    return False
        return False

    def proof(self) -> dict[int | Limit, float]:
        """How many times each limit and equation counts."""
        prices = {}
        left: dict[int, float] = {}
        exact = self.simplex.slopes(Constraint(0, {self._room: 1}, 0))
        for tight, price in zip(self.simplex.tight, exact, strict=True):
            if tight and price > 1e-6:
                prices[tight.name] = price
                left |= {at: left.get(at, 0) - price * by for at, by in tight.weights.items() if at != self._room}
        times, nothing = combination([one.weights for one in self._fixed], left)
        names = [one.name for one in self._fixed if isinstance(one.name, int)]
        whole = (some for some in nothing if all(abs(by - round(by)) < 1e-6 for by in some))
        self._repeats = [dict(zip(names, map(round, some), strict=True)) for some in whole]
        return prices | dict(zip(names, times, strict=True))

    def _broken_limits(self) -> Iterator[Constraint[int | Limit]]:
        room = -self.simplex.values[self._room]
        for group, sign, total in self._sums():
            if group not in self._limits:
                self._limits[group] = self._limit(group, 1), self._limit(group, -1)
            constraint = self._limits[group][sign < 0]
            if sign * total - constraint.least < room * constraint.weights[self._room] - 1e-4:
                yield constraint

    def _limit(self, group: Group, sign: int) -> Constraint[int | Limit]:
        limit, (low, high) = Limit(group, sign), group.span(self._alive) or (0, 0)
        weights = {self._number[slot]: sign for slot in group.slots}
        weights[self._room] = 0 if limit in self._known else high - low
        return Constraint(limit, weights, low if sign > 0 else -high)

    def _sums(self) -> Iterator[tuple[Group, int, float]]:
        """Each slot, and the few smallest and few largest of each house, with the limit that they are nearest to."""
        values, number, group = self.simplex.values, self._number, self._groups.group
        for alone, value in zip(self._alone, values, strict=False):
            yield alone, 1, value
            yield alone, -1, value
        for house, slots in self._houses:
            order = sorted(slots, key=lambda slot: values[number[slot]])
            most = len(slots) // 2 if house.is_full else len(slots)
            for sign, run in ((1, order), (-1, order[::-1])):
                total, key = values[number[run[0]]], run[0].mask
                for count in range(1, most):
                    total, key = total + values[number[run[count]]], key | run[count].mask
                    yield self._groups.made.get(key) or group(run[: count + 1], house), sign, total

    def rounded(self, prices: Mapping[int | Limit, float], unit: float) -> Proposal:
        """The prices in whole multiples of a unit. The equations are turned round, so that they equal the limits."""
        times, limits = dict[int, int](), dict[Limit, int]()
        for name, price in prices.items():
            if isinstance(name, Limit):
                limits[name] = round(price / unit)
            else:
                times[max(name, ~name)] = round((price if name < 0 else -price) / unit)
        times = _fewest(times, self._repeats)
        if max(map(abs, times.values()), default=0) > _MOST_TIMES:
            times = {}
        return Proposal(times, {limit: count for limit, count in limits.items() if count})


def _fewest(times: Mapping[int, int], repeats: Sequence[Mapping[int, int]]) -> dict[int, int]:
    """The same sum from fewer equations. Three rows, for one, may stand for three boxes."""
    moves = [_plus({}, one, sign) for one in repeats for sign in (1, -1)]
    moves += [_plus(one, other, 1) for one, other in combinations(moves, 2)] if len(moves) < 30 else []
    best = _plus({}, times, 1)
    while True:
        tried = min((_plus(best, move, 1) for move in moves), key=_size, default=best)
        if _size(tried) >= _size(best):
            return best
        best = tried


def _plus(one: Mapping[int, int], other: Mapping[int, int], sign: int) -> dict[int, int]:
    return {at: count for at in {**one, **other} if (count := one.get(at, 0) + sign * other.get(at, 0))}


def _size(times: Mapping[int, int]) -> int:
    return sum(map(abs, times.values()))
