"""Real puzzles with hidden layers, proved from the catalogue and ten lines or fewer."""

import runpy

import pytest
import yaml
from checkout import ROOT

import gridwright

PUBLISHED = runpy.run_path(str(ROOT / "benchmarks/published_rules.py"))


@pytest.mark.parametrize("name", PUBLISHED["RULES"])
def test_unique_with_the_stored_solution(shared, name):
    text, digits = PUBLISHED["puzzle"](shared / "published", name)
    assert len(yaml.safe_load(text).get("define", "").splitlines()) <= 10
    verdict = gridwright.load(text).solve()
    assert (verdict.status, verdict.solution["digits"]) == ("unique", digits)
