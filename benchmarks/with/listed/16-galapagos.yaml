# ctc-DhFTHL63t7
# The rules of "Galapagos", by Niverio.
define: |
  def isle(c: Cell, total: int):
      "A number totals its island, which has no repeats and the same sum in each of its two or more boxes."
      land = areas(unshaded)[c]
      share = unknown([n for n in range(1, total) if total % n == 0])
      assert sum(digit[land]) == total and distinct(digit[land])
      assert all(sum(digit[box & land]) in [0, share] for box in boxes)
  def one_clue_each():
      assert all(len(land & clued(isle)) == 1 for land in areas(unshaded))
rules: [sudoku, nurikabe, isle, one-clue-each]
