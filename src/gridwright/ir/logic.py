"""Tests: and, or, not, and whether a value is blank."""

from __future__ import annotations

from collections.abc import Iterable
from operator import and_, not_

from gridwright.ir.nodes import And, Case, Node, Not, Test, TruthTable, Unknown, serial_of

_FLATTENED = 3  # longer conjunctions stay whole inside others, so that a chain of them shares its start


def truth_table(operands: tuple[Node, ...], outputs: tuple[bool, ...]) -> Test:
    """The test with this table of truths."""
    if True not in outputs or False not in outputs:
        return outputs[0]
    last = operands[-1]
    if len(operands) == 1 and last.kind is bool:
        return last if outputs[1] else negate(last)
    key = (TruthTable, operands, outputs)
    found: Node | None = last.memo.get(key)
    if found is None:
        found = last.memo[key] = TruthTable(operands, outputs)
    return found


def negate(test: Test) -> Test:
    if test is True or test is False:
        return not test
    if test.opposite is None:
        flipped = truth_table(test.operands, tuple(map(not_, test.outputs))) if type(test) is TruthTable else Not(test)
        assert isinstance(flipped, Node)
        test.opposite, flipped.opposite = flipped, test
    return test.opposite


def all_of(tests: Iterable[Test]) -> Test:
    """The conjunction. Tables over the same operands become one, so `a == 2 * b or b == 2 * a` is a single table."""
    kept: dict[object, Node] = {}
    for test in tests:
        if test is True:
            continue
        if test is False:
            return False
        for part in test.operands if type(test) is And and len(test.operands) <= _FLATTENED else (test,):
            if type(part) is not TruthTable:
                if part.opposite in kept:
                    return False
                kept[part] = part
            elif (earlier := kept.setdefault(part.operands, part)) is not part:
                assert isinstance(earlier, TruthTable)
                merged = truth_table(part.operands, tuple(map(and_, earlier.outputs, part.outputs)))
                if isinstance(merged, bool):
                    return False
                kept[part.operands] = merged
    if len(kept) < 2:
        return next(iter(kept.values()), True)
    operands = tuple(sorted(kept.values(), key=serial_of))
    found: Node | None = operands[-1].memo.get(operands)
    if found is None:
        found = operands[-1].memo[operands] = And(operands)
    return found


def any_of(tests: Iterable[Test]) -> Test:
    return negate(all_of(map(negate, tests)))


def both(one: Test, other: Test) -> Test:
    if one is True or one is other:
        return other
    return one if other is True else all_of((one, other))


def either(one: Test, other: Test) -> Test:
    return negate(both(negate(one), negate(other)))


def implies(one: Test, other: Test) -> Test:
    return other if one is True else negate(both(one, negate(other)))


def agree(one: Test, other: Test) -> Test:
    return both(implies(one, other), implies(other, one))


def conjuncts(test: Test) -> list[Test]:
    """The tests that must all hold for this one to."""
    if type(test) is And:
        return [part for operand in test.operands for part in conjuncts(operand)]
    return [test]


def defined(value: object) -> Test:
    """Whether the value is not blank."""
    if not isinstance(value, Node):
        return value.exists if isinstance(value, Unknown) else value is not None
    if not value.blankable:
        return True
    found: Test | None = value.memo.get(defined)
    if found is None:
        if type(value) is Case:
            found = any_of([both(guard, defined(branch)) for guard, branch in value.branches])
        else:
            found = truth_table((value,), tuple([v is not None for v in value.domain]))
        value.memo[defined] = found
    return found
