"""Agreement in number, for words that a rule wrote before it knew the count."""

from __future__ import annotations

import re

# Only nouns that rules count, since a word that ends in s may as well be a verb.
_ONE_OF_MANY = re.compile(
    r"(?<![\w.-])(?<!row )(?<!column )(?<!box )1 "
    r"(?:(cell|side|step|digit|group|region|row|column|star|bulb|skyscraper|area|line)s|(box)es)\b( are\b)?"
)


def in_number(text: str) -> str:
    """A rule's words, made singular where a count came to one.

    >>> in_number("it runs along 1 sides, not 21 sides"), in_number("1 skyscrapers are seen exactly 1 times")
    ('it runs along 1 side, not 21 sides', '1 skyscraper is seen exactly once')
    """
    text = _ONE_OF_MANY.sub(lambda found: f"1 {found[1] or found[2]}{' is' if found[3] else ''}", text)
    return re.sub(r"\b1 times\b(?! (?:the|a)\b)", "once", text)
