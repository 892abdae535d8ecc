"""From a link, or its bare payload, to the data inside."""

from __future__ import annotations

import json
import re
from urllib.parse import unquote

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.formats.links import lz, shorthand
from gridwright.formats.links.node import Field


def parameter(link: str, name: str) -> str:
    """The value of `name` in the link's query; the text itself if it has no such parameter.

    >>> parameter("https://f-puzzles.com/?load=N4Ig+/=&x=1", "load"), parameter("N4Ig", "load")
    ('N4Ig+/=', 'N4Ig')
    """
    found = None if link.lstrip().startswith("{") else re.search(rf"[?&]{name}=([^&#]*)", link, re.IGNORECASE)
    return found[1] if found else link


def unpack(payload: str) -> Field:
    """The data in a compressed payload, in JSON or in SudokuPad's shorthand."""
    text = payload.strip()
    if not text.startswith("{"):
        # Links that passed through a redirect are often percent-encoded twice, or have spaces for plus signs.
        text = lz.decompress(re.sub(r"\s", "", unquote(unquote(text)).replace(" ", "+")).rstrip("/"))
    if not text.lstrip().startswith("{"):
        raise lz.damaged("it holds no puzzle")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = shorthand.parse(text)
    _check_size(data)
    return Field(data)


def _check_size(data: object) -> None:
    level, count = [data], 0
    for _ in range(limits.NESTING):
        inner = (x.values() if isinstance(x, dict) else x for x in level if isinstance(x, dict | list))
        level = [item for items in inner for item in items]
        count += len(level)
        if count > limits.LINK_VALUES:
            raise PuzzleError(f"The link holds more than {limits.LINK_VALUES:,} values.")
        if not level:
            return
    raise PuzzleError(f"The link's data is nested more than {limits.NESTING} deep.")
