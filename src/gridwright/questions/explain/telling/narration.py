"""Deductions told as steps. Each inference is made again on what the reader knows, and says all that it gives there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gridwright.questions.explain.inference import Inference
from gridwright.questions.explain.notes import Deduction, goes_without_saying
from gridwright.questions.explain.premises import Lemma, Premise, with_sources
from gridwright.questions.explain.slots import Kind, Options, members, union
from gridwright.questions.explain.step import TRIALS, Step
from gridwright.questions.explain.telling.cases import refutation_told
from gridwright.questions.explain.telling.reader import Reader, clues_of, with_routine
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.explain.trials import Refutation

_NAMED = ("single", "pointing", "pair", "triple", "quadruple", "wing", "fish")  # ends of the names that people know
_ONE_PARAGRAPH = 360  # characters. A longer working is set out as a list.
_TOO_LONG = 420  # characters
_SHORTER = 0.95


class Narrator:
    def __init__(self, words: Wording) -> None:
        self._words, self._slots, self._reader = words, words.slots, Reader(words)
        self._lemmas: set[Premise] = set()
        self._started = False

    def steps(self, path: Iterable[Deduction]) -> Iterator[Step]:
        held: Step | None = None
        for deduction in path:
            *earlier, step = self._told(deduction)
            if held and not earlier and goes_without_saying(self._slots, deduction.inference, deduction.kills):
                held = with_routine(held, [step])
            elif step.facts or step.hidden or step.routine:
                yield from filter(None, (held, *earlier))
                held, self._started = step, True
        yield from filter(None, [held])

    def _told(self, deduction: Deduction) -> list[Step]:
        """The step or steps, each after the lemmas that it is the first to use."""
        reader, inference, steps = self._reader, deduction.inference, list[Step]()
        whole = reader.widened(inference, deduction.kills)
        for kills in inference.in_steps(self._words, reader.alive, whole, deduction.kills & reader.alive) or [whole]:
            if kills & reader.alive or not steps:
                steps += self._short_steps(deduction, kills)
        entered, routine = reader.entered, []
        for one in deduction.routine:
            if kills := reader.widened(one.inference, one.kills) & ~self._slots.placed:
                routine.append(reader.step("", one.inference, kills, one.conflicts))
        last = with_routine(steps[-1], routine)
        if inference.technique == "naming":
            last = replace(last, facts=(), routine=(), hidden=(*last.facts, *last.routine, *last.hidden))
        return [*steps[:-1], replace(last, text=last.text + self._aside(reader.entered & ~entered))]

    def _short_steps(self, deduction: Deduction, kills: Options) -> list[Step]:
        """Findings that take too long to tell together are cut down to those that count, and then told in halves."""
        inference, new = deduction.inference, kills & self._reader.alive
        text, cases = self._text(inference, kills)
        if len(text) > _TOO_LONG and not isinstance(inference, Refutation):
            wanted = new & deduction.kills
            for parts in ([wanted] if 0 != wanted != new else [], self._halves(new)):
                if any(len(self._text(inference, part)[0]) < _SHORTER * len(text) for part in parts):
                    left = (part for part in parts if part & self._reader.alive)
                    return [step for part in left for step in self._short_steps(deduction, part)]
        return self._step(deduction, kills, text, cases)

    def _halves(self, kills: Options) -> list[Options]:
        pieces = [slot.mask & kills for slot in self._slots.touched(kills)]
        pieces = pieces if len(pieces) > 1 else [1 << option for option in members(kills)]
        middle = len(pieces) // 2
        return [union(pieces[:middle]), union(pieces[middle:])] if middle else []

    def _step(self, deduction: Deduction, kills: Options, text: str, cases: tuple[Step, ...]) -> list[Step]:
        reader, inference = self._reader, deduction.inference
        premises = inference.cited(reader.alive, kills)
        new = {one: one.lemma for one in with_sources(premises) if one.lemma and one not in self._lemmas}
        self._lemmas.update(new)
        hardness, own = deduction.hardness, new.get(premises[0]) if premises else None
        noted = reader.hidden_notes()
        step = reader.step(text, inference, kills, deduction.conflicts)
        if own and inference.technique == "one claim" and own.cells == step.cells and self._says_no_more(own, kills):
            del new[premises[0]]  # the lemma is the finding itself
            told = self._lemma(premises[0], own._replace(claim=text.split(": ")[0]))
            step, cases = replace(step, text=told.text, technique=own.technique, grounds=own.grounds), told.cases
            hardness = own.hardness
        step = replace(step, cases=cases, hardness=hardness, trial=inference.technique in TRIALS, noted=noted)
        return [*(self._lemma(premise, lemma) for premise, lemma in new.items()), step]

    def _says_no_more(self, lemma: Lemma, kills: Options) -> bool:
        """Whether a lemma is about one digit, or says that some cells are all alike."""
        return len(lemma.cells) == 1 or not kills & ~self._slots.yes_or_no

    def _lemma(self, premise: Premise, lemma: Lemma) -> Step:
        sentence = self._words.sentence
        text = f"{sentence(lemma.claim)}: {'; '.join(lemma.working)}."
        working: Sequence[Step] = ()
        if len(text) > _ONE_PARAGRAPH and len(lemma.working) > 1:
            text = f"{sentence(lemma.claim)}, by this sum."
            working = [Step(f"{sentence(part)}.", (), (), technique="working") for part in lemma.working]
        return Step(
            text, clues_of([premise]), (), cells=lemma.cells, technique=lemma.technique, hardness=lemma.hardness,
            grounds=lemma.grounds, cases=tuple(working),
        )  # fmt: skip

    def _aside(self, entered: Options) -> str:
        """The entries that a step brings with it in other layers. Borders go without saying once a part is placed."""
        slots = [slot for slot in self._slots.touched(entered) if slot.answer and slot.kind is Kind.VALUE]
        gone = union(slot.mask for slot in slots) & ~self._reader.alive
        return f" With that, {self._words.says(gone, most=6)}." if gone and not self._words.is_looped else ""

    def _text(self, inference: Inference, kills: Options) -> tuple[str, tuple[Step, ...]]:
        technique, words, reader = inference.technique, self._words, self._reader
        if technique == "attempt":
            return "Start from what is entered.", ()
        if technique == "givens" and not self._started:
            return "Start from the givens." if kills else "Start from the layout.", ()
        if technique == "givens":
            lifted = f"The fog lifts: {words.says(kills)}."
            return lifted if kills else "What has come to light crosses off some candidates.", ()
        finding = reader.finding(inference, kills)
        if isinstance(inference, Refutation):
            return refutation_told(reader, finding, inference)
        reason = inference.reason(words, reader.alive, kills & reader.alive or kills)
        if technique == "naming":
            return f"{reason}, so say that {finding}.", ()
        return f"{finding}: {reason}{f' ({technique})' * technique.endswith(_NAMED)}.", ()
