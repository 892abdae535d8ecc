# ctc-fB4rmjbndh
# The rules of "Rising Tide", by Nordy.
define: |
  def reef():
      "Digits from 5 up are connected, and each area of lower ones reaches the edge. No 2x2 block is all of one kind."
      high, low = [c for c in grid if digit[c] >= 5], [c for c in grid if digit[c] < 5]
      assert connected(high) and all(pool & border for pool in areas(low)) and no_2x2(high) and no_2x2(low)
rules: [sudoku, reef, whisper]
