"""The Interactive Sudoku Solver's text and links."""

from gridwright.formats.iss.reader import read

__all__ = ["read"]
