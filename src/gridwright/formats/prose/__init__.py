"""Reads the English rule text of a link, by the grammar in english.grammar."""

from gridwright.formats.prose.reader import Sentence, Statement, read_prose

__all__ = ["Sentence", "Statement", "read_prose"]
