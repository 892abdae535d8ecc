import json

import pytest

from gridwright.doors.cli import main

UNIQUE, LOOSE, BROKEN = "123. 3... ..4. 4..1", "12.. 3... .... ...1", "11.. .... .... ...."


@pytest.fixture
def ask(capsys):
    def run(*words):
        status = main(list(words))
        return status, " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["candidates", LOOSE], 0, "cells still open"),
        (["candidates", BROKEN], 1, "no solution"),
        (["audit", UNIQUE], 0, "if it goes alone"),
        (["audit", LOOSE], 1, "would leave exactly one"),
        (["audit", BROKEN], 1, "the given 1 in r1c2"),
        (["audit", UNIQUE, "--try", "r2c2=1"], 1, "trial r2c2"),
        (["explain", UNIQUE], 0, "A strong solver may take about"),
        (["explain", UNIQUE, "--brief"], 0, "The rest follows from singles"),
        (["explain", LOOSE], 1, "more than one solution"),
        (["explain", BROKEN], 1, "no solution"),
        (["explain", UNIQUE, "--next"], 0, "r3c1 is 2"),
        (["explain", UNIQUE, "--next", "1234 3.2. .... ...."], 1, "what is entered in r2c3"),
    ],
)
def test_reports(ask, words, status, said):
    found, text = ask(*words)
    assert found == status
    assert said in text


def test_json_has_the_agreed_keys(ask):
    found = json.loads(ask("candidates", LOOSE, "--json")[1])
    assert (found["complete"], found["candidates"]["digits"]["r2c2"]) == (True, ["4"])
    found = json.loads(ask("audit", BROKEN, "--json")[1])
    assert (found["status"], found["redundant"], found["undecided"]) == ("none", [], [])
    assert [clue["cells"] for clue in found["conflict"]] == [[], ["r1c1"], ["r1c2"]]
    found = json.loads(ask("explain", UNIQUE, "--json")[1])
    assert found["solved"] and found["difficulty"] > 0
    assert found["steps"][1]["facts"][0] == {"layer": "digits", "cell": "r3c1", "is": "2"}
    assert [clue["rule"] for clue in found["steps"][1]["uses"]] == ["sudoku"]


@pytest.mark.parametrize("command", ["candidates", "audit", "explain"])
def test_out_of_time(ask, command):
    status, text = ask(command, UNIQUE, "--json", "--time-limit", "0")
    assert (status, json.loads(text)["status"]) == (3, "unknown")
