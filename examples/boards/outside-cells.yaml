title: Over the Wall
author: Gridwright
size: 7x7
grids: {main: r2c2 r7c7}
outside: r1c3 r1c4 r4c1 r5c1
rules:
  - sudoku
  - thermo:
      - r2c2 r1c3 r1c4 r2c5 r2c6 r3c6
      - r3c2 r4c1 r5c1 r6c2 r7c3
  - white-dot:
      - r1c3 r2c3
      - r5c1 r5c2
givens: |
  . . . . . . .
  . . . . . . .
  . . . . . . .
  . . . 5 . . .
  . . . . . . .
  . . . . . 2 .
  . . . . . 1 .
code: row 2
