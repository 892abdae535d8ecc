"""A puzzle on a smaller grid, or on one with more holes: each clue keeps as much of itself as still fits."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import groupby

from gridwright.errors import PuzzleError
from gridwright.file.decorations import fits
from gridwright.grid.board import Grid, Outside
from gridwright.grid.cells import Cell
from gridwright.language.clue import Argument
from gridwright.language.rule import Rule, Type
from gridwright.puzzle.calls import reader_for, texts_of, with_calls
from gridwright.puzzle.document import Document
from gridwright.workbench.tools import slots_of


def on_grid(document: Document, grid: Grid) -> Document:
    moved = replace(
        document,
        grid=grid,
        givens={cell: digit for cell, digit in document.givens.items() if cell in grid},
        layer_givens=tuple(fact for fact in document.layer_givens if grid.has(fact.cell)),
        outer_digits={cell: digits for cell, digits in document.outer_digits.items() if cell in grid.outer_cells},
        decorations=tuple(d for d in document.decorations if all(fits(at, d.kind, grid) for at in d.places)),
        fog_triggers={
            cells: still
            for cells, lit in document.fog_triggers.items()
            if all(map(grid.has, cells)) and (still := tuple(filter(grid.has, lit)))
        },
        regions={cell: label for cell, label in document.regions.items() if cell in grid},
        marks={name: tuple(cell for cell in cells if cell in grid) for name, cells in document.marks.items()},
        fog=document.fog and tuple(cell for cell in document.fog if cell in grid),
    )
    reader, entries = reader_for(moved), []
    for entry, (rule, calls) in zip(document.rules, slots_of(document), strict=True):
        if entry.grids and grid.grids.keys().isdisjoint(entry.grids):
            continue  # it goes with its grids
        kept, fitting = entry._replace(grids=tuple(name for name in entry.grids if name in grid.grids)), []
        for arguments, _ in reader_for(document).calls(entry, rule):
            if (fitted := _fitted_call(arguments, rule, grid)) is not None:
                call = texts_of(fitted, rule)
                try:
                    with_calls(kept, rule, [call], reader)
                except PuzzleError:  # such as an edge whose cells are given by the name of some marks
                    continue
                fitting.append(call)
        entries.append(kept if fitting == calls else with_calls(kept, rule, fitting, reader))
    return replace(moved, rules=tuple(entries))


def _fitted_call(arguments: dict[str, Argument], rule: Rule, grid: Grid) -> dict[str, Argument] | None:
    fitted: dict[str, Argument] = {}
    for name, kind, default in rule.parameters:
        if name in arguments:
            if (argument := _fitted(arguments[name], kind, grid)) is not None:
                fitted[name] = argument
            elif not default:
                return None
    return fitted


def _fitted(argument: Argument, kind: Type, grid: Grid) -> Argument:
    """What is left of the argument, or None for nothing."""
    if isinstance(argument, Cell):
        return argument if grid.has(grid.wrapped(argument) if argument.is_point else argument) else None
    if isinstance(argument, Outside):
        return argument if grid.spans(argument.first) else None
    if type(argument) is not tuple or not argument:
        return argument
    kinds = kind.of if kind.kind == "tuple" else (kind.of or (kind,)) * len(argument)
    items = [_fitted(item, inner, grid) for item, inner in zip(argument, kinds, strict=True)]
    if None not in items:
        return tuple(items)
    if kind.kind in ("list", "Cells"):
        return tuple(item for item in items if item is not None) or None
    if kind.kind == "Line":
        stretches = [tuple(run) for fits, run in groupby(items, lambda item: item is not None) if fits]
        longest = max(stretches, key=len, default=())
        return longest if len(longest) > 1 else None
    return None


def losses(before: Document, after: Document) -> str:
    """What a change of the grid took from the clues, in words."""
    old, new = (
        Counter((slot.rule.name, str(call)) for slot in slots_of(d) for call in slot.calls) for d in (before, after)
    )
    cut = Counter(rule for rule, _ in (new - old).elements())
    removed = Counter(rule for rule, _ in (old - new).elements()) - cut
    removed["given"] = len(before.givens) + len(before.layer_givens) - len(after.givens) - len(after.layer_givens)
    removed["decoration"] = len(before.decorations) - len(after.decorations)
    removed["fog trigger"] = len(before.fog_triggers) - len(after.fog_triggers)
    for name, cells in before.marks.items():
        removed[name] += len(cells) - len(after.marks[name])
    sentences = []
    for verb, counts in (("Cut back", cut), ("Removed", +removed)):
        names = [rule.replace("-", " ") + (f" ({n})" if n > 1 else "") for rule, n in counts.items()]
        sentences += [f"{verb}: {', '.join(names)}."] if names else []
    return " ".join([*sentences, "Undo brings it all back."]) if sentences else ""
