"""Random solutions. A solver's own are lopsided, so it is held to as many random wishes as it can grant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from random import Random

from gridwright.budget import Budget
from gridwright.grid.cells import Cell, parse_cell
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY, Layer, Parts
from gridwright.puzzle.lines import Line
from gridwright.puzzle.listing import Listing
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.kinds import Kind, Orbit, Piece
from gridwright.questions.generate.open_marks import sketch
from gridwright.questions.generate.places import Room, lengths
from gridwright.questions.generate.prover import Answer, Prover
from gridwright.solver.session import Switch

_FIRST = 60_000  # conflicts, for finding any solution at all
_PIECE = 300
_WISH = 60
_REFUSALS = 16  # so many in a row show that little is left to choose
_COVER = 0.55  # the share of the cells that lines may take


class Sampler:
    """Draws solutions of a draft's frame, with the pieces that are best drawn first."""

    def __init__(self, draft: Draft, budget: Budget, random: Random) -> None:
        compiled, coins = sketch(draft, budget)
        self.prover, self._random, self._grid = Prover(compiled, budget), random, draft.grid
        self._coins = {piece: self.prover.session.holds(test) for piece, test in coins.items()}
        self._granted: list[Switch] = []
        if draft.plan.givens and draft.plan.givens.complete:
            for pin in self.prover.pins(Fact("digits", cell, EMPTY, False) for cell in draft.grid.cells):
                self.prover.session.require_one([pin])
        self._zeal = dict.fromkeys(draft.grid.cells, 0)  # how often each cell has been drawn again

    def is_possible(self, conflicts: int = _FIRST) -> bool | None:
        return self.prover.solve([], conflicts)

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
        """A solution, and the draft with its marks and with pieces that need no value. Tied pieces have none yet."""
        self._granted = []
        if not self._ask([], _FIRST):
            return None
        self._keep_symmetry(draft)
        return self._fill(self._lay_shapes(draft), self._grid.cells)

    def redraw(self, draft: Draft, answer: Answer, area: Sequence[Cell]) -> tuple[Draft, Answer] | None:
        """The same, but only inside the area."""
        inside = set(area)
        for cell in area:
            self._zeal[cell] += 1

        def is_outside(piece: Piece) -> bool:
            return inside.isdisjoint(piece.cells(self._grid))

        points = [orbit for orbit in draft.loose if _is_laid(orbit[0].kind) and not orbit[0].kind.is_shape]
        draft = draft.without(orbit for orbit in points if not all(map(is_outside, orbit)))
        there = {(piece.kind, piece.place) for piece in draft.pieces}
        facts = [fact for fact in answer.facts if fact.cell not in inside and parse_cell(fact.token) not in inside]
        self._granted = [
            *self.prover.pins(facts),
            *[coin if (p.kind, p.place) in there else -coin for p, coin in self._coins.items() if is_outside(p)],
            *[self.prover.switch(piece) for orbit in draft.loose if _is_laid(orbit[0].kind) for piece in orbit],
        ]
        if not self._ask([], _FIRST):
            return None
        self._keep_symmetry(draft)
        return self._fill(draft, area)

    def _fill(self, draft: Draft, area: Sequence[Cell]) -> tuple[Draft, Answer]:
        draft = self._lay_points(draft, set(area))
        present, absent = self._coin_wishes(draft, set(area))
        for wishes in (present, absent, *map(self.prover.pins, self._facts(area))):
            refusals, conflicts = 0, _PIECE if wishes is present else _WISH
            for wish in wishes:
                refusals = max(0, refusals - 3) if self._grant([wish], conflicts) else refusals + 1
                if refusals > _REFUSALS:
                    break
        tied = [(piece,) for piece, coin in self._coins.items() if self._filling.has(coin)]
        draft = draft.without(orbit for orbit in draft.orbits if orbit[0].kind.tied).adding(*tied)
        return draft, Answer(self.prover.model, self._filling)

    def _keep_symmetry(self, draft: Draft) -> None:
        """Have the marks be symmetric, if the rules allow that."""
        if self._coins and len(draft.plan.symmetry) > 1:
            session = self.prover.session
            switch = session.new_switch()
            for piece, coin in self._coins.items():
                for arguments in draft.plan.symmetry.images(piece.arguments):
                    if image := self._coins.get(Piece(piece.kind, arguments)):
                        session.require_one([-switch, -coin, image])
            self._grant([switch], _FIRST // 10)

    def _lay_shapes(self, draft: Draft) -> Draft:
        kinds = [kind for kind in draft.plan.kinds if _is_laid(kind) and kind.is_shape]
        room, cells = Room(draft, self._random), self._grid.cells
        wanted = cover(draft) * len(cells) * len(kinds) / max(1, sum(kind.is_shape for kind in draft.plan.kinds))
        laid = dict.fromkeys(kinds, 0)
        for _ in range(3 * len(cells) if kinds else 0):
            if sum(laid.values()) >= wanted:
                break
            kind = min(kinds, key=lambda kind: laid[kind] * self._random.uniform(0.7, 1) + self._random.random())
            orbit = room.shape(kind, self._random.choice(cells))
            for shorter in _shortened(orbit, lengths(kind, self._grid, draft.plan.source.grid)[0]) if orbit else ():
                if self._lay(shorter):
                    draft = draft.adding(shorter)
                    room.take(shorter)
                    laid[kind] += sum(len(piece.cells(self._grid)) for piece in shorter)
                    break
        return draft

    def _lay_points(self, draft: Draft, area: Collection[Cell]) -> Draft:
        """Marks without a value fit few places in a random grid, so the grid is made to fit them."""
        kinds = [kind for kind in draft.plan.kinds if _is_laid(kind) and not kind.is_shape]
        room = Room(draft, self._random)
        offers = {kind: room.points(kind) for kind in kinds}
        share = 0.08 if draft.plan.givens else 0.3
        wanted = max(len(kinds), share * len(area))
        while offers and wanted > 0:
            for kind in list(offers):
                inside = (o for o in offers[kind] if any(cell in area for cell in o[0].cells(self._grid)))
                orbit = next((orbit for orbit in inside if self._lay(orbit)), None)
                if orbit:
                    draft, wanted = draft.adding(orbit), wanted - len(orbit)
                    room.take(orbit)
                else:
                    del offers[kind]
        return draft

    def _lay(self, orbit: Orbit) -> bool:
        prover = self.prover
        if not all(claims := [prover.claims(piece) for piece in orbit]):
            return False  # it would say nothing
        refused = any(claim.whole is False for some in claims for claim in some)
        return not refused and self._grant([prover.switch(piece) for piece in orbit], _PIECE)

    def _coin_wishes(self, draft: Draft, area: Collection[Cell]) -> list[list[Switch]]:
        """About as many marks as the input has, and more wherever the answer keeps being open."""
        coins = [(p, coin) for p, coin in self._coins.items() if any(c in area for c in p.cells(self._grid))]
        self._random.shuffle(coins)
        wishes, places = [], Counter(piece.kind for piece in self._coins)
        for piece, coin in coins:
            zeal = self._zeal[piece.cells(self._grid)[0]]
            chance = min(piece.kind.density or 0.18 / len(places), 0.3) * len(self._grid.cells) / places[piece.kind]
            chance *= (0 if draft.plan.wishes.keep else 1) + min(zeal, 12) / 12
            wishes.append(coin if self._random.random() < chance else -coin)
        # Where the rules tie marks to the solution, refusing marks first would leave one dull solution.
        present = [wish for wish, (_, coin) in zip(wishes, coins, strict=True) if wish == coin]
        return [present, [wish for wish, (_, coin) in zip(wishes, coins, strict=True) if wish != coin]]

    def _facts(self, area: Sequence[Cell]) -> Iterator[list[Fact]]:
        layers = [layer for layer in self.prover.model.layers.values() if layer.terms]
        for layer in sorted(layers, key=lambda layer: layer.name == "digits"):
            if layer.name == "digits" and len(area) < len(self._grid.cells):
                yield self._leaning(layer, area)
            if not isinstance(layer, Listing):
                facts = [fact for cell in area for fact in self._wishes_for(layer, cell)]
                self._random.shuffle(facts)
                yield facts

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
            later = [token for token in tokens if (other := parse_cell(token)) and other > cell and other.touches(cell)]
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


def cover(draft: Draft) -> float:
    """The share of the cells that shapes are to take at the start."""
    return _COVER - 0.1 if draft.plan.givens and draft.plan.wishes.givens is None else _COVER + 0.15


def _is_laid(kind: Kind) -> bool:
    return not (kind.read or kind.in_frame or kind.complete or kind.within)


def _shortened(orbit: Orbit, least: int) -> Iterator[Orbit]:
    """The orbit, and then for a line each shorter one."""
    yield orbit
    whole = len(orbit) > 1 or orbit[0].kind.spot == "Line"
    for length in range(len(orbit[0].place) - 1, least - 1, -1) if whole and orbit[0].kind.spot == "Line" else ():
        yield tuple(Piece(p.kind, ((p.arguments[0][0], p.place[:length]), *p.arguments[1:])) for p in orbit)
