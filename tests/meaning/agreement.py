"""The check that the fuzzer makes of each program: the compiler and the reference evaluator find the same solutions."""

from unittest.mock import patch

from hypothesis import HealthCheck, given, seed, settings, strategies
from meaning.brute_force import TooMany, by_kernel, by_reference, by_solver
from meaning.programs import Writer

from gridwright import limits
from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.read import read
from gridwright.meter import TooMuch
from gridwright.puzzle.claim import Stamped
from gridwright.shortcuts import Shortcut, switched_off
from gridwright.solver.session import Session

_FILLINGS = 1200
_KERNEL_WORK = 10**8  # for each solution
_BATCH = 9  # In a longer one, Hypothesis spends two examples in three on near copies of earlier ones.


def kept_small():
    """Lower limits, without which one random program in a hundred takes most of the time."""
    return patch.multiple(limits, WORK=60_000, CLAUSES=30_000)


def fuzz(batch, check):
    """Call `check` with a few programs, each with its shortcuts, and shrink one that fails."""

    @seed(batch)
    @settings(max_examples=_BATCH, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(cases())
    def checked(drawn):
        with kept_small():
            check(*drawn)

    checked()


@strategies.composite
def cases(draw):
    """A program, and some shortcuts to do without."""

    def pick(count):
        return draw(strategies.integers(0, count - 1))

    return case(pick)


def case(pick):
    program = Writer(pick).program()
    every = pick(2) == 0
    return program, [shortcut for shortcut in Shortcut if every or pick(2)]


def compiled(document):
    """The model, or the cause of the refusal."""
    try:
        return build(document)
    except TooMuch:
        raise
    except PuzzleError as error:
        return error.cause


def outcome(program, shortcuts):
    """Raises AssertionError where the two disagree. Else it is `agreed`, `refused`, or `too large` to try."""
    try:
        return _compared(program, shortcuts)
    except (TooMany, TooMuch):
        return "too large"


def _compared(program, shortcuts):
    document = read(program.text)
    model = compiled(document)
    with switched_off(shortcuts):
        plain = compiled(document)
    if isinstance(model, str) or isinstance(plain, str):
        assert model == plain, "whether a rule is refused depends on a shortcut"
        return "refused"
    assert set(program.answer) <= set(model.layers) and model.answer == plain.answer
    wanted = by_reference(model, most=_FILLINGS, largest_hidden=program.largest_hidden)
    _in_kernel(model, wanted)
    _same(by_solver(model), wanted, "as it stands")
    with switched_off(shortcuts):
        _in_kernel(plain, wanted)
        _same(by_solver(plain), wanted, f"without {[shortcut.name for shortcut in shortcuts]}")
    _switched(model, wanted)
    _stamped_alone(model)
    return "agreed"


def _in_kernel(model, wanted):
    if (found := by_kernel(model, work=_KERNEL_WORK)) is not None:
        _same(found, wanted, "in the kernel")


def _stamped_alone(model):
    """The last of several stamped clues by itself, since together they often leave too few solutions to show a slip."""
    stamped = [part.clue for part in model.parts if isinstance(part, Stamped) and not part.clue.absent]
    if len(stamped) > 1 and (found := by_kernel(model, set(model.clues) - {stamped[-1]})) is not None:
        _same(found, by_reference(model, stamped[-1:], most=_FILLINGS), "with the last stamp alone")


def _switched(model, wanted):
    """The last clue under a switch. Switched off, it must leave no trace."""
    clue = model.clues[-1]
    own = [claim for claim in model.claims if claim.clue is clue]
    if not own:
        return
    rest = [claim for claim in model.claims if claim.clue is not clue]
    session = Session(model, Budget(), rest)
    switch = session.switch(own)
    _same(by_solver(model, session, [switch], model.claims), wanted, "switched on")
    if not any(claim.structural for claim in own) and len(wanted) < 30:
        try:
            without = by_reference(model, model.clues[:-1], most=_FILLINGS // 6)
        except TooMany:
            return
        _same(by_solver(model, session, [-switch], rest), without, "switched off")


def _same(found, wanted, how):
    lost, false = list(wanted - found)[:2], list(found - wanted)[:2]
    assert not lost and not false, f"{how}, the compiler loses {lost} and wrongly finds {false}"
