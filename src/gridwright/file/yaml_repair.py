"""A puzzle file's lines, cut into its top-level keys and mended where typed YAML commonly goes wrong.

Every line keeps its number, so that errors and edits point into the file as it was typed.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from gridwright.errors import Place
from gridwright.file.typography import plain_name, plain_punctuation, unfenced
from gridwright.puzzle.document import Typed, typed

PROSE_KEYS = frozenset({"title", "author", "notes", "unread", "decorations"})
GRID_KEYS = frozenset({"givens", "regions"})

_KEY = re.compile(r"""["'“‘]?([A-Za-z][\w -]{0,30}?)["'”’]?[ \t]*[:：](?!//)[ \t]*""")
_OPENS_BLOCK = re.compile(r"([|>][-+0-9]{0,2})?\s*(#.*)?")
_YAML_ROWS = re.compile(r"""\s*([\[{"']|.*\w\s*:|- +(["'\[]|[^-]*$))""")
_CURLY_QUOTED = re.compile(r"[“‘„]([^“”]*)[”’“]\s*")
# Outside strings and comments: a colon or dash without its space, and a clue that YAML takes for its own syntax.
_SLIPS = re.compile(
    r"""(?P<kept>"(?:[^"\\]|\\.)*+"?|(?<!\w)'[^']*'|(?<!\S)\#.*)"""
    r"|(?P<tight>(?<=\w):(?=[^\s,}\]/\\])|^ *-(?=[A-Za-z]))"
    r"|(?<=[:,\[-])(?P<gap> *)(?P<clue>\?|>=? ?\d+)(?= *(?:[,}\]#]|$))"
)


class Section(NamedTuple):
    """A top-level key, which runs from line index `start` up to `end`. Its value starts at `column`."""

    key: str
    start: int
    end: int
    column: int


class Repaired(NamedTuple):
    """The lines for the YAML parser, and the typed grids, which are read without it."""

    lines: list[str]
    grids: dict[str, list[Typed]]


def unindented(text: str) -> list[str]:
    """The lines, without a Markdown fence around them or an indent that all of them share."""
    lines = unfenced(text).split("\n")
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    margin = first[: len(first) - len(first.lstrip())]
    return [line.removeprefix(margin) for line in lines] if margin else lines


def sections(lines: list[str]) -> list[Section]:
    """Each top-level key with its lines. Comments and blank lines before the next key are not among them."""
    heads = [(number, match) for number, line in enumerate(lines) if (match := _KEY.match(line))]
    found = []
    for (start, match), end in zip(heads, [*(number for number, _ in heads[1:]), len(lines)], strict=False):
        while end > start + 1 and (lines[end - 1].rstrip(" ") in ("", "---") or lines[end - 1].startswith("#")):
            end -= 1
        found.append(Section(plain_name(match[1]), start, end, match.end()))
    return found


def outline(typed_lines: list[str], file: str | None, tab: int, *, layers: bool = False) -> Repaired:
    """The file made ready for parsing, with a tab in an indent reaching the next multiple of `tab`.

    With `layers` it is an attempt: any key may hold a grid, in which '#' is a shaded cell and starts no comment.
    """
    lines = [_spaced(line, tab) for line in typed_lines]
    grids = {}
    for key, start, end, column in sections(typed_lines):
        head, value = typed_lines[start][:column], typed_lines[start][column:]
        head = plain_punctuation(head).replace("\t", " ").ljust(len(head.rstrip()) + 1)
        body = range(start + 1, end)
        opens_block = _OPENS_BLOCK.fullmatch(value)
        if layers and opens_block and (opens_block[1] or not _is_yaml([lines[n] for n in body])):
            while end < len(lines) and re.fullmatch(r"#[#.?\s]*", typed_lines[end]):
                end += 1
            rows = ((n, re.sub(r"(^\s*| )# ?[A-Za-z]{2}.*", "", typed_lines[n])) for n in range(start + 1, end))
            grids[head.strip(" \"':")] = [typed(row, Place(file, n + 1, 1, typed_lines[n])) for n, row in rows]
            lines[start:end] = [head, *[""] * (end - start - 1)]
        elif key in PROSE_KEYS:
            lines[start] = head + (value if key in ("unread", "decorations") or body else _prose(value))
        elif key in GRID_KEYS and opens_block and (opens_block[1] or not _is_yaml([lines[n] for n in body])):
            rows = ((n, re.sub(r"(^\s*| )#( .*|[A-Za-z].*)?$", "", typed_lines[n])) for n in body)
            grids[key] = [typed(row, Place(file, n + 1, 1, typed_lines[n])) for n, row in rows]
            lines[start:end] = [head, *[""] * len(body)]
        elif key == "define":
            lines[start] = head + ("|" if opens_block and body else value)
            lines[start + 1 : end] = [plain_punctuation(lines[n]) for n in body]
        else:
            lines[start] = head + value
            lines[start:end] = [_mended(line) for line in lines[start:end]]
    return Repaired(lines, grids)


def _spaced(line: str, tab: int) -> str:
    content = line.lstrip(" \t")
    return line[: len(line) - len(content)].expandtabs(tab) + content


def _is_yaml(lines: list[str]) -> bool:
    """Whether the lines under a key without '|' are a YAML list or mapping, rather than a bare grid."""
    rows = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    if not rows:
        return False
    listed = all(re.match(r"\s*- ", row) for row in rows)
    return listed or bool(_YAML_ROWS.match(rows[0]) and not rows[0].lstrip().startswith("-"))


def _prose(value: str) -> str:
    """A one-line text, quoted if YAML would stumble over it, as over `Chaos: Part 2` or `[WIP] Caves`."""
    if curly := _CURLY_QUOTED.fullmatch(value):
        value = curly[1]
    elif value[:1] in "\"'&*" or _OPENS_BLOCK.fullmatch(value):
        return value
    elif re.search(r"^[\[{!@%`>|?,-]|:(\s|$)|\s#\d", value):
        value = re.split(r"\s#(?!\d)", value)[0].rstrip()
    else:
        return value
    return "'" + value.replace("'", "''") + "'"


def _mended(line: str) -> str:
    def spaced(match: re.Match[str]) -> str:
        return f"{match[0]} " if match["tight"] else match[0]

    def quoted(match: re.Match[str]) -> str:
        return f"{match['gap']}'{match['clue']}'" if match["clue"] else match[0]

    return _SLIPS.sub(quoted, _SLIPS.sub(spaced, plain_punctuation(line).replace("\t", " ")))
