"""What a setter sees as one clue, and the file without it. An audit judges these, and the workbench removes them.

Most are one call of a rule. But one circle may be read by several rules, and one call may list many letters.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gridwright.errors import NOWHERE
from gridwright.language.analysis import is_place, needs_place
from gridwright.language.clue import Argument, Clue, Named
from gridwright.language.definitions import outer_names
from gridwright.language.program import Definitions, shared_by
from gridwright.language.rule import Rule
from gridwright.puzzle.calls import calls_of, reader_for, texts_of, with_calls
from gridwright.puzzle.document import Document, Entry
from gridwright.puzzle.entries import cells_of, find_rule, own_definitions
from gridwright.puzzle.model import Model

_CELL_BY_CELL = ("circle", "square", "diamond", "star", "bulb", "cross")


@dataclass(frozen=True, eq=False)
class MarkedCell(Clue):
    """One cell of the marks that `rule` names. It goes for every rule that reads them."""


@dataclass(frozen=True, eq=False)
class RuleOnMarks(Clue):
    """A rule that is called for each cell of some marks. It goes as a whole, and the marks stay."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Member(Clue):
    """One of the places that an argument of `whole` lists."""

    whole: Clue
    parameter: str
    index: int


def is_cell_by_cell(rule: Rule, own: Definitions) -> bool:
    """Whether each of the cells that the rule takes is a sign of its own, as circles are and a cage's cells are not."""
    drawing = next((drawing for drawing in rule.drawings if "layer" not in drawing.options), None)
    optional = bool(rule.parameters) and rule.parameters[0].default is not None
    declares = bool(shared_by(rule, own) - {"shaded", "loop"})
    return optional or declares or (drawing is not None and drawing.kind in _CELL_BY_CELL)


def _gathered(clue: Clue, own: Definitions) -> Iterator[tuple[str, Argument]]:
    """The arguments whose members are each a sign on the grid."""
    rule = clue.definition
    for number, (name, kind, _) in enumerate(rule.parameters if rule else ()):
        listed = kind.kind == "list" and is_place(kind)
        if listed or (rule and number == 0 and kind.kind == "Cells" and is_cell_by_cell(rule, own)):
            yield name, clue.arguments.get(name)


def members(clue: Clue, document: Document) -> list[Member]:
    """The signs that the clue lists itself, rather than by the name of some marks."""
    found = []
    for name, argument in _gathered(clue, own_definitions(document)):
        for index, item in enumerate(argument if type(argument) is tuple else ()):
            cells = tuple(cells_of((item,), document.grid))
            # A labelled cell is known by its label.
            label = item[-1] if type(item) is tuple and item and isinstance(item[-1], int | str) else None
            shown = {} if label is None else {name: label}
            fields = clue.rule, shown, cells, clue.place, clue.entry, clue.definition
            found.append(Member(*fields, whole=clue, parameter=name, index=index))
    return found


def is_its_member(clue: Clue, listed: Sequence[Member]) -> bool:
    """Whether the clue is nothing but the one sign that it lists, as a line without branches is."""
    return len(listed) == 1 and clue.definition is not None and needs_place(clue.definition)


def _marks_by_entry(document: Document, rules: Mapping[int, Rule]) -> dict[int, set[str]]:
    found = {}
    for number, rule in rules.items():
        reader = reader_for(document)
        reader.calls(document.rules[number], rule)
        found[number] = reader.marks_used
    return found


def _rules(model: Model) -> dict[int, Rule]:
    return {clue.entry: clue.definition for clue in model.clues if clue.entry is not None and clue.definition}


def _called_on_marks(model: Model) -> dict[int, str]:
    """The entries such as `odd: circles`, which make a call for each cell, and the name of their marks."""
    document, rules = model.document, _rules(model)
    found = {}
    for number, names in _marks_by_entry(document, rules).items():
        typed = document.rules[number].arguments
        alone = isinstance(typed, str) and len(names) == 1 and not re.search(r"r\d+c\d", typed, re.IGNORECASE)
        if alone and rules[number].parameters[0].type.kind == "Cell":
            (found[number],) = names
    return found


def removable(model: Model) -> list[Clue]:
    """Everything that could be taken out of the puzzle by itself.

    >>> from gridwright import load
    >>> model = load("size: 4x4\\nmarks: {rings: r1c1 r2c2}\\nrules: [odd: rings, counting-circles: rings]").model()
    >>> [(clue.rule, len(clue.cells)) for clue in removable(model)]
    [('odd', 2), ('counting-circles', 2), ('rings', 1), ('rings', 1)]
    """
    document, own = model.document, own_definitions(model.document)
    mentioned = {name.id for definition in own.values() for name in outer_names(definition.tree)}
    signs = {name for name in document.marks if re.sub(r"\W", "_", name) in mentioned}
    readers = Counter(name for names in _marks_by_entry(document, _rules(model)).values() for name in names)
    shared = {entry: name for entry, name in _called_on_marks(model).items() if readers[name] > 1 or name in signs}
    signs.update(shared.values())
    found: list[Clue] = []
    for clue in model.clues:
        if clue.entry in shared and not clue.absent:
            if not (found and found[-1].entry == clue.entry):
                marks = Named(shared[clue.entry], document.marks[shared[clue.entry]])
                found.append(
                    RuleOnMarks(clue.rule, {"on": marks}, marks.cells, clue.place, clue.entry, clue.definition)
                )
            continue
        signs.update(argument.name for _, argument in _gathered(clue, own) if isinstance(argument, Named))
        listed = members(clue, document)
        found += [clue] if is_its_member(clue, listed) else [clue, *listed]
    place = document.places.get("marks", NOWHERE)
    for name, cells in document.marks.items():
        found += [MarkedCell(name, {}, (cell,), place) for cell in cells if name in signs]
    return found


def as_removable(clue: Clue, known: Sequence[Clue], model: Model) -> Clue:
    """The one of `known`, a list from `removable`, that takes this clue off the grid."""
    if isinstance(clue, Member):
        alike = (other for other in known if isinstance(other, Member) and other.whole is clue.whole)
        return next((m for m in alike if (m.parameter, m.index) == (clue.parameter, clue.index)), clue.whole)
    if clue in known:
        return clue
    if isinstance(clue, RuleOnMarks):
        return next(other for other in known if other.entry == clue.entry)
    name = clue.rule if clue.entry is None else _called_on_marks(model)[clue.entry]
    return next(
        other for other in known if isinstance(other, MarkedCell) and (other.rule, other.cells) == (name, clue.cells)
    )


def without(model: Model, clues: Collection[Clue]) -> Document:
    """The model's document without those clues, which are its own or come from `removable`."""
    document, on_marks = model.document, _called_on_marks(model)
    tried = zip(document.trials, model.clues[len(model.clues) - len(document.trials) :], strict=True)
    trials = tuple(fact for fact, clue in tried if clue not in clues)
    givens, marks = dict(document.givens), dict(document.marks)
    touched: dict[int, list[Clue]] = {}
    for clue in clues:
        is_call = type(clue) is Clue and not clue.absent
        if isinstance(clue, MarkedCell) or (is_call and clue.entry in on_marks):
            name = clue.rule if clue.entry is None else on_marks[clue.entry]
            marks[name] = tuple(cell for cell in marks[name] if cell != clue.cells[0])
        elif clue.entry is not None and not clue.absent:
            touched.setdefault(clue.entry, []).append(clue)
        elif clue.rule == "givens":
            del givens[clue.cells[0]]
    gone = {(clue.arguments["layer"], clue.cells[0], clue.arguments["is"]) for clue in clues if clue.is_layer_given}
    document = replace(document, layer_givens=tuple(fact for fact in document.layer_givens if fact[:3] not in gone))
    lifted = {clue.definition for clue in clues if clue.absent}
    own, entries = own_definitions(document), []
    for number, entry in enumerate(document.rules):
        if entry.all_given and find_rule(entry.rule, own) in lifted:
            entry = entry._replace(all_given=False, arguments=entry.arguments or [])
        if number not in touched:
            entries.append(entry)
        elif thinned := _thinned(model, entry, touched[number]):
            entries.append(thinned)
    return replace(document, rules=tuple(entries), givens=givens, marks=marks, trials=trials)


def _thinned(model: Model, entry: Entry, gone: Sequence[Clue]) -> Entry | None:
    """The entry without some of its clues and their members, or None if nothing of it is left."""
    rule, reader = gone[0].definition, reader_for(model.document)
    assert rule
    made = [clue for clue in model.clues if clue.entry == gone[0].entry and not clue.absent]
    calls = []
    for clue, (call, _) in zip(made, reader.calls(entry, rule), strict=True):
        lost = [member for member in gone if isinstance(member, Member) and member.whole is clue]
        for member in sorted(lost, key=lambda member: -member.index):
            listed = call[member.parameter]
            assert isinstance(listed, tuple)
            call[member.parameter] = (*listed[: member.index], *listed[member.index + 1 :])
        if clue not in gone and not any(isinstance(other, RuleOnMarks) for other in gone):
            calls.append(texts_of(call, rule))
    thinned = with_calls(entry, rule, calls, reader)
    # An entry without clues keeps its rule at hand, unless its empty list would be read as an argument.
    idle = needs_place(rule) and not calls and not calls_of(thinned, rule, reader)
    return thinned if calls or idle else None
