"""Exports a puzzle, once it is proved to have one solution."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridwright.budget import Budget
from gridwright.draw.rule_text import unworded
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.file.rewrite import standing_alone
from gridwright.file.storage import unwritable, write_atomically
from gridwright.formats.publication import Publication
from gridwright.formats.targets import check_folder, check_target, write_files
from gridwright.grid.board import Grid
from gridwright.grid.tilings import SQUARE
from gridwright.publish.formats import FORMATS
from gridwright.puzzle.document import Document
from gridwright.puzzle.wording import in_words
from gridwright.questions.result import Result
from gridwright.questions.solve import Verdict, solve

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

_SPOILER = "The walk-through gives the puzzle away. See that the portal's preview shows it folded up."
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
class Exported(Result):
    """A link, file or post; what its setter should know about it; and the files that go with it.

    `status` is the verdict on the puzzle, or None where none was needed.
    """

    format: str
    text: str
    notes: tuple[str, ...] = ()
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    status: str | None = None
    source: str | None = field(default=None, repr=False, compare=False)  # the path that the puzzle was read from

    def __str__(self) -> str:
        return self.text

    def as_json(self) -> dict[str, object]:
        return {"format": self.format, "text": self.text, "notes": list(self.notes), "status": self.status}

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> list[Path]:
        """Write the text to a file or, for a post, all its files to a folder.

        A file that holds a puzzle is replaced only with `overwrite`.
        """
        check_export_target(path, self.format, self.model.document if self.model else None, overwrite, [self.source])
        if not self.files:
            write_atomically(path, self.text + ("\r\n" if "\r\n" in self.text else "\n"))
            return [Path(path)]
        try:
            Path(path).mkdir(exist_ok=True)
        except OSError as error:
            raise unwritable(os.fspath(path), error) from None
        return write_files({Path(path, name): content for name, content in self.files.items()}, overwrite=overwrite)


def check_export_target(
    path: str | os.PathLike[str], to: str, puzzle: Document | None, overwrite: bool, inputs: Sequence[str | None]
) -> None:
    """Raise PuzzleError, before any work is done, if such an export of the puzzle cannot be saved there."""
    if not FORMATS[to].files:
        check_target(path, overwrite=overwrite, inputs=inputs, link_to=puzzle if FORMATS[to].write else None)
        return
    check_folder(path)
    for name in FORMATS[to].files if os.path.isdir(path) else ():
        check_target(Path(path, name), overwrite=overwrite, inputs=inputs)


def export(
    model: Model,
    to: str,
    budget: Budget | None = None,
    *,
    solution: bool = True,
    force: bool = False,
    example: Model | bool = True,
    with_notes: bool = False,
    walkthrough: bool = False,
) -> Exported:
    """The puzzle in one of FORMATS. Without `solution`, a link has no answer check.

    A puzzle that is not proved unique raises NotProved; with `force` it is exported, with no answer check.
    A post's worked `example` is generated, unless it is a puzzle of the setter's own, or False.
    The file's `notes` are the setter's own, and open a post only if `with_notes` is true.
    With `walkthrough`, a post ends in the main ideas of the solve path, as a spoiler.

    >>> from gridwright import load
    >>> export(load("size: 4x4\\nrules: [sudoku]").model(), "penpa")
    Traceback (most recent call last):
    gridwright.publish.exporting.NotProved: Not exported: this puzzle has more than one solution. ...
    """
    if to not in FORMATS:
        hint = did_you_mean(to, FORMATS) or f"Choose from: {', '.join(FORMATS)}."
        raise PuzzleError(f"There is no export format '{to[:40]}'.", suggestion=hint)
    budget = budget or Budget()
    write = FORMATS[to].write
    if write is None:
        return Exported(to, _file(model, budget), model=model)
    _check_board(model.grid, to)
    if model.document.trials:
        raise PuzzleError("A puzzle with trial entries cannot be exported.", suggestion="Make them givens first.")
    verdict = solve(model, budget, details=False)
    proved = verdict.status == "unique"
    if not (proved or force):
        raise refusal(verdict, "Not exported: this puzzle", "Mend it, or insist with --force.")
    notes = list(_cautions(model, verdict))
    # The proof may have found that a rule was misread, and a link must not claim more when it is opened again.
    judged = replace(model, document=replace(model.document, unread=verdict.unread)) if verdict.unread else model
    code, preface = (verdict.code or "") * proved, model.document.notes if with_notes else ""
    publication = Publication(judged, verdict.solution, code, checked=proved and solution, preface=preface)
    if to == "lmd" and example:
        publication = replace(publication, example=_example(publication, example, budget))
        if publication.example is None:
            notes.append("No smaller puzzle under these rules was found in time. Give one of yours with --example.")
    if to == "lmd" and walkthrough:
        publication = replace(publication, walkthrough=_walkthrough(model, budget))
        notes.append(_SPOILER if publication.walkthrough else "The post has no walk-through: no whole path was found.")
    written = write(publication)
    return Exported(to, written.text, (*notes, *written.notes), written.files, str(verdict.status), model=model)


def _check_board(grid: Grid, to: str) -> None:
    """Refuse a board that the format cannot hold, before any time goes into a proof."""
    kinds = {"hexagons": grid.tiling is not SQUARE, "a board that wraps": grid.wrap, "several grids": grid.subgrids}
    if lacking := [kind for kind in FORMATS[to].lacks if kinds[kind]]:
        others = [name for name in ("sudokupad", "penpa") if not any(kinds[kind] for kind in FORMATS[name].lacks)]
        summary = FORMATS[to].summary.partition(",")[0]
        cause = f"{summary[0].upper()}{summary[1:]} cannot hold {lacking[0]}."
        raise PuzzleError(cause, suggestion=f"Export to {' or '.join(others)} instead.")


def _walkthrough(model: Model, budget: Budget) -> tuple[tuple[int, str], ...]:
    from gridwright.questions.explain.path import explain

    path = explain(model, budget.part(share=0.8))
    return tuple(line for paragraph in path.walkthrough(brief=True) for line in paragraph.lines) if path.solved else ()


def _file(model: Model, budget: Budget) -> str:
    document = model.document
    if document.stored:  # a file has no stored solution, so it must keep the news that the reading rules it out
        document = replace(document, unread=solve(model, budget, details=False).unread)
    return standing_alone(document).rstrip("\r\n")


def _doubt(verdict: Verdict) -> str:
    return "has constraints that were not read" if verdict.unread else _DOUBTS[verdict.status]


def refusal(verdict: Verdict, subject: str, advice: str) -> NotProved:
    error = NotProved(f"{subject} {_doubt(verdict)}.", suggestion=advice)
    error.status, error.unread = str(verdict.status), bool(verdict.unread)
    return error


def _cautions(model: Model, verdict: Verdict) -> Iterator[str]:
    if verdict.status != "unique":
        yield f"This puzzle {_doubt(verdict)}, so it is exported with no answer check and no solution code."
    if verdict.unread:
        yield "What was not read is drawn only as far as the puzzle has decorations for it."
    if silent := unworded(model):
        yield f"The rule text cannot explain {in_words(tuple(silent))}: give each a docstring."


def _example(puzzle: Publication, example: Model | bool, budget: Budget) -> Publication | None:
    if isinstance(example, bool):
        from gridwright.publish.example import small_example

        return small_example(puzzle, budget)
    verdict = solve(example, budget)
    if verdict.status != "unique":
        raise refusal(verdict, "Not exported: the example", "Mend it, or leave it out.")
    return Publication(example, verdict.solution, hidden=verdict.hidden)
