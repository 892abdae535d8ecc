"""Every way to fill some slots, kept so that those which are still possible can be found in a few operations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from gridwright.questions.explain.conflicts import Conflicts
from gridwright.questions.explain.inference import FAILS
from gridwright.questions.explain.slots import Options, Slot, members, union
from gridwright.questions.explain.tables.evaluation import Rows


class Table:
    """Rows of which one must hold, once the options in `base` are gone. `requires` has the rows that need each option.

    A row need not decide every slot: the placing of a shape says nothing about cells that are far from it.
    """

    def __init__(
        self, conflicts: Conflicts, slots: Sequence[Slot], requires: Mapping[int, Rows], size: int, base: Options
    ) -> None:
        self.conflicts, self.slots, self.size, self.base = conflicts, slots, size, base
        self.requires = {option: rows for option, rows in requires.items() if rows}
        self.every: Rows = (1 << size) - 1
        self.scope = union(slot.mask for slot in slots)
        self._present = union(1 << option for option in self.requires)
        self._without = [(1 << option, self.every ^ rows) for option, rows in self.requires.items()]
        self._allowing: dict[int, Rows] = {}
        self._avoiding: dict[Options, Rows] = {}
        self._allowing_any: dict[Options, Rows] = {}
        self._meeting: dict[Table, list[tuple[Options, Rows, Rows]]] = {}
        self._last: tuple[Options, Rows] = 0, self.every
        self._never: Options = 0
        self._inner: list[tuple[Options, Rows]] = []
        for slot in slots:
            free = self.every & ~union(requires.get(option, 0) for option in slot.numbers)
            for option in slot.numbers:
                self._allowing[option] = rows = requires.get(option, 0) | free
                if not rows:
                    self._never |= 1 << option
                elif rows != self.every:
                    self._inner.append((1 << option, rows))

    @classmethod
    def of_rows(cls, conflicts: Conflicts, rows: Sequence[Options], base: Options) -> Table:
        """From the options that each row needs."""
        requires: dict[int, Rows] = {}
        for number, row in enumerate(rows):
            for option in members(row):
                requires[option] = requires.get(option, 0) | 1 << number
        return cls(conflicts, list(conflicts.slots.touched(union(rows))), requires, len(rows), base)

    def live(self, alive: Options) -> Rows:
        gone, (earlier, rows) = self._present & ~alive, self._last
        if earlier & alive:
            earlier, rows = 0, self.every
        if new := gone ^ earlier:
            for option, others in self._without:
                if option & new:
                    rows &= others
        self._last = gone, rows
        return rows

    def refuted(self, rows: Rows) -> Options:
        """The options of its own slots that none of these rows allows."""
        if not rows:
            return FAILS
        kills = self._never
        for option, allowing in self._inner:
            if not allowing & rows:
                kills |= option
        return kills

    def refuted_outside(self, rows: Rows) -> Options:
        """The options of other slots that conflict with every one of these rows."""
        kills = 0
        for options, allowing in self._outer:
            if not allowing & rows:
                kills |= options
        return kills

    @cached_property
    def reach(self) -> Options:
        """The options that some row does not allow."""
        return self.scope | self.conflicts.seen_by(self._present)

    @cached_property
    def _outer(self) -> list[tuple[Options, Rows]]:
        alike: dict[Options, Options] = {}
        for option in members(self.reach & ~self.scope):
            met = self.conflicts.excludes[option] & self._present
            alike[met] = alike.get(met, 0) | 1 << option
        return [(options, self._avoid(met)) for met, options in alike.items() if met & (met - 1)]

    def _avoid(self, some: Options) -> Rows:
        if some not in self._avoiding:
            self._avoiding[some] = self.every & ~self.requiring(some)
        return self._avoiding[some]

    def allowing(self, option: int) -> Rows:
        """The rows that can stand beside an option, of any slot."""
        rows = self._allowing.get(option)
        if rows is None:
            rows = self._allowing[option] = self._avoid(self.conflicts.excludes[option] & self._present)
        return rows

    def allowing_any(self, some: Options) -> Rows:
        if some not in self._allowing_any:
            self._allowing_any[some] = union(map(self.allowing, members(some)))
        return self._allowing_any[some]

    def meeting(self, other: Table) -> list[tuple[Options, Rows, Rows]]:
        """Each option of another table that matters here, with its rows that need it and those here that allow it."""
        if other not in self._meeting:
            met = (option for option in members(other.scope & self.reach) if option in other.requires)
            self._meeting[other] = [(1 << one, other.requires[one], self.allowing(one)) for one in met]
        return self._meeting[other]

    def requiring(self, some: Options) -> Rows:
        """The rows that need any of these options."""
        return union(self.requires[option] for option in members(some & self._present))

    def split(self, rows: Rows, tests: Iterable[Rows], most: int) -> list[Rows] | None:
        """The rows in sets that agree on every test, or None if there are more than `most`."""
        sets = [rows]
        for test in tests:
            sets = [part for some in sets for part in (some & test, some & ~test) if part]
            if len(sets) > most:
                return None
        return sets

    def needed(self, rows: Rows) -> Options:
        """The options that some of these rows need."""
        return union(1 << option for option, some in self.requires.items() if some & rows)

    def exclusions(self) -> Iterator[tuple[int, Options]]:
        """For each option, those of the other slots that no row has with it."""
        for slot in self.slots:
            for option in slot.numbers:
                rows = self._allowing[option]
                if rows and (others := self.refuted(rows) & ~self._never & ~slot.mask):
                    yield option, others
