"""Exports a puzzle, once it is proved to have one solution."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridwright.analysis.solve import Verdict, solve
from gridwright.budget import Budget
from gridwright.draw.rule_text import unworded
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.formats import writer
from gridwright.formats.exports import FORMATS
from gridwright.formats.exports.publication import Publication, listed
from gridwright.formats.storage import unwritable, write_atomically

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

_DOUBTS = {
    "multiple": "has more than one solution",
    "none": "has no solution",
    "unknown": "was not proved to have one solution before time ran out",
}


class NotProved(PuzzleError):
    """The refusal to export a puzzle that is not proved unique. `status` is its verdict."""

    status = "unknown"
    unread = False


@dataclass(frozen=True)
class Exported:
    """A link, file or post; what its setter should know about it; and the files that go with it.

    `status` is the verdict on the puzzle, or None where none was needed.
    """

    format: str
    text: str
    notes: tuple[str, ...] = ()
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    status: str | None = None

    def __str__(self) -> str:
        return self.text

    def as_json(self) -> dict[str, object]:
        return {"format": self.format, "text": self.text, "notes": list(self.notes), "status": self.status}

    def save(self, path: str | os.PathLike[str]) -> list[Path]:
        """Write the text to a file or, for a post, all its files to a folder."""
        if not self.files:
            write_atomically(path, self.text + "\n")
            return [Path(path)]
        try:
            Path(path).mkdir(exist_ok=True)
        except OSError as error:
            raise unwritable(os.fspath(path), error) from None
        for name, content in self.files.items():
            write_atomically(Path(path, name), content)
        return [Path(path, name) for name in self.files]


def export(
    model: Model,
    to: str,
    budget: Budget | None = None,
    *,
    solution: bool = True,
    force: bool = False,
    example: Model | bool = True,
) -> Exported:
    """The puzzle in one of FORMATS. Without `solution`, a link has no answer check.

    A puzzle that is not proved unique raises NotProved; with `force` it is exported, with no answer check.
    A post's worked `example` is generated, unless it is a puzzle of the setter's own, or False.

    >>> from gridwright import load
    >>> export(load("size: 4x4\\nrules: [sudoku]").model(), "penpa")
    Traceback (most recent call last):
    gridwright.publish.exporting.NotProved: Not exported: this puzzle has more than one solution. ...
    """
    if to not in FORMATS:
        hint = did_you_mean(to, FORMATS) or f"Choose from: {', '.join(FORMATS)}."
        raise PuzzleError(f"There is no export format '{to[:40]}'.", suggestion=hint)
    budget = budget or Budget()
    if not FORMATS[to].played:
        return Exported(to, _file(model, budget))
    if model.document.trials:
        raise PuzzleError("A puzzle with trial entries cannot be exported.", suggestion="Make them givens first.")
    verdict = solve(model, budget, details=False)
    proved = verdict.status == "unique"
    if not (proved or force):
        raise _refusal(verdict, "Not exported: this puzzle", "Mend it, or insist with --force.")
    notes = list(_cautions(model, verdict))
    publication = Publication(model, verdict.solution, (verdict.code or "") * proved, checked=proved and solution)
    if to == "lmd" and example:
        publication = replace(publication, example=_example(publication, example, budget))
        if publication.example is None:
            notes.append("No smaller puzzle under these rules was found in time. Give one of yours with --example.")
    written = FORMATS[to].write(publication)
    return Exported(to, written.text, (*notes, *written.notes), written.files, str(verdict.status))


def _file(model: Model, budget: Budget) -> str:
    document = model.document
    if document.stored:  # a file has no stored solution, so it must keep the news that the reading rules it out
        document = replace(document, unread=solve(model, budget, details=False).unread)
    return writer.write(document).rstrip("\n")


def _doubt(verdict: Verdict) -> str:
    return "has constraints that were not read" if verdict.unread else _DOUBTS[verdict.status]


def _refusal(verdict: Verdict, subject: str, advice: str) -> NotProved:
    error = NotProved(f"{subject} {_doubt(verdict)}.", suggestion=advice)
    error.status, error.unread = str(verdict.status), bool(verdict.unread)
    return error


def _cautions(model: Model, verdict: Verdict) -> Iterator[str]:
    if verdict.status != "unique":
        yield f"This puzzle {_doubt(verdict)}, so it is exported with no answer check and no solution code."
    if verdict.unread:
        yield "What was not read is not drawn either."
    if silent := unworded(model):
        yield f"The rule text cannot explain {listed(silent)}: give each a docstring."


def _example(puzzle: Publication, example: Model | bool, budget: Budget) -> Publication | None:
    if isinstance(example, bool):
        from gridwright.publish.example import small_example

        return small_example(puzzle, budget)
    verdict = solve(example, budget)
    if verdict.status != "unique":
        raise _refusal(verdict, "Not exported: the example", "Mend it, or leave it out.")
    return Publication(example, verdict.solution, hidden=verdict.hidden)
