"""Whatever a link holds, it is refused with a reason or opens as a puzzle that can be built and saved."""

import copy
import json
import random

import pytest
from made_links import BLUE, GREEN, SOLVED, fills, fpuzzles_data, label, line, maker_data, pad_data, pairs, shape

from gridwright import limits
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.file.write import write
from gridwright.formats.fpuzzles import reader as fpuzzles
from gridwright.formats.read import read
from gridwright.formats.sudokumaker import reader as sudokumaker
from gridwright.formats.sudokupad import reader as sudokupad

TEXT = "Green lines are renbans. Sandwich rules apply. The blue areas are clones. All dots are given."
EDGE = ["R1C1", "R1C2"]
SAMPLES = {
    sudokupad: pad_data(
        TEXT,
        solution=SOLVED,
        lines=[line("r1c1 r1c3", GREEN), line("r3c1 r3c3")],
        arrows=[line("r5c1 r5c3")],
        overlays=[shape("r5c1"), shape("r1c1 r1c2", 0.3), shape("r1c1 r2c2", 0.6, text="12"), label([-0.5, 0.5], 4)],
        underlays=[shape("r3c1", fill="#cfcfcf"), *fills("r6c1 r4c4", BLUE)],
        cages=[{"cells": pairs("r2c1 r2c2"), "value": 9, "unique": True}],
        foglight=[[0, 0]],
    ),
    fpuzzles: fpuzzles_data(
        ruleset=TEXT,
        grid=[[{"value": 1, "given": True, "region": 0, "c": BLUE}, {"givenPencilMarks": [2]}]],
        killercage=[{"cells": EDGE, "value": "3"}],
        arrow=[{"cells": ["R2C1"], "lines": [["R2C1", "R3C1"]]}],
        whispers=[{"lines": [EDGE], "value": "1"}],
        ratio=[{"cells": EDGE, "value": "2"}],
        clone=[{"cells": EDGE, "cloneCells": ["R2C4", "R2C5"]}],
        quadruple=[{"cells": [*EDGE, "R2C1", "R2C2"], "values": [1]}],
        littlekillersum=[{"cell": "R0C3", "direction": "DL", "value": "6"}],
        sandwichsum=[{"cell": "R0C3", "value": "6"}],
        circle=[{"cells": EDGE, "baseC": "#000000", "width": 0.3, "height": 0.3}],
        line=[{"lines": [["R4C1", "R4C2"]], "outlineC": GREEN, "width": 0.4}],
        negative=["ratio"],
    ),
    sudokumaker: maker_data(
        {"type": 200, "clues": [{"edge": 1, "value": 1}], "negative": [1]},
        {"type": 303, "clues": [{"corner": 8, "digits": [1]}]},
        {"type": 406, "lines": [[0, 1]], "groups": [6, 24]},
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [6], "arrows": [[6, 7]]}]},
        {"type": 500, "clues": [{"outerCell": 3, "value": 6, "diagonal": 1}]},
        {"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 1.5, "y": 0.5}]], "style": {"color": GREEN}},
        {"type": 2002, "params": [{"type": "arrow", "length": 0.3, "angle": 45}], "symbols": [[1.5, 1.5, 0]]},
        comment=TEXT,
        cells=[{"value": 1, "given": True}, {"value": 2}],
    ),
}
ODD = [
    None,
    True,
    0,
    1,
    -1,
    2,
    7,
    64,
    0.5,
    1e308,
    10**40,
    float("nan"),
    "",
    "x",
    "R0C0",
    "R6C6",
    "\ud800",
    [],
    {},
    [[]],
    [0],
]


def slots(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        if key not in ("regions", "cells") or len(data[key]) < 6:
            yield from slots(data[key])


@pytest.mark.parametrize("reader", SAMPLES, ids=lambda module: module.__name__)
def test_damaged_data(reader):
    chance = random.Random(4)
    opened = 0
    for _ in range(300):
        data = copy.deepcopy(SAMPLES[reader])
        holder, key = chance.choice(list(slots(data)))
        holder[key] = copy.deepcopy(chance.choice(ODD))
        try:
            document = reader.read(json.dumps(data))
        except PuzzleError:
            continue
        opened += 1
        if opened % 5 == 0:
            assert len(build(read(write(document))).clues) == len(build(document).clues)
    assert 50 < opened < 300


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('{"cells": ' + "[" * 100 + "]" * 100 + "}", "nested more than"),
        ('{"cells": ' + "[" * 100_000 + "]" * 100_000 + "}", "nested more than"),
        (json.dumps(pad_data(lines=[0] * limits.LINK_VALUES)), "values"),
        (json.dumps(pad_data(lines=[line("r1c1 r1c2")] * (limits.LINK_MARKS + 1))), "marks"),
        (
            json.dumps(pad_data(size=64, underlays=[shape("r9c9", 200 + i, BLUE, rounded=False) for i in range(3)])),
            "marks",
        ),
    ],
    ids=["deep", "deeper", "values", "lines", "fills"],
)
def test_limits(data, cause):
    with pytest.raises(PuzzleError, match=cause):
        sudokupad.read(data)


@pytest.mark.parametrize("corpus", ["fpuzzles", "sudokupad", "sudokumaker"])
def test_published_links_open(shared, corpus):
    for text in (shared / "corpus" / f"{corpus}.jsonl").read_text().splitlines()[::25]:
        document = read(json.loads(text)["input"], files=False)
        assert build(document).grid == document.grid
        assert all(item.text and item.why for item in document.unread)
