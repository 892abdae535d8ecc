"""Puzzle files and other tools' links, to and from documents."""
