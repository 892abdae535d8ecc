# Nine boxes to place, each with a counting circle and one of three types (rules by Breush).
#
# This is a finished puzzle. Change it, and ask:
#   gridwright solve FILE                          is it still unique?
#   gridwright generate FILE --keep -o done.yaml   finish it for me
#   gridwright generate FILE -o new.yaml
title: Gotta Catch 'Em All
notes: The ruleset was invented by Breush.
size: 12x12
marks:
  # Two rules read the circles, so they are named once here. r2c8 is row 2, column 8.
  circles: r2c8 r3c10 r5c4 r5c12 r7c9 r8c3 r10c2 r11c8 r12c12
rules:
  # The solver places the boxes; cells outside them stay empty.
  - deconstruction: {box: 3x3, count: 9}
  - one-per-box: circles
  # A circled digit counts the cells of its box that share an edge with another box.
  - counts-touching-cells: circles
  # A given type holds for the box on that cell. The other types only have to exist.
  - box-types:
      names: [F, G, W]
      given: {r5c4: F, r5c12: G, r7c9: W, r11c8: F, r12c12: G}
  # Boxes of one type do not touch, even at a corner.
  - same-type-apart
  # Digits that touch across two boxes differ by at least this.
  - border-whispers: 5
  # Boxes of one type never have the same digit in the same position.
  - antireplica
# Every given lies in a box.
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
answer: [digits]  # empty cells included
code: row 10  # the solution code for Logic Masters Deutschland, with 0 for an empty cell
