"""puzz.link addresses, in and out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridwright.formats.puzzlink.reader import read

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

__all__ = ["read", "write"]


def write(model: Model) -> str:
    """The address of a puzzle that is exactly one classic genre.

    >>> from gridwright.compile.build import build
    >>> write(build(read("http://pzv.jp/p.html?bag/3/3/3n")))
    'https://puzz.link/p?cave/3/3/3n'
    """
    from gridwright.formats.puzzlink.writer import address_of

    return address_of(model)
