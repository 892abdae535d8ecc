# Regions to split into three coloured groups; no digits (rules by MaizeGator).
#
# This is a finished puzzle. Change it, and ask:
#   gridwright solve FILE                          is it still unique?
#   gridwright generate FILE --keep -o done.yaml   finish it for me
#   gridwright generate FILE --size 10x10 -o new.yaml
title: Trichroma Paintomino
notes: The ruleset was invented by MaizeGator.
size: 6x6
# One letter for each region. Three groups of different sizes need six cells or more.
regions: |
  A A A B B B
  A A A B B B
  A A A C B B
  D D A C C C
  D D D C C C
  D D D D C C
rules:
  # Each region is split into this many connected groups, which differ in size and in colour.
  - split-regions: 3
  - different-sizes
  - one-of-each-colour
  # The size of the cell's group. r2c1 is row 2, column 1.
  - group-size: {r1c1: 4, r1c2: 4, r1c3: 1, r1c5: 1, r2c4: 5, r3c1: 4, r4c1: 5, r4c4: 6, r4c6: 1, r5c2: 5,
      r5c3: 3, r6c1: 5, r6c5: 2}
  # Groups that touch across a border differ in colour, and in shape however they are turned or mirrored.
  - different-colours-across-borders
  - different-shapes-across-borders
  # From the largest group to the smallest, neighbouring regions have their colours in different orders.
  - different-colour-orders
# To have the colours be unique too, list them here and give some, as in "- group-colour: {r1c1: red}".
answer: [groups]
code: row 6  # the solution code for Logic Masters Deutschland: each cell's group size
