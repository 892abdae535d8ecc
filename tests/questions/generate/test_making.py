"""New puzzles are unique, can be solved without trials, and keep to the options."""

import os
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations

import pytest
from checkout import ROOT

import gridwright
from gridwright.budget import Budget
from gridwright.errors import PuzzleError
from gridwright.file.rewrite import rewrite
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Unread
from gridwright.questions.generate import generate, search, wishes_of
from gridwright.questions.generate.starters import starter

SUDOKU = "size: 4x4\nrules:\n  - sudoku\n"
FIVE_BOXES = "size: 6x6\nrules:\n  - sudoku\n  - region-whispers: [r2c3 r2c4 r3c4 r3c3 r4c3 r5c3]"
OWN = """size: 4x4
define: |
  def spread(cells: Cells, n: int):
      "The largest digit of a cage is {n} more than its smallest."
      assert max(digit[cells]) - min(digit[cells]) == n
  def taller(view: Outside, n: int):
      "So many digits are larger than the first."
      assert sum(d > digit[view[0]] for d in digit[view]) == n
  def five(e: Edge):
      "Digits on a dot sum to 5."
      assert sum(digit[e]) == 5
  def climb(head: Cell, n: int):
      "A path of that many cells climbs from the clue."
      s = path()
      assert s[0] == head and len(s) == n and all(x < y for x, y in steps(digit[s]))
rules:
  - sudoku
"""
CIRCLES = """size: 5x5
marks: {circles: r1c1 r2c4 r4c2 r5c5}
rules:
  - deconstruction: {box: 2x2, count: 4}
  - one-per-box: circles
  - counts-touching-cells: circles
  - box-types: {names: [F, G, W], given: {r1c1: F, r2c4: G}}
  - antireplica
givens: {r1c1: 1}
"""


@pytest.fixture(autouse=True)
def one_attempt(monkeypatch):
    """Choosing among several attempts only costs time here."""
    monkeypatch.setattr(search, "_ATTEMPTS", 1)
    monkeypatch.setattr(search, "_LEAST_PATIENCE", 50_000)


def make(text, seed=1, budget=None, **options):
    return generate(gridwright.load(text).document, seed, wishes_of(**options), budget)


def made(text, seed=1, **options):
    result = make(text, seed, **options)
    assert result.status == "unique", result.reason
    assert gridwright.load(result.text).count(limit=2).count == 1
    assert options.get("minimal") or not result.finished or result.trials == 0
    return result


def clues(result, rule):
    return [clue for clue in result.model.clues if clue.rule == rule and not clue.absent]


@cache
def small_sudokus():
    grids = [[]]
    for r in range(4):
        grids = [
            [*grid, row]
            for grid in grids
            for row in permutations(range(1, 5))
            if all(a != b for above in grid for a, b in zip(above, row, strict=True))
            and (r % 2 == 0 or len({*row[:2], *grid[-1][:2]}) == 4)
        ]
    assert len(grids) == 288
    return grids


PLAIN = {
    "givens": lambda ds, args: ds == [args["digit"]],
    "cage": lambda ds, args: len(set(ds)) == len(ds) and sum(ds) == args["total"],
    "thermo": lambda ds, args: all(a < b for a, b in pairwise(ds)),
    "arrow": lambda ds, args: ds[0] == sum(ds[1:]),
    "greater-than": lambda ds, args: ds[0] > ds[1],
    "spread": lambda ds, args: max(ds) - min(ds) == args["n"],
    "taller": lambda ds, args: sum(d > ds[0] for d in ds) == args["n"],
    "quadruple": lambda ds, args: all(ds.count(d) >= args["wanted"].count(d) for d in args["wanted"]),
}


def plain_count(placed):
    def holds(clue, grid):
        return PLAIN[clue.rule]([grid[r - 1][k - 1] for r, k in clue.cells], clue.arguments)

    return sum(all(holds(clue, grid) for clue in placed) for grid in small_sudokus())


@pytest.mark.parametrize("rule", list(PLAIN))
@pytest.mark.parametrize("minimal", [False, True])
def test_plain_python_finds_one_solution_and_if_asked_no_spare_clue(rule, minimal):
    place = [rule] if rule in ("cage", "taller", "greater-than") else [rule, "givens"]
    result = made(OWN, 1 + minimal, place=place, minimal=minimal)
    placed = [clue for clue in result.model.clues if clue.rule != "sudoku"]
    assert clues(result, rule) and result.clues == len(placed)
    assert plain_count(placed) == 1
    for clue in placed if minimal else ():
        last = clue.rule == rule and len(clues(result, rule)) == 1
        assert last or plain_count([other for other in placed if other is not clue]) > 1


def test_all_given_marks_every_place():
    result = made(OWN + "  - five: [r1c1 r1c2]\n    all-given: true\ngivens: {r1c1: 1}")
    rows = [[int(token) for token in row.split()] for row in result.solution["digits"]]
    fives = [edge for edge in result.model.grid.edges if sum(rows[r - 1][k - 1] for r, k in edge) == 5]
    assert sorted(tuple(sorted(clue.cells)) for clue in clues(result, "five")) == sorted(fives)


def test_a_clue_with_an_unknown_of_its_own():
    assert clues(made(OWN + "  - climb: {r1c1: 4}\ngivens: {r1c1: 1}"), "climb")


def test_hidden_values_that_look_alike_are_told_apart():
    own = "define: |\n  key = [unknown(range(4)) for x in range(3)]\n  def code():\n"
    own += "      assert [k + 1 for k in key] == digit[[r1c1, r1c2, r1c3]]\n"
    assert made(f"size: 4x4\n{own}rules: [sudoku, code]").clues


def test_a_copied_clue_keeps_its_place_outside_the_grid():
    own = "define: |\n  def echo(view: Outside, c: Cell):\n      assert digit[view[0]] == digit[c]\n"
    result = made(f"size: 4x4\n{own}rules: [sudoku, echo: {{view: top c1, c: r2c3}}]")
    assert all(clue.arguments["view"].first.row == 1 for clue in clues(result, "echo"))


SPELT = """size: 4x4
define: |
  key = [unknown(range(1, 30)) for letter in range(3)]
  def spelt(view: Outside, word: list[list[str]]):
      "The letters spell the first digits. Different letters are different digits."
      assert distinct(key)
      assert all(digit[c] == key[index(["A", "B", "C"], letters[0])] for c, letters in zip(view, word))
rules:
  - sudoku
  - spelt: {left r1: [[A], [B], [C]]}
"""


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_solution_is_changed_to_fit_a_clue_whose_words_can_only_be_copied(seed):
    made = gridwright.load(SPELT).generate(seed)
    assert (made.status, made.trials) == ("unique", 0)
    assert any(entry.rule == "spelt" and entry.arguments for entry in made.document.rules)


def test_a_negative_rule_spares_the_new_dots():
    text = SUDOKU + "  - white-dot: [r1c1 r1c2]\n  - nonconsecutive: [r1c1 r1c2]\ngivens: {r1c1: 1}"
    result = made(text)
    dots = {frozenset(clue.cells) for clue in clues(result, "white-dot")}
    assert dots and dots == set(map(frozenset, clues(result, "nonconsecutive")[0].arguments["exempt"]))


@pytest.mark.parametrize(
    "rules",
    [
        "slitherlink, loop-sides",
        "masyu, white-pearl, black-pearl",
        "tapa, tapa-clue",
        "nurikabe, numbered-islands, island",
        "shikaku, group-size",
        "akari, bulbs-beside",
        "yajilin, shaded-up, shaded-left",
        "latin, skyscraper",
    ],
)
def test_pencil_genres(rules):
    result = made(f"size: 5x5\nrules: [{rules}]")
    assert result.clues and not result.document.givens


def test_regions_are_the_only_clue_of_a_star_battle():
    text = "size: 5x5\nregions: |\n  AABBB\n  ACCBB\n  ACDDB\n  EEEDB\n  EEEEB\nrules: [star-battle]"
    result = made(text)
    assert len(result.model.outlines) == 5 and result.document.regions != gridwright.load(text).document.regions


def test_one_whisper_line_is_drawn_in_the_syntax_of_the_rulesets():
    result = made(starter("region-whispers"))
    (line,) = clues(result, "region-whispers")
    (stroke,) = line.arguments["strokes"]
    assert len(set(stroke)) == len(stroke) >= 6 and all(a.touches(b) for a, b in pairwise(stroke))
    assert result.document.rules[1].arguments == [" ".join(map(str, stroke))]
    assert (result.document.code, result.document.answer) == ("row 1", ("digits",))
    assert "Sudokujoker" in result.document.notes


def test_a_mark_that_two_rules_read_is_drawn_with_its_types():
    result = made(CIRCLES)
    circles = result.document.marks["circles"]
    assert len(circles) == 4 and [entry.arguments for entry in result.document.rules[1:3]] == ["circles"] * 2
    assert {cell for cell, _ in clues(result, "box-types")[0].arguments["given"]} <= set(circles)


def test_trichroma_gets_new_regions_that_can_be_split():
    result = made(starter("trichroma"), size="4x5")
    assert all(len(region) >= 6 for region in result.model.outlines) and result.document.code == "row 4"


def test_sized_arguments_follow_the_grid():
    result = made("size: 11x11\nrules:\n  - deconstruction: {box: 3x3, count: 9}", size=(5, 5))
    assert dict(result.document.rules[0].arguments) == {"box": "2x2", "count": "4"}
    assert "scaled" in result.notes[0]


def test_keep_leaves_clues_and_comments_alone():
    text = SUDOKU + "  - thermo: r1c1 r1c2  # mine\n  - cage: {r4c3 r4c4: 5}\ngivens: {r2c2: 4}\n"
    before, result = gridwright.load(text).document, made(text, keep=True)
    assert result.document.givens[Cell(2, 2)] == 4
    assert all(entry[:2] in [new[:2] for new in result.document.rules] for entry in before.rules)
    assert "  - thermo: r1c1 r1c2  # mine\n" in rewrite(text, result.document)


def test_keep_adds_nothing_to_a_finished_puzzle():
    text = starter("region-whispers")
    assert rewrite(text, made(text, keep=True).document) == text


def test_keep_completes_a_half_drawn_mark():
    result = made(CIRCLES.replace("r1c1 r2c4 r4c2 r5c5", "r1c1 r2c4"), keep=True)
    assert result.document.marks["circles"][:2] == (Cell(1, 1), Cell(2, 4))
    assert len(result.document.marks["circles"]) == 4


def test_a_layout_stays_unless_it_is_named():
    text = starter("region-whispers")
    assert made(text, place="givens").document.rules[1][:2] == gridwright.load(text).document.rules[1][:2]


@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        ("rotational", lambda r, k: (7 - r, 7 - k)),
        ("quarter", lambda r, k: (k, 7 - r)),
        ("mirror", lambda r, k: (r, 7 - k)),
        ("flip", lambda r, k: (7 - r, k)),
        ("diagonal", lambda r, k: (k, r)),
    ],
)
def test_symmetry(symmetry, image):
    result = made(SUDOKU, size="6x6", place="cage,givens", symmetry=symmetry)
    places = {(clue.rule, frozenset(clue.cells)) for clue in result.model.clues}
    assert places == {(rule, frozenset(Cell(*image(*cell)) for cell in cells)) for rule, cells in places}


@pytest.mark.parametrize("cap", [0, 1])
def test_the_cap_on_givens(cap):
    assert len(made(SUDOKU + "  - cage\ngivens: {r1c1: 1}", givens=cap).document.givens) <= cap


def test_a_tight_cap_is_reached():
    assert len(made(SUDOKU, size="6x6", givens=9).document.givens) <= 9


@pytest.mark.parametrize(("difficulty", "stars"), [("easy", {1, 2}), (None, {2, 3}), ("medium", {3})])
def test_the_difficulty_is_the_one_asked_for_as_explain_judges_it(monkeypatch, difficulty, stars):
    monkeypatch.setattr(search, "_ATTEMPTS", 12)
    result = made(SUDOKU, size="6x6", place="cage", difficulty=difficulty)
    path = gridwright.load(result.text).explain()
    assert (result.difficulty, result.stars, result.trials) == (path.difficulty, path.stars, 0) and path.stars in stars


def test_every_rule_is_used_by_some_step(monkeypatch):
    monkeypatch.setattr(search, "_ATTEMPTS", 12)
    result = made(SUDOKU + "  - anti-knight\n  - thermo\n  - white-dot\ngivens: {r1c1: 1}", size="6x6")
    used = {clue.rule for step in gridwright.load(result.text).explain().steps for clue in step.uses}
    assert used >= {"sudoku", "anti-knight", "thermo", "white-dot"}


def test_a_chosen_solution_is_kept():
    rows = ["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 1"]
    assert list(made(SUDOKU, place="cage", solution={"digits": rows}).solution["digits"]) == rows
    assert made(SUDOKU, solution={"digits": ["4 3 2 1", *["? ? ? ?"] * 3]}).solution["digits"][0] == "4 3 2 1"
    assert "chosen solution" in make(SUDOKU, solution={"digits": ["1 1 ? ?", *["? ? ? ?"] * 3]}).reason


@pytest.mark.parametrize("cell", [Cell(1, 1), Cell(6, 6)])
def test_the_break_in_is_where_it_is_asked_for(monkeypatch, cell):
    monkeypatch.setattr(search, "_ATTEMPTS", 12)
    monkeypatch.setattr(search, "_DULL_TAIL", 1)
    path = gridwright.load(made(SUDOKU, size="6x6", place="cage", break_in=str(cell)).text).explain()
    assert any(abs(r - cell.row) + abs(k - cell.col) <= 1 for r, k in path.steps[path.break_in].cells)


def test_the_mix_of_kinds():
    many, few = (made(SUDOKU, size="6x6", place=f"cage:{n},greater-than:{10 - n}") for n in (9, 1))
    assert len(clues(many, "cage")) > len(clues(many, "greater-than")) > 0
    assert len(clues(few, "greater-than")) > len(clues(few, "cage")) > 0


def test_fog_leads_the_solver_on():
    result = made("size: 6x6\nrules: [sudoku, cage]\nfog: r1c1 r1c2 r2c1 r2c2", break_in="r6c1")
    assert Cell(6, 1) in result.document.fog and len(result.document.fog) < 10
    assert gridwright.load(result.text).explain().solved


MIRRORS = """size: 3x3
define: |
  mirror = unknown(["up", "down"], per=grid)
  def mixed():
      for line in rows + columns:
          assert not same(mirror[line])
rules: [mixed]
"""


def test_a_layer_of_ones_own_gets_givens():
    result = made(MIRRORS)
    assert {fact.layer for fact in result.document.layer_givens} == {"mirror"} and result.clues < 9


@pytest.mark.parametrize("name", ["torus", "on-the-lines", "outside-cells", "two-digits"])
def test_a_board_stays_and_gets_new_clues(name):
    before = gridwright.load(ROOT / f"examples/boards/{name}.yaml").document
    after = generate(before, 77).document
    assert after.grid == before.grid and after.rules != before.rules


def test_lines_among_hexagons_are_symmetric_and_unbroken():
    text = "size: 4x4\ntiling: hex\ndigits: 1-6\nrules: [latin, thermo]"
    result = made(text, place="thermo,givens", symmetry="rotational")
    lines = {clue.cells for clue in clues(result, "thermo")}
    assert lines == {tuple(Cell(5 - r, 5 - k) for r, k in line) for line in lines}
    assert all(result.model.grid.touch(a, b) for line in lines for a, b in pairwise(line))
    with pytest.raises(PuzzleError, match="does not have the symmetry"):
        make(text, symmetry="quarter")


def test_clues_stay_in_the_grid_that_they_are_kept_to():
    grids = "grids: {upper: r1c1 r4c4, lower: r3c3 r6c6}\n"
    result = made(grids + "rules:\n  - sudoku\n  - cage: {r5c5 r5c6: 3}\n    in: lower\ngivens: {r1c1: 1}")
    assert all(clue.grids == ("lower",) and min(map(min, clue.cells)) >= 3 for clue in clues(result, "cage"))


def test_progress_tells_how_far_the_path_has_come():
    heard = []
    budget = Fuse("never")
    budget.check = lambda doing=None: heard.append(doing or "")
    made(SUDOKU, budget=budget)
    reached = [int(doing.split()[-4]) for doing in heard if "has reached" in doing]
    assert reached[0] == 0 and reached[-1] == 16 and len(set(reached)) > 2


def test_rules_that_allow_no_grid():
    assert make(FIVE_BOXES, keep=True).reason == "The rules and the clues that are kept allow no 6x6 grid."
    assert make(SUDOKU + "  - anti-king").as_json()["message"] == "The rules allow no 4x4 grid."


def test_clues_that_can_never_make_it_unique(monkeypatch):
    monkeypatch.setattr(search, "_PERSIST", 1)
    result = make("size: 4x4\nrules: [cave]", givens=0)
    assert (result.status, result.document) == ("none", None) and "several solutions" in result.reason
    assert "so few givens" in make(SUDOKU, givens=2).reason
    assert "givens were added" in made(SUDOKU + "  - white-dot").notes[0]


@pytest.mark.parametrize(
    ("kind", "exchange"), [("renban", "1 with 6, 2 with 5 and so on"), ("white-dot", "1 with 6"), ("odd", "1 with 3")]
)
def test_digits_that_no_clue_tells_apart_are_named(kind, exchange):
    result = make("size: 6x6\nrules: [sudoku]", place=kind)
    assert result.status == "none" and f"swapping {exchange}" in result.reason


def test_marks_that_a_file_draws_paths_from_stay():
    own = "define: |\n  legs = [path() for h in heads]\n  def walk():\n      for leg, h in zip(legs, heads):\n"
    own += "          assert leg[0] == h and len(leg) == 2 and digit[leg[1]] == 1\n"
    result = make(f"size: 4x4\nmarks: {{heads: r1c1}}\n{own}rules: [sudoku, walk]")
    assert result.document.marks == {"heads": (Cell(1, 1),)}


def test_the_heads_of_snakes_stay():
    rules = SUDOKU + "  - snakes: {heads: r1c1 r4c4, length: 4}\n  - rising-snakes"
    assert "r1c1 r4c4" in make(rules).text


class Fuse(Budget):
    """Runs out when it hears of some work, as if Ctrl-C were pressed then."""

    def __init__(self, words):
        super().__init__()
        self.words = words

    def check(self, doing=None):
        if doing and self.words in doing:
            self.cancel()
        super().check(doing)


@pytest.mark.parametrize("words", ["removing spare", "judging"])
def test_the_best_so_far_outlives_the_time(words):
    assert made(SUDOKU + "  - thermo\ngivens: {r1c1: 1}", budget=Fuse(words)).finished is False


def test_a_long_search_has_a_proved_puzzle_in_hand_for_ctrl_c(monkeypatch):
    monkeypatch.setattr("gridwright.budget.OVERTIME", 0)
    assert not made(SUDOKU, budget=Fuse("removing spare")).finished


def test_no_puzzle_is_claimed_before_there_is_one():
    assert make(SUDOKU, budget=Fuse("has reached")).status == make(SUDOKU, budget=Budget(0)).status == "unknown"


def test_a_seed_gives_one_file_in_every_process():
    program = (
        "import sys, gridwright\n"
        "from gridwright.questions.generate import search\n"
        "search._ATTEMPTS = 1\n"
        "print(gridwright.load(sys.argv[1]).generate(3).text)"
    )
    texts = {
        subprocess.check_output([sys.executable, "-c", program, CIRCLES], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in ("1", "2")
    }
    assert len(texts) == 1
    assert make(SUDOKU, 1).text == make(SUDOKU, 1, budget=Budget(600)).text
    assert make(SUDOKU, 1).document.givens != make(SUDOKU, 2).document.givens


def test_a_new_puzzle_keeps_the_title_but_does_not_pass_for_the_authors():
    document = made("title: Tiny\nauthor: Someone\n" + SUDOKU).document
    assert (document.title, document.author) == (
        "Tiny",
        "",
    ) and "under the rules of 'Tiny' by Someone" in document.notes


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": "big"}, "not a size"),
        ({"size": (65, 2)}, "from 1 to 64"),
        ({"size": "6x6", "keep": True}, "cannot change its size"),
        ({"place": "thermos"}, "Did you mean 'thermo'"),
        ({"place": "anti-knight"}, "not a clue"),
        ({"place": "regions"}, "no regions"),
        ({"symmetry": "rotatoinal"}, "Did you mean 'rotational'"),
        ({"symmetry": "quarter", "size": "4x6"}, "square grid"),
        ({"difficulty": "brutal"}, "easy, medium or hard"),
        ({"givens": -1}, "negative"),
        ({"place": "cage:many"}, "share of the clues"),
        ({"place": "mirror-givens"}, "can have no mirror-givens"),
        ({"break_in": "middle"}, "not a cell"),
        ({"break_in": "r5c1"}, "not a cell of the 4x4"),
        ({"minimal": True, "difficulty": "easy"}, "cannot be given a difficulty"),
        ({"solution": {"shading": ["# . . ."] * 4}}, "has none"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(PuzzleError, match=words):
        make(SUDOKU, **options)


def test_an_import_with_unread_rules_is_refused():
    with pytest.raises(PuzzleError, match="Not all"):
        generate(replace(gridwright.load(SUDOKU).document, unread=(Unread("a blue line", "no rule"),)))
