# Boxes to place and a cave to shade, with clues that are sums or wall sizes (rules by Christounet).
#
# This is a finished puzzle. Change it, and ask:
#   gridwright solve FILE                          is it still unique?
#   gridwright generate FILE --keep -o done.yaml   finish it for me
#   gridwright generate FILE --size 11x11 --givens 30 -o new.yaml
title: Narrow Cave Deconstruction
notes: The ruleset was invented by Christounet.
size: 5x5
rules:
  # The solver places the boxes; cells outside them stay empty. For 11x11, write {box: 3x3, count: 9}.
  - deconstruction: {box: 2x2, count: 4}
  # The unshaded cells are one area, and every wall reaches the edge.
  - cave
  - no-2x2: unshaded
  # In an unshaded cell, the sum of the digits seen, without repeats. In a shaded cell, the size of its wall.
  # r1c2 is row 1, column 2.
  - sight-sum-or-wall-size: {r1c2: 0, r1c3: 0, r1c4: 0, r1c5: 6, r2c1: 6, r3c2: 7, r3c5: 0, r4c1: 3, r4c3: 10,
      r4c4: 7, r5c2: 5, r5c5: 0}
# For given digits, add a line such as
# givens: {r1c1: 3}
answer: [digits, shading]  # both must be unique
code: row 4, column 4  # the solution code for Logic Masters Deutschland: each cell's digit, else S or U
