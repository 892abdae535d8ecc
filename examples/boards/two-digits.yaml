title: Both at Once
author: Gridwright
size: 4x4
rules:
  - sudoku
  - two-digit-cells
  - cage:
      r1c3 r1c4: 2
      r2c3 r2c4 r3c4: 10
      r3c1 r4c1: 1
      r3c2 r3c3 r4c2: 9
givens: |
  . . . .
  . . . .
  . . . .
  . . . 4
code: row 1
