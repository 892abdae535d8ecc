"""Sorting an input's rules into those that stand and the kinds of clue to place, from types and from what is read."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gridwright.budget import Budget
from gridwright.compile.build import Compiled
from gridwright.errors import PuzzleError
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import KING
from gridwright.grid.parts import components
from gridwright.language import catalogue
from gridwright.language.clue import Named
from gridwright.language.definitions import outer_names
from gridwright.language.program import Definitions, shared_by
from gridwright.language.rule import PLACES, Parameter, Rule, Type
from gridwright.language.words import NAMES
from gridwright.puzzle.calls import reader_for
from gridwright.puzzle.document import Document, Entry
from gridwright.puzzle.entries import find_rule, own_definitions
from gridwright.puzzle.layers import EMPTY
from gridwright.puzzle.lines import Line
from gridwright.puzzle.model import Model
from gridwright.questions.generate.kinds import GIVENS, POINTS, REGIONS, Call, Home, Kind, is_place, piece_of

_CELL = (Parameter("cell", Type("Cell")),)


@dataclass
class Survey:
    """An input, taken apart. Entries are known by their position under `rules`."""

    document: Document
    compiled: Compiled
    standing: dict[int, Entry] = field(default_factory=dict)
    calls: dict[int, tuple[Rule, Call]] = field(default_factory=dict)  # of the standing entries with one call
    kinds: list[Kind] = field(default_factory=list)
    echoes: dict[Home, tuple[Kind, ...]] = field(default_factory=dict)  # arguments that list other clues' places

    @property
    def model(self) -> Model:
        return self.compiled.model


def survey(document: Document, further: Sequence[str], budget: Budget) -> Survey:
    """What the document is made of. `further` may name rules that it has no clue of."""
    own = own_definitions(document)
    marks = [name.lower().replace("_", "-") for name in document.marks]
    listed = [find_rule(entry.rule, own, entry.place) for entry in document.rules]
    added = [find_rule(name, own) for name in further if name not in (GIVENS, REGIONS, *marks)]
    entries = [*document.rules, *[Entry(rule.name) for rule in added if rule not in listed]]
    rules = [*listed, *[rule for rule in added if rule not in listed]]
    for rule in added:
        if not any(is_place(p.type) for p in rule.parameters):
            advice = "List it under 'rules'." if rule not in listed else "It applies anyway."
            raise PuzzleError(f"'{rule.name}' is a rule of the whole grid, not a clue to place.", suggestion=advice)
    empty = [_is_empty(entry, rule) for entry, rule in zip(entries, rules, strict=True)]
    filled = tuple(entry for entry, bare in zip(entries, empty, strict=True) if not bare)
    missing = _missing(rules, own)
    found = Survey(document, Compiled(replace(document, rules=(*filled, *missing), trials=()), budget))
    model = found.model
    reader = reader_for(document)
    samples: dict[Rule, list[Call]] = {}
    for number, (entry, rule) in enumerate(zip(entries, rules, strict=True)):
        calls: list[Call] = [] if empty[number] else [call for call, _ in reader.calls(entry, rule)]
        if _is_clue(entry, rule, calls, document):
            samples.setdefault(rule, []).extend(calls)
            continue
        found.standing[number] = entry
        if len(calls) == 1:
            found.calls[number] = rule, calls[0]
    found.standing |= {len(entries) + n: entry for n, entry in enumerate(missing)}
    for rule in sorted(model.reads_clues, key=lambda rule: rule.name):
        if rule in rules and not any(entry.all_given for entry in entries if find_rule(entry.rule, own) is rule):
            samples.setdefault(rule, [])
    for rule, calls in samples.items():
        negated = any(entry.all_given for entry, one in zip(entries, rules, strict=True) if one is rule)
        found.kinds.append(_clue_kind(found, rule, calls, rules.index(rule), negated))
    found.kinds += _marks(found, own)
    _gathered(found)
    givens = tuple({"cell": cell, "digit": digit} for cell, digit in sorted(document.givens.items()))
    share = len(givens) / len(document.grid.cells)
    # Digits that are no part of the answer, and that no rule fills in, are there only to be given, as in Hitori.
    digits = model.layers.get("digits") if "digits" not in model.answer else None
    complete = digits is not None and (share == 1 or all(EMPTY in digits.tokens(cell) for cell in model.grid.cells))
    found.kinds.append(replace(Kind.givens(givens, share), complete=complete))
    return found


def _is_empty(entry: Entry, rule: Rule) -> bool:
    """Whether the entry only names a kind of clue, as a half-made file may."""
    needs_place = bool(rule.parameters) and is_place(rule.parameters[0].type) and not rule.parameters[0].default
    return needs_place and entry.arguments in (None, "", [], {}, ()) and not entry.all_given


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
    parts = components(cells, lambda cell: [other for other in grid.neighbours(cell, KING) if other in cells])
    return len(parts) > 1 and 2 * len(parts) > len(cells)


def _clue_kind(found: Survey, rule: Rule, calls: Sequence[Call], entry: int, negated: bool) -> Kind:
    first, *rest = rule.parameters
    spot = first.type.kind if first.type.kind in PLACES else "Strokes" if str(first.type) == "list[Line]" else "Copy"
    if any(is_place(p.type) and (not p.default or any(p.name in call for call in calls)) for p in rest):
        spot = "Copy"
    tied = rule in found.model.reads_clues and not negated and spot in POINTS
    density = len(calls) / len(found.document.grid.cells)
    kind = Kind(rule.name, spot, rule.parameters, tuple(calls), rule, entry, density=density)
    needed = [p for p in rest if not p.default and p is not kind.read]
    if not calls and (spot == "Copy" or needed):
        kind = replace(kind, samples=_example_calls(rule))
    complete = negated or (spot == "Cell" and not tied and _is_everywhere(kind, found.compiled))
    return replace(kind, tied=tied, all_given=negated, complete=complete, within=_within(kind, found))


def _example_calls(rule: Rule) -> tuple[Call, ...]:
    from gridwright.file import parse

    if not rule.example:
        advice = "List one clue of it under 'rules', to be imitated."
        raise PuzzleError(f"The types of '{rule.name}' do not show what its clues look like.", rule.place, advice)
    document = parse.read(rule.example_file())
    reader = reader_for(document)
    return tuple(call for entry in document.rules if entry.rule == rule.name for call, _ in reader.calls(entry, rule))


def _is_everywhere(kind: Kind, compiled: Compiled) -> bool:
    """Whether the rule by itself refuses every cell without a sample, as a sum refuses all but the heads of runs."""
    taken = [call[kind.parameters[0].name] for call in kind.samples]
    grid = compiled.model.grid
    free = [cell for cell in grid.cells if cell not in taken]

    def refused(call: Call) -> bool:
        return any(claim.whole is False for claim in compiled.claims_of(piece_of(kind, call).clue(grid)))

    tried = list({tuple(call.values())[1:]: call for call in kind.samples}.values())[:8]
    calls = ({**call, kind.parameters[0].name: cell} for cell in free for call in tried)
    return len(taken) > 1 and bool(free) and all(map(refused, calls))


def _within(kind: Kind, found: Survey) -> str | None:
    cells = [call[kind.parameters[0].name] for call in kind.samples]
    if kind.spot != "Cell" or len(cells) < 2:
        return None
    corners = [min(outline) for outline in found.model.outlines] if found.document.regions else []
    places: dict[str, Sequence[Any]] = {**found.document.marks, REGIONS: corners}
    return next((name for name, spots in places.items() if all(cell in spots for cell in cells)), None)


def _marks(found: Survey, own: Definitions) -> Iterator[Kind]:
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
    return Kind(name, "Cell", _CELL, samples, mark=True, tied=True, density=len(cells) / len(grid.cells))


def _gathered(found: Survey) -> None:
    """The kinds whose pieces stand in a list argument of a standing rule."""
    grid = found.document.grid
    paths = Counter(one.clue and one.clue.definition for one in found.model.unknowns if isinstance(one.layer, Line))
    for number, (rule, call) in found.calls.items():
        for name, kind, _ in rule.parameters:
            value, home = call.get(name, ()), Home(number, name)
            inner = kind.of[0] if kind.kind == "list" else None
            if isinstance(value, Named) or not is_place(kind):
                continue
            if kind.kind == "Cells" or str(kind) == "list[Cell]":
                # To pick the cells that paths start from, the solver would have to draw a path from every cell.
                if not 0 < len(value) <= paths[rule]:
                    found.kinds.append(replace(_mark(rule.name, value, grid), home=home, entry=number))
            elif inner and inner.kind == "tuple" and inner.of[0].kind in POINTS:
                found.kinds.append(_items(found, rule, call, home, inner))
            elif inner and inner.kind in POINTS:
                _echo(found, home, value)


def _items(found: Survey, rule: Rule, call: Call, home: Home, item: Type) -> Kind:
    parameters = tuple(Parameter(f"part{n}", kind) for n, kind in enumerate(item.of))
    names = [parameter.name for parameter in parameters]
    samples = tuple(dict(zip(names, value, strict=True)) for value in call.get(home.parameter, ()))
    around = tuple((name, value) for name, value in call.items() if name != home.parameter)
    density = len(samples) / len(found.document.grid.cells)
    kind = Kind(rule.name, item.of[0].kind, parameters, samples, _undeclaring(rule), home.entry, home, around)
    return replace(kind, density=density, within=_within(kind, found))


def _undeclaring(rule: Rule) -> Rule:
    """The rule without the lines that declare its shared names, so that it can run again for one more item."""

    def declares(line: ast.stmt) -> bool:
        targets = line.targets if isinstance(line, ast.Assign) else []
        return isinstance(line, ast.Global) or any(getattr(name, "id", "") in rule.declares for name in targets)

    fields: Mapping[str, Any] = {
        name: getattr(rule.tree, name) for name in (*rule.tree._fields, "lineno", "col_offset")
    }
    tree = ast.FunctionDef(**{**fields, "body": [line for line in rule.tree.body if not declares(line)]})
    return replace(rule, tree=tree, declares=frozenset())


def _echo(found: Survey, home: Home, listed: Sequence[Any]) -> None:
    """Note an argument that lists the places of other clues, as a negative rule lists the dots that it spares."""
    spots = [sorted(place) for place in listed]
    echoed = []
    for n, kind in enumerate(found.kinds):
        places = [sorted(call[kind.parameters[0].name]) for call in kind.samples if kind.spot in ("Edge", "Corner")]
        if places and all(place in spots for place in places) and not kind.all_given:
            found.kinds[n] = kind = kind if kind.tied else replace(kind, tied=True)
            echoed.append(kind)
    found.echoes[home] = tuple(echoed)
