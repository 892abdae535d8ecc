"""What the claims say about the parts of one graph, and those parts as far as they are known."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridwright.ir.logic import conjuncts, either
from gridwright.ir.nodes import Apart, Connected, NoInnerBorder, PartSize, Reaches, Rectangular
from gridwright.ir.scalars import compare
from gridwright.questions.explain.ideas.network import Network, View, beside, flood
from gridwright.questions.explain.inference import Pattern, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slot, Slots, members, union
from gridwright.questions.explain.statements import Statement
from gridwright.questions.explain.tables.evaluation import Evaluator
from gridwright.questions.explain.telling.wording import Wording


class SizeRule(NamedTuple):
    """The sizes that a cell's part may have, as bits: for each option of `slot`, or else once."""

    premise: Premise
    slot: Slot | None
    sizes: tuple[int, ...]

    def allowed(self, alive: Options) -> int:
        if not self.slot:
            return self.sizes[0]
        return union(self.sizes[at] for at in members((alive & self.slot.mask) >> self.slot.first))


@dataclass(eq=False)
class Part:
    """Cells that are known to be in one part. `sizes` are those that it can end up with, as bits."""

    cells: int
    size: int
    sizes: int
    exits: int  # the cells that it may take in next
    walled: int  # its neighbours that are members, behind a link that is off
    context: int  # the cells from which its sizes are known

    @property
    def most(self) -> int:
        return self.sizes.bit_length() - 1

    @property
    def least(self) -> int:
        return (self.sizes & -self.sizes).bit_length() - 1


class PartRules:
    """Each set of cells below comes with the premise that is about it."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.any_size = (1 << len(network.cells) + 1) - 2
        self.connected: list[Premise] = []
        self.reaching: dict[int, tuple[int, Premise]] = {}  # by the targets: the cells whose parts must reach one
        self.apart: list[tuple[int, Premise]] = []
        self.sizes: dict[int, list[SizeRule]] = {}
        self.sized = 0
        self.rectangular: dict[int, Premise] = {}
        self.no_inner_border: Premise | None = None
        self._unlike: dict[tuple[int, int], Premise] = {}  # neighbours whose parts differ in size, if they are two
        self._last: tuple[Options, list[Part], list[Part | None]] | None = None

    @property
    def unlike(self) -> Premise | None:
        """The premise that parts of one size never touch."""
        return next(iter(self._unlike.values()), None) if len(self._unlike) == len(self.network.links) else None

    @property
    def scope(self) -> Options:
        rules = (rule for some in self.sizes.values() for rule in some)
        return self.network.scope | union(rule.slot.mask for rule in rules if rule.slot)

    @property
    def can_grow(self) -> bool:
        """Whether two neighbours are in one part just when their step can be taken."""
        network = self.network
        return network.graph.plain or (bool(self.no_inner_border) and not any(one.no for one in network.member))

    def take(self, stated: Statement) -> bool:
        """Note what a statement says. False if that is of no kind that is known here."""
        test, network, premise = stated.test, self.network, stated.premise
        self._last = None
        if isinstance(test, Reaches | Rectangular) and self._is_for_members(stated, test):
            at = network.number[test.cell]
            if isinstance(test, Rectangular):
                self.rectangular[at] = premise
                return not network.graph.plain
            if any(inside is not True for inside in test.targets.mask.values()):
                return False
            targets = network.set_of(tuple(test.targets.mask))
            self.reaching[targets] = self.reaching.get(targets, (0,))[0] | 1 << at, premise
        elif stated.guard is True and isinstance(test, Connected):
            self.connected.append(premise)
        elif stated.guard is True and isinstance(test, NoInnerBorder):
            self.no_inner_border = premise
            return self.can_grow
        elif stated.guard is True and isinstance(test, Apart):
            self.apart.append((network.set_of(test.cells), premise))
            return self.can_grow
        else:
            sizes = [node for node in stated.opaque if isinstance(node, PartSize) and node.graph is network.graph]
            if len(sizes) < len(stated.opaque) or len(stated.slots) > 1 or not self.can_grow:
                return False
            return self._take_size(stated, sizes[0]) if len(sizes) == 1 else self._take_unlike(stated, sizes)
        return True

    def _is_for_members(self, stated: Statement, test: Reaches | Rectangular) -> bool:
        member = self.network.graph.members[test.cell]
        return stated.guard is True or set(conjuncts(stated.guard)) <= set(conjuncts(member))

    def _take_size(self, stated: Statement, size: PartSize) -> bool:
        slot = stated.slots[0] if stated.slots else None
        width, count = size.high + 1, len(slot.tokens) if slot else 1
        strip, stripes = (1 << width) - 1, union(1 << at * width for at in range(count))
        masks = {option: strip << at * width for at, option in enumerate(slot.numbers)} if slot else {}
        known = {value: stripes << value for value in range(size.low, width)}
        every = union(known.values())
        rows = Evaluator(self.network.slots, stated.slots, masks, every, {size: known}).may_hold(stated.whole) & every
        at = self.network.number[size.cell]
        self.sizes.setdefault(at, []).append(
            SizeRule(stated.premise, slot, tuple(rows >> n * width & strip for n in range(count)))
        )
        self.sized |= 1 << at
        return True

    def _take_unlike(self, stated: Statement, sizes: Sequence[PartSize]) -> bool:
        one, other, graph = sizes[0], sizes[-1], self.network.graph
        step = dict(graph.steps[one.cell]).get(other.cell)
        if graph.plain or step is None or len(sizes) != 2:
            return False
        if not any(stated.whole is either(step, compare("!=", *pair)) for pair in ((one, other), (other, one))):
            return False
        first, second = sorted(self.network.number[size.cell] for size in (one, other))
        self._unlike[first, second] = stated.premise
        return True

    def allowed(self, cells: int, alive: Options) -> int:
        """The sizes that a part with all of these cells may have."""
        sizes = self.any_size
        for at in members(cells & self.sized):
            for rule in self.sizes[at]:
                sizes &= rule.allowed(alive & ~self.network.member[at].no)
        return sizes

    def size_premises(self, cells: int) -> tuple[Premise, ...]:
        return tuple(dict.fromkeys(rule.premise for at in members(cells & self.sized) for rule in self.sizes[at]))

    def crowded(self, cells: int) -> Premise | None:
        """The premise by which these cells cannot all be in one part, whatever its size."""
        for some, premise in self.apart:
            if (some & cells).bit_count() > 1:
                return premise
        return None

    def parts(self, alive: Options) -> tuple[list[Part], list[Part | None]]:
        """The parts so far, and that of each cell."""
        if not self._last or self._last[0] != alive:
            view = self.network.view(alive)
            found, left = [], view.sure
            of_cell: list[Part | None] = [None] * len(self.network.cells)
            while left:
                found.append(part := self._part(view, flood(left & -left, view.tied, view.sure), alive))
                left &= ~part.cells
                for at in members(part.cells):
                    of_cell[at] = part
            if self.unlike:
                self._compare(found, of_cell)
            self._last = alive, found, of_cell
        return self._last[1:]

    def _part(self, view: View, cells: int, alive: Options) -> Part:
        size, walled = cells.bit_count(), 0
        for at in members(cells) if self.network.links else ():
            walled |= self.network.adjacent[at] & ~view.open[at]
        sizes = self.allowed(cells, alive) >> size << size
        return Part(cells, size, sizes, beside(cells, view.open) & view.possible & ~cells, walled, cells)

    def _compare(self, parts: Sequence[Part], of_cell: Sequence[Part | None]) -> None:
        """A part cannot have the size of one from which a border parts it."""
        for part in parts:
            if not part.exits and part.sizes >> part.size & 1:
                part.sizes = 1 << part.size
        exact = {part: part.sizes for part in parts if part.sizes.bit_count() == 1}
        for part in parts:
            for at in members(part.walled & ~part.cells):
                if (other := of_cell[at]) and exact.get(other, 0) & part.sizes:
                    part.sizes &= ~exact[other]
                    part.context |= other.cells

    def gone_around(self, cells: int, alive: Options) -> Options:
        """All that is known of some cells' parts."""
        near = cells | beside(cells, self.network.adjacent)
        rules = (rule for at in members(near & self.sized) for rule in self.sizes[at])
        return (self.network.around(cells) | union(rule.slot.mask for rule in rules if rule.slot)) & ~alive

    def name(self, words: Wording, part: Part) -> str:
        """As in "the group of 5 at r1c1"."""
        anchor = self.network.named(part.cells & self.sized or part.cells)[0]
        noun = "area" if self.network.graph.plain else words.part_noun(self.network.scope)
        return f"the {noun} of {part.most} at {anchor}" if part.sizes.bit_count() == 1 else f"the {noun} at {anchor}"


@dataclass(eq=False)
class Sighting(Pattern):
    """A pattern whose `base` is all that is known near it. Its watcher is asked again for how much of that counts."""

    watcher: Watcher | None = None

    def _again(self, alive: Options, kills: Options) -> Pattern | None:
        found = self.watcher.look(alive) if self.watcher else ()
        same = (one for one, theirs in found if one.technique == self.technique and theirs & kills == kills)
        return next((one for one in same if isinstance(one, Pattern)), None)

    def needs(
        self, slots: Slots, alive: Options, kills: Options, kept: Options = 0, latest: Iterable[Options] = ()
    ) -> Options:
        needs = self.base
        for some in latest:
            piece = some & needs & ~kept
            if piece and self._again(alive | piece, kills):
                alive, needs = alive | piece, needs & ~piece
        return needs

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        tell: Callable[[Wording], str] = (self._again(alive, kills) or self).tell
        return tell(words)
