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
  circles: r2c8 r4c3 r6c11 r7c7 r8c3 r9c10 r11c2 r11c7 r12c10
rules:
  # The solver places the boxes; cells outside them stay empty.
  - deconstruction: {box: 3x3, count: 9}
  - one-per-box: circles
  # A circled digit counts the cells of its box that share an edge with another box.
  - counts-touching-cells: circles
  # A given type holds for the box on that cell. The other types only have to exist.
  - box-types:
      names: [F, G, W]
      given: {r2c8: F, r4c3: W, r6c11: W, r7c7: G, r11c7: W, r12c10: G}
  # Boxes of one type do not touch, even at a corner.
  - same-type-apart
  # Digits that touch across two boxes differ by at least this.
  - border-whispers: 5
  # Boxes of one type never have the same digit in the same position.
  - antireplica
# Every given lies in a box.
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
answer: [digits]  # empty cells included
code: row 10  # the solution code for Logic Masters Deutschland, with 0 for an empty cell
