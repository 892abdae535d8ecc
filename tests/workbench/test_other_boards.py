"""Setting and playing on hexagons, wrapped boards and several grids, and in layers other than digits."""

import re

import pytest
from checkout import ROOT

import gridwright
from gridwright.grid.tilings import HEX, SQUARE
from gridwright.puzzle.lines import Line
from gridwright.workbench.notation import mark_kind

BRIDGES = """size: 3x3
define: |
  def next_islands(c):
      return [(ray(c, move) & clued(isle))[0] for move in ORTHOGONAL]
  bridge = links(next_islands, over=clued(isle), most=2)
  @draw("circle", "white", text="{n}")
  def isle(c: Cell, n: int):
      "A number counts the bridges of its island."
      assert len(bridge[c]) == n
rules: [isle: {r1c1: 2, r1c3: 3, r3c3: 1}]
"""
MIRRORS = """size: 1x3
define: |
  mirror = unknown(["/", "\\\\"], per=grid)
  def zigzag():
      "Neighbours lean opposite ways."
      for a, b in edges:
          assert mirror[a] != mirror[b]
rules: [zigzag]
"""
DIAGONALS = """size: 2x3
define: |
  trail = path(KING)
  def zigzag():
      "The trail visits three cells."
      assert trail == [r1c1, r2c2, r1c3]
rules: [zigzag]
"""
RING = "size: 1x4\nwrap: rows\nrules: [simple-loop]\n"
PEARLS = (ROOT / "tests/puzzles/on-the-lines.yaml").read_text()
EXAMPLES = {path.stem: path.read_text() for path in sorted((ROOT / "examples/boards").glob("*.yaml"))}
PUZZLES = EXAMPLES | {"bridges": BRIDGES, "diagonals": DIAGONALS, "mirrors": MIRRORS + "givens: {mirror: {r1c1: /}}\n"}


def marks_for(model, solution):
    """A solution as a player would write it."""
    marks = {}
    for name, tokens in solution.tokens.items():
        layer = model.layers[name]
        kind = mark_kind(model, layer)
        for place, token in tokens.items():
            if isinstance(layer, Line):
                ends = layer.ends(place, token)
                marks |= {f"{kind}:{place} {end}": "-=≡"[ends.count(end) - 1] for end in ends if place < end}
            elif kind != "border" and token != "." and name != "sizes" and place not in model.document.givens:
                marks[f"{kind}:{place}"] = f"{marks.get(f'{kind}:{place}', '')} {token}".strip()
    return marks


@pytest.mark.parametrize("name", PUZZLES)
def test_each_board_can_be_played_to_its_end(ask, name):
    puzzle = gridwright.load(text := PUZZLES[name])
    verdict = puzzle.solve()
    marks = marks_for(puzzle.model(), verdict.solution)
    assert ask("check", text=text, marks=marks) == {"solved": True, "broken": [], "code": verdict.code, "unread": False}
    assert not ask("check", text=text, marks=marks | {list(marks)[-1]: ""})["solved"]


@pytest.mark.parametrize(
    ("text", "mark", "value", "words"),
    [
        (RING, "line:r1c1 r1c4", "x", "the cross between r1c1 and r1c4"),
        (DIAGONALS, "line:r1c2 r2c1", "-", "the line between r1c2 and r2c1"),
        (BRIDGES, "line:r1c3 r3c3", "=", "the line between r1c3 and r3c3"),
        (PEARLS, "line:r0.5c0.5 r0.5c1.5", "x", "the cross between r0.5c0.5 and r0.5c1.5"),
    ],
    ids=["wrapped", "diagonal", "double", "corners"],
)
def test_a_wrong_link_is_named_and_marked(ask, text, mark, value, words):
    found = ask("hint", text=text, marks={mark: value})
    assert (found["text"], found["sides"]) == (f"No solution has {words}.", [mark])


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_new_title_leaves_the_board_as_it_is(ask, name):
    text = ask("edit", text=EXAMPLES[name], changes=[{"do": "details", "title": "Another"}])["text"]
    assert text == re.sub("title: .*", "title: Another", EXAMPLES[name])


def test_a_smaller_board_keeps_what_still_fits(ask):
    text = MIRRORS + "givens: {mirror: {r1c3: /}}\nfog-triggers: {r1c1: r1c2 r1c3}\ndecorations: [fill: r1c3]\n"
    found = ask("edit", text=text, changes=[{"do": "details", "size": "1x2"}])
    assert found["notice"].startswith("Removed: given, decoration.")
    assert found["outline"]["triggers"] == [[["r1c1"], ["r1c2"]]]
    change = {"do": "details", "size": "5x5"}
    assert "black-corner-pearl: r0.5c0.5" in ask("edit", text=PEARLS, changes=[change])["text"]


@pytest.mark.parametrize(
    ("board", "cells"), [("hexagons", 36), ("torus", 36), ("twins", 72), ("overlapping", 66), ("samurai", 156)]
)
def test_a_new_puzzle_can_have_any_board(ask, board, cells):
    text = ask("blank", size="6x6", board=board)["text"]
    assert len(gridwright.load(text).model().grid.cells) == cells


def test_a_clue_outside_the_grids_of_its_rule_gets_an_entry_of_its_own(ask):
    text = "grids: {a: r1c1 r4c4, b: r1c6 r4c9}\nrules:\n  - sudoku\n  - odd: r1c1\n    in: a\n"
    clues = [{"do": "clue", "rule": "odd", "arguments": {"c": cell}} for cell in ("r2c2", "r1c6")]
    outline = ask("edit", text=text, changes=clues)["outline"]
    kept = {clue["arguments"]["c"]: outline["entries"][clue["at"][0]]["grids"] for clue in outline["clues"][1:]}
    assert kept == {"r1c1": ("a",), "r2c2": ("a",), "r1c6": ()}


def use_tool(bench, text, name):
    bench.write(text)
    bench.press(name, within=".rules")


def test_clues_are_drawn_on_any_board(bench, expect):
    use_tool(bench, "size: 4x4\ntiling: hex\nrules: [fillomino, thermo: [], white-dot: []]", "Thermo")
    bench.tiling = HEX
    bench.drag("r1c1 r2c1 r3c2 r4c1")
    expect(bench.editor).to_have_value(re.compile(r"thermo:\W+r1c1 r2c1 r3c2 r4c1\W*\n"))
    bench.press("White dot")
    bench.click([(1.76, 1.08)])
    expect(bench.editor).to_have_value(re.compile(r"white-dot:\W+r2c2 r1c2\W*\n"))
    bench.tiling = SQUARE

    use_tool(bench, "size: 4x4\nwrap: both\nrules: [sudoku, thermo: [], white-dot: []]", "Thermo")
    bench.drag("r2c3 r2c5")
    expect(bench.editor).to_have_value(re.compile(r"thermo:\W+r2c3 r2c4 r2c1\W*\n"))
    bench.press("White dot")
    bench.click([(2.5, 0.05)])
    expect(bench.editor).to_have_value(re.compile(r"white-dot:\W+r1c3 r4c3\W*\n"))
    bench.click([(2.5, 3.95)], button="right")
    bench.has_entry("white-dot: []")

    use_tool(bench, "size: 4x9\ngrids: {a: r1c1 r4c4, b: r1c6 r4c9}\nrules: [sudoku, x-sum: []]", "X sum")
    bench.page.get_by_role("group", name="Only in").get_by_label("B").click()
    bench.click("r2c5")
    bench.type("5")
    expect(bench.editor).to_have_value(re.compile(r"x-sum: \{left r2: 5\}\s+in: \[?b"))
    bench.press("Holes")
    bench.click("r4c5")
    expect(bench.editor).to_have_value(re.compile("outside: r4c5"))

    use_tool(bench, "size: 2x2\nrules: [fence-loop, black-corner-pearl: []]", "Black corner pearl")
    bench.click("r0.5c0.5")
    expect(bench.editor).to_have_value(re.compile(r"black-corner-pearl:\W+r0.5c0.5\W*\n"))


def test_symbols_decorations_and_triggers_are_set_by_pointing(bench, expect):
    use_tool(bench, MIRRORS, "Givens")
    bench.click("r1c1")
    bench.press("/")
    expect(bench.editor).to_have_value(re.compile(r"mirror: \{r1c1: \"?/"))
    assert bench.verdict() == "unique"

    bench.press("Decorations")
    bench.page.get_by_label("Kind").select_option("arrow")
    bench.drag("r0.5c1.5 r0.5c3.5")
    expect(bench.editor).to_have_value(re.compile("- arrow: r0.5c1.5 r0.5c2.5 r0.5c3.5"))
    bench.click("r0.5c2", button="right")
    expect(bench.editor).not_to_have_value(re.compile("arrow"))

    use_tool(bench, "size: 4x4\nrules: [sudoku]\ngivens: 1 2 3 . . 4 . . . . 4 . . . . 1", "Fog")
    bench.press("Triggers")
    bench.click("r1c4")
    bench.drag("r4c3 r4c4")
    expect(bench.editor).to_have_value(re.compile("r1c4: r4c3 r4c4"))
    bench.play()
    given = bench.page.locator(".play .picture text")
    expect(given).to_have_count(0)
    bench.click("r1c4")
    bench.type("4")
    expect(given).to_have_text(["1"])


def test_lines_and_symbols_are_played(bench, expect):
    def play(text):
        bench.write(text)
        bench.play()

    def finish():
        expect(bench.page.locator("dialog")).to_contain_text("Solved in")
        bench.press("Close")
        bench.press("Set")

    play(BRIDGES)
    for stroke in ("r1c1 r1c3", "r1c3 r1c1"):
        bench.drag(stroke)
    bench.keys("ArrowRight ArrowRight Shift+ArrowDown")
    finish()

    play(DIAGONALS)
    bench.drag("r1c1 r2c2")
    bench.keys("Shift+PageUp")
    finish()

    play(RING)
    bench.drag("r1c1 r1c5")
    finish()

    play("size: 1x2\ntiling: hex\nrules: [fence-loop, fence-sides: {r1c1: 6}]")
    bench.tiling = HEX
    bench.drag("r0.5c0.5 r0.5c1 r0.5c1.5 r1.5c1.5 r1.5c1 r1.5c0.5")
    bench.click("r1.5c0.5+r0.5c0.5")
    finish()
    bench.tiling = SQUARE

    play(PUZZLES["mirrors"])
    bench.click("r1c2")
    bench.type("\\")
    bench.click("r1c3")
    bench.press("/")
    finish()

    play("size: 1x1\ndigits: 1-2\nrules: [two-digit-cells]")
    bench.click("r1c1")
    bench.type("21")
    finish()
