"""Reading the drawing in a Penpa+ link as a puzzle."""

import base64
import json
import random
import zlib
from itertools import pairwise

import pytest

from gridwright.errors import PuzzleError
from gridwright.formats.genres import find_genre
from gridwright.formats.penpa import envelope
from gridwright.formats.penpa.points import Numbering
from gridwright.formats.penpa.reader import fitting_genres, read
from gridwright.grid.cells import Cell

POINTS = Numbering(6, 6, 1, 1)  # a 4x4 grid with a margin all round


def at(row, col, spot="centre"):
    return POINTS.number(Cell(row, col), spot)


def between(*points):
    return ",".join(map(str, sorted(points)))


def link(tags=(), *, kind="square", words="", without=(), answer=None, **things):
    active = [0] + [at(r, k) for r in range(1, 5) for k in range(1, 5) if (r, k) not in without]
    header = f"{kind},6,6,38,0,1,1,266,266,0,0,0,0,0,0,Title: One%2C two,Author: A,,{words},OFF,false"
    steps = json.dumps([b - a for a, b in pairwise(active)])
    return envelope.encode(
        [header, "[1,1,1,1]", "", json.dumps(things), "", steps, *[""] * 11, json.dumps(tags)], answer
    )


def rules(tag, **things):
    document = read(link([tag], **things))
    assert document.unread == ()
    return [entry[:2] for entry in document.rules]


def number(text, style=1, mode="1"):
    return [text, style, mode]


DOWN_THE_MIDDLE = {between(at(r, 2, "vertex"), at(r + 1, 2, "vertex")): 2 for r in range(4)}


def test_words_and_holes():
    document = read(link(["cave"], words="Shade%2C <b>please</b>.%2DA %2Eamp; B", without=[(2, 3)]))
    assert (document.title, document.author, document.notes) == ("One, two", "A", "Shade, please.\nA & B")
    assert (str(document.grid), document.grid.holes) == ("4x4", {Cell(2, 3)})


def test_numbers_in_circles():
    numbers = {at(1, 1): number(3, 6), at(2, 2): number(" ", 6)}
    assert rules("kuromasu", number=numbers)[1:] == [("sight-count", {"r1c1": 3, "r2c2": "?"})]
    assert rules("nurimisaki", number=numbers)[1:] == [("cape", {"r1c1": 3}), ("cape", ["r2c2"])]


def test_akari_walls():
    found = rules("akari", surface={at(1, 1): 4, at(2, 2): 4}, number={at(2, 2): number("1", 4)})
    assert found == [("akari", ["r1c1"]), ("bulbs-beside", {"r2c2": 1})]


def test_yajilin_arrows_in_both_styles():
    found = rules(
        "yajilin",
        surface={at(1, 1): 3, at(4, 4): 3},
        number={at(1, 1): number("2_3", 1, "2"), at(2, 2): number("1")},
        symbol={at(2, 2): [[0, 0, 0, 0, 0, 0, 1, 0], "arrow_fouredge_B", 2]},
    )
    assert found == [("yajilin", ["r4c4"]), ("shaded-down", {"r1c1": 2}), ("shaded-right", {"r2c2": 1})]


def test_tapa_pearls_and_skyscrapers():
    assert rules("tapa", number={at(2, 2): number("1?", 1, "4")})[1] == ("tapa-clue", {"r2c2": [1, "?"]})
    pearls = {at(1, 1): [2, "circle_L", 1], at(1, 3): [8, "circle_M", 1]}
    assert rules("masyu", symbol=pearls)[1:] == [("black-pearl", ["r1c1"]), ("white-pearl", ["r1c3"])]
    outside = {at(0, 2): number(2), at(3, 5): number(4)}
    assert rules("skyscrapers", number=outside)[1] == ("skyscraper", {"top c2": 2, "right r3": 4})


def test_star_battle_needs_its_number_of_stars():
    count = {"number": {at(0, 3): number("2")}, "symbol": {at(0, 4): [2, "star", 2]}}
    assert rules("starbattle", lineE=DOWN_THE_MIDDLE, **count) == [("star-battle", 2)]
    document = read(link(["starbattle"], lineE=DOWN_THE_MIDDLE))
    assert "".join(document.regions[c] for c in document.grid.rows[3]) == "AABB"
    assert document.unread[0].text == "the number of stars"


def test_kakuro_loses_its_black_frame():
    black = {at(r, k): [1, "kakuro", 2] for r in range(1, 5) for k in range(1, 5) if r == 1 or k == 1 or r == k == 2}
    sums = {at(2, 2, "top-right"): ["3", 4], at(1, 4, "bottom-left"): ["7", 4]}
    document = read(link(["kakuro"], symbol=black, numberS=sums))
    assert (str(document.grid), document.grid.holes, document.unread) == ("3x3", {Cell(1, 1)}, ())
    assert [entry[:2] for entry in document.rules[1:]] == [("sum-across", {"r1c2": 3}), ("sum-down", {"r1c3": 7})]


def test_a_cage_is_read_from_its_dashes():
    corners = [(1, "top-left"), (1, "top-right"), (2, "top-left"), (2, "top-right"), (2, "bottom-right")]
    corners += [(2, "bottom-left"), (1, "bottom-right"), (1, "bottom-left"), (1, "top-left")]
    dashes = {between(at(1, *a), at(1, *b)): 10 for a, b in pairwise(corners)}
    found = rules("killer", cage=dashes, numberS={at(1, 1, "top-left"): [" 5", 1]}, thermo=[[at(3, 1), at(3, 2)], []])
    assert found[1:] == [("cage", {"r1c1 r1c2": 5}), ("thermo", ["r3c1 r3c2"])]
    dashes.popitem()
    assert read(link(["killer"], cage=dashes)).unread[0].text.startswith("open cage")


def test_without_a_genre_everything_is_unread_and_kept():
    line = {between(at(3, 1), at(3, 2)): 3, between(at(3, 2), at(4, 2)): 3}
    document = read(link(["noconflict"], number={at(1, 1): number(3), at(1, 2): number(3)}, line=line))
    assert document.rules == ()
    assert [unread.text for unread in document.unread] == [
        "the rules",
        "number 3 at r1c1, r1c2",
        "line at r3c1 r3c2 r4c2",
    ]
    assert {name: len(cells) for name, cells in document.marks.items()} == {"drawn_number_3": 2, "drawn_line_1": 3}


@pytest.mark.parametrize(
    "things",
    [
        {"surface": {at(1, 1): 4}},
        {"number": {at(1, 1): number("A")}},
        {"number": {at(0, 1): number("3")}},
        {"number": {at(1, 1, "right-edge"): number("3")}},
        {"numberS": {at(1, 1, "top-right"): ["3", 1]}},
        {"symbol": {at(1, 1): [1, "tents", 1]}},
        {"lineE": DOWN_THE_MIDDLE},
        {"wall": {between(at(1, 1, "bottom-edge"), at(2, 1, "bottom-edge")): 2}},
        {"polygon": [[at(1, 1), at(2, 2)]]},
        {"killercages": [[at(1, 1)]]},
        {"novelty": {"1": 1}},
    ],
)
def test_a_thing_that_the_genre_lacks_is_unread(things):
    assert len(read(link(["nurikabe"], **things)).unread) == 1


def test_other_tags_are_unread_unless_the_genre_is_named():
    assert [unread.text for unread in read(link(["classic", "nonconsecutive"])).unread] == ["the tag 'nonconsecutive'"]
    assert read(link(["classic", "nonconsecutive"]), "Yin Yang").unread == ()
    with pytest.raises(PuzzleError, match="Did you mean 'masyu'"):
        read(link(), "masyuu")


def test_the_answer_check_is_the_stored_solution():
    answer = json.dumps([[str(at(1, 2))], [], [], [], [f"{at(1, 1)},4"], []])
    assert read(link(["classic"], answer=answer)).stored["digits"][0] == "4 ? ? ?"
    assert read(link(["tapa"], answer=answer)).stored["shading"][0] == "? # ? ?"


def test_our_own_links_reopen_from_their_file():
    assert read(envelope.encode(["hex,1,1"], own_file="size: 4x4\nrules: [cave]")).rules[0].rule == "cave"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (link(kind="hex"), "hexagonal"),
        (link(kind="cairo_pentagonal"), "only grids of squares"),
        (link(number=[1]), "damaged"),
        (link(number={"99999": number(1)}), "no point"),
        (link()[:-30], "damaged"),
        (envelope.encode(["square,900,900", "", "", "{}"]), "at most 64"),
        (envelope.encode(["square"]), "size"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(PuzzleError, match=words):
        read(text)


def test_any_drawing_reads_or_is_refused():
    chance, opened = random.Random(2), 0
    tools = ["surface", "number", "numberS", "symbol", "line", "lineE", "cage", "thermo"]
    values = [
        None,
        2,
        "x",
        [],
        {},
        [[1], {}, []],
        ["3", 6, "1"],
        [2, "circle_L", 1],
        [[1], "arrow_fouredge_B"],
        ["1_0", 7, "2"],
    ]
    for _ in range(600):
        keys = [
            between(*(chance.randrange(chance.choice([100, 900])) for _ in range(chance.choice([1, 2, 3]))))
            for _ in "abc"
        ]
        things = {chance.choice(tools): {key: chance.choice(values) for key in keys} for _ in "ab"}
        try:
            opened += bool(read(link(**things), chance.choice(["kakuro", "yajilin", "sudoku", "lits", "starbattle"])))
        except PuzzleError as error:
            assert "Penpa+" in str(error)
    assert opened > 300


def test_every_square_grid_of_the_corpus_opens(shared):
    for puzzle in map(json.loads, (shared / "corpus/penpa.jsonl").read_text().splitlines()):
        if envelope.decode(puzzle["input"]).lines[0].startswith(("square", "sudoku", "kakuro")):
            assert read(puzzle["input"]).unread
            if find_genre(puzzle["genre"]):
                assert read(puzzle["input"], puzzle["genre"]).rules


def test_rule_text_may_change_a_tagged_genre():
    text = link(["sudoku"], words="Anti-knight.")
    assert [item.text for item in read(text).unread] == ["the rule text 'Anti-knight.'"]
    assert read(text, genre="sudoku").unread == ()


@pytest.mark.parametrize(("url", "unread"), [("clues.png", ["the background picture"]), (None, [])])
def test_a_background_picture_is_listed(url, unread):
    header, *rest = envelope.decode(link(["sudoku"])).lines
    packed = base64.b64encode(zlib.compress(json.dumps({"url": url}).encode(), wbits=-15)).decode()
    assert [item.text for item in read(envelope.encode([f"{header},{packed}", *rest])).unread] == unread


def painted(text, colours):
    lines = list(envelope.decode(text).lines)
    lines[13:15] = "1", json.dumps(colours)
    return read(envelope.encode(lines))


def test_custom_colours_count_as_they_show():
    pearls = link(["masyu"], symbol={at(1, k): [1, "circle_L", 1] for k in (1, 2, 3)})
    document = painted(pearls, {"symbol": {at(1, 1): "#000000", at(1, 2): "rgba(255, 0, 0, 1)"}})
    assert [entry[:2] for entry in document.rules[1:]] == [("black-pearl", ["r1c1"]), ("white-pearl", ["r1c3"])]
    assert [item.text for item in document.unread] == ["red circle at r1c2"]
    walls = link(["akari"], surface={at(1, 1): 4, at(1, 2): 2})
    assert painted(walls, {"surface": {at(1, 1): "#ffffff", at(1, 2): "#000"}}).rules[0].arguments == ["r1c2"]


@pytest.mark.parametrize(
    "written", [number("1", 0), number("1", 4), number("12", mode="5"), *(number(" ", style) for style in (6, 7, 11))]
)
def test_what_is_no_plain_digit_is_no_given(written):
    document = read(link(["sudoku"], number={at(1, 1): written}))
    assert (document.givens, len(document.unread)) == ({}, 1)


def test_a_link_without_a_genre_is_offered_those_that_fit():
    text = link(number={at(1, 1): number("0"), at(2, 2): number("3")})
    fitting = fitting_genres(text)
    assert {"akari", "minesweeper", "slitherlink", "tapa"} <= set(fitting)
    assert {"aqre", "cave", "masyu", "nurikabe", "sudoku"}.isdisjoint(fitting)
    assert ", ".join(fitting) in read(text).unread[0].why
