title: Both at Once
author: Gridwright
size: 4x4
rules:
  - sudoku
  - two-digit-cells
  - cage:
      r1c1 r1c2: 9
      r3c3 r4c3: 7
givens: {r1c1: 3, r4c1: 4, r4c2: 0}
code: row 1
