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
  - white-pearl: [r2c3, r4c1, r4c3, r6c2]
  - black-pearl: [r2c6, r3c1, r5c6]
givens: |
  . . . . . 5
  . 4 1 . . .
  . . 4 . . .
  . 6 3 . . 4
  . . . . . .
  . . . . . .
