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
  . . . . . . 3 . 6
  . . . . . 8 . . .
  . 8 . . . . . . 5
  3 . 2 . . . . . .
  . . . 4 6 . 7 . .
  . . . . . 5 . . .
  . 1 . . 9 . . 6 .
  . . . . . 1 . 2 .
  . 6 9 . . . . . .
