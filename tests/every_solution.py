"""Every solution of a small puzzle, found one by one, as a yardstick for candidates and audit."""

from gridwright.budget import Budget
from gridwright.questions.backbone import facts_of
from gridwright.solver.session import Session


def every_solution(model):
    """For each answer, the set of its facts. Layers outside the answer are left out, but for sizes."""
    session = Session(model, Budget())
    unseen, found = session.new_switch(), []
    names = [name for name in model.layers if name in model.answer or name == "sizes"]
    while session.solve([unseen]):
        filling = session.filling()
        found.append({fact for name in names for fact in facts_of(model.layers[name], filling)})
        session.exclude(filling, unseen)
    return found


class Countdown(Budget):
    """A budget that runs out after so many looks at it, whatever the machine."""

    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    def check(self, doing=None):
        self.looks -= 1
        if self.looks < 0:
            self.cancel()
        super().check(doing)
