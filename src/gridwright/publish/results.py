"""The picture of each kind of result."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from gridwright.draw.scene import scene
from gridwright.draw.svg import Scene
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import LayerRows
from gridwright.puzzle.layers import EMPTY, Role
from gridwright.puzzle.solution import Solution, parts_of

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model
    from gridwright.questions.audit import Audit
    from gridwright.questions.candidates import Candidates
    from gridwright.questions.check import Checked
    from gridwright.questions.count import Count
    from gridwright.questions.explain.path import Explanation
    from gridwright.questions.near_misses import Sample
    from gridwright.questions.solve import Verdict

Pencil = Mapping[str, Mapping[Cell, Sequence[str]]]

_VERDICTS = {
    "unique": "Exactly one solution.",
    "multiple": "More than one solution.",
    "none": "No solution.",
    "unknown": "Stopped before the number of solutions was known.",
}
_UNREAD = "Some constraints were not read, so this is not the whole puzzle."
_MOST_REASONS = 4


def _verdict(model: Model, status: str, partial: str | None = None) -> str:
    return _qualified(model, _VERDICTS[partial or status], unread=bool(partial))


def _qualified(model: Model, words: str, unread: bool = False) -> str:
    """The words, with whatever keeps them from being about the puzzle itself."""
    if model.document.trials:
        words = f"With the trial entries: {words[0].lower()}{words[1:]}"
    return f"{_UNREAD} {words}" if unread or model.document.unread else words


def differences(model: Model, one: LayerRows, other: LayerRows) -> list[Cell]:
    """The cells where two solutions differ in the answer. Parts are compared by their cells, not their labels."""
    cells: set[Cell] = set()
    first, second = (Solution.read(model.layers, rows).tokens for rows in (one, other))
    for name in (name for name in model.answer if name in first):
        if model.layers[name].role is Role.PART:
            parts = [{frozenset(part) for part in parts_of(tokens[name])} for tokens in (first, second)]
            places = [cell for part in parts[0] ^ parts[1] for cell in part]
        else:
            places = [place for place, token in first[name].items() if second[name].get(place) != token]
        cells.update(cell for place in places for cell in model.grid.cells_around(place))
    for layer in model.renamed:
        # Each name in the first stands for the one that its first cell has in the second, if that is still free.
        names = {EMPTY: EMPTY}
        for cell in model.grid.cells:
            name, other_name = (tokens[layer].get(cell, EMPTY) for tokens in (first, second))
            if name not in names and other_name not in names.values():
                names[name] = other_name
            if names.get(name) != other_name:
                cells.add(cell)
    return sorted(cells)


def verdict_scenes(model: Model, verdict: Verdict) -> Iterator[Scene]:
    """The solution; or, of several, two."""
    words = _verdict(model, verdict.status, verdict.partial)
    if verdict.solution and verdict.other:
        cells = differences(model, verdict.solution, verdict.other)
        words += " The framed cells are different in another." * bool(cells)
        yield scene(model, verdict.solution, cells=cells, caption=words)
        yield scene(model, verdict.other, cells=cells, caption="Another solution.")
    else:
        words += f" Solution code: {verdict.code}" * bool(verdict.code and verdict.status == "unique")
        yield scene(model, verdict.solution, hidden=verdict.hidden, caption=words)


def count_scenes(model: Model, counted: Count) -> Iterator[Scene]:
    number = f"{counted.count:,} solution{'s' * (counted.count != 1)}."
    words = number if counted.complete else f"At least {number}"
    yield scene(model, caption=_qualified(model, words))


def check_scenes(model: Model, checked: Checked) -> Iterator[Scene]:
    reasons = [f"{broken.clue.rule}: {broken.words}" for broken in checked.broken[:_MOST_REASONS]]
    words = "\n".join(reasons) or ("Solved." if checked.complete else "Nothing is broken yet.")
    cells = [cell for broken in checked.broken for cell in broken.cells]
    clues = [broken.clue for broken in checked.broken]
    attempt = Solution.of(model.layers, checked.entered)
    yield scene(model, attempt, clues=clues, cells=cells, alert=True, caption=words)


def candidate_scenes(model: Model, found: Candidates) -> Iterator[Scene]:
    words = _verdict(model, found.status, found.partial)
    if not found.complete:
        words += " Time ran out, so some of these candidates may be in no solution."
    yield scene(model, found.settled(), candidates=found.pencil(), known=found.certain, caption=words)


def audit_scenes(model: Model, audit: Audit) -> Iterator[Scene]:
    """The clues that clash, the cells that are not settled, or the clues that could go."""
    words = _verdict(model, audit.status, audit.partial)
    clues = audit.conflict or audit.redundant
    if clues:
        names = ", ".join(dict.fromkeys(clue.rule for clue in clues))
        words += f" {'These clash' if audit.conflict else 'Each of these could go'}: {names}."
        words += "".join(f"\n– {claim}" for claims in audit.claims.values() for claim in claims)
    elif audit.differing:
        words += " They differ in the framed cells."
    yield scene(model, clues=clues, cells=audit.differing, alert=bool(audit.conflict), caption=words)


def sample_scene(model: Model, sample: Sample, captioned: bool = True) -> Scene:
    caption = sample.caption if captioned else ""
    return scene(model, sample.solution, cells=sample.cells, alert=True, caption=caption, key=False)


def _narrowed(pencil: Pencil, start: Pencil) -> Pencil:
    """The candidates of the cells that have lost some since the start, as a solver would pencil them in."""
    return {
        layer: {cell: tokens for cell, tokens in cells.items() if tokens != start.get(layer, {}).get(cell)}
        for layer, cells in pencil.items()
    }


def step_scenes(model: Model, path: Explanation, only: int | None = None) -> Iterator[Scene]:
    """Each step on the grid as it stood before it, with its grounds and the facts that it finds."""
    start = path.position(0).pencil
    for number, (step, before) in enumerate(zip(path.steps, path.positions(), strict=False)):
        if only in (None, number):
            text = "\n".join("– " * depth + line for depth, line in step.lines())
            pencil = _narrowed(before.pencil, start)
            yield scene(
                model,
                before.solution,
                hidden=step.noted,
                candidates=pencil,
                known=before.links,
                clues=step.pictured,
                cells=step.cells,
                facts=step.drawn(model, pencil),
                grounds=step.grounds,
                lit=before.lit,
                caption=f"Step {number + 1} of {len(path.steps)}. {text}",
            )
    if only is None:
        end = path.position(len(path.steps))
        words = "Solved." if path.solved else f"The path stops here. {_verdict(model, path.status)}"
        yield scene(
            model, end.solution, candidates=_narrowed(end.pencil, start), known=end.links, lit=end.lit, caption=words
        )
