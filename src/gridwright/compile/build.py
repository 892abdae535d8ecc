"""From a document to a model."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from gridwright.budget import Budget
from gridwright.compile.answer import choose_answer, find_layers
from gridwright.compile.compiler import Reading
from gridwright.compile.expressions import Expressions
from gridwright.compile.values.partitions import Listed
from gridwright.errors import NOWHERE, Notice, PuzzleError, did_you_mean
from gridwright.ir.nodes import Value
from gridwright.ir.work import metered
from gridwright.language.clue import Clue
from gridwright.language.definitions import Assignment, outer_names
from gridwright.language.rule import Rule
from gridwright.language.source import Source
from gridwright.language.syntax import check_forms, names_in, parse
from gridwright.language.words import NAMES
from gridwright.puzzle.claim import Claim, plain_claim
from gridwright.puzzle.code import code_cells
from gridwright.puzzle.document import Document
from gridwright.puzzle.entries import Definitions, find_rule, own_definitions, read_clues
from gridwright.puzzle.layers import Layer
from gridwright.puzzle.model import Model


def build(document: Document, budget: Budget | None = None, omit: Collection[int] = ()) -> Model:
    """The model of a puzzle. Raises PuzzleError for a rule that cannot be used, and OutOfTime.

    The clues whose positions are in `omit` are read as if they had been deleted from the file.

    >>> from gridwright.grid.board import Grid
    >>> from gridwright.puzzle.document import Entry
    >>> build(Document(Grid(4, 4), (Entry("sudoku"),)))
    <Model 4x4: 1 clues, 12 claims>
    """
    code_cells(document)
    own = own_definitions(document)
    clues, notices = read_clues(document, own)
    clues += [
        Clue("givens", {"digit": digit}, (cell,), document.places.get(cell, document.places.get("givens", NOWHERE)))
        for cell, digit in sorted(document.givens.items())
    ]
    clues = [clue for number, clue in enumerate(clues) if number not in omit]
    with metered(budget or Budget()) as meter:
        reading = Reading(document, own, clues)
        scope = reading.run.scope
        _check_names(own, reading)
        claims = []
        for clue in clues:
            meter.spend(8)
            claims += reading.claims_of(clue)
        for name, definition in own.items():
            if isinstance(definition, Assignment):
                scope.look_up(name, own=True)
        layers = find_layers(reading.run, document)
        trials = list(_trials(document, layers))
        stated = [name for clue in clues if clue.definition for name in clue.definition.answer]
        answer = choose_answer(document, layers, stated)
        _check_givens(clues, reading)
        digit = scope.declared.get("digit")
        digits = scope.shared("digits") if "digits" in layers and (digit is None or "digits" in scope.declared) else ()
        if "digits" in layers and not digits:
            tokens = {v for term in layers["digits"].terms for v in term.domain if isinstance(v, int)}
            digits = tuple(sorted(tokens))
    boxes = scope.declared.get("boxes")
    fixed = tuple(part for _, part in boxes.entries) if isinstance(boxes, Listed) and boxes.fixed else ()
    return Model(
        document=document,
        grid=document.grid,
        clues=(*clues, *[claim.clue for claim in trials if claim.clue]),
        claims=(*reading.structure(), *claims, *trials),
        layers=layers,
        answer=answer,
        digits=digits,
        outlines=tuple(reading.run.setting.outlines) or fixed,
        definitions={name: rule for name, rule in own.items() if isinstance(rule, Rule)},
        notices=(*document.notices, *notices, *_doubts(document, own, clues, reading)),
        reading=reading,
    )


def _check_names(own: Definitions, reading: Reading) -> None:
    """Find a misspelt name even on a line that this puzzle never reaches."""
    scope = reading.run.scope
    declared = {name for rule in own.values() if isinstance(rule, Rule) for name in rule.declares}
    for definition in own.values():
        for name in outer_names(definition.tree):
            if not scope.knows(name.id) and name.id not in declared:
                local = [other.id for other in names_in(definition.tree) if other.id != name.id]
                local += [p.name for p in definition.parameters] if isinstance(definition, Rule) else []
                error = scope.unknown_name(name.id, local)
                if not error.cause.startswith("This needs"):  # a ruleset may hold rules that this puzzle does not use
                    raise error.at(definition.source.place(name.lineno, name.col_offset))


def _check_givens(clues: Sequence[Clue], reading: Reading) -> None:
    for clue in clues:
        if clue.definition is None and any(claim.test is False for claim in reading.claims_of(clue)):
            value = reading.run.scope.layer("digit")[clue.cells[0]]
            digits = [d for d in getattr(value, "domain", ()) if d is not None]
            if digits:
                cause = f"The given {clue.arguments['digit']} in {clue.cells[0]} is not one of the puzzle's digits."
                advice = f"They run from {digits[0]} to {digits[-1]}; the key 'digits' sets others."
                raise PuzzleError(cause, clue.place, advice)


def _trials(document: Document, layers: dict[str, Layer]) -> Iterator[Claim]:
    for fact in document.trials:
        if fact.layer not in layers:
            advice = did_you_mean(fact.layer, layers) or f"Its layers are {', '.join(layers)}."
            raise PuzzleError(f"This puzzle has no layer '{fact.layer}'.", suggestion=advice)
        layer = layers[fact.layer]
        if not any(fact.token in layer.tokens(cell) for cell in (fact.cell, *document.grid.cells)):
            advice = f"It can have {' '.join(layer.tokens(fact.cell))}."
            raise PuzzleError(f"{fact.cell} cannot have '{fact.token}' in '{fact.layer}'.", suggestion=advice)
        clue = Clue("trial", {"layer": fact.layer, "is" if fact.holds else "not": fact.token}, (fact.cell,))
        words = f"{fact.cell} is tried as {'' if fact.holds else 'not '}{fact.token}"
        yield plain_claim(clue, layer.test(fact), words)


def _doubts(document: Document, own: Definitions, clues: Sequence[Clue], reading: Reading) -> Iterator[Notice]:
    listed = {clue.definition: clue for clue in reversed(clues)}
    mentioned = {name.id for d in own.values() for name in outer_names(d.tree)} | set(document.answer)
    # A rule that is listed is in use, even before its first clue is drawn.
    entered = {find_rule(entry.rule, own) for entry in document.rules}
    for name, definition in own.items():
        unused = name not in mentioned and name not in NAMES
        if (
            unused
            and isinstance(definition, Rule)
            and definition not in entered
            and definition.source == document.define
        ):
            advice = "" if definition.is_formula else " List it under 'rules'."
            yield Notice(f"'{definition.name}' is defined, but never used.{advice}", definition.place)
    owners = {made.owner for made in reading.run.made}
    for rule, clue in listed.items():
        mine = [other for other in clues if other.definition is rule]
        if rule and rule.family is None and not rule.declares and all(c in reading.silent - owners for c in mine):
            why = "it reaches no assert, or only ones that always hold. Is 'digit[...]' or 'all(...)' missing?"
            yield Notice(f"'{rule.name}' makes no claim here: {why}", clue.place)
    boxes = reading.run.scope.declared.get("boxes")
    if isinstance(boxes, Listed) and not boxes.entries and document.origin == "gridwright":
        yield Notice(f"A {document.grid} grid has no usual boxes. Draw them under 'regions', if it should have any.")


def claims_of(model: Model, clue: Clue, budget: Budget | None = None) -> list[Claim]:
    """The claims of a clue that is not in the puzzle, over the same unknowns. See `entries.make_clue`."""
    with metered(budget or Budget()):
        return model.reading.claims_of(clue)


def evaluate(model: Model, clue: Clue, expression: str) -> Value:
    """The value of an expression over a clue's arguments."""
    source = Source(expression.strip())
    tree = parse(source)
    check_forms(tree, source)
    if len(tree.body) != 1 or not (node := getattr(tree.body[0], "value", None)):
        raise PuzzleError(f"'{expression[:60]}' is not an expression.")
    rule, run = clue.definition, model.reading.run
    compiler = Expressions(source, own=not rule or rule.family is None, placed=False)
    with metered(Budget()):
        names = model.reading.values(clue, lambda number: None)
        for name, _, default in rule.parameters if rule else ():
            if name not in names and default:
                names[name] = run.evaluate(compiler.compile(default), {})
        return run.evaluate(compiler.compile(node), names)
