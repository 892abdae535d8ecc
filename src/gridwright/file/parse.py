"""The puzzle file: YAML in, a Document out."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from gridwright.errors import Notice, Place, PuzzleError
from gridwright.file import boards, values
from gridwright.file.decorations import read_decorations
from gridwright.file.drawn_boxes import drawn_boxes
from gridwright.file.grids import Rows, read_digits, rows_in, split_grid, tokens_by_cell
from gridwright.file.keys import SHAPING, Keys, read_keys, used_files
from gridwright.file.unread import read_unread
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Data, Decoration, Document, Fact, Typed, typed

_PLACED = ("holes", "fog", "fog-triggers", "regions", "marks", "givens", "decorations")


def read(text: str, file: str | None = None, *, files: bool = False) -> Document:
    """The puzzle in a puzzle file's text. `use` is followed only with `files`, from the folder of `file`."""
    own = read_keys(text, file)
    if "ignore" in own.data:
        raise PuzzleError("'ignore' belongs in a file of rules for --with.", own.at("ignore"))
    return _document(own, files)


class Ruleset(NamedTuple):
    """A file of rules for a link, and what it lists under `ignore`."""

    document: Document
    ignored: tuple[str, ...]


def read_ruleset(text: str, file: str | None, size: tuple[int, int], *, files: bool = False) -> Ruleset:
    """A file that leaves the size and the clues to a link."""
    own = read_keys(text, file)
    document = _document(own, files, size)
    for key in ("fog", "fog-triggers", "regions", "marks", "givens", "decorations", "tiling"):
        if key in document.places:
            cause = f"A file for --with holds only rules, and '{key}' comes from the link."
            raise PuzzleError(cause, document.places[key], "Delete it here.")
    if _size_and_rows(own)[0] not in (None, size):
        raise PuzzleError(f"These rules are for another size than the link's {document.grid}.", own.at("size"))
    return Ruleset(document, tuple(own.texts("ignore")))


def _document(own: Keys, files: bool, size: tuple[int, int] | None = None) -> Document:
    file = own.name
    if own.texts("use") and not files:
        suggestion = "Copy that file's 'define' and 'rules' into this one."
        raise PuzzleError("'use' reads another file, which is not allowed here.", own.at("use"), suggestion)
    used = used_files(own, [os.path.realpath(file)] if file else [], set())

    def nearest(key: str) -> Keys:
        return next((each for each in (own, *reversed(used)) if each.has(key)), own)

    board = _board(own, used, size)
    grid = board.grid
    places: dict[str | Cell, Place] = {key: place for each in (*used, own) for key, place in each.places.items()}
    unread = [item for each in (*used, own) for item in read_unread(each.data.get("unread"), each.at("unread"))]
    document = Document(
        grid,
        tuple(entry for each in (*used, own) for entry in each.rules),
        title="\n".join(own.texts("title")).strip(),
        author=", ".join(own.texts("author")).strip(),
        notes="\n".join(own.texts("notes")).strip(),
        digits=values.read_digit_set(nearest("digits").data.get("digits"), nearest("digits").at("digits")),
        outer_digits={cell: digits for cell, digits in board.outside().items() if digits},
        regions={cell: str(label) for cell, label in board.tokens("regions").items() if cell in grid},
        marks=board.marks(),
        layer_givens=board.layer_givens(),
        define=own.define,
        rulesets=tuple(each.define for each in used if each.define),
        answer=tuple(name for text in nearest("answer").texts("answer") for name in _layer_names(text)),
        code=", ".join(nearest("code").texts("code")).strip(),
        fog=board.cells("fog", grid) if "fog" in board.holders or board.triggers() else None,
        fog_triggers=board.triggers(),
        decorations=board.decorations(),
        unread=tuple(dict.fromkeys(unread) if used else unread),
        places=places,
        texts=tuple(each.text for each in (*used, own)),
    )
    if "regions" not in board.holders and "givens" in board.rows and any(each.is_sudoku for each in (own, *used)):
        with suppress(PuzzleError):  # lines that make no boxes may be there for the eye alone
            lines = board.holders["givens"].grids.get("givens", [])
            document = replace(document, regions=drawn_boxes(board.rows["givens"], lines))
    document = _with_givens(document, board.tokens("givens"), "givens" in board.rows)
    return replace(document, notices=(*document.notices, *_passed_over(board, used)))


class _Board(NamedTuple):
    """The keys that place something on the grid, each read from the nearest file that has it."""

    grid: Grid
    holders: dict[str, Keys]
    rows: dict[str, Rows]

    def typed(self, key: str) -> tuple[Data, Place]:
        file = self.holders.get(key)
        return (file.data.get(key), file.at(key)) if file else (None, Place())

    def outside(self) -> dict[Cell, tuple[int, ...]]:
        data, place = self.typed("outside")
        return boards.read_outside(data, Grid(self.grid.height, self.grid.width), place)

    def cells(self, key: str, grid: Grid) -> Cells:
        file = self.holders.get(key)
        return values.read_cells(file.data.get(key), key, grid, file.at(key)) if file else ()

    def tokens(self, key: str) -> dict[Cell, Typed]:
        file = self.holders.get(key)
        if file and isinstance(data := file.data.get(key), Mapping):
            if key == "givens" and values.is_by_layer(data):
                return self.by_layer().get("digits", {})
            return values.read_by_cell(data, key, self.grid, file.at(key))
        return tokens_by_cell(self.rows.get(key, []))

    def by_layer(self) -> dict[str, dict[Cell, Typed]]:
        """The givens, if they are listed under the names of layers."""
        file = self.holders.get("givens")
        if file and isinstance(data := file.data.get("givens"), Mapping) and values.is_by_layer(data):
            return values.read_by_layer(data, self.grid, file.at("givens"))
        return {}

    def layer_givens(self) -> tuple[Fact, ...]:
        others = {name: tokens for name, tokens in self.by_layer().items() if name != "digits"}
        return tuple(Fact(name, cell, str(token)) for name in others for cell, token in sorted(others[name].items()))

    def marks(self) -> dict[str, Cells]:
        file = self.holders.get("marks")
        return values.read_marks(file.data["marks"] or None, self.grid, file.at("marks")) if file else {}

    def triggers(self) -> dict[Cells, Cells]:
        data, place = self.typed("fog-triggers")
        return values.read_triggers(data, self.grid, place)

    def decorations(self) -> tuple[Decoration, ...]:
        data, place = self.typed("decorations")
        return read_decorations(data, self.grid, place)

    def items(self, key: str) -> set[object]:
        """What the key places, to compare with another file's."""
        if key == "marks":
            return {(name, cell) for name, cells in self.marks().items() for cell in cells}
        if key in ("fog-triggers", "decorations"):
            return set(self.decorations() if key == "decorations" else self.triggers().items())
        if key in ("holes", "fog"):
            return set(self.cells(key, Grid(self.grid.height, self.grid.width)))
        others = self.layer_givens() if key == "givens" else ()
        return {*others, *[(cell, str(token)) for cell, token in self.tokens(key).items()]}


def _board(own: Keys, used: Sequence[Keys], size: tuple[int, int] | None = None) -> _Board:
    """The board of a file, with what it takes from the files that it uses. One of another size gives nothing."""
    holders: dict[str, Keys] = {}
    rows: dict[str, Rows] = {}
    for file in (own, *reversed(used)):
        its_size, its_rows = _size_and_rows(file)
        size = size or its_size
        if its_size in (size, None):
            taken = [key for key in (*SHAPING, *_PLACED) if file.has(key) and key not in holders]
            holders |= dict.fromkeys(taken, file)
            rows |= {key: its_rows[key] for key in taken if key in its_rows}
    if size is None:
        raise PuzzleError("The file does not say how large the grid is.", Place(own.name, 1), "Add 'size: 9x9', say.")
    board = _Board(Grid(*size), holders, rows)
    grid = replace(board.grid, tiling=boards.read_tiling(*board.typed("tiling")))
    places = {key: board.typed(key)[1] for key in SHAPING}
    grid = boards.with_subgrids(grid, boards.read_subgrids(*board.typed("grids")), set(board.outside()), places)
    grid = boards.with_wrap(grid, *board.typed("wrap"))
    grid = replace(grid, holes=grid.holes.union(board.cells("holes", board.grid)))
    if not grid.cells:
        raise PuzzleError("Every cell is a hole.", holders["holes"].at("holes"))
    return board._replace(grid=grid)


def _passed_over(board: _Board, used: Sequence[Keys]) -> Iterator[Notice]:
    """A warning for each key of a used file that does not hold here, unless an empty key says that it should not."""
    for file in used:
        for key in (key for key in _PLACED if file.has(key) and board.holders.get(key) is not file):
            holder, its_board = board.holders.get(key), _board(file, (), _size_and_rows(file)[0] or _size_of(board))
            if holder is None and its_board.items(key):
                why = f"that grid is {its_board.grid}, and this one {board.grid}"
                yield Notice(f"'{key}' is not taken from this used file: {why}.", file.at(key))
            elif holder and board.items(key) and not its_board.items(key) <= board.items(key):
                yield Notice(f"This '{key}' replaces the one in {file.name}; the two are not merged.", holder.at(key))


def _size_of(board: _Board) -> tuple[int, int]:
    return board.grid.height, board.grid.width


def _layer_names(text: Typed) -> list[Typed]:
    return [typed(values.layer_name(name), text.place) for name in re.findall(r"[^\s,;]+", text)]


def _size_and_rows(file: Keys) -> tuple[tuple[int, int] | None, dict[str, Rows]]:
    size = values.read_size(file.data["size"], file.at("size")) if "size" in file.data else None
    found = {}
    for key in ("regions", "givens"):
        data = file.data.get(key)
        if key in file.grids or not (data is None or isinstance(data, Mapping)):
            lines = file.grids[key] if key in file.grids else rows_in(data, f"'{key}'", file.at(key))
            if rows := split_grid(lines, f"'{key}'", size, sudoku=key == "givens" and file.is_sudoku):
                found[key], size = rows, (len(rows), len(rows[0]))
    if size is None and (subgrids := boards.read_subgrids(file.data.get("grids"), file.at("grids"))):
        size = max(grid.last.row for grid in subgrids), max(grid.last.col for grid in subgrids)
    return size, found


def _with_givens(document: Document, tokens: dict[Cell, Typed], as_grid: bool) -> Document:
    grid = document.grid
    tokens = {cell: token for cell, token in tokens.items() if cell in grid or token.isdigit()}
    givens = read_digits(tokens, document.digits or grid.usual_digits)
    zeros = [cell for cell, digit in givens.items() if digit == 0]
    notices = []
    if zeros and as_grid and 0 not in document.digits:
        other_blanks = len(givens) < len(grid.cells)
        sources = (source for source in (*document.rulesets, document.define) if source)
        own_digits = any(re.search(r"^ *digit *=[^=]", source.text, re.MULTILINE) for source in sources)
        if not (other_blanks and own_digits):
            givens = {cell: digit for cell, digit in givens.items() if digit}
            if other_blanks and not document.digits:
                message = f"The 0 in {zeros[0]} was read as a blank. If 0 is a digit, say so, as in 'digits: 0-8'."
                notices.append(Notice(message, tokens[zeros[0]].place))
    for cell in givens:
        if cell not in grid:
            raise PuzzleError(f"{cell} is a hole, so it cannot hold a given.", tokens[cell].place, "Type '.' there.")
    places = dict(document.places)
    places.update((cell, tokens[cell].place) for cell in givens)
    return replace(document, givens=givens, notices=tuple(notices), places=places)
