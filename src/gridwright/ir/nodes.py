"""The kinds of unknown value. `encode` and `ir.evaluation` each give every kind its meaning.

A known value is a plain Python one. Nodes never change, and equal ones are one object: each is kept in the
`memo` of its newest operand, so it lives as long as its puzzle does.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from gridwright import limits
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.meter import TooMuch, spend

Scalar: TypeAlias = int | str | Cell | None
"""A single known value. A truth is a number too, and blank is None."""
Term: TypeAlias = "Node | Scalar"
"""A single value, known or not."""
Number: TypeAlias = "Node | int | None"
Test: TypeAlias = "Node | bool"
Reader: TypeAlias = Callable[[Term], Scalar]
"""What a term comes to in one filling."""
Known = TypeVar("Known", bound=Scalar)
Made = TypeVar("Made")

_STEPS = 10  # of the meter, for making a node
_serials = count(1)
serial_of = attrgetter("serial")


class Unknown:
    """Stands for a value of the type `kind` that depends on the solution."""

    kind: type
    exists: Test = True  # of one that is no node: where it is not blank


class Deferred(Unknown):
    """A number whose node is made only when it is needed, since there is a cheaper way to compare it."""

    kind = int

    @property
    def whole(self) -> Number:
        raise NotImplementedError


class Node(Unknown):
    """A single unknown value. These defaults describe a test, which counts as 0 or 1."""

    kind: type = bool  # that of its values: bool, int, str or Cell
    domain: Sequence[Scalar] = (False, True)  # every value that it can take, and perhaps more; blank comes last
    span = 2  # at least the length of the domain, and cheap to know
    low = 0
    high = 1
    blankable = False
    opposite: Node | None = None
    operands: tuple[Node, ...] = ()

    def __init__(self) -> None:
        self.serial: int = next(_serials)
        self.memo: dict[Hashable, Any] = {}
        if not self.serial & 255:
            spend(256 * _STEPS)

    def __bool__(self) -> bool:
        raise TypeError("an unknown value has no truth yet")

    @property
    def numbers(self) -> Sequence[int | None]:
        """The domain of a number or a test."""
        return cast("Sequence[int | None]", self.domain)

    def _take(self, values: tuple[Scalar, ...]) -> None:
        self.domain = domain = _domain_of(values)
        self.kind, self.span, self.blankable = type(domain[0]), len(domain), domain[-1] is None
        if self.kind is int:
            self.low, self.high = cast("tuple[int, int]", (domain[0], domain[-1 - self.blankable]))


class Var(Node):
    """A value that the solver chooses. `cells` is where it stands."""

    def __init__(self, values: Iterable[Scalar], cells: tuple[Cell, ...] = ()) -> None:
        super().__init__()
        self._take(tuple(values))
        self.cells = cells


class Unbounded(Node):
    """A number known only by its bounds. It serves to find how large a clue typed `?` can usefully be."""

    kind = int

    span = ENDLESS = 10**12

    def __init__(self, low: int, high: int = ENDLESS, operands: tuple[Node, ...] = ()) -> None:
        super().__init__()
        self.low, self.high, self.operands = min(low, self.ENDLESS // 2), min(high, self.ENDLESS), operands

    @property
    def domain(self) -> Sequence[Scalar]:  # type: ignore[override]
        raise too_many_values()


class Periodic(Var):
    """Stands for a remainder of unbounded numbers, which repeats each time that one of them grows by `period`."""

    def __init__(self, values: Iterable[Scalar], hidden: Sequence[Unbounded], period: int) -> None:
        super().__init__(values)
        self.hidden, self.period = hidden, period


class Table(Node):
    """A function of one or two operands, with an output for each combination; the last operand varies fastest."""

    def __init__(self, operands: tuple[Node, ...], outputs: tuple[Scalar, ...]) -> None:
        super().__init__()
        self.operands, self.outputs = operands, outputs
        self._take(tuple(dict.fromkeys(outputs)))


class TruthTable(Node):
    """A table of truths."""

    def __init__(self, operands: tuple[Node, ...], outputs: tuple[bool, ...]) -> None:
        super().__init__()
        self.operands, self.outputs = operands, outputs


class And(Node):
    def __init__(self, operands: tuple[Node, ...]) -> None:
        super().__init__()
        self.operands = operands


class Not(Node):
    def __init__(self, operand: Node) -> None:
        super().__init__()
        self.operands = (operand,)


class Case(Node):
    """The value of the branch whose guard holds, or blank. At most one guard holds; if `complete`, exactly one."""

    def __init__(self, branches: tuple[tuple[Node, Term], ...], complete: bool) -> None:
        super().__init__()
        self.branches, self.complete = branches, complete
        if len(branches) == 1 and not complete and type(lone := branches[0][1]) is Var:  # by far the commonest
            self.operands, self.kind, self.low, self.high = (branches[0][0], lone), lone.kind, lone.low, lone.high
            self.blankable, self.constant, self.wide = True, False, False
            self.domain = lone.domain if lone.blankable else (*lone.domain, None)
            self.span = len(self.domain)
            return
        unknown = [value for _, value in branches if isinstance(value, Node)]
        self.operands = (*(guard for guard, _ in branches), *unknown)
        self.blankable = not complete or any(value.blankable for value in unknown)
        self.kind = kind_of(branches[0][1])
        self.constant = not unknown
        self.wide = any(is_wide(value) for value in unknown)
        if self.kind in (int, bool):
            self.kind = int
            ranges = [bounds(value) for _, value in branches if isinstance(value, Node | int)]
            self.low, self.high = min(low for low, _ in ranges), max(high for _, high in ranges)
        self.span = self.high - self.low + 2 if self.wide else len(self.domain)

    @cached_property
    def domain(self) -> Sequence[Scalar]:  # type: ignore[override]
        found = dict.fromkeys(v for _, x in self.branches for v in (x.domain if isinstance(x, Node) else (x,)))
        found.pop(None, None)
        check_span(len(found))
        values: Sequence[Scalar] = _in_order(found) if self.kind is int else list(found)
        return (*values, None) if self.blankable else tuple(values)


class Sum(Node):
    """A constant plus each operand times its weight. A blank operand adds nothing."""

    kind = int

    def __init__(
        self,
        operands: tuple[Node, ...],
        weights: tuple[int, ...],
        constant: int,
        of_part: tuple[PartSize, int] | None = None,
    ) -> None:
        """`of_part` is the size of a part whose cells it adds up, and the least that each of them adds."""
        super().__init__()
        self.operands, self.weights, self.constant, self.of_part = operands, weights, constant, of_part
        low = high = constant
        combinations = 1
        for node, weight in zip(operands, weights, strict=True):
            if weight == 1 and node.kind is bool:
                high += 1
                combinations += combinations if combinations < limits.NUMBER else 0
                continue
            least, most = (min(node.low, 0), max(node.high, 0)) if node.blankable else (node.low, node.high)
            low += weight * (least if weight > 0 else most)
            high += weight * (most if weight > 0 else least)
            if combinations < limits.NUMBER:
                combinations *= node.span
        self.low, self.high, self.span = low, high, min(high - low + 1, combinations)
        check_number(max(high, -low))
        spend(min(self.span, 100) // 2)  # encoding it takes at least as long

    @cached_property
    def domain(self) -> Sequence[Scalar]:  # type: ignore[override]
        if self.span == self.high - self.low + 1:
            check_span(self.span)
            return range(self.low, self.high + 1)
        sums = {self.constant}
        for node, weight in zip(self.operands, self.weights, strict=True):
            spend(len(sums) * len(node.domain) // 8)
            sums = {so_far + weight * (value or 0) for so_far in sums for value in node.numbers}
            check_span(len(sums))
        return sorted(sums)


class Within(Node):
    """Whether a sum lies from `least` to `most`."""

    def __init__(self, total: Sum, least: int, most: int) -> None:
        super().__init__()
        self.total, self.least, self.most, self.operands = total, least, most, (total,)


class Distinct(Node):
    """Whether the values that are not blank all differ."""

    def __init__(self, values: tuple[Term, ...]) -> None:
        super().__init__()
        self.values, self.operands = values, nodes_in(values)


class AllEqual(Node):
    """Whether the values that are not blank are all equal."""

    def __init__(self, values: tuple[Term, ...]) -> None:
        super().__init__()
        self.values, self.operands = values, nodes_in(values)


class Contains(Node):
    """Whether some operand has the known value `wanted`."""

    def __init__(self, operands: tuple[Node, ...], wanted: Scalar) -> None:
        super().__init__()
        self.operands, self.wanted = operands, wanted


class Automaton(NamedTuple):
    moves: Mapping[Hashable, Mapping[Hashable, Sequence[Hashable]]]  # state, then symbol, to the next states
    starts: tuple[Hashable, ...]
    ends: frozenset[Hashable]


class Accepts(Node):
    """Whether the automaton can read the values that are not blank, and stop in an end state."""

    def __init__(self, values: tuple[Term, ...], automaton: Automaton) -> None:
        super().__init__()
        self.values, self.automaton, self.operands = values, automaton, nodes_in(values)


class Graph(Node):
    """Cells that may be members, and the steps between them. Its parts are what the steps connect.

    A step's test says whether it can be taken from a member. It is then true backwards too, and lands on a member.
    With `plain`, any two neighbouring members are joined. With `flat`, neighbours are just those one row or one column
    apart, as on squared paper. With `tidy`, a step can be taken whenever its two cells are in one part; otherwise they
    may be joined only by a way round. It has no value of its own: the nodes below ask about it.
    """

    def __init__(
        self,
        members: Mapping[Cell, Test],
        steps: Mapping[Cell, Sequence[tuple[Cell, Test]]],
        flat: bool,
        plain: bool,
        tidy: bool,
    ) -> None:
        super().__init__()
        self.members, self.steps, self.flat, self.plain, self.tidy = members, steps, flat, plain, tidy
        links = () if plain else (test for out in steps.values() for _, test in out)
        self.operands = tuple(dict.fromkeys(nodes_in((*members.values(), *links))))

    def is_bipartite(self) -> bool:
        """Whether the cells can be coloured like a chessboard, so that each step changes the colour."""
        distances: dict[Cell, int] = {}
        for cell in self.members:
            if cell not in distances:
                distances |= self.around(cell, None)
        return all((distances[a] + distances[b]) % 2 for a, out in self.steps.items() for b, _ in out)

    def around(self, cell: Cell, radius: int | None) -> dict[Cell, int]:
        """The cells that `radius` steps could reach, each with its least distance."""
        distances = {cell: 0}
        queue = [cell]
        for here in queue:
            if distances[here] != radius:
                for there, _ in self.steps[here]:
                    if there not in distances:
                        distances[there] = distances[here] + 1
                        queue.append(there)
        return distances


class Connected(Node):
    """Whether the graph has at most one part."""

    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self.graph, self.operands = graph, (graph,)


class NoInnerBorder(Node):
    """Whether every step between two cells of one part can be taken. Only ever claimed, never negated."""

    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self.graph, self.operands = graph, (graph,)


class Together(Node):
    """Whether two cells are members of one part."""

    def __init__(self, graph: Graph, cell: Cell, other: Cell) -> None:
        super().__init__()
        self.graph, self.cell, self.other, self.operands = graph, cell, other, (graph,)


class Reaches(Node):
    """Whether a cell's part holds a cell whose test in `targets` is true."""

    def __init__(self, graph: Graph, cell: Cell, targets: Cover) -> None:
        super().__init__()
        self.graph, self.cell, self.targets, self.operands = graph, cell, targets, (graph, targets)


class Apart(Node):
    """Whether no two of the cells are members of one part."""

    def __init__(self, graph: Graph, cells: tuple[Cell, ...]) -> None:
        super().__init__()
        self.graph, self.cells, self.operands = graph, cells, (graph,)


class Rectangular(Node):
    """Whether a cell's part fills a rectangle, as it does when the cell is no member. The graph is orthogonal."""

    def __init__(self, graph: Graph, cell: Cell) -> None:
        super().__init__()
        self.graph, self.cell, self.operands = graph, cell, (graph,)


class PartSize(Node):
    """How many cells a cell's part has: 0 when it is no member."""

    kind = int

    def __init__(self, graph: Graph, cell: Cell) -> None:
        super().__init__()
        self.graph, self.cell, self.operands = graph, cell, (graph,)
        self.low, self.high = int(graph.members[cell] is True), len(graph.members)
        self.domain = range(self.low, self.high + 1)
        self.span = len(self.domain)


class Cover(Node):
    """A set of cells, each with its test of membership. Like a graph, it has no value of its own."""

    def __init__(self, mask: Mapping[Cell, Test], size: Number = None) -> None:
        super().__init__()
        self.mask, self.size, self.operands = mask, size, nodes_in((*mask.values(), size))


class Figure(Cover):
    """A cover whose shape is asked about, which depends on its board."""

    def __init__(self, grid: Grid, mask: Mapping[Cell, Test], size: Number) -> None:
        super().__init__(mask, size)
        self.grid = grid


class Congruent(Node):
    """Whether two figures have one shape, turned or mirrored."""

    def __init__(self, one: Figure, other: Figure) -> None:
        super().__init__()
        self.covers = self.operands = (one, other)


@lru_cache(maxsize=256)
def _domain_of(values: tuple[Scalar, ...]) -> tuple[Scalar, ...]:
    """The values without repeats: numbers from the smallest up, and blank last."""
    known = dict.fromkeys(values)
    blank = [known.pop(None)] if None in known else []
    check_span(len(known) + len(blank))
    if not isinstance(next(iter(known)), int):
        return (*known, *blank)
    numbers = _in_order(known)
    check_number(max(numbers[-1], -numbers[0]))
    return (*numbers, *blank)


def _in_order(numbers: Iterable[Scalar]) -> list[int]:
    """Numbers and truths, as numbers from the smallest up."""
    return sorted(map(int, cast("Iterable[int]", numbers)))


def kind_of(value: object) -> type:
    """The type of a known value, or the type that an unknown one will have."""
    return value.kind if isinstance(value, Unknown) else type(value)


def bounds(number: Node | int) -> tuple[int, int]:
    return (number.low, number.high) if isinstance(number, Node) else (number, number)


def is_wide(value: object) -> bool:
    """Whether this is a number that is better compared by its bounds than value by value."""
    return isinstance(value, Sum | PartSize | Unbounded) or (type(value) is Case and value.wide)


def nodes_in(values: Iterable[object]) -> tuple[Node, ...]:
    return tuple([value for value in values if isinstance(value, Node)])


def interned(nodes: Iterable[Node], make: Callable[..., Made], *arguments: Hashable) -> Made:
    """`make(*arguments)`, made only once. `nodes` are the unknowns among the arguments."""
    memo, key = max(nodes, key=serial_of).memo, (make, *arguments)
    found: Made | None = memo.get(key)
    if found is None:
        found = memo[key] = make(*arguments)
    return found


def beneath(values: Iterable[object]) -> Iterator[Node]:
    """Every node that the values are made of, themselves included, once each."""
    stack = list(dict.fromkeys(nodes_in(values)))
    seen = set(stack)
    while stack:
        node = stack.pop()
        yield node
        for operand in node.operands:
            if operand not in seen:
                seen.add(operand)
                stack.append(operand)


def check_number(number: int) -> int:
    if not -limits.NUMBER <= number <= limits.NUMBER:
        raise TooMuch(f"This number can be larger than {limits.NUMBER:,}, the most that a rule may compute.")
    return number


def check_span(span: int) -> None:
    if span > limits.VALUES:
        raise too_many_values()


def too_many_values() -> TooMuch:
    cause = f"This can take more than {limits.VALUES:,} values, the most that Gridwright works with."
    return TooMuch(cause, suggestion="Say it with smaller numbers, such as digit by digit.")
