"""A rule's text and a claim's words, with their arguments filled in."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue, Direction
from gridwright.language.rule import SLOT


def in_words(value: object) -> str:
    """An argument or a local value, as a rule's text shows it.

    >>> in_words(("F", "G", "W"))
    'F, G and W'
    """
    if type(value) is tuple:
        items = [f"({in_words(x)})" if type(x) is tuple else in_words(x) for x in value]
        if all(type(x) is Cell for x in value) or len(items) < 2:
            return " ".join(items)
        return f"{', '.join(items[:-1])} and {items[-1]}"
    return str(value) if isinstance(value, int | str | tuple | Direction) else "some"


def filled_in(text: str, words_for: Callable[[str], str | None]) -> str:
    """The text with each {name} replaced, unless there are no words for it."""
    return SLOT.sub(lambda slot: slot[0] if (words := words_for(slot[1])) is None else words, text)


def slot_words(clue: Clue, name: str) -> str | None:
    if clue.arguments.get(name) is not None:
        return in_words(clue.arguments[name])
    return clue.shown.get(name)


def rule_text(clue: Clue) -> str:
    """The text of the clue's rule, or nothing if it has none."""
    if not clue.definition:
        return ""
    if clue.absent:
        return f"All possible '{clue.rule}' clues are given."
    return filled_in(clue.definition.text, lambda name: slot_words(clue, name))
