"""Puzzle files, and other tools' links and text."""

from gridwright.formats.reading import read

__all__ = ["read"]
