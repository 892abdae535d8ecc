title: Region Whispers
author: Gridwright
notes: Our own puzzle, under a ruleset that Sudokujoker invented and published on Logic Masters Deutschland.
size: 6x6
rules:
  - sudoku
  - region-whispers:
      - r6c5 r5c5 r6c4 r6c3 r5c3 r4c2 r3c1 r4c1 r3c2 r2c3 r1c3 r1c2 r2c2 r1c1 r2c1
givens: |
  . . . . . .
  . . . 3 . .
  . . . . . .
  . . 4 . . .
  . . . . . 3
  . . . 1 . .
answer: [digits]
code: row 1
