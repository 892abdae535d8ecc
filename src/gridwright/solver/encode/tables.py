"""Tables, in the support encoding: each value of one operand needs a value of the other that fits it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, cast

from gridwright.ir.nodes import Case, Scalar, Table, Test, TruthTable, Var, is_wide, kind_of
from gridwright.solver.encode.clauses import FALSE, TRUE, Unless
from gridwright.solver.encode.encoding import Encoding

Rows = Sequence[Sequence[Any]]
_FEW_CASES = 3
_MANY_VALUES = 30


@lru_cache(maxsize=512)
def _rows(outputs: tuple[Scalar, ...], width: int, truths: bool) -> tuple[Rows, Rows]:
    """A table by rows and by columns. `truths` keeps tables of truths apart from those of 0 and 1."""
    rows = [outputs[start : start + width] for start in range(0, len(outputs), width)]
    return rows, list(zip(*rows, strict=True))


def _told_apart(lines: Rows) -> int:
    """How many lines come before the run of equal ones at the end."""
    count = len(lines) - 1
    while count and lines[count - 1] == lines[-1]:
        count -= 1
    return count


def _laid_out(encoder: Encoding, table: TruthTable | Table) -> tuple[list[int], list[int], Rows, Rows]:
    """The literals of the rows and of the columns, and the table by each. A lone operand has the rows."""
    first, last = table.operands[0], table.operands[-1]
    rows, columns = _rows(table.outputs, 1 if first is last else len(last.domain), type(table) is TruthTable)
    down = encoder.terms.spread(first, _told_apart(rows) if is_wide(first) else len(rows))
    across = (
        [TRUE] if first is last else encoder.terms.spread(last, _told_apart(columns) if is_wide(last) else len(columns))
    )
    return down, across, rows, columns


def literal(encoder: Encoding, test: TruthTable) -> int | None:
    """The literal of a test that depends on one unknown, as others may once their values are narrowed."""
    if len(test.outputs) == 2 and type(test.operands[0]) is Var:
        return encoder.terms.literals(test.operands[0]).get(test.operands[0].domain[test.outputs[1]], FALSE)
    if _is_lookup(test):
        return None
    down, across, rows, columns = _laid_out(encoder, test)
    if TRUE in across:
        literals, truths = down, columns[across.index(TRUE)]
    elif TRUE in down:
        literals, truths = across, rows[down.index(TRUE)]
    else:
        return None
    yes = [one for one, holds in zip(literals, truths, strict=False) if holds and one != FALSE]
    no = [one for one, holds in zip(literals, truths, strict=False) if not holds and one != FALSE]
    if len(no) < 2 or len(yes) < 2:
        return encoder.clauses.any_of(yes) if len(yes) <= len(no) else -encoder.clauses.any_of(no)
    before = encoder.clauses.variables
    gate = encoder.clauses.any_of(yes)
    if abs(gate) > before:
        encoder.clauses.pending += [(-one, -gate) for one in no]
        encoder.clauses.add(gate, *no)
    return gate


def force(encoder: Encoding, test: TruthTable, holds: bool, unless: Unless) -> None:
    if len(test.outputs) == 2 and type(test.operands[0]) is Var:
        encoder.clauses.add(*unless, encoder.literal(test) if holds else -encoder.literal(test))
        return
    if _is_lookup(test):
        _force_lookup(encoder, test, holds, unless)
        return
    down, across, _, columns = _laid_out(encoder, test)
    add = encoder.clauses.add
    if len(test.operands) == 1:
        fitting = [one for one, fits in zip(down, columns[0], strict=False) if fits == holds and one != FALSE]
        if unless:
            add(*unless, *fitting)
        if not unless or len(fitting) > 1:
            for one, fits in zip(down, columns[0], strict=False):
                if fits != holds:
                    add(*unless, -one)
        return
    literals = [*down, *across]
    signed = [*literals, *[-one for one in literals]]
    live = tuple([one != FALSE for one in literals])
    made = [pick(signed) for pick in _support_clauses(test.outputs, len(columns), holds, len(down), live)]
    encoder.clauses.pending += [unless + clause for clause in made] if unless else made


def _is_lookup(test: TruthTable) -> bool:
    """Whether it asks only about a choice among many tests."""
    case = test.operands[0]
    if type(case) is not Case or len(test.operands) > 1 or len(case.branches) <= _FEW_CASES or case.constant:
        return False
    return all(kind_of(value) is bool for _, value in case.branches)


def _force_lookup(encoder: Encoding, test: TruthTable, holds: bool, unless: Unless) -> None:
    """At most one guard holds. Its test must come out in a way that fits, and if blank does not fit, one must hold."""
    case = test.operands[0]
    assert isinstance(case, Case)
    unfit = [value for value, output in zip(case.domain, test.outputs, strict=True) if output != holds]
    guards = [encoder.literal(guard) for guard, _ in case.branches]
    for value in unfit:
        if value is None:
            encoder.clauses.add(*unless, *guards)
            continue
        for guard, (_, branch) in zip(guards, case.branches, strict=True):
            encoder.clauses.add(*unless, -guard, encoder.half_reify(cast("Test", branch), not value))


@lru_cache(maxsize=2048)
def _support_clauses(
    outputs: tuple[bool, ...], width: int, holds: bool, height: int, live: tuple[bool, ...]
) -> list[Callable[[Sequence[int]], tuple[int, ...]]]:
    """The clauses of a table, as picks from the literals of its rows and columns followed by their negations."""
    rows, columns = _rows(outputs, width, True)
    down, across = range(height), range(height, len(live))
    found: list[list[int]] = []
    for ones, others, lines in ((down, across, rows), (across, down, columns)):
        complete = True
        for one, line in zip(ones, lines, strict=False):
            pairs = [(other, fits == holds) for other, fits in zip(others, line, strict=False) if live[other]]
            clashes = [other for other, fits in pairs if not fits] if live[one] else []
            if len(clashes) == 1:
                found.append([one + len(live), clashes[0] + len(live)])
            elif clashes:
                found.append([one + len(live), *[other for other, fits in pairs if fits]])
                complete = False
        if complete:  # clashes of single pairs read the same from the other side
            break
    # An itemgetter gives a tuple only for several items, so a lone literal is picked twice.
    return [itemgetter(*(picks * 2 if len(picks) == 1 else picks)) for picks in dict.fromkeys(map(tuple, found))]


def outputs(encoder: Encoding, table: Table) -> dict[Scalar, int]:
    """A literal for each output. A pair of values gives its output, and an output needs a pair that gives it."""
    down, across, rows, columns = _laid_out(encoder, table)
    clauses = encoder.clauses
    if TRUE in down:
        down, across, rows, columns = across, down, columns, rows
    ways: dict[Scalar, dict[int, list[int]]] = {}
    for one, row in zip(down, rows, strict=False):
        if one != FALSE:
            for other, output in zip(across, row, strict=False):
                if other != FALSE:
                    ways.setdefault(output, {}).setdefault(one, []).append(other)
    if TRUE in across or len(ways) == 1:
        found = {output: clauses.any_of(pairs) if len(ways) > 1 else TRUE for output, pairs in ways.items()}
        if len(down) > _MANY_VALUES:  # that each output excludes the others would take long to learn
            clauses.at_most_one(list(found.values()))
        return found
    literals = clauses.several(len(ways)) if len(ways) > 2 else [(first := clauses.new()), -first]
    width = len(across) - across.count(FALSE)
    for here, pairs in zip(literals, ways.values(), strict=False):
        clauses.add(-here, *pairs)
        clauses.add(-here, *{other for others in pairs.values() for other in others})
        for one, others in pairs.items():
            if len(others) == width:
                clauses.add(-one, here)
            else:
                clauses.pending += [(-one, -other, here) for other in others]
                clauses.add(-here, -one, *others)
        clauses.flush_if_due()
    return dict(zip(ways, literals, strict=False))
