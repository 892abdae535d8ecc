"""SudokuPad's shortened notation for JSON. It looks like JavaScript, but is parsed here and never run."""

from __future__ import annotations

import json
import re

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.formats.links.lz import damaged

_KEYS = {
    "c": "color", "ca": "cages", "ct": "center", "c1": "borderColor", "c2": "backgroundColor", "ce": "cells",
    "cs": "cellSize", "a": "arrows", "o": "overlays", "u": "underlays", "w": "width", "h": "height", "v": "value",
    "vd": "videos", "l": "lines", "r": "rounded", "re": "regions", "fs": "fontSize", "th": "thickness",
    "hl": "headLength", "wp": "wayPoints", "t": "title", "te": "text", "d": "duration", "d2": "d",
}  # fmt: skip
_WORDS: dict[str, object] = {
    "t": True, "true": True, "f": False, "false": False, "null": None, "#0": "#000000", "#F": "#FFFFFF",
}  # fmt: skip
_TOKEN = re.compile(r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+"|[^\s\[\]{},:'"]+|\S""", re.DOTALL)
_GAPS = ("[,", ",,", ",]", ":,", ":}")  # each stands for an empty table
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "", "f": ""}


def parse(text: str) -> object:
    """The data in `text`, under its full keys.

    >>> parse("{ce:[[,{v:1}]],l:[{c:CFCFCF,th:2.5}],t:'It\\\\'s',r:t}")
    {'cells': [[{}, {'value': 1}]], 'lines': [{'color': '#CFCFCF', 'thickness': 2.5}], 'title': "It's", 'rounded': True}
    """
    pieces, key, tokens = [], "", ["", *_TOKEN.findall(text), ""]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if before + token in _GAPS:
            pieces.append("{}")
        if token in "[]{},:'\"":
            pieces.append(token)
        elif after == ":":
            pieces.append(json.dumps(key := _KEYS.get(_text(token), _text(token))))
        else:
            pieces.append(json.dumps(_scalar(token, key)))
    try:
        return json.loads(" ".join(pieces))
    except RecursionError:
        raise PuzzleError(f"The link's data is nested more than {limits.NESTING} deep.") from None
    except json.JSONDecodeError as error:
        how = f"cannot be read at {rest!r}" if (rest := error.doc[error.pos :][:20]) else "stops short"
        raise damaged(f"its data {how}") from None


def _scalar(token: str, key: str) -> object:
    if token in _WORDS:
        return _WORDS[token]
    if re.fullmatch("[0-9A-Fa-f]{6}", token) and (key.lower().endswith("color") or not token.isdigit()):
        return f"#{token}"
    # A solution is a long run of digits that may start with 0, so it stays text.
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,14})", token):
        return int(token)
    if re.fullmatch(r"-?[0-9]{0,20}\.[0-9]{1,30}(e-?[0-9]{1,2})?|-?[0-9]{1,20}e-?[0-9]{1,2}", token):
        return float(token)
    return _text(token)


def _text(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if len(m[1]) == 5 else _ESCAPES.get(m[1], m[1]), token[1:-1])
