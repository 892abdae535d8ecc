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
  - lookout: [r1c3, r3c2, r3c6, r4c5, r5c5, r6c3, r6c4, r6c5]
givens: |
  . . . . . 4
  . . . . . .
  . 5 . 4 . .
  . . . . . .
  . . . . . .
  . . . . . .
