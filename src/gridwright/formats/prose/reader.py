"""From a link's rule text to what it states. A sentence counts only if the grammar matches all of it, in order."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from gridwright import limits
from gridwright.formats.prose.grammar import Matcher, Pattern, words_of

_LINKING = ("and", "but", "ie", "also", "additionally")
_PARTS = ("clause", "remark", "applies", "name", "heading")
_MOST_READINGS = 20  # of the start of a sentence


class Statement(NamedTuple):
    """One thing that the text says. It is `named` when the text gives no more than the rule's name."""

    meaning: str
    numbers: tuple[int, ...] = ()
    colours: tuple[str, ...] = ()
    named: bool = False


class Sentence(NamedTuple):
    """`statements` are all that it says, if it is `understood`. `colours` are those of the marks it may be about."""

    text: str
    understood: bool
    statements: tuple[Statement, ...] = ()
    colours: tuple[str, ...] = ()

    def guesses(self) -> list[Statement]:
        """Whatever any stretch of the sentence states, names or hints at. Nothing says that these rules hold."""
        matcher, found = Matcher(words_of(self.text)), list[Statement]()
        for part in ("clause", "rule", "hint"):
            for _, met in matcher.anywhere(part):
                for choice in [*((colour,) for colour in _colours(met) or self.colours), ()]:
                    found += _statements(met, choice, named=part == "rule")
        return list(dict.fromkeys(found))


class Topic(NamedTuple):
    """The mark that the text last spoke of. A `heading` holds for the rest of its paragraph."""

    kind: str = "none"
    colours: tuple[str, ...] = ()
    heading: bool = False


class Reading(NamedTuple):
    """The first parts of a sentence, and what kind of part the last of them is."""

    statements: tuple[Statement, ...]
    topic: Topic
    last: str = ""


def read_prose(text: str) -> list[Sentence]:
    """What each sentence of the text states.

    >>> first, second = read_prose("Neighbours on a green line differ by at least 5. One of them lies.")
    >>> first.statements[0][:3], second.understood
    (('whisper', (5,), ('green',)), False)
    """
    sentences = []
    reading = Reading((), Topic())
    for paragraph in _paragraphs(text[: limits.RULE_TEXT]):
        # A rule's name on a line of its own may be the title of the next line.
        topic = reading.topic if reading.last == "name" else Topic()
        for sentence in _sentences(paragraph):
            matcher = Matcher(words_of(sentence))
            colours = _colours(item for _, met in matcher.anywhere("colour") for item in met)
            whole = _whole(matcher, topic)
            reading = whole or Reading((), Topic("unknown", colours or topic.colours))
            sentences.append(Sentence(sentence, whole is not None, reading.statements, colours or topic.colours))
            topic = reading.topic
    if text[limits.RULE_TEXT :].strip():
        sentences.append(Sentence(f"The rule text after its first {limits.RULE_TEXT:,} characters", False))
    return sentences


def _paragraphs(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", re.sub("[¹²³⁰-⁹]", "^", text)).replace("\\n", "\n").replace("\r", "\n")
    text = re.sub(r"</?(?:b|i|u|em|strong)>|<p>|\B\*+\b|(?<=\S)\*+\B", "", re.sub(r"<br ?/?>|</p>", "\n", text))
    text = re.sub(r"(?i)\b(i)\.? ?(e)\b\.?|\b(e)\.? ?(g)\b\.?", r"\1\2\3\4", text)
    text = re.sub(r"(?m)^[ \t]*(?:[*•·●▪◦‣]|[-–—]+(?!\d)|\d{1,2}[.)] )", "", text)
    text = re.sub(r":\s*\n", ": ", text.translate(str.maketrans("’‘`–—“”", "'''--\"\"")))
    return [line for line in (" ".join(line.split()) for line in text.split("\n")) if line]


def _sentences(paragraph: str) -> Iterator[str]:
    """The sentences of a paragraph. A full stop inside brackets ends none."""
    depth = start = 0
    for found in re.finditer(r"[()]|[.!?]+\)?(?= |$|[A-Z][a-z])", paragraph):
        depth = max(0, depth + found[0].count("(") - found[0].count(")"))
        if not depth and found[0][0] in ".!?":
            yield paragraph[start : found.end()].strip()
            start = found.end()
    if paragraph[start:].strip():
        yield paragraph[start:].strip()


def _whole(matcher: Matcher, topic: Topic) -> Reading | None:
    """The sentence as a row of parts, with punctuation or a linking word between. None unless it has one meaning."""
    words, pauses = matcher.text
    reached: dict[int, dict[Reading, None]] = {0: {Reading((), topic): None}}
    for at, word in enumerate(words):
        starts = ([at] if not at or at in pauses else []) + ([at + 1] if word in _LINKING else [])
        listed = pauses.get(at, ",") in ",/"
        for before, part, start in product(list(reached.get(at, ()))[:_MOST_READINGS], _PARTS, starts):
            for end, met in matcher.matches(part, start):
                if after := _continued(before, part, met, listed):
                    reached.setdefault(end, {})[after] = None
    readings = [reading for reading in reached.get(len(words), ()) if reading.last != "heading"]
    meanings = {frozenset(statement[:3] for statement in reading.statements) for reading in readings}
    return readings[0] if len(meanings) == 1 and max(map(len, reached.values())) <= _MOST_READINGS else None


def _continued(before: Reading, part: str, met: tuple[Pattern, ...], listed: bool) -> Reading | None:
    """The reading with one more part; None if the words before it may narrow what the part says by itself."""
    topic, titled = before.topic, before.last in ("name", "heading")
    referred = {item.words[0] for item in met if item.kind == "^"}
    kind = next((item.words[0] for item in met if item.kind in "@^"), "none")
    colours = _colours(met)
    if not colours and kind == topic.kind and (referred or titled or topic.heading):
        colours = topic.colours
    statements = before.statements + _statements(met, colours, named=part in ("name", "applies"))
    if part == "remark":
        return Reading(statements, topic._replace(heading=titled or topic.heading), part)
    if part != "clause" and before.last == "name" and listed:
        return Reading(statements, Topic(kind, colours), part)
    on_mark = topic.kind != "none" and bool(before.last or topic.heading)
    if part in ("name", "heading"):
        return None if before.statements or on_mark else Reading(statements, Topic(kind, colours), part)
    # After "Red line:" or "Digits in a cage differ, and", a rule about all cells may be about those cells alone.
    if (on_mark and kind == "none") or (titled and kind != topic.kind) or referred - {topic.kind}:
        return None
    return Reading(statements, Topic(kind, colours, kind == topic.kind != "none" and (titled or topic.heading)), part)


def _colours(met: Iterable[Pattern]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item.words[0] for item in met if item.kind == "colour"))


def _statements(met: tuple[Pattern, ...], colours: tuple[str, ...], *, named: bool) -> tuple[Statement, ...]:
    found, numbers = [], []
    for item in met:
        if item.kind == "#":
            numbers.append(int(item.words[0]))
        elif item.kind == "{":
            meaning, *own = (word for word in item.words if word != "named")
            found.append(Statement(meaning, (*numbers, *map(int, own)), colours, named or "named" in item.words))
            numbers = []
    return tuple(found)
