"""The whole solve path of a puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gridwright.budget import Budget
from gridwright.puzzle.document import Fact
from gridwright.puzzle.model import Model
from gridwright.questions.explain.difficulty import difficulty, stars
from gridwright.questions.explain.fog import lit_by
from gridwright.questions.explain.run import Run
from gridwright.questions.explain.step import Position, Step
from gridwright.questions.partial import partial_solution
from gridwright.questions.result import Outcome, Status


@dataclass(frozen=True)
class Explanation(Outcome):
    """A path that is not `solved` stops where nothing more follows or, if it is not `complete`, where time ran out.

    Only a solved path has a difficulty.
    """

    solved: bool = False
    steps: tuple[Step, ...] = ()
    difficulty: float | None = None
    complete: bool = False
    fogbound: bool = False  # it stops with clues still under the fog

    @property
    def stars(self) -> int | None:
        return None if self.difficulty is None else stars(self.difficulty)

    @property
    def trials(self) -> int:
        return sum(step.trial for step in self.steps)

    @property
    def hardest(self) -> int | None:
        """The position in `steps` of the hardest."""
        return self._hardest_of(len(self.steps))

    @property
    def break_in(self) -> int | None:
        """The position of the hardest step on the way to the first tenth of the entries."""
        answer = self.model.entered if self.model else ()
        entries = [
            number
            for number, step in enumerate(self.steps)
            for fact in (*step.facts, *step.routine)
            if step.hardness and fact.holds and fact.layer in answer
        ]
        return self._hardest_of(entries[(len(entries) - 1) // 10] + 1) if entries else None

    def _hardest_of(self, count: int) -> int | None:
        found = [number for number in range(count) if self.steps[number].hardness]
        return max(found, key=lambda number: self.steps[number].hardness, default=None)

    def position(self, steps: int) -> Position:
        """The grid after that many steps."""
        return next(self._positions(min(steps, len(self.steps))))

    def positions(self) -> Iterator[Position]:
        """The grid before each step, and after the last."""
        return self._positions(0)

    def _positions(self, start: int) -> Iterator[Position]:
        model = self.model
        assert model, "a path needs its puzzle to be drawn"
        layers = [layer for name, layer in model.layers.items() if layer.exclusive and name != "sizes"]
        left = {
            layer.name: {
                cell: [t for t, test in atoms.items() if test is not False] for cell, atoms in layer.atoms.items()
            }
            for layer in layers
        }
        known = [Fact(name, c, ts[0]) for name, cells in left.items() for c, ts in cells.items() if len(ts) == 1]
        news = [known[:], *[[*step.facts, *step.routine, *step.hidden] for step in self.steps]]
        stated = {fact.cell for step in self.steps if step.technique == "givens" for fact in step.facts if fact.holds}
        found = model.document.givens.keys() - stated
        for number, facts in enumerate(news):
            known += [fact for fact in facts if fact.layer in model.layers]
            for layer, cell, token, holds in facts:
                if holds:
                    left.get(layer, {}).pop(cell, None)
                elif token in (tokens := left.get(layer, {}).get(cell, [])):
                    tokens.remove(token)
            if number >= start:
                solution = partial_solution(model, known)
                pencil = {name: {cell: tuple(ts) for cell, ts in cells.items()} for name, cells in left.items()}
                yield Position(solution, pencil, lit_by(model, solution, solution, found))

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {
            "solved": self.solved,
            "complete": self.complete,
            "steps": [step.as_json() for step in self.steps],
            "difficulty": self.difficulty,
            "stars": self.stars,
            "trials": self.trials,
            "break_in": self.break_in,
            "hardest": self.hardest,
        }


def explain(model: Model, budget: Budget | None = None, effort: int | None = None) -> Explanation:
    """The solve path. It is the same on every machine, unless time runs out; `effort` caps it in conflicts instead.

    >>> from gridwright import load
    >>> print(explain(load("123. 3... ..4. 4..1").model()).steps[1])
    r3c1 is 2: it is the last open cell of column 1 (hidden single).
    """
    run = Run(model, budget or Budget(), effort)
    run.judge()
    if run.status is Status.NONE:
        return Explanation(Status.NONE, complete=True, unread=run.unread, model=model)
    run.work()
    if run.finished and run.status is Status.UNKNOWN:
        run.judge()
    # A path that stops short keeps every finding, since any of them might have led on.
    path, steps = run.told(run.slots.answers if run.finished else run.slots.everything)
    solved = run.solved and run.status is Status.UNIQUE
    rating = difficulty((step.open_share, step.on_offer) for step in path) if solved else None
    complete = run.finished and run.status is not Status.UNKNOWN
    return Explanation(run.status, solved, steps, rating, complete, run.fogbound, unread=run.unread, model=model)
