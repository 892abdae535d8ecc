"""A clue as a whole: every way to fill its cells, given the houses that they share."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from gridwright.questions.explain.conflicts import Clash, Conflicts, House, house_of
from gridwright.questions.explain.ideas.bounds import Bounds
from gridwright.questions.explain.ideas.tabled import MOST_WAYS, Tabled
from gridwright.questions.explain.inference import FAILS
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Kind, Options, Slot, union
from gridwright.questions.explain.statements import Statement
from gridwright.questions.explain.tables.evaluation import Rows
from gridwright.questions.explain.tables.listing import Fillings, fillings
from gridwright.questions.explain.tables.ways import Ways, combinations, fills
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed

_LARGE = 4000  # rows, from which on it pays to drop those that are gone
_CHECKED = 8000  # fillings that are listed again, to see which claims and houses a step needs
_MOST_GIVEN = 4  # slots whose state is spelt out
_BRIEF = 60  # characters


class WholeClue(Tabled):
    """The fillings that some statements allow. `bounds` is the same claim as a sum, if it is one."""

    def __init__(
        self,
        conflicts: Conflicts,
        stated: Sequence[Statement],
        found: Fillings,
        derived: Sequence[Slot],
        alive: Options,
    ) -> None:
        self._stated, self._fillings, self._derived = stated, found, derived
        self._own = union(slot.mask for slot in found.slots)
        premises = dict.fromkeys(one.premise for one in stated)
        super().__init__(found.table(conflicts, derived, self._own & ~alive), list(premises))
        self.technique = "layout" if all(premise.structural for premise in premises) else "one claim"
        self.bounds: Bounds | None = None

    def narrow(self, alive: Options) -> None:
        table = self.tables[-1]
        if table.size > _LARGE and 0 < 4 * (rows := table.live(alive)).bit_count() < table.size:
            self._fillings = self._fillings.only(rows)
            self.tables.append(self._fillings.table(self.conflicts, self._derived, self.scope & ~alive))

    @cached_property
    def _sources(self) -> list[House | Clash]:
        living = self._own & ~self.base
        return list({id(source): source for source in self.conflicts.sources(living, living)}.values())

    def cited(self, alive: Options, kills: Options) -> Sequence[Premise]:
        return (*self.premises, *(source.premise for source in self._sources))

    def name(self, words: Wording) -> str:
        return words.clue(self.premises[0]) if self.premises else "the layout"

    def claim(self, words: Wording, stated: Sequence[Statement] = ()) -> str:
        """That a cage has no repeats goes without saying. A clue of many claims is only named."""
        stated = stated or self._stated
        telling = [one.premise for one in stated if not house_of(words.slots, one)] or [one.premise for one in stated]
        return words.gist(telling) or "the parts must fit"

    def aside(self, words: Wording, alive: Options, kills: Options) -> str:
        if self.technique == "layout" and (covering := self._covering(words, alive, kills)):
            return covering
        claim = self.claim(words, self._fewest_statements(alive, kills))
        return self.name(words) if len(claim) > _BRIEF and self.premises[0].is_placed else claim

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        if self.technique == "layout" and (covering := self._covering(words, alive, kills)):
            return covering
        stated, (_, rows) = self._fewest_statements(alive, kills), self.rows(alive)
        claim = self.claim(words, stated)
        ways = self.ways(words, alive, rows) if rows and len(stated) == len(self._stated) else None
        several = len(self.open_slots(alive)) > 1
        if self.bounds and several and not (ways and len(ways.each) < 6) and self.bounds.follows(alive, kills):
            return claim + self.bounds.figures(words, alive)
        claim += self._helped_by(words, stated, alive, kills)
        if kills == FAILS:
            return f"there is no way left in which {claim}"
        if given := self._given(words, alive, kills):
            claim += f", and {words.state(alive, given)}"
        return f"{claim}, so {ways}" if ways and self._adds_something(ways, rows, alive, kills, given) else claim

    def _covering(self, words: Wording, alive: Options, kills: Options) -> str:
        """For the parts that could lie on one cell, or on two: which of them are left."""
        parts = [slot for slot in self._fillings.slots if slot.kind is Kind.PLACEMENT]
        if not parts or not (shared := set.intersection(*(set(slot.cells) for slot in parts))):
            return ""
        own = {cell for slot in self.tables[0].slots if slot.kind is not Kind.PLACEMENT for cell in slot.cells}
        cells, noun = listed(sorted(own & shared or shared)), words.part_noun(parts[0].mask)
        if placed := union(slot.option("no") for slot in parts) & ~alive:
            return f"{words.says(placed)}, and covers {cells}"
        if left := [words.span(slot.cells) for slot in parts if slot.option("yes") & alive]:
            others = self.scope & ~union(slot.mask for slot in parts)
            needs = others & ~alive if kills == FAILS else self.needs(words.slots, alive, kills) & others
            given = f", and {words.state(alive, needs)}" if needs else ""
            return f"a {noun} can cover {cells} only from {listed(left, 'or')}{given}"
        return f"no {noun} is left that could cover {cells}"

    def _given(self, words: Wording, alive: Options, kills: Options) -> Options:
        """The findings to spell out: all that count if they are few, and else those that no picture shows."""
        slots = words.slots
        if self.technique == "layout" and any(slot.kind is Kind.LINK for slot in self._fillings.slots):
            return 0
        entries = union(slot.mask for slot in self._fillings.slots if not slot.is_open(alive))
        needs = (self.needs(slots, alive, kills) & ~self.base | self.base & entries) & ~slots.whole(kills)
        some = list(slots.touched(needs))
        unseen = union(slot.mask for slot in some if not slot.public and slot.kind is Kind.VALUE)
        return needs if len(some) <= _MOST_GIVEN else unseen

    def _adds_something(self, ways: Ways, rows: Rows, alive: Options, kills: Options, given: Options) -> bool:
        """Whether the ways say more than the candidates do, before or after, and those that were spelt out."""
        some = [slot for slot in self._fillings.slots if slot.is_open(alive)]
        counts = [count for slot in some if (count := (slot.mask & alive & ~kills).bit_count()) > 1]
        if len(ways.each) > 1:
            return len(counts) > 2 or not given or len(ways.each) < 4
        candidates = {token for slot in some for token in slot.tokens_in(alive)}
        return rows.bit_count() > 1 and set(counts) != {len(counts)} and len(candidates) > len(some)

    def _fewest_statements(self, alive: Options, kills: Options) -> Sequence[Statement]:
        """Without those claims of the clue that the findings do not need. Claims in the same words stay together."""
        stated = self._stated
        for said in list(dict.fromkeys(one.premise.words for one in stated))[::-1]:
            rest = [one for one in stated if one.premise.words != said or house_of(self.conflicts.slots, one)]
            telling = any(not house_of(self.conflicts.slots, one) for one in rest)
            if telling and len(rest) < len(stated) and self._follows_from(self.conflicts, rest, alive, kills):
                stated = rest
        return stated

    def _helped_by(self, words: Wording, stated: Sequence[Statement], alive: Options, kills: Options) -> str:
        """The houses and rules beside the clue's own that the findings rest on."""
        living = union(slot.mask for slot in self.open_slots(alive)) & self._own & alive
        own = [house for one in stated if (house := house_of(words.slots, one)) and not house.unless]
        sources = {id(one): one for one in self.conflicts.sources(living, living) if one.premise not in self.premises}
        needed = list(sources.values())
        for source in needed[::-1] if len(needed) < 10 else ():
            rest = [other for other in needed if other is not source]
            houses, clashes = [s for s in rest if isinstance(s, House)], [s for s in rest if isinstance(s, Clash)]
            if self._follows_from(Conflicts(words.slots).extended([*own, *houses], clashes), stated, alive, kills):
                needed = rest
        large = [one for one in needed if isinstance(one, House) and len(one.slots) > 2]
        names = [one.name(words) for one in large if not any(house.mask == self._own for house in own)]
        rules = words.claims(one.premise for one in needed if not any(one is house for house in large))
        places = words.places(names, "or") if len(names) < 4 else "any row, column or region"
        return f", with no repeat in {places}" * bool(names) + f", and {rules}" * bool(rules)

    def _follows_from(self, conflicts: Conflicts, stated: Sequence[Statement], alive: Options, kills: Options) -> bool:
        if not (found := fillings(conflicts, self._fillings.slots, stated, alive, _CHECKED)):
            return False
        table = found.table(conflicts, self._derived, 0)
        return table.refuted(table.live(alive)) & kills == kills

    def ways(self, words: Wording, alive: Options, rows: Rows, most: int = MOST_WAYS) -> Ways | None:
        table = self.rows(alive)[0]
        some = [slot for slot in self.open_slots(alive) if slot.public and not slot.derived]
        clue = self.premises[0].clue if self.premises and self.premises[0].is_placed else None
        along = {cell: at for at, cell in enumerate(clue.cells)} if clue else {}
        some.sort(key=lambda slot: (along.get(slot.cells[0], len(along)) if slot.cells else 0, slot.cells))
        if len(some) < 2 or not (all(map(words.is_digit, some)) or all(map(words.is_shade, some))) or words.is_looped:
            return None
        each = fills(words, table, rows, some, most)
        weights = {self.bounds.equation.weights.get(slot) for slot in some} if self.bounds else {1}
        sets = combinations(words, table, rows, some, most) if words.is_digit(some[0]) and len(weights) == 1 else None
        return sets if sets and (not each or len(each.each) > len(sets.each)) else each
