"""What each key of a puzzle file may hold: a size, digits, cells, marks, rules and the like."""

from __future__ import annotations

import re
from collections.abc import Mapping

from gridwright import limits
from gridwright.errors import Place, PuzzleError, did_you_mean
from gridwright.file.grids import rows_in, split_grid, tokens_by_cell, too_large
from gridwright.file.typography import excerpt, plain_name
from gridwright.file.yaml_tree import repeated
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell, parse_cell
from gridwright.puzzle.document import TRUTHS, Data, Entry, Typed, place_of, typed

FORMAT = 1
ENTRY_KEYS = ("all-given", "in")  # what may stand beside a rule's name
LAYERS = ("digits", "shading", "regions", "groups", "sizes", "colours", "loop")

_SIZE = re.compile(r"([0-9]{1,9})(?:\s*(?:[x×✕*,]|by)\s*([0-9]{1,9}))?", re.IGNORECASE)
_CELL_LIST = re.compile(r"r\d+c\d+(?:[\s,;]+r\d+c\d+)*[\s,;]*", re.IGNORECASE)
_DIGITS = re.compile(r"(-?[0-9]{1,9})(?:(?:-|\.\.\.?|to)(-?[0-9]{1,9}))?")
_WORDS = {"shaded": "#", "unshaded": ".", "empty": "."}


def items_of(data: Data) -> list[Data]:
    """A list's items. One item may stand without its list."""
    if isinstance(data, list):
        return data
    return [] if data is None else [data]


def read_texts(data: Data, key: str, place: Place) -> list[Typed]:
    """One text, or a list of them."""
    items = items_of(data)
    texts = [item for item in items if isinstance(item, Typed)]
    if len(texts) != len(items):
        raise PuzzleError(f"'{key}' should hold plain text.", place_of(data, place), "Put the text in quotes.")
    return texts


def layer_name(name: str) -> str:
    """A standard layer's name in its one spelling. Any other is the setter's own, and stays as typed.

    >>> layer_name("Colors"), layer_name("Gap")
    ('colours', 'Gap')
    """
    plain = name.lower().replace("colors", "colours")
    return plain if plain in LAYERS else str(name)


def check_format(data: Data, place: Place) -> None:
    """Refuse a file that a later version wrote."""
    version = re.fullmatch(r"([0-9]{1,9})(\.0)?", data) if isinstance(data, str) else None
    if not version or int(version[1]) < 1:
        raise PuzzleError("'format' should be a whole number from 1.", place, f"Write 'format: {FORMAT}'.")
    if int(version[1]) > FORMAT:
        cause = f"This file has format {version[1]} and needs a newer Gridwright; this one reads format {FORMAT}."
        raise PuzzleError(cause, place, "Upgrade Gridwright.")


def read_size(data: Data, place: Place) -> tuple[int, int]:
    """Rows and columns.

    >>> read_size(Typed("6 × 8"), Place())
    (6, 8)
    """
    text = "x".join(read_texts(data, "size", place)).strip()
    match = _SIZE.fullmatch(text)
    size = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if min(size) < 1:
        raise PuzzleError(f"{excerpt(text)} is not a size.", place_of(data, place), "Write rows x columns, as in 6x6.")
    if max(size) > limits.GRID_SIDE:
        raise too_large(place_of(data, place))
    return size


def read_digit_set(data: Data, place: Place) -> tuple[int, ...]:
    """The digits of ranges and single numbers.

    >>> read_digit_set(Typed("0 - 3, 7"), Place())
    (0, 1, 2, 3, 7)
    """
    digits: set[int] = set()
    for text in read_texts(data, "digits", place):
        for word in re.sub(r" - | ?(to|\.\.+) ?", "-", " ".join(text.replace(",", " ").split())).split():
            match = _DIGITS.fullmatch(word)
            span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
            if not span:
                cause = f"{excerpt(word)} is not a digit or a range of digits."
                raise PuzzleError(cause, text.place, "Write a range such as 0-8, or a list such as [1, 3, 5].")
            if len(span) + len(digits) > limits.GRID_SIDE**2:
                raise PuzzleError(f"There are more digits than the limit of {limits.GRID_SIDE**2}.", text.place)
            digits.update(span)
    return tuple(sorted(digits))


def read_cells(data: Data, key: str, grid: Grid, place: Place) -> Cells:
    """Cells of the grid, in the order typed."""
    cells = []
    for text in read_texts(data, key, place):
        for word in re.finditer(r"[^\s,;]+", text):
            cell = parse_cell(word[0])
            if cell is None or cell not in grid:
                raise _no_cell(word[0], cell, grid, _within(text, word.start()))
            cells.append(cell)
    return tuple(cells)


def _no_cell(word: str, cell: Cell | None, grid: Grid, place: Place) -> PuzzleError:
    if cell is None:
        return PuzzleError(f"{excerpt(word)} is not a cell.", place, "Write row 4, column 7 as r4c7.")
    if grid.spans(cell):
        return PuzzleError(f"{cell} is a hole.", place, "Take it out here, or out of 'holes'.")
    return PuzzleError(f"{cell} is off the {grid} grid.", place, f"The last cell is r{grid.height}c{grid.width}.")


def _within(text: Typed, offset: int) -> Place:
    """The place of a character of the text, if the text is all on one line."""
    start = (text.place.text or "").find(text, (text.place.column or 1) - 1)
    return text.place._replace(column=start + offset + 1) if start >= 0 else text.place


def read_by_cell(data: Mapping[str, Data], key: str, grid: Grid, place: Place) -> dict[Cell, Typed]:
    """A grid typed as a mapping, such as `{r1c1: 5}`."""
    tokens: dict[Cell, Typed] = {}
    for names, token in data.items():
        if not isinstance(token, Typed):
            raise PuzzleError(f"{excerpt(names)} needs one value in '{key}'.", place_of(names, place))
        for cell in read_cells(names, key, grid, place):
            if cell in tokens:
                raise repeated(typed(str(cell), token.place), tokens[cell].place)
            tokens[cell] = token
    return tokens


def is_by_layer(data: Mapping[str, Data]) -> bool:
    """Whether the keys under `givens` are the names of layers, and not cells."""
    return bool(data) and all(re.fullmatch(r"(?!r\d+c\d)[a-z_][\w-]*", key, re.IGNORECASE) for key in data)


def read_by_layer(data: Mapping[str, Data], grid: Grid, place: Place) -> dict[str, dict[Cell, Typed]]:
    """Each layer's givens, as a mapping or as a grid. In a grid, '.' gives nothing."""
    layers = {}
    for key, entries in data.items():
        name, at = layer_name(key).replace("-", "_"), place_of(key, place)
        if isinstance(entries, Mapping):
            tokens = read_by_cell(entries, name, grid, at)
        else:
            rows = split_grid(rows_in(entries, excerpt(name), at), excerpt(name), (grid.height, grid.width))
            tokens = {cell: token for cell, token in tokens_by_cell(rows).items() if token != "." and cell in grid}
        layers[name] = {cell: typed(_WORDS.get(token.lower(), token), token.place) for cell, token in tokens.items()}
    return layers


def read_marks(data: Data, grid: Grid, place: Place) -> dict[str, Cells]:
    """Named lists of cells."""
    if data is None:
        return {}
    if not isinstance(data, Mapping):
        raise PuzzleError(
            "'marks' should give names to cells.", place, "Write 'circles: r1c1 r2c2' below it, indented."
        )
    for name in data:
        if parse_cell(name):
            cause = f"A mark cannot be named {excerpt(name)}, as a cell is."
            raise PuzzleError(cause, place_of(name, place), "Write the name first, as in 'circles: r1c1 r2c2'.")
    return {name: read_cells(cells, name, grid, place_of(name, place)) for name, cells in data.items()}


def read_triggers(data: Data, grid: Grid, place: Place) -> dict[Cells, Cells]:
    """The cells that must all be right, each with the cells from which the fog then lifts."""
    if not isinstance(data or {}, Mapping):
        advice = "Write 'r1c1 r1c2: r2c3 r3c3' below it, indented."
        raise PuzzleError(
            "'fog-triggers' should pair the cells to get right with those that they light.", place, advice
        )
    triggers: dict[Cells, Cells] = {}
    for key, lit in data.items() if isinstance(data, Mapping) else ():
        trigger = tuple(sorted(set(read_cells(key, "fog-triggers", grid, place))))
        lights = read_cells(lit, "fog-triggers", grid, place_of(key, place))
        triggers[trigger] = tuple(sorted({*triggers.get(trigger, ()), *lights}))
    return triggers


def read_truth(data: Data, key: str, place: Place) -> bool:
    if (truth := TRUTHS.get(str(data).lower())) is None:
        raise PuzzleError(f"'{key}' should be true or false.", place_of(data, place))
    return truth


def read_rules(data: Data, place: Place) -> tuple[Entry, ...]:
    """The entries under `rules`. One name, names with commas, or a mapping without dashes will do for a list."""
    if isinstance(data, Typed):
        data = [typed(name, data.place) for name in re.split("[,\n]", data) if name.strip()]
    elif isinstance(data, Mapping):
        data = [{name: arguments} for name, arguments in data.items()]
    return tuple(_entry(item, place) for item in data if item is not None) if isinstance(data, list) else ()


def _entry(item: Data, otherwise: Place) -> Entry:
    place = place_of(item, otherwise)
    if isinstance(item, str):
        item = {item: None}
    if not isinstance(item, Mapping) or not item:
        raise PuzzleError("A rule's name was expected here.", place, "Write '- name' or '- name: arguments'.")
    names = [key for key in item if plain_name(key) not in ENTRY_KEYS]
    if not names:
        raise PuzzleError(
            f"{excerpt(next(iter(item)))} belongs to a rule.", place, "Put it under the rule's name, without a dash."
        )
    if len(names) > 1:
        suggestion = did_you_mean(names[1], ENTRY_KEYS) or (
            f"Indent it further if it is an argument of {excerpt(names[0])}, or start it with '- ' if it is a rule."
        )
        raise PuzzleError(f"{excerpt(names[1])} is a second name in one rule.", place_of(names[1], place), suggestion)
    name, place = names[0], place_of(names[0], place)
    if cell := re.search(r"(?<!\S)r\d+c\d+(?![\w-])", name, re.IGNORECASE):
        rule = name[: cell.start()].strip()
        suggestion = f"Put a ':' after {excerpt(rule)}." if rule else "Indent it under its rule."
        raise PuzzleError(f"{excerpt(name)} is not a rule's name.", place, suggestion)
    options = {plain_name(key): value for key, value in item.items() if key not in names}
    all_given = read_truth(options.get("all-given", False), "all-given", place)
    grids = tuple(
        dict.fromkeys(map(plain_name, re.findall(r"[^\s,;]+", " ".join(read_texts(options.get("in"), "in", place)))))
    )
    return Entry(plain_name(name), _tidied(item[name]), all_given, place, grids)


def _tidied(data: Data) -> Data:
    """Arguments with lists of cells and sizes in their one spelling."""
    if isinstance(data, Typed):
        return _tidied_text(data)
    if isinstance(data, list):
        return [_tidied(item) for item in data]
    if isinstance(data, Mapping):
        tidy: dict[str, Data] = {}
        first: dict[str, Place] = {}
        for key, value in data.items():
            name = _tidied_text(typed(key, place_of(key)))
            if name in tidy:
                raise repeated(name, first[name])
            tidy[name], first[name] = _tidied(value), name.place
        return tidy
    return data


def _tidied_text(text: Typed) -> Typed:
    if text != text.strip():
        text = typed(text.strip(), text.place)
    if whole := re.fullmatch(r"(-?[0-9]+)\.0+", text):  # as programs write numbers
        return typed(whole[1], text.place)
    if _CELL_LIST.fullmatch(text):
        return typed(" ".join(re.findall(r"\w+", text.lower())), text.place)
    if size := re.fullmatch(r"([0-9]+) *[xX×✕] *([0-9]+)", text):
        return typed(f"{size[1]}x{size[2]}", text.place)
    return text
