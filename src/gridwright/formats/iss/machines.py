"""ISS's packed state machines and pair tables, unpacked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridwright.formats.iss.geometry import BASE64, set_bits
from gridwright.formats.iss.items import Item

Step = tuple[int, int, int]  # a state, a symbol, and the next state

_MOST_COMPARISONS = 50_000


class Machine(NamedTuple):
    """An automaton over digits. The symbol after the largest digit parts a line's segments."""

    steps: tuple[Step, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]

    def moves(self) -> list[tuple[int, int | list[int], int]]:
        """The steps as `accepts` takes them, with those between the same two states joined."""
        symbols = defaultdict(list)
        for state, symbol, target in self.steps:
            symbols[state, target].append(symbol)
        return [(state, by if len(by) > 1 else by[0], target) for (state, target), by in symbols.items()]


class PairTable(NamedTuple):
    """The pairs of digits that are allowed: for successive cells, or for `every` two."""

    pairs: tuple[tuple[int, int], ...]
    every: bool

    def as_machine(self) -> Machine:
        """The machine that reads one pair."""
        steps = [step for a, b in self.pairs for step in ((-1, a, a), (a, b, -2))]
        return Machine(tuple(steps), (-1,), (-2,))


def read_table(item: Item, key: str, digits: Sequence[int], every: bool) -> PairTable:
    """The table packed in `key`: one bit for each pair, the first digit outermost."""
    places = (divmod(bit, len(digits)) for bit in set_bits(item, key) if bit < len(digits) ** 2)
    table = PairTable(tuple((digits[a], digits[b]) for a, b in places), every)
    if every and set(table.pairs) != {(b, a) for a, b in table.pairs}:
        raise item.error("a table for every two cells must read the same both ways round.")
    return table


class _Bits:
    def __init__(self, item: Item, text: str) -> None:
        if not set(text) <= set(BASE64):
            raise item.error("the state machine is not Base64.")
        bits = "".join(f"{BASE64.index(character):06b}" for character in text)
        self._item, self._bits, self._at = item, bits[: len(bits) // 8 * 8], 0

    def left(self) -> int:
        return len(self._bits) - self._at

    def take(self, width: int) -> int:
        if width > self.left():
            raise self._item.error("the state machine is cut short.")
        self._at += width
        return int(self._bits[self._at - width : self._at] or "0", 2)


def read_machine(item: Item, text: str, lowest: int) -> Machine:
    """The automaton packed in `text`, whose first symbol is the digit `lowest`."""
    if not text:
        return Machine((), (0,), ())
    bits = _Bits(item, text)
    layout, state_width, symbols = bits.take(2), bits.take(4) + 1, bits.take(4) + 1
    if layout > 1:
        raise item.error("the state machine is packed in an unknown way.")
    starts, other_ends = bits.take(state_width), bits.take(state_width)
    accepting_starts = bits.take(starts)
    ends = [state for state in range(starts) if accepting_starts >> state & 1] + [*range(starts, starts + other_ends)]
    # Each state opens with the number of its steps, or else with a mask of the symbols that have one.
    opening = symbols if layout else bits.take(4)
    steps, state = [], 0
    while 0 < opening <= bits.left():
        head = bits.take(opening)
        for symbol in range(symbols if layout else head):
            if not layout:
                steps.append((state, lowest + bits.take((symbols - 1).bit_length()), bits.take(state_width)))
            elif head >> symbol & 1:
                steps.append((state, lowest + symbol, bits.take(state_width)))
        state += 1
    return Machine(tuple(steps), tuple(range(starts)), tuple(ends))


def ignores_labels(machine: Machine, line: Sequence[tuple[Sequence[int], bool]], labels: Sequence[int]) -> bool:
    """Whether renaming the labels never changes the machine's verdict.

    `line` gives the symbols that each position may hold, and whether they are labels. A swap and a rotation make
    every renaming, so the machine is run beside a renamed copy of itself for each of those two.
    """
    targets = defaultdict(list)
    for state, symbol, target in machine.steps:
        targets[state, symbol].append(target)

    def after(states: Iterable[int], symbol: int) -> frozenset[int]:
        return frozenset(target for state in states for target in targets.get((state, symbol), ()))

    for order in ([*labels[1::-1], *labels[2:]], [*labels[1:], labels[0]]):
        renamed = dict(zip(labels, order, strict=True))
        both = {(frozenset(machine.starts), frozenset(machine.starts))}
        for symbols, is_label in line:
            both = {(after(a, s), after(b, renamed[s] if is_label else s)) for a, b in both for s in symbols}
            if len(both) > _MOST_COMPARISONS:
                return False
        if any(a.isdisjoint(machine.ends) != b.isdisjoint(machine.ends) for a, b in both):
            return False
    return True
