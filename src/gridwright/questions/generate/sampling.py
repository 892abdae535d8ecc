"""Random solutions. A solver's own are lopsided, so it is held to as many random wishes as it can grant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random

from gridwright.budget import Budget
from gridwright.grid.cells import Cell, parse_cell
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY, Layer, Parts
from gridwright.puzzle.lines import Line
from gridwright.puzzle.listing import Listing
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.kinds import Piece
from gridwright.questions.generate.open_marks import Presence, with_open_marks
from gridwright.questions.generate.prover import Answer, Prover
from gridwright.solver.session import Switch

_FIRST = 60_000  # conflicts, for finding any solution at all
_PIECE = 300
_WISH = 60
_WISHING = 1_200_000  # ticks, for one list of wishes
_REFUSALS = 16  # so many in a row show that little is left to choose


class Sampler:
    """Draws solutions of a draft's frame, with any pieces whose `presence` is left open."""

    def __init__(self, draft: Draft, prover: Prover, random: Random, presence: Presence | None = None) -> None:
        self.prover, self._random, self._grid = prover, random, draft.grid
        self._presence = {piece: prover.session.holds(test) for piece, test in (presence or {}).items()}
        required = list(draft.plan.solution)
        if any(kind.is_givens and kind.complete for kind in draft.plan.kinds):
            required += [Fact("digits", cell, EMPTY, False) for cell in draft.grid.cells]
        self._required = prover.pins(required)
        self._first = _FIRST // 20 if draft.plan.outlines else _FIRST  # other regions are soon drawn
        self._granted = self._required[:]
        self._redraws: Counter[Cell] = Counter()

    @classmethod
    def of(cls, draft: Draft, budget: Budget, random: Random) -> Sampler:
        """One that also draws the pieces whose absence matters."""
        compiled, presence = with_open_marks(draft, budget)
        return cls(draft, Prover(compiled, budget), random, presence)

    def is_possible(self, conflicts: int | None = None) -> bool | None:
        return self.prover.solve(self._required, conflicts or self._first)

    def _grant(self, wishes: Sequence[Switch], conflicts: int) -> bool:
        """Add the wishes if some solution has them. The last solution often has, which saves asking."""
        known = all(abs(wish) <= self._known and self._filling.has(wish) for wish in wishes)
        if not known and not self._ask(wishes, conflicts):
            return False
        self._granted += wishes
        return True

    def _ask(self, wishes: Sequence[Switch], conflicts: int) -> bool:
        session = self.prover.session
        newest = session.new_switch()
        if not self.prover.solve([*self._granted, *wishes], conflicts):
            return False
        self._filling, self._known = session.filling(), newest
        return True

    def draw(self, draft: Draft) -> tuple[Draft, Answer] | None:
        """A solution, and the draft with the pieces whose absence matters. They have no values yet."""
        self._granted = self._required[:]
        if not self._ask([], self._first):
            return None
        return self._fill(draft, self._grid.cells)

    def redraw(self, draft: Draft, answer: Answer, area: Sequence[Cell]) -> tuple[Draft, Answer] | None:
        """The same, but only inside the area."""
        inside = set(area)
        self._redraws.update(area)
        there = {(piece.kind, piece.place) for piece in draft.pieces}
        facts = [fact for fact in answer.facts if fact.cell not in inside and parse_cell(fact.token) not in inside]
        outside = [(p, switch) for p, switch in self._presence.items() if inside.isdisjoint(p.cells(self._grid))]
        marks = [switch if (piece.kind, piece.place) in there else -switch for piece, switch in outside]
        self._granted = [*self._required, *self.prover.pins(facts), *marks]
        return self._fill(draft, area) if self._ask([], _FIRST) else None

    def fitting(self, pieces: Iterable[Piece], area: Sequence[Cell] = ()) -> Answer | None:
        """A solution that fits the pieces, if one is easily found. It is random in the area."""
        self._granted = [*self._required, *map(self.prover.switch, pieces)]
        if not self._ask([], _PIECE):
            return None
        for facts in self._facts(area) if area else ():
            self._grant_most(self.prover.pins(facts), _WISH, _REFUSALS // 2)
        return Answer(self.prover, self._filling)

    def _grant_most(self, wishes: Iterable[Switch], conflicts: int, patience: int = _REFUSALS) -> None:
        refusals, budget = 0, self.prover.budget
        deadline = budget.ticks + _WISHING
        for wish in wishes:
            refusals = max(0, refusals - 3) if self._grant([wish], conflicts) else refusals + 1
            if refusals > patience or budget.ticks > deadline:
                return

    def _fill(self, draft: Draft, area: Sequence[Cell]) -> tuple[Draft, Answer]:
        self._keep_symmetry(draft)
        present, absent = self._mark_wishes(draft, set(area))
        self._grant_most(present, _PIECE)
        for wishes in (absent, *map(self.prover.pins, self._facts(area))):
            self._grant_most(wishes, _WISH)
        marks = [(piece,) for piece, switch in self._presence.items() if self._filling.has(switch)]
        kept = {(piece.kind, piece.place) for piece in draft.plan.kept}
        marks = [orbit for orbit in marks if (orbit[0].kind, orbit[0].place) not in kept]
        draft = draft.without(orbit for orbit in draft.orbits if orbit[0].kind.absence_matters).adding(*marks)
        return draft, Answer(self.prover, self._filling)

    def _keep_symmetry(self, draft: Draft) -> None:
        """Have the marks be symmetric, if the rules allow that."""
        if self._presence and len(draft.plan.symmetry) > 1:
            session = self.prover.session
            switch = session.new_switch()
            for piece, there in self._presence.items():
                for arguments in draft.plan.symmetry.images(piece.arguments):
                    if image := self._presence.get(Piece(piece.kind, arguments)):
                        session.require_one([-switch, -there, image])
            self._grant([switch], _FIRST // 10)

    def _mark_wishes(self, draft: Draft, area: Collection[Cell]) -> list[list[Switch]]:
        """About as many marks as the input has, and more wherever the answer keeps being open."""
        marks = [(p, there) for p, there in self._presence.items() if any(c in area for c in p.cells(self._grid))]
        self._random.shuffle(marks)
        wishes, places = [], Counter(piece.kind for piece in self._presence)
        for piece, there in marks:
            redraws = self._redraws[piece.cells(self._grid)[0]]
            chance = min(piece.kind.density or 0.18 / len(places), 0.3) * len(self._grid.cells) / places[piece.kind]
            chance *= (0 if draft.plan.wishes.keep else 1) + min(redraws, 12) / 12
            wishes.append(there if self._random.random() < chance else -there)
        # Where the rules tie marks to the solution, refusing marks first would leave one dull solution.
        present = [wish for wish, (_, there) in zip(wishes, marks, strict=True) if wish == there]
        return [present, [wish for wish, (_, there) in zip(wishes, marks, strict=True) if wish != there]]

    def _facts(self, area: Sequence[Cell]) -> Iterator[list[Fact]]:
        layers = [layer for layer in self.prover.model.layers.values() if layer.terms]
        for layer in sorted(layers, key=lambda layer: layer.name == "digits"):
            if layer.name == "digits" and len(area) < len(self._grid.cells):
                yield self._leaning(layer, area)
            if not isinstance(layer, Listing):
                facts = [fact for place in self._places(layer, area) for fact in self._wishes_for(layer, place)]
                self._random.shuffle(facts)
                yield facts

    def _places(self, layer: Layer, area: Sequence[Cell]) -> list[Cell]:
        inside = set(area)
        return [place for place in layer.places if not inside.isdisjoint(self._grid.cells_around(place))]

    def _leaning(self, layer: Layer, area: Sequence[Cell]) -> list[Fact]:
        """Wishes for low digits, or for high ones, since totals say most when they are extreme."""
        lean = self._random.choice((-1, 0, 1))
        tokens = [token for token in layer.tokens(area[0]) if token != EMPTY][:: lean or 1]
        shunned = tokens[: len(tokens) * 2 // 3] if lean and len(tokens) <= 16 else []
        cells = self._random.sample(area, len(area))
        return [Fact(layer.name, cell, token, False) for token in shunned for cell in cells]

    def _wishes_for(self, layer: Layer, cell: Cell) -> Iterator[Fact]:
        random, tokens = self._random, [token for token in layer.tokens(cell) if token != EMPTY]
        if isinstance(layer, Parts):
            later = [
                token
                for token in tokens
                if (other := parse_cell(token)) and other > cell and self._grid.touch(other, cell)
            ]
            yield from (Fact(layer.name, cell, token, random.random() < 0.5) for token in later)
        elif isinstance(layer, Line):
            yield from (Fact(layer.name, cell, token) for token in random.sample(tokens, min(1, len(tokens))))
        elif len(tokens) == 1:
            yield Fact(layer.name, cell, tokens[0], random.random() < 0.5)
        elif tokens:
            # Numbers that may run up to the number of cells are sizes, and small ones make the better puzzle.
            side = max(self._grid.height, self._grid.width)
            yield Fact(
                layer.name, cell, random.choice(tokens[: min(side, 7)] if len(tokens) > max(2 * side, 16) else tokens)
            )
