"""A file of results that grows a line at a time, and from which a stopped batch resumes."""

from __future__ import annotations

import json
import os
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from gridwright import __version__
from gridwright.doors.batch.lines import Line, Result, document_of
from gridwright.errors import Place, PuzzleError
from gridwright.file.storage import unwritable, write_atomically
from gridwright.file.write import write

_MOST_LINES = 10**8
_USE = re.compile(r"use\W{0,9}[:：]", re.IGNORECASE)
_STATUSES = ("unique", "multiple", "none", "unknown", "error")


def _digest(*data: object) -> int:
    return int.from_bytes(blake2b(json.dumps(data).encode(), digest_size=8).digest())


def _used_texts(line: Line) -> object:
    """What the files under `use` say now, or why that cannot be told."""
    rules = line.settings.rules
    if not _USE.search(rules.text if rules else line.text):
        return rules and rules.text
    try:
        document = document_of(line)
        return write(document) if rules else document.texts
    except PuzzleError as error:
        return error.cause


class _Question(NamedTuple):
    """Digests of all that a result depends on. Only one that is `unknown` depends on the time limit."""

    puzzle: int
    with_limit: int

    def digest_for(self, status: object) -> int:
        return self.with_limit if status == "unknown" else self.puzzle


def _question(line: Line) -> _Question:
    puzzle = _digest(__version__, line.text, _used_texts(line), line.settings.genre, line.error and line.error.cause)
    return _Question(puzzle, _digest(puzzle, line.settings.seconds))


class ResultFile:
    """Every result is handed to the system as soon as it is known, so a stopped run loses none.

    `earlier` counts the results that were found to stand. Those that were not are taken out when the file is closed.
    """

    def __init__(self, path: str, *, resume: bool, overwrite: bool = False) -> None:
        self._path = path
        # By line of the batch, in arrays so that millions take little memory. Row 0 means that there is no result.
        self._rows, self._ids, self._digests, self._statuses = array("I"), array("Q"), array("Q"), array("B")
        self._stale = bytearray(1)  # by row of this file
        self._asked: dict[int, _Question] = {}
        self.earlier: Counter[str] = Counter()
        filled = os.path.isfile(path) and os.path.getsize(path) > 0
        if filled and not (resume or overwrite):
            suggestion = "Add --resume to carry on with it, or --overwrite to start again."
            raise PuzzleError(f"'{path}' exists already.", suggestion=suggestion)
        try:
            if filled:
                os.truncate(path, self._read() if resume else 0)
            self._stream = open(path, "ab", buffering=0)  # noqa: SIM115
        except OSError as error:
            raise unwritable(path, error) from None

    def _read(self) -> int:
        """Note the lines that have an answer, and return how many bytes those answers take."""
        size = 0
        with open(self._path, "rb") as stream:
            for row, text in enumerate(stream, 1):
                if _is_torn(text):
                    break
                try:
                    self._note(row, json.loads(text))
                except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
                    suggestion = "Resume only from a file that 'gridwright batch' wrote."
                    raise PuzzleError("This is not a batch's result.", Place(self._path, row), suggestion) from None
                size += len(text)
        return size

    def _note(self, row: int, result: Result) -> None:
        number = result["batch_line"]
        if not (isinstance(number, int) and 0 < number < _MOST_LINES):
            raise ValueError
        for column in (self._rows, self._ids, self._digests, self._statuses):
            column.frombytes(bytes(column.itemsize * max(0, number + 1 - len(column))))
        self._stale.append(False)
        if self._rows[number]:  # a run was killed after it had solved the line again
            self._stale[self._rows[number]] = True
        self._rows[number], self._ids[number] = row, _digest(result["id"])
        self._digests[number] = int(str(result.get("digest", 0)), 16)
        self._statuses[number] = _STATUSES.index(result["status"])

    def unanswered(self, lines: Iterable[Line]) -> Iterator[Line]:
        """The lines that the file has no result for, or only one from when they were different."""
        for line in lines:
            number, question = line.number, _question(line)
            if number < len(self._rows) and (row := self._rows[number]):
                if self._ids[number] != _digest(line.id):
                    raise self._other_batch(f"the id of line {number} differs")
                self._rows[number], status = 0, _STATUSES[self._statuses[number]]
                if self._digests[number] == question.digest_for(status):
                    self.earlier[status] += 1
                    continue
                self._stale[row] = True
            self._asked[number] = question
            yield line
        if unmatched := next((number for number, row in enumerate(self._rows) if row), None):
            raise self._other_batch(f"it has a result for line {unmatched}, where there is no puzzle")

    def _other_batch(self, why: str) -> PuzzleError:
        return PuzzleError(f"'{self._path}' answers another batch: {why}.", suggestion="Write to a new file.")

    def add(self, line: Line, result: Result, *, settled: bool = True) -> None:
        """Append one result. One that is not `settled`, as after a crash, is sought again on resuming."""
        digest = self._asked.pop(line.number).digest_for(result["status"]) if settled else 0
        data = memoryview(f"{json.dumps(result | {'digest': f'{digest:016x}'})}\n".encode())
        try:
            while data:
                data = data[self._stream.write(data) :]
        except OSError as error:
            problem = unwritable(self._path, error)
            raise PuzzleError(problem.cause, suggestion="What was written is kept; carry on with --resume.") from None

    def close(self) -> None:
        self._stream.close()
        if any(self._stale):
            write_atomically(self._path, self._standing())

    def _standing(self) -> Iterator[bytes]:
        with open(self._path, "rb") as stream:
            yield from (text for row, text in enumerate(stream, 1) if row >= len(self._stale) or not self._stale[row])


def _is_torn(text: bytes) -> bool:
    """Whether a run ended in the middle of this line. The last line of a batch file may look much the same."""
    if text.endswith(b"\n") or not b'{"id": '.startswith(text[:7]):
        return False
    return b'"batch_line": ' in text or not (b'"input"' in text or text.rstrip().endswith(b"}"))
