"""Writing to a terminal or a pipe: colour, width, characters that the encoding lacks, and the progress line."""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from gridwright.doors.cli.supervisor import begin_answer

_STYLES = {
    "bold": 1,
    "dim": 2,
    "reverse": 7,
    "red": 31,
    "green": 32,
    "yellow": 33,
    "blue": 34,
    "magenta": 35,
    "cyan": 36,
}
_PAINT = re.compile(r"\x1b\[[0-9;]{1,12}m")
# A puzzle's own text must not steer the terminal.
_CONTROL = re.compile(r"(?!\x1b\[[0-9;]{1,12}m)[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_QUIET_SECONDS = 1.0

_progress_shown = False


class LostOutput(Exception):
    """Standard output could not be written, as on a full disk."""


def paint(text: str, *styles: str) -> str:
    """The text in colour. `show` takes the colour off again where it is not wanted."""
    codes = ";".join(str(_STYLES[style]) for style in styles if style)
    return f"\x1b[{codes}m{text}\x1b[0m" if codes and text else text


def length(text: str) -> int:
    """How many columns the text takes, without its colour.

    >>> length(paint("r1c1", "bold", "red"))
    4
    """
    return len(_PAINT.sub("", text))


def width() -> int:
    """The columns that output may fill."""
    columns = os.environ.get("COLUMNS", "")
    if columns.isdecimal() and int(columns) >= 20:
        return int(columns)
    with suppress(OSError, ValueError, AttributeError):
        return max(20, os.get_terminal_size(sys.stdout.fileno()).columns or 100)
    return 100


def wrap(text: str, indent: str = "") -> list[str]:
    """A paragraph cut into lines that fit. The first starts with `indent`, and the others stand under it."""
    room = max(20, min(width(), 120) - length(indent))
    lines = [""]
    for word in text.split():
        if lines[-1] and length(lines[-1]) + 1 + length(word) > room:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}" if lines[-1] else word
    return [indent + lines[0], *(" " * length(indent) + line for line in lines[1:])]


def show(*lines: str) -> None:
    """Write lines for a person to read on standard output."""
    emit(_fitted("".join(f"{line}\n" for line in lines), sys.stdout))


def emit(text: str, *, exact: bool = False) -> None:
    """Write to standard output at once. `exact` text is a file's content: a pipe gets it unchanged, as UTF-8."""
    begin_answer()
    if sys.stdout is None:
        return
    if exact and sys.stdout.isatty():
        text = _fitted(text, sys.stdout)
    clear_progress()
    try:
        if exact and not sys.stdout.isatty() and hasattr(sys.stdout, "buffer"):
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode("utf-8", "replace"))
        else:
            sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LostOutput(error.strerror or str(error)) from None


def note(*lines: str) -> None:
    """Write lines on standard error. If that fails, there is nobody left to tell."""
    clear_progress()
    _to_stderr("".join(f"{line}\n" for line in lines))


def _to_stderr(text: str, fit: bool = True) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            sys.stderr.write(_fitted(text, sys.stderr) if fit else text)
            sys.stderr.flush()


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def _takes_colour(stream: TextIO | None) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    # The old Windows console prints the codes as text; its successors say who they are.
    able = os.name != "nt" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM", "TERM"))
    return bool(os.environ.get("FORCE_COLOR")) or (_is_terminal(stream) and able)


def _fitted(text: str, stream: TextIO | None) -> str:
    text = _CONTROL.sub("?", text if _takes_colour(stream) else _PAINT.sub("", text))
    encoding = getattr(stream, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        plain = text if encoding.lower().startswith("utf") else text.translate(_plain_characters())
        return plain.encode(encoding, "replace").decode(encoding)
    return text


def _plain_characters() -> dict[int, str]:
    table = dict.fromkeys(range(0x2500, 0x2580), "+")
    lookalikes = {"─╴╶−–—": "-", "━╸╺╼╾": "=", "│╵╷": ":", "┃╹╻╽╿": "|", "═║╔╗╚╝╠╣╦╩╬╞╡╥╨": "o", "█▒": "#"}
    for characters, plain in (lookalikes | {"·": ".", "×": "x", "★": "*", "☆": "-", "‘’": "'", "“”": '"'}).items():
        table.update(dict.fromkeys(map(ord, characters), plain))
    table.update(zip(map(ord, "⁰¹²³⁴⁵⁶⁷⁸⁹"), "0123456789", strict=True))
    return table | {ord("≠"): "!=", ord("≤"): "<=", ord("≥"): ">=", ord("…"): "...", ord("→"): "->"}


def progress_line() -> Callable[[str], None]:
    """What hears a Budget's progress. A terminal gets one line, redrawn; a log gets a line every half minute."""
    started = logged = time.monotonic()

    def hear(doing: str) -> None:
        global _progress_shown
        nonlocal logged
        now = time.monotonic()
        text = f"{' '.join(doing.split())} ({now - started:.0f} s)"
        if _is_terminal(sys.stderr) and now - started >= _QUIET_SECONDS:
            room = min(width(), 80) - 1
            _to_stderr(f"\r{_fitted(paint(text[:room].ljust(room), 'dim'), sys.stderr)}\r", fit=False)
            _progress_shown = True
        elif now - logged >= 30:
            logged = now
            note(text)

    return hear


def clear_progress() -> None:
    """Wipe the progress line, if there is one."""
    global _progress_shown
    if _progress_shown:
        _progress_shown = False
        _to_stderr(f"\r{' ' * (min(width(), 80) - 1)}\r", fit=False)


def has_unicode() -> bool:
    return (getattr(sys.stdout, "encoding", None) or "utf-8").lower().startswith("utf")
