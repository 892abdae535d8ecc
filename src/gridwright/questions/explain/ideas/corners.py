"""What the claims about areas forbid round one corner, or along the grid's edge, such as a checkerboard.

Such lemmas hold on some boards only. So each is proposed here, and used only once the solver has proved it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from gridwright.ir.logic import all_of, negate
from gridwright.ir.nodes import Test
from gridwright.puzzle.claim import Claim
from gridwright.questions.explain import hardness
from gridwright.questions.explain.context import Context
from gridwright.questions.explain.ideas.network import Network
from gridwright.questions.explain.inference import FAILS, Finding, Pattern, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, members, union
from gridwright.questions.explain.telling.wording import Wording
from gridwright.solver.session import Session

_EFFORT = 60  # conflicts
CHECKERBOARD = "no 2x2 block is a checkerboard, or one of its diagonals would cut the other off", ("1001", "0110")
BEND = "a rectangle that has three cells of a 2x2 block has the fourth", ("0111", "1011", "1101", "1110")


class Prover:
    """Proves lemmas about the members of a network from some premises."""

    def __init__(self, context: Context, network: Network, premises: Sequence[Premise]) -> None:
        self._context, self.network, self._premises = context, network, premises
        self.behind = tuple({(premise.clue, premise.words): premise for premise in premises}.values())

    @cached_property
    def _session(self) -> Session:
        claims = [claim for premise in self._premises for claim in premise.claims]
        return Session(self._context.slots.model, self._context.budget, claims, bare=True)

    def forbids(self, tests: Sequence[Test]) -> bool:
        return self._context.glance(self._session, list(map(self._session.holds, tests)), _EFFORT) is False

    def corner_lemmas(self, words: str, patterns: Sequence[str]) -> Iterator[Premise]:
        """A premise for each block that cannot have those patterns of members. It gives up if a middle one can."""
        member, slots = self.network.graph.members, self._context.slots
        blocks = [block for block in slots.model.grid.blocks(2, 2) if all(cell in member for cell in block)]
        for tried, block in enumerate(blocks[len(blocks) // 2 :] + blocks[: len(blocks) // 2]):
            cases = [
                [member[cell] if mark == "1" else negate(member[cell]) for cell, mark in zip(block, marks, strict=True)]
                for marks in patterns
            ]
            if all(map(self.forbids, cases)):
                test = all_of(negate(all_of(case)) for case in cases)
                yield Premise(None, slots.unknowns_of([test]), False, [Claim(None, True, test, words)], self.behind)
            elif not tried:
                return


class Rim(Watcher):
    """Two areas that are each connected, and fill the grid, have one stretch of its edge each."""

    def __init__(self, prover: Prover, ring: Sequence[int]) -> None:
        super().__init__()
        self._prover, self._ring, self._member = prover, ring, prover.network.member
        self.scope = union(prover.network.options_at[at] for at in ring)

    @classmethod
    def of(cls, prover: Prover) -> Rim | None:
        """None unless the cells on the edge make one ring."""
        network = prover.network
        left = network.set_of(network.slots.model.grid.border)
        if not left or any((network.adjacent[at] & left).bit_count() != 2 for at in members(left)):
            return None
        ring, onward = [], left
        while onward:
            ring.append(at := onward.bit_length() - 1)
            left ^= 1 << at
            onward = network.adjacent[at] & left
        return None if left else cls(prover, ring)

    def find(self, alive: Options) -> Sequence[Finding]:
        member, ring = self._member, self._ring
        known = [(n, not member[at].no & alive) for n, at in enumerate(ring) if not all(o & alive for o in member[at])]
        found = []
        for (start, inside), (end, other) in zip(known, known[1:] + known[:1], strict=True):
            between = [ring[n % len(ring)] for n in range(start + 1, end + len(ring) * (end <= start))]
            rival = next((ring[n] for n, theirs in known if theirs != inside), None)
            if inside == other and between and rival is not None:
                found += self._stretch((ring[start], ring[end], rival), between, inside)
        turns = [(ring[n], a) for (n, a), (_, b) in zip(known, known[1:] + known[:1], strict=True) if a != b]
        if len(turns) > 2:
            (first, inside), (second, _), (third, _), (fourth, _) = turns[:4]
            return self._stretch((first, third, second), [fourth], inside, fails=True)
        return found

    def _stretch(
        self, cells: tuple[int, int, int], between: Sequence[int], inside: bool, fails: bool = False
    ) -> list[Finding]:
        """Two ends of one colour and a rival of the other leave no cell between the ends to the rival's colour."""
        network, (start, end, rival) = self._prover.network, cells

        def test(at: int, member: bool) -> Test:
            own = network.graph.members[network.cells[at]]
            return own if member else negate(own)

        given = [test(start, inside), test(end, inside), test(rival, not inside)]
        if not all(self._prover.forbids([*given, test(at, not inside)]) for at in between):
            return []
        named = tuple(network.cells[at] for at in cells)

        def tell(words: Wording) -> str:
            claims = words.claims(self._prover.behind)
            if fails:
                return f"the colours take turns round the edge, though {claims}"
            return f"{claims}, so each has one stretch of the edge, and this one runs from {named[0]} to {named[1]}"

        kills = union(self._member[at][inside] for at in between)
        base = self._member[start][inside] | self._member[end][inside] | self._member[rival][not inside]
        if fails:
            kills, base = FAILS, base | self._member[between[0]][not inside]
        return [Pattern("edge", self._prover.behind, kills, base, hardness.LEMMA, named, tell).found()]
