title: Honeycomb Fillomino
author: Gridwright
size: 5x5
tiling: hex
digits: 1-5
holes: r1c1 r1c5 r2c5 r4c5 r5c1 r5c5
rules:
  - fillomino
givens: |
  . 1 3 2 .
  2 . 4 . .
  5 . . . .
  . 1 . . .
  . . . 4 .
code: row 3
