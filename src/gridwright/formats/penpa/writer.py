"""Writes a Penpa+ link, with an answer check on each layer of the answer that Penpa+ can compare."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import accumulate, pairwise

from gridwright.draw.answer_marks import borders
from gridwright.draw.layout import Layout
from gridwright.draw.rule_text import FOG_TEXT, TRIGGER_TEXT
from gridwright.draw.scene import is_dotted
from gridwright.formats.penpa import envelope
from gridwright.formats.penpa.board import Board
from gridwright.formats.penpa.hexagons import HexBoard
from gridwright.formats.publication import Publication, Written
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.grid.tilings import SQUARE
from gridwright.puzzle.layers import Layer, Role, Tokens, Values
from gridwright.puzzle.lines import Line, Paths
from gridwright.puzzle.wording import in_words

_CELL = 38
_VERSION = [3, 2, 3]
_SHADING, _LINES, _EDGES, _NUMBERS, _SYMBOLS = 0, 1, 2, 4, 5
_SYMBOL_CHECKS = {"star": ("sol_star", "1E"), "bulb": ("sol_akari", "3H")}
_SYMBOL_CHECKS |= {"tent": ("sol_tent", "2F"), "mine": ("sol_mine", "4I")}
# The tool that is ready when the link opens, by the first thing that is checked.
_TOOLS = {
    "sol_number": ("sudoku", ["1", 9]),
    "sol_surface": ("surface", ["", 1]),
    "sol_loopline": ("combi", ["linex", 3]),
    "sol_loopedge": ("combi", ["edgex", 3]),
    "sol_star": ("combi", ["star", 3]),
    "sol_akari": ("combi", ["akari", 3]),
    "sol_tent": ("combi", ["tents", 3]),
    "sol_mine": ("combi", ["mines", 3]),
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
    dotted = is_dotted(model)
    framed = not (dotted or model.grid.wrap)
    board = (Board if model.grid.tiling is SQUARE else HexBoard)(model.grid, publication.marks, framed)
    checks = _checks(publication, board)
    options = {option: True for option, _, _ in checks.values()}
    tool = next((tool for option, tool in _TOOLS.items() if option in options), _TOOLS["sol_surface"])
    if tool[0] == "sudoku" and (
        board.kind == "hex" or publication.second_digits or publication.digits - set(range(10))
    ):
        tool = ("number", ["1", 2])  # the sudoku tool takes one character
    elif isinstance(line := model.main(Role.LINE), Line) and tool in (_TOOLS["sol_loopline"], _TOOLS["sol_loopedge"]):
        tool = _line_tool(line) or tool
    checked = publication.checked and bool(checks)
    rules = [text for text in publication.rules if text not in (FOG_TEXT, TRIGGER_TEXT)]
    if checked:
        rules.append(f"The answer check needs {_wanted(publication, checks)}.")
    header = [
        *(board.kind, *board.sides, _CELL, 0, 1, 1),
        *(board.canvas[0] * _CELL, board.canvas[1] * _CELL, board.middle, board.middle, 0, 0, 0, 0),
        *(f"Title: {_one_line(document.title)}", f"Author: {_one_line(document.author)}", ""),
        *(envelope.escape(_html("\n\n".join(rules))), "OFF", "false"),
    ]
    style = ["3", "1", "2"] if dotted else ["1", "2", "1" if framed else "2"]
    cells = [board.number(cell) for cell in board.cells]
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
        envelope.escape(_html(publication.message)) if checked else "",
    ]
    answer: list[set[str]] = [set() for _ in range(6)]
    for _, position, entries in checks.values():
        answer[position].update(entries)
    link = envelope.encode(lines, _json([sorted(part) for part in answer]) if checked else None, publication.file)
    return Written(link, tuple(_notes(publication, board, checks)))


def _checks(publication: Publication, board: Board) -> dict[str, Check]:
    """Penpa+ has one way to enter each kind of answer, which only the borders of several layers can share."""
    model, checks = publication.model, dict[str, Check]()
    for name in model.answer:
        check = _check(name, publication, board)
        rivals = [other for other in checks if check and checks[other][0] == check[0]]
        if check and (not rivals or {model.layers[each].role for each in (name, *rivals)} == {Role.PART}):
            checks[name] = check
    if "digits" in checks and isinstance(digits := model.layers["digits"], Values) and digits.second:
        checks[digits.second.name] = checks["digits"]
    return checks


def _check(layer: str, publication: Publication, board: Board) -> Check | None:
    tokens, number = publication.tokens.get(layer, {}), board.number
    model = publication.model
    role = model.layers[layer].role
    if role is not Role.PART and model.main(role) is not model.layers[layer]:
        return None
    if model.grid.wrap and (
        role in (Role.LINE, Role.PART) or (role is Role.SHADE and publication.shading == "outline")
    ):
        return None  # what crosses the edge could be drawn on either side
    if layer == "digits":
        tokens = {cell: token + publication.second_digits.get(cell, "") for cell, token in tokens.items()}
    if role is Role.VALUE and all(token.isalnum() and len(token) < 3 for token in set(tokens.values()) - {"."}):
        open_cells = (cell for cell, token in tokens.items() if token != "." and not board.has_number(cell))
        return "sol_number", _NUMBERS, [f"{number(cell)},{tokens[cell]}" for cell in open_cells]
    if isinstance(line := model.layers[layer], Line):
        return _line_check(line, tokens, board)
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


def _line_check(line: Line, tokens: Tokens, board: Board) -> Check | None:
    """Penpa+ has a link between distant places as each of its steps, so the link must be straight."""
    grid, layout, counts = line.grid, Layout(line.grid), Counter[str]()
    on_corners = line.places[0].is_point
    if on_corners and not set(line.places) <= set(grid.corners):
        return None
    for place, token in tokens.items():
        for end in (end for end in line.ends(place, token) if place < end):
            rays = (grid.tiling.step(place, move) for move in grid.tiling.touching)
            way = [place, end] if end in rays else _straight(place, end, grid)
            if not way:
                return None
            counts.update(board.segment(*map(layout.at, step)) for step in pairwise(way))
    if max(counts.values(), default=0) > 2:
        return None
    entries = [f"{key},{count}" for key, count in counts.items() if not (on_corners and board.is_bold(key))]
    return ("sol_loopedge", _EDGES, entries) if on_corners else ("sol_loopline", _LINES, entries)


def _straight(start: Cell, end: Cell, grid: Grid) -> list[Cell]:
    """The places from one to the other, holes included. None if no single move leads there."""
    for move in grid.tiling.touching:
        way = list(accumulate([move] * max(grid.height, grid.width), grid.tiling.step, initial=start))
        if end in way:
            return way[: way.index(end) + 1]
    return []


def _most_links(line: Layer | None) -> int:
    links = line.links.values() if isinstance(line, Line) else ()
    return max((len(tests) for ends in links for tests in ends.values()), default=0)


def _line_tool(line: Line) -> tuple[str, list[object]] | None:
    """The tool for a line that is more than single steps across sides."""
    if _most_links(line) > 1 and not line.places[0].is_point:
        return "combi", ["hashi", 3]
    if line.grid.tiling is SQUARE and any(a.row != b.row and a.col != b.col for a in line.links for b in line.links[a]):
        return "lineE" if line.places[0].is_point else "line", ["2", 3]
    return None


def _wanted(publication: Publication, checks: dict[str, Check]) -> str:
    model = publication.model
    line, has_parts = model.main(Role.LINE), any(model.layers[name].role is Role.PART for name in checks)
    is_loop = line is None or (isinstance(line, Paths) and line.closed)
    drawn = "the loop" if is_loop else "the path" if isinstance(line, Paths) else "all links"
    words = {
        "sol_number": "the digits"
        + " (two in a cell as one number, the smaller first)" * bool(publication.second_digits),
        "sol_surface": "the shaded cells in grey or black",
        "sol_loopline": f"{drawn} in green lines" + ", and double ones as double lines" * (_most_links(line) > 1),
        "sol_loopedge": f"{'all borders' if has_parts else drawn} in green edges",
        "sol_star": "the stars",
        "sol_akari": "the bulbs",
        "sol_tent": "the tents",
        "sol_mine": "the mines",
    }
    return in_words(tuple(dict.fromkeys(words[option] for option, _, _ in checks.values())))


def _notes(publication: Publication, board: Board, checks: dict[str, Check]) -> Iterator[str]:
    others = tuple(layer for layer in publication.model.answer if layer not in checks)
    if publication.checked and others:
        result = "it shows the success message without" if checks else "this link has no answer check"
        yield f"Penpa+ cannot check the {in_words(others)}: {result}."
    if publication.model.document.fog is not None:
        yield "Penpa+ has no fog, so every clue shows from the start."
    if board.crowded:
        where = in_words(tuple(map(str, sorted(board.crowded)[:5])))
        yield f"Penpa+ has no room for all the marks near {where}: compare the link with the picture."
