"""How many solutions have each candidate, as colours on the grid."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import log

from gridwright.draw.colours import ANSWER, BLACK, SHADE, WHITE, mixed
from gridwright.draw.marks import Fill, Level, Mark, Text
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg
from gridwright.grid.cells import Cell
from gridwright.puzzle.layers import EMPTY, SHADED, Role
from gridwright.puzzle.model import Model
from gridwright.questions.count import ByCandidate, count
from gridwright.questions.phrases import roughly
from gridwright.workbench.question import Question
from gridwright.workbench.requests import Answer

_SECONDS = 4
_RAREST = 12
_FEW, _MANY = "#ff8a3d", "#eef4fd"


def counts(question: Question) -> Answer:
    """The number of solutions in words, the picture, and the candidates that the fewest solutions have."""
    model = question.model
    found = count(model, question.budget.part(_SECONDS), candidates=True, estimated=True)
    if found.estimate is not None:
        total = f"About {roughly(found.estimate, found.error or 0)}"
    else:
        total = f"{found.count:,}" if found.complete else f"At least {found.count:,}"
    answer: Answer = {"total": total, "count": found.count, "exact": found.complete, "rarest": []}
    if not found.candidates or not (found.complete or found.estimate):  # a part of the count would favour a corner
        return answer
    digits = found.candidates.get("digits", {})
    entries = [(n, cell, token) for cell, some in digits.items() if len(some) > 1 for token, n in some.items()]
    rarest = [entry for entry in sorted(entries) if entry[2] != EMPTY][:_RAREST] if found.complete else []
    answer["rarest"] = [{"cell": str(cell), "digit": token, "count": n} for n, cell, token in rarest]
    return answer | {"picture": _picture(model, found.candidates)}


def _picture(model: Model, tallies: ByCandidate) -> str:
    pencil = {name: {cell: list(some) for cell, some in cells.items()} for name, cells in tallies.items()}
    for cell in model.document.givens:
        pencil.get("digits", {}).pop(cell, None)
    whole = scene(model, None, candidates=pencil, key=False)
    written, shaded = model.main(Role.VALUE), model.main(Role.SHADE)
    marks = list(_heated(whole.marks, tallies.get(written.name, {}) if written else {}))
    for cell, some in tallies.get(shaded.name, {}).items() if shaded else ():
        grey = mixed(WHITE, SHADE, some.get(SHADED, 0) / sum(some.values()))
        marks.insert(0, Mark(Fill((cell,), grey), Level.TINT, "highlight"))
    return svg(replace(whole, marks=tuple(sorted(marks, key=lambda mark: mark.level))))


def _heated(marks: tuple[Mark, ...], tallies: Mapping[Cell, Mapping[str, int]]) -> Iterator[Mark]:
    """Each open candidate gets a patch, from hot for the fewest solutions to pale for the most."""
    sizes = [log(n) for some in tallies.values() if len(some) > 1 for n in some.values()]
    most = max(sizes, default=0)
    least = max(min(sizes, default=0), most - log(1000))
    for mark in marks:
        text = mark.figure
        if mark.role == "candidates" and isinstance(text, Text) and text.at.cell in tallies:
            some = tallies[text.at.cell]
            if len(some) > 1 and text.text in some:
                # A span of less than a doubling is noise or of no use, so it is not stretched over the whole scale.
                heat = min(1, (most - log(some[text.text])) / max(most - least, log(2)))
                colour = BLACK if heat > 0.5 else ANSWER
                mark = mark._replace(figure=text._replace(patch=mixed(_MANY, _FEW, heat), colour=colour))
        yield mark
