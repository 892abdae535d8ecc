"""What a setter asks of a new puzzle."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gridwright import limits
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell, parse_cell
from gridwright.puzzle.document import LayerRows

SYMMETRIES = ("none", "rotational", "quarter", "mirror", "flip", "diagonal")
DIFFICULTIES = ("easy", "medium", "hard")
_STARS = {None: (2, 3), "easy": (1, 2), "medium": (3, 3), "hard": (4, 5)}


@dataclass(frozen=True)
class Wishes:
    """The options of `generate`, checked and in one spelling."""

    size: tuple[int, int] | None = None
    place: tuple[str, ...] | None = None
    keep: bool = False
    givens: int | None = None
    symmetry: str = "none"
    difficulty: str | None = None
    minimal: bool = False
    mix: tuple[tuple[str, float], ...] = ()  # the shares of those kinds under `place` that have one
    break_in: Cells = ()
    solution: tuple[tuple[str, tuple[str, ...]], ...] = ()  # the rows of each layer

    @property
    def stars(self) -> tuple[int, int]:
        """The fewest and the most that the puzzle should have."""
        return (1, 5) if self.minimal else _STARS[self.difficulty]


def wishes_of(
    size: tuple[int, int] | str | None = None,
    place: Iterable[str] | str | None = None,
    keep: bool = False,
    givens: int | None = None,
    symmetry: str = "none",
    difficulty: str | None = None,
    minimal: bool = False,
    break_in: Iterable[str] | str | None = None,
    solution: LayerRows | None = None,
) -> Wishes:
    """Raises PuzzleError for an option that cannot be used.

    >>> wishes = wishes_of(place="Thermo:3, white_dot")
    >>> wishes.place, wishes.mix
    (('thermo', 'white-dot'), (('thermo', 3.0),))
    """
    if givens is not None and givens < 0:
        raise PuzzleError("The number of givens cannot be negative.")
    if minimal and difficulty:
        cause = "A puzzle with no clue to spare is as hard as it turns out, so it cannot be given a difficulty."
        raise PuzzleError(cause, suggestion="Leave out one of the options.")
    shares = None if place is None else _shares(place)
    return Wishes(
        size=_size(size),
        place=None if shares is None else tuple(shares),
        keep=keep,
        givens=givens,
        symmetry=_one_of(symmetry, SYMMETRIES, "symmetry"),
        difficulty=None if difficulty is None else _one_of(difficulty, DIFFICULTIES, "difficulty"),
        minimal=minimal,
        mix=tuple((name, share) for name, share in (shares or {}).items() if share),
        break_in=tuple(map(_cell, _words(break_in or ()))),
        solution=tuple((name, tuple(rows)) for name, rows in (solution or {}).items()),
    )


def _words(typed: Iterable[str] | str) -> list[str]:
    return re.findall(r"[^\s,]+", re.sub(r"\s*:\s*", ":", ",".join([typed] if isinstance(typed, str) else typed)))


def _shares(place: Iterable[str] | str) -> dict[str, float | None]:
    found: dict[str, float | None] = {}
    for word in _words(place):
        name, colon, share = word.lower().replace("_", "-").partition(":")
        if colon and not (re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4})?", share) and float(share)):
            advice = "Write a number above 0, as in cage:3,thermo:1."
            raise PuzzleError(f"'{word[:40]}' does not give a share of the clues.", suggestion=advice)
        found[name] = float(share) if colon else None
    if not found:
        raise PuzzleError("No kind of clue is named to place.", suggestion="Name a rule, 'givens' or 'regions'.")
    return found


def _cell(name: str) -> Cell:
    if not (cell := parse_cell(name)):
        raise PuzzleError(f"The break-in '{name[:40]}' is not a cell.", suggestion="Name one, such as r1c1.")
    return cell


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
