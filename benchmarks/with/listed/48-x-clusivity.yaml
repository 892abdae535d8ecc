# ctc-sudoku_JGG2RDFhJq
# The rules of "X-clusivity", by Jay Dyer.
define: |
  cut = unknown([0, 1], per=grid)
  def groups_of(n):
      starts = [(line, i) for line in clued(tens) for i in range(len(line) - n + 1)]
      return [line[i : i + n] for line, i in starts if cut[line[i]] and not any(cut[line[i + 1 : i + n]]) and all(cut[line[i + n : i + n + 1]])]
  def tens(line: Line):
      "A line is cut into groups that total 10."
      assert cut[line[0]] and all(any(cut[s]) for s in steps(line, 10))
  def all_unlike():
      "No two groups hold the same digits. With its length and total, a group's 1s, 2s, 3s and 5s tell them all."
      for n in range(1, 11):
          assert all(sum(digit[group]) == 10 for group in groups_of(n))
          for a, b, c, e in [(a, b, c, e) for a in range(11) for b in range(6) for c in range(4) for e in range(3)]:
              if 0 <= n - a - b - c - e <= (10 - a - 2 * b - 3 * c - 5 * e) // 4:
                  assert sum([sum(x == d for x in digit[g]) for d in [1, 2, 3, 5]] == [a, b, c, e] for g in groups_of(n)) <= 1
rules: [sudoku, tens, all-unlike]
answer: digits
