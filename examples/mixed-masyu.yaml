title: Odd and Even Pearls
author: Gridwright
notes: Masyu laid over a sudoku, with one rule that ties the loop to the digits.
size: 6x6
define: |
  def odd_even_loop():
      "Along the loop, odd and even digits take turns."
      for a, b in edges:
          if joined(loop, a, b):
              assert digit[a] % 2 != digit[b] % 2, "neighbours on the loop are one odd and one even"
rules:
  - sudoku
  - masyu
  - odd-even-loop
  - white-pearl: [r2c1]
  - black-pearl: [r2c5, r3c2, r5c5, r6c2]
givens: |
  . . . . . .
  . . . . 1 .
  . . . 3 . .
  . 4 . . . 2
  . . 6 . . .
  . . 5 . . .
