# ctc-sudoku_JGG2RDFhJq
# The rules of "X-clusivity", by Jay Dyer.
define: |
  def copies(line, d):
      "How often d is in the last group of a line."
      return sum(digit[c] == d and sum(digit[line[i:]]) <= 10 for i, c in enumerate(line))
  def unlike_groups():
      "No two groups of ten hold the same digits."
      heads = [line[: n + 1] for line in clued(sum_line) for n in range(len(line))]
      for a, b in pairs(heads):
          if sum(digit[a]) % 10 == 0 and sum(digit[b]) % 10 == 0:
              assert any(copies(a, d) != copies(b, d) for d in digits)
rules: [sudoku, sum-line: grey lines, unlike-groups]
