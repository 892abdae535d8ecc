"""Every solution of a tiny puzzle, found by trying every witness in the reference evaluator, and by the solver."""

from contextlib import suppress
from functools import lru_cache
from itertools import combinations, product

from gridwright.budget import Budget
from gridwright.reference.evaluator import Evaluator, IllFormed
from gridwright.reference.identity import identity, up_to_renaming
from gridwright.reference.values import Parts
from gridwright.reference.witnesses import WITNESSED, Impossible, own_cells, places_among
from gridwright.reference.words import onward
from gridwright.solver.kernel.library import Outcome
from gridwright.solver.kernel.search import Search
from gridwright.solver.session import Session


class TooMany(Exception):
    """The puzzle has more fillings than are worth trying, or takes the kernel too long."""


def by_reference(model, clues=None, most=20_000, largest_hidden=6):
    """The answers of all fillings that keep the clues. Of the model, it takes only the rules and the layers' names."""
    found, choices = set(), []  # for each request of the current filling: which candidate it has, and of how many
    # Where rules have unknowns of their own, the answer is settled first, so that one witness for it is enough.
    answer_first = any(one.clue and not one.clue.definition.declares for one in model.unknowns)
    for _ in range(most):
        asked = 0

        def witness(request):
            nonlocal asked
            candidates = _candidates(model.grid, request, most, largest_hidden)
            if not candidates:
                raise Impossible("there is no such thing")
            if asked == len(choices):
                choices.append([0, len(candidates)])
            asked += 1
            return candidates[choices[asked - 1][0]]

        evaluator = Evaluator(model.checked, witness)
        with suppress(IllFormed):
            if answer_first and _answer_of(model, evaluator) in found:
                del choices[asked:]
            elif evaluator.fault(clues) is None:
                found.add(_answer_of(model, evaluator))
        while choices and choices[-1][0] + 1 == choices[-1][1]:
            choices.pop()
        if not choices:
            return found
        choices[-1][0] += 1
    raise TooMany


def by_solver(model, session=None, assumed=(), claims=None):
    """The answers that the solver finds. None comes twice, and the first few also pass the check that users get."""
    session = session or Session(model, Budget())
    unseen, found = session.new_switch(), set()
    while session.solve([*assumed, unseen]):
        filling = session.filling()
        if len(found) < 3:
            filling.verify(session.fixed if claims is None else claims)
        answer = _answer(model, lambda name, of=filling: model.layers[name].identity(of.value))
        assert answer not in found, f"{answer} counts twice"
        found.add(answer)
        session.exclude(filling, unseen)
    return found


def by_kernel(model, left_out=(), work=10**9):
    """The answers that the kernel's two searches find, or None if it cannot take the model. None comes twice."""
    search = Search.of(model, Budget(), left_out)
    if not search:
        return None
    search.add_derived_sums()
    learning, plain = search.kernel, search.new_kernel()
    steps = {
        learning: lambda: learning.find(0, -1, work),
        plain: lambda: plain.count(plain.state.solutions + 1, work),
    }
    found = {learning: [], plain: []}
    for kernel, step in steps.items():
        while (outcome := step()) is Outcome.FOUND:
            filling = search.filling(kernel) if len(found[kernel]) > 2 else search.verified(kernel)
            found[kernel].append(_answer(model, lambda name, of=filling: model.layers[name].identity(of.value)))
        if outcome is Outcome.PAUSED:
            raise TooMany
    answers = set(found[plain])
    assert answers == set(found[learning]) and len(answers) == len(found[plain]) == len(found[learning])
    return answers


def _answer_of(model, evaluator):
    return _answer(model, lambda name: identity(evaluator, model.sources[name], name))


def _answer(model, identity_of):
    return (*map(identity_of, model.answer), *[up_to_renaming(identity_of(name)) for name in model.renamed])


def _candidates(grid, request, most, largest_hidden):
    if request.word == "hidden":
        (number,) = request.arguments
        return range(number.low, (largest_hidden if number.high is None else number.high) + 1)
    if request.word == "possible":
        return [sorted({0, *request.arguments[0]})]  # with a value too many, which must do no harm
    # Lists of different types are equal as tuples, so the types are part of the key.
    types = tuple(map(type, (*request.arguments, *request.options.values())))
    return _valid(grid, request.word, tuple(request.arguments), tuple(request.options.items()), types, most)


@lru_cache(maxsize=2000)
def _valid(grid, word, arguments, options, types, most):
    found = []
    for tried, candidate in enumerate(_TRIED[word](grid, *arguments, **dict(options))):
        if tried > most:
            raise TooMany
        try:
            WITNESSED[word](grid, candidate, *arguments, **dict(options))
        except Impossible:
            continue
        found.append(candidate)
    return found


def _values(grid, values, per=None, empty=False):
    choices = [*dict.fromkeys(values), *[None] * empty]
    if per is None:
        return choices
    pieces = [piece for piece in own_cells(per) if piece] if isinstance(per, Parts) else [[c] for c in set(per)]
    return (
        {cell: value for piece, value in zip(pieces, chosen, strict=True) for cell in piece}
        for chosen in product(choices, repeat=len(pieces))
    )


def _divisions(cells):
    if not cells:
        yield []
        return
    for rest in _divisions(cells[1:]):
        yield [[cells[0]], *rest]
        for i, part in enumerate(rest):
            yield [*rest[:i], [cells[0], *part], *rest[i + 1 :]]


def _walks(grid, moves=None, closed=False, over=None):
    places = places_among(grid, over)
    walks = [[place] for place in places]
    for walk in walks:
        yield walk
        ahead = dict.fromkeys(onward(grid, moves)(walk[-1]))
        walks += [[*walk, place] for place in ahead if place in places and place not in walk]


def _linkings(grid, moves=None, over=None, most=1):
    leads = onward(grid, moves)
    steps = [(a, b) for a, b in combinations(places_among(grid, over), 2) if b in leads(a) or a in leads(b)]
    for counts in product(range(most + 1), repeat=len(steps)):
        yield [step for step, count in zip(steps, counts, strict=True) for _ in range(count)]


_TRIED = {
    "unknown": _values,
    "split": lambda grid, whole, **options: _divisions([cell for piece in own_cells(whole) for cell in piece]),
    "choose": lambda grid, lists: (c for n in range(len(grid.cells) + 1) for c in combinations(range(len(lists)), n)),
    "path": _walks,
    "links": _linkings,
}
