"""Format 1 files with known answers: the founding rulesets, and rules defined in the file."""

import json
from pathlib import Path

import pytest
from checkout import ROOT

import gridwright

CASES = sorted(Path(__file__).with_name("cases").glob("*.yaml"))
EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_verdict_solution_code_and_count(path):
    wanted = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    puzzle = gridwright.load(path)
    found = puzzle.solve().as_json()
    assert found["status"] == wanted["status"]
    assert {name: found["solution"][name] for name in wanted.get("solution", {})} == wanted.get("solution", {})
    assert found.get("code") == wanted.get("code")
    assert puzzle.count().as_json() == {"count": wanted["count"], "complete": True}
    if "solution" in found:
        assert puzzle.check(found["solution"]).as_json() == {"ok": True, "complete": True, "broken": []}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_is_unique_without_warnings(path):
    puzzle = gridwright.load(path)
    assert (puzzle.solve().status, puzzle.warnings) == ("unique", ())
