"""Penpa+ links: the envelope, the numbering of points, and the reading of a drawing as a puzzle."""

from gridwright.formats.penpa.reader import fitting_genres, read

__all__ = ["fitting_genres", "read"]
