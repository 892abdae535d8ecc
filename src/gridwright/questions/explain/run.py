"""Setting a puzzle out for a path or a hint, and run it through within the limits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from gridwright.budget import Budget, OutOfTime
from gridwright.meter import bulk_work
from gridwright.puzzle.model import Model
from gridwright.questions.explain.context import Context, Spent
from gridwright.questions.explain.notes import Contradiction, Deduction
from gridwright.questions.explain.pruning import pruned
from gridwright.questions.explain.repertoire import Level
from gridwright.questions.explain.slots import Options, Slots, union
from gridwright.questions.explain.solver import Solver
from gridwright.questions.explain.step import Step
from gridwright.questions.explain.telling.narration import Narrator
from gridwright.questions.result import Status
from gridwright.questions.stored import doubts
from gridwright.solver.session import Session


class Run:
    """`status` is the engine's verdict, never the path's. `finished` means that the work was not cut short."""

    def __init__(self, model: Model, budget: Budget, effort: int | None = None) -> None:
        with bulk_work():
            self.slots = Slots(model)
            self.context = Context(self.slots, budget, effort)
        self.status, self.unread = Status.UNKNOWN, model.document.unread
        self.path: list[Deduction] = []
        self.finished = self.solved = self.fogbound = False

    def judge(self) -> None:
        """Find the verdict and a solution. It takes half of the time at most: steps can be found without them."""
        context, model = self.context, self.slots.model
        budget = context.budget.part(share=0.5)
        with suppress(OutOfTime, Spent):
            session = Session(model, budget)
            budget.check("solving")
            if (found := context.ask(session, (), None)) is None:
                return
            status = Status.NONE
            if found:
                self.adopt(session)
                if (found := context.ask(session, [session.exclude(session.filling())], None)) is None:
                    return
                if found:
                    session.verified()
                status = Status.MULTIPLE if found else Status.UNIQUE
            if model.document.stored:
                self.unread += doubts(model, lambda: session, status is Status.NONE)
            self.status, context.is_unique = status, status is Status.UNIQUE

    def adopt(self, session: Session) -> None:
        """Take the solution that a session has just found as the one that no step may rule out."""
        filling = session.verified()
        with bulk_work():
            tests = enumerate(test for slot in self.slots.all for test in slot.tests)
            self.context.solution = union(1 << option for option, test in tests if filling.value(test))

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.context)

    def work(
        self,
        entered: Options = 0,
        enough: Callable[[Deduction], bool] = lambda step: False,
        deepest: Level = Level.SEARCH,
    ) -> None:
        """Find deductions until there are no more, or one is `enough`. A later call goes on from there."""
        self.finished = False
        try:
            with bulk_work():
                solver = self.solver
                for deduction in solver.deductions(entered, deepest):
                    self.path.append(deduction)
                    if enough(deduction):
                        break
        except Contradiction:
            self.finished = self.status is Status.NONE
        except (OutOfTime, Spent):
            pass
        else:
            self.finished, self.solved = True, not solver.notes.open_answers
            self.fogbound = bool(solver.unseen) and not self.solved

    def told(self, wanted: Options) -> tuple[Sequence[Deduction], tuple[Step, ...]]:
        """The deductions that lead to ruling out `wanted`, and those as steps. Out of time, only the first are told."""
        path = pruned(self.slots, self.path, wanted)
        overtime, steps = self.context.budget.overtime(), []
        for step in Narrator(self.context.words).steps(path):
            if not self.finished and overtime.ended:
                break
            steps.append(step)
        return path, tuple(steps)
