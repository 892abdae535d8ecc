"""Write an f-puzzles link: real constraints where the format has them, and cosmetic marks otherwise."""

from __future__ import annotations

import json
from collections import defaultdict
from typing import TYPE_CHECKING

from gridwright.draw.marks import Figure, Fill
from gridwright.draw.scene import scene
from gridwright.errors import PuzzleError
from gridwright.formats.fpuzzles import keys
from gridwright.formats.fpuzzles.constraints import Constraint, constraints
from gridwright.formats.fpuzzles.cosmetics import CLEAR, cell_names, cosmetics
from gridwright.formats.links import lz
from gridwright.formats.links.embedded import with_file
from gridwright.formats.links.triggers import fog_triggers
from gridwright.formats.publication import Publication, Written
from gridwright.grid.cells import Cell
from gridwright.puzzle.solution import Solution

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

_SIZES = range(3, 17)
# Only a browser extension knows these, so each also gets a cosmetic picture, which the extension knows by this name.
_EXTENSIONS = {
    "renban": "Renban", "whispers": "German Whispers", "entropicline": "Entropic Line", "modularline": "Modular Line",
    "regionsumline": "Region Sum Line", "nabner": "Nabner", "doublearrow": "Double Arrow", "zipperline": "Zipper Line",
    "slowthermometer": "Slow Thermometer", "rowindexer": "Row Indexer", "columnindexer": "Column Indexer",
    "boxindexer": "Box Indexer", "xsum": "X Sum", "skyscraper": "Skyscraper",
}  # fmt: skip


def publish(publication: Publication) -> Written:
    solution = publication.solution if publication.checked else None
    message = publication.message if publication.checked else ""
    return Written(*write(publication.model, solution, "\n\n".join(publication.rules), message, publication.file))


def write(
    model: Model, solution: Solution | None, rules_text: str, message: str, file_text: str
) -> tuple[str, tuple[str, ...]]:
    """The link, and notes on what f-puzzles will not show or check.

    >>> from gridwright.formats.read import read
    >>> from gridwright.compile.build import build
    >>> text = "size: 4x4\\nrules: [sudoku, thermo: r1c1 r1c2]"
    >>> link, notes = write(build(read(text)), None, "", "", text)
    >>> link[:32], notes
    ('https://f-puzzles.com/?load=N4Ig', ())
    """
    grid, document = model.grid, model.document
    if grid.height != grid.width or grid.height not in _SIZES or "digits" not in model.layers:
        cause = "f-puzzles holds only square grids of digits, from 3x3 to 16x16."
        raise PuzzleError(cause, suggestion="Export to sudokupad or penpa instead.")
    cells = _cells(model)
    data: dict[str, object] = {"size": grid.height, "title": document.title, "author": document.author}
    data |= {"ruleset": rules_text, "grid": [[cells[cell] for cell in row] for row in grid.frame]}
    lists: dict[str, list[object]] = defaultdict(list)
    notes = _add_clues(model, data, lists, cells)
    if document.fog is not None:
        lists["foglight"] += cell_names(document.fog)
    if triggers := fog_triggers(document):
        lists["triggereffect"] += triggers
        notes.append("f-puzzles itself has no fog triggers: they work when the link is opened in SudokuPad.")
    if message:
        lists["cage"].append({"cells": ["R1C1"], "value": f"msgcorrect: {message}", "outlineC": CLEAR, "fontC": CLEAR})
    if solution and "digits" in solution:
        tokens = (solution.tokens["digits"].get(cell, ".") for cell in grid.rectangle)
        data["solution"] = [int(token) if token.isdigit() else token for token in tokens]
    packed = lz.compress(json.dumps(with_file(data | lists, file_text), separators=(",", ":")))
    return f"https://f-puzzles.com/?load={packed}", tuple(notes)


def _cells(model: Model) -> dict[Cell, dict[str, object]]:
    size = model.grid.height
    homes = {cell: i for i, region in enumerate(sorted(model.outlines, key=min)) for cell in region}
    cells: dict[Cell, dict[str, object]] = {cell: {} for cell in model.grid.rectangle}
    for cell, fields in cells.items():
        if homes.get(cell) != keys.usual_region(cell.row - 1, cell.col - 1, size):
            fields["region"] = homes.get(cell)
        if cell in model.document.givens:
            fields |= {"value": model.document.givens[cell], "given": True}
        if cell in model.grid.holes:
            fields["c"] = "#000000"
    return cells


def _is_plain(model: Model) -> bool:
    """Whether f-puzzles' own checks hold here: digits from 1 fill each row and column, and count as themselves."""
    rules = {clue.rule for clue in model.clues if clue.definition and clue.definition.family}
    full = model.digits == tuple(range(1, model.grid.height + 1)) and not model.grid.holes
    only_digits = set(model.layers) <= {"digits", "regions"} and "value" not in model.definitions
    return full and only_digits and bool(rules & {"sudoku", "latin"})


def _add_clues(
    model: Model, data: dict[str, object], lists: dict[str, list[object]], cells: dict[Cell, dict[str, object]]
) -> list[str]:
    figures: dict[int | None, list[Figure]] = defaultdict(list)
    decorations: list[Figure] = []
    for mark in scene(model, key=False).marks:
        if mark.role == "clue":
            figures[mark.clue].append(mark.figure)
        elif mark.role == "decoration":
            decorations.append(mark.figure)
    plain = _is_plain(model)
    unchecked, unshown = [], []
    for i, clue in enumerate(model.clues):
        if clue.rule in ("givens", "trial") or (plain and clue.rule in ("sudoku", "latin")):
            continue
        if plain and clue.rule == "pencil-marks" and clue.definition and clue.definition.family:
            cells[clue.cells[0]]["givenPencilMarks"] = clue.arguments["allowed"]
            continue
        stated = constraints(clue, model) if plain else None
        for constraint in stated or ():
            _state(constraint, data, lists)
        extension = _EXTENSIONS.get(stated[0].key) if stated else None
        if not stated:
            unchecked.append(clue.rule)
        if stated and not extension:
            continue
        tag = {"fromConstraint": extension} if extension else {}
        if not _draw(figures[i], tag, lists):
            unshown.append(clue.rule)
    if not _draw(decorations, {}, lists):
        unshown.append("decorations")
    unshown += [fact.layer for fact in model.document.layer_givens]
    notes = []
    if unchecked:
        notes.append(f"f-puzzles' solver and conflict checks will not know of: {', '.join(dict.fromkeys(unchecked))}.")
    if not plain:
        data["highlightConflicts"] = False
        notes.append("f-puzzles takes every puzzle for a plain sudoku, so its solver does not suit this one.")
    if unshown:
        notes.append(f"f-puzzles cannot draw all the marks of: {', '.join(dict.fromkeys(unshown))}.")
    return notes


def _draw(figures: list[Figure], tag: dict[str, str], lists: dict[str, list[object]]) -> bool:
    """Add the figures as cosmetic marks. Gives whether those show them all."""
    marks, whole = cosmetics(figures)
    for fill in (figure for figure in figures if isinstance(figure, Fill)):
        square = {"baseC": fill.colour + "80", "outlineC": CLEAR, "width": 1, "height": 1}
        marks += [("rectangle", {"cells": [name], **square}) for name in cell_names(fill.cells)]
    for key, item in marks:
        lists[key].append(item | tag)
    return whole


def _state(constraint: Constraint, data: dict[str, object], lists: dict[str, list[object]]) -> None:
    key, item = constraint
    if item is True:
        data[key] = True
    elif item not in lists[key]:
        lists[key].append(item)
