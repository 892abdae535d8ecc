"""Deductions told as steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from gridwright.analysis.phrases import listed
from gridwright.explain.deduction import Deduction, Link
from gridwright.explain.slots import Kind, Options, Slots, union
from gridwright.explain.step import Step
from gridwright.explain.wording import Wording
from gridwright.puzzle.document import Fact

_MOST_PREMISES = 8
_MOST_LINKS = 14
_NAMED = ("single", "pair", "triple", "quadruple", "pointing")


class Narrator:
    """Tells a path's deductions in order, keeping track of what the reader has been told."""

    def __init__(self, slots: Slots, wording: Wording) -> None:
        self._slots, self._wording = slots, wording
        self._gone: Options = 0
        self._entered: Options = 0
        self._started = False

    def steps(self, path: Iterable[Deduction]) -> Iterator[Step]:
        for deduction in path:
            step = self._step(deduction)
            if deduction.technique != "attempt" and (step.facts or step.hidden or step.routine):
                self._started = True
                yield step

    def _step(self, step: Deduction) -> Step:
        known, entered = self._gone, self._entered
        facts, hidden = self._facts(step)
        routine: list[Fact] = []
        points = list(step.points)
        for one in step.routine:
            some, unseen = self._facts(one)
            routine += some
            hidden += unseen
            points += one.points if some or unseen else ()
        told = step.kills & ~known | step.kills & step.entered
        text = self._text(step, told, known) + self._aside(self._entered & ~entered & ~step.entered)
        if step.technique == "naming":
            facts, routine, hidden = [], [], [*facts, *routine, *hidden]
        uses = tuple(dict.fromkeys(point.clue for point in points if point.clue))
        chained = union(link.kills for link in step.chain)
        cells = {*step.cells, *[cell for slot in self._slots.touched(told | chained) for cell in slot.cells]}
        return Step(
            text[:1].upper() + text[1:] if not text[1:2].isdecimal() else text,
            uses, tuple(facts), tuple(routine), tuple(hidden), tuple(sorted(cells)),
            step.technique, bool(step.supposed), step.hardness,
        )  # fmt: skip

    def _facts(self, step: Deduction) -> tuple[list[Fact], list[Fact]]:
        """What is new in a deduction: about the solution's layers, and about hidden values."""
        facts: list[Fact] = []
        hidden: list[Fact] = []
        new, self._gone = step.kills & ~self._gone, self._gone | step.kills
        for slot in self._slots.touched(step.kills):
            if slot.mask & step.entered & ~self._entered:
                self._entered |= slot.mask
                (facts if slot.public else hidden).extend(slot.facts(slot.mask & ~self._gone, True))
            else:
                (facts if slot.public else hidden).extend(slot.facts(new, False))
        return facts, hidden

    def _says(self, gone: Options, known: Options = 0, most: int = 12) -> str:
        clauses = self._wording.says(gone, known)
        clauses = [*clauses[:most], "more besides"] if len(clauses) > most + 1 else clauses
        if len(clauses) > 1 and any("," in clause or " and " in clause for clause in clauses):
            return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"
        return listed(clauses, most=most + 1)

    def _aside(self, entered: Options) -> str:
        """The entries that a step brings with it in other layers. Borders go without saying once a part is placed."""
        slots = [slot for slot in self._slots.touched(entered) if slot.answer and slot.kind is Kind.VALUE]
        placed = [s for s in self._slots.touched(entered) if s.kind is Kind.PLACEMENT and s.option("no") & self._gone]
        gone = union(slot.mask for slot in (*slots, *placed)) & self._gone
        return f" So {self._says(gone)}." if gone else ""

    def _text(self, step: Deduction, told: Options, known: Options) -> str:
        if step.technique in ("givens", "attempt"):
            if not told:
                return "The clues that have come to light cross off some candidates." if self._started else "To start."
            return f"The fog lifts: {self._says(told)}." if self._started else "Start from the givens."
        finding = self._says(told, known)
        if step.technique == "naming":
            (slot,) = self._slots.touched(told)
            return f"Nothing yet tells {listed(slot.tokens_in(slot.mask & ~known))} apart, so say that {finding}."
        if step.reason:
            return f"{finding}: {step.reason} ({step.technique})."
        if step.supposed:
            (slot,) = self._slots.touched(step.supposed)
            supposed = self._says(slot.mask & ~step.supposed)
            return f"Trial: suppose {supposed}. {self._trial(step)} So {finding}."
        premises = f", and {self._says(step.needs, most=_MOST_PREMISES)}" if step.needs & ~step.entered else ""
        if premises:
            premises = f", and we know that {self._says(step.needs & ~step.entered, most=_MOST_PREMISES)}"
        return f"{finding}: {self._wording.claims(step.points)}{premises}."

    def _trial(self, step: Deduction) -> str:
        if not step.chain:
            clues = dict.fromkeys(point.clue for point in step.points if point.clue)
            if len({point.words for point in step.points}) <= 7:
                return f"Then every way to go on breaks one of these: {self._wording.claims(step.points)}."
            names = (f"{clue.rule} at {clue.cells[0]}" if clue.cells else clue.rule for clue in clues)
            return f"Then a search through many cases shows that every way to go on breaks {listed(names, 'or')}."
        *links, last = step.chain
        told = [self._link(link) for link in _worth_telling(links)]
        if len(told) > _MOST_LINKS:
            told[_MOST_LINKS // 2 : -_MOST_LINKS // 2] = [f"After {len(told) - _MOST_LINKS} more such steps:"]
        new = last.needs & ~self._gone
        clash = f", yet {self._says(new, most=4)}" if new and not told else ""
        return " ".join([*told, f"But {self._wording.claims(last.points)}{clash}, and that can no longer hold."])

    def _link(self, link: Link) -> str:
        return f"Then {self._says(link.kills, ~link.alive, most=4)} ({self._wording.claims(link.points)})."


def _worth_telling(links: Sequence[Link]) -> list[Link]:
    """Links that only tie one layer to another are left out, unless there is nothing else."""
    return [link for link in links if not link.points[0].structural or len(link.points[0].cells) > 0]
