"""The text of a puzzle file as its keys, and the files that it uses."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import NamedTuple

from gridwright import limits
from gridwright.errors import Place, PuzzleError, did_you_mean
from gridwright.file import values
from gridwright.file.storage import check_length, read_text
from gridwright.file.typography import excerpt, plain_name, plain_text
from gridwright.file.yaml_repair import outline, unindented
from gridwright.file.yaml_tree import Block, read_tree, repeated
from gridwright.language.source import Source
from gridwright.puzzle.document import Data, Entry, Typed, place_of, typed

KEYS = (
    "title", "author", "notes", "format", "size", "tiling", "wrap", "grids", "outside", "digits", "holes", "fog",
    "fog-triggers", "regions", "marks", "use", "define", "rules", "givens", "decorations", "answer", "code", "unread",
)  # fmt: skip
SHAPING = ("tiling", "wrap", "grids", "outside")
_OTHER_WORDS = {
    **dict.fromkeys(("grid", "puzzle", "clues", "board"), "givens"),
    "name": "title",
    **dict.fromkeys(("setter", "by"), "author"),
    **dict.fromkeys(("description", "comment", "comments", "source", "solution"), "notes"),
    "constraints": "rules",
    "boxes": "regions",
    **dict.fromkeys(("include", "import"), "use"),
    "version": "format",
    **dict.fromkeys(("cosmetics", "drawings"), "decorations"),
    "triggers": "fog-triggers",
}


class Keys(NamedTuple):
    """One file's keys, with its rules and definitions read."""

    name: str | None
    text: str
    data: dict[str, Data]
    places: dict[str, Place]
    grids: dict[str, list[Typed]]
    rules: tuple[Entry, ...]
    define: Source | None

    @property
    def is_sudoku(self) -> bool:
        return any(entry.rule == "sudoku" for entry in self.rules) and self.data.keys().isdisjoint(("holes", *SHAPING))

    def at(self, key: str) -> Place:
        return self.places.get(key, Place(self.name))

    def texts(self, key: str) -> list[Typed]:
        return values.read_texts(self.data.get(key), key, self.at(key))

    def has(self, key: str) -> bool:
        return key in self.grids or self.data.get(key) is not None or (key == "fog" and key in self.data)


def read_keys(text: str, file: str | None) -> Keys:
    """The file's keys. Where tabs indent it, every usual width of a tab that makes sense must mean the same."""
    check_length(text, file)
    lines = unindented(plain_text(text))
    tabbed = next((number for number, line in enumerate(lines) if re.match(r" *\t", line)), None)
    if tabbed is None:
        return _parse_lines(lines, file, 4)._replace(text=text)
    unclear = Place(file, tabbed + 1, 1, lines[tabbed])
    if len(text) > limits.TABBED_BYTES:
        raise PuzzleError("A file this large cannot be indented with tabs.", unclear, "Indent with spaces only.")
    readings, errors = [], []
    for tab in (4, 2, 8):
        try:
            readings.append(_parse_lines(lines, file, tab))
        except PuzzleError as error:
            errors.append(error)
    if not readings:
        raise max(errors, key=lambda error: error.line or 0)
    sound = [(each, meaning) for each in readings if (meaning := _meaning(each))]
    if any(meaning != sound[0][1] for _, meaning in sound):
        raise PuzzleError("Tabs and spaces are mixed, so the indents are unclear.", unclear, "Indent with spaces only.")
    return (sound[0][0] if sound else readings[0])._replace(text=text)


def _meaning(file: Keys) -> object:
    """What the indents decide, or None if the definitions are not well indented."""
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(file.define.text if file.define else "")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    statements = [(type(node), getattr(node, "end_lineno", 0)) for node in ast.walk(tree)]
    return [entry[:3] for entry in file.rules], file.data.get("marks"), statements


def _parse_lines(typed_lines: list[str], file: str | None, tab: int) -> Keys:
    lines, grids = outline(typed_lines, file, tab)
    for number, line in enumerate(lines, 1):
        # A newer file may hold anything, so its version is looked at before its syntax.
        if version := re.match(r"format *: *([0-9]+) *(#|$)", line, re.IGNORECASE):
            values.check_format(version[1], Place(file, number, 1, line))
    tree = read_tree(lines, file)
    if not isinstance(tree, Mapping):
        suggestion = "A puzzle file has lines such as 'size: 6x6' and 'rules: [sudoku]'."
        raise PuzzleError("There are no keys in this file.", place_of(tree, Place(file, 1)), suggestion)
    data: dict[str, Data] = {}
    places: dict[str, Place] = {}
    for key, value in tree.items():
        name = plain_name(key)
        if name in data:
            raise repeated(typed(name, place_of(key)), places[name])
        data[name], places[name] = value, place_of(key)
    if "format" in data:
        values.check_format(data["format"], places["format"])
    for name in data:
        if name not in (*KEYS, "ignore"):
            raise PuzzleError(f"A puzzle file has no key {excerpt(name)}.", places[name], _nearest_key(name))
    rules = values.read_rules(data.get("rules"), places.get("rules", Place(file)))
    return Keys(file, "", data, places, grids, rules, _definitions(data.get("define"), lines, places.get("define")))


def _nearest_key(name: str) -> str:
    if name == "input":
        return "If each line is a puzzle, use 'gridwright batch'."
    if name in values.ENTRY_KEYS:
        return "Indent it to stand under its rule's name."
    return did_you_mean(_OTHER_WORDS.get(name, name), KEYS) or f"The keys are {', '.join(KEYS)}."


def _definitions(data: Data, lines: list[str], key: Place | None) -> Source | None:
    if data is None or key is None:
        return None
    if not isinstance(data, Typed):
        raise PuzzleError("'define' should hold text.", key, "Write 'define: |', then the definitions, indented.")
    line = data.place.line or 1
    if not data.strip():
        return None
    if not isinstance(data, Block):
        return Source(str(data), key.file, line)
    in_file, in_text = (next((each for each in part if each.strip()), "") for part in (lines[line:], data.split("\n")))
    return Source(str(data), key.file, line + 1, max(0, len(in_file) - len(in_text)))


def used_files(user: Keys, chain: list[str], seen: set[str]) -> list[Keys]:
    """The files under `use`, each once and after the files that it uses itself."""
    found = []
    named = len(set(user.texts("use")))  # too many are refused before any is read
    for name in user.texts("use"):
        path = os.path.normpath(os.path.join(os.path.dirname(user.name or ""), name.strip().replace("\\", "/")))
        if "\0" in path or (os.path.exists(path) and not os.path.isfile(path)):
            raise PuzzleError(f"{excerpt(name)} is not a file.", name.place)
        real = os.path.realpath(path)
        if real in chain:
            raise PuzzleError(f"{excerpt(name)} uses itself, directly or through other files.", name.place)
        if real in seen:
            continue
        seen.add(real)
        if max(len(seen), named) > limits.USED_FILES:
            raise PuzzleError(f"More files are used than the limit of {limits.USED_FILES}.", name.place)
        try:
            text = read_text(path)
        except PuzzleError as error:
            raise error.at(name.place) from None
        file = read_keys(text, path)
        found += [*used_files(file, [*chain, real], seen), file]
    return found
