"""Undo what editors, word processors and web pages do to plain text."""

from __future__ import annotations

import re

_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]")
_PUNCTUATION = str.maketrans(
    dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("‐‑–—−", "-")
    | {"…": "...", "≤": "<=", "≥": ">=", "≠": "!="}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
)
# A straight-quoted string is kept. The look-behind stops an apostrophe from opening one.
_QUOTED_OR_ODD = re.compile(r""""[^"]*"|(?<!\w)'[^']*'|[^\x00-\x7f]""")
_FENCE = re.compile(r"^(```+|~~~+|\[/?code\])( ?[A-Za-z]{1,12}( .*)?$)?", re.MULTILINE)
_PREAMBLE = re.compile(r"\s*(?:$|//|#(?![A-Z/0!?]+[,;\t]).*[A-Za-z]{2}|sep=.$)")


def plain_text(text: str) -> str:
    """The text with ordinary line ends and spaces, and without invisible characters."""
    text = _BREAKS.sub("\n", text)
    return _SPACES.sub(" ", _INVISIBLE.sub("", text))


def unfenced(text: str) -> str:
    """The text without the fence that Markdown or a forum puts around code. Each line keeps its number."""
    return _FENCE.sub("", text)


def unwrapped(text: str) -> str:
    """The text without a fence, and without the comments above it. Each line keeps its number.

    >>> unwrapped("```json\\n// saved today\\n{}\\n```")
    '\\n\\n{}\\n'
    """
    lines = unfenced(text).split("\n")
    start = next((i for i, line in enumerate(lines) if not _PREAMBLE.match(line)), len(lines))
    return "\n" * start + "\n".join(lines[start:])


def typed_lines(text: str) -> list[str]:
    """The lines of `plain_text`, with their characters as they were typed."""
    return _BREAKS.sub("\n", text).split("\n")


def plain_punctuation(line: str) -> str:
    """The line with straight quotes and hyphens, except inside strings whose quotes are straight already.

    >>> print(plain_punctuation('“a–b” "c–d"'))
    "a-b" "c–d"
    """
    if line.isascii():
        return line
    return _QUOTED_OR_ODD.sub(lambda m: m[0] if len(m[0]) > 1 else m[0].translate(_PUNCTUATION), line)


def plain_name(name: str) -> str:
    """A key or a rule's name in its one spelling.

    >>> plain_name("Region Whispers"), plain_name("region_whispers")
    ('region-whispers', 'region-whispers')
    """
    return re.sub(r"[\s_-]+", "-", name.strip().lower())


def excerpt(text: object, most: int = 40) -> str:
    """Text quoted for a message, cut short if it is long."""
    shown = " ".join(str(text)[: 4 * most].split())
    shown = "".join(c if c.isprintable() else "?" for c in shown)
    return f"'{shown}'" if len(shown) <= most else f"'{shown[:most]}...'"
