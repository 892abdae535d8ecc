"""puzz.link addresses, in and out."""

from gridwright.formats.puzzlink.reader import read
from gridwright.formats.puzzlink.writer import write

__all__ = ["read", "write"]
