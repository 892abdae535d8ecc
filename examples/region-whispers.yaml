title: Region Whispers
author: Gridwright
notes: Our own puzzle, under a ruleset that Sudokujoker invented and published on Logic Masters Deutschland.
size: 6x6
rules:
  - sudoku
  - region-whispers:
      - r3c4 r4c4 r5c4 r5c5 r5c6 r4c6 r3c6 r2c6 r2c5 r1c5 r1c4 r1c3 r2c2
givens: |
  . . . . . .
  . . . . . .
  . . 6 4 . .
  . . . . . .
  3 . . . . .
  . . . . . .
answer: [digits]
code: row 1
