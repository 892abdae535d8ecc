"""What an import left unread: its marks in groups that look alike, each of which can be given a rule."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from gridwright.errors import PuzzleError
from gridwright.file.write import sections_of
from gridwright.formats.drawn.groups import Group, described, groups_of
from gridwright.formats.drawn.looks import colour_of
from gridwright.puzzle.document import Document, DrawnMark, Entry
from gridwright.puzzle.entries import find_rule, own_definitions
from gridwright.workbench.requests import Answer

# For the type that a group's marks have by themselves, the types that can take them too.
_ALSO = {"Line": ["Cells", "Edge"], "Cell": ["Cells", "Point"], "Edge": ["Point"], "Corner": ["Vertex", "Point"]}
_ALSO |= {"Cells": ["Line", "Cell"]}


def _marks(document: Document) -> list[DrawnMark]:
    return [mark for item in document.unread for mark in item.marks]


def unread_outline(document: Document) -> Answer:
    """The `groups` of marks, and the `others`: sentences of the rules and the like."""
    marks, taken = _marks(document), own_definitions(document).keys()
    name = next(name for n in range(1, len(taken) + 2) if (name := f"my_rule_{n}".removesuffix("_1")) not in taken)
    groups = []
    for number, group in enumerate(groups_of(marks)):
        place = group.parameters.split(",")[0].split(": ")[1]
        groups.append(
            {
                "number": number,
                "look": group.look,
                "count": len(group.numbers),
                "cells": " ".join(dict.fromkeys(str(cell) for n in group.numbers for cell in marks[n].cells)),
                "colour": colour_of(marks[group.numbers[0]]).code,
                "places": [place, *_ALSO.get(place, [])],
                "sample": _sample(group, name),
            }
        )
    others = [{"number": n, **item.as_json()} for n, item in enumerate(document.unread) if not item.marks]
    return {"groups": groups, "others": others}


def _sample(group: Group, name: str) -> str:
    """A rule that takes the group, for the setter to change."""
    place = group.parameters.partition(":")[0]
    cells = "near(c)" if place == "c" else place
    text, claim = "The digits here sum to an even number.", f"sum(value[{cells}]) % 2 == 0"
    if "n: int" in group.parameters:
        text, claim = "The digits here sum to the number.", f"sum(value[{cells}]) == n"
    return f'{group.heading(name)}\n    "{text}"\n    assert {claim}\n'


def _group(document: Document, number: int, look: str) -> Group:
    groups = groups_of(_marks(document))
    if not 0 <= number < len(groups) or groups[number].look != look:
        raise PuzzleError("Those marks are no longer there.")
    return groups[number]


def give_rule(document: Document, *, group: int, look: str, rule: str) -> Document:
    """The rule with a clue for each mark of the group, and those marks read."""
    from gridwright.formats.drawn.taking import Taking

    marks, chosen = _marks(document), _group(document, group, look)
    found = find_rule(rule, own_definitions(document))
    entry = Entry(found.name, {found.parameters[0].name: look} if found.parameters else None)
    taking = Taking(replace(document, rules=(*document.rules, entry)), marks, chosen.numbers, len(document.rules))
    if not found.parameters:
        taking.take_what_is_drawn_anyway()
    left = taking.left()
    if all(left[number] == (marks[number],) for number in chosen.numbers):
        takes = ", ".join(f"{name}: {kind}" for name, kind, _ in found.parameters)
        advice = f"It takes ({takes}) with all that it draws, and they show ({chosen.parameters})."
        raise PuzzleError(f"'{found.name}' does not fit the {look}.", suggestion=advice)
    return _with_left(replace(document, rules=taking.rules), left, drawn=False)


def leave_as_decoration(document: Document, *, group: int, look: str) -> Document:
    chosen = _group(document, group, look).numbers
    left = [() if number in chosen else (mark,) for number, mark in enumerate(_marks(document))]
    return _with_left(document, left, drawn=True)


def vouch(document: Document, *, number: int, text: str) -> Document:
    """Without an unread item, such as a sentence that the setter's rules now state."""
    if not 0 <= number < len(document.unread) or document.unread[number].text != text:
        raise PuzzleError("That is no longer listed.")
    return replace(document, unread=document.unread[:number] + document.unread[number + 1 :])


def _with_left(document: Document, left: Sequence[tuple[DrawnMark, ...]], drawn: bool) -> Document:
    """With only these marks unread. The others lose their names and, unless they stay `drawn`, their decorations."""
    rests, unread, gone = iter(left), [], set()
    for item in document.unread:
        marks = tuple(mark for _ in item.marks for mark in next(rests))
        if marks == item.marks:
            unread.append(item)
        elif marks:
            unread.append(item._replace(text=described(marks), marks=marks))
        elif item.name:
            gone.add(item.name)
    sections = sections_of(document)
    in_use = set(re.findall(r"\w+", " ".join(sections["rules"] + sections["define"]).replace("-", "_")))
    decorations = [each._replace(mark="") if drawn and each.mark in gone else each for each in document.decorations]
    return replace(
        document,
        unread=tuple(unread),
        marks={name: cells for name, cells in document.marks.items() if name not in gone or name in in_use},
        decorations=tuple(each for each in decorations if each.mark not in gone),
    )
