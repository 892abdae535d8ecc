"""f-puzzles links that we write: what they hold, and how they reopen."""

import json

import pytest
from made_links import rules_of, unread_of

from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.fpuzzles import reader as fpuzzles
from gridwright.formats.fpuzzles.writer import write
from gridwright.formats.links import lz
from gridwright.formats.links.embedded import with_file
from gridwright.formats.read import read
from gridwright.questions.solve import solve

OWN = """size: 6x6
define: |
  @draw("line", "green")
  def renban(line: Line):
      "Our own renban sums to 9."
      assert sum(value[line]) == 9
rules: [sudoku, renban: r1c1 r1c2]
"""


def exported(text, solution=None, message=""):
    link, notes = write(build(read(text)), solution, "", message, text)
    return link, json.loads(lz.decompress(link.partition("=")[2])), notes


def clues(document):
    return sorted((clue.rule, repr(dict(clue.arguments))) for clue in build(document).clues)


@pytest.mark.parametrize(
    "rules",
    [
        "anti-knight, anti-king, disjoint-groups, falling-diagonal, rising-diagonal",
        "odd: r1c1, even: r1c2, minimum: r3c3, maximum: r5c5, pencil-marks: {r6c6: [1, 2]}",
        "thermo: r1c1 r1c2, slow-thermo: r2c1 r2c2, palindrome: r3c1 r4c2, between: r6c1 r6c2 r6c3",
        "renban: r1c1 r1c2, whisper: {r2c1 r2c2: 3}, nabner: r3c1 r3c2, region-sum: r4c2 r4c3 r4c4",
        "entropic: r1c1 r1c2, modular: r2c1 r2c2, zipper: r3c1 r3c2 r3c3, double-arrow: r5c1 r5c2 r5c3",
        "arrow: r1c1 r1c2 r1c3, pill-arrow: {r3c2 r4c2 r5c2 r6c2: r3c1 r3c2}",
        "cage: {r1c1 r1c2: 7}, cage: r2c1 r2c2, extra-region: r5c1 r6c6, clone: {r3c1 r3c2: r5c4 r5c5}",
        "white-dot: r1c1 r1c2, black-dot: r2c1 r2c2, kropki-negative",
        "difference: {r1c1 r1c2: 3}, ratio: {r2c1 r2c2: 3}, x-pair: r3c1 r3c2, v-pair: r4c1 r4c2, xv-negative",
        "quadruple: {r1c1 r1c2 r2c1 r2c2: [1, 2]}, row-indexer: r1c1, column-indexer: r2c2, box-indexer: r3c3",
        "sandwich: {left r1: 0}, x-sum: {top c2: 8}, skyscraper: {right r3: 2}, little-killer: {down-left r1c3: 9}",
    ],
)
def test_real_constraints_say_the_same_without_the_file(rules):
    text = f"size: 6x6\nrules: [sudoku, {rules}]\ngivens: |\n" + "  1.....\n" + "  ......\n" * 5
    _, data, notes = exported(text)
    del data["gridwright"]
    reopened = fpuzzles.read(json.dumps(data))
    assert (clues(reopened), unread_of(reopened), notes) == (clues(read(text)), [], ())


@pytest.mark.parametrize(
    "rule",
    ["cage: {r1c1 r1c2: '<6'}", "modular: {r1c1 r1c2: 2}", "sandwich: {view: left r1, total: 0, crusts: [2, 3]}"],
)
def test_what_f_puzzles_would_misread_is_only_drawn(rule):
    _, data, notes = exported(f"size: 6x6\nrules: [sudoku, {rule}]")
    assert set(data) - {"size", "title", "author", "ruleset", "grid", "gridwright"} in ({"cage"}, {"line"}, {"text"})
    assert rule.partition(":")[0] in notes[0]


def test_a_rule_of_the_files_own_is_drawn_and_reopens_exactly():
    link, data, _ = exported(OWN)
    assert ("renban" not in data, data["line"][0]["lines"]) == (True, [["R1C1", "R1C2"]])
    assert read(link, files=False) == read(OWN)


@pytest.mark.parametrize("edit", [{"antiking": True}, {"title": "New"}, {"gridwright": {"file": "size: 4x4"}}])
def test_an_edited_link_does_not_reopen_its_stale_file(edit):
    document = fpuzzles.read(json.dumps(exported(OWN)[1] | edit))
    assert (document.define, str(document.grid), unread_of(document)) == (None, "6x6", ["green line at r1c1 r1c2"])
    assert "edited" in document.notices[0].message


def test_the_file_in_a_link_cannot_use_other_files(tmp_path):
    (tmp_path / "mine.yaml").write_text("rules: [sudoku]")
    with pytest.raises(PuzzleError, match="inside the link"):
        fpuzzles.read(json.dumps(with_file({"size": 4}, f"size: 4x4\nuse: {tmp_path / 'mine.yaml'}")))


def test_solution_message_regions_and_fog():
    text = "size: 4x4\nrules: [sudoku]\nfog: r1c1\nregions: |\n  AAAB\n  ACBB\n  CCBD\n  CDDD"
    _, data, _ = exported(text, solve(build(read(text + "\ngivens: {r1c1: 1, r1c2: 2}"))).solution, "Well done 🧩")
    del data["gridwright"]
    reopened = fpuzzles.read(json.dumps(data))
    assert (data["solution"][:2], data["cage"][0]["value"]) == ([1, 2], "msgcorrect: Well done 🧩")
    assert (reopened.regions, reopened.fog) == (read(text).regions, read(text).fog)
    assert (list(rules_of(reopened)), unread_of(reopened)) == (["sudoku"], [])


def test_other_digits_get_pictures_only():
    _, data, notes = exported("size: 4x4\ndigits: 0-3\nrules: [sudoku, thermo: r1c1 r1c2]")
    assert ("thermometer" in data, len(data["line"]), len(data["circle"])) == (False, 1, 1)
    assert any("plain sudoku" in note for note in notes)


def test_an_oblong_grid_is_refused():
    with pytest.raises(PuzzleError, match="only square grids"):
        exported("size: 4x6\nrules: [latin]")


@pytest.mark.parametrize("clue", ["entropic: r1c1 r1c2", "region-sum: r1c2 r1c3 r2c3 r2c2 r1c2"])
def test_a_line_that_the_extension_reads_otherwise_is_only_drawn(clue):
    _, data, notes = exported(f"size: 4x4\nrules: [sudoku, {clue}]")
    assert "line" in data and not {"entropicline", "regionsumline"} & set(data)
    assert clue.partition(":")[0] in notes[0]


@pytest.mark.parametrize(("gap", "kept"), [(1, False), (2, True), (3, True), (4, False)])
def test_a_whisper_that_the_extension_would_delete_is_only_drawn(gap, kept):
    _, data, _ = exported(f"size: 6x6\nrules: [sudoku, whisper: {{r1c1 r1c2: {gap}}}]")
    assert ("whispers" in data, "fromConstraint" in data["line"][0]) == (kept, kept)
