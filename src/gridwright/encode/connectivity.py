"""That a graph is in one piece, that it is not, and that no border lies inside a part."""

from __future__ import annotations

from gridwright.encode.clauses import FALSE, TRUE, Clauses, Truth, Unless
from gridwright.encode.network import Network
from gridwright.grid.cells import Cell


class OnePiece:
    """Cuts: a set of cells that holds a member, while another lies outside it, has a step out."""

    def __init__(self, clauses: Clauses, network: Network, unless: Unless) -> None:
        self._clauses, self._network, self._unless = clauses, network, unless
        self._anchor = next((cell for cell, member in network.members.items() if member == TRUE), None)
        for cell in network.members if self._anchor else ():
            if self._anchor and cell != self._anchor:
                self._cut([cell], self._anchor)

    def _cut(self, part: list[Cell], outside: Cell) -> None:
        members = self._network.members
        exits = dict.fromkeys(step for _, step in self._network.exits(part))
        inside = [members[cell] for cell in part]
        self._clauses.each_needs([TRUE] if TRUE in inside else inside, [*self._unless, -members[outside], *exits])

    def refine(self, truth: Truth) -> None:
        if any(map(truth, self._unless)):
            return
        parts = sorted(self._network.whole_parts(truth), key=len)
        if len(parts) > 1:
            members = self._network.members
            heads = [next((cell for cell in part if members[cell] == TRUE), part[len(part) // 2]) for part in parts]
            firm = [head for head in reversed(heads) if members[head] == TRUE] + heads[::-1]
            for part, head in zip(parts, heads, strict=True):
                self._cut(part, next(other for other in firm if other != head))


def in_pieces(clauses: Clauses, network: Network, unless: Unless) -> None:
    """The members take two colours, both in use, and no step joins the two."""
    colour = dict(zip(network.members, clauses.several(len(network.members)), strict=True))
    for cell, steps in network.steps.items():
        for other, step in steps:
            clauses.add(-network.members[cell], -step, -colour[cell], colour[other])
    for sign in (1, -1):
        clauses.add(FALSE, *unless, *[clauses.all_of((network.members[c], sign * colour[c])) for c in colour])


class NoInnerBorder:
    """Where a way of steps joins two neighbours, so does the step between them."""

    def __init__(self, clauses: Clauses, network: Network) -> None:
        self._clauses, self._network = clauses, network
        links = {cell: dict(steps) for cell, steps in network.steps.items()}
        for a, out in links.items():
            for b in out:
                for c in links[b]:
                    if a < c and c in out:
                        clauses.add(-out[b], -links[b][c], out[c])
                    for d in links[c] if network.alternates and c != a else ():
                        if a < d and d != b and d in out:
                            clauses.add(-out[b], -links[b][c], -links[c][d], out[d])

    def refine(self, truth: Truth) -> None:
        steps = self._network.steps
        for part in self._network.whole_parts(truth):
            inside = set(part)
            for cell in part:
                for other, step in steps[cell]:
                    if cell < other and other in inside and not truth(step):
                        self._clauses.add(step, *[-one for one in self._way(truth, cell, other)])

    def _way(self, truth: Truth, start: Cell, end: Cell) -> list[int]:
        came: dict[Cell, tuple[Cell, int]] = {start: (start, TRUE)}
        queue = [start]
        for cell in queue:
            for other, step in self._network.steps[cell]:
                if other not in came and truth(step):
                    came[other] = cell, step
                    queue.append(other)
            if end in came:
                break
        way = []
        while end != start:
            end, step = came[end]
            way.append(step)
        return way
