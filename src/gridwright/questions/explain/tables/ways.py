"""The rows of a table as the few combinations or fillings that a solver would write down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.questions.explain.slots import Slot, members, union
from gridwright.questions.explain.tables.evaluation import Rows
from gridwright.questions.explain.tables.table import Table
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed

_MOST_CELLS = 30  # that are named in all the ways of a shading
_MOST_DIGITS = 36  # in all the fillings that are spelt out


class Ways(NamedTuple):
    """After an `opening` such as "r1c1 and r1c2 hold", each way in words, with its rows."""

    opening: str
    each: Sequence[tuple[str, Rows]]

    def only(self, rows: Rows) -> Ways:
        return Ways(self.opening, [(text, some) for text, some in self.each if some & rows])

    @property
    def rows(self) -> Rows:
        return union(rows for _, rows in self.each)

    @property
    def choices(self) -> str:
        return listed((text for text, _ in self.each), "or")

    def __str__(self) -> str:
        return f"{self.opening} {self.choices}"


def combinations(words: Wording, table: Table, rows: Rows, slots: Sequence[Slot], most: int) -> Ways | None:
    """The sets of digits, if no digit repeats in any."""
    tokens = list(dict.fromkeys(token for slot in slots for token in slot.tokens))
    holding = [table.requiring(union(slot.option(token) for slot in slots)) for token in tokens]
    alike = table.split(rows, holding, most) or ()
    sets = [([token for token, some in zip(tokens, holding, strict=True) if some & part], part) for part in alike]
    if not sets or any(len(some) < len(slots) or "." in some for some, _ in sets):
        return None
    return Ways(f"{words.subjects(slots)} hold", [(f"{{{','.join(some)}}}", part) for some, part in sets])


def fills(words: Wording, table: Table, rows: Rows, slots: Sequence[Slot], most: int) -> Ways | None:
    """Each filling, as its digits in order or as the cells that it shades."""
    options = members(union(slot.mask for slot in slots))
    alike = table.split(rows, (table.requires.get(option, 0) for option in options), most)
    if not alike:
        return None
    needed = [(table.needed(part), part) for part in alike]
    if all(map(words.is_shade, slots)):
        shaded = [([slot for slot in slots if some >> slot.first & 1], part) for some, part in needed]
        if sum(len(some) for some, _ in shaded) > _MOST_CELLS or len(shaded) > most:
            return None
        each = [("+".join(map(words.subject, some)) or "none", part) for some, part in shaded]
        return Ways(f"of its open cells, those {f'with a {words.symbol}' if words.symbol else 'to shade'} are", each)
    if len(alike) * len(slots) > _MOST_DIGITS:
        return None
    read = [("-".join(slot.tokens_in(some)[0].replace(".", "_") for slot in slots), part) for some, part in needed]
    return Ways(f"{words.subjects(slots)} read", sorted(read))
