"""The Python door: `load` a puzzle, then ask it what the commands ask. Each answer imports only what it needs."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from gridwright.budget import Budget, OutOfTime
from gridwright.errors import Notice
from gridwright.formats.read import read, rules_file
from gridwright.puzzle.document import Document, LayerRows

if TYPE_CHECKING:
    from gridwright.publish.exporting import Exported
    from gridwright.publish.pictures import Pictures
    from gridwright.puzzle.model import Model
    from gridwright.questions.audit import Audit
    from gridwright.questions.candidates import Candidates
    from gridwright.questions.check import Checked
    from gridwright.questions.count import Count
    from gridwright.questions.explain.hint import Hint
    from gridwright.questions.explain.path import Explanation
    from gridwright.questions.generate import Generated
    from gridwright.questions.result import Result
    from gridwright.questions.solve import Verdict

AnyResult = TypeVar("AnyResult", bound="Result")

Attempt: TypeAlias = str | os.PathLike[str] | LayerRows
"""A grid of digits or a file of layers, as text or as a path; or a mapping shaped like a solution."""

TimeLimit: TypeAlias = float | Budget | None
"""Seconds, no limit, or a Budget, which can also report progress and be cancelled."""


def load(
    source: str | os.PathLike[str],
    *,
    genre: str | None = None,
    rules: str | os.PathLike[str] | None = None,
    files: bool = True,
) -> Puzzle:
    """The puzzle in `source`: a puzzle file, another tool's link or a sudoku's digits, as text or as a path.

    `genre` names the rules of a Penpa+ link. `rules` is a file, or its text, whose rules take a link's marks.
    Pass `files=False` for text from strangers: the disk is then never read.
    Text that cannot be read raises PuzzleError here; a rule that cannot be used raises it at the first question.

    >>> load("size: 4x4\\nrules: [sudoku]").count().count
    288
    """
    document = read(source, files=files, genre=genre, rules=None if rules is None else rules_file(rules, files=files))
    return Puzzle(document, os.path.abspath(source) if files and os.path.isfile(source) else None)


def _budget(time_limit: TimeLimit) -> Budget:
    return time_limit if isinstance(time_limit, Budget) else Budget(time_limit)


def _picture(model: Model, result: Result) -> str:
    from gridwright.publish.notebook import picture_of

    return picture_of(model, result)


def _pictured(result: AnyResult) -> AnyResult:
    """The result, able to show itself in a notebook."""
    return replace(result, painter=_picture)


class Puzzle:
    """A puzzle, with a method for each command. Asking a question never changes it.

    Out of time, a method gives what it has. Only where it has nothing to give does it raise OutOfTime.
    """

    def __init__(self, document: Document, file: str | None = None) -> None:
        self._document, self._file = document, file
        self._model: Model | None = None

    def __repr__(self) -> str:
        title = f" {self._document.title!r}" if self._document.title else ""
        return f"<Puzzle{title} {self._document.grid}>"

    @property
    def document(self) -> Document:
        """What the file says, as plain data."""
        return self._document

    @property
    def warnings(self) -> tuple[Notice, ...]:
        """What may not say what its writer meant. Those about rules are known after the first question."""
        return tuple(dict.fromkeys((*self._document.notices, *(self._model.notices if self._model else ()))))

    def model(self, time_limit: TimeLimit = None) -> Model:
        """The puzzle's layers, clues and claims, built on first use. Raises OutOfTime if that takes too long."""
        if self._model is None:
            from gridwright.compile.build import build

            self._model = build(self._document, _budget(time_limit))
        return self._model

    def trying(self, *entries: str) -> Puzzle:
        """This puzzle with trial entries, typed as for `--try`. They count in every question and in no file.

        >>> load("size: 4x4\\nrules: [sudoku]").trying("r1c1=1", "r1c2!=2").count().count
        48
        """
        from gridwright.formats.trials import read_trial

        facts = (fact for entry in entries for fact in read_trial(entry, self._document.grid))
        return Puzzle(replace(self._document, trials=(*self._document.trials, *facts)), self._file)

    def solve(self, *, time_limit: TimeLimit = None) -> Verdict:
        """Whether there is one solution, several or none, with the solution and its code. Out of time is `unknown`.

        >>> verdict = load("1... ..2. .3.. ...4").trying("r1c2=3").solve()
        >>> print(verdict.status)
        none
        """
        from gridwright.questions.solve import Verdict, solve

        budget = _budget(time_limit)
        try:
            model = self.model(budget)
        except OutOfTime:
            return Verdict(unread=self._document.unread)
        return _pictured(solve(model, budget))

    def count(
        self,
        limit: int | None = None,
        *,
        candidates: bool = False,
        estimate: bool = False,
        time_limit: TimeLimit = None,
    ) -> Count:
        """How many answers there are. The count is not `complete` if it stopped at `limit` or ran out of time.

        With `candidates` it also counts the answers that have each. With `estimate`, answers that are too many to list
        are estimated.

        >>> counted = load("size: 4x4\\nrules: [sudoku]").count(limit=10)
        >>> counted.count, counted.complete
        (10, False)
        """
        from gridwright.questions.count import Count, count

        budget = _budget(time_limit)
        try:
            model = self.model(budget)
        except OutOfTime:
            return Count(0, False)
        return _pictured(count(model, budget, limit, candidates=candidates, estimated=estimate))

    def check(self, attempt: Attempt, *, time_limit: TimeLimit = None) -> Checked:
        """The clues that a filled or half-filled grid breaks.

        >>> load("size: 4x4\\nrules: [sudoku]").check("11.. .... .... ....").ok
        False
        """
        from gridwright.formats.attempt import read_attempt
        from gridwright.questions.check import check_attempt

        budget = _budget(time_limit)
        model = self.model(budget)
        return _pictured(check_attempt(model, read_attempt(attempt, model.grid, as_typed=model.read_as_typed), budget))

    def candidates(self, *, time_limit: TimeLimit = None) -> Candidates:
        """Every value that some solution has, in every layer.

        >>> load("12.. .... .... ....").candidates().as_json()["candidates"]["digits"]["r1c3"]
        ['3', '4']
        """
        from gridwright.questions.candidates import candidates

        budget = _budget(time_limit)
        return _pictured(candidates(self.model(budget), budget))

    def audit(self, *, time_limit: TimeLimit = None) -> Audit:
        """The clues that could go; with no solution, clues that clash; with several, what would settle it.

        >>> [clue.cells for clue in load("1..1 .2.. .... ....").audit().conflict if clue.rule == "givens"]
        [(r1c1,), (r1c4,)]
        """
        from gridwright.questions.audit import audit

        budget = _budget(time_limit)
        return _pictured(audit(self.model(budget), budget))

    def explain(self, *, time_limit: TimeLimit = None) -> Explanation:
        """The solve path, in the order in which a person would find it, and a difficulty.

        >>> load("1... ..2. .3.. ...4").explain().solved
        True
        """
        from gridwright.questions.explain.path import explain

        budget = _budget(time_limit)
        return _pictured(explain(self.model(budget), budget))

    def hint(self, attempt: Attempt, *, time_limit: TimeLimit = None) -> Hint:
        """The steps from a half-filled grid to its next entry, or its mistakes.

        >>> [fact.cell for fact in load("1... ..2. .3.. ...4").hint("14.. ..2. .3.. ...4").mistakes]
        [r1c2]
        """
        from gridwright.formats.attempt import read_attempt
        from gridwright.questions.explain.hint import hint

        budget = _budget(time_limit)
        model = self.model(budget)
        return _pictured(hint(model, read_attempt(attempt, model.grid, as_typed=model.read_as_typed), budget))

    def generate(
        self,
        seed: int = 0,
        *,
        size: str | tuple[int, int] | None = None,
        place: Sequence[str] | None = None,
        keep: bool = False,
        givens: int | None = None,
        symmetry: str = "none",
        difficulty: str | None = None,
        minimal: bool = False,
        break_in: str | Sequence[str] | None = None,
        solution: Attempt | None = None,
        time_limit: TimeLimit = None,
    ) -> Generated:
        """A new unique puzzle under these rules. The options are those of the command; the result's `text` is its file.

        >>> print(load(load("size: 4x4\\nrules: [sudoku]").generate(seed=1).text).solve().status)
        unique
        """
        from gridwright.formats.attempt import read_attempt
        from gridwright.questions.generate import generate, wishes_of

        rows = (
            None
            if solution is None
            else read_attempt(solution, self._document.grid, as_typed=self.model().read_as_typed)
        )
        wishes = wishes_of(size, place, keep, givens, symmetry, difficulty, minimal, break_in, rows)
        made = generate(self._document, seed, wishes, _budget(time_limit))
        return _pictured(made)

    def render(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        show: str = "puzzle",
        rules: bool = False,
        title: bool = True,
        overwrite: bool = False,
        time_limit: TimeLimit = None,
    ) -> Pictures:
        """Pictures of the puzzle or of its `solution`, `candidates`, `conflict`, `steps` or `fog`.

        With a `path` that ends in .svg, .png or .pdf they are saved too. `rules` adds the rule text.
        A file that holds a puzzle is replaced only with `overwrite`.

        >>> len(load("1... ..2. .3.. ...4").render(show="solution"))
        1
        """
        from gridwright.publish.pictures import check_picture_file, pictures, save

        if path is not None:
            check_picture_file(path, overwrite, self._file)
        budget = _budget(time_limit)
        drawn = pictures(self.model(budget), show, budget, rules=rules, heading=title)
        if path is not None:
            save(drawn, path, overwrite=overwrite)
        return drawn

    def export(
        self,
        to: str,
        *,
        solution: bool = True,
        force: bool = False,
        example: Puzzle | bool = True,
        with_notes: bool = False,
        walkthrough: bool = False,
        time_limit: TimeLimit = None,
    ) -> Exported:
        """A `sudokupad`, `penpa`, `fpuzzles` or `puzzlink` link, a `yaml` file or an `lmd` post with its `example`.

        Except for `yaml`, a puzzle that is not proved unique raises PuzzleError, unless `force` is true.
        A post opens with the file's `notes` only if `with_notes` is true, and with `walkthrough` it ends in a spoiler.

        >>> load("1... ..2. .3.. ...4").export("sudokupad").text[:25]
        'https://sudokupad.app/scl'
        """
        from gridwright.publish.exporting import export

        budget = _budget(time_limit)
        worked = example.model(budget) if isinstance(example, Puzzle) else example
        model = self.model(budget)
        exported = export(
            model,
            to,
            budget,
            solution=solution,
            force=force,
            example=worked,
            with_notes=with_notes,
            walkthrough=walkthrough,
        )
        return replace(exported, source=self._file)

    def _repr_svg_(self) -> str:
        from gridwright.draw.scene import scene

        return scene(self.model(), heading=True)._repr_svg_()
