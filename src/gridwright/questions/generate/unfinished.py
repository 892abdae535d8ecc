"""What a half-made puzzle can still be given, and what it must be given before it has any solution."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.errors import PuzzleError
from gridwright.puzzle.document import Document
from gridwright.puzzle.model import Model
from gridwright.questions.generate.kinds import REGIONS, Kind
from gridwright.questions.generate.layout import blank_draft
from gridwright.questions.generate.open_marks import with_open_marks
from gridwright.questions.generate.plan import plans, sample_layout
from gridwright.questions.generate.template import template_of
from gridwright.questions.generate.wishes import Wishes
from gridwright.solver.session import Session

_EFFORT = 20_000  # conflicts


def placeable(document: Document, budget: Budget) -> list[str]:
    """The kinds of clue that can be added while those of the document are kept, as `generate` names them.

    >>> from gridwright.file import parse
    >>> placeable(parse.read("size: 4x4\\nrules: [sudoku, cage: []]"), Budget())
    ['cage', 'givens']
    """
    found = template_of(document, (), budget)
    kinds = [kind for kind in found.kinds if not (kind.spot == "Strokes" and kind.samples)]
    others = any(kind.layer in (None, "digits") for kind in kinds) or found.document.regions
    names = [kind.name for kind in kinds if kind.layer in (None, "digits") or kind.samples or not others]
    return list(dict.fromkeys([*names, *([REGIONS] if sample_layout(document) else [])]))


class Lack(NamedTuple):
    """Why a puzzle has no solution. With neither field, nothing is known but that its clues clash."""

    kinds: tuple[str, ...] = ()  # more clues of these kinds would give it one
    looser: Model | None = None  # the puzzle with any more clues allowed, if that has none either


def lack_of(document: Document, budget: Budget) -> Lack:
    """What a puzzle without a solution lacks. Adding a clue can help only where the absence of one says something.

    >>> from gridwright.file import parse
    >>> lack_of(parse.read("size: 4x4\\nrules: [shikaku, group-size: {r1c1: 2}]"), Budget()).kinds
    ('group-size',)
    """
    try:
        if sample_layout(document):  # no rule of regions is meant for a single one
            return Lack((REGIONS,))
        plan = plans(document, Wishes(keep=True), budget)[0]
        kinds = [kind for kind in plan.kinds if kind.absence_matters or kind.all_given]
        if not kinds:
            return Lack()
        compiled, presence = with_open_marks(blank_draft(plan, Random(0)), budget)
    except PuzzleError:  # some kind of clue cannot be placed by the generator
        return Lack()
    model = compiled.model
    session = Session(model, budget)
    switches = {piece: session.holds(test) for piece, test in presence.items()}
    if not (found := session.solve((), _EFFORT)):
        return Lack(looser=None if found is None else model)
    if len(kinds) == 1:
        return Lack((kinds[0].name,))
    needed: list[Kind] = []
    absent: list[int] = []
    for kind in (kind for kind in kinds if kind.absence_matters):
        none = [-switch for piece, switch in switches.items() if piece.kind is kind]
        if session.solve([*absent, *none], _EFFORT):
            absent += none
        else:
            needed.append(kind)
    return Lack(tuple(kind.name for kind in needed or [kind for kind in kinds if kind.all_given]))
