"""An attempt at a puzzle: layers shaped like a solution, in YAML or JSON, or a bare grid of digits."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping

from gridwright.errors import NOWHERE, Place, PuzzleError
from gridwright.file.grids import BLANKS, NUMBER, by_cell, lines_of, rows_in, split_grid, too_large
from gridwright.file.storage import check_length, read_text
from gridwright.file.typography import excerpt
from gridwright.file.values import layer_name, read_by_cell
from gridwright.file.yaml_repair import outline, unindented
from gridwright.file.yaml_tree import read_tree, repeated
from gridwright.formats.classic import MOST_TEXT, separate, strings_in
from gridwright.formats.detect import detect, names_file
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Data, LayerRows, Typed, place_of, typed

_SHADES = dict.fromkeys("#█■xXsS1*★", "#") | dict.fromkeys(".uU0oO", ".")
_LONGEST_NUMBER = 10**9


def read_attempt(
    source: str | os.PathLike[str] | Mapping[str, Data],
    grid: Grid,
    *,
    files: bool = True,
    as_typed: Collection[str] = (),
) -> LayerRows:
    """Each layer's rows, from text, a file or a mapping. The output of `solve --json` will do too.

    `?` is undecided. Every other sort of blank becomes `.`, whose meaning depends on the puzzle. The layers
    `as_typed` are left alone, and their rows may have any size.

    >>> read_attempt("12\\n?_", Grid(2, 2))
    {'digits': ['1 2', '? .']}
    >>> read_attempt({"Shading": ["#.", "??"]}, Grid(2, 2))
    {'shading': ['# .', '? ?']}
    """
    if isinstance(source, Mapping):
        return _layers(_as_typed(source, 0), {}, grid, as_typed)
    if isinstance(source, str) and not (files and names_file(source)):
        return _from_text(source, None, grid, as_typed)
    if not files:
        raise PuzzleError("Files cannot be opened here.", suggestion="Give the attempt's text.")
    return _from_text(read_text(source), os.fspath(source), grid, as_typed)


def _as_typed(data: object, depth: int) -> Data:
    """Python's or JSON's values in the form that the YAML reader gives."""
    if depth > 6:
        raise PuzzleError("The attempt is nested too deeply.", suggestion="Give each layer a list of rows.")
    if isinstance(data, Mapping):
        return {typed(str(key), NOWHERE): _as_typed(value, depth + 1) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_as_typed(item, depth + 1) for item in data]
    if isinstance(data, int) and abs(data) > _LONGEST_NUMBER:
        raise PuzzleError("A number in the attempt is too large.")
    return None if data is None else typed(str(data), NOWHERE)


def _from_text(text: str, file: str | None, grid: Grid, as_typed: Collection[str]) -> LayerRows:
    check_length(text, file)
    kind, text = detect(text, attempt=True)
    try:
        if not text.strip():
            raise PuzzleError("The attempt is empty.", suggestion="Give a grid of digits, with '?' where undecided.")
        if kind == "classic":
            if len(text) > MOST_TEXT:
                raise too_large(Place(file))
            whole = lines_of(text, file)
            strings = [each for line in whole for each in strings_in(line) if len(each) == len(grid.cells) > 25]
            rows = strings or separate(whole)[0] or whole
            return {"digits": _rows("digits", _cells(rows, "the attempt", grid), grid)}
        if text.lstrip().startswith("{"):
            return _layers(read_tree(text.replace("\t", " ").split("\n"), file), {}, grid, as_typed)
        lines, grids = outline(unindented(text), file, 4, layers=True)
        return _layers(read_tree(lines, file), grids, grid, as_typed)
    except PuzzleError as error:
        error.place = error.place._replace(file=file)
        raise


def _layers(tree: Data, grids: Mapping[str, list[Typed]], grid: Grid, as_typed: Collection[str]) -> LayerRows:
    if isinstance(tree, Mapping) and ("solution" in tree or "status" in tree):
        tree = tree.get("solution")
    if not isinstance(tree, Mapping):
        suggestion = "Write 'digits: |' or 'shading: |', then its rows on the lines below, indented."
        raise PuzzleError("The attempt has no layers.", place_of(tree), suggestion)
    layers: dict[str, list[str]] = {}
    first: dict[str, Place] = {}
    for key, data in tree.items():
        name, place = layer_name(key), place_of(key)
        if name in first:
            raise repeated(typed(name, place), first[name])
        first[name] = place
        if isinstance(data, Mapping):
            layers[name] = _rows(name, read_by_cell(data, name, grid, place), grid)
        elif lines := grids.get(key) or (rows_in(data, excerpt(name), place) if data is not None else None):
            plain = [line.strip() for line in lines if line.strip()]
            layers[name] = plain if name in as_typed else _rows(name, _cells(lines, excerpt(name), grid), grid)
    return layers


def _cells(lines: list[Typed], what: str, grid: Grid) -> dict[Cell, Typed]:
    return by_cell(split_grid(lines, what, (grid.height, grid.width)))


def _rows(layer: str, tokens: Mapping[Cell, Typed], grid: Grid) -> list[str]:
    def spelled(cell: Cell) -> str:
        return "." if cell not in grid else _token(layer, tokens[cell], cell) if cell in tokens else "?"

    return [" ".join(map(spelled, row)) for row in grid.frame]


def _token(layer: str, token: Typed, cell: Cell) -> str:
    """The token in the spelling of a solution."""
    if token in ("?", ""):
        return "?" if token or layer == "shading" else "."
    if layer == "shading" and token in _SHADES:
        return _SHADES[token]
    if token in BLANKS:
        return "."
    if layer == "digits" and (number := NUMBER.fullmatch(token)):
        return str(int(number[1]))
    if layer == "loop" and re.fullmatch("[nsew]{1,4}", token.lower()):
        return "".join(way for way in "nsew" if way in token.lower())
    wanted = {"digits": "a number or '.'", "shading": "'#' or '.'"}.get(layer)
    if wanted or len(token.split()) != 1:
        suggestion = f"Type {wanted or 'one word'}, or '?' where undecided."
        raise PuzzleError(f"{excerpt(token)} in {cell} does not belong in '{layer}'.", token.place, suggestion)
    return str(token)
