"""Listing the fillings of some slots that keep some statements.

Fillings are grown one slot at a time, as a column of bytes for each slot, leaving out those in which two options
conflict. The other statements are then evaluated on all of them at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from gridwright.questions.explain.conflicts import Conflicts
from gridwright.questions.explain.slots import Options, Slot, Slots, members, union
from gridwright.questions.explain.statements import Statement
from gridwright.questions.explain.tables.evaluation import Evaluator, Rows
from gridwright.questions.explain.tables.table import Table

_DROPPED = b"\xff"
_DROP_ZEROS = bytes.maketrans(b"01", b"\xff\x00")
_PLAIN = 600  # fillings, which are listed sooner than their pairs are looked at

_Choice: TypeAlias = tuple[int, tuple[tuple[int, int], ...]]
"""An option's position in its slot, and for some earlier slots the positions that it does not allow, as bits."""


class Fillings(NamedTuple):
    """For each slot, the position of its option in each filling."""

    slots: tuple[Slot, ...]
    columns: tuple[bytes, ...]

    @property
    def size(self) -> int:
        return len(self.columns[0])

    def only(self, rows: Rows) -> Fillings:
        dropped = int.from_bytes(format(rows, f"0{self.size}b").encode().translate(_DROP_ZEROS))
        return Fillings(self.slots, tuple(_without(column, dropped) for column in self.columns))

    def masks(self) -> dict[int, Rows]:
        pairs = zip(self.slots, self.columns, strict=True)
        return {slot.first + at: rows for slot, column in pairs for at, rows in _masks(column, len(slot.tokens))}

    def evaluator(self, slots: Slots, masks: dict[int, Rows]) -> Evaluator:
        return Evaluator(slots, self.slots, masks, (1 << self.size) - 1)

    def table(self, conflicts: Conflicts, derived: Sequence[Slot], base: Options) -> Table:
        """With the options of some `derived` slots, which these decide."""
        masks = self.masks()
        evaluator = self.evaluator(conflicts.slots, masks)
        for slot in derived:
            masks |= dict(zip(slot.numbers, map(evaluator.may_hold, slot.tests), strict=True))
        return Table(conflicts, (*self.slots, *derived), masks, self.size, base)


def fillings(
    conflicts: Conflicts, slots: Sequence[Slot], stated: Iterable[Statement], alive: Options, most: int
) -> Fillings | None:
    """None if more than `most` would have to be looked at."""
    if any(len(slot.tokens) >= _DROPPED[0] for slot in slots):
        return None
    space, scope = 1, union(slot.mask for slot in slots) & alive
    for slot in slots:
        space *= (slot.mask & alive).bit_count()
    excludes = {option: conflicts.excludes[option] & scope for option in members(scope)}
    later: list[Statement] = []
    for one in stated:
        if len(one.slots) == 2 and space > _PLAIN:
            for option, others in forbidden_pairs(conflicts.slots, one):
                if option in excludes:
                    excludes[option] |= others & scope
        else:
            later.append(one)
    order = _linked_order(slots, excludes, alive) if space > _PLAIN else tuple(slots)
    choices = tuple(_choices(order, at, excludes, alive) for at in range(len(order)))
    # Where there are many, a statement is heeded as soon as its slots are filled.
    ends = {one: max(map(order.index, one.slots), default=0) + 1 if space > most else len(order) for one in later}
    found = Fillings((), ())
    for end in sorted({*ends.values(), len(order)}):
        columns = _grown(found.columns, choices[len(found.slots) : end], most)
        conflicts.slots.ticks += 100 + end * (most if columns is None else len(columns[0])) // 40
        if columns is None:
            return None
        found = _keeping(conflicts.slots, Fillings(order[:end], columns), [one for one in later if ends[one] == end])
    return found


def _keeping(slots: Slots, found: Fillings, stated: Sequence[Statement]) -> Fillings:
    if not stated or not found.size:
        return found
    evaluator, rows = found.evaluator(slots, found.masks()), (1 << found.size) - 1
    for one in stated:
        rows &= evaluator.may_hold(one.whole)
    return found.only(rows)


def forbidden_pairs(slots: Slots, stated: Statement) -> Iterable[tuple[int, Options]]:
    one, other = stated.slots
    wide, tall = len(other.tokens), len(one.tokens)
    strip, stripes = (1 << wide) - 1, union(1 << at * wide for at in range(tall))
    masks = {option: strip << at * wide for at, option in enumerate(one.numbers)}
    masks |= {option: stripes << at for at, option in enumerate(other.numbers)}
    broken = ~Evaluator(slots, stated.slots, masks, (1 << wide * tall) - 1).may_hold(stated.whole)
    for at, option in enumerate(one.numbers):
        yield option, (broken >> at * wide & strip) << other.first
    for at, option in enumerate(other.numbers):
        yield option, union(1 << one.first + row for row in range(tall) if broken >> row * wide + at & 1)


def _linked_order(slots: Sequence[Slot], excludes: dict[int, Options], alive: Options) -> tuple[Slot, ...]:
    """Next comes the slot that those before leave the least choice, so that few fillings are grown in vain."""
    order: list[Slot] = []
    left, taken = list(slots), 0

    def choice(slot: Slot) -> float:
        own = list(members(slot.mask & alive))
        met = sum((excludes[option] & taken).bit_count() for option in own)
        return len(own) - met / max(1, len(slot.tokens))

    while left:
        order.append(best := min(left, key=choice))
        left.remove(best)
        taken |= best.mask
    return tuple(order)


def _choices(order: Sequence[Slot], at: int, excludes: dict[int, Options], alive: Options) -> tuple[_Choice, ...]:
    slot, found = order[at], []
    for option in members(slot.mask & alive):
        met = excludes[option]
        barred = [(n, (met & other.mask) >> other.first) for n, other in enumerate(order[:at]) if met & other.mask]
        found.append((option - slot.first, tuple(barred)))
    return tuple(found)


@lru_cache(maxsize=32)  # the cages of one size, or all rows, start out alike
def _grown(start: tuple[bytes, ...], choices: tuple[tuple[_Choice, ...], ...], most: int) -> tuple[bytes, ...] | None:
    columns, size = list(start), len(start[0]) if start else 1
    for own in choices:
        pieces: list[list[bytes]] = []
        grown = 0
        for position, barred in own:
            dropped = union(int.from_bytes(columns[n].translate(_marking(positions))) for n, positions in barred)
            count = size - dropped.bit_count() // 8
            if (grown := grown + count) > most:
                return None
            pieces.append([*(_without(column, dropped) for column in columns), bytes([position]) * count])
        columns, size = [b"".join(parts) for parts in zip(*pieces, strict=True)], grown
    return tuple(columns)


def _without(column: bytes, dropped: int) -> bytes:
    return (int.from_bytes(column) | dropped).to_bytes(len(column)).translate(None, _DROPPED) if dropped else column


@cache
def _marking(positions: int) -> bytes:
    return bytes(_DROPPED[0] * (positions >> at & 1) for at in range(256))


@cache
def _digits(position: int) -> bytes:
    return bytes(ord("01"[at == position]) for at in range(256))


@lru_cache(maxsize=32)
def _masks(column: bytes, count: int) -> list[tuple[int, Rows]]:
    return [(at, int(column.translate(_digits(at)), 2)) for at in range(count) if at in column]
