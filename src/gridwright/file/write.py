"""A Document written as a tidy puzzle file."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Mapping, Sequence
from textwrap import dedent

from gridwright.file.decorations import decoration_line
from gridwright.file.unread import unread_lines
from gridwright.file.yaml_text import filled, inline, lines_for, prose, quoted
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell, names
from gridwright.grid.labels import relabelled
from gridwright.grid.tilings import SQUARE
from gridwright.language.source import Source
from gridwright.puzzle.document import Data, Document, Entry

_UNREAD = (
    "# These got no meaning, so nothing is proved while they are listed. State each as a rule, then delete it here."
)


def write(document: Document) -> str:
    """The text of a file that says what `document` says, and that needs no other file.

    Trial entries and an import's stored solution are left out.

    >>> print(write(Document(Grid(4, 4), (Entry("sudoku"), Entry("cage", {"r1c1 r1c2": 3})))), end="")
    size: 4x4
    rules:
      - sudoku
      - cage: {r1c1 r1c2: 3}
    """
    lines = []
    for key, section in sections_of(document).items():
        lines += [_UNREAD, *section] if key == "unread" and section else section
    return "\n".join(lines) + "\n"


def sections_of(document: Document) -> dict[str, list[str]]:
    """The lines of each key, in the usual order. A key that is left out has none."""
    grid = document.grid
    marks = [line for name, cells in document.marks.items() for line in _cells(f"  {inline(name)}:", cells, "    ")]
    rules = [line for entry in document.rules for line in entry_lines(entry)]
    unread = list(map(unread_lines, document.unread))
    subgrids = {name: f"{first} {last}" for name, first, last in grid.subgrids}
    holes = sorted(grid.holes - grid.gaps if subgrids else grid.holes)
    code = document.code.strip()
    triggers = {names(cells): names(lit) for cells, lit in document.fog_triggers.items()}
    return {
        **{key: prose(key, text) if (text := getattr(document, key).strip()) else [] for key in ("title", "author")},
        "notes": prose("notes", document.notes) if document.notes.strip() else [],
        "size": [f"size: {grid}"],
        "tiling": [f"tiling: {grid.tiling.name}"] if grid.tiling is not SQUARE else [],
        "wrap": [f"wrap: {grid.wrap}"] if grid.wrap else [],
        "grids": lines_for("grids:", subgrids, 2) if subgrids else [],
        "outside": _outside(document),
        "digits": _digits(document.digits),
        "holes": _cells("holes:", holes, "  ") if holes else [],
        "fog": [] if document.fog is None else _cells("fog:", document.fog, "  "),
        "fog-triggers": lines_for("fog-triggers:", triggers, 2, spread=True) if triggers else [],
        "regions": _grid("regions", _labels(document.regions), grid),
        "marks": ["marks:", *marks] if marks else [],
        "define": _definitions([*document.rulesets, *filter(None, [document.define])]),
        "rules": ["rules:", *rules] if rules else [],
        "givens": _givens(document),
        "decorations": ["decorations:", *map(decoration_line, document.decorations)] if document.decorations else [],
        "answer": [f"answer: {inline(document.answer)}"] if document.answer else [],
        "code": [f"code: {code if re.fullmatch('[A-Za-z]+ [A-Za-z0-9, -]+', code) else quoted(code)}"] if code else [],
        "unread": ["unread:", *(line for item in unread for line in item)] if unread else [],
    }


def entry_lines(entry: Entry, *, spread: bool = False) -> list[str]:
    """One item under `rules`."""
    head = f"  - {inline(entry.rule)}"
    options = ["    all-given: true"] * entry.all_given + [f"    in: {inline(entry.grids)}"] * bool(entry.grids)
    if entry.arguments is None:
        lines = [f"{head}:" if options else head]
    else:
        lines = lines_for(f"{head}:", entry.arguments, 6, spread=spread)
    return [*lines, *options]


def _cells(head: str, cells: Sequence[Cell], margin: str) -> list[str]:
    return filled(f"{head} ", [str(cell) for cell in cells] or ["[]"], margin)


def _outside(document: Document) -> list[str]:
    by_digits: dict[tuple[int, ...], list[Cell]] = {}
    for cell in document.grid.outer_cells:
        by_digits.setdefault(document.outer_digits.get(cell, ()), []).append(cell)
    if not any(by_digits):
        return _cells("outside:", by_digits[()], "  ") if by_digits else []
    lines = ["outside:"]
    for digits, cells in by_digits.items():
        keys = [names(cells[start : start + 12]) for start in range(0, len(cells), 12)]
        lines += [f"  {key}: {_range(digits) or inline(digits)}" for key in keys]
    return lines


def _range(digits: tuple[int, ...]) -> str | None:
    is_range = len(digits) > 2 and digits[0] >= 0 and digits == tuple(range(digits[0], digits[0] + len(digits)))
    return f"{digits[0]}-{digits[-1]}" if is_range else None


def _digits(digits: tuple[int, ...]) -> list[str]:
    if span := _range(digits):
        return [f"digits: {span}"]
    return lines_for("digits:", digits, 2) if digits else []


def _labels(regions: Mapping[Cell, str]) -> Mapping[Cell, str]:
    """The regions' labels, or new ones if any could not stand in a grid."""
    plain = all(re.fullmatch("[A-Za-z0-9]{1,8}", label) for label in set(regions.values()))
    return regions if plain else relabelled(regions)


def _grid(key: str, tokens: Mapping[Cell, str], grid: Grid) -> list[str]:
    if not tokens:
        return []
    width = max(map(len, tokens.values()))
    # Padding goes on the right: YAML takes a block's indent from its first row.
    rows = (" ".join(tokens.get(cell, ".").ljust(width) for cell in row) for row in grid.frame)
    return [f"{key}: |", *(f"  {row.rstrip()}" for row in rows)]


def _givens(document: Document) -> list[str]:
    givens = document.givens
    if document.layer_givens:
        layers: dict[str, dict[str, Data]] = {"digits": {str(cell): givens[cell] for cell in sorted(givens)}}
        for fact in document.layer_givens:
            layers.setdefault(fact.layer, {})[str(fact.cell)] = fact.token
        listed = (lines_for(f"  {inline(name)}:", tokens, 4) for name, tokens in layers.items() if tokens)
        return ["givens:", *[line for lines in listed for line in lines]]
    if 0 in givens.values() and 0 not in document.digits:  # in a grid, that 0 would be read as a blank
        return lines_for("givens:", {str(cell): givens[cell] for cell in sorted(givens)}, 2)
    return _grid("givens", {cell: str(digit) for cell, digit in givens.items()}, document.grid)


def _definitions(sources: Sequence[Source]) -> list[str]:
    text = merged_definitions(sources)
    return ["define: |", *(f"  {line}".rstrip() for line in text.rstrip().split("\n"))] if text else []


def merged_definitions(sources: Sequence[Source]) -> str:
    """The sources as one block, in which a name keeps only its last definition."""
    blocks: list[str] = []
    later: set[str] = set()
    for source in reversed(sources):
        text = dedent(source.text)
        lines, named = text.split("\n"), _named_spans(text) if len(sources) > 1 else []
        for name, start, end in reversed(named):
            if name in later:
                del lines[start:end]
        later.update(name for name, _, _ in named)
        blocks.insert(0, "\n".join(lines).strip("\n"))
    return "\n\n".join(block for block in blocks if block.strip())


def _named_spans(text: str) -> list[tuple[str, int, int]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []  # reported when the puzzle is built
    spans = []
    for node in body:
        if isinstance(node, ast.FunctionDef):
            start = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            spans.append((node.name, start - 1, node.end_lineno or start))
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            spans.append((node.targets[0].id, node.lineno - 1, node.end_lineno or node.lineno))
    return spans
