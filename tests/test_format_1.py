"""The files and links that release 0.1.0 wrote, with the answers that it gave, open as they did then."""

import json
from pathlib import Path

import pytest

import gridwright

WRITTEN = json.loads(Path(__file__).with_name("written-by-0.1.0.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", WRITTEN)
def test_it_has_the_same_answer(name):
    then = WRITTEN[name]
    now = gridwright.load(then["text"]).solve().as_json()
    assert (now["status"], now.get("code")) == (then["status"], then.get("code"))
    for layer in then["solution"].keys() - {"colours"}:  # whose names the solver is free to swap
        assert now["solution"][layer] == then["solution"][layer]
