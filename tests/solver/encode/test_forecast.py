"""The forecast of a model's size is near enough to refuse by."""

import pytest
from checkout import ROOT

from gridwright import Budget, load
from gridwright.solver.encode.facts import Facts
from gridwright.solver.encode.forecast import forecast
from gridwright.solver.session import Session

EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))
GROWING = [
    "all((digit[a] + digit[b]) % 7 == 3 for a, b in edges)",
    "all(digit[a] * digit[b] != digit[r1c1] + 7 for a, b in edges)",
    "all(sum(digit[row]) == 100 for row in rows)",
    "all(distinct(digit[row]) for row in rows)",
]


def forecast_over_size(source):
    model = load(source).model()
    tests = [claim.whole for claim in model.claims]
    return sum(forecast(tests, Facts(tests, model.sizes_compared.__contains__))) / Session(model, Budget()).size


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_real_puzzle_is_not_taken_for_a_much_larger_one(path):
    assert forecast_over_size(path) < 2


@pytest.mark.parametrize("claim", GROWING)
def test_what_grows_with_the_digits_is_foreseen(claim):
    text = f"size: 5x5\ndigits: 1-40\nrules: [mine]\ndefine: |\n  def mine(): assert {claim}"
    assert 0.25 < forecast_over_size(text) < 2
