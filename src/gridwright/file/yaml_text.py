"""Data as the YAML that a person would type: on one line where that fits, and quoted only where it must be."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from gridwright.puzzle.document import Data

WIDTH = 110

_PLAIN = re.compile(r"[A-Za-z][\w./'()+-]*( [\w./()+-][\w./'()+-]*)*|-?[1-9][0-9]*|0|[0-9]+[x-][0-9]+", re.ASCII)
_PROSE = re.compile(r"[^\W\d_][^:#]*(?<! )")
# Other YAML readers take these for something other than text.
_SPECIAL = re.compile(r"null|yes|no|on|off|0x\d+", re.IGNORECASE)
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\\": "\\\\", '"': '\\"'}
_IN_EMOJI = re.compile("[\u200d\U000e0020-\U000e007f]")  # the joiner, and the tags of flags such as Scotland's
_LONGEST_KEY = 900  # YAML allows 1024 characters, unless '?' announces the key


def _visible(text: str) -> bool:
    return _IN_EMOJI.sub("", text).isprintable()


def quoted(text: str) -> str:
    """The text in double quotes, with everything escaped that an editor or a reader might change."""

    def escaped(character: str) -> str:
        code = 0xFFFD if 0xD800 <= ord(character) <= 0xDFFF else ord(character)
        if _visible(character) and character not in '"\\':
            return character
        return _ESCAPES.get(character) or (f"\\u{code:04x}" if code < 2**16 else f"\\U{code:08x}")

    return '"' + "".join(map(escaped, text)) + '"'


def inline(data: Data) -> str:
    """The data on one line.

    >>> print(inline({"r1c1": 5, "r2c2": "?", "names": ["N", "no"]}))
    {r1c1: 5, r2c2: "?", names: [N, "no"]}
    """
    if isinstance(data, str):
        return str(data) if _PLAIN.fullmatch(data) and not _SPECIAL.fullmatch(data) else quoted(data)
    if isinstance(data, Mapping):
        return "{" + ", ".join(_pair(key, value) for key, value in data.items()) + "}"
    if isinstance(data, Sequence):
        return "[" + ", ".join(map(inline, data)) + "]"
    return "null" if data is None else str(data).lower()


def _pair(key: str, value: Data) -> str:
    name = inline(str(key))
    return f"{'? ' * (len(name) > _LONGEST_KEY)}{name}: {inline(value)}"


def lines_for(head: str, data: Data, indent: int, *, spread: bool = False) -> list[str]:
    """`head`, which ends in ':' or '-', and its data, whose further lines are set in by `indent`.

    Lists of lines or cages get a line for each. `spread` asks that of any list or mapping.

    >>> print("\\n".join(lines_for("thermo:", ["r1c1 r1c2", "r3c1 r3c2"], 2)))
    thermo:
      - r1c1 r1c2
      - r3c1 r3c2
    """
    whole, margin = f"{head} {inline(data)}", " " * indent
    if isinstance(data, str) or not isinstance(data, Mapping | Sequence) or not data:
        return [whole]
    if isinstance(data, Mapping):
        pieces = [_pair(key, value) for key, value in data.items()]
        small = all(" " not in inline(value) and " " not in str(key) for key, value in data.items())
        nested = any(isinstance(value, Mapping) for value in data.values())
        roomy = nested or (len(data) > 1 and any(" " in str(key) for key in data))
        if any(piece.startswith("? ") for piece in pieces):
            return [whole]
    else:
        pieces = [inline(item) for item in data]
        small = all(" " not in piece for piece in pieces)
        roomy = not small and not head.endswith("-")
    if len(whole) <= WIDTH and not (roomy or spread):
        return [whole]
    if small and not spread:
        return filled(
            f"{head} {whole[len(head) + 1]}", [*(f"{p}," for p in pieces[:-1]), pieces[-1] + whole[-1]], margin
        )
    if isinstance(data, Mapping):
        body = [line for k, v in data.items() for line in lines_for(f"{margin}{inline(str(k))}:", v, indent + 2)]
    else:
        body = [line for item in data for line in lines_for(f"{margin}-", item, indent + 2)]
    if head.endswith("-") and indent == len(head) + 1:
        return [head + body[0][len(head) :], *body[1:]]
    return [head, *body]


def filled(start: str, words: Sequence[str], margin: str) -> list[str]:
    """`start` and then the words, on as few lines as hold them."""
    lines = [start + words[0]]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) > WIDTH:
            lines.append(margin + word)
        else:
            lines[-1] += f" {word}"
    return lines


def prose(key: str, text: str) -> list[str]:
    """A top-level key that holds free text."""
    text = text.strip()
    lines = text.split("\n")
    if not all(_visible(line) for line in lines):
        return [f"{key}: {quoted(text)}"]
    if len(lines) > 1:
        return [f"{key}: |", *(f"  {line}" if line else "" for line in lines)]
    if len(text) > WIDTH and " " in text and "  " not in text:
        return [f"{key}: >", *filled("  ", text.split(" "), "  ")]
    plain = _PROSE.fullmatch(text) and not _SPECIAL.fullmatch(text) and text.lower() not in ("true", "false")
    if not plain and '"' in text and "'" not in text:
        return [f"{key}: '{text}'"]
    return [f"{key}: {text if plain else quoted(text)}"]
