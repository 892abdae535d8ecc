# ctc-esjz6meusc
# The rules of "Love Letter from Canada", by SUDOOOOOKUfan87.
define: |
  land = areas(unshaded)
  ends = clued(flag)
  def flag(c: Cell, sign: str):
      "A flag stands on an island of its own."
      assert c in unshaded
  def isle(c: Cell):
      "A purple cell gives its island's size, and that island has no repeats."
      assert len(land[c]) == digit[c] and distinct(digit[land[c]])
  def isle_sum(c: Cell, total: int = blank):
      assert total is blank or sum(digit[land[c]]) == total
  def isle_prime(c: Cell):
      assert sum(digit[land[c]]) in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43]
  def voyage():
      "Each island has one clue. The flags' islands have one product, and a whispering path over water links them."
      assert all(len(part & (clued(isle) + ends)) == 1 for part in land)
      for powers in [[2, 4, 8], [3, 9], [5], [7]]:
          assert same(sum(digit[c] % n == 0 for c in land[end] for n in powers) for end in ends)
      way = path()
      assert way[0] == ends[0] and way[-1] == ends[1] and all(box & way for box in boxes)
      assert all(c in shaded or c in ends for c in way)
      assert all(abs(digit[a] - digit[b]) >= 4 for a, b in edges if joined(way, a, b))
rules: [sudoku, nurikabe, flag: text, isle: purple cells, isle-sum: cages, isle-prime: cages "Prime", voyage]
