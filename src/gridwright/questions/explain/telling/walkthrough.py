"""A path as a solver would write it up: the ideas in full, and what follows from each in one line."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gridwright.puzzle.layers import EMPTY
from gridwright.questions.explain.step import STARTS, Step
from gridwright.questions.phrases import listed

_PAGE = 2600  # characters, for the ideas of a brief walk-through
_MOST_IDEAS = 12
_IDEA = 4.0  # hardness. An easier step is routine.
_MOST_NAMED = 6  # cells, in a line of a brief one


class Paragraph(NamedTuple):
    """The steps at the positions `first` to `last`. Each line comes after how deep it lies in cases."""

    first: int
    last: int
    lines: Sequence[tuple[int, str]]

    @property
    def label(self) -> str:
        return f"{self.first + 1}" if self.first == self.last else f"{self.first + 1}-{self.last + 1}"


def in_full(steps: Sequence[Step]) -> list[Paragraph]:
    """Every step, but singles that follow each other share a line."""
    found = []
    for are_singles, run in groupby(enumerate(steps), lambda entry: entry[1].is_single):
        some = list(run)
        if are_singles and len(some) > 1:
            entries = ", ".join(_entry(step) for _, step in some)
            found.append(Paragraph(some[0][0], some[-1][0], [(0, f"Singles: {entries}.")]))
        else:
            found += [Paragraph(at, at, list(step.lines())) for at, step in some]
    return found


def _entry(single: Step) -> str:
    """As in "r1c2=4", or "the second digit at r1c2=4"."""
    conclusion = single.text.split(":")[0].replace(" is ", "=")
    return conclusion[:1].lower() + conclusion[1:]


def in_brief(steps: Sequence[Step], wanted: Collection[int | None], solved: bool) -> list[Paragraph]:
    """The `wanted` steps and the hardest of the others, on about a page. Those between are only summed up."""
    shown = _ideas(steps, {at for at in wanted if at is not None and not steps[at].is_single})
    found = []
    for is_shown, run in groupby(range(len(steps)), shown.__contains__):
        some = list(run)
        if is_shown:
            found += [Paragraph(at, at, list(steps[at].lines()) if shown[at] else [(0, steps[at].text)]) for at in some]
        elif told := [steps[at] for at in some if steps[at].technique not in STARTS]:
            ending = solved and some[-1] == len(steps) - 1
            found.append(Paragraph(some[0], some[-1], [(0, _summary(told, ending))]))
    return found


def _ideas(steps: Sequence[Step], wanted: set[int]) -> dict[int, bool]:
    """The positions of the steps to show, each with whether there is room for its cases."""
    ideas = [at for at, step in enumerate(steps) if step.hardness >= _IDEA and not step.is_single]
    shown, room = dict[int, bool](), _PAGE
    for at in [*sorted(wanted), *sorted(ideas, key=lambda at: -steps[at].hardness)]:
        lemma = [at - 1] * (at > 0 and steps[at - 1].is_lemma)
        for one in [*lemma, at, *[at + 1] * (steps[at].is_lemma and at + 1 < len(steps))]:
            if one not in shown and (at in wanted or (room > 0 and len(shown) < _MOST_IDEAS)):
                length = sum(len(text) + 20 for _, text in steps[one].lines())
                shown[one] = length < room / 3 or steps[one].is_lemma
                room -= length if shown[one] else len(steps[one].text)
    return shown


def _summary(steps: Sequence[Step], ending: bool) -> str:
    if len(steps) == 1 and not steps[0].cases and len(steps[0].text) < 100:
        return steps[0].text
    means = listed(dict.fromkeys(_means(steps)), most=4)
    if ending:
        return f"The rest follows from {means}."
    facts = [fact for step in steps for fact in step.facts if fact.holds]
    digits = [f"{fact.cell}={fact.token}" for fact in facts if fact.token.isdecimal() or fact.token == EMPTY]
    cells = list(dict.fromkeys(fact.cell for fact in facts))
    if not cells:
        return f"Narrow the candidates, by {means}."
    if all(fact.token.isdecimal() for fact in facts):
        return f"Then {means} give{'s' * (not means.endswith('s'))} {listed(digits, most=_MOST_NAMED)}."
    return f"Then {means} settle{'s' * (not means.endswith('s'))} {listed(cells, most=_MOST_NAMED)}."


def _means(steps: Sequence[Step]) -> Iterator[str]:
    for step in sorted(steps, key=lambda step: (step.is_single, -step.hardness)):
        if step.is_single:
            yield "singles"
        elif step.trial:
            yield "searches" if step.technique == "search" else "trials"
        elif step.technique.startswith(("naked", "hidden")):
            yield f"{step.technique.split()[1]}s"
        elif step.technique.endswith(("wing", "fish")):
            yield "wings and fish"
        else:
            yield _MEANS.get(step.technique, "the clues")


_MEANS = {
    "pointing": "pointing", "sees every place": "pointing", "total": "totals", "least and most": "totals",
    "chain": "short chains", "classes": "short chains", "equal cells": "equal cells", "same digits": "equal cells",
    "only way out": "ways out", "would cut off": "ways out", "shut in": "ways out", "every placing": "placings",
}  # fmt: skip
