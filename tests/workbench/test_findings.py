"""What the setter is told, and what its buttons then do."""

from unittest.mock import patch

import pytest
from checkout import ROOT

import gridwright
from gridwright.questions.generate import search
from gridwright.workbench import findings
from gridwright.workbench.jobs import perform
from gridwright.workbench.requests import Job

EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))
RINGS = """size: 4x4
answer: [digits]
marks: {rings: r1c1 r2c3}
rules:
  - sudoku
  - odd: rings
  - same-digit: rings
  - box-types: {names: [F, G], given: {r1c1: F, r4c4: G}}
  - region-whispers: [r1c1 r2c1, r1c1 r2c2]
  - white-dot: r1c1 r1c2
  - no-sum: {total: 9, exempt: [r1c1 r1c2]}
givens: 1234 3412 2143 4321
"""


@pytest.fixture
def ask():
    """Does a job with time enough on any machine."""
    return lambda job, **request: perform(Job(job, request, None, 3600))


def answer_of(text):
    puzzle = gridwright.load(text)
    found = puzzle.solve()
    return found.status, found.solution and {name: found.solution[name] for name in puzzle.model().answer}


def names(clues):
    return [f"{clue['name']} {clue['cells']}".strip() for clue in clues]


@pytest.mark.parametrize(
    "text", [*(path.read_text() for path in EXAMPLES), RINGS], ids=[*(p.stem for p in EXAMPLES), "rings"]
)
def test_every_spare_clues_button_leaves_the_same_solution(ask, text):
    found, before = ask("audit", text=text), answer_of(text)
    assert (found["status"], found["undecided"]) == ("unique", [])
    for clue in found["clues"]:
        after = ask("edit", text=text, changes=[clue["change"]])["text"]
        assert after != text
        assert answer_of(after) == before, names([clue])


def test_a_clue_is_what_the_setter_sees_as_one(ask):
    assert [name for name in names(ask("audit", text=RINGS)["clues"]) if not name.startswith("given")] == [
        "odd, on all rings r1c1 r2c3",
        "same-digit rings r1c1 r2c3",
        "box-types, the whole rule r1c1 r4c4",
        "box-types F r1c1",
        "box-types G r4c4",
        "region-whispers, the whole rule r1c1 r2c1 r2c2",
        "region-whispers r1c1 r2c1",
        "region-whispers r1c1 r2c2",
        "white-dot r1c1 r1c2",
        "no-sum 9, the whole rule r1c1 r1c2",
        "no-sum r1c1 r1c2",
        "rings r1c1",
        "rings r2c3",
    ]


def test_a_clash_names_the_letters_and_offers_no_rule_that_others_need(ask):
    text = "size: 4x4\nrules:\n  - sudoku\n  - box-types: {names: [F, G], given: {r1c1: F, r2c2: G, r4c4: F}}\n"
    clues = ask("clash", text=text)["clues"]
    assert names(clues) == ["box-types F r1c1", "box-types G r2c2"]
    assert "given: {r2c2: G, r4c4: F}" in ask("edit", text=text, changes=[clues[0]["change"]])["text"]
    clues = ask("clash", text=text.replace("r2c2: G, ", "") + "givens: {r1c1: 1, r1c2: 1}")["clues"]
    assert [(clue["name"], bool(clue["change"])) for clue in clues] == [("sudoku", False), *[("given 1", True)] * 2]


@pytest.mark.parametrize(
    ("rules", "lacking"),
    [
        ("[nurikabe, numbered-islands, island: []]", ["island"]),
        ("[nurikabe, numbered-islands, island: {r1c1: 1}]", ["island"]),
        ("[nurikabe, numbered-islands, island: {r1c1: 1, r1c2: 1}]", []),
        ("[shikaku, group-size: []]", ["group-size"]),
        ("[deconstruction: {box: 2x2, count: 4}, one-per-box: rings]\nmarks: {rings: r1c1}", ["rings"]),
        ("[sudoku, {white-dot: [], all-given: true}]", ["white-dot"]),
        ("[sudoku]\ngivens: {r1c1: 1, r1c2: 1}", []),
        ("[star-battle]\nregions: AAAA AAAA AAAA AAAA", ["regions"]),
    ],
)
def test_a_puzzle_that_only_lacks_clues_says_which(ask, rules, lacking):
    found = ask("verdict", text=f"size: 4x4\nrules: {rules}")
    assert (found["status"], [kind["name"] for kind in found["lacking"]]) == ("none", lacking)
    assert all(kind["why"] for kind in found["lacking"] if kind["name"] != "regions")


def test_a_real_clash_is_not_blamed_on_clues_that_are_still_missing(ask):
    text = "size: 6x6\nrules: [nurikabe, numbered-islands, island: {r1c1: 1, r6c5: 1, r6c6: 1}]"
    assert names(ask("clash", text=text)["clues"]) == ["island 1 r6c5", "island 1 r6c6"]


def finished(ask, text):
    with patch.object(search, "_ATTEMPTS", 1), patch.object(search, "thinned", lambda *_: ()):  # polish only costs time
        found = ask("finish", text=text, place=ask("kinds", text=text)["kinds"], seed=1)
    assert "text" in found, found
    return found["text"]


# One of each kind of clue and of answer. benchmarks/pencil_generation.py tries them all.
FINISHED = """akari aqre cave fillomino heyawake hitori kakuro kurodoko lits masyu nonogram norinori nurikabe nurimisaki
    pentominous shikaku skyscrapers slitherlink star-battle sudoku tapa yajilin yin-yang"""


@pytest.mark.parametrize("genre", FINISHED.split())
def test_finish_completes_a_genres_blank_grid(ask, genre):
    text = ask("blank", genre=genre, size="4x4" if genre == "sudoku" else "5x5")["text"]
    assert ask("verdict", text=finished(ask, text))["status"] == "unique"


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_finish_completes_every_ruleset(ask, number):
    text = ask("starts")["examples"][number]["ruleset"]
    # The one large example is shrunk. benchmarks/generate.py sets it at full size.
    for large, small in (
        ("12x12", "5x5"),
        ("3x3, count: 9", "2x2, count: 4"),
        ("whispers: 5", "whispers: 2"),
        ("row 10", "row 1"),
    ):
        text = text.replace(large, small)
    assert ask("verdict", text=finished(ask, text))["status"] == "unique"


def test_a_long_audit_answers_in_parts(monkeypatch):
    def ask(**more):
        text = "size: 4x4\nrules: [sudoku]\ngivens: 123. 3... ..4. 4..1"
        return perform(Job("audit", {"text": text, **more}, None, 60))

    monkeypatch.setattr(findings, "_NEWS_SECONDS", 0)
    parts = [ask(after=0)]
    while parts[-1]["more"]:
        if len(parts) == 3:
            findings._Auditing.latest = None  # as when another worker gets the question
        parts.append(ask(after=parts[-1]["more"]))
    assert parts[-1] == ask() and parts[-1]["clues"]
    assert [len(part["undecided"]) for part in parts[:5]] == [8, 7, 6, 5, 4]
