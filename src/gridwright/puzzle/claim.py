"""A claim: one thing that must be true of a solution, and the clue that says so."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, overload

from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.ir.flat import Fragment
from gridwright.ir.logic import implies
from gridwright.ir.nodes import Graph, Test, Var, beneath
from gridwright.language.clue import Clue


class Claim:
    """Where `guard` holds, so does `test`.

    A `structural` claim only says what an unknown is, such as that a path does not branch. It is never switched off,
    and has no clue when the unknown belongs to the whole file.
    """

    def __init__(self, clue: Clue | None, guard: Test, test: Test, words: str, structural: bool = False) -> None:
        self.clue, self.guard, self.test, self._words, self.structural = clue, guard, test, words, structural

    def __repr__(self) -> str:
        return f"<Claim {self.words}>"

    @cached_property
    def whole(self) -> Test:
        """The claim as one test."""
        return implies(self.guard, self.test)

    @property
    def words(self) -> str:
        """What it says."""
        return self._words

    @cached_property
    def cells(self) -> Cells:
        """The cells whose unknowns it mentions. About areas it names only the cells that it asks after, if any."""
        found: set[Cell] = set()
        asked: set[Cell] = set()
        for node in beneath([self.whole]):
            if isinstance(node, Var):
                found.update(node.cells)
            elif node.operands and isinstance(node.operands[0], Graph) and hasattr(node, "cell"):
                asked.add(node.cell)
        return tuple(sorted(asked or found))


class Stamped(NamedTuple):
    """All the claims of a clue, as a fragment for the kernel over these unknowns. `compile` gives the claims."""

    clue: Clue
    fragment: Fragment
    unknowns: Sequence[Var]
    compile: Callable[[], Sequence[Claim]]


class Claims(Sequence[Claim]):
    """Claims of which the stamped ones are compiled, all at once and in order, when any is first looked at."""

    def __init__(self, parts: Sequence[Claim | Stamped]) -> None:
        self.parts = parts

    @cached_property
    def _all(self) -> Sequence[Claim]:
        return [claim for part in self.parts for claim in (part.compile() if isinstance(part, Stamped) else [part])]

    @overload
    def __getitem__(self, index: int) -> Claim: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Claim]: ...
    def __getitem__(self, index: int | slice) -> Claim | Sequence[Claim]:
        return self._all[index]

    def __iter__(self) -> Iterator[Claim]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)
