"""What is to be made: the grid, the rules that stand, and the kinds of clue to place."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from math import ceil

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.file import parse
from gridwright.grid.board import Cells, Grid
from gridwright.ir.nodes import Sum, beneath
from gridwright.language.analysis import constant_default
from gridwright.language.clue import Size
from gridwright.language.rule import Rule
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.document import Document, Entry, Fact
from gridwright.puzzle.entries import find_rule, own_definitions
from gridwright.questions.check import attempt_facts
from gridwright.questions.generate.kinds import GIVENS, REGIONS, Call, Kind, ListArgument, Piece, piece_of
from gridwright.questions.generate.symmetry import Symmetry
from gridwright.questions.generate.template import Template, template_of
from gridwright.questions.generate.wishes import Wishes

_WIDE_SUM = 3000  # values


@dataclass(frozen=True)
class Plan:
    """`blank` is the new file without rules or clues. Entries are known by their position in the input."""

    blank: Document
    source: Document
    answer: tuple[str, ...]
    renamed: tuple[str, ...]
    standing: Mapping[int, Entry]
    calls: Mapping[int, tuple[Rule, Call]]  # the standing entries that are written anew
    exempt_lists: Mapping[ListArgument, tuple[Kind, ...]]
    kinds: tuple[Kind, ...]  # those to place
    reserve: tuple[Kind, ...]  # givens, for when those prove not to be enough
    known: tuple[Kind, ...]  # with those that are only kept, or left out
    kept: tuple[Piece, ...]  # the setter's own
    outlines: tuple[Cells, ...]  # the input's regions, if new ones are to be drawn
    outlined: Grid  # the grid that those stand on
    symmetry: Symmetry
    wishes: Wishes
    solution: tuple[Fact, ...]  # what the setter has chosen of the answer
    widest_sum: int  # how many values a sum in a new clue may have
    note: str = ""  # how this plan departs from the input

    @property
    def grid(self) -> Grid:
        return self.blank.grid

    @property
    def has_givens(self) -> bool:
        return any(kind.is_givens for kind in self.kinds)

    def weight(self, kind: Kind) -> float | None:
        """The kind's share of the clues, if the setter has named one."""
        return dict(self.wishes.mix).get(_spelt(kind))


def plans(document: Document, wishes: Wishes, budget: Budget) -> list[Plan]:
    """The plans to try in turn, until the rules allow a grid. There are several only for a new size."""
    grid = document.grid
    if wishes.size and wishes.size != (grid.height, grid.width):
        if wishes.keep or wishes.solution:
            what = "A half-made puzzle" if wishes.keep else "A puzzle with a chosen solution"
            raise PuzzleError(f"{what} cannot change its size.", suggestion="Leave out one of the options.")
        if grid.subgrids:
            raise PuzzleError("A board of several grids cannot change its size.", suggestion="Edit its 'grids'.")
        grid = Grid(*wishes.size, tiling=document.grid.tiling, wrap=document.grid.wrap)
    for cell in wishes.break_in:
        if cell not in grid:
            raise PuzzleError(f"The break-in cannot be at {cell}, which is not a cell of the {grid} grid.")
    found = template_of(document, wishes.place or (), budget)
    return list(_resized(_plan(found, grid, wishes), found))


def widest_sum(claims: Iterable[Claim]) -> int:
    """How many values the widest sum in the claims can have."""
    return max((node.span for node in beneath([claim.whole for claim in claims]) if type(node) is Sum), default=0)


def _spelt(kind: Kind) -> str:
    return kind.name.lower().replace("_", "-")


def _chosen_solution(found: Template, wishes: Wishes) -> tuple[Fact, ...]:
    return tuple(attempt_facts(found.model, dict(wishes.solution))) if wishes.solution else ()


def _plan(found: Template, grid: Grid, wishes: Wishes) -> Plan:
    document, named = found.document, wishes.place
    same = grid is document.grid

    givens = [kind for kind in found.kinds if kind.is_givens]

    def wanted(kind: Kind) -> bool:
        if kind.is_givens and wishes.givens == 0:
            return False
        if kind in givens[:1] and (wishes.givens or (named and GIVENS in named)):
            return True
        if kind.spot == "Strokes" and wishes.keep and kind.samples:
            return False
        if named is not None:
            return _spelt(kind) in named or (kind.is_layout and not same) or kind.all_given
        if kind.stays and same:
            return False
        return bool(kind.samples) or not (kind.is_givens or kind.listed_in)

    kinds = [kind for kind in found.kinds if wanted(kind)]
    redrawn = not wishes.keep and (named is None or REGIONS in named or not same)
    outlines = found.model.outlines if document.regions and redrawn else ()
    outlined = document.grid
    if wishes.keep and (named is None or REGIONS in named) and (sample := sample_layout(document)):
        outlines, outlined = build(sample).outlines, sample.grid
    if named and REGIONS in named and not outlines:
        raise PuzzleError("There are no regions to draw anew.", suggestion="The input needs some, to be imitated.")
    for name in named or ():
        if name.split("-")[-1] == GIVENS and not any(name in (GIVENS, kind.name) for kind in givens):
            advice = f"They can have {', '.join(kind.name for kind in givens)}." if givens else ""
            raise PuzzleError(f"These rules can have no {name}.", suggestion=advice)
    spare = [kind for kind in givens if named is None and wishes.givens != 0 and kind.layer in found.model.answer]
    if not kinds and not outlines:
        kinds = spare[:1]
    staying = [kind for kind in found.kinds if kind.density and (wishes.keep or (kind.is_layout and kind not in kinds))]
    kept = [piece_of(kind, call) for kind in staying for call in kind.samples]
    if wishes.keep and wishes.givens is not None and len(document.givens) > wishes.givens:
        raise PuzzleError(f"The puzzle to keep already has {len(document.givens)} givens, more than {wishes.givens}.")
    lists_by_argument = [kind.listed_in.entry for kind in found.kinds if kind.listed_in] + [
        target.entry for target in found.exempt_lists
    ]
    return Plan(
        blank=_blank(document, grid, wishes.keep),
        source=document,
        answer=found.model.answer,
        renamed=found.model.renamed,
        standing=found.standing,
        calls={number: found.calls[number] for number in lists_by_argument},
        exempt_lists=found.exempt_lists,
        kinds=tuple(kinds),
        reserve=tuple(kind for kind in spare if kind not in kinds),
        known=tuple(found.kinds),
        kept=tuple(kept),
        outlines=outlines,
        outlined=outlined,
        symmetry=Symmetry(wishes.symmetry, grid),
        wishes=wishes,
        solution=_chosen_solution(found, wishes),
        widest_sum=max(_WIDE_SUM, widest_sum(found.model.claims)),
    )


def sample_layout(document: Document) -> Document | None:
    """If the grid is still one uncut region, the example of a rule that shows how it is to be cut."""
    if len(set(document.regions.values())) != 1 or len(document.regions) < len(document.grid.cells):
        return None
    own = own_definitions(document)
    examples = (find_rule(entry.rule, own).example for entry in document.rules)
    return next((parse.read(text) for text in examples if re.search("^regions:", text, re.MULTILINE)), None)


def _blank(document: Document, grid: Grid, keep: bool) -> Document:
    bare = replace(
        document, rules=(), givens={}, layer_givens=(), trials=(), stored=None, notices=(), origin="gridwright"
    )
    if keep:
        return bare
    bare = replace(bare, marks={}, fog=None, fog_triggers={}, decorations=(), places={})
    if grid is document.grid:
        return bare
    old, new = (max(one.height, one.width) for one in (document.grid, grid))
    digits = document.digits
    if len(digits) == old and digits == tuple(range(digits[0], digits[0] + old)):
        digits = tuple(range(digits[0], digits[0] + new))
    return replace(bare, grid=grid, regions={}, digits=digits, code=_code(document, grid))


def _code(document: Document, grid: Grid) -> str:
    """The solution code, with the last row or column, and any beyond the new grid, moved to the new last one."""
    old, new = (min(one.height, one.width) for one in (document.grid, grid))
    return re.sub(r"\d+", lambda n: str(new if int(n[0]) >= min(old, new) else n[0]), document.code)


def _resized(plan: Plan, found: Template) -> Iterator[Plan]:
    """The plan with its sized arguments scaled to the new grid, largest first, and with smaller numbers after each."""
    old, new = found.document.grid, plan.grid
    if (old.height, old.width) == (new.height, new.width):
        yield plan
        return
    scale = min(new.height / old.height, new.width / old.width)
    sides = [max(value) for _, call in found.calls.values() for value in call.values() if isinstance(value, Size)]
    longest = max(sides, default=0)
    for side in range(max(2, ceil(longest * scale)), 1, -1) if sides else [0]:
        # A box's digits go with its area; without boxes, they go with the side of the grid.
        ratio = (side / longest) ** 2 if sides else scale
        before: object = None
        for numbers in (1, ratio) if ratio < 1 else (1,):
            changed = dict(_scaled_calls(found, side / longest if sides else 1, numbers))
            kinds = {kind: _scaled_kind(kind, numbers) for kind in plan.known}
            if before == (changed, kinds):
                continue
            before = changed, kinds
            names = [rule.name for rule, _ in changed.values()] + [k.name for k in plan.kinds if kinds[k] is not k]
            note = f"The arguments of {', '.join(names)} were scaled to the new size." if names else ""
            yield replace(
                plan,
                calls={**plan.calls, **changed},
                kinds=tuple(kinds[kind] for kind in plan.kinds),
                known=tuple(kinds.values()),
                note=note,
            )


def _scaled_calls(found: Template, sizes: float, numbers: float) -> Iterator[tuple[int, tuple[Rule, Call]]]:
    for number, (rule, call) in found.calls.items():
        scaled = dict(call)
        if any(isinstance(value, Size) for value in call.values()):
            for name, value in call.items():
                if isinstance(value, Size):
                    scaled[name] = Size(*[max(1, round(side * sizes)) for side in value])
            cells = [next(v.height * v.width for v in one.values() if isinstance(v, Size)) for one in (call, scaled)]
            scaled |= {name: cells[1] for name, value in call.items() if type(value) is int and value == cells[0]}
        elif numbers != 1:
            scaled |= _scaled_numbers(rule, call, numbers, None)
        if scaled != call:
            yield number, (rule, scaled)


def _scaled_numbers(rule: Rule, call: Call, ratio: float, read: str | None) -> dict[str, int]:
    numbers = {p.name: call.get(p.name, constant_default(p)) for p in rule.parameters if p.name != read}
    return {name: max(1, round(n * ratio)) for name, n in numbers.items() if type(n) is int and n > 1}


def _scaled_kind(kind: Kind, ratio: float) -> Kind:
    if ratio == 1 or not kind.rule or kind.listed_in or kind.in_frame:
        return kind
    read = kind.read.name if kind.read else None
    samples = tuple({**call, **_scaled_numbers(kind.rule, call, ratio, read)} for call in kind.samples)
    return kind if samples == kind.samples else replace(kind, samples=samples)
