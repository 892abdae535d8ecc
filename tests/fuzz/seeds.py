"""Sound inputs of each format, for the fuzzer to damage."""

import json

from gridwright.formats.penpa import envelope

_DEFINED = """\
title: Seed
size: 4x4
marks:
  circles: r1c1 r2c3
define: |
  tone = unknown([1, 2], per=rows)
  def twice(x):
      return 2 * x
  @draw("line", "green", text="{n}")
  def mine(line: Line, n: int = 2):
      "Neighbours differ by {n}."
      for a, b in steps(line):
          if digit[a] > 1:
              assert abs(twice(value[a]) - value[b]) >= n - tone[a], "at {a}"
  def seen(c: Cell):
      assert c in shaded or sum(digit[sight(c, unshaded)]) > len(areas(shaded))
      assert distinct(digit[near(c) & boxes[c]]) and max(digit[r][0] for r in rows) == 4
rules:
  - sudoku
  - cave
  - mine: [r1c1 r1c2 r2c2, {line: r4c1 r4c2, n: '<3'}]
  - seen: circles  # both
givens: |
  1 . . .
  . . . .
  . . . .
  . . . 2
answer: [digits, shading]
code: row 1, column 2
"""
_PLAIN = """\
size: 4x4
digits: 1-4
fog: r1c1
regions: |
  A A B B
  A A B B
  C C D D
  C C D D
rules:
  - sudoku
  - cage: {r1c1 r1c2: 3}
  - white-dot: [r3c1 r3c2]
    all-given: true
  - sandwich: {left r2: '?'}
  - quadruple: {r1c1 r1c2 r2c1 r2c2: [1, 2]}
unread:
  - {text: a blue line, why: no rule}
"""
_PENCIL = (
    "size: 3x3\nholes: r3c3\nrules:\n  - split-regions: {parts: 2}\n  - group-size: {r1c1: 3}\nregions: AAAAAAAA.\n"
)
_FPUZZLES = {
    "size": 4,
    "title": "Seed",
    "ruleset": "Normal sudoku rules apply.",
    "grid": [[{"value": 1, "given": True}, {"givenPencilMarks": [2, 3]}, {}, {}], *[[{}, {}, {}, {}]] * 3],
    "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}],
    "arrow": [{"cells": ["R2C2"], "lines": [["R2C2", "R2C3", "R2C4"]]}],
    "thermometer": [{"lines": [["R3C1", "R3C2"]]}],
    "littlekillersum": [{"cell": "R0C1", "direction": "DR", "value": "6"}],
    "quadruple": [{"cells": ["R3C3", "R3C4", "R4C3", "R4C4"], "values": [1]}],
    "negative": ["xv"],
}
_SUDOKUMAKER = {
    "formatVersion": "1.5.0",
    "puzzle": {
        "size": 4,
        "cells": [{"given": True, "value": 1}, *[{}] * 15],
        "constraints": [
            {"type": 0},
            {"type": 1, "regions": [0, 0, 1, 1] * 2 + [2, 2, 3, 3] * 2},
            {"type": 200, "clues": [{"edge": 1, "value": 1}], "negative": []},
            {"type": 301, "cages": [{"cells": [4, 5], "value": 7}]},
            {"type": 401, "lines": [[8, 9]], "minDifference": 2},
            {"type": 501, "clues": [{"outerCell": 1, "value": 0}]},
        ],
    },
}
_SUDOKUPAD = {
    "cells": [[{"value": 1}, {}, {}, {}], *[[{}, {}, {}, {}]] * 3],
    "regions": [[[r + a, k + b] for a in (0, 1) for b in (0, 1)] for r in (0, 2) for k in (0, 2)],
    "cages": [{"cells": [[0, 0], [0, 1]], "value": "3"}],
    "lines": [{"wayPoints": [[2.5, 0.5], [2.5, 1.5]], "color": "#A3E048", "thickness": 12}],
    "overlays": [{"center": [3.5, 1], "width": 0.3, "height": 0.3, "rounded": True, "backgroundColor": "#000000"}],
    "metadata": {"rules": "Normal sudoku rules apply. Digits along a green line differ by at least 2."},
}
_PENPA = [
    "square,3,3,38,0,1,1,152,152,24,24,0,0,0,0,Title: Nurikabe,Author: ,,,OFF,false",
    "[0,0,0,0]",
    '["1","2","1"]~"surface"~["",1]',
    json.dumps({"number": {"16": ["2", 1, "1"]}, "surface": {}, "symbol": {}, "lineE": {}, "numberS": {}}),
    "",
    "[16,1,1,5,1,1,5,1,1]",
]

SEEDS = {
    "file": [_DEFINED, _PLAIN, _PENCIL],
    "language": [_DEFINED],
    "classic": [
        "1.....2......3.4",
        "Easy\n1 . | . .\n. . | 2 .\n----+----\n. . | . .\n. 3 | . 4",
        "1,,,\n,,2,\n,,,\n,3,,4",
    ],
    "attempt": [
        "1234\n34??\n....\n0000",
        '{"solution": {"shading": ["# . ? ?", "####", "....", "? ? ? ?"]}}',
        "digits: {r1c1: 1}\nshading: |\n  ##..\n  ????\n  ????\n  ????\n",
    ],
    "trial": ["r1c2=2", "r1c1,r2c2!=#", "tone:r1c1=1 digits:r3c3!=empty"],
    "iss": [
        ".Shape~4x4.~R1C1_1~R2C2_2_3.Cage~7~R3C1~R3C2.Or.Thermo~R4C1~R4C2.Sandwich~0~R1.End.Pair~Oj~_less~R1C3~R1C4",
        ".Shape~4x4.Var~S~extra~2.Sum~5~VS1~VS2.Regex~MS4u~R1C1~R1C2~R1C3.Quad~R1C1~1~2.LittleKiller~5~R1C2",
    ],
    "fpuzzles": [json.dumps(_FPUZZLES)],
    "sudokumaker": [json.dumps(_SUDOKUMAKER)],
    "sudokupad": [json.dumps(_SUDOKUPAD)],
    "penpa": [envelope.encode(_PENPA)],
    "puzzlink": [
        f"https://puzz.link/p?{body}"
        for body in ("nurikabe/3/3/2m1", "masyu/3/3/930", "heyawake/3/3/l0001g", "yajilin/3/3/d10d", "tapa/3/3/j2j")
    ],
}
