"""What the words for numbers and lists compile to."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from itertools import combinations

from gridwright.compile.run import Run
from gridwright.compile.values import comparing, lists, positions
from gridwright.compile.values.cases import by_cases
from gridwright.compile.values.choices import as_members, blank_unless, filtered, like
from gridwright.compile.values.keys import Key
from gridwright.compile.values.lists import Ring, Senseless
from gridwright.compile.values.sharing import PartValues
from gridwright.compile.values.value import Value, as_int, as_number, as_test, as_tuple
from gridwright.ir import arithmetic
from gridwright.ir.aggregates import contains, extreme
from gridwright.ir.logic import all_of, any_of, both, defined, implies, negate
from gridwright.ir.nodes import (
    Accepts,
    Automaton,
    Node,
    Test,
    bounds,
    check_span,
    kind_of,
    nodes_in,
)
from gridwright.ir.products import Product
from gridwright.ir.scalars import compare, linear, only, possible, within
from gridwright.ir.unbounded import is_unbounded
from gridwright.meter import spend
from gridwright.shortcuts import OFF, Shortcut


def _sum(run: Run, numbers: Value) -> Value:
    live = [(guard, x) for guard, x in lists.entries(numbers) if guard is not False]
    terms = [both(guard, as_test(x)) if kind_of(x) is bool else only(guard, as_number(x)) for guard, x in live]
    spend(len(terms))
    total = linear([(1, term) for term in terms])
    return only(defined(numbers), numbers.total(total) if isinstance(numbers, PartValues) else total)


def _product(run: Run, numbers: Value) -> Value:
    found = Product(lists.guarded_numbers(numbers), defined(numbers))
    return found if nodes_in(found.factors) else found.whole


def _possible(run: Run, numbers: Value) -> Value:
    found = tuple(sorted(map(int, possible(lists.guarded_numbers(numbers)))))
    run.note_witness(lambda reader: found)
    return found


def _sorted(run: Run, xs: Value, key: Key | None = None, reverse: bool = False) -> Value:
    return comparing.in_order(xs, key.of if key else lambda member: member, bool(reverse))


def _extreme(largest: bool) -> Callable[..., Value]:
    def word(run: Run, *values: Value, key: Key | None = None) -> Value:
        xs, exists = (as_members(values[0]), True) if len(values) == 1 else (values, all_of(map(defined, values)))
        found = lists.entries_with_repeats(xs)
        if key is None and all(kind_of(x) in (int, bool) for guard, x in found if guard is not False):
            return only(exists, extreme(lists.guarded_numbers(lists.gather(found)), largest))
        return blank_unless(exists, positions.element(_sorted(run, xs, key, largest), 0))

    return word


def _consecutive(run: Run, numbers: Value) -> Test:
    values, count = lists.guarded_numbers(numbers), lists.length(numbers)
    choices = possible(values)
    if len(values) > 2 * len(choices) or Shortcut.SHORT_RUNS in OFF:  # a line that the solver finds has too many pairs
        # Different numbers are consecutive when at most one of them lacks the number below it.
        lowest = [both(contains(values, n), negate(contains(values, n - 1))) for n in choices]
        return both(comparing.distinct(numbers), within(linear([(1, test) for test in lowest]), None, 1))
    spend(len(values) * (len(values) + len(choices)))
    gaps = [arithmetic.absolute(arithmetic.subtract(a, b)) for a, b in combinations(values, 2)]
    # This follows by counting, but it is what shows which values the list must hold.
    whole_runs = [
        all_of([implies(compare("<", k, count), contains(values, low + k)) for k in range(len(values))])
        for low in choices
    ]
    close = [negate(compare(">=", gap, count)) for gap in gaps]
    return all_of([comparing.distinct(numbers), *close, any_of(whole_runs) if choices else True])


def _all(run: Run, xs: Value) -> Test:
    return all_of([defined(xs), *[implies(guard, lists.truth(x)) for guard, x in lists.entries_with_repeats(xs)]])


def _any(run: Run, xs: Value) -> Test:
    return any_of([both(guard, lists.truth(x)) for guard, x in lists.entries_with_repeats(xs)])


def _range(run: Run, *numbers: Node | int) -> Value:
    start, stop, step = (0, numbers[0], 1) if len(numbers) == 1 else (*numbers, 1)[:3]
    if isinstance(step, Node):
        return by_cases(step, lambda known: _range(run, start, stop, as_int(known)))
    if step == 0:
        raise Senseless("The step of a range cannot be 0.")
    if isinstance(start, int) and isinstance(stop, int):
        lists.check_length(len(known := range(start, stop, step)))
        return tuple(known)
    exists = both(defined(start), defined(stop))
    if step > 0 and is_unbounded(stop) and not is_unbounded(start):
        low = bounds(stop)[0]
        return lists.Endless(_range(run, start, low, step), low, lambda n: compare("<", n, stop), exists)
    if step == -1 and is_unbounded(start) and not is_unbounded(stop):
        low = bounds(start)[0]
        return lists.Endless(_range(run, low, stop, step), low + 1, lambda n: compare("<=", n, start), exists)
    first, last = (bounds(start)[0], bounds(stop)[1]) if step > 0 else (bounds(start)[1], bounds(stop)[0])
    check_span(abs(last - first))
    found = []
    after, before = (">=", "<") if step > 0 else ("<=", ">")
    for n in range(first, last, 1 if step > 0 else -1):
        in_step = abs(step) == 1 or compare("==", arithmetic.remainder(start, abs(step)), n % abs(step))
        found.append((all_of((exists, in_step, compare(after, n, start), compare(before, n, stop))), n))
    return lists.gather(found, exists)


def _states(xs: tuple[Value, ...], what: str) -> tuple[Value, ...]:
    if not all(isinstance(x, int | str) for x in xs):
        raise Senseless(f"An automaton's {what} must be numbers or texts.")
    return xs


def _accepts(run: Run, xs: Value, rules: tuple[Value, ...], starts: tuple[Value, ...], ends: tuple[Value, ...]) -> Test:
    if not all(type(rule) is tuple and len(rule) == 3 for rule in rules):
        raise Senseless("An automaton's rules are a list of (state, value or values, next state).")
    moves: dict[Hashable, dict[Hashable, list[Hashable]]] = {}
    for state, symbols, following in map(as_tuple, rules):
        _states((state, following), "states")
        spend(len(symbols := _states(symbols if type(symbols) is tuple else (symbols,), "values")))
        for symbol in symbols:
            moves.setdefault(state, {}).setdefault(symbol, []).append(following)
    automaton = Automaton(moves, _states(starts, "states"), frozenset(_states(ends, "states")))
    values = tuple(lists.guarded_values(lists.gather(positions.arranged(xs))))
    spend(len(values) * len(rules) // 4)
    if nodes_in(values):
        return both(defined(xs), Accepts(values, automaton))
    states = set(automaton.starts)
    for value in values:
        states = {following for state in states for following in moves.get(state, {}).get(value, ())}
    return both(defined(xs), not automaton.ends.isdisjoint(states))


def _alone(function: Callable[..., Value]) -> Callable[..., Value]:
    """The word for a function that needs nothing of the run, and names its parameters its own way."""
    return lambda run, *values, **options: function(*values, *options.values())


LIST_WORDS: dict[str, Callable[..., Value]] = {
    "len": _alone(lists.length),
    "sum": _sum,
    "product": _product,
    "min": _extreme(largest=False),
    "max": _extreme(largest=True),
    "abs": _alone(arithmetic.absolute),
    "all": _all,
    "any": _any,
    "range": _range,
    "zip": _alone(positions.zipped),
    "enumerate": _alone(positions.enumerated),
    "reversed": _alone(positions.backwards),
    "sorted": _sorted,
    "set": _alone(comparing.as_set),
    "list": lambda run, xs: like(xs, filtered(xs, lambda member: True), Ring),
    "ring": _alone(comparing.closed_up),
    "possible": _possible,
    "index": _alone(comparing.index_or_distance),
    "distinct": _alone(comparing.distinct),
    "same": _alone(comparing.same),
    "consecutive": _consecutive,
    "steps": _alone(positions.steps),
    "pairs": _alone(positions.pairs),
    "accepts": _accepts,
}
