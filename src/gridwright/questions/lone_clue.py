"""A puzzle cut down to one clue of one rule, and what that clue needs."""

from __future__ import annotations

import re
from dataclasses import replace

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.grid.board import Grid
from gridwright.language.clue import Clue
from gridwright.language.program import shared_by
from gridwright.language.rule import Rule
from gridwright.puzzle.calls import Call, calls_of, reader_for, with_calls
from gridwright.puzzle.document import Document, Entry
from gridwright.puzzle.entries import find_rule, own_definitions
from gridwright.puzzle.model import Model
from gridwright.solver.session import Session

_ANY_NUMBER = "1-60"


def small_example(rule: Rule) -> str:
    """The rule's example on a 6x6 if its cells fit, so that its picture is easier to read."""
    fits = all(int(number) <= 6 for number in re.findall(r"[rc](\d{1,4})", rule.example))
    return rule.example_file(6 if fits else 9)


def lone_clue(document: Document, name: str, budget: Budget) -> tuple[Model, Clue]:
    """The rule's first clue, or one that is made up if it has none, under the puzzle's rules about the whole grid.

    >>> from gridwright import load
    >>> document = load("size: 4x4\\nrules: [sudoku, odd: r1c1, thermo: [r2c1 r2c2, r3c1 r3c2]]").document
    >>> [(clue.rule, clue.cells) for clue in lone_clue(document, "thermo", Budget())[0].clues]
    [('sudoku', ()), ('thermo', (r2c1, r2c2))]
    """
    own, reader = own_definitions(document), reader_for(document)
    whole, rule = build(document, budget), find_rule(name, own)
    rules = [find_rule(entry.rule, own) for entry in document.rules]
    placed = {clue.definition for clue in whole.clues if clue.cells}
    needed = {other for other in rules if other not in placed or other in whole.reads_clues or shared_by(other, own)}
    setting = [
        entry._replace(all_given=False)
        for entry, other in zip(document.rules, rules, strict=True)
        if other in needed - {rule} and (entry.arguments or not entry.all_given)
    ]
    bare = replace(document, givens={}, layer_givens=(), trials=(), fog=None, decorations=(), code="", stored=None)

    def with_one(entry: Entry, call: Call) -> tuple[Model, Clue]:
        entry = with_calls(entry, rule, [call], reader) if call else entry._replace(arguments=None)
        model = build(replace(bare, rules=(*setting, entry._replace(all_given=False))), budget)
        return model, next(clue for clue in model.clues if clue.definition is rule)

    for entry, other in zip(document.rules, rules, strict=True):
        if other is rule and (calls := calls_of(entry, rule, reader)):
            return with_one(entry, calls[0])
    call = _made_up(rule, document.grid)
    model, clue = with_one(Entry(rule.name), call)
    if _ANY_NUMBER not in call.values():
        return model, clue
    session = Session(model, budget)
    if not session.solve():
        return model, clue
    numbers = session.filling().evaluator().arguments(clue)
    return with_one(Entry(rule.name), {k: str(numbers[k]) if x == _ANY_NUMBER else x for k, x in call.items()})


def _made_up(rule: Rule, grid: Grid) -> Call:
    """A clue near the top left."""
    start = grid.cells[min(grid.width + 1, len(grid.cells) - 1)]
    line = [start]
    while len(line) < 4 and (onward := [cell for cell in grid.neighbours(line[-1]) if cell > line[-1]]):
        line.append(max(onward) if len(line) == 3 else min(onward))
    corner = max(grid.corners_of(start))
    places = {
        "Cell": [start], "Point": [start], "Edge": line[:2], "Cells": line[:3], "Line": line,
        "Vertex": [corner], "Corner": grid.cells_around(corner),
    }  # fmt: skip
    texts = {kind: " ".join(map(str, cells)) for kind, cells in places.items()}
    texts |= {"Outside": f"left r{start.row}", "int": _ANY_NUMBER, "Direction": "right", "bool": "true"}
    kinds = {name: kind.kind for name, kind, default in rule.parameters if not default}
    if not texts.keys() >= set(kinds.values()) or sum(kind in places for kind in kinds.values()) > 1:
        raise PuzzleError(f"To show examples of '{rule.name}', the puzzle needs one clue of it.")
    return {name: texts[kind] for name, kind in kinds.items()}
