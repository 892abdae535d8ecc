title: Trichroma Paintomino
author: Gridwright
notes: Our own puzzle, under a ruleset that MaizeGator invented and published on Logic Masters Deutschland.
size: 6x6
regions: |
  A A A A A A
  A A B A A B
  C B B B B B
  C B B D B D
  C C C D D D
  C C C D D D
rules:
  - split-regions: 3
  - different-sizes
  - one-of-each-colour
  - group-size: {r2c1: 2, r2c5: 7, r3c2: 1, r4c4: 1, r6c1: 1, r6c6: 4}
  - different-colours-across-borders
  - different-shapes-across-borders
  - different-colour-orders
answer: [groups]
code: row 6
