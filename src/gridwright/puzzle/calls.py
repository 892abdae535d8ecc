"""A clue's arguments as the one-line texts that the workbench edits.

In a text, spaces part the members of a simple list, and commas those of a list of lines, lists or pairs.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.language.clue import Argument
from gridwright.language.rule import Rule, Type
from gridwright.puzzle.arguments import Arguments
from gridwright.puzzle.document import Data, Document, Entry
from gridwright.puzzle.writing import shortest

Call: TypeAlias = dict[str, str]
_WORDS = ("Cell", "int", "str", "bool", "Size", "Direction")  # the types whose text has no space


def _is_flat(kind: Type) -> bool:
    return all(inner.kind in _WORDS for inner in kind.of)


def _fits_a_line(kind: Type) -> bool:
    return _is_flat(kind) or (kind.kind == "list" and _is_flat(kind.of[0]) and kind.of[0].kind != "any")


def _plain(argument: Argument) -> Data:
    if type(argument) is not tuple:
        return str(argument).lower() if isinstance(argument, bool) else str(argument)
    if argument and all(isinstance(item, Cell) for item in argument):
        return " ".join(map(str, argument))
    return [_plain(item) for item in argument]


def as_text(argument: Argument, kind: Type) -> str:
    """
    >>> as_text(((1, 2), (3, 4)), Type("list", (Type("list", (Type("int"),)),)))
    '1 2, 3 4'
    """
    plain = _plain(argument)
    if isinstance(plain, str):
        return plain
    assert isinstance(plain, list)
    if kind.kind != "any" and _fits_a_line(kind):
        text = (" " if _is_flat(kind) else ", ").join(x if isinstance(x, str) else " ".join(x) for x in plain)
        if not plain or _spaced(as_data(text, kind)) == _spaced(plain):  # not so if a word has a space or a comma
            return text
    return json.dumps(plain, ensure_ascii=False)


def _spaced(data: Data) -> object:
    return [_spaced(item) for item in data] if isinstance(data, list) else str(data)


def as_data(text: str, kind: Type) -> Data:
    """
    >>> as_data("r1c1 F, r2c2 G", Type("list", (Type("tuple", (Type("Cell"), Type("str"))),)))
    [['r1c1', 'F'], ['r2c2', 'G']]
    """
    text = text.strip()
    if text.startswith("[") and kind.kind != "str":
        try:
            data: Data = json.loads(text)
        except (ValueError, RecursionError):
            raise PuzzleError(f"'{text[:40]}' is not a list.", suggestion='Write it as ["a", "b"].') from None
        return data
    if not kind.of or (kind.kind == "list" and kind.of[0].kind == "Cell"):
        if kind.kind in ("int", "any") and text.isascii() and text.isdecimal() and len(text) < 16:
            return int(text)
        return {"true": True, "false": False}.get(text, text) if kind.kind == "bool" else text or []
    items = text.replace(",", " ").split() if _is_flat(kind) else list(filter(str.strip, text.split(",")))
    kinds = kind.of if kind.kind == "tuple" and len(kind.of) == len(items) else kind.of[:1] * len(items)
    return [as_data(item, inner) for item, inner in zip(items, kinds, strict=True)]


def reader_for(document: Document) -> Arguments:
    """A reader that takes any plain name for a shared list. Building the model shows if a rule declares it."""
    return Arguments(document, lambda name: bool(re.fullmatch(r"(?![rR]\d+[cC]\d)[^\W\d]\w*", name)))


def texts_of(arguments: Mapping[str, Argument], rule: Rule) -> Call:
    types = {parameter.name: parameter.type for parameter in rule.parameters}
    return {name: as_text(argument, types[name]) for name, argument in arguments.items()}


def calls_of(entry: Entry, rule: Rule, reader: Arguments) -> list[Call]:
    """The entry's calls, each with only the arguments that are typed."""
    return [texts_of(call, rule) for call, _ in reader.calls(entry, rule)]


def with_calls(entry: Entry, rule: Rule, calls: Sequence[Call], reader: Arguments) -> Entry:
    """The entry with these calls, in their order. Raises PuzzleError for a bad one."""
    if not calls:
        return entry._replace(arguments=None if entry.all_given else [])
    data = [{name: as_data(call[name], kind) for name, kind, _ in rule.parameters if name in call} for call in calls]
    changed = entry._replace(arguments=shortest(rule.parameters, data))
    reader.calls(changed, rule)
    return changed
