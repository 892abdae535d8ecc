title: Trichroma Paintomino
author: Gridwright
notes: Our own puzzle, under a ruleset that MaizeGator invented and published on Logic Masters Deutschland.
size: 6x6
regions: |
  A A A B B B
  A A A B B B
  A A A C B B
  D D A C C C
  D D D C C C
  D D D D C C
rules:
  - split-regions: 3
  - different-sizes
  - one-of-each-colour
  - group-size: {r1c1: 4, r1c2: 4, r1c3: 1, r1c5: 1, r2c4: 5, r3c1: 4, r4c1: 5, r4c4: 6, r4c6: 1, r5c2: 5,
      r5c3: 3, r6c1: 5, r6c5: 2}
  - different-colours-across-borders
  - different-shapes-across-borders
  - different-colour-orders
answer: [groups]
code: row 6
