title: Narrow Cave Deconstruction
author: Gridwright
notes: Our own puzzle, under a ruleset that Christounet invented and published on Logic Masters Deutschland.
size: 5x5
rules:
  - deconstruction: {box: 2x2, count: 4}
  - cave
  - no-2x2: unshaded
  - sight-sum-or-wall-size: {r1c2: 7, r1c5: 2, r2c5: 3, r3c1: 4, r3c2: 5, r3c5: 2, r4c4: 3, r5c5: 4}
answer: [digits, shading]
code: row 4, column 4
