# ctc-czep30o6o9
# The rules of "BAD Values Snooker", by Zombie Hunter.
digits: [2, 3, 5, 6, 8, 9, 10, 11, 13]
define: |
  def value(c):
      "A, B and D, here 10, 11 and 13, are worth the number of their row, box and column."
      return row(c) if digit[c] == 10 else index(boxes, boxes[c]) + 1 if digit[c] == 11 else col(c) if digit[c] == 13 else digit[c]
rules: [sudoku, odd, even, whisper, difference: dots]
ignore: stored solution  # it has letters
