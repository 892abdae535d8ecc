"""A file of rules takes a link's marks by their looks."""

import json
from dataclasses import replace
from itertools import product

import pytest
from made_links import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PINK,
    fills,
    fpuzzles_data,
    label,
    line,
    maker_data,
    pad_data,
    pairs,
    rules_of,
    shape,
    unread_of,
)  # fmt: skip

import gridwright
from gridwright.compile.build import build, program_of
from gridwright.errors import PuzzleError
from gridwright.file import parse
from gridwright.file.write import write
from gridwright.formats.drawn.groups import groups_of
from gridwright.formats.penpa.envelope import decode, encode
from gridwright.formats.read import RulesFile, read
from gridwright.language import catalogue
from gridwright.workbench.edits import changed
from gridwright.workbench.jobs import perform
from gridwright.workbench.requests import Job
from gridwright.workbench.unread import unread_outline

TEAL, RED = "#4fb8b0", "#ff5555"
CLIMB = """
define: |
  @draw("line", "teal", text="{n}")
  def climb(line: Line, n: int = blank):
      assert n is blank or sum(digit[line]) == n
"""


def taken(data, rules, more=""):
    return read(json.dumps(data), files=False, rules=RulesFile(f"{more}\nrules: [sudoku, {rules}]"))


def clues(data, rules, more=""):
    """What the rules take, when they leave nothing unread."""
    document = taken(data, rules, more)
    assert unread_of(document) == []
    build(document)
    return {rule: arguments for rule, arguments in rules_of(document).items() if rule != "sudoku"}


def cage(cells, text=""):
    return {"cells": pairs(cells), "value": text}


def arrow(cells):
    return line(cells, GREY, 3)


def test_a_rule_takes_every_mark_of_its_look_with_the_number_on_it():
    lines = [line("r1c1 r1c2 r1c3", TEAL), line("r3c1 r4c2", TEAL), line("r6c1 r6c2", TEAL)]
    numbers = [shape("r1c1 r1c2", 0.35, TEAL, text="9"), label("r3c1 r4c2", "4")]
    found = clues(pad_data("Any words at all.", lines=lines, overlays=numbers), "climb", CLIMB)
    assert found == {"climb": [{"r1c1 r1c2 r1c3": 9, "r3c1 r4c2": 4}, ["r6c1 r6c2"]]}


@pytest.mark.parametrize(
    "data",
    [
        fpuzzles_data(line=[{"lines": [["R1C1", "R1C2"]], "outlineC": TEAL}]),
        maker_data(
            {"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 1.5, "y": 0.5}]], "style": {"color": TEAL}},
            {"type": 1000, "definition": {"name": "Climb"}},
        ),
    ],
)
def test_cosmetic_lines_of_the_setting_tools(data):
    assert clues(data, "climb", CLIMB) == {"climb": ["r1c1 r1c2"]}


@pytest.mark.parametrize(
    ("parts", "left"),
    [
        ({"lines": [line("r3c1 r3c2", BLUE)]}, "blue line at r3c1 r3c2"),
        ({"cages": [cage("r3c1 r3c2", "5")]}, "cage '5' at r3c1 r3c2"),  # no custom holds
        ({"overlays": [label("r1c1", "A")]}, "text 'A' at r1c1"),
        ({"overlays": [label("r1c1", "3"), label("r1c2", "4")]}, "text '3' at r1c1"),
    ],
)
def test_what_no_rule_takes_stays_unread(parts, left):
    data = pad_data(**parts | {"lines": [line("r1c1 r1c2", TEAL), *parts.get("lines", [])]})
    puzzle = gridwright.load(json.dumps(data), rules=CLIMB + "rules: [sudoku, climb]")
    assert left in unread_of(puzzle.document) and "@draw" in puzzle.document.unread[0].why
    assert puzzle.solve().status == "unknown"


def test_a_near_colour_is_not_taken_and_the_groups_are_listed():
    document = taken(pad_data(lines=[line("r1c1 r1c2", BLUE)]), "climb", CLIMB)
    assert unread_of(document) == ["the rule 'climb'", "blue line at r1c1 r1c2"]
    assert 'blue lines (1): @draw("line", "blue") on a rule of (line: Line)' in document.unread[0].why


def test_outlines_and_numbers_that_no_rule_could_use_are_marks():
    data = pad_data()
    data["cells"][0][0]["value"] = 3
    document = read(json.dumps(data), rules=RulesFile("rules: [cave, sight-count]"))
    assert (rules_of(document)["sight-count"], document.givens) == ({"r1c1": 3}, {})
    assert "List 'sudoku'" in document.unread[0].why


def test_two_rules_that_fit_equally_are_both_named():
    data = pad_data(overlays=[label([-0.5, 0.5], "6")])
    with pytest.raises(PuzzleError, match=r"'sandwich' and 'x-sum' could both take the text '6' at top c1") as refusal:
        taken(data, "sandwich, x-sum")
    assert 'outside numbers (1): @draw("text", text="{n}")' in refusal.value.suggestion
    assert set(clues(data, "sandwich, x-sum: also numbers")) == {"sandwich", "x-sum"}
    assert set(clues(data, "sandwich, little-killer")) == {"sandwich"}


def test_another_look_in_one_line():
    data = pad_data(lines=[line("r1c1 r1c2", RED), line("r2c1 r2c2", ORANGE), line("r3c1 r3c2", RED, 24)])
    found = clues(data, "whisper: {line: small red lines, gap: 2}, renban: [large red lines, ffa600 line]")
    assert found == {"whisper": {"r1c1 r1c2": "2"}, "renban": ["r3c1 r3c2", "r2c1 r2c2"]}
    assert clues(pad_data(cages=[cage("r1c1 r1c2", "12")]), "product-cage: cages") == {
        "product-cage": {"r1c1 r1c2": 12}
    }
    with pytest.raises(PuzzleError, match=r"line 2: 'lnies' does not fit .* Did you mean 'line'"):
        taken(data, "whisper: red lnies")


def test_shapes_give_a_line_its_start_and_cut_it():
    bulb = shape("r1c3", fill=GREY, rim=GREY)
    data = pad_data("A line.", lines=[line("r1c1 r1c2 r1c3"), line("r6c1 r6c2")], underlays=[bulb])
    assert clues(data, "thermo, palindrome, odd") == {"thermo": ["r1c3 r1c2 r1c1"], "palindrome": ["r6c1 r6c2"]}
    data = pad_data(lines=[line("r1c1 r1c2 r1c3 r1c4 r1c5")], overlays=[shape(f"r1c{k}") for k in (1, 3, 5)])
    assert clues(data, "between") == {"between": ["r1c1 r1c2 r1c3", "r1c3 r1c4 r1c5"]}


def test_a_circle_that_is_part_of_an_arrow_is_shared_only_when_asked():
    data = pad_data(arrows=[arrow("r1c1 r1c2 r1c3")], overlays=[shape("r1c1"), shape("r4c4")])
    document = taken(data, "arrow, counting-circles")
    assert rules_of(document)["counting-circles"] == ["r4c4"] and "'also'" in document.notices[0].message
    assert clues(data, "arrow, counting-circles: also circles")["counting-circles"] == ["r1c1 r4c4"]


def test_a_line_that_branches_is_taken_only_in_a_stated_way():
    data = pad_data(lines=[line("r1c1 r1c2 r1c3", PINK), line("r1c2 r2c2", PINK)])
    assert len(taken(data, "renban").unread) == 3
    assert clues(data, "renban: pink networks") == {"renban": ["r1c1 r1c2 r1c3 r1c2 r2c2"]}
    assert clues(data, "whisper: pink strokes") == {"whisper": ["r1c1 r1c2 r1c3", "r1c2 r2c2"]}
    assert clues(data, "all-different: pink lines") == {"all-different": ["r1c1 r1c2 r1c3 r2c2"]}
    data["lines"] += [line("r4c2 r5c2 r6c2", PINK), line("r5c1 r5c2 r5c3", PINK)]
    data["lines"] += [line("r4c2 r4c1 r3c1", PINK, 12), line("r5c3 r5c4", PINK, 12)]  # two figures that cross
    assert len(clues(data, "all-different: pink lines")["all-different"]) == 3


def test_coloured_cells_make_a_clue_for_each_patch():
    data = pad_data(underlays=fills("r1c1 r1c2 r5c5 r6c5"))
    assert clues(data, "extra-region") == {"extra-region": ["r1c1 r1c2", "r5c5 r6c5"]}
    assert clues(data, "extra-region: grey cells together") == {"extra-region": ["r1c1 r1c2 r5c5 r6c5"]}


def test_arrows_letters_colours_and_lists_become_arguments():
    define = """
define: |
  def points(c: Cell, way: Direction):
      assert digit[c] > digit[near(c, way)][0]
  @draw("circle", "{hue}", text="{letter}")
  def twins(cells: Cells, letter: str, hue: str):
      assert same(digit[cells])
  def first(view: Outside, wanted: list[int]):
      contains(view[:3], wanted)
"""
    circles = [shape(at, fill=RED, text=text) for at, text in (("r1c1", "A"), ("r2c4", "A"), ("r6c6", "B"))]
    data = pad_data(overlays=[label("r3c3", "⇨", angle=90), *circles, label([-0.5, 0.5], "12")])
    assert clues(data, "points, twins, first", define) == {
        "points": {"r3c3": "down"},
        "twins": [{"cells": "r1c1 r2c4", "letter": "A", "hue": "red"}, {"cells": "r6c6", "letter": "B", "hue": "red"}],
        "first": {"top c1": [1, 2]},
    }
    stacked = pad_data(overlays=[label([-0.5, 0.5], "3"), label([-1.5, 0.5], "12")])
    assert clues(stacked, "first", define) == {"first": {"top c1": [12, 3]}}


def test_a_tools_own_constraints_hold_unless_a_rule_takes_their_marks():
    data = fpuzzles_data(
        thermometer=[{"lines": [["R1C1", "R1C2"]]}],
        whispers=[{"lines": [["R3C1", "R3C2"]], "value": "2"}],
        antiking=True,
    )
    usual = {"thermo": ["r1c1 r1c2"], "whisper": {"r3c1 r3c2": 2}, "anti-king": None}
    assert clues(data, "anti-king") == clues(data, "whisper, thermo") == usual
    assert "slow-thermo" in (found := clues(data, "slow-thermo")) and "thermo" not in found
    assert "has as 'thermo'" in taken(data, "slow-thermo").notices[0].message


def test_all_given_holds_even_with_no_mark():
    document = taken(pad_data(), "{x-pair: , all-given: true}")
    assert document.rules[1][:3] == ("x-pair", [], True) and "takes no mark" in document.notices[0].message


def test_what_is_ignored_is_still_drawn():
    data = pad_data(underlays=fills("r1c1", GREEN), lines=[line("r2c1 r2c2", BLUE)])
    data["metadata"]["bgimage"] = "sky.png"
    document = taken(data, "anti-king", "ignore: [green cells, background picture]")
    assert unread_of(document) == ["blue line at r2c1 r2c2"] and document.decorations[0].kind == "fill"


@pytest.mark.parametrize(
    ("source", "rules", "cause"),
    [
        (json.dumps(pad_data()), "rules: [sudoku]\ngivens: {r1c1: 1}", "line 2: A file for --with holds only rules"),
        (json.dumps(pad_data()), "size: 9x9\nrules: [sudoku]", "another size"),
        (json.dumps(pad_data()), "use: other.yaml", "not allowed here"),
        (json.dumps(pad_data()), "rules: [whisper: [r1c1 r1c2, red lines]]", "both cells and a description"),
        ("size: 4x4\nrules: [sudoku]", "rules: [sudoku]", "is for a link that holds a drawing"),
    ],
)
def test_bad_files(source, rules, cause):
    with pytest.raises(PuzzleError, match=cause):
        gridwright.load(source, rules=rules, files=False)


def said(document):
    """The clues, whichever way round each line or edge was typed."""
    return {
        (clue.rule, frozenset(clue.cells), *(x for x in clue.arguments.values() if isinstance(x, int)))
        for clue in program_of(document)[0].clues
    }


DRAWN = "thermo arrow between renban zipper cage white-dot black-dot difference x-pair greater-than quadruple odd even"
DRAWN += " sandwich counting-circles extra-region diagonals windoku"


@pytest.mark.parametrize(
    ("name", "tool"),
    [*product(DRAWN.split(), ["sudokupad", "penpa"]), ("little-killer", "penpa")],
)
def test_a_rule_takes_back_what_it_draws(name, tool):
    puzzle = gridwright.load(catalogue.find(name).example_file(), files=False)
    link = puzzle.export(tool, solution=False, force=True, time_limit=10).text
    back = read(link, rules=RulesFile(f"rules: [sudoku, {name}]"))
    assert (unread_of(back), said(back)) == ([], said(puzzle.document))


EVERY_KIND = pad_data(
    lines=[line("r1c1 r1c2", BLUE), line("r2c1 r2c2", "#0000ff"), line("r3c1 r3c2 r3c3", PINK), line("r3c2 r4c2", PINK),
           line("r6c1 r6c2", ORANGE), {"wayPoints": [[1, 4], [1, 5]], "color": "#000", "thickness": 6}],
    arrows=[arrow("r5c4 r5c5 r5c6")],
    underlays=[*fills("r4c4 r4c5", GREEN), shape("r6c1", fill=ORANGE, rim=ORANGE)],
    overlays=[shape("r1c4", rim=RED, text="12"), shape("r2c5 r2c6", 0.3, RED, rounded=False), label("r3c5", "↗"),
              shape("r3c5 r3c6 r4c5 r4c6", 0.6, text="1 2"), label("r6c5 r6c6", "="), label([0.5, -0.5], "A"),
              shape("r5c4")],
    cages=[cage("r5c1 r5c2", "7")],
)  # fmt: skip
EVERY_KIND["metadata"]["rules"] = "Thermometers and arrows are not what they seem."


def test_the_advice_for_each_group_takes_it():
    document = taken(EVERY_KIND, "anti-king")
    marks = [mark for item in document.unread for mark in item.marks]
    groups = [group for group in groups_of(marks) if group.look != "white circles"]  # the arrow takes that
    assert len(groups) == 14
    names = [f"rule_{letter}" for letter in "abcdefghijklmn"]
    drawn = "".join(f"{group.heading(name)}\n    pass\n" for group, name in zip(groups, names, strict=True))
    plain = "".join(f"def {name}({group.parameters}):\n    pass\n" for group, name in zip(groups, names, strict=True))
    typed = ", ".join(f"{name}: {group.look}" for group, name in zip(groups, names, strict=True))
    found = [
        clues(EVERY_KIND, rules, "define: |\n  " + define.replace("\n", "\n  "))
        for define, rules in ((drawn, ", ".join(names)), (plain, typed))
    ]
    assert found[0] == found[1] and len(found[0]) == len(groups)


def test_a_file_keeps_its_unread_marks_for_the_workbench():
    document = taken(EVERY_KIND, "anti-king")
    reopened = parse.read(write(document))
    assert (reopened.unread, reopened.decorations) == (document.unread, document.decorations)
    looks = [group.look for group in groups_of([mark for item in reopened.unread for mark in item.marks])]
    change = {"do": "give-rule", "group": looks.index("grey arrows"), "look": "grey arrows", "rule": "arrow"}
    given = changed(reopened, change)
    assert rules_of(given)["arrow"] == ["r5c4 r5c5 r5c6"] and len(given.unread) == len(reopened.unread) - 2
    assert len(given.decorations) == len(reopened.decorations) - 2 and "grey_arrow_1" not in given.marks
    green = {"group": looks.index("green cells"), "look": "green cells", "rule": "odd"}  # as their mark is named
    assert rules_of(changed(reopened, change | green))["odd"] == ["r4c4", "r4c5"]
    with pytest.raises(PuzzleError, match="'sandwich' does not fit the grey arrows"):
        changed(reopened, change | {"rule": "sandwich"})
    with pytest.raises(PuzzleError, match="no longer there"):
        changed(replace(reopened, unread=()), change)


def test_a_rule_can_be_about_the_givens():
    data = pad_data()
    data["cells"][0][0]["value"] = data["cells"][2][3]["value"] = 3
    assert clues(data, "maximum: givens, same-digit: also givens") == {
        "maximum": ["r1c1", "r3c4"],
        "same-digit": ["r1c1 r3c4"],
    }
    assert len(taken(data, "maximum: givens").givens) == 2


def test_an_argument_in_the_file_does_not_hide_a_number_in_the_link():
    document = taken(pad_data(cages=[cage("r1c1 r1c2"), cage("r2c1 r2c2", "4")]), "cage: {total: 9}")
    assert (rules_of(document)["cage"], unread_of(document)) == ({"r1c1 r1c2": "9"}, ["cage '4' at r2c1 r2c2"])


def test_the_workbench_offers_groups_for_a_penpa_sudoku_with_more_in_it():
    text = "size: 4x4\nrules: [sudoku, renban: r1c1 r1c2 r2c2]\ngivens: {r4c4: 2}"
    lines = list(decode(gridwright.load(text).export("penpa", solution=False, force=True).text).lines)
    lines[0] = ",".join(lines[0].split(",")[:15])  # without its rule text
    answer = perform(Job("import", {"text": encode(lines[:18]), "genre": "sudoku"}, None, 60))
    document = parse.read(answer["text"])
    assert (list(rules_of(document)), len(document.givens)) == (["sudoku"], 1)
    assert [(group["look"], group["cells"]) for group in unread_outline(document)["groups"]] == [
        ("purple lines", "r1c1 r1c2 r2c2")
    ]


def test_a_number_on_two_shapes_counts_once():
    data = pad_data(overlays=[shape("r1c1 r1c2", 0.4), shape("r1c1 r1c2", 0.36, text="3")])
    assert clues(data, "difference") == {"difference": {"r1c1 r1c2": 3}}
