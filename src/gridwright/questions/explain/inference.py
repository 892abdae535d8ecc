"""What every idea has in common: from the options that are alive, it rules some out, and can say why.

Ruling out more never makes an inference fail. So it can be found quickly on the full notes, and be asked only later
which of them it needs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from gridwright.grid.board import Cells
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slots, members, union
from gridwright.questions.explain.telling.wording import Wording

FAILS: Options = -1
"""What a contradiction rules out: everything."""
_REMEMBERED = 4000  # states, for each watcher


class Inference:
    """One idea at one place. It reads only the options in `scope`, and holds only once those in `base` are gone."""

    technique: str
    premises: tuple[Premise, ...] = ()
    scope: Options = 0
    base: Options = 0
    routine = False  # it goes without saying
    strikes = False  # it is better told by what it rules out than by what is left

    def refuted(self, alive: Options) -> Options:
        """The options that cannot be, whether or not they are still alive."""
        raise NotImplementedError

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        """Why, as a clause that follows the conclusion."""
        raise NotImplementedError

    def hardness(self, alive: Options, kills: Options) -> float:
        raise NotImplementedError

    def aside(self, words: Wording, alive: Options, kills: Options) -> str:
        """Why, in the few words that a link of a chain gets."""
        return self.reason(words, alive, kills)

    def cited(self, alive: Options, kills: Options) -> Sequence[Premise]:
        return self.premises

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        """Where to look."""
        return slots.cells(self.scope)

    def again(self, alive: Options) -> Options:
        """What it rules out on other notes, if that is quickly seen."""
        return self.refuted(alive)

    def one_idea(self, alive: Options, kills: Options) -> Options:
        """Those of its findings that make one step."""
        return kills

    def in_steps(self, words: Wording, alive: Options, kills: Options, wanted: Options) -> Sequence[Options]:
        """Its findings in as many steps as a reader needs to check them. Only those that are `wanted` must be told."""
        return (kills,)

    def needs(
        self, slots: Slots, alive: Options, kills: Options, kept: Options = 0, latest: Iterable[Options] = ()
    ) -> Options:
        """Few gone options that are enough for `kills`. Those `kept` cost nothing, and the `latest` cost the most."""
        spare = self.scope & ~alive & ~kept & ~self.base
        if not spare or self.follows(alive | spare, kills):
            return (self.scope | self.base) & ~alive & ~spare
        by_slot = sorted(slots.touched(spare), key=lambda slot: not slot.is_open(alive))
        pieces = [slot.mask & some & spare for some in latest for slot in slots.touched(some & spare)]
        # Of many pieces most are not needed, so they are first tried in lots.
        lots = _halves(pieces or [slot.mask & spare for slot in by_slot])
        while lots:
            lot = lots.pop()
            if self.follows(alive | (piece := union(lot)), kills):
                alive |= piece
            elif len(lot) > 1:
                lots += _halves(lot)
            elif not pieces and piece.bit_count() > 1 and next(slots.touched(piece)).is_open(alive):
                for option in members(piece):
                    if self.follows(alive | 1 << option, kills):
                        alive |= 1 << option
        return (self.scope | self.base) & ~alive

    def follows(self, alive: Options, kills: Options) -> bool:
        return self.refuted(alive) & kills == kills


def _halves(pieces: list[Options]) -> list[list[Options]]:
    """The two halves, or a few pieces singly. The first comes last."""
    middle = len(pieces) // 2
    return [pieces[middle:], pieces[:middle]] if middle > 2 else [[piece] for piece in reversed(pieces)]


Finding: TypeAlias = tuple[Inference, Options]


class Watcher:
    """Looks for one kind of inference. What it finds depends only on the options in `scope`."""

    scope: Options = 0
    costly = False  # it should be asked no more than is needed
    work = 60  # about how many microseconds a fresh look takes. Limits on it are the same on every machine.

    def __init__(self) -> None:
        self._found: dict[Options, Sequence[Finding]] = {}

    def look(self, alive: Options) -> Sequence[Finding]:
        found = self._found.get(key := alive & self.scope)
        if found is None:
            if len(self._found) > _REMEMBERED:
                self._found.clear()
            found = self._found[key] = self.find(alive)
        return found

    def has_looked(self, alive: Options) -> bool:
        return alive & self.scope in self._found

    def find(self, alive: Options) -> Sequence[Finding]:
        raise NotImplementedError


class Standing(Inference, Watcher):
    """An inference that is always there to be asked, as that of a clue is."""

    def find(self, alive: Options) -> Sequence[Finding]:
        kills = self.refuted(alive)
        return ((self, kills),) if kills else ()


@dataclass(eq=False)
class Pattern(Inference):
    """An inference that was spotted whole: once the options in `base` are gone, so are `kills`."""

    technique: str
    premises: tuple[Premise, ...] = field()
    kills: Options
    base: Options = field()
    cost: float
    cells: Cells
    tell: Callable[[Wording], str]

    def __post_init__(self) -> None:
        self.strikes = not self.technique.startswith("hidden")

    def refuted(self, alive: Options) -> Options:
        return 0 if self.base & alive else self.kills

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        return self.tell(words)

    def hardness(self, alive: Options, kills: Options) -> float:
        return self.cost

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return self.cells

    def found(self) -> Finding:
        return self, self.kills
