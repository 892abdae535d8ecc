"""Text from the disk, however it was saved, and files written whole or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import IO

from gridwright import limits
from gridwright.errors import Place, PuzzleError, did_you_mean

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def check_size(size: int, file: str | None = None) -> None:
    """Refuse input that is past the limit."""
    if size > limits.FILE_BYTES:
        raise PuzzleError(f"The input is larger than the limit of {limits.FILE_BYTES // 10**6} MB.", Place(file))


def check_length(text: str, file: str | None = None) -> None:
    """Refuse text that has too many characters or lines."""
    check_size(len(text), file)
    if max(map(text.count, "\n\r\x0b\x0c\x85\u2028\u2029")) > limits.LINES:
        suggestion = "If each line is a puzzle, use 'gridwright batch'."
        raise PuzzleError(f"The input has more lines than the limit of {limits.LINES:,}.", Place(file), suggestion)


def decode(data: bytes, file: str | None = None) -> str:
    """The text in `data`.

    >>> decode(b"caf\\xe9"), decode("6 × 6".encode()), decode("café".encode("utf-16"))
    ('café', '6 × 6', 'café')
    """
    if data.isascii() and b"\0" not in data:  # the usual case, spared a slow import
        return data.decode()
    from charset_normalizer import from_bytes

    # Not `best()`, which takes some UTF-8 with a single '×' or '≤' in it for Windows-1252.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    match = max(matches, key=lambda each: each.encoding != "cp1252", default=None)
    if match is None or "\0" in str(match)[:100]:
        suggestion = "Save it as UTF-8 text; from a spreadsheet, as CSV."
        raise PuzzleError("This is not text in a usual encoding.", Place(file), suggestion)
    return str(match)


def read_stream(stream: IO[bytes], file: str | None = None) -> str:
    """All the text of an open file, if that is within the limit."""
    data = stream.read(limits.FILE_BYTES + 1)
    check_size(len(data), file)
    return decode(data, file)


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file, or a PuzzleError that says why it cannot be had."""
    file = os.fspath(path)
    try:
        with open(file, "rb") as stream:
            return read_stream(stream, file)
    except (OSError, ValueError) as error:
        raise unreadable(file, error) from None


def unreadable(file: str, error: Exception) -> PuzzleError:
    """The error for a file that could not be opened."""
    if isinstance(error, FileNotFoundError):
        folder = os.path.dirname(file)
        beside: list[str] = []
        with suppress(OSError):
            beside = os.listdir(folder or ".")[:2000]
        near = did_you_mean(os.path.basename(file), beside)
        return PuzzleError(f"There is no file '{file}'.", suggestion=near)
    if os.path.isdir(file):
        return PuzzleError(f"'{file}' is a folder.", suggestion="Name a file in it.")
    return PuzzleError(f"Cannot read '{file}': {getattr(error, 'strerror', None) or error}.")


def unwritable(file: str, error: OSError) -> PuzzleError:
    """The error for a file that could not be written."""
    return PuzzleError(f"Cannot write '{file}': {error.strerror or error}.")


def write_atomically(path: str | os.PathLike[str], data: str | bytes | Iterable[bytes]) -> None:
    """Write a file, text as UTF-8. If that fails, what was there before is left as it was."""
    content = data.encode("utf-8", "replace") if isinstance(data, str) else data
    pieces = [content] if isinstance(content, bytes) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe, such as /dev/stdout, must be written to and never replaced.
            with open(path, "wb") as stream:
                stream.writelines(pieces)
        else:
            _replace(os.path.realpath(path), pieces)
    except OSError as error:
        raise unwritable(os.fspath(path), error) from None


def _replace(file: str, pieces: Iterable[bytes]) -> None:
    draft = os.path.join(os.path.dirname(file), f".gridwright-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            stream.writelines(pieces)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            os.chmod(draft, os.stat(file).st_mode)
        os.replace(draft, file)
    finally:
        with suppress(OSError):
            os.remove(draft)
