title: Pearls on the Lines
author: Gridwright
size: 4x4
rules:
  - fence-loop
  - black-corner-pearl: r0.5c0.5
  - white-corner-pearl: [r3.5c3.5, r2.5c0.5]
  - fence-sides: {r1c3: 1, r1c4: 3, r4c2: 3}
code: row 2
