"""What a setter asks of a new puzzle."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gridwright import limits
from gridwright.errors import PuzzleError, did_you_mean

SYMMETRIES = ("none", "rotational", "quarter", "mirror", "flip", "diagonal")
DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Wishes:
    """The options of `generate`, checked and in one spelling."""

    size: tuple[int, int] | None = None
    place: tuple[str, ...] | None = None
    keep: bool = False
    givens: int | None = None
    symmetry: str = "none"
    difficulty: str | None = None


def wishes_of(
    size: tuple[int, int] | str | None,
    place: Iterable[str] | str | None,
    keep: bool,
    givens: int | None,
    symmetry: str,
    difficulty: str | None,
) -> Wishes:
    """Raises PuzzleError for an option that cannot be used.

    >>> wishes_of("6", "Thermo, white_dot", False, None, "none", None).place
    ('thermo', 'white-dot')
    """
    if givens is not None and givens < 0:
        raise PuzzleError("The number of givens cannot be negative.")
    names = None
    if place is not None:
        typed = ",".join([place] if isinstance(place, str) else place)
        names = tuple(dict.fromkeys(re.findall(r"[^\s,]+", typed.lower().replace("_", "-"))))
        if not names:
            raise PuzzleError("No kind of clue is named to place.", suggestion="Name a rule, 'givens' or 'regions'.")
    level = None if difficulty is None else _one_of(difficulty, DIFFICULTIES, "difficulty")
    return Wishes(_size(size), names, keep, givens, _one_of(symmetry, SYMMETRIES, "symmetry"), level)


def _size(size: tuple[int, int] | str | None) -> tuple[int, int] | None:
    if isinstance(size, str):
        match = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[x×*]\s*([0-9]{1,4})\s*)?", size.lower())
        if not match:
            raise PuzzleError(f"'{size[:40]}' is not a size.", suggestion="Write rows and columns, such as 6x6.")
        size = int(match[1]), int(match[2] or match[1])
    if size and not all(1 <= side <= limits.GRID_SIDE for side in size):
        raise PuzzleError(f"A grid has from 1 to {limits.GRID_SIDE} rows and columns.")
    return size and (size[0], size[1])


def _one_of(typed: str, known: tuple[str, ...], what: str) -> str:
    if (word := typed.strip().lower()) not in known:
        advice = did_you_mean(word, known) or f"Choose {', '.join(known[:-1])} or {known[-1]}."
        raise PuzzleError(f"There is no {what} '{typed[:40]}'.", suggestion=advice)
    return word
