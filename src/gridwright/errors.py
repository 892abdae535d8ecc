"""The one error type for bad input, and the place that it points to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Place(NamedTuple):
    """A spot in the user's text. Lines and columns count from 1; `text` is that whole line, for the caret."""

    file: str | None = None
    line: int | None = None
    column: int | None = None
    text: str | None = None

    def __str__(self) -> str:
        return ", ".join(part for part in (self.file, self.line and f"line {self.line}") if part)


NOWHERE = Place()


class PuzzleError(Exception):
    """Input that cannot be used: what is wrong, where, and what to try.

    >>> print(PuzzleError("There is no rule 'sudoko'.", Place("a.yaml", 3), "Did you mean 'sudoku'?"))
    a.yaml, line 3: There is no rule 'sudoko'. Did you mean 'sudoku'?
    """

    def __init__(self, cause: str, place: Place = NOWHERE, suggestion: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place
        self.suggestion = suggestion

    @property
    def line(self) -> int | None:
        return self.place.line

    @property
    def message(self) -> str:
        """The cause and the suggestion, without the place."""
        return f"{self.cause} {self.suggestion}" if self.suggestion else self.cause

    def about(self, rule: str) -> PuzzleError:
        """This error, with the rule named if it arose in the catalogue, where it has no line."""
        if self.place.line is None:
            self.cause = self.cause.replace("This needs", f"'{rule}' needs")
        return self

    def at(self, place: Place) -> PuzzleError:
        """This error, put at `place` unless it already has a line."""
        if self.place.line is None:
            self.place = place._replace(file=place.file or self.place.file)
        elif self.place.file is None:
            self.place = self.place._replace(file=place.file)
        return self

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if str(self.place) else self.message

    def __reduce__(self) -> tuple[type[PuzzleError], tuple[str, Place, str | None]]:
        return type(self), (self.cause, self.place, self.suggestion)


class InternalError(RuntimeError):
    """Two parts of Gridwright that must agree do not. It is a bug in Gridwright, and no verdict is given."""

    def for_user(self) -> PuzzleError:
        """The error that every door reports in place of an answer."""
        return PuzzleError(f"Internal error, so there is no verdict. {self}", suggestion="Please report this.")


class Notice(NamedTuple):
    """A warning: the input is usable, but may not say what its writer meant."""

    message: str
    place: Place = NOWHERE

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if str(self.place) else self.message


def did_you_mean(typed: str, known: Iterable[str], also: Mapping[str, Iterable[str]] | None = None) -> str | None:
    """A suggestion naming the known word nearest to `typed`, if any is near. `also` has the other names of some.

    >>> did_you_mean("kropky", ["arrow"], {"white-dot": ["Kropki"], "black-dot": ["Kropki"]})
    "Did you mean 'white-dot' or 'black-dot'?"
    """
    from difflib import get_close_matches

    meant: dict[str, list[str]] = {}
    for name, others in (also or {}).items():
        for other in others:
            meant.setdefault(other.lower().replace(" ", "-"), []).append(name)
    meant |= {name: [name] for name in known}
    nearest = get_close_matches(typed[:100], meant, n=1, cutoff=0.6)
    if not nearest:
        return None
    return "Did you mean " + " or ".join(f"'{name}'" for name in meant[nearest[0]]) + "?"
