"""A puzzle file in the fragment of an address of the static site. A browser sends a fragment to no server."""

from __future__ import annotations

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Literal

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.file.storage import check_size


def fragment(mode: Literal["edit", "play"], text: str) -> str:
    """What follows the site's address to open the text in the editor, or in the player alone.

    >>> text_in("https://example.org/" + fragment("play", "size: 4x4"))
    'size: 4x4'
    """
    packed = zlib.compress(text.encode(errors="replace"), 9)
    return f"#{mode}={urlsafe_b64encode(packed).decode().rstrip('=')}"


def text_in(address: str) -> str:
    """The puzzle file that an address carries."""
    found = re.search(r"#(?:edit|play)=([\w-]*)", address, re.ASCII)
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(urlsafe_b64decode(f"{found[1] if found else ''}=="), limits.FILE_BYTES + 1)
    except (ValueError, zlib.error):
        content = b""
    check_size(len(content))
    if not unpacker.eof:
        raise PuzzleError("The puzzle in this address is damaged.", suggestion="Copy the whole address again.")
    return content.decode(errors="replace")
