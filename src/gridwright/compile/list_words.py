"""The words for numbers and lists."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from gridwright.compile.operators import NUMBERS, subscript
from gridwright.compile.values import comparing, lists, positions
from gridwright.compile.values.choices import Either, by_cases
from gridwright.errors import PuzzleError
from gridwright.ir import arithmetic
from gridwright.ir.logic import all_of, any_of, both, defined, implies
from gridwright.ir.nodes import Accepts, Automaton, Node, Sum, Test, Value, bounds, check_span, kind_of, nodes_in
from gridwright.ir.scalars import compare, linear, only
from gridwright.ir.work import spend
from gridwright.language.word import Word

if TYPE_CHECKING:
    from gridwright.compile.interpreter import Interpreter


def _sum(run: Interpreter, numbers: Value) -> Value:
    terms = [both(g, x) if kind_of(x) == "test" else only(g, x) for g, x in lists.entries(numbers) if g is not False]
    spend(len(terms))
    total = linear([(1, term) for term in terms])
    if type(total) is Sum and not total.constant and (across := getattr(numbers, "across", None)):
        values = [across[1][cell] for _, cell in across[0].entries]
        if all(defined(value) is True and bounds(value)[0] > 0 for value in values):
            total.of_part = across[0].size, min(bounds(value)[0] for value in values)
    return only(defined(numbers), total)


def _product(run: Interpreter, numbers: Value) -> Value:
    found = arithmetic.Product(lists.guarded_values(numbers), defined(numbers))
    return found if nodes_in(found.factors) else found.whole


def _set(run: Interpreter, xs: Value) -> Value:
    return lists.as_set(comparing.without_repeats(xs))


def _possible(run: Interpreter, numbers: Value) -> Value:
    return tuple(sorted(arithmetic.possible(lists.guarded_values(numbers))))


def _key(run: Interpreter, key: Value) -> Callable[[Value], Value]:
    return (lambda x: run.apply(key, [x], {})) if kind_of(key) == "rule" else lambda x: subscript(key, x)


def _sorted(run: Interpreter, xs: Value, key: Value = None, reverse: bool = False) -> Value:
    return comparing.in_order(xs, reverse=reverse) if key is None else comparing.in_order(xs, _key(run, key), reverse)


def _extreme(largest: bool) -> Callable[..., Value]:
    def word(run: Interpreter, *values: Value, key: Value = None) -> Value:
        xs, exists = (values[0], True) if len(values) == 1 else (values, all_of(map(defined, values)))
        if kind_of(xs) != "list":
            raise PuzzleError(f"'{'max' if largest else 'min'}' needs a list, or two values or more.")
        if key is None and lists.member_kind(xs) in (*NUMBERS, "blank"):
            return only(
                exists, arithmetic.extreme(lists.guarded_values(lists.gather(lists.loose_entries(xs))), largest)
            )
        return Either([(exists, _sorted(run, xs, key, largest))]).each(lambda found: positions.element(found, 0))

    return word


def _all(run: Interpreter, xs: Value) -> Test:
    return all_of([defined(xs), *[implies(guard, lists.truth(x)) for guard, x in lists.loose_entries(xs)]])


def _any(run: Interpreter, xs: Value) -> Test:
    return any_of([both(guard, lists.truth(x)) for guard, x in lists.loose_entries(xs)])


def _range(run: Interpreter, *numbers: Value) -> Value:
    if len(numbers) > 3:
        raise PuzzleError("'range' takes a start, a stop and a step at most.")
    start, stop, step = (0, numbers[0], 1) if len(numbers) == 1 else (*numbers, 1)[:3]
    if isinstance(step, Node):
        return by_cases(step, lambda known: _range(run, start, stop, known))
    if step == 0:
        raise PuzzleError("The step of a range cannot be 0.")
    if not nodes_in(numbers):
        lists.check_length(len(known := range(start, stop, step)))
        return tuple(known)
    exists = both(defined(start), defined(stop))
    if step > 0 and arithmetic.is_vast(stop) and not arithmetic.is_vast(start):
        low = bounds(stop)[0]
        return lists.Endless(_range(run, start, low, step), low, lambda n: compare("<", n, stop), exists)
    if step == -1 and arithmetic.is_vast(start) and not arithmetic.is_vast(stop):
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


def _known(xs: Value, what: str) -> tuple[Hashable, ...]:
    if type(xs) is not tuple or not all(isinstance(x, int | str) for x in xs):
        raise PuzzleError(f"An automaton's {what} must be known numbers or texts.")
    return xs


def _accepts(run: Interpreter, xs: Value, rules: Value, starts: Value, ends: Value) -> Test:
    if type(rules) is not tuple or not all(type(rule) is tuple and len(rule) == 3 for rule in rules):
        raise PuzzleError("An automaton's rules are a known list of (state, value or values, next state).")
    if lists.member_kind(xs) not in (*NUMBERS, "text", "blank"):
        raise PuzzleError("An automaton reads numbers or texts.")
    moves: dict[Hashable, dict[Hashable, list[Hashable]]] = {}
    for state, symbols, following in rules:
        _known((state, following), "states")
        spend(len(symbols := _known(symbols if kind_of(symbols) == "list" else (symbols,), "values")))
        for symbol in symbols:
            moves.setdefault(state, {}).setdefault(symbol, []).append(following)
    automaton = Automaton(moves, _known(starts, "states"), frozenset(_known(ends, "states")))
    values = tuple(lists.guarded_values(lists.gather(positions.arranged(xs))))
    spend(len(values) * len(rules) // 4)
    if nodes_in(values):
        return both(defined(xs), Accepts(values, automaton))
    states = set(automaton.starts)
    for value in values:
        states = {following for state in states for following in moves.get(state, {}).get(value, ())}
    return both(defined(xs), not automaton.ends.isdisjoint(states))


def _plainly(function: Callable[..., Value]) -> Callable[..., Value]:
    """The word for a function that needs nothing of the interpreter, and names its parameters its own way."""
    return lambda run, *values, **named: function(*values, *named.values())


LIST_WORDS = (
    Word("len(xs)", "How many members the list has.", _plainly(lists.length)),
    Word("sum(numbers)", "Their total: 0 for none. A test counts as 1 or 0.", _sum),
    Word("product(numbers)", "Their product: 1 for none.", _product),
    Word(
        "min(x, ..., key=None)", "The smallest of a list, or of several values.", _extreme(False), ignores_repeats=True
    ),
    Word("max(x, ..., key=None)", "The largest of a list, or of several values.", _extreme(True), ignores_repeats=True),
    Word("abs(number)", "The number without its sign.", _plainly(arithmetic.absolute)),
    Word("all(xs)", "Whether every member is true. True of [].", _all, is_test=True, ignores_repeats=True),
    Word("any(xs)", "Whether some member is true.", _any, is_test=True, ignores_repeats=True),
    Word("range(number, ...)", "range(stop), or range(start, stop, step): the numbers short of stop.", _range),
    Word("zip(xs, ...)", "The first members together, then the second, as far as all go.", _plainly(positions.zipped)),
    Word("enumerate(xs, start=0)", "Each member's position, and the member.", _plainly(positions.enumerated)),
    Word("reversed(xs)", "The list from its other end.", _plainly(positions.backwards)),
    Word(
        "sorted(xs, key=None, reverse=False)", "The list in rising order; a key is a layer, word or formula.", _sorted
    ),
    Word("set(xs)", "The list without repeats. Two sets compare as in Python: by members, and < for subsets.", _set),
    Word("list(xs)", "The same members, as a plain list.", lambda run, xs: lists.filtered(xs, lambda x: True)),
    Word("possible(numbers)", "A known list, in rising order, that has every value that these could take.", _possible),
    Word("index(xs, x)", "The first position of x, from 0; blank if it is not there.", _plainly(comparing.index)),
    Word("distinct(xs)", "Whether no two members are equal. True of [].", _plainly(comparing.distinct), is_test=True),
    Word(
        "same(xs)",
        "Whether all members are equal. True of [].",
        _plainly(comparing.same),
        is_test=True,
        ignores_repeats=True,
        relates_members=True,
    ),
    Word("steps(xs, n=2)", "Each n successive members, round a closed path too.", _plainly(positions.steps)),
    Word("pairs(xs)", "Each two members, the earlier first.", _plainly(positions.pairs)),
    Word(
        "accepts(xs, rules, starts, ends)",
        "Whether an automaton can read the list from a start state to an end state. "
        "Each rule is (state, value or list of values, next state).",
        _accepts,
        is_test=True,
    ),
)
