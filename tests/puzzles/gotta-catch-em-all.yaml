title: Gotta Catch 'Em All
author: Gridwright
notes: Our own puzzle, under a ruleset that Breush invented and published on Logic Masters Deutschland.
size: 12x12
marks:
  circles: r2c8 r3c10 r5c4 r5c12 r7c9 r8c3 r10c2 r11c8 r12c12
rules:
  - deconstruction: {box: 3x3, count: 9}
  - one-per-box: circles
  - counts-touching-cells: circles
  - box-types:
      names: [F, G, W]
      given: {r5c4: F, r5c12: G, r7c9: W, r11c8: F, r12c12: G}
  - same-type-apart
  - border-whispers: 5
  - antireplica
givens: |
  . . . . . . . . . . . .
  . . . . . . . . . . . 9
  . . . . 9 . . . . . . .
  . . . . 3 . . . . . 9 .
  . . . . . . . . . . . .
  . . . . . . . . . . . .
  . . . . . . . . . . . .
  . . . . . . . . 8 . . .
  5 . . . . . . . . . . .
  . . 7 8 . . . . . . . .
  . 6 . . . . . . . . . .
  . . . 5 . . . . . . . .
answer: [digits]
code: row 10
