"""f-puzzles links."""

from gridwright.formats.fpuzzles.reader import read

__all__ = ["read"]
