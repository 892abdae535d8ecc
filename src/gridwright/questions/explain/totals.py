"""The total of a house, less the sums that lie in it: what killer solvers call the rule of 45.

A search finds these only by trying case after case, so they are worked out beforehand, and become premises.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from gridwright.compile.values.value import as_number
from gridwright.ir.nodes import Within
from gridwright.ir.scalars import compare, linear, possible
from gridwright.puzzle.claim import Claim
from gridwright.questions.explain.houses import House
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Slot, Slots, union
from gridwright.questions.phrases import listed

_MOST_LEFT = 4  # cells whose sum is worth knowing
_MOST_HOUSES = 3  # lines side by side that are added up


class Total(NamedTuple):
    """Slots that are known to add up to `value`."""

    slots: frozenset[Slot]
    value: int
    premises: tuple[Premise, ...]
    names: tuple[str, ...] = ()


def leftovers(slots: Slots, houses: Sequence[House], premises: Sequence[Premise]) -> Iterator[Premise]:
    """A premise for each few cells whose sum is left over, inside some houses or sticking out of them."""
    sums = list(_sums(slots, premises))
    seen = {one.slots for one in sums}
    for area in _areas(houses) if sums else ():
        inside = _apart([one for one in sums if one.slots <= area.slots])
        meeting = _apart([*inside, *[one for one in sums if one.slots & area.slots]])
        for used, out in ((inside, False), (meeting, True)):
            covered, value = frozenset().union(*[one.slots for one in used]), sum(one.value for one in used)
            left = covered - area.slots if out else area.slots - covered
            if used and 0 < len(left) <= _MOST_LEFT and left not in seen and (not out or area.slots <= covered):
                seen.add(left)
                yield _point(area, used, sorted(left, key=lambda slot: slot.first), value, out)


def _point(area: Total, used: Sequence[Total], left: Sequence[Slot], value: int, out: bool) -> Premise:
    rest = value - area.value if out else area.value - value
    behind = tuple(premise for one in (*used, area) for premise in one.premises)
    clue = behind[0].clue
    assert clue
    cells = listed(slot.cells[0] for slot in left)
    words = (
        f"the digits of {listed(area.names)} sum to {area.value} and the sums that {'cover' if out else 'lie in'} "
        f"{'them' if len(area.names) > 1 else 'it'} come to {value}, which leaves {rest} for {cells}"
    )
    claim = Claim(clue, True, compare("==", linear((1, as_number(slot.term)) for slot in left), rest), words)
    return Premise(clue, union(slot.unknowns for slot in left), False, [claim], behind)


def _sums(slots: Slots, premises: Sequence[Premise]) -> Iterator[Total]:
    """The premises that give a plain sum of digits."""
    by_term = {slot.term: slot for slot in slots.all if slot.layer == "digits" and "." not in slot.tokens}
    for premise in premises:
        test = premise.claims[0].whole
        terms = test.total.operands if isinstance(test, Within) else getattr(test, "operands", ())
        if not terms or not all(term in by_term for term in terms):
            continue
        some = frozenset(by_term[term] for term in terms)
        if isinstance(test, Within) and test.least == test.most and set(test.total.weights) == {1}:
            yield Total(some, test.least, (premise,))
        elif len(terms) < 3 and True in (outputs := getattr(test, "outputs", ())):  # a small sum is a table
            totals = [sum(values) for values in product(*[possible([as_number(term)]) for term in terms])]
            value = totals[outputs.index(True)]
            if outputs == tuple(total == value for total in totals):
                yield Total(some, value, (premise,))


def _apart(sums: Sequence[Total]) -> list[Total]:
    """Those of the sums that overlap no earlier one."""
    kept: list[Total] = []
    for one in sums:
        if all(one.slots.isdisjoint(other.slots) for other in kept):
            kept.append(one)
    return kept


def _areas(houses: Sequence[House]) -> list[Total]:
    """Each house that holds every digit, and then each run of such houses that follow each other without overlap."""
    full = [
        Total(frozenset(house.slots), sum(map(int, house.places)), (house.premise,), (house.name,))
        for house in houses
        if not house.unless and not house.blanks and len(house.slots) == len(house.places) > _MOST_LEFT - 1
        if house.slots[0].layer == "digits" and all(token.isdecimal() for token in house.places)
    ]
    areas = list(full)
    for length in range(2, _MOST_HOUSES + 1):
        for run in (full[at : at + length] for at in range(len(full) - length + 1)):
            if len(_apart(run)) == length:
                every = frozenset().union(*[one.slots for one in run])
                premises, names = tuple(one.premises[0] for one in run), tuple(one.names[0] for one in run)
                areas.append(Total(every, sum(one.value for one in run), premises, names))
    return areas
