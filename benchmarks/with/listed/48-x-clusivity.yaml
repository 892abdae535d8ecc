# ctc-sudoku_JGG2RDFhJq
# The rules of "X-clusivity", by Jay Dyer.
define: |
  lines = clued(tens)
  def stretches():
      return [(line, i, j) for line in lines for i in range(len(line)) for j in range(i + 2, len(line) + 1)]
  def is_group(line, i, j):
      return sum(digit[line[:i]]) % 10 == 0 and sum(digit[line[i:j]]) == 10
  def tens(line: Line):
      sum_line(line, 10)
  def all_unlike():
      "No two groups of ten hold the same digits."
      for (a, i, j), (b, k, m) in pairs(stretches()):
          if j - i == m - k and is_group(a, i, j) and is_group(b, k, m):
              assert sorted(digit[a[i:j]]) != sorted(digit[b[k:m]])
rules: [sudoku, tens, all-unlike]
