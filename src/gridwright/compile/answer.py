"""Which layers a puzzle has, and which of them must be unique."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gridwright.compile.compiler import Compiler
from gridwright.compile.layers import layer_of, shading_of
from gridwright.compile.values.partitions import Listed
from gridwright.compile.values.unknowns import Stacked
from gridwright.errors import NOWHERE, PuzzleError, did_you_mean
from gridwright.language.answer import LAYER_OF, SHARED_NAMES, left_out
from gridwright.language.rule import Rule
from gridwright.language.words import NAMES
from gridwright.puzzle.document import Document
from gridwright.puzzle.layers import Layer, Parts, Sizes, Values

_SPELLINGS = LAYER_OF | {"colors": "colours"}


class Found(NamedTuple):
    layers: dict[str, Layer]
    sources: dict[str, str]  # what the rules call each layer that is not worked out from another


def find_layers(compiler: Compiler, document: Document) -> Found:
    """The usual layers that the rules have brought about, and every other name that is part of the answer."""
    found = Found({}, {})

    def add(name: str, source: str, layer: Layer) -> None:
        found.layers[name], found.sources[name] = layer, source
        if name == "groups" and isinstance(layer, Parts):
            found.layers["sizes"] = Sizes("sizes", layer)

    asks_digits = any(_SPELLINGS.get(typed, typed) == "digits" for typed in document.answer)
    if asks_digits:
        compiler.shared("digit")
    used = set()
    for name, source, layer in _usual_layers(compiler):
        used.add(source)
        add(name, "shaded" if name == "shading" else source, layer)
    for name in _other_names(compiler, document):
        if name not in used and not (document.answer and _SPELLINGS.get(name) in found.layers):
            label = name if name not in found.layers else f"{name}_"
            add(label, name, _layer(compiler, label, name))
    for name, source in found.sources.items():
        if isinstance(first := found.layers[name], Values) and isinstance(stack := compiler.meaning(source), Stacked):
            seconds = (
                found.layers[other] for other, its in found.sources.items() if compiler.meaning(its) is stack.second
            )
            first.second = next((layer for layer in seconds if isinstance(layer, Values)), None)
    if not found.layers:
        add("digits", "digit", _layer(compiler, "digits", "digit"))
    return found


def _layer(compiler: Compiler, name: str, source: str) -> Layer:
    return layer_of(name, compiler.meaning(source), compiler.checked.meaning(source), compiler)


def _usual_layers(compiler: Compiler) -> Iterator[tuple[str, str, Layer]]:
    own = compiler.program.own
    for name, shared in SHARED_NAMES.items():
        for source in shared:
            if not compiler.is_declared(source) and (source != "digit" or source not in compiler.defaults):
                continue
            if name == "regions" and isinstance(parts := compiler.meaning(source), Listed) and parts.fixed:
                continue
            try:
                layer = shading_of(name, compiler, source) if name == "shading" else _layer(compiler, name, source)
            except PuzzleError:
                if source not in own:
                    raise
                continue  # the file means something else by that name
            if layer.terms or not (name == "regions" or (source in own and name != "digits")):
                yield name, source, layer
                break


def _other_names(compiler: Compiler, document: Document) -> list[str]:
    """Those that `answer` lists or, without it, every shared name that rests on an unknown of its own."""
    if document.answer:
        own = compiler.program.own
        formulas = [name for name, rule in own.items() if isinstance(rule, Rule) and rule.is_formula]
        known = {*compiler.top, *formulas, *[name for name in compiler.declared if name not in NAMES]}
        return [str(typed) for typed in document.answer if typed in known]
    spare = left_out(compiler.checked)
    names = [name for name in compiler.checked.found_by_solver if name not in spare]
    return [name for name in names if compiler.is_shown(name)]


def choose_answer(
    compiler: Compiler, document: Document, layers: Mapping[str, Layer]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The layers that must be unique, and those that must be so but for the names of their values."""
    if not document.answer:
        spare = {"sizes", *left_out(compiler.checked)}
        names = [name for name in layers if name not in spare] or [name for name in layers if name != "sizes"]
        renamed = [name for name in names if name == "colours" and isinstance(layers[name], Values)]
        return tuple(name for name in names if name not in renamed), tuple(renamed)
    answer = []
    for typed in document.answer:
        name = typed if typed in layers else _SPELLINGS.get(typed.lower(), typed.lower())
        name = "groups" if name == "sizes" else name
        if name in layers:
            answer.append(str(name))
        elif name != "regions":  # given regions are unique by themselves
            advice = did_you_mean(typed, layers) or f"Its layers are {', '.join(layers)}."
            place = getattr(typed, "place", document.places.get("answer", NOWHERE))
            raise PuzzleError(f"The answer names '{typed}', but this puzzle has no such layer.", place, advice)
    if not answer:
        cause = "The regions are given, so they cannot be the answer."
        raise PuzzleError(cause, document.places.get("answer", NOWHERE))
    return tuple(dict.fromkeys(answer)), tuple(name for name in document.renamed if name in layers)
