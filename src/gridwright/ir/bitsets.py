"""Values as bits, and tables and automata over those bits, for `flat`."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import compress, product
from typing import NamedTuple

from gridwright.ir.nodes import Automaton, Node, Scalar
from gridwright.meter import spend

BLANK = 62  # its bit, which is also how many other values a variable can have
_WORD = 64
_MOST_STATES = 4000  # of an automaton that must reject


class Unsupported(Exception):
    """The kernel has no way to say this."""


class Coding:
    """The bit of each value of a domain. Numbers that lie close together have bit `number - offset`."""

    def __init__(self, values: tuple[Scalar, ...]) -> None:
        present = [value for value in values if value is not None]
        numbers = [value for value in present if isinstance(value, int)]
        if len(present) > BLANK:
            raise Unsupported
        self.values, self.offset = values, None
        self.bits: dict[Scalar, int] = {value: bit for bit, value in enumerate(present)}
        if numbers and max(numbers) - min(numbers) < BLANK:
            self.offset = 0 if min(numbers) >= 0 and max(numbers) < BLANK else min(numbers)
            self.bits = {number: number - self.offset for number in numbers}
        if None in values:
            self.bits[None] = BLANK
        self.by_bit = {bit: value for value, bit in self.bits.items()}
        self.domain = self.mask(values)

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(values: tuple[Scalar, ...]) -> Coding:
        return Coding(tuple([int(value) if isinstance(value, bool) else value for value in values]))

    def mask(self, values: Iterable[Scalar]) -> int:
        return sum({1 << self.bits[value] for value in values if value in self.bits})

    def where(self, truths: Iterable[bool]) -> int:
        """The values for which a table of truths holds."""
        return sum([1 << self.bits[value] for value in compress(self.values, truths)])


def coding_of(term: Node) -> Coding:
    if term.span > BLANK + 1:
        raise Unsupported
    return Coding.of(tuple(term.domain))


class Relation(NamedTuple):
    """A table over two variables, and what it implies."""

    rows: Sequence[int]
    differ: bool  # no value goes with itself
    is_distinct: bool  # and that is all that it says
    total: int | None  # the sum of every pair that it allows


@lru_cache(maxsize=1024)
def table_data(one: Coding, other: Coding, outputs: tuple[bool, ...], holds: bool) -> Relation:
    rows = [0] * one.domain.bit_length()
    allowed = [pair for pair, fits in zip(product(one.values, other.values), outputs, strict=True) if fits == holds]
    for a, b in allowed:
        rows[one.bits[a]] |= 1 << other.bits[b]
    if one.offset != 0 or other.offset != 0:
        return Relation(rows, False, False, None)
    differ = not any(a == b for a, b in allowed if a is not None)
    repeats = (one.domain & other.domain & ~(1 << BLANK)).bit_count()
    totals = {a + b if isinstance(a, int) and isinstance(b, int) else None for a, b in allowed}
    total = totals.pop() if len(totals) == 1 else None
    return Relation(rows, differ, differ and len(allowed) + repeats == len(outputs), total)


@lru_cache(maxsize=1024)
def function_data(operands: tuple[Coding, ...], outputs: tuple[Scalar, ...], result: Coding) -> Sequence[int]:
    """For one operand, the rows of a table that ties it to the result."""
    first, last = operands[0], operands[-1]
    width = last.domain.bit_length() if len(operands) == 2 else 1
    rows = [0] * (first.domain.bit_length() * width)
    for values, output in zip(product(*[coding.values for coding in operands]), outputs, strict=True):
        column = last.bits[values[1]] if len(operands) == 2 else 0
        rows[first.bits[values[0]] * width + column] = 1 << result.bits[output]
    return [width, *rows] if len(operands) == 2 else rows


def automaton_data(automaton: Automaton, coding: Coding, length: int, accepts: bool) -> Sequence[int]:
    """Only the states that so many values can reach are kept."""
    symbols = [value for value in coding.values if value is not None]
    moves, starts, ends = automaton if accepts else _complement(automaton, symbols, length)
    numbers = {state: number for number, state in enumerate(dict.fromkeys(starts))}
    states, first_moves = list(numbers), []
    listed: list[int] = []
    for state in states:
        targets: dict[int, int] = {}
        out = moves.get(state, {})
        for symbol in symbols:
            for target in out.get(symbol, ()):
                if target not in numbers:
                    numbers[target] = len(states)
                    states.append(target)
                targets[numbers[target]] = targets.get(numbers[target], 0) | 1 << coding.bits[symbol]
        first_moves.append(len(listed))
        listed += [word for target, values in targets.items() for word in (values, target)]
    spend(len(listed))
    width = len(states) // _WORD + 1
    offsets = [len(states) + 1 + first for first in (*first_moves, len(listed))]
    start_words, end_words = (_words([numbers[s] for s in some if s in numbers], width) for some in (starts, ends))
    return [width, *start_words, *end_words, *offsets, *listed]


def _words(members: Iterable[int], width: int) -> list[int]:
    whole = sum({1 << member for member in members}).to_bytes(8 * width, "little")
    return [int.from_bytes(whole[8 * i : 8 * i + 8], "little", signed=True) for i in range(width)]


def _complement(automaton: Automaton, symbols: Sequence[Scalar], length: int) -> Automaton:
    """The subset construction, as far as so many values lead."""
    start = frozenset(automaton.starts)
    moves: dict[Hashable, dict[Hashable, Sequence[Hashable]]] = {}
    level, seen = [start], {start}
    for _ in range(length):
        reached = []
        for states in level:
            spend(len(states) * len(symbols))
            out = [automaton.moves.get(state, {}) for state in states]
            after = [frozenset([target for some in out for target in some.get(symbol, ())]) for symbol in symbols]
            moves[states] = {symbol: (target,) for symbol, target in zip(symbols, after, strict=True)}
            reached += [target for target in dict.fromkeys(after) if target not in seen]
            seen.update(after)
            if len(seen) > _MOST_STATES:
                raise Unsupported
        level = reached
    return Automaton(moves, (start,), frozenset([states for states in seen if states.isdisjoint(automaton.ends)]))
