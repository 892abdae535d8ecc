"""A booklet to print: the rules with a worked example, the puzzles, and their solutions."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gridwright.budget import Budget, OutOfTime
from gridwright.compile.build import build
from gridwright.draw.printing import Booklet, booklet_pdf
from gridwright.draw.scene import scene
from gridwright.draw.svg import Scene
from gridwright.formats.publication import Publication
from gridwright.publish.example import small_example
from gridwright.puzzle.document import Document
from gridwright.questions.explain.path import explain
from gridwright.questions.explain.step import STARTS
from gridwright.questions.generate.making import CREDIT
from gridwright.questions.solve import solve

_STEPS = 5  # of the example's path
_ROOM = 2600  # characters that fit on the front page beside its pictures


class Entry(NamedTuple):
    """A puzzle with one solution."""

    document: Document
    stars: int


def booklet(entries: Sequence[Entry], budget: Budget) -> bytes:
    """The PDF of puzzles under one ruleset, in that order. Only the example is left out if the time is up."""
    puzzles = [_solved(entry.document) for entry in entries]
    # A puzzle may lack a kind of clue that the others have, so the fullest rules are given, and what they leave out.
    fullest = max(puzzles, key=lambda puzzle: len(puzzle.rules))
    rules = list(fullest.rules)
    known = {clue.rule for clue in fullest.model.clues}
    for puzzle in puzzles:
        if new := {clue.rule for clue in puzzle.model.clues if clue.definition} - known:
            rules += [paragraph for paragraph in puzzle.rules if paragraph not in rules]
            known |= new
    example = None
    with suppress(OutOfTime):
        example = small_example(fullest, budget)
    document, count = entries[0].document, len(entries)
    notes = " ".join(line for line in document.notes.splitlines() if line.startswith(CREDIT))
    return booklet_pdf(
        Booklet(
            title=document.title or "Puzzles",
            subtitle=f"{count} puzzles, from easy to hard" if count > 1 else "",
            rules=rules,
            example=_scenes(example) if example else (),
            steps=_first_steps(example, _ROOM - sum(map(len, rules)), budget) if example else (),
            credit=f"Each puzzle has one solution. Made with Gridwright{''.join(notes.partition(',')[1:]) or '.'}",
            puzzles=[(entry.stars, *_scenes(puzzle)) for entry, puzzle in zip(entries, puzzles, strict=True)],
        )
    )


def _solved(document: Document) -> Publication:
    model = build(document)
    verdict = solve(model, details=False)
    return Publication(model, verdict.solution, hidden=verdict.hidden)


def _scenes(puzzle: Publication) -> tuple[Scene, Scene]:
    return scene(puzzle.model, key=False), scene(puzzle.model, puzzle.solution, hidden=puzzle.hidden, key=False)


def _first_steps(example: Publication, room: int, budget: Budget) -> list[str]:
    found: list[str] = []
    with suppress(OutOfTime):
        steps = [step.text for step in explain(example.model, budget).steps if step.technique not in STARTS]
        for text in steps[:_STEPS]:
            if (room := room - len(text)) < 0 and found:
                break
            found.append(text)
    return ["One way to begin is this, where r2c3 means row 2, column 3.", *found] if found else []
