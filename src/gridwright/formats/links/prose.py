"""From a link's rule text to what it states, and the sentences that were not understood."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gridwright import limits
from gridwright.formats.links import hues
from gridwright.formats.links.lexicon import words
from gridwright.formats.links.wordings import BESIDE_NAMES, NAMES, WORDINGS, Wording

_EXAMPLE = r"(?:eg\b|for (?:example|instance)|examples?:|such as)"
_BREAK = re.compile(r"\s*(?:,(?!\d)|[;:()\[\]]|\s-+\s|\band\b|\bbut\b|\bwhile\b|\bie\b)\s*", re.IGNORECASE)
_HEADING = re.compile(r"([^:=.,]{1,45}?)\s*(?::(?!\d)|=|\s-+\s|(?<=[A-Z])-\s)\s*(.*)")
# A heading is a title, whatever its words, unless they could say where or when the rule holds.
_CONDITION = re.compile(r"\b(?:\d+|if|only|except|not|or|either|unless|when|apply|some|one|box|row|column|r\d+c\d+)\b")
_ALONG = re.compile(r"\b(?:line|cage|thermo|arrow|diagonal)\b")
_ANYWHERE = "all given from"
_NEVER_GUESSED = ("", "sudoku", "latin", "digits")
_MOST_PIECES = 16
_LONGEST = 600  # characters; no usual wording comes near


class Statement(NamedTuple):
    """One thing that the text says. It is `named` when the text gives no more than the rule's name."""

    meaning: str
    numbers: tuple[int, ...] = ()
    colours: tuple[str, ...] = ()
    named: bool = False
    words: str = ""


class Sentence(NamedTuple):
    """If it is not `understood`, its statements are guesses from the part that was."""

    text: str
    statements: tuple[Statement, ...]
    understood: bool


def read_prose(text: str) -> list[Sentence]:
    """What each sentence of the text states.

    >>> first, second = read_prose("Neighbours on a green line differ by at least 5. One of them lies.")
    >>> first.statements[0][:3], second.understood
    (('whisper', (5,), ('green',)), False)
    """
    sentences: list[Sentence] = []
    topic = ""
    for paragraph in _plain(text[: limits.RULE_TEXT]).split("\n"):
        heading = _HEADING.fullmatch(paragraph)
        title = words(heading[1]) if heading else ""
        if heading and (_named(title) or (len(heading[1].split()) <= 4 and not _CONDITION.search(title))):
            paragraph, topic = heading[2], title
        else:
            heading = None
        body: list[Sentence] = []
        for sentence in _sentences(paragraph):
            before = [*sentences[-1:], *body][-1:]
            if not (before and before[0].understood and re.match(rf"\W*{_EXAMPLE}", sentence, re.IGNORECASE)):
                read, topic = _sentence(sentence, topic)
                body.append(read)
        if heading:
            # An unknown title is harmless only when a rule, or something unread, follows to explain it.
            explained = any(not s.understood or {x.meaning for x in s.statements} - {"sudoku"} for s in body)
            known = _clause(title, "")
            sentences.append(Sentence(heading[1], _named(title) or (), explained or known is not None))
        sentences += body
        topic = "" if paragraph else topic
    if text[limits.RULE_TEXT :].strip():
        sentences.append(Sentence(f"The rule text after its first {limits.RULE_TEXT:,} characters", (), False))
    return sentences


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("\\n", "\n").replace("\r", "\n")
    text = re.sub(
        r"<br ?/?>|</p>",
        "\n",
        re.sub(r"</?(?:b|i|u|em|strong)>|<p>", "", text).translate(str.maketrans("’‘`–—“”\t", "'''--\"\" ", "*")),
    )
    text = re.sub(r"(?i)\b(i\.? ?e|e\.? ?g)\b\.?", lambda short: re.sub(r"\W", "", short[1]), text)
    lines = (re.sub(r"^[^\w(\[]*(?:\d{1,2}[.)] )?", "", " ".join(line.split())) for line in text.split("\n"))
    return "\n".join(line for line in lines if line)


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


def _sentence(text: str, topic: str) -> tuple[Sentence, str]:
    """The sentence read as the fewest clauses that each have a wording, and the topic that it leaves."""
    if len(text) > _LONGEST:
        return Sentence(text, (), False), ""
    bare = re.sub(
        rf"\( ?{_EXAMPLE}[^()]*(?:\([^()]*\)[^()]*)*\)|[,;] {_EXAMPLE}[^;]*", "", text.rstrip("?"), flags=re.I
    )
    breaks = list(_BREAK.finditer(bare))
    starts, stops = [0, *(b.end() for b in breaks)], [*(b.start() for b in breaks), len(bare)]
    # For each number of pieces from the start: the clauses that they make, and the topic after them.
    reached: dict[int, tuple[int, tuple[Statement, ...], str]] = {0: (0, (), topic)}
    for first in range(len(starts) if len(starts) <= _MOST_PIECES else 1):
        if first not in reached:
            continue
        count, before, about = reached[first]
        for last in range(len(starts), first, -1)[:_MOST_PIECES]:
            if last in reached and reached[last][0] <= count + 1:
                continue
            piece = bare[starts[first] : stops[last - 1]]
            if re.match(r"[^(]*\)\W*\w", piece):  # what is in brackets goes with the words before it
                continue
            clause = words(piece)
            if (stated := _clause(clause, about)) is not None and not _qualifies(clause, about):
                reached[last] = count + 1, before + stated, _topic(stated, about)
    if len(starts) in reached:
        _, stated, topic = reached[len(starts)]
        return Sentence(text, stated, True), topic
    guesses = reached[max(reached)][1] + _guesses(words(bare), topic)
    return Sentence(text, guesses, False), ""


def _qualifies(clause: str, topic: str) -> bool:
    """Whether a clause that is harmless or a rule's name by itself here changes the rule before it."""
    if clause == "not consecutive":
        return bool(_ALONG.search(topic) or "move" in topic) and not _named(topic)
    return clause == "may repeat" and "line" in topic and bool(re.search("consecutive|renban|nabner", topic))


def _topic(stated: tuple[Statement, ...], before: str) -> str:
    return next((statement.words for statement in stated[::-1] if statement.meaning), before)


def _clause(clause: str, topic: str) -> tuple[Statement, ...] | None:
    """What a clause states, or None if it has no wording."""
    if not clause:
        return ()
    if named := _named(clause):
        return named
    for wording in WORDINGS:
        if (match := _match(wording, clause, topic)) and not match[1]:
            return match[0]
    return None


def _guesses(clause: str, topic: str) -> tuple[Statement, ...]:
    matches = (_match(wording, clause, topic) for wording in WORDINGS if wording.meaning not in _NEVER_GUESSED)
    found = [statement for match in matches if match for statement in match[0]]
    colours = _colours(clause)
    for pattern, meanings, numbers in NAMES:
        if _pattern(pattern).search(clause):
            found += [Statement(meaning, numbers, colours, True, clause) for meaning in meanings.split()]
    return tuple(found)


def _match(wording: Wording, clause: str, topic: str) -> tuple[tuple[Statement, ...], str] | None:
    """What the clause would state in this wording, and its words that the wording leaves over."""
    if not wording.subject and "adjacent" in wording.says and "orthogonal" not in clause and _ALONG.search(topic):
        return None  # it may speak of neighbours along the mark, not of all neighbours
    rest, numbers = clause, []
    for part in wording.says.split(", "):
        found = _pattern(part).search(rest) or (part == "circle" and _pattern(part).search(clause))
        if not found:
            return None
        numbers += [int(group) for group in found.groups() if group and group.isdigit() and len(group) < 7]
        rest = _without(part, rest)
    colours = _colours(clause) if wording.subject or "repeat" in wording.says else ()
    if wording.subject:
        subject = _pattern(wording.subject)
        if not subject.search(clause) and not subject.search(topic):
            return None
        if not colours and subject.search(topic) and (not subject.search(clause) or _is_title(topic)):
            colours = _colours(topic)
        clause = clause if subject.search(clause) else f"{' '.join(subject.findall(topic))} {clause}"
        clause = " ".join([*(colour for colour in colours if colour not in clause.split()), clause])
    rest = _without("|".join(wording.also.split()).replace("_", " "), rest)
    rest = _without("|".join([wording.subject, *_ANYWHERE.split(), *colours]), rest)
    return tuple(Statement(m, tuple(numbers), colours, False, clause) for m in wording.meaning.split()), rest


def _is_title(topic: str) -> bool:
    return bool(_named(topic)) or not _without("|".join([*hues.WORDS, "line"]), topic)


@lru_cache(maxsize=512)
def _named(clause: str) -> tuple[Statement, ...] | None:
    """The rules that the clause names, if it does no more than that."""
    rest, found = clause, []
    for pattern, meanings, numbers in NAMES:
        if _pattern(pattern).search(rest):
            rest = _without(pattern, rest)
            found += [(meaning, numbers) for meaning in meanings.split()]
    colours = _colours(rest)
    if not found or _without("|".join([*BESIDE_NAMES.split(), *colours]), rest) or (colours and found[1:]):
        return None
    return tuple(Statement(meaning, numbers, colours, True, clause) for meaning, numbers in found)


def _colours(clause: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in clause.split() if word in hues.WORDS))


def _without(pattern: str, clause: str) -> str:
    return " ".join(_pattern(pattern).sub(" ", clause).split())


@lru_cache(maxsize=2048)
def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
