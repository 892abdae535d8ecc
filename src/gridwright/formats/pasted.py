"""Find a link in pasted text: among other words, wrapped over lines, or quoted in an email; and unwrap other input."""

from __future__ import annotations

import re

_URL = r"[A-Za-z0-9\-._~:/?#@!$&'()*+,;=%|^]"
_START = re.compile(
    r"https?://|(?<![\w./-])(?:(?:[\w-]{1,40}\.){1,4}(?:com|app|link|io|jp|ly)/|(?:fpuzzles|fpuz|scl|ctc)?N4[IS]\w"
    r"|[#?]?m=(?:edit|solve)&)",
    re.IGNORECASE,
)
_MOST_LINKS = 1000
_PIECE = re.compile(f"{_URL}+")
_WORD = re.compile(r"[A-Z]?[a-z']+[.,:;!?]*|[-_=*~]{2,}|\d{1,2}[.)]|[-*#]|[:;]-?[()DP]")
_PREAMBLE = re.compile(r"\s*(?:$|//|#.*[A-Za-z]{2}|sep=.$)")
_FAREWELLS = frozenset({"thanks", "enjoy", "cheers", "regards", "bye", "solution", "rules"})


def unwrapped(text: str) -> str:
    """The text without a Markdown fence, and without the comments above it. Each line keeps its number.

    >>> unwrapped("```json\\n// saved today\\n{}\\n```")
    '\\n\\n{}\\n'
    """
    lines = unfenced(text).split("\n")
    start = next((i for i, line in enumerate(lines) if not _PREAMBLE.match(line)), len(lines))
    return "\n" * start + "\n".join(lines[start:])


def unfenced(text: str) -> str:
    """The text with the lines of a Markdown fence left empty."""
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text)


def links_in(text: str) -> list[str]:
    """Every link or bare payload in the text, each in one piece.

    >>> links_in("Try <https://puzz.link/p?cave/4/\\n> 4/2g3h>, it is easy.")
    ['https://puzz.link/p?cave/4/4/2g3h']
    """
    lines = [line.lstrip("> \t").rstrip() for line in text.replace("&amp;", "&").split("\n")]
    found: list[str] = []
    number = column = 0
    while number < len(lines) and len(found) < _MOST_LINKS:
        start = _START.search(lines[number], column)
        piece = start and _PIECE.match(lines[number], start.start())
        if not piece:
            number, column = number + 1, 0
            continue
        before = lines[number][: piece.start()][-200:]
        pieces, column = [piece[0]], piece.end()
        while column == len(lines[number]) and (more := _continuation(lines, number, len(pieces))):
            pieces.append(more)
            number, column = number + 1, len(more)
        found.append(_without_punctuation("".join(pieces), before))
    return found


def _continuation(lines: list[str], number: int, pieces: int) -> str | None:
    """The start of the next line, if it carries on the link that ends line `number`."""
    following = lines[number + 1] if number + 1 < len(lines) else ""
    piece = _PIECE.match(following)
    if not piece or following.lower().startswith(("http://", "https://")):
        return None
    if _WORD.fullmatch(piece[0]):
        # A short last piece can look like a word. It is one if the link had already ended short of the margin.
        ended = pieces > 1 and len(lines[number]) < len(lines[number - 1]) - 2
        at_margin = pieces > 1 and not ended
        alone = " " not in following and piece[0].rstrip(".!,").lower() not in _FAREWELLS
        if ended or not alone or not (at_margin or piece[0][0].islower()):
            return None
    return piece[0]


def _without_punctuation(link: str, before: str) -> str:
    """The link without the sentence's own marks. A full stop stays on a puzz.link link, where it is a clue."""
    if "](" in before[-2:] or before.count("(") > before.count(")"):
        link = link.partition(")")[0]
    if before.endswith("'"):
        link = link.rpartition("'")[0] or link
    keeps_stop = "/p?" in link or "/p.html?" in link
    return link.rstrip(",;:!?*|'" + ("" if keeps_stop else "."))
