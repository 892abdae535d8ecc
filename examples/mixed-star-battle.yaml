title: Bright Stars
author: Gridwright
notes: Star Battle laid over a sudoku, whose boxes serve as its regions.
size: 9x9
define: |
  def stars_outshine():
      "The digit on a star is larger than every digit that shares an edge with it."
      for c in shaded:
          maximum(c)
rules:
  - sudoku
  - star-battle: 2
  - stars-outshine
givens: |
  . . 9 . 6 . . 5 .
  5 . 7 . . . . 2 .
  4 . . 3 . . 8 . .
  3 . . . . 8 . . .
  . . . 9 1 . . 4 .
  . 7 . . . . . 8 .
  . 4 2 . . . . . .
  . 1 . . 5 . . 6 4
  8 . 6 . . 1 . 3 .
