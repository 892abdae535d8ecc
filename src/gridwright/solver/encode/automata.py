"""An automaton, as a literal for each state after each value."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence

from gridwright.ir.nodes import Accepts, Scalar
from gridwright.solver.encode.clauses import FALSE, Unless
from gridwright.solver.encode.encoding import Encoding

Moves = dict[Hashable, dict[Scalar, Sequence[Hashable]]]


def _live_moves(test: Accepts, symbols: Sequence[Mapping[Scalar, int]]) -> list[Moves]:
    """For each value, the moves that lie on some way from a start to an end. A blank leaves the state as it is."""
    moves, starts, ends = test.automaton
    layers: list[Moves] = []
    states = dict.fromkeys(starts)
    for literals in symbols:
        layers.append({s: {v: (s,) if v is None else moves.get(s, {}).get(v, ()) for v in literals} for s in states})
        states = dict.fromkeys(to for out in layers[-1].values() for targets in out.values() for to in targets)
    useful = set(ends)
    for layer in reversed(layers):
        for state, out in list(layer.items()):
            layer[state] = {v: kept for v, targets in out.items() if (kept := [to for to in targets if to in useful])}
            if not layer[state]:
                del layer[state]
        useful = set(layer)
    return layers


def force(encoder: Encoding, test: Accepts, holds: bool, unless: Unless) -> None:
    """To accept, the marked states lead on to marked ones, so one run ends well. To reject, all reached are marked."""
    clauses = encoder.clauses
    symbols = [encoder.terms.literals(value) for value in test.values]
    layers = _live_moves(test, symbols)
    here = dict(zip(layers[0], clauses.several(len(layers[0])), strict=True))
    for clause in [here.values()] if holds else [[start] for start in here.values()]:
        clauses.add(FALSE, *unless, *clause)
    for layer, literals in zip(layers, symbols, strict=True):
        sources: dict[Hashable, tuple[dict[int, None], dict[int, None]]] = {}
        for state, out in layer.items():
            for value, targets in out.items():
                for to in targets:
                    states, values = sources.setdefault(to, ({}, {}))
                    states[here[state]] = values[literals[value]] = None
        after = dict(zip(sources, clauses.several(len(sources)), strict=True))
        for state, out in layer.items():
            for value, targets in out.items():
                for group in [targets] if holds else [[to] for to in targets]:
                    clauses.add(-here[state], -literals[value], *[after[to] for to in group])
            if holds:
                if len(out) < len(literals):
                    clauses.add(-here[state], *[literals[value] for value in out])
                clauses.add(-here[state], *dict.fromkeys(after[to] for targets in out.values() for to in targets))
        if holds:  # nothing is marked but the run itself, which lets the ends narrow the start
            for to, (states, values) in sources.items():
                clauses.add(-after[to], *states)
                clauses.add(-after[to], *values)
            for value, literal in literals.items():
                clauses.add(*unless, -literal, *[here[state] for state, out in layer.items() if value in out])
                ahead = dict.fromkeys(after[to] for out in layer.values() for to in out.get(value, ()))
                clauses.add(*unless, -literal, *ahead)
        here = after
        clauses.flush_if_due()
    if not holds:
        for end in here.values():
            clauses.add(-end)
