title: Gotta Catch 'Em All
author: Gridwright
notes: Our own puzzle, under a ruleset that Breush invented and published on Logic Masters Deutschland.
size: 12x12
marks:
  circles: r2c8 r4c3 r6c11 r7c7 r8c3 r9c10 r11c2 r11c7 r12c10
rules:
  - deconstruction: {box: 3x3, count: 9}
  - one-per-box: circles
  - counts-touching-cells: circles
  - box-types:
      names: [F, G, W]
      given: {r2c8: F, r4c3: W, r6c11: W, r7c7: G, r11c7: W, r12c10: G}
  - same-type-apart
  - border-whispers: 5
  - antireplica
givens: |
  . . . . . . 4 9 . . . .
  . . . . . 3 . 1 . . . .
  . . . . . . . . . . . .
  . . 2 . . . . . . . . .
  . . . . . 8 . . . . . .
  . . . . . . . . . . . .
  . . . . . . . . . . . .
  . 4 . . . . . . . . . .
  . . . 1 . . . . . . . 4
  . . . . . 6 . . . . . .
  . . . . . . . . . . 6 .
  . . 8 . . 1 . . . . . .
answer: [digits]
code: row 10
