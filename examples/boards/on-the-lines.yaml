title: Pearls on the Lines
author: Gridwright
size: 4x4
rules:
  - fence-loop
  - black-corner-pearl: [r0.5c2.5, r2.5c4.5]
  - white-corner-pearl: [r4.5c1.5, r4.5c3.5]
  - fence-sides: {r1c1: 3, r1c3: 1, r4c1: 3}
code: row 2
