"""ISS text as it arrives: links, compact formats, mistakes, and what cannot be read."""

import json
import random
import re
from itertools import product
from urllib.parse import quote

import pytest

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.errors import NOWHERE, PuzzleError
from gridwright.file.write import write
from gridwright.formats.iss import reader as iss
from gridwright.formats.iss.items import Item
from gridwright.formats.iss.patterns import compile_pattern
from gridwright.formats.read import read as read_input
from gridwright.grid.cells import Cell
from gridwright.questions.solve import solve

TEXT = ".Shape~6x6.Cage~7~R1C1~R1C2.Pair~Oj~_my%20rule~R2C1~R2C2.~R3C3_4"
SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/"


def rules(text):
    return [(entry.rule, entry.arguments) for entry in iss.read(text).rules]


@pytest.mark.parametrize(
    "text",
    [
        f"{SITE}?q={quote(TEXT)}",
        f"{SITE}index.html?debug=1&q={quote(TEXT).replace('~', '%7E')}&x=2#top",
        TEXT.replace(".", "\r\n.").replace("~R1C2", "\n  ~R1C2"),
        TEXT.replace(".Cage", "\n\n.Cage"),
        "\ufeff" + TEXT.replace("R1C1", "r1c1") + "\n",
    ],
)
def test_links_and_untidy_text_read_like_the_clean_text(text):
    assert write(read_input(text)) == write(iss.read(TEXT))


def test_comments_become_notes():
    assert iss.read(f"# By a friend. Enjoy\n{TEXT}").notes == "By a friend. Enjoy"


def test_the_file_is_what_a_setter_would_type():
    text = ".Thermo~R1C1~R1C2.Cage~7~R2C1~R2C2.Thermo~R3C1~R4C2.Skyscraper~R2~3~2.Cage~9~R5C5~R5C6.~R9C9_2_4_6_8"
    assert iss.read(text).define is None
    assert rules(text) == [
        ("sudoku", None),
        ("thermo", ["r1c1 r1c2", "r3c1 r4c2"]),
        ("cage", {"r2c1 r2c2": 7, "r5c5 r5c6": 9}),
        ("skyscraper", {"left r2": 3, "right r2": 2}),
        ("even", ["r9c9"]),
    ]


def test_rows_and_columns_past_nine_are_letters():
    assert iss.read(".Shape~16x16.~RaCg_12").givens == {Cell(10, 16): 12}


def test_a_range_pencilled_into_every_cell_becomes_the_digits():
    document = iss.read(".Shape~4x4~9.Replicate~__P.~R1C1_1_2_3_4.End")
    assert (document.digits, [entry.rule for entry in document.rules]) == ((), ["sudoku"])


def test_both_forms_of_killer():
    short = "3<" + "0" * 7 + "B" + "0" * 8 + "^" + "0" * 62
    long = "3x3:d:k:" + "".join(f"{({0: 768, 1: 768, 9: 2817, 18: 2817}).get(i, 0)}:" for i in range(81))
    cages = ("cage", {"r1c1 r1c2": 3, "r2c1 r3c1": 11})
    assert cages in rules(short)
    assert rules(long) == [("sudoku", None), ("rising-diagonal", None), ("falling-diagonal", None), cages]


def test_digits_then_a_jigsaw_layout():
    document = iss.read("1..............2" + "0001011122232333")
    assert document.givens == {Cell(1, 1): 1, Cell(4, 4): 2}
    assert "".join(document.regions[cell] for cell in document.grid.cells) == "AAABABBBCCCDCDDD"


def test_a_string_of_pencil_marks():
    text = "12.4....." + "..3......" + "123456789" * 79
    assert (rules(text)[1:], iss.read(text).givens) == ([("pencil-marks", {"r1c1": [1, 2, 4]})], {Cell(1, 2): 3})


def test_two_clues_in_one_place_are_both_kept():
    document = iss.read(".Sandwich~5~R3.Sandwich~9~R3")
    assert "ISS keeps the last" in document.notices[0].message
    assert solve(build(document), Budget(20)).status == "none"


@pytest.mark.parametrize(
    ("text", "dropped"),
    [
        (".Teleport~R1C1~R2C2", ".Teleport~R1C1~R2C2"),
        (".Or.~R1C1_1.Teleport~R1C1.End", ".Or"),
        (".StrictXV.Or.V~R1C1~R1C2.~R1C1_1.End", ".StrictXV"),
        (".ChaosConstruction.NoBoxes.~CC5_2", ".Given~CC5_2"),
        (".ChaosConstruction.NoBoxes.Pair~m~_~CC1~CC2", ".Pair~m~_~CC1~CC2"),
        (".Var~A~~4x4.ConnectedValues~VA~1", ".ConnectedValues~VA~1"),
    ],
)
def test_what_gets_no_meaning_is_listed_and_blocks_the_proof(text, dropped):
    document = iss.read(f".Shape~3x3.~R1C1_1~R1C2_2~R2C1_2{text}")
    assert [unread.text for unread in document.unread] == [dropped]
    assert solve(build(document), Budget(20)).status == "unknown"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (".Cage~x~R1C1", "'x' is not a whole number"),
        (".Cage~5", "names no cell"),
        (".Thermo~R1C1~RaC1", "no cell of this 9x9"),
        (".Thermo~R10C1", "past 9 are a-g"),
        (".~R1C1_10", "not among the digits 1-9"),
        (".Or.~R1C1_1", "has no .End"),
        (".End", "is open here"),
        (".Or.AntiKing.End", "cannot stand inside"),
        (".Shape~20x20", "1 to 16"),
        (".Shape~6x6.Shape~4x4", "says otherwise"),
        (".Jigsaw~0011", "the layout has 4 cells"),
        (".WhiteDot~R1C1~R2C2", "share an edge"),
        (".Quad~R9C9~1", "past the edge"),
        (".LittleKiller~5~R5C5", "no little killer"),
        (".Sandwich~5~R12", "a row or column"),
        (".NFA~SQ~_~R1C1", "cut short"),
        (".Regex~KDE~R1C1", "cannot be read"),
        (".Regex~LnsxMDAwfXsxMDAwfQ~R1C1", "more than 4096 states"),
        (".Var~A~~5000", "1000 cells"),
        (".ChaosArrow~R1C1", "needs .ChaosConstruction"),
        (".And" * 100, "nested more than"),
        (".Replicate~_____________H" * 5 + ".End" * 5, "more than 100,000"),
    ],
)
def test_a_mistake_names_its_line_and_cause(text, words):
    with pytest.raises(PuzzleError, match=re.escape(words)) as raised:
        iss.read(f".AntiKnight\n{text}")
    assert raised.value.line == 2


def test_a_name_in_the_text_stays_a_name():
    name = quote('"""\n{x} sum\\').replace(".", "%2E")
    document = iss.read(f".Shape~4x4.Var~A~{name}~2.Pair~Oj~_{name}~R1C1~R1C2~~R1C1~VA1")
    assert "{" not in document.define.text
    assert solve(build(document), Budget(20)).status == "multiple"


def test_custom_rules_with_like_names_stay_apart():
    names = ["a", "a", "a%202"]
    pairs = (f".Pair~{key}~_{name}~R1C1~VA" for key, name in zip(["Oj", "tWL", "-_P"], names, strict=True))
    document = iss.read(".Shape~4x4.Var~A" + "".join(pairs))
    assert len({entry.rule for entry in document.rules[1:]}) == document.define.text.count("assert ") == 3


def test_damaged_text_is_read_or_refused_in_words():
    whole = (
        ".Shape~4x4.Var~A~x~2x2.ChaosConstruction.ChaosArrow~R1C1~1~CC1~CC2~-~CC1~CC5.ChaosCount~R2C2.Quad~R1C1~2"
        ".Or.Sum~3_=_1_2~R1C1~VA1.Replicate~D.~R1C1_1_2.End.End.NFA~RNPsPw3jAA~_n~R1C1~-~VA2.Regex~MS4q~R3C1~R3C2"
        ".SameValues~2~R1C1~R2C3.PillArrow~2~R1C1~R1C2~R1C3.SumLine~5~R1C1~R1C2~R2C2~LOOP.ConnectedValues~VA~1~2"
        ".RegionSize~4.Windoku.XSum~R1~3~.LittleKiller~4~R1C2.EqualSum~R4C1~-~R4C2~R4C3.PairX~tWL~_~R1C1~R4C4"
    )
    pieces, chance, read = re.findall(r"[.~]|[^.~]+", whole), random.Random(1), 0
    for _ in range(400):
        damaged = list(pieces)
        damaged[chance.randrange(len(pieces))] = chance.choice(["", "0", "99999", "-", *pieces])
        try:
            read += bool(iss.read("".join(damaged)).rules)
        except PuzzleError as error:
            assert error.line == 1
    assert 0 < read < 400


def random_pattern(chance, depth):
    if depth == 0:
        return chance.choice(["1", "2", "3", ".", "[12]", "[^2]", "[2-3]", "()"])
    a, b = random_pattern(chance, depth - 1), random_pattern(chance, depth - 1)
    repeat = chance.choice(["*", "+", "?", "{2}", "{0}", "{1,}", "{2,}", "{0,2}", "{1,3}"])
    return chance.choice([a + b, f"({a}|{b})", f"({a}){repeat}", f"({a}){repeat}{b}"])


def test_patterns_match_what_python_matches():
    chance = random.Random(2)
    for pattern in (random_pattern(chance, 3) for _ in range(100)):
        machine = compile_pattern(Item("Regex", (), NOWHERE), pattern, (1, 2, 3))
        for word in (word for length in range(5) for word in product((1, 2, 3), repeat=length)):
            states = set(machine.starts)
            for digit in word:
                states = {target for state, symbol, target in machine.steps if symbol == digit and state in states}
            assert bool(states & set(machine.ends)) == bool(re.fullmatch(pattern, "".join(map(str, word)))), pattern


def test_every_puzzle_of_the_corpus_is_read_in_full(shared):
    for line in (shared / "corpus" / "iss.jsonl").read_text(encoding="utf-8").splitlines():
        puzzle = json.loads(line)
        document = read_input(puzzle["input"], files=False)
        assert (document.origin, document.unread) == ("iss", ()), puzzle["id"]
