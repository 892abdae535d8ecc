"""Facts about a grid as English."""

from __future__ import annotations

from collections.abc import Iterable

from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """Items as a list in a sentence.

    >>> listed([1, 2, 3], "or"), listed("abcde", most=2)
    ('1, 2 or 3', 'a, b and 3 more')
    """
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def trial_entry(fact: Fact) -> str:
    """A fact as it is typed after `--try`.

    >>> from gridwright.grid.cells import Cell
    >>> trial_entry(Fact("digits", Cell(1, 2), "5")), trial_entry(Fact("shading", Cell(1, 2), "#"))
    ('r1c2=5', 'r1c2=shaded')
    """
    sign = "=" if fact.holds else "!="
    if fact.layer == "shading":
        return f"{fact.cell}{sign}{'unshaded' if fact.token == EMPTY else 'shaded'}"
    if fact.layer == "digits":
        return f"{fact.cell}{sign}{'empty' if fact.token == EMPTY else fact.token}"
    return f"{fact.layer}:{fact.cell}{sign}{fact.token}"
