"""Makes the worked example of a post: a small puzzle under the same rules, proved and checked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from gridwright.budget import Budget, OutOfTime
from gridwright.errors import PuzzleError
from gridwright.formats.publication import Publication
from gridwright.questions.generate import generate, wishes_of
from gridwright.questions.solve import solve

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

_SEED = 7919  # not one that a setter is likely to have used for the puzzle itself
_SIDES = (4, 5, 6, 7, 8)
_SECONDS = 30  # for all sizes together
_SECONDS_EACH = 10
_FRACTIONS = {2: "half|halves", 3: "thirds?", 4: "quarters?"}


def _sizes(model: Model) -> Iterator[tuple[int, int]]:
    """Small sizes first. The puzzle's own is the last resort, if it is small itself."""
    height, width = model.grid.height, model.grid.width
    yield from ((side, side) for side in _SIDES if side * side < height * width)
    if max(height, width) <= 9:
        yield height, width


def _lessons(puzzle: Publication) -> set[str]:
    """What a puzzle can teach: its rules and, if it has any, what an empty cell does."""
    empty = "." in (token for cell, token in puzzle.tokens.get("digits", {}).items() if cell in puzzle.model.grid)
    return {clue.rule for clue in puzzle.model.clues if clue.rule != "givens"} | ({"."} if empty else set())


def _makes_sense(example: Publication, puzzle: Publication) -> bool:
    """Whether the example's digits can be split as its rules say, and include those that its rules name."""
    digits, said = example.model.digits, " ".join(example.rules).lower()
    if digits == puzzle.model.digits:
        return True
    parts = [count for count, words in _FRACTIONS.items() if re.search(rf"\b({words}) of the digits", said)]
    named = {int(number) for number in re.findall(r"(?<!sum to )(?<![\dx])\d\d?(?![\dx])", said)}
    lacking = named & set(puzzle.model.digits) - set(digits)
    return not lacking and not any(len(digits) % count for count in parts)


def small_example(puzzle: Publication, budget: Budget) -> Publication | None:
    """The smallest example that teaches all that the puzzle uses; failing that, the one that teaches most."""
    search = budget.part(_SECONDS, share=0.8)  # the post's pictures take the rest
    found: list[Publication] = []
    with suppress(OutOfTime):
        for size in _sizes(puzzle.model):
            search.check(f"making a {size[0]}x{size[1]} example")
            made = _attempt(puzzle.model, size, search)
            # An example must not give the answer away.
            if made and made.tokens != puzzle.tokens and _makes_sense(made, puzzle):
                found.append(made)
                if _lessons(made) >= _lessons(puzzle):
                    break
    return max(found, key=lambda made: len(_lessons(made) & _lessons(puzzle)), default=None)


def _attempt(model: Model, size: tuple[int, int], budget: Budget) -> Publication | None:
    with suppress(PuzzleError, OutOfTime):  # the rules may make no sense at this size
        made = generate(model.document, _SEED, wishes_of(size, difficulty="easy"), budget.part(_SECONDS_EACH)).model
        # Sudoku has no boxes at a prime size, and would show as a plain Latin square.
        if made and bool(made.outlines) == bool(model.outlines):
            verdict = solve(made, budget.overtime())
            if verdict.status == "unique":
                return Publication(made, verdict.solution, hidden=verdict.hidden)
    return None
