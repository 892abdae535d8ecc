title: Lookouts
author: Gridwright
notes: Kurodoko laid over a sudoku. The genre's own clue is reused, with a digit as its number.
size: 6x6
define: |
  @draw("circle", hollow=True)
  def lookout(c: Cell):
      "A circle is unshaded. Its digit counts the unshaded cells seen along its row and column, its own included."
      sight_count(c, digit[c])
  def even_shading():
      "Shaded cells hold even digits."
      for c in shaded:
          assert digit[c] % 2 == 0, "a shaded digit is even"
rules:
  - sudoku
  - kurodoko
  - even-shading
  - lookout: [r1c3, r2c5, r3c1, r4c6, r5c1, r5c2, r6c4]
givens: |
  . 5 . . 4 .
  3 . . . . 6
  . . . . . .
  . . . 6 . 4
  . . . 1 . .
  . . . . . .
