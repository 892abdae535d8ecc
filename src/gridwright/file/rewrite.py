"""A puzzle file's text changed to say something new, keeping its comments, its order and whatever did not change."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from gridwright.errors import PuzzleError
from gridwright.file import parse
from gridwright.file.typography import plain_text, typed_lines
from gridwright.file.write import entry_lines, sections_of, write
from gridwright.file.yaml_repair import sections, unindented
from gridwright.puzzle.document import Document, Entry

_QUOTED_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"?|(?<!\w)'[^']*'|(?P<comment>(?<!\S)#(?!\d).*)""")
_EMPTIED = ("holes", "fog-triggers", "regions", "marks", "givens", "decorations")
_TEXT_BLOCKS = ("define", "notes", "title", "author")


class _Line(NamedTuple):
    content: str
    comment: str


def rewrite(text: str, document: Document, *, keep_use: bool = True) -> str:
    """`text`, changed as little as possible so that it says what `document` says. No comment is lost.

    Text that is no puzzle file, such as a link, is replaced. `use` stays if `document` was read through it,
    unless `keep_use` is false.

    >>> text = "size: 4x4  # small\\nrules:\\n  - Sudoku\\n"
    >>> document = parse.read(text)
    >>> print(rewrite(text, replace(document, rules=(*document.rules, Entry("cave")))), end="")
    size: 4x4  # small
    rules:
      - Sudoku
      - cave
    """
    use = document.places.get("use")
    file = use.file if use else None

    def reading(candidate: str) -> Document | None:
        try:
            return parse.read(candidate, file, files=use is not None)
        except PuzzleError:
            return None

    old = reading(text)
    if old is None:
        return write(document)
    wanted = _tidy(document)
    if write(old) == wanted and (keep_use or not use):
        return text
    newline = "\r\n" if "\r\n" in text else "\n"
    plain = unindented(plain_text(text))
    lines = typed_lines(text) if plain == plain_text(text).split("\n") else plain
    for keeping in (True, False) if keep_use else (False,):
        edited = newline.join(_edited(lines, plain, old, document, keeping)).rstrip("\r\n") + newline
        if (new := reading(edited)) and write(new) == wanted:
            return edited
    # The layout is one that cannot be edited in place, such as JSON, so the comments move to the top.
    return _comments(text) + write(document)


def standing_alone(document: Document) -> str:
    """The document as a file that needs no other, with the comments of the files that it was read from."""
    if not any(map(_comments, document.texts)):
        return write(document)
    *used, own = document.texts
    return "".join(map(_comments, used)) + rewrite(own, document, keep_use=False)


def _comments(text: str) -> str:
    comments = (_split(line).comment for line in _outside_text_blocks(unindented(plain_text(text))))
    return "".join(f"{comment}\n" for comment in comments if comment)


def _tidy(document: Document) -> str:
    """What the document says, in the spelling that reading gives it."""
    try:
        return write(parse.read(write(document)))
    except PuzzleError:
        return write(document)


def _outside_text_blocks(lines: list[str]) -> list[str]:
    inside = {n for key, start, end, _ in sections(lines) if key in _TEXT_BLOCKS for n in range(start + 1, end)}
    return [line for number, line in enumerate(lines) if number not in inside]


def _edited(lines: list[str], plain: list[str], old: Document, new: Document, keep_use: bool) -> list[str]:
    inherited = [entry for entry in old.rules if "use" in old.places and entry.place.file != old.places["use"].file]
    keeps_use = (
        keep_use and old.rulesets == new.rulesets and _spelled(new.rules[: len(inherited)]) == _spelled(inherited)
    )
    own_old = replace(old, rules=old.rules[len(inherited) :], rulesets=())
    own_new = replace(new, rules=new.rules[len(inherited) :], rulesets=()) if keeps_use else new
    before, after = sections_of(own_old), sections_of(own_new)
    present = {section.key: section for section in sections(plain)}
    if not keeps_use:
        before = {key: section if key in present else [] for key, section in before.items()}
        before["use"], after["use"] = ["use:"], []
    elif "use" in old.places:  # a key that is left out would be taken from the used file
        after |= {key: [f"{key}: []"] for key in _EMPTIED if before[key] and not after[key]}
    changes: list[tuple[int, int, list[str]]] = []
    anchor = min((section.start for section in present.values()), default=len(lines))
    for key, section in after.items():
        if key in present:
            _, start, anchor, _ = present[key]
            if section != before[key]:
                typed = lines[start:anchor]
                in_place = _edited_rules(typed, start, own_old.rules, own_new.rules) if key == "rules" else None
                changes.append((start, anchor, in_place or _replaced(key, typed, section)))
        elif section and (section != before[key] or (key == "size" and before != after)):
            changes.append((anchor, anchor, section))
    edited, done = [], 0
    for start, end, section in sorted(changes, key=lambda change: change[:2]):
        edited += [*lines[done:start], *section]
        done = end
    return edited + lines[done:]


def _spelled(entries: Sequence[Entry]) -> list[str]:
    return ["\n".join(entry_lines(entry)) for entry in entries]


def _replaced(key: str, old: list[str], new: list[str]) -> list[str]:
    if key in _TEXT_BLOCKS:  # below the key, a '#' is part of the text
        return [*_with_comments(old[:1], new[:1]), *new[1:]]
    return _with_comments(old, new)


def _edited_rules(lines: list[str], offset: int, old: Sequence[Entry], new: Sequence[Entry]) -> list[str] | None:
    """The section with only the changed items retyped, or None if it is not a list with a dash for each item."""
    starts = [(entry.place.line or 0) - 1 - offset for entry in old]
    dashes = [re.match(r"( *)-", lines[start]) if 0 < start < len(lines) else None for start in starts]
    if not (new and dashes and dashes[0] and all(dashes)):
        return None
    margin = dashes[0][1]
    ends = [*starts[1:], len(lines)]
    for number, start in enumerate(starts[:-1]):  # a comment above an item belongs to that item
        while ends[number] > start + 1 and not _split(lines[ends[number] - 1]).content:
            ends[number] -= 1
    above = [lines[end:start] for end, start in zip([starts[0], *ends], starts, strict=False)]

    def retyped(entry: Entry, typed: list[str]) -> list[str]:
        listed = len(typed) > 1 and _split(typed[0]).content.endswith(":")
        return _with_comments(typed, [margin + line[2:] for line in entry_lines(entry, spread=listed)])

    edited = lines[: starts[0]]
    matcher = SequenceMatcher(None, _spelled(old), _spelled(new), autojunk=False)
    for kind, first, last, new_first, new_last in matcher.get_opcodes():
        fresh = list(new[new_first:new_last])
        for number in range(first, last):
            typed = lines[starts[number] : ends[number]]
            heir = next((at for at, entry in enumerate(fresh) if entry.rule == old[number].rule), None)
            if heir is None:
                edited += [*above[number], *_with_comments(typed, [])]
                continue
            edited += [line for entry in fresh[:heir] for line in retyped(entry, [])]
            edited += [*above[number], *(typed if kind == "equal" else retyped(fresh[heir], typed))]
            del fresh[: heir + 1]
        edited += [line for entry in fresh for line in retyped(entry, [])]
    return edited


def _split(line: str) -> _Line:
    for match in _QUOTED_OR_COMMENT.finditer(line):
        if match["comment"]:
            return _Line(line[: match.start()].rstrip(), match["comment"])
    return _Line(line.rstrip(), "")


def _with_comments(old: list[str], new: list[str]) -> list[str]:
    """The new lines with the old ones' comments: each beside the line that took its place, or else on its own."""
    typed = [_split(line) for line in old]
    if not any(line.comment for line in typed):
        return new
    was, now = (["".join(line.lower().split()) for line in lines] for lines in ([t.content for t in typed], new))
    merged = []
    for _, first, last, new_first, new_last in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        fresh = new[new_first:new_last]
        for number in range(first, last):
            content, comment = typed[number]
            if content and fresh:
                line = fresh.pop(0)
                merged.append(f"{line}  {comment}" if comment else line)
            elif comment:
                merged.append(old[number][: len(old[number]) - len(old[number].lstrip())] + comment)
        merged += fresh
    return merged
