"""The whole solve path of a puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gridwright.budget import Budget
from gridwright.puzzle.document import SIDES, Fact
from gridwright.puzzle.layers import Role
from gridwright.puzzle.model import Model
from gridwright.questions.explain.difficulty import Move, difficulty, minutes, stars
from gridwright.questions.explain.fog import lit_by
from gridwright.questions.explain.notes import Deduction
from gridwright.questions.explain.run import Run
from gridwright.questions.explain.step import Position, Step
from gridwright.questions.explain.telling.walkthrough import Paragraph, in_brief, in_full
from gridwright.questions.partial import partial_solution
from gridwright.questions.result import Outcome, Status

_REAL_IDEA = 9.0  # hardness
_NEARLY = 0.7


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
    moves: tuple[Move, ...] = ()  # what the difficulty is worked out from

    @property
    def stars(self) -> int | None:
        return None if self.difficulty is None else stars(self.difficulty)

    @property
    def minutes(self) -> int | None:
        """About how long a strong solver takes."""
        return None if self.difficulty is None else minutes(self.difficulty)

    @property
    def trials(self) -> int:
        return sum(step.trial for step in self.steps)

    @property
    def hardest(self) -> int | None:
        """The position in `steps` of the hardest. A single counts only if there is nothing else."""
        found = [number for number, step in enumerate(self.steps) if step.hardness]
        return max(found, key=lambda at: (not self.steps[at].is_single, self.steps[at].hardness), default=None)

    @property
    def break_in(self) -> int | None:
        """The position of the first real idea: the first step that is nearly as hard as any in the opening.

        The opening lasts until a tenth of the entries are made, and some step has been more than routine.
        """
        ideas = {at: step.hardness for at, step in enumerate(self.steps) if step.hardness and not step.is_single}
        if not ideas:
            return next((at for at, step in enumerate(self.steps) if step.hardness), None)
        answer = self.model.entered if self.model else ()
        entries = [
            at
            for at, step in enumerate(self.steps)
            for fact in (*step.facts, *step.routine)
            if step.hardness and fact.holds and fact.layer in answer
        ]
        first = next((at for at in ideas if ideas[at] >= min(_REAL_IDEA, max(ideas.values()))), 0)
        end = max(first, entries[(len(entries) - 1) // 10] if entries else len(self.steps))
        hardest = max(hardness for at, hardness in ideas.items() if at <= end)
        return next(at for at in ideas if ideas[at] >= max(_NEARLY * hardest, ideas[first]))

    def walkthrough(self, brief: bool = False) -> list[Paragraph]:
        """The steps with singles folded into lines or, if `brief`, the main ideas on about a page."""
        return in_brief(self.steps, (self.break_in, self.hardest), self.solved) if brief else in_full(self.steps)

    def position(self, steps: int) -> Position:
        """The grid after that many steps."""
        return next(self._positions(min(steps, len(self.steps))))

    def positions(self) -> Iterator[Position]:
        """The grid before each step, and after the last."""
        return self._positions(0)

    def _positions(self, start: int) -> Iterator[Position]:
        model = self.model
        assert model, "a path needs its puzzle to be drawn"
        layers = [layer for layer in model.layers.values() if layer.exclusive and layer.role is not Role.SIZE]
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
        between, links = {SIDES, *(name for name, layer in model.layers.items() if not layer.exclusive)}, list[Fact]()
        for number, facts in enumerate(news):
            known += [fact for fact in facts if fact.layer in model.layers]
            links += [fact for fact in facts if fact.layer in between and "+" not in fact.token]
            for layer, cell, token, holds in facts:
                if holds:
                    left.get(layer, {}).pop(cell, None)
                elif token in (tokens := left.get(layer, {}).get(cell, [])):
                    tokens.remove(token)
            if number >= start:
                solution = partial_solution(model, known)
                pencil = {name: {cell: tuple(ts) for cell, ts in cells.items()} for name, cells in left.items()}
                yield Position(solution, pencil, lit_by(model, solution, solution, found), tuple(links))

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {
            "solved": self.solved,
            "complete": self.complete,
            "steps": [step.as_json() for step in self.steps],
            "difficulty": self.difficulty,
            "stars": self.stars,
            "minutes": self.minutes,
            "trials": self.trials,
            "break_in": self.break_in,
            "hardest": self.hardest,
        }


def rated(path: Iterable[Deduction]) -> float:
    """The difficulty of these steps."""
    return difficulty(_moves(path))


def _moves(path: Iterable[Deduction]) -> tuple[Move, ...]:
    chosen = (step for step in path if step.on_offer)
    return tuple(Move(step.technique, step.hardness, step.open_share, step.on_offer, step.wave) for step in chosen)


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
    rating = rated(path) if solved else None
    complete = run.finished and run.status is not Status.UNKNOWN
    moves = _moves(path)
    return Explanation(run.status, solved, steps, rating, complete, run.fogbound, moves, unread=run.unread, model=model)
