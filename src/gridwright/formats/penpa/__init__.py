"""Penpa+ links: the envelope, the numbering of points, and the reading of a drawing as a puzzle."""

from __future__ import annotations

from gridwright.puzzle.document import Document


def read(text: str, genre: str | None = None) -> Document:
    """The puzzle in a Penpa+ link. Its rules are those of `genre`, or else of the link's genre tag.

    >>> from gridwright.formats.penpa.envelope import encode
    >>> link = encode(["square,3,3", "[0,0,0,0]", "", '{"number": {"16": ["3", 1, "1"]}}'])
    >>> [entry[:2] for entry in read(link, "cave").rules]
    [('cave', None), ('sight-count', {'r1c1': 3})]
    """
    from gridwright.formats.penpa.reader import read_link

    return read_link(text, genre)
