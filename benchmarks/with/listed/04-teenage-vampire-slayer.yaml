# ctc-blobz_teenage-vampire-slayer
# The rules of "Teenage Vampire Slayer", by Blobz.
define: |
  role = unknown(["plain", "vampire", "victim"], per=grid)
  def value(c):
      "A victim is worth nothing, and a vampire gains the digit of its box's victim."
      prey = sum(digit[other] for other in boxes[c] if role[other] == "victim")
      return 0 if role[c] == "victim" else digit[c] + prey if role[c] == "vampire" else digit[c]
  def cast():
      "Every house has one vampire and one victim. No two of a kind share a digit."
      for kind in ["vampire", "victim"]:
          assert all(sum(role[c] == kind for c in house) == 1 for house in rows + columns + boxes)
          assert all(any(role[c] == kind and digit[c] == d for c in grid) for d in digits)
  def stake(line: Line):
      "A line totals 16 or 17."
      assert sum(value[line]) in [16, 17]
rules: [sudoku, cast, stake, sum-cage: cages]
answer: digits
