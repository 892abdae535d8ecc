"""solve, count, check, rules and completion, as a setter or a script runs them."""

import io
import os
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest
from checkout import PUZZLES
from doors.cli.commands import EXAMPLES, OPEN_4X4, UNIQUE_4X4, run

import gridwright
from gridwright.doors.cli.commands import COMMANDS

SOLVED = ["1 2 4 3", "3 4 2 1", "4 3 1 2", "2 1 3 4"]
UNREAD = f"{OPEN_4X4}\ngivens: {UNIQUE_4X4}\nunread: [{{text: a blue line, why: it has no rule}}]"


@pytest.mark.parametrize(
    ("words", "status", "exit_status"),
    [
        ([UNIQUE_4X4], "unique", 0),
        ([OPEN_4X4], "multiple", 1),
        ([UNIQUE_4X4, "--try", "r1c2!=2"], "none", 1),
        (["size: 4x4\nrules: [sudoko]"], "error", 2),
        ([UNIQUE_4X4, "--time-limit", "0"], "unknown", 3),
        ([UNREAD], "unknown", 4),
    ],
)
def test_solve_verdicts_and_exit_statuses(words, status, exit_status):
    as_json, as_text = run("solve", *words, "--json"), run("solve", *words)
    assert (as_json.json["status"], as_json.status, as_text.status) == (status, exit_status, exit_status)
    assert f"{status}:" in (as_text.out + as_text.err).lower()


def test_solve_shows_grid_hidden_values_and_code():
    out = run("solve", PUZZLES / "region-whispers.yaml").out
    assert "1 ┃ 3  4  2 ┃ 5  1  6 ┃" in out
    assert "box value: 2 at r1c1" in out
    assert out.endswith("Solution code (row 1): 342516\n")


def test_solve_says_when_a_hidden_value_is_not_determined():
    text = f"{OPEN_4X4}\ngivens: {UNIQUE_4X4}\nanswer: digits\ndefine: |\n  spare = unknown([1, 2])\n"
    assert "(not determined)" in run("solve", text).out


def test_two_solutions_have_their_differences_marked():
    out = run("solve", "1234 3412 2.4. 4.2.").out
    assert "┃ 2 [1]┃ 4 [3]┃" in out
    assert "┃ 2 [3]┃ 4 [1]┃" in out
    assert "differ in 'digits': 4 cells" in out


def test_an_import_lists_its_rules_and_a_file_its_unread_marks():
    assert run("solve", UNIQUE_4X4, "--json").json["rules"] == ["sudoku"]
    assert "Rules used: sudoku, givens (4)." in run("solve", UNIQUE_4X4).out
    found = run("solve", UNREAD, "--json").json
    assert (found["partial"], found["unread"]) == ("unique", [{"text": "a blue line", "why": "it has no rule"}])
    for words in (["solve", UNREAD], ["count", UNREAD], ["check", UNREAD, " ".join(SOLVED)]):
        ran = run(*words)
        assert (ran.status, "- a blue line\n    (it has no rule)" in ran.out, "Unique" in ran.out) == (4, True, False)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(UNIQUE_4X4.encode("utf-16"))))
    assert run("solve", "-", "--json").json["solution"] == {"digits": SOLVED}


def test_an_error_has_file_line_caret_and_suggestion(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("size: 4x4\nrules:\n  - sudoko\n")
    first, line, caret, advice = run("solve", path).err.splitlines()
    assert first.startswith(f"error: {path}, line 3: ")
    assert (line.index("sudoko"), advice) == (caret.index("^"), "  Did you mean 'sudoku'?")
    assert run("solve", path, "--json").json.items() >= {"status": "error", "line": 3, "column": 5}.items()


def test_a_warning_goes_to_standard_error_and_into_the_json():
    ran = run("count", "size: 4x4\nrules:\n  - sudoku\n  - thermo: r1c1 r3c3", "--json")
    assert ran.err.startswith("warning: line 4: ")
    assert [warning["line"] for warning in ran.json["warnings"]] == [4]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["slove"], "Did you mean 'solve'?"),
        (["solve"], "required: INPUT"),
        (["count", OPEN_4X4, "--limt", "3"], "Did you mean '--limit'?"),
        (["count", OPEN_4X4, "--limit", "0"], "not a whole number from 1"),
        (["solve", OPEN_4X4, "--time-limit", "nan"], "not a number of seconds"),
        (["solve", OPEN_4X4, "--try", "r9c9=1"], "off the 4x4 grid"),
        (["solve", OPEN_4X4, "--try", "r1c1=#"], "shading"),
        (["check", "-", "-"], "Only one"),
        (["rules", "thremo"], "Did you mean 'thermo'?"),
    ],
)
def test_bad_words(words, said):
    ran = run(*words, "--json")
    assert (ran.status, ran.json["status"]) == (2, "error")
    assert said in ran.json["message"]


def test_a_fault_of_ours_is_not_taken_for_a_verdict(monkeypatch):
    monkeypatch.setattr(gridwright.Puzzle, "solve", lambda *_, **__: 1 / 0)
    ran = run("solve", OPEN_4X4, "--json")
    assert (ran.status, ran.json["status"]) == (70, "error")


@pytest.mark.parametrize(
    ("words", "count", "complete", "status"),
    [
        (["--try", "r1c1=1"], 72, True, 0),
        (["--try", "r1c1=1", "--try", "r1c2!=2"], 48, True, 0),
        (["--limit", "5"], 5, False, 0),
        (["--time-limit", "0"], 0, False, 3),
    ],
)
def test_count(words, count, complete, status):
    ran = run("count", OPEN_4X4, *words, "--json")
    assert (ran.json, ran.status) == ({"count": count, "complete": complete}, status)
    assert run("count", OPEN_4X4, *words).out.splitlines()[-1].startswith(f"{'At least ' * (not complete)}{count} sol")


@pytest.mark.parametrize(
    ("attempt", "ok", "complete", "said"),
    [
        ("\n".join(SOLVED), True, True, "Solved"),
        ("12?? 0000 .... ....", True, False, "Fine so far"),
        ("11?? ???? ???? ????", False, False, "┃[1][1]┃"),
    ],
)
def test_check(attempt, ok, complete, said):
    ran = run("check", UNIQUE_4X4, attempt, "--json")
    assert (ran.json["ok"], ran.json["complete"], ran.status) == (ok, complete, 0 if ok else 1)
    assert said in run("check", UNIQUE_4X4, attempt).out


@pytest.mark.parametrize("name", ["narrow-cave", "trichroma", "region-whispers"])
def test_check_takes_what_solve_prints(name):
    path = EXAMPLES / f"{name}.yaml"
    assert run("check", path, run("solve", path, "--json").out, "--json").json["complete"]
    assert run("check", path, run("solve", path, "--json").out).status == 0


def test_rules_lists_the_catalogue_with_examples_that_work():
    listed, text = run("rules", "--json").json["rules"], run("rules").out
    assert len(listed) > 100
    for rule in listed:
        assert f"\n  {rule['name']} " in text
        used = [clue.definition for clue in gridwright.load(rule["example"]).model().clues if clue.definition]
        assert rule["name"] in {part.name for whole in used for part in (whole, *whole.made_from)}


def test_a_rules_source_can_be_copied_and_changed():
    rule = run("rules", "Thermo", "--json").json
    assert rule["text"] in run("rules", "thermo").out
    copied = "".join(f"\n  {line}" for line in rule["source"].replace("a < b", "a == b").split("\n"))
    assert run("solve", rule["example"], "--json").json["status"] == "multiple"
    assert run("solve", f"{rule['example']}\ndefine: |{copied}", "--json").json["status"] == "none"


def test_rules_finds_words_and_text():
    assert "sight(c, S" in run("rules", "--words").out
    assert [word["name"] for word in run("rules", "steps", "--json").json["words"]] == ["steps"]
    assert "anti-knight" in run("rules", "knight").out


def test_version_and_help():
    assert run("--version").out == f"gridwright {version('gridwright')}\n"
    for command in COMMANDS:
        assert f"\n  {command} " in run().out
        assert run(command, "--help").out.startswith(f"usage: gridwright {command}")


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
def test_completion_in_bash():
    typed = {"sol": "solve", "count a --li": "--limit", "rules renb": "renban", "solve a --as nurik": "nurikabe"}
    script = run("completion", "bash").out + "".join(
        f"COMP_WORDS=(gridwright {words}); COMP_CWORD={len(words.split())}; _shtab_gridwright\n"
        f'echo "${{COMPREPLY[*]}}"\n'
        for words in typed
    )
    offered = subprocess.run(["bash"], input=script, text=True, capture_output=True, check=True).stdout
    assert offered.splitlines() == list(typed.values())
