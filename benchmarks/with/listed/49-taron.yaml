# ctc-qvjh329nc0
# The rules of "Taron", by IcyFruit.
define: |
  def subsets(line: Line):
      "A digit counts its copies on the line, and a segment's digits are in every segment that is no shorter."
      counting_circles(line)
      for one in runs(line, boxes):
          assert all(d in digit[other] for d in digit[one] for other in runs(line, boxes) if len(other) >= len(one))
rules: [sudoku, subsets: lines]
ignore: grey corner circles
