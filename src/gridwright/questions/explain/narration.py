"""Deductions told as steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gridwright.puzzle.document import Fact
from gridwright.questions.explain.deduction import Deduction, Link
from gridwright.questions.explain.hardness import sprawls
from gridwright.questions.explain.houses import Houses
from gridwright.questions.explain.slots import Kind, Options, Slots, union
from gridwright.questions.explain.step import Step
from gridwright.questions.explain.wording import Wording
from gridwright.questions.phrases import listed

_MOST_FINDINGS = 8
_MOST_LINKS = 14


class Narrator:
    """Tells a path's deductions in order, keeping track of what the reader has been told."""

    def __init__(self, slots: Slots, wording: Wording, houses: Houses) -> None:
        self._slots, self._wording, self._houses = slots, wording, houses
        self._gone: Options = 0
        self._entered: Options = 0
        self._started = False

    def steps(self, path: Iterable[Deduction]) -> Iterator[Step]:
        for deduction in path:
            step = self._step(deduction)
            if step.facts or step.hidden or step.routine:
                self._started = True
                yield step

    def _step(self, step: Deduction) -> Step:
        known, entered = self._gone, self._entered
        facts, hidden = self._facts(step)
        routine: list[Fact] = []
        premises = list(step.premises)
        for one in step.routine:
            some, unseen = self._facts(one)
            routine += some
            hidden += unseen
            premises += one.premises
        told = step.kills & ~known | step.kills & step.entered
        text = self._text(step, told, known) + self._aside(self._entered & ~entered & ~step.entered)
        if step.technique == "naming":
            facts, routine, hidden = [], [], [*facts, *routine, *hidden]
        uses = tuple(
            dict.fromkeys(one.clue for premise in premises for one in premise.behind or (premise,) if one.clue)
        )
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

    def _findings(self, needs: Options, most: int) -> str:
        """Where many parts stand, or cannot, is plain to see on the grid."""
        placements = [slot.mask for slot in self._slots.touched(needs) if slot.kind is Kind.PLACEMENT]
        return self._says(needs & ~union(placements) or needs if len(placements) > most else needs, most=most)

    def _aside(self, entered: Options) -> str:
        """The entries that a step brings with it in other layers. Borders go without saying once a part is placed."""
        slots = [slot for slot in self._slots.touched(entered) if slot.answer and slot.kind is Kind.VALUE]
        placed = [s for s in self._slots.touched(entered) if s.kind is Kind.PLACEMENT and s.option("no") & self._gone]
        gone = union(slot.mask for slot in (*slots, *placed)) & self._gone
        return f" With that, {self._says(gone)}." if gone else ""

    def _text(self, step: Deduction, told: Options, known: Options) -> str:
        if step.technique == "attempt":
            return "Start from what is entered."
        if step.technique == "givens":
            if not told:
                return (
                    "What has come to light crosses off some candidates." if self._started else "Start from the layout."
                )
            return f"The fog lifts: {self._says(told)}." if self._started else "Start from the givens."
        finding = self._says(told, known)
        if step.technique == "naming":
            (slot,) = self._slots.touched(told)
            return f"Nothing yet tells {listed(slot.tokens_in(slot.mask & ~known))} apart, so say that {finding}."
        if step.reason:
            return f"{finding}: {step.reason} ({step.technique})."
        if step.supposed:
            slot, *others = self._slots.touched(step.supposed)
            if others:
                clues = self._wording.clues(step.premises)
                return f"Trial: {finding}. A search through the cases shows that anything else breaks {clues}."
            supposed = self._says(slot.mask & ~step.supposed)
            return f"Trial: suppose {supposed}. {self._trial(step)} So {finding}."
        claims = self._wording.claims(step.premises)
        findings = self._findings(step.needs, _MOST_FINDINGS)
        if not claims:
            return f"{finding}, since {findings}." if findings else f"{finding}, as there is no room for anything else."
        return f"{finding}: {claims}, and we know that {findings}." if findings else f"{finding}: {claims}."

    def _trial(self, step: Deduction) -> str:
        if not step.chain:
            if not sprawls(step):
                return f"Then every way to go on breaks one of these: {self._wording.claims(step.premises)}."
            return (
                f"A search through the cases shows that every way to go on breaks {self._wording.clues(step.premises)}."
            )
        *links, last = step.chain
        told = [words for link in links if (words := self._link(link))]
        if len(told) > _MOST_LINKS:
            told[_MOST_LINKS // 2 : -_MOST_LINKS // 2] = [f"then, {len(told) - _MOST_LINKS} such steps later"]
        consequences = f"Then {'; '.join(told)}. " if told else ""
        claims = self._wording.claims(last.premises)
        if gap := self._gap(last):
            return f"{consequences}That leaves {gap}."
        state = self._findings(last.needs, 4)
        return (
            f"{consequences}But {claims}, which cannot be when {state}." if claims else f"{consequences}That cannot be."
        )

    def _link(self, link: Link) -> str:
        """A link's entries or, if it has none, its findings. Plain crossing off goes without saying."""
        after = link.alive & ~link.kills
        entries = union(s.mask & ~after for s in self._slots.touched(link.kills) if (s.mask & after).bit_count() == 1)
        house = self._houses.whole.get(link.premises[0])
        house = None if house and house.unless & link.alive else house
        if (
            house
            and not entries
            and all((s.mask & link.alive).bit_count() == 1 for s in self._slots.touched(link.needs))
        ):
            return ""
        why = house.name if house and house.slots[0].layer == "digits" else self._wording.claims(link.premises)
        found = self._says(entries if house and entries else link.kills, ~link.alive, most=4).replace(";", ",")
        return f"{found} ({why})" if why and not link.premises[0].structural else found

    def _gap(self, last: Link) -> str:
        """A house's contradiction, if it is that a token has no place or a slot no token."""
        if not (house := self._houses.whole.get(last.premises[0])) or house.unless & last.alive:
            return ""
        taken = [tokens[0] for slot in house.slots if len(tokens := slot.tokens_in(last.alive)) == 1]
        places, _ = house.wanted(last.alive)
        if twice := next((token for token in house.places if taken.count(token) > 1), None):
            return f"{twice} twice in {house.name}"
        lost = next((token for token, some in places.items() if not some & last.alive), None)
        return f"no place for {lost} in {house.name}" if lost else ""
