"""A file of results that grows a line at a time, and from which a stopped batch resumes."""

from __future__ import annotations

import json
import os
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from zlib import crc32

from gridwright.batch.lines import Line, Result
from gridwright.errors import Place, PuzzleError
from gridwright.formats.storage import unwritable

_MOST_LINES = 10**8


def _fingerprint(name: object) -> int:
    return crc32(json.dumps(name).encode()) or 1


class ResultFile:
    """Every result is handed to the system as soon as it is known, so a stopped run loses none."""

    def __init__(self, path: str, *, resume: bool) -> None:
        self._path = path
        self._answered = array("I")  # by line number: the fingerprint of its id, or 0. Four bytes a puzzle.
        self.earlier: Counter[str] = Counter()
        filled = os.path.isfile(path) and os.path.getsize(path) > 0
        if filled and not resume:
            raise PuzzleError(f"'{path}' exists already.", suggestion="Add --resume to carry on with it, or delete it.")
        try:
            if filled:
                os.truncate(path, self._read())
            self._stream = open(path, "ab", buffering=0)  # noqa: SIM115
        except OSError as error:
            raise unwritable(path, error) from None

    def _read(self) -> int:
        """Note the lines that have an answer, and return how many bytes those answers take."""
        size = 0
        with open(self._path, "rb") as stream:
            for number, text in enumerate(stream, 1):
                if not text.endswith(b"\n") and b'{"id": '.startswith(text[:7]):
                    break  # the run ended in the middle of this line
                try:
                    result = json.loads(text)
                    answered, name, status = result["batch_line"], result["id"], result["status"]
                    if not (isinstance(answered, int) and 0 < answered < _MOST_LINES and text.endswith(b"\n")):
                        raise ValueError
                except (ValueError, TypeError, KeyError, RecursionError):
                    suggestion = "Resume only from a file that 'gridwright batch' wrote."
                    raise PuzzleError("This is not a batch's result.", Place(self._path, number), suggestion) from None
                self._answered.frombytes(bytes(self._answered.itemsize * max(0, answered + 1 - len(self._answered))))
                self._answered[answered] = _fingerprint(name)
                self.earlier[str(status)] += 1
                size += len(text)
        return size

    def unanswered(self, lines: Iterable[Line]) -> Iterator[Line]:
        """The lines that the file has no result for."""
        for line in lines:
            known = self._answered[line.number] if line.number < len(self._answered) else 0
            if not known:
                yield line
            elif known != _fingerprint(line.id):
                cause = f"'{self._path}' answers another batch: the id of line {line.number} differs."
                raise PuzzleError(cause, suggestion="Write to a new file.")

    def add(self, result: Result) -> None:
        """Append one result. If the disk fills up, a later run cuts off the unfinished line."""
        data = memoryview(f"{json.dumps(result)}\n".encode())
        try:
            while data:
                data = data[self._stream.write(data) :]
        except OSError as error:
            problem = unwritable(self._path, error)
            raise PuzzleError(problem.cause, suggestion="What was written is kept; carry on with --resume.") from None

    def close(self) -> None:
        self._stream.close()
