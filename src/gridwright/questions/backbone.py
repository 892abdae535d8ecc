"""Finding which facts some solution has, by asking again and again for a solution that shows something new."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from gridwright.grid.cells import Cell
from gridwright.grid.parts import components
from gridwright.ir.logic import all_of
from gridwright.ir.nodes import Node, Scalar, Term
from gridwright.meter import bulk_work
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY, SHADED, Layer, Parts, Shading, Sizes, Values, token_of
from gridwright.puzzle.listing import Listing
from gridwright.questions.proof import Proof
from gridwright.questions.result import Status
from gridwright.solver.filling import Filling
from gridwright.solver.portfolio import Portfolio
from gridwright.solver.session import Session, Switch

_EASY = 50  # conflicts. When solutions come this cheaply, it pays to steer the solver far from the last one.
_BEFORE_STEERING = 4


def facts_of(layer: Layer, filling: Filling) -> Iterator[Fact]:
    """A solution's token in each cell or, where a cell can have several, whether it has each."""
    if layer.exclusive and not isinstance(layer, Listing):
        return (Fact(layer.name, cell, token) for cell, token in layer.filled(filling.value).items())
    atoms = ((cell, token, test) for cell, tokens in layer.atoms.items() for token, test in tokens.items())
    return (Fact(layer.name, cell, token, bool(filling.value(test))) for cell, token, test in atoms)


def facts_by_value(layer: Layer) -> Iterator[tuple[Fact, Term, Scalar]]:
    """Of a layer that has one term in each cell: each fact, and the value of a term that it stands for."""
    if isinstance(layer, Values | Shading):
        for cell in layer.places:
            term = layer.values.get(cell) if isinstance(layer, Values) else layer.mask.get(cell, False)
            for value in term.domain if isinstance(term, Node) else (term,):
                token = token_of(value) if isinstance(layer, Values) else SHADED if value else EMPTY
                yield Fact(layer.name, cell, token), term, value


class Backbone:
    """Counts the solutions that have each fact, up to `up_to`. With more than one, each answer counts once."""

    def __init__(self, portfolio: Portfolio, up_to: int = 1) -> None:
        self.portfolio, self.model, self.seen = portfolio, portfolio.model, Counter[Fact]()
        self.proof = Proof(portfolio)
        self.solutions = 0
        self.finished: set[str] = set()  # the layers whose counts are final
        self._up_to = up_to
        self._switches: dict[Fact, Switch] = {}

    @property
    def session(self) -> Session:
        return self.portfolio.session

    def start(self) -> Status:
        """Look for two solutions. If there are fewer, that finishes the answer's layers."""
        model, proof = self.model, self.proof
        try:
            proof.run()
        finally:
            for filling in filter(None, (proof.first, proof.second)):
                self._count(filling)
        if not proof.second:
            self.finished.update(model.answer if proof.first else model.layers)
        if "groups" in self.finished:
            self.finished.add("sizes")
        return proof.status

    def finish(self, names: Iterable[str]) -> None:
        """Make the counts of these layers final. Raises OutOfTime, and the counts so far then still stand."""
        layers = [self.model.layers[name] for name in names if name not in self.finished]
        if self.portfolio.search:
            for layer in layers:
                if layer.name in self.model.answer:
                    self._finish_value_by_value(layer)
            layers = [layer for layer in layers if layer.name not in self.finished]
        # Sizes are costly to ask after, so they wait until it is known which parts are settled.
        for batch in ([x for x in layers if not isinstance(x, Sizes)], [x for x in layers if isinstance(x, Sizes)]):
            if not batch:
                continue
            rounds, effort = 0, self.session.effort
            while wanted := [switch for layer in batch for switch in self._wanted(layer)]:
                self.session.budget.check(f"{len(wanted):,} candidates to go")
                rounds += 1
                if rounds > _BEFORE_STEERING and self.session.effort - effort < _EASY * rounds:
                    self.session.prefer([-switch for switch in self._switches.values()] + wanted)
                self.session.require_one([-(question := self.session.new_switch()), *wanted])
                found = self._find(question)
                self.session.require_one([-question])
                if not found:
                    break
            self.finished.update(layer.name for layer in batch)

    def possible(self, layer: Layer) -> Iterator[Fact]:
        """Every fact of a layer that the rules leave room for at first sight."""
        if isinstance(layer, Sizes):
            return (
                Fact(layer.name, c, str(n + 1)) for part in self._open_parts() for c in part for n in range(len(part))
            )
        signs = (True,) if layer.exclusive else (True, False)
        return (
            Fact(layer.name, c, token, sign) for c, atoms in layer.atoms.items() for token in atoms for sign in signs
        )

    def _finish_value_by_value(self, layer: Layer) -> None:
        for fact, term, value in facts_by_value(layer):
            while isinstance(term, Node) and self.seen[fact] < self._up_to:
                if not (filling := self.portfolio.find((term, value))):
                    break
                self.portfolio.budget.check(f"trying the candidates of {fact.cell}")
                self._count(filling)
        self.finished.add(layer.name)

    def _find(self, question: Switch) -> bool:
        if self._up_to > 1:
            filling = self.portfolio.find_in_session([question], None)
        else:
            filling = bool(self.session.solve([question])) and self.session.verified()
        if filling:
            self._count(filling)
        return bool(filling)

    def _count(self, filling: Filling) -> None:
        with bulk_work():
            for layer in self.model.layers.values():
                self.seen.update(facts_of(layer, filling))
        self.solutions += 1

    def _wanted(self, layer: Layer) -> list[Switch]:
        """Switches of which one is on in any solution that has a fact not yet counted enough."""
        if isinstance(layer, Sizes):
            done: dict[Cell, list[Fact]] = {cell: [] for part in self._open_parts() for cell in part}
            for fact, count in self.seen.items():
                if fact.layer == layer.name and count >= self._up_to and fact.cell in done:
                    done[fact.cell].append(fact._replace(holds=False))
            return [self.session.holds(all_of(map(layer.test, facts))) for facts in done.values()]
        if not any(fact.layer == layer.name for fact in self._switches):
            with bulk_work():
                for fact in self.possible(layer):
                    test = layer.atoms[fact.cell][fact.token]
                    self._switches[fact] = self.session.holds(test) * (1 if fact.holds else -1)
                    self.session.budget.check()
        mine = self._switches.items()
        return [switch for fact, switch in mine if fact.layer == layer.name and self.seen[fact] < self._up_to]

    def _open_parts(self) -> list[list[Cell]]:
        """The stretches of cells that may be together, leaving out those that are one settled part."""
        groups = self.model.layers["groups"]
        assert isinstance(groups, Parts)
        known = groups.name in self.finished
        links: dict[Cell, list[Cell]] = {cell: [] for cell in groups.partition.members}
        unsettled = {cell for cell in links if not known or self.seen[Fact(groups.name, cell, EMPTY)]}
        for one, other in groups.partition.bonds():
            if not known or self.seen[Fact(groups.name, one, str(other))]:
                links[one].append(other)
                links[other].append(one)
                if self.seen[Fact(groups.name, one, str(other), False)]:
                    unsettled.add(one)
        return [part for part in components(links, links.__getitem__) if not unsettled.isdisjoint(part)]
