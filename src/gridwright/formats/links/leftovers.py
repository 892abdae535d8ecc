"""A link's marks that got no rule: named, listed as unread, and still drawn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from gridwright.formats.drawn.groups import described
from gridwright.formats.links.decorations import decorations
from gridwright.formats.links.sketch import LinkMark
from gridwright.grid.board import Cells
from gridwright.grid.cells import names
from gridwright.puzzle.document import Document, DrawnMark, Unread

_IN_ONE_CELL = ("circle", "square", "diamond", "fill", "text", "pointer")
_NOUNS = {"fill": "cell", "quad": "corner", "slant": "diagonal_clue", "outside": "outside_clue", "pointer": "arrow"}
_MOST_CELLS = 5_000  # of the marks that are kept for a rule to take, so that the file can still be opened


def with_leftovers(
    puzzle: Document, left: Mapping[LinkMark, tuple[DrawnMark, ...]], why: Callable[[LinkMark, str], str]
) -> Document:
    """`why` gets a mark and its name, if it has cells. Marks in single cells share a name when they look alike."""
    grid, groups = puzzle.grid, dict[object, list[LinkMark]]()
    for mark in left:
        groups.setdefault((_noun(mark), mark.text) if mark.kind in _IN_ONE_CELL else mark, []).append(mark)
    counts = Counter(_noun(group[0]) for group in groups.values())
    keeps = sum(len(drawn.cells) + 2 for some in left.values() for drawn in some) <= _MOST_CELLS
    seen: Counter[str] = Counter()
    named: dict[str, Cells] = {}
    drawn: dict[LinkMark, str] = {}
    unread = []
    for group in groups.values():
        mark, noun = group[0], _noun(group[0])
        seen[noun] += 1
        name = noun + "s" * (mark.kind in _IN_ONE_CELL)
        name += f"_{seen[noun]}" if counts[noun] > 1 or mark.kind not in _IN_ONE_CELL else ""
        cells = tuple(cell for member in group for cell in member.cells if cell in grid)
        if mark.view:
            cells = grid.ray(*mark.view)
        if cells:
            named[name] = cells if mark.kind in ("line", "thermo", "arrow") else tuple(dict.fromkeys(cells))
        what = noun.replace("_", " ") + "s" * (len(group) > 1) + (f" '{mark.text[:80]}'" if mark.text else "")
        where = f" at {mark.view or names(cells)}" if cells else ""
        if borders := [each for each in left[mark] if each.kind == "border"]:
            what, where = described(borders), ""
        marks = tuple(each for member in group for each in left[member] if keeps)
        unread.append(Unread(what + where, why(mark, name if cells else ""), marks, name))
        drawn |= dict.fromkeys(group, name)
    return replace(
        puzzle,
        marks=named,
        decorations=(*puzzle.decorations, *decorations({mark: drawn[mark] for mark in left}, grid)),
        unread=tuple(dict.fromkeys([*puzzle.unread, *unread])),
    )


def _noun(mark: LinkMark) -> str:
    noun = _NOUNS.get(mark.kind, mark.kind)
    return f"{mark.colour.word}_{noun}" if mark.colour and (mark.kind, mark.colour.word) != ("cage", "black") else noun
