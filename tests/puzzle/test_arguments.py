"""How what is typed under `rules` becomes calls."""

import pytest

from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.read import read

HEAD = "size: 4x4\nmarks: {circles: r1c1 r2c2}\nrules:\n  - sudoku\n  - "


def calls(entry):
    return [(" ".join(map(str, c.cells)), c.as_json().get("args", {})) for c in build(read(HEAD + entry)).clues[1:]]


@pytest.mark.parametrize(
    ("entry", "wanted"),
    [
        ("thermo: r1c1 R1C2", [("r1c1 r1c2", {})]),
        ("thermo: [r1c1, r1c2]", [("r1c1 r1c2", {})]),
        ("thermo: [r1c1 r1c2, r2c1 r2c2]", [("r1c1 r1c2", {}), ("r2c1 r2c2", {})]),
        ("whisper: [r1c1 r1c2, {line: r2c1, r2c2, gap: 2}]", [("r1c1 r1c2", {"gap": 5}), ("r2c1 r2c2", {"gap": 2})]),
        ("odd: circles", [("r1c1", {}), ("r2c2", {})]),
        (
            "cage: {circles: 5, r4c4: '<3'}",
            [("r1c1 r2c2", {"cells": "circles", "total": 5}), ("r4c4", {"total": "<3"})],
        ),
        ("x-sum: {Right R2: 5}", [("r2c4 r2c3 r2c2 r2c1", {"view": "right r2", "total": 5})]),
        ("little-killer: {down-left r1c2: 5}", [("r1c2 r2c1", {"view": "down-left r1c2", "total": 5})]),
        ("region-whispers: [r1c1 r1c2, r1c2 r2c2]", [("r1c1 r1c2 r2c2", {})]),
        (
            "box-types: {names: [N, no], given: {r1c1: no}}",
            [("r1c1", {"names": ["N", "no"], "given": [["r1c1", "no"]]})],
        ),
    ],
)
def test_calls(entry, wanted):
    assert calls(entry) == wanted


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("thermos: r1c1 r1c2", "Did you mean 'thermo'?"),
        ("thermo: r1c1 r1c5", "r1c5 is not on the 4x4 grid"),
        ("thermo", "needs 'line'"),
        ("odd: circle", "Did you mean 'circles'?"),
        ("white-dot: r1c1 r1c2 r1c3", "needs two cells"),
        ("whisper: {line: r1c1 r1c2, gaps: 2}", "Did you mean 'gap'?"),
        ("cage: {r1c1 r1c2: many}", "needs a whole number"),
        ("x-sum: {left c2: 5}", "'left r3'"),
        ("latin: 3", "takes no arguments"),
        ("deconstruction: {box: 2x2}", "declare 'boxes'"),
        ("{cage: {r1c1: 1}, all-given: true}", "takes just one cell"),
    ],
)
def test_refusals_name_the_line(entry, words):
    with pytest.raises(PuzzleError) as caught:
        calls(entry)
    assert words in str(caught.value)
    assert caught.value.line in (4, 5)


def test_a_line_with_a_gap_gets_a_warning():
    (notice,) = build(read(HEAD + "thermo: r1c1 r1c3")).notices
    assert (notice.place.line, notice.message.split(".")[0]) == (5, "r1c1 and r1c3 do not touch")
