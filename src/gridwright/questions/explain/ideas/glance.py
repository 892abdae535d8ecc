"""Claims with too many fillings to list: an option that breaks one, whatever the other slots hold."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.ir.nodes import Node, Within, beneath
from gridwright.questions.explain import hardness
from gridwright.questions.explain.inference import FAILS, Standing
from gridwright.questions.explain.slots import Options, Slots, members, union
from gridwright.questions.explain.statements import Statement
from gridwright.questions.explain.tables.evaluation import Evaluator, Rows
from gridwright.questions.explain.telling.wording import Wording

_WIDE = 900  # options. Nearly every step changes one of so many.
_MOST_GIVEN = 6  # slots whose state is spelt out


def _work(node: Node) -> int:
    """Each value of a node may be met with each value of each operand."""
    return min(node.span, 100) * sum(min(operand.span, 100) for operand in node.operands)


class AtAGlance(Standing):
    technique = "one claim"

    def __init__(self, slots: Slots, stated: Sequence[Statement]) -> None:
        super().__init__()
        self._slots, self._stated, self._tests = slots, stated, [one.whole for one in stated]
        self.premises = tuple(dict.fromkeys(one.premise for one in stated))
        self._given = dict.fromkeys(slot for one in stated for slot in one.slots)
        self.scope = union(slot.mask for slot in self._given)
        self.costly = self.scope.bit_count() > _WIDE
        self.work = 20 + self.scope.bit_count() + sum(map(_work, beneath(self._tests))) // 16
        self._options = list(members(self.scope))
        self._every, at = (1 << len(self._options)) - 1, 0
        self._allowing: dict[int, Rows] = {}  # each row supposes one option
        for slot in self._given:
            others = self._every & ~(slot.mask >> slot.first << at)
            self._allowing |= {option: others | 1 << at + n for n, option in enumerate(slot.numbers)}
            at += len(slot.tokens)

    def refuted(self, alive: Options) -> Options:
        masks = {option: rows for option, rows in self._allowing.items() if alive >> option & 1}
        evaluator = Evaluator(self._slots, self._given, masks, self._every)
        rows = living = union(1 << row for row, option in enumerate(self._options) if option in masks)
        for test in self._tests:
            rows &= evaluator.may_hold(test)
        return union(1 << self._options[row] for row in members(living & ~rows)) if rows else FAILS

    def hardness(self, alive: Options, kills: Options) -> float:
        return hardness.clue(sum(slot.is_open(alive) for slot in self._given), 8)

    def aside(self, words: Wording, alive: Options, kills: Options) -> str:
        return words.claims(self.premises)

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        claim = words.claims(self.premises)
        if kills == FAILS:
            return f"there is no way left in which {claim}"
        given = self.needs(self._slots, alive, kills) & ~self._slots.whole(kills)
        few = given and len(list(self._slots.touched(given))) <= _MOST_GIVEN
        return (f"{claim}, and {words.state(alive, given)}" if few else claim) + self._miss(alive, kills)

    def _miss(self, alive: Options, kills: Options) -> str:
        """For a sum, which way the findings would miss it."""
        test = self._stated[0].test
        if type(test) is not Within:
            return ""
        masks = {option: rows for option, rows in self._allowing.items() if alive >> option & 1}
        rows = union(1 << row for row, option in enumerate(self._options) if kills >> option & 1)
        outcomes = Evaluator(self._slots, self._given, masks, self._every).outcomes(test.total)
        totals = [total for total, some in outcomes.items() if some & rows]
        if max(totals) < test.least:
            return "; anything else falls short"
        return "; anything else makes too much" if min(totals) > test.most else ""
