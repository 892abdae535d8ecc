"""From a document to a model."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from gridwright.budget import Budget
from gridwright.compile.answer import choose_answer, find_layers
from gridwright.compile.compiler import Compiler, OpenLists
from gridwright.compile.layers import hidden_layer
from gridwright.compile.stamps import Stamper
from gridwright.compile.values.partitions import Listed
from gridwright.compile.values.value import as_int
from gridwright.errors import NOWHERE, Notice, Place, PuzzleError, did_you_mean
from gridwright.grid.cells import Cell
from gridwright.ir.nodes import Node
from gridwright.language.clue import Clue
from gridwright.language.definitions import outer_names
from gridwright.language.program import Program
from gridwright.language.rule import Rule
from gridwright.language.typecheck import Checked
from gridwright.language.words import NAMES
from gridwright.meter import forecasting, metered, spend
from gridwright.puzzle.claim import Claim, Claims, Stamped
from gridwright.puzzle.code import code_cells, layers_read
from gridwright.puzzle.document import Document, Fact
from gridwright.puzzle.entries import find_rule, own_definitions, read_clues
from gridwright.puzzle.layers import Layer
from gridwright.puzzle.model import Model, Unknown


def build(document: Document, budget: Budget | None = None) -> Model:
    """The model of a puzzle. Raises PuzzleError for a rule that cannot be used, and OutOfTime.

    >>> from gridwright.grid.board import Grid
    >>> from gridwright.puzzle.document import Entry
    >>> build(Document(Grid(4, 4), (Entry("sudoku"),)))
    <Model 4x4: 1 clues, 12 claims>
    """
    return Compiled(document, budget, stamps=True).model


class Compiled:
    """A model, and the compiler that made it, for those who try further clues over the same unknowns."""

    def __init__(
        self,
        document: Document,
        budget: Budget | None = None,
        open_lists: OpenLists | None = None,
        stamps: bool = False,
    ) -> None:
        code_cells(document)
        program, notices = program_of(document)
        self._budget = budget or Budget()
        with metered(self._budget):
            self.compiler = compiler = Compiler(Checked(program), open_lists)
            stamper = Stamper(compiler) if stamps else None
            claims: list[Claim | Stamped] = []
            for clue in forecasting(program.clues):
                spend(8)
                stamped = stamper and stamper.stamp(clue)
                claims += [stamped] if stamped else compiler.claims_of(clue)
            compiler.finish()
            self.model = _model(document, compiler, claims, notices)
        layers_read(self.model)
        self._structure = len(compiler.structural_claims())

    def claims_of(self, clue: Clue, budget: Budget | None = None) -> list[Claim]:
        """The claims of a clue that is not in the puzzle, then the structural ones that it may need."""
        with metered(budget or self._budget):
            if clue.is_layer_given:
                fact = Fact(str(clue.arguments["layer"]), clue.cells[0], str(clue.arguments["is"]))
                return [_entered(fact, self.model.layers, clue.place)]
            claims = self.compiler.claims_of(clue)
        late = self.compiler.structural_claims()[self._structure :]
        return claims + [claim for claim in late if claim.clue in (None, clue) or claim.clue in self.model.clues]

    def add(self, claims: Sequence[Claim]) -> None:
        """Go on with a model that has these claims too."""
        structure = self.compiler.structural_claims()
        self.model = replace(self.model, claims=(*structure[self._structure :], *self.model.claims, *claims))
        self._structure = len(structure)

    def hides(self, clue: Clue) -> bool:
        """Whether a clue that has been read makes unknowns of its own."""
        return any(made.owner is clue for made in self.compiler.made)


def program_of(document: Document) -> tuple[Program, list[Notice]]:
    """A document's rules and clues, and doubts about how they are typed."""
    own = own_definitions(document)
    clues, notices = read_clues(document, own)
    clues += [
        Clue("givens", {"digit": digit}, (cell,), document.places.get(cell, document.places.get("givens", NOWHERE)))
        for cell, digit in sorted(document.givens.items())
    ]
    regions: dict[str, list[Cell]] = {}
    for cell in sorted(document.regions):
        regions.setdefault(document.regions[cell], []).append(cell)
    marks = {**{name: grid.cells for name, grid in document.grid.grids.items()}, **document.marks}
    outlines = tuple(map(tuple, regions.values()))
    return Program(document.grid, document.digits, outlines, marks, own, tuple(clues), document.outer_digits), notices


def _model(document: Document, compiler: Compiler, claims: list[Claim | Stamped], notices: list[Notice]) -> Model:
    program = compiler.program
    layers, sources = find_layers(compiler, document)
    entered = [_entered(fact, layers, document.places.get("givens", NOWHERE)) for fact in document.layer_givens]
    entered += [_entered(fact, layers) for fact in document.trials]
    answer, renamed = choose_answer(compiler, document, layers)
    _check_givens(compiler)
    boxes = compiler.declared.get("boxes")
    fixed = tuple(map(tuple, boxes.masks)) if isinstance(boxes, Listed) and boxes.fixed else ()
    unknowns = [
        Unknown(layer, made.owner if isinstance(made.owner, Clue) else None, made.optional)
        for made in compiler.made
        if (layer := hidden_layer(made, document.grid))
    ]
    return Model(
        document=document,
        grid=document.grid,
        clues=(*program.clues, *[claim.clue for claim in entered if claim.clue]),
        claims=Claims((*compiler.structural_claims(), *claims, *entered)),
        layers=layers,
        answer=answer,
        renamed=renamed,
        digits=_digits(compiler, layers),
        outlines=program.outlines or fixed,
        has_boxes="boxes" in compiler.declared,
        definitions={name: rule for name, rule in program.own.items() if isinstance(rule, Rule)},
        notices=(*document.notices, *notices, *_doubts(document, compiler)),
        unknowns=tuple(unknowns),
        reads_clues=frozenset(compiler.reads_clues),
        checked=compiler.checked,
        sources=sources,
        witnesses=tuple(compiler.witnesses),
    )


def _digits(compiler: Compiler, layers: Mapping[str, Layer]) -> tuple[int, ...]:
    if "digits" not in layers:
        return ()
    stated = compiler.shared("digits") if "digit" not in compiler.declared or "digits" in compiler.declared else ()
    if stated and type(stated) is tuple:
        return tuple(map(as_int, stated))
    return tuple(sorted({value for term in layers["digits"].terms for value in term.domain if isinstance(value, int)}))


def _check_givens(compiler: Compiler) -> None:
    for clue in compiler.program.clues:
        if clue.definition is None:
            value = compiler.layer("digit")[clue.cells[0]]
            if isinstance(value, Node) and clue.arguments["digit"] not in value.domain:
                digits = [d for d in value.domain if d is not None]
                cause = f"The given {clue.arguments['digit']} in {clue.cells[0]} is not one of the puzzle's digits."
                advice = f"They run from {digits[0]} to {digits[-1]}; the key 'digits' sets others."
                raise PuzzleError(cause, clue.place, advice)


def _entered(fact: Fact, layers: Mapping[str, Layer], given_at: Place | None = None) -> Claim:
    """The claim of a trial entry or, with a place in the file, of a given."""
    place = given_at or NOWHERE
    if fact.layer not in layers:
        advice = did_you_mean(fact.layer, layers) or f"Its layers are {', '.join(layers)}."
        raise PuzzleError(f"This puzzle has no layer '{fact.layer}'.", place, advice)
    layer = layers[fact.layer]
    if not any(fact.token in layer.tokens(cell) for cell in (fact.cell, *layer.places)):
        advice = f"It can have {' '.join(layer.tokens(fact.cell))}."
        raise PuzzleError(f"{fact.cell} cannot have '{fact.token}' in '{fact.layer}'.", place, advice)
    arguments = {"layer": fact.layer, "is" if fact.holds else "not": fact.token}
    if given_at is not None:
        clue, words = Clue("given", arguments, (fact.cell,), place), f"{fact.cell} is given as {fact.token}"
    else:
        clue = Clue("trial", arguments, (fact.cell,))
        words = f"{fact.cell} is tried as {'' if fact.holds else 'not '}{fact.token}"
    return Claim(clue, True, layer.test(fact), words)


def _doubts(document: Document, compiler: Compiler) -> Iterator[Notice]:
    own, clues = compiler.program.own, compiler.program.clues
    listed = {clue.definition: clue for clue in reversed(clues)}
    mentioned = {name.id for d in own.values() for name in outer_names(d.tree)} | set(document.answer)
    # A rule that is listed is in use, even before its first clue is drawn.
    entered = {find_rule(entry.rule, own) for entry in document.rules}
    entered.update(*[rule.made_from for rule in entered])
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
    owners = {made.owner for made in compiler.made}
    for rule, clue in listed.items():
        mine = [other for other in clues if other.definition is rule]
        if rule and rule.family is None and not rule.declares and all(c in compiler.silent - owners for c in mine):
            why = "it reaches no assert, or only ones that always hold. Is 'digit[...]' or 'all(...)' missing?"
            yield Notice(f"'{rule.name}' makes no claim here: {why}", clue.place)
    boxes = compiler.declared.get("boxes")
    if isinstance(boxes, Listed) and not boxes.entries and document.origin == "gridwright":
        yield Notice(f"A {document.grid} grid has no usual boxes. Draw them under 'regions', if it should have any.")
