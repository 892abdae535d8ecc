"""YAML read as lists, mappings and located text, so that `no`, `012` and `1e3` stay as they were typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

import yaml

from gridwright import limits
from gridwright.errors import Place, PuzzleError
from gridwright.file.typography import excerpt
from gridwright.puzzle.document import Data, Typed, typed

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_CELLS = re.compile(r"r\d+c\d+(?: +r\d+c\d+)*", re.IGNORECASE)

_QUOTE_IT = "Put the text in quotes."
_LINE_UP = "Check that the line is indented like its neighbours."
# A piece of the parser's own message, then the cause and the suggestion in a setter's words.
_PROBLEMS = (
    ("nesting depth", f"Lists are nested deeper than the limit of {limits.NESTING}.", None),
    ("mapping values", "A ':' is out of place here.", f"If it is part of a text, put the text in quotes. {_LINE_UP}"),
    ("expected ':'", "This line has no ':' after its key.", "Write 'key: value', or indent the line."),
    ("',' or ']'", "A list that starts with '[' here is not closed.", "Look for a missing ']' or ','."),
    ("',' or '}'", "A '{' here is not closed.", "Look for a missing '}' or ','."),
    ("quoted scalar", "A text in quotes starts here and is not well formed.", "Look for a missing quote or a '\\'."),
    ("cannot start any token", "A value cannot start with this character.", _QUOTE_IT),
    ("alias", "A value cannot start with '*'.", _QUOTE_IT),
    ("anchor", "A value cannot start with '&'.", _QUOTE_IT),
    ("block scalar", "Text cannot follow '|' or '>' on the same line.", "Start it on the next line, indented."),
    ("block ", "This does not fit with what comes before it.", _LINE_UP),
)


class Block(Typed):
    """Text typed after `|`. Its place is that of the `|`, and its lines are the file's next lines."""


class _Builder:
    def __init__(self, lines: list[str], file: str | None) -> None:
        self._lines = lines
        self._file = file
        self._events: Iterator[Any] = yaml.parse("\n".join(lines) + "\n", Loader=_LOADER)
        self._values = count(1)
        self._anchors: dict[str, tuple[Data, int, int]] = {}
        self._size = 0  # of the tree with its aliases written out
        self._deepest = 0

    def place(self, mark: Any) -> Place:
        line = min(mark.line, len(self._lines) - 1)
        return Place(self._file, line + 1, mark.column + 1, self._lines[line])

    def document(self) -> Data:
        found = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                data = self._node(event, 0)
                if found is not None and data is not None:
                    cause = "A second document starts here."
                    raise PuzzleError(cause, self.place(event.start_mark), "Keep one puzzle in a file.")
                found = found if data is None else data
        return found

    def _node(self, event: Any, depth: int) -> Data:
        place = self.place(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise PuzzleError(f"Nothing above is named {excerpt(f'&{event.anchor}')}.", place, _QUOTE_IT)
            data, size, height = self._anchors[event.anchor]
            self._grow(size, depth + height, place)
            return data
        if event.tag is not None and not event.tag.endswith(":str"):
            raise PuzzleError("A value cannot start with '!'.", place, _QUOTE_IT)
        if next(self._values) > limits.FILE_VALUES:
            raise PuzzleError(f"The file holds more values than the limit of {limits.FILE_VALUES:,}.", place)
        size, deepest, self._deepest = self._size, self._deepest, depth
        self._grow(1 + len(getattr(event, "value", "")), depth, place)
        if isinstance(event, yaml.ScalarEvent):
            data = _scalar(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            data = [self._node(item, depth + 1) for item in self._children()]
        else:
            data = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = data, self._size - size, self._deepest - depth
        self._deepest = max(self._deepest, deepest)
        return data

    def _grow(self, size: int, depth: int, place: Place) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise PuzzleError(f"Lists are nested deeper than the limit of {limits.NESTING}.", place)
        if self._size > 2 * limits.FILE_BYTES:
            most = 2 * limits.FILE_BYTES // 10**6
            raise PuzzleError(f"With its aliases written out, the file is past the limit of {most} MB.", place)

    def _children(self) -> Iterator[Any]:
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def _mapping(self, depth: int) -> dict[str, Data]:
        pairs: list[tuple[Typed, Data, bool]] = []
        for event in self._children():
            place = self.place(event.start_mark)
            key = self._node(event, depth)
            if isinstance(key, list) and key and all(isinstance(part, str) for part in key):
                key = typed(" ".join(key), place)
            if not isinstance(key, Typed):
                raise PuzzleError("Text was expected before this ':'.", place)
            value = self._node(next(self._events), depth)
            after = self._lines[min(event.end_mark.line, len(self._lines) - 1)]
            colon = value is not None or after[event.end_mark.column :][:20].lstrip().startswith(":")
            pairs.append((key, value, colon))
        mapping: dict[str, Data] = {}
        first: dict[str, Place] = {}
        for key, value in _rejoin_cells(pairs):
            if key in mapping:
                raise repeated(key, first[key])
            mapping[key], first[key] = value, key.place
        return mapping


def repeated(key: Typed, first: Place) -> PuzzleError:
    """The error for a key that its mapping already has."""
    return PuzzleError(f"{excerpt(key)} is given twice, first on line {first.line}.", key.place, "Keep one of them.")


def _scalar(event: Any, place: Place) -> Typed | None:
    if not event.style and event.value in ("", "~", "null"):
        return None
    text = Block(event.value) if event.style in ("|", ">") else Typed(event.value)
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise PuzzleError("This text holds an escape that is no character.", place)
    text.place = place
    return text


def _rejoin_cells(pairs: list[tuple[Typed, Data, bool]]) -> list[tuple[Typed, Data]]:
    """In `{r1c1, r1c2: 10}` YAML sees two keys, the first without a colon. The setter meant one list of cells."""
    joined: list[tuple[Typed, Data]] = []
    loose: list[Typed] = []
    for key, value, colon in [*pairs, (Typed(), None, True)]:
        if not colon and _CELLS.fullmatch(key):
            loose.append(key)
            continue
        if loose:
            before = joined[-1][1] if joined else None
            backward = isinstance(before, Typed) and bool(_CELLS.fullmatch(before))
            if backward == bool(_CELLS.fullmatch(key)) or any(" " in part for part in [*loose, key]):
                suggestion = "Put spaces between the cells of one clue, and a ':' after them."
                raise PuzzleError(f"It is not clear what {excerpt(loose[0])} belongs to.", loose[0].place, suggestion)
            if isinstance(before, Typed) and backward:
                joined[-1] = joined[-1][0], typed(" ".join([before, *loose]), before.place)
            else:
                key = typed(" ".join([*loose, key]), loose[0].place)
            loose = []
        joined.append((key, value))
    return joined[:-1]


def _one_escape(match: re.Match[str]) -> str:
    """JSON escapes an emoji in two halves, which YAML does not allow."""
    return f"\\U{ord(bytes.fromhex(match[1] + match[2]).decode('utf-16-be')):08x}" if match[1] else match[0]


def read_tree(lines: list[str], file: str | None = None) -> Data:
    """The one YAML document in these lines. Every scalar is a Typed, or None where it is empty.

    >>> read_tree(["a: [no, 012]", "b:"])
    {'a': ['no', '012'], 'b': None}
    """
    for number, line in enumerate(lines, 1):
        if odd := _UNPRINTABLE.search(line):
            place = Place(file, number, odd.start() + 1)
            raise PuzzleError(f"There is a control character here (U+{ord(odd[0]):04X}).", place, "Delete it.")
    if "".join(lines[:5]).lstrip().startswith("{"):
        lines = [re.sub(r"(?i)\\\\|\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", _one_escape, line) for line in lines]
    builder = _Builder(lines, file)
    try:
        return builder.document()
    except yaml.MarkedYAMLError as error:
        said = f"{error.problem} {error.context}"
        cause, suggestion = next((p[1:] for p in _PROBLEMS if p[0] in said), (f"Not YAML: {error.problem}.", None))
        opened = error.context_mark if "block " not in said else None
        raise PuzzleError(cause, builder.place(opened or error.problem_mark), suggestion) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise PuzzleError(f"Not YAML: {excerpt(error, 80)}.", Place(file)) from None
