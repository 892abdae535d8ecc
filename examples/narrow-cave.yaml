title: Narrow Cave Deconstruction
author: Gridwright
notes: Our own puzzle, under a ruleset that Christounet invented and published on Logic Masters Deutschland.
size: 5x5
rules:
  - deconstruction: {box: 2x2, count: 4}
  - cave
  - no-2x2: unshaded
  - sight-sum-or-wall-size: {r1c2: 0, r1c3: 0, r1c4: 0, r1c5: 6, r2c1: 6, r3c2: 7, r3c5: 0, r4c1: 3, r4c3: 10,
      r4c4: 7, r5c2: 5, r5c5: 0}
answer: [digits, shading]
code: row 4, column 4
