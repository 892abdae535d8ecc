title: Round and Round
author: Gridwright
size: 6x6
wrap: both
rules:
  - sudoku
  - white-dot:
      - r4c6 r4c1
      - r6c5 r1c5
  - thermo:
      - r2c5 r2c6 r2c1 r2c2
      - r5c3 r6c3 r1c3
givens: |
  . . . . . .
  . . . . . .
  . . . . . 3
  . . . . . 1
  . . . . 3 .
  . . 4 . . .
code: row 1
