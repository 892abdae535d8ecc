title: Over the Wall
author: Gridwright
size: 7x7
grids: {main: r2c2 r7c7}
outside: r1c3 r1c4 r4c1 r5c1
rules:
  - sudoku
  - thermo:
      - r2c4 r2c3 r2c2 r3c2
      - r3c6 r3c7 r2c7 r2c6 r2c5
      - r4c2 r4c1 r5c1
      - r4c3 r5c3 r6c3 r7c3 r7c2
  - white-dot:
      - r1c4 r2c4
      - r5c5 r4c5
      - r6c4 r5c4
givens: |
  . . 5 . . . .
  . . . . . . .
  . . . . . . .
  . . . . . . .
  4 . . . . . .
  . . . . . . .
  . . . . . . .
code: row 2
