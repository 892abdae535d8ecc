"""A grammar kept as text, and the ways in which its rules match a row of words.

A rule is `name = pattern`. It may go on over indented lines, and a name that is defined again gains alternatives.

    word  one/other    that word; any of those words
    <name>             another rule
    a | b  (a)  [a]    either; a group; an optional part
    #                  a number, which goes to the next statement
    ,  :               the text has a punctuation mark here; a colon. Elsewhere punctuation is passed over
    ...                any words. Only hints use it
    {meaning 4}        a statement, with numbers of its own. `{named meaning}` gives no more than the rule's name
    @line              the clause is about that kind of mark
    ^line              it is about the mark that the text last spoke of, which must be of that kind
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLINGS = {word: str(number) for number, word in enumerate(_NUMBERS)}
_SPELLINGS |= {"gray": "grey", "golden": "gold", "center": "centre", "neighbor": "neighbour"}
_SPELLINGS |= {"neighboring": "neighbouring"}
_LONGEST = 80  # words of a sentence that are matched; no usual wording comes near
_REWRITES = (
    (r"\bcan't|\bcannot", "can not"),
    (r"n't\b", " not"),
    (r"'s\b|['\"]", ""),
    (r"(?<=\d) ?[-:] ?(?=\d)", " to "),
    (r"(?<=\d) ?[x×] ?(?=\d)", " x "),
    (r"(?<!\w)-(?=\d)", " minus "),
    (r"(?<=\w)-(?=\w)", " "),
    (r"(?<=\d)\.(?=\d)", " point "),
    ("&", " and "),
)


class Words(NamedTuple):
    """A sentence's words in their standard forms, and the punctuation before each position that has some."""

    words: tuple[str, ...]
    pauses: dict[int, str]


class Pattern(NamedTuple):
    kind: str  # `|`, `sequence`, `word`, or the sign that it starts with in the grammar
    words: tuple[str, ...] = ()
    parts: tuple[Pattern, ...] = ()


Match = tuple[int, tuple[Pattern, ...]]
"""Where a match ends, and what it met on the way: statements, numbers, colours and kinds of mark."""


def standard(word: str) -> str:
    """The word without a plural's or a verb's `s`, in one spelling."""
    word = word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word
    return _SPELLINGS.get(word, word)


def words_of(text: str) -> Words:
    """Every word, number and symbol of the text.

    >>> words_of("Gray cells can't hold 1-3: ≥ four")
    Words(words=('grey', 'cell', 'can', 'not', 'hold', '1', 'to', '3', '≥', '4'), pauses={8: ':'})
    """
    text = text.lower()
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    words: list[str] = []
    pauses: dict[int, str] = {}
    for token in re.findall(r"[^\W_]+|\S", text):
        if token in ".,;:!()[]{}/-":
            pauses[len(words)] = pauses.get(len(words), "") + token
        else:
            words.append(standard(token))
    return Words(tuple(words), pauses)


@cache
def rules() -> dict[str, Pattern]:
    text = re.sub(r"(?m)^;.*", "", Path(__file__).with_name("english.grammar").read_text(encoding="utf-8"))
    found: dict[str, tuple[Pattern, ...]] = {}
    for name, body in re.findall(r"(?m)^([\w-]+) = (.*(?:\n .*)*)", text):
        tokens = iter(re.findall(r"\{.*?\}|[()\[\]|]|[^\s()\[\]|]+", body))
        found[name] = found.get(name, ()) + _choice(tokens).parts
    return {name: Pattern("|", parts=parts) for name, parts in found.items()}


def _choice(tokens: Iterator[str]) -> Pattern:
    """The alternatives up to the next closing bracket."""
    options: list[list[Pattern]] = [[]]
    for token in tokens:
        if token in ")]":
            options += [[]] if token == "]" else []
            break
        if token == "|":
            options.append([])
        elif token in "([":
            options[-1].append(_choice(tokens))
        elif token[0] in "<{@^#,:.":
            options[-1].append(Pattern(token[0], tuple(token[1:].strip(">}.").split())))
        else:
            options[-1].append(Pattern("word", tuple(map(standard, token.split("/")))))
    return Pattern("|", parts=tuple(Pattern("sequence", parts=tuple(option)) for option in options))


@lru_cache(maxsize=20_000)
def _options(name: str, word: str) -> list[Pattern]:
    """The rule's alternatives, less those that cannot match where this word comes next."""
    return [option for option in rules()[name].parts if any(_opening(option, word))]


def _opening(pattern: Pattern, word: str) -> tuple[bool, bool]:
    """Whether the pattern may start with the word, and whether it may match no words at all."""
    if pattern.kind == "sequence":
        starts = False
        for part in pattern.parts:
            here, empty = _opening(part, word)
            starts |= here
            if not empty:
                return starts, False
        return starts, True
    if pattern.kind in "|<":
        found = [_opening(part, word) for part in pattern.parts or _options(pattern.words[0], word)]
        return any(starts for starts, _ in found), any(empty for _, empty in found)
    return (word in pattern.words, False) if pattern.kind == "word" else (pattern.kind in "#.", pattern.kind != "#")


class Matcher:
    """Finds every way in which a rule matches the words from some position on."""

    def __init__(self, text: Words) -> None:
        self.text = text
        self._words, self._pauses = text.words[:_LONGEST], text.pauses
        self._known: dict[tuple[str, int], list[Match]] = {}

    def matches(self, name: str, start: int) -> list[Match]:
        if (name, start) not in self._known:
            options = _options(name, self._words[start] if start < len(self._words) else "")
            found = list(dict.fromkeys(match for option in options for match in self._match(option, start)))
            if name == "colour":
                found = [(end, (Pattern("colour", self._words[start:end]),)) for end, _ in found]
            self._known[name, start] = found
        return self._known[name, start]

    def anywhere(self, name: str) -> list[Match]:
        return [match for start in range(len(self._words)) for match in self.matches(name, start)]

    def _match(self, pattern: Pattern, at: int) -> list[Match]:
        kind, word = pattern.kind, self._words[at] if at < len(self._words) else ""
        if kind == "word":
            return [(at + 1, ())] if word in pattern.words else []
        if kind == "sequence":
            found: list[Match] = [(at, ())]
            for part in pattern.parts:
                found = [(end, met + more) for middle, met in found for end, more in self._match(part, middle)]
                if not found:
                    break
            return found
        if kind == "|":
            return [match for part in pattern.parts for match in self._match(part, at)]
        if kind == "<":
            return self.matches(pattern.words[0], at)
        if kind == "#":
            return [(at + 1, (Pattern("#", (word,)),))] if re.fullmatch("[0-9]{1,4}", word) else []
        if kind == ".":
            return [(end, ()) for end in range(at, len(self._words))]
        if kind in ",:":
            return [(at, ())] if at in self._pauses and (kind == "," or kind in self._pauses[at]) else []
        return [(at, (pattern,))]
