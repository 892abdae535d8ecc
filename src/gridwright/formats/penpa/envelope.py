"""The envelope of a Penpa+ link: lines of text, shortened, deflated and written in Base64."""

from __future__ import annotations

import base64
import json
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from gridwright import limits
from gridwright.errors import PuzzleError

SITE = "https://swaroopg92.github.io/penpa-edit/"

_NAMES = {
    "9": "qa", "Q": "pu_q", "A": "pu_a", "G": "grid", "M": "edit_mode", "S": "surface", "L": "line", "E": "lineE",
    "W": "wall", "C": "cage", "N": "number", "Y": "symbol", "P": "special", "B": "board", "R": "command_redo",
    "U": "command_undo", "8": "command_replay", "1": "numberS", "F": "freeline", "2": "freelineE", "T": "thermo",
    "3": "arrows", "D": "direction", "0": "squareframe", "5": "polygon", "4": "deletelineE", "6": "killercages",
    "7": "nobulbthermo", "_": "__a",
}  # fmt: skip
_LONG = {f"z{key}": f'"{name}"' for key, name in _NAMES.items()} | {"zO": "null", "zZ": "z"}
_SHORT = {long: short for short, long in _LONG.items()}
_ESCAPES = {",": "%2C", "\n": "%2D", "&": "%2E", "=": "%2F"}

# Penpa+ reads the first 19 lines and drops the rest when it saves, so an edited link never keeps a stale file.
_PENPA_LINES = 19
_OWN_FILE = "gridwright:"


class Envelope(NamedTuple):
    """The lines of the `p` value, the text of the `a` value, and the puzzle file that our own links carry."""

    lines: tuple[str, ...]
    answer: str | None = None
    own_file: str | None = None


def encode(lines: Sequence[str], answer: str | None = None, own_file: str | None = None) -> str:
    """A link that opens for solving.

    >>> decode(encode(['{"number":null}', "size"], "[]", "size: 4x4")).lines[:2]
    ('{"number":null}', 'size')
    """
    if own_file is not None:
        lines = [*lines, *[""] * (_PENPA_LINES - len(lines)), _OWN_FILE + json.dumps(own_file)]
    text = re.sub("|".join(map(re.escape, _SHORT)), lambda found: _SHORT[found[0]], "\n".join(lines))
    return f"{SITE}#m=solve&p={_pack(text)}" + ("" if answer is None else f"&a={_pack(answer)}")


def decode(link: str) -> Envelope:
    """What a link holds. Line breaks and percent-encoding from mail and chat programs are undone."""
    if len(link) > limits.LINK_BYTES:
        raise PuzzleError(f"This Penpa+ link is longer than {limits.LINK_BYTES:,} characters.")
    values = dict(re.findall(r"(?:^|[#?&])([pa])=([^&#]*)", re.sub(r"[\r\n\t]", "", unquote(link.strip()))))
    if not values.get("p"):
        raise PuzzleError("This Penpa+ link holds no puzzle: it has no 'p=' part.")
    text = re.sub("z.", lambda found: _LONG.get(found[0], found[0]), _unpack(values["p"]))
    lines = text.split("\n")
    own = next((line[len(_OWN_FILE) :] for line in lines[_PENPA_LINES:] if line.startswith(_OWN_FILE)), None)
    own_file = None if own is None else parse_json(own, "puzzle file")
    if not isinstance(own_file, str | None):
        raise damaged("its puzzle file is not text")
    return Envelope(tuple(lines[:_PENPA_LINES]), _unpack(values["a"]) if values.get("a") else None, own_file)


def has_picture(field: str) -> bool:
    """Whether the header's field for a background picture names one."""
    settings = parse_json(_unpack(field), "background") if field else None
    return isinstance(settings, dict) and bool(settings.get("url"))


def escape(html: str) -> str:
    """Rules or a success message, already HTML, as they stand in a line. Titles escape their commas alone."""
    return html.translate(str.maketrans(_ESCAPES))


def unescape(text: str) -> str:
    for character, code in _ESCAPES.items():
        text = text.replace(code, character)
    return text


def parse_json(text: str, what: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(f"its {what} cannot be read") from None


def damaged(why: str) -> PuzzleError:
    return PuzzleError(f"This Penpa+ link is damaged: {why}.", suggestion="Copy the whole link again.")


def _pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode("utf-8", "replace"), 9, wbits=-15)).decode("ascii")


def _unpack(value: str) -> str:
    inflater = zlib.decompressobj(wbits=-15)
    try:
        data = inflater.decompress(base64.b64decode(value.replace(" ", "+") + "=="), limits.LINK_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged("its data cannot be unpacked") from None
    if len(data) > limits.LINK_BYTES:
        raise PuzzleError(f"This Penpa+ link unpacks to more than {limits.LINK_BYTES:,} bytes.")
    if not inflater.eof:
        raise damaged("its data stops short")
    return data.decode("utf-8", "replace")
