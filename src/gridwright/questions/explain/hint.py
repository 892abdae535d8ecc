"""The next step after an attempt, and those that lead on from it to an entry."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from gridwright.budget import Budget, OutOfTime
from gridwright.grid.board import Cells
from gridwright.puzzle.document import Fact, LayerRows
from gridwright.puzzle.layers import EMPTY
from gridwright.puzzle.model import Model
from gridwright.questions.check import attempt_facts
from gridwright.questions.explain.fog import lighting_layer, lit_cells
from gridwright.questions.explain.notes import Deduction
from gridwright.questions.explain.run import Run
from gridwright.questions.explain.slots import Options, union
from gridwright.questions.explain.step import STARTS, Step
from gridwright.questions.phrases import drawn_sides, listed, side_of
from gridwright.questions.result import Outcome, Status
from gridwright.solver.session import Session


@dataclass(frozen=True)
class Hint(Outcome):
    """`steps` end in an entry, and `text` tells the first of them.

    There are none if the attempt has `mistakes`, or is `solved`, or leads nowhere.
    """

    text: str = ""
    steps: tuple[Step, ...] = ()
    known: tuple[Step, ...] = ()  # what the steps take as read: the givens, and routine crossing off
    mistakes: tuple[Fact, ...] = ()
    solved: bool = False
    stuck: bool = False  # no further entry follows
    complete: bool = False  # time did not run out

    @property
    def cells(self) -> Cells:
        """Where to look."""
        return tuple(sorted({fact.cell for fact in self.mistakes})) or (self.steps[0].cells if self.steps else ())

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {
            "text": self.text,
            "steps": [step.as_json() for step in self.steps],
            "mistakes": [fact.as_json() for fact in self.mistakes],
            "solved": self.solved,
            "stuck": self.stuck,
            "complete": self.complete,
        }


def hint(
    model: Model,
    attempt: LayerRows,
    budget: Budget | None = None,
    *,
    also: Iterable[Fact] = (),
    told: Iterable[Fact] = (),
    heard: Collection[str] = (),
) -> Hint:
    """What to do next. `also` holds what rows cannot show: single borders, and the digits that pencil marks leave out.

    Under fog it also holds the givens that were worked out in the dark, which lift the fog as any entry does. So that
    no hint comes twice, `told` holds the findings of earlier ones, and `heard` their texts.

    >>> from gridwright import load
    >>> hint(load("123. 3... ..4. 4..1").model(), {"digits": ["1 2 3 4", "3 ? ? ?", "? ? 4 ?", "4 ? ? 1"]}).text
    'r2c2 is 4: it is the last open cell of box 1 (hidden single).'
    """
    budget = budget or Budget()
    also = list(also)
    facts = [*_worked_out(model, attempt_facts(model, attempt), also), *also]
    run = Run(model, budget)
    run.judge()
    result = Hint(run.status, "Time ran out before a step was found.", unread=run.unread, model=model)
    if run.status is Status.NONE:
        return replace(result, text="The puzzle has no solution.", complete=True)
    with suppress(OutOfTime):
        if wrong := _mistakes(run, facts):
            text = mistaken(model, wrong, also, together=run.status is not Status.UNIQUE)
            return replace(result, text=text, mistakes=tuple(wrong), complete=True)
        return _next_entry(
            run, facts, [fact for fact in told if not run.slots.against(fact) & run.context.solution], heard, result
        )
    return result


def _worked_out(model: Model, facts: list[Fact], also: list[Fact]) -> list[Fact]:
    """An attempt without the givens that stand in the light. Those were copied, so they lift no fog."""
    if model.document.fog is None:
        return facts
    givens = model.document.givens
    own = [*(fact for fact in facts if fact.cell not in givens), *also]
    entries = [f.cell for f in own if f.layer == lighting_layer(model) and f.holds and f.token != EMPTY]
    lit = set(lit_cells(model, entries) or ())
    copied = {Fact("digits", cell, str(digit)) for cell, digit in givens.items() if cell in lit}
    return [fact for fact in facts if fact not in copied]


def mistaken(model: Model, wrong: Collection[Fact], drawn: Collection[Fact], together: bool = False) -> str:
    """That some entries are wrong. Those `drawn` between two cells are named as such, not by a cell beside them."""
    sides = [fact for fact in wrong if fact in drawn and side_of(model, fact)]
    pencil = sorted({fact.cell for fact in wrong if fact in drawn and not fact.holds and fact.token.isdecimal()})
    cells = sorted({fact.cell for fact in wrong if fact not in sides and fact.cell not in pencil})
    named = drawn_sides(model, sides) + [f"any of the digits pencilled in {listed(pencil)}"] * bool(pencil)
    if cells:
        named.append(f"what is entered in {listed(cells)}")
    return f"No solution has {listed(named, most=3)}{' together' if together and len(named) > 1 else ''}."


def _mistakes(run: Run, facts: list[Fact]) -> list[Fact]:
    """The entries that the one solution lacks or, with several solutions, entries that none has together."""
    model, slots, solution = run.slots.model, run.slots, run.context.solution
    wrong = [fact for fact in facts if fact.layer in model.answer and slots.against(fact) & solution]
    if wrong and run.status is Status.UNIQUE:
        return wrong
    if solution and all((against := slots.against(fact)) and not against & solution for fact in facts):
        return []
    session = Session(model, run.context.budget)
    entries = {fact: session.holds(model.layers[fact.layer].test(fact)) for fact in facts}
    if session.solve(list(entries.values())):
        run.adopt(session)
        return []
    core = set(session.core())
    wrong = [fact for fact in facts if entries[fact] in core]
    for fact in wrong[:]:
        if not session.solve([entries[other] for other in wrong if other != fact]):
            wrong.remove(fact)
    return wrong


def _next_entry(run: Run, facts: list[Fact], told: list[Fact], heard: Collection[str], result: Hint) -> Hint:
    slots = run.slots

    def entry(step: Deduction) -> Options:
        """The answer's slots that the step enters. Givens are no news, unless fog hid them."""
        if step.technique == "attempt" or (step.technique == "givens" and slots.model.document.fog is None):
            return 0
        return union(one.entered for one in (step, *step.routine)) & slots.answers

    def enough(step: Deduction) -> bool:
        return step.technique != "givens" and bool(entry(step))

    run.work(union(map(slots.against, (*facts, *told))), enough)
    if run.path and enough(run.path[-1]):
        _, every = run.told(entry(run.path[-1]))
        steps = tuple(one for one in every if one.technique not in STARTS and not (one.is_lemma and one.text in heard))
        known = tuple(step for step in every if step not in steps)
        text = "\n".join("  " * depth + line for depth, line in steps[0].lines())
        return replace(result, text=text, steps=steps, known=known, complete=True)
    if run.solved:
        typed = {(fact.layer, fact.cell) for fact in facts if fact.holds or not fact.token.isdecimal()} | {
            ("digits", cell) for cell in slots.model.document.givens
        }
        cells = sorted({s.cells[0] for s in slots.all if s.answer and s.cells and (s.layer, s.cells[0]) not in typed})
        source = "what is entered, and the hints so far" if told else "what is entered"
        text = f"What is left follows at once from {source}: {listed(cells)}." if cells else "The grid is solved."
        return replace(result, text=text, solved=not cells, complete=True)
    if run.finished:
        why = "the clues that are lit" if run.fogbound else "the clues: there is more than one way to finish"
        return replace(result, text=f"No further entry follows from {why}.", stuck=True, complete=True)
    return result
