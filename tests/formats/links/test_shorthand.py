"""SudokuPad's shortened notation."""

import pytest

from gridwright.errors import PuzzleError
from gridwright.formats.links.shorthand import parse


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("{ce:[[,,]]}", {"cells": [[{}, {}, {}]]}),
        ("{re:[]}", {"regions": []}),
        ("{c1:#0,c2:#F,c:123456}", {"borderColor": "#000000", "backgroundColor": "#FFFFFF", "color": "#123456"}),
        ("{v:123456,w:.5,h:-1.25,r:f}", {"value": 123456, "width": 0.5, "height": -1.25, "rounded": False}),
        ("{te:'a, b: [c]\\n\\u00e9'}", {"text": "a, b: [c]\né"}),
        ("{v:0123}", {"value": "0123"}),
        ("{v:alert(1)}", {"value": "alert(1)"}),
    ],
)
def test_reads(text, data):
    assert parse(text) == data


@pytest.mark.parametrize("text", ["{ce:[[", "{a 1}", "{a:1}}", "{a:'open}", "{a:" + "[" * 500])
def test_refuses(text):
    with pytest.raises(PuzzleError):
        parse(text)
