import re
import struct
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from drawn import AWKWARD, sudoku, unique

from gridwright.draw import printing
from gridwright.draw.marks import Text
from gridwright.draw.printing import pdf, png
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg


def size(picture):
    assert picture.startswith(b"\x89PNG")
    return struct.unpack(">II", picture[16:24])


def test_a_title_stays_text_in_svg():
    root = ElementTree.fromstring(svg(replace(scene(sudoku(size=9)), title=AWKWARD, caption="a\x00b\ud800")))
    assert {element.tag.split("}")[1] for element in root.iter()} == {"svg", "title", "rect", "path", "text"}
    assert root[0].text == AWKWARD
    assert root[-1].text == "a\ufffdb\ufffd"


def test_long_words_stay_inside_the_picture():
    root = ElementTree.fromstring(svg(replace(scene(sudoku()), caption="W" * 200)))
    lines = [element.text for element in root if element.tag.endswith("text")]
    assert "".join(lines) == "W" * 200 and max(map(len, lines)) < 30


def test_png_shows_text_without_any_system_font():
    """Plain text is set with the system's fonts switched off."""
    assert size(png(scene(sudoku()))) == size(png(scene(unique()))) == (432, 432)
    assert len(png(scene(unique()))) > len(png(scene(sudoku()))) + 2000
    assert size(png(scene(sudoku()), 216)) == (216, 216)


def test_pdf_has_a_page_for_each_scene_and_embeds_its_font():
    title = '#panic("run") $x$ ' + AWKWARD
    document = pdf([replace(scene(unique()), title=title)] * 3)
    assert document.startswith(b"%PDF") and b"SourceSansPro" in document
    assert len(re.findall(rb"/Type ?/Page\b", document)) == 3


def test_an_endless_title_is_cut_short():
    assert svg(replace(scene(sudoku()), title="word " * 100_000)).count("<text") < 20


def test_long_rule_text_runs_over_pages_and_shrinks_nothing():
    wordy = replace(scene(sudoku()), caption="Digits along a line sum to the same total. " * 300)
    assert len(re.findall(rb"/Type ?/Page\b", pdf([wordy]))) > 2
    assert size(png(wordy))[0] == 1440


@pytest.mark.parametrize("emoji", ["🇩🇪", "👩‍🔬", "👍🏽", "1️⃣"])
def test_an_emoji_of_several_characters_is_never_left_to_the_reader_of_svg(emoji):
    """That reader would draw every emoji of the line as a box."""
    built = scene(unique())
    given = next(mark for mark in built.marks if isinstance(mark.figure, Text))
    clue = given._replace(figure=given.figure._replace(text=f"<{emoji}"))
    drawn = replace(built, marks=(*built.marks, clue), title=emoji, caption=emoji)
    sheet = printing._sheet(drawn)
    assert emoji not in sheet.picture and [label["words"] for label in sheet.labels] == [f"<{emoji}"]
    assert png(drawn) != png(replace(drawn, marks=built.marks))
