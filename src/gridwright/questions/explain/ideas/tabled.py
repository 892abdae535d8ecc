"""Inferences from a table: in its own slots, and beyond them."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.grid.board import Cells
from gridwright.questions.explain import hardness
from gridwright.questions.explain.conflicts import Conflicts, House
from gridwright.questions.explain.inference import FAILS, Standing
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slot, Slots, members
from gridwright.questions.explain.tables.evaluation import Rows
from gridwright.questions.explain.tables.table import Table
from gridwright.questions.explain.tables.ways import Ways
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed

MOST_WAYS = 8  # that are spelt out


class Tabled(Standing):
    """Tables made from later notes are smaller, and the last that applies is used."""

    def __init__(self, table: Table, premises: Sequence[Premise]) -> None:
        super().__init__()
        self.tables, self.premises = [table], tuple(premises)
        self.conflicts, self.base, self.scope = table.conflicts, table.base, table.scope | table.base
        self.work = 20 + min(table.size, 30_000) // 100

    def table(self, alive: Options) -> Table | None:
        for table in reversed(self.tables):
            if not table.base & alive:
                return table
        return None

    def rows(self, alive: Options) -> tuple[Table, Rows]:
        """The table for notes on which the inference holds, and its rows that are left."""
        table = self.table(alive) or self.tables[0]
        return table, table.live(alive)

    def refuted(self, alive: Options) -> Options:
        table = self.table(alive)
        return table.refuted(table.live(alive)) if table else 0

    def open_slots(self, alive: Options) -> list[Slot]:
        return [slot for slot in self.tables[0].slots if slot.is_open(alive)]

    def hardness(self, alive: Options, kills: Options) -> float:
        return hardness.clue(sum(not slot.derived for slot in self.open_slots(alive)), self.rows(alive)[1].bit_count())

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return slots.cells(self.tables[0].scope)

    def claim(self, words: Wording) -> str:
        """What must hold, as a clause."""
        raise NotImplementedError

    def name(self, words: Wording) -> str:
        raise NotImplementedError

    def ways(self, words: Wording, alive: Options, rows: Rows, most: int = MOST_WAYS) -> Ways | None:
        """Those rows, if they can be told briefly."""
        raise NotImplementedError


class Beyond(Standing):
    """What every filling of a clue rules out in other cells: above all, the digits that it must hold."""

    technique = "must hold"
    strikes = True

    def __init__(self, clue: Tabled) -> None:
        super().__init__()
        self._clue, self.scope, self.base, self.premises = clue, clue.scope, clue.base, clue.premises

    def refuted(self, alive: Options) -> Options:
        if not (table := self._clue.table(alive)):
            return 0
        rows = table.live(alive)
        return table.refuted_outside(rows) if rows else FAILS

    def _used(self, alive: Options) -> Options:
        table, rows = self._clue.rows(alive)
        return table.needed(rows)

    def cited(self, alive: Options, kills: Options) -> Sequence[Premise]:
        crossing = self._clue.conflicts.between(kills, self.scope & alive) if kills != FAILS else ()
        return (*self._clue.cited(alive, kills), *crossing)

    def hardness(self, alive: Options, kills: Options) -> float:
        return self._clue.hardness(alive, kills) + hardness.POINTING / 2

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return self._clue.grounds(slots, alive, kills)

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        clue = self._clue
        if kills == FAILS:
            return clue.reason(words, alive, kills)
        ways = clue.ways(words, alive, clue.rows(alive)[1])
        claim = f"{clue.claim(words)}, so {ways}" if ways else clue.claim(words)
        return f"{claim}. {effect(clue.conflicts, words, kills, self._used(alive))}"

    def aside(self, words: Wording, alive: Options, kills: Options) -> str:
        tokens = _held(self._clue.conflicts, words, kills, self._used(alive))
        return f"{self._clue.name(words)} puts {tokens}" if tokens else self.reason(words, alive, kills)


def _held(conflicts: Conflicts, words: Wording, kills: Options, used: Options) -> str:
    """The tokens among the `used` options that rule out `kills` in houses, each with its places."""
    if not all(isinstance(source, House) for source in conflicts.sources(kills, used)):
        return ""
    places: dict[Cells, list[str]] = {}
    for met in sorted({conflicts.excludes[option] & used for option in members(kills)} - {0}, key=int.bit_count):
        token, cells = next(conflicts.slots.touched(met)).tokens_in(met)[0], conflicts.slots.cells(met)
        if not any(token in tokens and set(some) <= set(cells) for some, tokens in places.items()):
            places.setdefault(cells, []).append(token)
    return ", and ".join(f"{listed(sorted(tokens))} in {listed(cells, 'or')}" for cells, tokens in places.items())


def effect(conflicts: Conflicts, words: Wording, kills: Options, used: Options) -> str:
    """A sentence on how every filling rules out options in other slots."""
    rules = words.claims(conflicts.unusual(kills, used))
    if tokens := _held(conflicts, words, kills, used):
        return f"That puts {tokens}" + f", and {rules}" * bool(rules)
    return "Every way to do so rules that out" + f", as {rules}" * bool(rules)
