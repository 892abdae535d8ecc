"""Sorting an input's rules into those that stand and the kinds of clue to place, from types and from what is read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gridwright.budget import Budget
from gridwright.compile.build import Compiled
from gridwright.errors import PuzzleError
from gridwright.grid.board import Cells, Grid
from gridwright.grid.parts import components
from gridwright.language import catalogue
from gridwright.language.analysis import is_place, names_with_paths, needs_place, without_declarations
from gridwright.language.clue import Named
from gridwright.language.definitions import outer_names
from gridwright.language.program import Definitions, shared_by
from gridwright.language.rule import PLACES, Parameter, Rule, Type
from gridwright.language.words import NAMES
from gridwright.puzzle.calls import reader_for
from gridwright.puzzle.document import Document, Entry
from gridwright.puzzle.entries import find_rule, own_definitions
from gridwright.puzzle.layers import EMPTY, Role
from gridwright.puzzle.lines import Line
from gridwright.puzzle.model import Model
from gridwright.questions.generate.kinds import GIVENS, POINTS, REGIONS, Call, Kind, ListArgument, piece_of

_CELL = (Parameter("cell", Type("Cell")),)


@dataclass
class Template:
    """An input, taken apart. Entries are known by their position under `rules`."""

    document: Document
    compiled: Compiled
    standing: dict[int, Entry] = field(default_factory=dict)
    calls: dict[int, tuple[Rule, Call]] = field(default_factory=dict)  # of the standing entries with one call
    kinds: list[Kind] = field(default_factory=list)
    exempt_lists: dict[ListArgument, tuple[Kind, ...]] = field(default_factory=dict)  # each lists clues' places

    @property
    def model(self) -> Model:
        return self.compiled.model


def template_of(document: Document, further: Sequence[str], budget: Budget) -> Template:
    """What the document is made of. `further` may name rules that it has no clue of."""
    own = own_definitions(document)
    marks = [name.lower().replace("_", "-") for name in document.marks]
    listed = [find_rule(entry.rule, own, entry.place) for entry in document.rules]
    others = [name for name in further if name not in (REGIONS, *marks) and name.split("-")[-1] != GIVENS]
    added = [find_rule(name, own) for name in others]
    entries = [*document.rules, *[Entry(rule.name) for rule in added if rule not in listed]]
    rules = [*listed, *[rule for rule in added if rule not in listed]]
    for rule in added:
        if not any(is_place(p.type) for p in rule.parameters):
            advice = "List it under 'rules'." if rule not in listed else "It applies anyway."
            raise PuzzleError(f"'{rule.name}' is a rule of the whole grid, not a clue to place.", suggestion=advice)
    empty = [_is_empty(entry, rule) for entry, rule in zip(entries, rules, strict=True)]
    filled = tuple(entry for entry, bare in zip(entries, empty, strict=True) if not bare)
    missing = _missing(rules, own)
    found = Template(document, Compiled(replace(document, rules=(*filled, *missing), trials=()), budget))
    model = found.model
    reader = reader_for(document)
    # To pick the cells that paths start from, the solver would have to draw a path from every cell.
    starts = names_with_paths(own.values())
    samples: dict[Rule, list[Call]] = {}
    for number, (entry, rule) in enumerate(zip(entries, rules, strict=True)):
        calls: list[Call] = [] if empty[number] else [call for call, _ in reader.calls(entry, rule)]
        if _is_clue(entry, rule, calls, document) and rule.tree.name not in starts:
            samples.setdefault(rule, []).extend(calls)
            continue
        found.standing[number] = entry
        if len(calls) == 1:
            found.calls[number] = rule, calls[0]
    found.standing |= {len(entries) + n: entry for n, entry in enumerate(missing)}
    for rule in sorted(model.reads_clues, key=lambda rule: rule.name):
        if rule.tree.name in starts:
            continue
        if rule in rules and not any(entry.all_given for entry in entries if find_rule(entry.rule, own) is rule):
            samples.setdefault(rule, [])
    for rule, calls in samples.items():
        negated = any(entry.all_given for entry, one in zip(entries, rules, strict=True) if one is rule)
        kept_to = {entry.grids for entry, one in zip(entries, rules, strict=True) if one is rule}
        kind = _clue_kind(found, rule, calls, rules.index(rule), negated)
        found.kinds.append(replace(kind, grids=kept_to.pop()) if len(kept_to) == 1 else kind)
    found.kinds += [replace(kind, stays=not starts.isdisjoint(document.marks)) for kind in _marks(found, own)]
    _gathered(found)
    found.kinds += _givens(document, model)
    return found


def _givens(document: Document, model: Model) -> Iterator[Kind]:
    """A kind for the digits, for each layer of which the input has givens, and for each other that a solver marks."""
    if digits := model.layers.get("digits"):
        kind = Kind.givens("digits", document.givens, model.grid)
        # Digits that are no part of the answer, and that no rule fills in, are there only to be given, as in Hitori.
        everywhere = kind.density == 1 or all(EMPTY in digits.tokens(cell) for cell in model.grid.cells)
        yield replace(kind, complete="digits" not in model.answer and everywhere)
    for name, layer in model.layers.items():
        values = {fact.cell: fact.token for fact in document.layer_givens if fact.layer == name}
        marked = name in model.answer and layer.role in (Role.VALUE, Role.COLOUR, Role.SHADE, Role.LINE)
        if name != "digits" and (values or (marked and layer.places == model.grid.cells)):
            yield Kind.givens(name, values, model.grid)


def _is_empty(entry: Entry, rule: Rule) -> bool:
    """Whether the entry only names a kind of clue, as a half-made file may."""
    return needs_place(rule) and entry.arguments in (None, "", [], {}, ()) and not entry.all_given


def _missing(rules: Sequence[Rule], own: Definitions) -> list[Entry]:
    """Rules such as `shading` that only clues call, and that must stand while there are no clues yet."""
    whole = [rule for rule in rules if not rule.parameters or rule.parameters[0].default or rule.declares]
    declared = {name for rule in whole for name in shared_by(rule, own)}
    found, queue = [], [rule for rule in dict.fromkeys(rules) if rule not in whole]
    for caller in queue:
        for name in sorted(caller.reads):
            called = own.get(name) if caller.family is None else None
            called = called or (None if name in NAMES else catalogue.find(name))
            if isinstance(called, Rule) and not called.is_formula and called not in queue:
                queue.append(called)
                if not called.parameters and not (names := shared_by(called, own)) <= declared:
                    declared |= names
                    found.append(Entry(called.name))
    return found


def _is_clue(entry: Entry, rule: Rule, calls: Sequence[Call], document: Document) -> bool:
    if not rule.parameters or rule.declares or rule.parameters[0].default or not is_place(rule.parameters[0].type):
        return False
    first = rule.parameters[0]
    if any(isinstance(value, Named) for call in calls for value in call.values()):
        return False
    if first.type.kind == "Cell":
        reader = reader_for(document)
        reader.calls(entry if entry.arguments else entry._replace(arguments=[]), rule)
        return not reader.marks_used or len(rule.parameters) > 1
    lone = first.type.kind == "Cells" and len(calls) == 1 and len(calls[0]) == 1
    return not (lone and _is_scattered(calls[0][first.name], document.grid))


def _is_scattered(cells: Cells, grid: Grid) -> bool:
    parts = components(
        cells, lambda cell: [other for other in grid.neighbours(cell, grid.tiling.touching) if other in cells]
    )
    return len(parts) > 1 and 2 * len(parts) > len(cells)


def _clue_kind(found: Template, rule: Rule, calls: Sequence[Call], entry: int, negated: bool) -> Kind:
    first, *rest = rule.parameters
    spot = first.type.kind if first.type.kind in PLACES else "Strokes" if str(first.type) == "list[Line]" else "Copy"
    if any(is_place(p.type) and (not p.default or any(p.name in call for call in calls)) for p in rest):
        spot = "Copy"
    is_read = rule in found.model.reads_clues and not negated and spot in POINTS
    density = len(calls) / len(found.document.grid.cells)
    kind = Kind(rule.name, spot, rule.parameters, tuple(calls), rule, entry, density=density)
    needed = [p for p in rest if not p.default and p is not kind.read]
    if not calls and (spot == "Copy" or needed):
        kind = replace(kind, samples=_example_calls(rule))
    complete = negated or (spot == "Cell" and not is_read and _is_everywhere(kind, found.compiled))
    return replace(kind, absence_matters=is_read, all_given=negated, complete=complete, within=_within(kind, found))


def _example_calls(rule: Rule) -> tuple[Call, ...]:
    from gridwright.file import parse

    if not rule.example:
        advice = "List one clue of it under 'rules', to be imitated."
        raise PuzzleError(f"The types of '{rule.name}' do not show what its clues look like.", rule.place, advice)
    document = parse.read(rule.example_file())
    reader = reader_for(document)
    return tuple(call for entry in document.rules if entry.rule == rule.name for call, _ in reader.calls(entry, rule))


def _is_everywhere(kind: Kind, compiled: Compiled) -> bool:
    """Whether the rule by itself refuses nearly every cell without a sample, as a sum needs the head of a run."""
    taken = [call[kind.parameters[0].name] for call in kind.samples]
    grid = compiled.model.grid
    free = [cell for cell in grid.cells if cell not in taken]

    def refused(call: Call) -> bool:
        return any(claim.whole is False for claim in compiled.claims_of(piece_of(kind, call).clue(grid)))

    tried = list({tuple(call.values())[1:]: call for call in kind.samples}.values())[:8]
    allowed = [cell for cell in free if not all(refused({**call, kind.parameters[0].name: cell}) for call in tried)]
    return len(taken) > 1 and 2 * len(allowed) <= len(taken) and 2 * len(allowed) < len(free)


def _within(kind: Kind, found: Template) -> str | None:
    cells = [call[kind.parameters[0].name] for call in kind.samples]
    if kind.spot != "Cell" or len(cells) < 2:
        return None
    corners = [min(outline) for outline in found.model.outlines] if found.document.regions else []
    places: dict[str, Sequence[Any]] = {**found.document.marks, REGIONS: corners}
    return next((name for name, spots in places.items() if all(cell in spots for cell in cells)), None)


def _marks(found: Template, own: Definitions) -> Iterator[Kind]:
    """A kind for each mark that a rule is given or mentions."""
    document = found.document
    reader = reader_for(document)
    for entry in found.standing.values():
        reader.calls(entry, find_rule(entry.rule, own))
    mentioned = {name.id for definition in own.values() for name in outer_names(definition.tree)}
    for name, cells in document.marks.items():
        if name in reader.marks_used or name in mentioned:
            yield _mark(name, cells, document.grid)


def _mark(name: str, cells: Cells, grid: Grid) -> Kind:
    samples = tuple({"cell": cell} for cell in cells)
    return Kind(name, "Cell", _CELL, samples, mark=True, absence_matters=True, density=len(cells) / len(grid.cells))


def _gathered(found: Template) -> None:
    """The kinds whose pieces stand in a list argument of a standing rule."""
    grid = found.document.grid
    paths = Counter(one.clue and one.clue.definition for one in found.model.unknowns if isinstance(one.layer, Line))
    for number, (rule, call) in found.calls.items():
        for name, kind, _ in rule.parameters:
            value, target = call.get(name, ()), ListArgument(number, name)
            inner = kind.of[0] if kind.kind == "list" else None
            if isinstance(value, Named) or not is_place(kind):
                continue
            if kind.kind == "Cells" or str(kind) == "list[Cell]":
                if not 0 < len(value) <= paths[rule]:  # else each of the cells starts a path
                    found.kinds.append(replace(_mark(rule.name, value, grid), listed_in=target, entry=number))
            elif inner and inner.kind == "tuple" and inner.of[0].kind in POINTS:
                found.kinds.append(_items(found, rule, call, target, inner))
            elif inner and inner.kind in POINTS:
                _note_exempt_list(found, target, value)


def _items(found: Template, rule: Rule, call: Call, target: ListArgument, item: Type) -> Kind:
    parameters = tuple(Parameter(f"part{n}", kind) for n, kind in enumerate(item.of))
    names = [parameter.name for parameter in parameters]
    samples = tuple(dict(zip(names, value, strict=True)) for value in call.get(target.parameter, ()))
    around = tuple((name, value) for name, value in call.items() if name != target.parameter)
    density = len(samples) / len(found.document.grid.cells)
    kind = Kind(
        rule.name, item.of[0].kind, parameters, samples, without_declarations(rule), target.entry, target, around
    )
    return replace(kind, density=density, within=_within(kind, found))


def _note_exempt_list(found: Template, target: ListArgument, listed: Sequence[Any]) -> None:
    """Note an argument that lists the places of other clues, as a negative rule lists the dots that it spares."""
    spots = [sorted(place) for place in listed]
    exempt = []
    for n, kind in enumerate(found.kinds):
        places = [sorted(call[kind.parameters[0].name]) for call in kind.samples if kind.spot in ("Edge", "Corner")]
        if places and all(place in spots for place in places) and not kind.all_given:
            found.kinds[n] = kind = kind if kind.absence_matters else replace(kind, absence_matters=True)
            exempt.append(kind)
    found.exempt_lists[target] = tuple(exempt)
