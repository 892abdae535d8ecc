"""What the reader of a path has been told so far."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gridwright.language.clue import Clue
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import Role
from gridwright.questions.explain.conflicts import Conflicts, Crossing
from gridwright.questions.explain.inference import Inference
from gridwright.questions.explain.premises import Premise, with_sources
from gridwright.questions.explain.slots import Kind, Options, members, union
from gridwright.questions.explain.step import Note, Step
from gridwright.questions.explain.telling.findings import in_short, layer_name
from gridwright.questions.explain.telling.wording import Wording


class Reader:
    """Its notes are those of the solver, without the findings that were never told. A copy goes its own way."""

    def __init__(self, words: Wording) -> None:
        self.words, self.slots = words, words.slots
        self.alive: Options = words.slots.everything
        self.entered: Options = 0
        values = (slot for slot in self.slots.all if slot.kind is Kind.VALUE and slot.role is Role.VALUE)
        self._hidden = [slot for slot in values if slot.cells and not slot.public]

    def can_follow(self, premises: Iterable[Premise]) -> bool:
        return not any(premise.needs & self.alive for premise in with_sources(premises))

    def widened(self, inference: Inference, kills: Options, among: Options = -1) -> Options:
        """All that an inference gives on these notes, which is at least `kills`."""
        alive = self.alive
        if (more := max(0, inference.again(alive)) & alive & among) & ~kills:
            more = inference.one_idea(alive, more)
            if (more & kills or not kills) and self.can_follow(inference.cited(alive, more | kills)):
                return more | kills
        return kills

    def finding(self, inference: Inference, kills: Options, most: int = 12) -> str:
        """The conclusion of a step that is about to be told."""
        kills, known = kills & self.alive or kills, ~self.alive
        if inference.strikes:
            entered = (slot for slot in self.slots.touched(kills) if not slot.is_open(self.alive & ~kills))
            known &= union(slot.mask for slot in entered)
        return self.words.findings(kills, known, most)

    def hidden_notes(self) -> tuple[Note, ...]:
        """What is left for each hidden value that stands somewhere on the grid, and has lost some of its options."""
        return tuple(
            Note(layer_name(slot), list(slot.cells), in_short(slot.tokens_in(self.alive)))
            for slot in self._hidden
            if slot.mask & ~self.alive
        )

    def step(self, text: str, inference: Inference, kills: Options, conflicts: Conflicts) -> Step:
        """Apply an inference, and cross off what its entries rule out."""
        entered, cited = self.entered, list(inference.cited(self.alive, kills))
        grounds = inference.grounds(self.slots, self.alive, kills) if text else ()
        facts, hidden = self._facts(kills, kills & ~conflicts.housed if isinstance(inference, Crossing) else kills)
        routine: list[Fact] = []
        for option in members(self.entered & ~entered & self.alive):
            crossed = conflicts.crossed[option] & self.alive & conflicts.housed
            if crossed and self.can_follow(behind := conflicts.between(1 << option, crossed)):
                some, unseen = self._facts(crossed, 0)
                routine += some
                hidden += unseen
                cited += behind
        return Step(
            self.words.sentence(text), clues_of(cited), tuple(facts), tuple(routine), tuple(hidden),
            self.slots.cells(kills), inference.technique, grounds=grounds,
        )  # fmt: skip

    def _facts(self, kills: Options, enters: Options) -> tuple[list[Fact], list[Fact]]:
        """What is new: about the solution's layers, and about hidden values."""
        facts: list[Fact] = []
        hidden: list[Fact] = []
        new, self.alive = kills & self.alive, self.alive & ~kills
        for slot in self.slots.touched(kills):
            if slot.mask & enters & ~self.entered and (slot.mask & self.alive).bit_count() == 1:
                self.entered |= slot.mask
                (facts if slot.public else hidden).extend(slot.facts(self.alive, True))
            else:
                (facts if slot.public else hidden).extend(slot.facts(new, False))
        return facts, hidden


def with_routine(step: Step, others: Sequence[Step]) -> Step:
    """A step together with others that go without saying."""
    return replace(
        step,
        uses=tuple(dict.fromkeys(clue for one in (step, *others) for clue in one.uses)),
        routine=(*step.routine, *(fact for one in others for fact in (*one.facts, *one.routine))),
        hidden=tuple(fact for one in (step, *others) for fact in one.hidden),
    )


def clues_of(premises: Iterable[Premise]) -> tuple[Clue, ...]:
    return tuple(dict.fromkeys(premise.clue for premise in with_sources(premises) if premise.clue))
