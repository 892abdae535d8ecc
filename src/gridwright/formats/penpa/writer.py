"""Writes a Penpa+ link, with an answer check on each layer of the answer that Penpa+ can compare."""

from __future__ import annotations

import json
from collections.abc import Iterator
from html import escape

from gridwright.draw.answer_marks import borders
from gridwright.draw.rule_text import FOG_TEXT
from gridwright.formats.penpa import envelope
from gridwright.formats.penpa.board import Board
from gridwright.formats.publication import Publication, Written, listed
from gridwright.grid.cells import Cell
from gridwright.puzzle.layers import Role
from gridwright.puzzle.lines import Paths

_CELL = 38
_VERSION = [3, 2, 3]
_SHADING, _LINES, _EDGES, _NUMBERS, _SYMBOLS = 0, 1, 2, 4, 5
_SYMBOL_CHECKS = {"star": ("sol_star", "1E"), "bulb": ("sol_akari", "3H")}
# The tool that is ready when the link opens, by the first thing that is checked.
_TOOLS = {
    "sol_number": ("sudoku", ["1", 9]),
    "sol_surface": ("surface", ["", 1]),
    "sol_loopline": ("combi", ["linex", 3]),
    "sol_loopedge": ("combi", ["edgex", 3]),
    "sol_star": ("combi", ["star", 3]),
    "sol_akari": ("combi", ["akari", 3]),
}

Check = tuple[str, int, list[str]]
"""An option of the answer check, the list of the answer that it fills, and that list's entries."""


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _html(text: str) -> str:
    # A percent sign could start one of the escapes that Penpa+ undoes.
    return escape(text.replace("\r", ""), quote=False).replace("%", "&#37;")


def _one_line(text: str) -> str:
    return _html(" ".join(text.split())).replace(",", "%2C")


def write(publication: Publication) -> Written:
    model, document = publication.model, publication.model.document
    board = Board(model.grid, publication.marks)
    checks = {layer: check for layer in model.answer if (check := _check(layer, publication, board))}
    options = {option: True for option, _, _ in checks.values()}
    tool = next((tool for option, tool in _TOOLS.items() if option in options), _TOOLS["sol_surface"])
    if tool[0] == "sudoku" and any(not 0 <= digit <= 9 for digit in model.digits):
        tool = ("number", ["1", 2])  # the sudoku tool takes one character
    checked = publication.checked and bool(checks)
    rules = [text for text in publication.rules if text != FOG_TEXT]
    if checked:
        rules.append(f"The answer check needs {_wanted(publication, checks)}.")
    header = [
        *("square", board.points.columns, board.points.rows, _CELL, 0, 1, 1),
        *((board.points.columns + 1) * _CELL, (board.points.rows + 1) * _CELL, board.middle, board.middle, 0, 0, 0, 0),
        *(f"Title: {_one_line(document.title)}", f"Author: {_one_line(document.author)}", ""),
        *(envelope.escape(_html("\n\n".join(rules))), "OFF", "false"),
    ]
    style = ["3", "1", "2"] if publication.shading == "outline" else ["1", "2", "1"]
    cells = [board.points.number(cell) for row in model.grid.frame for cell in row]
    lines = [
        ",".join(map(str, header)),
        _json(board.margins),
        "~".join(map(_json, (style, *tool))),
        _json(board.marks),
        "",
        _json([now - before for before, now in zip([0, *cells], cells, strict=False)]),
        "[]",
        _json(options),
        '"x"',
        '"x"',
        _json(_VERSION),
        "",
        '"x"',
        "1",
        _json(board.colours),
        "x",
        "{}",
        _json(["noconflict"]),  # without a tag, Penpa+ guesses rules from the title
        envelope.escape(_html(publication.message)) * checked,
    ]
    answer: list[set[str]] = [set() for _ in range(6)]
    for _, position, entries in checks.values():
        answer[position].update(entries)
    link = envelope.encode(lines, _json([sorted(part) for part in answer]) if checked else None, publication.file)
    return Written(link, tuple(_notes(publication, board, checks)))


def _check(layer: str, publication: Publication, board: Board) -> Check | None:
    tokens, number = publication.tokens.get(layer, {}), board.points.number
    model = publication.model
    role = model.layers[layer].role
    if role is not Role.PART and model.main(role) is not model.layers[layer]:
        return None  # Penpa+ has one way to enter each kind of answer
    if role is Role.VALUE and all(token.isalnum() and len(token) < 3 for token in set(tokens.values()) - {"."}):
        open_cells = (cell for cell, token in tokens.items() if token != "." and not board.has_number(cell))
        return "sol_number", _NUMBERS, [f"{number(cell)},{tokens[cell]}" for cell in open_cells]
    if isinstance(line := model.layers[layer], Paths) and line.places is model.grid.cells:
        steps = [(cell, end) for cell, exits in tokens.items() for end in line.ends(cell, exits) if cell < end]
        if not all(one.touches(other) for one, other in steps):
            return None
        return "sol_loopline", _LINES, [f"{number(one)},{number(other)},1" for one, other in steps]
    if role is Role.PART or (role is Role.SHADE and publication.shading == "outline"):
        sides = borders(tokens, publication.model.grid, "." if role is Role.SHADE else None)
        keys = (board.segment(*side) for side in sides)
        return "sol_loopedge", _EDGES, [f"{key},1" for key in keys if not board.is_bold(key)]
    if role is Role.SHADE and publication.shading in ("fill", *_SYMBOL_CHECKS):
        shaded: list[Cell] = [cell for cell, token in tokens.items() if token == "#"]
        if publication.shading in _SYMBOL_CHECKS:
            option, code = _SYMBOL_CHECKS[publication.shading]
            return option, _SYMBOLS, [f"{number(cell)},{code}" for cell in shaded]
        return "sol_surface", _SHADING, [str(number(cell)) for cell in shaded if not board.is_black(cell)]
    return None


def _wanted(publication: Publication, checks: dict[str, Check]) -> str:
    words = {
        "sol_number": "the digits",
        "sol_surface": "the shaded cells in grey or black",
        "sol_loopline": "the loop in green lines",
        "sol_loopedge": "the loop in green edges" if publication.shading == "outline" else "all borders in green edges",
        "sol_star": "the stars",
        "sol_akari": "the bulbs",
    }
    return listed(list(dict.fromkeys(words[option] for option, _, _ in checks.values())))


def _notes(publication: Publication, board: Board, checks: dict[str, Check]) -> Iterator[str]:
    others = [layer for layer in publication.model.answer if layer not in checks]
    if publication.checked and others:
        result = "shows the success message without" if checks else "this link has no answer check"
        yield f"Penpa+ cannot check the {listed(others)}: {'it ' * bool(checks)}{result}."
    if publication.model.document.fog is not None:
        yield "Penpa+ has no fog, so every clue shows from the start."
    if board.crowded:
        where = listed([str(cell) for cell in sorted(board.crowded)[:5]])
        yield f"Penpa+ has no room for all the marks near {where}: compare the link with the picture."
