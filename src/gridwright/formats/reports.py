"""The JSON that every door gives about reading a puzzle: an error, or warnings and what an import made of it."""

from __future__ import annotations

from collections.abc import Iterable

from gridwright.errors import Notice, PuzzleError
from gridwright.puzzle.document import Document


def error_json(error: PuzzleError) -> dict[str, object]:
    """Bad input as JSON. `line` is always there, and null where the input has no line to blame.

    >>> error_json(PuzzleError("The input is empty."))
    {'status': 'error', 'message': 'The input is empty.', 'line': None}
    """
    where = {"column": error.place.column, "file": error.place.file}
    return {"status": "error", "message": error.message, "line": error.line} | {k: v for k, v in where.items() if v}


def reading_json(document: Document, notices: Iterable[Notice] = ()) -> dict[str, object]:
    """`warnings` and `unread` where there are any, and for an import its `origin` and the `rules` that it used."""
    found: dict[str, object] = {}
    if warnings := dict.fromkeys((*document.notices, *notices)):
        found["warnings"] = [{"message": notice.message, "line": notice.place.line} for notice in warnings]
    if document.unread:
        found["unread"] = [item.as_json() for item in document.unread]
    if document.origin != "gridwright":
        found["origin"] = document.origin
        found["rules"] = list(dict.fromkeys(entry.rule for entry in document.rules))
    return found
