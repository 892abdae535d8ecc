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


def fitting_genres(text: str) -> list[str]:
    """The names of the genres that a Penpa+ link's marks could belong to, for `read`.

    >>> from gridwright.formats.penpa.envelope import encode
    >>> fitting_genres(encode(["square,3,3", "[0,0,0,0]", "", '{"symbol": {"16": [2, "circle_L", 1]}}']))
    ['masyu', 'yin-yang']
    """
    from gridwright.formats.penpa.canvas import canvas_of
    from gridwright.formats.penpa.envelope import decode
    from gridwright.formats.penpa.reader import genres_that_fit

    return genres_that_fit(canvas_of(decode(text)))
