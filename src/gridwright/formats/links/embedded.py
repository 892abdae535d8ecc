"""The puzzle file that travels inside a link of our own, so that the link reopens with its exact rules."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from hashlib import sha256

from gridwright.errors import Notice, PuzzleError
from gridwright.formats.links.node import Field
from gridwright.puzzle.document import Document

KEY = "gridwright"


def with_file(data: Mapping[str, object], file_text: str) -> dict[str, object]:
    """A link's finished data, with the puzzle file and a digest that shows whether the rest was edited later.

    >>> with_file({"size": 4}, "size: 4x4")["gridwright"]["file"]
    'size: 4x4'
    """
    rest = {key: value for key, value in data.items() if key != KEY}
    return {**rest, KEY: {"file": file_text, "digest": digest([rest, file_text])}}


def digest(data: object) -> str:
    """A fingerprint of JSON data that ignores the order of keys and the spelling of numbers.

    >>> digest({"a": 1.0, "b": (2,)}) == digest({"b": [2], "a": 1})
    True
    """
    plain = json.loads(json.dumps(data), parse_int=float)
    return sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:32]


def reopen(data: Field, read_drawing: Callable[[Field], Document]) -> Document:
    """The file inside the link, if the link is as we wrote it; otherwise what `read_drawing` makes of the link."""
    if not data.get(KEY):
        return read_drawing(data)
    from gridwright.file import parse

    text = data.get(KEY).get("file").text()
    rest = {key: node.value for key, node in data.fields() if key != KEY}
    if data.get(KEY).get("digest").value != digest([rest, text]):
        document = read_drawing(data)
        stale = Notice("This link was edited after Gridwright wrote it, so the puzzle file inside it was passed over.")
        return replace(document, notices=(*document.notices, stale))
    try:
        return parse.read(text, files=False)
    except PuzzleError as error:
        error.cause = f"In the puzzle file inside the link: {error.cause}"
        raise
