"""Parts of a known size: when one is complete, what it cannot join, where it must grow, and how far it can reach."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from gridwright.questions.explain import hardness
from gridwright.questions.explain.ideas.network import View, beside, flood
from gridwright.questions.explain.ideas.parts import Part, PartRules, Sighting
from gridwright.questions.explain.inference import FAILS, Finding, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, members, union
from gridwright.questions.explain.telling.wording import Wording
from gridwright.questions.phrases import listed


class PartWatcher(Watcher):
    def __init__(self, rules: PartRules) -> None:
        super().__init__()
        self.rules, self.network, self.scope = rules, rules.network, rules.scope
        self._general = tuple(filter(None, (rules.no_inner_border, rules.unlike)))

    def find(self, alive: Options) -> Sequence[Finding]:
        found = []
        for sighting in self.sightings(alive):
            if sighting.kills == FAILS:
                return [sighting.found()]
            found.append(sighting.found())
        return found

    def sightings(self, alive: Options) -> Iterator[Sighting]:
        raise NotImplementedError

    def seen(
        self,
        technique: str,
        alive: Options,
        kills: Options,
        cells: int,
        tell: Callable[[Wording], str],
        *also: Premise,
        cost: float = hardness.AREA,
        shown: int = 0,
    ) -> Sighting:
        """A finding that rests on what is known round some cells."""
        rules = self.rules
        premises = (*also, *rules.size_premises(cells), *self._general)
        grounds = self.network.named(shown or cells)
        return Sighting(technique, premises, kills, rules.gone_around(cells, alive), cost, grounds, tell, self)

    def joining(self, cells: int, others: int) -> tuple[Options, Options]:
        """The options by which some cells take others in, and those by which they do not."""
        network = self.network
        literals = network.between(cells, others) if network.links else [network.member[at] for at in members(others)]
        return union(one.yes for one in literals), union(one.no for one in literals)

    def why_sizes(self, words: Wording, part: Part) -> str:
        """What is not plain to see about a part's sizes, as a clause to follow."""
        if part.context != part.cells and self.rules.unlike:
            return f", as {words.claims([self.rules.unlike])}"
        rules = [rule for at in members(part.cells & self.rules.sized) for rule in self.rules.sizes[at] if rule.slot]
        return f" ({words.claims(rule.premise for rule in rules)})" if rules else ""


class Sizes(PartWatcher):
    """What can be seen from a part and the cells next to it."""

    def sightings(self, alive: Options) -> Iterator[Sighting]:
        rules, view = self.rules, self.network.view(alive)
        parts, of_cell = rules.parts(alive)
        for part in parts:
            yield from self._own(part, view, of_cell, alive)
        if self.network.links:
            for part in parts:
                later = part.exits & -(part.cells & -part.cells)
                for other in dict.fromkeys(of_cell[at] for at in members(later)):
                    if other and other.cells & -other.cells > part.cells & -part.cells:
                        yield from self._merging([part, other], 0, of_cell, alive)
            return
        marked = rules.sized | union(cells for cells, _ in rules.apart)
        for at in members((union(part.exits for part in parts if part.cells & marked) | marked) & view.possible):
            if not of_cell[at]:
                near = dict.fromkeys(of_cell[other] for other in members(view.open[at] & view.sure))
                yield from self._merging([part for part in near if part], 1 << at, of_cell, alive)

    def _own(self, part: Part, view: View, of_cell: Sequence[Part | None], alive: Options) -> Iterator[Sighting]:
        rules = self.rules

        def said(text: str) -> Callable[[Wording], str]:
            return lambda words: f"{rules.name(words, part)} {text}{self.why_sizes(words, part)}"

        if premise := rules.crowded(part.cells):
            yield self.seen("too large", alive, FAILS, part.cells, self._breaks(part, premise), premise)
        elif not part.sizes:
            size = f"has {part.size} {'cells' if part.size > 1 else 'cell'}, and no size is left for it"
            yield self.seen("too large", alive, FAILS, part.context, said(size))
        elif part.walled & part.cells:
            yield self.seen("inner border", alive, FAILS, part.cells, said("has a border inside it"))
        elif self.network.links and part.size > 2 and (inner := self.joining(part.cells, part.cells)[1] & alive):
            yield self.seen("inner border", alive, inner, part.cells, said("has no border inside it"), cost=1)
        elif part.exits and part.most == part.size:
            kills = self.joining(part.cells, part.exits)[0]
            yield self.seen("complete", alive, kills, part.context, said("is complete"), cost=1.5)
        elif part.least > part.size:
            if not part.exits:
                yield self.seen("too small", alive, FAILS, part.context, said("is shut in, and too small"))
            elif not part.exits & ~self._with_part(part.exits & -part.exits, of_cell):
                kills, cells = self.joining(part.cells, part.exits)[1], part.context
                if self.network.links:
                    cells |= self._with_part(part.exits & -part.exits, of_cell)
                yield self.seen("only way out", alive, kills, cells, said("must grow, and has no other way"))

    def _with_part(self, cell: int, of_cell: Sequence[Part | None]) -> int:
        part = of_cell[cell.bit_length() - 1]
        return part.cells if part else cell

    def _breaks(self, part: Part, premise: Premise) -> Callable[[Wording], str]:
        marked = self.network.named(union(cells for cells, one in self.rules.apart if one is premise) & part.cells)
        return lambda words: f"{listed(marked)} are joined, though {words.claims([premise])}"

    def _merging(
        self, parts: Sequence[Part], cell: int, of_cell: Sequence[Part | None], alive: Options
    ) -> Iterator[Sighting]:
        """Whether some parts can become one: two by their links, or any number through a `cell` that is undecided."""
        rules, cells, sizes = self.rules, cell, self.rules.allowed(cell, alive) if cell else self.rules.any_size
        for part in parts:
            cells, sizes = cells | part.cells, sizes & part.sizes
            if part.most == part.size and not rules.unlike:
                return  # it is complete, which is easier to see
        size, technique = cells.bit_count(), "would join"
        also: tuple[Premise, ...] = ()
        context = cell | union(part.context for part in parts)

        def named(words: Wording) -> str:
            return listed(rules.name(words, part) for part in parts)

        def tell(words: Wording) -> str:
            if also:
                return f"that would join {named(words)}, and {words.claims(also)}"
            if technique == "same size":
                return f"{named(words)} touch, and {words.claims(self._general[-1:])}"
            if walled:
                return f"a border already runs between {named(words)}"
            if rivals:
                other = listed(rules.name(words, rival) for rival in rivals)
                return f"joining {named(words)} would bring them against {other}, with no room to take that in"
            why = "".join(dict.fromkeys(self.why_sizes(words, part) for part in parts))
            if cell & rules.sized:
                return (
                    f"otherwise its area would have {size} cells or more, and {words.claims(rules.size_premises(cell))}"
                )
            if not sizes:
                return f"{named(words)} cannot have the same size{why}"
            if len(parts) == 1:
                return f"{named(words)} cannot take it in{why}"
            return f"joining {named(words)} would make {size} cells, which is too many{why}"

        walled = not cell and parts[0].walled & parts[1].cells
        rivals: list[Part] = []
        if not cell and rules.unlike and not walled and parts[0].sizes == parts[1].sizes and sizes.bit_count() == 1:
            technique = "same size"
            yield self.seen(technique, alive, self.joining(parts[0].cells, parts[1].cells)[1], context, tell)
            return
        if premise := rules.crowded(cells):
            also = (premise,)
        elif not walled and sizes >> size:
            if not rules.unlike or sizes.bit_count() > 1:
                return
            near = dict.fromkeys(of_cell[at] for at in members(beside(cells, self.network.adjacent) & ~cells))
            rivals = [other for other in near if other and other.sizes == sizes]
            if sizes >> size + sum(rival.size for rival in rivals) and not any(r.walled & cells for r in rivals):
                return
            context |= union(rival.context for rival in rivals)
        kills = self.joining(0, cell)[0] if cell else self.joining(parts[0].cells, parts[1].cells)[0]
        yield self.seen(technique, alive, kills, context, tell, *also, cost=hardness.AREA + 2 * len(rivals))


class Room(PartWatcher):
    """How far each part can reach."""

    def sightings(self, alive: Options) -> Iterator[Sighting]:
        rules, view = self.rules, self.network.view(alive)
        parts, _ = rules.parts(alive)
        marked = rules.sized | union(cells for cells, _ in rules.apart)
        special = [part for part in parts if part.cells & marked and part.sizes]
        reaches: dict[Part, tuple[int, int]] = {}
        for part in special:
            reaches[part] = reach, context = self._reach(part, special, view)
            yield from self._fitting(part, reach, context, alive)
        for targets, (bound, premise) in rules.reaching.items():
            owners = [part for part in special if part.cells & targets]
            if not targets & view.possible & ~union(part.cells for part in owners):
                yield from self._unreached(bound & view.possible, [reaches[part] for part in owners], premise, alive)

    def _reach(self, part: Part, others: Sequence[Part], view: View) -> tuple[int, int]:
        """The cells that a part might take in, and those that show that it can take no others."""
        if not part.exits or part.most == part.size:
            return part.cells, part.context
        rules, barred, context = self.rules, part.walled, part.context
        radius = part.most - part.size
        near = flood(part.cells, view.open, view.possible, radius + 1) if radius < 12 else view.possible
        for other in others:
            foreign = other is not part and other.cells & near
            if foreign and (not part.sizes & other.sizes or rules.crowded(part.cells | other.cells)):
                barred |= other.cells if self.network.links else other.cells | other.exits
                context |= other.context
        reach = flood(part.cells, view.open, view.possible & ~barred, radius)
        return reach, reach | context

    def _fitting(self, part: Part, reach: int, context: int, alive: Options) -> Iterator[Sighting]:
        rules, room = self.rules, reach.bit_count()
        apart = [premise for _, premise in rules.apart]

        def tell(words: Wording) -> str:
            why = self.why_sizes(words, part)
            if room == part.size:
                return f"{rules.name(words, part)} has just {room} {'cells' if room > 1 else 'cell'}{why}"
            if room < part.most:
                return f"{rules.name(words, part)} has {part.size} so far, and room for at most {room}{why}"
            return f"{rules.name(words, part)} has {part.size} so far{why}"

        fitting = part.sizes & (2 << room) - 1
        kills = 0 if fitting else FAILS
        for rule in (rule for at in members(part.cells & rules.sized) for rule in rules.sizes[at]):
            if rule.slot:
                kills |= union(1 << n for n, sizes in enumerate(rule.sizes, rule.slot.first) if not sizes & fitting)
        if kills & alive:
            yield self.seen("room", alive, kills, context, tell, *apart, cost=hardness.CUT_OFF, shown=reach)

    def _unreached(
        self, cells: int, reaches: Sequence[tuple[int, int]], premise: Premise, alive: Options
    ) -> Iterator[Sighting]:
        if lost := cells & ~union(reach for reach, _ in reaches):
            sure, apart = lost & self.network.view(alive).sure, [one for _, one in self.rules.apart]
            them = self.network.named(sure)[0] if sure else "it" if lost.bit_count() == 1 else "them"

            def tell(words: Wording) -> str:
                return f"{words.claims([premise])}, and none of those can reach {them}"

            kills = FAILS if sure else union(self.network.member[at].yes for at in members(lost))
            context, cost = sure | union(context for _, context in reaches), hardness.OUT_OF_REACH
            yield self.seen("out of reach", alive, kills, context, tell, premise, *apart, cost=cost, shown=sure or lost)
