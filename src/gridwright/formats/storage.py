"""Text from the disk, however it was saved, and files written whole or not at all."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterable
from contextlib import suppress

from gridwright import limits
from gridwright.errors import Place, PuzzleError, did_you_mean

# UTF-32 comes first: its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AS_TEXT = "Save it as plain UTF-8 text."
_NOT_TEXT = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "a gzip archive",
}


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 or UTF-32 encoding of a file that starts with these bytes, if it has one."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0:40:2], start[1:40:2]
    if odd and odd.count(0) > len(odd) // 2 and 0 not in even:
        return "utf-16-le"
    if odd and even.count(0) > len(even) // 2 and 0 not in odd:
        return "utf-16-be"
    return None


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
    """The text in `data`: UTF-8, UTF-16, UTF-32 or, failing those, Windows-1252.

    >>> decode(b"caf\\xe9"), decode("café".encode("utf-16"))
    ('café', 'café')
    """
    check_size(len(data), file)
    check_text(data, file)
    wide = wide_encoding(data)
    if wide or b"\0" not in data:
        for encoding in [wide] if wide else ["utf-8-sig", "cp1252"]:
            with suppress(UnicodeDecodeError):
                return data.decode(encoding)
    raise PuzzleError("This is not text in any usual encoding.", Place(file), _SAVE_AS_TEXT)


def check_text(start: bytes, file: str | None = None) -> None:
    """Refuse a file that starts as a picture, an archive or the like does."""
    for mark, kind in _NOT_TEXT.items():
        if start.startswith(mark):
            raise PuzzleError(f"This is {kind}, not plain text.", Place(file), _SAVE_AS_TEXT)


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file, or a PuzzleError that says why it cannot be had."""
    file = os.fspath(path)
    try:
        with open(file, "rb") as stream:
            return decode(stream.read(limits.FILE_BYTES + 1), file)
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
