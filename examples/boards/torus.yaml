title: Round and Round
author: Gridwright
size: 6x6
wrap: both
rules:
  - sudoku
  - white-dot:
      - r3c2 r4c2
      - r6c6 r6c1
  - thermo:
      - r1c2 r6c2 r5c2 r4c2
      - r1c3 r1c4 r6c5 r5c4 r5c3
      - r4c5 r4c6 r3c6 r3c5
code: row 1
