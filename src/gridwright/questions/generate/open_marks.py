"""A model in which the marks are unknown too, so that the solver draws them along with a solution.

A mark that several rules read, or a clue whose absence says something, cannot be added to a finished grid: only some
grids have room for one circle in each box. So each place gets an unknown that says whether it has a mark.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from gridwright.budget import Budget
from gridwright.compile.build import Compiled
from gridwright.compile.compiler import Compiler, OpenLists
from gridwright.compile.values.lists import Items
from gridwright.compile.values.unknowns import bool_var
from gridwright.ir.logic import all_of, implies, negate
from gridwright.ir.nodes import Test
from gridwright.language.analysis import is_optional
from gridwright.language.clue import Clue
from gridwright.language.rule import Rule
from gridwright.meter import metered
from gridwright.puzzle.calls import reader_for
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.entries import find_rule, make_clue, own_definitions
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.kinds import Kind, ListArgument, Piece, piece_of
from gridwright.questions.generate.places import footprint, spots

Presence = Mapping[Piece, Test]
"""Whether each piece is there. A piece has no value yet."""
_LAYOUT = Clue("layout", {})


def with_open_marks(draft: Draft, budget: Budget) -> tuple[Compiled, Presence]:
    """The draft's frame, with the pieces whose absence matters left open, and without what `all-given` forbids."""
    plan = draft.plan
    bare = draft.without(orbit for orbit in draft.orbits if orbit[0].kind.absence_matters or orbit[0].kind.all_given)
    frame = bare.frame()
    document = replace(
        frame,
        rules=tuple(entry._replace(all_given=False) for entry in frame.rules if entry.arguments or not entry.all_given),
    )
    open_kinds = [kind for kind in plan.kinds if kind.absence_matters]
    if not open_kinds:
        return Compiled(document, budget), {}
    presence = dict(_presence(bare, open_kinds))
    lists = {kind: Items([(test, p.place) for p, test in presence.items() if p.kind is kind]) for kind in open_kinds}
    marks = {kind.name: items for kind, items in lists.items() if kind.mark and not kind.listed_in}
    lists_by_argument: dict[ListArgument, Items] = {
        kind.listed_in: items for kind, items in lists.items() if kind.listed_in
    }
    for target, kinds in plan.exempt_lists.items():
        lists_by_argument[target] = Items([entry for kind in kinds if kind in lists for entry in lists[kind].entries])
    arguments = {(plan.calls[target.entry][0], target.parameter): items for target, items in lists_by_argument.items()}
    clued = {kind.rule: items for kind, items in lists.items() if kind.rule and not kind.mark}
    document = replace(document, marks={**dict.fromkeys(marks, ()), **document.marks})
    compiled = Compiled(document, budget, open_lists=OpenLists(marks, arguments, clued))
    with metered(budget):
        claims = [Claim(_LAYOUT, True, test, "") for test in _ties(bare, presence, compiled.compiler)]
    compiled.add(claims)
    return compiled, {piece: test for piece, test in presence.items() if test is not True}


def _presence(draft: Draft, open_kinds: list[Kind]) -> Iterator[tuple[Piece, Test]]:
    for kind in open_kinds:
        kept = [piece.place for piece in draft.plan.kept if piece.kind is kind]
        for place in spots(replace(kind, within=None), draft):
            yield piece_of(kind, {kind.parameters[0].name: place}), place in kept or bool_var(())


def _ties(draft: Draft, presence: Presence, compiler: Compiler) -> Iterator[Test]:
    """What a piece claims if it is there, whatever its value, and that pieces do not share a place."""
    rules = _rules_on_marks(draft)
    sharing: dict[object, list[Test]] = {}
    for piece, there in presence.items():
        kind = piece.kind
        for spot in footprint(piece, draft.grid) if not kind.mark or kind.listed_in else ():
            others = sharing.setdefault(spot, [])
            yield from (negate(all_of((there, other))) for other in others if there is not True or other is not True)
            others.append(there)
        claims: list[Claim] = []
        if there is True:
            continue
        if kind.mark:
            for rule in rules.get(kind.name, ()):
                claims += compiler.claims_of(make_clue(rule, {rule.parameters[0].name: piece.place}, draft.grid))
        else:
            claims = _whatever_the_value(piece, compiler)
        yield implies(there, all_of([claim.whole for claim in claims]))


def _rules_on_marks(draft: Draft) -> dict[str, list[Rule]]:
    """The rules that are called once for each cell of a mark."""
    source = draft.plan.source
    found: dict[str, list[Rule]] = {}
    for entry in draft.plan.standing.values():
        rule = find_rule(entry.rule, own_definitions(source))
        if rule.parameters and rule.parameters[0].type.kind == "Cell":
            reader = reader_for(source)
            reader.calls(entry, rule)
            for name in reader.marks_used:
                found.setdefault(name, []).append(rule)
    return found


def _whatever_the_value(piece: Piece, compiler: Compiler) -> list[Claim]:
    kind = piece.kind
    call = {**(kind.samples[0] if kind.samples else {}), **dict(piece.arguments)}
    if not kind.read or is_optional(kind.read):
        unvalued = {name: value for name, value in call.items() if not (kind.read and name == kind.read.name)}
        return compiler.claims_of(piece_of(kind, unvalued).clue(compiler.grid))
    seen = [sample[kind.read.name] for sample in kind.samples]
    values = [1, 2] if kind.read.type.kind == "int" else list(dict.fromkeys(seen))[:2]
    tried = [compiler.claims_of(piece_of(kind, call).reading(value).clue(compiler.grid)) for value in values]
    others = {claim.whole for claim in tried[1]} if tried[1:] else set()
    return [claim for claims in tried[:1] for claim in claims if claim.whole in others and claim.whole is not False]
