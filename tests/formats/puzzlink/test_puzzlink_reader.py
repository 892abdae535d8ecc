"""Reading puzz.link addresses. The puzzles here were made up for their clues, and need not have a solution."""

import json
import random

import pytest

from gridwright.errors import PuzzleError
from gridwright.formats.puzzlink.layouts import LAYOUTS
from gridwright.formats.puzzlink.reader import read
from gridwright.formats.read import read as read_any
from gridwright.grid.cells import Cell

SITE = "https://puzz.link/p?"
VECTOR = "nurikabe/5/4/3h-10.t+12c"


def rules(query):
    return [entry[:2] for entry in read(SITE + query).rules if entry.rule != "some-shaded"]


@pytest.mark.parametrize(
    "address",
    [
        SITE + VECTOR,
        f"http://pzv.jp/p.html?{VECTOR}",
        f"https://pzprxs.vercel.app/p?{VECTOR}",
        f"puzz.link/p?{VECTOR}/",
        f"{SITE}type=editor&{VECTOR}&fbclid=x",
        SITE + VECTOR.replace("/", "_edit/", 1),
        SITE + VECTOR.replace("/", "%2F").replace("+", "%2B"),
        f"  {SITE}{VECTOR}%22\n",
        VECTOR,
    ],
)
def test_spellings_of_one_address(address):
    document = read_any(address, files=False)
    assert (str(document.grid), document.unread, document.notices) == ("4x5", (), ())
    assert document.rules[-1][:2] == ("island", {"r1c1": 3, "r1c4": 16, "r1c5": "?", "r4c5": 300})


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("lightup/3/2/.6b", [("akari", ["r1c1"]), ("bulbs-beside", {"r1c2": 1, "r2c1": 1})]),
        (
            "slither/f/3/2/.dh",
            [("slitherlink", None), ("loop-sides", {"r1c1": "?", "r1c2": 3}), ("loop-every-corner", None)],
        ),
        ("pearl/2/2/f9", [("masyu", None), ("white-pearl", ["r1c1", "r2c2"]), ("black-pearl", ["r1c2"])]),
        ("nurimisaki/2/2/2h.", [("nurimisaki", None), ("cape", {"r1c1": 2}), ("cape", ["r2c2"])]),
        (
            "tapa/2/2/9a1b1.",
            [("tapa", None), ("tapa-clue", {"r1c1": [1] * 4, "r1c2": ["?", 1], "r2c1": ["?", "?", 1], "r2c2": ["?"]})],
        ),
        (
            "yajirin/b/2/2/0.a4.610",
            [("yajilin", ["r1c1"]), ("shaded-right", {"r2c1": "?"}), ("shaded-up", {"r2c2": 16})],
        ),
        (
            "pentominous/2/2/0bh8g",
            [
                ("pentominous", None),
                ("pentomino", {"r1c1": "F", "r1c2": "Z"}),
                ("group-border", ["r2c1 r2c2", "r1c1 r2c1"]),
            ],
        ),
        ("building/2/2/1g2j.", [("latin", None), ("skyscraper", {"top c1": 1, "bottom c1": 2, "right r2": "?"})]),
        ("heyawake/2/2/g01", [("heyawake", ["r1c1 r1c2"]), ("room-count", {"r1c1": 1})]),
        ("starbattle/2/2/12/o0", [("star-battle", 12)]),
    ],
)
def test_clues(query, expected):
    assert rules(query) == expected


def test_kakuro_sums_stand_in_holes_and_outside():
    document = read(SITE + "kakuro/2/2/3Am74")
    assert document.grid.holes == {Cell(1, 1)}
    assert [entry.arguments for entry in document.rules[1:]] == [{"r2c1": 3, "r1c2": 7}, {"r1c2": 20, "r2c1": 4}]


def test_borders_make_regions():
    assert list(read(SITE + "lits/3/2/k0").regions.values()) == list("ABBABB")


def test_hitori_numbers_may_pass_the_side():
    document = read(SITE + "hitori/2/2/a.@-10")
    assert (document.givens, document.digits) == ({Cell(1, 1): 10, Cell(2, 2): 36}, (10, 36))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("slalom/5/5/000", "genre 'slalom'"),
        ("hidato/5/5/000", "genre 'hidato'"),
        ("nurikabe", "no size"),
        ("nurikabe/65/4/", "4x65"),
        ("nurikabe/0/4/", "4x0"),
        ("nurikabe/5/4/3!", "'!' does not belong at position 2"),
        ("nurikabe/5/4/3-1", "stops short"),
        ("lits/5/5/00", "stops short"),
        ("tapa/2/2/fz", "does not belong"),
        ("kakuro/1/1/.", "no cells"),
        ("pzprv3/lits/2/2", "saved game"),
    ],
)
def test_refusals(query, words):
    with pytest.raises(PuzzleError, match=words):
        read(SITE + query)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("cave/v:/2/2/2i", "v:"),
        ("cave/v:pairs/2/2/2i", "v:pairs"),
        ("cave/x/2/2/2i", "the flag 'x'"),
        ("cave/2/2/2i55", "'55'"),
        ("yajilin/2/2/03c", "number 3 at r1c1"),
    ],
)
def test_what_gets_no_meaning_is_unread(query, text):
    assert [unread.text for unread in read(SITE + query).unread] == [text]


def test_an_address_that_ends_early_warns():
    assert "ends before" in read(SITE + "cave/5/5/3").notices[0].message


def test_any_body_reads_or_is_refused():
    chance, opened = random.Random(1), 0
    for _ in range(3000):
        body = "".join(chance.choices("0123456789abcghkzAZ.-+=%/", k=chance.randrange(12)))
        try:
            opened += bool(read(f"{SITE}{chance.choice(list(LAYOUTS))}/3/2/{body}").rules)
        except PuzzleError as error:
            assert "puzz" in str(error)
    assert opened > 500


def test_the_corpus_opens_with_nothing_unread(shared):
    puzzles = map(json.loads, (shared / "corpus/puzzlink.jsonl").read_text().splitlines())
    assert [puzzle["id"] for puzzle in puzzles if read(puzzle["url"]).unread] == []


def test_the_sites_own_ways():
    site = "https://puzz.link/p?"
    assert read(site + "cave/2/2/3i").rules[-1].rule == "some-shaded"
    assert list(read(site + "hitori/3/3/123231%2b").givens.values()) == [1, 2, 3, 2, 3, 1, 2, 11]
    eight = read(site + "sudoku/8/8/1p1zzr")
    assert [entry.rule for entry in eight.rules] == ["latin", "distinct-regions"]
    assert len(set(eight.regions.values())) == 16
