"""A budget, its parts and its overtime, under a clock that the test turns."""

import pytest

from gridwright import budget as module
from gridwright.budget import OVERTIME, Budget, OutOfTime


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 100.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(module, "time", turned := Clock())
    return turned


def test_a_part_has_the_least_of_its_limits(clock):
    whole = Budget(10)
    parts = [whole.part(), whole.part(3), whole.part(30), whole.part(share=0.5), whole.part(2, share=0.5)]
    assert [part.remaining for part in parts] == [10, 3, 10, 5, 2]
    assert Budget().part(share=0.5).remaining is None


def test_cancelling_reaches_every_part_and_never_the_whole():
    whole = Budget()
    whole.part().cancel()
    inner = whole.part(60).part()
    inner.check()
    whole.cancel()
    with pytest.raises(OutOfTime):
        inner.check()


def test_overtime_runs_from_the_first_stop_however_often_it_is_asked_for(clock):
    whole = Budget(stop=lambda: clock.now >= 101)
    clock.now = 101
    whole.overtime().check()
    clock.now += OVERTIME * 0.9
    whole.overtime().check()
    clock.now += OVERTIME * 0.2
    with pytest.raises(OutOfTime):
        whole.overtime().check()


def test_the_work_of_a_part_counts_in_the_whole():
    part = (whole := Budget()).part(checks=2)
    part.spend(5)
    part.spend(7)
    assert (whole.ticks, whole.checks) == (12, 2)
    with pytest.raises(OutOfTime):
        part.check()
    whole.check()


def test_a_part_chooses_what_it_reports(clock):
    heard = []
    part = Budget(progress=heard.append).part(reports=lambda doing: doing != "routine")
    for doing in ("searching", "routine"):
        clock.now += 1
        part.check(doing)
    assert heard == ["searching", "searching"]
