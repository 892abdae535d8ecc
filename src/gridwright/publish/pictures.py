"""Draws a puzzle, or what can be found out about it, and saves that as SVG, PNG or PDF."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from gridwright.budget import Budget
from gridwright.draw.printing import pdf, png
from gridwright.draw.scene import scene
from gridwright.draw.svg import Scene, svg
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.formats.publication import Publication
from gridwright.formats.targets import check_target, write_files
from gridwright.publish import VIEWS, results

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

_KINDS = ("svg", "png", "pdf")


@dataclass(frozen=True)
class Pictures:
    """One scene or several. They are not `complete` if time ran out, and `notes` say what else to know."""

    scenes: tuple[Scene, ...]
    complete: bool = True
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.scenes)

    def __iter__(self) -> Iterator[Scene]:
        return iter(self.scenes)

    def __getitem__(self, index: int) -> Scene:
        return self.scenes[index]

    def _repr_html_(self) -> str:
        return "".join(map(svg, self.scenes))

    def _repr_svg_(self) -> str:
        return svg(self.scenes[0])


def pictures(
    model: Model, show: str = "puzzle", budget: Budget | None = None, *, rules: bool = False, heading: bool = True
) -> Pictures:
    """The scenes of one of VIEWS. With `rules`, the first has the rule text under it.

    >>> from gridwright import load
    >>> [scene.caption for scene in pictures(load("size: 4x4\\nrules: [sudoku]").model(), "solution")]
    ['More than one solution. The framed cells are different in another.', 'Another solution.']
    """
    if show not in VIEWS:
        hint = did_you_mean(show, VIEWS) or f"Choose from: {', '.join(VIEWS)}."
        raise PuzzleError(f"A picture cannot show '{show[:40]}'.", suggestion=hint)
    drawn = _PAINTERS[show](model, budget or Budget())
    scenes = list(drawn.scenes)
    if rules:
        paragraphs = [scenes[0].caption, *Publication(model).rules]
        scenes[0] = replace(scenes[0], caption="\n\n".join(filter(None, paragraphs)))
    if heading:
        scenes = [replace(one, title=model.document.title, author=model.document.author) for one in scenes]
    late = ("Time ran out: the picture shows what was known by then.",) * (not drawn.complete)
    return Pictures(tuple(scenes), drawn.complete, (*drawn.notes, *late))


def _puzzle(model: Model, budget: Budget) -> Pictures:
    foggy = ("This shows the clues that fog hides. For what a solver first sees, add --fog.",)
    return Pictures((scene(model),), notes=foggy * (model.document.fog is not None))


def _fog(model: Model, budget: Budget) -> Pictures:
    return Pictures((scene(model, lit=model.document.fog),))


def _solution(model: Model, budget: Budget) -> Pictures:
    from gridwright.questions.solve import solve

    verdict = solve(model, budget)
    scenes = tuple(results.verdict_scenes(model, verdict))
    status = verdict.partial or verdict.status
    return Pictures(scenes, status != "unknown", (scenes[0].caption,) * (status in ("multiple", "none")))


def _candidates(model: Model, budget: Budget) -> Pictures:
    from gridwright.questions.candidates import candidates

    found = candidates(model, budget)
    return Pictures(tuple(results.candidate_scenes(model, found)), found.complete)


def _conflict(model: Model, budget: Budget) -> Pictures:
    from gridwright.questions.audit import audit
    from gridwright.questions.solve import solve

    if solve(model, budget, details=False).solution:
        words = "There is no conflict: this puzzle has a solution."
        return Pictures((scene(model, caption=words),), notes=(words,))
    found = audit(model, budget)
    return Pictures(tuple(results.audit_scenes(model, found)), bool(found.conflict) or not budget.ended)


def _steps(model: Model, budget: Budget) -> Pictures:
    from gridwright.questions.explain.path import explain

    # Making a scene, and then a file of it, can each take as long as finding its step.
    path = explain(model, budget.part(share=0.5))
    drawing = budget.overtime().part(share=0.25)
    scenes = []
    for one in results.step_scenes(model, path):
        scenes.append(one)
        if drawing.ended:
            break
    return Pictures(tuple(scenes), path.complete and len(scenes) > len(path.steps))


_PAINTERS = {
    "puzzle": _puzzle, "fog": _fog, "solution": _solution, "candidates": _candidates, "conflict": _conflict,
    "steps": _steps,
}  # fmt: skip


def file_kind(path: str | os.PathLike[str]) -> str:
    """The kind of picture that a file's name asks for.

    >>> file_kind("Puzzle.PNG")
    'png'
    """
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _KINDS:
        raise PuzzleError(f"Cannot tell what kind of picture '{path}' is.", suggestion="End it in .svg, .png or .pdf.")
    return kind


def check_picture_file(path: str | os.PathLike[str], overwrite: bool, source: str | None) -> None:
    """Raise PuzzleError, before any work is done, if a picture of the puzzle in `source` cannot be saved there."""
    file_kind(path)
    check_target(path, overwrite=overwrite, inputs=[source])


def encoded(scenes: Pictures | Sequence[Scene], path: str | os.PathLike[str]) -> dict[Path, bytes]:
    """The files: a PDF with a page a scene; or the first scene as `path`, and the others numbered beside it."""
    kind, path, scenes = file_kind(path), Path(path), list(scenes)
    if kind == "pdf":
        return {path: pdf(scenes)}
    digits = len(str(len(scenes)))
    paths = [path, *(path.with_stem(f"{path.stem}-{n:0{digits}}") for n in range(2, len(scenes) + 1))]
    return {file: svg(one).encode() if kind == "svg" else png(one) for one, file in zip(scenes, paths, strict=True)}


def save(scenes: Pictures | Sequence[Scene], path: str | os.PathLike[str], *, overwrite: bool = False) -> list[Path]:
    """Write those files, and give their paths."""
    return write_files(encoded(scenes, path), overwrite=overwrite)
