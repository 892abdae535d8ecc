"""Facts about a grid as English."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from gridwright.grid.cells import Cell, parse_cell
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY
from gridwright.puzzle.lines import Line
from gridwright.puzzle.model import Model


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """Items as a list in a sentence.

    >>> listed([1, 2, 3], "or"), listed("abcde", most=2)
    ('1, 2 or 3', 'a, b and 3 more')
    """
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def side_of(model: Model, fact: Fact) -> tuple[Cell, ...]:
    """The two places, in reading order, between which a border or a piece of line lies. Of any other entry, none."""
    layer = model.layers.get(fact.layer)
    ends = layer.ends(fact.cell, fact.token) if isinstance(layer, Line) else [parse_cell(fact.token)]
    return tuple(sorted((fact.cell, ends[0]))) if ends and ends[0] else ()


def drawn_sides(model: Model, facts: Collection[Fact]) -> list[str]:
    """Borders, pieces of line and the crosses that rule them out, each named once.

    >>> from gridwright import load
    >>> model = load("size: 2x2\\nrules: [shikaku, simple-loop]").model()
    >>> drawn_sides(model, [Fact("groups", Cell(1, 2), "r1c1", False), Fact("loop", Cell(1, 1), "s", False)])
    ['the border between r1c1 and r1c2', 'the cross between r1c1 and r2c1']
    """
    named: dict[str, None] = {}
    for fact in facts:
        nouns = ("cross", "line") if isinstance(model.layers.get(fact.layer), Line) else ("border", "cross")
        one, other = side_of(model, fact)
        named[f"the {nouns[fact.holds]} between {one} and {other}"] = None
    return list(named)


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


def roughly(number: int, error: int) -> str:
    """An estimate, with its standard error.

    >>> roughly(6_670_903_752_021_072_936_960, 5 * 10**19), roughly(28_234, 1300)
    ('6.67e+21 (± 1%)', '28,200 (± 5%)')
    """
    rounded = f"{number:.3g}" if number >= 10**9 else f"{int(float(f'{number:.3g}')):,}"
    return f"{rounded} (± {max(1, round(100 * error / number))}%)"
