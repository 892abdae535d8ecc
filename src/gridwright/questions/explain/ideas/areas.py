"""The ideas that the claims about areas and lines call for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from gridwright.ir.nodes import Graph
from gridwright.questions.explain.conflicts import Conflicts
from gridwright.questions.explain.context import Context
from gridwright.questions.explain.ideas.connectivity import Closing, Connectivity
from gridwright.questions.explain.ideas.corners import BEND, CHECKERBOARD, Prover, Rim
from gridwright.questions.explain.ideas.network import Network
from gridwright.questions.explain.ideas.parts import PartRules
from gridwright.questions.explain.ideas.placings import Coverage, Placings, placings
from gridwright.questions.explain.ideas.sizes import Room, Sizes
from gridwright.questions.explain.inference import Inference, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options
from gridwright.questions.explain.statements import Statement

_AT_A_CORNER = "the loop never has all four sides that meet at a corner"


class Areas:
    """`near` are the watchers for what is quickly seen, and `far` those that take in more of the grid."""

    def __init__(self, context: Context, at_ends: Callable[[Options], Sequence[Inference]]) -> None:
        self._context, self._at_ends = context, at_ends
        self._rules: dict[Graph, PartRules | None] = {}
        self._premises: dict[PartRules, dict[Premise, None]] = {}
        self._tried: set[tuple[object, ...]] = set()
        self._placings: dict[tuple[PartRules, int], tuple[Options, Placings | None]] = {}
        self._rims: list[Watcher] = []
        self._coverage: list[Watcher] = []
        self.near: list[Watcher] = []
        self._far: list[Watcher] = []
        self.placings: list[Placings] = []

    @property
    def far(self) -> list[Watcher]:
        return [*self._far, *self._rims, *self._coverage]

    def take(self, stated: Statement) -> bool:
        """False unless the ideas here make full use of the statement."""
        graph = getattr(stated.opaque[0], "graph", None)
        if not isinstance(graph, Graph):
            return False
        if graph not in self._rules:
            network = Network.of(self._context.slots, graph)
            self._rules[graph] = PartRules(network) if network else None
        if not (rules := self._rules[graph]):
            return False
        if not stated.premise.is_placed:
            self._premises.setdefault(rules, {})[stated.premise] = None
        return rules.take(stated)

    def rebuild(self) -> list[Premise]:
        """Make the watchers for all that has been taken, and give the new lemmas."""
        self.near, self._far = [], []
        every = [rules for rules in self._rules.values() if rules]
        for rules in every:
            network = rules.network
            for premise in rules.connected[:1]:
                self.near.append(Connectivity(network, premise, network.every, None))
                if network.links and premise.structural:
                    self.near.append(Closing(network, premise, self._at_ends))
            self.near += [
                Connectivity(network, one, bound, targets) for targets, (bound, one) in rules.reaching.items()
            ]
            if rules.can_grow and (rules.sized or rules.apart or rules.no_inner_border):
                self.near.append(Sizes(rules))
                self._far += [Room(rules)] if rules.sized else []
        return [lemma for rules in every if rules.network.graph.plain for lemma in self._lemmas(rules, every)]

    def _lemmas(self, rules: PartRules, every: Sequence[PartRules]) -> Iterator[Premise]:
        if rules.rectangular and self._is_new(rules):
            yield from Prover(self._context, rules.network, list(self._premises.get(rules, ()))).corner_lemmas(*BEND)
        for other in every if rules.connected else ():
            rival = other is not rules and other.network.scope == rules.network.scope
            if rival and (other.connected or other.reaching) and not other.sized and self._is_new(rules, other):
                self._tried.add((other, rules))
                premises = [*self._premises.get(rules, ()), *self._premises.get(other, ())]
                prover = Prover(self._context, rules.network, premises)
                words, patterns = CHECKERBOARD
                yield from prover.corner_lemmas(_AT_A_CORNER if self._context.words.is_looped else words, patterns)
                if other.connected and (rim := Rim.of(prover)):
                    self._rims.append(rim)

    def _is_new(self, *key: object) -> bool:
        new = key not in self._tried
        self._tried.add(key)
        return new

    def place(self, conflicts: Conflicts, alive: Options) -> bool:
        """List the ways in which each part of a known size can lie, where more is known since. True if any is new."""
        before, self.placings, self._coverage = self.placings, [], []
        for rules in self._rules.values():
            if rules and rules.can_grow and rules.sized:
                own = list(self._placed(conflicts, rules, alive))
                self.placings += own
                self._coverage += [Coverage(rules, targets, own, alive) for targets in rules.reaching if own]
        return not set(self.placings) <= set(before)

    def _placed(self, conflicts: Conflicts, rules: PartRules, alive: Options) -> Iterator[Placings]:
        for part in rules.parts(alive)[0]:
            if part.cells & rules.sized and part.exits and part.sizes:
                self._context.budget.check()
                seen, found = self._placings.get((rules, part.cells), (None, None))
                if seen != (now := rules.gone_around(found.context if found else part.cells, alive)):
                    found = placings(conflicts, rules, part, alive)
                    self._placings[rules, part.cells] = found.read if found else now, found
                if found:
                    yield found
