"""Find the links in pasted text, and undo what mail, chat and Markdown programs did to them."""

from __future__ import annotations

import re

from gridwright.errors import PuzzleError
from gridwright.file.typography import excerpt

# Each pattern with the module under gridwright.formats that reads such a link. The first match wins.
_READERS = (
    (r"#(edit|play)=eN", "address"),
    (r"(^|[#?&])m=(edit|solve)&|/penpa[\w-]*/.*?[#?&]p=", "penpa"),
    (r"f-puzzles\.com/.*?[?&]load=", "fpuzzles"),
    (r"sudokumaker\.app/.*?[?&]puzzle=", "sudokumaker"),
    (
        r"(sudokupad\.[\w.]+|crackingthecryptic\.com|cracking-the-cryptic\.web\.app)/.*?(fpuz|scl|ctc|scf|pack).{20}",
        "sudokupad",
    ),
    (r"Interactive-Sudoku-Solver/?(index\.html)?\?(.*&)?q=", "iss"),
    (r"(puzz\.link|pzv\.jp|pzprxs\.[\w.]+|pzplus\.[\w.]+)/(p|p\.html|rules\.html)?\?", "puzzlink"),
    (r"^N4IgZg9gTgtghg", "sudokumaker"),  # {"formatVersion", compressed
    (r"^(fpuzzles|fpuz)?N4Ig", "fpuzzles"),
    (r"^(scl|ctc)N4", "sudokupad"),
)
_URL = r"[A-Za-z0-9\-._~:/?#@!$&'()*+,;=%|^]"
_START = re.compile(
    r"(?:https?://|(?<![\w./-])(?=(?:[\w-]{1,40}\.){1,4}(?:com|org|app|link|io|jp|ly)/|(?:fpuzzles|fpuz|scl|ctc)?N4[IS]\w"
    rf"|[#?]?m=(?:edit|solve)&)){_URL}+",
    re.IGNORECASE,
)
_INNER = re.compile(r"(?<=[=?/_])https?(://|%(25)*3A)", re.IGNORECASE)
_MOST_LINKS = 1000
_NEXT = re.compile(rf"( *\n\n?| +)(?!https?:)({_URL}+)", re.IGNORECASE)
_WORD = re.compile(r"\(?[A-Z]?[a-z']+[.,:;!?)]*|[-_=*~]{2,}|\d{1,2}[.)]|[-*#]|[:;]-?[()DP]")
_FAREWELLS = frozenset({"thanks", "enjoy", "cheers", "regards", "bye", "solution", "rules"})


def reader_of(link: str) -> str | None:
    """The module that reads the link, if one does."""
    return next((name for pattern, name in _READERS if re.search(pattern, link[:400], re.IGNORECASE)), None)


def unescaped(text: str) -> str:
    """The text without the escapes of Markdown, JSON and HTML."""
    text = re.sub(r"\\{1,3}([-_~*+.#&=/()!?%])", r"\1", text)
    text = re.sub(r"\\u00([2-7][\da-f])|&#x([2-7][\da-f]);", lambda m: chr(int(m[1] or m[2], 16)), text, flags=re.I)
    return re.sub(r"&#0?([3-9]\d);", lambda m: chr(int(m[1])), re.sub("&(amp;)+", "&", text))


def links_in(text: str) -> list[str]:
    """Every link or bare payload in the text, once and in one piece.

    >>> links_in("Try <https://puzz.link/p?cave/4/\\n> 4/2g3h|my cave>, it is easy.")
    ['https://puzz.link/p?cave/4/4/2g3h']
    """
    # A mail's source (quoted-printable) ends each full line with '=', and writes '=' itself as '=3D'.
    text = re.sub(r"(?m)^(.{72,75})(?<![?&]\w)(?<!load)(?<!puzzle)=\n(?=\S)", r"\1", text)
    text = unescaped(text.replace("=3D", "=") if re.search(r"\b(load|puzzle|m|q)=3D", text) else text)
    text = "\n".join(line.lstrip("> \t").rstrip() for line in text.split("\n"))
    found: list[str] = []
    position = 0
    while len(found) < _MOST_LINKS and (start := _START.search(text, position)):
        before = text[max(0, start.start() - 200) : start.start()].rpartition("\n")[2]
        pieces, position = [start[0]], start.end()
        kind = reader_of(start[0])
        while (more := _NEXT.match(text, position)) and _carries_on(more, kind, len(pieces)):
            pieces.append(more[2] if "\n" in more[1] or kind == "iss" else "+" * len(more[1]) + more[2])
            position = more.end()
            kind = kind or reader_of("".join(pieces[:8]))
        pieces += "…" * text.startswith(("…", "[…]", "[...]"), position)
        found.append(_unwrapped(_without_punctuation("".join(pieces), before)))
    return _whole(list(dict.fromkeys(found)))


def _carries_on(more: re.Match[str], kind: str | None, pieces: int) -> bool:
    """Whether the word after a gap belongs to the link before it."""
    text, gap, word = more.string, more[1], more[2]
    if kind == "iss" and re.search(r"(~|%7E)R\w", word, re.IGNORECASE):
        return True
    if gap == "\n\n":
        return bool(kind and len(word) > 30 and not _START.match(word))
    alone = text[more.end() : more.end() + 1] != " "
    if "\n" not in gap:
        # In Base64 a space was a plus sign. What follows the end of the packed data does no harm.
        packed = kind not in (None, "iss", "puzzlink") and text[more.start() - 1] not in "=.,)"
        following = re.match(r"( +[\w+/=%&-]+){1,3}", text[more.start() : more.start() + 200])
        packed = packed and bool(re.fullmatch(r"[A-Za-z\d+/%-]+=*([&?|].*|\W*)", word))
        return bool(packed and following and re.search(r"[a-z\d][A-Z\d]|[A-Z]{2}|\w=|^ \w\w?$", following[0]))
    if not _WORD.fullmatch(word):
        return True
    # A short last piece can look like a word. It is one if the link had already ended short of the margin.
    above, last = ["", *text[max(0, more.start() - 500) : more.start()].split("\n")][-2:]
    ended = pieces > 1 and len(last) < len(above) - 2
    return not ended and alone and word.rstrip(".!,").lower() not in _FAREWELLS and (pieces > 1 or word[0].islower())


def _without_punctuation(link: str, before: str) -> str:
    """The link without a label and the sentence's own marks. A full stop stays on puzz.link, where it is a clue."""
    if before.endswith(("<", "[", "||")):
        link = link.partition("|")[0]
    if before.count("(") > before.count(")"):
        link = link.partition(")")[0]
    if before.endswith(("'", "_", "~")):
        link = (link.rpartition(before[-1])[0] or link).rstrip(before[-1])
    link = link.rstrip(",;:!?*|'")
    return link if reader_of(link) == "puzzlink" or link.endswith("...") else link.rstrip(".")


def _unwrapped(link: str) -> str:
    """The link inside the addresses that redirect to it, with its 'https://'."""
    for _ in range(5):
        inner = _INNER.search(link, 0, 400)
        if not inner or reader_of(link[: inner.start()]):
            break
        link = link[inner.start() :]
        from urllib.parse import unquote  # few inputs need it, and it is slow to import

        link = link.partition("__;")[0] if inner[1] == "://" else unquote(link.partition("&")[0])
        link = unquote(link) if inner[2] else link
    return f"https://{link}" if re.match(r"[\w.-]+\.\w+/", link) else link


def _whole(links: list[str]) -> list[str]:
    """The links without those that are only the shortened label of another."""
    whole = []
    for link in links:
        cut = re.search(r"…|\.\.\.$" if reader_of(link) == "puzzlink" else r"…|\.\.\.", link)
        if cut and any(other != link and other.startswith(link[: cut.start()]) for other in links):
            continue
        if cut and reader_of(link) and ("…" in link or reader_of(link) != "puzzlink") and cut.end() == len(link):
            raise PuzzleError(f"{excerpt(link, 60)} was cut short for display.", suggestion="Copy the link's address.")
        whole.append(link)
    return whole
