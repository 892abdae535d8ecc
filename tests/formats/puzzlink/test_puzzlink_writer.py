"""Writing puzz.link addresses."""

import json

import pytest

from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.puzzlink.writer import write
from gridwright.formats.read import read

SITE = "https://puzz.link/p?"


def address(text):
    return write(build(read(text, files=False)))


@pytest.mark.parametrize(
    "query",
    [
        "akari/3/2/.6b",
        "cave/3/3/3.m",
        "fillomino/t/2/2/2i80",
        "heyawake/2/2/g01",
        "hitori/2/2/a.1-10",
        "kakuro/2/2/3-m-4",
        "kurodoko/2/2/2i",
        "lits/4/2/900",
        "mashu/f/2/2/f9",
        "norinori/3/2/k0",
        "nurikabe/5/4/3h-10.t+12c",
        "nurimisaki/2/2/2h./",
        "pentominous/3/2/4cj20",
        "shikaku/2/2/2h./",
        "skyscrapers/2/2/1g2j.1i",
        "slither/f/3/2/.dh",
        "starbattle/3/2/2/k0",
        "sudoku/4/4/1u",
        "tapa/2/2/9a1b1./",
        "yajilin/o/2/2/0.a4.610",
        "yinyang/2/2/f9",
    ],
)
def test_an_address_comes_back_unchanged(query):
    assert address(SITE + query) == SITE + query


def test_a_typed_file():
    text = "size: 2x3\nregions: |\n  ABB\n  ABB\nrules: [heyawake, room-count: {r2c3: 2}]"
    assert address(text) == SITE + "heyawake/3/2/k0g2"
    assert address("size: 2x2\nmarks: {walls: r1c1 r2c2}\nrules: [akari: walls, bulbs-beside: {r2c2: 2}]").endswith(
        "/.hc"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rules: [sudoku, cave]", "the rule 'sudoku'"),
        ("rules: [sudoku, thermo: r1c1 r1c2]", "the clue at r1c1 r1c2"),
        ("rules: [shaded-apart]", "none of them: shaded-apart"),
        ("rules: [cave, sight-count: {r1c1: '<5'}]", "the clue at r1c1"),
        ("rules: [cave, sight-count: {r1c1: 3}, sight-count: {r1c1: 4}]", "the clue at r1c1"),
        ("rules: [slitherlink, loop-sides: {r1c1: 7}]", "the clue at r1c1"),
        ("rules: [masyu]\nholes: r1c1", "holes"),
        ("rules: [masyu, {white-pearl: r1c2, all-given: true}]", "all-given"),
        ("rules: [kakuro]\ndigits: 1-5", "range of digits"),
        ("rules: [norinori]\nregions: |\n  ABBA\n  ABBA\n  ABBA\n  ABBA", "in pieces"),
        ("rules: [sudoku]\nregions: |\n  AAAA\n  BBBB\n  CCCC\n  DDDD", "these regions"),
        ("rules: [cave]\ndefine: |\n  def cave():\n    shading()", "the file's own"),
    ],
)
def test_what_an_address_cannot_say_is_refused(text, words):
    with pytest.raises(PuzzleError, match=words):
        address(f"size: 4x4\n{text}")


def test_corpus_puzzles_come_back_with_the_same_clues(shared):
    puzzles = map(json.loads, (shared / "corpus/puzzlink.jsonl").read_text().splitlines())
    for url in {p["genre"]: p["url"] for p in sorted(puzzles, key=lambda p: -len(p["url"]))}.values():
        assert read(address(url)) == read(url)
