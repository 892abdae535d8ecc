"""SudokuPad's shortened notation for JSON. It looks like JavaScript, but is parsed here and never run."""

from __future__ import annotations

import re

from gridwright import limits
from gridwright.errors import PuzzleError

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
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "", "f": ""}


def parse(text: str) -> object:
    """The data in `text`, under its full keys.

    >>> parse("{ce:[[,{v:1}]],l:[{c:CFCFCF,th:2.5}],t:'It\\\\'s',r:t}")
    {'cells': [[{}, {'value': 1}]], 'lines': [{'color': '#CFCFCF', 'thickness': 2.5}], 'title': "It's", 'rounded': True}
    """
    tokens = [token[0] for token in _TOKEN.finditer(text)][::-1]
    try:
        value = _value(tokens, "", 0)
    except IndexError:
        raise _damaged("its data stops short") from None
    if tokens:
        raise _damaged(f"{tokens[-1][:20]!r} follows its data")
    return value


def _value(tokens: list[str], key: str, depth: int) -> object:
    if depth > limits.NESTING:
        raise PuzzleError(f"The link's data is nested more than {limits.NESTING} deep.")
    token = tokens.pop()
    if token == "[":
        items: list[object] = []
        closed = tokens[-1] == "]" and _ends(tokens, "]")
        while not closed:
            items.append({} if tokens[-1] in (",", "]") else _value(tokens, key, depth + 1))
            closed = _ends(tokens, "]")
        return items
    if token == "{":
        fields: dict[str, object] = {}
        closed = tokens[-1] == "}" and _ends(tokens, "}")
        while not closed:
            name = _text(tokens.pop())
            if tokens.pop() != ":":
                raise _damaged(f"{name[:20]!r} has no value")
            name = _KEYS.get(name, name)
            fields[name] = {} if tokens[-1] in (",", "}") else _value(tokens, name, depth + 1)
            closed = _ends(tokens, "}")
        return fields
    return _scalar(token, key)


def _ends(tokens: list[str], bracket: str) -> bool:
    token = tokens.pop()
    if token not in (",", bracket):
        raise _damaged(f"{token[:20]!r} stands where a comma belongs")
    return token == bracket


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
    if len(token) == 1 and token in "[]{},:'\"":
        raise _damaged(f"{token!r} is out of place")
    if token[0] not in "'\"":
        return token
    return _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if len(m[1]) == 5 else _ESCAPES.get(m[1], m[1]), token[1:-1])


def _damaged(how: str) -> PuzzleError:
    return PuzzleError(f"The link is damaged: {how}.", suggestion="Copy the whole link again.")
