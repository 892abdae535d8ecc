"""A chain or a trial, told as a few sentences if it is short, and else as a list of steps for each case."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from gridwright.grid.board import Cells
from gridwright.questions.explain.conflicts import Conflicts, Crossing
from gridwright.questions.explain.following import Case
from gridwright.questions.explain.inference import FAILS, Inference, Pattern
from gridwright.questions.explain.notes import goes_without_saying
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options
from gridwright.questions.explain.step import Step
from gridwright.questions.explain.telling.reader import Reader, clues_of, with_routine
from gridwright.questions.explain.trials import Refutation

_ONE_PARAGRAPH = 360  # characters


def refutation_told(reader: Reader, finding: str, refutation: Refutation) -> tuple[str, tuple[Step, ...]]:
    """The text of the step, and its cases unless that text has all of them."""
    told = [_CaseTeller(copy(reader), refutation.conflicts, case) for case in refutation.cases]
    cases = tuple(one.step() for one in told)
    if refutation.split:
        choice = reader.words.sentence(refutation.split.says(reader.words, reader.alive))
        return f"{finding}, by cases. {choice}, and each of the others fails.", cases
    if refutation.leaves > 1:
        return f"{finding}, by a trial that splits into cases.", cases
    text = f"{finding}{', by trial' * refutation.is_trial}. {told[0].summary()}"
    if len(text) <= _ONE_PARAGRAPH:
        return text, ()
    return f"{finding}, by {'trial' if refutation.is_trial else 'a short chain'}.", cases


class _CaseTeller:
    """Tells one case to a reader, whose notes it changes."""

    def __init__(self, reader: Reader, conflicts: Conflicts, case: Case) -> None:
        self._reader, self._conflicts, self._words, self._slots = reader, conflicts, reader.words, reader.slots
        gone = self._slots.whole(case.kept) & ~case.kept
        self._supposed = self._words.says(gone | self._slots.whole(gone) & ~reader.alive)
        supposing = Pattern("supposition", (), gone, 0, 0, (), lambda words: "")
        self._steps = [reader.step(f"Suppose {self._supposed}.", supposing, gone, conflicts)]
        self._asides: list[str] = []
        self._ending = ""
        for inference, _, kills in case.links:
            if not self._ending:
                self._link(inference, kills)
        if case.split and not self._ending:
            inner = tuple(_CaseTeller(copy(reader), conflicts, one).step() for one in case.cases)
            text = f"Now {case.split.says(self._words, reader.alive)}, and each case fails."
            cells = self._slots.cells(case.split.options & reader.alive)
            self._steps.append(
                Step(text, clues_of(case.split.premises), (), cells=cells, technique="cases", cases=inner)
            )

    def step(self) -> Step:
        """The supposition, with what follows from it as its own steps."""
        return replace(self._steps[0], cases=tuple(self._steps[1:]))

    def summary(self) -> str:
        if not self._asides:
            return f"If {self._supposed}, {self._ending}."
        return f"If {self._supposed}, then {'; '.join(self._asides)}. But then {self._ending}."

    def _link(self, inference: Inference, kills: Options) -> None:
        reader, words, slots, alive = self._reader, self._words, self._slots, self._reader.alive
        if FAILS in (kills, inference.again(alive)):  # crossing off in full may end it sooner
            cells = inference.grounds(slots, alive, FAILS)
            self._fail(inference.reason(words, alive, FAILS), inference.cited(alive, FAILS), cells)
            return
        if not isinstance(inference, Crossing):
            kills = reader.widened(inference, kills, slots.whole(kills))
        if slots.emptied(alive & ~kills):
            self._emptying(inference, kills)
        elif goes_without_saying(slots, inference, kills):
            self._steps[-1] = with_routine(self._steps[-1], [reader.step("", inference, kills, self._conflicts)])
        elif kills & alive or (inference.technique == "naked single" and not kills & reader.entered):
            kills = kills & alive or kills
            finding, why = reader.finding(inference, kills, 6), inference.aside(words, alive, kills)
            plain = inference.technique == "naked single" or not why
            self._asides.append(finding.replace(";", ",") + f" ({why})" * (not plain))
            text = f"{finding}: {inference.reason(words, alive, kills)}."
            self._steps.append(reader.step(text, inference, kills, self._conflicts))
        if not self._ending and (emptied := slots.emptied(reader.alive)):
            self._fail(
                f"nothing is left for {words.subject(next(slots.touched(emptied)))}", (), slots.cells(emptied)[:1]
            )

    def _emptying(self, inference: Inference, kills: Options) -> None:
        """A link that takes a slot's last options."""
        words, alive = self._words, self._reader.alive
        slot = next(self._slots.touched(self._slots.emptied(alive & ~kills)))
        own, name = kills & slot.mask & alive, words.subject(slot)
        if isinstance(inference, Crossing):
            text = f"nothing is left for {name}"
        else:
            why = inference.aside(words, alive, own)
            clash = f"{words.state(alive, own)}, and also {words.says(own)}"
            text = f"{clash} ({why})" if why else clash
        self._fail(text, inference.cited(alive, own), slot.cells)

    def _fail(self, reason: str, premises: Sequence[Premise], cells: Cells) -> None:
        self._ending = reason
        self._steps.append(
            Step(f"That fails: {reason}.", clues_of(premises), (), technique="contradiction", grounds=cells)
        )
